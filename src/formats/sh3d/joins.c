// The outlines of walls, as Sweet Home 3D draws them.
#include "base/hash.h"
#include "formats/sh3d/home.h"
#include "plan/skeleton.h"

enum { MOST_STEPS = 1000 };

// A face of an arc has a step for each root of its length in centimetres.
static void outline_plainly(lp_home *h, lp_home_wall *wall)
{
    const lp_wall_def *def = &wall->def;
    double angle = def->arc * LP_DEGREE, half = def->thickness / 2, length = lp_distance(def->from, def->to);
    double radius = angle == 0 ? INFINITY : length / (2 * fabs(sin(angle / 2)));
    int steps = angle == 0 ? 1 : (int)lp_clamp(ceil(sqrt(100 * (radius + half) * fabs(angle))), 1, MOST_STEPS);
    wall->count = 2 * (steps + 1);
    wall->plain = LP_NEW(&h->arena, lp_vec2, wall->count);
    wall->joined = LP_NEW(&h->arena, lp_vec2, wall->count);
    lp_frame chord = { { 0 }, lp_toward(def->from, def->to) };
    for (int i = 0; i <= steps && !h->arena.failed; i++) {
        double share = (double)i / steps, turn = (share - 0.5) * angle;
        lp_vec2 at = lp_wall_point(def, share), left = lp_from_frame(chord, sin(turn), -cos(turn));
        wall->plain[i] = lp_along(at, left, angle < 0 ? lp_min(half, radius) : half);
        wall->plain[wall->count - 1 - i] = lp_along(at, left, angle > 0 ? -lp_min(half, radius) : -half);
    }
    if (!h->arena.failed) memcpy(wall->joined, wall->plain, (size_t)wall->count * sizeof(lp_vec2));
}

// The corner at one end of one face, and the point of the outline next to it on that face.
static void find_corner(const lp_home_wall *wall, bool end, bool right, int *corner, int *next)
{
    int half = wall->count / 2;
    *corner = right ? (end ? half : wall->count - 1) : (end ? half - 1 : 0);
    *next = *corner + (end == right ? 1 : -1);
}

static void join(lp_home_wall *wall, bool end, const lp_home_wall *other, bool other_end)
{
    double limit = 2 * lp_max(wall->def.thickness, other->def.thickness);
    for (int right = 0; right < 2; right++) {
        int own[2], theirs[2];
        find_corner(wall, end, right, &own[0], &own[1]);
        find_corner(other, other_end, end == other_end ? !right : right, &theirs[0], &theirs[1]);
        lp_vec2 p = wall->plain[own[0]], d = lp_sub(wall->plain[own[1]], p);
        lp_vec2 q = other->plain[theirs[0]], e = lp_sub(other->plain[theirs[1]], q);
        if (fabs(lp_cross(d, e)) <= 1e-4 * lp_length(d) * lp_length(e)) continue;
        lp_vec2 crossing = lp_along(p, d, lp_cross(lp_sub(q, p), e) / lp_cross(d, e));
        if (lp_distance(crossing, p) < limit) wall->joined[own[0]] = crossing;
    }
}

static const char *const joints[2] = { "wallAtStart", "wallAtEnd" };

static uint64_t key_of(const char *id)
{
    return lp_hash_text(LP_WALLS, id);
}

// Two walls are joined only if each names the other. If they do at both ends, the ends that touch are a pair.
static void join_end(lp_home *h, lp_home_wall *wall, bool end)
{
    const char *id = lp_attribute(wall->element, "id"), *named = lp_attribute(wall->element, joints[end]);
    const lp_home_wall *other = id && named ? lp_home_recall(h, key_of(named)) : NULL;
    if (!other || other == wall) return;
    bool at_start = lp_attribute_is(other->element, joints[0], id),
         at_end = lp_attribute_is(other->element, joints[1], id);
    lp_vec2 here = end ? wall->def.to : wall->def.from;
    if (at_start && at_end) at_end = lp_distance(other->def.to, here) < lp_distance(other->def.from, here);
    if (at_start || at_end) join(wall, end, other, at_end);
}

void lp_home_outline_walls(lp_home *h, lp_home_wall *walls, int32_t count)
{
    for (lp_home_wall *wall = walls; wall < walls + count; wall++) {
        const char *id = lp_attribute(wall->element, "id");
        outline_plainly(h, wall);
        if (id) lp_home_remember(h, key_of(id), wall);
    }
    for (int32_t i = 0; i < 2 * count && !h->arena.failed; i++) join_end(h, &walls[i / 2], i % 2);
    for (lp_home_wall *wall = walls; wall < walls + count && !h->arena.failed; wall++) {
        for (int i = 0; i < wall->count; i++) {
            wall->plain[i] = lp_tidy_point(wall->plain[i]);
            wall->joined[i] = lp_tidy_point(wall->joined[i]);
        }
    }
}
