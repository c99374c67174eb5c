// The compass, the ground and the cameras.
#include "base/color.h"
#include "formats/sh3d/home.h"

// A new home's ground, which says nothing of the real one.
enum { USUAL_GROUND = 0xa8a8a8 };

static void add_camera(lp_home *h, const lp_element *e)
{
    bool stored = lp_attribute_is(e, "attribute", "storedCamera"), aerial = strcmp(e->tag, "camera") == 0;
    if (lp_attribute_is(e, "attribute", "cameraPath")) return;
    lp_viewpoint_def view = lp_viewpoint_defaults();
    view.id = stored ? lp_home_id(h, e, LP_VIEWPOINTS)
                     : lp_home_free_id(h, LP_VIEWPOINTS, aerial ? "aerial" : "visitor");
    view.name = lp_home_name(h, e);
    lp_vec2 at = lp_home_point(h, e, "x", "y");
    double yaw = lp_home_number(h, e, "yaw", NAN), pitch = lp_home_number(h, e, "pitch", NAN);
    view.position = (lp_vec3){ at.x, lp_home_length(h, e, "z", NAN), at.z };
    view.target = lp_tidy_place(
        lp_add3(view.position, (lp_vec3){ -sin(yaw) * cos(pitch), -sin(pitch), cos(yaw) * cos(pitch) }));
    if (cos(pitch) < 0.1)
        view.up = lp_tidy_place((lp_vec3){ -sin(yaw) * sin(pitch), cos(pitch), cos(yaw) * sin(pitch) });
    view.field_of_view =
        lp_to_micrometre(lp_clamp(lp_home_number(h, e, "fieldOfView", 63 * LP_DEGREE) / LP_DEGREE, 0.5, 170));
    view.cutaway = aerial;
    if (lp_attribute(e, "lens") && !lp_attribute_is(e, "lens", "PINHOLE"))
        lp_roll_add(&h->remarks[LP_ODD_LENS], view.name ? view.name : view.id);
    if (lp_home_ok(h)) lp_home_check(h, e, lp_viewpoint_add(h->scene, &view, NULL, h->error));
}

static void read_compass(lp_home *h, const lp_element *compass, lp_settings *s)
{
    // North is up the page turned clockwise, so the top of the page is as far the other way from north.
    double heading = fmod(-lp_home_number(h, compass, "northDirection", 0) / LP_DEGREE, 360);
    s->site.heading = lp_to_micrometre(heading < 0 ? heading + 360 : heading) + 0.0;
    if (!lp_attribute(compass, "latitude") || !lp_attribute(compass, "longitude")) return;
    s->site.latitude = round(1e4 * lp_home_number(h, compass, "latitude", 0) / LP_DEGREE) / 1e4;
    s->site.longitude = round(1e4 * lp_home_number(h, compass, "longitude", 0) / LP_DEGREE) / 1e4;
    const char *zone = lp_attribute(compass, "timeZone");
    double offset;
    if (zone && lp_zone_offset(zone, 0, &offset))
        s->site.timezone = zone;
    else if (zone)
        lp_tell(&h->options->notices, LP_NOTICE_SKIPPED, "the compass's time zone, \"%.60s\", which is not known",
                zone);
    lp_tell(&h->options->notices, LP_NOTICE_ASSUMED,
            "unless another site is given, the compass's: latitude %g, longitude %g, with the top of the page at "
            "a bearing of %.1f. It is often only a new home's default.",
            s->site.latitude, s->site.longitude, s->site.heading);
}

void lp_home_add_site(lp_home *h)
{
    lp_settings s = *h->scene->settings;
    const lp_element *compass = lp_first_tagged(h->root->first, "compass");
    if (compass) read_compass(h, compass, &s);
    int64_t ground = lp_home_color(h, lp_first_tagged(h->root->first, "environment"), "groundColor");
    if (ground >= 0 && (ground & 0xffffff) != USUAL_GROUND) {
        s.ground.color = (lp_color)(ground & 0xffffff);
        s.ground.reflectance =
            lp_to_micrometre(lp_clamp(lp_luminance(lp_color_linear(s.ground.color)), 0.02, 0.8));
    }
    if (lp_home_ok(h)) lp_home_check(h, compass, lp_settings_set(h->scene, &s, h->error));
    for (const lp_element *e = h->root->first; e; e = e->next)
        if (strcmp(e->tag, "camera") == 0 || strcmp(e->tag, "observerCamera") == 0) add_camera(h, e);
}
