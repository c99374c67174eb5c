// Gathers at the probes in rounds. Each round's rays go where the noise that is left shows most.
#include "base/status.h"
#include "solve/gather.h"
#include "solve/picture/lighting.h"

#include <string.h>

// These are at the usual error, and go as its inverse square: the light paths for each patch, the scouts for the
// views, the least rays for the average probe, and the most in all. There is a least because, on plain walls, less
// noise than the error allows can be seen.
#define PATHS_EACH 10.0
#define SCOUTS 6e5
#define LEAST_RAYS 40.0
#define MOST_RAYS 4e7

// These go as its inverse: a probe's first rays in each half; and as its root: a patch's size, in free paths.
#define FIRST_RAYS 4.0
#define FINENESS 0.1

// The share of the error that is allowed to the noise; the rest is for the blur.
#define NOISE_SHARE 0.48

// In a probe's widths: what is nearer than this shades it, and not its neighbours.
#define NEAR 6.0F

// How many times brighter than all those around it a reading may be.
#define FREAK 5.0F

// A round may multiply a probe's rays by this much, since one lucky ray can make it seem to need far more.
#define FASTEST_GROWTH 7.0

// In metres.
#define STEP_OUT 0.2F

enum { GROUP = LP_MOST_TOGETHER, GROUPS_IN_TASK = 8, TASKS_TOGETHER = 256, MOST_ROUNDS = 8, SURVEYED = 1024 };

// What comes along shadow rays has sharper shadows and less noise than what is gathered, so each is smoothed
// apart.
enum { GATHERED, LINKED, WAYS };

typedef struct lighter {
    lp_job job;
    lp_cache cache;
    const lp_probes *probes;
    int32_t count, groups, first_task, round;
    lp_rgb *direct, *scratch;
    lp_rgb *lux[WAYS];
    lp_tally *tallies[WAYS], *smooth[WAYS]; // the first has sums, by rays
    float *stray;
    bool *exposed;
    int32_t *rays;  // by group, for this round; in each half
    double *worths; // by group
    double total_rays, effort;
} lighter;

static void gather_group(const lighter *l, int32_t group, lp_rgb *colors)
{
    lp_receiver receivers[GROUP];
    int32_t first = group * GROUP, count = lp_min_int(GROUP, l->count - first), rays = l->rays[group],
            layers = l->job.layers;
    for (int r = 0; r < count; r++)
        receivers[r] = (lp_receiver){ l->probes->list.items[first + r].position,
                                      l->probes->list.items[first + r].normal, first + r, l->exposed[first + r],
                                      .near = NEAR * l->probes->list.items[first + r].width };
    lp_gather_colors(&l->cache, receivers, count, rays, (uint64_t)l->round, colors);
    for (int r = 0; r < count; r++) {
        for (int way = 0; way < WAYS; way++) {
            const lp_rgb *own = colors + (size_t)(way * LP_TAGS + r * LP_TAGS_EACH) * layers;
            lp_tally *tally = &l->tallies[way][first + r];
            for (int i = 0; i < 2 * layers; i++) {
                lp_rgb light = own[i];
                lp_rgb_add(&light, own[LP_EVERY_SET * layers + i % layers]);
                lp_rgb_add(&l->lux[way][(size_t)(first + r) * layers + i % layers],
                           lp_rgb_scale(light, (float)rays));
                tally->halves[i / layers] += (float)(2 * rays) * lp_luminance(light);
            }
            tally->rays += (float)(2 * rays);
            tally->nearness += (float)(2 * rays) * receivers[r].nearness;
        }
        l->stray[first + r] += (float)(2 * rays) * (float)receivers[r].stray;
    }
}

static void gather_task(void *context, int index)
{
    const lighter *l = context;
    int32_t first = (l->first_task + index) * GROUPS_IN_TASK;
    for (int32_t group = first; group < lp_min_int(first + GROUPS_IN_TASK, l->groups); group++)
        if (l->rays[group] > 0)
            gather_group(l, group, l->scratch + (size_t)index * WAYS * LP_TAGS * l->job.layers);
}

static lp_status run_round(lighter *l, lp_error *error)
{
    double rays = 0;
    for (int32_t group = 0; group < l->groups; group++) rays += 2.0 * GROUP * l->rays[group];
    int32_t tasks = (l->groups + GROUPS_IN_TASK - 1) / GROUPS_IN_TASK;
    lp_job_begin_round(&l->job, rays);
    for (l->first_task = 0; l->first_task < tasks; l->first_task += TASKS_TOGETHER) {
        int count = lp_min_int(TASKS_TOGETHER, tasks - l->first_task);
        LP_TRY(lp_job_run(&l->job, count, gather_task, l, rays * count / tasks, error));
    }
    l->total_rays += rays;
    l->round++;
    return LP_OK;
}

