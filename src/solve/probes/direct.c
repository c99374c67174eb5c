#include "base/sort.h"
#include "light/gloss.h"
#include "solve/probes/probes.h"

#include <string.h>

// In metres: the half width of a lamp whose shadows are still sharp, and how far off the sun is taken to be.
#define SMALL 0.06F
#define SUN_DISTANCE 1e6F

// About as many as a pixel takes, of a building that has more.
enum { MOST_NEAR = 32, SAMPLED = 16 };

static bool is_small(const lp_lamp *lamp)
{
    return lamp->shape == LP_LAMP_POINT || lamp->shape == LP_LAMP_NEAR ||
           (lamp->half_width < SMALL && lamp->half_height < SMALL && lamp->door_depth == 0);
}

static float distance2_between(lp_float3 a, lp_float3 b)
{
    return lp_inner3(lp_step3(a, b, -1), lp_step3(a, b, -1));
}

// The distance within which a lamp has that many others.
static float reach_around(const lp_sources *sources, const lp_lamp *lamp)
{
    float nearest[MOST_NEAR];
    for (int k = 0; k < MOST_NEAR; k++) nearest[k] = INFINITY;
    LP_EACH (const lp_lamp, other, sources->lamps) {
        float distance2 = distance2_between(lamp->emitter.position, other->emitter.position);
        int at = MOST_NEAR - 1;
        if (other == lamp || !is_small(other) || distance2 >= nearest[at]) continue;
        for (; at > 0 && nearest[at - 1] > distance2; at--) nearest[at] = nearest[at - 1];
        nearest[at] = distance2;
    }
    return sqrtf(nearest[MOST_NEAR - 1]);
}

void lp_choose_sharp_lamps(lp_sources *sources)
{
    double reaches[SAMPLED];
    lp_numbers list = { reaches, 0, SAMPLED };
    for (; list.count < SAMPLED && sources->lamps.count > 0; list.count++)
        reaches[list.count] = lp_min(
            reach_around(sources, &sources->lamps.items[(int64_t)list.count * sources->lamps.count / SAMPLED]),
            1e9);
    lp_sort_distinct(&list, -1);
    LP_EACH (lp_lamp, lamp, sources->lamps)
        lamp->sharp_within = is_small(lamp) ? (float)lp_max(reaches[SAMPLED / 2], 1) : 0;
}

static float highlight(const lp_glance *g, lp_float3 toward, float blur)
{
    return lp_highlight(lp_triple(g->normal.x, g->normal.y, g->normal.z),
                        lp_triple(-g->way.x, -g->way.y, -g->way.z), lp_triple(toward.x, toward.y, toward.z),
                        g->roughness, LP_GLOSS, blur);
}

typedef struct shiner {
    const lp_tracer *tracer;
    const lp_glance *glances;
    lp_links *links;
    lp_take_direct *take;
    void *user;
    int count;
} shiner;

// A broad lamp's light comes by the probes, and here it gives only its highlight.
static void shine(const shiner *s, const lp_lamp *lamp, lp_float3 place, float level)
{
    lp_links *links = s->links;
    lp_wave *wave = &links->wave;
    const int count = s->count;
    for (int i = 0; i < count; i++) {
        lp_column_set(&links->emitter, i, place);
        lp_column_set(&links->axis, i, lamp->emitter.axis);
        wave->exponent[i] = lamp->emitter.exponent;
    }
    s->tracer->kernels->shine(links);
    for (int i = 0; i < count && lamp->sharp_within == 0; i++)
        if (s->glances[i].roughness == 0) wave->strength[i] = 0;
    s->tracer->kernels->shadow(s->tracer->scene, links, true);
    float size = lamp->sun ? 0.0047F * SUN_DISTANCE
                           : fmaxf((float)lamp->light->radius, (lamp->half_width + lamp->half_height) / 2);
    for (int i = 0; i < count; i++) {
        float lux = wave->strength[i] * level;
        if (lux <= 0 || (wave->face[i] >= 0 && !lp_is_pane(s->tracer, wave->face[i]))) continue;
        if (wave->face[i] >= 0) lux *= lp_tracer_transmittance(s->tracer, links, i, 0);
        const lp_glance *g = &s->glances[i];
        lp_float3 toward = lp_column_get(&wave->direction, i);
        if (lamp->table) lux *= (float)lp_lamp_shape_toward(lamp, lp_scale3(lp_widen(toward), -1));
        float distance2 = distance2_between(place, g->position),
              share = lamp->sharp_within > 0 ? lp_sharp_share(lamp, distance2) : 0;
        float gleam = g->roughness > 0
                          ? highlight(g, toward, size / sqrtf(distance2)) * (lamp->sharp_within > 0 ? share : 1)
                          : 0;
        s->take(s->user, i, lamp->layer, lp_rgb_scale(lamp->emitter.lumens, lux * share),
                lp_rgb_scale(lamp->emitter.lumens, lux * gleam));
    }
}

