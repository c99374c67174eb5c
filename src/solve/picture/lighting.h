// The light of one moment, and the steps from it to a picture.
#ifndef LP_SOLVE_PICTURE_LIGHTING_H
#define LP_SOLVE_PICTURE_LIGHTING_H

#include "solve/picture/probes.h"

typedef struct lp_moment {
    lp_outdoors outdoors; // its sky is dark if there is no daylight
    lp_rgb sky_hue, sun_hue, ground_albedo;
    bool lamps;       // whether they take part
    float dusk_level; // of those that come on at dusk, beside how they were listed
    int32_t layers;   // daylight is the last
} lp_moment;

// The scene's outdoors, at its own time or at another instant.
lp_status lp_moment_outdoors(lp_moment *moment, const lp_scene *scene, double instant, const lp_notices *notices,
                             lp_error *error);

static inline bool lp_moment_has_daylight(const lp_moment *moment)
{
    return lp_sky_global_lux(&moment->outdoors.sky) > 1e-9;
}

// The luminance of the sky along a ray; or of the haze, for one that goes down.
lp_rgb lp_moment_sky(const lp_moment *m, lp_float3 ray);

// How much of the ground the haze hides at a distance.
float lp_moment_haze(const lp_moment *moment, float distance);

// Decides which lamps the pixels take by themselves.
void lp_choose_sharp_lamps(lp_sources *sources);

// Told of the lux that a lamp or the sun puts on a glance, and of the highlight that it makes there, in cd/m2.
typedef void lp_take_direct(void *user, int glance, int32_t layer, lp_rgb lux, lp_rgb highlight);

// The sun's beam and the sharp lamps, for up to a wave of glances. `links` is room to work in, zeroed at first.
void lp_shine_on(const lp_stage *stage, const lp_moment *moment, const lp_glance *glances, int count,
                 lp_links *links, lp_take_direct *take, void *user);

// The same at each probe, in lux.
void lp_shine_on_probes(const lp_stage *stage, const lp_probes *probes, const lp_moment *moment, lp_rgb *lux);

// All the rest at each probe: `lux` is by probe and layer.
lp_status lp_light_probes(lp_stage *stage, const lp_probes *probes, const lp_moment *moment, lp_rgb *lux,
                          lp_lux_summary *summary, lp_error *error);

// Gives each portal its view, with about that many scouts in all.
lp_status lp_find_views(lp_job *job, double scouts, lp_error *error);

// What has come to a probe so far in one way. Two halves of the rays each give a reading of all its layers
// together.
typedef struct lp_tally {
    float halves[2], rays;
    float direct, nearness;
    float noise; // the variance of one ray's reading, pooled with its neighbours'
} lp_tally;

// Of the mean of its halves.
static inline float lp_tally_variance(const lp_tally *t)
{
    return (t->halves[0] - t->halves[1]) * (t->halves[0] - t->halves[1]) / 4;
}

// Light that has bounced close to a lamp has much the same shadows as the lamp's own. So places that are on two
// sides of a shadow's edge share less. This is 0 if their direct lux is alike.
static inline float lp_shade_misfit(float a, float b, float gathered)
{
    float step = (a - b) / (a + b + gathered + 1e-30F);
    return 40 * step * step;
}

// Smooths the tallies' halves, and with them `lux` if it is not NULL. False if memory ran out.
bool lp_smooth_probes(const lp_probes *probes, lp_tally *tallies, lp_rgb *lux, int32_t layers, bool linked,
                      const lp_job *job);

// An exposure of 0 stops.
#define LP_SCALE_AT_ZERO 0.025F

// From light to the screen.
typedef struct lp_exposure {
    float scale;    // for each cd/m2
    lp_rgb balance; // of its colours
    float outdoors; // the sky and the ground are dimmed by this much more
    float sky_lux;  // that a surface's daylight is compared with; 0 if none is dimmed
    float sunny;    // the lux in the open, over the sky's
    float cap;      // how the cut tops of walls are shown
} lp_exposure;

// `direct` is by probe, and `lux` by probe and layer.
lp_exposure lp_choose_exposure(const lp_stage *stage, const lp_probes *probes, const lp_moment *moment,
                               const lp_rgb *direct, const lp_rgb *lux);

// How much a surface is dimmed for the daylight that it is in, apart from the sun's beam.
float lp_adaptation(const lp_exposure *exposure, float daylight);

// From cd/m2 to a screen's 0 to 1.
lp_rgb lp_tone(const lp_exposure *exposure, lp_rgb luminance);

// Each is by pixel and channel.
typedef struct lp_film {
    float *light, **layers; // the latter is NULL if they are not wanted
    uint8_t *srgb;
} lp_film;

lp_status lp_shade_pixels(lp_stage *stage, const lp_probes *probes, const lp_moment *moment, const lp_rgb *direct,
                          const lp_rgb *lux, const lp_exposure *exposure, const lp_film *film, lp_error *error);

#endif
