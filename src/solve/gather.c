#include "solve/gather.h"

#include "base/hash.h"

// Shadow rays that are shared out for each gather ray. Far fewer are traced, as a lamp needs only one.
#define SHADOW_SHARE 2.0F

// Up to this many nodes in the tree of sources, every lamp gets its own shadow ray.
enum { FEW_SOURCES = 127 };

// A patch is too coarse for a receiver that is closer to it than its size. There, and where there is no patch, a
// ray takes the light at the very point that it hit: along one more ray, and from the sources with this many.
#define CLOSE_SHADOW_RAYS 2.0F

// After the first count of legs a ray takes a patch however close it is. By the second, 0.99 to that power is
// left.
enum { MOST_CLOSE_LEGS = 64, MOST_LEGS = 1000 };

typedef struct gatherer {
    lp_wave wave;
    lp_linker linker;
    const lp_cache *cache;
    const lp_tracer *tracer;
    uint64_t stream;
    lp_exitance cached[LP_TAGS]; // by tag, as shares of what one set reads
} gatherer;

// Takes the light at the very point where ray i has landed, and makes ray `to` its bounce. False if it ends there.
static bool look_past(gatherer *g, const lp_landing *landing, int i, int to, int leg)
{
    // After a few legs, it goes on only as often as the surface reflects.
    lp_wave *wave = &g->wave;
    float albedo = lp_luminance(landing->surface->albedo), chance = leg < 3 ? (float)(albedo > 0) : albedo,
          distance = wave->distance[i];
    if (lp_random(&g->stream) >= chance) return false;
    bool close = wave->exponent[i] == LP_MATT && distance < landing->facet->too_close;
    lp_station s = { lp_landing_point(g->tracer, landing, wave, i, 1),
                     landing->normal,
                     lp_rgb_scale(lp_rgb_times(wave->weight[i], landing->surface->albedo), 1 / chance),
                     wave->tag[i],
                     1,
                     close ? LP_CLOSE_TO_SPOT / (distance * distance + 1e-12F) : 0 };
    lp_link_sources(&g->linker, &s, CLOSE_SHADOW_RAYS, false);
    uint64_t bits = lp_random_bits(&g->stream);
    lp_bounce(g->tracer, landing, wave, i, to, lp_fraction((uint32_t)bits), lp_fraction((uint32_t)(bits >> 32)));
    wave->weight[to] = s.weight;
    wave->tag[to] = s.tag;
    return true;
}

// Reads the cache where each ray has landed, and keeps those that must go on at the front of the wave.
static void advance(gatherer *g, int leg)
{
    bool last = leg == MOST_LEGS;
    lp_wave *wave = &g->wave;
    int alive = 0;
    for (int i = 0; i < wave->count; i++) {
        lp_landing landing;
        if (!lp_land(g->tracer, wave, i, &landing)) continue;
        lp_rgb weight = wave->weight[i];
        int32_t tag = wave->tag[i];
        if (landing.surface->pane) {
            lp_pane_shares shares = lp_landing_shares(&landing);
            float kept = shares.transmitted + shares.reflected;
            if (last) continue;
            lp_pass_pane(g->tracer, &landing, wave, i, alive, lp_random(&g->stream) * kept >= shares.transmitted);
            wave->weight[alive] = lp_rgb_scale(weight, kept);
            wave->tag[alive++] = tag;
            continue;
        }
        int32_t patch = lp_landing_patch(&g->cache->job->patches, &landing, wave, i);
        if (patch >= 0 && (wave->distance[i] >= landing.facet->too_close || leg >= MOST_CLOSE_LEGS)) {
            float share = lp_luminance(g->cache->hue ? lp_rgb_times(weight, g->cache->hue[patch]) : weight);
            lp_exitance sum = g->cached[tag], found = g->cache->exitance[patch];
            for (int set = 0; set < LP_SETS; set++) sum.by_set[set] += share * found.by_set[set];
            g->cached[tag] = sum;
        } else if (!last) {
            alive += look_past(g, &landing, i, alive, leg);
        }
    }
    wave->count = alive;
}

static void flush_wave(gatherer *g)
{
    for (int leg = 1; g->wave.count > 0; leg++) {
        g->tracer->kernels->scatter(g->tracer->scene, &g->wave, leg == 1);
        advance(g, leg);
    }
}

// Each set of rays is a Fibonacci spiral, turned and shifted at random. With a cosine's density, the lux is the
// mean exitance of what they hit.
typedef struct spirals {
    float shift[LP_SETS];
    uint32_t turn[LP_SETS];
} spirals;

