// Rays in bulk. Scalar code fills a wave and reads its results; the arithmetic and the tracing in between run on
// lanes.
#ifndef LP_SOLVE_WAVE_H
#define LP_SOLVE_WAVE_H

#include "base/color.h"
#include "base/vec.h"
#include "lumenplan/sky.h"

enum { LP_WAVE = 512 };

// Exponents of a beam (light/beam.h).
#define LP_BARE_LAMP (-1.0F)
#define LP_MATT 1.0F
#define LP_STRAIGHT_ON 1e20F // a beam so narrow that its one ray goes along its axis

typedef struct lp_column3 {
    float x[LP_WAVE], y[LP_WAVE], z[LP_WAVE];
} lp_column3;

static inline lp_float3 lp_column_get(const lp_column3 *column, int i)
{
    return (lp_float3){ column->x[i], column->y[i], column->z[i] };
}

static inline void lp_column_set(lp_column3 *column, int i, lp_float3 p)
{
    column->x[i] = p.x;
    column->y[i] = p.y;
    column->z[i] = p.z;
}

// Lanes past `count` are computed too, so a wave must start out zeroed.
typedef struct lp_wave {
    _Alignas(64) lp_column3 origin;
    lp_column3 direction;
    float exponent[LP_WAVE];
    float distance[LP_WAVE];
    float u[LP_WAVE], v[LP_WAVE];
    float strength[LP_WAVE];
    int32_t face[LP_WAVE]; // -1: nothing was hit
    // The caller's own.
    lp_rgb weight[LP_WAVE];
    int32_t tag[LP_WAVE];
    int count;
} lp_wave;

// Shadow rays, from receivers to emitters.
typedef struct lp_links {
    lp_wave wave;
    lp_column3 normal, emitter, axis;
} lp_links;

// Shadow rays to cells of panels. A panel's centre is in `emitter`, and its normal in `axis`.
typedef struct lp_panel_links {
    lp_links links;
    lp_column3 right;
    float half[2][LP_WAVE], low[2][LP_WAVE], high[2][LP_WAVE]; // of the panel and the cell, along `right` and up
    float door_spread[LP_WAVE], door_depth[LP_WAVE];
    float clearance;
} lp_panel_links;

// One number for each of a few receivers.
enum { LP_ROW = 16, LP_MOMENTS_TOGETHER = 8 };
typedef float lp_row[LP_ROW];

// Each sum adds some rows, by their weights, to another.
typedef struct lp_term {
    int32_t row;
    float weight;
} lp_term;

typedef struct lp_sum_row {
    int32_t target;
    int32_t end; // of its terms, which start where the last sum's end
} lp_sum_row;

typedef struct lp_sums {
    lp_sum_row *rows;
    lp_term *terms;
    int32_t count;
} lp_sums;

typedef struct lp_kernels {
    int lanes;

    // In: a beam for each ray (`origin`, `exponent`, and its axis in `direction`), and two numbers from 0 to 1
    // (`u`, `v`) that pick a ray from it. Out: `direction`, its probability per steradian in `strength`, and what
    // it hit: `face`, `distance`, and where on the face in `u` and `v`.
    void (*scatter)(void *scene, lp_wave *wave, bool coherent);

    // The same for rays that have their `direction` already.
    void (*shoot)(void *scene, lp_wave *wave, bool coherent);

    // Whether each ray of a traced wave meets anything in another scene on its way. The list has room for a wave.
    void (*meets)(void *scene, const lp_wave *wave, int32_t *faces);

    // In: a receiver (`origin`, `normal`) and a beam (`emitter`, `axis`, `exponent`). Out: the unshadowed lux per
    // lumen in `strength`.
    void (*shine)(lp_links *links);

    // In: a receiver, a cell, and two numbers (`u`, `v`) that pick a place in it. Out: the cell, less what the
    // barn doors hide; its form factor in `strength`, negative from behind; and the place in `emitter`.
    void (*shine_panels)(lp_panel_links *panels);

    // The default ranges of rectangles (light/rect.h). The lists have room for a whole wave.
    void (*find_ranges)(const float *radiance, const float *half_width, const float *half_height, float *ranges,
                        int count);

    // Where `strength` is above 0, finds the `face` that is in the way, with `direction` and `distance`.
    void (*shadow)(void *scene, lp_links *links, bool coherent);

    // The sky's luminance in those directions, without its scale. `count` is a multiple of LP_ROW.
    void (*paint_sky)(const lp_column3 *ways, int count, const lp_sky *sky, float *out);

    // From the last sum to the first.
    void (*work_sums)(lp_row *rows, const lp_sums *sums);

    // For each moment, adds up at most a wave of rows by that moment's `count` weights. `weights` and `out` have
    // room for LP_MOMENTS_TOGETHER more moments.
    void (*weigh_rows)(lp_row *rows, int count, const float *weights, int moments, lp_row *out);
} lp_kernels;

// The widest that the processor has, up to `most_lanes`.
const lp_kernels *lp_choose_kernels(int most_lanes);

#endif
