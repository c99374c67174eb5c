// The floor that any part of a rectangle or a strip can see: the union of the regions of points on it.
#ifndef LP_PLAN_SPREAD_H
#define LP_PLAN_SPREAD_H

#include "plan/visibility.h"

static inline bool lp_light_is_spread(const lp_light_def *light)
{
    return light->kind == LP_RECT || light->kind == LP_STRIP;
}

// Its outline on the plan: a strip's points, or a rectangle's four corners.
int lp_spread_count(const lp_light_def *light);
lp_vec2 lp_spread_corner(const lp_light_def *light, int index);

// Everything that the region depends on besides the cells, hashed.
uint64_t lp_spread_fingerprint(uint64_t hash, const lp_light_def *light, const lp_level_def *level);

// Fills in `out` from `in_wall` on; its loops lie in the arena. Unless `whole`, it stops at the first point that
// sees any floor. The light must be within the grid's range. False if memory ran out.
bool lp_spread_region(const lp_sight *sight, lp_sight_scratch *scratch, const lp_light_def *light,
                      const lp_level_def *level, bool whole, lp_arena *arena, lp_region *out);

#endif
