#include "scene/scene.h"

#include "base/hash.h"
#include "base/status.h"
#include "light/profile.h"
#include "scene/fitting.h"
#include "scene/outdoors.h"
#include "scene/validate.h"

#include <string.h>

// Lays a def's strings and outlines out after it. With no block it only measures them.
typedef struct packer {
    char *block;
    size_t size;
} packer;

static void *pack(packer *p, const void *data, size_t size)
{
    void *copy = p->block && data && size > 0 ? memcpy(p->block + p->size, data, size) : NULL;
    p->size += (size + 7) / 8 * 8;
    return copy;
}

static const char *pack_text(packer *p, const char *text)
{
    return text ? pack(p, text, strlen(text) + 1) : NULL;
}

static lp_ring pack_ring(packer *p, lp_ring ring)
{
    return (lp_ring){ pack(p, ring.points, (size_t)ring.count * sizeof *ring.points), ring.count };
}

static lp_rings pack_rings(packer *p, lp_rings from)
{
    lp_ring *rings = pack(p, from.rings, (size_t)from.count * sizeof *rings);
    for (int i = 0; i < from.count; i++) {
        lp_ring ring = pack_ring(p, from.rings[i]);
        if (rings) rings[i] = ring;
    }
    return (lp_rings){ rings, from.count };
}

static lp_names pack_names(packer *p, lp_names from)
{
    const char **names = pack(p, from.names, (size_t)from.count * sizeof *names);
    for (int i = 0; i < from.count; i++) {
        const char *name = pack_text(p, from.names[i]);
        if (names) names[i] = name;
    }
    return (lp_names){ names, from.count };
}

static lp_values pack_values(packer *p, lp_values from)
{
    return (lp_values){ pack(p, from.values, (size_t)from.count * sizeof *from.values), from.count };
}

static lp_pixels pack_pixels(packer *p, lp_pixels from)
{
    return (lp_pixels){ pack(p, from.bytes, (size_t)from.count), from.count };
}

static lp_polyline pack_polyline(packer *p, lp_polyline from)
{
    return (lp_polyline){ pack(p, from.points, (size_t)from.count * sizeof *from.points), from.count };
}

static void pack_fields(packer *p, const lp_field *fields, const void *from, void *to);

static lp_mesh_parts pack_parts(packer *p, lp_mesh_parts from)
{
    lp_mesh_part *parts = pack(p, from.parts, (size_t)from.count * sizeof *parts), discarded;
    for (int i = 0; i < from.count; i++)
        pack_fields(p, lp_part_schema.fields, &from.parts[i], parts ? &parts[i] : &discarded);
    return (lp_mesh_parts){ parts, from.count };
}

static void pack_fields(packer *p, const lp_field *fields, const void *from, void *to)
{
    for (const lp_field *f = fields; f->key; f++) {
        switch (f->type) {
        case LP_FIELD_TEXT:
        case LP_FIELD_PATH:
        case LP_FIELD_MATERIAL:
            *LP_FIELD(const char *, to, f) = pack_text(p, *LP_FIELD(const char *, from, f));
            break;
        case LP_FIELD_NAMES: *LP_FIELD(lp_names, to, f) = pack_names(p, *LP_FIELD(lp_names, from, f)); break;
        case LP_FIELD_RING: *LP_FIELD(lp_ring, to, f) = pack_ring(p, *LP_FIELD(lp_ring, from, f)); break;
        case LP_FIELD_RINGS: *LP_FIELD(lp_rings, to, f) = pack_rings(p, *LP_FIELD(lp_rings, from, f)); break;
        case LP_FIELD_VALUES: *LP_FIELD(lp_values, to, f) = pack_values(p, *LP_FIELD(lp_values, from, f)); break;
        case LP_FIELD_PIXELS: *LP_FIELD(lp_pixels, to, f) = pack_pixels(p, *LP_FIELD(lp_pixels, from, f)); break;
        case LP_FIELD_POLYLINE:
            *LP_FIELD(lp_polyline, to, f) = pack_polyline(p, *LP_FIELD(lp_polyline, from, f));
            break;
        case LP_FIELD_PARTS:
            *LP_FIELD(lp_mesh_parts, to, f) = pack_parts(p, *LP_FIELD(lp_mesh_parts, from, f));
            break;
        case LP_FIELD_GROUP: pack_fields(p, f->group, from, to); break;
        default: break;
        }
    }
}

static void *copy_def(lp_scene *scene, const lp_schema *schema, const void *def)
{
    union {
        lp_any_def item;
        lp_settings settings;
    } discarded;
    packer measure = { .size = schema->size };
    pack_fields(&measure, schema->fields, def, &discarded);
    packer p = { lp_arena_allocate(&scene->arena, 1, measure.size), schema->size };
    if (p.block) pack_fields(&p, schema->fields, def, memcpy(p.block, def, schema->size));
    return p.block;
}

