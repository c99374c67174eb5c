// A document's entries change the imported items that share their ids, and add the rest.
#include "base/status.h"
#include "codec/entry.h"
#include "scene/assume.h"

#include <stdio.h>
#include <string.h>

typedef struct scene_reader {
    lp_reader reader;
    lp_arena arena;
    bool imports;
    bool *unclaimed[LP_KIND_COUNT]; // by slot: imported, and not yet changed
    int32_t imported[LP_KIND_COUNT];
} scene_reader;

static void start_entry(scene_reader *s, lp_entry *e, const char *id)
{
    const lp_scene *scene = s->reader.scene;
    lp_handle item = lp_item_find(scene, e->kind, id);
    if (item.generation && item.slot < (uint32_t)s->imported[e->kind] && s->unclaimed[e->kind][item.slot]) {
        s->unclaimed[e->kind][item.slot] = false;
        e->item = item;
    }
    // A material or a profile is replaced whole, as its fields go together.
    bool keeps = e->item.generation && e->kind != LP_MATERIALS && e->kind != LP_PROFILES && e->kind != LP_TEXTURES;
    memcpy(&e->def, keeps ? lp_item_get(scene, e->kind, item) : lp_schemas[e->kind].defaults,
           lp_schemas[e->kind].size);
}

// Results are listed by id, so a level, room, zone or light with none is numbered.
static void make_id(const scene_reader *s, lp_entry *e)
{
    if (lp_def_id(&e->def) || !(lp_schemas[e->kind].fields->flags & LP_NEEDED)) return;
    int32_t number = s->reader.scene->stores[e->kind].count;
    do (void)snprintf(e->made_id, sizeof e->made_id, "%s-%d", lp_schemas[e->kind].noun, ++number);
    while (lp_item_find(s->reader.scene, e->kind, e->made_id).generation);
    *(const char **)&e->def = e->made_id;
}

static lp_status check_needed(const scene_reader *s, const lp_entry *e)
{
    const lp_field *fields = lp_schemas[e->kind].fields;
    for (const lp_field *f = fields + 1; f->key; f++) { // after the id
        bool given = e->given >> (f - fields) & 1, applies = lp_field_applies(f, &e->def);
        if (given && !applies) return LP_REFUSE(s->reader.error, "%s: %s", f->key, f->scope->refusal);
        if (given || !applies || !(f->flags & LP_NEEDED) || e->item.generation || e->derived >> (f - fields) & 1)
            continue;
        return LP_REFUSE(
            s->reader.error, "%s: it is missing; add it%s", f->key,
            s->imports && lp_def_id(&e->def) ? ", or correct the id, which is not in the imported file" : "");
    }
    return LP_OK;
}

// A value that is left out of a new entry is assumed. One that is given is not, unless the entry lists it as
// assumed and it still has its stand-in: so a saved file remembers what was assumed, until someone edits the
// value.
static void settle_assumptions(const scene_reader *s, lp_entry *e)
{
    unsigned *assumed = lp_def_assumed(e->kind, &e->def);
    if (!assumed) return;
    const lp_field *fields = lp_schemas[e->kind].fields;
    int32_t slot = e->item.generation ? (int32_t)e->item.slot : -1;
    lp_any_def stand_in = e->def;
    lp_assume(s->reader.scene, e->kind, slot, &stand_in);
    unsigned left_out = 0, given = 0;
    for (const lp_field *f = fields; f->key; f++) {
        bool there = e->given >> (f - fields) & 1;
        *(there ? &given : &left_out) |= f->assumed;
        if (there && (!lp_gave(e, "assumed") ||
                      memcmp(LP_FIELD(char, &e->def, f), LP_FIELD(char, &stand_in, f), f->size) != 0))
            *assumed &= ~f->assumed;
    }
    if (slot < 0) *assumed |= left_out & ~given;
    lp_assume(s->reader.scene, e->kind, slot, &e->def);
}

static lp_status store(lp_reader *r, lp_entry *e, const lp_value *object)
{
    if (e->kind == LP_LIGHTS) return lp_store_light(r, e, object);
    return e->kind == LP_MESHES ? lp_store_mesh(r, e) : lp_store_entry(r, e);
}

static lp_status read_list(scene_reader *s, const lp_value *owner, lp_kind kind, lp_level_id level);

