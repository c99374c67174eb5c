#include "cli/commands.h"
#include "cli/progress.h"

#include <stdlib.h>
#include <string.h>

static bool wants_maps(const options *o)
{
    return wants_picture(o) || lp_has_ending(o->output, ".html");
}

static void note_error(lines *notes, const lp_lux_summary *summary, const options *o)
{
    add_line(notes, "Error reached: %.2f%% RMS (asked for %g%%).", 100 * summary->error, 100 * o->error);
}

static void note_finishes(lines *notes, const building *b, const lp_mesh_def *mesh)
{
    char list[400] = "";
    int shown = 0;
    for (size_t used = 0; shown < mesh->parts.count && used < sizeof list / 2; shown++, used = strlen(list)) {
        const lp_mesh_part *part = &mesh->parts.parts[shown];
        lp_material_def finish = lp_mesh_part_finish(b->scene, mesh, part);
        bool pane = finish.transmittance != LP_UNSET, named = part->material && strlen(part->material) < 100;
        (void)snprintf(list + used, sizeof list - used, "%s%s %s%.2g", shown ? ", " : "",
                       named ? part->material : "a part", pane ? "passes " : "",
                       pane ? finish.transmittance : finish.reflectance);
    }
    add_line(notes, "Reflectance in %s: %s%s.", mesh->id, list,
             shown < mesh->parts.count ? ", and more that \"check\" lists" : "");
}

static void note_method(lines *notes, const building *b, const lp_work_plane *plane)
{
    add_line(notes,
             "Lamps alone, on a work plane %g m above the floor, leaving out up to %g m along the walls of rooms.",
             plane->height, plane->border);
    double maintenance = lp_settings_get(b->scene)->maintenance_factor;
    if (lp_room_next(b->scene, &(lp_room_id){ 0 }))
        add_line(
            notes,
            "Reflectance: floor %.2g, wall %.2g, ceiling %.2g, unless a room has its own. Maintenance factor %g.",
            lp_material_factor(b->scene, "floor"), lp_material_factor(b->scene, "wall"),
            lp_material_factor(b->scene, "ceiling"), maintenance);
    else
        add_line(notes, "Maintenance factor %g.", maintenance);
    for (lp_mesh_id id = { 0 }; lp_mesh_next(b->scene, &id);) note_finishes(notes, b, lp_mesh_get(b->scene, id));
}

static void print_to_stderr(const building *b, const lines *notes)
{
    for (int i = 0; i < notes->count && !b->options->quiet; i++) (void)fprintf(stderr, "%s\n", notes->items[i]);
}

static int report_sensors(building *b, const lp_sensors *sensors, lp_reading *readings,
                          const lp_lux_options *solver)
{
    const options *o = b->options;
    lp_lux_summary summary;
    lp_status status = lp_lux_at(b->plan, sensors->items, sensors->count, solver, readings, &summary, &b->error);
    clear_progress(solver->user);
    if (status != LP_OK) return building_failed(b);
    int buried = 0;
    for (int i = 0; i < sensors->count; i++) buried += readings[i].in_solid;
    if (buried)
        add_line(&b->told[LP_NOTICE_WARNING],
                 "%d of the sensors lie inside a solid, and read 0; see the status column", buried);
    lp_bytes bytes;
    bool json = lp_has_ending(o->output, ".json") || (o->json && !o->output);
    status = json ? lp_readings_json(sensors, readings, &summary, as_names(&b->told[LP_NOTICE_ASSUMED]), &bytes,
                                     &b->error)
                  : lp_readings_csv(sensors, readings, &bytes, &b->error);
    int result = deliver(b, status, &bytes, o->output);
    lines notes = { 0 };
    note_error(&notes, &summary, o);
    if (result == EXIT_DONE) print_to_stderr(b, &notes);
    free_lines(&notes);
    return result;
}

