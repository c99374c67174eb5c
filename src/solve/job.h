// What every stage of one solve shares.
#ifndef LP_SOLVE_JOB_H
#define LP_SOLVE_JOB_H

#include "base/tasks.h"
#include "lumenplan/lux.h"
#include "solve/patches.h"
#include "solve/sources.h"
#include "solve/survey.h"

// The light paths come in this many independent sets, and a receiver's rays in up to this many. How much the sets
// disagree is the measure of the error.
enum { LP_SETS = 8 };

typedef struct lp_job {
    const lp_lux_options *options;
    lp_arena arena;
    lp_shell shell;
    lp_tracer tracer;
    lp_sources sources;
    lp_surroundings surroundings;
    lp_patches patches;
    int gather_sets;
    float least_shadow_rays; // for each receiver in each round
    lp_progress progress;
    double rays_done, rays_planned; // in this round
} lp_job;

// Updates the plan, and makes the shell, the tracer and the lamps. Close the job afterward in any case.
lp_status lp_job_open(lp_job *job, lp_plan *plan, const lp_lux_options *options, lp_error *error);
void lp_job_close(lp_job *job);

// Runs tasks that add up to about that many rays, in slices, reporting progress between them.
lp_status lp_job_run(lp_job *job, int count, lp_task *task, void *context, double rays, lp_error *error);

#endif
