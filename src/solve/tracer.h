// The shell as rays meet it: Embree's tree over its faces, and where a ray goes on from once it has landed.
#ifndef LP_SOLVE_TRACER_H
#define LP_SOLVE_TRACER_H

#include "light/pane.h"
#include "plan/shell.h"
#include "solve/wave.h"

typedef struct lp_facet {
    lp_float3 normal;
    int32_t surfaces[2];
    // Its patches (solve/patches.h).
    int32_t first_patch[2]; // by side; -1 for none
    int32_t rows;
    float spread;
    float too_close; // a ray from nearer than this cannot trust them
    bool fine;       // they are smaller than that
    float area;
    float longest_side, altitudes[3];
    int32_t inset; // which is its own; a mesh's matt faces need none
} lp_facet;

// A face, drawn in a little from its edges: a ray that leaves from it cannot start beyond a neighbouring face.
typedef struct lp_inset {
    lp_float3 corner, along_u, along_v;
} lp_inset;

typedef struct lp_tracer {
    const lp_shell *shell;
    const lp_kernels *kernels;
    void *device, *scene; // Embree's
    lp_facet *facets;
    LP_ARRAY(lp_inset) insets;
    const lp_float3 *vertices; // as Embree has them, and each face's three
    const uint32_t *corners;
    float lift;   // how far off a face a ray starts
    float growth; // how far a mesh's faces are grown, to close its cracks
    float hem;    // in a loose shell, the band inside a face's edges that may lie beyond a neighbour
    bool grey;    // every surface is
} lp_tracer;

// Close the tracer afterward in any case.
lp_status lp_tracer_open(lp_tracer *tracer, const lp_shell *shell, lp_arena *arena, int most_lanes,
                         lp_error *error);
void lp_tracer_close(lp_tracer *tracer);

// Another of Embree's trees, over quadrilaterals of four corners each. NULL if memory ran out.
void *lp_tracer_quads(const lp_tracer *tracer, const lp_float3 *corners, int32_t count);
void lp_tree_release(void *tree);

typedef struct lp_hit {
    int32_t face; // -1 for none
    float distance;
} lp_hit;

// One ray by itself, along a unit vector.
lp_hit lp_shoot(void *scene, lp_float3 from, lp_float3 way, float start, float reach);

static inline lp_hit lp_tracer_shoot(const lp_tracer *tracer, lp_float3 from, lp_float3 way, float start,
                                     float reach)
{
    return lp_shoot(tracer->scene, from, way, start, reach);
}

// Where to start, so as not to meet again what a ray met at that distance.
static inline float lp_just_past(const lp_tracer *tracer, float distance)
{
    return distance * 1.000001F + tracer->lift;
}

// `face` may be -1.
static inline bool lp_is_pane(const lp_tracer *tracer, int32_t face)
{
    return face >= 0 && tracer->facets[face].surfaces[0] >= 0 &&
           tracer->shell->surfaces.items[tracer->facets[face].surfaces[0]].pane;
}

// The share of light that gets along link i, which something is in the way of. A pane that is within `gap` of its
// end is known to be the last.
float lp_tracer_transmittance(const lp_tracer *tracer, const lp_links *links, int i, float gap);

// Where a ray of a wave has arrived.
typedef struct lp_landing {
    const lp_facet *facet;
    const lp_surface *surface;
    int side;
    float cosine;     // of incidence
    lp_float3 normal; // on the side that it came from
    bool on_edge;
} lp_landing;

// Where a wall of no thickness meets the floor, a ray right at the join may be given the next room's floor, since
// the distances to the two differ only by rounding. So a landing this near an edge, as a share of the lengths
// involved, is not believed. It is five roundings of a float, and costs about 0.002% of the light at each bounce.
#define LP_EDGE_DOUBT 3e-7F

// False if it left the building, met the inside of a solid, or fell on an edge. In a loose shell a wall may stand
// anywhere on a face, so there the ray goes on from a little way back along itself, and is lost only if there is
// no room for that.
static inline bool lp_land(const lp_tracer *tracer, const lp_wave *wave, int i, lp_landing *out)
{
    if (wave->face[i] < 0) return false;
    const lp_facet *facet = &tracer->facets[wave->face[i]];
    lp_float3 n = facet->normal;
    float cosine = n.x * wave->direction.x[i] + n.y * wave->direction.y[i] + n.z * wave->direction.z[i];
    int side = cosine > 0;
    float sign = copysignf(1, -cosine);
    float u = wave->u[i], v = wave->v[i],
          doubt = LP_EDGE_DOUBT * (wave->distance[i] + facet->longest_side) + tracer->hem;
    bool on_edge = ((1 - u - v) * facet->altitudes[0] < doubt) | (u * facet->altitudes[1] < doubt) |
                   (v * facet->altitudes[2] < doubt);
    bool lost = tracer->hem > 0 ? wave->distance[i] * fabsf(cosine) < tracer->lift : on_edge;
    if (facet->surfaces[side] < 0 || cosine == 0 || lost) return false;
    *out = (lp_landing){ facet,
                         &tracer->shell->surfaces.items[facet->surfaces[side]],
                         side,
                         fabsf(cosine),
                         { sign * n.x, sign * n.y, sign * n.z },
                         on_edge };
    return true;
}

// Where the next ray starts: on the near side of the face for a `side` of 1, on the far side for -1.
static inline lp_float3 lp_landing_point(const lp_tracer *tracer, const lp_landing *landing, const lp_wave *wave,
                                         int i, float side)
{
    if (tracer->hem > 0 && side > 0) {
        // Far enough to clear this face, and any other that it meets here.
        float t = wave->distance[i], back = tracer->lift * (float)lp_max(2 / landing->cosine, 32);
        t -= (float)lp_min(back, t / 2);
        return (lp_float3){ wave->origin.x[i] + t * wave->direction.x[i],
                            wave->origin.y[i] + t * wave->direction.y[i],
                            wave->origin.z[i] + t * wave->direction.z[i] };
    }
    const lp_inset *f = &tracer->insets.items[landing->facet->inset];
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

typedef enum lp_crossing { LP_ABSORBED, LP_PASSED, LP_MIRRORED } lp_crossing;

// The same for a backward ray, with its weight and tag. A number from 0 to 1 picks which way it goes.
static inline lp_crossing lp_cross_pane(const lp_tracer *tracer, const lp_landing *landing, lp_wave *wave, int i,
                                        int to, float choice)
{
    lp_pane_shares shares = lp_landing_shares(landing);
    float kept = shares.transmitted + shares.reflected;
    bool mirrored = choice * kept >= shares.transmitted;
    lp_pass_pane(tracer, landing, wave, i, to, mirrored);
    wave->weight[to] = lp_rgb_scale(wave->weight[i], kept);
    wave->tag[to] = wave->tag[i];
    return kept <= 0 ? LP_ABSORBED : mirrored ? LP_MIRRORED : LP_PASSED;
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
