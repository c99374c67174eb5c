// Whether an outline and its holes enclose a floor.
#include "base/boxtree.h"
#include "base/polygon.h"
#include "base/status.h"
#include "base/vec.h"
#include "scene/validate.h"

// Edges that overlap by less than this only touch. It is a tenth of the plan's grid, and far above rounding.
#define TOUCH 1e-5

enum { MOST_PAIRS = 200000000 }; // about a second of comparing edges

typedef struct edge {
    lp_vec2 before, a, b; // `before` is the corner ahead of a
    int ring;             // -1 for the outline, else which hole
} edge;

typedef LP_ARRAY(edge) edge_list;

double lp_room_outline_area(const lp_room_def *room)
{
    double area = fabs(lp_polygon_area(room->outline.points, room->outline.count));
    for (int i = 0; i < room->holes.count; i++)
        area -= fabs(lp_polygon_area(room->holes.rings[i].points, room->holes.rings[i].count));
    return area;
}

static void list_edges(lp_arena *arena, lp_ring ring, int index, edge_list *edges)
{
    int32_t first = edges->count;
    for (int i = 0; i < ring.count; i++) {
        lp_vec2 a = ring.points[i], b = ring.points[i + 1 < ring.count ? i + 1 : 0];
        if (!lp_same(a, b)) LP_PUSH(arena, edges, (edge){ .a = a, .b = b, .ring = index });
    }
    for (int32_t i = first, before = edges->count - 1; i < edges->count; before = i++)
        edges->items[i].before = edges->items[before].a;
}

// 1 to the left of the line from a to b, -1 to its right, 0 on it.
static int side(lp_vec2 a, lp_vec2 b, lp_vec2 p)
{
    lp_vec2 d = lp_sub(b, a);
    double offset = lp_cross(d, lp_sub(p, a));
    if (offset * offset <= TOUCH * TOUCH * lp_dot(d, d)) return 0;
    return offset > 0 ? 1 : -1;
}

// Which side of the path before-at-after a point near `at` is on.
static int side_of_corner(lp_vec2 before, lp_vec2 at, lp_vec2 after, lp_vec2 p)
{
    int first = side(before, at, p), second = side(at, after, p);
    return lp_cross(lp_sub(at, before), lp_sub(after, at)) > 0 ? lp_min_int(first, second)
                                                               : lp_max_int(first, second);
}

// Whether e's path passes from one side of f's to the other, at e's first corner or along it.
static bool crosses(const edge *e, const edge *f, lp_vec2 *where)
{
    *where = e->a;
    if (lp_distance(e->a, f->a) <= TOUCH)
        return side_of_corner(f->before, f->a, f->b, e->before) * side_of_corner(f->before, f->a, f->b, e->b) < 0;
    int start = side(f->a, f->b, e->a), end = side(f->a, f->b, e->b);
    if (start == 0)
        return end * side(f->a, f->b, e->before) < 0 && lp_distance(e->a, f->b) > TOUCH &&
               lp_segment_distance2(e->a, f->a, f->b) <= TOUCH * TOUCH;
    if (start * end >= 0 || side(e->a, e->b, f->a) * side(e->a, e->b, f->b) >= 0) return false;
    lp_vec2 along = lp_sub(f->b, f->a);
    *where = lp_mix(e->a, e->b, lp_cross(lp_sub(f->a, e->a), along) / lp_cross(lp_sub(e->b, e->a), along));
    return true;
}

static lp_status refuse_crossing(const edge *e, const edge *f, lp_vec2 at, lp_error *error)
{
    int hole = lp_max_int(e->ring, f->ring), other = lp_min_int(e->ring, f->ring);
    if (hole < 0)
        return LP_REFUSE(error,
                         "outline: it crosses itself at [%.10g, %.10g]; list the corners in order around it", at.x,
                         at.z);
    return LP_REFUSE(error, "holes[%d]: it crosses %s at [%.10g, %.10g]; move its corners", hole,
                     other == hole ? "itself"
                     : other < 0   ? "the outline"
                                   : "another hole",
                     at.x, at.z);
}

