// Attributes, ids and entries.
#include "base/hash.h"
#include "base/text.h"
#include "formats/scan.h"
#include "formats/sh3d/home.h"

#include <glib.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void lp_home_check(lp_home *h, const lp_element *element, lp_status status)
{
    if (status == LP_OK || h->status != LP_OK) return;
    if (element) lp_error_prefix(h->error, "Home.xml, line %d, <%.40s>: ", element->line, element->tag);
    h->status = status;
    h->error = NULL; // later faults follow from this one
}

double lp_home_number(lp_home *h, const lp_element *element, const char *key, double fallback)
{
    const char *text = lp_attribute(element, key);
    double number = fallback;
    if (text ? lp_parse_number(text, &number) && fabs(number) < 1e15 : !isnan(fallback)) return number;
    lp_home_check(h, element,
                  text ? LP_REFUSE(h->error, "%s: \"%.40s\" is not a number; save the home again", key, text)
                       : LP_REFUSE(h->error, "%s: it is missing; save the home again", key));
    return 1;
}

double lp_home_length(lp_home *h, const lp_element *element, const char *key, double fallback)
{
    if (!lp_attribute(element, key) && !isnan(fallback)) return fallback;
    return lp_to_micrometre(lp_home_number(h, element, key, NAN) / 100);
}

lp_vec2 lp_home_point(lp_home *h, const lp_element *element, const char *x, const char *y)
{
    double first = lp_home_length(h, element, x, NAN);
    return (lp_vec2){ first, lp_home_length(h, element, y, NAN) };
}

bool lp_home_flag(const lp_element *element, const char *key, bool fallback)
{
    const char *text = lp_attribute(element, key);
    return text ? lp_same_word(text, "true") : fallback;
}

int64_t lp_home_color(lp_home *h, const lp_element *element, const char *key)
{
    const char *text = lp_attribute(element, key);
    if (!text) return -1;
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (digits > 0 && digits <= 8 && !text[digits]) return strtoll(text, NULL, 16);
    lp_home_check(h, element,
                  LP_REFUSE(h->error, "%s: \"%.40s\" is not a colour; save the home again", key, text));
    return -1;
}

const char *lp_home_print(lp_home *h, const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = LP_NEW(&h->arena, char, size);
    if (text) (void)vsnprintf(text, size, format, again);
    va_end(again);
    va_end(arguments);
    return text ? text : "";
}

const char *lp_home_name(lp_home *h, const lp_element *element)
{
    const char *name = lp_attribute(element, "name");
    return name ? lp_decode_name(&h->arena, name) : NULL;
}

const char *lp_home_label(lp_home *h, const lp_element *element)
{
    const char *name = lp_home_name(h, element), *id = lp_attribute(element, "id");
    return name ? name : id ? id : lp_home_print(h, "the %s on line %d", element->tag, element->line);
}

const char *lp_home_free_id(lp_home *h, lp_kind kind, const char *wanted)
{
    // The count of each name is kept, so that a thousand chairs do not each try a thousand ids.
    uint64_t key = lp_hash_text(1000 + kind, wanted);
    int *count = (int *)lp_home_recall(h, key);
    const char *id = wanted;
    while (lp_item_find(h->scene, kind, id).generation) {
        if (!count && !(count = LP_NEW(&h->arena, int, 1))) break;
        if (*count == 0) lp_home_remember(h, key, count);
        id = lp_home_print(h, "%s-%d", wanted, ++*count + 1);
    }
    return id;
}

const char *lp_home_id(lp_home *h, const lp_element *element, lp_kind kind)
{
    const char *own = lp_attribute(element, "id");
    if (own && *own) return lp_home_free_id(h, kind, own);
    const char *name = lp_home_name(h, element);
    char *word = (char *)lp_home_print(h, "%s", name ? name : element->tag);
    for (char *c = word; *c; c++) *c = (char)(*c == ' ' || *c == ',' ? '-' : g_ascii_tolower(*c));
    return lp_home_free_id(h, kind, word);
}

const lp_home_level *lp_home_level_of(lp_home *h, const lp_element *element)
{
    // A member of a group is on the group's level.
    while (element->parent && !lp_attribute(element, "level")) element = element->parent;
    const char *id = lp_attribute(element, "level");
    const lp_home_level *ground = NULL;
    LP_EACH (const lp_home_level, level, h->levels) {
        if (id && lp_attribute_is(level->element, "id", id)) return level->id.generation ? level : NULL;
        if (level->id.generation && (!ground || fabs(level->elevation) < fabs(ground->elevation))) ground = level;
    }
    if (id)
        lp_home_check(h, element,
                      LP_REFUSE(h->error, "level: there is no level \"%.80s\"; save the home again", id));
    return id ? NULL : ground;
}

const char *lp_home_entry(lp_home *h, const char *name)
{
    const char *full = lp_home_print(h, "%s%s", h->folder, name);
    if (lp_zip_has(h->zip, full)) return full;
    char *decoded = g_uri_unescape_string(name, NULL);
    full = decoded ? lp_home_print(h, "%s%s", h->folder, decoded) : NULL;
    g_free(decoded);
    return full && lp_zip_has(h->zip, full) ? full : NULL;
}

static lp_made *place_of(const lp_home *h, uint64_t key)
{
    uint64_t at = key;
    while (h->made[at % (uint64_t)h->made_room].thing && h->made[at % (uint64_t)h->made_room].key != key) at++;
    return &h->made[at % (uint64_t)h->made_room];
}

const void *lp_home_recall(const lp_home *h, uint64_t key)
{
    return h->made ? place_of(h, key)->thing : NULL;
}

void lp_home_remember(lp_home *h, uint64_t key, const void *thing)
{
    if (2 * h->made_count >= h->made_room) {
        lp_made *old = h->made, *larger = LP_NEW(&h->arena, lp_made, 4 * h->made_count + 64);
        int32_t old_room = h->made_room;
        if (!larger) return;
        h->made = larger;
        h->made_room = 4 * h->made_count + 64;
        for (int32_t i = 0; i < old_room; i++)
            if (old[i].thing) *place_of(h, old[i].key) = old[i];
        lp_arena_release(&h->arena, old);
    }
    *place_of(h, key) = (lp_made){ key, thing };
    h->made_count++;
}
