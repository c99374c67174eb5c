#include "cli/building.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

// A table and a map are two solves, which say the same things one after the other.
static void collect(void *user, lp_notice_kind kind, const char *text)
{
    lines *list = &((building *)user)->told[kind];
    for (int i = list->count; i > 0 && i > list->count - 8; i--)
        if (strcmp(list->items[i - 1], text) == 0) return;
    add_line(list, "%s", text);
}

void list_notices(building *b, lp_notice_kind kind)
{
    static const char *const headings[] = { "Assumed:", "Skipped:", "Warnings:" };
    if (b->told[kind].count > 0) puts(headings[kind]);
    for (; b->printed[kind] < b->told[kind].count; b->printed[kind]++)
        printf("  %s\n", b->told[kind].items[b->printed[kind]]);
}

static void print_notices(building *b, lp_notice_kind kind)
{
    static const char *const labels[] = { "assumed", "skipped", "warning" };
    for (; !b->options->quiet && b->printed[kind] < b->told[kind].count; b->printed[kind]++)
        (void)fprintf(stderr, "%s: %s\n", labels[kind], b->told[kind].items[b->printed[kind]]);
}

int building_failed(building *b)
{
    if (!b->options->building) return bad_input("%s", b->error.text);
    return bad_input("%s: %s", b->options->building, b->error.text);
}

bool is_world(const char *path)
{
    return lp_has_ending(path, ".bsp") || lp_has_ending(path, ".lumen");
}

bool wants_picture(const options *o)
{
    return lp_has_ending(o->output, ".svg") || lp_has_ending(o->output, ".png");
}

int deliver(building *b, lp_status status, lp_bytes *bytes, const char *path)
{
    int result = EXIT_DONE;
    if (status != LP_OK)
        result = building_failed(b);
    else if (!path)
        (void)fwrite(bytes->data, 1, bytes->size, stdout); // main checks the stream
    else if (lp_file_write(path, bytes, &b->error) != LP_OK)
        result = bad_input("%s", b->error.text);
    lp_bytes_free(bytes);
    return result;
}

int deliver_picture(building *b)
{
    if (!wants_picture(b->options)) return EXIT_DONE;
    lp_bytes bytes;
    lp_status status = (lp_has_ending(b->options->output, ".png") ? lp_plan_png : lp_plan_svg)(
        b->plan, &b->drawing, &bytes, &b->error);
    return deliver(b, status, &bytes, b->options->output);
}

int text_width(const char *text)
{
    int width = 0;
    for (; *text; text++) width += (*text & 0xc0) != 0x80;
    return width;
}

void print_padded(FILE *to, const char *text, int width)
{
    for (const char *c = text; *c; c++) (void)fputc((unsigned char)*c < 0x20 || *c == 0x7f ? '?' : *c, to);
    if (width > text_width(text)) (void)fprintf(to, "%*s", width - text_width(text), "");
}

int read_numbers(const char *text, char separator, double *numbers, int most)
{
    for (int count = 0; count < most; text++) {
        char *end;
        // strtod would take the x of "0x600" for hexadecimal.
        numbers[count++] = separator == 'x' ? (double)strtol(text, &end, 10) : strtod(text, &end);
        if (end == text || (*end && *end != separator)) return 0;
        if (!*end) return count;
        text = end;
    }
    return 0;
}

static int read_picture_options(const options *o, lp_drawing *drawing)
{
    double n[4] = { 0 };
    if (o->theme && strcmp(o->theme, "dark") != 0 && strcmp(o->theme, "light") != 0)
        return bad_usage("--theme: there is no \"%s\"; give dark or light", o->theme);
    drawing->theme = o->theme && strcmp(o->theme, "light") == 0 ? LP_THEME_LIGHT : LP_THEME_DARK;
    if (o->size) {
        int count = read_numbers(o->size, 'x', n, 2);
        int least = o->command == RENDER ? 1 : 200;
        if (count == 0 || n[0] < least || n[0] > 16384 || (count == 2 && (n[1] < least || n[1] > 16384)))
            return bad_usage("--size: \"%s\" will not do; give a width, or a width and height such as 1600x900, "
                             "from %d to 16384",
                             o->size, least);
        drawing->width = (int)n[0];
        drawing->height = (int)n[1];
    }
    if (o->crop) {
        if (read_numbers(o->crop, ',', n, 4) != 4 || !(n[0] < n[2] && n[1] < n[3]))
            return bad_usage(
                "--crop: \"%s\" will not do; give the least x and z, then the greatest, such as 0,0,4,3", o->crop);
        drawing->view = (lp_box){ { n[0], n[1] }, { n[2], n[3] } };
    }
    return EXIT_DONE;
}

