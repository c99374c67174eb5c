// The shell as rays meet it: Embree's tree over its faces, and each face cut into the patches of the cache.
#ifndef LP_SOLVE_TRACER_H
#define LP_SOLVE_TRACER_H

#include "light/pane.h"
#include "plan/shell.h"
#include "solve/wave.h"

// Patches lie in rows across the face, counted from the corner opposite its shortest edge. Row j starts at patch
// j + floor(j^2 growth), which makes them all much the same size with no table.
typedef struct lp_facet {
    lp_float3 normal;
    int32_t surfaces[2];
    int32_t first_patch[2]; // by side
    int32_t rows;
    float growth;
    float area;
    float too_close; // a ray from nearer than this cannot trust the patches
    float longest_side, altitudes[3];
    // The face, drawn in a little from its edges: a ray that leaves from it cannot start beyond a neighbouring
    // face.
    lp_float3 corner, along_u, along_v;
} lp_facet;

typedef struct lp_tracer {
    const lp_shell *shell;
    const lp_kernels *kernels;
    void *device, *scene; // Embree's
    lp_facet *facets;
    int32_t patch_count;
    float free_path; // the mean distance between bounces indoors
    float lift;      // how far off a face a ray starts
    bool grey;       // every surface is
} lp_tracer;

// `fineness` is a patch's width as a share of the free path. Close the tracer afterward in any case.
lp_status lp_tracer_open(lp_tracer *tracer, const lp_shell *shell, lp_arena *arena, double fineness,
                         int most_lanes, lp_error *error);
void lp_tracer_close(lp_tracer *tracer);

// The share of light that gets along link i, which something is in the way of.
float lp_tracer_transmittance(const lp_tracer *tracer, const lp_links *links, int i);

static inline int32_t lp_row_start(const lp_facet *facet, int32_t row)
{
    return row + (int32_t)((float)row * (float)row * facet->growth);
}

static inline bool lp_facet_has_patches(const lp_tracer *tracer, const lp_facet *facet, int side)
{
    return facet->surfaces[side] >= 0 && !tracer->shell->surfaces.items[facet->surfaces[side]].pane;
}

// Where a ray of a wave has arrived.
typedef struct lp_landing {
    const lp_facet *facet;
    const lp_surface *surface;
    int side;
    float cosine;     // of incidence
    lp_float3 normal; // on the side that it came from
} lp_landing;

// Where a wall of no thickness meets the floor, a ray right at the join may be given the next room's floor, since
// the distances to the two differ only by rounding. So a landing this near an edge, as a share of the lengths
// involved, is not believed. It is five roundings of a float, and costs about 0.002% of the light at each bounce.
#define LP_EDGE_DOUBT 3e-7F

// False if it left the building, met the inside of a solid, or fell on an edge.
static inline bool lp_land(const lp_tracer *tracer, const lp_wave *wave, int i, lp_landing *out)
{
    if (wave->face[i] < 0) return false;
    const lp_facet *facet = &tracer->facets[wave->face[i]];
    lp_float3 n = facet->normal;
    float cosine = n.x * wave->direction.x[i] + n.y * wave->direction.y[i] + n.z * wave->direction.z[i];
    int side = cosine > 0;
    float sign = copysignf(1, -cosine);
    float u = wave->u[i], v = wave->v[i], doubt = LP_EDGE_DOUBT * (wave->distance[i] + facet->longest_side);
    bool on_edge = ((1 - u - v) * facet->altitudes[0] < doubt) | (u * facet->altitudes[1] < doubt) |
                   (v * facet->altitudes[2] < doubt);
    if (facet->surfaces[side] < 0 || cosine == 0 || on_edge) return false;
    *out = (lp_landing){ facet,
                         &tracer->shell->surfaces.items[facet->surfaces[side]],
                         side,
                         fabsf(cosine),
                         { sign * n.x, sign * n.y, sign * n.z } };
    return true;
}

static inline int32_t lp_landing_patch(const lp_landing *landing, const lp_wave *wave, int i)
{
    const lp_facet *facet = landing->facet;
    float v = wave->v[i], down = wave->u[i] + v;
    int32_t row = lp_min_int((int32_t)(down * (float)facet->rows), facet->rows - 1);
    int32_t start = lp_row_start(facet, row), count = lp_row_start(facet, row + 1) - start;
    return facet->first_patch[landing->side] + start + lp_min_int((int32_t)(v / down * (float)count), count - 1);
}

// Where the next ray starts: on the near side of the face for a `side` of 1, on the far side for -1.
static inline lp_float3 lp_landing_point(const lp_tracer *tracer, const lp_landing *landing, const lp_wave *wave,
                                         int i, float side)
{
    const lp_facet *f = landing->facet;
    float u = wave->u[i], v = wave->v[i], lift = side * tracer->lift;
    return (lp_float3){ f->corner.x + (u * f->along_u.x + v * f->along_v.x + lift * landing->normal.x),
                        f->corner.y + (u * f->along_u.y + v * f->along_v.y + lift * landing->normal.y),
                        f->corner.z + (u * f->along_u.z + v * f->along_v.z + lift * landing->normal.z) };
}

// What the pane that a ray has landed on does with it, blind and all.
static inline lp_pane_shares lp_landing_shares(const lp_landing *landing)
{
    lp_pane_shares shares = lp_pane_at(landing->surface->transmissivity, landing->cosine);
    shares.transmitted *= landing->surface->shade;
    return shares;
}

// Makes ray `to` the continuation of ray i, through the pane that it has landed on or mirrored in it.
static inline void lp_pass_pane(const lp_tracer *tracer, const lp_landing *landing, lp_wave *wave, int i, int to,
                                bool mirrored)
{
    lp_float3 d = lp_column_get(&wave->direction, i), n = landing->normal;
    float k = mirrored ? 2 * landing->cosine : 0;
    lp_column_set(&wave->origin, to, lp_landing_point(tracer, landing, wave, i, mirrored ? 1 : -1));
    lp_column_set(&wave->direction, to, (lp_float3){ d.x + k * n.x, d.y + k * n.y, d.z + k * n.z });
    wave->exponent[to] = LP_STRAIGHT_ON;
}

// Makes ray `to` the bounce of ray i off the matt surface that it has landed on.
static inline void lp_bounce(const lp_tracer *tracer, const lp_landing *landing, lp_wave *wave, int i, int to,
                             float u, float v)
{
    lp_column_set(&wave->origin, to, lp_landing_point(tracer, landing, wave, i, 1));
    lp_column_set(&wave->direction, to, landing->normal);
    wave->exponent[to] = LP_MATT;
    wave->u[to] = u;
    wave->v[to] = v;
}

#endif
