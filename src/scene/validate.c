#include "scene/validate.h"

#include "base/status.h"
#include "base/vec.h"
#include "light/profile.h"
#include "scene/balls.h"
#include "scene/fitting.h"
#include "scene/materials.h"

#define LONGEST_STRIP 10000.0

static lp_status check_rising(const char *key, lp_values angles, int least, lp_error *error)
{
    if (angles.count < least)
        return LP_REFUSE(error, "%s: there are too few angles; give at least %d", key, least);
    for (int i = 1; i < angles.count; i++)
        if (angles.values[i] <= angles.values[i - 1])
            return LP_REFUSE(error, "%s: %g follows %g; put the angles in rising order", key, angles.values[i],
                             angles.values[i - 1]);
    return LP_OK;
}

static lp_status check_profile(const lp_profile_def *p, lp_error *error)
{
    LP_TRY(check_rising("gamma", p->gamma, 2, error));
    LP_TRY(check_rising("planes", p->planes, 1, error));
    LP_TRY(check_rising("tilt_angles", p->tilt_angles, 0, error));
    if (p->planes.values[0] != 0 || p->planes.values[p->planes.count - 1] == 360)
        return LP_REFUSE(error, "planes: they do not start at 0 and end below 360; give each plane once");
    if (p->candela.count != (int64_t)p->gamma.count * p->planes.count)
        return LP_REFUSE(error,
                         "candela: there are %d values; give one for each of %d angles in each of %d planes",
                         p->candela.count, p->gamma.count, p->planes.count);
    if (p->tilt_factors.count != p->tilt_angles.count)
        return LP_REFUSE(error, "tilt_factors: there are %d; give one for each tilt angle", p->tilt_factors.count);
    return lp_profile_flux(p, 180) > 1e-9 ? LP_OK : LP_REFUSE(error, "candela: they are all 0; give some light");
}

static lp_status check_material(const lp_material_def *material, lp_error *error)
{
    bool matt = lp_is_set(material->reflectance) || material->color != LP_NO_COLOR;
    if (matt && lp_is_set(material->transmittance))
        return LP_REFUSE(error,
                         "transmittance: a pane has no reflectance or color of its own; give one or the other");
    if (!matt && !lp_is_set(material->transmittance))
        return LP_REFUSE(error, "reflectance: it is missing; give a reflectance, a color or a transmittance");
    return LP_OK;
}

static lp_status check_texture(const lp_texture_def *texture, lp_error *error)
{
    lp_pixels pixels = texture->pixels;
    if (pixels.bytes && pixels.count > 0 && texture->width >= 1 && fmod(texture->width, 1) == 0 &&
        fmod(pixels.count, 3 * texture->width) == 0)
        return LP_OK;
    return LP_REFUSE(error, "pixels: they do not fill whole rows of that width; give six digits for each");
}

static lp_status check_viewpoint(const lp_viewpoint_def *view, lp_error *error)
{
    if (lp_length3(lp_sub3(view->target, view->position)) > 1e-6) return LP_OK;
    return LP_REFUSE(error, "target: it is the same point as \"position\"; give a point to look at");
}

static lp_status check_bulbs(const lp_light_def *light, lp_error *error)
{
    double total = light->bulb_shares.count == 0;
    for (int i = 0; i < light->bulb_shares.count; i++) total += light->bulb_shares.values[i];
    if (total == 0 || (light->bulb_shares.count > 0 && light->bulb_shares.count != light->bulbs.count))
        return LP_REFUSE(error,
                         "bulb_shares: they do not share the light out; give one for each bulb, and not all 0");
    for (int i = 0; i < light->bulbs.count; i++)
        if (!lp_is_set(light->bulbs.points[i].y))
            return LP_REFUSE(error, "bulbs: point %d has no height; give [x, y, z]", i + 1);
    return LP_OK;
}

static lp_status check_ends(lp_vec2 from, lp_vec2 to, lp_error *error)
{
    return lp_same(from, to) ? LP_REFUSE(error, "to: it is the same point as \"from\"; move one end") : LP_OK;
}

