#include "solve/cache.h"

#include "base/hash.h"
#include "base/status.h"
#include "solve/flight.h"

// What an average path adds to the tally. It leaves 2^36 landings of room in a patch, and a path a millionth as
// strong is still counted to two digits.
#define UNITS 0x1p28

enum { TILES_IN_TASK = 8 * LP_WAVE / LP_TILE, FACES_IN_TASK = 256 };

// Where one set's paths leave their light.
typedef struct account {
    const lp_cache *cache;
    _Atomic uint64_t *tally;
} account;

bool lp_cache_open(lp_cache *cache, lp_job *job)
{
    size_t patches = (size_t)job->patches.count;
    *cache = (lp_cache){ .job = job,
                         .channels = job->tracer.grey ? 1 : 3,
                         .rays_per_path = 1 / (1 - job->surroundings.albedo) };
    if (job->layers > 0) {
        cache->channels = 3 * job->layers;
        cache->glow = LP_NEW(&job->arena, lp_rgb, patches * job->layers);
    } else {
        cache->exitance = LP_NEW(&job->arena, lp_exitance, patches);
        cache->hue = job->tracer.grey ? NULL : LP_NEW(&job->arena, lp_rgb, patches);
    }
    cache->tally = LP_NEW(&job->arena, _Atomic uint64_t, patches *(job->layers ? 1 : LP_SETS) * cache->channels);
    cache->first_share = LP_NEW(&job->arena, int64_t, job->sources.lamps.count + 1);
    cache->across = LP_NEW(&job->arena, int32_t, job->sources.lamps.count);
    return !job->arena.failed;
}

void lp_cache_close(lp_cache *cache)
{
    void *const blocks[] = { (void *)cache->tally, cache->exitance,    cache->hue,
                             cache->glow,          cache->first_share, cache->across };
    for (int i = 0; i < LP_COUNT(blocks); i++) lp_arena_release(&cache->job->arena, blocks[i]);
}

static void add(_Atomic uint64_t *tally, float units)
{
    atomic_fetch_add_explicit(tally, (uint64_t)(int64_t)(units + 0.5F), memory_order_relaxed);
}

static bool deposit(lp_flight *f, const lp_landing *landing, int i, lp_rgb reflected)
{
    const account *a = f->user;
    const lp_job *job = a->cache->job;
    int32_t patch = lp_landing_patch(&job->patches, landing, &f->volley.wave, i);
    const lp_lamp *lamp = &job->sources.lamps.items[f->volley.wave.tag[i]];
    if (lp_volley_stays(&f->volley, lamp, i) || patch < 0) return true;
    lp_rgb units =
        lp_rgb_scale(reflected, 1 - lp_hot_share(lp_volley_heat(&f->volley, lamp, landing, i), lamp->ceiling));
    _Atomic uint64_t *tally = a->tally + (size_t)patch * a->cache->channels + 3 * (size_t)lamp->layer;
    add(tally, a->cache->channels == 1 ? lp_luminance(units) : units.r);
    if (a->cache->channels == 1) return true;
    add(tally + 1, units.g);
    add(tally + 2, units.b);
    return true;
}

static void fly(const lp_cache *cache, lp_flight *f)
{
    lp_launch(&f->volley, &cache->job->sources, f->tracer, &f->stream);
    lp_fly(f);
}

// Tasks next to each other belong to different sets, so threads seldom touch the same memory.
static void trace_tiles(void *context, int index)
{
    const lp_cache *cache = context;
    const lp_sources *sources = &cache->job->sources;
    const int64_t *starts = cache->first_share, all = starts[sources->lamps.count];
    int64_t first = (int64_t)(index / LP_SETS) * TILES_IN_TASK * LP_SETS + (index + cache->first_set) % LP_SETS;
    account a = { cache, cache->tally + (size_t)(cache->glow ? 0 : index % LP_SETS) * cache->job->patches.count *
                                            cache->channels };
    lp_flight f = { .tracer = &cache->job->tracer,
                    .land = deposit,
                    .user = &a,
                    .stream =
                        lp_hash(lp_hash(cache->job->options->seed, (uint64_t)cache->pass), (uint64_t)index) };
    int32_t l = 0;
    for (int32_t step = 1 << 21; step > 0; step /= 2)
        if (l + step < sources->lamps.count && starts[l + step] <= first) l += step;

    for (int64_t at = first; at < all && at < first + (int64_t)TILES_IN_TASK * LP_SETS; at += LP_SETS) {
        while (at >= starts[l + 1]) l++;
        double share = (double)(starts[l + 1] - starts[l]) / (double)all;
        lp_rgb weight =
            lp_rgb_scale(sources->lamps.items[l].emitter.lumens, (float)(UNITS / (sources->lumens * share)));
        lp_emit_tile(&f.volley, sources, l, (int32_t)((at - starts[l]) / LP_SETS), cache->across[l], weight,
                     &f.stream);
        if (f.volley.wave.count == LP_WAVE) fly(cache, &f);
    }
    fly(cache, &f);
}

