#include "live/obstacles.h"

// Past the first depth a node is cut by count, so that no tree is deeper than the second.
enum { LEAF = 2, FREE_DEPTH = 32, DEEPEST = 64 };

static lp_vec3 middle_of(lp_box3 box)
{
    return lp_scale3(lp_add3(box.min, box.max), 0.5);
}

static double breadth_of(lp_box3 box)
{
    return lp_dot3(lp_sub3(box.max, box.min), (lp_vec3){ 1, 1, 1 });
}

// Triangles that span most of the box go apart from the rest, whose boxes they would spoil. Else they go by their
// middles. Returns how many are in the first part.
static int32_t part(lp_obstacle *items, int32_t count, lp_box3 box, lp_box3 middles, bool by_size)
{
    const lp_vec3 size = lp_sub3(middles.max, middles.min);
    const lp_vec3 axis = size.x >= lp_max(size.y, size.z) ? (lp_vec3){ 1, 0, 0 }
                         : size.z >= size.y               ? (lp_vec3){ 0, 0, 1 }
                                                          : (lp_vec3){ 0, 1, 0 };
    int32_t first = 0;
    for (int32_t i = 0; i < count; i++) {
        const lp_obstacle own = items[i];
        if (by_size ? breadth_of(lp_obstacle_box(&own)) < 0.6 * breadth_of(box)
                    : lp_dot3(lp_sub3(middle_of(lp_obstacle_box(&own)), middle_of(middles)), axis) >= 0)
            continue;
        items[i] = items[first];
        items[first++] = own;
    }
    return first;
}

static void build(lp_obstacles *o, int32_t index, int32_t first, int32_t count, int depth)
{
    lp_obstacle *items = o->triangles.items + first;
    lp_box3 box = LP_EMPTY_BOX3, middles = LP_EMPTY_BOX3;
    for (int32_t i = 0; i < count; i++) {
        box = lp_box3_union(box, lp_obstacle_box(&items[i]));
        middles = lp_box3_with(middles, middle_of(lp_obstacle_box(&items[i])));
    }
    o->nodes.items[index] = (lp_obstacle_node){ { (float)box.min.x, (float)box.min.y, (float)box.min.z },
                                                { (float)box.max.x, (float)box.max.y, (float)box.max.z },
                                                first,
                                                count };
    if (index == 0) o->box = box;
    if (count <= LEAF) return;
    int32_t split = depth < FREE_DEPTH && count > 4 * LEAF ? part(items, count, box, middles, true) : 0;
    if (depth < FREE_DEPTH && (split == 0 || 2 * split > count)) split = part(items, count, box, middles, false);
    if (split == 0 || split == count) split = count / 2;
    const int32_t child = o->nodes.items[index].first = o->nodes.count;
    o->nodes.items[index].count = 0;
    o->nodes.count += 2;
    build(o, child, first, split, depth + 1);
    build(o, child + 1, first + split, count - split, depth + 1);
}

bool lp_obstacles_index(lp_obstacles *o, lp_arena *arena)
{
    if (!LP_RESERVE(arena, &o->nodes, 2 * (int64_t)o->triangles.count) || arena->failed) return false;
    o->nodes.count = o->triangles.count > 0;
    if (o->nodes.count) build(o, 0, 0, o->triangles.count, 0);
    return true;
}

void lp_obstacles_along(const lp_obstacles *o, lp_vec3 from, lp_vec3 motion, lp_vec3 half, const double *limit,
                        void (*visit)(void *user, const lp_obstacle *triangle), void *user)
{
    const double start[3] = { from.x, from.y, from.z }, step[3] = { motion.x, motion.y, motion.z },
                 margins[3] = { half.x + 1e-5, half.y + 1e-5, half.z + 1e-5 };
    double each[3];
    for (int k = 0; k < 3; k++) each[k] = 1 / (fabs(step[k]) > 1e-30 ? step[k] : 1e-30);
    int32_t stack[DEEPEST + 2] = { 0 };
    for (int waiting = o->nodes.count > 0; waiting > 0;) {
        const lp_obstacle_node *node = &o->nodes.items[stack[--waiting]];
        double enters = 0, leaves = *limit;
        for (int k = 0; k < 3; k++) {
            const double a = (node->low[k] - margins[k] - start[k]) * each[k],
                         b = (node->high[k] + margins[k] - start[k]) * each[k];
            enters = lp_max(enters, lp_min(a, b));
            leaves = lp_min(leaves, lp_max(a, b));
        }
        if (!(enters <= leaves)) continue;
        for (int32_t i = 0; i < node->count; i++) visit(user, &o->triangles.items[node->first + i]);
        if (node->count > 0) continue;
        stack[waiting++] = node->first;
        stack[waiting++] = node->first + 1;
    }
}

// Moller and Trumbore (1997), with a little overlap at the edges.
static void meet(void *user, const lp_obstacle *t)
{
    lp_ray *ray = user;
    if ((t->flags & ray->needed) != ray->needed || t->flags & ray->barred) return;
    const lp_vec3 across = lp_obstacle_across(t), off = lp_sub3(ray->from, lp_widen(t->corners[0])),
                  turn = lp_cross3(off, ray->way);
    const double facing = -lp_dot3(ray->way, across), distance = lp_dot3(off, across) / facing;
    const double u = lp_dot3(lp_sub3(lp_widen(t->corners[2]), lp_widen(t->corners[0])), turn) / facing,
                 v = -lp_dot3(lp_sub3(lp_widen(t->corners[1]), lp_widen(t->corners[0])), turn) / facing;
    if (!(distance >= 0 && distance < ray->reach && u >= -1e-6 && v >= -1e-6 && u + v <= 1 + 1e-6) ||
        (ray->fronts && facing < 0))
        return;
    ray->reach = distance;
    ray->met = t;
}

void lp_obstacles_shoot(const lp_obstacles *obstacles, lp_ray *ray)
{
    lp_obstacles_along(obstacles, ray->from, ray->way, (lp_vec3){ 0 }, &ray->reach, meet, ray);
}
