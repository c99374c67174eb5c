#ifndef LP_SOLVE_PROBES_SMOOTHING_H
#define LP_SOLVE_PROBES_SMOOTHING_H

#include "solve/probes/probes.h"

// What has come to a probe so far in one way. Two halves of the rays each give a reading.
typedef struct lp_tally {
    float halves[2], rays;
    float direct, nearness;
    float noise; // the variance of one ray's reading, pooled with its neighbours'
} lp_tally;

// Of the mean of its halves.
static inline float lp_tally_variance(const lp_tally *t)
{
    return (t->halves[0] - t->halves[1]) * (t->halves[0] - t->halves[1]) / 4;
}

// Smooths the tallies' halves, and with them `lux` if it is not NULL. A `leeway` under 1 blurs less. False if
// memory ran out.
bool lp_smooth_probes(const lp_probe_list *probes, lp_tally *tallies, lp_rgb *lux, int32_t layers, bool linked,
                      float leeway, const lp_job *job);

#endif
