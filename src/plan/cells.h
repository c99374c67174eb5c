// A level as labelled cells: one triangulation of every outline, in which each cell knows what stands on it and
// each edge what stands along it. Lit regions, drawings and the 3D shell are all read from it.
#ifndef LP_PLAN_CELLS_H
#define LP_PLAN_CELLS_H

#include "plan/sketch.h"
#include "plan/triangulation.h"

enum {
    LP_FLOOR = 1 << 0,    // in a room, or a threshold between two
    LP_BARRIER = 1 << 1,  // stops light on the plan
    LP_MASONRY = 1 << 2,  // solid from floor to ceiling
    LP_REVEAL = 1 << 3,   // in a thick wall, at an opening
    LP_LOW_WALL = 1 << 4, // under a wall that does not reach the ceiling
};

// Connected cells that no stroke divides, and so lie under the same shapes.
typedef struct lp_tract {
    int32_t first, count; // its shapes, in `covers`
    int32_t room;         // the slot of the smallest room around it, or -1
    int32_t cell;         // its largest
    unsigned flags;
} lp_tract;

// A stroke along an edge.
typedef struct lp_mark {
    lp_stroke stroke;
    int32_t next; // the edge's next mark, or -1
} lp_mark;

typedef struct lp_cells {
    lp_arena arena;
    lp_vec2 centre; // the grid's origin in the scene
    lp_box bounds;  // in the scene; empty if the level is
    lp_triangulation mesh;

    lp_apertures apertures;
    lp_bays bays;
    lp_shapes shapes;
    lp_holes holes;
    lp_indices idle_boundaries;

    int32_t *tract_of; // by cell
    LP_ARRAY(lp_tract) tracts;
    lp_indices covers;
    int32_t *first_mark; // by edge, the same for its twin; -1 for none
    lp_mark *marks;

    // A cell near the middle of each square of a coarse grid, to start walks from.
    int32_t *signposts;
    int32_t columns, rows;
    lp_point corner;
    double squares_per_step;
} lp_cells;

// Everything that the cells of a level depend on, hashed.
uint64_t lp_cells_fingerprint(const lp_scene *scene, const lp_level_def *level, const lp_contents *contents);

// On failure there is nothing to free.
lp_status lp_cells_build(lp_cells *cells, const lp_scene *scene, const lp_level_def *level,
                         const lp_contents *contents, lp_error *error);

// False if a point of the scene is beyond the grid's range.
bool lp_cells_snap(const lp_cells *cells, lp_vec2 p, lp_point *out);

// A cell that holds the point, inside it or on its rim.
int32_t lp_cells_locate(const lp_cells *cells, lp_point p);

// The tract at a point of the scene. Beyond the grid's range that is the open ground around the building.
const lp_tract *lp_cells_tract_at(const lp_cells *cells, lp_vec2 p);

// Whether a wall of no thickness stops light at an edge.
bool lp_cells_edge_is_barrier(const lp_cells *cells, int32_t edge);

// If a point of the scene lies in such a wall, as nearly as the grid can tell, gives the edge of its cell that the
// wall stands on. Else -1.
int32_t lp_cells_sheet_at(const lp_cells *cells, int32_t cell, lp_vec2 p);

static inline const lp_tract *lp_cell_tract(const lp_cells *cells, int32_t cell)
{
    return &cells->tracts.items[cells->tract_of[cell]];
}

// Where a grid point is in the scene.
static inline lp_vec2 lp_cells_place(const lp_cells *cells, lp_point p)
{
    return lp_add(cells->centre, lp_point_metres(p));
}

// The middle of a cell, in metres from the level's centre.
static inline lp_vec2 lp_cell_middle(const lp_cells *cells, int32_t cell)
{
    lp_vec2 sum = { 0 };
    for (int i = 0; i < 3; i++) sum = lp_add(sum, lp_point_metres(lp_edge_start(&cells->mesh, 3 * cell + i)));
    return lp_scale(sum, 1.0 / 3);
}

// Whether it is part of its room's area, which ends at the faces of walls and columns.
static inline bool lp_tract_is_free(const lp_tract *tract)
{
    return tract->room >= 0 && !(tract->flags & (LP_MASONRY | LP_REVEAL | LP_LOW_WALL));
}

#endif
