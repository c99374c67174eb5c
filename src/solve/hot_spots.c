// Finds where each lamp is over its ceiling, and keeps that light as points.
#include "base/hash.h"
#include "base/tasks.h"
#include "solve/emission.h"

#include <string.h>

// The ceiling is the lux that a lamp would give if spread over this many squares of the free path. Among
// other lamps it is higher, in step with the light that they add.
#define SPREAD 3.0F

// In a picture a hot spot that is left to the cache shows as specks, so the ceiling is far lower.
#define PICTURE_SPREAD 90.0F

// A hot spot with less than this share of its lamp's flux is left to the cache.
#define WORTHWHILE 0.02F

// The sun may come through slats or leaves, which strata do not help with, so it gets this many times the rays.
#define SUN_RAYS 3

// In metres: the radius of a housing, which takes in a large shade.
#define HOUSING 0.35F

// Rays for all lamps together, and points kept for all of them.
enum { MOST_RAYS = 1 << 23, MOST_SPARKS = 1 << 20 };

enum { GROUP = 64 }; // lamps traced between two visits to the allocator

typedef struct finder {
    const lp_tracer *tracer;
    const lp_sources *sources;
    int32_t first; // of this group
    double free_path, rays;
    int32_t across, most_kept; // for a lamp by itself
    lp_emitter *found;         // for each lamp of the group, room for all its rays
    int32_t kept[GROUP];
    double crowds[GROUP];
} finder;

// A housed ray either ends here as a point or goes on, as ray `to`; so no ray leaves more than one. True if it
// goes on.
static bool bounce_in_housing(const lp_tracer *tracer, lp_volley *volley, const lp_landing *landing, int i, int to,
                              lp_emitter *point, uint64_t *stream)
{
    lp_wave *wave = &volley->wave;
    lp_rgb reflected = lp_rgb_times(wave->weight[i], landing->surface->albedo);
    float chance = 0.6F * lp_luminance(landing->surface->albedo);
    if (lp_random(stream) >= chance) {
        *point = (lp_emitter){ lp_landing_point(tracer, landing, wave, i, 1), landing->normal, LP_MATT,
                               lp_rgb_scale(reflected, 1 / (1 - chance)), landing->facet->too_close };
        return false;
    }
    uint64_t bits = lp_random_bits(stream);
    lp_bounce(tracer, landing, wave, i, to, lp_fraction((uint32_t)bits), lp_fraction((uint32_t)(bits >> 32)));
    wave->weight[to] = lp_rgb_scale(reflected, 1 / chance);
    wave->tag[to] = wave->tag[i];
    volley->density[to] = 0;
    volley->housed[to] = true;
    return true;
}

// Follows a volley through panes to the first matt surface, and lists the hot light that those reflect.
static int32_t follow(const finder *f, const lp_lamp *lamp, lp_volley *volley, lp_emitter *found, uint64_t *stream)
{
    lp_wave *wave = &volley->wave;
    int32_t count = 0;
    for (lp_launch(volley, f->sources, f->tracer, stream); wave->count > 0;
         f->tracer->kernels->scatter(f->tracer->scene, wave, false)) {
        int alive = 0;
        for (int i = 0; i < wave->count; i++) {
            lp_landing landing;
            if (!lp_land(f->tracer, wave, i, &landing)) continue;
            bool housed = lp_volley_stays(volley, lamp, i);
            if (housed && !landing.surface->pane) {
                bool goes_on = bounce_in_housing(f->tracer, volley, &landing, i, alive, found + count, stream);
                alive += goes_on;
                count += !goes_on && lp_luminance(found[count].lumens) > 0;
                continue;
            }
            if (landing.surface->pane) {
                wave->weight[i] = lp_rgb_scale(wave->weight[i], lp_landing_shares(&landing).transmitted);
                lp_volley_pass_pane(volley, f->tracer, &landing, i, alive, false);
                alive += housed || volley->density[alive] >
                                       lamp->ceiling * volley->travelled[alive] * volley->travelled[alive];
                continue;
            }
            float lux = lp_volley_heat(volley, lamp, &landing, i);
            lp_rgb lumens = lp_rgb_scale(lp_rgb_times(wave->weight[i], landing.surface->albedo),
                                         lp_hot_share(lux, lamp->ceiling));
            if (lp_luminance(lumens) > 0)
                found[count++] =
                    (lp_emitter){ lp_landing_point(f->tracer, &landing, wave, i, 1), landing.normal, LP_MATT,
                                  lumens, fminf(landing.facet->too_close, sqrtf(LP_CLOSE_TO_SPOT / lux)) };
        }
        wave->count = alive;
    }
    return count;
}

// Returns the hot flux.
static double shoot(const finder *f, const lp_lamp *lamp, int32_t index, int32_t across, lp_volley *volley,
                    lp_emitter *found, int32_t *count)
{
    uint64_t stream = lp_hash(lamp->seed, (uint64_t)across);
    lp_rgb weight = lp_rgb_scale(lamp->emitter.lumens, 1.0F / (float)(LP_TILE * across * across));
    *count = 0;
    for (int32_t tile = 0; tile < across * across; tile++) {
        lp_emit_tile(volley, f->sources, index, tile, across, weight, &stream);
        if (volley->wave.count == LP_WAVE || tile + 1 == across * across)
            *count += follow(f, lamp, volley, found + *count, &stream);
    }
    double lumens = 0;
    for (int32_t i = 0; i < *count; i++) lumens += lp_luminance(found[i].lumens);
    return lumens;
}

