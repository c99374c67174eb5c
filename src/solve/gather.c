#include "solve/gather.h"

#include "base/hash.h"

// Shadow rays that are shared out for each gather ray. Far fewer are traced, as a lamp needs only one.
#define SHADOW_SHARE 2.0F

// A ray to a portal costs several.
#define DAYLIGHT_SHADOW_SHARE 1.25F

// The share of its rays with which a receiver looks for stray daylight, until it has reason to expect some.
#define STRAY_SHARE 0.015F

// Up to this many nodes in the tree of sources, every lamp gets its own shadow ray.
enum { FEW_SOURCES = 127 };

// A patch is too coarse for a receiver that is closer to it than its size. There, and where there is no patch, a
// ray takes the light at the very point that it hit: along one more ray, and from the sources with this many.
#define CLOSE_SHADOW_RAYS 2.0F

// In a picture most of the noise is that of shadow rays, so there are this many, in either case.
#define PICTURE_SHADOW_RAYS 3.0F

// Over a year such a point has many suns to look for. It takes them all, while that comes to no more than this
// many rays for each gather ray.
#define SUN_RAYS 8.0

// After the first count of legs a ray takes a patch however close it is. By the second, 0.99 to that power is
// left.
enum { MOST_CLOSE_LEGS = 64, MOST_LEGS = 1000 };

typedef struct gatherer {
    lp_wave wave;
    lp_linker linker;
    bool mirrored[LP_WAVE]; // in a pane, since its last bounce
    const lp_job *job;
    const lp_cache *cache; // or else
    lp_views *views;
    const lp_tracer *tracer;
    uint64_t stream;
    double landings, looks; // so far; and how many of those were looked past
    double stray[LP_MOST_TOGETHER];
    float nearness[LP_MOST_TOGETHER], near[LP_MOST_TOGETHER];
    lp_exitance cached[LP_TAGS]; // by tag, as shares of what one set reads
} gatherer;

// Takes the light at the very point where ray i has landed, and makes ray `to` its bounce. False if it ends there.
static bool look_past(gatherer *g, const lp_landing *landing, int i, int to, int leg)
{
    // After a few legs, it goes on only as often as the surface reflects.
    lp_wave *wave = &g->wave;
    float albedo = lp_luminance(landing->surface->albedo),
          chance = leg < (g->linker.colors ? 1 : 3) ? (float)(albedo > 0) : albedo, distance = wave->distance[i];
    if (lp_random(&g->stream) >= chance) return false;
    bool close = wave->exponent[i] == LP_MATT && distance < landing->facet->too_close;
    lp_station s = { lp_landing_point(g->tracer, landing, wave, i, 1),
                     landing->normal,
                     lp_rgb_scale(lp_rgb_times(wave->weight[i], landing->surface->albedo), 1 / chance),
                     wave->tag[i],
                     1,
                     close ? LP_CLOSE_TO_SPOT / (distance * distance + 1e-12F) : 0 };
    float rays = g->linker.colors ? PICTURE_SHADOW_RAYS : CLOSE_SHADOW_RAYS;
    lp_link_sources(&g->linker, &s, g->linker.scouts ? rays / 2 : rays, false);
    if (g->linker.scouts)
        lp_look_for_sun(g->linker.scouts, (lp_errand){ s.position, s.weight, s.tag, -1 }, s.normal,
                        (int32_t)(SUN_RAYS * g->landings / ++g->looks), close ? LP_BY_PORTAL : LP_BY_COOL_PORTAL);
    uint64_t bits = lp_random_bits(&g->stream);
    lp_bounce(g->tracer, landing, wave, i, to, lp_fraction((uint32_t)bits), lp_fraction((uint32_t)(bits >> 32)));
    wave->weight[to] = s.weight;
    wave->tag[to] = s.tag;
    g->mirrored[to] = false;
    return true;
}

