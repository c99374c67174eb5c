// How the light that comes in by one portal gets from each layer to the patches.
//
// It is kept as sums to be worked on a desk of rows, each with one number for each of a few receivers. The desk
// starts with what those see of each patch (lp_views), and ends with what they get from each layer. In between:
//   - a cluster is a piece of surface that light first lands on. The bounces after that are traced once for each
//     cluster, and serve every layer that lights it;
//   - an outlook is a stretch of the portal's outer reveal, or a range of directions in which it sees the ground
//     or a building, with their mean luminance under each layer;
//   - a glimpse is a moment at which the edge of a shadow is crossing the portal, so that no blend of two stations
//     is right. It is a station for that portal alone.
#ifndef LP_SOLVE_YEAR_TRANSFER_H
#define LP_SOLVE_YEAR_TRANSFER_H

#include "solve/scouts.h"
#include "solve/year/almanac.h"

enum { LP_CLUSTERS = 2048, LP_OUTLOOKS = 47, LP_CHUNK = 32, LP_MOST_GLIMPSES = 512 };

// Where each kind of row starts. The patches come first, and the layers are the sky's and the stations'. `beams`
// has one portal's part of each station, and then its glimpses.
typedef struct lp_desk_plan {
    int32_t clusters, outlooks, beams, sky, stations, size;
} lp_desk_plan;

lp_desk_plan lp_plan_desk(const lp_job *job, const lp_almanac *almanac);

typedef struct lp_transfer {
    lp_sums sums;
    int32_t *glimpses; // their moments
    int32_t *chunks;   // each run of LP_CHUNK patches that its light reaches
    int32_t glimpse_count, chunk_count;
} lp_transfer;

// One for each portal. `effort` is 1 at an error of 2%.
lp_status lp_trace_transfers(lp_job *job, const lp_almanac *almanac, double effort, lp_transfer **out,
                             lp_error *error);

// Of a surface that a scout from the portal has met.
static inline int32_t lp_outlook_of(const lp_portal *portal, const lp_sighting *s)
{
    lp_vec3 at = lp_sub3(lp_widen(s->from), portal->centre);
    double x = lp_dot3(portal->axes[0], at) / portal->half[0], y = lp_dot3(portal->axes[1], at) / portal->half[1];
    double out = lp_max(fabs(x), fabs(y));
    if (lp_dot3(portal->inward, at) > -LP_DEEPEST_REVEAL && out > 0.97 && out < 1.2) {
        bool jamb = fabs(x) > fabs(y);
        return 27 + (jamb ? 7 * (x > 0) + (int32_t)lp_clamp(3.5 * (y + 1), 0, 6)
                          : 14 + 3 * (y > 0) + (int32_t)lp_clamp(1.5 * (x + 1), 0, 2));
    }
    double across = lp_dot3(portal->axes[0], lp_widen(s->way)), up = lp_dot3(portal->axes[1], lp_widen(s->way));
    // The bands are level lines on a wall opposite, which brightens quickly toward its top.
    up /= sqrt(lp_max(1 - across * across, 1e-9));
    int32_t band = up < 0 ? (up > -0.6) + (up > -0.25) : 3 + (int32_t)lp_min(up / 0.16, 5);
    return (across > -0.35) + (across > 0.35) + 3 * band;
}

#endif
