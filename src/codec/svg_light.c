// The light layer: one clipped circle for each lamp, and one blur over them all. A shadow is just floor that is
// not in the lamp's region, so there is no mask.
#include "base/color.h"
#include "codec/canvas.h"
#include "light/glow.h"

// Renderers keep coordinates in fixed point, and lose larger circles.
#define LARGEST_RADIUS 1e6

// A lamp that is on stands in its own light, in either theme.
enum { LAMP_RIM = 0x252c36 };

static lp_color color_of(const lp_canvas *c, const lp_light_def *light)
{
    if (light->color != LP_NO_COLOR) return light->color;
    return lp_is_set(light->kelvin) ? lp_kelvin_color(light->kelvin) : c->scene->settings->plan.glow_color;
}

// Near half a turn, the ends of an arc say little about its centre, so a long one is drawn in parts.
static void path_arc(lp_canvas *c, const lp_panel *panel, const lp_region *region, const lp_corner *corner,
                     lp_vec2 end)
{
    int parts = (int)ceil(fabs(corner->sweep) / 2);
    double start = atan2(corner->at.z - region->centre.z, corner->at.x - region->centre.x),
           radius = region->radius * c->scale;
    for (int i = 1; i <= parts; i++) {
        double angle = start + corner->sweep * i / parts;
        lp_text_put(&c->text, "A%2 %2 0 0 %d", radius, radius, corner->sweep > 0);
        lp_path_to(c, panel, " ",
                   i == parts ? end
                              : lp_along(region->centre, (lp_vec2){ cos(angle), sin(angle) }, region->radius));
    }
}

static void path_region(lp_canvas *c, const lp_panel *panel, const lp_region *region)
{
    for (int32_t loop = 0, first = 0; loop < region->loop_count; first = region->loop_ends[loop++]) {
        lp_path_to(c, panel, "M", region->corners[first].at);
        for (int32_t i = first; i + 1 < region->loop_ends[loop]; i++) {
            if (region->corners[i].sweep != 0)
                path_arc(c, panel, region, &region->corners[i], region->corners[i + 1].at);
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

static bool is_drawn(const lp_canvas *c, int32_t slot)
{
    const lp_light_def *light = lp_slot_def(c->scene, LP_LIGHTS, slot);
    return c->plan->now.pools[slot]->region.loop_count > 0 && (light->on || !c->drawing->for_pixels);
}

// The slot of the lamp whose gradient this one uses, given the last lamp's. librsvg takes kilobytes for each
// element, so for pixels a run of like lamps shares one, which is fitted to each circle.
static int32_t gradient_for(const lp_canvas *c, int32_t slot, int32_t last)
{
    if (last < 0 || !c->drawing->for_pixels) return slot;
    const lp_light_def *light = lp_slot_def(c->scene, LP_LIGHTS, slot),
                       *lender = lp_slot_def(c->scene, LP_LIGHTS, last);
    return color_of(c, lender) == color_of(c, light) && lender->brightness == light->brightness ? last : slot;
}

static void define_gradient(lp_canvas *c, const lp_panel *panel, int32_t slot)
{
    const lp_light_def *light = lp_slot_def(c->scene, LP_LIGHTS, slot);
    lp_text_put(&c->text, "<radialGradient id=\"lp-glow-%d\"", slot);
    if (!c->drawing->for_pixels) {
        lp_text_put(&c->text, " gradientUnits=\"userSpaceOnUse\"");
        put_circle(c, panel, &c->plan->now.pools[slot]->region);
    }
    lp_text_put(&c->text, ">");
    double alpha = lp_glow_alpha(c->scene->settings->plan.glow_alpha, light->brightness);
    for (int i = 0; i < LP_COUNT(lp_glow_falloff); i++)
        lp_text_put(&c->text, "<stop offset=\"%2\" stop-color=\"%c\" stop-opacity=\"%4\"/>",
                    lp_glow_falloff[i].radius, color_of(c, light), alpha * lp_glow_falloff[i].share);
    lp_text_put(&c->text, "</radialGradient>");
}

static void define_pool(lp_canvas *c, const lp_panel *panel, int32_t slot, int32_t *gradient)
{
    *gradient = gradient_for(c, slot, *gradient);
    if (*gradient == slot) define_gradient(c, panel, slot);
    lp_text_put(&c->text, "<clipPath id=\"lp-region-%d\"><path d=\"", slot);
    path_region(c, panel, &c->plan->now.pools[slot]->region);
    lp_text_put(&c->text, "\"/></clipPath>\n");
}

// A lamp that is off is there but not displayed, so that a page can switch it by its id. The blend is on the
// circle, with the clip: on the group, librsvg would blend the whole page for each lamp.
static void draw_pool(lp_canvas *c, const lp_panel *panel, int32_t slot, int32_t *gradient)
{
    const lp_light_def *light = lp_slot_def(c->scene, LP_LIGHTS, slot);
    const lp_region *region = &c->plan->now.pools[slot]->region;
    if (!c->drawing->for_pixels)
        lp_text_put(&c->text, "<g id=\"%x\"%s>", light->id, light->on ? "" : " display=\"none\"");
    if (is_drawn(c, slot)) {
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

// A ring, with a dot in it if the lamp is on; a cross if it is in a wall.
void lp_draw_lamps(lp_canvas *c, const lp_panel *panel)
{
    double size = lp_min(8 * c->unit, 0.13 * c->scale);
    if (lp_too_small(c, 2 * size)) return;
    lp_text_put(&c->text, "<g class=\"lamps\" fill=\"none\" stroke-width=\"%2\" stroke-linecap=\"round\">\n",
                size / 6);
    LP_EACH (const int32_t, slot, panel->lights) {
        const lp_light_def *light = lp_slot_def(c->scene, LP_LIGHTS, *slot);
        lp_vec2 at = lp_on_page(c, panel, lp_on_plan(light->position));
        lp_text_put(&c->text, "<g><title>%x</title>", light->name ? light->name : light->id);
        if (c->plan->now.pools[*slot]->region.in_wall) {
            lp_text_put(&c->text, "<path d=\"M%2 %2l%2 %2m0 %2l%2 %2\" stroke=\"%c\" stroke-width=\"%2\"/></g>\n",
                        at.x - size, at.z - size, 2 * size, 2 * size, -2 * size, -2 * size, 2 * size,
                        c->palette->alarm, size / 2.5);
            continue;
        }
        lp_text_put(&c->text, "<ellipse cx=\"%2\" cy=\"%2\" rx=\"%2\" ry=\"%2\" stroke=\"%c\"", at.x, at.z, size,
                    size, light->on ? LAMP_RIM : c->palette->faint);
        if (light->on)
            lp_text_put(&c->text, " fill=\"%c\"/><path d=\"M%2 %2h0.01\" stroke=\"#ffffff\" stroke-width=\"%2\"",
                        color_of(c, light), at.x, at.z, size);
        lp_text_put(&c->text, "/></g>\n");
    }
    lp_text_put(&c->text, "</g>\n");
}
