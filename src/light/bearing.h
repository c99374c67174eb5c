// A way on the plan as a number that is cheaper than its angle. Written over lanes, in the subset that C and GLSL
// ES share.
#ifndef LP_LIGHT_BEARING_H
#define LP_LIGHT_BEARING_H

#include "base/lanes.h"

// From 0 at +X, through a quarter at +Z, up to 1: how far round a diamond it crosses.
LP_KERNEL lp_wide lp_diamond_turn(lp_wide x, lp_wide z)
{
    lp_wide along = 0.25F * x / (lp_greatest(x, -x) + lp_greatest(z, -z) + 1e-30F);
    return lp_select(lp_less(z, lp_all(0.0F)), 0.75F + along, 0.25F - along);
}

#endif
