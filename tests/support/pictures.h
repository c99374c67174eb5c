// Shorthands for tests that render.
#ifndef TESTS_PICTURES_H
#define TESTS_PICTURES_H

#include "support/support.h"

lp_picture_options small_picture(int width, int height);
lp_picture_options looking(int width, int height, lp_vec3 from, lp_vec3 at);
lp_picture *take_picture(home h, lp_picture_options options);

double luminance_at(const lp_picture *picture, int x, int y);
double mean_luminance(const lp_picture *picture);

// As the solver measures its error: against each pixel, or a hundredth of the mean if that is more.
double picture_rms(const lp_picture *picture, const double *expected);

#endif
