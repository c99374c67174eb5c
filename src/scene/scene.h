// The scene's storage, the same for every kind of item.
#ifndef LP_SCENE_SCENE_H
#define LP_SCENE_SCENE_H

#include "base/memory.h"
#include "scene/schema.h"

enum { LP_MOST_ITEMS = 1000000, LP_MOST_LEVELS = 1000, LP_MOST_TRIANGLES = 20000000 };

// The id of an item of any kind.
typedef struct lp_handle {
    uint32_t slot, generation;
} lp_handle;

typedef struct lp_slot {
    void *def; // one block with everything that it points to; NULL while the slot is free
    uint32_t generation;
    int32_t next; // in its bucket, or among the free slots; -1 at the end
} lp_slot;

typedef struct lp_shelf {
    LP_ARRAY(lp_slot) slots;
    lp_indices buckets; // by the hash of the id: the first slot, or -1
    int32_t first_free, count;
} lp_shelf;

struct lp_scene {
    lp_arena arena;
    lp_shelf stores[LP_KIND_COUNT];
    lp_settings *settings;
    lp_zone_lookup *zones;
    double house_level; // as the settings give it
};

lp_status lp_item_add(lp_scene *scene, lp_kind kind, const void *def, lp_handle *out, lp_error *error);
lp_status lp_item_set(lp_scene *scene, lp_kind kind, lp_handle item, const void *def, lp_error *error);
lp_status lp_item_remove(lp_scene *scene, lp_kind kind, lp_handle item, lp_error *error);
const void *lp_item_get(const lp_scene *scene, lp_kind kind, lp_handle item);
lp_handle lp_item_find(const lp_scene *scene, lp_kind kind, const char *id);
bool lp_item_next(const lp_scene *scene, lp_kind kind, lp_handle *cursor);

static inline int32_t lp_slot_count(const lp_scene *scene, lp_kind kind)
{
    return scene->stores[kind].slots.count;
}

// NULL if the slot is free.
static inline void *lp_slot_def(const lp_scene *scene, lp_kind kind, int32_t slot)
{
    return scene->stores[kind].slots.items[slot].def;
}

static inline uint32_t lp_slot_generation(const lp_scene *scene, lp_kind kind, int32_t slot)
{
    return scene->stores[kind].slots.items[slot].generation;
}

// Points `def` at each item of a kind in turn; `def##_slot` is its slot.
#define LP_EACH_ITEM(type, def, scene, kind)                                            \
    for (int32_t def##_slot = 0; def##_slot < lp_slot_count(scene, kind); def##_slot++) \
        /* NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration */                 \
        for (type *def = lp_slot_def(scene, kind, def##_slot); def; def = NULL)

// The slots of what lies on one level.
typedef struct lp_contents {
    lp_indices of[LP_KIND_COUNT]; // from LP_ROOMS to LP_BODIES
} lp_contents;

// One for each slot of LP_LEVELS. NULL if memory ran out.
lp_contents *lp_scene_contents(const lp_scene *scene, lp_arena *arena);

#endif
