// Takes a block of spots through the year, on a desk (solve/year/transfer.h) that is then used again. So memory
// goes with the threads, and not with sensors times hours.
#include "base/hash.h"
#include "base/status.h"
#include "solve/year/year.h"

enum { ROW = LP_ROW, PROBES = 24 };

// Of all the desks. Past it, threads wait for one.
#define MOST_BYTES 2e9

// How many of the stations a spot's scouts look toward from each surface. Under a roof with open sides, much of
// the light comes from a small patch of sun that only they can find, so there are more of them too.
enum { SUNS_INDOORS = 8, SUNS_IN_THE_OPEN = 64, SUNS_UNDER_COVER = 1024, MORE_UNDER_COVER = 4 };

typedef struct desk {
    atomic_flag taken;
    const lp_year *year;
    lp_desk_plan plan;
    lp_row *rows;
    lp_views views;
    bool *chunks_seen;
    // What the scouts found: by group, in the layers; and by portal, in its outlooks.
    lp_row *layers, *outlooks;
    bool *group_seen, *portal_seen;
    // By moment. A beam is for each lux of the sun's.
    lp_row *beams, *of_group, *lux, *with_blinds;
    int32_t (*beam_groups)[ROW];
    float *hourly;
    int32_t strays[ROW], open[ROW]; // what each spot's probes found, and how much of that was sky in plain view
    int32_t *daylit;
} desk;

typedef struct office {
    lp_year *year;
    desk *desks;
    int count;
} office;

static int32_t group_of(const desk *d, int32_t portal)
{
    return portal < 0 ? 0 : d->year->group_of[portal];
}

static size_t layers_each(const desk *d)
{
    return (size_t)(d->plan.size - d->plan.sky);
}

static void note_light(void *user, const lp_sighting *s)
{
    desk *d = user;
    int r = lp_tag_receiver(s->tag);
    float weight = lp_luminance(s->weight);
    if (s->kind != LP_SAW_SURFACE) {
        int32_t layer = s->kind == LP_SAW_SKY ? lp_sky_layer(s->way, &weight) : LP_SKY_LAYERS + s->sun;
        d->layers[group_of(d, s->portal) * layers_each(d) + layer][r] += weight;
        d->group_seen[group_of(d, s->portal)] = true;
    } else if (s->portal >= 0) {
        d->outlooks[s->portal * LP_OUTLOOKS + lp_outlook_of(&d->year->job.day.portals.items[s->portal], s)][r] +=
            weight;
        d->portal_seen[s->portal] = true;
    }
}

static void note_beam(void *user, const lp_sighting *s)
{
    desk *d = user;
    d->beams[s->sun][s->tag] = s->weight.g;
    d->beam_groups[s->sun][s->tag] = group_of(d, s->portal);
}

static void note_stray(void *user, const lp_sighting *s)
{
    desk *d = user;
    d->strays[s->tag] += s->kind != LP_SAW_SURFACE;
    d->open[s->tag] += s->kind == LP_SAW_SKY && !s->bounced;
}

// There are no rounds to show which spots get stray light, so a few rays go ahead.
static void look_around(desk *d, int32_t first, int count)
{
    const lp_year *year = d->year;
    lp_scouts scouts = { .day = &year->job.day,
                         .report = note_stray,
                         .user = d,
                         .stream = lp_hash(year->job.options->seed, (uint64_t)first) };
    lp_receiver receivers[ROW];
    for (int r = 0; r < count; r++) {
        d->strays[r] = d->open[r] = 0;
        for (uint32_t k = 0; k < PROBES; k++)
            lp_scout_around(&scouts, (lp_errand){ year->spots.places[first + r], { 1, 1, 1 }, r, -1 },
                            year->spots.normals[first + r], ((float)k + 0.5F) / PROBES,
                            lp_fraction(k * LP_GOLDEN));
    }
    lp_flush_scouts(&scouts);
    for (int r = 0; r < count; r++) {
        receivers[r] = (lp_receiver){ year->spots.places[first + r], year->spots.normals[first + r], first + r,
                                      year->job.day.leaky || d->strays[r] > 0, .rays = 0 };
        scouts.suns_each = lp_max_int(scouts.suns_each, d->strays[r] < 2          ? SUNS_INDOORS
                                                        : d->open[r] > PROBES / 8 ? SUNS_IN_THE_OPEN
                                                                                  : SUNS_UNDER_COVER);
    }
    scouts.report = note_light;
    scouts.stop_at_surfaces = true;
    int32_t rays = year->rays * (scouts.suns_each == SUNS_UNDER_COVER ? MORE_UNDER_COVER : 1);
    lp_gather_views(&year->job, receivers, count, rays, &d->views, &scouts);
    scouts.report = note_beam;
    lp_look_all_year(year, first, count, false, &scouts);
}

