// Each room's name, where it is clearest of walls and lamps.
#include "base/sort.h"
#include "codec/canvas.h"

#define LETTER 0.57 // a letter's width, in ems; wide enough for the common sans-serif faces
#define SMALLEST 5  // pixels; smaller type is left out
enum { TRIES = 13, MOST_LAMPS = 32 };

typedef struct label {
    const lp_patchwork *floor;
    lp_vec2 lamps[MOST_LAMPS];
    int lamp_count;
    lp_vec2 half; // of its box, in metres
} label;

// How far the box at p is from the walls, or from the lamps where they are nearer; and how far from the walls
// alone.
static double elbow_room(const label *l, lp_vec2 p, double *from_walls)
{
    double reach = lp_max(l->half.x - l->half.z, 0), least = INFINITY;
    for (int i = -2; i <= 2; i++)
        least = lp_min(least, lp_patchwork_clearance(l->floor, (lp_vec2){ p.x + reach * i / 2, p.z }) - l->half.z);
    *from_walls = least;
    for (int i = 0; i < l->lamp_count && least > 0; i++) {
        double gap = lp_max(fabs(l->lamps[i].x - p.x) - l->half.x, fabs(l->lamps[i].z - p.z) - l->half.z);
        least = lp_min(least, lp_max(2 * gap, 1e-3 * (1 + gap)));
    }
    return least;
}

// False if the box fits nowhere. Of places that are roomy enough, it takes the one nearest the middle.
static bool place(const label *l, lp_vec2 *best)
{
    lp_box box = l->floor->bounds;
    lp_vec2 middle = lp_mix(box.min, box.max, 0.5);
    double best_score = -INFINITY, best_walls = -1;
    for (int i = 0; i < TRIES * TRIES; i++) {
        int row = i / TRIES, column = i % TRIES;
        lp_vec2 p = { box.min.x + (box.max.x - box.min.x) * (column + 0.5) / TRIES,
                      box.min.z + (box.max.z - box.min.z) * (row + 0.5) / TRIES };
        double walls, pull = 0.02 * lp_distance(p, middle);
        if (2 * l->half.z - pull <= best_score) continue;
        double score = lp_min(elbow_room(l, p, &walls), 2 * l->half.z) - pull - (walls < 0 ? 1e3 : 0);
        if (score <= best_score) continue;
        best_score = score;
        best_walls = walls;
        *best = p;
    }
    return best_walls >= 0;
}

static void draw_label(lp_canvas *c, const lp_panel *panel, label *l, const char *name, const lp_lux_grid *grid)
{
    double lux = grid ? grid->caption : LP_UNSET;
    double size = lp_min(18 * c->unit, 0.42 * c->scale);
    lp_vec2 at = l->floor->inside;
    while (size >= SMALLEST) {
        l->half = (lp_vec2){ (LETTER * lp_max(lp_utf8_length(name), 5.5) + 1.3) * size / 2 / c->scale,
                             1.3 * size / c->scale };
        if (place(l, &at)) break;
        size *= 0.85;
    }
    if (size < SMALLEST) return;
    at = lp_on_page(c, panel, at);
    // The floor under a name may be anything from black to white.
    lp_vec2 half = lp_scale(l->half, c->scale);
    lp_text_put(&c->text,
                "<rect x=\"%1\" y=\"%1\" width=\"%1\" height=\"%1\" rx=\"%1\" fill=\"%c\" fill-opacity=\"0.62\"/>",
                at.x - half.x, at.z - half.z, 2 * half.x, 2 * half.z, 0.45 * size, c->palette->page);
    lp_text_put(&c->text, "<text x=\"%1\" y=\"%1\" font-size=\"%1\">%x</text>", at.x, at.z - 0.1 * size, size,
                name);
    lp_text_put(&c->text, "<text x=\"%1\" y=\"%1\" font-size=\"%1\" fill-opacity=\"0.8\">", at.x,
                at.z + 0.88 * size, 0.76 * size);
    if (lp_is_set(lux) && c->drawing->outdoor_lux > 0)
        lp_text_put(&c->text, "%2%%</text>\n", 100 * lux / c->drawing->outdoor_lux);
    else if (lp_is_set(lux))
        lp_text_put(&c->text, lux < 10 ? "%1 lx</text>\n" : "%0 lx</text>\n", lux);
    else
        lp_text_put(&c->text, "%1 m\xc2\xb2</text>\n", l->floor->area);
}

void lp_draw_labels(lp_canvas *c, const lp_panel *panel)
{
    lp_keyed_list lamps = { 0 }; // by room
    LP_EACH (const int32_t, slot, panel->lights) {
        int32_t room = lp_cells_tract_at(panel->cells, c->plan->now.pools[*slot]->region.centre)->room;
        if (room >= 0) LP_PUSH(&c->arena, &lamps, (lp_keyed){ (uint64_t)room, *slot });
    }
    if (!lp_sort(&c->arena, lamps.items, lamps.count)) return;

    lp_text_put(&c->text, "<g class=\"names\" text-anchor=\"middle\" fill=\"%c\">\n", c->palette->ink);
    int32_t next_lamp = 0;
    LP_EACH (const lp_patchwork, floor, panel->rooms) {
        label l = { .floor = floor };
        for (; next_lamp < lamps.count && lamps.items[next_lamp].key <= (uint64_t)floor->key; next_lamp++)
            if (l.lamp_count < MOST_LAMPS)
                l.lamps[l.lamp_count++] = c->plan->now.pools[lamps.items[next_lamp].value]->region.centre;
        const lp_room_def *room = lp_slot_def(c->scene, LP_ROOMS, floor->key);
        draw_label(c, panel, &l, room->name ? room->name : room->id, lp_grid_of(panel, floor, false));
    }
    LP_EACH (const lp_patchwork, area, panel->zones) {
        const lp_zone_def *zone = lp_slot_def(c->scene, LP_ZONES, area->key);
        const lp_lux_grid *grid = lp_grid_of(panel, area, true);
        if (!grid) continue;
        label l = { .floor = area };
        for (int32_t i = 0; i < panel->lights.count && l.lamp_count < MOST_LAMPS; i++) {
            lp_vec2 at = l.lamps[l.lamp_count] = c->plan->now.pools[panel->lights.items[i]]->region.centre;
            l.lamp_count += lp_boxes_meet(area->bounds, (lp_box){ at, at });
        }
        draw_label(c, panel, &l, zone->name ? zone->name : zone->id, grid);
    }
    lp_text_put(&c->text, "</g>\n");
}
