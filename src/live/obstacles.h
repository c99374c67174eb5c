// The building's triangles in a tree of boxes, for rays and for moving spheres. Places are from its origin.
#ifndef LP_LIVE_OBSTACLES_H
#define LP_LIVE_OBSTACLES_H

#include "base/memory.h"
#include "base/vec.h"

enum { LP_OBSTACLE_PANE = 4 }; // beside a triangle's own flags

typedef struct lp_obstacle {
    lp_float3 corners[3];
    unsigned flags;
} lp_obstacle;

typedef struct lp_obstacle_node {
    float low[3], high[3];
    int32_t first, count; // of its triangles; or, with a count of 0, the first of its two children
} lp_obstacle_node;

typedef struct lp_obstacles {
    lp_vec3 origin;
    lp_box3 box;
    LP_ARRAY(lp_obstacle) triangles;
    LP_ARRAY(lp_obstacle_node) nodes;
} lp_obstacles;

// Once the triangles have been added. False if memory ran out.
bool lp_obstacles_index(lp_obstacles *obstacles, lp_arena *arena);

// Visits those whose boxes meet one of half the size `half` that moves along the segment, as far as `*limit` of
// the way. A visit may lower that.
void lp_obstacles_along(const lp_obstacles *obstacles, lp_vec3 from, lp_vec3 motion, lp_vec3 half,
                        const double *limit, void (*visit)(void *user, const lp_obstacle *triangle), void *user);

static inline lp_box3 lp_obstacle_box(const lp_obstacle *t)
{
    const lp_vec3 first = lp_widen(t->corners[0]);
    return lp_box3_with(lp_box3_with((lp_box3){ first, first }, lp_widen(t->corners[1])), lp_widen(t->corners[2]));
}

static inline lp_vec3 lp_obstacle_across(const lp_obstacle *t)
{
    return lp_cross3(lp_sub3(lp_widen(t->corners[1]), lp_widen(t->corners[0])),
                     lp_sub3(lp_widen(t->corners[2]), lp_widen(t->corners[0])));
}

typedef struct lp_ray {
    lp_vec3 from, way;
    double reach;            // in lengths of `way`; it is lowered to what is met
    unsigned needed, barred; // flags
    bool fronts;             // it passes through backs
    const lp_obstacle *met;
} lp_ray;

void lp_obstacles_shoot(const lp_obstacles *obstacles, lp_ray *ray);

// A sphere on the move, and the first thing that it has been found to meet.
typedef struct lp_sweep {
    lp_vec3 from, motion;
    double radius;
    double share; // of the motion that it can make; 1 at first
    bool stopped;
    lp_vec3 normal; // toward it
    double depth;   // of the deepest thing that it starts within, or 0
    lp_vec3 way_out;
} lp_sweep;

void lp_sweep_obstacles(lp_sweep *sweep, const lp_obstacles *obstacles);

// The triangles around a sphere, kept from one of its sweeps to the next. It starts as all zeros.
typedef struct lp_surroundings {
    lp_box3 box;
    int count; // past the room for them, it is of no use
    const lp_obstacle *triangles[16];
} lp_surroundings;

void lp_sweep_surroundings(lp_sweep *sweep, const lp_obstacles *obstacles, lp_surroundings *around);

// True if that is now the first thing.
bool lp_sweep_sphere(lp_sweep *sweep, lp_vec3 centre, double radius);

lp_vec3 lp_slide(const lp_obstacles *obstacles, lp_vec3 from, lp_vec3 to, double radius);

#endif
