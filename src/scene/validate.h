// What makes an item fit to store. Each error starts with the key of the field at fault.
#ifndef LP_SCENE_VALIDATE_H
#define LP_SCENE_VALIDATE_H

#include "scene/scene.h"

// `scene` may be NULL for a ball, and for a light with no level.
lp_status lp_validate_item(const lp_scene *scene, lp_kind kind, const void *def, lp_error *error);

// Each field by itself.
lp_status lp_validate_fields(const lp_scene *scene, const lp_schema *schema, const void *def, lp_error *error);

lp_status lp_validate_level(const lp_scene *scene, lp_level_id level, lp_error *error);

// Checks that every material and profile that an item names exists, and suits its use. Items may be added in any
// order, so this waits until the scene is used.
lp_status lp_validate_references(const lp_scene *scene, lp_error *error);

// Refuses an outline with no area or one that crosses itself, and holes that stray from it. Touching is allowed.
lp_status lp_validate_outline(const lp_allocator *allocator, lp_ring outline, lp_rings holes, lp_error *error);

// Puts "level "ground", opening "front-door": " before an error. An item with no id is named by its place.
void lp_error_at_item(lp_error *error, const lp_scene *scene, lp_kind kind, int32_t slot);

#endif
