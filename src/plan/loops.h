// The outlines of sets of tracts: all the masonry, say, or each room's free floor.
#ifndef LP_PLAN_LOOPS_H
#define LP_PLAN_LOOPS_H

#include "plan/cells.h"

// All the loops around the tracts of one key. Each has them on its left.
typedef struct lp_patchwork {
    int32_t key;
    const lp_ring *rings; // in the scene
    int32_t ring_count;
    double area, perimeter;
    lp_box bounds;
    lp_vec2 inside; // some point that is
} lp_patchwork;

typedef LP_ARRAY(lp_patchwork) lp_patchworks;

// Gives a tract's key, or -1 to leave it out.
typedef int32_t lp_tract_key(const lp_tract *tract, const void *context);

// In order of key. False if memory ran out.
bool lp_trace_loops(const lp_cells *cells, lp_tract_key *key, const void *context, lp_arena *arena,
                    lp_patchworks *out);

// The free floor of each room, keyed by its slot.
bool lp_trace_rooms(const lp_cells *cells, lp_arena *arena, lp_patchworks *out);

// A zone's outline, keyed by its slot.
lp_patchwork lp_zone_patchwork(const lp_zone_def *zone, int32_t slot);

// The distance from a point to the nearest loop; negative outside.
double lp_patchwork_clearance(const lp_patchwork *patchwork, lp_vec2 p);

#endif
