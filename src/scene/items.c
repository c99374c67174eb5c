// The public calls for each kind of item: typed fronts to the one store.
#include "scene/scene.h"

// clang-format off
#define ITEM_CALLS(noun, kind) \
    lp_##noun##_def lp_##noun##_defaults(void) \
    { \
        return *(const lp_##noun##_def *)lp_schemas[kind].defaults; \
    } \
    lp_status lp_##noun##_add(lp_scene *scene, const lp_##noun##_def *def, lp_##noun##_id *out, lp_error *error) \
    { \
        lp_handle item; \
        lp_status status = lp_item_add(scene, kind, def, &item, error); \
        if (out) *out = (lp_##noun##_id){ item.slot, item.generation }; \
        return status; \
    } \
    lp_status lp_##noun##_set(lp_scene *scene, lp_##noun##_id id, const lp_##noun##_def *def, lp_error *error) \
    { \
        return lp_item_set(scene, kind, (lp_handle){ id.slot, id.generation }, def, error); \
    } \
    lp_status lp_##noun##_remove(lp_scene *scene, lp_##noun##_id id, lp_error *error) \
    { \
        return lp_item_remove(scene, kind, (lp_handle){ id.slot, id.generation }, error); \
    } \
    const lp_##noun##_def *lp_##noun##_get(const lp_scene *scene, lp_##noun##_id id) \
    { \
        return lp_item_get(scene, kind, (lp_handle){ id.slot, id.generation }); \
    } \
    lp_##noun##_id lp_##noun##_find(const lp_scene *scene, const char *id) \
    { \
        lp_handle item = lp_item_find(scene, kind, id); \
        return (lp_##noun##_id){ item.slot, item.generation }; \
    } \
    bool lp_##noun##_next(const lp_scene *scene, lp_##noun##_id *cursor) \
    { \
        lp_handle item = { cursor->slot, cursor->generation }; \
        bool found = lp_item_next(scene, kind, &item); \
        *cursor = (lp_##noun##_id){ item.slot, item.generation }; \
        return found; \
    }
// clang-format on

ITEM_CALLS(material, LP_MATERIALS)
ITEM_CALLS(profile, LP_PROFILES)
ITEM_CALLS(mesh, LP_MESHES)
ITEM_CALLS(level, LP_LEVELS)
ITEM_CALLS(room, LP_ROOMS)
ITEM_CALLS(zone, LP_ZONES)
ITEM_CALLS(wall, LP_WALLS)
ITEM_CALLS(boundary, LP_BOUNDARIES)
ITEM_CALLS(opening, LP_OPENINGS)
ITEM_CALLS(body, LP_BODIES)
ITEM_CALLS(light, LP_LIGHTS)
ITEM_CALLS(texture, LP_TEXTURES)
ITEM_CALLS(viewpoint, LP_VIEWPOINTS)
ITEM_CALLS(ball, LP_BALLS)
