// A reading's variance has three parts: from the light paths, from its own gather rays, and from the two together.
// Each is estimated from how much the independent sets disagree. After a round, the counts are raised by the
// factors that should reach the error most cheaply.
#include "solve/rounds.h"

#include "base/status.h"

// The share of the error that is set aside for what no set can show: the blur of the patches, and of the hot
// spots' points. Against converged runs it measured 0.1 to 0.5% at an error of 2%, the most for sensors on
// surfaces.
#define BLUR 0.25

// By day a few rays find much more light than the rest, and sets that all lack them agree too well.
#define DAYLIGHT_BLUR 0.4

// The light paths' noise is shared by all the sensors of a room, so it does not average out over them as the
// gather's does, and one run can be well above its expectation. It counts double.
#define PATHS_MARGIN 2.0

// An error is measured against this share of the mean, where the reading is less.
#define DIM 0.01

// Stratified rays do better than 1 / N. The gather's variance falls as about this power of the rays in a round.
#define GATHER_RATE 1.4

// Aim under the error, or half of all runs would need one more round.
#define AIM 0.85

// An estimate from few rays is rough, so no count grows by more than this on the strength of one.
#define MOST_GROWTH 32.0

// The work limit, in rays, at an error of 2%: a floor, and so many for each receiver and each lamp. An ordinary
// job takes about a thousandth of it.
#define LIMIT_FLOOR 2e8
#define LIMIT_EACH 2e5

// Before darkness is believed, this many paths must have failed to find a way in, or rays a way out.
#define PATHS_FOR_DARK 2e6

enum {
    BLOCK = LP_BLOCK,
    PILOT_BLOCKS = 48,
    RAYS_IN_TASK = 16384,
    MOST_RAYS_IN_ROUND = 1 << 19,
    MOST_ROUNDS = 200
};

// Relative, and averaged over the receivers that have been gathered.
typedef struct variance {
    double paths, gather, joint;
} variance;

typedef struct block {
    int32_t first, count;
    int32_t next_rays; // in each set
    variance share;    // its part of the whole
} block;

typedef struct batch {
    int32_t first, count, rays;
} batch;

typedef struct controller {
    lp_job *job;
    lp_cache *cache;
    lp_receiver *receivers;
    int32_t count;
    block *blocks;
    int32_t block_count;
    LP_ARRAY(batch) batches;
    double next_paths, gather_rays;
    int32_t measured; // receivers that have been gathered
    double mean_lux, given_mean;
    variance noise;
} controller;

double lp_patch_fineness(double error)
{
    return lp_min(0.2 * sqrt(error / 0.02), 0.3);
}

double lp_stated_error(const lp_job *job, double mean_variance)
{
    return sqrt(mean_variance + pow((job->day.present ? DAYLIGHT_BLUR : BLUR) * job->options->error, 2));
}

static double rays_so_far(const controller *c, const block *b)
{
    return c->receivers[b->first].rays;
}

static void gather_batch(void *context, int index)
{
    const controller *c = context;
    batch b = c->batches.items[index];
    lp_gather(c->cache, c->receivers + b.first, b.count, b.rays,
              c->job->stage * MOST_ROUNDS * 2 + (uint64_t)c->job->progress.round);
}

// Returns the rays in them all.
static double list_batches(controller *c)
{
    double total = 0;
    c->batches.count = 0;
    for (const block *b = c->blocks; b < c->blocks + c->block_count; b++) {
        if (b->next_rays == 0) continue;
        int32_t rays = c->job->gather_sets * b->next_rays, together = lp_max_int(RAYS_IN_TASK / rays, 1);
        for (int32_t i = 0; i < b->count; i += together)
            LP_PUSH(&c->job->arena, &c->batches,
                    (batch){ b->first + i, lp_min_int(together, b->count - i), b->next_rays });
        total += (double)b->count * rays;
    }
    return total;
}

static lp_status run_round(controller *c, lp_error *error)
{
    lp_job *job = c->job;
    double rays = list_batches(c);
    if (job->arena.failed) return LP_OUT_OF_MEMORY(error);
    lp_job_begin_round(job, rays + c->next_paths * c->cache->rays_per_path);
    if (c->next_paths > 0) {
        LP_TRY(lp_cache_add_paths(c->cache, c->next_paths, error));
        // What was gathered from a noisier cache would keep its noise, so it is dropped.
        for (lp_receiver *r = c->receivers; r < c->receivers + c->count; r++)
            *r = (lp_receiver){
                .position = r->position, .normal = r->normal, .sensor = r->sensor, .exposed = r->exposed
            };
    }
    c->gather_rays += rays;
    return lp_job_run(job, c->batches.count, gather_batch, c, rays, error);
}

// Of the mean of the sets.
static double variance_of(const double *sums, int sets)
{
    double mean = 0, squares = 0;
    for (int set = 0; set < sets; set++) mean += sums[set] / sets;
    for (int set = 0; set < sets; set++) squares += (sums[set] - mean) * (sums[set] - mean);
    return squares / (sets * (sets - 1));
}

