// The tree over the lamps and their hot spots.
#include "base/sort.h"
#include "solve/sources.h"

static lp_cluster enclose(lp_cluster a, lp_cluster b)
{
    lp_vec3 low[2] = { lp_sub3(lp_widen(a.centre), lp_widen(a.half)),
                       lp_sub3(lp_widen(b.centre), lp_widen(b.half)) };
    lp_vec3 high[2] = { lp_add3(lp_widen(a.centre), lp_widen(a.half)),
                        lp_add3(lp_widen(b.centre), lp_widen(b.half)) };
    lp_vec3 least = { lp_min(low[0].x, low[1].x), lp_min(low[0].y, low[1].y), lp_min(low[0].z, low[1].z) };
    lp_vec3 most = { lp_max(high[0].x, high[1].x), lp_max(high[0].y, high[1].y), lp_max(high[0].z, high[1].z) };
    a.centre = lp_narrow(lp_scale3(lp_add3(least, most), 0.5));
    a.half = lp_narrow(lp_scale3(lp_sub3(most, least), 0.5));
    lp_vec3 forward = lp_along3(lp_scale3(lp_widen(a.forward), a.lumens), lp_widen(b.forward), b.lumens);
    a.lumens += b.lumens;
    a.forward = lp_narrow(lp_scale3(forward, 1.0 / a.lumens));
    return a;
}

// Splits the leaves in half along the longest side of their box. The tree has room for all its nodes.
static void add_subtree(lp_sources *sources, lp_arena *arena, const lp_cluster *leaves, lp_keyed *order,
                        int32_t count)
{
    lp_cluster node = leaves[order[0].value];
    for (int32_t i = 1; i < count; i++) node = enclose(node, leaves[order[i].value]);
    int32_t index = sources->tree.count++;
    sources->tree.items[index] = node;
    if (count == 1) return;
    lp_float3 h = node.half;
    for (int32_t i = 0; i < count; i++) {
        lp_float3 c = leaves[order[i].value].centre;
        order[i].key = lp_number_key(h.x >= h.y && h.x >= h.z ? c.x : h.z >= h.y ? c.z : c.y);
    }
    if (!lp_sort(arena, order, count)) return;
    add_subtree(sources, arena, leaves, order, count / 2);
    sources->tree.items[index].second = sources->tree.count;
    add_subtree(sources, arena, leaves, order + count / 2, count - count / 2);
}

static lp_cluster leaf_of(const lp_lamp *lamp, int32_t index)
{
    lp_vec3 a = lp_scale3(lp_widen(lamp->right), lamp->half_width),
            b = lp_scale3(lp_widen(lamp->up), lamp->half_height);
    float n = lamp->emitter.exponent, forward = lamp->table ? lamp->table->forward : n < 0 ? 0 : (n + 1) / (n + 2);
    return (lp_cluster){ .centre = lamp->emitter.position,
                         .half = lp_narrow(
                             (lp_vec3){ fabs(a.x) + fabs(b.x), fabs(a.y) + fabs(b.y), fabs(a.z) + fabs(b.z) }),
                         .lumens = lp_luminance(lamp->emitter.lumens),
                         .forward = lp_narrow(lp_scale3(lp_widen(lamp->emitter.axis), forward)),
                         .lamp = index };
}

bool lp_sources_build_tree(lp_sources *sources, lp_arena *arena)
{
    lp_cluster *leaves = LP_NEW(arena, lp_cluster, 2 * sources->lamps.count);
    lp_keyed *order = LP_NEW(arena, lp_keyed, 2 * sources->lamps.count);
    if (arena->failed) return false;
    int32_t count = 0;
    for (int32_t i = 0; i < sources->lamps.count; i++) {
        const lp_lamp *lamp = &sources->lamps.items[i];
        if (!lamp->sun) leaves[count++] = leaf_of(lamp, i);
        if (lamp->spark_count == 0) continue;
        const lp_emitter *sparks = sources->sparks.items + lamp->first_spark;
        lp_cluster spot = {
            .centre = sparks->position, .lumens = lp_luminance(sparks->lumens), .lamp = i, .hot_spot = true
        };
        for (int32_t k = 1; k < lamp->spark_count; k++)
            spot = enclose(spot, (lp_cluster){ .centre = sparks[k].position });
        leaves[count++] = spot;
    }
    for (int32_t i = 0; i < count; i++) order[i].value = i;
    sources->tree.count = 0;
    if (count > 0 && LP_RESERVE(arena, &sources->tree, 2 * count))
        add_subtree(sources, arena, leaves, order, count);
    lp_arena_release(arena, leaves);
    lp_arena_release(arena, order);
    return !arena->failed;
}

static double crowd_under(const lp_sources *sources, const lp_cluster *node, const lp_emitter *lamp, float reach,
                          int *visits)
{
    lp_vec3 at = lp_sub3(lp_widen(lamp->position), lp_widen(node->centre));
    lp_vec3 gap = { lp_max(fabs(at.x) - node->half.x, 0), lp_max(fabs(at.y) - node->half.y, 0),
                    lp_max(fabs(at.z) - node->half.z, 0) };
    if (lp_dot3(gap, gap) > reach * reach || --*visits < 0) return 0;
    if (!node->second) return lp_min(node->lumens / lp_luminance(lamp->lumens), 1);
    double first = crowd_under(sources, node + 1, lamp, reach, visits);
    return first + crowd_under(sources, &sources->tree.items[node->second], lamp, reach, visits);
}

// A brighter lamp counts as one, since it may be behind a wall.
double lp_sources_crowd(const lp_sources *sources, const lp_lamp *lamp, float reach)
{
    int visits = 128;
    return lp_max(crowd_under(sources, sources->tree.items, &lamp->emitter, reach, &visits), 1);
}
