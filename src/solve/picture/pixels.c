// A pixel is the mean of its four corners or, where it has an edge or a shadow's edge in it, of sixteen samples.
#include "base/hash.h"
#include "base/status.h"
#include "solve/picture/lighting.h"

// Corners that differ by this share have an edge between them, unless they are all under the second on the screen.
#define CONTRAST 0.2F
#define DARK 0.002F

// How far a probe's light reaches, in its widths.
#define REACH 1.8F

enum { CORNERS = LP_TILE_SIDE + 1, TILES_TOGETHER = 32, SHOWN_STEPS = 4096 };

typedef struct shader {
    const lp_stage *stage;
    const lp_probes *probes;
    const lp_moment *moment;
    const lp_rgb *direct, *lux;
    const lp_exposure *exposure;
    const lp_film *film;
    int first_tile;
    int32_t width;                // of a result: its layers, and then how it is shown
    lp_rgb *scratch;              // for each tile: the results of its corners, and of a batch
    float bytes[SHOWN_STEPS + 2]; // by the root of what is shown
} shader;

typedef struct worker {
    lp_batch batch;
    lp_links links;
    const shader *shader;
    lp_rgb *results;          // by sample
    const lp_glance *glances; // that direct light is being found for
    struct {
        float lux;
        lp_rgb seen;
    } direct[LP_WAVE]; // by those
} worker;

static bool sees(worker *w, const lp_glance *g, const lp_probe *probe)
{
    const lp_tracer *tracer = &w->shader->stage->job.tracer;
    lp_sight_line(&w->links, 0, g->position, g->normal, probe->seed, probe->seed_normal);
    w->links.wave.count = 1;
    tracer->kernels->shadow(tracer->scene, &w->links, false);
    return w->links.wave.face[0] < 0;
}

// The one that it was given to when they were placed. A sliver that was not seen then takes any that is near and
// in sight, whichever way it faces.
static const lp_probe *find_probe(worker *w, const lp_glance *g)
{
    const lp_probes *probes = w->shader->probes;
    const lp_sample *s = &w->batch.samples[g->sample];
    const lp_block *block = &probes->blocks[lp_block_at(probes, s->x, s->y)];
    const lp_probe *first = probes->list.items + block->first;
    for (const lp_probe *p = first; p < first + block->count; p++)
        if (lp_probe_suits(p, g) && (!block->divided || sees(w, g, p))) return p;
    float passed = -1;
    for (int tries = 0; tries < 4; tries++) {
        const lp_probe *nearest = NULL;
        float least = INFINITY;
        for (const lp_probe *p = first; p < first + block->count; p++) {
            lp_float3 apart = lp_step3(p->seed, g->position, -1);
            float misfit =
                lp_inner3(apart, apart) / (p->width * p->width) +
                200 * (1.001F - lp_inner3(p->seed_normal, g->normal) + lp_slot_misfit(p->clearance, g->clearance));
            if (misfit <= passed || misfit >= least) continue;
            nearest = p;
            least = misfit;
        }
        if (!nearest || sees(w, g, nearest)) return nearest;
        passed = least;
    }
    return NULL;
}

static float share_of(const lp_probe *p, const lp_glance *g, float reach2)
{
    lp_float3 apart = lp_step3(p->position, g->position, -1);
    float near = 1 - lp_inner3(apart, apart) / reach2;
    float facing =
        1 - 3.4F * (1 - lp_inner3(p->normal, g->normal)) - 6 * lp_slot_misfit(p->clearance, g->clearance);
    return near > 0 && facing > 0 ? near * near * near * facing * facing * p->width * p->width : 0;
}

static lp_rgb reflected_by(const shader *sh, const lp_glance *g)
{
    if (sh->stage->options->illuminance) return g->weight;
    return lp_rgb_scale(lp_rgb_times(g->weight, g->albedo), (float)(1 / LP_PI));
}

