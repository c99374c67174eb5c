#include "solve/gather.h"

#include "base/hash.h"

// Shadow rays that are shared out for each gather ray. Far fewer are traced, as a lamp needs only one.
#define SHADOW_SHARE 2.0F

// Up to this many nodes in the tree of sources, every lamp gets its own shadow ray.
enum { FEW_SOURCES = 127, LONGEST_CUT = 256 };

// A patch is too coarse for a receiver that is closer to it than its size. The ray then takes the light at the
// very point that it hit: along one more ray, and from the sources with this many.
#define CLOSE_SHADOW_RAYS 4.0F

// A cluster is guessed at as a whole from this many times its radius away.
#define FAR 2.0

enum { MOST_LEGS = 64 }; // through panes, and on from close surfaces; the last takes whatever patch it hits

// A ray's tag says which receiver and which set it adds to. A lamp that every set would sample alike is taken
// once.
enum { EVERY_SET = LP_SETS, TAGS_EACH };

typedef struct gatherer {
    lp_wave wave;
    lp_links links;
    // By link. What a surface gets over the lamp's ceiling, the receiver has had from the hot spot, unless it is
    // close.
    float ceiling[LP_WAVE], close_below[LP_WAVE];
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
    int sets;          // several at a receiver, where `tag` is its first; 1 further along a ray
    float close_below; // the lux per lumen under which the ray's start is close to a hot spot here
} station;

