// Sorts the sides into panels. Flat ones go by their planes, so faces need share no vertices.
#include "base/hash.h"
#include "base/sort.h"
#include "solve/bake/unwrap.h"

// Planes are told apart in these steps of their normals, and of their distances in metres. The offset keeps round
// numbers away from the edge of a step.
#define NORMAL_STEPS 256
#define PLANE_STEP 0.004
#define OFFSET 0.37

// In metres: a gap that parts two panels; and the depth of a curved one, which keeps a spiral from covering
// itself.
#define GAP 0.01
#define DEEPEST 0.5

// In square metres: the least that is a flat panel, and the least of each kind that is a barrier.
#define LEAST_FLAT 0.02
#define FLAT_BARRIER 0.1
#define CURVED_BARRIER 1.5

enum { MOST_PARTINGS = 16 };

typedef struct sorter {
    lp_unwrapping *u;
    const lp_tracer *tracer;
    lp_arena scratch;
    lp_indices loose; // the sides that are in no flat panel
} sorter;

static lp_panel facing(lp_vec3 normal, lp_vec3 along)
{
    lp_vec3 first = lp_unit3(lp_along3(along, normal, -lp_dot3(along, normal)));
    return (lp_panel){ .normal = normal, .axes = { first, lp_cross3(normal, first) } };
}

static lp_panel upright(lp_vec3 normal)
{
    return facing(normal, fabs(normal.y) > 0.9 ? (lp_vec3){ 1, 0, 0 } : (lp_vec3){ normal.z, 0, -normal.x });
}

static lp_box box_of(const sorter *s, const lp_panel *panel, const lp_keyed *sides, int32_t count)
{
    lp_box box = LP_EMPTY_BOX;
    for (int32_t i = 0; i < 3 * count; i++)
        box =
            lp_box_with(box, lp_on_panel(panel, lp_face_corner(s->tracer->shell, sides[i / 3].value / 2, i % 3)));
    return box;
}

static double area_of(const sorter *s, const lp_keyed *sides, int32_t count)
{
    double area = 0;
    for (int32_t i = 0; i < count; i++) area += s->tracer->facets[sides[i].value / 2].area;
    return area;
}

static double room_for(lp_box box)
{
    return (box.max.x - box.min.x + GAP) * (box.max.z - box.min.z + GAP);
}

// Its axes follow an edge of its largest face, if that makes its box smaller.
static void add_panel(sorter *s, const lp_keyed *sides, int32_t count, lp_vec3 normal, bool flat)
{
    lp_unwrapping *u = s->u;
    int32_t largest = sides->value / 2;
    for (int32_t i = 0; i < count; i++) {
        if (s->tracer->facets[sides[i].value / 2].area > s->tracer->facets[largest].area)
            largest = sides[i].value / 2;
        LP_PUSH(&u->job->arena, &u->sides, sides[i].value);
    }
    lp_panel panel = upright(normal);
    panel.box = box_of(s, &panel, sides, count);
    for (int k = 0; k < 3; k++) {
        lp_panel turned = facing(normal, lp_sub3(lp_face_corner(s->tracer->shell, largest, k),
                                                 lp_face_corner(s->tracer->shell, largest, (k + 1) % 3)));
        turned.box = box_of(s, &turned, sides, count);
        if (lp_length3(turned.axes[0]) > 0.5 && room_for(turned.box) < 0.9 * room_for(panel.box)) panel = turned;
    }
    panel.first = u->sides.count - count;
    panel.count = count;
    panel.area = area_of(s, sides, count);
    panel.flat = flat;
    panel.pane = lp_is_pane(s->tracer, largest);
    panel.barrier = panel.area >= (flat ? FLAT_BARRIER : CURVED_BARRIER);
    LP_PUSH(&u->job->arena, &u->panels, panel);
}

// Parts some sides of one plane wherever a gap runs right across them, along each axis in turn.
static void part_at_gaps(sorter *s, lp_keyed *sides, int32_t count, int turn, bool parted)
{
    if (area_of(s, sides, count) < LEAST_FLAT) {
        for (int32_t i = 0; i < count; i++) LP_PUSH(&s->scratch, &s->loose, sides[i].value);
        return;
    }
    const lp_panel frame = upright(lp_side_normal(s->tracer, sides->value));
    for (int32_t i = 0; i < count; i++) {
        lp_box box = box_of(s, &frame, sides + i, 1);
        sides[i].key = lp_number_key(turn % 2 ? box.min.z : box.min.x);
    }
    if (!lp_sort(&s->scratch, sides, count)) return;
    int32_t start = 0;
    double end = -INFINITY;
    for (int32_t i = 0; i < count && turn < MOST_PARTINGS; i++) {
        lp_box box = box_of(s, &frame, sides + i, 1);
        if (i > 0 && (turn % 2 ? box.min.z : box.min.x) > end + GAP) {
            part_at_gaps(s, sides + start, i - start, turn + 1, true);
            start = i;
        }
        end = lp_max(end, turn % 2 ? box.max.z : box.max.x);
    }
    if (start > 0 || (turn == 0 && !parted))
        part_at_gaps(s, sides + start, count - start, turn + 1, start > 0);
    else
        add_panel(s, sides, count, frame.normal, true);
}

