// Spends light paths and gather rays, round by round, until the error is reached.
#ifndef LP_SOLVE_ROUNDS_H
#define LP_SOLVE_ROUNDS_H

#include "solve/gather.h"

// A patch's width, as a share of the free path, at which its blur is a small part of that error.
double lp_patch_fineness(double error);

// Neighbours in the list should be neighbours in the building, as they share a count of rays.
lp_status lp_run_rounds(lp_job *job, lp_receiver *receivers, int32_t count, lp_lux_summary *summary,
                        lp_error *error);

static inline double lp_receiver_lux(const lp_receiver *receiver)
{
    return receiver->rays > 0 ? receiver->lux / receiver->rays : 0;
}

#endif
