// One item to a line, with only the fields that differ from their defaults.
#include "codec/scene_write.h"

#include "scene/scene.h"

#include <string.h>

typedef struct writer {
    lp_text text;
    const lp_scene *scene;
    const char *folder;
    bool plain_defaults; // are written too
    bool files;          // only the items that files gave
} writer;

static bool is_default(const lp_field *f, const void *def, const void *defaults)
{
    switch (f->type) {
    case LP_FIELD_RING: return LP_FIELD(lp_ring, def, f)->count == 0;
    case LP_FIELD_RINGS: return LP_FIELD(lp_rings, def, f)->count == 0;
    case LP_FIELD_NAMES: return LP_FIELD(lp_names, def, f)->count == 0;
    case LP_FIELD_VALUES: return LP_FIELD(lp_values, def, f)->count == 0;
    case LP_FIELD_POLYLINE: return LP_FIELD(lp_polyline, def, f)->count == 0;
    case LP_FIELD_UNITS:
    case LP_FIELD_NUMBER: return *LP_FIELD(double, def, f) == *LP_FIELD(double, defaults, f);
    case LP_FIELD_GROUP:
        for (const lp_field *inner = f->group; inner->key; inner++)
            if (!is_default(inner, def, defaults)) return false;
        return true;
    default: return memcmp(LP_FIELD(char, def, f), LP_FIELD(char, defaults, f), f->size) == 0;
    }
}

static void put_ring(lp_text *text, lp_ring ring)
{
    for (int i = 0; i < ring.count; i++)
        lp_text_put(text, "%s[%r, %r]", i ? ", " : "[", ring.points[i].x, ring.points[i].z);
    lp_text_put(text, "]");
}

// An absolute path is given from the folder, so that the files can be moved together.
static void put_path(writer *w, const char *path)
{
    const char *folder = w->folder;
    lp_text relative = lp_text_on(&w->text.bytes.allocator);
    if (folder && path[0] == '/') {
        size_t shared = 0;
        for (size_t i = 0; path[i] && path[i] == folder[i]; i++)
            if (path[i] == '/') shared = i + 1;
        for (const char *c = folder + shared; *c; c++)
            if (*c == '/') lp_text_put(&relative, "../");
        path += shared;
    }
    lp_text_put(&relative, "%s", path);
    if (!relative.failed) lp_text_put(&w->text, "%j", relative.bytes.data);
    w->text.failed |= relative.failed;
    lp_bytes_free(&relative.bytes);
}

static void put_units(lp_text *text, double metres)
{
    const lp_unit *unit = lp_units;
    while (unit->symbol && unit->metres != metres) unit++;
    if (unit->symbol)
        lp_text_put(text, "%j", unit->symbol);
    else
        lp_text_put(text, "%r", metres);
}

static void put_pixels(lp_text *text, lp_pixels pixels)
{
    static const char digits[] = "0123456789abcdef";
    lp_text_put(text, "\"");
    for (int i = 0; i < pixels.count; i++)
        lp_text_append(text, (char[]){ digits[pixels.bytes[i] >> 4], digits[pixels.bytes[i] & 15] }, 2);
    lp_text_put(text, "\"");
}

static void put_list(lp_text *text, const lp_field *f, const void *def)
{
    const char *before = "[";
    if (f->type == LP_FIELD_RINGS) {
        for (int i = 0; i < LP_FIELD(lp_rings, def, f)->count; i++, before = ", ") {
            lp_text_put(text, "%s", before);
            put_ring(text, LP_FIELD(lp_rings, def, f)->rings[i]);
        }
    } else if (f->type == LP_FIELD_VALUES) {
        for (int i = 0; i < LP_FIELD(lp_values, def, f)->count; i++, before = ", ")
            lp_text_put(text, "%s%r", before, LP_FIELD(lp_values, def, f)->values[i]);
        if (*before == '[') lp_text_put(text, "[");
    } else if (f->type == LP_FIELD_POLYLINE) {
        for (int i = 0; i < LP_FIELD(lp_polyline, def, f)->count; i++, before = ", ") {
            lp_vec3 p = LP_FIELD(lp_polyline, def, f)->points[i];
            lp_text_put(text, "%s[%r, ", before, p.x);
            if (lp_is_set(p.y)) lp_text_put(text, "%r, ", p.y);
            lp_text_put(text, "%r]", p.z);
        }
    } else if (f->type == LP_FIELD_NAMES) {
        for (int i = 0; i < LP_FIELD(lp_names, def, f)->count; i++, before = ", ")
            lp_text_put(text, "%s%j", before, LP_FIELD(lp_names, def, f)->names[i]);
    } else {
        for (int bit = 0; f->words[bit]; bit++) {
            if (!(*LP_FIELD(unsigned, def, f) >> bit & 1)) continue;
            lp_text_put(text, "%s%j", before, f->words[bit]);
            before = ", ";
        }
    }
    lp_text_put(text, "]");
}

