// Applies the sky to a scene's site and time.
#include "scene/outdoors.h"

#include "base/status.h"
#include "sky/calendar.h"
#include "sky/models.h"

#include <stdio.h>

// An overcast sky needs no site: with no sun to go by, it has this, which makes a hundred lux 1% daylight factor.
#define OVERCAST_LUX 10000.0

// The sun is at its mean distance.
#define MEAN_DAY 94

bool lp_scene_wants_daylight(const lp_scene *scene)
{
    const lp_sky_def *sky = &scene->settings->sky;
    if (sky->model != LP_SKY_UNSET) return sky->model != LP_SKY_NONE;
    return scene->settings->time || lp_is_set(sky->sun_elevation) || lp_is_set(sky->sun_azimuth);
}

bool lp_scene_has_site(const lp_scene *scene)
{
    return lp_is_set(scene->settings->site.latitude) && lp_is_set(scene->settings->site.longitude);
}

double lp_scene_heading(const lp_scene *scene)
{
    return lp_is_set(scene->settings->site.heading) ? scene->settings->site.heading : 0;
}

lp_status lp_scene_time(const lp_scene *scene, lp_time *out, lp_error *error)
{
    const lp_settings *s = scene->settings;
    lp_time time = { LP_UNSET, 0 };
    if (s->time) LP_TRY(lp_time_parse(s->time, s->site.timezone, scene->zones, &time, error));
    if (s->site.timezone && scene->zones &&
        !scene->zones(s->site.timezone, s->time ? time.instant : 0, &time.offset))
        return lp_refuse_zone(s->site.timezone, error);
    *out = time;
    return LP_OK;
}

// Fills in the time, and the sun and moon if the scene says where they are.
static lp_status place_sun(const lp_scene *scene, lp_outdoors *o, lp_error *error)
{
    const lp_settings *s = scene->settings;
    *o = (lp_outdoors){ .house_level = 1 };
    LP_TRY(lp_scene_time(scene, &o->time, error));
    if (lp_is_set(s->sky.sun_azimuth) != lp_is_set(s->sky.sun_elevation))
        return LP_REFUSE(error, "sky: there is only one of sun_azimuth and sun_elevation; give both or neither");
    if (lp_scene_has_site(scene) && s->time) {
        lp_place place = { s->site.latitude, s->site.longitude };
        o->has_sun = true;
        o->sun = lp_sun_position(place, o->time.instant);
        o->moon = lp_moon_position(place, o->time.instant);
    }
    if (lp_is_set(s->sky.sun_elevation)) {
        o->has_sun = true;
        o->sun = lp_bearing_at(s->sky.sun_azimuth, s->sky.sun_elevation);
    }
    if (o->has_sun) o->house_level = lp_house_level(o->sun.elevation);
    return LP_OK;
}

void lp_update_house_level(lp_scene *scene)
{
    lp_outdoors o;
    scene->house_level = place_sun(scene, &o, NULL) == LP_OK ? o.house_level : 1;
}

void lp_scene_set_zones(lp_scene *scene, lp_zone_lookup *lookup)
{
    scene->zones = lookup;
    lp_update_house_level(scene);
}

double lp_light_level(const lp_scene *scene, const lp_light_def *light)
{
    return lp_light_is_lit(scene, light) ? light->brightness * (light->at_dusk ? scene->house_level : 1) : 0;
}

bool lp_light_is_lit(const lp_scene *scene, const lp_light_def *light)
{
    return light->on && (!light->at_dusk || scene->house_level > 0);
}

lp_status lp_scene_outdoors(const lp_scene *scene, lp_outdoors *out, lp_error *error)
{
    lp_sky_def def = scene->settings->sky;
    lp_outdoors o;
    lp_status placed = place_sun(scene, &o, error);
    if (!lp_scene_wants_daylight(scene))
        def.model = LP_SKY_NONE;
    else if (placed != LP_OK)
        return placed;
    if (!o.has_sun && def.model == LP_SKY_CIE_OVERCAST && !lp_is_set(lp_given_diffuse_lux(&def)))
        def.horizontal_lux = OVERCAST_LUX;
    lp_vec3 sun = o.has_sun ? o.sun.direction : (lp_vec3){ 0, 1, 0 };
    if (o.has_sun || def.model == LP_SKY_CIE_OVERCAST)
        LP_TRY(lp_sky_make(&def, sun, lp_is_set(o.time.instant) ? lp_day_of_year(o.time.instant) : MEAN_DAY,
                           &o.sky, error));
    bool shown = o.has_sun && def.model != LP_SKY_NONE;
    o.lighting = shown ? lp_lighting_for_building(lp_lighting_under(&o.sky, &o.moon), lp_scene_heading(scene))
                       : lp_fixed_lighting();
    o.sky.sun = lp_into_building_frame(sun, lp_scene_heading(scene));
    *out = o;
    return LP_OK;
}

