// How a lamp's pool looks on the plan. This is a convention that dashboards share, not photometry.
#ifndef LP_LIGHT_GLOW_H
#define LP_LIGHT_GLOW_H

#include <math.h>

// The share of the centre's alpha that is left at each fraction of the radius; linear in between.
static const struct {
    double radius, share;
} lp_glow_falloff[] = { { 0, 1 }, { 0.45, 0.88 }, { 0.70, 0.62 }, { 0.86, 0.32 }, { 1, 0 } };

// The alpha at the centre. A lamp dimmed to nothing keeps 40% of it, so that it still reads as on.
static inline double lp_glow_alpha(double palette_alpha, double brightness)
{
    return palette_alpha * 0.7 * (0.4 + 0.6 * pow(brightness, 1 / 2.2));
}

#endif
