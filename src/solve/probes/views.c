// What is outside each window, found once. A picture has millions of rays that end at a portal, and a scout for
// each would cost more than all the rest. A hole with no glass may be crossed by anything, so it keeps its scouts.
#include "base/hash.h"
#include "base/status.h"
#include "solve/probes/probes.h"
#include "solve/scouts.h"

// For each cell of a view, at least; and the most cells along a side of its portal and across its directions.
enum { SCOUTS_EACH = 4, MOST_PLACES = 6, MOST_WAYS = 96 };

typedef struct viewer {
    const lp_job *job;
    const lp_indices *lamps; // the portals' own
    const int32_t *scouts;   // for each cell of theirs
    int32_t *first_task;
} viewer;

typedef struct finder {
    const lp_daylight *day;
    lp_rgb *cells;
} finder;

static void add_finding(void *user, const lp_sighting *sighting)
{
    const finder *f = user;
    lp_rgb_add(&f->cells[sighting->tag], lp_sighted_light(f->day, sighting));
}

// A task is one place on one portal. A cell at the rim of the disc of directions takes those of its own that are
// in it.
static void look_out(void *context, int task)
{
    const viewer *v = context;
    int32_t index = 0;
    while (v->first_task[index + 1] <= task) index++;
    const lp_lamp *lamp = &v->job->sources.lamps.items[v->lamps->items[index]];
    const lp_portal *p = lamp->portal;
    int32_t place = task - v->first_task[index], row = place / p->view.places, ways = p->view.ways,
            count = v->scouts[index];
    finder f = { &v->job->day, p->view.cells + (size_t)place * ways * ways };
    lp_scouts scouts = {
        .day = f.day, .report = add_finding, .user = &f, .stream = lp_hash(lamp->seed, (uint64_t)place)
    };
    for (int32_t cell = 0; cell < ways * ways; cell++) {
        uint64_t bits = lp_random_bits(&scouts.stream);
        int32_t band = cell / ways;
        for (uint32_t k = 0; k < (uint32_t)count; k++) {
            float x = 2 * ((float)(place % p->view.places) + lp_fraction((uint32_t)bits + k * LP_KRONECKER_U)) /
                          (float)p->view.places -
                      1;
            float y = 2 * ((float)row + lp_fraction((uint32_t)(bits >> 32) + k * LP_KRONECKER_V)) /
                          (float)p->view.places -
                      1;
            double across =
                2 * (cell % ways + lp_fraction((uint32_t)(bits >> 16) + k * LP_GOLDEN)) / (double)ways - 1;
            double up = 2 * (band + (k + (double)lp_random(&scouts.stream)) / count) / ways - 1;
            double inside = 1 / lp_max(sqrt(across * across + up * up) * 1.001, 1),
                   out = sqrt(1 - (across * across + up * up) * inside * inside);
            lp_vec3 way = lp_along3(lp_along3(lp_scale3(p->inward, -out), p->axes[0], across * inside), p->axes[1],
                                    up * inside);
            float share = 1 / (float)count;
            lp_scout(&scouts,
                     (lp_errand){ lp_lamp_place(&v->job->sources, lamp, x, y), { share, share, share }, cell, -1 },
                     lp_narrow(way));
        }
    }
    lp_flush_scouts(&scouts);
}

lp_status lp_find_views(lp_job *job, double scouts, lp_error *error)
{
    lp_indices lamps = { 0 };
    double roots = 0;
    LP_EACH (const lp_lamp, lamp, job->sources.lamps) {
        if (!lamp->portal || lamp->sun || !lamp->portal->glazed) continue;
        LP_PUSH(&job->arena, &lamps, (int32_t)(lamp - job->sources.lamps.items));
        roots += sqrtf(lp_luminance(lamp->emitter.lumens));
    }
    int32_t *each = LP_NEW(&job->arena, int32_t, lamps.count),
            *first_task = LP_NEW(&job->arena, int32_t, lamps.count + 1);
    for (int32_t i = 0; i < lamps.count && !job->arena.failed; i++) {
        const lp_lamp *lamp = &job->sources.lamps.items[lamps.items[i]];
        double own = scouts * sqrtf(lp_luminance(lamp->emitter.lumens)) / roots, cells = own / SCOUTS_EACH;
        // An even number of directions puts the horizon between two cells.
        int places = (int)lp_clamp(sqrt(sqrt(cells) / 20), 1, MOST_PLACES),
            ways = 2 * (int)lp_clamp(sqrt(cells) / places / 2, 3, MOST_WAYS / 2.0);
        lamp->portal->view =
            (lp_view_out){ LP_NEW(&job->arena, lp_rgb, places * places * ways * ways), places, ways };
        each[i] = (int32_t)lp_max(own / (places * places * ways * ways), SCOUTS_EACH);
        first_task[i + 1] = first_task[i] + places * places;
    }
    if (job->arena.failed) return LP_OUT_OF_MEMORY(error);
    viewer v = { job, &lamps, each, first_task };
    lp_job_begin_round(job, scouts);
    return lp_job_run(job, first_task[lamps.count], look_out, &v, scouts, error);
}
