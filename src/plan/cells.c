#include "plan/cells.h"

#include "base/status.h"

#include <string.h>

// The sum, over all tracts, of the shapes that cover each. A plan of 2,000 rooms has about 100,000.
enum { MOST_COVERS = 50000000 };

typedef struct labeller {
    lp_cells *cells;
    const lp_scene *scene;
    lp_arena *scratch;
    const double *room_areas;
    lp_indices frontier; // edges that lead out of a labelled tract
    lp_indices stack;
} labeller;

static bool mark_edges(lp_cells *cells, const lp_sketch *sketch, const lp_constraints *constraints)
{
    cells->first_mark = LP_NEW(&cells->arena, int32_t, cells->mesh.edge_count);
    cells->marks = LP_NEW(&cells->arena, lp_mark, constraints->count);
    if (cells->arena.failed) return false;
    memset(cells->first_mark, 0xff, (size_t)cells->mesh.edge_count * sizeof(int32_t));
    for (int32_t i = 0; i < constraints->count; i++) {
        lp_constraint c = constraints->items[i];
        cells->marks[i] = (lp_mark){ sketch->strokes.items[c.segment], cells->first_mark[c.edge] };
        cells->first_mark[c.edge] = cells->first_mark[cells->mesh.twin[c.edge]] = i;
    }
    return true;
}

// Crossing a shape's outline enters it or leaves it. The newest tract's shapes are the last in `covers`.
static void toggle(lp_cells *cells, const lp_tract *tract, int32_t shape)
{
    lp_indices *covers = &cells->covers;
    for (int32_t i = tract->first; i < covers->count; i++) {
        if (covers->items[i] != shape) continue;
        covers->items[i] = covers->items[--covers->count];
        return;
    }
    LP_PUSH(&cells->arena, covers, shape);
}

// Which room has the floor where two overlap: one that has a floor; then of two with no walls the later; and else
// the smaller. Of two that are the same size but for rounding, it is the first.
static bool outranks(const labeller *l, int32_t room, int32_t other)
{
    const lp_shape *a = &l->cells->shapes.items[room], *b = &l->cells->shapes.items[other];
    const lp_room_def *first = lp_slot_def(l->scene, LP_ROOMS, a->slot),
                      *second = lp_slot_def(l->scene, LP_ROOMS, b->slot);
    if (a->has_floor != b->has_floor) return a->has_floor;
    if (!first->has_walls && !second->has_walls) return room > other;
    double larger = l->room_areas[room] / l->room_areas[other] - 1;
    return larger < -1e-6 || (larger < 1e-6 && room < other);
}

static void summarise(const labeller *l, lp_tract *tract)
{
    const lp_cells *cells = l->cells;
    int32_t room = -1;
    bool holed = false;
    for (int32_t i = tract->first; i < tract->first + tract->count; i++) {
        int32_t index = cells->covers.items[i];
        const lp_shape *shape = &cells->shapes.items[index];
        if (shape->barrier) tract->flags |= LP_BARRIER;
        if (shape->kind <= LP_SHAPE_THRESHOLD)
            tract->flags |= shape->has_floor ? LP_FLOOR : 0;
        else if (shape->kind == LP_SHAPE_WELL)
            holed |= shape->has_floor;
        else if (shape->hole_count > 0)
            tract->flags |= LP_REVEAL;
        else if (shape->tall)
            tract->flags |= LP_MASONRY;
        else if (shape->kind == LP_SHAPE_WALL)
            tract->flags |= LP_LOW_WALL;
        if (shape->kind == LP_SHAPE_ROOM && (room < 0 || outranks(l, index, room))) room = index;
    }
    if (holed) tract->flags &= ~(unsigned)LP_FLOOR;
    tract->room = room < 0 ? -1 : cells->shapes.items[room].slot;
}

