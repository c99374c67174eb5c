// Light styles that flicker, and those that are switched.
#include "base/status.h"
#include "lightmap/baked.h"

#include <stdlib.h>
#include <string.h>

enum { ALWAYS_DARK = 63 };

// By style. A map names them only by number: the strings are the games'.
static const char *const patterns[] = {
    "m",
    "mmnmmommommnonmmonqnmmo",
    "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
    "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
    "mamamamamama",
    "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
    "nmonqnmomnmomomno",
    "mmmaaaabcdefgmmmmaaaammmaamm",
    "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
    "aaaaaaaazzzzzzzz",
    "mmamammmmammamamaaamammma",
    "abcdefghijklmnopqrrqponmlkjihgfedcba",
};

float lp_letter_level(const char *letters, double seconds)
{
    double length = (double)strlen(letters), step = floor(10 * seconds);
    if (length == 0) return 1;
    double place = isfinite(step) ? fmod(step, length) : 0;
    int letter = (unsigned char)letters[(size_t)(place < 0 ? place + length : place)] | ('a' - 'A');
    return (float)lp_clamp(letter - 'a', 0, 'z' - 'a') / ('m' - 'a');
}

float lp_world_letter_scale(const lp_world *world, const char *letters, double seconds)
{
    return *letters ? world->letter_step * roundf(('m' - 'a') * lp_letter_level(letters, seconds))
                    : LP_NORMAL_SCALE;
}

static void set_switch(const lp_world *world, const lp_switch *s, bool on, lp_style *styles, int count)
{
    if (s->style >= count) return;
    styles[s->style].scale = world->bake ? lp_layer_scale(&world->facts.layers[s->style], on)
                                         : lp_world_letter_scale(world, on ? "m" : "a", 0);
}

void lp_world_reset(const lp_world *world, lp_style *styles, int count)
{
    for (int i = 0; i < count; i++) styles[i] = lp_style_of(world, (lp_styles){ 0 }, i);
}

const char *lp_style_letters(const char *style)
{
    size_t length = style ? strlen(style) : 0;
    if (length == 0 || strspn(style, "abcdefghijklmnopqrstuvwxyz") == length) return length ? style : "";
    long number = length <= 2 && strspn(style, "0123456789") == length ? strtol(style, NULL, 10) : -1;
    return number >= 0 && number < LP_COUNT(patterns) ? patterns[number] : NULL;
}

void lp_world_animate(const lp_world *world, double seconds, lp_style *styles, int count)
{
    if (world->bake) {
        lp_world_reset(world, styles, count);
        for (int i = 0; i < lp_min_int(count, world->facts.style_count); i++)
            styles[i].scale *=
                lp_world_letter_scale(world, world->facts.layers[i].letters, seconds) / LP_NORMAL_SCALE;
        return;
    }
    for (int i = 0; i < count; i++)
        styles[i] = (lp_style){ lp_world_letter_scale(world,
                                                      i < LP_COUNT(patterns) ? patterns[i]
                                                      : i == ALWAYS_DARK     ? "a"
                                                                             : "",
                                                      seconds),
                                1, 1, 1 };
    for (int i = 0; i < world->facts.switch_count; i++)
        set_switch(world, &world->facts.switches[i], world->facts.switches[i].on, styles, count);
}

bool lp_world_switch(const lp_world *world, const char *name, bool on, lp_style *styles, int count)
{
    bool found = false;
    for (int i = 0; i < world->facts.switch_count; i++) {
        if (strcmp(world->facts.switches[i].name, name) != 0) continue;
        set_switch(world, &world->facts.switches[i], on, styles, count);
        found = true;
    }
    return found;
}
