// What is derived from a scene to run it in real time.
#ifndef LP_LIVE_LIVE_H
#define LP_LIVE_LIVE_H

#include "base/status.h"
#include "live/lights.h"
#include "live/physics.h"
#include "lumenplan/live.h"
#include "plan/shell.h"
#include "scene/exposure.h"
#include "scene/scene.h"

// By the slot of its ball.
typedef struct lp_live_ball {
    uint32_t generation; // 0 if there is none
    lp_mover mover;
    lp_slot_id light;
    uint64_t state; // a fingerprint of how it was left, so that an edit wakes it
} lp_live_ball;

// By the slot of its lamp.
typedef struct lp_live_lamp {
    uint32_t generation;
    int32_t layer;  // or -1
    uint64_t shape; // a fingerprint of it as it was baked
    double lumens;  // likewise
    lp_slot_id light;
    uint64_t shown; // a fingerprint of that light
} lp_live_lamp;

typedef struct lp_live_layer {
    int members, agreeing; // its lamps as baked; and those that are still so, and want its weight
    lp_rgb weight, steady; // with their flicker, and without
} lp_live_layer;

struct lp_live {
    lp_arena arena;
    lp_scene *scene;
    const lp_world *world;
    lp_plan *plan;
    lp_shell shell;
    lp_obstacles obstacles;
    lp_box3 bounds; // of the building, from the origin
    lp_box3 rooms;  // that, less any wide land around it
    double ground;  // its height, likewise
    lp_lights *lights;
    lp_notices notices;

    LP_ARRAY(lp_live_ball) balls;
    lp_physics physics;
    double owed; // seconds, toward the next step
    uint64_t ball_places;

    LP_ARRAY(lp_live_lamp) lamps;
    lp_live_layer *layers;
    uint64_t dark; // a fingerprint of those that were last named

    // The light, as of the last sync.
    bool daylight;
    lp_style *styles; // by layer
    lp_moment moment;
    bool beam;       // the sun's is drawn live
    uint64_t sky;    // a fingerprint of the moment
    lp_rgb house[3]; // in lux: even, from above and from below
    lp_metering metering;
    lp_style *metered_styles;
    uint64_t metered;   // a fingerprint of those
    lp_rgb baked_light; // that they give
};

// Finds which layer each lamp has. False if memory ran out.
bool lp_live_match_lamps(lp_live *live);

// These add those that are left with no slot to `dark`.
lp_status lp_live_sync_lamps(lp_live *live, double seconds, lp_roll *dark, lp_error *error);
lp_status lp_live_sync_balls(lp_live *live, lp_roll *dark, lp_error *error);

// The outdoors, the weights of daylight's layers, and the exposure.
lp_status lp_live_sync_daylight(lp_live *live, lp_error *error);

#endif