void lp_shine_on(const lp_job *job, const lp_moment *moment, int32_t layer, const lp_glance *glances, int count,
                 lp_links *links, lp_take_direct *take, void *user)
{
    const shiner s = { &job->tracer, glances, links, take, user, count };
    lp_box3 box = LP_EMPTY_BOX3;
    bool glossy = false;
    for (int i = 0; i < count; i++) {
        bool lit = glances[i].surface >= LP_GROUND;
        lp_column_set(&links->wave.origin, i, lit ? glances[i].position : (lp_float3){ 0 });
        lp_column_set(&links->normal, i, lit ? glances[i].normal : (lp_float3){ 0 });
        if (lit) box = lp_box3_with(box, lp_widen(glances[i].position));
        glossy |= glances[i].roughness > 0;
    }
    links->wave.count = count;
    if (box.min.x > box.max.x) return;

    const lp_sky *sky = &moment->outdoors.sky;
    if (sky->direct_normal_lux > 0 && (layer == LP_EVERY_LAYER || layer == moment->layers - 1)) {
        lp_lamp sun = { .emitter = { .exponent = LP_BARE_LAMP, .lumens = moment->sun_hue },
                        .sun = true,
                        .layer = moment->layers - 1,
                        .sharp_within = 1e18F };
        shine(&s, &sun, lp_narrow(lp_scale3(sky->sun, SUN_DISTANCE)),
              (float)(4 * LP_PI * sky->direct_normal_lux) * SUN_DISTANCE * SUN_DISTANCE);
    }
    const lp_sources *sources = &job->sources;
    for (int32_t i = 0; i < sources->lamps.count && moment->lamps; i++) {
        const lp_lamp *lamp = &sources->lamps.items[i];
        if (layer != LP_EVERY_LAYER && layer != lamp->layer) continue;
        lp_vec3 at = lp_widen(lamp->emitter.position);
        // Among many broad lamps, only the near ones gleam.
        double reach = lamp->sharp_within > 0             ? lamp->sharp_within
                       : !glossy                          ? -1
                       : sources->lamps.count > MOST_NEAR ? 8
                                                          : INFINITY;
        if (lp_max(lp_box3_gap(box, (lp_box3){ at, at }), 0) < reach)
            shine(&s, lamp, lp_lamp_place(sources, lamp, 0, 0), lamp->light->at_dusk ? moment->dusk_level : 1);
    }
}

typedef struct probe_shiner {
    const lp_job *job;
    const lp_probe_list *probes;
    const lp_moment *moment;
    lp_rgb *lux;
} probe_shiner;

static void take_at_probe(void *user, int glance, int32_t layer, lp_rgb lux, lp_rgb gleam)
{
    const probe_shiner *s = user;
    (void)gleam;
    lp_rgb_add(s->lux + (s->moment->apart ? glance * s->moment->layers + layer : glance), lux);
}

static void shine_on_some(void *context, int index)
{
    probe_shiner s = *(const probe_shiner *)context;
    lp_glance glances[LP_WAVE];
    lp_links links = { 0 };
    int32_t first = index * LP_WAVE, count = lp_min_int(LP_WAVE, s.probes->count - first);
    size_t each = s.moment->apart ? (size_t)s.moment->layers : 1;
    s.lux = memset(s.lux + first * each, 0, count * each * sizeof *s.lux);
    for (int i = 0; i < count; i++)
        glances[i] =
            (lp_glance){ s.probes->items[first + i].position, s.probes->items[first + i].normal, .surface = 0 };
    lp_shine_on(s.job, s.moment, LP_EVERY_LAYER, glances, count, &links, take_at_probe, &s);
}

void lp_shine_on_probes(const lp_job *job, const lp_probe_list *probes, const lp_moment *moment, lp_rgb *lux)
{
    probe_shiner s = { job, probes, moment, lux };
    lp_run_tasks(&job->options->tasks, (probes->count + LP_WAVE - 1) / LP_WAVE, shine_on_some, &s);
}