static void put_fields(writer *w, const lp_field *fields, const void *def, const void *defaults, const char *first,
                       const char *between);

static void put_parts(writer *w, lp_mesh_parts list)
{
    for (int i = 0; i < list.count; i++) {
        put_fields(w, lp_part_schema.fields, &list.parts[i], lp_part_schema.defaults, i ? ", {" : "[{", ", ");
        lp_text_put(&w->text, "}");
    }
    lp_text_put(&w->text, "]");
}

static void put_value(writer *w, const lp_field *f, const void *def, const void *defaults)
{
    lp_text *text = &w->text;
    const lp_vec2 *point = LP_FIELD(lp_vec2, def, f);
    const lp_vec3 *place = LP_FIELD(lp_vec3, def, f);
    switch (f->type) {
    case LP_FIELD_TEXT:
    case LP_FIELD_MATERIAL:
        if (w->files && f->offset == 0)
            put_path(w, lp_def_id(def));
        else
            lp_text_put(text, "%j", *LP_FIELD(const char *, def, f));
        break;
    case LP_FIELD_NUMBER: lp_text_put(text, "%r", *LP_FIELD(double, def, f)); break;
    case LP_FIELD_UNITS: put_units(text, *LP_FIELD(double, def, f)); break;
    case LP_FIELD_PATH: put_path(w, *LP_FIELD(const char *, def, f)); break;
    case LP_FIELD_PIXELS: put_pixels(text, *LP_FIELD(lp_pixels, def, f)); break;
    case LP_FIELD_PARTS: put_parts(w, *LP_FIELD(lp_mesh_parts, def, f)); break;
    case LP_FIELD_BOOL: lp_text_put(text, *LP_FIELD(bool, def, f) ? "true" : "false"); break;
    case LP_FIELD_CHOICE: lp_text_put(text, "%j", f->words[*LP_FIELD(unsigned, def, f)]); break;
    case LP_FIELD_COLOR: lp_text_put(text, "\"%c\"", *LP_FIELD(lp_color, def, f)); break;
    case LP_FIELD_VEC2: lp_text_put(text, "[%r, %r]", point->x, point->z); break;
    case LP_FIELD_VEC3: lp_text_put(text, "[%r, %r, %r]", place->x, place->y, place->z); break;
    case LP_FIELD_RING: put_ring(text, *LP_FIELD(lp_ring, def, f)); break;
    case LP_FIELD_LEVEL:
        lp_text_put(text, "%j", lp_level_get(w->scene, *LP_FIELD(lp_level_id, def, f))->id);
        break;
    case LP_FIELD_GROUP:
        put_fields(w, f->group, def, defaults, "{", ", ");
        lp_text_put(text, "}");
        break;
    default: put_list(text, f, def);
    }
}

static void put_fields(writer *w, const lp_field *fields, const void *def, const void *defaults, const char *first,
                       const char *between)
{
    for (const lp_field *f = fields; f->key; f++) {
        const bool plain = f->type == LP_FIELD_BOOL || f->type == LP_FIELD_VEC3 ||
                           (f->type == LP_FIELD_NUMBER && lp_is_set(*LP_FIELD(double, def, f)));
        if (!lp_field_applies(f, def) || (!(f->flags & (LP_NEEDED | LP_ALWAYS)) && !(plain && w->plain_defaults) &&
                                          is_default(f, def, defaults)))
            continue;
        if (f->flags & LP_OPTIONAL && !lp_is_set(*LP_FIELD(double, def, f))) continue;
        lp_text_put(&w->text, "%s%j: ", first, f->key);
        put_value(w, f, def, defaults);
        first = between;
    }
}

