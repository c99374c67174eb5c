// Evens out the probes' noise by letting light flow along their ties. It flows less between two that are placed
// differently, or that differ by more than their noise explains; so it fades away as the rays grow in number.
// Every layer flows alike, so they still add up.
#include "solve/probes/smoothing.h"

enum { PROBES_IN_TASK = 1024, OPEN_PASSES = 10 };

// The figures gave the least error against converged pictures.
typedef struct manner {
    float of_nearness, of_shade; // the weights of those misfits
    float tolerance, fading;     // at first, and what each pass leaves of it
    int passes;                  // an even number
} manner;

static const manner for_gathered = { 50, 0.05F, 2.2F, 0.75F, 10 }, for_linked = { 300, 0.5F, 3.5F, 0.7F, 6 };

// A probe's two halves, and their mean's variance before any smoothing.
typedef struct reading {
    float halves[2], variance;
} reading;

typedef struct smoother {
    const lp_probe_list *probes;
    const lp_tally *tallies;
    float (*conductances)[LP_TIES];
    const reading *from;
    reading *to;
    const lp_rgb *lux_from;
    lp_rgb *lux_to;
    const manner *manner;
    int32_t layers;
    float tolerance; // the square of how many standard deviations halve the flow
} smoother;

static void find_conductances(void *context, int index)
{
    const smoother *s = context;
    for (int32_t i = index * PROBES_IN_TASK; i < lp_min_int((index + 1) * PROBES_IN_TASK, s->probes->count); i++) {
        const lp_probe *a = &s->probes->items[i];
        const lp_tally *p = &s->tallies[i];
        s->to[i] = (reading){ { p->halves[0], p->halves[1] }, fmaxf(p->noise / p->rays, lp_tally_variance(p)) };
        for (int k = 0; k < a->tie_count; k++) {
            const lp_tally *q = &s->tallies[a->ties[k]];
            float step = (p->nearness - q->nearness) / (1.05F - fmaxf(p->nearness, q->nearness));
            float misfit =
                a->misfits[k] + s->manner->of_nearness * step * step +
                s->manner->of_shade * lp_shade_misfit(p->direct, q->direct, (p->halves[0] + q->halves[1]) / 2);
            s->conductances[i][k] = 2 * q->rays / ((1 + misfit) * (p->rays + q->rays));
        }
    }
}

// Where nothing is near, light changes slowly and the least blotch shows. So the last passes go on there alone.
static void keep_to_the_open(void *context, int index)
{
    const smoother *s = context;
    for (int32_t i = index * PROBES_IN_TASK; i < lp_min_int((index + 1) * PROBES_IN_TASK, s->probes->count); i++) {
        const lp_probe *probe = &s->probes->items[i];
        for (int k = 0; k < probe->tie_count; k++)
            s->conductances[i][k] *= (float)lp_clamp(
                (0.18 - fmaxf(s->tallies[i].nearness, s->tallies[probe->ties[k]].nearness)) / 0.08, 0, 1);
    }
}

static void smooth_some(void *context, int index)
{
    const smoother *s = context;
    for (int32_t i = index * PROBES_IN_TASK; i < lp_min_int((index + 1) * PROBES_IN_TASK, s->probes->count); i++) {
        const lp_probe *probe = &s->probes->items[i];
        const reading own = s->from[i];
        float flows[LP_TIES], total = 0, doubt = 0, gains[2] = { 0 };
        for (int k = 0; k < probe->tie_count; k++) {
            const reading *other = &s->from[probe->ties[k]];
            float first = other->halves[0] - own.halves[0], second = other->halves[1] - own.halves[1];
            float allowed = s->tolerance * (own.variance + other->variance) + 1e-30F;
            total += flows[k] =
                s->conductances[i][k] * allowed / (allowed + (first + second) * (first + second) / 4);
            gains[0] += flows[k] * first;
            doubt += flows[k] * (other->variance - own.variance);
            gains[1] += flows[k] * second;
        }
        // A fixed divisor keeps the flow the same both ways, so that a bright speck is spread and not lost.
        float scale = 1 / fmaxf(total + 0.5F, 6.5F);
        s->to[i] = (reading){ { own.halves[0] + scale * gains[0], own.halves[1] + scale * gains[1] },
                              own.variance + scale * doubt };
        if (!s->lux_to) continue;
        lp_rgb *to = s->lux_to + (size_t)i * s->layers;
        for (int32_t layer = 0; layer < s->layers; layer++)
            to[layer] = lp_rgb_scale(s->lux_from[(size_t)i * s->layers + layer], 1 - total * scale);
        for (int k = 0; k < probe->tie_count; k++)
            for (int32_t layer = 0; layer < s->layers; layer++)
                lp_rgb_add(&to[layer], lp_rgb_scale(s->lux_from[(size_t)probe->ties[k] * s->layers + layer],
                                                    flows[k] * scale));
    }
}

bool lp_smooth_probes(const lp_probe_list *probes, lp_tally *tallies, lp_rgb *lux, int32_t layers, bool linked,
                      float leeway, const lp_job *job)
{
    lp_arena arena = lp_arena_on(&job->arena.allocator);
    int32_t count = probes->count, tasks = (count + PROBES_IN_TASK - 1) / PROBES_IN_TASK;
    reading *both[2] = { LP_NEW(&arena, reading, count), LP_NEW(&arena, reading, count) };
    lp_rgb *both_lux[2] = { lux, lux ? LP_NEW(&arena, lp_rgb, (size_t)count * layers) : NULL };
    smoother s = {
        probes,        tallies,          lp_arena_allocate(&arena, (size_t)count, sizeof *s.conductances),
        .to = both[0], .layers = layers, .manner = linked ? &for_linked : &for_gathered
    };
    bool done = !arena.failed;
    if (done) lp_run_tasks(&job->options->tasks, tasks, find_conductances, &s);
    for (int pass = 0; pass < s.manner->passes + (lux ? OPEN_PASSES : 0) && done; pass++) {
        s.tolerance =
            leeway * s.manner->tolerance * powf(s.manner->fading, (float)lp_min_int(pass, s.manner->passes - 1));
        if (pass == s.manner->passes) lp_run_tasks(&job->options->tasks, tasks, keep_to_the_open, &s);
        s.from = both[pass % 2];
        s.to = both[!(pass % 2)];
        s.lux_from = both_lux[pass % 2];
        s.lux_to = both_lux[!(pass % 2)];
        lp_run_tasks(&job->options->tasks, tasks, smooth_some, &s);
    }
    for (int32_t i = 0; i < count && done; i++)
        for (int half = 0; half < 2; half++) tallies[i].halves[half] = both[0][i].halves[half];
    lp_arena_clear(&arena);
    return done;
}
