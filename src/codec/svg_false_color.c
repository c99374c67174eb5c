// Lux as filled contours, on a scale of round figures that rise by about half at each step.
#include "codec/canvas.h"

#include <string.h>

enum { BANDS = 12, STEPS_IN_DECADE = 6, LOWEST_STEP = -18, STEP_COUNT = 72 };

// It brightens all the way, so it reads in grey and to the colour-blind.
static const lp_color ramp[BANDS] = { 0x0b0d21, 0x1d1650, 0x3b1a73, 0x5e1f80, 0x84277f, 0xab3274,
                                      0xcf4660, 0xea6549, 0xf88d3c, 0xfcb644, 0xf9dc6b, 0xfdf7c3 };

static double step_lux(int step)
{
    static const double figures[STEPS_IN_DECADE] = { 1, 1.5, 2, 3, 5, 7.5 };
    int from_lowest = step - LOWEST_STEP, decade = from_lowest / STEPS_IN_DECADE + LOWEST_STEP / STEPS_IN_DECADE;
    return figures[from_lowest % STEPS_IN_DECADE] * pow(10, decade);
}

// The step at which the second band starts. The top band holds the brightest hundredth of the nodes, or a little
// more.
static int first_step(const lp_drawing *drawing)
{
    double limits[STEP_COUNT];
    int64_t counts[STEP_COUNT] = { 0 }, total = 0;
    for (int k = 0; k < STEP_COUNT; k++) limits[k] = step_lux(LOWEST_STEP + k);
    for (int m = 0; m < drawing->map_count; m++) {
        for (const lp_lux_grid *g = drawing->maps[m]->grids; g < drawing->maps[m]->grids + drawing->maps[m]->count;
             g++) {
            for (int i = 0; i < g->columns * g->rows; i++, total++) {
                int k = 0;
                while (k + 1 < STEP_COUNT && g->lux[i] >= limits[k + 1]) k++;
                counts[k]++;
            }
        }
    }
    int top = STEP_COUNT - 1;
    for (int64_t above = counts[top]; top > BANDS && above <= total / 100; above += counts[top]) top--;
    return LOWEST_STEP + top - (BANDS - 2);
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

static void draw_grid(lp_canvas *c, const lp_panel *panel, const lp_patchwork *floor, const lp_lux_grid *grid)
{
    int size = grid->columns * grid->rows;
    bool *traced = LP_NEW(&c->arena, bool, size);
    if (!traced) return;
    lp_text_put(&c->text, "<clipPath id=\"lp-room-%d\"><path d=\"", floor->key);
    lp_path_rings(c, panel, floor->rings, floor->ring_count);
    lp_text_put(&c->text, "\"/></clipPath>\n<g clip-path=\"url(#lp-room-%d)\">\n<path fill=\"%c\" d=\"",
                floor->key, ramp[0]);
    lp_path_rings(c, panel, floor->rings, floor->ring_count);
    for (int band = 1; band < BANDS; band++) {
        double lux = step_lux(c->first_step + band - 1);
        memset(traced, 0, (size_t)size);
        lp_text_put(&c->text, "\"/>\n<path fill=\"%c\" d=\"", ramp[band]);
        for (int i = 0; i < size; i++) {
            node n = { i % grid->columns, i / grid->columns };
            if (!traced[i] && grid->lux[i] >= lux && lux_at(grid, (node){ n.column + 1, n.row }) < lux)
                trace(c, panel, grid, lux, n, traced);
        }
    }
    lp_text_put(&c->text, "\"/></g>\n");
    lp_arena_release(&c->arena, traced);
}

const lp_lux_grid *lp_grid_of(const lp_panel *panel, const lp_patchwork *floor, int32_t *cursor)
{
    const lp_lux_map *map = panel->map;
    while (map && *cursor < map->count && map->grids[*cursor].room.slot < (uint32_t)floor->key) ++*cursor;
    return map && *cursor < map->count && map->grids[*cursor].room.slot == (uint32_t)floor->key
               ? &map->grids[*cursor]
               : NULL;
}

void lp_draw_maps(lp_canvas *c)
{
    c->first_step = first_step(c->drawing);
    LP_EACH (const lp_panel, panel, c->panels) {
        int32_t cursor = 0;
        LP_EACH (const lp_patchwork, floor, panel->rooms) {
            const lp_lux_grid *grid = lp_grid_of(panel, floor, &cursor);
            if (grid) draw_grid(c, panel, floor, grid);
        }
    }
}

void lp_draw_legend(lp_canvas *c, lp_box box)
{
    double each = (box.max.x - box.min.x) / BANDS, baseline = box.max.z + 19 * c->unit;
    lp_text_put(&c->text, "<g id=\"lp-legend\" font-size=\"%1\" fill=\"%c\" text-anchor=\"middle\">\n",
                14 * c->unit, c->palette->ink);
    for (int band = 0; band < BANDS; band++) {
        double x = box.min.x + band * each;
        lp_text_put(
            &c->text,
            "<rect x=\"%2\" y=\"%2\" width=\"%2\" height=\"%2\" fill=\"%c\" stroke=\"%c\" stroke-width=\"%2\"/>",
            x, box.min.z, each, box.max.z - box.min.z, ramp[band], c->palette->faint, c->unit / 2);
        lp_text_put(&c->text, "<text x=\"%1\" y=\"%1\">%4</text>\n", x, baseline,
                    band ? step_lux(c->first_step + band - 1) : 0);
    }
    lp_text_put(&c->text, "<text x=\"%1\" y=\"%1\" text-anchor=\"end\">lux</text></g>\n", box.max.x, baseline);
}
