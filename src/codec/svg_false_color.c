// Lux as filled contours, on a scale of round figures that rise by about half at each step; or by a quarter, where
// the light is even.
#include "base/sort.h"
#include "codec/canvas.h"

#include <string.h>

enum { BANDS = LP_BANDS, LOWEST_DECADE = -3, DECADES = 12, MOST_STEPS = 10 * DECADES };

// It brightens all the way, so it reads in grey and to the colour-blind.
static const lp_color ramp[BANDS] = { 0x0b0d21, 0x1d1650, 0x3b1a73, 0x5e1f80, 0x84277f, 0xab3274,
                                      0xcf4660, 0xea6549, 0xf88d3c, 0xfcb644, 0xf9dc6b, 0xfdf7c3 };

lp_color lp_band_color(int band, int count)
{
    return ramp[(band * (BANDS - 1) + (count - 1) / 2) / (count - 1)];
}

// Returns the share of the nodes that are in the lowest band. The top band holds the brightest hundredth of them,
// or a little more; and by day the sun's patches, taken to be what is over ten times the median.
static double fit_scale(lp_canvas *c, const double *figures, int in_decade)
{
    const lp_drawing *drawing = c->drawing;
    double limits[MOST_STEPS];
    int64_t counts[MOST_STEPS] = { 0 }, total = 0, shown = 0;
    int steps = in_decade * DECADES, top = steps - 1;
    for (int k = 0, decade = LOWEST_DECADE; k < steps; decade += ++k % in_decade == 0)
        limits[k] = figures[k % in_decade] * pow(10, decade);
    for (int m = 0; m < drawing->map_count; m++)
        for (const lp_lux_grid *g = drawing->maps[m]->grids; g < drawing->maps[m]->grids + drawing->maps[m]->count;
             g++)
            for (int i = 0; i < g->columns * g->rows; i++, total++)
                counts[lp_last_not_above(limits, steps, g->lux[i])]++;
    int median = 0;
    int64_t sunlit = 0;
    for (int64_t below = counts[0]; 2 * below < total; below += counts[median]) median++;
    for (int k = median + in_decade; k < steps && median > 0 && lp_scene_wants_daylight(c->scene); k++)
        sunlit += counts[k];
    for (int64_t above = counts[top]; top > BANDS && above <= total / 100 + sunlit; above += counts[top]) top--;
    for (int band = 1; band < BANDS; band++) c->limits[band] = limits[top - (BANDS - 1) + band];
    for (int k = top - (BANDS - 2); k < steps; k++) shown += counts[k];
    return 1 - (double)shown / lp_max((double)total, 1);
}

static void choose_scale(lp_canvas *c)
{
    static const double fine[] = { 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 7.5 }, coarse[] = { 1, 1.5, 2, 3, 5, 7.5 };
    if (fit_scale(c, fine, LP_COUNT(fine)) > 0.1) fit_scale(c, coarse, LP_COUNT(coarse));
}

typedef struct node {
    int column, row;
} node;

static double lux_at(const lp_lux_grid *grid, node n)
{
    bool on_grid = n.column >= 0 && n.row >= 0 && n.column < grid->columns && n.row < grid->rows;
    return on_grid ? grid->lux[n.row * grid->columns + n.column] : -1;
}

// Walks round the nodes that reach `lux`. At each point it stands on one, looking at a neighbour that does not.
static void trace(lp_canvas *c, const lp_panel *panel, const lp_lux_grid *grid, double lux, node start,
                  bool *traced)
{
    node at = start, look = { 1, 0 };
    const char *command = "M";
    do {
        double here = lux_at(grid, at),
               t = (here - lux) / (here - lux_at(grid, (node){ at.column + look.column, at.row + look.row }));
        lp_path_to(c, panel, command,
                   lp_along(grid->origin, (lp_vec2){ at.column + t * look.column, at.row + t * look.row },
                            grid->spacing));
        command = "L";
        if (look.column == 1) traced[at.row * grid->columns + at.column] = true;
        node turn = { -look.row, look.column }, beside = { at.column + turn.column, at.row + turn.row };
        node across = { beside.column + look.column, beside.row + look.row };
        if (lux_at(grid, beside) < lux) {
            look = turn;
        } else if (lux_at(grid, across) < lux) {
            at = beside;
        } else {
            at = across;
            look = (node){ -turn.column, -turn.row };
        }
    } while (at.column != start.column || at.row != start.row || look.column != 1);
    lp_text_put(&c->text, "Z");
}

// Ends the last path, and starts one round the nodes that reach `lux`.
static void draw_band(lp_canvas *c, const lp_panel *panel, const lp_lux_grid *grid, double lux, lp_color color,
                      bool *traced)
{
    int size = grid->columns * grid->rows;
    memset(traced, 0, (size_t)size);
    lp_text_put(&c->text, "\"/>\n<path fill=\"%c\" d=\"", color);
    for (int i = 0; i < size; i++) {
        node n = { i % grid->columns, i / grid->columns };
        if (!traced[i] && grid->lux[i] >= lux && lux_at(grid, (node){ n.column + 1, n.row }) < lux)
            trace(c, panel, grid, lux, n, traced);
    }
}