// Returns the eye's adaptation to it.
static float add_gathered(worker *w, const lp_glance *g, float direct, lp_rgb *result)
{
    const shader *sh = w->shader;
    const lp_probe *own = find_probe(w, g), *all = sh->probes->list.items;
    if (!own) return sh->exposure->outdoors;
    const lp_rgb *lux[LP_TIES + 1];
    int32_t layers = sh->moment->layers, count = 0;
    float shares[LP_TIES + 1], total = 0, reach2 = REACH * REACH * own->width * own->width, daylight = 0;
    for (int k = 0; k <= own->tie_count; k++) {
        const lp_probe *p = k < own->tie_count ? &all[own->ties[k]] : own;
        shares[count] = share_of(p, g, reach2) + (p == own ? 1e-3F * p->width * p->width : 0);
        if (!(shares[count] > 0)) continue;
        total += shares[count] /= 1 + lp_shade_misfit(direct, lp_luminance(sh->direct[p - all]), 0.2F * direct);
        lux[count++] = sh->lux + (p - all) * layers;
    }
    lp_rgb reflected = lp_rgb_scale(reflected_by(sh, g), 1 / total), sum = { 0 };
    for (int32_t layer = 0; layer < layers; layer++) {
        lp_rgb light = { 0 };
        for (int k = 0; k < count; k++) lp_rgb_add(&light, lp_rgb_scale(lux[k][layer], shares[k]));
        daylight = lp_luminance(light) / total;
        lp_rgb_add(&result[layer], light = lp_rgb_times(light, reflected));
        lp_rgb_add(&sum, light);
    }
    float gain = g->surface == LP_GROUND ? sh->exposure->outdoors : lp_adaptation(sh->exposure, daylight);
    lp_rgb_add(&result[layers], lp_rgb_scale(sum, gain));
    return gain;
}

// The sky, the haze, and ground that nothing shades. It leaves the glance with the weight that is still to be lit.
static void add_outdoors(const shader *sh, lp_glance *g, lp_rgb *result)
{
    const lp_moment *m = sh->moment;
    g->albedo = m->ground_albedo;
    float haze = sh->stage->options->illuminance ? 0
                 : g->surface == LP_OPEN_SKY     ? 1
                                                 : lp_moment_haze(m, g->distance);
    lp_rgb light =
        haze > 0 ? lp_rgb_times(lp_rgb_scale(lp_moment_sky(m, g->way), haze), g->weight) : (lp_rgb){ 0 };
    g->weight = lp_rgb_scale(g->weight, 1 - haze);
    if (g->surface == LP_GROUND && !sh->stage->scene->settings->ground.shadowed && lp_moment_has_daylight(m))
        g->surface = LP_FAR_GROUND;
    if (g->surface == LP_FAR_GROUND) {
        const lp_sky *sky = &m->outdoors.sky;
        lp_rgb lux = lp_rgb_scale(m->sky_hue, (float)sky->diffuse_horizontal_lux);
        lp_rgb_add(&lux, lp_rgb_scale(m->sun_hue, (float)(lp_sky_global_lux(sky) - sky->diffuse_horizontal_lux)));
        lp_rgb_add(&light, lp_rgb_times(lux, reflected_by(sh, g)));
    }
    lp_rgb_add(&result[m->layers - 1], light);
    lp_rgb_add(&result[m->layers], lp_rgb_scale(light, sh->exposure->outdoors));
}

static void take_direct(void *user, int glance, int32_t layer, lp_rgb lux, lp_rgb gleam)
{
    worker *w = user;
    const lp_glance *g = &w->glances[glance];
    lp_rgb *result = w->results + (size_t)g->sample * w->shader->width,
           light = lp_rgb_times(lux, reflected_by(w->shader, g));
    if (g->roughness > 0) lp_rgb_add(&light, lp_rgb_times(gleam, g->weight));
    lp_rgb_add(&result[layer], light);
    lp_rgb_add(&w->direct[glance].seen, light);
    w->direct[glance].lux += lp_luminance(lux);
}