lp_status lp_scene_daylight(const lp_scene *scene, lp_outdoors *out, lp_error *error)
{
    LP_TRY(lp_scene_outdoors(scene, out, error));
    if (out->has_sun || !lp_scene_wants_daylight(scene) || scene->settings->sky.model == LP_SKY_CIE_OVERCAST)
        return LP_OK;
    if (lp_scene_has_site(scene))
        return LP_REFUSE(error,
                         "time: this sky needs one, to place the sun; give --time, or \"time\" in the scene");
    return LP_REFUSE(
        error,
        "site: daylight needs to know where the building is; give --latitude and --longitude%s, or \"site\" "
        "in the scene; or --sky none for the lamps alone",
        scene->settings->time ? "" : " with --time");
}

void lp_tell_of_daylight(const lp_scene *scene, const lp_notices *notices)
{
    const lp_settings *s = scene->settings;
    lp_outdoors o;
    if (!lp_scene_wants_daylight(scene) || lp_scene_daylight(scene, &o, NULL) != LP_OK) return;
    bool overcast = s->sky.model == LP_SKY_CIE_OVERCAST,
         given = s->sky.model == LP_SKY_PEREZ || lp_is_set(lp_given_diffuse_lux(&s->sky));
    if (!lp_is_set(s->site.heading) && !overcast)
        lp_tell(notices, LP_NOTICE_ASSUMED, "that north is up the page (a heading of 0)");
    if (s->sky.model == LP_SKY_UNSET && o.sky.diffuse_horizontal_lux > 0)
        lp_tell(notices, LP_NOTICE_ASSUMED, "a clear sky");
    if (!given && s->sky.model != LP_SKY_UNSET && o.sky.diffuse_horizontal_lux > 0)
        lp_tell(notices, LP_NOTICE_ASSUMED, "%.*f lux from the sky", o.sky.diffuse_horizontal_lux < 10 ? 3 : 0,
                o.sky.diffuse_horizontal_lux);
    if (given && !overcast && o.sun.elevation < 0)
        lp_tell(notices, LP_NOTICE_WARNING,
                "the sun is %.1f degrees below the horizon, so it has no beam and the sky's figures are faded as "
                "twilight is",
                -o.sun.elevation);
}

lp_sentence lp_scene_describe_daylight(const lp_scene *scene)
{
    static const char *const names[] = { [LP_SKY_UNSET] = "a clear sky",
                                         [LP_SKY_CIE_OVERCAST] = "the CIE overcast sky",
                                         [LP_SKY_PEREZ] = "a Perez sky",
                                         [LP_SKY_CIE_GENERAL] = "CIE general sky ",
                                         [LP_SKY_CLEAR] = "a clear sky" };
    const lp_settings *s = scene->settings;
    lp_sentence out = { "" };
    lp_outdoors o;
    char type[8] = "", when[48] = "", sun[128] = "";
    if (!lp_scene_wants_daylight(scene) || lp_scene_daylight(scene, &o, NULL) != LP_OK) return out;
    if (s->sky.model == LP_SKY_CIE_GENERAL) (void)snprintf(type, sizeof type, "%.0f", s->sky.type);
    if (s->sky.model != LP_SKY_CIE_OVERCAST) {
        if (s->time) (void)snprintf(when, sizeof when, " at %s", lp_time_format(o.time).text);
        (void)snprintf(sun, sizeof sun, "; the sun, at azimuth %.1f and elevation %.1f, gives %.0f lux facing it",
                       o.sun.azimuth, o.sun.elevation, o.sky.direct_normal_lux);
    }
    (void)snprintf(out.text, sizeof out.text,
                   "Daylight%s: %s%s gives %.*f lux on the ground%s. The ground reflects %g.", when,
                   names[s->sky.model], type, o.sky.diffuse_horizontal_lux < 10 ? 2 : 0,
                   o.sky.diffuse_horizontal_lux, sun, s->ground.reflectance);
    return out;
}
