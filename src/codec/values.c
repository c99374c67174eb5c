#include "codec/values.h"

#include "base/color.h"
#include "base/status.h"
#include "base/text.h"

#include <string.h>

// Words of the format that this version has nothing behind. They are refused, since ignoring one would change the
// light.
static const char *const unsupported[] = { "meshes", "balls", "viewpoints", "profile", "rect", "strip", NULL };

static int index_of(const char *const *words, const char *word)
{
    for (int i = 0; words && words[i]; i++)
        if (strcmp(words[i], word) == 0) return i;
    return -1;
}

lp_value lp_member_named(const lp_reader *r, const lp_value *object, const char *key)
{
    for (lp_member m = { 0 }; lp_next_member(r, object, &m);)
        if (strcmp(m.key, key) == 0) return m.value;
    return (lp_value){ LP_NULL };
}

lp_status lp_expect(const lp_reader *r, const lp_value *value, lp_value_type type, const char *cure)
{
    static const char *const names[] = { "null", "true or false", "a number", "text", "a list", "an object" };
    if (value->type == type) return LP_OK;
    if (value->type == LP_STRING) return LP_REFUSE(r->error, "\"%.60s\" is text; give %s", value->text, cure);
    return LP_REFUSE(r->error, "this is %s; give %s", names[value->type], cure);
}

static lp_value element(const lp_reader *r, const lp_value *list, int index)
{
    return r->document->element(r->document->user, list, index);
}

static lp_status read_numbers(const lp_reader *r, const lp_value *value, int count, double *out)
{
    const char *cure = count == 2 ? "two numbers, [x, z]" : "three numbers, [x, y, z]";
    LP_TRY(lp_expect(r, value, LP_LIST, cure));
    if (value->count != count) return LP_REFUSE(r->error, "the list has %d entries; give %s", value->count, cure);
    for (int i = 0; i < count; i++) {
        lp_value number = element(r, value, i);
        LP_TRY(lp_expect(r, &number, LP_NUMBER, cure));
        out[i] = number.number;
    }
    return LP_OK;
}

static lp_status read_vec2(const lp_reader *r, const lp_value *value, lp_vec2 *out)
{
    double n[2] = { 0 };
    LP_TRY(read_numbers(r, value, 2, n));
    *out = (lp_vec2){ n[0], n[1] };
    return LP_OK;
}

static lp_status read_vec3(const lp_reader *r, const lp_value *value, lp_vec3 *out)
{
    double n[3] = { 0 };
    LP_TRY(read_numbers(r, value, 3, n));
    *out = (lp_vec3){ n[0], n[1], n[2] };
    return LP_OK;
}

static lp_status read_ring(lp_reader *r, const lp_value *value, lp_ring *out)
{
    LP_TRY(lp_expect(r, value, LP_LIST, "a list of points, [[x, z], ...]"));
    lp_vec2 *points = LP_NEW(&r->scratch, lp_vec2, value->count);
    if (!points) return LP_OUT_OF_MEMORY(r->error);
    for (int i = 0; i < value->count; i++) {
        lp_value point = element(r, value, i);
        if (read_vec2(r, &point, &points[i]) == LP_OK) continue;
        lp_error_prefix(r->error, "point %d: ", i + 1);
        return LP_BAD_INPUT;
    }
    *out = (lp_ring){ points, value->count };
    return LP_OK;
}

static lp_status read_rings(lp_reader *r, const lp_value *value, lp_rings *out)
{
    LP_TRY(lp_expect(r, value, LP_LIST, "a list of outlines"));
    lp_ring *rings = LP_NEW(&r->scratch, lp_ring, value->count);
    if (!rings) return LP_OUT_OF_MEMORY(r->error);
    for (int i = 0; i < value->count; i++) {
        lp_value ring = element(r, value, i);
        lp_status status = read_ring(r, &ring, &rings[i]);
        if (status == LP_OK) continue;
        lp_error_prefix(r->error, "outline %d: ", i + 1);
        return status;
    }
    *out = (lp_rings){ rings, value->count };
    return LP_OK;
}

static lp_status read_names(lp_reader *r, const lp_value *value, lp_names *out)
{
    const char *cure = "a list of names in quotes";
    LP_TRY(lp_expect(r, value, LP_LIST, cure));
    const char **names = LP_NEW(&r->scratch, const char *, value->count);
    if (!names) return LP_OUT_OF_MEMORY(r->error);
    for (int i = 0; i < value->count; i++) {
        lp_value name = element(r, value, i);
        LP_TRY(lp_expect(r, &name, LP_STRING, cure));
        names[i] = name.text;
    }
    *out = (lp_names){ names, value->count };
    return LP_OK;
}

static lp_status read_word(const lp_reader *r, const char *word, const char *const *words, unsigned *out)
{
    lp_roll choices = { 0 };
    for (unsigned i = 0; words[i]; i++) {
        *out = i;
        if (lp_same_word(words[i], word)) return LP_OK;
        lp_roll_add(&choices, words[i]);
    }
    return LP_REFUSE(r->error, "\"%.60s\" is not %s; give one of %s", word,
                     index_of(unsupported, word) < 0 ? "known" : "supported by this version",
                     lp_roll_text(&choices));
}

