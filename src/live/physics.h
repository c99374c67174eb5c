// Balls that fall, bounce and roll. Each moves in turn, swept against the building and the others where they are,
// so none ever passes through anything. Every impulse takes energy out or leaves it, and a free flight is exact.
#ifndef LP_LIVE_PHYSICS_H
#define LP_LIVE_PHYSICS_H

#include "live/obstacles.h"
#include "lumenplan/scene.h"

// Its state is in its def.
typedef struct lp_mover {
    lp_ball_def *ball;
    double x;     // as it was last sorted
    double still; // seconds
    bool asleep, held;
    int32_t rank; // in the order
    lp_surroundings around;
} lp_mover;

typedef struct lp_physics {
    const lp_obstacles *obstacles;
    LP_ARRAY(lp_mover *) movers; // in the order that they move
    lp_mover **order;            // by x
    double widest;               // radius
} lp_physics;

// After its movers have been listed afresh, as that many.
void lp_physics_sort(lp_physics *physics, int32_t count);

// False if all are at rest.
bool lp_physics_step(lp_physics *physics, double seconds);

// Where a ball gets to toward a place, past the building.
void lp_physics_drag(const lp_physics *physics, lp_ball_def *ball, lp_vec3 to);

#endif
