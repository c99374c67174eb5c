// How thick walls meet. Each is a rectangle about its axis; a mitre fills the outside of a corner, and an end that
// would stick out through the wall that it meets is trimmed.
#ifndef LP_PLAN_JOINS_H
#define LP_PLAN_JOINS_H

#include "plan/openings.h"

// Keeps the side where dot(normal, p) <= limit. All zeros keeps everything.
typedef struct lp_trim {
    lp_vec2 normal;
    double limit;
} lp_trim;

typedef struct lp_wall_end {
    bool joined;      // another wall ends at the same node
    lp_trim trims[2]; // by the walls to its left and to its right
} lp_wall_end;

typedef struct lp_mitre {
    lp_vec2 points[4];
    int count;
    const lp_run *run; // that it takes its finishes from
    double top;
    bool tall;
} lp_mitre;

typedef struct lp_joins {
    lp_wall_end *ends; // run i has ends 2i and 2i + 1
    LP_ARRAY(lp_mitre) mitres;
} lp_joins;

// False if memory ran out.
bool lp_join_walls(lp_skeleton *skeleton, const lp_cuts *cuts, lp_joins *out);

#endif
