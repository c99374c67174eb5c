// A scene in real time: its balls roll, and its lamps are switched, dimmed and moved. docs/live.md gives the
// rules.
//
// The scene stays the owner of all that is saved. Edit it as usual, and sync. Its building must stay as it is.
#ifndef LUMENPLAN_LIVE_H
#define LUMENPLAN_LIVE_H

#include "lumenplan/lights.h"
#include "lumenplan/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lp_live lp_live;

// `world` is a bake of the scene as it is now, or a map, or NULL. With none, every lamp is shaded live, and the
// balls meet the scene's own building. Both must outlast it. `options` may be NULL; its origin and plan are not
// used.
lp_status lp_live_create(lp_scene *scene, const lp_world *world, const lp_lights_options *options, lp_live **out,
                         lp_error *error);

// It takes its lights out of their slots.
void lp_live_destroy(lp_live *live);

lp_lights *lp_live_lights(const lp_live *live);

// Replaces the light system, before any renderer is made. The lights come back at the next sync.
lp_status lp_live_replace_lights(lp_live *live, const lp_lights_options *options, lp_error *error);

// Catches up with the scene. A lamp that has been added, moved or reshaped is shaded live, and the rest come from
// their layers. A ball with no light takes a slot if there is one, and a lit one's light moves to its centre. A
// notice names those that are left dark. `seconds` is the clock that styles flicker by.
lp_status lp_live_sync(lp_live *live, double seconds, lp_error *error);

#define LP_STEP (1.0 / 60)

// Takes as many steps as have come due, up to a quarter of a second's, and moves the scene's balls. It allocates
// nothing, and a ball waits for its first sync. False if all are at rest.
bool lp_live_advance(lp_live *live, double seconds);

// All zeros while it is dark.
lp_slot_id lp_live_ball_light(const lp_live *live, lp_ball_id ball);

// Each acts at once. The second rebuilds the body at rest, about the same centre.
lp_status lp_live_apply_light(lp_live *live, lp_ball_id id, const lp_ball_light *light, lp_error *error);
lp_status lp_live_apply_physics(lp_live *live, lp_ball_id id, const lp_ball_physics *physics, double radius,
                                lp_error *error);

// Its light first, and then the ball.
lp_status lp_live_remove_ball(lp_live *live, lp_ball_id id, lp_error *error);

// It goes as near as the building lets it, and stays there until it is thrown.
lp_status lp_live_drag(lp_live *live, lp_ball_id id, lp_vec3 to, lp_error *error);
lp_status lp_live_throw(lp_live *live, lp_ball_id id, lp_vec3 velocity, lp_error *error);

// Daylight starts as a picture would have it. With no site, it is the fixed rig's.
void lp_live_set_daylight(lp_live *live, bool on);
bool lp_live_has_daylight(const lp_live *live);

// Of the building, without any wide land around it.
void lp_live_bounds(const lp_live *live, lp_vec3 *min, lp_vec3 *max);

typedef struct lp_pick {
    bool found;
    lp_vec3 position, normal;
    lp_ball_id ball;  // or all zeros
    lp_light_id lamp; // a rectangle, or all zeros
} lp_pick;

// What a ray meets first, but for glass, and for what a cutaway at that height (or LP_UNSET) leaves out.
lp_pick lp_live_pick(const lp_live *live, lp_vec3 from, lp_vec3 way, double cut);

// Where a sphere gets to, sliding along the building.
lp_vec3 lp_live_slide(const lp_live *live, lp_vec3 from, lp_vec3 to, double radius);

// A place on a wide floor, between two heights.
lp_pick lp_live_find_floor(const lp_live *live, double low, double high);

#ifdef __cplusplus
}
#endif

#endif
