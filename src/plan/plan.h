// What a plan keeps.
#ifndef LP_PLAN_PLAN_H
#define LP_PLAN_PLAN_H

#include "plan/visibility.h"

typedef struct lp_storey {
    uint64_t fingerprint;
    lp_cells cells;
    lp_sight sight;
} lp_storey;

// One block: the corners, loop centres and loop ends follow it.
typedef struct lp_pool {
    uint64_t key;
    uint32_t generation; // its lamp's
    lp_region region;
} lp_pool;

// By slot of level and of light; NULL where the slot is free.
typedef struct lp_derived {
    lp_storey **storeys;
    uint32_t *level_generations;
    lp_pool **pools;
    int32_t storey_count, pool_count;
} lp_derived;

struct lp_plan {
    lp_allocator allocator;
    const lp_scene *scene;
    lp_derived now;
    lp_sight_scratch scratch;
    bool whole_spreads; // else they are only sampled (plan/spread.h)
};

static inline const lp_cells *lp_plan_cells(const lp_plan *plan, int32_t level_slot)
{
    return &plan->now.storeys[level_slot]->cells;
}

#endif
