// Gathers at the probes in rounds. Each round's rays go where the noise that is left shows most.
#include "base/status.h"
#include "solve/gather.h"
#include "solve/probes/smoothing.h"

#include <string.h>

// These are at the usual error, and go as its inverse square: the light paths for each patch, the scouts for the
// views, the least rays for the average probe, and the most in all. There is a least because, on plain walls, less
// noise than the error allows can be seen.
#define PATHS_EACH 10.0
#define SCOUTS 6e5
#define LEAST_RAYS 40.0
#define MOST_RAYS 4e7
#define MOST_RAYS_EACH 75.0 // for the average probe of a bake, if that is more

// These go as its inverse: a probe's first rays in each half; and as its root: a patch's size, in free paths.
#define FIRST_RAYS 4.0
#define FINENESS 0.1

// A layer by itself lights some rooms only through a door, which few paths find. So each later round of a bake
// adds paths with this share of its rays.
#define PATH_SHARE 0.3

// A bake's values are read as figures. So it has more rays, and is blurred less: least by day, when light changes
// fast beside a patch of sun.
#define BAKE_LEEWAY 0.55F
#define DAY_BAKE_LEEWAY 0.4F
#define BAKE_LEAST_RAYS 130.0

// The share of the error that is allowed to the noise; the rest is for the blur.
#define NOISE_SHARE 0.48

// In a probe's widths: what is nearer than this shades it, and not its neighbours.
#define NEAR 6.0F

// In metres: the distance to what a probe faces, beyond which it is out in the open.
#define OPEN_ENOUGH 0.8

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

typedef struct halves {
    float sums[2];
} halves;

// A part is what is judged and smoothed by itself: each layer, or all of them together.
typedef struct lighter {
    lp_job job;
    lp_cache cache;
    const lp_probe_list *probes;
    int32_t count, groups, first_task, round, parts;
    bool apart;
    lp_rgb *direct, *scratch; // the first is by probe and part

    // Sums, by rays.
    lp_rgb *lux[WAYS];    // by probe and layer
    halves *halves[WAYS]; // by part and probe
    float *rays_so_far, *nearness, *stray;

    // Of the part in hand.
    lp_tally *smooth[WAYS];
    float *own_direct;

    bool *exposed;
    int32_t *rays;  // by group, for this round; in each half
    double *worths; // by group
    double total_rays, effort;
    double least; // the luminance that an error is measured against, where there is less
} lighter;

