#include "plan/loops.h"

#include "base/polygon.h"
#include "base/sort.h"

typedef struct tracer {
    const lp_cells *cells;
    lp_arena *arena;
    int32_t *keys; // by tract
    bool *traced;  // by edge
    lp_points points;
    lp_keyed_list loops; // each one's key, and its place in `ends`
    lp_indices ends, tracts;
} tracer;

static int32_t key_at(const tracer *t, int32_t edge)
{
    return edge < 0 ? -1 : t->keys[t->cells->tract_of[edge / 3]];
}

static void trace(tracer *t, int32_t first)
{
    const lp_triangulation *mesh = &t->cells->mesh;
    int32_t key = key_at(t, first), edge = first;
    do {
        int32_t next = lp_next_edge(edge);
        while (key_at(t, mesh->twin[next]) == key) next = lp_next_edge(mesh->twin[next]);
        lp_point corner = lp_edge_start(mesh, next);
        if (lp_orient(lp_edge_start(mesh, edge), corner, lp_edge_end(mesh, next)) != 0)
            LP_PUSH(t->arena, &t->points, lp_cells_place(t->cells, corner));
        t->traced[edge] = true;
        edge = next;
    } while (edge != first);
    LP_PUSH(t->arena, &t->loops, (lp_keyed){ (uint64_t)key, t->ends.count });
    LP_PUSH(t->arena, &t->ends, t->points.count);
    LP_PUSH(t->arena, &t->tracts, t->cells->tract_of[first / 3]);
}

bool lp_trace_loops(const lp_cells *cells, lp_tract_key *key, const void *context, lp_arena *arena,
                    lp_patchworks *out)
{
    tracer t = { cells, arena, LP_NEW(arena, int32_t, cells->tracts.count),
                 .traced = LP_NEW(arena, bool, cells->mesh.edge_count) };
    *out = (lp_patchworks){ 0 };
    if (arena->failed) return false;
    for (int32_t i = 0; i < cells->tracts.count; i++)
        t.keys[i] = i == 0 ? -1 : key(&cells->tracts.items[i], context);
    for (int32_t e = 0; e < cells->mesh.edge_count; e++)
        if (cells->first_mark[e] >= 0 && !t.traced[e] && key_at(&t, e) >= 0 &&
            key_at(&t, e) != key_at(&t, cells->mesh.twin[e]))
            trace(&t, e);
    lp_arena_release(arena, t.traced);
    lp_ring *rings = LP_NEW(arena, lp_ring, t.loops.count);
    if (arena->failed || !lp_sort(arena, t.loops.items, t.loops.count)) return false;

    for (int32_t i = 0; i < t.loops.count; i++) {
        lp_keyed loop = t.loops.items[i];
        int32_t start = loop.value ? t.ends.items[loop.value - 1] : 0;
        rings[i] = (lp_ring){ t.points.items + start, t.ends.items[loop.value] - start };
        if (i == 0 || loop.key != t.loops.items[i - 1].key) {
            lp_vec2 inside =
                lp_add(cells->centre, lp_cell_middle(cells, cells->tracts.items[t.tracts.items[loop.value]].cell));
            LP_PUSH(arena, out, (lp_patchwork){ (int32_t)loop.key, rings + i, 0, 0, 0, LP_EMPTY_BOX, inside });
            if (arena->failed) return false;
        }
        lp_patchwork *patchwork = &out->items[out->count - 1];
        patchwork->ring_count++;
        patchwork->area += lp_polygon_area(rings[i].points, rings[i].count);
        for (int k = 0; k < rings[i].count; k++)
            patchwork->perimeter += lp_distance(rings[i].points[k], rings[i].points[(k + 1) % rings[i].count]);
        patchwork->bounds = lp_box_union(patchwork->bounds, lp_polygon_box(rings[i].points, rings[i].count));
    }
    return true;
}

static int32_t free_room(const lp_tract *tract, const void *context)
{
    (void)context;
    return lp_tract_is_free(tract) ? tract->room : -1;
}

bool lp_trace_rooms(const lp_cells *cells, lp_arena *arena, lp_patchworks *out)
{
    return lp_trace_loops(cells, free_room, NULL, arena, out);
}

lp_patchwork lp_zone_patchwork(const lp_zone_def *zone, int32_t slot)
{
    lp_ring ring = zone->outline;
    lp_patchwork p = { slot,
                       &zone->outline,
                       1,
                       lp_polygon_area(ring.points, ring.count),
                       0,
                       lp_polygon_box(ring.points, ring.count),
                       ring.points[0] };
    for (int i = 0, before = ring.count - 1; i < ring.count; before = i++)
        p.perimeter += lp_distance(ring.points[before], ring.points[i]);
    // Just in from the middle of its longest edge.
    lp_vec2 along = lp_longest_edge(&ring, 1);
    for (int i = 0, before = ring.count - 1; i < ring.count; before = i++)
        if (!lp_same(ring.points[before], ring.points[i]) &&
            lp_same(lp_toward(ring.points[before], ring.points[i]), along))
            p.inside = lp_along(lp_mix(ring.points[before], ring.points[i], 0.5), lp_left(along),
                                p.area / p.perimeter / 2);
    p.area = fabs(p.area);
    return p;
}

double lp_patchwork_clearance(const lp_patchwork *patchwork, lp_vec2 p)
{
    return lp_rings_clearance(patchwork->rings, patchwork->ring_count, p);
}
