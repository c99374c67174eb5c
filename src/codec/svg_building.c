// Floors, furniture, walls, and the symbols for doors and windows.
#include "codec/canvas.h"

// Lines are this many units wide, but thinner on a plan so large that they would fill its rooms.
static double line_width(const lp_canvas *c, double units)
{
    return units * lp_min(c->unit, c->scale / 40);
}

static int32_t floored(const lp_tract *tract, const void *scene)
{
    (void)scene;
    return tract->flags & (LP_FLOOR | LP_REVEAL) ? 0 : -1;
}

static int32_t masonry(const lp_tract *tract, const void *scene)
{
    (void)scene;
    return tract->flags & LP_MASONRY ? 0 : -1;
}

static int32_t low_wall(const lp_tract *tract, const void *scene)
{
    (void)scene;
    return tract->flags & LP_LOW_WALL ? 0 : -1;
}

static void end_stroke(lp_canvas *c, lp_color color, double units, const char *more)
{
    lp_text_put(&c->text, "\" fill=\"none\" stroke=\"%c\" stroke-width=\"%2\"%s/>\n", color, line_width(c, units),
                more);
}

static void end_dashes(lp_canvas *c)
{
    lp_text_put(&c->text, "\" stroke-dasharray=\"%2 %2", line_width(c, 5), line_width(c, 5));
    end_stroke(c, c->palette->symbol, 1, " stroke-opacity=\"0.6\"");
}

void lp_draw_floor(lp_canvas *c, const lp_panel *panel)
{
    lp_text_put(&c->text, "<path class=\"floor\" d=\"");
    lp_path_tracts(c, panel, floored);
    lp_text_put(&c->text, "\" fill=\"%c\"/>\n", c->palette->floor);
}

void lp_draw_furniture(lp_canvas *c, const lp_panel *panel)
{
    // A tint would falsify a map's colours.
    lp_text_put(&c->text,
                "<g class=\"furniture\" fill=\"%c\" fill-opacity=\"%2\" stroke=\"%c\" stroke-opacity=\"0.45\" "
                "stroke-width=\"%2\" stroke-linejoin=\"round\">\n",
                c->palette->furniture, c->band_count ? 0 : 0.16,
                c->band_count ? c->palette->floor : c->palette->ink, line_width(c, 1.1));
    LP_EACH (const lp_shape, shape, panel->cells->shapes) {
        if (shape->kind != LP_SHAPE_BODY || shape->tall) continue;
        lp_text_put(&c->text, "<path d=\"");
        lp_path_rings(c, panel, &((const lp_body_def *)lp_slot_def(c->scene, LP_BODIES, shape->slot))->outline, 1);
        // A map has no figures where the work plane passes through furniture.
        if (panel->map && shape->bottom <= panel->map->height && shape->top.y > panel->map->height)
            lp_text_put(&c->text, "\" fill-opacity=\"1\" fill=\"%c", c->palette->floor);
        lp_text_put(&c->text, "\"/>\n");
    }
    LP_EACH (const int32_t, slot, panel->pieces) {
        lp_text_put(&c->text, "<path d=\"");
        lp_path_rings(c, panel, &((const lp_mesh_def *)lp_slot_def(c->scene, LP_MESHES, *slot))->footprint, 1);
        lp_text_put(&c->text, "\"/>\n");
    }
    lp_text_put(&c->text, "<path fill-opacity=\"0.55\" d=\"");
    lp_path_tracts(c, panel, low_wall);
    lp_text_put(&c->text, "\"/></g>\n");
}

typedef enum line_kind { NO_LINE, OPEN_EDGE, LOW_SHEET, TALL_SHEET } line_kind;

