// The sun on the page: its patches on the floor, and its paths across the sky.
#include "base/sort.h"
#include "codec/canvas.h"
#include "sky/calendar.h"

enum { SUNLIGHT = 0xffe9a8, ANY_YEAR = 2026, STEPS = 288 };

// Patches that are equally bright are one path, so that no seam shows between them.
void lp_draw_sun_patches(lp_canvas *c, const lp_sun_patches *patches)
{
    if (patches->count == 0) return;
    lp_keyed_list order = { 0 };
    for (int32_t i = 0; i < patches->count; i++) {
        double alpha = 0.95 * lp_min(pow(patches->items[i].lux / 40000, 0.3), 1);
        LP_PUSH(&c->arena, &order, (lp_keyed){ (uint64_t)lround(50 * alpha), i });
    }
    const lp_panel **panels = LP_NEW(&c->arena, const lp_panel *, lp_slot_count(c->scene, LP_LEVELS));
    if (c->arena.failed || !lp_sort(&c->arena, order.items, order.count)) return;
    LP_EACH (const lp_panel, panel, c->panels) panels[panel->level.slot] = panel;
    lp_text_put(&c->text, "<g id=\"lp-sun\" fill=\"%c\">", SUNLIGHT);
    LP_EACH (const lp_keyed, k, order) {
        const lp_sun_patch *patch = &patches->items[k->value];
        if (k == order.items || k[-1].key != k->key)
            lp_text_put(&c->text, "%s<path fill-opacity=\"%2\" d=\"", k == order.items ? "" : "\"/>\n",
                        (double)k->key / 50);
        if (panels[patch->level.slot]) lp_path_rings(c, panels[patch->level.slot], &patch->outline, 1);
    }
    lp_text_put(&c->text, "\"/></g>\n");
}

// The sky as a dial: the zenith is in the middle, and equal steps of elevation lead out to the horizon.
typedef struct dial {
    lp_canvas *canvas;
    lp_place place;
    lp_vec2 centre;
    double radius, heading;
} dial;

static lp_vec2 on_dial(const dial *d, double azimuth, double elevation)
{
    lp_vec3 way = lp_into_building_frame(lp_bearing_at(azimuth, 0).direction, d->heading);
    return lp_along(d->centre, lp_on_plan(way), d->radius * (1 - elevation / 90));
}

static void start_label(const dial *d, lp_vec2 at, double size, lp_color color)
{
    size *= d->canvas->unit;
    lp_text_put(&d->canvas->text, "<text x=\"%1\" y=\"%1\" font-size=\"%1\" fill=\"%c\">", at.x,
                at.z + 0.36 * size, size, color);
}

// Adds a point to a line, of which only what is above the horizon is drawn.
static void trace_to(const dial *d, lp_bearing sun, lp_bearing last, bool first)
{
    bool up = sun.elevation > 0, was_up = !first && last.elevation > 0;
    if (!first && up != was_up) {
        double t = last.elevation / (last.elevation - sun.elevation);
        lp_vec2 at = on_dial(d, last.azimuth + t * remainder(sun.azimuth - last.azimuth, 360), 0);
        lp_text_put(&d->canvas->text, up ? "M%1 %1" : "L%1 %1", at.x, at.z);
    }
    lp_vec2 at = on_dial(d, sun.azimuth, sun.elevation);
    if (up) lp_text_put(&d->canvas->text, first ? "M%1 %1" : "L%1 %1", at.x, at.z);
}

static void draw_day(const dial *d, double noon, lp_color color, double width, double opacity)
{
    lp_bearing last = { 0 };
    lp_text_put(&d->canvas->text, "<path d=\"");
    for (int i = 0; i <= STEPS; i++) {
        lp_bearing sun = lp_sun_position(d->place, noon + LP_DAY * ((double)i / STEPS - 0.5));
        trace_to(d, sun, last, i == 0);
        last = sun;
    }
    lp_text_put(&d->canvas->text, "\" stroke=\"%c\" stroke-width=\"%2\" stroke-opacity=\"%2\"/>\n", color,
                width * d->canvas->unit, opacity);
}

// From December to June. The other half of the year retraces these.
static double noon_of_month(const dial *d, int month)
{
    lp_date date = { month ? ANY_YEAR : ANY_YEAR - 1, month ? month : 12, 21 };
    return lp_sun_day_near(d->place, lp_date_instant(date) + (12 - d->place.longitude / 15) * LP_HOUR).noon;
}