static lp_status check_wall(const lp_allocator *allocator, const lp_wall_def *wall, lp_error *error)
{
    LP_TRY(check_ends(wall->from, wall->to, error));
    bool slopes = lp_is_set(wall->height_end), sunk = lp_is_set(wall->height) && wall->height < 0;
    if (sunk && !(slopes && wall->height_end > 0))
        return LP_REFUSE(error, "height: %g is below the floor; give a number from 0", wall->height);
    if (wall->outline.count == 0) return LP_OK;
    if (wall->arc != 0 && wall->outline.count % 2)
        return LP_REFUSE(error, "outline: an arc has as many points on each face; give an even number");
    return lp_validate_outline(allocator, wall->outline, (lp_rings){ 0 }, error);
}

static lp_status check_strip(const lp_light_def *light, lp_error *error)
{
    double length = lp_strip_length(light);
    if (!(length > 0))
        return LP_REFUSE(error, "points: the strip has no length; give at least two different points");
    if (length > LONGEST_STRIP)
        return LP_REFUSE(error, "points: the strip is %.0f m long, and the limit is %.0f m; check its units",
                         length, LONGEST_STRIP);
    return LP_OK;
}

static lp_status check_rect(const lp_light_def *light, lp_error *error)
{
    if (!(lp_length3(light->right) > 0) && !(lp_length3(light->up) > 0))
        return LP_REFUSE(error, "right: it and \"up\" are both zero; give the rectangle's axes, such as [1, 0, 0] "
                                "and [0, 0, 1] to shine down");
    if (lp_is_set(light->shadow_range) && light->shadow_range <= light->shadow_near)
        return LP_REFUSE(error, "shadow_range: %g is not beyond shadow_near, %g; raise it", light->shadow_range,
                         light->shadow_near);
    return LP_OK;
}

static lp_status check_light(const lp_light_def *light, lp_error *error)
{
    bool strip = light->kind == LP_STRIP;
    if (lp_is_set(light->kelvin) && light->color != LP_NO_COLOR)
        return LP_REFUSE(error, "kelvin: the light has a color too; give one or the other");
    if ((light->kind == LP_SPOT || light->profile || (strip && light->aimed)) &&
        !(lp_length3(light->direction) > 0))
        return LP_REFUSE(error,
                         "direction: it has no length; give the way that the light shines, such as [0, -1, 0]");
    if (light->kind == LP_LUMINAIRE && !light->profile)
        return LP_REFUSE(error, "profile: it is missing; name the luminaire's IES or LDT file");
    if (!lp_is_set(light->lumens) && !light->profile && !(strip && lp_is_set(light->lumens_per_metre)))
        return LP_REFUSE(error, "lumens: it is missing; give the light's flux");
    LP_TRY(check_bulbs(light, error));
    return strip ? check_strip(light, error) : light->kind == LP_RECT ? check_rect(light, error) : LP_OK;
}

lp_status lp_validate_item(const lp_scene *scene, lp_kind kind, const void *def, lp_error *error)
{
    LP_TRY(lp_validate_fields(scene, &lp_schemas[kind], def, error));
    if (kind >= LP_ROOMS && kind <= LP_BODIES) LP_TRY(lp_validate_level(scene, *lp_def_level(def), error));

    const lp_allocator *allocator = scene ? &scene->arena.allocator : NULL;
    const lp_rings no_holes = { 0 };
    const lp_room_def *room = def;
    const lp_boundary_def *boundary = def;
    const lp_body_def *body = def;
    const lp_opening_def *opening = def;
    switch (kind) {
    case LP_MATERIALS: return check_material(def, error);
    case LP_PROFILES: return check_profile(def, error);
    case LP_TEXTURES: return check_texture(def, error);
    case LP_BALLS: return lp_validate_ball_light(&((const lp_ball_def *)def)->light, error);
    case LP_VIEWPOINTS: return check_viewpoint(def, error);
    case LP_MESHES:
        if (((const lp_mesh_def *)def)->parts.count > 0) return LP_OK;
        return LP_REFUSE(error, "file: it is missing, or was not read; name a mesh file, or give \"parts\"");
    case LP_ROOMS:
        // An outline that is no wall may cross itself, as drawing programs allow.
        if (!room->has_walls && room->holes.count == 0 && lp_room_outline_area(room) > 0) return LP_OK;
        return lp_validate_outline(allocator, room->outline, room->holes, error);
    case LP_ZONES: return lp_validate_outline(allocator, ((const lp_zone_def *)def)->outline, no_holes, error);
    case LP_WALLS: return check_wall(allocator, def, error);
    case LP_BOUNDARIES: return check_ends(boundary->from, boundary->to, error);
    case LP_OPENINGS:
        if (opening->sill >= 0 || opening->model || opening->kind == LP_ROOFLIGHT) return LP_OK;
        return LP_REFUSE(error, "sill: %g is below the floor; give a number from 0", opening->sill);
    case LP_BODIES:
        if (lp_is_set(body->top) && body->top <= body->bottom)
            return LP_REFUSE(error, "top: %g is not above the bottom, %g; raise it", body->top, body->bottom);
        return lp_validate_outline(allocator, body->outline, no_holes, error);
    case LP_LIGHTS: return check_light(def, error);
    default: return LP_OK;
    }
}