// Their sum, where that many have been gathered in all.
static variance variance_in(const lp_job *job, const lp_receiver *receivers, int32_t count, int32_t total,
                            double mean_lux)
{
    int sets = job->gather_sets;
    // A variance from few sets is itself unsure: add twice its standard error.
    double doubt = 1 + 2 * sqrt(2.0 / ((sets - 1) * total));
    variance v = { 0 };
    for (const lp_receiver *r = receivers; r < receivers + count; r++) {
        double scale = lp_max(r->lux, DIM * mean_lux * r->rays), weight = scale > 0 ? doubt / (scale * scale) : 0;
        v.joint += weight * r->joint_variance;
        v.gather += weight * (variance_of(r->by_gather, sets) - r->joint_variance);
        v.paths += weight * (variance_of(r->by_paths, LP_SETS) - r->joint_variance);
    }
    return (variance){ PATHS_MARGIN * lp_max(v.paths, 0), lp_max(v.gather, 0), v.joint };
}

static void measure(controller *c)
{
    c->measured = 0;
    c->mean_lux = 0;
    for (const lp_receiver *r = c->receivers; r < c->receivers + c->count; r++) {
        c->measured += r->rays > 0;
        c->mean_lux += lp_receiver_lux(r);
    }
    c->mean_lux = c->given_mean > 0 ? c->given_mean : c->mean_lux / c->measured;
    c->noise = (variance){ 0 };
    for (block *b = c->blocks; b < c->blocks + c->block_count; b++) {
        variance v = variance_in(c->job, c->receivers + b->first, b->count, c->measured, c->mean_lux);
        b->share = (variance){ v.paths / c->measured, v.gather / c->measured, v.joint / c->measured };
        c->noise = (variance){ c->noise.paths + b->share.paths, c->noise.gather + b->share.gather,
                               c->noise.joint + b->share.joint };
    }
}

// Where a block has met stray daylight, or has hardly any light, it looks for strays in earnest from now on.
// Returns whether any that is dark has yet to, and plans a round for just those.
static bool expose(controller *c)
{
    bool any = false;
    for (block *b = c->blocks; b < c->blocks + c->block_count; b++) {
        lp_receiver *first = c->receivers + b->first;
        bool dark = false, strays = false;
        for (const lp_receiver *r = first; r < first + b->count; r++) {
            dark |= r->rays > 0 && !r->exposed && r->lux <= DIM * c->mean_lux * r->rays;
            strays |= r->stray > 0.02 * r->lux;
        }
        for (lp_receiver *r = first; r < first + b->count && r->rays > 0; r++)
            r->exposed = strays || r->lux <= DIM * c->mean_lux * r->rays;
        b->next_rays = dark ? (int32_t)lp_min(first->rays, MOST_RAYS_IN_ROUND) : 0;
        any |= dark;
    }
    c->next_paths = 0;
    return any;
}

static double total_of(variance v)
{
    return v.paths + v.gather + v.joint;
}

double lp_block_variance(const lp_job *job, const lp_receiver *receivers, int32_t count, int32_t total,
                         double mean_lux)
{
    return total_of(variance_in(job, receivers, count, total, mean_lux)) / count;
}

// The variance to expect with p times the paths, after a round of g times the rays so far.
static double forecast(variance v, double p, double g)
{
    if (p > 1) return v.paths / p + v.gather / pow(g, g > 1 ? GATHER_RATE : 2) + v.joint / (p * g);
    return v.paths + v.gather * (1 + pow(g, 2 - GATHER_RATE)) / ((1 + g) * (1 + g)) + v.joint / (1 + g);
}

// Shares the next round's rays among the blocks, so that each ends with rays in proportion to the root of the
// variance that one would leave it (Neyman 1934). One that has not been tried gets the average, once the pilot is
// over.
static void share_rays(controller *c, double p, double g, bool everywhere)
{
    double roots = 0, rays = 0;
    for (const block *b = c->blocks; b < c->blocks + c->block_count; b++) {
        roots += sqrt((b->share.gather + b->share.joint / p) * rays_so_far(c, b) * b->count);
        rays += rays_so_far(c, b) * b->count;
    }
    double wanted = rays * (p > 1 ? g : 1 + g);
    for (block *b = c->blocks; b < c->blocks + c->block_count; b++) {
        double had = rays_so_far(c, b), mean = wanted / c->measured;
        double fair =
            roots > 0 ? wanted * sqrt((b->share.gather + b->share.joint / p) * had / b->count) / roots : mean;
        double next = had == 0 ? (everywhere ? mean : 0)
                      : p > 1  ? lp_max(fair, lp_min(had, mean / 2))
                               : fair - had;
        // A round of a few rays is poorly stratified, so it is not worth making.
        if (p == 1 && had > 0 && next < lp_min(g, 1) * had / 2) next = 0;
        b->next_rays = (int32_t)lp_min(ceil(g > 0 || had == 0 ? next : 0), MOST_RAYS_IN_ROUND);
    }
    c->next_paths = (p - 1) * c->cache->paths;
}

