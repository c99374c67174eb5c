// The view through each edge of the eye's cell is a wedge. In the next cell the far corner either leaves the wedge
// whole or splits it in two, and so on until a barrier or the radius stops it. Every decision is an exact
// determinant.
#include "plan/visibility.h"

static bool is_floor(const lp_cells *cells, int32_t cell)
{
    return lp_cell_tract(cells, cell)->flags & LP_FLOOR;
}

static bool is_solid(const lp_cells *cells, int32_t cell)
{
    return lp_cell_tract(cells, cell)->flags & LP_BARRIER;
}

// What the walk does on leaving a cell by this edge.
static int32_t way_out(const lp_sight *sight, int32_t edge)
{
    return sight->steps[lp_next_edge(edge)].left;
}

bool lp_sight_build(lp_sight *sight, lp_cells *cells)
{
    const lp_triangulation *mesh = &cells->mesh;
    *sight = (lp_sight){ .cells = cells };
    sight->edges = LP_NEW(&cells->arena, lp_ends, mesh->edge_count);
    sight->steps = LP_NEW(&cells->arena, lp_step, mesh->edge_count);
    sight->shore = LP_NEW(&cells->arena, bool, mesh->edge_count);
    if (cells->arena.failed) return false;
    for (int32_t e = 0; e < mesh->edge_count; e++) {
        int32_t twin = mesh->twin[e], way = twin;
        if (twin < 0 ||
            (cells->first_mark[e] >= 0 && (is_solid(cells, twin / 3) || lp_cells_edge_is_barrier(cells, e)))) {
            way = ~e;
        } else if (cells->first_mark[e] >= 0 && is_floor(cells, e / 3) != is_floor(cells, twin / 3)) {
            way = ~e;
            sight->has_shore = sight->shore[e] = true;
        }
        sight->steps[lp_previous_edge(e)].right = sight->steps[lp_next_edge(e)].left = way;
        sight->edges[e] =
            (lp_ends){ lp_point_steps(lp_edge_start(mesh, e)), lp_point_steps(lp_edge_end(mesh, e)) };
        sight->steps[lp_next_edge(e)].apex = sight->edges[e].a;
    }
    return true;
}

static bool out_of_reach(const lp_fan *fan, int32_t edge)
{
    return lp_segment_distance2(fan->eye, fan->edges[edge].a, fan->edges[edge].b) >= fan->radius * fan->radius;
}

// Follows a wedge, which goes on into a cell or (as ~edge) stops at once, and lists where its parts end,
// anticlockwise. A wedge splits only at a corner that it sees, so the lists cannot outgrow the count of corners.
static int32_t expand(const lp_sight *sight, lp_sight_scratch *scratch, lp_vec2 right, lp_vec2 left, int32_t edge)
{
    const lp_step *steps = sight->steps;
    const lp_vec2 eye = scratch->fan.eye;
    const double radius2 = scratch->fan.radius * scratch->fan.radius;
    lp_wedge *top = scratch->stack.items, *out = scratch->wedges.items;
    for (;;) {
        while (edge >= 0) {
            const lp_step *step = &steps[edge];
            lp_vec2 apex = lp_sub(step->apex, eye);
            if (lp_dot(apex, apex) > radius2 && out_of_reach(&scratch->fan, edge)) {
                edge = ~sight->cells->mesh.twin[edge];
            } else if (lp_cross(right, apex) <= 0) {
                edge = step->left;
            } else if (lp_cross(apex, left) <= 0) {
                edge = step->right;
            } else {
                top->left = left;
                top++->edge = step->left;
                left = apex;
                edge = step->right;
            }
        }
        *out++ = (lp_wedge){ right, left, ~edge };
        if (top == scratch->stack.items) return (int32_t)(out - scratch->wedges.items);
        top--;
        right = left;
        left = top->left;
        edge = top->edge;
    }
}

// Adds what is seen of the floor to the open loop, and leaves for later the parts that pass a shore.
static void follow(const lp_sight *sight, lp_sight_scratch *scratch, lp_wedge wedge, bool on_floor)
{
    int32_t count = expand(sight, scratch, wedge.right, wedge.left, wedge.edge);
    if (on_floor) lp_fan_add(&scratch->fan, scratch->wedges.items, count);
    for (const lp_wedge *w = scratch->wedges.items; sight->has_shore && w < scratch->wedges.items + count; w++)
        if (sight->shore[w->edge] && !out_of_reach(&scratch->fan, w->edge))
            LP_PUSH(&scratch->arena, &scratch->pending, *w);
}

static bool passes_through(const lp_triangulation *mesh, int32_t edge, lp_point eye)
{
    return lp_orient(lp_edge_start(mesh, edge), lp_edge_end(mesh, edge), eye) == 0;
}

