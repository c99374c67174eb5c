// Highlights. Written over lanes, in the subset that C and GLSL ES share.
#ifndef LP_LIGHT_GLOSS_H
#define LP_LIGHT_GLOSS_H

#include "base/lanes.h"

// What glass and paint reflect head-on.
#define LP_GLOSS 0.04F

// GGX with Smith's height-correlated shadowing, and no Fresnel: the cd/m2 for each lux. `up2` is the square of the
// cosine of the half-way vector; `eye` and `light` are cosines too.
LP_KERNEL lp_wide lp_ggx(lp_wide alpha2, lp_wide up2, lp_wide eye, lp_wide light)
{
    lp_wide spread = up2 * (alpha2 - 1.0F) + 1.0F;
    lp_wide shadowing = light * lp_root(eye * eye * (1.0F - alpha2) + alpha2) +
                        eye * lp_root(light * light * (1.0F - alpha2) + alpha2);
    return alpha2 / (6.2831853F * spread * spread * shadowing + 1e-20F);
}

// Schlick's share of the rest that is reflected too.
LP_KERNEL lp_wide lp_grazing(lp_wide cosine)
{
    lp_wide rest = 1.0F - cosine;
    return rest * rest * rest * rest * rest;
}

// The cd/m2 for each lux from a small lamp. One with a size blurs it by the angle that it spans (Karis 2013).
LP_KERNEL lp_wide lp_highlight(lp_wide3 normal, lp_wide3 to_eye, lp_wide3 to_lamp, lp_wide roughness,
                               lp_wide gloss, lp_wide blur)
{
    lp_wide3 between = lp_sum(to_lamp, to_eye);
    lp_wide length2 = lp_inner(between, between) + 1e-12F, up = lp_inner(between, normal),
            alpha = roughness * roughness;
    return (gloss + (1.0F - gloss) * lp_grazing(0.5F * lp_root(length2))) *
           lp_ggx(lp_least(alpha * alpha + 0.25F * blur * blur, lp_all(1.0F)), up * up / length2,
                  lp_greatest(lp_inner(to_eye, normal), lp_all(0.02F)),
                  lp_greatest(lp_inner(to_lamp, normal), lp_all(0.02F)));
}

#endif
