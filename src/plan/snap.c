// The square of one step around each end and each crossing is "hot". Every segment is bent through the centre of
// each hot square that it passes, which moves it by less than a step and cannot make a new crossing.
#include "plan/snap.h"

#include "base/boxtree.h"
#include "base/sort.h"
#include "base/status.h"

// A plan of 2,000 rooms has about 20,000 crossings, and compares about a million pairs of segments.
enum { MOST_CROSSINGS = 2000000, MOST_PAIRS = 300000000, MOST_FRAGMENTS = 8000000 };

typedef struct snapper {
    lp_arena *arena;
    const lp_segment *segments;
    int32_t count;
    lp_boxtree tree;
    lp_indices near;
    LP_ARRAY(lp_point) hot;
    int64_t pairs;
} snapper;

static lp_status too_tangled(lp_error *error)
{
    return LP_REFUSE(error, "its outlines and walls cross or overlap millions of times; remove the duplicates");
}

static bool opposite(int64_t a, int64_t b)
{
    return (a < 0 && b > 0) || (a > 0 && b < 0);
}

// The crossing is computed to about 1e-8 steps. Where that is too close to the side of a square to be sure which
// one it is in, both are made hot, which does no harm.
static void heat_crossing(snapper *s, lp_segment p, lp_segment q)
{
    int64_t at_a = lp_orient(q.a, q.b, p.a), at_b = lp_orient(q.a, q.b, p.b);
    if (!opposite(at_a, at_b) || !opposite(lp_orient(p.a, p.b, q.a), lp_orient(p.a, p.b, q.b))) return;
    lp_vec2 crossing = lp_mix(lp_point_steps(p.a), lp_point_steps(p.b), (double)at_a / (double)(at_a - at_b));
    lp_box doubt = lp_box_around(crossing, crossing, 1e-6);
    for (int32_t x = (int32_t)floor(doubt.min.x + 0.5); x <= (int32_t)floor(doubt.max.x + 0.5); x++)
        for (int32_t z = (int32_t)floor(doubt.min.z + 0.5); z <= (int32_t)floor(doubt.max.z + 0.5); z++)
            LP_PUSH(s->arena, &s->hot, (lp_point){ x, z });
}

static lp_status find_hot_points(snapper *s, lp_error *error)
{
    lp_box *boxes = LP_NEW(s->arena, lp_box, s->count);
    if (!boxes) return LP_OUT_OF_MEMORY(error);
    for (int32_t i = 0; i < s->count; i++) {
        lp_segment segment = s->segments[i];
        boxes[i] = lp_box_around(lp_point_steps(segment.a), lp_point_steps(segment.b), 0);
        if (i == 0 || !lp_same_point(segment.a, s->segments[i - 1].b)) LP_PUSH(s->arena, &s->hot, segment.a);
        LP_PUSH(s->arena, &s->hot, segment.b);
    }
    if (!lp_boxtree_build(&s->tree, s->arena, boxes, s->count)) return LP_OUT_OF_MEMORY(error);
    int32_t ends = s->hot.count;
    for (int32_t i = 0; i < s->count; i++) {
        lp_boxtree_find(&s->tree, boxes[i], s->arena, &s->near);
        LP_EACH (const int32_t, j, s->near)
            if (*j > i) heat_crossing(s, s->segments[i], s->segments[*j]);
        s->pairs += s->near.count;
        if (s->hot.count - ends > MOST_CROSSINGS || s->pairs > MOST_PAIRS) return too_tangled(error);
    }
    lp_arena_release(s->arena, boxes);
    return LP_OK;
}

static void keep_distinct(snapper *s, lp_snapped *out)
{
    lp_keyed *keys = LP_NEW(s->arena, lp_keyed, s->hot.count);
    if (!keys) return;
    for (int32_t i = 0; i < s->hot.count; i++) {
        lp_point p = s->hot.items[i];
        keys[i] = (lp_keyed){ lp_morton_key((uint32_t)(p.x + LP_GRID_LIMIT), (uint32_t)(p.z + LP_GRID_LIMIT)), i };
    }
    if (!lp_sort(s->arena, keys, s->hot.count)) return;
    for (int32_t i = 0; i < s->hot.count; i++)
        if (i == 0 || keys[i].key != keys[i - 1].key) LP_PUSH(s->arena, &out->points, s->hot.items[keys[i].value]);
    lp_arena_release(s->arena, keys);
}

// Whether a segment whose box holds p passes through p's square. A square owns its corner of least x and z, and no
// other, so that every point is in exactly one.
static bool passes(lp_segment segment, lp_point p)
{
    int64_t dx = segment.b.x - segment.a.x, dz = segment.b.z - segment.a.z;
    int64_t offset = 2 * lp_orient(segment.a, segment.b, p), reach = (dx < 0 ? -dx : dx) + (dz < 0 ? -dz : dz);
    return (offset < reach && -offset < reach) || offset == dx - dz;
}

static lp_status bend_segments(snapper *s, lp_snapped *out, lp_error *error)
{
    // Each visit of a segment to a point, sorted by segment and then by how far along it the point is.
    lp_keyed_list visits = { 0 };
    for (int32_t i = 0; i < out->points.count; i++) {
        lp_point p = out->points.items[i];
        lp_boxtree_find(&s->tree, (lp_box){ lp_point_steps(p), lp_point_steps(p) }, s->arena, &s->near);
        LP_EACH (const int32_t, j, s->near) {
            lp_segment segment = s->segments[*j];
            // The squares that a segment passes never step back in x or z, so this distance orders them.
            uint64_t along = (uint64_t)(fabs((double)p.x - segment.a.x) + fabs((double)p.z - segment.a.z));
            if (passes(segment, p)) LP_PUSH(s->arena, &visits, (lp_keyed){ (uint64_t)*j << 32 | along, i });
        }
        s->pairs += s->near.count;
        if (visits.count > MOST_FRAGMENTS || s->pairs > MOST_PAIRS) return too_tangled(error);
    }
    if (!lp_sort(s->arena, visits.items, visits.count)) return LP_OUT_OF_MEMORY(error);
    for (int32_t i = 1; i < visits.count; i++) {
        lp_keyed from = visits.items[i - 1], to = visits.items[i];
        if (from.key >> 32 == to.key >> 32)
            LP_PUSH(s->arena, &out->fragments, (lp_fragment){ from.value, to.value, (int32_t)(to.key >> 32) });
    }
    lp_arena_release(s->arena, visits.items);
    return s->arena->failed ? LP_OUT_OF_MEMORY(error) : LP_OK;
}

lp_status lp_snap_round(lp_arena *arena, const lp_segment *segments, int32_t count, lp_snapped *out,
                        lp_error *error)
{
    snapper s = { .arena = arena, .segments = segments, .count = count };
    *out = (lp_snapped){ 0 };
    LP_TRY(find_hot_points(&s, error));
    keep_distinct(&s, out);
    return bend_segments(&s, out, error);
}
