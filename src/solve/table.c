// Lux by room, on grids in the manner of EN 12464-1.
#include "base/boxtree.h"
#include "base/polygon.h"
#include "base/status.h"
#include "plan/loops.h"
#include "scene/fitting.h"
#include "scene/outdoors.h"
#include "solve/work_plane.h"

// In a small room the border is at most this share of its width.
#define BORDER_SHARE 0.15

enum { MOST_POINTS = 10000000 };

typedef struct tabulator {
    lp_arena arena;
    const lp_work_plane *plane;
    LP_ARRAY(lp_area_lux) rows;
    lp_indices ends; // by row: where its sensors end
    lp_sensor_list sensors;
    double points; // tried so far
    const lp_plan *plan;
    // The lamps that are on.
    lp_indices lamps, near;
    lp_boxtree lamp_tree;
} tabulator;

// 0.2 x 5^log10(d), where d is the longer side, or the shorter if the other is twice as long.
static double standard_spacing(lp_vec2 size)
{
    double shorter = lp_min(size.x, size.z), longer = lp_max(size.x, size.z);
    return lp_clamp(0.2 * pow(5, log10(longer >= 2 * shorter ? shorter : longer)), 0.05, 10);
}

// Puts points at the centres of the cells of a grid over the area, less its border. Settles the row's border and
// spacing.
static void lay_grid(tabulator *t, const lp_patchwork *area, const lp_level_def *level, lp_area_lux *figures)
{
    lp_frame frame = { area->inside, lp_longest_edge(area->rings, area->ring_count) };
    lp_box extent = lp_rings_extent(area->rings, area->ring_count, frame);
    double border = figures->border =
        lp_min(figures->border, BORDER_SHARE * lp_min(extent.max.x - extent.min.x, extent.max.z - extent.min.z));
    extent = lp_box_grown(extent, -border);
    lp_vec2 size = lp_sub(extent.max, extent.min);
    double spacing = lp_is_set(t->plane->spacing) ? t->plane->spacing : standard_spacing(size);
    // The small allowance keeps a side that is a whole number of spacings from gaining a cell by rounding.
    double columns = lp_max(ceil(size.x / spacing - 1e-3), 1), rows = lp_max(ceil(size.z / spacing - 1e-3), 1);
    t->points += columns * rows;
    for (int row = 0; row < rows && t->points <= MOST_POINTS; row++) {
        for (int column = 0; column < columns; column++) {
            lp_vec2 at = lp_from_frame(frame, extent.min.x + size.x * (column + 0.5) / columns,
                                       extent.min.z + size.z * (row + 0.5) / rows);
            if (lp_patchwork_clearance(area, at) > lp_max(border - 1e-3, 1e-3))
                lp_add_plane_sensor(&t->arena, &t->sensors, level, at, figures->height);
        }
    }
    figures->spacing = lp_max(size.x / columns, size.z / rows);
    figures->columns = (int)lp_min(columns, MOST_POINTS);
    figures->rows = (int)lp_min(rows, MOST_POINTS);
}

static bool index_lamps(tabulator *t)
{
    LP_ARRAY(lp_box) boxes = { 0 };
    LP_EACH_ITEM (const lp_light_def, light, t->plan->scene, LP_LIGHTS) {
        lp_vec2 at = lp_on_plan(lp_light_centre(light));
        if (!lp_light_is_lit(t->plan->scene, light)) continue;
        LP_PUSH(&t->arena, &t->lamps, light_slot);
        LP_PUSH(&t->arena, &boxes, (lp_box){ at, at });
    }
    return !t->arena.failed && lp_boxtree_build(&t->lamp_tree, &t->arena, boxes.items, boxes.count);
}

// Of the lamps whose centres are over the area or on its walls.
static double watts_over(tabulator *t, const lp_patchwork *area, lp_level_id level)
{
    const double on_wall = 0.002;
    double total = 0;
    lp_boxtree_find(&t->lamp_tree, lp_box_grown(area->bounds, on_wall), &t->arena, &t->near);
    LP_EACH (const int32_t, index, t->near) {
        int32_t slot = t->lamps.items[*index];
        const lp_light_def *light = lp_slot_def(t->plan->scene, LP_LIGHTS, slot);
        if (t->plan->now.pools[slot]->region.level.slot != level.slot ||
            lp_patchwork_clearance(area, lp_on_plan(lp_light_centre(light))) < -on_wall)
            continue;
        double watts = lp_light_watts(t->plan->scene, light);
        if (!lp_is_set(watts)) return LP_UNSET;
        total += watts * lp_light_level(t->plan->scene, light);
    }
    return total;
}

