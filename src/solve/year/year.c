#include "solve/year/year.h"

#include "base/hash.h"
#include "base/status.h"
#include "scene/outdoors.h"
#include "solve/rounds.h"

// At an error of 2%. A receiver takes a patch however close it is, so they are finer than a moment's.
#define GATHER_RAYS 1280.0
#define FINER 0.4

lp_year_rules lp_year_defaults(void)
{
    return (lp_year_rules){ .from_hour = 8, .to_hour = 18, .blind_transmittance = 0.05 };
}

// Makes the areas count spots, where they counted sensors.
static bool place_areas(lp_year *year, const lp_year_request *request)
{
    lp_arena *arena = &year->job.arena;
    if (!request->areas) return true;
    year->area_count = request->area_count;
    year->areas = LP_NEW(arena, lp_year_area, request->area_count);
    year->charted = LP_NEW(arena, bool, year->spots.count);
    for (int32_t a = 0, spot = 0; a < request->area_count && !arena->failed; a++) {
        year->areas[a] = (lp_year_area){ .first = spot, .has_blinds = request->areas[a].has_blinds };
        while (spot < year->spots.count && year->spots.sensors[spot] < request->areas[a].end)
            year->charted[spot++] = year->areas[a].has_blinds;
        year->areas[a].end = spot;
    }
    return !arena->failed;
}

static uint64_t fingerprint(const lp_year *year, const lp_weather *weather)
{
    const lp_year_rules *rules = year->rules;
    lp_weather_clock clock = year->almanac.clock;
    const double numbers[] = {
        rules->from_hour,      rules->to_hour, rules->blind_transmittance,    clock.place.latitude,
        clock.place.longitude, clock.start,    lp_scene_heading(year->scene), year->area_count
    };
    uint64_t hash = lp_hash_bytes(1, numbers, sizeof numbers);
    for (const lp_sky_def *s = weather->skies; s < weather->skies + weather->hours; s++)
        hash = lp_hash_bytes(lp_hash(hash, s->model), &s->horizontal_lux,
                             sizeof *s - offsetof(lp_sky_def, horizontal_lux));
    LP_EACH_ITEM (const lp_opening_def, opening, year->scene, LP_OPENINGS)
        hash = lp_hash_number(hash, opening->blind.transmittance);
    return hash;
}

static lp_status solve_share(lp_year *year, lp_error *error)
{
    lp_job *job = &year->job;
    double effort = lp_clamp(pow(0.02 / job->options->error, 1.5), 0.05, 100);
    job->day.suns = year->almanac.stations.items;
    job->day.sun_count = year->almanac.stations.count;
    job->gather_sets = 2;
    year->rays = (int32_t)(GATHER_RAYS * effort) / job->gather_sets;
    if (!lp_job_prepare(job, &year->spots, FINER * lp_patch_fineness(lp_max(job->options->error, 0.004))))
        return LP_OUT_OF_MEMORY(error);
    LP_TRY(lp_schedule_blinds(year, error));
    for (int32_t a = 0; a < year->area_count && lp_shard_has_run(job, 0); a++)
        year->ledger.totals[year->almanac.hours + a] = year->areas[a].blind_hours;
    LP_TRY(lp_trace_transfers(job, &year->almanac, effort, &year->transfers, error));
    return lp_work_desks(year, error);
}

static lp_status hand_over(lp_year *year, const lp_year_request *request, lp_error *error)
{
    const double *n = year->ledger.records, *totals = year->ledger.totals;
    bool *buried = LP_NEW(&year->job.arena, bool, year->spots.count);
    if (!buried || !n || !totals) return LP_OUT_OF_MEMORY(error);
    lp_job_find_buried(&year->job, &year->spots, n + LP_YEAR_TOTAL_LUX, LP_YEAR_WIDTH, buried);
    for (int i = 0; i < request->count; i++) request->readings[i] = (lp_year_reading){ .in_solid = true };
    double charted = 0;
    for (int32_t i = 0; i < year->spots.count; i++, n += LP_YEAR_WIDTH) {
        if (buried[i]) continue;
        request->readings[year->spots.sensors[i]] = (lp_year_reading){
            n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], { n[8], n[9], n[10], n[11] }, false
        };
        charted += year->charted && year->charted[i];
    }
    for (int32_t hour = 0; request->daylit && hour < year->almanac.hours; hour++)
        request->daylit[hour] = (float)(100 * totals[hour] / lp_max(charted, 1));
    for (int32_t a = 0; request->areas && a < year->area_count; a++)
        request->areas[a].blind_hours = totals[year->almanac.hours + a];
    return LP_OK;
}

static lp_status solve(lp_year *year, const lp_year_request *request, lp_error *error)
{
    lp_job *job = &year->job;
    const lp_lux_options *options = job->options;
    if (!lp_is_set(year->scene->settings->site.heading))
        lp_tell(&options->notices, LP_NOTICE_ASSUMED, "that north is up the page (a heading of 0)");
    lp_daylight_open(&job->day, year->scene, &job->tracer, NULL, &options->notices);
    if (request->areas)
        LP_EACH (lp_surface, surface, job->shell.surfaces) surface->shade = 1;
    LP_TRY(lp_almanac_build(&year->almanac, job, year->scene, request->weather, year->rules, error));
    if (!lp_job_place(job, request->sensors, request->count, &year->spots) || !place_areas(year, request))
        return LP_OUT_OF_MEMORY(error);
    year->ledger = (lp_ledger){ .run = LP_ROW,
                                .width = LP_YEAR_WIDTH,
                                .total_count = year->almanac.hours + year->area_count };
    LP_TRY(lp_ledger_open(&year->ledger, job, &year->spots, fingerprint(year, request->weather), error));
    if (options->sharding.parts)
        LP_TRY(lp_ledger_take(&year->ledger, job, error));
    else if (year->spots.count > 0)
        LP_TRY(solve_share(year, error));
    return options->sharding.out ? lp_ledger_give(&year->ledger, job, error) : hand_over(year, request, error);
}

lp_status lp_solve_year(lp_plan *plan, const lp_year_request *request, const lp_lux_options *options,
                        lp_error *error)
{
    const lp_year_rules *rules = request->rules;
    if (!(rules->from_hour >= 0 && rules->from_hour < rules->to_hour && rules->to_hour <= 24))
        return LP_REFUSE(
            error, "the hours of use, %d to %d, are out of range; give a start and a later end, from 0 to 24",
            rules->from_hour, rules->to_hour);
    if (!(rules->blind_transmittance >= 0 && rules->blind_transmittance <= 1))
        return LP_REFUSE(error, "the blinds' transmittance is out of range; give 0 to 1");
    LP_TRY(lp_weather_check(request->weather, error));
    LP_TRY(lp_check_request(request->sensors, request->count, options, error));
    lp_year year = { .scene = plan->scene, .rules = rules };
    lp_status status = lp_job_open(&year.job, plan, options, false, error);
    if (status == LP_OK) status = solve(&year, request, error);
    lp_job_close(&year.job);
    return status;
}

lp_status lp_year_at(lp_plan *plan, const lp_weather *weather, const lp_sensor *sensors, int count,
                     const lp_year_rules *rules, const lp_lux_options *options, lp_year_reading *readings,
                     lp_error *error)
{
    return lp_solve_year(plan, &(lp_year_request){ weather, rules, sensors, count, .readings = readings }, options,
                         error);
}