static float mean_of(const lp_tally *t)
{
    return (t->halves[0] + t->halves[1]) / 2;
}

// Now and then one ray finds the inside of a lamp's shade, and would make a blotch. So a half is held to a few
// times the brightest of all the other readings around it, which cuts off less and less as the rays grow in
// number.
static lp_tally without_freak(const lighter *l, int way, int32_t i)
{
    const lp_probe *probe = &l->probes->list.items[i];
    lp_tally own = l->tallies[way][i];
    int high = own.halves[1] > own.halves[0];
    float around = 0;
    for (int k = 0; k < probe->tie_count; k++) {
        const lp_tally *a = &l->tallies[GATHERED][probe->ties[k]], *b = &l->tallies[LINKED][probe->ties[k]];
        around = fmaxf(around, fmaxf(a->halves[0] + b->halves[0], a->halves[1] + b->halves[1]) / a->rays);
    }
    float usual = fmaxf(around + lp_luminance(l->direct[i]), own.halves[!high] / own.rays);
    if (probe->tie_count >= 4 && usual > 0) own.halves[high] = fminf(own.halves[high], FREAK * usual * own.rays);
    return own;
}

// Two halves say little of one probe's noise, so its neighbours' count too; and likewise their stray light.
static void take_stock(const lighter *l)
{
    for (int32_t i = 0; i < l->count; i++) {
        const lp_probe *probe = &l->probes->list.items[i];
        float noise[WAYS] = { 0 }, stray = 0, all = 0, weights = 0;
        for (int k = 0; k <= probe->tie_count; k++) {
            int32_t other = k < probe->tie_count ? probe->ties[k] : i;
            float weight = k < probe->tie_count ? 1 / (1 + probe->misfits[k]) : 1,
                  share = weight / l->tallies[0][other].rays;
            for (int way = 0; way < WAYS; way++) {
                noise[way] += share * lp_tally_variance(&l->tallies[way][other]);
                all += mean_of(&l->tallies[way][other]);
            }
            stray += l->stray[other];
            weights += weight;
        }
        for (int way = 0; way < WAYS; way++) {
            const lp_tally held = without_freak(l, way, i), *own = &held;
            l->smooth[way][i] = (lp_tally){ { own->halves[0] / own->rays, own->halves[1] / own->rays },
                                            own->rays,
                                            lp_luminance(l->direct[i]),
                                            own->nearness / own->rays,
                                            noise[way] / weights };
        }
        l->exposed[i] = stray > 0.05F * all;
    }
}

static float albedo_at(const lighter *l, int32_t i)
{
    return l->probes->list.items[i].on_ground ? l->job.day.ground_reflectance : l->probes->list.items[i].albedo;
}

static double luminance_at(const lighter *l, int32_t i)
{
    return (lp_luminance(l->direct[i]) + mean_of(&l->smooth[GATHERED][i]) + mean_of(&l->smooth[LINKED][i])) *
           albedo_at(l, i);
}

static float variance_at(const lighter *l, int32_t i)
{
    return lp_tally_variance(&l->smooth[GATHERED][i]) + lp_tally_variance(&l->smooth[LINKED][i]);
}

// Gives the mean relative variance of the smoothed light, and each group's worth. An error is measured against a
// hundredth of the mean if that is more; but of the mean indoors, which by day is what the picture is exposed for.
static double judge(const lighter *l)
{
    double sum = 0, weights = 1e-30, pixels = 1e-30, variance = 0;
    for (int32_t i = 0; i < l->count; i++) {
        double weight = l->probes->list.items[i].pixels * (l->exposed[i] ? 0.01 : 1);
        sum += weight * luminance_at(l, i);
        weights += weight;
        pixels += l->probes->list.items[i].pixels;
    }
    double least = 0.01 * sum / weights + 1e-30;
    for (int32_t i = 0; i < l->count; i++) {
        const lp_probe *p = &l->probes->list.items[i];
        double scale = albedo_at(l, i) / lp_max(luminance_at(l, i), least),
               weight = scale * scale * p->pixels * p->weight / pixels;
        // What is left after smoothing says best where rays are wanted, and what there was before says it
        // steadily.
        float left = variance_at(l, i);
        variance += weight * left;
        for (int k = 0; k < p->tie_count; k++) left += variance_at(l, p->ties[k]);
        double worth = left * l->smooth[0][i].rays / (p->tie_count + 1.0) +
                       0.01 * (l->smooth[GATHERED][i].noise + l->smooth[LINKED][i].noise);
        l->worths[i / GROUP] = (i % GROUP ? l->worths[i / GROUP] : 0) + weight * worth;
    }
    return variance;
}

