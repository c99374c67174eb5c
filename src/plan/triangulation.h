// A constrained Delaunay triangulation of the whole grid, as flat arrays of half-edges.
#ifndef LP_PLAN_TRIANGULATION_H
#define LP_PLAN_TRIANGULATION_H

#include "plan/snap.h"

// Cell c is the triangle with edges 3c, 3c + 1 and 3c + 2. Each edge has its cell on its left.
typedef struct lp_triangulation {
    lp_point *points; // the grid's own four corners come last
    int32_t *origin;  // by edge: the point that it starts from
    int32_t *twin;    // by edge: the same edge the other way; -1 at the rim of the grid
    int32_t point_count, edge_count;
} lp_triangulation;

static inline int32_t lp_next_edge(int32_t edge)
{
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline int32_t lp_previous_edge(int32_t edge)
{
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

static inline lp_point lp_edge_start(const lp_triangulation *t, int32_t edge)
{
    return t->points[t->origin[edge]];
}

static inline lp_point lp_edge_end(const lp_triangulation *t, int32_t edge)
{
    return lp_edge_start(t, lp_next_edge(edge));
}

// The next edge anticlockwise that leaves the same point.
static inline int32_t lp_turn_left(const lp_triangulation *t, int32_t edge)
{
    return t->twin[lp_previous_edge(edge)];
}

// An edge that lies along a segment.
typedef struct lp_constraint {
    int32_t edge, segment;
} lp_constraint;

typedef LP_ARRAY(lp_constraint) lp_constraints;

// The triangulation goes in `keep` and the constraints in `scratch`. False if memory ran out.
bool lp_triangulate(lp_arena *keep, lp_arena *scratch, const lp_snapped *input, lp_triangulation *out,
                    lp_constraints *constraints);

// A cell that holds p, inside it or on its rim, found by walking from `cell`.
int32_t lp_walk_to(const lp_triangulation *t, int32_t cell, lp_point p);

#endif
