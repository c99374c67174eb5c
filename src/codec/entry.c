#include "codec/entry.h"

#include "base/status.h"
#include "base/vec.h"
#include "scene/fitting.h"
#include "scene/materials.h"

#include <string.h>

static uint64_t bit_of(const lp_entry *e, const char *key)
{
    const lp_field *fields = lp_schemas[e->kind].fields, *f = fields;
    while (strcmp(f->key, key) != 0) f++;
    return (uint64_t)1 << (f - fields);
}

bool lp_gave(const lp_entry *e, const char *key)
{
    return e->given & bit_of(e, key);
}

static lp_status under(const lp_reader *r, const char *key, lp_status status)
{
    if (status != LP_OK) lp_error_prefix(r->error, "%s: ", key);
    return status;
}

lp_status lp_store_entry(lp_reader *r, lp_entry *e)
{
    return e->item.generation ? lp_item_set(r->scene, e->kind, e->item, &e->def, r->error)
                              : lp_item_add(r->scene, e->kind, &e->def, &e->item, r->error);
}

static lp_status read_profile(lp_reader *r, lp_light_def *light)
{
    if (lp_profile_find(r->scene, light->profile).generation) return LP_OK;
    if (!r->document->profile)
        return LP_REFUSE(r->error, "no files can be read here; put \"%.80s\" in \"profiles\"", light->profile);
    lp_profile_id id;
    LP_TRY(r->document->profile(r->document->user, light->profile, r->scene, &id, r->error));
    light->profile = lp_profile_get(r->scene, id)->id;
    return LP_OK;
}

lp_status lp_prepare_material(lp_reader *r, lp_entry *e, const char *id)
{
    lp_material_def *material = &e->def.material;
    material->id = id;
    if (material->mirror && !lp_gave(e, "reflectance") && !lp_gave(e, "color")) material->reflectance = LP_MIRROR;
    if (!material->texture) return LP_OK;
    lp_texture_id texture = lp_texture_find(r->scene, material->texture);
    if (!texture.generation && !r->document->texture)
        return LP_REFUSE(r->error, "texture: no files can be read here; put \"%.80s\" in \"textures\"",
                         material->texture);
    if (!texture.generation)
        LP_TRY(under(r, "texture",
                     r->document->texture(r->document->user, material->texture, r->scene, &texture, r->error)));
    material->texture = lp_texture_get(r->scene, texture)->id;
    if (!lp_gave(e, "color"))
        material->color = lp_color_encode(lp_texture_mean(lp_texture_get(r->scene, texture)));
    return LP_OK;
}

static bool has_heights(lp_polyline line)
{
    for (int i = 0; i < line.count; i++)
        if (!lp_is_set(line.points[i].y)) return false;
    return true;
}

static lp_status prepare_strip(lp_reader *r, lp_entry *e)
{
    lp_light_def *light = &e->def.light;
    light->aimed |= lp_gave(e, "direction");
    if (lp_gave(e, "lumens") && lp_gave(e, "lumens_per_metre"))
        return LP_REFUSE(r->error, "lumens: the strip has lumens_per_metre too; give one or the other");
    if (lp_gave(e, "lumens")) light->lumens_per_metre = LP_UNSET;
    if (lp_gave(e, "position")) return LP_OK;
    e->derived |= bit_of(e, "position");
    if (!lp_gave(e, "points")) return LP_OK;
    lp_vec3 middle = lp_strip_middle(light);
    light->position =
        (lp_vec3){ lp_to_micrometre(middle.x), lp_to_micrometre(middle.y), lp_to_micrometre(middle.z) };
    if (has_heights(light->points))
        e->given |= bit_of(e, "position");
    else if (!light->level.generation)
        return LP_REFUSE(r->error,
                         "points: some have no height; give [x, y, z], or a \"level\" and a \"mounting_height\"");
    return LP_OK;
}

