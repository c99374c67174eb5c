// Plain facts about closed outlines.
#ifndef LP_BASE_POLYGON_H
#define LP_BASE_POLYGON_H

#include "base/memory.h"
#include "base/vec.h"
#include "lumenplan/scene.h"

// Positive when anticlockwise.
double lp_polygon_area(const lp_vec2 *points, int count);

lp_box lp_polygon_box(const lp_vec2 *points, int count);

// By the even-odd rule. A point on the outline may fall either way.
bool lp_polygon_contains(const lp_vec2 *points, int count, lp_vec2 p);

// Replaces `out` with the part of the polygon where dot(normal, p) <= limit.
void lp_polygon_clip(const lp_points *polygon, lp_vec2 normal, double limit, lp_arena *arena, lp_points *out);

// The distance from a point to the nearest of some rings; negative outside them, by the even-odd rule.
double lp_rings_clearance(const lp_ring *rings, int count, lp_vec2 p);

// The unit vector along it.
lp_vec2 lp_longest_edge(const lp_ring *rings, int count);

lp_box lp_rings_extent(const lp_ring *rings, int count, lp_frame frame);

#endif
