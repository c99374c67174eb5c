// The sky, the sun and the haze as a picture has them: the solver's luminances in the lighting rig's colours.
#include "scene/moment.h"

#include "base/status.h"
#include "light/tone.h"
#include "scene/materials.h"
#include "scene/scene.h"

// The sun's disc: the versine of its radius.
#define SUN_VERSINE 1.082e-5F

// The rig's colours are those of a sky that is looked at. The light that it gives is paler.
#define SKY_TINT 0.3F
#define SUN_TINT 0.7F

static lp_rgb tint(lp_color color, float share)
{
    lp_rgb hue = lp_rgb_scale(lp_color_hue(color), share);
    return (lp_rgb){ hue.r + 1 - share, hue.g + 1 - share, hue.b + 1 - share };
}

// A scene that wants daylight and does not say where the sun is gets the fixed rig's; so does one with no light of
// any kind.
static bool needs_rig(const lp_scene *scene, const lp_outdoors *outdoors)
{
    lp_sky_model model = scene->settings->sky.model;
    if (outdoors->has_sun || model == LP_SKY_CIE_OVERCAST || model == LP_SKY_NONE) return false;
    return lp_scene_wants_daylight(scene) || scene->stores[LP_LIGHTS].count + scene->stores[LP_BALLS].count == 0;
}

lp_status lp_moment_outdoors(lp_moment *m, const lp_scene *scene, double instant, const lp_notices *notices,
                             lp_error *error)
{
    lp_scene then = *scene;
    lp_settings settings = *scene->settings;
    then.settings = &settings;
    lp_time_text time = lp_time_format((lp_time){ lp_is_set(instant) ? instant : 0, 0 });
    if (lp_is_set(instant)) {
        settings.time = time.text;
        settings.sky.sun_azimuth = settings.sky.sun_elevation = LP_UNSET;
    }
    LP_TRY(lp_scene_outdoors(&then, &m->outdoors, error));
    if (needs_rig(&then, &m->outdoors)) {
        lp_vec3 sun = lp_fixed_lighting().sun.direction;
        settings.sky.sun_azimuth = atan2(sun.x, -sun.z) / LP_DEGREE;
        settings.sky.sun_elevation = asin(sun.y) / LP_DEGREE;
        settings.site.heading = 0;
        LP_TRY(lp_scene_outdoors(&then, &m->outdoors, error));
        lp_tell(notices, LP_NOTICE_ASSUMED,
                "a high sun from the lower left of the page, with no site and time to go by; --sky none leaves it "
                "out");
    }
    lp_lighting *rig = &m->outdoors.lighting;
    // A sky with no rig has the same haze as any other.
    rig->fog.present = true;
    *rig = lp_lighting_for_building(*rig, 0);
    m->sky_hue = tint(rig->hemisphere.sky, rig->sky.present ? SKY_TINT : 0);
    m->sun_hue = tint(rig->sun.color, SUN_TINT);
    lp_material_def ground = LP_MATERIAL(NULL, settings.ground.reflectance, LP_UNSET);
    ground.color = settings.ground.color;
    m->ground_albedo = lp_material_albedo(&ground);
    return LP_OK;
}

lp_status lp_moment_by_day(lp_moment *moment, const lp_scene *scene, double instant, lp_error *error)
{
    lp_scene sunny = *scene;
    lp_settings settings = *scene->settings;
    sunny.settings = &settings;
    if (settings.sky.model == LP_SKY_UNSET && !lp_is_set(instant) && !lp_scene_wants_daylight(scene))
        settings.sky.model = LP_SKY_CLEAR;
    *moment = (lp_moment){ .layers = 1 };
    return lp_moment_outdoors(moment, &sunny, instant, NULL, error);
}

lp_rgb lp_moment_sky(const lp_moment *m, lp_float3 ray)
{
    const lp_sky *sky = &m->outdoors.sky;
    if (!lp_moment_has_daylight(m)) return (lp_rgb){ 0 };
    lp_vec3 way = lp_unit3((lp_vec3){ ray.x + 1e-9, lp_max(ray.y, 1e-4), ray.z });
    const lp_lighting *rig = &m->outdoors.lighting;
    lp_rgb hue = { 1, 1, 1 };
    if (rig->sky.present) {
        // As lp_lighting_sky_color has it, without its steps of one byte.
        float low = (float)((1 - way.y) * (1 - way.y) * (1 - way.y));
        hue = lp_rgb_scale(lp_color_hue(rig->sky.zenith), 1 - low);
        lp_rgb_add(&hue, lp_rgb_scale(lp_color_hue(rig->sky.horizon), low));
    }
    lp_rgb luminance = lp_rgb_scale(hue, (float)lp_sky_luminance(sky, way));
    if (ray.y >= 0 && 1 - lp_dot3(way, sky->sun) < SUN_VERSINE)
        lp_rgb_add(&luminance,
                   lp_rgb_scale(m->sun_hue, (float)(sky->direct_normal_lux / (2 * LP_PI * SUN_VERSINE))));
    return luminance;
}

float lp_moment_haze(const lp_moment *m, float distance)
{
    return lp_haze(distance, (float)m->outdoors.lighting.fog.near_distance,
                   (float)m->outdoors.lighting.fog.far_distance);
}
