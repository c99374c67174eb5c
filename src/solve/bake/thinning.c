// Most of a layer is light that has bounced, or that has come round a corner. That needs few luxels.
#include "solve/bake/baker.h"

// What leaving luxels out may change the light by, as a share of itself: over a chart, and at worst. Light that is
// ten times the faintest counts as no less than that.
#define USUAL_CHANGE 0.006F
#define WORST_CHANGE 0.03F
#define DIM 10.0F

enum { MOST_SKIP = 6 };

static bool can_skip(const lp_plot *plot, const lp_seat *seats, const lp_rgb *light, float faint, int skip)
{
    const int32_t width = plot->size[0], height = plot->size[1];
    float squares = 0, count = 0;
    for (int32_t y = 0; y < height; y++) {
        float down, across;
        const int32_t row = lp_grid_before(height, skip, y, &down);
        const lp_rgb *rows[2] = { light + lp_min_int(row << skip, height - 1) * width,
                                  light + lp_min_int((row + 1) << skip, height - 1) * width };
        for (int32_t x = 0; x < width; x++) {
            if (!(seats[y * width + x].flags & LP_SEAT_NEEDED)) continue;
            const int32_t column = lp_grid_before(width, skip, x, &across);
            const lp_rgb own = light[y * width + x];
            lp_rgb off = lp_rgb_scale(own, -1);
            for (int k = 0; k < 4; k++)
                lp_rgb_add(&off, lp_rgb_scale(rows[k >> 1][lp_min_int((column + (k & 1)) << skip, width - 1)],
                                              (k & 1 ? across : 1 - across) * (k & 2 ? down : 1 - down)));
            const float change = fmaxf(fmaxf(fabsf(off.r), fabsf(off.g)), fabsf(off.b)) /
                                 (fmaxf(fmaxf(own.r, own.g), own.b) + DIM * faint + 1e-30F);
            if (change > WORST_CHANGE) return false;
            squares += change * change;
            count++;
        }
    }
    return squares <= USUAL_CHANGE * USUAL_CHANGE * count;
}

int lp_thin_grid(const lp_plot *plot, const lp_seat *seats, const lp_rgb *light, float faint, lp_luxel *out)
{
    const int32_t width = plot->size[0], height = plot->size[1];
    bool matters = false;
    for (int32_t i = 0; i < width * height && !matters; i++)
        matters = seats[i].flags & LP_SEAT_NEEDED && lp_luminance(light[i]) > faint;
    if (!matters) return -1;
    int skip = 0;
    while (skip < MOST_SKIP && 1 << skip < lp_max_int(width, height) - 1 &&
           can_skip(plot, seats, light, faint, skip + 1))
        skip++;
    for (int32_t y = 0; y < lp_grid_side(height, skip); y++)
        for (int32_t x = 0; x < lp_grid_side(width, skip); x++)
            *out++ =
                lp_luxel_of(light[lp_min_int(y << skip, height - 1) * width + lp_min_int(x << skip, width - 1)]);
    return skip;
}
