// Lux and power by room.
#include "base/boxtree.h"
#include "base/status.h"
#include "scene/fitting.h"
#include "scene/outdoors.h"
#include "solve/areas.h"

typedef struct tabulator {
    lp_arena arena;
    const lp_plan *plan;
    // The lamps that are on.
    lp_indices lamps, near;
    lp_boxtree lamp_tree;
} tabulator;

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

static lp_status tabulate(tabulator *t, lp_plan *plan, const lp_work_plane *plane, const lp_lux_options *options,
                          lp_lux_table *out, lp_error *error)
{
    lp_areas areas;
    LP_TRY(lp_areas_lay(&areas, plan, plane, &t->arena, error));
    if (!index_lamps(t)) return LP_OUT_OF_MEMORY(error);
    LP_EACH (lp_area, area, areas.list) {
        if (area->floor.ring_count > 0) area->row.watts = watts_over(t, &area->floor, area->row.level);
        if (area->row.zone && area->row.watts == 0) area->row.watts = LP_UNSET; // its light is paid for elsewhere
    }
    lp_reading *readings;
    lp_lux_summary summary = { 0 };
    LP_TRY(lp_read_sensors(plan, &areas.sensors, options, &t->arena, &readings, &summary, error));
    if (options->sharding.out) return LP_OK;
    lp_area_lux *rows = lp_allocate(&plan->allocator, (areas.list.count + 1) * sizeof *rows);
    if (!rows) return LP_OUT_OF_MEMORY(error);
    for (int32_t i = 0; i < areas.list.count; i++) {
        const lp_area *area = &areas.list.items[i];
        rows[i] = area->row;
        sum_up(&rows[i], readings + area->first, area->end - area->first);
    }
    *out = (lp_lux_table){ rows, areas.list.count, summary, plan->allocator };
    return LP_OK;
}

lp_status lp_lux_by_room(lp_plan *plan, const lp_work_plane *plane, const lp_lux_options *options,
                         lp_lux_table *out, lp_error *error)
{
    *out = (lp_lux_table){ 0 };
    tabulator t = { .arena = lp_arena_on(&plan->allocator), .plan = plan };
    lp_status status = tabulate(&t, plan, plane, options, out, error);
    lp_arena_clear(&t.arena);
    return status;
}

void lp_lux_table_free(lp_lux_table *table)
{
    lp_free(&table->allocator, table->rows);
    *table = (lp_lux_table){ 0 };
}