bool same_file(const char *a, const char *b)
{
    struct stat x, y;
    return a && b && stat(a, &x) == 0 && stat(b, &y) == 0 && x.st_dev == y.st_dev && x.st_ino == y.st_ino;
}

// Reading may bring in files that the command line does not name.
static void guard_input(void *user, const char *path)
{
    building *b = user;
    b->output_is_input |= same_file(path, b->options->output);
}

static int open_building(building *b)
{
    const options *o = b->options;
    int status = read_picture_options(o, &b->drawing);
    if (status != EXIT_DONE || o->command == PROBE || (o->command == VIEW && is_world(o->building))) return status;
    const lp_load_options load = { .notices = b->notices, .reading = guard_input, .user = b };
    if (!o->building && lp_scene_create(NULL, &b->scene) != LP_OK) return bad_input("out of memory");
    if (o->building && lp_scene_load(o->building, &load, &b->scene, &b->error) != LP_OK)
        return bad_input("%s", b->error.text);
    lp_scene_set_zones(b->scene, lp_zone_offset);
#ifdef __GLIBC__
    malloc_trim(0); // reading a large mesh leaves a hundred megabytes of small free blocks
#endif
    if (b->output_is_input || same_file(o->states, o->output) || same_file(o->sensors, o->output) ||
        same_file(o->weather, o->output))
        return bad_usage("-o: \"%s\" is one of the inputs; give another name", o->output);
    if (o->assume_lamps && lp_scene_assume_lamps(b->scene, &b->notices, &b->error) != LP_OK)
        return building_failed(b);
    bool home = lp_has_ending(o->building, ".sh3d") || lp_has_ending(o->building, ".sh3x");
    if (home && o->command & (PLAN | LUX | RENDER | BAKE) && !o->assume_lamps &&
        !lp_light_next(b->scene, &(lp_light_id){ 0 }))
        collect(b, LP_NOTICE_WARNING, "the home has no lamps; --assume-lamps hangs one in each room");
    if (o->states && lp_states_load(b->scene, o->states, &b->notices, &b->error) != LP_OK)
        return bad_input("%s", b->error.text);
    status = set_outdoors(b);
    if (status == EXIT_DONE) status = switch_lamps(b);
    if (status != EXIT_DONE) return status;

    lp_settings settings = *lp_settings_get(b->scene);
    settings.plan.clear_interior_glass |= o->clear_glass;
    if (o->maintenance > 0) settings.maintenance_factor = o->maintenance;
    if (lp_settings_set(b->scene, &settings, &b->error) != LP_OK ||
        (o->command == PLAN ? lp_plan_create : lp_plan_create_for_lux)(b->scene, &b->plan, &b->error) != LP_OK)
        return building_failed(b);
    b->drawing.level = b->level = lp_level_find(b->scene, o->level);
    if (o->level && !b->level.generation)
        return bad_input("%s: --level: there is no level \"%s\"; \"lumenplan check\" lists them",
                         o->building ? o->building : "sun", o->level);
    return EXIT_DONE;
}

int with_building(const options *o, int (*work)(building *b))
{
    building b = { .options = o, .notices = { collect, &b } };
    int status = open_building(&b);
    if (status == EXIT_DONE) status = work(&b);
    (void)fflush(stdout);
    for (int kind = 0; kind < 3; kind++) {
        if (status == EXIT_DONE) print_notices(&b, kind);
        free_lines(&b.told[kind]);
    }
    lp_weather_free(&b.weather);
    lp_plan_destroy(b.plan);
    lp_scene_destroy(b.scene);
    return status;
}
