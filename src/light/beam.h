// What a point emitter sends in each direction. Written over lanes, in the subset that C and GLSL ES share.
//
// A beam's intensity is I0 cos^n of the angle from its axis, and nothing goes backward. Integrating over the
// hemisphere gives its flux, 2 pi I0 / (n + 1). A spot is a beam, and so is a small matt surface, with n = 1.
// A negative n stands for a bare lamp, the same in all directions.
//
// Angles are carried as versines, 1 - cos. In a beam one degree wide, a float cosine has two digits that vary.
#ifndef LP_LIGHT_BEAM_H
#define LP_LIGHT_BEAM_H

#include "base/lanes.h"

// I / I0
LP_KERNEL lp_wide lp_beam_shape(lp_wide versine, lp_wide n)
{
    lp_wide beam = lp_exp(n * lp_log_complement(lp_least(versine, lp_all(0.9999999F))));
    return lp_select(lp_less(n, lp_all(0.0F)), lp_all(1.0F),
                     lp_select(lp_less(versine, lp_all(1.0F)), beam, lp_all(0.0F)));
}

// I0 for a flux of one lumen.
LP_KERNEL lp_wide lp_beam_peak(lp_wide n)
{
    return lp_select(lp_less(n, lp_all(0.0F)), lp_all(0.5F), n + 1.0F) * 0.15915494F;
}

// The versine of the cone that holds the given share of the flux: cos^(n + 1) = 1 - share.
LP_KERNEL lp_wide lp_beam_cone(lp_wide share, lp_wide n)
{
    lp_wide beam = lp_exp_complement(lp_log_complement(share) / (lp_greatest(n, lp_all(0.0F)) + 1.0F));
    return lp_select(lp_less(n, lp_all(0.0F)), 2.0F * share, beam);
}

// Lux per lumen on a receiver. `toward` is the unit vector from it to the emitter.
LP_KERNEL lp_wide lp_beam_lux(lp_wide3 toward, lp_wide distance2, lp_wide3 normal, lp_wide3 axis, lp_wide n)
{
    // Half the squared chord between two unit vectors is their versine.
    lp_wide3 chord = lp_sum(axis, toward);
    lp_wide facing = lp_greatest(lp_inner(normal, toward), lp_all(0.0F));
    return lp_beam_peak(n) * lp_beam_shape(0.5F * lp_inner(chord, chord), n) * facing / distance2;
}

#endif
