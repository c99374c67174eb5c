#include "cli/commands.h"
#include "cli/layer_files.h"
#include "cli/solving.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define USUAL_MINUTES 15.0

enum { LONGEST_PATH = 4400 };

static bool goes_by(const char *id, const char *name, const char *word)
{
    return strcmp(id, word) == 0 || (name && strcasecmp(name, word) == 0);
}

// "X,Y,Z:X,Y,Z": where the camera is, and what it looks at.
static bool read_places(const char *text, lp_viewpoint_def *view)
{
    char first[200];
    const char *colon = strchr(text, ':');
    double from[3], to[3];
    if (!colon) return false;
    (void)snprintf(first, sizeof first, "%.*s", (int)(colon - text), text);
    if (read_numbers(first, ',', from, 3) != 3 || read_numbers(colon + 1, ',', to, 3) != 3) return false;
    view->position = (lp_vec3){ from[0], from[1], from[2] };
    view->target = (lp_vec3){ to[0], to[1], to[2] };
    return true;
}

static int choose_view(const building *b, lp_picture_options *out)
{
    static const char *const words[] = {
        [LP_VIEW_CUTAWAY] = "cutaway", [LP_VIEW_TOP] = "top", [LP_VIEW_EYE] = "eye"
    };
    const char *word = b->options->view ? b->options->view : words[0];
    for (out->view = LP_VIEW_CUTAWAY; out->view < LP_VIEW_GIVEN; out->view++)
        if (strcasecmp(word, words[out->view]) == 0) return EXIT_DONE;
    for (lp_viewpoint_id id = { 0 }; lp_viewpoint_next(b->scene, &id);) {
        const lp_viewpoint_def *view = lp_viewpoint_get(b->scene, id);
        if (!goes_by(view->id, view->name, word)) continue;
        out->viewpoint = *view;
        return EXIT_DONE;
    }
    if (read_places(word, &out->viewpoint)) return EXIT_DONE;
    if (strncasecmp(word, "eye:", 4) != 0)
        return bad_usage("--view: there is no \"%s\"; give cutaway, top, eye, eye:ROOM, X,Y,Z:X,Y,Z, or a "
                         "viewpoint that \"lumenplan check\" lists",
                         word);
    out->view = LP_VIEW_EYE;
    while (lp_room_next(b->scene, &out->room)) {
        const lp_room_def *room = lp_room_get(b->scene, out->room);
        if (goes_by(room->id, room->name, word + 4) && (!b->level.generation || room->level.slot == b->level.slot))
            return EXIT_DONE;
    }
    return bad_input("%s: --view: there is no room \"%s\"; \"lumenplan check\" lists them", b->options->building,
                     word + 4);
}

static lp_status save(const lp_status made, lp_bytes *bytes, const char *path, lp_error *error)
{
    lp_status status = made == LP_OK ? lp_file_write(path, bytes, error) : made;
    lp_bytes_free(bytes);
    return status;
}

static lp_status save_picture(const options *o, const lp_picture *picture, const char *path, lp_error *error)
{
    lp_bytes bytes;
    return save(lp_has_ending(path, ".hdr") ? lp_picture_hdr(picture, picture->light, NULL, &bytes, error)
                : o->false_color
                    ? lp_picture_false_color(picture, o->illuminance ? "lux" : "cd/m\xc2\xb2", NULL, &bytes, error)
                    : lp_picture_png(picture, NULL, &bytes, error),
                &bytes, path, error);
}

static lp_status save_layers(building *b, const lp_picture *picture)
{
    lines names = { 0 };
    const char *daylight = name_layer(&names, "daylight");
    lp_status status = LP_OK;
    for (const lp_picture_layer *layer = picture->layers;
         status == LP_OK && layer < picture->layers + picture->layer_count; layer++) {
        const lp_light_def *lamp = lp_light_get(b->scene, layer->lamp);
        const lp_ball_def *ball = lp_ball_get(b->scene, layer->ball);
        char path[LONGEST_PATH];
        lp_bytes bytes;
        (void)snprintf(path, sizeof path, "%s/%s.hdr", b->options->layers,
                       lamp || ball ? name_layer(&names, lamp ? lamp->id : ball->id) : daylight);
        status = save(lp_picture_hdr(picture, layer->light, NULL, &bytes, &b->error), &bytes, path, &b->error);
    }
    free_lines(&names);
    return status;
}

