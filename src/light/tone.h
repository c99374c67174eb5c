// From light to a screen. Written over lanes, in the subset that C and GLSL ES share.
#ifndef LP_LIGHT_TONE_H
#define LP_LIGHT_TONE_H

#include "base/lanes.h"

// Straight through the shadows, with a long shoulder.
LP_KERNEL lp_wide lp_tone_curve(lp_wide x)
{
    lp_wide u = lp_least(x * (1.0F + 0.6F * x), lp_all(1e9F));
    return u / (1.0F + u);
}

// From exposed light to 0 to 1. What is far too bright goes white, whatever its colour.
LP_KERNEL lp_wide3 lp_toned(lp_wide3 c)
{
    lp_wide luminance = 0.2126F * c.x + 0.7152F * c.y + 0.0722F * c.z,
            spill = 0.02F * luminance * lp_tone_curve(0.2F * luminance);
    return lp_triple(lp_tone_curve(c.x + spill), lp_tone_curve(c.y + spill), lp_tone_curve(c.z + spill));
}

// How much the eye dims a surface for the daylight that it is in, apart from the sun's beam: white paint levels
// off at 5 on the screen's scale. `sunny` is the lux in the open, over the sky's.
LP_KERNEL lp_wide lp_adapted(lp_wide daylight, lp_wide scale, lp_wide sky_lux, lp_wide sunny)
{
    lp_wide open = lp_least(daylight / (sky_lux + 1e-9F), lp_all(1.0F)), white = daylight * scale * 0.31830989F;
    return lp_select(lp_less(lp_all(0.0F), sky_lux), 1.0F / (1.0F + 0.2F * white * (1.0F + (sunny - 1.0F) * open)),
                     lp_all(1.0F));
}

// How much of the ground the haze hides. It is even in the logarithm of the distance, since all but the start of
// that range is within a pixel of the horizon.
LP_KERNEL lp_wide lp_haze(lp_wide away, lp_wide start, lp_wide end)
{
    return lp_least(lp_log_complement(1.0F - lp_greatest(away / start, lp_all(1.0F))) /
                        lp_log_complement(1.0F - end / start),
                    lp_all(1.0F));
}

#endif