// No shadow ray can find a portal that is seen in a mirror.
static void take_portals(gatherer *g, int i)
{
    const lp_daylight *day = &g->job->day;
    const lp_wave *wave = &g->wave;
    lp_float3 from = lp_column_get(&wave->origin, i), way = lp_column_get(&wave->direction, i);
    for (lp_hit hit = lp_next_portal(day, from, way, 0, wave->distance[i]); hit.face >= 0;
         hit = lp_next_portal(day, from, way, lp_just_past(g->tracer, hit.distance), wave->distance[i])) {
        lp_vec3 at = lp_along3(lp_along3(lp_widen(from), lp_widen(way), hit.distance),
                               day->portals.items[hit.face].inward, -4 * g->tracer->lift);
        lp_scout(g->linker.scouts,
                 (lp_errand){ lp_narrow(at), lp_rgb_scale(wave->weight[i], (float)LP_PI), wave->tag[i], hit.face },
                 way);
    }
}

static void take_patch(gatherer *g, int32_t patch, lp_rgb weight, int32_t tag)
{
    lp_views *views = g->views;
    if (views) {
        views->listed[views->count] = patch;
        views->count += !views->seen[patch];
        views->seen[patch] = true;
        views->shares[patch][lp_tag_receiver(tag)] += lp_luminance(weight);
        return;
    }
    if (g->linker.colors) {
        int32_t layers = g->linker.layers;
        const lp_rgb *glow = g->cache->glow + (size_t)patch * layers;
        lp_rgb *sums = g->linker.colors + (size_t)tag * layers;
        for (int32_t i = 0; i < layers; i++) lp_rgb_add(&sums[i], lp_rgb_times(weight, glow[i]));
        return;
    }
    float share = lp_luminance(g->cache->hue ? lp_rgb_times(weight, g->cache->hue[patch]) : weight);
    lp_exitance sum = g->cached[tag], found = g->cache->exitance[patch];
    for (int set = 0; set < LP_SETS; set++) sum.by_set[set] += share * found.by_set[set];
    g->cached[tag] = sum;
}

