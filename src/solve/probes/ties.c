// Ties each probe to the nearest of those around it that lie as it does, and that it can see.
#include "solve/probes/probes.h"

// In the two probes' widths together.
#define LONGEST_TIE 1.8F

// These weights gave the least error against converged pictures.
#define MISFIT_OF_DISTANCE 0.28F
#define MISFIT_OF_SLOTS 100.0F
#define MISFIT_OF_BEND 8.0F

enum { PROBES_IN_TASK = 16 * (LP_WAVE / LP_TIES) };

typedef struct tier {
    const lp_tracer *tracer;
    const lp_probe_list *probes;
    void (*offer)(const void *user, lp_probe *probe);
    const void *user;
} tier;

void lp_sight_line(lp_links *links, int i, lp_float3 a, lp_float3 a_normal, lp_float3 b, lp_float3 b_normal)
{
    lp_float3 apart = lp_step3(b, a, -1);
    float rise = fminf(sqrtf(lp_inner3(apart, apart) * (1.001F - lp_inner3(a_normal, b_normal))) / 2, 0.01F);
    lp_column_set(&links->wave.origin, i, lp_step3(a, a_normal, rise));
    lp_column_set(&links->emitter, i, lp_step3(b, b_normal, rise));
    links->wave.strength[i] = 1;
}

void lp_offer_tie(lp_probe *probe, int32_t other, float misfit)
{
    float *misfits = probe->misfits;
    if (probe->tie_count == LP_TIES && misfit >= misfits[LP_TIES - 1]) return;
    int at = probe->tie_count < LP_TIES ? probe->tie_count++ : LP_TIES - 1;
    for (; at > 0 && misfits[at - 1] > misfit; at--) {
        misfits[at] = misfits[at - 1];
        probe->ties[at] = probe->ties[at - 1];
    }
    misfits[at] = misfit;
    probe->ties[at] = other;
}

void lp_offer_neighbour(lp_probe *probe, const lp_probe_list *probes, int32_t other)
{
    const lp_probe *near = &probes->items[other];
    if (near == probe || !lp_lie_alike(probe->position, probe->normal, near->position, near->normal, 0.7F,
                                       LONGEST_TIE * (probe->width + near->width)))
        return;
    lp_float3 apart = lp_step3(near->position, probe->position, -1);
    lp_offer_tie(probe, other,
                 MISFIT_OF_DISTANCE * lp_inner3(apart, apart) / (probe->width * near->width) +
                     MISFIT_OF_SLOTS * lp_slot_misfit(probe->clearance, near->clearance) +
                     MISFIT_OF_BEND * (1 - lp_inner3(probe->normal, near->normal)));
}

static void tie_some(void *context, int index)
{
    const tier *t = context;
    lp_probe *all = t->probes->items, *end = all + lp_min_int((index + 1) * PROBES_IN_TASK, t->probes->count);
    lp_links links = { 0 };
    for (lp_probe *first = all + (size_t)index * PROBES_IN_TASK, *next = first; first < end; first = next) {
        for (links.wave.count = 0; next < end && links.wave.count + LP_TIES <= LP_WAVE; next++) {
            t->offer(t->user, next);
            for (int k = 0; k < next->tie_count; k++)
                lp_sight_line(&links, links.wave.count++, next->position, next->normal,
                              all[next->ties[k]].position, all[next->ties[k]].normal);
        }
        t->tracer->kernels->shadow(t->tracer->scene, &links, false);
        const int32_t *face = links.wave.face;
        for (lp_probe *probe = first; probe < next; probe++) {
            int listed = probe->tie_count;
            probe->tie_count = 0;
            for (int k = 0; k < listed; k++) {
                probe->misfits[probe->tie_count] = probe->misfits[k];
                probe->ties[probe->tie_count] = probe->ties[k];
                probe->tie_count += *face++ < 0;
            }
        }
    }
}

lp_status lp_tie_probes(const lp_probe_list *probes, lp_job *job, void (*offer)(const void *user, lp_probe *probe),
                        const void *user, lp_error *error)
{
    tier t = { &job->tracer, probes, offer, user };
    return lp_job_run(job, (probes->count + PROBES_IN_TASK - 1) / PROBES_IN_TASK, tie_some, &t, probes->count,
                      error);
}
