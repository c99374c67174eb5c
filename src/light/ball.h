// What a light ball sends. Written over lanes, in the subset that C and GLSL ES share.
#ifndef LP_LIGHT_BALL_H
#define LP_LIGHT_BALL_H

#include "base/lanes.h"

// Its attenuation takes centimetres.
#define LP_BALL_UNITS 100.0F

// What its ambient, diffuse and specular terms are multiplied by to give lux.
LP_KERNEL lp_wide lp_ball_attenuation(lp_wide metres, lp_wide constant, lp_wide linear, lp_wide quadratic)
{
    lp_wide d = LP_BALL_UNITS * metres;
    return 1.0F / (constant + d * (linear + d * quadratic) + 1e-9F);
}

#endif
