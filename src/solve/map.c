// Lux over a whole work plane, to be drawn. Each room has a grid of its own, so no light is blended through a
// wall.
#include "base/polygon.h"
#include "base/status.h"
#include "plan/loops.h"
#include "solve/work_plane.h"

#include <string.h>

// About this many nodes on a level, but not so few that a room loses its shape, nor finer than this.
#define NODES 8000.0
#define NODES_IN_ROOM 25.0
#define FINEST 0.05

#define NONE (-1.0F)

typedef struct owned_map {
    lp_lux_map map;
    lp_arena arena;
} owned_map;

typedef struct mapper {
    lp_arena scratch;
    lp_sensor_list sensors;
    lp_indices nodes; // by sensor: which node of its grid it is
    lp_indices ends;  // by grid: where its sensors end
} mapper;

static void lay_grid(mapper *m, const lp_plan *plan, const lp_lux_map *map, const lp_patchwork *floor,
                     lp_lux_grid *grid)
{
    const lp_zone_def *zone = lp_zone_get(plan->scene, grid->zone);
    const lp_cells *cells = lp_plan_cells(plan, (int32_t)map->level.slot);
    const lp_level_def level =
        zone ? lp_level_for_zones(plan->scene, map->level) : *lp_level_get(plan->scene, map->level);
    // One more node all round, so that the contours run on to the walls.
    lp_vec2 size = lp_sub(floor->bounds.max, floor->bounds.min);
    grid->caption = LP_UNSET;
    grid->columns = (int)ceil(size.x / grid->spacing) + 2;
    grid->rows = (int)ceil(size.z / grid->spacing) + 2;
    grid->origin = lp_along(lp_mix(floor->bounds.min, floor->bounds.max, 0.5),
                            (lp_vec2){ grid->columns - 1, grid->rows - 1 }, -grid->spacing / 2);
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            lp_vec2 at = lp_along(grid->origin, (lp_vec2){ column, row }, grid->spacing);
            const lp_tract *tract = lp_cells_tract_at(cells, at);
            if (zone ? !lp_polygon_contains(zone->outline.points, zone->outline.count, at)
                     : tract->room != floor->key || !lp_tract_is_free(tract))
                continue;
            lp_add_plane_sensor(&m->scratch, &m->sensors, &level, at,
                                zone && lp_is_set(zone->height) ? zone->height : map->height);
            if (m->nodes.count < m->sensors.count) LP_PUSH(&m->scratch, &m->nodes, row * grid->columns + column);
        }
    }
    LP_PUSH(&m->scratch, &m->ends, m->sensors.count);
}

// The weighted mean of a node and its eight neighbours, of those that have a value. One that is far from the
// node's own may be behind a wall of a mesh, and is left out.
static float blend(const lp_lux_grid *grid, const float *values, int node)
{
    int row = node / grid->columns, column = node % grid->columns;
    float sum = 0, weights = 0, own = values[node];
    for (int r = lp_max_int(row - 1, 0); r <= lp_min_int(row + 1, grid->rows - 1); r++) {
        for (int c = lp_max_int(column - 1, 0); c <= lp_min_int(column + 1, grid->columns - 1); c++) {
            float value = values[r * grid->columns + c],
                  weight = (r == row ? 2.0F : 1.0F) * (c == column ? 2.0F : 1.0F);
            if (value == NONE || (own != NONE && (value > 2 * own || own > 2 * value))) continue;
            sum += weight * value;
            weights += weight;
        }
    }
    return weights > 0 ? sum / weights : NONE;
}

// Bounced light is smooth and carries the noise, so it is blurred a little; direct light is left as it is.
static void fill_grid(lp_lux_grid *grid, float *spare, const int32_t *nodes, const lp_reading *readings,
                      int32_t count)
{
    int size = grid->columns * grid->rows;
    for (int i = 0; i < size; i++) grid->lux[i] = spare[i] = NONE;
    for (int32_t i = 0; i < count; i++)
        if (!readings[i].in_solid) grid->lux[nodes[i]] = (float)lp_max(readings[i].lux - readings[i].direct, 0);
    for (int32_t i = 0; i < count; i++)
        if (!readings[i].in_solid) spare[nodes[i]] = blend(grid, grid->lux, nodes[i]);
    for (int32_t i = 0; i < count; i++)
        if (!readings[i].in_solid) grid->lux[nodes[i]] = blend(grid, spare, nodes[i]) + (float)readings[i].direct;
    for (int32_t i = 0; i < count && grid->solid; i++) grid->solid[nodes[i]] = readings[i].in_solid;
    for (int pass = 0; pass < 3; pass++) {
        memcpy(spare, grid->lux, (size_t)size * sizeof *spare);
        for (int i = 0; i < size; i++)
            if (spare[i] == NONE) grid->lux[i] = blend(grid, spare, i);
    }
    for (int i = 0; i < size; i++) grid->lux[i] = fmaxf(grid->lux[i], 0);
}

