// Shares the effort among the portals, and keeps what their tracing finds.
#include "base/status.h"
#include "solve/emission.h"
#include "solve/year/tracing.h"

#include <string.h>

// For a window of USUAL_AREA that lights a room by itself.
#define USUAL_AREA 6.0
#define SKY_RAYS 30000.0
#define SUN_RAYS 200.0 // for each of up to USUAL_STATIONS; more of them share as many
#define USUAL_STATIONS 700.0
#define PATHS 50000.0

// The transfers of that many such windows fill about 500 MB.
#define MOST_EFFORT 200.0

lp_desk_plan lp_plan_desk(const lp_job *job, const lp_almanac *almanac)
{
    lp_desk_plan d = { .clusters = job->patches.count };
    d.outlooks = d.clusters + LP_CLUSTERS;
    d.beams = d.outlooks + LP_OUTLOOKS;
    d.sky = d.beams + almanac->stations.count + LP_MOST_GLIMPSES;
    d.stations = d.sky + LP_SKY_LAYERS;
    d.size = d.stations + almanac->stations.count + 1; // the last too has a next
    return d;
}

// Among many portals, most places are lit by several, and their errors average out. Light that has bounced
// outdoors is noisier.
static double share_of(const lp_daylight *day, const lp_portal *p)
{
    double crowd = lp_clamp(pow(day->portals.count / 2.0, -0.25), 0.5, 1);
    double hemmed_in = lp_clamp(0.64 / (p->openness * p->openness + 1e-9), 1, 3);
    return crowd * hemmed_in * pow(lp_portal_area(p) / USUAL_AREA, 0.6) * lp_max(sqrt(p->relevance), 0.02);
}

static bool make_room(lp_tracing *t, int32_t portal, double effort, lp_arena *arena)
{
    t->portal = portal;
    t->sky_across = lp_max_int((int32_t)sqrt(SKY_RAYS * effort / LP_TILE), 4);
    t->sun_rays =
        (int32_t)(SUN_RAYS * effort * USUAL_STATIONS / lp_max(t->almanac->stations.count, USUAL_STATIONS)) + 8;
    t->paths = (int32_t)(PATHS * effort);
    int32_t sky = LP_TILE * t->sky_across * t->sky_across,
            landings = sky + t->sun_rays * (t->desk.sky - t->desk.beams);
    t->landings.count = t->rows.count = t->terms.count = 0;
    return LP_RESERVE(arena, &t->landings, landings) && LP_RESERVE(arena, &t->order, landings) &&
           LP_RESERVE(arena, &t->rows, sky + 2 * (t->desk.size - t->desk.clusters)) &&
           LP_RESERVE(arena, &t->terms, landings + 2 * t->paths + LP_OUTLOOKS * (t->desk.size - t->desk.sky));
}

static void trace_one(void *context, int index)
{
    lp_trace_portal((lp_tracing *)context + index);
}

static bool keep(lp_tracing *t, lp_transfer *out, lp_arena *scratch, lp_arena *arena)
{
    while (t->terms.count == t->terms.capacity) {
        if (!LP_RESERVE(scratch, &t->terms, t->terms.count)) return false;
        lp_trace_portal(t);
    }
    int32_t chunks = 0;
    LP_EACH (const lp_term, term, t->terms) {
        if (term->row >= t->desk.clusters || t->amounts[term->row / LP_CHUNK] > 0) continue;
        t->amounts[t->touched[chunks++] = term->row / LP_CHUNK] = 1;
    }
    for (int32_t i = 0; i < chunks; i++) t->amounts[t->touched[i]] = 0;
    *out = (lp_transfer){ { LP_NEW(arena, lp_sum_row, t->rows.count), LP_NEW(arena, lp_term, t->terms.count),
                            t->rows.count },
                          LP_NEW(arena, int32_t, t->glimpse_count),
                          LP_NEW(arena, int32_t, chunks),
                          t->glimpse_count,
                          chunks };
    if (arena->failed) return false;
    memcpy(out->sums.rows, t->rows.items, (size_t)t->rows.count * sizeof(lp_sum_row));
    memcpy(out->sums.terms, t->terms.items, (size_t)t->terms.count * sizeof(lp_term));
    memcpy(out->glimpses, t->glimpses, (size_t)t->glimpse_count * sizeof(int32_t));
    memcpy(out->chunks, t->touched, (size_t)chunks * sizeof(int32_t));
    return true;
}

