#include "cli/commands.h"

#include <stdlib.h>
#include <string.h>

typedef struct prober {
    building *building;
    lp_world *world;
    lp_style *styles;
    lp_probing how;
} prober;

static int switch_word(void *user, const char *word, size_t length, bool on)
{
    const prober *p = user;
    const lp_world_facts *facts = lp_world_describe(p->world);
    bool found = !word;
    for (int i = 0; i < facts->switch_count; i++)
        if (!word || is_named(facts->switches[i].name, word, length))
            found |= lp_world_switch(p->world, facts->switches[i].name, on, p->styles, facts->style_count);
    if (found) return EXIT_DONE;
    char names[400] = "";
    for (int i = 0; i < facts->switch_count; i++)
        (void)snprintf(names + strlen(names), sizeof names - strlen(names), "%s %s", i ? "," : "",
                       facts->switches[i].name);
    return bad_input("%s: --%s: %s \"%.*s\"; %s%s", p->building->options->building, on ? "on" : "off",
                     facts->layers ? "no layer goes by" : "no light has the targetname", (int)length, word,
                     *names ? "give one of" : "this world has none to switch", names);
}

static int set_styles(prober *p)
{
    building *b = p->building;
    const options *o = b->options;
    int count = lp_world_describe(p->world)->style_count;
    if (!(p->styles = calloc((size_t)count + 1, sizeof *p->styles))) return bad_input("out of memory");
    p->how.styles = (lp_styles){ p->styles, count };
    lp_world_reset(p->world, p->styles, count);
    if (o->seconds != LP_UNSET) lp_world_animate(p->world, o->seconds, p->styles, count);
    if (o->styles && lp_styles_load(o->styles, p->world, &(lp_load_options){ .notices = b->notices }, p->styles,
                                    count, &b->error) != LP_OK)
        return bad_input("%s", b->error.text);
    return each_switch_word(o, switch_word, p);
}

static int give_results(const prober *p)
{
    building *b = p->building;
    const options *o = b->options;
    lp_bytes bytes;
    int status = EXIT_DONE;
    if (o->points) {
        lp_sensors points;
        if (lp_points_load(o->points, NULL, &b->notices, &points, &b->error) != LP_OK)
            return bad_input("%s", b->error.text);
        status = deliver(b, lp_world_csv(p->world, &p->how, &points, &bytes, &b->error), &bytes,
                         wants_picture(o) ? NULL : o->output);
        lp_bytes_free(&points.storage);
    }
    if (status != EXIT_DONE || !wants_picture(o)) return status;
    const lp_floor_map map = { b->drawing.width, b->drawing.height, o->height,
                               o->exposure == LP_UNSET ? 0 : o->exposure };
    return deliver(b, lp_world_png(p->world, &p->how, &map, &bytes, &b->error), &bytes, o->output);
}

int run_probe(building *b)
{
    static const char *const methods[] = { [LP_PROBE_AT] = "at",
                                           [LP_PROBE_POINT] = "point",
                                           [LP_PROBE_SMOOTH] = "smooth",
                                           [LP_PROBE_VOLUME] = "volume" };
    const options *o = b->options;
    prober p = { b, .how.reach = o->reach };
    while (o->method && strcmp(o->method, methods[p.how.method]) != 0)
        if (p.how.method++ == LP_PROBE_VOLUME)
            return bad_usage("--method: there is no \"%s\"; give at, smooth, point or volume", o->method);
    if (!o->points && !wants_picture(o))
        return bad_usage("probe needs --points FILE, or -o FILE.png for a picture");
    if (same_file(o->points, o->output) || same_file(o->styles, o->output) || same_file(o->building, o->output))
        return bad_usage("-o: \"%s\" is one of the inputs; give another name", o->output);
    if (lp_world_load(o->building, &(lp_load_options){ .notices = b->notices }, &p.world, &b->error) != LP_OK)
        return bad_input("%s", b->error.text);
    int status = p.how.method == LP_PROBE_VOLUME && !lp_world_describe(p.world)->layers
                     ? bad_input("%s: --method: a map has no volume; give at, smooth or point", o->building)
                     : set_styles(&p);
    if (status == EXIT_DONE) status = give_results(&p);
    free(p.styles);
    lp_world_destroy(p.world);
    return status;
}
