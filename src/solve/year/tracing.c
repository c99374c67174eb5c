#include "solve/year/tracing.h"

#include "base/hash.h"
#include "solve/flight.h"
#include "solve/scouts.h"

// A cluster's width, in patches.
#define CLUSTER_WIDTH 2.5

// From a window with an open view, a surface outdoors looks toward this many of the stations. With less of a view,
// more of the light has bounced.
#define SUNS_EACH 28.0

enum { LEAST_PATHS = 16 };

typedef struct cluster {
    uint64_t key; // 0 while it is unused
    int32_t first, count;
    float need; // the most that it has of any one layer's light
} cluster;

typedef struct tracer {
    lp_flight flight;
    lp_scouts scouts;
    lp_tracing *t;
    const lp_portal *portal;
    lp_daylight day; // with the portal's own suns
    cluster clusters[LP_CLUSTERS];
    double blocked[LP_OUTLOOKS]; // the weight of the scouts that met a surface
} tracer;

static void add(lp_tracing *t, int32_t row, float amount)
{
    if (amount <= 0) return;
    if (t->amounts[row] == 0) t->touched[t->touched_count++] = row;
    t->amounts[row] += amount;
}

// Makes what has been added the terms of a sum.
static void end_sum(lp_tracing *t, int32_t target)
{
    for (int32_t i = 0; i < t->touched_count; i++) {
        int32_t row = t->touched[i];
        float area = row < t->desk.clusters ? t->patch_areas[row] : 1;
        if (t->terms.count < t->terms.capacity)
            t->terms.items[t->terms.count++] = (lp_term){ row, t->amounts[row] / area };
        t->amounts[row] = 0;
    }
    if (t->touched_count > 0) t->rows.items[t->rows.count++] = (lp_sum_row){ target, t->terms.count };
    t->touched_count = 0;
}

// A cluster is a cell of a grid, a way that the surface faces, and a side of the glass. False if there are too
// many.
static bool sort_into_clusters(tracer *r, double width)
{
    int32_t count = 0;
    memset(r->clusters, 0, sizeof r->clusters);
    LP_EACH (lp_first_landing, l, r->t->landings) {
        lp_float3 n = l->normal;
        float x = fabsf(n.x), y = fabsf(n.y), z = fabsf(n.z);
        lp_vec3 at = lp_sub3(lp_widen(l->at), r->portal->centre);
        uint64_t kind = (x >= y && x >= z ? n.x > 0
                         : y >= z         ? 2 + (n.y > 0)
                                          : 4 + (n.z > 0)) +
                        6 * (lp_dot3(at, r->portal->inward) > lp_portal_gap(&r->t->job->tracer));
        // The odd offset keeps the faces of a regular building off the cells' borders.
        at = lp_along3((lp_vec3){ 524288.37, 524288.37, 524288.37 }, at, 1 / width);
        uint64_t key = lp_hash(kind, (uint64_t)(int64_t)at.x << 42 ^ (uint64_t)(int64_t)at.y << 21 ^
                                         (uint64_t)(int64_t)at.z) |
                       1;
        size_t slot = (key >> 8) % LP_CLUSTERS;
        while (r->clusters[slot].key && r->clusters[slot].key != key) slot = (slot + 1) % LP_CLUSTERS;
        if (!r->clusters[slot].key && ++count > LP_CLUSTERS * 3 / 4) return false;
        r->clusters[slot].key = key;
        l->cluster = (int32_t)slot;
    }
    return true;
}

// Each ray's tag is its layer's row.
static bool note_landing(lp_flight *f, const lp_landing *landing, int i, lp_rgb reflected)
{
    tracer *r = f->user;
    const lp_wave *wave = &f->volley.wave;
    lp_float3 at = lp_landing_point(f->tracer, landing, wave, i, 1);
    if (lp_luminance(reflected) > 0)
        r->t->landings.items[r->t->landings.count++] =
            (lp_first_landing){ at,        landing->normal,
                                reflected, lp_landing_patch(&r->t->job->patches, landing, wave, i),
                                0,         wave->tag[i] };
    return false;
}

// The scout's tag is its ray's place in the wave.
static void note_sighting(void *user, const lp_sighting *s)
{
    tracer *r = user;
    lp_wave *wave = &r->flight.volley.wave;
    float weight = lp_luminance(s->weight), scale = 1;
    int32_t row =
        s->kind == LP_SAW_SKY ? r->t->desk.sky + lp_sky_layer(s->way, &scale) : r->t->desk.beams + s->sun;
    if (s->bounced) {
        r->t->outdoors[row - r->t->desk.beams][wave->tag[s->tag] - r->t->desk.outlooks] += weight * scale;
        return;
    }
    wave->weight[s->tag] = lp_rgb_scale(s->weight, scale);
    if (s->kind == LP_SAW_SKY) wave->tag[s->tag] = row;
    if (s->kind == LP_SAW_SUN) r->t->sunshine[s->sun] += weight;
    if (s->kind != LP_SAW_SURFACE) return;
    int32_t outlook = lp_outlook_of(r->portal, s);
    r->blocked[outlook] += weight;
    wave->tag[s->tag] = r->t->desk.outlooks + outlook;
}