static lp_status read_entry(scene_reader *s, lp_kind kind, const char *id, const lp_value *object,
                            lp_level_id level)
{
    static const char *const others[LP_KIND_COUNT][7] = {
        [LP_LEVELS] = { "rooms", "zones", "walls", "boundaries", "openings", "bodies" },
        [LP_LIGHTS] = { "mounting_height", "grid" },
    };
    lp_reader *r = &s->reader;
    lp_entry e = { .kind = kind };
    start_entry(s, &e, id);
    if (level.generation) *lp_def_level(&e.def) = level;
    LP_TRY(lp_read_fields(r, object, lp_schemas[kind].fields, others[kind], lp_schemas[kind].defaults, &e.def,
                          &e.given));
    if (kind == LP_MATERIALS) LP_TRY(lp_prepare_material(r, &e, id));
    if (kind == LP_LIGHTS) LP_TRY(lp_prepare_light(r, &e, object));
    if (kind == LP_BALLS) LP_TRY(lp_prepare_ball(r, &e));
    LP_TRY(check_needed(s, &e));
    make_id(s, &e);
    settle_assumptions(s, &e);
    LP_TRY(store(r, &e, object));
    lp_arena_clear(&r->scratch);
    for (lp_kind part = LP_ROOMS; kind == LP_LEVELS && part <= LP_BODIES; part++)
        LP_TRY(read_list(s, object, part, (lp_level_id){ e.item.slot, e.item.generation }));
    return LP_OK;
}

static lp_status read_list(scene_reader *s, const lp_value *owner, lp_kind kind, lp_level_id level)
{
    lp_reader *r = &s->reader;
    const char *key = lp_schemas[kind].list;
    lp_value list = lp_member_named(r, owner, key);
    if (list.type == LP_NULL) return LP_OK;
    if (lp_expect(r, &list, LP_LIST, "a list, [...]") != LP_OK) {
        lp_error_prefix(r->error, "%s: ", key);
        return LP_BAD_INPUT;
    }
    for (int i = 0; i < list.count; i++) {
        lp_value object = r->document->element(r->document->user, &list, i), id = { LP_NULL };
        if (object.type == LP_OBJECT) id = lp_member_named(r, &object, "id");
        lp_status status = read_entry(s, kind, id.type == LP_STRING ? id.text : NULL, &object, level);
        if (status == LP_OK) continue;
        if (id.type == LP_STRING)
            lp_error_prefix(r->error, "%s[%d] \"%.80s\": ", key, i, id.text);
        else
            lp_error_prefix(r->error, "%s[%d]: ", key, i);
        return status;
    }
    return LP_OK;
}

static lp_status read_materials(scene_reader *s, const lp_value *materials)
{
    lp_reader *r = &s->reader;
    if (materials->type == LP_NULL) return LP_OK;
    lp_status status = lp_expect(r, materials, LP_OBJECT, "an object, such as {\"wall\": {\"reflectance\": 0.5}}");
    for (lp_member m = { 0 }; status == LP_OK && lp_next_member(r, materials, &m);) {
        status = read_entry(s, LP_MATERIALS, m.key, &m.value, (lp_level_id){ 0 });
        if (status != LP_OK) lp_error_prefix(r->error, "\"%.80s\": ", m.key);
    }
    if (status != LP_OK) lp_error_prefix(r->error, "materials: ");
    return status;
}

// Whatever the scene has of a kind so far can be changed by an entry.
static lp_status offer(scene_reader *s, lp_kind kind)
{
    s->imported[kind] = lp_slot_count(s->reader.scene, kind);
    s->unclaimed[kind] = LP_NEW(&s->arena, bool, s->imported[kind]);
    if (!s->unclaimed[kind]) return LP_OUT_OF_MEMORY(s->reader.error);
    memset(s->unclaimed[kind], true, (size_t)s->imported[kind]);
    return LP_OK;
}

