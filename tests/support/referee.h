// A plain path tracer, to judge the solver by. It shares only the shell with it: no cache, no hot spots, no lanes.
#ifndef TESTS_REFEREE_H
#define TESTS_REFEREE_H

#include "support/support.h"

// For buildings with no glass. Sensors should be well clear of surfaces that they face.
void check_against_referee(home h, const lp_sensor *sensors, int count);

// How many of that many rays, from a point and then from each bounce, leave the building or land in the shut room.
int escaping_rays(home h, lp_vec3 from, int rays, const lp_room_def *shut);

// The same for daylight, with a ground at 0 that is shadowed.
void check_daylight_against_referee(home h, const lp_sensor *sensors, int count);

// The luminance of each pixel from a given viewpoint, among grey surfaces. A pixel is the same sixteen points that
// it is to the renderer.
void referee_picture(home h, const lp_picture_options *options, int paths, double *luminance);

#endif