static line_kind line_on(const lp_cells *cells, int32_t edge)
{
    unsigned beside =
        lp_cell_tract(cells, edge / 3)->flags | lp_cell_tract(cells, cells->mesh.twin[edge] / 3)->flags;
    line_kind found = NO_LINE;
    for (int32_t m = cells->first_mark[edge]; m >= 0 && !(beside & (LP_MASONRY | LP_REVEAL | LP_LOW_WALL));
         m = cells->marks[m].next) {
        lp_stroke stroke = cells->marks[m].stroke;
        const lp_shape *shape = &cells->shapes.items[stroke.line >= 0 ? stroke.line : stroke.area];
        line_kind kind = shape->kind == LP_SHAPE_ROOM ? OPEN_EDGE : NO_LINE;
        if (shape->kind == LP_SHAPE_SHEET && shape->hole_count == 0) kind = shape->tall ? TALL_SHEET : LOW_SHEET;
        if (kind > found) found = kind;
    }
    return found;
}

static void path_lines(lp_canvas *c, const lp_panel *panel, line_kind kind)
{
    const lp_cells *cells = panel->cells;
    lp_text_put(&c->text, "<path d=\"");
    for (int32_t e = 0; e < cells->mesh.edge_count; e++) {
        if (cells->first_mark[e] < 0 || e > cells->mesh.twin[e] || line_on(cells, e) != kind) continue;
        lp_path_to(c, panel, "M", lp_cells_place(cells, lp_edge_start(&cells->mesh, e)));
        lp_path_to(c, panel, "L", lp_cells_place(cells, lp_edge_end(&cells->mesh, e)));
    }
}

// An aperture being drawn, with its frame in the scene.
typedef struct symbol {
    lp_canvas *canvas;
    const lp_panel *panel;
    lp_aperture a;
} symbol;

static void path_along(const symbol *s, double low, double high, double across)
{
    lp_path_to(s->canvas, s->panel, "M", lp_from_frame(s->a.frame, low, across));
    lp_path_to(s->canvas, s->panel, "L", lp_from_frame(s->a.frame, high, across));
}

static void start_faces(const symbol *s)
{
    lp_text_put(&s->canvas->text, "<path d=\"");
    path_along(s, s->a.low, s->a.high, s->a.back);
    path_along(s, s->a.low, s->a.high, s->a.front);
}

static void draw_window(const symbol *s)
{
    lp_canvas *c = s->canvas;
    start_faces(s);
    end_stroke(c, c->palette->wall, 1, "");
    lp_text_put(&c->text, "<path d=\"");
    path_along(s, s->a.low, s->a.high, 0);
    end_stroke(c, c->palette->glass, 3, "");
}

// A leaf, hinged at `hinge` along the aperture and reaching `length` along it when shut, with the arc of its
// swing.
static void draw_leaf(const symbol *s, double hinge, double length, lp_color color)
{
    lp_canvas *c = s->canvas;
    double side = s->a.opens_front ? 1 : -1, face = s->a.opens_front ? s->a.front : s->a.back;
    double angle = (s->a.open > 0 ? s->a.open : 1) * LP_PI / 2, radius = fabs(length);
    lp_vec2 tip = lp_from_frame(s->a.frame, hinge + length * cos(angle), face + side * radius * sin(angle));
    lp_text_put(&c->text, "<path d=\"");
    lp_path_to(c, s->panel, "M", lp_from_frame(s->a.frame, hinge + length, face));
    lp_text_put(&c->text, "A%2 %2 0 0 %d", radius * c->scale, radius * c->scale, side * length > 0);
    lp_path_to(c, s->panel, " ", tip);
    if (s->a.open == 0) {
        // Shut, dashes show where it would go.
        lp_path_to(c, s->panel, "L", lp_from_frame(s->a.frame, hinge, face));
        end_dashes(c);
        return;
    }
    end_stroke(c, c->palette->symbol, 1, " stroke-opacity=\"0.7\"");
    lp_text_put(&c->text, "<path d=\"");
    lp_path_to(c, s->panel, "M", lp_from_frame(s->a.frame, hinge, face));
    lp_path_to(c, s->panel, "L", tip);
    end_stroke(c, color, 2.6, "");
}

