// The whole page, layer by layer, and what stands around the plan: headings, scale bar, north point and notes.
#include "codec/canvas.h"

static const lp_palette palettes[] = {
    [LP_THEME_DARK] = { .page = 0x0f141b,
                        .floor = 0x212a36,
                        .furniture = 0x8794a5,
                        .wall = 0xdfe4ea,
                        .symbol = 0xa9b5c4,
                        .glass = 0x7cc4ee,
                        .ink = 0xf1f4f8,
                        .faint = 0x8d99a9,
                        .alarm = 0xff6b5e,
                        .sun = 0xf5c451 },
    [LP_THEME_LIGHT] = { .page = 0xfbfaf7,
                         .floor = 0xaeb8c6,
                         .furniture = 0x55616f,
                         .wall = 0x252c36,
                         .symbol = 0x3c4654,
                         .glass = 0x2a86c4,
                         .ink = 0x171c24,
                         .faint = 0x5d6877,
                         .alarm = 0xc62f22,
                         .sun = 0xb87400 },
};

static void draw_heading(lp_canvas *c, const lp_panel *panel)
{
    const lp_level_def *level = lp_level_get(c->scene, panel->level);
    const char *name = level->name ? level->name : level->id,
               *title = c->panels.count == 1 ? c->scene->settings->title : NULL;
    lp_text_put(&c->text, "<text x=\"%1\" y=\"%1\" font-size=\"%1\" font-weight=\"600\" fill=\"%c\">%x",
                panel->corner.x, panel->corner.z - 18 * c->unit, 22 * c->unit, c->palette->ink,
                title ? title : name);
    if (title)
        lp_text_put(&c->text, "<tspan dx=\"%1\" font-weight=\"400\" fill=\"%c\">%x</tspan>", 14 * c->unit,
                    c->palette->faint, name);
    lp_text_put(&c->text, "</text>\n");
}

static void draw_scale_bar(lp_canvas *c, lp_vec2 at)
{
    double most = lp_min(300 * c->unit, c->width / 3) / c->scale, decade = pow(10, floor(log10(most)));
    double metres = decade * (most >= 5 * decade ? 5 : most >= 2 * decade ? 2 : 1), length = metres * c->scale;
    int parts = metres == 2 * decade ? 4 : 5;
    double thickness = 6 * c->unit;
    lp_text_put(&c->text, "<g id=\"lp-scale\" fill=\"%c\" font-size=\"%1\">", c->palette->faint, 14 * c->unit);
    lp_text_put(&c->text,
                "<path d=\"M%2 %2h%2v%2H%2Z\" fill=\"none\" stroke=\"%c\" stroke-width=\"%2\"/><path d=\"", at.x,
                at.z, length, thickness, at.x, c->palette->faint, c->unit);
    for (int i = 0; i < parts; i += 2)
        lp_text_put(&c->text, "M%2 %2h%2v%2h%2Z", at.x + i * length / parts, at.z, length / parts, thickness,
                    -length / parts);
    lp_text_put(&c->text, "\"/><text x=\"%1\" y=\"%1\">%3 m</text></g>\n", at.x + length + 10 * c->unit,
                at.z + 8 * c->unit, metres);
}

static void draw_north_point(lp_canvas *c, lp_vec2 at, double heading)
{
    lp_text_put(
        &c->text,
        "<g id=\"lp-north\" transform=\"translate(%1 %1) scale(%3)\" fill=\"%c\"><path transform=\"rotate(%2)\" "
        "d=\"M0 -15L8 12L0 6L-8 12Z\"/><text x=\"-24\" y=\"5\" font-size=\"14\" "
        "text-anchor=\"end\">N</text></g>\n",
        at.x, at.z, c->unit, c->palette->faint, -heading);
}

