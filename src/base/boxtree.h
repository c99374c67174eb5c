// Finds which of a fixed set of boxes meet another. The boxes are packed along a Morton curve, eight to a node.
#ifndef LP_BASE_BOXTREE_H
#define LP_BASE_BOXTREE_H

#include "base/memory.h"

enum { LP_BOXTREE_TIERS = 12 }; // 8^11 is more than an int32_t can count

typedef struct lp_boxtree {
    lp_box *boxes;  // tier by tier, from the leaves up
    int32_t *order; // which box each leaf is
    int32_t start[LP_BOXTREE_TIERS + 1];
    int tiers;
} lp_boxtree;

// False if memory ran out.
bool lp_boxtree_build(lp_boxtree *tree, lp_arena *arena, const lp_box *boxes, int32_t count);

// Replaces `found` with the index of each box that meets or touches `box`.
void lp_boxtree_find(const lp_boxtree *tree, lp_box box, lp_arena *arena, lp_indices *found);

#endif
