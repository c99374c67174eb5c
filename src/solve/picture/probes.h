// Pixels are too many to gather at, so the picture is cut into blocks, and each surface that a block shows has a
// probe that gathers for it. A probe is tied to those around it that it can see, and light is smoothed and
// interpolated along those ties alone. So none crosses a wall, however thin.
#ifndef LP_SOLVE_PICTURE_PROBES_H
#define LP_SOLVE_PICTURE_PROBES_H

#include "solve/picture/stage.h"

// The default, which the amounts of work are stated for.
#define LP_USUAL_PICTURE_ERROR 0.05

enum { LP_TIES = 12, LP_TILE_SIDE = 32, LP_EDGE_SAMPLES = 16 };

typedef struct lp_probe {
    lp_float3 position, normal;
    float x, y;      // in the picture
    float width;     // of a block, there
    float pixels;    // how many it stands for, by their weights
    float albedo;    // their mean
    float weight;    // and that of what panes and mirrors leave
    float clearance; // as a glance's
    bool on_ground;
    uint8_t tie_count;
    int32_t ties[LP_TIES];
    float misfits[LP_TIES];      // 0 for one in the same place and facing the same way
    lp_float3 seed, seed_normal; // its first place, which the others were compared with
} lp_probe;

typedef struct lp_block {
    int32_t first;
    int16_t count;
    bool fine;    // it has an edge in it, and its probes are closer
    bool divided; // something stands between two places that are otherwise alike
} lp_block;

typedef struct lp_probes {
    int side;          // of a block, in pixels
    int columns, rows; // of blocks
    int tile_side;     // in pixels: a whole number of blocks
    int tiles_across, tile_count;
    lp_block *blocks;
    LP_ARRAY(lp_probe) list; // tile by tile
    bool *edges;             // by pixel: it shows more than one surface
} lp_probes;

// The pixels of one task.
typedef struct lp_pixel_box {
    int x, y, width, height;
} lp_pixel_box;

lp_pixel_box lp_tile_pixels(const lp_stage *stage, const lp_probes *probes, int index);

// Where in its pixel one of an edge's samples is. No two share a row or a column.
static inline lp_sample lp_edge_sample(int x, int y, int index)
{
    return (lp_sample){ (float)x + ((float)index + 0.5F) / LP_EDGE_SAMPLES,
                        (float)y + ((float)((index * 7 + 3) % LP_EDGE_SAMPLES) + 0.5F) / LP_EDGE_SAMPLES,
                        .glance = -1 };
}

static inline int32_t lp_block_at(const lp_probes *probes, float x, float y)
{
    return lp_min_int((int)y / probes->side, probes->rows - 1) * probes->columns +
           lp_min_int((int)x / probes->side, probes->columns - 1);
}

lp_status lp_probes_place(lp_probes *probes, lp_stage *stage, lp_error *error);
lp_status lp_probes_tie(lp_probes *probes, lp_stage *stage, lp_error *error);

// Whether two places could share their light, by how they lie: facing ways whose cosine is above `facing`, no
// further apart than `reach`, and with neither much above the other.
static inline bool lp_lie_alike(lp_float3 a, lp_float3 a_normal, lp_float3 b, lp_float3 b_normal, float facing,
                                float reach)
{
    lp_float3 apart = lp_step3(b, a, -1);
    float distance2 = lp_inner3(apart, apart), step = 0.5F * lp_inner3(apart, lp_step3(a_normal, b_normal, 1));
    return (lp_inner3(a_normal, b_normal) > facing) & (distance2 < reach * reach) &
           (step * step <= 0.04F * distance2 + 1e-4F * reach * reach);
}

// From 0 for two clearances that are the same, to 1.
static inline float lp_slot_misfit(float a, float b)
{
    return (a - b) * (a - b) / ((a + b) * (a + b));
}

static inline bool lp_probe_suits(const lp_probe *probe, const lp_glance *g)
{
    return lp_slot_misfit(probe->clearance, g->clearance) < 0.04F &&
           lp_lie_alike(probe->seed, probe->seed_normal, g->position, g->normal, 0.9F, 1.4F * probe->width);
}

// Makes link i the line of sight between two places on surfaces, raised enough to clear a curve.
void lp_sight_line(lp_links *links, int i, lp_float3 a, lp_float3 a_normal, lp_float3 b, lp_float3 b_normal);

#endif
