#include "base/boxtree.h"

#include "base/sort.h"
#include "base/vec.h"

enum { FAN = 8 };

static bool sort_along_curve(lp_arena *arena, const lp_box *boxes, int32_t count, int32_t *order)
{
    lp_keyed *keys = LP_NEW(arena, lp_keyed, count);
    if (!keys) return false;
    lp_box all = LP_EMPTY_BOX;
    for (int32_t i = 0; i < count; i++) all = lp_box_union(all, boxes[i]);
    double span = lp_max(all.max.x - all.min.x, all.max.z - all.min.z);
    double scale = span > 1e-30 ? 0x1p30 / span : 0;
    for (int32_t i = 0; i < count; i++) {
        lp_vec2 p = lp_scale(lp_sub(lp_mix(boxes[i].min, boxes[i].max, 0.5), all.min), scale);
        keys[i] = (lp_keyed){ lp_morton_key((uint32_t)p.x, (uint32_t)p.z), i };
    }
    if (!lp_sort(arena, keys, count)) return false;
    for (int32_t i = 0; i < count; i++) order[i] = keys[i].value;
    lp_arena_release(arena, keys);
    return true;
}

bool lp_boxtree_build(lp_boxtree *tree, lp_arena *arena, const lp_box *boxes, int32_t count)
{
    // Each tier is padded with empty boxes to whole nodes, and the top tier is one node.
    *tree = (lp_boxtree){ 0 };
    for (int32_t size = count;; size = (size + FAN - 1) / FAN) {
        tree->start[tree->tiers + 1] = tree->start[tree->tiers] + lp_max_int(1, (size + FAN - 1) / FAN) * FAN;
        tree->tiers++;
        if (size <= FAN) break;
    }
    tree->boxes = LP_NEW(arena, lp_box, tree->start[tree->tiers]);
    tree->order = LP_NEW(arena, int32_t, count);
    if (!tree->boxes || !tree->order || !sort_along_curve(arena, boxes, count, tree->order)) return false;

    for (int32_t i = 0; i < tree->start[tree->tiers]; i++)
        tree->boxes[i] = i < count ? boxes[tree->order[i]] : LP_EMPTY_BOX;
    for (int tier = 1; tier < tree->tiers; tier++) {
        const lp_box *below = tree->boxes + tree->start[tier - 1];
        lp_box *above = tree->boxes + tree->start[tier];
        for (int32_t i = 0; below + i < above; i++) above[i / FAN] = lp_box_union(above[i / FAN], below[i]);
    }
    return true;
}

void lp_boxtree_find(const lp_boxtree *tree, lp_box box, lp_arena *arena, lp_indices *found)
{
    struct {
        int32_t tier, node;
    } stack[LP_BOXTREE_TIERS * FAN] = { { tree->tiers - 1, 0 } };
    found->count = 0;
    for (int depth = 1; depth > 0;) {
        depth--;
        int32_t tier = stack[depth].tier, first = stack[depth].node * FAN;
        const lp_box *boxes = tree->boxes + tree->start[tier] + first;
        // Write every child and advance only past those that meet: a branch here would be a coin toss.
        if (tier > 0) {
            for (int i = 0; i < FAN; i++) {
                stack[depth].tier = tier - 1;
                stack[depth].node = first + i;
                depth += lp_boxes_meet(boxes[i], box);
            }
        } else if (LP_RESERVE(arena, found, FAN)) {
            int32_t count = found->count;
            for (int i = 0; i < FAN; i++) {
                found->items[count] = first + i;
                count += lp_boxes_meet(boxes[i], box);
            }
            found->count = count;
        }
    }
    for (int32_t i = 0; i < found->count; i++) found->items[i] = tree->order[found->items[i]];
}