// Each sample is toned by itself, or a bright edge would still be jagged.
static void shade_batch(worker *w, lp_rgb *results)
{
    const shader *sh = w->shader;
    lp_batch *b = &w->batch;
    int32_t width = sh->width;
    w->results = memset(results, 0, (size_t)b->count * width * sizeof *results);
    lp_stage_look(sh->stage, b);
    lp_stage_feel(sh->stage, b, &w->links);
    for (lp_glance *g = b->glances; g < b->glances + b->glance_count; g++)
        if (g->surface < 0) add_outdoors(sh, g, results + (size_t)g->sample * width);
    for (int first = 0; first < b->glance_count; first += LP_WAVE) {
        int count = lp_min_int(LP_WAVE, b->glance_count - first);
        w->glances = b->glances + first;
        memset(w->direct, 0, sizeof w->direct);
        lp_shine_on(&sh->stage->job, sh->moment, LP_EVERY_LAYER, w->glances, count, &w->links, take_direct, w);
        for (int i = 0; i < count; i++) {
            lp_rgb *result = results + (size_t)w->glances[i].sample * width;
            if (w->glances[i].surface < LP_GROUND) continue;
            float gain = add_gathered(w, &w->glances[i], w->direct[i].lux, result);
            lp_rgb_add(&result[width - 1], lp_rgb_scale(w->direct[i].seen, gain));
        }
    }
    for (const lp_flash *flash = b->flashes; flash < b->flashes + b->flash_count; flash++) {
        const lp_lamp *lamp = &sh->stage->job.sources.lamps.items[flash->lamp];
        lp_rgb light = lp_rgb_scale(flash->luminance, lamp->light->at_dusk ? sh->moment->dusk_level : 1);
        lp_rgb_add(&results[flash->sample * width + lamp->layer], light);
        lp_rgb_add(&results[flash->sample * width + width - 1], light);
    }
    float cap = sh->exposure->cap;
    for (int i = 0; i < b->count; i++) {
        lp_rgb *shown = &results[i * width + width - 1];
        *shown = b->samples[i].capped ? (lp_rgb){ cap, cap, cap } : lp_tone(sh->exposure, *shown);
    }
    b->count = 0;
}

// With a little noise, so that a gentle slope of light shows no bands. Black stays black.
static uint8_t to_byte(const shader *sh, float shown, float dither)
{
    float at = sqrtf(shown > 0 ? shown : 0) * SHOWN_STEPS;
    int step = lp_min_int((int)at, SHOWN_STEPS);
    return (uint8_t)lp_min_int(
        (int)(sh->bytes[step] + (at - (float)step) * (sh->bytes[step + 1] - sh->bytes[step]) + dither), 255);
}

static void develop(const shader *sh, int x, int y, const lp_rgb *const *results, int count)
{
    size_t at = 3 * ((size_t)y * sh->stage->options->width + x);
    lp_rgb all = { 0 };
    for (int32_t layer = 0; layer < sh->width; layer++) {
        lp_rgb mean = { 0 };
        for (int k = 0; k < count; k++) lp_rgb_add(&mean, results[k][layer]);
        mean = lp_rgb_scale(mean, 1 / (float)count);
        if (layer < sh->width - 1) {
            lp_rgb_add(&all, mean);
            if (sh->film->layers) memcpy(sh->film->layers[layer] + at, &mean, sizeof mean);
            continue;
        }
        float dither = 0.05F + 0.9F * lp_fraction(x * LP_KRONECKER_U + y * LP_KRONECKER_V);
        sh->film->srgb[at] = to_byte(sh, mean.r, dither);
        sh->film->srgb[at + 1] = to_byte(sh, mean.g, dither);
        sh->film->srgb[at + 2] = to_byte(sh, mean.b, dither);
    }
    memcpy(sh->film->light + at, &all, sizeof all);
}

// Layers are shown one by one, so each counts by itself, where it is more than a trace.
static bool has_contrast(const shader *sh, const lp_rgb *const corners[4])
{
    for (int32_t layer = sh->film->layers ? 0 : sh->width - 1; layer < sh->width; layer++) {
        float least = INFINITY, most = 0;
        for (int k = 0; k < 4; k++) {
            least = fminf(least, lp_luminance(corners[k][layer]));
            most = fmaxf(most, lp_luminance(corners[k][layer]));
        }
        if (least < (1 - CONTRAST) * most && most * (layer < sh->width - 1 ? sh->exposure->scale : 1) > DARK)
            return true;
    }
    return false;
}

