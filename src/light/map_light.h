// Written over lanes, in the subset that C and GLSL ES share.
#ifndef LP_LIGHT_MAP_LIGHT_H
#define LP_LIGHT_MAP_LIGHT_H

#include "base/lanes.h"

// A game's lightmap has bytes for a screen, and no unit. Beside live lights, 128 is taken for 400 lux.
LP_KERNEL lp_wide lp_map_lux(lp_wide value)
{
    return value * value * (400.0F / 16384.0F);
}

#endif
