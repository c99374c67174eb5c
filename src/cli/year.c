#include "cli/commands.h"
#include "cli/solving.h"

#include <math.h>
#include <stdlib.h>

static lp_year_rules rules_of(const options *o)
{
    lp_year_rules rules = lp_year_defaults();
    char *end = NULL;
    if (o->hours) {
        rules.from_hour = (int)strtol(o->hours, &end, 10);
        rules.to_hour = *end == '-' ? (int)strtol(end + 1, &end, 10) : -1;
        if (*end) rules.to_hour = -1;
    }
    if (o->blinds != LP_UNSET) rules.blind_transmittance = o->blinds;
    return rules;
}

static int by_sensor(solving *s)
{
    building *b = s->building;
    const options *o = b->options;
    lp_year_rules rules = rules_of(o);
    lp_year_reading *readings = s->readings;
    int status, buried = 0;
    if (solve_ends(s,
                   lp_year_at(b->plan, &b->weather, s->sensors.items, s->sensors.count, &rules, &s->options,
                              readings, &b->error),
                   &status))
        return status;
    for (int i = 0; i < s->sensors.count; i++) buried += readings[i].in_solid;
    warn_of_buried(b, buried);
    lp_bytes bytes;
    lp_status made = readings_as_json(o)
                         ? lp_year_readings_json(&s->sensors, readings, &rules,
                                                 as_names(&b->told[LP_NOTICE_ASSUMED]), &bytes, &b->error)
                         : lp_year_readings_csv(&s->sensors, readings, &bytes, &b->error);
    status = deliver(b, made, &bytes, o->output);
    if (status == EXIT_DONE && !o->quiet)
        (void)fprintf(stderr,
                      "In use from %d:00 to %d:00 standard time, with the blinds as the building has them.\n",
                      rules.from_hour, rules.to_hour);
    return status;
}

static void print_table(building *b, const lp_year_table *table)
{
    int width = 12;
    for (int i = 0; i < table->count; i++) width = name_width(&table->rows[i].grid, width);
    for (const lp_area_year *row = table->rows; row < table->rows + table->count; row++) {
        if (!start_row(b, &row->grid, row > table->rows ? &row[-1].grid : NULL, width,
                       "  sDA %  ASE %   DA %  UDI %  Sun h  EN 17037  Points"))
            continue;
        printf(" %6.0f %6.0f %6.0f %6.0f %6.0f  %-8s %7d%s\n", round(row->sda), round(row->ase), row->mean.da300,
               row->mean.udi_100_3000, row->mean.sun_hours, lp_provision_name(row->provision), row->grid.points,
               row->grid.zone ? "  (zone)" : "");
    }
    lp_work_plane plane = work_plane(b, lp_year_plane_defaults());
    printf("\nThe weather of ");
    print_padded(stdout, b->weather.name, 0);
    printf(". In use from %d:00 to %d:00 standard time: %d hours.\n"
           "A work plane %g m above the floor, leaving out up to %g m along the walls of rooms.\n"
           "DA: hours with 300 lux. sDA: points where that is half of them, with blinds that pass %g%% closing by "
           "the 2%% rule.\n"
           "ASE: points with over 1,000 lux of sun in over 250 hours. UDI: hours with 100 to 3,000 lux. Sun: "
           "hours in view of it.\n",
           table->rules.from_hour, table->rules.to_hour, table->hours_of_use, plane.height, plane.border,
           100 * table->rules.blind_transmittance);
    lines notes = { 0 };
    note_materials(&notes, b);
    for (int i = 0; i < notes.count; i++) puts(notes.items[i]);
    free_lines(&notes);
    list_notices(b, LP_NOTICE_ASSUMED);
}

static int report_rooms(building *b, const lp_year_table *table)
{
    const options *o = b->options;
    lp_bytes bytes;
    int status = EXIT_DONE;
    if (table->count == 0) return no_areas(b);
    if (lp_has_ending(o->output, ".html")) {
        lp_year_report report = { building_name(b),
                                  table,
                                  &b->weather,
                                  { as_names(&b->told[0]), as_names(&b->told[1]), as_names(&b->told[2]) } };
        status = deliver(b, lp_year_report_html(b->plan, &report, &bytes, &b->error), &bytes, o->output);
    }
    if (lp_has_ending(o->output, ".csv"))
        status = deliver(b, lp_year_table_csv(b->scene, table, &bytes, &b->error), &bytes, o->output);
    const char *path = lp_has_ending(o->output, ".json") ? o->output : NULL;
    if (status == EXIT_DONE && (o->json || path))
        status = deliver(
            b, lp_year_table_json(b->scene, table, as_names(&b->told[LP_NOTICE_ASSUMED]), &bytes, &b->error),
            &bytes, path);
    if (status == EXIT_DONE && (path || !o->json)) print_table(b, table);
    return status;
}

static int by_room(solving *s)
{
    building *b = s->building;
    lp_year_rules rules = rules_of(b->options);
    lp_work_plane plane = work_plane(b, lp_year_plane_defaults());
    lp_year_table table;
    int status;
    if (!solve_ends(s, lp_year_by_room(b->plan, &b->weather, &plane, &rules, &s->options, &table, &b->error),
                    &status))
        status = report_rooms(b, &table);
    lp_year_table_free(&table);
    return status;
}

int run_year(building *b)
{
    const options *o = b->options;
    lp_year_rules rules = rules_of(o);
    if (!o->weather) return bad_usage("year needs the weather; give --weather and an EPW file");
    if (!(rules.from_hour >= 0 && rules.from_hour < rules.to_hour && rules.to_hour <= 24))
        return bad_usage("--hours: \"%s\" will not do; give whole hours from 0 to 24, such as 8-18", o->hours);
    if (o->sensors && o->blinds != LP_UNSET)
        return bad_usage("--blinds is for sDA, which is by room; leave out it or --sensors");
    // The weather is the sky, and no lamp has a part, so nothing is to be assumed of either.
    lp_settings settings = *lp_settings_get(b->scene);
    settings.sky.model = LP_SKY_NONE;
    lp_status status = lp_settings_set(b->scene, &settings, &b->error);
    for (lp_light_id id = { 0 }; status == LP_OK && lp_light_next(b->scene, &id);)
        status = lp_light_remove(b->scene, id, &b->error);
    if (status != LP_OK || lp_plan_update(b->plan, NULL, &b->error) != LP_OK) return building_failed(b);
    return with_solver(b, sizeof(lp_year_reading), by_sensor, by_room);
}
