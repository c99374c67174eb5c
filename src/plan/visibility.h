// The floor seen from a point: a walk through the cells by triangular expansion (Bungiu et al. 2014).
#ifndef LP_PLAN_VISIBILITY_H
#define LP_PLAN_VISIBILITY_H

#include "lumenplan/plan.h"
#include "plan/cells.h"
#include "plan/fan.h"

// All that one step of the walk reads, for a cell entered by a given edge.
typedef struct lp_step {
    lp_vec2 apex; // the corner opposite that edge, in grid steps
    int32_t left,
        right; // the edges by which the next cells are entered; or ~edge, if the view stops at this cell's
} lp_step;

typedef struct lp_sight {
    const lp_cells *cells;
    lp_ends *edges;
    lp_step *steps; // by edge
    bool *shore;    // by edge: the view goes on there, but passes onto the floor or off it
    bool has_shore;
} lp_sight;

// Adds the tables to the cells' arena. False if memory ran out.
bool lp_sight_build(lp_sight *sight, lp_cells *cells);

// Room for a walk. It stops growing after the first few, and then a walk allocates nothing.
typedef struct lp_sight_scratch {
    lp_arena arena;
    LP_ARRAY(lp_wedge) stack, wedges, pending;
    lp_fan fan;
} lp_sight_scratch;

// Fills in `out` from `in_wall` on; its corners lie in the scratch. `from` must be within the grid's range.
// False if memory ran out.
bool lp_sight_region(const lp_sight *sight, lp_sight_scratch *scratch, lp_vec2 from, double radius,
                     lp_region *out);

#endif