static void *copy_item(lp_scene *scene, lp_kind kind, const void *def)
{
    void *copy = copy_def(scene, &lp_schemas[kind], def);
    if (copy && kind == LP_PROFILES) ((lp_profile_def *)copy)->flux = lp_profile_flux(copy, 180);
    if (copy && kind == LP_LIGHTS) lp_settle_light(copy);
    lp_ball_def *ball = kind == LP_BALLS ? copy : NULL;
    if (ball) ball->size = (lp_vec3){ 2 * ball->radius, 2 * ball->radius, 2 * ball->radius };
    return copy;
}

lp_status lp_scene_create(const lp_allocator *allocator, lp_scene **out)
{
    lp_arena arena = lp_arena_on(allocator ? allocator : &(lp_allocator){ 0 });
    lp_scene *scene = *out = LP_NEW(&arena, lp_scene, 1);
    if (!scene) return LP_NO_MEMORY;
    scene->arena = arena;
    scene->house_level = 1;
    for (int kind = 0; kind < LP_KIND_COUNT; kind++) scene->stores[kind].first_free = -1;
    scene->settings = copy_def(scene, &lp_settings_schema, lp_settings_schema.defaults);
    if (scene->settings) return LP_OK;
    lp_scene_destroy(scene);
    *out = NULL;
    return LP_NO_MEMORY;
}

void lp_scene_destroy(lp_scene *scene)
{
    if (scene) lp_arena_clear(&scene->arena);
}

// A scene outlives a failed allocation, so its arena must not remember one.
static lp_status out_of_memory(lp_scene *scene, lp_error *error)
{
    scene->arena.failed = false;
    return LP_OUT_OF_MEMORY(error);
}

const lp_settings *lp_settings_get(const lp_scene *scene)
{
    return scene->settings;
}

lp_status lp_settings_set(lp_scene *scene, const lp_settings *settings, lp_error *error)
{
    LP_TRY(lp_validate_fields(scene, &lp_settings_schema, settings, error));
    lp_settings *copy = copy_def(scene, &lp_settings_schema, settings);
    if (!copy) return out_of_memory(scene, error);
    lp_arena_release(&scene->arena, scene->settings);
    scene->settings = copy;
    lp_update_house_level(scene);
    return LP_OK;
}

static int32_t *bucket_of(const lp_shelf *store, const char *id)
{
    return &store->buckets.items[lp_hash_text(0, id) % (uint64_t)store->buckets.count];
}

static void enter_id(lp_shelf *store, int32_t slot)
{
    lp_slot *entry = &store->slots.items[slot];
    if (!entry->def || !lp_def_id(entry->def)) return;
    int32_t *bucket = bucket_of(store, lp_def_id(entry->def));
    entry->next = *bucket;
    *bucket = slot;
}

static void vacate(lp_scene *scene, lp_shelf *store, int32_t slot)
{
    lp_slot *entry = &store->slots.items[slot];
    if (lp_def_id(entry->def)) {
        int32_t *link = bucket_of(store, lp_def_id(entry->def));
        while (*link != slot) link = &store->slots.items[*link].next;
        *link = entry->next;
    }
    lp_arena_release(&scene->arena, entry->def);
    entry->def = NULL;
}

// Makes sure that there is a free slot, and a bucket for every slot.
static bool make_room(lp_arena *arena, lp_shelf *store)
{
    if (store->first_free >= 0) return true;
    if (!LP_RESERVE(arena, &store->slots, 1)) return false;
    if (store->buckets.count < store->slots.capacity) {
        if (!LP_RESERVE(arena, &store->buckets, store->slots.capacity - store->buckets.count)) return false;
        store->buckets.count = store->slots.capacity;
        memset(store->buckets.items, 0xff, (size_t)store->buckets.count * sizeof(int32_t));
        for (int32_t slot = 0; slot < store->slots.count; slot++) enter_id(store, slot);
    }
    store->first_free = store->slots.count++;
    store->slots.items[store->first_free] = (lp_slot){ .next = -1 };
    return true;
}

lp_handle lp_item_find(const lp_scene *scene, lp_kind kind, const char *id)
{
    const lp_shelf *store = &scene->stores[kind];
    if (!id || store->count == 0) return (lp_handle){ 0 };
    for (int32_t slot = *bucket_of(store, id); slot >= 0; slot = store->slots.items[slot].next)
        if (strcmp(lp_def_id(store->slots.items[slot].def), id) == 0)
            return (lp_handle){ (uint32_t)slot, store->slots.items[slot].generation };
    return (lp_handle){ 0 };
}