static void draw_opening(lp_canvas *c, const lp_panel *panel, const lp_aperture *aperture)
{
    const lp_opening_def *def = lp_slot_def(c->scene, LP_OPENINGS, aperture->opening);
    symbol s = { c, panel, *aperture };
    s.a.frame.origin = lp_add(s.a.frame.origin, panel->cells->centre);
    // In a wall of no thickness the symbol still needs some depth.
    s.a.back = lp_min(s.a.back, -line_width(c, 2.5) / c->scale);
    s.a.front = lp_max(s.a.front, line_width(c, 2.5) / c->scale);
    if (def->kind == LP_WINDOW) {
        draw_window(&s);
        return;
    }
    if (s.a.open == 1 && lp_too_small(c, (s.a.high - s.a.low) * c->scale / 3)) return;
    start_faces(&s);
    if (def->kind == LP_PASSAGE) {
        end_dashes(c);
        return;
    }
    end_stroke(c, c->palette->symbol, 0.8, " stroke-opacity=\"0.3\"");
    lp_color color = s.a.glazed ? c->palette->glass : c->palette->symbol;
    double gap = s.a.open * def->width / 2;
    if (s.a.open < 1) {
        lp_text_put(&c->text, "<path d=\"");
        path_along(&s, s.a.low, lp_max(-gap, s.a.low), 0);
        path_along(&s, lp_min(gap, s.a.high), s.a.high, 0);
        end_stroke(c, color, 5, "");
    }
    double length = (s.a.high - s.a.low) / (def->kind == LP_GATE ? 2 : 1);
    if (def->kind == LP_GATE || def->hinge == LP_HINGE_START) draw_leaf(&s, s.a.low, length, color);
    if (def->kind == LP_GATE || def->hinge == LP_HINGE_END) draw_leaf(&s, s.a.high, -length, color);
}

// It is overhead, so it is dashed, and crossed as a void is.
static void draw_rooflight(lp_canvas *c, const lp_panel *panel, const lp_opening_def *def)
{
    static const int corners[] = { 0, 3, 1, 2, 0, 1, 3, 2 };
    lp_text_put(&c->text, "<path class=\"rooflight\" d=\"");
    for (int i = 0; i < LP_COUNT(corners); i++)
        lp_path_to(c, panel, i == 0 || i == 2 || i == 4 ? "M" : "L",
                   lp_from_frame(lp_rooflight_frame(def), def->width * ((corners[i] & 1) - 0.5),
                                 def->depth * ((corners[i] >> 1) - 0.5)));
    lp_text_put(&c->text, "Z\" stroke-dasharray=\"%2 %2", line_width(c, 7), line_width(c, 4));
    end_stroke(c, c->palette->glass, 1.4, "");
}

void lp_draw_walls(lp_canvas *c, const lp_panel *panel)
{
    lp_text_put(&c->text, "<g class=\"openings\">\n");
    path_lines(c, panel, OPEN_EDGE);
    end_dashes(c);
    LP_EACH (const lp_aperture, aperture, panel->cells->apertures) draw_opening(c, panel, aperture);
    int32_t drawn = -1;
    LP_EACH (const lp_shape, shape, panel->cells->shapes)
        if (shape->kind == LP_SHAPE_ROOFLIGHT && shape->slot != drawn)
            draw_rooflight(c, panel, lp_slot_def(c->scene, LP_OPENINGS, drawn = shape->slot));
    lp_text_put(&c->text, "</g>\n<g class=\"walls\">\n");
    path_lines(c, panel, LOW_SHEET);
    end_stroke(c, c->palette->furniture, 2, "");
    path_lines(c, panel, TALL_SHEET);
    end_stroke(c, c->palette->wall, 5, " stroke-linecap=\"round\"");
    lp_text_put(&c->text, "<path d=\"");
    lp_path_tracts(c, panel, masonry);
    lp_text_put(&c->text, "\" fill=\"%c\"/></g>\n", c->palette->wall);
}
