// Rooms for a home that has none: the cells that its walls enclose.
#include "base/polygon.h"
#include "formats/sh3d/home.h"
#include "plan/loops.h"

// In m2. Anything smaller is a duct, or a gap between walls.
#define SMALLEST 0.5

static int32_t enclosed(const lp_tract *tract, const void *context)
{
    const lp_cells *cells = context;
    return tract->count == 0 && tract != cells->tracts.items ? (int32_t)(tract - cells->tracts.items) : -1;
}

// By tract: the side of the oldest wall that it touches, which stays the same as walls are moved and added. Each
// is twice the wall's slot, and one more for its right.
static int32_t *find_sponsors(lp_home *h, const lp_cells *cells)
{
    int32_t *sponsors = LP_NEW(&h->arena, int32_t, cells->tracts.count);
    for (int32_t i = 0; sponsors && i < cells->tracts.count; i++) sponsors[i] = INT32_MAX;
    for (int32_t e = 0; sponsors && e < cells->mesh.edge_count; e++) {
        lp_vec2 middle = lp_mix(lp_point_metres(lp_edge_start(&cells->mesh, e)),
                                lp_point_metres(lp_edge_end(&cells->mesh, e)), 0.5);
        for (int32_t m = cells->first_mark[e]; m >= 0; m = cells->marks[m].next) {
            lp_stroke stroke = cells->marks[m].stroke;
            const lp_shape *shape = &cells->shapes.items[lp_max_int(stroke.area, stroke.line)];
            int32_t *own = &sponsors[cells->tract_of[e / 3]];
            if (shape->kind != LP_SHAPE_BODY)
                *own = lp_min_int(*own, 2 * shape->slot + (lp_to_frame(shape->axis, middle).z > 0));
        }
    }
    return sponsors;
}

static void add_room(lp_home *h, lp_level_id level, const lp_patchwork *space, int32_t sponsor)
{
    lp_room_def room = lp_room_defaults();
    lp_ring *holes = LP_NEW(&h->arena, lp_ring, space->ring_count);
    for (const lp_ring *ring = space->rings; holes && ring < space->rings + space->ring_count; ring++)
        *(lp_polygon_area(ring->points, ring->count) > 0 ? &room.outline : &holes[room.holes.count++]) = *ring;
    room.holes.rings = holes;
    room.id = lp_home_free_id(h, LP_ROOMS,
                              lp_home_print(h, "%s-of-%s", sponsor % 2 ? "right" : "left",
                                            lp_def_id(lp_slot_def(h->scene, LP_WALLS, sponsor / 2))));
    room.name = lp_home_print(h, "Room %d", h->scene->stores[LP_ROOMS].count + 1);
    room.level = level;
    room.has_walls = false;
    lp_roll_add(&h->remarks[LP_FOUND_ROOM], room.name);
    if (lp_home_ok(h)) lp_home_check(h, NULL, lp_room_add(h->scene, &room, NULL, h->error));
}

void lp_home_find_rooms(lp_home *h, lp_level_id level)
{
    const lp_contents *contents = lp_scene_contents(h->scene, &h->arena);
    lp_cells cells;
    if (contents)
        lp_home_check(
            h, NULL,
            lp_cells_build(&cells, h->scene, lp_level_get(h->scene, level), &contents[level.slot], h->error));
    if (!contents || h->status != LP_OK) return;
    const int32_t *sponsors = find_sponsors(h, &cells);
    lp_patchworks spaces = { 0 };
    if (sponsors && lp_trace_loops(&cells, enclosed, &cells, &h->arena, &spaces))
        LP_EACH (const lp_patchwork, space, spaces)
            if (space->area >= SMALLEST && sponsors[space->key] != INT32_MAX)
                add_room(h, level, space, sponsors[space->key]);
    lp_arena_clear(&cells.arena);
}
