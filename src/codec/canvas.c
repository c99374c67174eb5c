// Where everything goes on the page.
#include "codec/canvas.h"

#include "base/polygon.h"

enum { USUAL_SIZE = 1600, SMALLEST = 200, LARGEST = 16384, MOST_PIXELS = 100000000 };

// In units.
#define MARGIN 56.0
#define HEADING 44.0
#define FOOTER 64.0
#define LEGEND 56.0
#define NOTE 19.0

void lp_path_to(lp_canvas *canvas, const lp_panel *panel, const char *command, lp_vec2 p)
{
    p = lp_on_page(canvas, panel, p);
    lp_text_put(&canvas->text, "%s%2 %2", command, p.x, p.z);
}

void lp_path_rings(lp_canvas *canvas, const lp_panel *panel, const lp_ring *rings, int count)
{
    for (const lp_ring *ring = rings; ring < rings + count; ring++) {
        for (int i = 0; i < ring->count; i++) lp_path_to(canvas, panel, i ? "L" : "M", ring->points[i]);
        lp_text_put(&canvas->text, "Z");
    }
}

void lp_path_tracts(lp_canvas *canvas, const lp_panel *panel, lp_tract_key *key)
{
    lp_arena arena = lp_arena_on(&canvas->arena.allocator);
    lp_patchworks found;
    if (!lp_trace_loops(panel->cells, key, canvas->scene, &arena, &found))
        canvas->text.failed = true;
    else if (found.count > 0)
        lp_path_rings(canvas, panel, found.items->rings, found.items->ring_count);
    lp_arena_clear(&arena);
}

// The section is shown whole, unless it is a site that would dwarf the part that is lit and measured.
static lp_box with_section(const lp_canvas *c, const lp_panel *panel, lp_box box)
{
    LP_EACH (const int32_t, slot, panel->pieces) {
        lp_ring footprint = ((const lp_mesh_def *)lp_slot_def(c->scene, LP_MESHES, *slot))->footprint;
        if (lp_box_is_empty(panel->cells->bounds))
            box = lp_box_union(box, lp_polygon_box(footprint.points, footprint.count));
    }
    lp_box section = LP_EMPTY_BOX;
    LP_EACH (const lp_section_line, cut, panel->cuts)
        section = lp_box_union(section, lp_box_around(cut->ends[0], cut->ends[1], 0));
    if (lp_box_is_empty(section)) return box;
    LP_EACH (const int32_t, slot, panel->lights) box = lp_box_with(box, c->plan->now.pools[*slot]->region.centre);
    bool dwarfs =
        !lp_box_is_empty(box) && lp_distance(section.min, section.max) > 4 * lp_distance(box.min, box.max) + 30;
    return dwarfs ? lp_box_grown(box, 5) : lp_box_union(box, section);
}

// The building, with room for doors that swing outward.
static lp_box whole_of(const lp_canvas *c, const lp_panel *panel)
{
    lp_box box = panel->cells->bounds;
    LP_EACH (const lp_patchwork, zone, panel->zones) box = lp_box_union(box, zone->bounds);
    box = with_section(c, panel, box);
    LP_EACH (const lp_aperture, a, panel->cells->apertures) {
        double swing = a->swings_out ? a->high - a->low : 0;
        box = lp_box_with(box,
                          lp_add(panel->cells->centre,
                                 lp_from_frame(a->frame, 0, a->opens_front ? a->front + swing : a->back - swing)));
    }
    return lp_box_is_empty(box) ? (lp_box){ { 0, 0 }, { 1, 1 } } : lp_box_grown(box, 0.05);
}

static void list_panels(lp_canvas *c)
{
    const lp_drawing *drawing = c->drawing;
    int32_t *panel_of = LP_NEW(&c->arena, int32_t, lp_slot_count(c->scene, LP_LEVELS));
    for (lp_level_id id = { 0 }; panel_of && lp_level_next(c->scene, &id);) {
        if (drawing->level.generation && drawing->level.slot != id.slot) continue;
        lp_panel panel = { .level = id, .cells = lp_plan_cells(c->plan, (int32_t)id.slot) };
        lp_cut_meshes(c, &panel);
        for (int i = 0; i < drawing->map_count; i++)
            if (drawing->maps[i]->level.slot == id.slot && drawing->maps[i]->level.generation == id.generation)
                panel.map = drawing->maps[i];
        lp_trace_rooms(panel.cells, &c->arena, &panel.rooms);
        LP_PUSH(&c->arena, &c->panels, panel);
        panel_of[id.slot] = c->panels.count;
    }
    LP_EACH_ITEM (const void, light, c->scene, LP_LIGHTS) {
        lp_level_id level = c->plan->now.pools[light_slot]->region.level;
        if (!c->arena.failed && level.generation && panel_of[level.slot])
            LP_PUSH(&c->arena, &c->panels.items[panel_of[level.slot] - 1].lights, light_slot);
    }
    LP_EACH_ITEM (const lp_zone_def, zone, c->scene, LP_ZONES)
        if (!c->arena.failed && panel_of[zone->level.slot])
            LP_PUSH(&c->arena, &c->panels.items[panel_of[zone->level.slot] - 1].zones,
                    lp_zone_patchwork(zone, zone_slot));
    LP_EACH (lp_panel, panel, c->panels) panel->view = c->cropped ? drawing->view : whole_of(c, panel);
    // The horizon goes round the building.
    for (lp_panel *p = c->panels.items; drawing->sun_paths && !c->cropped && p < c->panels.items + c->panels.count;
         p++) {
        lp_vec2 middle = lp_mix(p->view.min, p->view.max, 0.5);
        p->view = lp_box_around(middle, middle, 0.6 * lp_distance(p->view.min, p->view.max));
    }
    if (drawing->tag_lamps) lp_schedule_build(&c->schedule, c->scene, &c->arena);
}

