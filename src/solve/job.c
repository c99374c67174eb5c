#include "solve/job.h"

#include "base/status.h"

// For each thread: about a fifth of a second, which is long enough for the wait at the end of a slice not to
// count.
#define RAYS_IN_SLICE 2e6

typedef struct slice {
    lp_task *task;
    void *context;
    int first;
} slice;

lp_status lp_job_open(lp_job *job, lp_plan *plan, const lp_lux_options *options, bool lamps, lp_error *error)
{
    *job = (lp_job){
        .options = options, .scene = plan->scene, .arena = lp_arena_on(&plan->allocator), .progress.error = -1
    };
    LP_TRY(lp_plan_update(plan, NULL, error));
    LP_TRY(lp_shell_build(&job->shell, plan, error));
    LP_TRY(lp_tracer_open(&job->tracer, &job->shell, &job->arena, options->most_lanes, error));
    job->sources = (lp_sources){ .seed = options->seed, .clearance = fmaxf(LP_IN_SURFACE, 2 * job->tracer.lift) };
    return lamps ? lp_sources_list(&job->sources, plan->scene, &job->tracer, &options->notices, &job->arena, error)
                 : LP_OK;
}

void lp_job_close(lp_job *job)
{
    lp_daylight_close(&job->day);
    lp_tracer_close(&job->tracer);
    lp_arena_clear(&job->shell.arena);
    lp_arena_clear(&job->arena);
}

void lp_job_begin_round(lp_job *job, double rays)
{
    job->progress.round++;
    job->rays_done = 0;
    job->rays_planned = rays;
}

static void run_one(void *context, int index)
{
    const slice *s = context;
    s->task(s->context, s->first + index);
}

lp_status lp_job_run(lp_job *job, int count, lp_task *task, void *context, double rays, lp_error *error)
{
    const lp_lux_options *options = job->options;
    double each = lp_max(rays, 1) / lp_max(count, 1);
    int size = (int)lp_min(lp_max(RAYS_IN_SLICE / each, 8) * lp_max(options->tasks.threads, 1), count);
    for (slice s = { task, context, 0 }; s.first < count; s.first += size) {
        int these = lp_min_int(size, count - s.first);
        lp_run_tasks(&options->tasks, these, run_one, &s);
        job->rays_done += each * these;
        job->progress.fraction = lp_min(job->rays_done / lp_max(job->rays_planned, 1), 1);
        if (options->progress && !options->progress(options->user, &job->progress))
            return LP_FAIL(error, LP_CANCELLED, "cancelled");
    }
    return LP_OK;
}
