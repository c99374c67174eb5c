// Evens out the probes' noise by letting light flow along their ties. It flows less where two differ by more than
// their noise explains, so it fades away as the rays grow in number. Every layer flows alike, so they still add up.
#include "solve/picture/lighting.h"

#include <stdlib.h>

static float E(const char *n, float d) { return getenv(n) ? (float)atof(getenv(n)) : d; }

enum { PROBES_IN_TASK = 1024 };

typedef struct smoother {
    const lp_probes *probes;
    const lp_tally *from;
    lp_tally *to;
    const lp_rgb *lux_from;
    lp_rgb *lux_to;
    int32_t layers;
    float tolerance; // the square of how many standard deviations halve the flow
    float bend;
} smoother;

static float flow_between(const smoother *s, int32_t own, int32_t other)
{
    const lp_probe *a = &s->probes->list.items[own], *b = &s->probes->list.items[other];
    const lp_tally *p = &s->from[own], *q = &s->from[other];
    float step = (p->halves[0] + p->halves[1] - q->halves[0] - q->halves[1]) / 2;
    float allowed = s->tolerance * (p->noise / p->rays + q->noise / q->rays) + 1e-30F;
    lp_float3 apart = lp_step3(a->position, b->position, -1);
    float misfit = 0.2F * lp_inner3(apart, apart) / (a->width * a->width) + s->bend * (1 - lp_inner3(a->normal, b->normal));
    return allowed / (allowed + step * step) / (1 + misfit) * 2 * q->rays / (p->rays + q->rays);
}

static void smooth_some(void *context, int index)
{
    const smoother *s = context;
    for (int32_t i = index * PROBES_IN_TASK; i < lp_min_int((index + 1) * PROBES_IN_TASK, s->probes->list.count); i++) {
        const lp_probe *probe = &s->probes->list.items[i];
        float flows[LP_TIES], total = 0;
        for (int k = 0; k < probe->tie_count; k++) total += flows[k] = flow_between(s, i, probe->ties[k]);
        // A fixed divisor keeps the flow the same both ways, so that a bright speck is spread and not lost.
        float scale = 1 / fmaxf(total + 0.5F, 7), kept = 1 - total * scale;
        lp_tally tally = s->from[i];
        for (int half = 0; half < 2; half++) {
            tally.halves[half] *= kept;
            for (int k = 0; k < probe->tie_count; k++) tally.halves[half] += flows[k] * scale * s->from[probe->ties[k]].halves[half];
        }
        s->to[i] = tally;
        if (!s->lux_to) continue;
        lp_rgb *to = s->lux_to + (size_t)i * s->layers;
        for (int32_t layer = 0; layer < s->layers; layer++) to[layer] = lp_rgb_scale(s->lux_from[(size_t)i * s->layers + layer], kept);
        for (int k = 0; k < probe->tie_count; k++)
            for (int32_t layer = 0; layer < s->layers; layer++)
                lp_rgb_add(&to[layer], lp_rgb_scale(s->lux_from[(size_t)probe->ties[k] * s->layers + layer], flows[k] * scale));
    }
}

bool lp_smooth_probes(const lp_probes *probes, lp_tally *tallies, lp_rgb *lux, int32_t layers, const lp_job *job)
{
    lp_arena arena = lp_arena_on(&job->arena.allocator);
    int32_t count = probes->list.count;
    lp_tally *both[2] = { tallies, LP_NEW(&arena, lp_tally, count) };
    lp_rgb *both_lux[2] = { lux, lux ? LP_NEW(&arena, lp_rgb, (size_t)count * layers) : NULL };
    int passes = (int)E("PASSES", 8);
    float tolerance = E("TOL", 4);
    for (int pass = 0; pass < passes && !arena.failed; pass++, tolerance *= E("FADE", 0.6F)) {
        smoother s = { probes, both[pass % 2], both[!(pass % 2)], both_lux[pass % 2], both_lux[!(pass % 2)], layers, tolerance, E("BEND", 30) };
        lp_run_tasks(&job->options->tasks, (count + PROBES_IN_TASK - 1) / PROBES_IN_TASK, smooth_some, &s);
    }
    bool done = !arena.failed;
    lp_arena_clear(&arena);
    return done;
}
