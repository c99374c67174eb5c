// The light layer: one clipped circle for each lamp, and one blur over them all. A shadow is just floor that is
// not in the lamp's region, so there is no mask.
#include "base/color.h"
#include "codec/canvas.h"
#include "light/glow.h"
#include "plan/spread.h"

// Renderers keep coordinates in fixed point, and lose larger circles.
#define LARGEST_RADIUS 1e6

// The pool of a strip is this many strokes at most, each narrower than the last.
enum { MOST_STROKES = 48 };

// Near half a turn, the ends of an arc say little about its centre, so a long one is drawn in parts.
static void path_arc(lp_canvas *c, const lp_panel *panel, const lp_region *region, lp_vec2 centre,
                     const lp_corner *corner, lp_vec2 end)
{
    int parts = (int)ceil(fabs(corner->sweep) / 2);
    double start = atan2(corner->at.z - centre.z, corner->at.x - centre.x), radius = region->radius * c->scale;
    for (int i = 1; i <= parts; i++) {
        double angle = start + corner->sweep * i / parts;
        lp_text_put(&c->text, "A%2 %2 0 0 %d", radius, radius, corner->sweep > 0);
        lp_path_to(c, panel, " ",
                   i == parts ? end : lp_along(centre, (lp_vec2){ cos(angle), sin(angle) }, region->radius));
    }
}

static void path_region(lp_canvas *c, const lp_panel *panel, const lp_region *region)
{
    for (int32_t loop = 0, first = 0; loop < region->loop_count; first = region->loop_ends[loop++]) {
        lp_path_to(c, panel, "M", region->corners[first].at);
        for (int32_t i = first; i + 1 < region->loop_ends[loop]; i++) {
            if (region->corners[i].sweep != 0)
                path_arc(c, panel, region, region->loop_centres ? region->loop_centres[loop] : region->centre,
                         &region->corners[i], region->corners[i + 1].at);
            else
                lp_path_to(c, panel, "L", region->corners[i + 1].at);
        }
        lp_text_put(&c->text, "Z");
    }
}

static void put_circle(lp_canvas *c, const lp_panel *panel, const lp_region *region)
{
    lp_vec2 centre = lp_on_page(c, panel, region->centre);
    lp_text_put(&c->text, " cx=\"%2\" cy=\"%2\" r=\"%2\"", centre.x, centre.z,
                lp_min(region->radius * c->scale, LARGEST_RADIUS));
}

// The pool of a rectangle that is small beside its radius is an ellipse. That of a larger one or of a strip
// follows its outline.
static bool is_stroked(const lp_light_def *light)
{
    return light->kind == LP_STRIP ||
           (light->kind == LP_RECT && lp_max(light->half_width, light->half_height) > light->glow_radius / 4);
}

static bool is_drawn(const lp_canvas *c, int32_t slot)
{
    const lp_light_def *light = lp_slot_def(c->scene, LP_LIGHTS, slot);
    return c->plan->now.pools[slot]->region.loop_count > 0 &&
           (lp_light_is_lit(c->scene, light) || !c->drawing->for_pixels);
}

// One that is not lit is drawn as it would be, and hidden.
static double peak_alpha(const lp_canvas *c, const lp_light_def *light)
{
    return lp_glow_alpha(c->scene->settings->plan.glow_alpha,
                         lp_light_is_lit(c->scene, light) ? lp_light_level(c->scene, light) : light->brightness);
}

// The slot of the lamp whose gradient this one uses, given the last lamp's. librsvg takes kilobytes for each
// element, so for pixels a run of like lamps shares one, which is fitted to each circle.
static int32_t gradient_for(const lp_canvas *c, int32_t slot, int32_t last)
{
    if (last < 0 || !c->drawing->for_pixels) return slot;
    const lp_light_def *light = lp_slot_def(c->scene, LP_LIGHTS, slot),
                       *lender = lp_slot_def(c->scene, LP_LIGHTS, last);
    return lp_pool_color(c, lender) == lp_pool_color(c, light) && peak_alpha(c, lender) == peak_alpha(c, light)
               ? last
               : slot;
}