static uint64_t hash_step(uint64_t hash, double x)
{
    return lp_hash(hash, (uint64_t)(int64_t)floor(x + OFFSET));
}

static int32_t run_end(const lp_keyed_list *list, int32_t start)
{
    int32_t end = start;
    while (end < list->count && list->items[end].key == list->items[start].key) end++;
    return end;
}

// A pane has only its front.
static void find_flat(sorter *s)
{
    const lp_shell *shell = s->tracer->shell;
    lp_keyed_list planes = { 0 };
    for (int32_t side = 0; side < 2 * shell->faces.count; side++) {
        const bool pane = lp_is_pane(s->tracer, side / 2);
        if (s->tracer->facets[side / 2].surfaces[side % 2] < 0 || (pane && side % 2)) continue;
        const lp_vec3 n = lp_side_normal(s->tracer, side);
        uint64_t key = hash_step(hash_step(hash_step(lp_hash(1, pane), n.x * NORMAL_STEPS), n.y * NORMAL_STEPS),
                                 n.z * NORMAL_STEPS);
        LP_PUSH(&s->scratch, &planes,
                (lp_keyed){ hash_step(key, lp_dot3(n, lp_face_corner(shell, side / 2, 0)) / PLANE_STEP), side });
    }
    if (!lp_sort(&s->scratch, planes.items, planes.count)) return;
    for (int32_t start = 0, end; start < planes.count; start = end)
        part_at_gaps(s, planes.items + start, (end = run_end(&planes, start)) - start, 0, false);
    lp_arena_release(&s->scratch, planes.items);
}

static lp_vec3 nearest_axis(lp_vec3 n)
{
    if (fabs(n.y) >= lp_max(fabs(n.x), fabs(n.z))) return (lp_vec3){ 0, copysign(1, n.y), 0 };
    return fabs(n.x) >= fabs(n.z) ? (lp_vec3){ copysign(1, n.x), 0, 0 } : (lp_vec3){ 0, 0, copysign(1, n.z) };
}

static int32_t root_of(int32_t *parents, int32_t i)
{
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
}

// Two of the loose sides are of one panel if they share a corner and the axis that they face most.
static void find_curved(sorter *s)
{
    const lp_shell *shell = s->tracer->shell;
    const int32_t count = s->loose.count;
    lp_keyed_list list = { LP_NEW(&s->scratch, lp_keyed, 3 * (size_t)count), 3 * count, 3 * count };
    int32_t *parents = LP_NEW(&s->scratch, int32_t, count);
    if (s->scratch.failed) return;
    for (int32_t i = 0; i < count; i++) {
        const int32_t side = s->loose.items[parents[i] = i];
        const lp_vec3 axis = nearest_axis(lp_side_normal(s->tracer, side));
        uint64_t kind =
            hash_step(side % 2 + 2 * lp_is_pane(s->tracer, side / 2), axis.x + 2 * axis.y + 3 * axis.z);
        kind = hash_step(kind, lp_dot3(axis, lp_face_box(shell, side / 2).min) / DEEPEST);
        for (int k = 0; k < 3; k++) {
            const lp_vec3 p = lp_face_corner(shell, side / 2, k);
            list.items[3 * i + k] =
                (lp_keyed){ lp_hash_number(lp_hash_number(lp_hash_number(kind, p.x), p.y), p.z), i };
        }
    }
    if (!lp_sort(&s->scratch, list.items, list.count)) return;
    for (int32_t i = 1; i < list.count; i++) {
        if (list.items[i].key != list.items[i - 1].key) continue;
        int32_t a = root_of(parents, list.items[i].value), b = root_of(parents, list.items[i - 1].value);
        parents[a] = b;
    }
    for (list.count = 0; list.count < count; list.count++)
        list.items[list.count] =
            (lp_keyed){ (uint64_t)s->loose.items[root_of(parents, list.count)], s->loose.items[list.count] };
    if (!lp_sort(&s->scratch, list.items, count)) return;
    for (int32_t start = 0, end; start < count; start = end)
        add_panel(s, list.items + start, (end = run_end(&list, start)) - start,
                  nearest_axis(lp_side_normal(s->tracer, list.items[start].value)), false);
}

bool lp_find_panels(lp_unwrapping *u)
{
    sorter s = { u, &u->job->tracer, lp_arena_on(&u->job->arena.allocator), { 0 } };
    find_flat(&s);
    find_curved(&s);
    bool done = !s.scratch.failed && !u->job->arena.failed;
    lp_arena_clear(&s.scratch);
    return done;
}