// `area` is NULL for a room that walls or other rooms fill.
static void add_row(tabulator *t, lp_area_lux row, const lp_patchwork *area, const lp_level_def *level,
                    double height)
{
    int32_t first = t->sensors.count;
    row.watts = area ? watts_over(t, area, row.level) : LP_UNSET;
    if (row.zone && row.watts == 0) row.watts = LP_UNSET; // its light is paid for elsewhere
    row.height = height;
    if (area) {
        row.area = fabs(area->area);
        // A winding corridor is narrower than its box, and the border must not swallow it. 2 A / P is the least
        // that its width can be.
        row.border = lp_min(row.border, 2 * BORDER_SHARE * 2 * row.area / area->perimeter);
        lay_grid(t, area, level, &row);
        if (t->sensors.count == first && !row.zone)
            lp_add_plane_sensor(&t->arena, &t->sensors, level, area->inside, height);
    }
    LP_PUSH(&t->arena, &t->rows, row);
    LP_PUSH(&t->arena, &t->ends, t->sensors.count);
}

static void add_level(tabulator *t, const lp_plan *plan, lp_level_id id, const lp_contents *contents)
{
    const lp_level_def *level = lp_level_get(plan->scene, id);
    lp_patchworks floors;
    if (!lp_trace_rooms(lp_plan_cells(plan, (int32_t)id.slot), &t->arena, &floors)) return;
    int32_t next = 0;
    LP_EACH (const int32_t, slot, contents->of[LP_ROOMS]) {
        const lp_room_def *room = lp_slot_def(plan->scene, LP_ROOMS, *slot);
        const lp_patchwork *floor =
            next < floors.count && floors.items[next].key == *slot ? &floors.items[next++] : NULL;
        add_row(t,
                (lp_area_lux){ room->id, room->name, id, false, .target = room->target_lux,
                               .border = t->plane->border },
                floor, level, t->plane->height);
    }
    const lp_level_def open = lp_level_for_zones(plan->scene, id);
    LP_EACH (const int32_t, slot, contents->of[LP_ZONES]) {
        const lp_zone_def *zone = lp_slot_def(plan->scene, LP_ZONES, *slot);
        lp_patchwork area = lp_zone_patchwork(zone, *slot);
        add_row(
            t, (lp_area_lux){ zone->id, zone->name, id, true, .target = zone->target_lux, .border = zone->border },
            &area, &open, lp_is_set(zone->height) ? zone->height : t->plane->height);
    }
}

static void sum_up(lp_area_lux *row, const lp_reading *readings, int32_t count)
{
    for (const lp_reading *r = readings; r < readings + count; r++) {
        if (r->in_solid) continue;
        row->min = row->points++ ? lp_min(row->min, r->lux) : r->lux;
        row->max = lp_max(row->max, r->lux);
        row->mean += r->lux;
    }
    if (row->points) row->mean /= row->points;
    if (row->mean > 0) row->uniformity = row->min / row->mean;
}

static lp_status tabulate(tabulator *t, lp_plan *plan, const lp_lux_options *options, lp_lux_table *out,
                          lp_error *error)
{
    const lp_contents *contents = index_lamps(t) ? lp_scene_contents(plan->scene, &t->arena) : NULL;
    for (lp_level_id id = { 0 }; contents && lp_level_next(plan->scene, &id);)
        if (!t->plane->level.generation || t->plane->level.slot == id.slot)
            add_level(t, plan, id, &contents[id.slot]);
    if (t->points > MOST_POINTS)
        return LP_REFUSE(error, "the grid would have %.0f points, and the limit is %d; give a wider spacing",
                         t->points, MOST_POINTS);
    lp_reading *readings;
    lp_lux_summary summary;
    LP_TRY(lp_read_sensors(plan, &t->sensors, options, &t->arena, &readings, &summary, error));
    lp_area_lux *rows = lp_allocate(&plan->allocator, (t->rows.count + 1) * sizeof *rows);
    if (!rows) return LP_OUT_OF_MEMORY(error);
    for (int32_t i = 0, first = 0; i < t->rows.count; first = t->ends.items[i++]) {
        rows[i] = t->rows.items[i];
        sum_up(&rows[i], readings + first, t->ends.items[i] - first);
    }
    *out = (lp_lux_table){ rows, t->rows.count, summary, plan->allocator };
    return LP_OK;
}

lp_status lp_lux_by_room(lp_plan *plan, const lp_work_plane *plane, const lp_lux_options *options,
                         lp_lux_table *out, lp_error *error)
{
    *out = (lp_lux_table){ 0 };
    LP_TRY(lp_work_plane_prepare(plan, plane, error));
    tabulator t = { .arena = lp_arena_on(&plan->allocator), .plane = plane, .plan = plan };
    lp_status status = tabulate(&t, plan, options, out, error);
    lp_arena_clear(&t.arena);
    return status;
}

void lp_lux_table_free(lp_lux_table *table)
{
    lp_free(&table->allocator, table->rows);
    *table = (lp_lux_table){ 0 };
}