// Rays go as the root of a group's worth, up to about `total` in all.
static void plan_round(const lighter *l, double total)
{
    double low = 0, high = 1e18;
    for (int step = 0; step <= 40; step++) {
        double scale = step == 40 ? low : low == 0 ? high / 1e3 : sqrt(low * high), sum = l->total_rays;
        for (int32_t group = 0; group < l->groups; group++) {
            double had = l->tallies[GATHERED][(size_t)group * GROUP].rays,
                   more = lp_min(scale * sqrt(l->worths[group]), FASTEST_GROWTH * had) - had;
            l->rays[group] = more < had / 4 ? 0 : (int32_t)lp_min(more / 2, 1 << 19);
            sum += 2.0 * GROUP * l->rays[group];
        }
        *(sum > total ? &high : &low) = scale;
    }
}

static lp_status run_rounds(lighter *l, lp_lux_summary *summary, lp_error *error)
{
    double asked = l->job.options->error, allowed = pow(NOISE_SHARE * asked, 2), variance = 0;
    double most = MOST_RAYS * l->effort, least = LEAST_RAYS * l->effort * l->count;
    for (int32_t group = 0; group < l->groups; group++)
        l->rays[group] = (int32_t)lp_max(FIRST_RAYS * sqrt(l->effort * lp_max(2e4 / l->count, 1)), 2);
    for (bool more = true; more;) {
        LP_TRY(run_round(l, error));
        take_stock(l);
        for (int way = 0; way < WAYS; way++)
            if (!lp_smooth_probes(l->probes, l->smooth[way], NULL, 0, way == LINKED, &l->job))
                return LP_OUT_OF_MEMORY(error);
        variance = judge(l);
        l->job.progress.error = sqrt(variance) / NOISE_SHARE;
        more = l->round == 1 ? variance > 0
                             : (variance > 1.1 * allowed || l->total_rays < 0.8 * least) &&
                                   l->total_rays < 0.8 * most && l->round < MOST_ROUNDS;
        double growth = lp_max(variance / allowed, lp_max(least / l->total_rays, 1.3));
        if (more) plan_round(l, lp_min(l->total_rays * lp_min(growth, l->round == 1 ? 2.5 : 12), most));
    }
    summary->error = lp_max(summary->error, l->job.progress.error);
    summary->light_paths += (int64_t)l->cache.paths;
    summary->gather_rays += (int64_t)l->total_rays;
    return LP_OK;
}

static bool is_uncovered(const lp_tracer *tracer, const lp_probe *probe)
{
    return probe->on_ground || lp_tracer_shoot(tracer, probe->position,
                                               lp_step3((lp_float3){ 0, 1.1F, 0 }, probe->normal, 1), 0, 1e30F)
                                       .face < 0;
}

// Whether the air in front of a probe is that of a room.
static bool is_indoors(const lp_tracer *tracer, const lp_probe *probe)
{
    return lp_tracer_shoot(tracer, probe->position, probe->normal, 0, 2 * STEP_OUT).face < 0 &&
           lp_survey_outlook(tracer, lp_step3(probe->position, probe->normal, STEP_OUT)).enclosed;
}

// A sample of the probes says which part of the building matters: those indoors, if any are.
static bool prepare(lighter *l)
{
    lp_job *job = &l->job;
    lp_spots spots = { LP_NEW(&job->arena, lp_float3, SURVEYED), LP_NEW(&job->arena, lp_float3, SURVEYED), NULL,
                       0 };
    for (int pass = 0; pass < 3 && spots.count == 0 && !job->arena.failed; pass++) {
        for (int32_t i = 0; i < l->count; i += l->count / SURVEYED + 1) {
            const lp_probe *probe = &l->probes->list.items[i];
            if ((probe->on_ground && pass < 2) || (pass == 0 && !is_indoors(&job->tracer, probe))) continue;
            spots.normals[spots.count] = probe->normal;
            spots.places[spots.count++] = probe->position;
        }
    }
    return !job->arena.failed &&
           lp_job_prepare(job, &spots,
                          FINENESS * lp_clamp(sqrt(job->options->error / LP_USUAL_PICTURE_ERROR), 0.5, 2)) &&
           lp_cache_open(&l->cache, job);
}