static void finish_edges(worker *w, lp_rgb *results)
{
    int count = w->batch.count;
    shade_batch(w, results);
    for (int first = 0; first < count; first += LP_EDGE_SAMPLES) {
        const lp_rgb *samples[LP_EDGE_SAMPLES];
        for (int k = 0; k < LP_EDGE_SAMPLES; k++) samples[k] = results + (size_t)(first + k) * w->shader->width;
        develop(w->shader, (int)w->batch.samples[first].x, (int)w->batch.samples[first].y, samples,
                LP_EDGE_SAMPLES);
    }
}

static void shade_tile(void *context, int index)
{
    const shader *sh = context;
    worker w = { .shader = sh };
    const lp_pixel_box t = lp_tile_pixels(sh->stage, sh->probes, sh->first_tile + index);
    lp_rgb *corners = sh->scratch + (size_t)index * (CORNERS * CORNERS + LP_WAVE) * sh->width,
           *edges = corners + (size_t)CORNERS * CORNERS * sh->width;
    int across = t.width + 1, count = across * (t.height + 1);
    for (int i = 0; i < count; i++) {
        int row = i / across;
        w.batch.samples[w.batch.count++] =
            (lp_sample){ (float)(t.x + i % across), (float)(t.y + row), .glance = -1 };
        if (w.batch.count == LP_WAVE || i + 1 == count)
            shade_batch(&w, corners + (size_t)(i + 1 - w.batch.count) * sh->width);
    }
    for (int y = 0; y < t.height; y++) {
        for (int x = 0; x < t.width; x++) {
            const lp_rgb *own[4];
            for (int k = 0; k < 4; k++)
                own[k] = corners + (size_t)((y + (k >> 1)) * across + x + (k & 1)) * sh->width;
            if (!sh->probes->edges[(size_t)(t.y + y) * sh->stage->options->width + t.x + x] &&
                !has_contrast(sh, own)) {
                develop(sh, t.x + x, t.y + y, own, 4);
                continue;
            }
            for (int k = 0; k < LP_EDGE_SAMPLES; k++)
                w.batch.samples[w.batch.count++] = lp_edge_sample(t.x + x, t.y + y, k);
            if (w.batch.count == LP_WAVE) finish_edges(&w, edges);
        }
    }
    finish_edges(&w, edges);
}

lp_status lp_shade_pixels(lp_stage *stage, const lp_probes *probes, const lp_moment *moment, const lp_rgb *direct,
                          const lp_rgb *lux, const lp_exposure *exposure, const lp_film *film, lp_error *error)
{
    shader sh = { stage, probes, moment, direct, lux, exposure, film, .width = moment->layers + 1 };
    for (int i = 0; i < LP_COUNT(sh.bytes); i++)
        sh.bytes[i] = (float)lp_srgb_encode((float)(i * i) / (SHOWN_STEPS * SHOWN_STEPS));
    int together =
        lp_min_int(lp_max_int(TILES_TOGETHER, 4 * stage->options->solver.tasks.threads), probes->tile_count);
    sh.scratch = LP_NEW(&stage->job.arena, lp_rgb, (size_t)together * (CORNERS * CORNERS + LP_WAVE) * sh.width);
    lp_status status = sh.scratch ? LP_OK : LP_OUT_OF_MEMORY(error);
    double each = 10.0 * probes->tile_side * probes->tile_side;
    lp_job_begin_round(&stage->job, each * probes->tile_count);
    for (; status == LP_OK && sh.first_tile < probes->tile_count; sh.first_tile += together) {
        int count = lp_min_int(together, probes->tile_count - sh.first_tile);
        status = lp_job_run(&stage->job, count, shade_tile, &sh, each * count, error);
    }
    lp_arena_release(&stage->job.arena, sh.scratch);
    return status;
}
