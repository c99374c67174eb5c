// Linearly transformed cosines for GGX.
#ifndef LP_DRAW_LTC_H
#define LP_DRAW_LTC_H

enum { LP_LTC_SIDE = 32, LP_LTC_VALUES = 6 };

// By roughness, and by the root of one less the view's cosine, each from 0 to 1. With x toward the view and z
// along the normal, the first four take a corner to (a x + b z, y, c x + d z). Then come the lobe's albedo, and
// the part of that which Fresnel's term adds at a grazing angle.
extern const float lp_ltc_table[LP_LTC_SIDE][LP_LTC_SIDE][LP_LTC_VALUES];

#endif