// `before` ends the last line and indents the next.
static void put_item(writer *w, lp_kind kind, const void *def, const char *before)
{
    const lp_field *fields = lp_schemas[kind].fields;
    lp_text_put(&w->text, "%s", before);
    // A material's id is its key.
    if (kind == LP_MATERIALS) lp_text_put(&w->text, "%j: ", lp_def_id(def));
    put_fields(w, kind == LP_MATERIALS ? fields + 1 : fields, def, lp_schemas[kind].defaults, "{", ", ");
    lp_text_put(&w->text, "}");
}

static void put_level(writer *w, const lp_level_def *level, const lp_contents *contents)
{
    put_fields(w, lp_schemas[LP_LEVELS].fields, level, lp_schemas[LP_LEVELS].defaults, "\n    {\n      ", ", ");
    for (lp_kind kind = LP_ROOMS; kind <= LP_BODIES; kind++) {
        const lp_indices *slots = &contents->of[kind];
        if (slots->count == 0) continue;
        lp_text_put(&w->text, ",\n      %j: [", lp_schemas[kind].list);
        for (int32_t i = 0; i < slots->count; i++)
            put_item(w, kind, lp_slot_def(w->scene, kind, slots->items[i]), i ? ",\n        " : "\n        ");
        lp_text_put(&w->text, "\n      ]");
    }
    lp_text_put(&w->text, "\n    }");
}

static bool is_saved(lp_kind kind, const void *def)
{
    if (kind == LP_TEXTURES) return !((const lp_texture_def *)def)->from_file;
    return kind != LP_PROFILES || !((const lp_profile_def *)def)->from_file;
}

static void put_all(writer *w, lp_kind kind, const lp_contents *contents)
{
    bool any = kind >= LP_LEVELS;
    LP_EACH_ITEM (const void, def, w->scene, kind) any |= is_saved(kind, def) != w->files;
    if (!any) return;
    lp_text_put(&w->text, ",\n  %j: %s", lp_schemas[kind].list, kind == LP_MATERIALS ? "{" : "[");
    const char *comma = "";
    LP_EACH_ITEM (const void, def, w->scene, kind) {
        if (is_saved(kind, def) == w->files) continue;
        lp_text_put(&w->text, "%s", comma);
        if (kind == LP_LEVELS)
            put_level(w, def, &contents[def_slot]);
        else
            put_item(w, kind, def, "\n    ");
        comma = ",";
    }
    lp_text_put(&w->text, "\n  %s", kind == LP_MATERIALS ? "}" : "]");
}

lp_status lp_scene_write_in(const lp_scene *scene, const char *folder, lp_bytes *out, lp_error *error)
{
    lp_arena arena = lp_arena_on(&scene->arena.allocator);
    writer w = { lp_text_on(&arena.allocator), scene, .folder = folder };
    const lp_contents *contents = lp_scene_contents(scene, &arena);
    w.text.failed = !contents;
    if (contents) {
        lp_text_put(&w.text, "{\n  \"lumenplan\": 1");
        put_fields(&w, lp_settings_schema.fields, scene->settings, lp_settings_schema.defaults, ",\n  ", ",\n  ");
        for (lp_kind kind = 0; kind <= LP_LEVELS; kind++) put_all(&w, kind, contents);
        put_all(&w, LP_LIGHTS, contents);
        lp_text_put(&w.text, "\n}\n");
    }
    lp_arena_clear(&arena);
    return lp_text_finish(&w.text, out, error);
}

lp_status lp_scene_write(const lp_scene *scene, lp_bytes *out, lp_error *error)
{
    return lp_scene_write_in(scene, NULL, out, error);
}

static lp_status write_two(writer *w, lp_kind first, lp_kind second, lp_bytes *out, lp_error *error)
{
    lp_text_put(&w->text, "{\"lumenplan\": 1");
    put_all(w, first, NULL);
    put_all(w, second, NULL);
    lp_text_put(&w->text, "}");
    return lp_text_finish(&w->text, out, error);
}

lp_status lp_scene_write_entries(const lp_scene *scene, lp_bytes *out, lp_error *error)
{
    return write_two(&(writer){ lp_text_on(&scene->arena.allocator), scene, .plain_defaults = true }, LP_LIGHTS,
                     LP_BALLS, out, error);
}

lp_status lp_scene_write_files(const lp_scene *scene, const char *folder, lp_bytes *out, lp_error *error)
{
    return write_two(&(writer){ lp_text_on(&scene->arena.allocator), scene, folder, .files = true }, LP_TEXTURES,
                     LP_PROFILES, out, error);
}
