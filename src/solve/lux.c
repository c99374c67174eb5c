// Lux at sensors, in three stages that shards can share.
//
// 1. A sample of the sensors goes through the rounds, which fixes the light paths and how many rays each part
//    of the building needs. Every shard does this alike. A small job is all sample.
// 2. The others gather once, with the rays of the sampled ones around them. The shards share these.
// 3. If that leaves too much error, the worst places go through the rounds by themselves. Whoever has all the
//    results does this.
#include "base/hash.h"
#include "base/status.h"
#include "solve/rounds.h"
#include "solve/shards.h"

// The sample has at least so many sensors, and at least one in so many, so that it misses no room.
enum { LEAST_SAMPLE = 768, WIDEST_STRIDE = 8, MOST_RAYS = 1 << 19 };

// The sample aims this far under the error, since the rounds stop when its estimate happens to be low.
#define SAMPLE_MARGIN 0.96

enum { LUX, DIRECT, VARIANCE, WIDTH };
enum { PATHS, GATHER_RAYS, MEAN_LUX, SAMPLE_ERROR, TOTALS };

typedef struct solver {
    lp_job *job;
    lp_spots spots;
    lp_ledger ledger;
    int32_t stride;
    lp_cache cache;
    lp_rounds sample;
    double outdoor_lux;
} solver;

lp_lux_options lp_lux_defaults(void)
{
    return (lp_lux_options){ .error = 0.02, .most_lanes = 16 };
}

static lp_receiver receiver_at(const solver *s, int32_t spot, bool exposed)
{
    return (lp_receiver){ s->spots.places[spot], s->spots.normals[spot], spot, exposed, .rays = 0 };
}

// One from each run of `stride`, at random, so that the sample is not a column of a grid.
static int32_t sampled_in(const solver *s, int32_t group)
{
    int32_t first = group * s->stride;
    return first +
           (int32_t)(lp_hash(0, (uint64_t)group) % (uint64_t)lp_min_int(s->stride, s->spots.count - first));
}

static void record(const solver *s, const lp_receiver *receivers, int32_t count, int32_t total, double mean_lux)
{
    for (int32_t first = 0; first < count; first += LP_BLOCK) {
        int32_t these = lp_min_int(LP_BLOCK, count - first);
        double variance = lp_block_variance(s->job, receivers + first, these, total, mean_lux);
        for (const lp_receiver *r = receivers + first; r < receivers + first + these; r++) {
            double *numbers = s->ledger.records + (size_t)r->sensor * WIDTH;
            numbers[LUX] = lp_receiver_lux(r);
            numbers[DIRECT] = r->rays > 0 ? r->direct / r->rays : 0;
            numbers[VARIANCE] = variance;
        }
    }
}

static lp_status go_through_rounds(solver *s, lp_rounds *rounds, lp_error *error)
{
    if (!lp_cache_open(&s->cache, s->job)) return LP_OUT_OF_MEMORY(error);
    LP_TRY(lp_run_rounds(&s->cache, rounds, error));
    record(s, rounds->receivers, rounds->count, rounds->count, rounds->mean_lux);
    return LP_OK;
}

// A task is a block of the sensors that one block of the sample stands for.
static void gather_others(void *context, int index)
{
    const solver *s = context;
    int32_t run = index / (s->stride - 1), count = 0;
    const lp_receiver *models = s->sample.receivers + (size_t)run * LP_BLOCK;
    lp_receiver block[LP_BLOCK];
    for (int32_t k = 0; k < LP_BLOCK && lp_shard_has_run(s->job, run); k++) {
        int32_t other = index * LP_BLOCK + k, group = other / (s->stride - 1),
                spot = group * s->stride + other % (s->stride - 1);
        if (group < s->sample.count && (spot += spot >= sampled_in(s, group)) < s->spots.count)
            block[count++] =
                receiver_at(s, spot, s->sample.receivers[group].exposed && s->sample.receivers[group].stray > 0);
    }
    if (count == 0) return;
    for (uint64_t round = 0; block->rays < models->rays; round++)
        lp_gather(&s->cache, block, count, (int32_t)lp_min(models->rays - block->rays, MOST_RAYS), ~round);
    record(s, block, count, s->spots.count, s->sample.mean_lux);
}

static lp_status solve_share(solver *s, lp_error *error)
{
    lp_job *job = s->job;
    int32_t count = (s->spots.count + s->stride - 1) / s->stride, runs = (count + LP_BLOCK - 1) / LP_BLOCK;
    s->sample = (lp_rounds){ LP_NEW(&job->arena, lp_receiver, count), count,
                             job->options->error * (s->stride > 1 ? SAMPLE_MARGIN : 1), 0, 0 };
    if (!s->sample.receivers) return LP_OUT_OF_MEMORY(error);
    for (int32_t i = 0; i < count; i++) s->sample.receivers[i] = receiver_at(s, sampled_in(s, i), job->day.leaky);
    LP_TRY(go_through_rounds(s, &s->sample, error));
    double rays = 0, *totals = s->ledger.totals;
    for (int32_t i = 0; i < count; i++) rays += s->sample.receivers[i].rays * job->gather_sets * (s->stride - 1);
    if (lp_shard_has_run(job, 0)) {
        totals[PATHS] = s->cache.paths;
        totals[GATHER_RAYS] = s->sample.gather_rays + rays;
        totals[MEAN_LUX] = s->sample.mean_lux;
        totals[SAMPLE_ERROR] = job->progress.error;
    }
    lp_job_begin_round(job, rays);
    LP_TRY(lp_job_run(job, runs * (s->stride - 1), gather_others, s, rays, error));
    lp_cache_close(&s->cache);
    return LP_OK;
}

