#include "plan/skeleton.h"

#include "base/polygon.h"
#include "base/sort.h"
#include "base/status.h"
#include "plan/grid.h"

// Thinner than three steps of the grid, a wall's two faces could be snapped together.
#define THINNEST 0.0003

// An arc's chords stray from it by no more than this.
#define SAGITTA 0.002

enum { SHARED = -1, MOST_CHORDS = 256 };

// The ends of all runs, before they are welded: run i has ends 2i and 2i + 1.
typedef struct welder {
    lp_skeleton *skeleton;
    lp_points ends;
    LP_ARRAY(lp_run) runs;
    lp_indices owners; // by node: the one room whose corner it is, or SHARED
    lp_boxtree node_tree;
    lp_indices near;
    lp_keyed_list stops;
} welder;

static const void *item(const lp_skeleton *s, lp_kind kind, int32_t index)
{
    return lp_slot_def(s->scene, kind, s->contents->of[kind].items[index]);
}

static lp_box ring_box(lp_ring ring)
{
    return lp_polygon_box(ring.points, ring.count);
}

lp_vec2 lp_wall_point(const lp_wall_def *wall, double share)
{
    double half = wall->arc * LP_DEGREE / 2;
    if (share == 0 || share == 1) return share == 0 ? wall->from : wall->to;
    if (half == 0) return lp_mix(wall->from, wall->to, share);
    // The chord to that point makes the rest of the half angle with the whole chord.
    lp_vec2 chord = lp_scale(lp_sub(wall->to, wall->from), sin(share * half) / sin(half));
    return lp_along(lp_along(wall->from, chord, cos((1 - share) * half)), lp_left(chord),
                    -sin((1 - share) * half));
}

int32_t lp_wall_chords(const lp_wall_def *wall)
{
    double angle = fabs(wall->arc) * LP_DEGREE;
    if (angle == 0) return 1;
    if (wall->outline.count > 0) return wall->outline.count / 2 - 1;
    double radius = lp_distance(wall->from, wall->to) / (2 * sin(angle / 2));
    return (int32_t)lp_clamp(ceil(angle * sqrt(radius / (8 * SAGITTA))), 1, MOST_CHORDS);
}

static lp_status find_centre(lp_skeleton *s, lp_error *error)
{
    lp_box box = LP_EMPTY_BOX;
    for (int32_t i = 0; i < s->contents->of[LP_ROOMS].count; i++)
        box = lp_box_union(box, ring_box(((const lp_room_def *)item(s, LP_ROOMS, i))->outline));
    for (int32_t i = 0; i < s->contents->of[LP_BODIES].count; i++)
        box = lp_box_union(box, ring_box(((const lp_body_def *)item(s, LP_BODIES, i))->outline));
    for (int32_t i = 0; i < s->contents->of[LP_WALLS].count; i++) {
        const lp_wall_def *wall = item(s, LP_WALLS, i);
        box = lp_box_union(lp_box_with(lp_box_with(box, wall->from), wall->to), ring_box(wall->outline));
        for (int k = 1; k < 8 && wall->arc != 0; k++) box = lp_box_with(box, lp_wall_point(wall, k / 8.0));
    }
    if (lp_box_is_empty(box)) return LP_OK;
    if (lp_max(box.max.x - box.min.x, box.max.z - box.min.z) > 2 * LP_GRID_REACH)
        return LP_REFUSE(
            error,
            "level \"%s\": it reaches from [%.10g, %.10g] to [%.10g, %.10g], and the grid's range is %g m; "
            "check that its units are metres and that no point has strayed",
            s->level->id, box.min.x, box.min.z, box.max.x, box.max.z, 2 * LP_GRID_REACH);
    s->centre = (lp_vec2){ round((box.min.x + box.max.x) / 2), round((box.min.z + box.max.z) / 2) };
    return LP_OK;
}

static void list_run(welder *w, lp_vec2 a, lp_vec2 b, lp_run run)
{
    lp_skeleton *s = w->skeleton;
    LP_PUSH(s->arena, &w->ends, lp_sub(a, s->centre));
    LP_PUSH(s->arena, &w->ends, lp_sub(b, s->centre));
    LP_PUSH(s->arena, &w->runs, run);
}