// Labels the cells that can be reached from `start` without crossing a stroke.
static void flood(labeller *l, int32_t start, lp_tract tract)
{
    lp_cells *cells = l->cells;
    const lp_triangulation *mesh = &cells->mesh;
    int64_t largest = -1;
    cells->tract_of[start] = cells->tracts.count;
    LP_PUSH(l->scratch, &l->stack, start);
    while (l->stack.count > 0) {
        int32_t cell = l->stack.items[--l->stack.count], first = 3 * cell;
        int64_t area =
            lp_orient(lp_edge_start(mesh, first), lp_edge_start(mesh, first + 1), lp_edge_start(mesh, first + 2));
        if (area > largest) {
            largest = area;
            tract.cell = cell;
        }
        for (int32_t e = first; e < first + 3; e++) {
            if (mesh->twin[e] < 0 || cells->tract_of[mesh->twin[e] / 3] >= 0) continue;
            if (cells->first_mark[e] >= 0) {
                LP_PUSH(l->scratch, &l->frontier, e);
            } else {
                cells->tract_of[mesh->twin[e] / 3] = cells->tracts.count;
                LP_PUSH(l->scratch, &l->stack, mesh->twin[e] / 3);
            }
        }
    }
    tract.count = cells->covers.count - tract.first;
    summarise(l, &tract);
    LP_PUSH(&cells->arena, &cells->tracts, tract);
}

// Works inward from the rim of the grid, which nothing covers: tract 0.
static lp_status label_cells(lp_cells *cells, const lp_skeleton *skeleton, lp_error *error)
{
    labeller l = {
        .cells = cells, .scene = skeleton->scene, .scratch = skeleton->arena, .room_areas = skeleton->room_areas
    };
    const lp_triangulation *mesh = &cells->mesh;
    cells->tract_of = LP_NEW(&cells->arena, int32_t, mesh->edge_count / 3);
    if (!cells->tract_of) return LP_OUT_OF_MEMORY(error);
    memset(cells->tract_of, 0xff, (size_t)mesh->edge_count / 3 * sizeof(int32_t));
    int32_t rim = 0;
    while (mesh->twin[rim] >= 0) rim++;
    flood(&l, rim / 3, (lp_tract){ 0 });

    while (l.frontier.count > 0 && !cells->arena.failed && !l.scratch->failed) {
        int32_t e = l.frontier.items[--l.frontier.count], beyond = mesh->twin[e] / 3;
        if (cells->tract_of[beyond] >= 0) continue;
        lp_tract from = *lp_cell_tract(cells, e / 3), tract = { .first = cells->covers.count };
        if (tract.first > MOST_COVERS)
            return LP_REFUSE(error,
                             "its rooms, walls and bodies lie hundreds deep on each other; remove the duplicates");
        for (int32_t i = 0; i < from.count; i++) {
            int32_t shape = cells->covers.items[from.first + i];
            LP_PUSH(&cells->arena, &cells->covers, shape);
        }
        for (int32_t m = cells->first_mark[e]; m >= 0; m = cells->marks[m].next)
            if (cells->marks[m].stroke.area >= 0) toggle(cells, &tract, cells->marks[m].stroke.area);
        flood(&l, beyond, tract);
    }
    return cells->arena.failed || l.scratch->failed ? LP_OUT_OF_MEMORY(error) : LP_OK;
}

static bool place_signposts(lp_cells *cells)
{
    const lp_triangulation *mesh = &cells->mesh;
    int32_t count = mesh->point_count - 4;
    lp_box box = count ? LP_EMPTY_BOX : (lp_box){ 0 };
    for (int32_t i = 0; i < count; i++) box = lp_box_with(box, lp_point_steps(mesh->points[i]));
    lp_vec2 size = { box.max.x - box.min.x + 1, box.max.z - box.min.z + 1 };
    double side = lp_max(sqrt(size.x * size.z / (count + 1)), lp_max(size.x, size.z) / (count + 1));
    cells->corner = (lp_point){ (int32_t)box.min.x, (int32_t)box.min.z };
    cells->bounds = LP_EMPTY_BOX;
    if (count)
        cells->bounds = (lp_box){ lp_cells_place(cells, cells->corner),
                                  lp_cells_place(cells, (lp_point){ (int32_t)box.max.x, (int32_t)box.max.z }) };
    cells->squares_per_step = 1 / side;
    cells->columns = (int32_t)ceil(size.x / side);
    cells->rows = (int32_t)ceil(size.z / side);
    cells->signposts = LP_NEW(&cells->arena, int32_t, cells->columns * cells->rows);
    if (!cells->signposts) return false;

    int32_t cell = 0;
    for (int32_t row = 0; row < cells->rows; row++) {
        for (int32_t i = 0; i < cells->columns; i++) {
            int32_t column = row % 2 ? cells->columns - 1 - i : i;
            lp_point middle = { (int32_t)lp_min(box.min.x + (column + 0.5) * side, box.max.x),
                                (int32_t)lp_min(box.min.z + (row + 0.5) * side, box.max.z) };
            cell = cells->signposts[row * cells->columns + column] = lp_walk_to(mesh, cell, middle);
        }
    }
    return true;
}

