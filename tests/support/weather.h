// Made-up weather files.
#ifndef TESTS_WEATHER_H
#define TESTS_WEATHER_H

#include "support/support.h"

// All zeros is a common year at the equator, on Greenwich time, as EnergyPlus writes it.
typedef struct weather_form {
    double latitude;
    bool leap, cloudless, in_lux;
    int each_hour;
    const char *separator, *ending, *title;
    // The row of the odd hour of the year, from 1, gets these radiation fields, or else is left out.
    const char *odd_fields;
    int odd_hour;
    int hours; // if the file stops early
} weather_form;

void write_weather(const char *path, weather_form form);

#endif
