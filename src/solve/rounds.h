// Spends light paths and gather rays, round by round, until the error is reached.
#ifndef LP_SOLVE_ROUNDS_H
#define LP_SOLVE_ROUNDS_H

#include "solve/gather.h"

// A patch's width, as a share of the free path, at which its blur is a small part of that error.
double lp_patch_fineness(double error);

// The error to state, given the mean of the receivers' relative variances.
double lp_stated_error(const lp_job *job, double mean_variance);

// Receivers that share a count of rays. One that chose its own would stop early whenever it had missed the light.
enum { LP_BLOCK = LP_MOST_TOGETHER };

typedef struct lp_rounds {
    lp_receiver *receivers; // neighbours in the list should be neighbours in the building
    int32_t count;
    double error;    // to reach
    double mean_lux; // that errors are measured against; if it is 0, it is found
    double gather_rays;
} lp_rounds;

// It starts with an empty cache, and leaves it filled.
lp_status lp_run_rounds(lp_cache *cache, lp_rounds *rounds, lp_error *error);

// The mean relative variance of a block of receivers, out of that many in all.
double lp_block_variance(const lp_job *job, const lp_receiver *receivers, int32_t count, int32_t total,
                         double mean_lux);

static inline double lp_receiver_lux(const lp_receiver *receiver)
{
    return receiver->rays > 0 ? receiver->lux / receiver->rays : 0;
}

#endif
