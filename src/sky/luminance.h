// The shape that every sky model has (lp_sky, without its scale). Written over lanes, in the subset that C and
// GLSL ES share.
#ifndef LP_SKY_LUMINANCE_H
#define LP_SKY_LUMINANCE_H

#include "base/lanes.h"

// `height` is the y of a unit vector, and b is not above 0.
LP_KERNEL lp_wide lp_sky_gradation(lp_wide height, float a, float b, float slope)
{
    return lp_greatest(1.0F + a * lp_exp(b / lp_greatest(height, lp_all(0.01F))) + slope * height, lp_all(0.0F));
}

// `cosine` is that of the angle from the sun, and d is not above 0.
LP_KERNEL lp_wide lp_sky_scattering(lp_wide cosine, float base, float c, float d, float e)
{
    lp_wide angle = lp_angle(lp_root(lp_greatest(1.0F - cosine * cosine, lp_all(1e-12F))), cosine);
    return lp_greatest(base + c * lp_exp(d * angle) + e * cosine * cosine, lp_all(0.0F));
}

#endif
