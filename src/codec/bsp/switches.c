// The lights that a map can switch. Its entities are blocks in braces, of quoted keys and values.
#include "codec/bsp/bsp.h"

enum { FIRST_SWITCHED = 32, MOST_STYLES = 255, MOST_SWITCHES = 4096, STARTS_OFF = 1 };

typedef struct word {
    const char *text;
    size_t length;
} word;

enum { CLASS, NAME, STYLE, FLAGS, KEYS };

typedef LP_ARRAY(lp_switch) switches;

static bool is(word w, const char *text)
{
    return w.length == strlen(text) && memcmp(w.text, text, w.length) == 0;
}

static int number_in(word w)
{
    int value = 0;
    for (size_t i = 0; i < w.length && i < 9 && w.text[i] >= '0' && w.text[i] <= '9'; i++)
        value = 10 * value + w.text[i] - '0';
    return value;
}

// The game sets a style as it comes to each light, so the last has its way.
static void add_entity(lp_world *w, const word values[KEYS], switches *list)
{
    int style = number_in(values[STYLE]);
    if (values[CLASS].length < 5 || memcmp(values[CLASS].text, "light", 5) != 0 || values[NAME].length == 0 ||
        style < FIRST_SWITCHED || style >= MOST_STYLES)
        return;
    bool on = !(number_in(values[FLAGS]) & STARTS_OFF), known = false;
    LP_EACH (lp_switch, s, *list) {
        if (s->style != style) continue;
        s->on = on;
        known |= is(values[NAME], s->name);
    }
    char *name = known ? NULL : LP_NEW(&w->arena, char, values[NAME].length + 1);
    if (!name) return;
    memcpy(name, values[NAME].text, values[NAME].length);
    LP_PUSH(&w->arena, list, (lp_switch){ name, style, on });
    w->facts.style_count = lp_max_int(w->facts.style_count, style + 1);
}

lp_status lp_bsp_read_switches(lp_bsp *b)
{
    static const char *const keys[KEYS] = { "classname", "targetname", "style", "spawnflags" };
    const char *text = (const char *)b->lumps[LP_LUMP_ENTITIES].bytes;
    const size_t length = (size_t)b->lumps[LP_LUMP_ENTITIES].count;
    switches list = { 0 };
    word values[KEYS] = { 0 }, key = { 0 };
    for (size_t i = 0; i < length && text[i] && list.count <= MOST_SWITCHES; i++) {
        if (text[i] == '}') {
            add_entity(b->world, values, &list);
            memset(values, 0, sizeof values);
            key.text = NULL;
        }
        if (text[i] != '"') continue;
        word quoted = { text + i + 1, 0 };
        for (i++; i < length && text[i] && text[i] != '"'; i++) quoted.length++;
        for (int k = 0; k < KEYS && key.text; k++)
            if (is(key, keys[k])) values[k] = quoted;
        key = key.text ? (word){ 0 } : quoted;
    }
    b->world->facts.switches = list.items;
    b->world->facts.switch_count = list.count;
    return list.count <= MOST_SWITCHES
               ? LP_OK
               : LP_REFUSE(b->error, "entities: its lights have over %d targetnames; give them fewer",
                           MOST_SWITCHES);
}