static void draw_lines(const dial *d)
{
    lp_canvas *c = d->canvas;
    double noons[7];
    for (int month = 0; month < 7; month++)
        draw_day(d, noons[month] = noon_of_month(d, month), c->palette->sun, month % 3 ? 1 : 2,
                 month % 3 ? 0.5 : 0.9);
    lp_text_put(&c->text, "<path d=\"");
    for (int hour = -12; hour < 12; hour++) {
        lp_bearing last = { 0 };
        for (int month = 0; month < 7; month++) {
            lp_bearing sun = lp_sun_position(d->place, noons[month] + hour * LP_HOUR);
            trace_to(d, sun, last, month == 0);
            last = sun;
        }
    }
    lp_text_put(&c->text, "\" stroke=\"%c\" stroke-width=\"%2\" stroke-opacity=\"0.5\"/>\n<path d=\"",
                c->palette->sun, c->unit);
    for (int azimuth = 0; azimuth < 360; azimuth += 10) {
        lp_vec2 from = on_dial(d, azimuth, 0), to = on_dial(d, azimuth, azimuth % 30 ? -1 : -2);
        lp_text_put(&c->text, "M%1 %1L%1 %1", from.x, from.z, to.x, to.z);
    }
    lp_text_put(&c->text, "\" stroke=\"%c\" stroke-width=\"%2\"/>\n", c->palette->faint, c->unit);
    for (int ring = 3; ring > 0; ring--)
        lp_text_put(
            &c->text,
            "<circle cx=\"%1\" cy=\"%1\" r=\"%1\" stroke=\"%c\" stroke-width=\"%2\" stroke-opacity=\"%s\"/>\n",
            d->centre.x, d->centre.z, d->radius * ring / 3, c->palette->faint, c->unit * (ring == 3 ? 1.6 : 1),
            ring == 3 ? "1" : "0.4");
}

static void draw_names(const dial *d)
{
    static const char *const points[] = { "N", "E", "S", "W" }, *const days[] = { "21 Dec", "21 Mar, Sep",
                                                                                  "21 Jun" };
    lp_canvas *c = d->canvas;
    for (int azimuth = 0; azimuth < 360; azimuth += 30) {
        start_label(d, on_dial(d, azimuth, -5.5), azimuth % 90 ? 15 : 24,
                    azimuth % 90 ? c->palette->faint : c->palette->ink);
        lp_text_put(&c->text, azimuth % 90 ? "%s%d\xc2\xb0</text>" : "%s</text>",
                    azimuth % 90 ? "" : points[azimuth / 90], azimuth);
    }
    for (int elevation = 30; elevation <= 60; elevation += 30) {
        start_label(d, on_dial(d, d->place.latitude < 0 ? 180 : 0, elevation), 14, c->palette->faint);
        lp_text_put(&c->text, "%d\xc2\xb0 up</text>", elevation);
    }
    for (int i = 0; i < 3; i++) {
        lp_bearing sun = lp_sun_position(d->place, noon_of_month(d, 3 * i) - 1.5 * LP_HOUR);
        if (sun.elevation <= 0) continue;
        start_label(d, on_dial(d, sun.azimuth, sun.elevation + 2.5), 16, c->palette->sun);
        lp_text_put(&c->text, "%s</text>", days[i]);
    }
}

// Its path, with a dot at each hour of the clock, and the sun itself.
static void draw_today(const dial *d, lp_time time)
{
    lp_canvas *c = d->canvas;
    double midnight = floor((time.instant + time.offset) / LP_DAY) * LP_DAY - time.offset;
    lp_text_put(&c->text, "<g fill=\"none\">");
    draw_day(d, lp_sun_day_near(d->place, midnight + LP_DAY / 2).noon, c->palette->alarm, 3, 1);
    lp_text_put(&c->text, "</g>");
    for (int hour = 0; hour <= 24; hour++) {
        lp_bearing sun = lp_sun_position(d->place, hour < 24 ? midnight + hour * LP_HOUR : time.instant);
        lp_vec2 at = on_dial(d, sun.azimuth, sun.elevation);
        if (sun.elevation <= 0) continue;
        lp_text_put(&c->text, "<circle cx=\"%1\" cy=\"%1\" r=\"%1\" fill=\"%c\"/>", at.x, at.z,
                    (hour < 24 ? 5 : 14) * c->unit, hour < 24 ? c->palette->alarm : c->palette->sun);
        if (hour == 24) continue;
        start_label(d, on_dial(d, sun.azimuth, sun.elevation + (sun.elevation > 8 ? -3.5 : 3.5)), 16,
                    c->palette->ink);
        lp_text_put(&c->text, "%d</text>", hour);
    }
}

void lp_draw_sun_paths(lp_canvas *c, const lp_panel *panel)
{
    const lp_settings *s = c->scene->settings;
    lp_vec2 size = lp_scale(lp_sub(panel->view.max, panel->view.min), c->scale);
    dial d = { c,
               { s->site.latitude, s->site.longitude },
               lp_along(panel->corner, size, 0.5),
               0.455 * lp_min(size.x, size.z),
               lp_scene_heading(c->scene) };
    lp_text_put(&c->text, "<g class=\"sun-paths\" fill=\"none\" stroke-linejoin=\"round\">\n");
    draw_lines(&d);
    lp_text_put(&c->text,
                "</g>\n<g text-anchor=\"middle\" stroke=\"%c\" stroke-width=\"%2\" stroke-linejoin=\"round\" "
                "paint-order=\"stroke\">\n",
                c->palette->page, 4 * c->unit);
    draw_names(&d);
    lp_time time;
    if (s->time && lp_scene_time(c->scene, &time, NULL) == LP_OK) draw_today(&d, time);
    lp_text_put(&c->text, "</g>\n");
}
