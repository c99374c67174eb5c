// The options that set the site, the time and the sky.
#include "cli/building.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Under it, a hundred lux is a daylight factor of 1%.
#define FACTOR_LUX 10000.0

static bool read_model(const char *word, lp_sky_def *sky)
{
    static const struct {
        const char *word;
        lp_sky_model model;
    } models[] = { { "none", LP_SKY_NONE },
                   { "clear", LP_SKY_CLEAR },
                   { "overcast", LP_SKY_CIE_OVERCAST },
                   { "cie_overcast", LP_SKY_CIE_OVERCAST },
                   { "perez", LP_SKY_PEREZ } };
    for (size_t i = 0; i < sizeof models / sizeof *models; i++)
        if (strcasecmp(word, models[i].word) == 0) sky->model = models[i].model;
    if (sky->model != LP_SKY_UNSET || strncasecmp(word, "cie", 3) != 0) return sky->model != LP_SKY_UNSET;
    char *end;
    sky->model = LP_SKY_CIE_GENERAL;
    sky->type = (double)strtol(word + 3 + strspn(word + 3, "-_"), &end, 10);
    return !*end && sky->type >= 1 && sky->type <= 15;
}

static void override(double *setting, double option)
{
    if (option != LP_UNSET) *setting = option;
}

// The scene's figures are for its own model, and go with it.
static int choose_sky(const options *o, lp_sky_def *sky)
{
    lp_sky_def chosen = lp_sky_defaults();
    if (o->daylight_factor && (o->sky || o->weather || o->sun_lux != LP_UNSET || o->on.count))
        return bad_usage("--daylight-factor is of an overcast sky with no lamps; leave out --sky, --sun-lux, "
                         "--weather and --on");
    if (o->command & (LUX | RENDER) && o->weather && (o->sky || o->sky_lux != LP_UNSET || o->sun_lux != LP_UNSET))
        return bad_usage("--weather gives the sky; leave out --sky, --sky-lux and --sun-lux");
    if (o->sky && !read_model(o->sky, &chosen))
        return bad_usage("--sky: there is no \"%s\"; give none, clear, overcast, perez, or cie1 to cie15", o->sky);
    if (o->daylight_factor) {
        chosen.model = LP_SKY_CIE_OVERCAST;
        chosen.horizontal_lux = FACTOR_LUX;
    }
    chosen.sun_azimuth = sky->sun_azimuth;
    chosen.sun_elevation = sky->sun_elevation;
    if (chosen.model == LP_SKY_NONE)
        sky->model = LP_SKY_NONE;
    else if (chosen.model != LP_SKY_UNSET &&
             (chosen.model != sky->model || chosen.type != sky->type || o->daylight_factor))
        *sky = chosen;
    if (o->time) sky->sun_azimuth = sky->sun_elevation = LP_UNSET;
    if (o->sky_lux == LP_UNSET && o->sun_lux == LP_UNSET) return EXIT_DONE;
    if (sky->model == LP_SKY_UNSET) sky->model = LP_SKY_CLEAR;
    if (o->sky_lux != LP_UNSET) sky->horizontal_lux = LP_UNSET;
    sky->direct_normal_irradiance = sky->diffuse_horizontal_irradiance = LP_UNSET;
    override(&sky->diffuse_horizontal_lux, o->sky_lux);
    override(&sky->direct_normal_lux, o->sun_lux);
    return EXIT_DONE;
}

int set_outdoors(building *b)
{
    const options *o = b->options;
    lp_settings s = *lp_settings_get(b->scene);
    int status = choose_sky(o, &s.sky);
    if (status != EXIT_DONE) return status;
    override(&s.site.latitude, o->latitude);
    override(&s.site.longitude, o->longitude);
    override(&s.site.heading, o->heading);
    if (o->timezone) s.site.timezone = o->timezone;
    if (o->time) s.time = o->time;
    if (lp_settings_set(b->scene, &s, &b->error) != LP_OK) return bad_input("the options: %s", b->error.text);
    if (o->weather && lp_weather_load(o->weather, NULL, &b->notices, &b->weather, &b->error) != LP_OK)
        return bad_input("%s", b->error.text);
    if (o->weather && o->command != YEAR &&
        lp_scene_take_weather(b->scene, &b->weather, &b->notices, &b->error) != LP_OK)
        return building_failed(b);
    // A time that nothing goes by is left alone.
    bool used = s.sky.model != LP_SKY_NONE &&
                (o->command & (LUX | CHECK | SUN | RENDER) || (o->command == PLAN && lp_scene_has_site(b->scene)));
    lp_time time;
    return (used || o->time || o->timezone) && lp_scene_time(b->scene, &time, &b->error) != LP_OK
               ? building_failed(b)
               : EXIT_DONE;
}

int check_daylight(building *b, const char *what)
{
    const options *o = b->options;
    lp_outdoors outdoors;
    if (lp_scene_daylight(b->scene, &outdoors, &b->error) == LP_OK) return EXIT_DONE;
    if (o->time || o->sky || o->sky_lux != LP_UNSET || o->sun_lux != LP_UNSET) return building_failed(b);
    add_line(&b->told[LP_NOTICE_SKIPPED], "%s: %s", what, b->error.text);
    return EXIT_DONE;
}
