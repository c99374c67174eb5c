// Turns wedges of view into the outline of a region, with true arcs where they pass its radius.
#ifndef LP_PLAN_FAN_H
#define LP_PLAN_FAN_H

#include "lumenplan/plan.h"
#include "plan/grid.h"

// What is seen of an edge between two rays, less than half a turn apart. Each ray goes from the eye through a
// point of the grid, so its components are whole numbers.
typedef struct lp_wedge {
    lp_vec2 right, left;
    int32_t edge; // it has the eye on its left
} lp_wedge;

// In grid steps.
typedef struct lp_ends {
    lp_vec2 a, b;
} lp_ends;

// While a loop is open its corners are in grid steps from the eye; closing it moves them into the scene.
typedef struct lp_fan {
    lp_arena *arena;
    const lp_ends *edges;
    lp_vec2 eye;   // on the grid
    lp_vec2 place; // the eye in the scene
    double radius; // in grid steps
    LP_ARRAY(lp_corner) corners;
    lp_indices loop_ends;
    int32_t loop_start;
    double area; // m2
} lp_fan;

// Wedges must come anticlockwise.
void lp_fan_add(lp_fan *fan, const lp_wedge *wedges, int32_t count);
void lp_fan_add_eye(lp_fan *fan);

// Starts a loop with its near side, clockwise along the edge at which the view comes onto the floor.
void lp_fan_start_at(lp_fan *fan, const lp_wedge *near);

void lp_fan_close(lp_fan *fan);

#endif
