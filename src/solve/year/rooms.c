// A year by room: sDA and ASE of IES LM-83, and the daylight provision of EN 17037.
#include "base/status.h"
#include "solve/areas.h"
#include "solve/year/year.h"

#include <string.h>

// Percentages of the hours; and hours.
#define DAYLIT 50.0
#define TOO_SUNNY 250.0

lp_work_plane lp_year_plane_defaults(void)
{
    return (lp_work_plane){ .height = 0.76, .border = 0.3, .spacing = 0.6 };
}

static void add_reading(lp_year_reading *sum, const lp_year_reading *r, double weight)
{
    sum->da300 += weight * r->da300;
    sum->da300_blinds += weight * r->da300_blinds;
    sum->udi_below_100 += weight * r->udi_below_100;
    sum->udi_100_3000 += weight * r->udi_100_3000;
    sum->udi_above_3000 += weight * r->udi_above_3000;
    sum->mean_lux += weight * r->mean_lux;
    sum->ase_hours += weight * r->ase_hours;
    sum->sun_hours += weight * r->sun_hours;
    for (int k = 0; k < 4; k++) sum->provision[k] += weight * r->provision[k];
}

// A level needs its target on half of the points, and the level below's on 95% of them.
static void sum_up(lp_area_year *row, const lp_year_reading *readings)
{
    int points = 0, provided[4] = { 0 }, daylit = 0, sunny = 0;
    for (int i = 0; i < row->count; i++) points += !readings[i].in_solid;
    for (const lp_year_reading *r = readings; r < readings + row->count; r++) {
        if (r->in_solid) continue;
        add_reading(&row->mean, r, 1.0 / points);
        daylit += r->da300_blinds >= DAYLIT - 1e-9;
        sunny += r->ase_hours > TOO_SUNNY;
        for (int k = 0; k < 4; k++) provided[k] += r->provision[k] >= DAYLIT - 1e-9;
    }
    if ((row->grid.points = points) == 0) return;
    row->sda = 100.0 * daylit / points;
    row->ase = 100.0 * sunny / points;
    while (row->provision < LP_HIGH && 2 * provided[row->provision + 1] >= points &&
           20 * provided[row->provision] >= 19 * points)
        row->provision++;
}

static lp_status tabulate(lp_plan *plan, const lp_weather *weather, const lp_work_plane *plane,
                          const lp_lux_options *options, lp_arena *arena, lp_year_table *t, lp_error *error)
{
    lp_areas areas;
    LP_TRY(lp_areas_lay(&areas, plan, plane, arena, error));
    size_t sensors = (size_t)areas.sensors.count + 1;
    t->count = areas.list.count;
    t->rows = lp_allocate(&t->allocator, (t->count + 1) * sizeof *t->rows);
    t->sensors = lp_allocate(&t->allocator, sensors * sizeof *t->sensors);
    t->readings = lp_allocate(&t->allocator, sensors * sizeof *t->readings);
    t->daylit = lp_allocate(&t->allocator, LP_MOST_HOURS * sizeof *t->daylit);
    lp_year_request request = {
        weather,  &t->rules,   t->sensors, areas.sensors.count, LP_NEW(arena, lp_year_area, t->count),
        t->count, t->readings, t->daylit
    };
    if (!t->rows || !t->sensors || !t->readings || !t->daylit || !request.areas) return LP_OUT_OF_MEMORY(error);
    for (int32_t i = 0; i < areas.sensors.count; i++) t->sensors[i] = areas.sensors.items[i];
    for (int32_t i = 0; i < t->count; i++) {
        const lp_area *area = &areas.list.items[i];
        request.areas[i] = (lp_year_area){ area->first, area->end, !area->in_room, 0 };
    }
    LP_TRY(lp_solve_year(plan, &request, options, error));
    for (int32_t i = 0; i < t->count; i++) {
        const lp_area *area = &areas.list.items[i];
        t->rows[i] = (lp_area_year){ area->row, .blind_hours = request.areas[i].blind_hours, .first = area->first,
                                     .count = area->end - area->first, .in_room = area->in_room };
        sum_up(&t->rows[i], t->readings + area->first);
    }
    t->hours = weather->hours;
    t->hours_of_use = weather->hours / 24 * (t->rules.to_hour - t->rules.from_hour);
    t->place = lp_weather_clock_for(weather, plan->scene, NULL).place;
    return LP_OK;
}

lp_status lp_year_by_room(lp_plan *plan, const lp_weather *weather, const lp_work_plane *plane,
                          const lp_year_rules *rules, const lp_lux_options *options, lp_year_table *out,
                          lp_error *error)
{
    lp_arena arena = lp_arena_on(&plan->allocator);
    *out = (lp_year_table){ .rules = *rules, .allocator = plan->allocator };
    lp_status status = tabulate(plan, weather, plane, options, &arena, out, error);
    if (status != LP_OK) lp_year_table_free(out);
    lp_arena_clear(&arena);
    return status;
}

void lp_year_table_free(lp_year_table *table)
{
    void *const blocks[] = { table->rows, table->sensors, table->readings, table->daylit };
    for (int i = 0; i < LP_COUNT(blocks); i++) lp_free(&table->allocator, blocks[i]);
    *table = (lp_year_table){ 0 };
}
