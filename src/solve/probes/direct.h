// Light with sharp shadows, which each pixel or texel takes by itself: the sun's beam, and small lamps that are
// near.
#ifndef LP_SOLVE_PROBES_DIRECT_H
#define LP_SOLVE_PROBES_DIRECT_H

#include "scene/moment.h"
#include "solve/job.h"

enum { LP_GROUND = -1, LP_FAR_GROUND = -2, LP_OPEN_SKY = -3 };

// Where a camera's ray ends. Any other place needs only its position and normal.
typedef struct lp_glance {
    lp_float3 position, normal, way;
    lp_rgb weight; // what panes and mirrors leave of the light
    lp_rgb albedo;
    float roughness; // 0 if it has no highlights
    float distance;  // from the camera
    float pixel;     // how wide one is here, facing the camera
    float clearance; // 1 unless it is in a slot: then less, as what faces it is nearer
    int32_t surface; // or one of the three above
    int32_t sample;
} lp_glance;

// Decides which lamps are sharp.
void lp_choose_sharp_lamps(lp_sources *sources);

// Told of the lux that a lamp or the sun puts on a glance, and of the highlight that it makes there, in cd/m2.
typedef void lp_take_direct(void *user, int glance, int32_t layer, lp_rgb lux, lp_rgb highlight);

enum { LP_EVERY_LAYER = -1 };

// For up to a wave of glances. `links` is room to work in, zeroed at first.
void lp_shine_on(const lp_job *job, const lp_moment *moment, int32_t layer, const lp_glance *glances, int count,
                 lp_links *links, lp_take_direct *take, void *user);

#endif