// If every variance above `limit` came down to `instead`.
static double error_with(const solver *s, double limit, double instead)
{
    double sum = 0;
    for (int32_t i = 0; i < s->spots.count; i++) {
        double variance = s->ledger.records[(size_t)i * WIDTH + VARIANCE];
        sum += variance > limit ? instead : variance;
    }
    return lp_stated_error(s->job, sum / s->spots.count);
}

// Those above the error come down to it, so with them all it is sure to be reached; but fewer will usually do.
static lp_status mend(solver *s, lp_error *error)
{
    lp_job *job = s->job;
    double target = job->options->error, allowed = target * target - pow(lp_stated_error(job, 0), 2),
           limit = 64 * allowed;
    while (limit > allowed && error_with(s, limit, allowed) > target) limit = lp_max(limit / 1.2, allowed);
    LP_ARRAY(lp_receiver) worst = { 0 };
    for (int32_t i = 0; i < s->spots.count; i++)
        if (s->ledger.records[(size_t)i * WIDTH + VARIANCE] > limit)
            LP_PUSH(&job->arena, &worst, receiver_at(s, i, job->day.leaky));
    if (job->arena.failed) return LP_OUT_OF_MEMORY(error);
    lp_rounds rounds = { worst.items, worst.count, target, s->ledger.totals[MEAN_LUX], 0 };
    job->stage++;
    if (worst.count > 0) LP_TRY(go_through_rounds(s, &rounds, error));
    s->ledger.totals[PATHS] += worst.count > 0 ? s->cache.paths : 0;
    s->ledger.totals[GATHER_RAYS] += rounds.gather_rays;
    return LP_OK;
}

static lp_status hand_over(solver *s, int count, lp_reading *readings, lp_lux_summary *summary, lp_error *error)
{
    const lp_lux_options *options = s->job->options;
    const double *totals = s->ledger.totals, *records = s->ledger.records;
    bool *buried = LP_NEW(&s->job->arena, bool, s->spots.count), lit = false;
    if (!buried || !records || !totals) return LP_OUT_OF_MEMORY(error);
    lp_job_find_buried(s->job, &s->spots, records + LUX, WIDTH, buried);
    for (int i = 0; i < count; i++) readings[i] = (lp_reading){ .in_solid = true, .outdoor_lux = s->outdoor_lux };
    for (int32_t i = 0; i < s->spots.count; i++, records += WIDTH) {
        readings[s->spots.sensors[i]] = (lp_reading){ records[LUX], records[DIRECT], buried[i], s->outdoor_lux };
        lit |= records[LUX] > 0;
    }
    lp_lux_summary result = { lit ? error_with(s, INFINITY, 0) : 0, (int64_t)totals[PATHS],
                              (int64_t)totals[GATHER_RAYS], s->job->tracer.kernels->lanes, s->outdoor_lux };
    if (result.error > options->error)
        lp_tell(&options->notices, LP_NOTICE_WARNING,
                "the work limit was reached at an error of %.2g%%; some sensors get their light through very "
                "small gaps",
                100 * result.error);
    if (summary) *summary = result;
    return LP_OK;
}

static lp_status solve(lp_job *job, const lp_sensor *sensors, int count, lp_reading *readings,
                       lp_lux_summary *summary, lp_error *error)
{
    const lp_lux_options *options = job->options;
    bool factor = job->day.sky.slope > 0 && job->sources.lamps.count == 0; // only the overcast sky has a slope
    solver s = { .job = job, .outdoor_lux = factor && job->day.present ? job->day.sky.diffuse_horizontal_lux : 0 };
    if (!lp_job_place(job, sensors, count, &s.spots)) return LP_OUT_OF_MEMORY(error);
    s.stride = lp_min_int(lp_max_int(s.spots.count / LEAST_SAMPLE, 1), WIDEST_STRIDE);
    s.ledger = (lp_ledger){ .run = LP_BLOCK * s.stride, .width = WIDTH, .total_count = TOTALS };
    LP_TRY(lp_ledger_open(&s.ledger, job, &s.spots, (uint64_t)count, error));
    if (options->sharding.parts) LP_TRY(lp_ledger_take(&s.ledger, job, error));
    bool any = s.spots.count > 0 && (job->sources.lamps.count > 0 || job->day.present);
    if (any && !lp_job_prepare(job, &s.spots, lp_patch_fineness(options->error))) return LP_OUT_OF_MEMORY(error);
    if (any && !options->sharding.parts) LP_TRY(solve_share(&s, error));
    if (options->sharding.out) return lp_ledger_give(&s.ledger, job, error);
    if (any && s.stride > 1 && s.ledger.totals[SAMPLE_ERROR] <= options->error &&
        error_with(&s, INFINITY, 0) > options->error)
        LP_TRY(mend(&s, error));
    return hand_over(&s, count, readings, summary, error);
}

lp_status lp_lux_at(lp_plan *plan, const lp_sensor *sensors, int count, const lp_lux_options *options,
                    lp_reading *readings, lp_lux_summary *summary, lp_error *error)
{
    lp_outdoors outdoors;
    LP_TRY(lp_scene_daylight(plan->scene, &outdoors, error));
    LP_TRY(lp_check_request(sensors, count, options, error));
    lp_job job;
    lp_status status = lp_job_open(&job, plan, options, true, error);
    if (status == LP_OK) {
        lp_daylight_open(&job.day, plan->scene, &job.tracer, &outdoors.sky, &options->notices);
        status = solve(&job, sensors, count, readings, summary, error);
    }
    lp_job_close(&job);
    return status;
}