// Moves rows, and leaves zeros.
static void bring(lp_row *to, lp_row *from, size_t count)
{
    memcpy(to, from, count * sizeof *to);
    memset(from, 0, count * sizeof *from);
}

static void add_row(float *restrict to, const float *restrict from, float weight)
{
    for (int r = 0; r < ROW; r++) to[r] += weight * from[r];
}

// From rows by station.
static void add_sunlight(float *to, lp_row *rows, const lp_instant *m, float lux)
{
    add_row(to, rows[m->station], lux * (1 - m->past_station));
    add_row(to, rows[m->station + 1], lux * m->past_station);
}

static void add_to_moment(desk *d, int32_t i, const lp_blind_group *group, const float *light)
{
    float each_set = 1 / (float)d->year->job.gather_sets;
    add_row(d->lux[i], light, each_set);
    add_row(d->with_blinds[i], light, each_set * (group->closed[i] ? group->transmittance : 1));
}

static void work_portal(desk *d, int32_t portal, const lp_blind_group *group)
{
    const lp_transfer *transfer = &d->year->transfers[portal];
    memset(d->rows + d->plan.clusters, 0, (size_t)(d->plan.sky - d->plan.clusters) * sizeof(lp_row));
    bring(d->rows + d->plan.outlooks, d->outlooks + (size_t)portal * LP_OUTLOOKS, LP_OUTLOOKS);
    d->portal_seen[portal] = false;
    d->year->job.tracer.kernels->work_sums(d->rows, &transfer->sums);
    const lp_almanac *a = &d->year->almanac;
    for (int32_t i = 0; i < transfer->glimpse_count; i++) {
        const lp_instant *m = &a->moments.items[transfer->glimpses[i]];
        lp_row change = { 0 };
        add_row(change, d->rows[d->plan.beams + a->stations.count + i], m->beam);
        add_sunlight(change, d->rows + d->plan.beams, m, -m->beam);
        add_to_moment(d, transfer->glimpses[i], group, change);
    }
}

// Works the sums of a group's portals. False if none of its light gets to this block.
static bool work_group(desk *d, int32_t group)
{
    const lp_year *year = d->year;
    bool any = false;
    for (int32_t p = year->groups.items[group].portal; p >= 0 || (!any && d->group_seen[group]);
         p = p < 0 ? p : year->next_in_group[p]) {
        bool seen = p < 0 || d->portal_seen[p];
        for (int32_t i = 0; !seen && i < year->transfers[p].chunk_count; i++)
            seen = d->chunks_seen[year->transfers[p].chunks[i]];
        if (seen && !any) bring(d->rows + d->plan.sky, d->layers + group * layers_each(d), layers_each(d));
        any |= seen;
        if (seen && p >= 0) work_portal(d, p, &year->groups.items[group]);
    }
    d->group_seen[group] = false;
    return any;
}

static void add_group(desk *d, const lp_blind_group *group)
{
    const lp_almanac *a = &d->year->almanac;
    d->year->job.tracer.kernels->weigh_rows(d->rows + d->plan.sky, LP_SKY_LAYERS, *a->skies, a->moments.count,
                                            d->of_group);
    for (int32_t i = 0; i < a->moments.count; i++) {
        const lp_instant *m = &a->moments.items[i];
        if (m->beam > 0) add_sunlight(d->of_group[i], d->rows + d->plan.stations, m, m->beam);
        add_to_moment(d, i, group, d->of_group[i]);
    }
}