static void draw_surroundings(lp_canvas *c)
{
    const lp_settings *settings = c->scene->settings;
    double left = lp_min(c->panels.items->corner.x, c->width / 4), y = c->footer;
    if (settings->title && c->panels.count > 1)
        lp_text_put(&c->text,
                    "<text x=\"%1\" y=\"%1\" font-size=\"%1\" font-weight=\"600\" fill=\"%c\">%x</text>\n", left,
                    c->panels.items->corner.z - 62 * c->unit, 28 * c->unit, c->palette->ink, settings->title);
    LP_EACH (const lp_panel, panel, c->panels)
        if (!c->drawing->for_page) draw_heading(c, panel);
    if (c->band_count > 0) {
        lp_draw_legend(c, (lp_box){ { left, y }, { c->width - left, y + 16 * c->unit } });
        y += 56 * c->unit;
    }
    const lp_panel *first = c->panels.items;
    if (!c->drawing->sun_paths || !lp_box_is_empty(first->cells->bounds) || first->cuts.count > 0)
        draw_scale_bar(c, (lp_vec2){ left, y + 6 * c->unit });
    if (lp_is_set(settings->site.heading) && !c->drawing->sun_paths)
        draw_north_point(c, (lp_vec2){ c->width - left - 12 * c->unit, y + (c->band_count ? 20 : 9) * c->unit },
                         settings->site.heading);

    lp_names notes = c->drawing->notes;
    double line = (c->height - y - 64 * c->unit) / lp_max(notes.count, 1);
    for (int i = 0; i < notes.count; i++) {
        double fits = (c->width - 2 * left) / (0.56 * lp_max(lp_utf8_length(notes.names[i]), 1));
        lp_text_put(&c->text, "<text x=\"%1\" y=\"%1\" font-size=\"%1\" fill=\"%c\">%x</text>\n", left,
                    y + 26 * c->unit + (i + 1) * line, lp_min(0.7 * line, fits), c->palette->faint,
                    notes.names[i]);
    }
}

// `sunlight` is NULL in false colour.
static void draw_page(lp_canvas *c, const lp_sun_patches *sunlight)
{
    lp_text *text = &c->text;
    const lp_panel *first = c->panels.items;
    const char *title = c->scene->settings->title;
    lp_text_put(
        text,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%0\" height=\"%0\" viewBox=\"0 0 %0 %0\" role=\"img\" "
        "font-family=\"" LP_FONTS "\">\n<title>%x</title>\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"%c\"/>\n",
        c->width, c->height, c->width, c->height, title ? title : "Lit floor plan",
        c->drawing->for_page ? 0xffffff : c->palette->page);
    if (c->cropped) {
        lp_vec2 size = lp_scale(lp_sub(first->view.max, first->view.min), c->scale);
        lp_text_put(text,
                    "<clipPath id=\"lp-view\"><rect x=\"%2\" y=\"%2\" width=\"%2\" height=\"%2\"/></clipPath>\n",
                    first->corner.x, first->corner.z, size.x, size.z);
    }
    lp_text_put(text, c->cropped ? "<g clip-path=\"url(#lp-view)\">\n" : "<g>\n");
    LP_EACH (const lp_panel, panel, c->panels) lp_draw_floor(c, panel);
    bool lamps = !c->drawing->tiles && !c->drawing->sun_paths;
    if (c->drawing->map_count > 0)
        lp_draw_maps(c);
    else if (lamps)
        lp_draw_pools(c);
    if (sunlight) lp_draw_sun_patches(c, sunlight);
    LP_EACH (const lp_panel, panel, c->panels) {
        if (c->drawing->tiles) lp_draw_tiles(c, panel);
        lp_draw_furniture(c, panel);
        lp_draw_walls(c, panel);
        lp_draw_section(c, panel);
        lp_draw_labels(c, panel);
        if (lamps) lp_draw_lamps(c, panel);
        if (c->drawing->sun_paths) lp_draw_sun_paths(c, panel);
    }
    lp_text_put(text, "</g>\n");
    draw_surroundings(c);
    lp_text_put(text, "</svg>\n");
}

lp_status lp_plan_svg(lp_plan *plan, const lp_drawing *drawing, lp_bytes *out, lp_error *error)
{
    *out = (lp_bytes){ 0 };
    plan->whole_spreads |= drawing->map_count == 0 && !drawing->tiles && !drawing->sun_paths;
    LP_TRY(lp_plan_update(plan, NULL, error));
    lp_canvas c = { .text = lp_text_on(&plan->allocator),
                    .arena = lp_arena_on(&plan->allocator),
                    .plan = plan,
                    .scene = plan->scene,
                    .drawing = drawing,
                    .palette = &palettes[drawing->theme == LP_THEME_LIGHT] };
    lp_status status = lp_lay_out(&c, error);
    lp_sun_patches *sunlight = NULL;
    if (status == LP_OK && c.band_count == 0) status = lp_sun_patches_create(plan, &sunlight, error);
    if (status == LP_OK) {
        draw_page(&c, sunlight);
        c.text.failed |= c.arena.failed;
        status = lp_text_finish(&c.text, out, error);
    }
    lp_sun_patches_destroy(sunlight);
    lp_arena_clear(&c.arena);
    return status;
}
