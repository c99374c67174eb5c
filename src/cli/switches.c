// --on and --off.
#include "cli/building.h"

#include <string.h>

bool is_named(const char *name, const char *word, size_t length)
{
    return name && strlen(name) == length && strncmp(name, word, length) == 0;
}

// Switches the lamps that a word names by id, group or entity.
static int switch_word(void *user, const char *word, size_t length, bool on)
{
    building *b = user;
    bool found = !word;
    for (lp_light_id id = { 0 }; lp_light_next(b->scene, &id);) {
        lp_light_def light = *lp_light_get(b->scene, id);
        if (word && !is_named(light.id, word, length) && !is_named(light.group, word, length) &&
            !is_named(light.entity, word, length))
            continue;
        found = true;
        light.on = on;
        light.at_dusk &= !on;
        if (lp_light_set(b->scene, id, &light, &b->error) != LP_OK) return building_failed(b);
    }
    for (lp_ball_id id = { 0 }; lp_ball_next(b->scene, &id);) {
        lp_ball_def ball = *lp_ball_get(b->scene, id);
        if (word && !is_named(ball.id, word, length)) continue;
        found = true;
        ball.light.enabled = on;
        if (lp_ball_set(b->scene, id, &ball, &b->error) != LP_OK) return building_failed(b);
    }
    if (found) return EXIT_DONE;
    return bad_input("%s: --%s: no lamp has the id, group or entity \"%.*s\"; \"lumenplan check\" lists them",
                     b->options->building ? b->options->building : "sun", on ? "on" : "off", (int)length, word);
}

int each_switch_word(const options *o, int (*take)(void *user, const char *word, size_t length, bool on),
                     void *user)
{
    int status = EXIT_DONE;
    for (int pass = 0; pass < 4; pass++) {
        bool on = pass % 2 == 0;
        const repeated *list = on ? &o->on : &o->off;
        for (int i = 0; i < list->count; i++) {
            for (const char *word = list->values[i]; *word && status == EXIT_DONE; word += strspn(word, ", ")) {
                size_t length = strcspn(word, ",");
                bool all = is_named("all", word, length);
                if (length > 0 && all == (pass < 2)) status = take(user, all ? NULL : word, length, on);
                word += length;
            }
        }
    }
    return status;
}

int switch_lamps(building *b)
{
    int status = b->options->daylight_factor ? switch_word(b, NULL, 0, false) : EXIT_DONE;
    return status == EXIT_DONE ? each_switch_word(b->options, switch_word, b) : status;
}