static lp_status read_contents(scene_reader *s)
{
    static const char *const others[] = { "lumenplan", "import",   "materials",  "profiles", "meshes",  "levels",
                                          "lights",    "textures", "viewpoints", "balls",    "$schema", NULL };
    lp_reader *r = &s->reader;
    const lp_value *root = &r->document->root;
    for (lp_kind kind = 0; kind < LP_LIGHTS; kind++) LP_TRY(offer(s, kind));
    lp_settings settings = *r->scene->settings;
    uint64_t given;
    LP_TRY(lp_read_fields(r, root, lp_settings_schema.fields, others, lp_settings_schema.defaults, &settings,
                          &given));
    LP_TRY(lp_settings_set(r->scene, &settings, r->error));
    lp_value materials = lp_member_named(r, root, "materials");
    LP_TRY(read_list(s, root, LP_TEXTURES, (lp_level_id){ 0 }));
    LP_TRY(read_materials(s, &materials));
    for (lp_kind kind = LP_VIEWPOINTS; kind <= LP_LEVELS; kind++)
        LP_TRY(read_list(s, root, kind, (lp_level_id){ 0 }));
    LP_TRY(offer(s, LP_LIGHTS)); // with those that the meshes brought
    lp_assume_all(r->scene, LP_LEVELS);
    lp_assume_all(r->scene, LP_LIGHTS);
    return read_list(s, root, LP_LIGHTS, (lp_level_id){ 0 });
}

static lp_status start_scene(scene_reader *s, const lp_allocator *allocator)
{
    lp_reader *r = &s->reader;
    const lp_document *document = r->document;
    LP_TRY(lp_expect(r, &document->root, LP_OBJECT, "an object that starts {\"lumenplan\": 1"));
    lp_value version = lp_member_named(r, &document->root, "lumenplan");
    if (version.type != LP_NUMBER || version.number < 1)
        return LP_REFUSE(r->error,
                         "lumenplan: the format's version is missing or not a number; add \"lumenplan\": 1");
    if (version.number != 1)
        return LP_REFUSE(r->error,
                         "lumenplan: this is format version %g, and this program reads 1; get a newer lumenplan",
                         version.number);
    lp_value path = lp_member_named(r, &document->root, "import");
    if (path.type == LP_NULL)
        return lp_scene_create(allocator, &r->scene) == LP_OK ? LP_OK : LP_OUT_OF_MEMORY(r->error);
    s->imports = true;
    lp_status status = lp_expect(r, &path, LP_STRING, "a file's name in quotes");
    if (status == LP_OK)
        status =
            document->import
                ? document->import(document->user, path.text, &r->scene, r->error)
                : LP_REFUSE(r->error, "no files can be read here; use \"lumenplan convert\" to make one file");
    if (status != LP_OK) lp_error_prefix(r->error, "import: ");
    return status;
}

lp_status lp_scene_read(const lp_document *document, const lp_allocator *allocator, lp_scene **out,
                        lp_error *error)
{
    lp_arena arena = lp_arena_on(allocator ? allocator : &(lp_allocator){ 0 });
    scene_reader s = { .reader = { .document = document, .scratch = arena, .error = error }, .arena = arena };
    lp_status status = start_scene(&s, allocator);
    if (status == LP_OK) status = read_contents(&s);
    lp_arena_clear(&s.reader.scratch);
    lp_arena_clear(&s.arena);
    if (status != LP_OK) lp_scene_destroy(s.reader.scene);
    *out = status == LP_OK ? s.reader.scene : NULL;
    return status;
}

static lp_status edit(scene_reader *s, const char *list)
{
    lp_reader *r = &s->reader;
    const lp_value *root = &r->document->root;
    LP_TRY(lp_expect(r, root, LP_OBJECT, "an object, {...}"));
    if (!list) {
        lp_settings settings = *r->scene->settings;
        uint64_t given;
        LP_TRY(lp_read_fields(r, root, lp_settings_schema.fields, NULL, lp_settings_schema.defaults, &settings,
                              &given));
        return lp_settings_set(r->scene, &settings, r->error);
    }
    const lp_kind kind = strcmp(list, "balls") == 0 ? LP_BALLS : LP_LIGHTS;
    const lp_value id = lp_member_named(r, root, "id");
    if (strcmp(list, lp_schemas[kind].list) != 0)
        return LP_REFUSE(r->error, "\"%.40s\" cannot be edited; give lights or balls", list);
    LP_TRY(offer(s, kind));
    return read_entry(s, kind, id.type == LP_STRING ? id.text : NULL, root, (lp_level_id){ 0 });
}

lp_status lp_scene_edit(lp_scene *scene, const char *list, const lp_document *document, lp_error *error)
{
    const lp_arena arena = lp_arena_on(&scene->arena.allocator);
    scene_reader s = { .reader = { document, scene, arena, error }, .arena = arena };
    lp_status status = edit(&s, list);
    lp_arena_clear(&s.reader.scratch);
    lp_arena_clear(&s.arena);
    return status;
}
