// The integer grid that a level is snapped to. Coordinates are within 2^25, so a product of two differences is
// within 2^52 and a plain double determinant is exact.
#ifndef LP_PLAN_GRID_H
#define LP_PLAN_GRID_H

#include "base/memory.h"
#include "base/vec.h"

#define LP_GRID_PER_METRE 10000.0
enum { LP_GRID_LIMIT = 1 << 25 };

// How far from a level's centre anything may lie, in metres. It leaves room for the thickest wall's mitre.
#define LP_GRID_REACH 3200.0

typedef struct lp_point {
    int32_t x, z;
} lp_point;

// `p` is in metres from the level's centre. Drawings are full of exact halves of a step; the small bias makes
// them round the same way whatever noise the arithmetic has added.
static inline lp_point lp_snap(lp_vec2 p)
{
    const double half = 0.5037;
    return (lp_point){ (int32_t)floor(p.x * LP_GRID_PER_METRE + half),
                       (int32_t)floor(p.z * LP_GRID_PER_METRE + half) };
}

// In grid steps.
static inline lp_vec2 lp_point_steps(lp_point p)
{
    return (lp_vec2){ p.x, p.z };
}

static inline lp_vec2 lp_point_metres(lp_point p)
{
    return (lp_vec2){ p.x / LP_GRID_PER_METRE, p.z / LP_GRID_PER_METRE };
}

static inline bool lp_same_point(lp_point a, lp_point b)
{
    return a.x == b.x && a.z == b.z;
}

// Twice the area of abc: positive when c is to the left of the line from a to b.
static inline int64_t lp_orient(lp_point a, lp_point b, lp_point c)
{
    return (int64_t)(b.x - a.x) * (c.z - a.z) - (int64_t)(b.z - a.z) * (c.x - a.x);
}

// The dot product of b - a and c - a.
static inline int64_t lp_advance(lp_point a, lp_point b, lp_point c)
{
    return (int64_t)(b.x - a.x) * (c.x - a.x) + (int64_t)(b.z - a.z) * (c.z - a.z);
}

#endif