// The edge after `edge`, anticlockwise, on the rim of all the cells that touch the eye.
static int32_t next_around(const lp_triangulation *mesh, int32_t edge, lp_point eye)
{
    edge = lp_next_edge(edge);
    while (passes_through(mesh, edge, eye)) edge = lp_next_edge(mesh->twin[edge]);
    return edge;
}

// Adds the region seen from a grid point. False if every cell that touches it is solid.
static bool look(const lp_sight *sight, lp_sight_scratch *scratch, lp_point eye, int32_t cell)
{
    const lp_cells *cells = sight->cells;
    const lp_triangulation *mesh = &cells->mesh;
    lp_fan *fan = &scratch->fan;
    fan->eye = lp_point_steps(eye);
    fan->place = lp_cells_place(cells, eye);

    bool free = false;
    int32_t first = 3 * cell;
    while (passes_through(mesh, first, eye)) first++;
    int32_t edge = first;
    do {
        lp_wedge wedge = { lp_sub(sight->edges[edge].a, fan->eye), lp_sub(sight->edges[edge].b, fan->eye),
                           way_out(sight, edge) };
        bool solid = is_solid(cells, edge / 3), floor = is_floor(cells, edge / 3);
        if (solid || !floor) lp_fan_add_eye(fan);
        if (!solid) follow(sight, scratch, wedge, floor);
        free |= !solid;
        edge = next_around(mesh, edge, eye);
    } while (edge != first);
    lp_fan_close(fan);

    while (scratch->pending.count > 0) {
        lp_wedge wedge = scratch->pending.items[--scratch->pending.count];
        bool floor = is_floor(cells, mesh->twin[wedge.edge] / 3);
        if (floor) lp_fan_start_at(fan, &wedge);
        wedge.edge = mesh->twin[wedge.edge];
        follow(sight, scratch, wedge, floor);
        lp_fan_close(fan);
    }
    return free;
}

// A lamp put on a slanting face may land just inside it. It shines from the nearest free point within half a
// millimetre, if there is one.
static bool look_from_face(const lp_sight *sight, lp_sight_scratch *scratch, lp_point eye, int32_t cell)
{
    static const lp_point ways[8] = { { 1, 0 }, { -1, 0 }, { 0, 1 },  { 0, -1 },
                                      { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } };
    for (int32_t steps = 1; steps <= 4; steps++) {
        for (int i = 0; i < 8; i++) {
            lp_point moved = { eye.x + steps * ways[i].x, eye.z + steps * ways[i].z };
            int32_t there = lp_walk_to(&sight->cells->mesh, cell, moved);
            if (!is_solid(sight->cells, there)) return look(sight, scratch, moved, there);
        }
    }
    return false;
}

// A lamp in a wall of no thickness is on both its faces. If snapping has put it to one side, adds the other.
static void look_past_sheet(const lp_sight *sight, lp_sight_scratch *scratch, lp_vec2 from, lp_point eye,
                            int32_t cell)
{
    const lp_triangulation *mesh = &sight->cells->mesh;
    int32_t edge = lp_cells_sheet_at(sight->cells, cell, from);
    if (edge < 0 || passes_through(mesh, edge, eye)) return;
    lp_vec2 along = lp_toward(sight->edges[edge].a, sight->edges[edge].b);
    lp_vec2 across = lp_scale(lp_left(along), -3);
    lp_point moved = { eye.x + (int32_t)lround(across.x), eye.z + (int32_t)lround(across.z) };
    look(sight, scratch, moved, lp_walk_to(mesh, cell, moved));
}

bool lp_sight_region(const lp_sight *sight, lp_sight_scratch *scratch, lp_vec2 from, double radius, lp_region *out)
{
    const lp_cells *cells = sight->cells;
    lp_fan *fan = &scratch->fan;
    scratch->arena.failed = false;
    if (!LP_RESERVE(&scratch->arena, &scratch->stack, cells->mesh.point_count) ||
        !LP_RESERVE(&scratch->arena, &scratch->wedges, cells->mesh.point_count))
        return false;
    fan->arena = &scratch->arena;
    fan->edges = sight->edges;
    fan->radius = lp_min(radius * LP_GRID_PER_METRE, 4.0 * LP_GRID_LIMIT);
    fan->corners.count = fan->loop_ends.count = fan->loop_start = 0;
    fan->area = 0;

    lp_point eye = lp_snap(lp_sub(from, cells->centre));
    int32_t cell = lp_cells_locate(cells, eye);
    bool free = look(sight, scratch, eye, cell);
    if (free) look_past_sheet(sight, scratch, from, eye, cell);
    out->in_wall = !free && !look_from_face(sight, scratch, eye, cell);
    out->centre = from;
    out->radius = radius;
    out->area = fan->area;
    out->corners = fan->corners.items;
    out->loop_ends = fan->loop_ends.items;
    out->loop_count = fan->loop_ends.count;
    return !scratch->arena.failed;
}
