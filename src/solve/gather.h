// What a receiver collects: light straight from the sources, and the rest from the cache along rays over its
// hemisphere.
#ifndef LP_SOLVE_GATHER_H
#define LP_SOLVE_GATHER_H

#include "solve/cache.h"
#include "solve/links.h"

// Its sums run over all its rounds, each weighted by that round's rays.
typedef struct lp_receiver {
    lp_float3 position, normal;
    int32_t sensor;
    bool exposed; // it looks for stray daylight with all its rays, and not with a few
    double rays;  // in each set
    double lux, direct, stray;
    double by_gather[LP_SETS]; // all its light, by each set of its own rays, using all the light paths
    double by_paths[LP_SETS];  // its light from the cache, by each set of light paths, using all its own rays
    double
        joint_variance; // of `lux`, from a particular ray meeting a particular patch's noise; both lists show it
    // For a picture: the mean, over its rays, of near / (near + the distance that each goes).
    float near, nearness;
} lp_receiver;

// Adds a round with that many rays in each set to a few receivers. `round` must differ each time.
void lp_gather(const lp_cache *cache, lp_receiver *receivers, int count, int32_t rays, uint64_t round);

// One round for a picture, less what its pixels take by themselves: the sun's beam and the sharp lamps. `colors`
// gets the lux by tag and layer: all the tags of what was gathered, and then of what came along shadow rays. It
// gives each receiver only its `stray` lux.
void lp_gather_colors(const lp_cache *cache, lp_receiver *receivers, int count, int32_t rays, uint64_t round,
                      lp_rgb *colors);

// What receivers see of each patch, in place of the light on it. Entry r of a patch is the lux at receiver r for
// each lumen that leaves a square metre of it.
typedef struct lp_views {
    lp_row *shares;
    bool *seen;
    int32_t *listed, count; // those that are seen, with room for one more than all
} lp_views;

// The scouts report all the daylight that is not in the patches, but for the sun on the receivers themselves.
void lp_gather_views(const lp_job *job, const lp_receiver *receivers, int count, int32_t rays, lp_views *views,
                     lp_scouts *scouts);

static inline int lp_tag_receiver(int32_t tag)
{
    return tag % LP_TAGS / LP_TAGS_EACH;
}

#endif
