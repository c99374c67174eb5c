// The floor that each lamp can see. docs/plan.md says what stops light and what does not.
#ifndef LUMENPLAN_PLAN_H
#define LUMENPLAN_PLAN_H

#include "lumenplan/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

// What is derived from a scene's geometry, and kept between edits. One thread at a time may use it.
typedef struct lp_plan lp_plan;

// A corner of a region's outline, and the way from it to the next.
typedef struct lp_corner {
    lp_vec2 at;
    double sweep; // 0: a straight line. Else an arc of the region's circle, in radians from +X toward +Z.
} lp_corner;

// A point's loops do not overlap. There is more than one only where light leaves the floor and comes back to it,
// or where the lamp lies in a wall of no thickness and lights both sides. A rectangle or a strip has the loops of
// many of its points, which do overlap: the region is their union, so fill them by the nonzero rule.
typedef struct lp_region {
    lp_level_id level; // all zeros if the scene has no levels
    bool in_wall;      // then the region is empty
    lp_vec2 centre;
    double radius;
    double area; // m2
    const lp_corner *corners;
    const int32_t *loop_ends; // loop i ends before corners[loop_ends[i]], where the next begins
    int loop_count;
    const lp_vec2 *loop_centres; // of each loop's arcs; NULL if that is `centre`
} lp_region;

// What an update had to compute afresh.
typedef struct lp_plan_work {
    int levels, regions;
} lp_plan_work;

// Includes the first update. The scene must outlive the plan.
lp_status lp_plan_create(const lp_scene *scene, lp_plan **out, lp_error *error);

// The same, for a caller that wants only lux. The region of a rectangle or a strip, which takes far longer than a
// point's, is that of one of its points until the pools are drawn.
lp_status lp_plan_create_for_lux(const lp_scene *scene, lp_plan **out, lp_error *error);

void lp_plan_destroy(lp_plan *plan);

// Catches up with edits to the scene. A level's barriers are keyed by a fingerprint of its geometry, and a region
// by that with its lamp's position and radius, so only what changed is computed. Refuses what no single item
// shows: an opening on no wall, a missing material, a level too wide for the grid. `work` may be NULL.
lp_status lp_plan_update(lp_plan *plan, lp_plan_work *work, lp_error *error);

// A lamp's region, on or off, as of the last update and valid until the next. NULL if it was no lamp then.
const lp_region *lp_plan_region(const lp_plan *plan, lp_light_id light);

// The floor seen from any point, out to `radius`, which may be INFINITY. Valid until the plan is next used.
lp_status lp_plan_see(lp_plan *plan, lp_level_id level, lp_vec2 from, double radius, lp_region *out,
                      lp_error *error);

// A piece of floor that the sun's beam reaches, past all of the building and its meshes. Pieces do not overlap.
typedef struct lp_sun_patch {
    lp_level_id level;
    lp_ring outline; // turning from +X toward +Z
    double lux;      // on the floor, through any panes and blinds
} lp_sun_patch;

typedef struct lp_sun_patches {
    const lp_sun_patch *items; // level by level
    int count;
} lp_sun_patches;

// Update the plan first. Where the plan has no rooms, the floor is that of the zones.
lp_status lp_sun_patches_create(const lp_plan *plan, lp_sun_patches **out, lp_error *error);
void lp_sun_patches_destroy(lp_sun_patches *patches);

// Tells of lamps inside walls, lamps that light no floor, openings wider than their walls, and boundaries on no
// outline. Update the plan first.
void lp_plan_warnings(const lp_plan *plan, const lp_notices *notices);

#ifdef __cplusplus
}
#endif

#endif