static void list_ring(welder *w, lp_ring ring, int32_t room)
{
    bool bare = !((const lp_room_def *)item(w->skeleton, LP_ROOMS, room))->has_walls;
    for (int i = 0; i < ring.count; i++)
        list_run(w, ring.points[i], ring.points[(i + 1) % ring.count], (lp_run){ .room = room, .bare = bare });
}

static void list_runs(welder *w)
{
    const lp_skeleton *s = w->skeleton;
    for (int32_t i = 0; i < s->contents->of[LP_ROOMS].count; i++) {
        const lp_room_def *room = item(s, LP_ROOMS, i);
        list_ring(w, room->outline, i);
        for (int k = 0; k < room->holes.count; k++) list_ring(w, room->holes.rings[k], i);
    }
    for (int32_t i = 0; i < s->contents->of[LP_WALLS].count; i++) {
        const lp_wall_def *wall = item(s, LP_WALLS, i);
        double thickness = wall->thickness < THINNEST && wall->outline.count > 0 ? THINNEST : wall->thickness;
        lp_run run = { .half = thickness < THINNEST ? 0 : thickness / 2,
                       .wall = wall,
                       .room = SHARED,
                       .slot = s->contents->of[LP_WALLS].items[i],
                       .chords = lp_wall_chords(wall) };
        for (; run.chord < run.chords; run.chord++)
            list_run(w, lp_wall_point(wall, (double)run.chord / run.chords),
                     lp_wall_point(wall, (run.chord + 1.0) / run.chords), run);
    }
}

static bool index_points(lp_arena *arena, const lp_points *points, lp_boxtree *tree)
{
    lp_box *boxes = LP_NEW(arena, lp_box, points->count);
    if (!boxes) return false;
    for (int32_t i = 0; i < points->count; i++) boxes[i] = (lp_box){ points->items[i], points->items[i] };
    bool built = lp_boxtree_build(tree, arena, boxes, points->count);
    lp_arena_release(arena, boxes);
    return built;
}

// The first end in a place becomes the node there, so no end moves further than a hairline.
static bool weld_ends(welder *w)
{
    lp_skeleton *s = w->skeleton;
    lp_boxtree tree;
    bool *welded = LP_NEW(s->arena, bool, w->ends.count);
    if (s->arena->failed || !index_points(s->arena, &w->ends, &tree)) return false;
    for (int32_t i = 0; i < w->ends.count; i++) {
        if (welded[i]) continue;
        lp_vec2 p = w->ends.items[i];
        int32_t owner = w->runs.items[i / 2].room;
        lp_boxtree_find(&tree, lp_box_around(p, p, LP_HAIRLINE), s->arena, &w->near);
        LP_EACH (const int32_t, j, w->near) {
            if (welded[*j] || lp_distance(p, w->ends.items[*j]) > LP_HAIRLINE) continue;
            welded[*j] = true;
            w->runs.items[*j / 2].nodes[*j % 2] = s->nodes.count;
            if (w->runs.items[*j / 2].room != owner) owner = SHARED;
        }
        LP_PUSH(s->arena, &s->nodes, p);
        LP_PUSH(s->arena, &w->owners, owner);
    }
    return !s->arena->failed && index_points(s->arena, &s->nodes, &w->node_tree);
}

static void add_run(lp_skeleton *s, lp_run run, int32_t from, int32_t to)
{
    lp_vec2 a = s->nodes.items[from], b = s->nodes.items[to];
    if (lp_same(a, b)) return;
    run.nodes[0] = from;
    run.nodes[1] = to;
    run.frame = (lp_frame){ a, lp_toward(a, b) };
    run.length = lp_distance(a, b);
    LP_PUSH(s->arena, &s->runs, run);
}