static lp_status solve(lighter *l, lp_lux_summary *summary, lp_error *error)
{
    lp_job *job = &l->job;
    for (int way = 0; way < WAYS; way++) {
        l->tallies[way] = LP_NEW(&job->arena, lp_tally, l->count);
        l->smooth[way] = LP_NEW(&job->arena, lp_tally, l->count);
    }
    l->lux[LINKED] = LP_NEW(&job->arena, lp_rgb, (size_t)l->count * job->layers);
    l->stray = LP_NEW(&job->arena, float, l->count);
    l->exposed = LP_NEW(&job->arena, bool, l->count);
    l->rays = LP_NEW(&job->arena, int32_t, l->groups);
    l->worths = LP_NEW(&job->arena, double, l->groups);
    l->scratch = LP_NEW(&job->arena, lp_rgb, (size_t)TASKS_TOGETHER * WAYS * LP_TAGS * job->layers);
    if (!prepare(l)) return LP_OUT_OF_MEMORY(error);
    double paths = lp_min(PATHS_EACH * l->effort * lp_max(job->patches.count, 2e4), 2e8);
    LP_TRY(lp_find_views(job, SCOUTS * l->effort, error));
    lp_job_begin_round(job, paths * l->cache.rays_per_path);
    LP_TRY(lp_cache_add_paths(&l->cache, paths, error));
    for (int32_t i = 0; i < l->count; i++)
        l->exposed[i] =
            job->day.present && (job->day.leaky || is_uncovered(&job->tracer, &l->probes->list.items[i]));
    LP_TRY(run_rounds(l, summary, error));
    take_stock(l);
    size_t values = (size_t)l->count * job->layers;
    for (int way = 0; way < WAYS; way++) {
        for (size_t i = 0; i < values; i++) {
            float sum = mean_of(&l->tallies[way][i / job->layers]);
            l->lux[way][i] =
                lp_rgb_scale(l->lux[way][i], sum > 0 ? mean_of(&l->smooth[way][i / job->layers]) / sum : 0);
        }
        if (!lp_smooth_probes(l->probes, l->smooth[way], l->lux[way], job->layers, way == LINKED, job))
            return LP_OUT_OF_MEMORY(error);
    }
    for (size_t i = 0; i < values; i++) lp_rgb_add(&l->lux[GATHERED][i], l->lux[LINKED][i]);
    return LP_OK;
}

// Each moment has a job of its own, on the stage's shell and tracer.
lp_status lp_light_probes(lp_stage *stage, const lp_probes *probes, const lp_moment *moment, lp_rgb *lux,
                          lp_lux_summary *summary, lp_error *error)
{
    lighter l = { stage->job, .probes = probes, .count = probes->list.count,
                  .groups = (probes->list.count + GROUP - 1) / GROUP, .lux = { lux } };
    lp_job *job = &l.job;
    memset(lux, 0, (size_t)l.count * moment->layers * sizeof *lux);
    l.effort = lp_min(pow(LP_USUAL_PICTURE_ERROR / job->options->error, 2), 100);
    job->arena = lp_arena_on(&stage->job.arena.allocator);
    job->gather_sets = 2;
    job->layers = moment->layers;
    job->sources = (lp_sources){ .pictured = true,
                                 .day_layer = moment->layers - 1,
                                 .seed = job->sources.seed,
                                 .clearance = job->sources.clearance };
    for (int32_t i = 0; moment->lamps && i < stage->job.sources.lamps.count; i++)
        LP_PUSH(&job->arena, &job->sources.lamps, stage->job.sources.lamps.items[i]);
    job->sources.lumens = moment->lamps ? stage->job.sources.lumens : 0;
    lp_daylight_open(&job->day, stage->scene, &job->tracer, &moment->outdoors.sky, NULL);
    job->day.sky_hue = moment->sky_hue;
    job->day.sun_hue = moment->sun_hue;

    l.direct = LP_NEW(&job->arena, lp_rgb, l.count);
    lp_status status = job->arena.failed ? LP_OUT_OF_MEMORY(error) : LP_OK;
    if (status == LP_OK && l.count > 0 && (job->day.present || job->sources.lamps.count > 0)) {
        lp_shine_on_probes(stage, probes, moment, l.direct);
        status = solve(&l, summary, error);
    }
    stage->job.progress = job->progress;
    lp_daylight_close(&job->day);
    lp_arena_clear(&job->arena);
    return status;
}
