// Gathers at the probes in rounds. Each round's rays go where the noise that is left shows most.
#include "base/status.h"
#include "solve/gather.h"
#include "solve/picture/lighting.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static float E(const char *n, float d) { return getenv(n) ? (float)atof(getenv(n)) : d; }

// These are at the usual error, and go as its inverse square: the light paths for each patch, a probe's first rays
// in each half, and the most for the average probe.
#define USUAL_ERROR 0.05
#define PATHS_EACH E("PATHS", 12)
#define FIRST_RAYS E("FIRST", 8)
#define MOST_RAYS E("MOST", 400)

// The share of the error that is allowed to the noise; the rest is for the blur.
#define NOISE_SHARE E("SHARE", 0.5)

enum { GROUP = LP_MOST_TOGETHER, GROUPS_IN_TASK = 8, TASKS_TOGETHER = 256, MOST_ROUNDS = 8 };

typedef struct lighter {
    lp_job job;
    lp_cache cache;
    const lp_probes *probes;
    int32_t count, groups, first_task, round;
    lp_rgb *lux, *direct, *scratch;
    lp_tally *tallies, *smooth; // the first has sums, by rays
    float *stray;
    bool *exposed;
    int32_t *rays;  // by group, for this round; in each half
    double *worths; // by group
    double total_rays, effort;
} lighter;

static void gather_group(const lighter *l, int32_t group, lp_rgb *colors)
{
    lp_receiver receivers[GROUP];
    int32_t first = group * GROUP, count = lp_min_int(GROUP, l->count - first), rays = l->rays[group], layers = l->job.layers;
    for (int r = 0; r < count; r++)
        receivers[r] = (lp_receiver){ l->probes->list.items[first + r].position, l->probes->list.items[first + r].normal, first + r, l->exposed[first + r], .rays = 0 };
    lp_gather_colors(&l->cache, receivers, count, rays, (uint64_t)l->round, colors);
    for (int r = 0; r < count; r++, colors += (size_t)LP_TAGS_EACH * layers) {
        lp_tally *tally = &l->tallies[first + r];
        float halves[2] = { 0 };
        for (int i = 0; i < 2 * layers; i++) {
            lp_rgb light = colors[i];
            lp_rgb_add(&light, colors[LP_EVERY_SET * layers + i % layers]);
            lp_rgb_add(&l->lux[(size_t)(first + r) * layers + i % layers], lp_rgb_scale(light, (float)rays));
            halves[i / layers] += lp_luminance(light);
        }
        for (int half = 0; half < 2; half++) tally->halves[half] += (float)(2 * rays) * halves[half];
        tally->rays += (float)(2 * rays);
        l->stray[first + r] += (float)(2 * rays) * (float)receivers[r].stray;
    }
}

static void gather_task(void *context, int index)
{
    const lighter *l = context;
    int32_t first = (l->first_task + index) * GROUPS_IN_TASK;
    for (int32_t group = first; group < lp_min_int(first + GROUPS_IN_TASK, l->groups); group++)
        if (l->rays[group] > 0) gather_group(l, group, l->scratch + (size_t)index * LP_TAGS * l->job.layers);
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

// Two halves say little of one probe's noise, so its neighbours' count too; and likewise their stray light.
static void take_stock(const lighter *l)
{
    for (int32_t i = 0; i < l->count; i++) {
        const lp_probe *probe = &l->probes->list.items[i];
        const lp_tally *own = &l->tallies[i];
        float noise = 0, stray = 0, all = 0;
        for (int k = 0; k <= probe->tie_count; k++) {
            int32_t other = k < probe->tie_count ? probe->ties[k] : i;
            const lp_tally *t = &l->tallies[other];
            noise += (t->halves[0] - t->halves[1]) * (t->halves[0] - t->halves[1]) / (4 * t->rays);
            stray += l->stray[other];
            all += (t->halves[0] + t->halves[1]) / 2;
        }
        l->smooth[i] = (lp_tally){ { own->halves[0] / own->rays, own->halves[1] / own->rays }, own->rays, noise / (float)(probe->tie_count + 1) };
        l->exposed[i] = stray > 0.05F * all;
    }
}

static double luminance_at(const lighter *l, int32_t i)
{
    const lp_probe *p = &l->probes->list.items[i];
    return (lp_luminance(l->direct[i]) + (l->smooth[i].halves[0] + l->smooth[i].halves[1]) / 2) * (p->on_ground ? l->job.day.ground_reflectance : p->albedo);
}

// Gives the mean relative variance of the smoothed light, and each group's worth. An error is measured against a
// hundredth of the mean if that is more; but of the mean indoors, which by day is what the picture is exposed for.
static double judge(const lighter *l)
{
    double sum = 0, weights = 1e-30, pixels = 1e-30, variance = 0;
    for (int32_t i = 0; i < l->count; i++) {
        double weight = l->probes->list.items[i].pixels * (l->exposed[i] ? 1e-3 : 1);
        sum += weight * luminance_at(l, i);
        weights += weight;
        pixels += l->probes->list.items[i].pixels;
    }
    double least = 0.01 * sum / weights + 1e-30;
    for (int32_t i = 0; i < l->count; i++) {
        const lp_probe *p = &l->probes->list.items[i];
        const lp_tally *t = &l->smooth[i];
        double albedo = p->on_ground ? l->job.day.ground_reflectance : p->albedo, scale = albedo / lp_max(luminance_at(l, i), least);
        double weight = scale * scale * p->pixels * p->weight / pixels, apart = (t->halves[0] - t->halves[1]) / 2;
        variance += weight * apart * apart;
        l->worths[i / GROUP] = (i % GROUP ? l->worths[i / GROUP] : 0) + weight * t->noise;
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
            double had = l->tallies[(size_t)group * GROUP].rays, more = lp_min(scale * sqrt(l->worths[group]), 16 * had) - had;
            l->rays[group] = more < had / 4 ? 0 : (int32_t)lp_min(more / 2, 1 << 19);
            sum += 2.0 * GROUP * l->rays[group];
        }
        *(sum > total ? &high : &low) = scale;
    }
}