static lp_status make_map(mapper *m, lp_plan *plan, const lp_lux_options *options, owned_map *owned,
                          lp_error *error)
{
    lp_lux_map *map = &owned->map;
    lp_patchworks floors;
    if (!lp_trace_rooms(lp_plan_cells(plan, (int32_t)map->level.slot), &m->scratch, &floors))
        return LP_OUT_OF_MEMORY(error);
    int32_t rooms = floors.count;
    LP_EACH_ITEM (const lp_zone_def, zone, plan->scene, LP_ZONES) {
        lp_patchwork area = lp_zone_patchwork(zone, zone_slot);
        if (zone->level.slot == map->level.slot &&
            lp_cells_tract_at(lp_plan_cells(plan, (int32_t)map->level.slot), area.inside)->room < 0)
            LP_PUSH(&m->scratch, &floors, area);
    }
    map->grids = LP_NEW(&owned->arena, lp_lux_grid, floors.count);
    if (!map->grids || !LP_RESERVE(&m->scratch, &m->nodes, 1)) return LP_OUT_OF_MEMORY(error);
    double area = 0;
    LP_EACH (const lp_patchwork, floor, floors) area += floor->area;
    LP_EACH (const lp_patchwork, floor, floors) {
        lp_vec2 size = lp_sub(floor->bounds.max, floor->bounds.min);
        lp_lux_grid *grid = &map->grids[map->count++];
        if (map->count <= rooms)
            grid->room =
                (lp_room_id){ (uint32_t)floor->key, lp_slot_generation(plan->scene, LP_ROOMS, floor->key) };
        else
            grid->zone =
                (lp_zone_id){ (uint32_t)floor->key, lp_slot_generation(plan->scene, LP_ZONES, floor->key) };
        grid->spacing = lp_max(sqrt(lp_min(area / NODES, floor->area / NODES_IN_ROOM)),
                               lp_max(FINEST, lp_max(size.x, size.z) / 1000));
        lay_grid(m, plan, map, floor, grid);
    }
    lp_reading *readings;
    lp_lux_summary summary = { 0 };
    LP_TRY(lp_read_sensors(plan, &m->sensors, options, &m->scratch, &readings, &summary, error));
    map->error = summary.error;
    for (int32_t i = 0, first = 0; i < map->count; first = m->ends.items[i++]) {
        lp_lux_grid *grid = &map->grids[i];
        float *spare = LP_NEW(&m->scratch, float, grid->columns * grid->rows);
        grid->lux = LP_NEW(&owned->arena, float, grid->columns * grid->rows);
        if (grid->zone.generation) grid->solid = LP_NEW(&owned->arena, float, grid->columns * grid->rows);
        if (!spare || owned->arena.failed) return LP_OUT_OF_MEMORY(error);
        fill_grid(grid, spare, m->nodes.items + first, readings + first, m->ends.items[i] - first);
        lp_arena_release(&m->scratch, spare);
    }
    return LP_OK;
}

lp_status lp_lux_map_create(lp_plan *plan, const lp_work_plane *plane, const lp_lux_options *options,
                            lp_lux_map **out, lp_error *error)
{
    *out = NULL;
    LP_TRY(lp_work_plane_prepare(plan, plane, error));
    if (!plane->level.generation) return LP_REFUSE(error, "a map is of one level; name it in the work plane");
    lp_arena arena = lp_arena_on(&plan->allocator);
    owned_map *owned = LP_NEW(&arena, owned_map, 1);
    if (!owned) return LP_OUT_OF_MEMORY(error);
    *owned = (owned_map){ { .level = plane->level, .height = plane->height }, arena };
    mapper m = { .scratch = lp_arena_on(&plan->allocator) };
    lp_status status = make_map(&m, plan, options, owned, error);
    lp_arena_clear(&m.scratch);
    if (status == LP_OK)
        *out = &owned->map;
    else
        lp_lux_map_destroy(&owned->map);
    return status;
}

// The table lists them in the same order.
void lp_lux_map_caption(lp_lux_map *map, const lp_scene *scene, const lp_lux_table *table)
{
    lp_lux_grid *next = map->grids;
    for (const lp_area_lux *row = table->rows; row < table->rows + table->count && next < map->grids + map->count;
         row++) {
        const void *own =
            row->zone ? (const void *)lp_zone_get(scene, next->zone) : lp_room_get(scene, next->room);
        if (own && lp_def_id(own) == row->id) next++->caption = row->points ? row->mean : LP_UNSET;
    }
}

void lp_lux_map_destroy(lp_lux_map *map)
{
    if (map) lp_arena_clear(&((owned_map *)map)->arena);
}
