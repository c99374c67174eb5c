// Polar curves: intensity in the planes C0-C180 and C90-C270, with the nadir at the bottom.
#include "base/vec.h"
#include "codec/schedule.h"
#include "light/beam.h"
#include "light/profile.h"
#include "light/rect.h"
#include "lumenplan/drawing.h"
#include "scene/fitting.h"

enum { STEPS = 1440, RADIUS = 136, HEADING = 56, MOST_CURVES = 200 };

typedef struct polar {
    lp_text *text;
    double candela[2][STEPS]; // from the nadir, toward C0 or C90 first
    lp_vec2 centre;
    double scale; // pixels to the candela
    double ring;  // candela between rings
} polar;

// For each lumen, far away. `angle` is from the nadir, in degrees, and negative toward C180 or C270.
static double intensity(const lp_light_def *light, const lp_profile_def *profile, int plane, double angle)
{
    if (profile) return lp_profile_at(profile, 90 * plane + (angle < 0 ? 180 : 0), fabs(angle)) / profile->flux;
    float n = (float)lp_light_exponent(light);
    double cosine = cos(angle * LP_DEGREE), share = 1;
    if (light->kind == LP_RECT) {
        const double far = 1e4;
        float half = (float)lp_max(plane ? light->half_height : light->half_width, LP_LEAST_HALF);
        lp_span open = lp_door_span(half, (float)lp_door_tip(light).x, (float)lp_door_tip(light).z,
                                    (float)(far * sin(angle * LP_DEGREE)), (float)(far * cosine));
        share = lp_max(open.high - open.low, 0) / (2 * half) / (light->two_sided ? 2 : 1);
        if (light->two_sided) cosine = fabs(cosine);
    }
    return share * lp_beam_peak(n) * lp_beam_shape((float)(1 - cosine), n);
}

static lp_vec2 at_angle(const polar *p, double degrees, double radius)
{
    return lp_along(p->centre, (lp_vec2){ sin(degrees * LP_DEGREE), cos(degrees * LP_DEGREE) }, radius);
}

static void put_grid(const polar *p, int rings, const char *unit)
{
    lp_text_put(p->text, "<g fill=\"none\" stroke=\"#d3d8de\" stroke-width=\"0.8\">");
    for (int i = 1; i <= rings; i++)
        lp_text_put(p->text, "<circle cx=\"%1\" cy=\"%1\" r=\"%1\"/>", p->centre.x, p->centre.z,
                    i * p->ring * p->scale);
    lp_text_put(p->text, "<path d=\"");
    for (int angle = 0; angle < 180; angle += 15) {
        lp_vec2 a = at_angle(p, angle, RADIUS), b = at_angle(p, angle + 180, RADIUS);
        lp_text_put(p->text, "M%1 %1L%1 %1", a.x, a.z, b.x, b.z);
    }
    lp_text_put(p->text, "\"/></g><g font-size=\"12\" fill=\"#5d6877\" text-anchor=\"middle\">");
    for (int angle = -150; angle <= 180; angle += 30) {
        lp_vec2 at = at_angle(p, angle, RADIUS + 15);
        lp_text_put(p->text, "<text x=\"%1\" y=\"%1\">%d\xc2\xb0</text>", at.x, at.z + 4,
                    angle < 0 ? -angle : angle);
    }
    lp_text_put(p->text, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text></g>", LP_POLAR_SIZE - 8,
                LP_POLAR_SIZE - 8, unit);
}

// Each point is left out if the curve has hardly moved since the last.
static void put_curve(const polar *p, int plane, const char *style, const char *name)
{
    lp_vec2 last = { -1, -1 };
    lp_text_put(p->text, "<path stroke-linejoin=\"round\" %s d=\"", style);
    for (int i = 0; i < STEPS; i++) {
        lp_vec2 at = at_angle(p, 360.0 * i / STEPS, p->candela[plane][i] * p->scale);
        if (lp_distance(at, last) < 2) continue;
        lp_text_put(p->text, "%s%1 %1", i ? "L" : "M", at.x, at.z);
        last = at;
    }
    lp_text_put(
        p->text,
        "Z\"/><path %s d=\"M%d %dh22\"/><text x=\"%d\" y=\"%d\" font-size=\"12\" fill=\"#171c24\">%s</text>",
        style, 8 + 112 * plane, LP_POLAR_SIZE - 12, 36 + 112 * plane, LP_POLAR_SIZE - 8, name);
}

