// The building in 3D: the cells of every level, extruded. Only the boundary of the air is made, so no face is
// hidden behind another, and faces meet only at whole edges, so no ray can slip between them. Levels that
// share space, such as two wings that each draw their party wall, are the exception.
#ifndef LP_PLAN_SHELL_H
#define LP_PLAN_SHELL_H

#include "base/color.h"
#include "plan/plan.h"
#include "plan/strata.h"

typedef struct lp_surface {
    lp_rgb albedo;
    bool pane;
    float transmissivity; // of a pane's glass
    float shade;          // what its blind lets through; 1 with none
} lp_surface;

typedef struct lp_face {
    uint32_t corners[3];
    int32_t surfaces[2]; // on the side of (b - a) x (c - a), and on the other; LP_BARE inside a solid
    bool indoors;        // either side is
    bool overlaid;       // another level may hide part of it, or have a face in the same place
} lp_face;

typedef struct lp_shell {
    lp_arena arena;
    lp_vec3 origin; // in the scene; vertices are measured from it
    double reach;   // the largest coordinate
    double volume;  // of the air in the rooms, roughly
    LP_ARRAY(lp_float3) vertices;
    LP_ARRAY(lp_face) faces;
    LP_ARRAY(lp_surface) surfaces;
    LP_ARRAY(lp_strata) levels;
} lp_shell;

// The plan must be up to date, and stay as it is while the shell is used. Clear the arena afterward in any case.
lp_status lp_shell_build(lp_shell *shell, const lp_plan *plan, lp_error *error);

typedef enum lp_whereabouts { LP_BURIED, LP_OUTDOORS, LP_INDOORS } lp_whereabouts;

// `p` is in the scene.
lp_whereabouts lp_shell_whereabouts(const lp_shell *shell, lp_vec3 p);

// Where a lamp shines from: where it is or, if it lies in a surface, a millimetre into the room. Returns how many
// places: none inside a solid, and two in a wall of no thickness with a room on each side.
int lp_shell_seat(const lp_shell *shell, lp_vec3 p, lp_vec3 seats[2]);

#endif
