// The picture is cut into blocks, and each surface that a block shows has a probe that gathers for it.
#ifndef LP_SOLVE_PICTURE_BLOCKS_H
#define LP_SOLVE_PICTURE_BLOCKS_H

#include "solve/picture/stage.h"

enum { LP_TILE_SIDE = 32, LP_EDGE_SAMPLES = 16 };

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
    lp_probe_list list; // tile by tile
    bool *edges;        // by pixel: it shows more than one surface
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

// Ties them too.
lp_status lp_probes_place(lp_probes *probes, lp_stage *stage, lp_error *error);

static inline bool lp_probe_suits(const lp_probe *probe, const lp_glance *g)
{
    return lp_slot_misfit(probe->clearance, g->clearance) < 0.04F &&
           lp_lie_alike(probe->seed, probe->seed_normal, g->position, g->normal, 0.9F, 1.4F * probe->width);
}

#endif