static void resolve_patch(const lp_cache *cache, int32_t patch, float scale)
{
    size_t patches = (size_t)cache->job->patches.count;
    lp_rgb sum = { 0 };
    for (int set = 0; set < LP_SETS; set++) {
        _Atomic uint64_t *tally = cache->tally + (set * patches + patch) * cache->channels;
        float c[3] = { 0 };
        for (int k = 0; k < cache->channels; k++)
            c[k] = (float)(int64_t)atomic_load_explicit(tally + k, memory_order_relaxed);
        cache->exitance[patch].by_set[set] =
            scale * (cache->hue ? lp_luminance((lp_rgb){ c[0], c[1], c[2] }) : c[0]);
        sum = (lp_rgb){ sum.r + c[0], sum.g + c[1], sum.b + c[2] };
    }
    if (cache->hue) cache->hue[patch] = lp_rgb_scale(sum, 1 / (lp_luminance(sum) + 1e-20F));
}

static void resolve_layers(const lp_cache *cache, int32_t patch, float scale)
{
    size_t first = (size_t)patch * cache->job->layers;
    for (size_t i = first; i < first + cache->job->layers; i++) {
        float c[3];
        for (int k = 0; k < 3; k++)
            c[k] = (float)(int64_t)atomic_load_explicit(cache->tally + 3 * i + k, memory_order_relaxed);
        cache->glow[i] = lp_rgb_scale((lp_rgb){ c[0], c[1], c[2] }, scale / LP_SETS);
    }
}

static void resolve_faces(void *context, int index)
{
    const lp_cache *cache = context;
    const lp_tracer *tracer = &cache->job->tracer;
    double lumens_per_unit = cache->job->sources.lumens * LP_SETS / (UNITS * cache->paths);
    for (int32_t i = index * FACES_IN_TASK;
         i < lp_min_int((index + 1) * FACES_IN_TASK, tracer->shell->faces.count); i++) {
        const lp_facet *f = &tracer->facets[i];
        for (int side = 0; side < 2; side++) {
            if (f->first_patch[side] < 0) continue;
            for (int32_t row = 0; row < f->rows; row++) {
                int32_t start = lp_row_start(f, row), end = lp_row_start(f, row + 1);
                double area = lp_patch_area(tracer, f, row);
                for (int32_t k = start; k < end; k++)
                    (cache->glow ? resolve_layers : resolve_patch)(cache, f->first_patch[side] + k,
                                                                   (float)(lumens_per_unit / area));
            }
        }
    }
}

lp_status lp_cache_add_paths(lp_cache *cache, double paths, lp_error *error)
{
    // Paths go by the root of a lamp's flux: a dim lamp may be the only one in its room.
    lp_job *job = cache->job;
    const lp_sources *sources = &job->sources;
    double roots = 0;
    if (sources->lamps.count == 0) return LP_OK;
    LP_EACH (const lp_lamp, lamp, sources->lamps) roots += sqrtf(lp_luminance(lamp->emitter.lumens));
    for (int32_t l = 0; l < sources->lamps.count; l++) {
        double tiles =
            paths / (LP_SETS * LP_TILE) * sqrtf(lp_luminance(sources->lamps.items[l].emitter.lumens)) / roots;
        cache->across[l] = lp_max_int((int32_t)lround(sqrt(tiles)), 1);
        int64_t shares = tiles < 1 ? lp_max_int((int32_t)lround(tiles * LP_SETS), 1)
                                   : (int64_t)cache->across[l] * cache->across[l] * LP_SETS;
        cache->first_share[l + 1] = cache->first_share[l] + shares;
    }
    int64_t all = cache->first_share[sources->lamps.count];
    int32_t tiles = (int32_t)((all + LP_SETS - 1) / LP_SETS);
    paths = (double)all * LP_TILE;
    cache->first_set = cache->pass % LP_SETS;
    LP_TRY(lp_job_run(job, (tiles + TILES_IN_TASK - 1) / TILES_IN_TASK * LP_SETS, trace_tiles, cache,
                      paths * cache->rays_per_path, error));
    cache->paths += paths;
    cache->pass++;
    lp_run_tasks(&job->options->tasks, (job->shell.faces.count + FACES_IN_TASK - 1) / FACES_IN_TASK, resolve_faces,
                 cache);
    return LP_OK;
}
