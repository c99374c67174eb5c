#include "solve/areas.h"

#include "base/polygon.h"
#include "base/status.h"
#include "solve/furniture.h"

// In a small room the border is at most this share of its width.
#define BORDER_SHARE 0.15

enum { MOST_POINTS = 10000000 };

typedef struct surveyor {
    const lp_plan *plan;
    const lp_work_plane *plane;
    lp_arena *arena;
    lp_areas *out;
    double points; // tried so far
} surveyor;

// 0.2 x 5^log10(d), where d is the longer side, or the shorter if the other is twice as long.
static double standard_spacing(lp_vec2 size)
{
    double shorter = lp_min(size.x, size.z), longer = lp_max(size.x, size.z);
    return lp_clamp(0.2 * pow(5, log10(longer >= 2 * shorter ? shorter : longer)), 0.05, 10);
}

// Puts points at the centres of the cells of a grid over the area, less its border. Settles the row's border and
// spacing.
static void lay_grid(surveyor *t, const lp_patchwork *area, const lp_level_def *level, lp_area_lux *figures)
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
                lp_add_plane_sensor(t->arena, &t->out->sensors, level, at, figures->height);
        }
    }
    figures->axis = frame.axis;
    figures->cell = (lp_vec2){ size.x / columns, size.z / rows };
    figures->spacing = lp_max(figures->cell.x, figures->cell.z);
    figures->columns = (int)lp_min(columns, MOST_POINTS);
    figures->rows = (int)lp_min(rows, MOST_POINTS);
}

// `floor` is NULL for a room that walls or other rooms fill.
static void add_row(surveyor *t, lp_area_lux row, const lp_patchwork *floor, const lp_level_def *level,
                    double height)
{
    lp_sensor_list *sensors = &t->out->sensors;
    lp_area area = { .first = sensors->count };
    row.height = height;
    row.watts = LP_UNSET;
    if (floor) {
        area.floor = *floor;
        area.in_room =
            row.zone &&
            lp_cells_tract_at(lp_plan_cells(t->plan, (int32_t)row.level.slot), floor->inside)->room >= 0;
        row.area = fabs(floor->area);
        // A winding corridor is narrower than its box, and the border must not swallow it. 2 A / P is the least
        // that its width can be.
        row.border = lp_min(row.border, 2 * BORDER_SHARE * 2 * row.area / floor->perimeter);
        lay_grid(t, floor, level, &row);
        if (sensors->count == area.first && !row.zone)
            lp_add_plane_sensor(t->arena, sensors, level, floor->inside, height);
    }
    area.row = row;
    area.end = sensors->count;
    LP_PUSH(t->arena, &t->out->list, area);
}

static void add_level(surveyor *t, lp_level_id id, const lp_contents *contents)
{
    const lp_plan *plan = t->plan;
    const lp_level_def *level = lp_level_get(plan->scene, id);
    lp_patchworks floors;
    if (!lp_trace_rooms(lp_plan_cells(plan, (int32_t)id.slot), t->arena, &floors)) return;
    int32_t next = 0;
    LP_EACH (const int32_t, slot, contents->of[LP_ROOMS]) {
        const lp_room_def *room = lp_slot_def(plan->scene, LP_ROOMS, *slot);
        const lp_patchwork *floor =
            next < floors.count && floors.items[next].key == *slot ? &floors.items[next++] : NULL;
        if (!floor && !room->has_floor) continue; // it is only a ceiling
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

static void leave_out_furniture(lp_areas *areas, const lp_scene *scene, lp_arena *arena)
{
    const bool *inside = lp_find_in_furniture(scene, &areas->sensors, arena);
    if (!inside) return;
    areas->sensors.count = 0;
    LP_EACH (lp_area, area, areas->list) {
        int32_t first = areas->sensors.count;
        for (int32_t i = area->first; i < area->end; i++)
            if (!inside[i]) areas->sensors.items[areas->sensors.count++] = areas->sensors.items[i];
        area->first = first;
        area->end = areas->sensors.count;
    }
}

lp_status lp_areas_lay(lp_areas *areas, lp_plan *plan, const lp_work_plane *plane, lp_arena *arena,
                       lp_error *error)
{
    *areas = (lp_areas){ 0 };
    LP_TRY(lp_work_plane_prepare(plan, plane, error));
    surveyor t = { plan, plane, arena, areas, 0 };
    const lp_contents *contents = lp_scene_contents(plan->scene, arena);
    for (lp_level_id id = { 0 }; contents && lp_level_next(plan->scene, &id);)
        if (!plane->level.generation || plane->level.slot == id.slot) add_level(&t, id, &contents[id.slot]);
    if (t.points > MOST_POINTS)
        return LP_REFUSE(error, "the grid would have %.0f points, and the limit is %d; give a wider spacing",
                         t.points, MOST_POINTS);
    if (!arena->failed) leave_out_furniture(areas, plan->scene, arena);
    return arena->failed ? LP_OUT_OF_MEMORY(error) : LP_OK;
}
