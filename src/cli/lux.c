#include "cli/commands.h"
#include "cli/solving.h"

static void note_error(lines *notes, const building *b, const lp_lux_summary *summary)
{
    lp_sentence daylight = lp_scene_describe_daylight(b->scene);
    if (*daylight.text) add_line(notes, "%s", daylight.text);
    add_line(notes, "Error reached: %.2f%% RMS (asked for %g%%).", 100 * summary->error, 100 * b->options->error);
}

static void note_method(lines *notes, const building *b, const lp_work_plane *plane)
{
    bool lamps = false;
    for (lp_light_id id = { 0 }; lp_light_next(b->scene, &id);)
        lamps |= lp_light_level(b->scene, lp_light_get(b->scene, id)) > 0;
    for (lp_ball_id id = { 0 }; lp_ball_next(b->scene, &id);) lamps |= lp_ball_get(b->scene, id)->light.enabled;
    add_line(notes, "%s, on a work plane %g m above the floor, leaving out up to %g m along the walls of rooms.",
             !lp_scene_wants_daylight(b->scene) ? "Lamps alone"
             : lamps                            ? "Daylight and lamps"
                                                : "Daylight alone",
             plane->height, plane->border);
    note_materials(notes, b);
    if (lamps || !lp_scene_wants_daylight(b->scene))
        add_line(notes, "Maintenance factor %g.", lp_settings_get(b->scene)->maintenance_factor);
}

static int by_sensor(solving *s)
{
    building *b = s->building;
    lp_reading *readings = s->readings;
    lp_lux_summary summary;
    int status, buried = 0;
    if (solve_ends(
            s, lp_lux_at(b->plan, s->sensors.items, s->sensors.count, &s->options, readings, &summary, &b->error),
            &status))
        return status;
    for (int i = 0; i < s->sensors.count; i++) buried += readings[i].in_solid;
    warn_of_buried(b, buried);
    lp_bytes bytes;
    lp_status made = readings_as_json(b->options)
                         ? lp_readings_json(&s->sensors, readings, &summary, as_names(&b->told[LP_NOTICE_ASSUMED]),
                                            &bytes, &b->error)
                         : lp_readings_csv(&s->sensors, readings, &bytes, &b->error);
    status = deliver(b, made, &bytes, b->options->output);
    lines notes = { 0 };
    note_error(&notes, b, &summary);
    for (int i = 0; i < notes.count && status == EXIT_DONE && !b->options->quiet; i++)
        (void)fprintf(stderr, "%s\n", notes.items[i]);
    free_lines(&notes);
    return status;
}

static void print_lux(double lux)
{
    printf(" %8.*f", lux >= 10 || lux == 0 ? 0 : lux >= 1 ? 1 : 2, lux);
}

static void print_table(building *b, const lp_lux_table *table, const lines *notes)
{
    int width = 12;
    bool targets = false;
    double outdoors = table->summary.outdoor_lux;
    for (const lp_area_lux *row = table->rows; row < table->rows + table->count; row++) {
        width = name_width(row, width);
        targets |= row->target != LP_UNSET;
    }
    char headings[128];
    (void)snprintf(headings, sizeof headings, "  Mean lx   Min lx   Max lx  Uniformity%s  Points%s",
                   outdoors > 0 ? "  Daylight factor" : "", targets ? "  Target" : "");
    for (const lp_area_lux *row = table->rows; row < table->rows + table->count; row++) {
        if (!start_row(b, row, row > table->rows ? row - 1 : NULL, width, headings)) continue;
        print_lux(row->mean);
        print_lux(row->min);
        print_lux(row->max);
        printf(" %11.2f", row->uniformity);
        if (outdoors > 0) printf(" %15.2f%%", 100 * row->mean / outdoors);
        printf(" %7d", row->points);
        if (row->target != LP_UNSET) printf(" %7g %s", row->target, row->mean >= row->target ? "met" : "missed");
        puts(row->zone ? "  (zone)" : "");
    }
    putchar('\n');
    for (int i = 0; i < notes->count; i++) puts(notes->items[i]);
    list_notices(b, LP_NOTICE_ASSUMED);
}