static void land_what_was_found(tracer *r)
{
    lp_wave *wave = &r->flight.volley.wave;
    lp_flush_scouts(&r->scouts);
    for (int i = 0; i < wave->count; i++)
        if (wave->weight[i].g == 0) wave->face[i] = -1;
    lp_fly(&r->flight);
}

static void trace_sky(tracer *r)
{
    const lp_job *job = r->t->job;
    lp_wave *wave = &r->flight.volley.wave;
    int32_t across = r->t->sky_across;
    float each = (float)(LP_PI * lp_portal_area(r->portal) / (LP_TILE * across * across));
    for (int32_t tile = 0; tile < across * across; tile++) {
        lp_emit_tile(&r->flight.volley, &job->sources, r->t->portal, tile, across, (lp_rgb){ 0 },
                     &r->flight.stream);
        if (wave->count < LP_WAVE && tile + 1 < across * across) continue;
        job->tracer.kernels->scatter(job->tracer.scene, wave, true);
        for (int i = 0; i < wave->count; i++)
            lp_scout(&r->scouts, (lp_errand){ lp_column_get(&wave->origin, i), { each, each, each }, i, -1 },
                     lp_narrow(lp_scale3(lp_widen(lp_column_get(&wave->direction, i)), -1)));
        land_what_was_found(r);
    }
}

// The places are a Fibonacci lattice, no two of which are in line along either side.
static void trace_sun(tracer *r, lp_float3 sun)
{
    const lp_job *job = r->t->job;
    lp_volley *volley = &r->flight.volley;
    lp_wave *wave = &volley->wave;
    lp_float3 way = { -sun.x, -sun.y, -sun.z };
    int32_t rays = r->t->sun_rays, index = r->day.sun_count++;
    r->t->suns[index] = sun;
    r->t->sunshine[index] = 0;
    float each = (float)(lp_dot3(r->portal->inward, lp_widen(way)) * lp_portal_area(r->portal) / rays),
          shift = lp_random(&r->flight.stream);
    uint32_t turn = (uint32_t)lp_random_bits(&r->flight.stream);
    for (int32_t k = 0; k < rays && each > 0; k++) {
        int i = wave->count++;
        lp_float3 at =
            lp_lamp_place(&job->sources, &job->sources.lamps.items[r->t->portal],
                          2 * ((float)k + shift) / (float)rays - 1, 2 * lp_fraction(turn + k * LP_GOLDEN) - 1);
        lp_column_set(&wave->origin, i, at);
        lp_column_set(&wave->direction, i, way);
        wave->weight[i] = (lp_rgb){ 0 };
        wave->tag[i] = r->t->desk.beams + index;
        volley->dear[i] = true;
        lp_look_at_sun(&r->scouts, (lp_errand){ at, { each, each, each }, i, -1 }, sun, index, LP_BY_NO_PORTAL);
        if (wave->count < LP_WAVE && k + 1 < rays) continue;
        job->tracer.kernels->shoot(job->tracer.scene, wave, true);
        land_what_was_found(r);
    }
}

static void trace_suns(tracer *r)
{
    lp_tracing *t = r->t;
    LP_EACH (const lp_float3, station, t->almanac->stations) trace_sun(r, *station);
    lp_choose_glimpses(t);
    for (int32_t i = 0; i < t->glimpse_count; i++) trace_sun(r, t->almanac->moments.items[t->glimpses[i]].sun);
}

static void sum_layers(tracer *r)
{
    lp_tracing *t = r->t;
    for (int32_t i = 0; i < t->almanac->stations.count; i++) {
        add(t, t->desk.beams + i, 1);
        end_sum(t, t->desk.stations + i);
    }
    for (int32_t row = 0; row < t->desk.stations - t->desk.beams; row++) {
        for (int k = 0; k < LP_OUTLOOKS; k++)
            if (r->blocked[k] > 0) add(t, t->desk.outlooks + k, (float)(t->outdoors[row][k] / r->blocked[k]));
        memset(t->outdoors[row], 0, sizeof t->outdoors[row]);
        end_sum(t, t->desk.beams + row);
    }
}