static int render_one(building *b, const lp_picture_options *wanted, meter *m)
{
    const options *o = b->options;
    lp_picture *picture;
    lp_status status = lp_render(b->plan, wanted, &picture, &b->error);
    clear_progress(m);
    if (status != LP_OK) return building_failed(b);
    if (o->layers) status = save_layers(b, picture);
    if (status == LP_OK && o->output) status = save_picture(o, picture, o->output, &b->error);
    if (o->exposure == LP_UNSET && lp_has_ending(o->output, ".png") && !o->false_color)
        add_line(&b->told[LP_NOTICE_ASSUMED], "an exposure of %.1f stops", picture->exposure);
    lp_picture_destroy(picture);
    return status == LP_OK ? EXIT_DONE : bad_input("%s", b->error.text);
}

// "day.png" gives "day-0001.png".
static lp_status save_frame(void *user, int index, const lp_picture *picture, lp_error *error)
{
    const options *o = user;
    const char *ending = strrchr(o->output, '.');
    char path[LONGEST_PATH];
    (void)snprintf(path, sizeof path, "%.*s-%04d%s", (int)(ending - o->output), o->output, index + 1, ending);
    return save_picture(o, picture, path, error);
}

static int render_frames(building *b, const lp_picture_options *wanted, meter *m)
{
    const options *o = b->options;
    lp_time first, last;
    if (lp_scene_time(b->scene, &first, &b->error) != LP_OK) return building_failed(b);
    if (first.instant == LP_UNSET) return bad_usage("--until needs a time to start from; give --time");
    if (lp_time_parse(o->until, lp_settings_get(b->scene)->site.timezone, lp_zone_offset, &last, &b->error) !=
        LP_OK)
        return bad_input("--until: %s", b->error.text);
    if (last.instant < first.instant) return bad_usage("--until: it is before --time; give a later one");
    double step = 60 * (o->every != LP_UNSET ? o->every : USUAL_MINUTES);
    lp_frames frames = { first.instant, step, (int)fmin((last.instant - first.instant) / step + 1 + 1e-6, 1e9),
                         save_frame, (void *)o };
    lp_status status = lp_render_frames(b->plan, wanted, &frames, &b->error);
    clear_progress(m);
    return status == LP_OK         ? EXIT_DONE
           : status == LP_IO_ERROR ? bad_input("%s", b->error.text)
                                   : building_failed(b);
}

int run_render(building *b)
{
    const options *o = b->options;
    if (!o->output && !o->layers)
        return bad_usage("render needs a file to write; give -o FILE.png or -o FILE.hdr");
    if (o->false_color && !lp_has_ending(o->output, ".png"))
        return bad_usage("--false-color is for a screen; give -o FILE.png");
    if (o->until && (o->layers || o->weather))
        return bad_usage("--until takes neither --layers nor --weather; render those one moment at a time");
    if (o->every != LP_UNSET && !o->until) return bad_usage("--every needs --until");

    meter m;
    lp_picture_options wanted = lp_picture_defaults();
    int status = choose_view(b, &wanted);
    if (status == EXIT_DONE) status = make_layers_folder(o);
    if (status != EXIT_DONE) return status;
    if (b->drawing.width) {
        wanted.height = b->drawing.height ? b->drawing.height
                                          : (b->drawing.width * wanted.height + wanted.width - 1) / wanted.width;
        wanted.width = b->drawing.width;
    }
    wanted.level = b->level;
    wanted.exposure = o->exposure;
    wanted.illuminance = o->illuminance;
    wanted.layers = o->layers;
    wanted.solver = solver_options(b, &m);
    if (*lp_scene_describe_daylight(b->scene).text && !o->until && !o->quiet)
        (void)fprintf(stderr, "%s\n", lp_scene_describe_daylight(b->scene).text);
    return (o->until ? render_frames : render_one)(b, &wanted, &m);
}
