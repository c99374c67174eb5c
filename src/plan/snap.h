// Snap rounding (Hobby 1999): turns segments that may cross into ones that meet only at grid points.
#ifndef LP_PLAN_SNAP_H
#define LP_PLAN_SNAP_H

#include "plan/grid.h"

typedef struct lp_segment {
    lp_point a, b;
} lp_segment;

// Part of a segment, between two of the points.
typedef struct lp_fragment {
    int32_t from, to, segment;
} lp_fragment;

typedef LP_ARRAY(lp_fragment) lp_fragments;

typedef struct lp_snapped {
    LP_ARRAY(lp_point) points; // distinct, and sorted along a Morton curve
    lp_fragments fragments;    // they may overlap, but never cross
} lp_snapped;

lp_status lp_snap_round(lp_arena *arena, const lp_segment *segments, int32_t count, lp_snapped *out,
                        lp_error *error);

#endif
