// How bright a bake looks. The eye adapts to the rooms that are lit, and not to those that are dark.
#include "lightmap/baked.h"

// White, over the geometric mean of the light in the air; and the least that it is, in lux.
#define WHITE 2.2
#define DIMMEST 2.0

enum { MOST_METERED = 2048 };

static double light_at(const lp_world *world, int32_t node, lp_styles styles)
{
    const lp_baked *b = world->bake;
    lp_light_sample sum = { 0 };
    for (const lp_glow_record *glow = b->glows.items + b->first_glow[node];
         glow < b->glows.items + b->first_glow[node + 1]; glow++)
        for (int way = 0; way < LP_NODE_WAYS; way++)
            lp_sample_add(&sum, lp_luxel_light(glow->luxels[way]), 1 / (LP_NODE_WAYS * LP_NORMAL_SCALE),
                          lp_style_of(world, styles, (int)glow->layer));
    return lp_max(lp_luminance((lp_rgb){ sum.r, sum.g, sum.b }), 0);
}

float lp_world_white(const lp_world *world, lp_styles styles)
{
    if (!world->bake) return 255;
    const int32_t count = world->bake->glows.count ? world->bake->nodes.count : 0,
                  step = (count / MOST_METERED + 1) | 1;
    double usual = 0;
    for (int pass = 0; pass < 3 && (pass == 0 || usual > 0); pass++) {
        double sum = 0, weights = 1e-30;
        for (int32_t i = 0; i < count; i += step) {
            const double lux = light_at(world, i, styles), weight = pass == 0 ? 1 : lux / (lux + 0.3 * usual);
            sum += weight * (pass == 0 ? sqrt(lux) : log(lux + 1e-30));
            weights += weight;
        }
        usual = pass == 0 ? pow(sum / weights, 2) : exp(sum / weights);
    }
    return (float)lp_max(WHITE * usual, DIMMEST);
}