// In the order of an lp_year_reading.
enum { DA, DA_BLINDS, UDI_BELOW, UDI, UDI_ABOVE, MEAN, ASE, SUN, PROVISION };

static void tally_moment(desk *d, int32_t i, float tallies[LP_YEAR_WIDTH][ROW])
{
    static const float provisions[4] = { 100, 300, 500, 750 };
    const lp_instant *m = &d->year->almanac.moments.items[i];
    float *lux = d->lux[i], *with_blinds = d->with_blinds[i], in_use = m->in_use, bright = m->among_brightest;
    for (int r = 0; r < ROW; r++) {
        if (d->beams[i][r] == 0) continue;
        const lp_blind_group *group = &d->year->groups.items[d->beam_groups[i][r]];
        float beam = d->beams[i][r] * m->beam;
        lux[r] += beam;
        with_blinds[r] += beam * (group->closed[i] ? group->transmittance : 1);
        tallies[ASE][r] += in_use * (float)(beam > LP_GLARING);
        tallies[SUN][r] += (float)m->sun_up;
        d->beams[i][r] = 0;
    }
    for (int r = 0; r < ROW; r++) {
        tallies[DA][r] += lux[r] >= 300 ? in_use : 0;
        tallies[DA_BLINDS][r] += with_blinds[r] >= 300 ? in_use : 0;
        tallies[UDI][r] += lux[r] >= 100 ? in_use : 0;
        tallies[UDI_ABOVE][r] += lux[r] > 3000 ? in_use : 0;
        tallies[MEAN][r] += in_use * lux[r];
        tallies[LP_YEAR_TOTAL_LUX][r] += lux[r];
    }
    for (int k = 0; k < 4; k++)
        for (int r = 0; r < ROW; r++) tallies[PROVISION + k][r] += lux[r] >= provisions[k] ? bright : 0;
}

static void record(desk *d, int32_t first, int count)
{
    const lp_year *year = d->year;
    const lp_almanac *a = &year->almanac;
    float tallies[LP_YEAR_WIDTH][ROW] = { 0 };
    for (int32_t i = 0; i < a->moments.count; i++) {
        tally_moment(d, i, tallies);
        for (int r = 0; r < count && year->charted; r++)
            d->daylit[i] += year->charted[first + r] && d->with_blinds[i][r] >= 300;
    }
    for (int r = 0; r < count; r++) {
        double *numbers = year->ledger.records + (size_t)(first + r) * LP_YEAR_WIDTH;
        tallies[UDI_BELOW][r] = (float)a->hours_of_use - tallies[UDI][r];
        tallies[UDI][r] -= tallies[UDI_ABOVE][r];
        for (int k = 0; k < LP_YEAR_WIDTH; k++)
            numbers[k] = tallies[k][r] * (k < MEAN                                  ? 100.0 / a->hours_of_use
                                          : k == MEAN                               ? 1.0 / a->hours_of_use
                                          : k < PROVISION || k == LP_YEAR_TOTAL_LUX ? 1
                                                                                    : 200.0 / a->hours);
        if (!year->rules->hourly) continue;
        for (int32_t i = 0; i < a->moments.count; i++) d->hourly[a->moments.items[i].hour] = d->lux[i][r];
        year->rules->hourly(year->rules->user, year->spots.sensors[first + r], d->hourly);
    }
}