void lp_error_at_item(lp_error *error, const lp_scene *scene, lp_kind kind, int32_t slot)
{
    const void *def = lp_slot_def(scene, kind, slot);
    bool on_level = kind >= LP_ROOMS && kind <= LP_BODIES;
    if (lp_def_id(def)) {
        lp_error_prefix(error, "%s \"%s\": ", lp_schemas[kind].noun, lp_def_id(def));
    } else {
        int index = 0;
        LP_EACH_ITEM (const void, other, scene, kind)
            index += other_slot < slot && lp_def_level(other)->slot == lp_def_level(def)->slot;
        lp_error_prefix(error, "%s[%d]: ", lp_schemas[kind].list, index);
    }
    if (on_level) lp_error_prefix(error, "level \"%s\", ", lp_level_get(scene, *lp_def_level(def))->id);
}

static lp_status check_material_use(const lp_scene *scene, const char *id, bool may_be_pane, lp_error *error)
{
    const lp_material_def *material = lp_material_named(scene, id);
    if (!material) return LP_REFUSE(error, "there is no material \"%s\"; add it to \"materials\"", id);
    if (!may_be_pane && lp_is_set(material->transmittance))
        return LP_REFUSE(error,
                         "\"%s\" is a pane, which a wall, floor or ceiling cannot be; give it a reflectance, "
                         "or use a window",
                         id);
    return LP_OK;
}

// Checks the ids of `target` that a text field of a kind of item holds.
static lp_status check_names(const lp_scene *scene, lp_kind kind, size_t offset, const char *key, lp_kind target,
                             lp_error *error)
{
    LP_EACH_ITEM (const char, def, scene, kind) {
        const char *id = *(const char *const *)(def + offset);
        if (!id || lp_item_find(scene, target, id).generation) continue;
        lp_error_set(error, "%s: there is no %s \"%s\"; load or add it", key, lp_schemas[target].noun, id);
        lp_error_at_item(error, scene, kind, def_slot);
        return LP_BAD_INPUT;
    }
    return LP_OK;
}

lp_status lp_validate_references(const lp_scene *scene, lp_error *error)
{
    static const char *const structure[] = { "floor", "wall", "ceiling" };
    for (int i = 0; i < LP_COUNT(structure); i++) {
        if (check_material_use(scene, structure[i], false, error) == LP_OK) continue;
        lp_error_prefix(error, "materials: ");
        return LP_BAD_INPUT;
    }
    LP_TRY(check_names(scene, LP_LIGHTS, offsetof(lp_light_def, profile), "profile", LP_PROFILES, error));
    LP_TRY(check_names(scene, LP_MATERIALS, offsetof(lp_material_def, texture), "texture", LP_TEXTURES, error));
    LP_TRY(check_names(scene, LP_OPENINGS, offsetof(lp_opening_def, model), "model", LP_MESHES, error));
    for (lp_kind kind = LP_MESHES; kind <= LP_BODIES; kind++) {
        for (const lp_field *f = lp_schemas[kind].fields; f->key; f++) {
            if (f->type != LP_FIELD_MATERIAL) continue;
            LP_EACH_ITEM (const void, def, scene, kind) {
                const char *id = *LP_FIELD(const char *, def, f);
                if (!id || check_material_use(scene, id, kind != LP_ROOMS && kind != LP_WALLS, error) == LP_OK)
                    continue;
                lp_error_prefix(error, "%s: ", f->key);
                lp_error_at_item(error, scene, kind, def_slot);
                return LP_BAD_INPUT;
            }
        }
    }
    return LP_OK;
}
