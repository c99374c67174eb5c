// Holds the hours of a year to lux.
#ifndef TESTS_HOURS_H
#define TESTS_HOURS_H

#include "support/solving.h"

// Fills in the year's readings at up to 256 sensors, and returns the worst RMS difference from lux over every
// `step`th hour that the sun is up in. The scene must have no site of its own, and no lamps.
double worst_hour(home h, const lp_weather *weather, const lp_sensor *sensors, int count, int step,
                  lp_year_reading *readings);

#endif
