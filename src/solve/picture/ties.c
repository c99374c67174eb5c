// Ties each probe to the nearest of those around it that lie as it does, and that it can see.
#include "solve/picture/probes.h"

// In the two probes' widths together.
#define LONGEST_TIE 1.8F

// These weights gave the least error against converged pictures.
#define MISFIT_OF_DISTANCE 0.28F
#define MISFIT_OF_SLOTS 100.0F
#define MISFIT_OF_BEND 8.0F

enum { PROBES_IN_TASK = 16 * (LP_WAVE / LP_TIES) };

typedef struct tier {
    const lp_tracer *tracer;
    const lp_probes *probes;
} tier;

static void list_neighbours(const lp_probes *probes, lp_probe *probe)
{
    float *misfits = probe->misfits;
    int32_t own = lp_block_at(probes, probe->x, probe->y);
    for (int k = 0; k < 9; k++) {
        int column = own % probes->columns + k % 3 - 1, row = own / probes->columns + k / 3 - 1;
        if (column < 0 || row < 0 || column == probes->columns || row == probes->rows) continue;
        const lp_block *block = &probes->blocks[row * probes->columns + column];
        for (int32_t i = block->first; i < block->first + block->count; i++) {
            const lp_probe *other = &probes->list.items[i];
            if (other == probe || !lp_lie_alike(probe->position, probe->normal, other->position, other->normal,
                                                0.7F, LONGEST_TIE * (probe->width + other->width)))
                continue;
            lp_float3 apart = lp_step3(other->position, probe->position, -1);
            float misfit = MISFIT_OF_DISTANCE * lp_inner3(apart, apart) / (probe->width * other->width) +
                           MISFIT_OF_SLOTS * lp_slot_misfit(probe->clearance, other->clearance) +
                           MISFIT_OF_BEND * (1 - lp_inner3(probe->normal, other->normal));
            if (probe->tie_count == LP_TIES && misfit >= misfits[LP_TIES - 1]) continue;
            int at = probe->tie_count < LP_TIES ? probe->tie_count++ : LP_TIES - 1;
            for (; at > 0 && misfits[at - 1] > misfit; at--) {
                misfits[at] = misfits[at - 1];
                probe->ties[at] = probe->ties[at - 1];
            }
            misfits[at] = misfit;
            probe->ties[at] = i;
        }
    }
}

static void tie_some(void *context, int index)
{
    const tier *t = context;
    lp_probe *all = t->probes->list.items,
             *end = all + lp_min_int((index + 1) * PROBES_IN_TASK, t->probes->list.count);
    lp_links links = { 0 };
    for (lp_probe *first = all + (size_t)index * PROBES_IN_TASK, *next = first; first < end; first = next) {
        for (links.wave.count = 0; next < end && links.wave.count + LP_TIES <= LP_WAVE; next++) {
            list_neighbours(t->probes, next);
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

lp_status lp_probes_tie(lp_probes *probes, lp_stage *stage, lp_error *error)
{
    tier t = { &stage->job.tracer, probes };
    return lp_job_run(&stage->job, (probes->list.count + PROBES_IN_TASK - 1) / PROBES_IN_TASK, tie_some, &t,
                      probes->list.count, error);
}