const void *lp_item_get(const lp_scene *scene, lp_kind kind, lp_handle item)
{
    const lp_shelf *store = &scene->stores[kind];
    if (item.slot >= (uint32_t)store->slots.count) return NULL;
    const lp_slot *entry = &store->slots.items[item.slot];
    return entry->generation == item.generation ? entry->def : NULL;
}

bool lp_item_next(const lp_scene *scene, lp_kind kind, lp_handle *cursor)
{
    const lp_shelf *store = &scene->stores[kind];
    for (uint32_t slot = cursor->generation ? cursor->slot + 1 : 0; slot < (uint32_t)store->slots.count; slot++) {
        if (!store->slots.items[slot].def) continue;
        *cursor = (lp_handle){ slot, store->slots.items[slot].generation };
        return true;
    }
    return false;
}

// `self` is the item that the def will replace, if any.
static lp_status admit(const lp_scene *scene, lp_kind kind, const void *def, lp_handle self, lp_error *error)
{
    LP_TRY(lp_validate_item(scene, kind, def, error));
    lp_handle holder = lp_item_find(scene, kind, lp_def_id(def));
    if (holder.generation && (!self.generation || holder.slot != self.slot))
        return LP_REFUSE(error, "id: two %s have the id \"%s\"; give each its own", lp_schemas[kind].list,
                         lp_def_id(def));
    return LP_OK;
}

static lp_status stale(lp_kind kind, lp_error *error)
{
    return LP_FAIL(error, LP_STALE_ID, "that %s was removed or never added; use the id that adding one gives",
                   lp_schemas[kind].noun);
}

lp_status lp_item_add(lp_scene *scene, lp_kind kind, const void *def, lp_handle *out, lp_error *error)
{
    lp_shelf *store = &scene->stores[kind];
    *out = (lp_handle){ 0 };
    LP_TRY(admit(scene, kind, def, *out, error));
    int most = kind == LP_LEVELS ? LP_MOST_LEVELS : LP_MOST_ITEMS;
    if (store->count == most)
        return LP_REFUSE(error, "a scene holds at most %d %s; split the building", most, lp_schemas[kind].list);
    void *copy = make_room(&scene->arena, store) ? copy_item(scene, kind, def) : NULL;
    if (!copy) return out_of_memory(scene, error);

    int32_t slot = store->first_free;
    lp_slot *entry = &store->slots.items[slot];
    store->first_free = entry->next;
    store->count++;
    entry->def = copy;
    entry->generation++;
    enter_id(store, slot);
    *out = (lp_handle){ (uint32_t)slot, entry->generation };
    return LP_OK;
}

lp_status lp_item_set(lp_scene *scene, lp_kind kind, lp_handle item, const void *def, lp_error *error)
{
    if (!lp_item_get(scene, kind, item)) return stale(kind, error);
    LP_TRY(admit(scene, kind, def, item, error));
    void *copy = copy_item(scene, kind, def);
    if (!copy) return out_of_memory(scene, error);
    lp_shelf *store = &scene->stores[kind];
    vacate(scene, store, (int32_t)item.slot);
    store->slots.items[item.slot].def = copy;
    enter_id(store, (int32_t)item.slot);
    return LP_OK;
}

static lp_status check_level_is_empty(const lp_scene *scene, lp_handle level, lp_error *error)
{
    for (lp_kind kind = LP_ROOMS; kind <= LP_LIGHTS; kind++)
        LP_EACH_ITEM (const void, def, scene, kind)
            if (lp_def_level(def)->generation == level.generation && lp_def_level(def)->slot == level.slot)
                return LP_REFUSE(error, "the level still has %s; remove them first", lp_schemas[kind].list);
    return LP_OK;
}

lp_status lp_item_remove(lp_scene *scene, lp_kind kind, lp_handle item, lp_error *error)
{
    if (!lp_item_get(scene, kind, item)) return stale(kind, error);
    if (kind == LP_LEVELS) LP_TRY(check_level_is_empty(scene, item, error));
    lp_shelf *store = &scene->stores[kind];
    vacate(scene, store, (int32_t)item.slot);
    store->count--;
    // A slot that has run out of generations is retired.
    if (item.generation == UINT32_MAX) return LP_OK;
    store->slots.items[item.slot].next = store->first_free;
    store->first_free = (int32_t)item.slot;
    return LP_OK;
}

lp_contents *lp_scene_contents(const lp_scene *scene, lp_arena *arena)
{
    lp_contents *contents = LP_NEW(arena, lp_contents, lp_slot_count(scene, LP_LEVELS));
    for (lp_kind kind = LP_ROOMS; contents && kind <= LP_BODIES; kind++)
        LP_EACH_ITEM (const void, def, scene, kind)
            LP_PUSH(arena, &contents[lp_def_level(def)->slot].of[kind], def_slot);
    return arena->failed ? NULL : contents;
}