static int draw_picture(building *b, const lp_report *report, const lines *notes)
{
    lines small_print = { 0 };
    for (int i = 0; i < notes->count; i++) add_line(&small_print, "%s", notes->items[i]);
    for (int i = 0; i < b->told[LP_NOTICE_ASSUMED].count; i++)
        add_line(&small_print, "Assumed: %s.", b->told[LP_NOTICE_ASSUMED].items[i]);
    b->drawing.outdoor_lux = report->table->summary.outdoor_lux;
    b->drawing.maps = report->maps;
    b->drawing.map_count = report->map_count;
    b->drawing.notes = as_names(&small_print);
    int status = deliver_picture(b);
    b->drawing = (lp_drawing){ 0 };
    free_lines(&small_print);
    return status;
}

static int write_report(building *b, lp_report report)
{
    lp_bytes bytes;
    report.name = building_name(b);
    for (int kind = 0; kind < 3; kind++) report.notices[kind] = as_names(&b->told[kind]);
    return deliver(b, lp_report_html(b->plan, &report, &bytes, &b->error), &bytes, b->options->output);
}

static int draw_maps(building *b, lp_work_plane plane, const lp_lux_options *solver, const lp_lux_table *table,
                     const lines *notes)
{
    enum { MOST_LEVELS = 1000 };
    lp_lux_map *maps[MOST_LEVELS];
    int count = 0, status = EXIT_DONE;
    for (plane.level = (lp_level_id){ 0 };
         status == EXIT_DONE && count < MOST_LEVELS && lp_level_next(b->scene, &plane.level);) {
        if (b->level.generation && b->level.slot != plane.level.slot) continue;
        lp_status made = lp_lux_map_create(b->plan, &plane, solver, &maps[count], &b->error);
        clear_progress(solver->user);
        if (made == LP_OK)
            lp_lux_map_caption(maps[count++], b->scene, table);
        else
            status = building_failed(b);
    }
    lp_report report = { .table = table, .maps = (const lp_lux_map *const *)maps, .map_count = count };
    if (status == EXIT_DONE)
        status = wants_picture(b->options) ? draw_picture(b, &report, notes) : write_report(b, report);
    while (count > 0) lp_lux_map_destroy(maps[--count]);
    return status;
}

static int report_rooms(building *b, const lp_work_plane *plane, const lp_lux_table *table, const lines *notes)
{
    const options *o = b->options;
    lp_bytes bytes;
    if (lp_has_ending(o->output, ".csv")) {
        int status = deliver(b, lp_lux_table_csv(b->scene, table, &bytes, &b->error), &bytes, o->output);
        if (status != EXIT_DONE) return status;
    }
    const char *path = lp_has_ending(o->output, ".json") ? o->output : NULL;
    if (o->json || path) {
        lp_names assumed = as_names(&b->told[LP_NOTICE_ASSUMED]);
        int status =
            deliver(b, lp_lux_table_json(b->scene, table, plane, assumed, &bytes, &b->error), &bytes, path);
        if (status != EXIT_DONE || !path) return status;
    }
    print_table(b, table, notes);
    return EXIT_DONE;
}

static int by_room(solving *s)
{
    building *b = s->building;
    lp_work_plane plane = work_plane(b, lp_work_plane_defaults());
    lp_lux_table table;
    int status;
    if (solve_ends(s, lp_lux_by_room(b->plan, &plane, &s->options, &table, &b->error), &status)) return status;
    lines notes = { 0 };
    note_method(&notes, b, &plane);
    note_error(&notes, b, &table.summary);
    if (table.count == 0) status = no_areas(b);
    if (status == EXIT_DONE && (wants_picture(b->options) || lp_has_ending(b->options->output, ".html")))
        status = draw_maps(b, plane, &s->options, &table, &notes);
    if (status == EXIT_DONE) status = report_rooms(b, &plane, &table, &notes);
    free_lines(&notes);
    lp_lux_table_free(&table);
    return status;
}

int run_lux(building *b)
{
    return with_solver(b, sizeof(lp_reading), by_sensor, by_room);
}
