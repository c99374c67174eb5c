// Shorthands for tests that bake.
#ifndef TESTS_BAKING_H
#define TESTS_BAKING_H

#include "support/solving.h"

lp_world *bake_home(home h, double texel, double error);

double lux_in(lp_light_sample sample);

// On the floor at 0, as it was lit.
double floor_lux(const lp_world *world, double x, double z);

#endif
