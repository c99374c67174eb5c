// What a level is made of, from bottom to top: over each tract, and along each edge.
#ifndef LP_PLAN_STRATA_H
#define LP_PLAN_STRATA_H

#include "plan/cells.h"

typedef enum lp_matter { LP_AIR, LP_GLASS, LP_SOLID } lp_matter;

// What a face is finished with: a material's slot, or one of these. The first three depend on the room that the
// face looks into.
enum { LP_BARE = -1, LP_ROOM_FLOOR = -2, LP_ROOM_WALL = -3, LP_ROOM_CEILING = -4 };

typedef struct lp_stratum {
    lp_height top; // the last of a tract goes up for ever
    lp_matter matter;
    int32_t side, upper, under; // its finishes
    const lp_shape *rooflight;  // that it ends at, or NULL
    const lp_shape *wall;       // that it is part of, if that has finishes of its own on its sides
    bool overhead;              // it is a ceiling and nothing else
} lp_stratum;

typedef LP_ARRAY(lp_height) lp_heights;

typedef struct lp_strata {
    const lp_scene *scene;
    const lp_cells *cells;
    double elevation, height;
    double ceiling, roof; // the two faces of the slab overhead, above the floor
    double base, summit;  // the lowest and the highest that anything reaches, above the floor
    LP_ARRAY(lp_stratum) layers;
    int32_t *first; // by tract, and one more: its lowest layer
} lp_strata;

// False if memory ran out.
bool lp_strata_build(lp_strata *strata, const lp_scene *scene, int32_t level_slot, const lp_cells *cells,
                     lp_arena *arena);

// `p` is in metres from the level's centre, and `y` above its floor.
const lp_stratum *lp_stratum_at(const lp_strata *strata, int32_t tract, lp_vec2 p, double y);

// The finish of the side of a wall that faces p.
int32_t lp_side_finish(const lp_strata *strata, const lp_shape *wall, lp_vec2 p);

// Something of no thickness on an edge: a wall, a door's leaf or a pane.
typedef struct lp_sheet {
    bool present;
    int32_t opening;      // the slot of the one whose leaf or pane it is; -1 for a wall
    bool blinded;         // behind the lowered part of a blind
    const lp_shape *wall; // that it is, or NULL
} lp_sheet;

lp_sheet lp_sheet_at(const lp_strata *strata, int32_t edge, lp_vec2 p, double y);

// Every height at which what stands on an edge changes, sorted at the point p.
void lp_sheet_heights(const lp_strata *strata, int32_t edge, lp_vec2 p, lp_arena *arena, lp_heights *out);

// The slot of the material of that name, counting the defaults after the scene's own.
int32_t lp_finish_named(const lp_scene *scene, const char *material);

static inline double lp_height_at(lp_height height, lp_vec2 p)
{
    return height.y + lp_dot(height.slope, p);
}

#endif
