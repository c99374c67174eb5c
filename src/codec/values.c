#include "codec/values.h"

#include "base/color.h"
#include "base/status.h"
#include "base/text.h"

#include <string.h>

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

static lp_status read_vec2(lp_reader *r, const lp_value *value, void *out)
{
    double n[2] = { 0 };
    LP_TRY(read_numbers(r, value, 2, n));
    *(lp_vec2 *)out = (lp_vec2){ n[0], n[1] };
    return LP_OK;
}

static lp_status read_vec3(const lp_reader *r, const lp_value *value, lp_vec3 *out)
{
    double n[3] = { 0 };
    LP_TRY(read_numbers(r, value, 3, n));
    *out = (lp_vec3){ n[0], n[1], n[2] };
    return LP_OK;
}

// Reads one element of a list into its place.
typedef lp_status element_reader(lp_reader *r, const lp_value *value, void *out);

// The items go in the scratch. `noun` names one of them in an error.
static lp_status read_list(lp_reader *r, const lp_value *value, const char *cure, const char *noun, size_t size,
                           element_reader *read, const void **items, int *count)
{
    LP_TRY(lp_expect(r, value, LP_LIST, cure));
    char *block = lp_arena_allocate(&r->scratch, (size_t)value->count, size);
    if (!block) return LP_OUT_OF_MEMORY(r->error);
    for (int i = 0; i < value->count; i++) {
        lp_value item = element(r, value, i);
        lp_status status = read(r, &item, block + i * size);
        if (status == LP_OK) continue;
        lp_error_prefix(r->error, "%s %d: ", noun, i + 1);
        return status;
    }
    *items = block;
    *count = value->count;
    return LP_OK;
}

#define READ_LIST(r, value, cure, noun, read, list, member) \
    read_list(r, value, cure, noun, sizeof *(list)->member, read, (const void **)&(list)->member, &(list)->count)

static lp_status read_ring(lp_reader *r, const lp_value *value, void *out)
{
    return READ_LIST(r, value, "a list of points, [[x, z], ...]", "point", read_vec2, (lp_ring *)out, points);
}

static lp_status read_name(lp_reader *r, const lp_value *value, void *out)
{
    *(const char **)out = value->text;
    return lp_expect(r, value, LP_STRING, "a name in quotes");
}

static lp_status read_names(lp_reader *r, const lp_value *value, lp_names *out)
{
    return READ_LIST(r, value, "a list of names in quotes", "name", read_name, out, names);
}

static lp_status read_number(lp_reader *r, const lp_value *value, void *out)
{
    *(double *)out = value->number;
    return lp_expect(r, value, LP_NUMBER, "a number, without quotes");
}

// A point of a strip may leave out its height.
static lp_status read_strip_point(lp_reader *r, const lp_value *value, void *out)
{
    if (value->type != LP_LIST || value->count != 2) return read_vec3(r, value, out);
    lp_vec2 p = { 0 };
    LP_TRY(read_vec2(r, value, &p));
    *(lp_vec3 *)out = (lp_vec3){ p.x, LP_UNSET, p.z };
    return LP_OK;
}

static lp_status read_part(lp_reader *r, const lp_value *value, void *out)
{
    uint64_t given;
    memcpy(out, lp_part_schema.defaults, lp_part_schema.size);
    return lp_read_fields(r, value, lp_part_schema.fields, NULL, lp_part_schema.defaults, out, &given);
}

static lp_status read_pixels(lp_reader *r, const char *text, lp_pixels *out)
{
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || digits % 2 || digits > INT32_MAX)
        return LP_REFUSE(r->error, "they end badly, at digit %zu; give six hexadecimal digits for each",
                         digits + 1);
    uint8_t *bytes = LP_NEW(&r->scratch, uint8_t, digits / 2);
    if (!bytes) return LP_OUT_OF_MEMORY(r->error);
    for (size_t i = 0; i < digits; i++)
        bytes[i / 2] = (uint8_t)(bytes[i / 2] << 4 | ((text[i] & 15) + 9 * (text[i] >> 6)));
    *out = (lp_pixels){ bytes, (int)(digits / 2) };
    return LP_OK;
}

static lp_status read_units(lp_reader *r, const lp_value *value, double *out)
{
    for (const lp_unit *unit = lp_units; value->type == LP_STRING && unit->symbol; unit++) {
        *out = unit->metres;
        if (lp_same_word(value->text, unit->symbol) || lp_same_word(value->text, unit->names[0]) ||
            lp_same_word(value->text, unit->names[1]))
            return LP_OK;
    }
    *out = value->number;
    return lp_expect(r, value, LP_NUMBER, "\"m\", \"cm\", \"mm\", \"in\" or \"ft\", or a number of metres");
}

static lp_status read_word(const lp_reader *r, const char *word, const char *const *words, unsigned *out)
{
    lp_roll choices = { 0 };
    for (unsigned i = 0; words[i]; i++) {
        *out = i;
        if (lp_same_word(words[i], word)) return LP_OK;
        lp_roll_add(&choices, words[i]);
    }
    return LP_REFUSE(r->error, "\"%.60s\" is not known; give one of %s", word, lp_roll_text(&choices));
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

static lp_status read_text_field(lp_reader *r, const char *text, const lp_field *f, void *def)
{
    switch (f->type) {
    case LP_FIELD_CHOICE: return read_word(r, text, f->words, LP_FIELD(unsigned, def, f));
    case LP_FIELD_COLOR:
        if (lp_color_parse(text, LP_FIELD(lp_color, def, f))) return LP_OK;
        return LP_REFUSE(r->error, "\"%.60s\" is not a colour; give one like \"#ffd9a0\"", text);
    case LP_FIELD_PIXELS: return read_pixels(r, text, LP_FIELD(lp_pixels, def, f));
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
    case LP_FIELD_NUMBER: return read_number(r, value, LP_FIELD(double, def, f));
    case LP_FIELD_UNITS: return read_units(r, value, LP_FIELD(double, def, f));
    case LP_FIELD_VALUES:
        return READ_LIST(r, value, "a list of numbers", "number", read_number, LP_FIELD(lp_values, def, f),
                         values);
    case LP_FIELD_POLYLINE:
        return READ_LIST(r, value, "a list of points, [[x, y, z], ...]", "point", read_strip_point,
                         LP_FIELD(lp_polyline, def, f), points);
    case LP_FIELD_PARTS:
        return READ_LIST(r, value, "a list of parts", "part", read_part, LP_FIELD(lp_mesh_parts, def, f), parts);
    case LP_FIELD_BOOL:
        *LP_FIELD(bool, def, f) = value->number != 0;
        return lp_expect(r, value, LP_BOOLEAN, "true or false, without quotes");
    case LP_FIELD_VEC2: return read_vec2(r, value, LP_FIELD(lp_vec2, def, f));
    case LP_FIELD_VEC3: return read_vec3(r, value, LP_FIELD(lp_vec3, def, f));
    case LP_FIELD_RING: return read_ring(r, value, LP_FIELD(lp_ring, def, f));
    case LP_FIELD_RINGS:
        return READ_LIST(r, value, "a list of outlines", "outline", read_ring, LP_FIELD(lp_rings, def, f), rings);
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
            if (index_of(others, m.key) >= 0) continue;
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
