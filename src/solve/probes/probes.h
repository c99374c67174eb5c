// Pixels and texels are too many to gather at, so probes gather for them. A probe is tied to those around it that
// it can see, and light is smoothed along those ties alone. So none crosses a wall, however thin.
#ifndef LP_SOLVE_PROBES_PROBES_H
#define LP_SOLVE_PROBES_PROBES_H

#include "solve/probes/direct.h"

// A picture's default, which the amounts of work are stated for.
#define LP_USUAL_PICTURE_ERROR 0.05

enum { LP_TIES = 12 };

typedef struct lp_probe {
    lp_float3 position, normal;
    float x, y;      // in a picture
    float width;     // from it to the next
    float pixels;    // how many it stands for, by their weights
    float albedo;    // their mean
    float weight;    // and that of what panes and mirrors leave
    float clearance; // as a glance's
    bool on_ground;
    uint8_t tie_count;
    int32_t ties[LP_TIES];
    float misfits[LP_TIES];      // 0 for one in the same place and facing the same way
    lp_float3 seed, seed_normal; // in a picture: its first place, which the others were compared with
} lp_probe;

// Those that are near each other should be so in the list, since they gather together.
typedef LP_ARRAY(lp_probe) lp_probe_list;

// Whether two places could share their light, by how they lie: facing ways whose cosine is above `facing`, no
// further apart than `reach`, and with neither much above the other.
static inline bool lp_lie_alike(lp_float3 a, lp_float3 a_normal, lp_float3 b, lp_float3 b_normal, float facing,
                                float reach)
{
    lp_float3 apart = lp_step3(b, a, -1);
    float distance2 = lp_inner3(apart, apart), step = 0.5F * lp_inner3(apart, lp_step3(a_normal, b_normal, 1));
    return (lp_inner3(a_normal, b_normal) > facing) & (distance2 < reach * reach) &
           (step * step <= 0.04F * distance2 + 1e-4F * reach * reach);
}

// From 0 for two clearances that are the same, to 1.
static inline float lp_slot_misfit(float a, float b)
{
    return (a - b) * (a - b) / ((a + b) * (a + b));
}

// Makes link i the line of sight between two places on surfaces, raised enough to clear a curve.
void lp_sight_line(lp_links *links, int i, lp_float3 a, lp_float3 a_normal, lp_float3 b, lp_float3 b_normal);

// A probe keeps the ties that fit best.
void lp_offer_tie(lp_probe *probe, int32_t other, float misfit);

// The same, if the two lie alike on their surfaces.
void lp_offer_neighbour(lp_probe *probe, const lp_probe_list *probes, int32_t other);

// Has `offer` offer ties to each probe, and cuts those that something is in the way of.
lp_status lp_tie_probes(const lp_probe_list *probes, lp_job *job, void (*offer)(const void *user, lp_probe *probe),
                        const void *user, lp_error *error);

// The lux of the sharp lamps and the sun: by probe, and then by layer if the moment's are apart.
void lp_shine_on_probes(const lp_job *job, const lp_probe_list *probes, const lp_moment *moment, lp_rgb *lux);

// All the rest: `lux` is by probe and layer. The job has the lamps, and no daylight.
lp_status lp_light_probes(lp_job *first, const lp_probe_list *probes, const lp_moment *moment, lp_rgb *lux,
                          lp_lux_summary *summary, lp_error *error);

// Gives each portal its view, with about that many scouts in all.
lp_status lp_find_views(lp_job *job, double scouts, lp_error *error);

// Light that has bounced close to a lamp has much the same shadows as the lamp's own. So places that are on two
// sides of a shadow's edge share less. This is 0 if their direct lux is alike.
static inline float lp_shade_misfit(float a, float b, float gathered)
{
    float step = (a - b) / (a + b + gathered + 1e-30F);
    return 40 * step * step;
}

#endif