static lp_status check_crossings(lp_arena *arena, const edge_list *edges, lp_error *error)
{
    lp_box *boxes = LP_NEW(arena, lp_box, edges->count);
    if (arena->failed) return LP_OUT_OF_MEMORY(error);
    for (int32_t i = 0; i < edges->count; i++)
        boxes[i] = lp_box_around(edges->items[i].a, edges->items[i].b, TOUCH);
    lp_boxtree tree;
    if (!lp_boxtree_build(&tree, arena, boxes, edges->count)) return LP_OUT_OF_MEMORY(error);
    lp_indices near = { 0 };
    int64_t pairs = 0;
    for (int32_t i = 0; i < edges->count; i++) {
        lp_boxtree_find(&tree, boxes[i], arena, &near);
        LP_EACH (const int32_t, j, near) {
            lp_vec2 at;
            if (*j != i && crosses(&edges->items[i], &edges->items[*j], &at))
                return refuse_crossing(&edges->items[i], &edges->items[*j], at, error);
        }
        pairs += near.count;
        if (pairs > MOST_PAIRS)
            return LP_REFUSE(error, "outline: too many of its edges lie side by side; simplify it");
    }
    return arena->failed ? LP_OUT_OF_MEMORY(error) : LP_OK;
}

// A point just inside the middle of the ring's longest edge.
static lp_vec2 point_inside(lp_ring ring)
{
    lp_vec2 a = ring.points[0], b = a;
    for (int i = 0, before = ring.count - 1; i < ring.count; before = i++) {
        if (lp_distance(ring.points[before], ring.points[i]) <= lp_distance(a, b)) continue;
        a = ring.points[before];
        b = ring.points[i];
    }
    double inward = copysign(3 * TOUCH, lp_polygon_area(ring.points, ring.count));
    return lp_along(lp_mix(a, b, 0.5), lp_left(lp_toward(a, b)), inward);
}

static bool has_area(lp_ring ring)
{
    return fabs(lp_polygon_area(ring.points, ring.count)) > TOUCH * TOUCH;
}

// No two rings cross, so one point of a hole tells which rings it is in.
static lp_status check_holes(lp_arena *arena, lp_ring outline, lp_rings holes, lp_error *error)
{
    lp_box *boxes = LP_NEW(arena, lp_box, holes.count);
    if (!boxes) return LP_OUT_OF_MEMORY(error);
    for (int i = 0; i < holes.count; i++) boxes[i] = lp_polygon_box(holes.rings[i].points, holes.rings[i].count);
    lp_boxtree tree;
    if (!lp_boxtree_build(&tree, arena, boxes, holes.count)) return LP_OUT_OF_MEMORY(error);
    lp_indices near = { 0 };
    for (int i = 0; i < holes.count; i++) {
        if (!has_area(holes.rings[i])) return LP_REFUSE(error, "holes[%d]: it has no area; remove it", i);
        lp_vec2 p = point_inside(holes.rings[i]);
        if (!lp_polygon_contains(outline.points, outline.count, p))
            return LP_REFUSE(error, "holes[%d]: it lies outside the outline; move it inside", i);
        lp_boxtree_find(&tree, (lp_box){ p, p }, arena, &near);
        LP_EACH (const int32_t, j, near)
            if (*j != i && lp_polygon_contains(holes.rings[*j].points, holes.rings[*j].count, p))
                return LP_REFUSE(error, "holes[%d]: it lies in holes[%d]; remove one of them", i, *j);
    }
    return arena->failed ? LP_OUT_OF_MEMORY(error) : LP_OK;
}

// Most outlines are convex, and need no search: they turn one way only, and go round once.
static bool is_convex(lp_ring ring)
{
    int turns[2] = { 0 }, reversals = 0;
    for (int i = 0; i < ring.count; i++) {
        lp_vec2 at = ring.points[(i + 1) % ring.count];
        lp_vec2 in = lp_sub(at, ring.points[i]), out = lp_sub(ring.points[(i + 2) % ring.count], at);
        double turn = lp_cross(in, out);
        if (turn == 0) return false;
        turns[turn > 0]++;
        reversals += (in.z > 0) != (out.z > 0);
    }
    return (turns[0] == 0 || turns[1] == 0) && reversals == 2;
}

lp_status lp_validate_outline(const lp_allocator *allocator, lp_ring outline, lp_rings holes, lp_error *error)
{
    lp_arena arena = lp_arena_on(allocator);
    lp_status status = LP_OK;
    if (holes.count > 0 || !is_convex(outline)) {
        edge_list edges = { 0 };
        list_edges(&arena, outline, -1, &edges);
        for (int i = 0; i < holes.count; i++) list_edges(&arena, holes.rings[i], i, &edges);
        status = check_crossings(&arena, &edges, error);
    }
    if (status == LP_OK && !has_area(outline))
        status = LP_REFUSE(error, "outline: it encloses no area; give corners that are not all on one line");
    if (status == LP_OK && holes.count > 0) status = check_holes(&arena, outline, holes, error);
    lp_arena_clear(&arena);
    return status;
}
