// The symbols of the lamps.
#include "codec/canvas.h"
#include "plan/spread.h"
#include "scene/fitting.h"

// A lamp that is on stands in its own light, in either theme.
enum { LAMP_RIM = 0x252c36 };

lp_color lp_pool_color(const lp_canvas *c, const lp_light_def *light)
{
    lp_color own = lp_light_color(light);
    return own != LP_NO_COLOR ? own : c->scene->settings->plan.glow_color;
}

void lp_path_spread(lp_canvas *c, const lp_panel *panel, const lp_light_def *light)
{
    for (int i = 0; i < lp_spread_count(light); i++)
        lp_path_to(c, panel, i ? "L" : "M", lp_spread_corner(light, i));
    if (light->kind == LP_RECT) lp_text_put(&c->text, "Z");
}

static void path_face(lp_canvas *c, const lp_panel *panel, const lp_light_def *light, lp_emitting_face face)
{
    int corners = face.round ? 24 : 4;
    for (int i = 0; i < corners; i++) {
        double angle = 2 * LP_PI * (i + 0.5) / corners, reach = face.round ? 1 : sqrt(2);
        lp_path_to(c, panel, i ? "L" : "M",
                   lp_on_plan(lp_along3(lp_along3(light->position, face.half[0], reach * cos(angle)), face.half[1],
                                        reach * sin(angle))));
    }
    lp_text_put(&c->text, "Z");
}

// A fitting that is larger than the symbol is drawn at its size. Returns how far it reaches to the right, in
// pixels.
static double draw_body(lp_canvas *c, const lp_panel *panel, const lp_light_def *light, double size)
{
    lp_emitting_face face = lp_light_face(c->scene, light);
    lp_vec2 a = lp_on_plan(face.half[0]), b = lp_on_plan(face.half[1]),
            at = lp_on_page(c, panel, lp_on_plan(light->position));
    bool on = lp_light_is_lit(c->scene, light);
    // On a map, a lamp's own colour would read as a band of lux.
    lp_color rim = on ? LAMP_RIM : c->palette->faint, color = panel->map ? 0xffffff : lp_pool_color(c, light);
    if (light->kind != LP_STRIP && lp_max(lp_length(a), lp_length(b)) * c->scale < size) {
        lp_text_put(&c->text, "<ellipse cx=\"%2\" cy=\"%2\" rx=\"%2\" ry=\"%2\" stroke=\"%c\"", at.x, at.z, size,
                    size, rim);
        if (on)
            lp_text_put(&c->text, " fill=\"%c\"/><path d=\"M%2 %2h0.01\" stroke=\"#ffffff\" stroke-width=\"%2\"",
                        color, at.x, at.z, size);
        lp_text_put(&c->text, "/>");
        return size;
    }
    // The rim is a wider line under the colour, so a face that is seen edge-on still shows.
    for (int layer = 0; layer <= on; layer++) {
        lp_text_put(&c->text, "<path d=\"");
        if (light->kind == LP_STRIP)
            lp_path_spread(c, panel, light);
        else
            path_face(c, panel, light, face);
        lp_text_put(&c->text, "\" stroke-linejoin=\"round\" stroke=\"%c\" stroke-width=\"%2\"",
                    layer ? color : rim,
                    size * (!on     ? 0.2
                            : layer ? 0.3
                                    : 0.62));
        if (layer && light->kind != LP_STRIP) lp_text_put(&c->text, " fill=\"%c\"", color);
        lp_text_put(&c->text, "/>");
    }
    return (fabs(a.x) + fabs(b.x)) * c->scale + size / 2;
}

// A ring, with a dot in it if the lamp is on; a cross if it is in a wall.
void lp_draw_lamps(lp_canvas *c, const lp_panel *panel)
{
    double size = lp_min(8 * c->unit, 0.13 * c->scale), type = lp_min(15 * c->unit, 0.45 * c->scale);
    if (lp_too_small(c, 2 * size)) return;
    lp_text_put(&c->text, "<g class=\"lamps\" fill=\"none\" stroke-width=\"%2\" stroke-linecap=\"round\">\n",
                size / 6);
    LP_EACH (const int32_t, slot, panel->lights) {
        const lp_light_def *light = lp_slot_def(c->scene, LP_LIGHTS, *slot);
        lp_vec2 at = lp_on_page(c, panel, lp_on_plan(light->position));
        double reach = size;
        lp_text_put(&c->text, "<g><title>%x</title>", light->name ? light->name : light->id);
        if (c->plan->now.pools[*slot]->region.in_wall)
            lp_text_put(&c->text, "<path d=\"M%2 %2l%2 %2m0 %2l%2 %2\" stroke=\"%c\" stroke-width=\"%2\"/>",
                        at.x - size, at.z - size, 2 * size, 2 * size, -2 * size, -2 * size, 2 * size,
                        c->palette->alarm, size / 2.5);
        else
            reach = draw_body(c, panel, light, size);
        if (c->schedule.types.count > 1)
            lp_text_put(&c->text,
                        "<text x=\"%1\" y=\"%1\" font-size=\"%1\" font-weight=\"600\" fill=\"%c\" stroke=\"%c\" "
                        "stroke-width=\"%2\" stroke-linejoin=\"round\" paint-order=\"stroke\">%s</text>",
                        at.x + reach + type / 5, at.z + 0.36 * type, type, c->palette->ink, c->palette->page,
                        type / 5, c->schedule.types.items[c->schedule.type_of[*slot]].tag);
        lp_text_put(&c->text, "</g>\n");
    }
    lp_text_put(&c->text, "</g>\n");
}
