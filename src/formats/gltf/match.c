// Finds which of the file's triangles each of the bake's was cut from.
#include "base/boxtree.h"
#include "formats/gltf/gltf.h"

// In metres, for each metre from the origin of the file and for one more: a few roundings of a float.
#define TOLERANCE 4e-6

static lp_vec3 normal_of(lp_vec3 a, lp_vec3 b, lp_vec3 c)
{
    return lp_cross3(lp_sub3(b, a), lp_sub3(c, a));
}

static lp_vec3 front_of(const lp_gltf_triangle *t)
{
    return normal_of(lp_widen(t->corners[0]), lp_widen(t->corners[1]), lp_widen(t->corners[2]));
}

lp_vec3 lp_gltf_shares(const lp_gltf_triangle *t, lp_vec3 p)
{
    const lp_vec3 n = front_of(t), a = lp_widen(t->corners[0]), b = lp_widen(t->corners[1]),
                  c = lp_widen(t->corners[2]);
    const lp_vec3 shares = { lp_max(lp_dot3(normal_of(p, b, c), n), 0), lp_max(lp_dot3(normal_of(a, p, c), n), 0),
                             lp_max(lp_dot3(normal_of(a, b, p), n), 0) };
    const double sum = shares.x + shares.y + shares.z;
    return sum > 0 ? lp_scale3(shares, 1 / sum) : (lp_vec3){ 1, 0, 0 };
}

static lp_vec3 corner_of(const lp_gltf *g, int32_t triangle, int k)
{
    return lp_baked_corner(g->world->bake, &g->mesh.triangles[triangle], k);
}

bool lp_gltf_is_back(const lp_gltf *g, const lp_keyed *match)
{
    return lp_dot3(normal_of(corner_of(g, match->value, 0), corner_of(g, match->value, 1),
                             corner_of(g, match->value, 2)),
                   front_of(&g->triangles.items[match->key])) < 0;
}

static bool holds(const lp_gltf_triangle *t, lp_vec3 p, double tolerance)
{
    const lp_vec3 front = front_of(t);
    const double twice_area = lp_length3(front);
    if (!(twice_area > 0) || fabs(lp_dot3(lp_sub3(p, lp_widen(t->corners[0])), front)) > tolerance * twice_area)
        return false;
    for (int k = 0; k < 3; k++) {
        const lp_vec3 a = lp_widen(t->corners[k]), b = lp_widen(t->corners[(k + 1) % 3]);
        if (lp_dot3(normal_of(a, b, p), front) < -tolerance * twice_area * lp_length3(lp_sub3(b, a))) return false;
    }
    return true;
}

// Of those that hold it, the smallest; and of two alike, the one that faces its way.
static int32_t find_source(const lp_gltf *g, int32_t index, const lp_indices *near, double tolerance)
{
    int32_t best = -1;
    double least = INFINITY;
    LP_EACH (const int32_t, number, *near) {
        const lp_gltf_triangle *t = &g->triangles.items[*number];
        const double y = corner_of(g, index, 0).y;
        if (y + tolerance < fminf(fminf(t->corners[0].y, t->corners[1].y), t->corners[2].y) ||
            y - tolerance > fmaxf(fmaxf(t->corners[0].y, t->corners[1].y), t->corners[2].y) ||
            !holds(t, corner_of(g, index, 0), tolerance) || !holds(t, corner_of(g, index, 1), tolerance) ||
            !holds(t, corner_of(g, index, 2), tolerance))
            continue;
        const double misfit =
            lp_length3(front_of(t)) * (lp_gltf_is_back(g, &(lp_keyed){ (uint64_t)*number, index }) ? 1.01 : 1);
        if (misfit < least) best = *number;
        least = lp_min(least, misfit);
    }
    return best;
}

bool lp_gltf_match(lp_gltf *g)
{
    const lp_world_facts *facts = &g->world->facts;
    const double tolerance = 3e-5 + TOLERANCE * (1 + lp_max(lp_length3(facts->min), lp_length3(facts->max)));
    lp_box *boxes = LP_NEW(&g->arena, lp_box, g->triangles.count);
    for (int32_t i = 0; boxes && i < g->triangles.count; i++) {
        const lp_float3 *c = g->triangles.items[i].corners;
        boxes[i] =
            lp_box_grown(lp_box_with(lp_box_around(lp_on_plan(lp_widen(c[0])), lp_on_plan(lp_widen(c[1])), 0),
                                     lp_on_plan(lp_widen(c[2]))),
                         tolerance);
    }
    lp_boxtree tree;
    lp_indices near = { 0 };
    if (!boxes || !lp_boxtree_build(&tree, &g->arena, boxes, g->triangles.count)) return false;
    for (int32_t i = 0; i < g->mesh.triangle_count; i++) {
        const lp_vec2 middle = lp_on_plan(
            lp_scale3(lp_add3(lp_add3(corner_of(g, i, 0), corner_of(g, i, 1)), corner_of(g, i, 2)), 1.0 / 3));
        lp_boxtree_find(&tree, (lp_box){ middle, middle }, &g->arena, &near);
        const int32_t found = find_source(g, i, &near, tolerance);
        if ((g->matched[i] = found >= 0)) LP_PUSH(&g->arena, &g->matches, (lp_keyed){ (uint64_t)found, i });
    }
    if (g->arena.failed || !lp_sort(&g->arena, g->matches.items, g->matches.count)) return false;
    for (int32_t i = g->matches.count - 1; i >= 0; i--) {
        lp_gltf_part *part = &g->parts.items[g->triangles.items[g->matches.items[i].key].part];
        part->first_match = i;
        part->match_count++;
    }
    return true;
}