static void define_gradient(lp_canvas *c, const lp_panel *panel, int32_t slot)
{
    const lp_light_def *light = lp_slot_def(c->scene, LP_LIGHTS, slot);
    lp_text_put(&c->text, "<radialGradient id=\"lp-glow-%d\"", slot);
    if (!c->drawing->for_pixels && light->kind != LP_RECT) {
        lp_text_put(&c->text, " gradientUnits=\"userSpaceOnUse\"");
        put_circle(c, panel, &c->plan->now.pools[slot]->region);
    }
    lp_text_put(&c->text, ">");
    double alpha = peak_alpha(c, light);
    for (int i = 0; i < LP_COUNT(lp_glow_falloff); i++)
        lp_text_put(&c->text, "<stop offset=\"%2\" stop-color=\"%c\" stop-opacity=\"%4\"/>",
                    lp_glow_falloff[i].radius, lp_pool_color(c, light), alpha * lp_glow_falloff[i].share);
    lp_text_put(&c->text, "</radialGradient>");
}

static void define_pool(lp_canvas *c, const lp_panel *panel, int32_t slot, int32_t *gradient)
{
    if (!is_stroked(lp_slot_def(c->scene, LP_LIGHTS, slot))) *gradient = gradient_for(c, slot, *gradient);
    if (*gradient == slot) define_gradient(c, panel, slot);
    lp_text_put(&c->text, "<clipPath id=\"lp-region-%d\"><path d=\"", slot);
    path_region(c, panel, &c->plan->now.pools[slot]->region);
    lp_text_put(&c->text, "\"/></clipPath>\n");
}

// The share of the radius at which the glow has fallen to that share of its centre's.
static double radius_at(double share)
{
    int i = 1;
    while (lp_glow_falloff[i].share > share) i++;
    double t = (lp_glow_falloff[i - 1].share - share) / (lp_glow_falloff[i - 1].share - lp_glow_falloff[i].share);
    return lp_glow_falloff[i - 1].radius + t * (lp_glow_falloff[i].radius - lp_glow_falloff[i - 1].radius);
}

// Each stroke adds an equal step of alpha. It is one path, so nothing doubles at a corner.
static void draw_strokes(lp_canvas *c, const lp_panel *panel, int32_t slot)
{
    const lp_light_def *light = lp_slot_def(c->scene, LP_LIGHTS, slot);
    double radius = lp_min(light->glow_radius * c->scale, LARGEST_RADIUS);
    int strokes = (int)lp_clamp(radius / 1.5, 3, MOST_STROKES);
    double step = peak_alpha(c, light) / strokes;
    lp_text_put(&c->text, "<defs><path id=\"lp-line-%d\" d=\"", slot);
    lp_path_spread(c, panel, light);
    lp_text_put(&c->text,
                "\"/></defs><g clip-path=\"url(#lp-region-%d)\" style=\"mix-blend-mode:screen\" fill=\"none\" "
                "stroke=\"%c\" "
                "stroke-linecap=\"round\" stroke-linejoin=\"round\">",
                slot, lp_pool_color(c, light));
    for (int i = 0; i < strokes; i++) {
        double alpha = step / (1 - i * step);
        lp_text_put(&c->text, "<use href=\"#lp-line-%d\" stroke-width=\"%2\" ", slot,
                    2 * radius * radius_at((i + 0.5) / strokes));
        // A rectangle may be wider than the stroke, and is filled too.
        if (light->kind == LP_RECT)
            lp_text_put(&c->text, "fill=\"%c\" opacity=\"%4\"/>", lp_pool_color(c, light), alpha);
        else
            lp_text_put(&c->text, "stroke-opacity=\"%4\"/>", alpha);
    }
    lp_text_put(&c->text, "</g>");
}

