#include "solve/gather.h"

#include "base/hash.h"

// Shadow rays for each gather ray, when there are too many sources to take each one.
#define SHADOW_SHARE 0.5F

// Up to this many nodes in the tree of sources, every lamp gets its own shadow ray.
enum { FEW_SOURCES = 127 };

// A patch is too coarse for a receiver closer to it than this many times its size. The ray then takes the light at
// the very point that it hit: from the sources, and along one more ray.
#define TOO_CLOSE 1.0F
#define CLOSE_SHADOW_RAYS 4.0F

enum { MOST_LEGS = 64 }; // through panes, and on from close surfaces; the last takes whatever patch it hits

// A ray's tag says which receiver and which set it adds to. A lamp that every set would sample alike is taken
// once.
enum { EVERY_SET = LP_SETS, TAGS_EACH };

typedef struct gatherer {
    lp_wave wave;
    lp_links links;
    float ceiling[LP_WAVE]; // by link: the most lux per lumen that it may bring
    bool unbounced[LP_WAVE];
    const lp_cache *cache;
    const lp_tracer *tracer;
    const lp_sources *sources;
    uint64_t stream;
    // By tag, as shares of what one set reads.
    double shadowed[LP_MOST_TOGETHER * TAGS_EACH], direct[LP_MOST_TOGETHER * TAGS_EACH];
    lp_exitance cached[LP_MOST_TOGETHER * TAGS_EACH];
} gatherer;

// A place that light is wanted at.
typedef struct station {
    lp_float3 position, normal;
    lp_rgb weight;
    int32_t tag;
    int sets; // LP_SETS at a receiver, where `tag` is its first; 1 further along a ray
} station;

static void flush_links(gatherer *g)
{
    lp_wave *wave = &g->links.wave;
    g->tracer->kernels->connect(g->tracer->scene, &g->links);
    for (int i = 0; i < wave->count; i++) {
        float lux = wave->strength[i] < g->ceiling[i] ? wave->strength[i] : g->ceiling[i];
        if (wave->face[i] >= 0) lux *= lp_tracer_transmittance(g->tracer, &g->links, i);
        (g->unbounced[i] ? g->direct : g->shadowed)[wave->tag[i]] += lux * lp_luminance(wave->weight[i]);
    }
    wave->count = 0;
}

// `pick`, from 0 to 1, chooses among a hot spot's points.
static void add_link(gatherer *g, const station *s, const lp_cluster *leaf, float pick, float weight, int32_t tag)
{
    const lp_lamp *lamp = &g->sources->lamps.items[leaf->lamp];
    const lp_emitter *e = &lamp->emitter;
    if (leaf->hot_spot)
        e = &g->sources->sparks.items[lamp->first_spark + lp_min_int((int32_t)(pick * (float)lamp->spark_count),
                                                                     lamp->spark_count - 1)];
    lp_wave *wave = &g->links.wave;
    int i = wave->count++;
    lp_column_set(&wave->origin, i, s->position);
    lp_column_set(&g->links.normal, i, s->normal);
    lp_column_set(&g->links.emitter, i, e->position);
    lp_column_set(&g->links.axis, i, e->axis);
    wave->exponent[i] = e->exponent;
    wave->weight[i] = lp_rgb_scale(lp_rgb_times(s->weight, e->lumens), weight);
    wave->tag[i] = tag;
    // What a surface gets over the ceiling, the receiver has already had from the hot spot.
    g->ceiling[i] = s->sets == 1 && !leaf->hot_spot ? lamp->ceiling : INFINITY;
    g->unbounced[i] = s->sets > 1 && !leaf->hot_spot;
    if (wave->count == LP_WAVE) flush_links(g);
}

// The share of a node's rays that its first child should get; negative if neither can give any light.
static float first_share(const gatherer *g, const station *s, const lp_cluster *node)
{
    float first = lp_cluster_importance(node + 1, s->position, s->normal);
    float second = lp_cluster_importance(&g->sources->tree.items[node->second], s->position, s->normal);
    return first + second > 0 ? first / (first + second) : -1;
}

// A node that is due less than one ray gets one with that chance, to one of its leaves and in one of the sets.
static void sample_rarely(gatherer *g, const station *s, const lp_cluster *node, float chance)
{
    if (lp_random(&g->stream) >= chance) return;
    while (node->second) {
        float share = first_share(g, s, node);
        if (share < 0) return;
        bool first = lp_random(&g->stream) < share;
        chance *= first ? share : 1 - share;
        node = first ? node + 1 : &g->sources->tree.items[node->second];
    }
    int32_t set = (int32_t)(lp_random(&g->stream) * (float)s->sets);
    add_link(g, s, node, lp_random(&g->stream), (float)s->sets / chance, s->tag + set);
}