static void work_block(void *context, int index)
{
    const office *o = context;
    const lp_year *year = o->year;
    if (!lp_shard_has_run(&year->job, index)) return;
    desk *d = o->desks;
    while (atomic_flag_test_and_set(&d->taken)) d = d + 1 < o->desks + o->count ? d + 1 : o->desks;
    int32_t first = index * ROW, count = lp_min_int(ROW, year->spots.count - first);
    look_around(d, first, count);
    for (int32_t i = 0; i < d->views.count; i++) d->chunks_seen[d->views.listed[i] / LP_CHUNK] = true;
    memset(d->lux, 0, (size_t)year->almanac.moments.count * sizeof(lp_row));
    memset(d->with_blinds, 0, (size_t)year->almanac.moments.count * sizeof(lp_row));
    for (int32_t g = 0; g < year->groups.count; g++)
        if (work_group(d, g)) add_group(d, &year->groups.items[g]);
    record(d, first, count);
    while (d->views.count > 0) {
        int32_t patch = d->views.listed[--d->views.count];
        memset(d->rows[patch], 0, sizeof(lp_row));
        d->views.seen[patch] = d->chunks_seen[patch / LP_CHUNK] = false;
    }
    atomic_flag_clear(&d->taken);
}

// On a cache line.
static lp_row *new_rows(lp_arena *arena, size_t count)
{
    char *block = (char *)LP_NEW(arena, lp_row, count + 1);
    return block ? (lp_row *)(void *)(block + (-(uintptr_t)block & (sizeof(lp_row) - 1))) : NULL;
}

static void furnish(desk *d, const lp_year *year, lp_arena *arena)
{
    size_t patches = (size_t)year->job.patches.count, portals = (size_t)year->job.day.portals.count,
           moments = (size_t)year->almanac.moments.count + LP_MOMENTS_TOGETHER;
    atomic_flag_clear(&d->taken);
    d->year = year;
    d->plan = lp_plan_desk(&year->job, &year->almanac);
    d->rows = new_rows(arena, (size_t)d->plan.size);
    d->views = (lp_views){ d->rows, LP_NEW(arena, bool, patches), LP_NEW(arena, int32_t, patches + 1), 0 };
    d->chunks_seen = LP_NEW(arena, bool, patches / LP_CHUNK + 1);
    d->layers = new_rows(arena, year->groups.count * layers_each(d));
    d->outlooks = new_rows(arena, portals * LP_OUTLOOKS);
    d->group_seen = LP_NEW(arena, bool, year->groups.count);
    d->portal_seen = LP_NEW(arena, bool, portals);
    lp_row **const by_moment[] = { &d->beams, &d->of_group, &d->lux, &d->with_blinds };
    for (int i = 0; i < LP_COUNT(by_moment); i++) *by_moment[i] = new_rows(arena, moments);
    d->beam_groups = lp_arena_allocate(arena, moments, sizeof *d->beam_groups);
    d->hourly = LP_NEW(arena, float, year->almanac.hours);
    d->daylit = LP_NEW(arena, int32_t, moments);
}

lp_status lp_work_desks(lp_year *year, lp_error *error)
{
    lp_job *job = &year->job;
    const lp_almanac *a = &year->almanac;
    int32_t blocks = (year->spots.count + ROW - 1) / ROW;
    lp_desk_plan plan = lp_plan_desk(job, a);
    double bytes = (plan.size + (double)year->groups.count * (plan.size - plan.sky)) * sizeof(lp_row);
    office o = { year, NULL,
                 lp_min_int((int32_t)lp_max(lp_min(job->options->tasks.threads, MOST_BYTES / bytes), 1), blocks) };
    o.desks = LP_NEW(&job->arena, desk, o.count);
    for (int i = 0; i < o.count && !job->arena.failed; i++) furnish(&o.desks[i], year, &job->arena);
    if (job->arena.failed) return LP_OUT_OF_MEMORY(error);
    double rays = (double)year->spots.count * (a->moments.count + 4.0 * year->rays);
    lp_job_begin_round(job, rays);
    LP_TRY(lp_job_run(job, blocks, work_block, &o, rays, error));
    for (const desk *d = o.desks; d < o.desks + o.count; d++)
        for (int32_t i = 0; i < a->moments.count; i++)
            year->ledger.totals[a->moments.items[i].hour] += d->daylit[i];
    return LP_OK;
}
