// A level's straight runs, room edges and wall axes, with the hairline gaps between them closed.
// Coordinates here are in metres from the level's centre.
#ifndef LP_PLAN_SKELETON_H
#define LP_PLAN_SKELETON_H

#include "base/boxtree.h"
#include "base/vec.h"
#include "scene/scene.h"

// Ends this close are one node, and a run this close to a node goes through it. It is houseplan-card's tolerance
// at its usual scale, and below what anyone draws on purpose.
#define LP_HAIRLINE 0.002

// How far beside a wall's face or an outline an opening or a boundary may be drawn and still count as on it.
#define LP_ASTRAY 0.02

typedef struct lp_run {
    int32_t nodes[2];
    lp_frame frame; // from its first node toward its second
    double length;
    double half;             // of its thickness; 0 for a room's edge and a wall of no thickness
    const lp_wall_def *wall; // NULL for a room's edge
    int32_t room;            // of a room's edge: its place in the level's list of rooms
    int32_t slot;            // of its wall
    int32_t chord, chords;   // of an arc: which piece it is, and of how many
    bool bare;               // the edge of a room that has no walls
} lp_run;

typedef struct lp_skeleton {
    const lp_scene *scene;
    const lp_level_def *level;
    const lp_contents *contents;
    lp_arena *arena;
    lp_vec2 centre; // in whole metres, so that every level has the same grid lines
    lp_points nodes;
    LP_ARRAY(lp_run) runs;
    lp_boxtree run_tree; // each box takes in the run's thickness, and LP_ASTRAY more
    lp_boxtree room_tree;
    double *room_areas;
    lp_indices found;
} lp_skeleton;

// Fills in everything after `arena`.
lp_status lp_skeleton_build(lp_skeleton *skeleton, lp_error *error);

// The smallest room around a point, as its place in the level's list of rooms; -1 if there is none.
int32_t lp_skeleton_room_at(lp_skeleton *skeleton, lp_vec2 p);

// The point that is `share` of the way along a wall's axis, in the scene.
lp_vec2 lp_wall_point(const lp_wall_def *wall, double share);

// How many straight pieces a wall is made of.
int32_t lp_wall_chords(const lp_wall_def *wall);

// The height of a wall's top at distance s along its run, above the floor. It may be above the ceiling.
double lp_run_top(const lp_skeleton *skeleton, const lp_run *run, double s);

// Whether it stops light on the plan: a room's edge, or a wall that reaches the ceiling somewhere.
bool lp_run_is_tall(const lp_skeleton *skeleton, const lp_run *run);

// Whether a height above the floor is the ceiling's, but for rounding.
static inline bool lp_reaches_ceiling(const lp_level_def *level, double height)
{
    return height >= level->height - 1e-4;
}

#endif
