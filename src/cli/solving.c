#include "cli/solving.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_SHARDS = 100000 };

static int read_shard(const char *text, solving *s)
{
    char *end;
    long index = strtol(text, &end, 10), count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || index < 1 || index > count || count > MOST_SHARDS)
        return bad_usage("--shard: \"%s\" will not do; give I/N, such as 2/8, with I from 1 to N and N at most %d",
                         text, MOST_SHARDS);
    s->options.sharding = (lp_sharding){ (int)index - 1, (int)count, &s->part, NULL, 0 };
    return EXIT_DONE;
}

static int read_sensors(solving *s, size_t reading_size)
{
    building *b = s->building;
    if (!b->options->shard && (wants_picture(b->options) || lp_has_ending(b->options->output, ".html")))
        return bad_usage(
            "--sensors gives figures, not a picture or a report; give -o a name that ends in .csv or .json");
    if (lp_sensors_load(b->options->sensors, NULL, &b->notices, &s->sensors, &b->error) != LP_OK)
        return bad_input("%s", b->error.text);
    s->readings = calloc((size_t)s->sensors.count, reading_size);
    return s->readings ? EXIT_DONE : bad_input("out of memory");
}

lp_lux_options solver_options(building *b, meter *m)
{
    const options *o = b->options;
    lp_lux_options solver = lp_lux_defaults();
    *m = start_meter();
    solver.error = o->error;
    solver.seed = (uint64_t)o->seed;
    solver.tasks = lp_threads((int)o->threads);
    solver.notices = b->notices;
    solver.progress = o->quiet ? NULL : show_progress;
    solver.user = m;
    solver.sharding = (lp_sharding){ .parts = o->parts, .part_count = o->part_count };
    lp_scene_assumptions(b->scene, &b->notices);
    lp_plan_warnings(b->plan, &b->notices);
    return solver;
}

int with_solver(building *b, size_t reading_size, int (*by_sensor)(solving *s), int (*by_room)(solving *s))
{
    const options *o = b->options;
    solving s = { .building = b };
    s.options = solver_options(b, &s.meter);
    int status = o->shard ? read_shard(o->shard, &s) : EXIT_DONE;
    if (status == EXIT_DONE && o->sensors) status = read_sensors(&s, reading_size);
    if (status == EXIT_DONE) status = (o->sensors ? by_sensor : by_room)(&s);
    free(s.readings);
    lp_bytes_free(&s.sensors.storage);
    lp_part_free(&s.part);
    return status;
}

// With what cli/merge.c needs to run the command again.
static int deliver_part(solving *s)
{
    building *b = s->building;
    char folder[4096];
    lines words = { 0 };
    lp_bytes bytes;
    add_line(&words, "%s", getcwd(folder, sizeof folder) ? folder : ".");
    add_line(&words, "%s", b->options->command == LUX ? "lux" : "year");
    for (int i = 0; i < b->options->words.count; i++) add_line(&words, "%s", b->options->words.items[i]);
    int status =
        deliver(b, lp_part_text(&s->part, as_names(&words), &bytes, &b->error), &bytes, b->options->output);
    free_lines(&words);
    return status;
}

bool solve_ends(solving *s, lp_status solved, int *status)
{
    bool shard = s->options.sharding.out;
    clear_progress(&s->meter);
    s->options.sharding = (lp_sharding){ 0 };
    *status = solved != LP_OK ? building_failed(s->building) : shard ? deliver_part(s) : EXIT_DONE;
    return solved != LP_OK || shard;
}

void warn_of_buried(building *b, int count)
{
    if (count)
        add_line(&b->told[LP_NOTICE_WARNING],
                 "%d of the sensors lie inside a solid, and read 0; see the status column", count);
}

int no_areas(const building *b)
{
    return bad_input("%s: there is no room or zone to measure; add one, or give --sensors", b->options->building);
}

lp_work_plane work_plane(const building *b, lp_work_plane usual)
{
    const options *o = b->options;
    return (lp_work_plane){ b->level, o->height != LP_UNSET ? o->height : usual.height,
                            o->border != LP_UNSET ? o->border : usual.border,
                            o->spacing != LP_UNSET ? o->spacing : usual.spacing };
}

bool readings_as_json(const options *o)
{
    return lp_has_ending(o->output, ".json") || (o->json && !o->output);
}

const char *building_name(const building *b)
{
    const char *slash = strrchr(b->options->building, '/');
    return slash ? slash + 1 : b->options->building;
}

int name_width(const lp_area_lux *row, int width)
{
    int wide = text_width(row->name ? row->name : row->id);
    return wide <= width ? width : wide > 48 ? 48 : wide;
}

bool start_row(const building *b, const lp_area_lux *row, const lp_area_lux *last, int width, const char *headings)
{
    if (!last || row->level.slot != last->level.slot) {
        const lp_level_def *level = lp_level_get(b->scene, row->level);
        if (last) putchar('\n');
        print_padded(stdout, level->name ? level->name : level->id, 0);
        printf("\n%-*s  Area m2%s\n", width, "Room", headings);
    }
    print_padded(stdout, row->name ? row->name : row->id, width);
    printf(" %8.1f", row->area);
    if (row->points == 0) puts("   nothing is open at this height");
    return row->points > 0;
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

void note_materials(lines *notes, const building *b)
{
    if (lp_room_next(b->scene, &(lp_room_id){ 0 }))
        add_line(notes, "Reflectance: floor %.2g, wall %.2g, ceiling %.2g, unless a room has its own.",
                 lp_material_factor(b->scene, "floor"), lp_material_factor(b->scene, "wall"),
                 lp_material_factor(b->scene, "ceiling"));
    int pieces = 0;
    for (lp_mesh_id id = { 0 }; lp_mesh_next(b->scene, &id);) {
        const lp_mesh_def *mesh = lp_mesh_get(b->scene, id);
        if (mesh->footprint.count > 0)
            pieces++;
        else
            note_finishes(notes, b, mesh);
    }
    if (pieces > 0) add_line(notes, "Furniture and walls may have their own colours, which \"check\" lists.");
}