static void draw_ellipse(lp_canvas *c, const lp_panel *panel, int32_t slot, int32_t gradient)
{
    const lp_light_def *light = lp_slot_def(c->scene, LP_LIGHTS, slot);
    lp_vec2 a = lp_sub(lp_spread_corner(light, 1), lp_spread_corner(light, 0)),
            b = lp_sub(lp_spread_corner(light, 3), lp_spread_corner(light, 0));
    lp_vec2 axis = lp_length(a) > lp_length(b) ? a : b, centre = lp_on_page(c, panel, lp_on_plan(light->position));
    double angle = atan2(axis.z, axis.x);
    axis = (lp_vec2){ cos(angle), sin(angle) };
    lp_vec2 half = { (fabs(lp_dot(axis, a)) + fabs(lp_dot(axis, b))) / 2,
                     (fabs(lp_cross(axis, a)) + fabs(lp_cross(axis, b))) / 2 };
    lp_text_put(&c->text,
                "<g clip-path=\"url(#lp-region-%d)\" style=\"mix-blend-mode:screen\"><ellipse rx=\"%2\" ry=\"%2\" "
                "transform=\"translate(%2 %2)rotate(%2)\" fill=\"url(#lp-glow-%d)\"/></g>",
                slot, lp_min((light->glow_radius + half.x) * c->scale, LARGEST_RADIUS),
                lp_min((light->glow_radius + half.z) * c->scale, LARGEST_RADIUS), centre.x, centre.z,
                angle / LP_DEGREE, gradient);
}

// A lamp that is off is there but not displayed, so that a page can switch it by its id. The blend is on the
// circle, with the clip: on the group, librsvg would blend the whole page for each lamp.
static void draw_pool(lp_canvas *c, const lp_panel *panel, int32_t slot, int32_t *gradient)
{
    const lp_light_def *light = lp_slot_def(c->scene, LP_LIGHTS, slot);
    const lp_region *region = &c->plan->now.pools[slot]->region;
    if (!c->drawing->for_pixels)
        lp_text_put(&c->text, "<g id=\"%x\"%s>", light->id,
                    lp_light_is_lit(c->scene, light) ? "" : " display=\"none\"");
    if (is_drawn(c, slot) && is_stroked(light)) {
        draw_strokes(c, panel, slot);
    } else if (is_drawn(c, slot) && light->kind == LP_RECT) {
        draw_ellipse(c, panel, slot, *gradient = gradient_for(c, slot, *gradient));
    } else if (is_drawn(c, slot)) {
        *gradient = gradient_for(c, slot, *gradient);
        lp_text_put(&c->text, "<circle");
        put_circle(c, panel, region);
        lp_text_put(
            &c->text,
            " fill=\"url(#lp-glow-%d)\" clip-path=\"url(#lp-region-%d)\" style=\"mix-blend-mode:screen\"/>",
            *gradient, slot);
    }
    if (!c->drawing->for_pixels) lp_text_put(&c->text, "</g>\n");
}

static int32_t painted(const lp_tract *tract, const void *scene)
{
    return tract->room < 0 || ((const lp_room_def *)lp_slot_def(scene, LP_ROOMS, tract->room))->glow ? 0 : -1;
}

void lp_draw_pools(lp_canvas *c)
{
    bool everywhere = true;
    int32_t defined = -1, drawn = -1;
    LP_EACH_ITEM (const lp_room_def, room, c->scene, LP_ROOMS) everywhere &= room->glow;
    lp_text_put(&c->text,
                "<defs>\n<filter id=\"lp-feather\" filterUnits=\"userSpaceOnUse\" x=\"0\" y=\"0\" width=\"%0\" "
                "height=\"%0\" "
                "color-interpolation-filters=\"sRGB\"><feGaussianBlur stdDeviation=\"1\"/></filter>\n",
                c->width, c->height);
    LP_EACH (const lp_panel, panel, c->panels)
        LP_EACH (const int32_t, slot, panel->lights)
            if (is_drawn(c, *slot)) define_pool(c, panel, *slot, &defined);
    if (!everywhere) {
        lp_text_put(&c->text, "<clipPath id=\"lp-painted\"><path d=\"");
        LP_EACH (const lp_panel, panel, c->panels) lp_path_tracts(c, panel, painted);
        lp_text_put(&c->text, "\"/></clipPath>\n");
    }
    lp_text_put(&c->text,
                "</defs>\n<g id=\"lp-light\" filter=\"url(#lp-feather)\"%s style=\"isolation:isolate\">\n",
                everywhere ? "" : " clip-path=\"url(#lp-painted)\"");
    LP_EACH (const lp_panel, panel, c->panels)
        LP_EACH (const int32_t, slot, panel->lights) draw_pool(c, panel, *slot, &drawn);
    lp_text_put(&c->text, "</g>\n");
}