static lp_status read_bits(lp_reader *r, const lp_value *value, const char *const *words, unsigned *out)
{
    lp_names names = { 0 };
    LP_TRY(read_names(r, value, &names));
    *out = 0;
    for (int i = 0; i < names.count; i++) {
        unsigned bit = 0;
        LP_TRY(read_word(r, names.names[i], words, &bit));
        *out |= 1U << bit;
    }
    return LP_OK;
}

static lp_status read_text_field(const lp_reader *r, const char *text, const lp_field *f, void *def)
{
    switch (f->type) {
    case LP_FIELD_CHOICE: return read_word(r, text, f->words, LP_FIELD(unsigned, def, f));
    case LP_FIELD_COLOR:
        if (lp_color_parse(text, LP_FIELD(lp_color, def, f))) return LP_OK;
        return LP_REFUSE(r->error, "\"%.60s\" is not a colour; give one like \"#ffd9a0\"", text);
    case LP_FIELD_LEVEL:
        *LP_FIELD(lp_level_id, def, f) = lp_level_find(r->scene, text);
        if (LP_FIELD(lp_level_id, def, f)->generation) return LP_OK;
        return LP_REFUSE(r->error, "there is no level \"%.60s\"; give the id of one", text);
    default: *LP_FIELD(const char *, def, f) = text; return LP_OK;
    }
}

static lp_status read_field(lp_reader *r, const lp_value *value, const lp_field *f, const void *defaults,
                            void *def)
{
    uint64_t given;
    switch (f->type) {
    case LP_FIELD_NUMBER:
        *LP_FIELD(double, def, f) = value->number;
        return lp_expect(r, value, LP_NUMBER, "a number, without quotes");
    case LP_FIELD_BOOL:
        *LP_FIELD(bool, def, f) = value->number != 0;
        return lp_expect(r, value, LP_BOOLEAN, "true or false, without quotes");
    case LP_FIELD_VEC2: return read_vec2(r, value, LP_FIELD(lp_vec2, def, f));
    case LP_FIELD_VEC3: return read_vec3(r, value, LP_FIELD(lp_vec3, def, f));
    case LP_FIELD_RING: return read_ring(r, value, LP_FIELD(lp_ring, def, f));
    case LP_FIELD_RINGS: return read_rings(r, value, LP_FIELD(lp_rings, def, f));
    case LP_FIELD_NAMES: return read_names(r, value, LP_FIELD(lp_names, def, f));
    case LP_FIELD_ASSUMED: return read_bits(r, value, f->words, LP_FIELD(unsigned, def, f));
    case LP_FIELD_GROUP: return lp_read_fields(r, value, f->group, NULL, defaults, def, &given);
    default:
        LP_TRY(lp_expect(r, value, LP_STRING, "text in quotes"));
        return read_text_field(r, value->text, f, def);
    }
}

static void reset_field(const lp_field *f, const void *defaults, void *def)
{
    if (!f->group) memcpy(LP_FIELD(char, def, f), LP_FIELD(char, defaults, f), f->size);
    for (const lp_field *inner = f->group; inner && inner->key; inner++) reset_field(inner, defaults, def);
}

static void consider(const char *key, const char *known, const char **nearest, int *least)
{
    // A key that only adds or drops an ending, such as "thickness_m", is a near miss however long the ending is.
    size_t shared = strlen(key) < strlen(known) ? strlen(key) : strlen(known);
    int distance = lp_edit_distance(key, known);
    if (distance > 2 && shared > 3 && strncmp(key, known, shared) == 0) distance = 2;
    if (distance >= *least) return;
    *least = distance;
    *nearest = known;
}

static lp_status refuse_key(const lp_reader *r, const char *key, const lp_field *fields, const char *const *others)
{
    if (index_of(unsupported, key) >= 0)
        return LP_REFUSE(r->error, "%s: not supported by this version; remove it to light the rest", key);
    const char *nearest = fields->key;
    int least = INT32_MAX;
    for (const lp_field *f = fields; f->key; f++) consider(key, f->key, &nearest, &least);
    for (; others && *others; others++) consider(key, *others, &nearest, &least);
    return LP_REFUSE(r->error, "unknown key \"%.60s\"; remove it, or did you mean \"%s\"?", key, nearest);
}

lp_status lp_read_fields(lp_reader *r, const lp_value *object, const lp_field *fields, const char *const *others,
                         const void *defaults, void *def, uint64_t *given)
{
    LP_TRY(lp_expect(r, object, LP_OBJECT, "an object, {...}"));
    *given = 0;
    for (lp_member m = { 0 }; lp_next_member(r, object, &m);) {
        const lp_field *f = fields;
        while (f->key && strcmp(f->key, m.key) != 0) f++;
        if (!f->key) {
            bool empty = m.value.type == LP_LIST && m.value.count == 0 && index_of(unsupported, m.key) >= 0;
            if (empty || index_of(others, m.key) >= 0) continue;
            return refuse_key(r, m.key, fields, others);
        }
        if (m.value.type == LP_NULL) {
            if (f->flags & LP_NEEDED || f->assumed)
                return LP_REFUSE(r->error, "%s: it is null; give a value", f->key);
            reset_field(f, defaults, def);
            continue;
        }
        *given |= (uint64_t)1 << (f - fields);
        lp_status status = read_field(r, &m.value, f, defaults, def);
        if (status == LP_OK) continue;
        lp_error_prefix(r->error, "%s: ", f->key);
        return status;
    }
    return LP_OK;
}