static void draw_grid(lp_canvas *c, const lp_panel *panel, const lp_patchwork *floor, const lp_lux_grid *grid)
{
    bool *traced = LP_NEW(&c->arena, bool, grid->columns * grid->rows);
    if (!traced) return;
    const char *noun = grid->zone.generation ? "zone" : "room";
    lp_text_put(&c->text, "<clipPath id=\"lp-%s-%d\"><path d=\"", noun, floor->key);
    lp_path_rings(c, panel, floor->rings, floor->ring_count);
    lp_text_put(&c->text,
                "\"/></clipPath>\n<g clip-path=\"url(#lp-%s-%d)\" stroke=\"%c\" stroke-opacity=\"0.35\" "
                "stroke-width=\"%2\" stroke-linejoin=\"round\">\n<path fill=\"%c\" d=\"",
                noun, floor->key, ramp[0], lp_min(c->unit, c->scale / 40), ramp[0]);
    lp_path_rings(c, panel, floor->rings, floor->ring_count);
    for (int band = 1; band < BANDS; band++) draw_band(c, panel, grid, c->limits[band], ramp[band], traced);
    lp_lux_grid solids = *grid;
    solids.lux = grid->solid;
    if (solids.lux) draw_band(c, panel, &solids, 0.5, c->palette->floor, traced);
    lp_text_put(&c->text, "\"/></g>\n");
    lp_arena_release(&c->arena, traced);
}

static uint64_t order_of(const lp_lux_grid *grid)
{
    return grid->zone.generation ? (uint64_t)1 << 32 | grid->zone.slot : grid->room.slot;
}

const lp_lux_grid *lp_grid_of(const lp_panel *panel, const lp_patchwork *area, bool zone)
{
    if (!panel->map || panel->map->count == 0) return NULL;
    const lp_lux_grid *grid = panel->map->grids;
    uint64_t wanted = (uint64_t)zone << 32 | (uint32_t)area->key;
    for (int count = panel->map->count; count > 1; count -= count / 2)
        grid += order_of(grid + count / 2) <= wanted ? count / 2 : 0;
    return order_of(grid) == wanted ? grid : NULL;
}

// A small zone lies over a large one.
static void draw_zones(lp_canvas *c, const lp_panel *panel)
{
    lp_keyed_list order = { 0 };
    for (int32_t i = 0; i < panel->zones.count; i++)
        LP_PUSH(&c->arena, &order, (lp_keyed){ lp_number_key(-panel->zones.items[i].area), i });
    if (!lp_sort(&c->arena, order.items, order.count)) return;
    LP_EACH (const lp_keyed, next, order) {
        const lp_patchwork *zone = &panel->zones.items[next->value];
        if (lp_grid_of(panel, zone, true)) draw_grid(c, panel, zone, lp_grid_of(panel, zone, true));
        lp_text_put(&c->text, "<path class=\"zone\" d=\"");
        lp_path_rings(c, panel, zone->rings, 1);
        lp_text_put(&c->text, "\" fill=\"none\" stroke=\"%c\" stroke-width=\"%2\" stroke-dasharray=\"%2 %2\"/>\n",
                    c->palette->glass, 1.6 * c->unit, 7 * c->unit, 5 * c->unit);
    }
}

void lp_draw_maps(lp_canvas *c)
{
    choose_scale(c);
    LP_EACH (const lp_panel, panel, c->panels) {
        LP_EACH (const lp_patchwork, floor, panel->rooms)
            if (lp_grid_of(panel, floor, false)) draw_grid(c, panel, floor, lp_grid_of(panel, floor, false));
        draw_zones(c, panel);
    }
}

void lp_draw_legend(lp_canvas *c, lp_box box)
{
    double each = (box.max.x - box.min.x) / c->band_count, baseline = box.max.z + 19 * c->unit;
    const lp_drawing *d = c->drawing;
    bool factor = !d->tiles && d->outdoor_lux > 0;
    lp_text_put(&c->text, "<g id=\"lp-legend\" font-size=\"%1\" fill=\"%c\" text-anchor=\"middle\">\n",
                14 * c->unit, c->palette->ink);
    for (int band = 0; band < c->band_count; band++) {
        double x = box.min.x + band * each;
        lp_text_put(
            &c->text,
            "<rect x=\"%2\" y=\"%2\" width=\"%2\" height=\"%2\" fill=\"%c\" stroke=\"%c\" stroke-width=\"%2\"/>",
            x, box.min.z, each, box.max.z - box.min.z, lp_band_color(band, c->band_count), c->palette->faint,
            c->unit / 2);
        lp_text_put(&c->text, "<text x=\"%1\" y=\"%1\">%4</text>\n", x, baseline,
                    factor ? 100 * c->limits[band] / d->outdoor_lux : c->limits[band]);
    }
    lp_text_put(&c->text, "<text x=\"%1\" y=\"%1\" text-anchor=\"end\">%x</text></g>\n", box.max.x,
                d->tiles || factor ? baseline + 18 * c->unit : baseline,
                d->tiles ? d->tiles->unit
                : factor ? "% daylight factor"
                         : "lux");
}
