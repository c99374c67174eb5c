// Most of a layer is light that has bounced, or that has come round a corner. That needs few luxels.
#include "solve/bake/baker.h"

// What leaving luxels out may change the light by, in multiples of its error: over a chart, at worst, and at worst
// in what comes straight from its source. The last keeps shadows sharp.
#define USUAL_CHANGE 0.4F
#define WORST_CHANGE 8.0F
#define SHADOW_CHANGE 1.0F

// Light counts as no less than this many times the faintest.
#define DIM 50.0F

enum { MOST_SKIP = 6 };

static float strongest(lp_rgb c)
{
    return fmaxf(fmaxf(fabsf(c.r), fabsf(c.g)), fabsf(c.b));
}

static bool can_skip(const lp_plot *plot, const lp_seat *seats, lp_plot_light light, int skip)
{
    const int32_t width = plot->size[0], height = plot->size[1];
    float squares = 0, count = 0;
    for (int32_t i = 0; i < width * height; i++) {
        if (!(seats[i].flags & LP_SEAT_NEEDED)) continue;
        float down, across;
        const int32_t row = lp_grid_before(height, skip, i / width, &down),
                      column = lp_grid_before(width, skip, i % width, &across);
        lp_rgb all = lp_rgb_scale(light.all[i], -1), direct = lp_rgb_scale(light.direct[i], -1);
        for (int k = 0; k < 4; k++) {
            const int32_t kept = lp_min_int((row + (k >> 1)) << skip, height - 1) * width +
                                 lp_min_int((column + (k & 1)) << skip, width - 1);
            const float weight = (k & 1 ? across : 1 - across) * (k & 2 ? down : 1 - down);
            lp_rgb_add(&all, lp_rgb_scale(light.all[kept], weight));
            lp_rgb_add(&direct, lp_rgb_scale(light.direct[kept], weight));
        }
        const float own = light.error * (strongest(light.all[i]) + DIM * light.faint) + 1e-30F,
                    change = strongest(all) / own;
        if (change > WORST_CHANGE || strongest(direct) > SHADOW_CHANGE * own) return false;
        squares += change * change;
        count++;
    }
    return squares <= USUAL_CHANGE * USUAL_CHANGE * count;
}

int lp_thin_grid(const lp_plot *plot, const lp_seat *seats, lp_plot_light light, lp_luxel *out)
{
    const int32_t width = plot->size[0], height = plot->size[1];
    bool matters = false;
    for (int32_t i = 0; i < width * height && !matters; i++)
        matters = seats[i].flags & LP_SEAT_NEEDED && lp_luminance(light.all[i]) > light.faint;
    if (!matters) return -1;
    int skip = 0;
    while (skip < MOST_SKIP && 1 << skip < lp_max_int(width, height) - 1 && can_skip(plot, seats, light, skip + 1))
        skip++;
    for (int32_t y = 0; y < lp_grid_side(height, skip); y++)
        for (int32_t x = 0; x < lp_grid_side(width, skip); x++)
            *out++ = lp_luxel_of(
                light.all[lp_min_int(y << skip, height - 1) * width + lp_min_int(x << skip, width - 1)]);
    return skip;
}
