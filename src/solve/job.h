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
    const lp_scene *scene;
    lp_arena arena;
    lp_shell shell;
    lp_tracer tracer;
    lp_sources sources;
    lp_daylight day;
    lp_surroundings surroundings;
    lp_patches patches;
    int gather_sets;
    int32_t layers;          // of a picture or a bake, of which daylight is the last; 0 for lux
    uint64_t stage;          // gives each run of rounds its own random numbers
    float least_shadow_rays; // for each receiver in each round
    lp_progress progress;
    double rays_done, rays_planned; // in this round
} lp_job;

// Updates the plan, and makes the shell, the tracer and perhaps the lamps. Close the job afterward in any case.
lp_status lp_job_open(lp_job *job, lp_plan *plan, const lp_lux_options *options, bool lamps, lp_error *error);
void lp_job_close(lp_job *job);

typedef struct lp_spots {
    lp_float3 *places, *normals; // in the shell
    int32_t *sensors;            // which each is
    int32_t count;
} lp_spots;

// Checks the options and the sensors.
lp_status lp_check_request(const lp_sensor *sensors, int count, const lp_lux_options *options, lp_error *error);

// Lists the sensors that are in the air. False if memory ran out.
bool lp_job_place(lp_job *job, const lp_sensor *sensors, int count, lp_spots *out);

// Finds the portals, sizes the patches and finds the hot spots, to suit those places. A patch's width is that
// share of the free path. False if memory ran out.
bool lp_job_prepare(lp_job *job, const lp_spots *spots, double fineness);

// A mesh does not say where its solids are. This finds which of the spots that no light reaches are in one.
void lp_job_find_buried(const lp_job *job, const lp_spots *spots, const double *lux, int stride, bool *buried);

// For the reports of progress.
void lp_job_begin_round(lp_job *job, double rays);

// Runs tasks that add up to about that many rays, in slices, reporting progress between them.
lp_status lp_job_run(lp_job *job, int count, lp_task *task, void *context, double rays, lp_error *error);

#endif