// Shares shadow rays out down the tree by what each branch may give. A node that is due `least` or more is split,
// so the cost follows the rays and not the number of lamps.
static void sample_sources(gatherer *g, const station *s, const lp_cluster *node, float rays, float least)
{
    if (rays <= 0) return;
    if (rays < least) {
        sample_rarely(g, s, node, rays);
    } else if (node->second) {
        float share = first_share(g, s, node);
        if (share < 0) return;
        sample_sources(g, s, node + 1, rays * share, least);
        sample_sources(g, s, &g->sources->tree.items[node->second], rays * (1 - share), least);
    } else if (!node->hot_spot) {
        add_link(g, s, node, 0, 1, s->sets == 1 ? s->tag : s->tag + EVERY_SET);
    } else if (rays < 1) {
        sample_rarely(g, s, node, rays);
    } else {
        int count = (int)ceilf(rays / (float)s->sets);
        for (int set = 0; set < s->sets; set++)
            for (int k = 0; k < count; k++)
                add_link(g, s, node, ((float)k + lp_random(&g->stream)) / (float)count, 1 / (float)count,
                         s->tag + set);
    }
}

// Reads the cache where each ray has landed, and keeps those that must go on at the front of the wave.
static void advance(gatherer *g, bool last)
{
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
            weight = lp_rgb_scale(weight, kept);
        } else if (wave->distance[i] < TOO_CLOSE * landing.facet->patch_size && !last) {
            weight = lp_rgb_times(weight, landing.surface->albedo);
            if (lp_luminance(weight) < 1e-20F) continue;
            station s = { lp_landing_point(g->tracer, &landing, wave, i, 1), landing.normal, weight, tag, 1 };
            sample_sources(g, &s, g->sources->tree.items, CLOSE_SHADOW_RAYS, 1);
            uint64_t bits = lp_random_bits(&g->stream);
            lp_bounce(g->tracer, &landing, wave, i, alive, lp_fraction((uint32_t)bits),
                      lp_fraction((uint32_t)(bits >> 32)));
        } else {
            int32_t patch = lp_landing_patch(&landing, wave, i);
            float share = lp_luminance(g->cache->hue ? lp_rgb_times(weight, g->cache->hue[patch]) : weight);
            lp_exitance sum = g->cached[tag], found = g->cache->exitance[patch];
            for (int set = 0; set < LP_SETS; set++) sum.by_set[set] += share * found.by_set[set];
            g->cached[tag] = sum;
            continue;
        }
        wave->weight[alive] = weight;
        wave->tag[alive++] = tag;
    }
    wave->count = alive;
}

static void flush_wave(gatherer *g)
{
    for (int leg = 1; g->wave.count > 0; leg++) {
        g->tracer->kernels->scatter(g->tracer->scene, &g->wave, false);
        advance(g, leg == MOST_LEGS);
    }
}

// One set of rays: a Fibonacci spiral, turned and shifted at random. With a cosine's density, the lux is the mean
// exitance of what they hit.
static void cast(gatherer *g, const lp_receiver *receiver, int32_t tag, int32_t rays)
{
    lp_wave *wave = &g->wave;
    float shift = lp_random(&g->stream), each = 1 / (float)rays;
    uint32_t turn = (uint32_t)lp_random_bits(&g->stream);
    for (int32_t k = 0; k < rays; k++, turn += 0x9e3779b9U) {
        int i = wave->count++;
        lp_column_set(&wave->origin, i, receiver->position);
        lp_column_set(&wave->direction, i, receiver->normal);
        wave->exponent[i] = LP_MATT;
        wave->u[i] = ((float)k + shift) * each;
        wave->v[i] = lp_fraction(turn);
        wave->weight[i] = (lp_rgb){ each, each, each };
        wave->tag[i] = tag;
        if (wave->count == LP_WAVE) flush_wave(g);
    }
}

static void add_round(const gatherer *g, lp_receiver *receiver, int32_t tag, double rays)
{
    receiver->rays += rays;
    for (int set = 0; set < LP_SETS; set++) {
        double direct = g->direct[tag + set] + g->direct[tag + EVERY_SET];
        receiver->direct += rays * direct / LP_SETS;
        receiver->by_gather[set] += rays * (direct + g->shadowed[tag + set]);
        for (int paths = 0; paths < LP_SETS; paths++) {
            double lux = rays * g->cached[tag + set].by_set[paths] / LP_SETS;
            receiver->by_gather[set] += lux;
            receiver->by_paths[paths] += lux;
        }
    }
}

void lp_gather(const lp_cache *cache, lp_receiver *receivers, int count, int32_t rays, uint64_t round)
{
    const lp_job *job = cache->job;
    gatherer g = { .cache = cache,
                   .tracer = &job->tracer,
                   .sources = &job->sources,
                   .stream = lp_hash(lp_hash(~job->options->seed, round), (uint64_t)receivers->sensor) };
    for (int r = 0; r < count; r++) {
        station s = { receivers[r].position, receivers[r].normal, { 1, 1, 1 }, r * TAGS_EACH, LP_SETS };
        sample_sources(&g, &s, job->sources.tree.items, SHADOW_SHARE * LP_SETS * (float)rays,
                       job->sources.tree.count <= FEW_SOURCES ? 0 : 1);
        for (int set = 0; set < LP_SETS; set++) cast(&g, &receivers[r], s.tag + set, rays);
    }
    flush_wave(&g);
    flush_links(&g);
    for (int r = 0; r < count; r++) add_round(&g, &receivers[r], r * TAGS_EACH, rays);
}
