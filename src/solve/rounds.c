// A reading's variance has two parts, one from the light paths and one from its own gather rays. Each is estimated
// from how much the eight sets of that kind disagree, and each falls at least as fast as its count rises. After a
// round, the counts are raised in the proportion that reaches the error most cheaply.
#include "solve/rounds.h"

#include "base/status.h"

// The share of the error that is set aside for what no set can show: the blur of the patches, and of the hot
// spots' points. docs/lux.md has the measurement.
#define BLUR 0.25

// The light paths' noise is shared by all the sensors of a room, so it does not average out over them as the
// gather's does, and one run can be well above its expectation. It counts double.
#define PATHS_MARGIN 2.0

// Aim under the error, or half of all runs would need one more round.
#define AIM 0.85

// An estimate from few rays is rough, so no count grows by more than this on the strength of one.
#define MOST_GROWTH 16.0

// The work limit, in rays, at an error of 2%: a floor, and so many for each receiver and each lamp. An ordinary
// job takes about a thousandth of it.
#define LIMIT_FLOOR 2e8
#define LIMIT_EACH 2e5

// Before darkness is believed, this many paths must have failed to find a way in.
#define PATHS_FOR_DARK 2e6

enum { BLOCK = LP_MOST_TOGETHER, PILOT_BLOCKS = 48, RAYS_IN_TASK = 16384, MOST_RAYS_IN_ROUND = 1 << 17 };

// Receivers that share a count of rays. One that chose its own would stop early whenever it had missed the light.
typedef struct block {
    int32_t first, count;
    double wanted;   // rays in each set
    double variance; // from the gather, relative, summed over its receivers
} block;

typedef struct batch {
    int32_t first, count, rays;
} batch;

typedef struct controller {
    lp_job *job;
    lp_cache cache;
    lp_receiver *receivers;
    int32_t count;
    block *blocks;
    int32_t block_count;
    LP_ARRAY(batch) batches;
    double paths_wanted, gather_rays;
    // Means over the receivers that have been gathered.
    int32_t measured;
    double mean_lux, from_paths, from_gather;
} controller;

double lp_patch_fineness(double error)
{
    return lp_min(0.16 * sqrt(error / 0.02), 0.3);
}

static double rays_so_far(const controller *c, const block *b)
{
    return c->receivers[b->first].rays;
}

static void gather_batch(void *context, int index)
{
    const controller *c = context;
    batch b = c->batches.items[index];
    lp_gather(&c->cache, c->receivers + b.first, b.count, b.rays, (uint64_t)c->job->progress.round);
}

// Returns the rays in them all.
static double list_batches(controller *c)
{
    double total = 0;
    c->batches.count = 0;
    for (const block *b = c->blocks; b < c->blocks + c->block_count; b++) {
        int32_t rays = (int32_t)lp_min(ceil(b->wanted - rays_so_far(c, b)), MOST_RAYS_IN_ROUND);
        if (rays <= 0) continue;
        int32_t together = lp_max_int(RAYS_IN_TASK / (LP_SETS * rays), 1);
        for (int32_t i = 0; i < b->count; i += together)
            LP_PUSH(&c->job->arena, &c->batches,
                    (batch){ b->first + i, lp_min_int(together, b->count - i), rays });
        total += (double)b->count * LP_SETS * rays;
    }
    return total;
}

static lp_status run_round(controller *c, lp_error *error)
{
    lp_job *job = c->job;
    double paths = c->paths_wanted - c->cache.paths;
    // What was gathered from a noisier cache would keep its noise, so it is dropped.
    for (lp_receiver *r = c->receivers; paths > 0 && r < c->receivers + c->count; r++)
        *r = (lp_receiver){ .position = r->position, .normal = r->normal, .sensor = r->sensor };
    double rays = list_batches(c);
    if (job->arena.failed) return LP_OUT_OF_MEMORY(error);
    job->progress.round++;
    job->rays_done = 0;
    job->rays_planned = rays + lp_max(paths, 0) * c->cache.rays_per_path;
    if (paths > 0) LP_TRY(lp_cache_add_paths(&c->cache, paths, error));
    c->paths_wanted = c->cache.paths;
    c->gather_rays += rays;
    return lp_job_run(job, c->batches.count, gather_batch, c, rays, error);
}

// Of the mean of the sets.
static double variance_of(const double sums[LP_SETS])
{
    double mean = 0, squares = 0;
    for (int set = 0; set < LP_SETS; set++) mean += sums[set] / LP_SETS;
    for (int set = 0; set < LP_SETS; set++) squares += (sums[set] - mean) * (sums[set] - mean);
    return squares / (LP_SETS * (LP_SETS - 1));
}

static void measure(controller *c)
{
    c->measured = 0;
    c->mean_lux = c->from_paths = c->from_gather = 0;
    for (const lp_receiver *r = c->receivers; r < c->receivers + c->count; r++) {
        c->measured += r->rays > 0;
        c->mean_lux += lp_receiver_lux(r);
    }
    c->mean_lux /= c->measured;
    // A variance from few sets is itself unsure: add twice its standard error.
    double doubt = (1 + 2 * sqrt(2.0 / ((LP_SETS - 1) * c->measured))) / c->measured;
    for (block *b = c->blocks; b < c->blocks + c->block_count; b++) {
        b->variance = 0;
        for (const lp_receiver *r = c->receivers + b->first; r < c->receivers + b->first + b->count; r++) {
            double scale = lp_max(lp_receiver_lux(r), 0.01 * c->mean_lux) * r->rays;
            if (scale == 0) continue;
            b->variance += doubt * variance_of(r->by_gather) / (scale * scale);
            c->from_paths += doubt * PATHS_MARGIN * variance_of(r->by_paths) / (scale * scale);
        }
        c->from_gather += b->variance;
    }
}

