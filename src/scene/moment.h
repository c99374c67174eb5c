// The light of one moment, in colour and by layer.
#ifndef LP_SCENE_MOMENT_H
#define LP_SCENE_MOMENT_H

#include "base/color.h"
#include "base/vec.h"
#include "lumenplan/scene.h"

typedef struct lp_moment {
    lp_outdoors outdoors; // its sky is dark if there is no daylight
    lp_rgb sky_hue, sun_hue, ground_albedo;
    float dusk_level; // of those that come on at dusk, beside how they were listed
    int32_t layers;   // daylight is the last
    bool lamps;       // whether they take part
    bool apart;       // each layer is to reach the error by itself, and not only their sum
} lp_moment;

// The scene's outdoors, at its own time or at another instant.
lp_status lp_moment_outdoors(lp_moment *moment, const lp_scene *scene, double instant, const lp_notices *notices,
                             lp_error *error);

// The same for a viewer, in which daylight can be switched on though the scene does not ask for it.
lp_status lp_moment_by_day(lp_moment *moment, const lp_scene *scene, double instant, lp_error *error);

enum { LP_MOST_SUN_PLACES = 48 };

// Such moments, with their suns spread over its path. There is one if it does not move, and none under the sky
// "none".
lp_status lp_spread_moments(const lp_scene *scene, lp_moment moments[LP_MOST_SUN_PLACES], int *count,
                            lp_error *error);

static inline bool lp_moment_has_daylight(const lp_moment *moment)
{
    return lp_sky_global_lux(&moment->outdoors.sky) > 1e-9;
}

// The luminance of the sky along a ray; or of the haze, for one that goes down.
lp_rgb lp_moment_sky(const lp_moment *m, lp_float3 ray);

// How much of the ground the haze hides at a distance.
float lp_moment_haze(const lp_moment *moment, float distance);

#endif