// Adds rays `first` to `end` of every set, sorted by sector of the sky, so that the rays of a packet go the same
// way.
static void cast_band(gatherer *g, const lp_station *s, const spirals *from, int32_t first, int32_t end,
                      float each)
{
    enum { SECTOR_BITS = 5 };
    lp_wave *wave = &g->wave;
    int next[(1 << SECTOR_BITS) + 1] = { wave->count };
    for (int32_t k = first; k < end; k++)
        for (int set = 0; set < s->sets; set++)
            next[((from->turn[set] + k * LP_GOLDEN) >> (32 - SECTOR_BITS)) + 1]++;
    for (int sector = 0; sector < 1 << SECTOR_BITS; sector++) next[sector + 1] += next[sector];
    for (int32_t k = first; k < end; k++) {
        for (int set = 0; set < s->sets; set++) {
            uint32_t turn = from->turn[set] + k * LP_GOLDEN;
            int i = next[turn >> (32 - SECTOR_BITS)]++;
            wave->u[i] = ((float)k + from->shift[set]) * each;
            wave->v[i] = lp_fraction(turn);
            wave->tag[i] = s->tag + set;
        }
    }
    for (; wave->count < next[1 << SECTOR_BITS]; wave->count++) {
        lp_column_set(&wave->origin, wave->count, s->position);
        lp_column_set(&wave->direction, wave->count, s->normal);
        wave->exponent[wave->count] = LP_MATT;
        wave->weight[wave->count] = (lp_rgb){ each, each, each };
    }
}

static void cast(gatherer *g, const lp_station *s, int32_t rays)
{
    spirals from;
    for (int set = 0; set < s->sets; set++) {
        from.shift[set] = lp_random(&g->stream);
        from.turn[set] = (uint32_t)lp_random_bits(&g->stream);
    }
    // Bands about as deep as a packet's sectors are wide.
    int32_t band = lp_min_int((int32_t)sqrt(48.0 * rays / s->sets) + 1, LP_WAVE / s->sets);
    for (int32_t first = 0; first < rays; first += band) {
        int32_t end = lp_min_int(first + band, rays);
        if (g->wave.count + (end - first) * s->sets > LP_WAVE) flush_wave(g);
        cast_band(g, s, &from, first, end, 1 / (float)rays);
    }
}

// The sets of rays and of paths make a table. What its rows and columns do not explain is their joint variance, as
// in a two-way analysis of variance.
static void add_round(const gatherer *g, lp_receiver *receiver, int32_t tag, int sets, double rays)
{
    double rows[LP_SETS] = { 0 }, columns[LP_SETS] = { 0 }, mean = 0, squares = 0;
    for (int set = 0; set < sets; set++) {
        for (int paths = 0; paths < LP_SETS; paths++) {
            double lux = rays * g->cached[tag + set].by_set[paths];
            rows[set] += lux / LP_SETS;
            columns[paths] += lux / sets;
        }
        double direct = rays * (g->linker.lux[LP_TAGS + tag + set] + g->linker.lux[LP_TAGS + tag + LP_EVERY_SET]);
        double all = direct + rays * g->linker.lux[tag + set] + rows[set];
        receiver->by_gather[set] += all;
        receiver->lux += all / sets;
        receiver->direct += direct / sets;
        mean += rows[set] / sets;
    }
    for (int paths = 0; paths < LP_SETS; paths++) {
        receiver->by_paths[paths] += columns[paths];
        for (int set = 0; set < sets; set++) {
            double rest = rays * g->cached[tag + set].by_set[paths] - rows[set] - columns[paths] + mean;
            squares += rest * rest;
        }
    }
    receiver->joint_variance += squares / (sets * (sets - 1) * LP_SETS * (LP_SETS - 1));
    receiver->rays += rays;
}

void lp_gather(const lp_cache *cache, lp_receiver *receivers, int count, int32_t rays, uint64_t round)
{
    const lp_job *job = cache->job;
    uint64_t stream = lp_hash(lp_hash(~job->options->seed, round), (uint64_t)receivers->sensor);
    gatherer g = { .linker = { .tracer = &job->tracer, .sources = &job->sources, .stream = lp_hash(stream, 1) },
                   .cache = cache,
                   .tracer = &job->tracer,
                   .stream = stream };
    for (int r = 0; r < count; r++) {
        lp_station s = { receivers[r].position, receivers[r].normal, { 1, 1, 1 },
                         r * LP_TAGS_EACH,      job->gather_sets,    0 };
        lp_link_sources(&g.linker, &s, fmaxf(SHADOW_SHARE * (float)s.sets * (float)rays, job->least_shadow_rays),
                        job->sources.tree.count <= FEW_SOURCES);
        cast(&g, &s, rays);
    }
    flush_wave(&g);
    lp_flush_links(&g.linker);
    for (int r = 0; r < count; r++) add_round(&g, &receivers[r], r * LP_TAGS_EACH, job->gather_sets, rays);
}