// Sets each block's rays so that the gather's variance comes to `allowed`. A block's share goes by the root of the
// variance that one ray would leave it (Neyman 1934); one that has not been tried gets the average.
static void share_rays(controller *c, double allowed, bool afresh, bool everywhere)
{
    double roots = 0, sum = 0;
    for (const block *b = c->blocks; b < c->blocks + c->block_count; b++)
        roots += sqrt(b->variance * rays_so_far(c, b) * b->count);
    for (block *b = c->blocks; b < c->blocks + c->block_count; b++) {
        double had = rays_so_far(c, b), ideal = roots * sqrt(b->variance * had / b->count) / allowed;
        if (had == 0) continue;
        // A round of a few rays is poorly stratified, so it is not worth making.
        b->wanted = ideal <= had ? had : lp_clamp(ideal, afresh ? had : 1.5 * had, MOST_GROWTH * had);
        sum += b->wanted * b->count;
    }
    for (block *b = c->blocks; everywhere && b < c->blocks + c->block_count; b++)
        if (rays_so_far(c, b) == 0) b->wanted = sum / c->measured;
}

static void plan_round(controller *c, double budget)
{
    double rays = 0;
    for (const lp_receiver *r = c->receivers; r < c->receivers + c->count; r++) rays += r->rays * LP_SETS;
    rays *= (double)c->count / c->measured;
    double path_rays = c->cache.paths * c->cache.rays_per_path;

    // Raising the counts by factors p and g costs p path_rays + g rays, and leaves from_paths / p + from_gather /
    // g.
    double aim = AIM * budget, both = sqrt(c->from_paths * path_rays) + sqrt(c->from_gather * rays);
    double p = both * sqrt(c->from_paths / path_rays) / aim, g = both * sqrt(c->from_gather / rays) / aim;
    if (g < 1) p = c->from_paths / (aim - c->from_gather);
    p = lp_max(p, 1.3);
    double with_paths = (p - 1) * path_rays + lp_max(g, 1) * rays;
    double without = c->from_paths < aim ? c->from_gather / (aim - c->from_paths) * rays : INFINITY;
    if (c->measured == c->count) without -= rays;
    bool more_paths = with_paths < without;
    if (more_paths) c->paths_wanted = lp_min(p, MOST_GROWTH) * c->cache.paths;
    // The pilot goes on by itself until the paths are settled, since all that is gathered before then is dropped.
    share_rays(c, aim - c->from_paths / (more_paths ? p : 1), more_paths, !more_paths || p < MOST_GROWTH);
}

static void plan_pilot(controller *c)
{
    // With few receivers, rays are cheap and the estimate needs more of them.
    double target = c->job->options->error, effort = lp_clamp(0.02 / target, 0.25, 8);
    double rays = lp_max(13 * effort, 2048.0 / c->count);
    int32_t stride = (c->block_count + PILOT_BLOCKS - 1) / PILOT_BLOCKS;
    for (int32_t i = 0; i < c->block_count; i++)
        c->blocks[i] =
            (block){ i * BLOCK, lp_min_int(BLOCK, c->count - i * BLOCK), i % stride == 0 ? rays : 0, 0 };
    c->paths_wanted = effort * (12000 + 1000 * lp_min(c->job->sources.lamps.count, c->count));
}

lp_status lp_run_rounds(lp_job *job, lp_receiver *receivers, int32_t count, lp_lux_summary *summary,
                        lp_error *error)
{
    controller c = {
        .job = job, .receivers = receivers, .count = count, .block_count = (count + BLOCK - 1) / BLOCK
    };
    c.blocks = LP_NEW(&job->arena, block, c.block_count);
    if (!c.blocks || !lp_cache_open(&c.cache, job)) return LP_OUT_OF_MEMORY(error);
    double target = job->options->error, blur = BLUR * BLUR * target * target, budget = target * target - blur;
    double limit =
        (LIMIT_FLOOR + LIMIT_EACH * (count + job->sources.lamps.count)) * lp_max(pow(0.02 / target, 2), 1);
    plan_pilot(&c);
    for (;;) {
        LP_TRY(run_round(&c, error));
        measure(&c);
        job->progress.error = sqrt(c.from_paths + c.from_gather + blur);
        bool whole = c.measured == count, unsure = c.mean_lux == 0 && c.cache.paths < PATHS_FOR_DARK;
        bool spent = c.gather_rays + c.cache.paths * c.cache.rays_per_path > limit;
        if (whole && (spent || (job->progress.error <= target && !unsure))) break;
        if (whole && unsure)
            c.paths_wanted = lp_min(MOST_GROWTH * c.cache.paths, 1.1 * PATHS_FOR_DARK);
        else if (spent || c.from_paths + c.from_gather == 0)
            share_rays(&c, INFINITY, false, true);
        else
            plan_round(&c, budget);
    }
    summary->error = c.mean_lux > 0 ? job->progress.error : 0;
    summary->light_paths = (int64_t)c.cache.paths;
    summary->gather_rays = (int64_t)c.gather_rays;
    return LP_OK;
}