static float *measure_patches(const lp_job *job, lp_arena *arena)
{
    float *areas = LP_NEW(arena, float, job->patches.count);
    for (const lp_facet *f = job->tracer.facets; areas && f < job->tracer.facets + job->shell.faces.count; f++)
        for (int side = 0; side < 2; side++)
            for (int32_t row = 0; f->first_patch[side] >= 0 && row < f->rows; row++)
                for (int32_t k = lp_row_start(f, row); k < lp_row_start(f, row + 1); k++)
                    areas[f->first_patch[side] + k] = (float)lp_patch_area(&job->tracer, f, row);
    return areas;
}

static lp_status trace_all(lp_job *job, const lp_almanac *almanac, double effort, lp_transfer *transfers,
                           lp_arena *scratch, lp_error *error)
{
    const lp_daylight *day = &job->day;
    int at_once = lp_min_int(lp_max_int(job->options->tasks.threads, 1), day->portals.count);
    lp_tracing *tracings = LP_NEW(scratch, lp_tracing, at_once);
    const float *areas = measure_patches(job, scratch);
    lp_desk_plan desk = lp_plan_desk(job, almanac);
    for (int i = 0; i < at_once && !scratch->failed; i++)
        tracings[i] = (lp_tracing){ job,
                                    almanac,
                                    desk,
                                    areas,
                                    .amounts = LP_NEW(scratch, float, desk.size),
                                    .outdoors = lp_arena_allocate(scratch, (size_t)(desk.stations - desk.beams),
                                                                  sizeof *tracings->outdoors),
                                    .suns = LP_NEW(scratch, lp_float3, desk.sky - desk.beams),
                                    .sunshine = LP_NEW(scratch, float, desk.sky - desk.beams),
                                    .touched = LP_NEW(scratch, int32_t, desk.size) };
    lp_job_begin_round(job, day->portals.count);
    for (int32_t first = 0; first < day->portals.count; first += at_once) {
        int count = lp_min_int(at_once, day->portals.count - first);
        for (int i = 0; i < count; i++)
            if (scratch->failed || !make_room(&tracings[i], first + i,
                                              effort * share_of(day, &day->portals.items[first + i]), scratch))
                return LP_OUT_OF_MEMORY(error);
        LP_TRY(lp_job_run(job, count, trace_one, tracings, count, error));
        for (int i = 0; i < count; i++)
            if (!keep(&tracings[i], &transfers[first + i], scratch, &job->arena)) return LP_OUT_OF_MEMORY(error);
    }
    return LP_OK;
}

lp_status lp_trace_transfers(lp_job *job, const lp_almanac *almanac, double effort, lp_transfer **out,
                             lp_error *error)
{
    double total = 0, largest = 0;
    LP_EACH (const lp_portal, p, job->day.portals) {
        total += share_of(&job->day, p);
        largest = lp_max(largest, share_of(&job->day, p));
    }
    double allowed = MOST_EFFORT / lp_max(total + 3 * largest, 1e-9);
    if (effort > allowed)
        lp_tell(&job->options->notices, LP_NOTICE_WARNING,
                "to save memory, bounced light was traced with %.0f%% of the rays that this error asks for; for "
                "them all, solve one level at a time, or ask for a larger error",
                100 * allowed / effort);
    if (!(*out = LP_NEW(&job->arena, lp_transfer, job->day.portals.count))) return LP_OUT_OF_MEMORY(error);
    lp_arena scratch = lp_arena_on(&job->arena.allocator);
    lp_status status = trace_all(job, almanac, lp_min(effort, allowed), *out, &scratch, error);
    lp_arena_clear(&scratch);
    return status;
}