void lp_put_polar(lp_text *text, const lp_scene *scene, const lp_light_def *light)
{
    const lp_profile_def *profile = lp_light_profile(scene, light);
    bool strip = light->kind == LP_STRIP;
    double lumens = lp_light_lumens(scene, light) / (strip ? lp_strip_length(light) : 1), peak = 1e-3, upward = 0;
    polar p = { .text = text, .centre = { LP_POLAR_SIZE / 2.0, RADIUS + 28 } };
    for (int i = 0; i < 2 * STEPS; i++) {
        double angle = remainder(360.0 * i / STEPS, 360);
        double candela = p.candela[i / STEPS][i % STEPS] = lumens * intensity(light, profile, i / STEPS, angle);
        peak = lp_max(peak, candela);
        upward += fabs(angle) > 90 ? candela : -candela;
    }
    double decade = pow(10, floor(log10(peak / 5)));
    p.ring = decade * (peak <= 5 * decade ? 1 : peak <= 10 * decade ? 2 : peak <= 25 * decade ? 5 : 10);
    int rings = (int)ceil(peak / p.ring);
    p.scale = RADIUS / (rings * p.ring);
    put_grid(&p, rings, strip ? "cd per metre" : "cd");
    put_curve(&p, 0, "fill=\"#f5b83d\" fill-opacity=\"0.22\" stroke=\"#c62f22\" stroke-width=\"2\"",
              "C0\xe2\x80\x93"
              "C180");
    put_curve(&p, 1, "fill=\"none\" stroke=\"#1f5fa8\" stroke-width=\"1.8\" stroke-dasharray=\"6 4\"",
              "C90\xe2\x80\x93"
              "C270");
    // The figures go on the side that has less light.
    for (int i = 1; i <= rings; i++)
        lp_text_put(text,
                    "<text x=\"%1\" y=\"%1\" font-size=\"12\" fill=\"#171c24\" text-anchor=\"middle\" "
                    "stroke=\"#ffffff\" stroke-width=\"3\" paint-order=\"stroke\">%4</text>",
                    p.centre.x,
                    p.centre.z + 4 + (upward > 0 ? 1 : -1) * (i * p.ring * p.scale - (i == rings ? 5 : 0)),
                    i * p.ring);
}

static void put_sheet(lp_text *text, const lp_scene *scene, const lp_schedule *schedule)
{
    int count = schedule->types.count, columns = lp_min_int(count, 4), rows = (count + columns - 1) / columns;
    int width = columns * LP_POLAR_SIZE, height = rows * (LP_POLAR_SIZE + HEADING), zoom = count == 1 ? 2 : 1;
    lp_text_put(text,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
                "role=\"img\" font-family=\"%s\">\n"
                "<title>Polar curves</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n",
                zoom * width, zoom * height, width, height, LP_FONTS);
    for (int i = 0; i < count; i++) {
        const lp_light_def *light = schedule->types.items[i].light;
        // An inner picture cuts off a name that is too long.
        lp_text_put(text,
                    "<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"><text x=\"8\" y=\"24\" font-size=\"14\" "
                    "font-weight=\"600\" fill=\"#171c24\">",
                    i % columns * LP_POLAR_SIZE, i / columns * (LP_POLAR_SIZE + HEADING), LP_POLAR_SIZE - 4,
                    LP_POLAR_SIZE + HEADING);
        lp_put_fitting_name(text, scene, light);
        lp_text_put(text, "</text><text x=\"8\" y=\"43\" font-size=\"12\" fill=\"#5d6877\">%0 lm",
                    lp_light_lumens(scene, light));
        if (lp_is_set(lp_light_watts(scene, light))) lp_text_put(text, ", %1 W", lp_light_watts(scene, light));
        lp_text_put(text, "</text><g transform=\"translate(0 %d)\">", HEADING);
        lp_put_polar(text, scene, light);
        lp_text_put(text, "</g></svg>\n");
    }
    lp_text_put(text, "</svg>\n");
}

lp_status lp_polar_svg(const lp_scene *scene, lp_bytes *out, lp_error *error)
{
    lp_arena arena = lp_arena_on(&scene->arena.allocator);
    lp_text text = lp_text_on(&arena.allocator);
    lp_schedule schedule;
    *out = (lp_bytes){ 0 };
    text.failed = !lp_schedule_build(&schedule, scene, &arena);
    int count = text.failed ? 1 : schedule.types.count;
    if (!text.failed && count > 0 && count <= MOST_CURVES) put_sheet(&text, scene, &schedule);
    lp_arena_clear(&arena);
    if (count == 0) return LP_REFUSE(error, "lights: there are none to draw the curves of; add one");
    if (count > MOST_CURVES)
        return LP_REFUSE(error, "lights: there are %d types, and %d fit on a sheet; give one photometric file",
                         count, MOST_CURVES);
    return lp_text_finish(&text, out, error);
}
