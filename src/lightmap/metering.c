// How bright a bake looks. The eye adapts to the rooms that are lit, and not to those that are dark.
#include "lightmap/baked.h"

// White, over the geometric mean of the light in the air; and the least that it is, in lux.
#define WHITE 2.2
#define DIMMEST 2.0

enum { MOST_METERED = 2048 };

static lp_rgb light_at(const lp_world *world, int32_t node, lp_styles styles)
{
    const lp_baked *b = world->bake;
    lp_light_sample sum = { 0 };
    for (const lp_glow_record *glow = b->glows.items + b->first_glow[node];
         glow < b->glows.items + b->first_glow[node + 1]; glow++) {
        const lp_style style = lp_style_of(world, styles, (int)glow->layer);
        for (int way = 0; way < LP_NODE_WAYS && style.scale > 0; way++)
            lp_sample_add(&sum, lp_luxel_light(glow->luxels[way]), 1 / (LP_NODE_WAYS * LP_NORMAL_SCALE), style);
    }
    return (lp_rgb){ fmaxf(sum.r, 0), fmaxf(sum.g, 0), fmaxf(sum.b, 0) };
}

lp_rgb lp_bake_usual_light(const lp_world *world, lp_styles styles)
{
    const int32_t count = world->bake->glows.count ? world->bake->nodes.count : 0,
                  step = (count / MOST_METERED + 1) | 1;
    double usual = 0;
    lp_rgb hue = { 0 };
    for (int pass = 0; pass < 3 && (pass == 0 || usual > 0); pass++) {
        double sum = 0, weights = 1e-30;
        for (int32_t i = 0; i < count; i += step) {
            const lp_rgb light = light_at(world, i, styles);
            const double lux = lp_luminance(light), weight = pass == 0 ? 1 : lux / (lux + 0.3 * usual);
            sum += weight * (pass == 0 ? sqrt(lux) : log(lux + 1e-30));
            weights += weight;
            if (pass == 2) lp_rgb_add(&hue, lp_rgb_scale(light, (float)(weight / (lux + 1e-20))));
        }
        usual = pass == 0 ? pow(sum / weights, 2) : exp(sum / weights);
    }
    return lp_rgb_scale(hue, (float)(usual / (lp_luminance(hue) + 1e-20)));
}

float lp_world_white(const lp_world *world, lp_styles styles)
{
    return world->bake ? (float)lp_max(WHITE * lp_luminance(lp_bake_usual_light(world, styles)), DIMMEST) : 255;
}
