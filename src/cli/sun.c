#include "cli/commands.h"

#include <math.h>

typedef struct almanac {
    const lp_settings *settings;
    lp_time time;
    lp_bearing sun;
    lp_moon moon;
    lp_sun_day day;
} almanac;

// By the site's clock as it is then, which on two days of the year is not as it is now.
static lp_time_text local(const almanac *a, double instant)
{
    lp_time time = { instant, a->time.offset };
    if (a->settings->site.timezone) lp_zone_offset(a->settings->site.timezone, instant, &time.offset);
    return lp_time_format(time);
}

static void print_event(FILE *to, const almanac *a, const char *name, double instant, bool json)
{
    if (instant != LP_UNSET)
        (void)fprintf(to, json ? "  \"%s\": \"%s\",\n" : "%-19s %s\n", name, local(a, instant).text);
    else
        (void)fprintf(to, json ? "  \"%s\": null,\n" : "%-19s none: %s\n", name,
                      a->day.hours == 24  ? "polar day"
                      : a->day.hours == 0 ? "polar night"
                                          : "the sun is up at midnight");
}

static void print_almanac(FILE *to, const almanac *a, bool json)
{
    (void)fputs(json ? "{\n" : "", to);
    print_event(to, a, json ? "time" : "Time", a->time.instant, json);
    (void)fprintf(to,
                  json ? "  \"azimuth\": %.5f,\n  \"elevation\": %.5f,\n  \"apparent_elevation\": %.5f,\n"
                       : "Azimuth             %.2f degrees clockwise from north\nElevation           %.2f "
                         "degrees\nApparent elevation  %.2f degrees\n",
                  a->sun.azimuth, a->sun.elevation, a->sun.apparent_elevation);
    print_event(to, a, json ? "sunrise" : "Sunrise", a->day.sunrise, json);
    print_event(to, a, json ? "noon" : "Solar noon", a->day.noon, json);
    print_event(to, a, json ? "sunset" : "Sunset", a->day.sunset, json);
    (void)fprintf(to,
                  json ? "  \"day_hours\": %.4f,\n  \"moon\": {\"azimuth\": %.2f, \"elevation\": %.2f, \"lit\": "
                         "%.4f},\n  \"house_level\": %.4f\n}\n"
                       : "Length of day       %.2f hours\nMoon                azimuth %.0f, elevation %.0f; %.2f "
                         "of it is lit\nHouse level         %.2f\n",
                  a->day.hours, a->moon.bearing.azimuth, a->moon.bearing.elevation, a->moon.lit,
                  lp_house_level(a->sun.elevation));
}

// The paths are drawn over a level, so a building with none is given one.
static int draw_paths(building *b, const almanac *a)
{
    lp_level_def level = lp_level_defaults();
    lp_mesh_id mesh = { 0 };
    level.id = "Sun paths";
    if (lp_mesh_next(b->scene, &mesh)) level.elevation = lp_mesh_measure(lp_mesh_get(b->scene, mesh)).min.y;
    if (!lp_level_next(b->scene, &(lp_level_id){ 0 }) && lp_level_add(b->scene, &level, NULL, &b->error) != LP_OK)
        return building_failed(b);
    if (!b->level.generation) lp_level_next(b->scene, &b->drawing.level);
    lines notes = { 0 };
    add_line(&notes,
             "The sun's paths on the 21st of each month, crossed by the hours of solar time, at latitude %g, "
             "longitude %g.",
             a->settings->site.latitude, a->settings->site.longitude);
    if (a->settings->time)
        add_line(&notes, "In red: the day of %s, with the hours of its clock.", local(a, a->time.instant).text);
    b->drawing.sun_paths = true;
    b->drawing.notes = as_names(&notes);
    int status = deliver_picture(b);
    free_lines(&notes);
    return status;
}

int run_sun(building *b)
{
    const options *o = b->options;
    almanac a = { .settings = lp_settings_get(b->scene) };
    if (!lp_scene_has_site(b->scene))
        return bad_input("the sun needs a place; give --latitude and --longitude, or a building with a \"site\"");
    if (!a.settings->time && (!wants_picture(o) || o->json))
        return bad_input("the sun needs a time; give --time, such as 2027-06-21T14:30+02:00");
    if (lp_scene_time(b->scene, &a.time, &b->error) != LP_OK) return building_failed(b);
    if (o->building && a.settings->site.heading == LP_UNSET && wants_picture(o))
        add_line(&b->told[LP_NOTICE_ASSUMED], "that north is up the page (a heading of 0)");
    int status = wants_picture(o) ? draw_paths(b, &a) : EXIT_DONE;
    if (status != EXIT_DONE || !a.settings->time) return status;
    lp_place place = { a.settings->site.latitude, a.settings->site.longitude };
    a.sun = lp_sun_position(place, a.time.instant);
    a.moon = lp_moon_position(place, a.time.instant);
    a.day =
        lp_sun_day_near(place, (floor((a.time.instant + a.time.offset) / 86400) + 0.5) * 86400 - a.time.offset);
    const char *path = lp_has_ending(o->output, ".json") ? o->output : NULL;
    lp_bytes bytes = { 0 };
    FILE *to = open_memstream(&bytes.data, &bytes.size);
    if (to) print_almanac(to, &a, o->json || path);
    return to && fclose(to) == 0 ? deliver(b, LP_OK, &bytes, path) : bad_input("out of memory");
}