static lp_status run_rounds(lighter *l, lp_lux_summary *summary, lp_error *error)
{
    double asked = l->job.options->error, allowed = pow(NOISE_SHARE * asked, 2), variance = 0;
    double most = MOST_RAYS * l->effort * lp_max(l->count, 2e4);
    for (int32_t group = 0; group < l->groups; group++) l->rays[group] = (int32_t)lp_max(FIRST_RAYS * sqrt(l->effort * lp_max(2e4 / l->count, 1)), 2);
    for (bool more = true; more;) {
        LP_TRY(run_round(l, error));
        take_stock(l);
        if (!lp_smooth_probes(l->probes, l->smooth, NULL, 0, &l->job)) return LP_OUT_OF_MEMORY(error);
        variance = judge(l);
        l->job.progress.error = sqrt(variance) / NOISE_SHARE;
        if (getenv("V")) fprintf(stderr, "round %d rays %.3g noise %.4f\n", l->round, l->total_rays, sqrt(variance));
        more = l->round == 1 ? variance > 0 : variance > 1.1 * allowed && l->total_rays < 0.8 * most && l->round < MOST_ROUNDS;
        if (more) plan_round(l, lp_min(l->total_rays * lp_clamp(variance / allowed, 1.5, l->round == 1 ? 2.5 : 6), most));
    }
    summary->error = lp_max(summary->error, l->job.progress.error);
    summary->light_paths += (int64_t)l->cache.paths;
    summary->gather_rays += (int64_t)l->total_rays;
    return LP_OK;
}

// The probes in and on the building say which part of it matters.
static bool prepare(lighter *l)
{
    lp_job *job = &l->job;
    lp_spots spots = { LP_NEW(&job->arena, lp_float3, l->count), LP_NEW(&job->arena, lp_float3, l->count), NULL, 0 };
    for (int pass = 0; pass < 2 && spots.count == 0 && !job->arena.failed; pass++) {
        LP_EACH (const lp_probe, probe, l->probes->list) {
            if (probe->on_ground && pass == 0) continue;
            spots.normals[spots.count] = probe->normal;
            spots.places[spots.count++] = probe->position;
        }
    }
    return !job->arena.failed && lp_job_prepare(job, &spots, E("FINE", 0.12) * lp_clamp(sqrt(job->options->error / USUAL_ERROR), 0.5, 2)) && lp_cache_open(&l->cache, job);
}

static lp_status solve(lighter *l, lp_lux_summary *summary, lp_error *error)
{
    lp_job *job = &l->job;
    l->tallies = LP_NEW(&job->arena, lp_tally, l->count);
    l->smooth = LP_NEW(&job->arena, lp_tally, l->count);
    l->stray = LP_NEW(&job->arena, float, l->count);
    l->exposed = LP_NEW(&job->arena, bool, l->count);
    l->rays = LP_NEW(&job->arena, int32_t, l->groups);
    l->worths = LP_NEW(&job->arena, double, l->groups);
    l->scratch = LP_NEW(&job->arena, lp_rgb, (size_t)TASKS_TOGETHER * LP_TAGS * job->layers);
    if (!prepare(l)) return LP_OUT_OF_MEMORY(error);
    double paths = lp_min(PATHS_EACH * l->effort * lp_max(job->patches.count, 2e4), 2e8);
    if (getenv("V")) fprintf(stderr, "probes %d patches %d size %.3f portals %d lamps %d sparks %d leaky %d\n", l->count, job->patches.count, job->patches.size, job->day.portals.count, job->sources.lamps.count, job->sources.sparks.count, job->day.leaky);
    lp_job_begin_round(job, paths * l->cache.rays_per_path);
    LP_TRY(lp_cache_add_paths(&l->cache, paths, error));
    for (int32_t i = 0; i < l->count; i++) l->exposed[i] = true;
    LP_TRY(run_rounds(l, summary, error));
    take_stock(l);
    for (size_t i = 0; i < (size_t)l->count * job->layers; i++) l->lux[i] = lp_rgb_scale(l->lux[i], 1 / l->tallies[i / job->layers].rays);
    return lp_smooth_probes(l->probes, l->smooth, l->lux, job->layers, job) ? LP_OK : LP_OUT_OF_MEMORY(error);
}

// Each moment has a job of its own, on the stage's shell and tracer.
lp_status lp_light_probes(lp_stage *stage, const lp_probes *probes, const lp_moment *moment, lp_rgb *lux, lp_lux_summary *summary, lp_error *error)
{
    lighter l = { stage->job, .probes = probes, .count = probes->list.count, .groups = (probes->list.count + GROUP - 1) / GROUP, .lux = lux };
    lp_job *job = &l.job;
    memset(lux, 0, (size_t)l.count * moment->layers * sizeof *lux);
    l.effort = lp_min(pow(USUAL_ERROR / job->options->error, 2), 100);
    job->arena = lp_arena_on(&stage->job.arena.allocator);
    job->gather_sets = 2;
    job->layers = moment->layers;
    job->sources = (lp_sources){ .day_layer = moment->layers - 1, .seed = job->sources.seed, .clearance = job->sources.clearance };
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