lp_status lp_prepare_light(lp_reader *r, lp_entry *e, const lp_value *object)
{
    lp_light_def *light = &e->def.light;
    if (lp_gave(e, "kelvin") && !lp_gave(e, "color")) light->color = LP_NO_COLOR;
    if (lp_gave(e, "color") && !lp_gave(e, "kelvin")) light->kelvin = LP_UNSET;
    if (lp_gave(e, "right") || lp_gave(e, "up"))
        light->assumed &= lp_gave(e, "assumed") ? ~0U : ~(unsigned)LP_ASSUMED_AXES;
    if (lp_gave(e, "profile")) LP_TRY(under(r, "profile", read_profile(r, light)));
    if (!lp_gave(e, "kind") && lp_gave(e, "profile") && light->kind == LP_POINT) light->kind = LP_LUMINAIRE;
    if (!lp_gave(e, "kind") && !light->profile && light->kind == LP_LUMINAIRE) light->kind = LP_POINT;
    if (lp_member_named(r, object, "grid").type != LP_NULL) {
        if (lp_gave(e, "position") || e->item.generation)
            return LP_REFUSE(r->error, "grid: the light has a position too; give one or the other");
        e->derived |= bit_of(e, "position");
    }
    return light->kind == LP_STRIP ? prepare_strip(r, e) : LP_OK;
}

lp_status lp_prepare_ball(const lp_reader *r, lp_entry *e)
{
    lp_ball_def *ball = &e->def.ball;
    if (!lp_gave(e, "size")) return LP_OK;
    if (!lp_gave(e, "radius")) ball->radius = ball->size.x / 2;
    if (lp_length3(lp_along3(ball->size, (lp_vec3){ 2, 2, 2 }, -ball->radius)) < 1e-6) return LP_OK;
    return LP_REFUSE(r->error, "size: it is not twice the radius each way; leave it out");
}

// "mounting_height" sets how high a lamp is without repeating where it is.
static lp_status mount(const lp_reader *r, lp_light_def *light, double height)
{
    const lp_level_def *level = lp_level_get(r->scene, light->level);
    if (!level) return LP_REFUSE(r->error, "the light has no \"level\" to measure it from; add one");
    if (light->kind == LP_STRIP && has_heights(light->points))
        return LP_REFUSE(r->error, "the strip's points have their own heights; give them as [x, z]");
    light->position.y = level->elevation + height;
    light->assumed &= ~(unsigned)LP_ASSUMED_HEIGHT;
    return LP_OK;
}

static lp_status store_grid(lp_reader *r, const lp_entry *e, const lp_value *object, const lp_value *height)
{
    lp_grid_def grid = lp_grid_defaults();
    uint64_t given;
    if (height->type == LP_NUMBER) grid.height = height->number;
    LP_TRY(lp_read_fields(r, object, lp_grid_schema.fields, NULL, lp_grid_schema.defaults, &grid, &given));
    bool turn = !lp_gave(e, "right") && !lp_gave(e, "up") && !lp_gave(e, "direction");
    return lp_grid_add(r->scene, &grid, &e->def.light, turn, &r->document->notices, r->error);
}

lp_status lp_store_light(lp_reader *r, lp_entry *e, const lp_value *object)
{
    const char *key = "mounting_height";
    lp_value height = lp_member_named(r, object, key), grid = lp_member_named(r, object, "grid");
    if (height.type != LP_NULL) LP_TRY(under(r, key, lp_expect(r, &height, LP_NUMBER, "metres above the floor")));
    if (grid.type != LP_NULL) return under(r, "grid", store_grid(r, e, &grid, &height));
    if (height.type != LP_NULL) LP_TRY(under(r, key, mount(r, &e->def.light, height.number)));
    return lp_store_entry(r, e);
}

// The lights that a file brought were placed when it was read, and would be left behind.
static lp_status check_lights_stay(const lp_reader *r, const lp_entry *e)
{
    static const char *const keys[] = { "file", "units", "up", "scale", "rotation", "position" };
    for (int i = 0; i < LP_COUNT(keys); i++) {
        if (!lp_gave(e, keys[i])) continue;
        LP_EACH_ITEM (const lp_light_def, light, r->scene, LP_LIGHTS)
            if (light->group && strcmp(light->group, e->def.mesh.id) == 0)
                return LP_REFUSE(r->error,
                                 "%s: the imported mesh has brought lights, which would not move with it; "
                                 "name its file under \"meshes\", in place of importing it",
                                 keys[i]);
    }
    return LP_OK;
}

lp_status lp_store_mesh(lp_reader *r, lp_entry *e)
{
    if (e->item.generation) LP_TRY(check_lights_stay(r, e));
    if (!lp_gave(e, "file")) return lp_store_entry(r, e);
    if (!r->document->mesh)
        return LP_REFUSE(r->error, "file: no files can be read here; give the mesh's \"parts\"");
    return r->document->mesh(r->document->user, &e->def.mesh, (lp_mesh_id){ e->item.slot, e->item.generation },
                             r->scene, r->error);
}
