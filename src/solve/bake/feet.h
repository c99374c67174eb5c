// Where one panel stands on another, as a wall does on a floor.
#ifndef LP_SOLVE_BAKE_FEET_H
#define LP_SOLVE_BAKE_FEET_H

#include "base/boxtree.h"
#include "base/sort.h"
#include "solve/bake/unwrap.h"

// Along a panel's axes.
typedef struct lp_foot {
    lp_vec2 from, to;
} lp_foot;

typedef LP_ARRAY(lp_foot) lp_feet;

// The faces of the flat barriers.
typedef struct lp_standers {
    const lp_tracer *tracer;
    lp_arena *arena;
    lp_indices faces, near;
    lp_boxtree tree;
    lp_feet found;
    lp_keyed_list order;
} lp_standers;

// False if memory ran out.
bool lp_standers_open(lp_standers *s, const lp_unwrapping *u, lp_arena *arena);

// Replaces `feet` with those on the plane of a flat panel whose faces are within `box`, from the longest down.
void lp_find_feet(lp_standers *s, const lp_panel *panel, lp_vec3 on_it, lp_box3 box, lp_feet *feet);

#endif