static int run_sensors(building *b, const lp_lux_options *solver)
{
    if (wants_maps(b->options))
        return bad_usage(
            "--sensors gives figures, not a picture or a report; give -o a name that ends in .csv or .json");
    lp_sensors sensors;
    if (lp_sensors_load(b->options->sensors, NULL, &b->notices, &sensors, &b->error) != LP_OK)
        return bad_input("%s", b->error.text);
    lp_reading *readings = calloc((size_t)sensors.count, sizeof *readings);
    int status = readings ? report_sensors(b, &sensors, readings, solver) : bad_input("out of memory");
    free(readings);
    lp_bytes_free(&sensors.storage);
    return status;
}

static void print_lux(double lux)
{
    printf(" %8.*f", lux >= 10 || lux == 0 ? 0 : lux >= 1 ? 1 : 2, lux);
}

static void print_row(const lp_area_lux *row, int width, bool targets)
{
    print_padded(stdout, row->name ? row->name : row->id, width);
    printf(" %8.1f", row->area);
    if (row->points == 0) {
        puts("   nothing is open at this height");
        return;
    }
    print_lux(row->mean);
    print_lux(row->min);
    print_lux(row->max);
    printf(" %11.2f %7d", row->uniformity, row->points);
    if (targets && row->target != LP_UNSET)
        printf(" %7g %s", row->target, row->mean >= row->target ? "met" : "missed");
    puts(row->zone ? "  (zone)" : "");
}

static void print_table(building *b, const lp_lux_table *table, const lines *notes)
{
    int width = 12;
    bool targets = false;
    for (const lp_area_lux *row = table->rows; row < table->rows + table->count; row++) {
        int wide = text_width(row->name ? row->name : row->id);
        if (wide > width) width = wide > 48 ? 48 : wide;
        targets |= row->target != LP_UNSET;
    }
    for (const lp_area_lux *row = table->rows; row < table->rows + table->count; row++) {
        if (row == table->rows || row->level.slot != row[-1].level.slot) {
            const lp_level_def *level = lp_level_get(b->scene, row->level);
            if (row > table->rows) putchar('\n');
            print_padded(stdout, level->name ? level->name : level->id, 0);
            printf("\n%-*s  Area m2  Mean lx   Min lx   Max lx  Uniformity  Points%s\n", width, "Room",
                   targets ? "  Target" : "");
        }
        print_row(row, width, targets);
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
    const char *slash = strrchr(b->options->building, '/');
    lp_bytes bytes;
    report.name = slash ? slash + 1 : b->options->building;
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

static int run_rooms(building *b, const lp_lux_options *solver)
{
    const options *o = b->options;
    lp_work_plane plane = { b->level, o->height, o->border, o->spacing };
    lp_lux_table table;
    lp_status solved = lp_lux_by_room(b->plan, &plane, solver, &table, &b->error);
    clear_progress(solver->user);
    if (solved != LP_OK) return building_failed(b);
    lines notes = { 0 };
    note_method(&notes, b, &plane);
    note_error(&notes, &table.summary, o);
    int status = table.count ? EXIT_DONE
                             : bad_input("%s: there is no room or zone to measure; add one, or give --sensors",
                                         o->building);
    if (status == EXIT_DONE && wants_maps(o)) status = draw_maps(b, plane, solver, &table, &notes);
    if (status == EXIT_DONE) status = report_rooms(b, &plane, &table, &notes);
    free_lines(&notes);
    lp_lux_table_free(&table);
    return status;
}

int run_lux(building *b)
{
    const options *o = b->options;
    meter m = start_meter();
    lp_lux_options solver = lp_lux_defaults();
    solver.error = o->error;
    solver.seed = (uint64_t)o->seed;
    solver.tasks = lp_threads((int)o->threads);
    solver.notices = b->notices;
    solver.progress = o->quiet ? NULL : show_progress;
    solver.user = &m;
    lp_scene_assumptions(b->scene, &b->notices);
    lp_plan_warnings(b->plan, &b->notices);
    return o->sensors ? run_sensors(b, &solver) : run_rooms(b, &solver);
}