static void flush_links(gatherer *g)
{
    lp_wave *wave = &g->links.wave;
    g->tracer->kernels->connect(g->tracer->scene, &g->links);
    for (int i = 0; i < wave->count; i++) {
        float lux = wave->strength[i];
        if (lux > g->ceiling[i] && lux >= g->close_below[i]) lux = g->ceiling[i];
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
    lp_vec3 offset = lp_sub3(lp_widen(e->position), lp_widen(s->position));
    if (lp_dot3(offset, offset) < e->too_close * e->too_close) return;
    lp_wave *wave = &g->links.wave;
    int i = wave->count++;
    lp_column_set(&wave->origin, i, s->position);
    lp_column_set(&g->links.normal, i, s->normal);
    lp_column_set(&g->links.emitter, i, e->position);
    lp_column_set(&g->links.axis, i, e->axis);
    wave->exponent[i] = e->exponent;
    wave->weight[i] = lp_rgb_scale(lp_rgb_times(s->weight, e->lumens), weight);
    wave->tag[i] = tag;
    g->close_below[i] = s->close_below;
    g->ceiling[i] = s->sets == 1 && !leaf->hot_spot ? lamp->ceiling : INFINITY;
    g->unbounced[i] = s->sets > 1 && !leaf->hot_spot;
    if (wave->count == LP_WAVE) flush_links(g);
}

// A guess at what a cluster gives a station, which is 0 only if that is certain.
static float importance(const station *s, const lp_cluster *c)
{
    lp_float3 d = { c->centre.x - s->position.x, c->centre.y - s->position.y, c->centre.z - s->position.z },
              n = s->normal, h = c->half;
    float above = n.x * d.x + n.y * d.y + n.z * d.z + fabsf(n.x) * h.x + fabsf(n.y) * h.y + fabsf(n.z) * h.z;
    float distance2 = d.x * d.x + d.y * d.y + d.z * d.z + (h.x * h.x + h.y * h.y + h.z * h.z) / 3 + 1e-4F;
    return above > 0 ? c->lumens * above / (distance2 * sqrtf(distance2)) : 0;
}

// The share of a node's rays that its first child should get; negative if neither can give any light.
static float first_share(const gatherer *g, const station *s, const lp_cluster *node)
{
    float first = importance(s, node + 1);
    float second = importance(s, &g->sources->tree.items[node->second]);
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
static void sample_branch(gatherer *g, const station *s, const lp_cluster *node, float rays, float least)
{
    if (rays <= 0) return;
    if (rays < (!node->second && node->hot_spot ? 1 : least)) {
        sample_rarely(g, s, node, rays);
    } else if (node->second) {
        float share = first_share(g, s, node);
        if (share < 0) return;
        sample_branch(g, s, node + 1, rays * share, least);
        sample_branch(g, s, &g->sources->tree.items[node->second], rays * (1 - share), least);
    } else if (!node->hot_spot) {
        add_link(g, s, node, 0, 1, s->sets == 1 ? s->tag : s->tag + EVERY_SET);
    } else {
        int count = (int)ceilf(rays / (float)s->sets);
        for (int set = 0; set < s->sets; set++)
            for (int k = 0; k < count; k++)
                add_link(g, s, node, ((float)k + lp_random(&g->stream)) / (float)count, 1 / (float)count,
                         s->tag + set);
    }
}

// A guess for a cluster that is wide for its distance can be far out, so the tree is first cut at clusters that
// are not, and the rays are shared among those.
static void sample_sources(gatherer *g, const station *s, float rays, float least)
{
    const lp_cluster *tree = g->sources->tree.items, *cut[LONGEST_CUT] = { tree };
    float guesses[LONGEST_CUT], total = 0;
    int count = 1;
    for (int i = 0; i < count;) {
        const lp_cluster *node = cut[i];
        lp_vec3 offset = lp_sub3(lp_widen(node->centre), lp_widen(s->position)), half = lp_widen(node->half);
        if (node->second && count < LONGEST_CUT &&
            (least == 0 || lp_dot3(offset, offset) < FAR * FAR * lp_dot3(half, half))) {
            cut[i] = node + 1;
            cut[count++] = &tree[node->second];
        } else {
            total += guesses[i++] = importance(s, node);
        }
    }
    for (int i = 0; i < count && total > 0; i++) sample_branch(g, s, cut[i], rays * (guesses[i] / total), least);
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
            weight = lp_rgb_scale(weight, kept);
        } else if (wave->distance[i] < landing.facet->too_close && !last) {
            // After a few legs, it goes on only as often as the surface reflects.
            float chance = leg < 3 ? 1 : lp_luminance(landing.surface->albedo);
            if (lp_random(&g->stream) >= chance) continue;
            weight = lp_rgb_scale(lp_rgb_times(weight, landing.surface->albedo), 1 / chance);
            station s = { lp_landing_point(g->tracer, &landing, wave, i, 1),
                          landing.normal,
                          weight,
                          tag,
                          1,
                          wave->exponent[i] == LP_MATT
                              ? LP_CLOSE_TO_SPOT / (wave->distance[i] * wave->distance[i] + 1e-12F)
                              : 0 };
            sample_sources(g, &s, CLOSE_SHADOW_RAYS, 1);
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
static void cast_band(gatherer *g, const station *s, const spirals *from, int32_t first, int32_t end, float each)
{
    enum { SECTOR_BITS = 5 };
    const uint32_t golden = 0x9e3779b9U;
    lp_wave *wave = &g->wave;
    int next[(1 << SECTOR_BITS) + 1] = { wave->count };
    for (int32_t k = first; k < end; k++)
        for (int set = 0; set < s->sets; set++) next[((from->turn[set] + k * golden) >> (32 - SECTOR_BITS)) + 1]++;
    for (int sector = 0; sector < 1 << SECTOR_BITS; sector++) next[sector + 1] += next[sector];
    for (int32_t k = first; k < end; k++) {
        for (int set = 0; set < s->sets; set++) {
            uint32_t turn = from->turn[set] + k * golden;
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

static void cast(gatherer *g, const station *s, int32_t rays)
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
        double direct = rays * (g->direct[tag + set] + g->direct[tag + EVERY_SET]);
        double all = direct + rays * g->shadowed[tag + set] + rows[set];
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
    gatherer g = { .cache = cache,
                   .tracer = &job->tracer,
                   .sources = &job->sources,
                   .stream = lp_hash(lp_hash(~job->options->seed, round), (uint64_t)receivers->sensor) };
    for (int r = 0; r < count; r++) {
        station s = {
            receivers[r].position, receivers[r].normal, { 1, 1, 1 }, r * TAGS_EACH, job->gather_sets, 0
        };
        sample_sources(&g, &s, SHADOW_SHARE * (float)s.sets * (float)rays,
                       job->sources.tree.count <= FEW_SOURCES ? 0 : 1);
        cast(&g, &s, rays);
    }
    flush_wave(&g);
    flush_links(&g);
    for (int r = 0; r < count; r++) add_round(&g, &receivers[r], r * TAGS_EACH, job->gather_sets, rays);
}