static lp_status divide(lp_cells *cells, lp_skeleton *skeleton, const lp_sketch *sketch, lp_error *error)
{
    lp_snapped snapped;
    lp_constraints constraints;
    LP_TRY(lp_snap_round(skeleton->arena, sketch->segments.items, sketch->segments.count, &snapped, error));
    if (!lp_triangulate(&cells->arena, skeleton->arena, &snapped, &cells->mesh, &constraints) ||
        !mark_edges(cells, sketch, &constraints) || !place_signposts(cells))
        return LP_OUT_OF_MEMORY(error);
    return label_cells(cells, skeleton, error);
}

static lp_status build(lp_cells *cells, lp_skeleton *skeleton, lp_error *error)
{
    lp_cuts cuts;
    lp_sketch sketch;
    LP_TRY(lp_skeleton_build(skeleton, error));
    LP_TRY(lp_cut_runs(skeleton, &cells->arena, &cuts, error));
    if (!lp_sketch_level(skeleton, &cuts, &cells->arena, &sketch)) return LP_OUT_OF_MEMORY(error);
    cells->centre = skeleton->centre;
    cells->apertures = cuts.apertures;
    cells->bays = cuts.bays;
    cells->idle_boundaries = cuts.idle_boundaries;
    cells->shapes = sketch.shapes;
    cells->holes = sketch.holes;
    lp_status status = divide(cells, skeleton, &sketch, error);
    if (status == LP_BAD_INPUT) lp_error_prefix(error, "level \"%s\": ", skeleton->level->id);
    return status;
}

lp_status lp_cells_build(lp_cells *cells, const lp_scene *scene, const lp_level_def *level,
                         const lp_contents *contents, lp_error *error)
{
    lp_arena scratch = lp_arena_on(&scene->arena.allocator);
    lp_skeleton skeleton = { .scene = scene, .level = level, .contents = contents, .arena = &scratch };
    *cells = (lp_cells){ .arena = scratch };
    lp_status status = build(cells, &skeleton, error);
    lp_arena_clear(&scratch);
    if (status != LP_OK) lp_arena_clear(&cells->arena);
    return status;
}

bool lp_cells_snap(const lp_cells *cells, lp_vec2 p, lp_point *out)
{
    // Short of the rim, so that a search around the point stays on the grid.
    const double reach = LP_GRID_LIMIT / LP_GRID_PER_METRE - 1;
    p = lp_sub(p, cells->centre);
    if (!(fabs(p.x) <= reach && fabs(p.z) <= reach)) return false;
    *out = lp_snap(p);
    return true;
}

int32_t lp_cells_locate(const lp_cells *cells, lp_point p)
{
    int32_t column = (int32_t)lp_clamp((p.x - cells->corner.x) * cells->squares_per_step, 0, cells->columns - 1);
    int32_t row = (int32_t)lp_clamp((p.z - cells->corner.z) * cells->squares_per_step, 0, cells->rows - 1);
    return lp_walk_to(&cells->mesh, cells->signposts[row * cells->columns + column], p);
}

const lp_tract *lp_cells_tract_at(const lp_cells *cells, lp_vec2 p)
{
    lp_point point;
    return lp_cells_snap(cells, p, &point) ? lp_cell_tract(cells, lp_cells_locate(cells, point))
                                           : cells->tracts.items;
}

bool lp_cells_edge_is_barrier(const lp_cells *cells, int32_t edge)
{
    for (int32_t m = cells->first_mark[edge]; m >= 0; m = cells->marks[m].next)
        if (cells->marks[m].stroke.line >= 0 && cells->shapes.items[cells->marks[m].stroke.line].barrier)
            return true;
    return false;
}

int32_t lp_cells_sheet_at(const lp_cells *cells, int32_t cell, lp_vec2 p)
{
    // Snapping moves an edge by up to half the diagonal of a step.
    const double moved = 0.75;
    lp_vec2 steps = lp_scale(lp_sub(p, cells->centre), LP_GRID_PER_METRE);
    for (int32_t e = 3 * cell; e < 3 * cell + 3; e++) {
        if (cells->first_mark[e] < 0) continue;
        lp_vec2 a = lp_point_steps(lp_edge_start(&cells->mesh, e)),
                b = lp_point_steps(lp_edge_end(&cells->mesh, e));
        if (lp_segment_distance2(steps, a, b) <= moved * moved && lp_cells_edge_is_barrier(cells, e)) return e;
    }
    return -1;
}