// Two thin runs that nearly coincide go through the same nodes, and so leave no sliver between them.
static void route(welder *w, lp_run run)
{
    lp_skeleton *s = w->skeleton;
    lp_vec2 a = s->nodes.items[run.nodes[0]], b = s->nodes.items[run.nodes[1]];
    w->stops.count = w->near.count = 0;
    if (run.half == 0) lp_boxtree_find(&w->node_tree, lp_box_around(a, b, LP_HAIRLINE), s->arena, &w->near);
    LP_EACH (const int32_t, node, w->near) {
        lp_vec2 p = s->nodes.items[*node];
        bool own = !run.wall && w->owners.items[*node] == run.room;
        double along = lp_dot(lp_sub(p, a), lp_sub(b, a));
        if (!own && along > 0 && lp_dot(lp_sub(p, b), lp_sub(a, b)) > 0 &&
            lp_segment_distance2(p, a, b) <= LP_HAIRLINE * LP_HAIRLINE)
            LP_PUSH(s->arena, &w->stops, (lp_keyed){ lp_number_key(along), *node });
    }
    if (!lp_sort(s->arena, w->stops.items, w->stops.count)) return;
    int32_t from = run.nodes[0];
    LP_EACH (const lp_keyed, stop, w->stops) {
        add_run(s, run, from, stop->value);
        from = stop->value;
    }
    add_run(s, run, from, run.nodes[1]);
}

static bool index_runs_and_rooms(lp_skeleton *s)
{
    int32_t rooms = s->contents->of[LP_ROOMS].count;
    lp_box *boxes = LP_NEW(s->arena, lp_box, lp_max_int(s->runs.count, rooms));
    s->room_areas = LP_NEW(s->arena, double, rooms);
    if (s->arena->failed) return false;
    for (int32_t i = 0; i < s->runs.count; i++) {
        const lp_run *run = &s->runs.items[i];
        boxes[i] = lp_box_around(run->frame.origin, s->nodes.items[run->nodes[1]], run->half + LP_ASTRAY);
    }
    if (!lp_boxtree_build(&s->run_tree, s->arena, boxes, s->runs.count)) return false;
    for (int32_t i = 0; i < rooms; i++) {
        const lp_room_def *room = item(s, LP_ROOMS, i);
        boxes[i] = ring_box(room->outline);
        s->room_areas[i] = lp_room_outline_area(room);
    }
    return lp_boxtree_build(&s->room_tree, s->arena, boxes, rooms);
}

lp_status lp_skeleton_build(lp_skeleton *skeleton, lp_error *error)
{
    LP_TRY(find_centre(skeleton, error));
    welder w = { .skeleton = skeleton };
    list_runs(&w);
    if (!weld_ends(&w)) return LP_OUT_OF_MEMORY(error);
    LP_EACH (const lp_run, run, w.runs) route(&w, *run);
    return index_runs_and_rooms(skeleton) ? LP_OK : LP_OUT_OF_MEMORY(error);
}

int32_t lp_skeleton_room_at(lp_skeleton *skeleton, lp_vec2 p)
{
    p = lp_add(p, skeleton->centre);
    lp_boxtree_find(&skeleton->room_tree, (lp_box){ p, p }, skeleton->arena, &skeleton->found);
    int32_t best = -1;
    LP_EACH (const int32_t, i, skeleton->found) {
        const lp_room_def *room = item(skeleton, LP_ROOMS, *i);
        bool inside = lp_polygon_contains(room->outline.points, room->outline.count, p);
        for (int k = 0; inside && k < room->holes.count; k++)
            inside = !lp_polygon_contains(room->holes.rings[k].points, room->holes.rings[k].count, p);
        if (inside && (best < 0 || skeleton->room_areas[*i] < skeleton->room_areas[best])) best = *i;
    }
    return best;
}

double lp_run_top(const lp_skeleton *skeleton, const lp_run *run, double s)
{
    const lp_wall_def *wall = run->wall;
    double start = wall && lp_is_set(wall->height) ? wall->height : skeleton->level->height;
    if (!wall || !lp_is_set(wall->height_end)) return start;
    lp_vec2 p = lp_sub(lp_from_frame(run->frame, s, 0), lp_sub(wall->from, skeleton->centre));
    lp_vec2 axis = lp_sub(wall->to, wall->from);
    return start + (wall->height_end - start) * lp_dot(p, axis) / lp_dot(axis, axis);
}

bool lp_run_is_tall(const lp_skeleton *skeleton, const lp_run *run)
{
    const lp_wall_def *wall = run->wall;
    return !wall || !lp_is_set(wall->height) ||
           lp_reaches_ceiling(skeleton->level, lp_max(wall->height, wall->height_end));
}
