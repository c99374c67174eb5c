// Daylight as the solver meets it: the sun, the sky, the ground, and the portals that their light comes in by.
//
// A portal is a rectangle just outside an opening. It is not a face, and stops nothing. It divides each path of
// light where that first goes in through a portal:
//   - the part before is traced backward, outdoors, where the sky is easy to find (solve/scouts.h);
//   - the part after is traced forward, as if the portal were a lamp.
// Light that goes in through none is stray, and a receiver looks for it by itself. So any set of portals gives the
// right answer, and good ones give it quickly.
#ifndef LP_SOLVE_DAYLIGHT_H
#define LP_SOLVE_DAYLIGHT_H

#include "solve/tracer.h"

// In metres, on either side of the glass.
#define LP_DEEPEST_REVEAL 0.5

// The luminance outside a portal: by place on it, and then by direction, as its shadow on the portal's plane.
typedef struct lp_view_out {
    lp_rgb *cells;    // NULL if scouts are to find it
    int places, ways; // along each side
} lp_view_out;

typedef struct lp_portal {
    lp_vec3 centre, inward;
    lp_vec3 axes[2]; // their cross product is `inward`; the second is the more upright
    double half[2];
    // Rough figures, by which work is shared out.
    double passes;    // the share of light that its glass lets through
    double openness;  // of the view outward
    double relevance; // 1 near the receivers, and less far from them
    bool hot;         // the sunlight through it makes a hot spot (solve/sources.h)
    bool glazed;
    lp_view_out view;
} lp_portal;

typedef struct lp_daylight {
    bool present;
    lp_sky sky;
    float ground_luminance; // where nothing shades it
    float ground_reflectance, ground_height;
    bool shadowed;
    lp_rgb sky_hue, sun_hue; // white, but in a picture

    // Toward each place that the sun is wanted at: one for a moment, and many for a year.
    const lp_float3 *suns;
    int32_t sun_count;

    const lp_tracer *tracer;
    LP_ARRAY(lp_portal) portals;
    void *gates; // Embree's tree over the portals; NULL if there are none
    bool leaky;  // the receivers get a good deal of stray light
    lp_float3 one_sun;
} lp_daylight;

// In the shell, a little under the building.
float lp_ground_height(const lp_scene *scene, const lp_tracer *tracer, const lp_notices *notices);

// Sets up the ground, and `sky` if it is not NULL. Close it afterward in any case.
void lp_daylight_open(lp_daylight *day, const lp_scene *scene, const lp_tracer *tracer, const lp_sky *sky,
                      const lp_notices *notices);
void lp_daylight_close(lp_daylight *day);

// Of the sky, or of the open ground.
static inline float lp_daylight_luminance(const lp_daylight *day, lp_float3 way)
{
    return way.y < 0 ? day->ground_luminance : (float)lp_sky_luminance(&day->sky, lp_widen(way));
}

// How far a portal stands off its opening, in metres.
static inline double lp_portal_gap(const lp_tracer *tracer)
{
    return lp_max(1e-4, 8 * tracer->lift) + tracer->growth;
}

static inline double lp_portal_area(const lp_portal *portal)
{
    return 4 * portal->half[0] * portal->half[1];
}

// At x and y, which run from -1 to 1.
static inline lp_vec3 lp_portal_place(const lp_portal *p, double x, double y)
{
    return lp_along3(lp_along3(p->centre, p->axes[0], x * p->half[0]), p->axes[1], y * p->half[1]);
}

static inline lp_rgb lp_portal_view(const lp_portal *p, lp_float3 from, lp_float3 way)
{
    lp_vec3 at = lp_sub3(lp_widen(from), p->centre);
    int place = 0, cell = 0;
    for (int k = 1; k >= 0; k--) {
        place =
            place * p->view.places +
            (int)lp_clamp((lp_dot3(at, p->axes[k]) / p->half[k] + 1) / 2 * p->view.places, 0, p->view.places - 1);
        cell = cell * p->view.ways +
               (int)lp_clamp((lp_dot3(lp_widen(way), p->axes[k]) + 1) / 2 * p->view.ways, 0, p->view.ways - 1);
    }
    return p->view.cells[place * p->view.ways * p->view.ways + cell];
}

// At random, with a cosine's density about the normal.
lp_vec3 lp_matt_way(lp_vec3 normal, uint64_t *stream);

// Adds a portal on the outdoor side of an opening, if one side is outdoors and the other is not. The opening is a
// box that is `depth` deep. Unless it is known that it `faces_in`, it may face either way.
bool lp_offer_portal(lp_daylight *day, lp_portal opening, double depth, bool faces_in, lp_arena *arena);

// These are false if memory ran out.
bool lp_find_panes(lp_daylight *day, lp_arena *arena);
bool lp_build_gates(lp_daylight *day);

// Finds openings with no glass, by where stray light comes in to these places. It needs the gates, and builds them
// again.
bool lp_find_holes(lp_daylight *day, const lp_float3 *places, const lp_float3 *normals, int32_t count,
                   lp_arena *arena);

// The next portal that a ray goes out through, as `face`.
lp_hit lp_next_portal(const lp_daylight *day, lp_float3 from, lp_float3 way, float start, float reach);

#endif
