// --on and --off.
#include "cli/building.h"

#include <string.h>

static bool is_named(const char *name, const char *word, size_t length)
{
    return name && strlen(name) == length && strncmp(name, word, length) == 0;
}

// Switches the lamps that a word names by id, group or entity; or, if `everything` is set, all for the word "all".
static int switch_word(building *b, const char *word, size_t length, bool on, bool everything)
{
    if (length == 0 || is_named("all", word, length) != everything) return EXIT_DONE;
    bool found = everything;
    for (lp_light_id id = { 0 }; lp_light_next(b->scene, &id);) {
        lp_light_def light = *lp_light_get(b->scene, id);
        if (!everything && !is_named(light.id, word, length) && !is_named(light.group, word, length) &&
            !is_named(light.entity, word, length))
            continue;
        found = true;
        light.on = on;
        light.at_dusk &= !on;
        if (lp_light_set(b->scene, id, &light, &b->error) != LP_OK) return building_failed(b);
    }
    if (found) return EXIT_DONE;
    return bad_input("%s: --%s: no lamp has the id, group or entity \"%.*s\"; \"lumenplan check\" lists them",
                     b->options->building ? b->options->building : "sun", on ? "on" : "off", (int)length, word);
}

// "all" goes first, so that a named lamp wins over it.
int switch_lamps(building *b)
{
    int status = b->options->daylight_factor ? switch_word(b, "all", 3, false, true) : EXIT_DONE;
    for (int pass = 0; pass < 4; pass++) {
        bool on = pass % 2 == 0;
        const repeated *list = on ? &b->options->on : &b->options->off;
        for (int i = 0; i < list->count; i++) {
            for (const char *word = list->values[i]; *word && status == EXIT_DONE; word += strspn(word, ", ")) {
                size_t length = strcspn(word, ",");
                status = switch_word(b, word, length, on, pass < 2);
                word += length;
            }
        }
    }
    return status;
}
