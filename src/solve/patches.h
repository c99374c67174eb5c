// Cuts the faces into the patches of the cache.
//
// Patches lie in rows across a face, counted from the corner opposite its shortest edge. Row j starts at patch
// j + floor(j^2 spread), which makes them all much the same size with no table.
//
// A patch stands for its whole area, so it is no use if part of it is hidden, or if a wall divides it. In a loose
// shell those that anything comes close to are marked, and faces too small to collect light have none. A ray that
// lands where there is no patch to trust takes the light at that very point.
#ifndef LP_SOLVE_PATCHES_H
#define LP_SOLVE_PATCHES_H

#include "solve/sources.h"

typedef struct lp_patches {
    double size;       // a patch's width within the focus. They are larger beyond it.
    lp_box3 focus;     // the part of the building that matters
    double least_area; // of a face that has any, as a share of a patch's
    int32_t count;
    bool *covered; // by patch; NULL unless the shell is loose
} lp_patches;

// `size` and `focus` must be set.
void lp_patches_cut(lp_patches *patches, lp_tracer *tracer);

// Cuts finer the faces that are beside hot spots, and marks what is covered. False if memory ran out.
bool lp_patches_finish(lp_patches *patches, lp_tracer *tracer, const lp_sources *sources, lp_arena *arena);

// Marks the patches that another face comes within `clearance` of.
bool lp_patches_mark_covered(lp_patches *patches, const lp_tracer *tracer, lp_arena *arena, double clearance);

static inline int32_t lp_row_start(const lp_facet *facet, int32_t row)
{
    return row + (int32_t)((float)row * (float)row * facet->spread);
}

// Of each patch in a row. No light is counted in the hem.
static inline double lp_patch_area(const lp_tracer *tracer, const lp_facet *f, int32_t row)
{
    double within =
        lp_max(1 - tracer->hem * (1 / f->altitudes[0] + 1 / f->altitudes[1] + 1 / f->altitudes[2]), 1e-3);
    return f->area * within * within * (2.0 * row + 1) /
           ((double)f->rows * f->rows * (lp_row_start(f, row + 1) - lp_row_start(f, row)));
}

// -1 if there is none to trust.
static inline int32_t lp_landing_patch(const lp_patches *patches, const lp_landing *landing, const lp_wave *wave,
                                       int i)
{
    const lp_facet *facet = landing->facet;
    if (facet->first_patch[landing->side] < 0 || landing->on_edge) return -1;
    float v = wave->v[i], down = wave->u[i] + v;
    int32_t row = lp_min_int((int32_t)(down * (float)facet->rows), facet->rows - 1);
    int32_t start = lp_row_start(facet, row), count = lp_row_start(facet, row + 1) - start;
    int32_t patch =
        facet->first_patch[landing->side] + start + lp_min_int((int32_t)(v / down * (float)count), count - 1);
    return patches->covered && patches->covered[patch] ? -1 : patch;
}

#endif