static void gather_group(const lighter *l, int32_t group, lp_rgb *colors)
{
    lp_receiver receivers[GROUP];
    int32_t first = group * GROUP, count = lp_min_int(GROUP, l->count - first), rays = l->rays[group],
            layers = l->job.layers;
    for (int r = 0; r < count; r++)
        receivers[r] =
            (lp_receiver){ l->probes->items[first + r].position, l->probes->items[first + r].normal, first + r,
                           l->exposed[first + r], .near = NEAR * l->probes->items[first + r].width };
    lp_gather_colors(&l->cache, receivers, count, rays, (uint64_t)l->round, colors);
    for (int r = 0; r < count; r++) {
        for (int way = 0; way < WAYS; way++) {
            const lp_rgb *own = colors + (size_t)(way * LP_TAGS + r * LP_TAGS_EACH) * layers;
            for (int i = 0; i < 2 * layers; i++) {
                lp_rgb light = own[i];
                lp_rgb_add(&light, own[LP_EVERY_SET * layers + i % layers]);
                lp_rgb_add(&l->lux[way][(size_t)(first + r) * layers + i % layers],
                           lp_rgb_scale(light, (float)rays));
                l->halves[way][(size_t)(i % l->parts) * l->count + first + r].sums[i / layers] +=
                    (float)(2 * rays) * lp_luminance(light);
            }
        }
        l->rays_so_far[first + r] += (float)(2 * rays);
        l->nearness[first + r] += (float)(2 * rays) * receivers[r].nearness;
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
    const double paths = l->apart && l->round > 0 ? PATH_SHARE * rays / l->cache.rays_per_path : 0;
    lp_job_begin_round(&l->job, rays + paths * l->cache.rays_per_path);
    if (paths > 0) LP_TRY(lp_cache_add_paths(&l->cache, paths, error));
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
static halves without_freak(const lighter *l, const halves *const all[WAYS], int way, int32_t i, float around)
{
    halves own = all[way][i];
    int high = own.sums[1] > own.sums[0];
    float usual = fmaxf((around + l->own_direct[i]) * l->rays_so_far[i], own.sums[!high]);
    if (l->probes->items[i].tie_count >= 4 && usual > 0) own.sums[high] = fminf(own.sums[high], FREAK * usual);
    return own;
}

// Two halves say little of one probe's noise, so its neighbours' count too; and likewise their stray light.
static void take_stock_at(const lighter *l, const halves *const all[WAYS], int32_t i)
{
    const lp_probe *probe = &l->probes->items[i];
    float noise[WAYS] = { 0 }, stray = 0, light = 0, weights = 0, around = 0, rays = l->rays_so_far[i];
    for (int k = 0; k <= probe->tie_count; k++) {
        int32_t other = k < probe->tie_count ? probe->ties[k] : i;
        float weight = k < probe->tie_count ? 1 / (1 + probe->misfits[k]) : 1, each = 1 / l->rays_so_far[other];
        const float *a = all[GATHERED][other].sums, *b = all[LINKED][other].sums;
        noise[GATHERED] += weight * each * (a[0] - a[1]) * (a[0] - a[1]) / 4;
        noise[LINKED] += weight * each * (b[0] - b[1]) * (b[0] - b[1]) / 4;
        light += (a[0] + a[1] + b[0] + b[1]) / 2;
        if (other != i) around = fmaxf(around, fmaxf(a[0] + b[0], a[1] + b[1]) * each);
        stray += l->stray[other];
        weights += weight;
    }
    for (int way = 0; way < WAYS; way++) {
        const halves own = without_freak(l, all, way, i, around);
        l->smooth[way][i] = (lp_tally){ { own.sums[0] / rays, own.sums[1] / rays },
                                        rays,
                                        l->own_direct[i],
                                        l->nearness[i] / rays,
                                        noise[way] / weights };
    }
    l->exposed[i] = stray > 0.05F * light;
}

static void take_stock(const lighter *l, int32_t part)
{
    const halves *const all[WAYS] = { l->halves[GATHERED] + (size_t)part * l->count,
                                      l->halves[LINKED] + (size_t)part * l->count };
    for (int32_t i = 0; i < l->count; i++) l->own_direct[i] = lp_luminance(l->direct[(size_t)i * l->parts + part]);
    for (int32_t i = 0; i < l->count; i++) take_stock_at(l, all, i);
}

static float albedo_at(const lighter *l, int32_t i)
{
    return l->probes->items[i].on_ground ? l->job.day.ground_reflectance : l->probes->items[i].albedo;
}

static double luminance_at(const lighter *l, int32_t i)
{
    return (l->own_direct[i] + mean_of(&l->smooth[GATHERED][i]) + mean_of(&l->smooth[LINKED][i])) *
           albedo_at(l, i);
}

static float variance_at(const lighter *l, int32_t i)
{
    return lp_tally_variance(&l->smooth[GATHERED][i]) + lp_tally_variance(&l->smooth[LINKED][i]);
}

// An error is measured against a hundredth of the mean if that is more; but of the mean indoors, which by day is
// what a picture is exposed for. Parts may be seen a few at a time, so for them it is less.
static void find_least(lighter *l)
{
    double sum = 0, weights = 1e-30;
    for (int32_t i = 0; i < l->count; i++) {
        double weight = l->probes->items[i].pixels * (l->exposed[i] ? 0.01 : 1), lux = 0;
        for (int32_t part = 0; part < l->parts; part++) {
            const float *a = l->halves[GATHERED][(size_t)part * l->count + i].sums,
                        *b = l->halves[LINKED][(size_t)part * l->count + i].sums;
            lux += lp_luminance(l->direct[(size_t)i * l->parts + part]) +
                   (a[0] + a[1] + b[0] + b[1]) / (2 * l->rays_so_far[i]);
        }
        sum += weight * lux * albedo_at(l, i);
        weights += weight;
    }
    l->least = 0.01 * sum / weights / sqrt(l->parts) + 1e-30;
}

// A bake has no camera to say what shows. The back of a cupboard, or the floor under a bed, counts for little.
static double openness(const lighter *l, int32_t i)
{
    const double near = NEAR * l->probes->items[i].width, nearness = l->smooth[GATHERED][i].nearness;
    return pow(lp_clamp(near * (1 - nearness) / (nearness + 1e-9) / OPEN_ENOUGH, 0.1, 1), 2);
}

// Gives the mean relative variance of the smoothed part, and adds to each group's worth. `*lit` grows by the share
// of the probes that the part matters to.
static double judge(const lighter *l, double *lit)
{
    double pixels = 1e-30, variance = 0, mattering = 0;
    for (int32_t i = 0; i < l->count; i++) {
        const lp_probe *p = &l->probes->items[i];
        const double shown = p->pixels * (l->apart ? openness(l, i) : 1);
        double luminance = luminance_at(l, i), scale = albedo_at(l, i) / lp_max(luminance, l->least),
               weight = scale * scale * shown * p->weight;
        // What is left after smoothing says best where rays are wanted, and what there was before says it
        // steadily.
        float left = variance_at(l, i);
        variance += weight * left;
        for (int k = 0; k < p->tie_count; k++) left += variance_at(l, p->ties[k]);
        l->worths[i / GROUP] += weight * (left * l->smooth[0][i].rays / (p->tie_count + 1.0) +
                                          0.01 * (l->smooth[GATHERED][i].noise + l->smooth[LINKED][i].noise));
        pixels += shown;
        mattering += shown * lp_min(luminance / l->least, 1);
    }
    *lit += mattering / pixels;
    return variance / pixels;
}

static float leeway_of(const lighter *l)
{
    return !l->apart ? 1 : l->job.day.present ? DAY_BAKE_LEEWAY : BAKE_LEEWAY;
}

// False if memory ran out.
static bool judge_parts(lighter *l, double *variance)
{
    double lit = 0;
    memset(l->worths, 0, (size_t)l->groups * sizeof *l->worths);
    *variance = 0;
    for (int32_t part = 0; part < l->parts; part++) {
        take_stock(l, part);
        if (part == 0) find_least(l);
        for (int way = 0; way < WAYS; way++)
            if (!lp_smooth_probes(l->probes, l->smooth[way], NULL, 0, way == LINKED, leeway_of(l), &l->job))
                return false;
        *variance += judge(l, &lit);
    }
    *variance /= lp_max(lit, 1);
    return true;
}

// Rays go as the root of a group's worth, up to about `total` in all.
static void plan_round(const lighter *l, double total)
{
    double low = 0, high = 1e18;
    for (int step = 0; step <= 40; step++) {
        double scale = step == 40 ? low : low == 0 ? high / 1e3 : sqrt(low * high), sum = l->total_rays;
        for (int32_t group = 0; group < l->groups; group++) {
            double had = l->rays_so_far[(size_t)group * GROUP],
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
    double most = lp_max(MOST_RAYS, l->apart ? MOST_RAYS_EACH * l->count : 0) * l->effort,
           least = (l->apart ? BAKE_LEAST_RAYS : LEAST_RAYS) * l->effort * l->count;
    for (int32_t group = 0; group < l->groups; group++)
        l->rays[group] = (int32_t)lp_max(FIRST_RAYS * sqrt(l->effort * lp_max(2e4 / l->count, 1)), 2);
    for (bool more = true; more;) {
        LP_TRY(run_round(l, error));
        if (!judge_parts(l, &variance)) return LP_OUT_OF_MEMORY(error);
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
            const lp_probe *probe = &l->probes->items[i];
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

// Turns a part's sums into smooth lux. `both` is room for two sets of its layers. False if memory ran out.
static bool finish_part(const lighter *l, int32_t part, lp_rgb *both)
{
    const int32_t layers = l->job.layers, own = layers / l->parts;
    lp_rgb *const lux[WAYS] = { both, both + (size_t)l->count * own };
    take_stock(l, part);
    for (int way = 0; way < WAYS; way++) {
        for (size_t i = 0; i < (size_t)l->count; i++) {
            const float *sums = l->halves[way][(size_t)part * l->count + i].sums;
            float scale = sums[0] + sums[1] > 0 ? 2 * mean_of(&l->smooth[way][i]) / (sums[0] + sums[1]) : 0;
            for (int32_t k = 0; k < own; k++)
                lux[way][i * own + k] = lp_rgb_scale(l->lux[way][i * layers + part + k], scale);
        }
        if (!lp_smooth_probes(l->probes, l->smooth[way], lux[way], own, way == LINKED, leeway_of(l), &l->job))
            return false;
    }
    for (size_t i = 0; i < (size_t)l->count * own; i++) {
        lp_rgb_add(&lux[GATHERED][i], lux[LINKED][i]);
        l->lux[GATHERED][i / own * layers + part + i % own] = lux[GATHERED][i];
    }
    return true;
}

static lp_status solve(lighter *l, lp_lux_summary *summary, lp_error *error)
{
    lp_job *job = &l->job;
    for (int way = 0; way < WAYS; way++) {
        l->halves[way] = LP_NEW(&job->arena, halves, (size_t)l->count * l->parts);
        l->smooth[way] = LP_NEW(&job->arena, lp_tally, l->count);
    }
    l->lux[LINKED] = LP_NEW(&job->arena, lp_rgb, (size_t)l->count * job->layers);
    l->rays_so_far = LP_NEW(&job->arena, float, l->count);
    l->nearness = LP_NEW(&job->arena, float, l->count);
    l->own_direct = LP_NEW(&job->arena, float, l->count);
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
        l->exposed[i] = job->day.present && (job->day.leaky || is_uncovered(&job->tracer, &l->probes->items[i]));
    LP_TRY(run_rounds(l, summary, error));
    lp_cache_close(&l->cache);
    lp_rgb *both = LP_NEW(&job->arena, lp_rgb, (size_t)WAYS * l->count * job->layers / l->parts);
    for (int32_t part = 0; part < l->parts; part++)
        if (!both || !finish_part(l, part, both)) return LP_OUT_OF_MEMORY(error);
    return LP_OK;
}

// Each moment has a job of its own, on the first one's shell and tracer.
lp_status lp_light_probes(lp_job *first, const lp_probe_list *probes, const lp_moment *moment, lp_rgb *lux,
                          lp_lux_summary *summary, lp_error *error)
{
    lighter l = { *first,
                  .parts = moment->apart ? moment->layers : 1,
                  .apart = moment->apart,
                  .probes = probes,
                  .count = probes->count,
                  .groups = (probes->count + GROUP - 1) / GROUP,
                  .lux = { lux } };
    lp_job *job = &l.job;
    memset(lux, 0, (size_t)l.count * moment->layers * sizeof *lux);
    l.effort = lp_min(pow(LP_USUAL_PICTURE_ERROR / job->options->error, 2), 100);
    job->arena = lp_arena_on(&first->arena.allocator);
    job->gather_sets = 2;
    job->layers = moment->layers;
    job->sources = (lp_sources){ .pictured = true,
                                 .day_layer = moment->layers - 1,
                                 .seed = job->sources.seed,
                                 .clearance = job->sources.clearance };
    for (int32_t i = 0; moment->lamps && i < first->sources.lamps.count; i++)
        LP_PUSH(&job->arena, &job->sources.lamps, first->sources.lamps.items[i]);
    job->sources.lumens = moment->lamps ? first->sources.lumens : 0;
    lp_daylight_open(&job->day, job->scene, &job->tracer, &moment->outdoors.sky, NULL);
    job->day.sky_hue = moment->sky_hue;
    job->day.sun_hue = moment->sun_hue;

    l.direct = LP_NEW(&job->arena, lp_rgb, (size_t)l.count * l.parts);
    lp_status status = job->arena.failed ? LP_OUT_OF_MEMORY(error) : LP_OK;
    if (status == LP_OK && l.count > 0 && (job->day.present || job->sources.lamps.count > 0)) {
        lp_shine_on_probes(first, probes, moment, l.direct);
        status = solve(&l, summary, error);
    }
    first->progress = job->progress;
    lp_daylight_close(&job->day);
    lp_arena_clear(&job->arena);
    return status;
}