// Takes the patch where each ray has landed, and keeps those that must go on at the front of the wave. Over a year
// the light at one point is too dear, so there a patch is taken however close it is.
static void advance(gatherer *g, int leg)
{
    bool last = leg == MOST_LEGS, any_patch = leg >= MOST_CLOSE_LEGS || g->views;
    lp_wave *wave = &g->wave;
    int alive = 0;
    g->landings += wave->count;
    for (int i = 0; i < wave->count; i++) {
        lp_landing landing;
        int receiver = wave->tag[i] / LP_TAGS_EACH;
        if (leg == 1 && g->linker.colors)
            g->nearness[receiver] += g->near[receiver] / (g->near[receiver] + wave->distance[i]);
        bool mirrored = leg > 1 && g->mirrored[i];
        if (mirrored) take_portals(g, i);
        if (!lp_land(g->tracer, wave, i, &landing)) continue;
        if (landing.surface->pane) {
            lp_crossing crossing =
                last ? LP_ABSORBED : lp_cross_pane(g->tracer, &landing, wave, i, alive, lp_random(&g->stream));
            g->mirrored[alive] = mirrored || crossing == LP_MIRRORED;
            alive += crossing != LP_ABSORBED;
            continue;
        }
        int32_t patch = lp_landing_patch(&g->job->patches, &landing, wave, i);
        if (patch >= 0 && (wave->distance[i] >= landing.facet->too_close || any_patch))
            take_patch(g, patch, wave->weight[i], wave->tag[i]);
        else if (!last)
            alive += look_past(g, &landing, i, alive, leg);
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

static void look_for_strays(gatherer *g, const lp_station *s, int32_t rays)
{
    float each = (float)LP_PI / (float)rays;
    for (int set = 0; set < s->sets; set++) {
        float shift = lp_random(&g->stream);
        uint32_t turn = (uint32_t)lp_random_bits(&g->stream);
        lp_errand errand = { s->position, { each, each, each }, LP_TAGS + s->tag + set, -1 };
        for (int32_t k = 0; k < rays; k++)
            lp_scout_around(g->linker.scouts, errand, s->normal, ((float)k + shift) / (float)rays,
                            lp_fraction(turn + k * LP_GOLDEN));
    }
}

static void gather(gatherer *g, const lp_receiver *receivers, int count, int32_t rays, uint64_t round)
{
    const lp_job *job = g->job;
    g->stream = lp_hash(lp_hash(~job->options->seed, round), (uint64_t)receivers->sensor);
    g->tracer = g->linker.tracer = &job->tracer;
    g->linker.sources = &job->sources;
    g->linker.stream = lp_hash(g->stream, 1);
    if (g->linker.scouts) g->linker.scouts->stream = lp_hash(g->stream, 2);
    float share = job->day.portals.count > 0 ? DAYLIGHT_SHADOW_SHARE : SHADOW_SHARE;
    if (job->layers) share = PICTURE_SHADOW_RAYS;
    for (int r = 0; r < count; r++) {
        lp_station s = { receivers[r].position, receivers[r].normal, { 1, 1, 1 },
                         r * LP_TAGS_EACH,      job->gather_sets,    0 };
        lp_link_sources(&g->linker, &s, fmaxf(share * (float)s.sets * (float)rays, job->least_shadow_rays),
                        job->sources.tree.count <= FEW_SOURCES);
        if (job->sources.lamps.count > 0) cast(g, &s, rays);
        if (g->linker.scouts)
            look_for_strays(g, &s, receivers[r].exposed ? rays : (int32_t)ceilf(STRAY_SHARE * (float)rays));
    }
    flush_wave(g);
    lp_flush_links(&g->linker);
}

void lp_gather_views(const lp_job *job, const lp_receiver *receivers, int count, int32_t rays, lp_views *views,
                     lp_scouts *scouts)
{
    gatherer g = { .linker.scouts = scouts, .job = job, .views = views };
    gather(&g, receivers, count, rays, 0);
}

static void add_sighting(void *user, const lp_sighting *s)
{
    gatherer *g = user;
    lp_rgb light = lp_sighted_light(&g->job->day, s);
    float lux = lp_luminance(light);
    lp_add_light(&g->linker, s->bounced || s->way.y < 0 ? s->tag % LP_TAGS : s->tag, g->job->sources.day_layer,
                 light);
    if (s->portal < 0 && (s->bounced || s->kind == LP_SAW_SKY)) g->stray[lp_tag_receiver(s->tag)] += lux;
}

static void gather_by_day(gatherer *g, const lp_receiver *receivers, int count, int32_t rays, uint64_t round)
{
    const lp_daylight *day = &g->job->day;
    lp_scouts scouts = { .day = day, .report = add_sighting, .user = g };
    g->linker.scouts = &scouts;
    for (int r = 0; r < count && day->sun_count > 0 && !g->linker.colors; r++) {
        float cosine = (float)lp_dot3(lp_widen(receivers[r].normal), day->sky.sun);
        lp_errand errand = {
            receivers[r].position, { cosine, cosine, cosine }, LP_TAGS + r * LP_TAGS_EACH + LP_EVERY_SET, -1
        };
        if (cosine > 0) lp_look_at_sun(&scouts, errand, day->one_sun, 0, LP_ANY_ROUTE);
    }
    gather(g, receivers, count, rays, round);
    g->linker.scouts = NULL;
}

void lp_gather(const lp_cache *cache, lp_receiver *receivers, int count, int32_t rays, uint64_t round)
{
    const lp_job *job = cache->job;
    gatherer g = { .job = job, .cache = cache };
    (job->day.present ? gather_by_day : gather)(&g, receivers, count, rays, round);
    for (int r = 0; r < count; r++) {
        add_round(&g, &receivers[r], r * LP_TAGS_EACH, job->gather_sets, rays);
        receivers[r].stray += g.stray[r] * rays / job->gather_sets;
    }
}

void lp_gather_colors(const lp_cache *cache, lp_receiver *receivers, int count, int32_t rays, uint64_t round,
                      lp_rgb *colors)
{
    const lp_job *job = cache->job;
    gatherer g = { .linker = { .colors = colors, .layers = job->layers }, .job = job, .cache = cache };
    for (int r = 0; r < count; r++) g.near[r] = receivers[r].near;
    memset(colors, 0, (size_t)2 * LP_TAGS * job->layers * sizeof *colors);
    (job->day.present ? gather_by_day : gather)(&g, receivers, count, rays, round);
    for (int r = 0; r < count; r++) {
        receivers[r].stray = g.stray[r] / job->gather_sets;
        receivers[r].nearness = g.nearness[r] / (float)(rays * job->gather_sets);
    }
}