static lp_status check_drawing(const lp_canvas *c, lp_error *error)
{
    const lp_drawing *d = c->drawing;
    if (d->level.generation && !lp_level_get(c->scene, d->level))
        return LP_FAIL(error, LP_STALE_ID, "the level to draw was removed; use a current id");
    if (c->scene->stores[LP_LEVELS].count == 0) return LP_REFUSE(error, "levels: there are none to draw; add one");
    if ((d->width && (d->width < SMALLEST || d->width > LARGEST)) ||
        (d->height && (d->height < SMALLEST || d->height > LARGEST)) ||
        (int64_t)d->width * d->height > MOST_PIXELS)
        return LP_REFUSE(error, "the picture's size is out of range; give %d to %d pixels a side, and %d in all",
                         SMALLEST, LARGEST, MOST_PIXELS);
    if (d->tiles && (d->tiles->limits.count < 2 || d->tiles->limits.count > LP_BANDS))
        return LP_REFUSE(error, "the tiles have %d limits; give 2 to %d", d->tiles->limits.count, LP_BANDS);
    if (d->sun_paths && !lp_scene_has_site(c->scene))
        return LP_REFUSE(error, "site: the sun's paths need one; give a latitude and a longitude");
    if (!c->cropped) return LP_OK;
    lp_vec2 size = lp_sub(d->view.max, d->view.min);
    if (!(size.x >= 0.1 && size.z >= 0.1 && size.x <= LP_FURTHEST && size.z <= LP_FURTHEST))
        return LP_REFUSE(error,
                         "the view is empty or under 0.1 m across; give its least x and z, then its greatest");
    if (!d->level.generation && c->scene->stores[LP_LEVELS].count > 1)
        return LP_REFUSE(error, "a view is of one level, and there are several; name one");
    return LP_OK;
}

// The levels share one scale, in a grid of equal slots with as many columns as makes them largest.
lp_status lp_lay_out(lp_canvas *c, lp_error *error)
{
    const lp_drawing *d = c->drawing;
    c->cropped = !lp_same(d->view.min, (lp_vec2){ 0 }) || !lp_same(d->view.max, (lp_vec2){ 0 });
    LP_TRY(check_drawing(c, error));
    c->band_count = d->tiles ? d->tiles->limits.count : d->map_count > 0 ? LP_BANDS : 0;
    for (int i = 0; d->tiles && i < c->band_count; i++) c->limits[i] = d->tiles->limits.values[i];
    list_panels(c);
    if (c->arena.failed) return LP_OUT_OF_MEMORY(error);
    lp_vec2 slot = { 0 };
    LP_EACH (const lp_panel, panel, c->panels)
        slot = (lp_vec2){ lp_max(slot.x, panel->view.max.x - panel->view.min.x),
                          lp_max(slot.z, panel->view.max.z - panel->view.min.z) };

    // A side that is not given is at most this, and is then trimmed to fit.
    lp_vec2 page = { d->width    ? d->width
                     : d->height ? lp_min(2 * d->height, 10000)
                                 : USUAL_SIZE,
                     d->height  ? d->height
                     : d->width ? lp_min(2 * d->width, 6000)
                                : USUAL_SIZE };
    c->unit = sqrt(page.x * page.z / (d->width && d->height ? 0.75 : d->width || d->height ? 2 : 1)) / USUAL_SIZE;
    c->unit = lp_min(lp_max(c->unit, sqrt(c->unit)), lp_min(page.x, page.z) / 700);
    if (d->for_page) c->unit *= d->tiles ? 1.7 : 1.4;
    c->margin = MARGIN * c->unit * (d->for_page ? 0.4 : 1);
    double heading = d->for_page ? 0 : HEADING * c->unit,
           title = c->scene->settings->title && c->panels.count > 1 ? heading : 0;
    double footer =
        c->unit * (FOOTER + (c->band_count ? LEGEND : 0)) + lp_min(c->unit * NOTE * d->notes.count, page.z / 4);
    lp_vec2 room = { page.x - c->margin, page.z - c->margin - footer - title };
    int columns = 1, rows = c->panels.count;
    c->scale = 0;
    for (int n = 1; n <= c->panels.count; n++) {
        int down = (c->panels.count + n - 1) / n;
        double scale =
            lp_min((room.x / n - c->margin) / slot.x, (room.z / down - c->margin / 2 - heading) / slot.z);
        if (scale <= c->scale * 0.999) continue;
        c->scale = scale;
        columns = n;
        rows = down;
    }
    if (c->scale <= 0)
        return LP_REFUSE(error, "%d levels do not fit on a picture of this size; name one", c->panels.count);

    lp_vec2 pitch = { slot.x * c->scale + c->margin, slot.z * c->scale + c->margin / 2 + heading };
    c->width =
        d->width ? d->width : ceil(lp_max(page.x - room.x + columns * pitch.x, lp_min(page.x, 900 * c->unit)));
    c->height = d->height ? d->height : ceil(page.z - room.z + rows * pitch.z);
    c->footer = c->height - footer;
    lp_vec2 first = { (c->width - columns * pitch.x + c->margin) / 2,
                      (c->footer + title - rows * pitch.z + c->margin / 2) / 2 + heading };
    for (int i = 0; i < c->panels.count; i++) {
        int column = i % columns, row = i / columns;
        c->panels.items[i].corner = (lp_vec2){ first.x + column * pitch.x, first.z + row * pitch.z };
    }
    return LP_OK;
}