// Tries factors for the paths, finds the rays that each would need, and takes the cheapest pair. If the error is
// out of reach in one round, it takes the pair that leaves the least work after it.
static void plan_round(controller *c, double aim)
{
    double rays = 0, path_rays = c->cache->paths * c->cache->rays_per_path,
           untried = (double)c->count / c->measured - 1;
    for (const lp_receiver *r = c->receivers; r < c->receivers + c->count; r++)
        rays += r->rays * c->job->gather_sets;
    double least = INFINITY, best_p = 1, best_g = 1;
    for (int i = 0; i < 64; i++) {
        double p = pow(1.25, i), g = 0.5;
        if (p == 1 && total_of(c->noise) <= aim) g = 0;
        while (forecast(c->noise, p, g) > aim && g < 1e6 && g > 0) g *= 1.1;
        double cost = (p - 1) * path_rays + rays * (g + untried * (p > 1 ? g : 1 + g));
        if (g >= 1e6 || cost >= least) continue;
        least = cost;
        best_p = p;
        best_g = g;
    }
    if (least == INFINITY) best_p = best_g = MOST_GROWTH;
    // A forecast is rough. While the pilot is a small part of the job, it goes on alone until little is left to
    // guess.
    bool settled = best_p < MOST_GROWTH && (untried < 3 || (best_g < 1.5 && best_p < 2));
    share_rays(c, lp_min(best_p, MOST_GROWTH), lp_min(best_g, MOST_GROWTH), settled);
}

static void plan_pilot(controller *c)
{
    // Fewer and larger sets are better stratified, but then it takes many receivers to estimate their variance.
    // With few receivers rays are cheap, and the estimate needs more of them.
    lp_job *job = c->job;
    job->gather_sets = c->count < 32 ? LP_SETS : c->count < 1000 ? 4 : 2;
    // The first round is enough for an evenly lit room. Under lamps that shine down, less of the light has
    // bounced, and fewer rays will do.
    double effort = lp_clamp(0.02 / job->options->error, 0.25, 8);
    double each = job->day.present ? 320 : 320 - 192 * lp_clamp(-job->sources.tree.items->forward.y / 0.4, 0, 1);
    int32_t rays = (int32_t)(lp_max(lp_min(each, c->count < 1000 ? 320 : 160) * effort, 16384.0 / c->count) /
                             job->gather_sets);
    // A few receivers can afford penumbrae that are far better than the error asks.
    job->least_shadow_rays = (float)(65536 * effort * effort / c->count);
    int32_t stride = (c->block_count + PILOT_BLOCKS - 1) / PILOT_BLOCKS;
    for (int32_t i = 0; i < c->block_count; i++)
        c->blocks[i] =
            (block){ i * BLOCK, lp_min_int(BLOCK, c->count - i * BLOCK), .next_rays = i % stride == 0 ? rays : 0 };
    // Daylight comes from one side, and few of its paths reach the back of a room.
    c->next_paths =
        effort * ((job->day.portals.count > 0 ? 40000 : 12000) + 1000 * lp_min(job->sources.crowds, c->count));
}

lp_status lp_run_rounds(lp_cache *cache, lp_rounds *rounds, lp_error *error)
{
    lp_job *job = cache->job;
    controller c = { job,
                     cache,
                     rounds->receivers,
                     rounds->count,
                     .block_count = (rounds->count + BLOCK - 1) / BLOCK,
                     .given_mean = rounds->mean_lux };
    c.blocks = LP_NEW(&job->arena, block, c.block_count);
    if (!c.blocks) return LP_OUT_OF_MEMORY(error);
    double target = rounds->error, blur = pow(lp_stated_error(job, 0), 2);
    double limit =
        (LIMIT_FLOOR + LIMIT_EACH * (c.count + job->sources.lamps.count)) * lp_max(pow(0.02 / target, 2), 1);
    job->progress.round = 0;
    plan_pilot(&c);
    for (;;) {
        LP_TRY(run_round(&c, error));
        measure(&c);
        job->progress.error = lp_stated_error(job, total_of(c.noise));
        double tries = job->sources.lamps.count > 0 ? cache->paths : 4 * c.gather_rays;
        bool whole = c.measured == c.count, unsure = c.mean_lux == 0 && tries < PATHS_FOR_DARK;
        bool spent =
            c.gather_rays + cache->paths * cache->rays_per_path > limit || job->progress.round >= MOST_ROUNDS;
        bool unexposed = job->day.present && expose(&c), reached = job->progress.error <= target && !unsure;
        if (whole && (spent || (reached && !unexposed))) break;
        if (whole && reached) continue;
        double growth = lp_min(MOST_GROWTH, 1.1 * PATHS_FOR_DARK / tries);
        if (whole && unsure)
            share_rays(&c, cache->paths > 0 ? growth : 1, cache->paths > 0 ? 1 : growth, true);
        else if (spent)
            share_rays(&c, 1, 0, true);
        else
            plan_round(&c, AIM * (target * target - blur));
    }
    rounds->mean_lux = c.mean_lux;
    rounds->gather_rays = c.gather_rays;
    return LP_OK;
}
