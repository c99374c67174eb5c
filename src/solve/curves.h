// Facets that stand for a curve are lit as if they were rounded.
#ifndef LP_SOLVE_CURVES_H
#define LP_SOLVE_CURVES_H

#include "solve/tracer.h"

// Joins the corners that are in one place into a ring: each corner, three to a face, has the next. NULL if memory
// ran out.
int32_t *lp_link_corners(const lp_shell *shell, lp_arena *arena);

// Three to a face; the first is zero if it is flat. NULL if memory ran out.
lp_float3 *lp_curve_normals(const lp_tracer *tracer, const int32_t *next, lp_arena *arena);

// A place on a face, as a curve has it.
typedef struct lp_bend {
    double shares[3]; // of the face's corners
    lp_float3 normal;
    double rise; // toward the curve, so that its own facets do not shade it (Hanika 2021)
} lp_bend;

static inline bool lp_is_curved(const lp_float3 *normals, int32_t face)
{
    return lp_inner3(normals[3 * (size_t)face], normals[3 * (size_t)face]) > 0;
}

// `flat` is the face's own normal, on the side that is wanted.
lp_bend lp_bend_at(const lp_shell *shell, const lp_float3 *normals, int32_t face, lp_vec3 at, lp_float3 flat);

#endif
