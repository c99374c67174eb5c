// Pictures, from the solver that gives lux. docs/render.md gives the method and its limits.
//
// These calls update the plan first. One build on one processor gives the same bits for the same input and seed,
// at any number of threads.
#ifndef LUMENPLAN_PICTURE_H
#define LUMENPLAN_PICTURE_H

#include "lumenplan/lux.h"

#ifdef __cplusplus
extern "C" {
#endif

// The first two see through ceilings and upper floors, which still stop and bounce light.
typedef enum lp_view {
    LP_VIEW_CUTAWAY, // from above and in front, framed to take in the level
    LP_VIEW_TOP,     // straight down with no perspective, and turned as the plan is
    LP_VIEW_EYE,     // from a place with a good view of a room
    LP_VIEW_GIVEN,
} lp_view;

typedef struct lp_picture_options {
    int width, height;
    lp_view view;
    lp_level_id level;          // all zeros: the ground floor
    lp_room_id room;            // for LP_VIEW_EYE; all zeros: the level's largest
    lp_viewpoint_def viewpoint; // for LP_VIEW_GIVEN; it needs no id
    double exposure;            // in stops: at 0, 100 cd/m2 is near white. LP_UNSET: automatic.
    bool illuminance;           // give the lux on each surface in place of its luminance
    bool layers;
    lp_lux_options solver; // there is no sharding. Its `error` is 0.05 by default.
} lp_picture_options;

lp_picture_options lp_picture_defaults(void);

typedef struct lp_picture_layer {
    lp_light_id lamp;   // all zeros for a ball, and for daylight
    const float *light; // as the picture's; NULL if it gives none
    lp_ball_id ball;
} lp_picture_layer;

// Rows run from the top, and each pixel has red, green and blue with the primaries of sRGB.
typedef struct lp_picture {
    int width, height;
    const float *light;  // linear: its luminance is in cd/m2, or lux
    const uint8_t *srgb; // exposed for a screen
    const lp_picture_layer
        *layers; // if asked for: every lamp, every ball, and then daylight. They add up to `light`.
    int layer_count;
    double exposure;
    lp_lux_summary summary;
} lp_picture;

lp_status lp_render(lp_plan *plan, const lp_picture_options *options, lp_picture **out, lp_error *error);
void lp_picture_destroy(lp_picture *picture);

// Evenly spaced moments at the scene's site.
typedef struct lp_frames {
    double first, step; // an instant, and seconds
    int count;
    // Takes each in turn, on the calling thread. The picture lasts only for the call. Any status but LP_OK stops
    // the rest, and is returned.
    lp_status (*take)(void *user, int index, const lp_picture *picture, lp_error *error);
    void *user;
} lp_frames;

// The view and the lamps are solved once, and the daylight each time that the sun has moved some way. Frames have
// no layers.
lp_status lp_render_frames(lp_plan *plan, const lp_picture_options *options, const lp_frames *frames,
                           lp_error *error);

#ifdef __cplusplus
}
#endif

#endif
