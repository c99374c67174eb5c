// The area of a union of outlines, measured along evenly spaced lines.
#ifndef LP_PLAN_COVERAGE_H
#define LP_PLAN_COVERAGE_H

#include "base/memory.h"
#include "base/vec.h"

// A stretch of a line, or with `from` alone a crossing of it. Each line has a list of both, in order.
typedef struct lp_cover {
    double from, to;
    int32_t next; // 0 at the end
} lp_cover;

typedef LP_ARRAY(lp_cover) lp_covers;

typedef struct lp_coverage {
    lp_arena *arena;
    lp_frame frame; // the lines run along its axis, and the first is half a spacing to its left
    double spacing, area;
    int32_t lines, first_crossed, last_crossed;
    int32_t *first_run, *first_crossing; // by line
    lp_covers runs, crossings;
} lp_coverage;

// Whatever is added must lie in `box`. An edge that runs along the lines is measured worst, so `axis` should be
// one that no wall has. False if memory ran out.
bool lp_coverage_open(lp_coverage *coverage, lp_arena *arena, lp_box box, lp_vec2 axis, double spacing);

// Adds an outline to a shape, whose outlines do not overlap.
void lp_coverage_outline(lp_coverage *coverage, const lp_points *outline);

// Adds that shape to the union, and returns the area that is new.
double lp_coverage_merge(lp_coverage *coverage);

#endif