// Also finds what each cluster needs. A station's share is of the light of a sun that shines well in.
static void sum_landings(tracer *r)
{
    lp_tracing *t = r->t;
    float flux = 0, sky_rays = (float)(LP_TILE * t->sky_across * t->sky_across);
    for (const lp_first_landing *l = t->landings.items, *end = l + t->landings.count; l < end; l++) {
        if (l->patch >= 0) add(t, l->patch, lp_luminance(l->reflected));
        add(t, t->desk.clusters + l->cluster, lp_luminance(l->reflected));
        flux += lp_luminance(l->reflected);
        r->clusters[l->cluster].count++;
        bool of_sun = l->row >= t->desk.beams && l->row < t->desk.sky;
        if (!of_sun) r->clusters[l->cluster].need += 4 / sky_rays;
        if (l + 1 < end && l[1].row == l->row) continue;
        for (int32_t i = 0; of_sun && i < t->touched_count; i++) {
            cluster *c = t->touched[i] >= t->desk.clusters ? &r->clusters[t->touched[i] - t->desk.clusters] : NULL;
            if (c)
                c->need =
                    fmaxf(c->need, t->amounts[t->touched[i]] /
                                       (flux + 0.02F * (float)(lp_portal_area(r->portal) * r->portal->passes)));
        }
        end_sum(t, l->row);
        flux = 0;
    }
}

static bool deposit(lp_flight *f, const lp_landing *landing, int i, lp_rgb reflected)
{
    lp_tracing *t = ((tracer *)f->user)->t;
    int32_t patch = lp_landing_patch(&t->job->patches, landing, &f->volley.wave, i);
    if (patch >= 0) add(t, patch, lp_luminance(reflected));
    return true;
}

// Its paths start from its own landings, so none starts behind a wall.
static void trace_cluster(tracer *r, const cluster *c, int32_t paths)
{
    lp_tracing *t = r->t;
    lp_wave *wave = &r->flight.volley.wave;
    uint64_t start = lp_random_bits(&r->flight.stream);
    float shift = lp_random(&r->flight.stream);
    for (int32_t k = 0; k < paths; k++) {
        uint64_t pick = (uint64_t)(uint32_t)((start >> 32) + k * LP_KRONECKER_U) * (uint64_t)c->count >> 32;
        const lp_first_landing *l = &t->landings.items[t->order.items[c->first + pick]];
        int i = wave->count++;
        lp_column_set(&wave->origin, i, l->at);
        lp_column_set(&wave->direction, i, l->normal);
        wave->exponent[i] = LP_MATT;
        wave->u[i] = ((float)k + shift) / (float)paths;
        wave->v[i] = lp_fraction((uint32_t)start + k * LP_GOLDEN);
        wave->weight[i] = lp_rgb_scale(l->reflected, 1 / (lp_luminance(l->reflected) * (float)paths));
        r->flight.volley.dear[i] = false;
        if (wave->count < LP_WAVE && k + 1 < paths) continue;
        t->job->tracer.kernels->scatter(t->job->tracer.scene, wave, false);
        lp_fly(&r->flight);
    }
    end_sum(t, t->desk.clusters + (int32_t)(c - r->clusters));
}

static void trace_clusters(tracer *r)
{
    lp_tracing *t = r->t;
    double needs = 0;
    int32_t end = 0;
    for (cluster *c = r->clusters; c < r->clusters + LP_CLUSTERS; c++) {
        c->first = end += c->count;
        needs += c->need;
    }
    for (int32_t i = 0; i < t->landings.count; i++)
        t->order.items[--r->clusters[t->landings.items[i].cluster].first] = i;
    r->flight.land = deposit;
    for (const cluster *c = r->clusters; c < r->clusters + LP_CLUSTERS; c++)
        if (c->count > 0) trace_cluster(r, c, LEAST_PATHS + (int32_t)(t->paths * c->need / (needs + 1e-30)));
}

// The sums are worked from the last to the first.
void lp_trace_portal(lp_tracing *t)
{
    const lp_job *job = t->job;
    uint64_t stream = lp_hash(job->options->seed, (uint64_t)t->portal);
    tracer r = { .t = t,
                 .portal = &job->day.portals.items[t->portal],
                 .flight = { .tracer = &job->tracer, .stream = stream, .land = note_landing, .user = &r },
                 .day = job->day,
                 .scouts = { .day = &r.day, .report = note_sighting, .user = &r, .stream = lp_hash(stream, 1) } };
    r.scouts.suns_each = (int32_t)(SUNS_EACH / pow(lp_clamp(r.portal->openness, 0.5, 1), 2));
    t->landings.count = t->rows.count = t->terms.count = 0;
    r.day.suns = t->suns;
    r.day.sun_count = 0;
    trace_suns(&r);
    trace_sky(&r);
    for (double width = CLUSTER_WIDTH * job->patches.size; !sort_into_clusters(&r, width);) width *= 1.4;
    sum_layers(&r);
    sum_landings(&r);
    trace_clusters(&r);
}