// Picks points at even steps of flux, so that each stands for the same share.
static void thin_out(lp_emitter *found, int32_t count, double lumens, lp_emitter *kept, int32_t wanted)
{
    double passed = lp_luminance(found[0].lumens);
    for (int32_t k = 0, i = 0; k < wanted; k++) {
        while (i + 1 < count && passed < (k + 0.5) * lumens / wanted) passed += lp_luminance(found[++i].lumens);
        kept[k] = found[i];
        kept[k].lumens = lp_rgb_scale(found[i].lumens, (float)(lumens / lp_luminance(found[i].lumens)));
    }
}

static size_t room_for_each(const finder *f)
{
    return (size_t)f->most_kept + (size_t)LP_TILE * f->across * f->across;
}

static float ceiling_for(const finder *f, int index)
{
    if (f->sources->lamps.items[f->first + index].sun) return LP_SUN_CEILING;
    return (float)(f->crowds[index] /
                   ((f->sources->pictured ? PICTURE_SPREAD : SPREAD) * f->free_path * f->free_path));
}

static float housing_for(const finder *f, const lp_lamp *lamp)
{
    return lamp->shape == LP_LAMP_POINT && lp_shell_has_meshes(f->tracer->shell) ? HOUSING : 0;
}

static int32_t tiles_across(double rays)
{
    return lp_max_int((int32_t)ceil(sqrt(rays / LP_TILE)), 3);
}

static void find_for_lamp(void *context, int index)
{
    finder *f = context;
    lp_lamp lamp = f->sources->lamps.items[f->first + index];
    double crowd = f->crowds[index] = lamp.portal ? 1 : lp_sources_crowd(f->sources, &lamp, (float)f->free_path);
    f->kept[index] = 0;
    if (lamp.portal && !lamp.sun) return;
    lamp.ceiling = ceiling_for(f, index);
    lamp.housing = housing_for(f, &lamp);
    lp_volley volley = { 0 };
    lp_emitter *kept = f->found + index * room_for_each(f), *found = kept + f->most_kept;
    int32_t count;
    // Most lamps have none, which a few rays show.
    if (shoot(f, &lamp, f->first + index, crowd < 8 ? 2 : 1, &volley, found, &count) <
        WORTHWHILE * lp_luminance(lamp.emitter.lumens))
        return;
    // In a crowd the errors of the lamps average out, so each needs fewer rays.
    double lumens = shoot(f, &lamp, f->first + index, lamp.sun ? f->across : tiles_across(f->rays / sqrt(crowd)),
                          &volley, found, &count);
    f->kept[index] = lp_min_int(count, f->most_kept);
    if (count > 0) thin_out(found, count, lumens, kept, f->kept[index]);
}

bool lp_sources_find_hot_spots(lp_sources *sources, const lp_tracer *tracer, const lp_tasks *tasks,
                               double free_path, double error, lp_arena *arena)
{
    // With N stratified rays the flux is off by about N^(-3/4), which this keeps under a fifth of the error.
    int32_t lamps = lp_max_int(sources->lamps.count, 1);
    double rays = lp_min(lp_min(pow(5 / error, 4.0 / 3), 32768), (double)MOST_RAYS / lamps);
    finder f = { .tracer = tracer,
                 .sources = sources,
                 .free_path = free_path,
                 .rays = rays,
                 .across = tiles_across(sources->day && sources->day->sun_count ? SUN_RAYS * rays : rays),
                 .most_kept = lp_max_int(lp_min_int((int32_t)(rays / 4), MOST_SPARKS / lamps), 8) };
    f.found = LP_NEW(arena, lp_emitter, lp_min_int(lamps, GROUP) * room_for_each(&f));
    for (int32_t first = 0; first < sources->lamps.count && !arena->failed; first += GROUP) {
        int count = lp_min_int(GROUP, sources->lamps.count - first);
        f.first = first;
        lp_run_tasks(tasks, count, find_for_lamp, &f);
        for (int i = 0; i < count; i++) {
            sources->crowds += 1 / f.crowds[i];
            if (f.kept[i] == 0 || !LP_RESERVE(arena, &sources->sparks, f.kept[i])) continue;
            lp_lamp *lamp = &sources->lamps.items[first + i];
            lamp->ceiling = ceiling_for(&f, i);
            lamp->housing = housing_for(&f, lamp);
            if (lamp->portal) lamp->portal->hot = true;
            lamp->first_spark = sources->sparks.count;
            lamp->spark_count = f.kept[i];
            memcpy(sources->sparks.items + lamp->first_spark, f.found + i * room_for_each(&f),
                   f.kept[i] * sizeof(lp_emitter));
            sources->sparks.count += f.kept[i];
        }
    }
    lp_arena_release(arena, f.found);
    return !arena->failed;
}
