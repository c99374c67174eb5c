#include "scene/validate.h"

#include "base/text.h"
#include "base/vec.h"
#include "scene/materials.h"

#include <string.h>

enum { LONGEST_TEXT = 1000, MOST_POINTS = 1000000 };

static lp_status check_number(double x, const lp_field *f, lp_error *error)
{
    if (!isfinite(x)) return LP_REFUSE(error, "the number is not finite; give an ordinary one");
    bool above = f->flags & LP_ABOVE_MIN;
    if (x < f->min || x > f->max || (above && x == f->min))
        return LP_REFUSE(error, "%.12g is out of range; give a number %s %g %s %g", x, above ? "above" : "from",
                         f->min, above ? "and up to" : "to", f->max);
    return LP_OK;
}

static lp_status check_point(lp_vec2 p, const lp_field *f, lp_error *error)
{
    LP_TRY(check_number(p.x, f, error));
    return check_number(p.z, f, error);
}

static lp_status check_text(const char *text, bool needed, lp_error *error)
{
    if (needed && (!text || !*text)) return LP_REFUSE(error, "it is missing or empty; give a name");
    if (!text) return LP_OK;
    int length = lp_utf8_length(text);
    if (length < 0) return LP_REFUSE(error, "the text is not UTF-8; convert it");
    if (length > LONGEST_TEXT) return LP_REFUSE(error, "the text is over %d characters; shorten it", LONGEST_TEXT);
    return LP_OK;
}

static lp_status check_list(const void *items, int count, lp_error *error)
{
    if (count >= 0 && count <= MOST_POINTS && (items || count == 0)) return LP_OK;
    return LP_REFUSE(error, "a list of %d entries cannot be read; give up to %d", count, MOST_POINTS);
}

static lp_status check_ring(lp_ring ring, const lp_field *f, lp_error *error)
{
    LP_TRY(check_list(ring.points, ring.count, error));
    if (ring.count < 3) return LP_REFUSE(error, "it has %d points; give at least 3", ring.count);
    for (int i = 0; i < ring.count; i++) LP_TRY(check_point(ring.points[i], f, error));
    return LP_OK;
}

static lp_status check_rings(lp_rings list, const lp_field *f, lp_error *error)
{
    LP_TRY(check_list(list.rings, list.count, error));
    for (int i = 0; i < list.count; i++) LP_TRY(check_ring(list.rings[i], f, error));
    return LP_OK;
}

static lp_status check_names(lp_names list, lp_error *error)
{
    LP_TRY(check_list(list.names, list.count, error));
    for (int i = 0; i < list.count; i++) LP_TRY(check_text(list.names[i], true, error));
    return LP_OK;
}

static lp_status check_words(unsigned value, const lp_field *f, lp_error *error)
{
    unsigned count = 0;
    while (f->words[count]) count++;
    if (value < (f->type == LP_FIELD_CHOICE ? count : 1U << count)) return LP_OK;
    return LP_REFUSE(error, "%u means nothing here; use a constant from the header", value);
}

static lp_status check_level(const lp_scene *scene, lp_level_id level, lp_error *error)
{
    if (lp_level_get(scene, level)) return LP_OK;
    return LP_FAIL(error, LP_STALE_ID, "that level was removed or never added; use the id that adding one gives");
}

static lp_status check_field(const lp_scene *scene, const lp_field *f, const void *def, const void *defaults,
                             lp_error *error)
{
    bool needed = f->flags & LP_NEEDED;
    switch (f->type) {
    case LP_FIELD_TEXT:
    case LP_FIELD_MATERIAL: return check_text(*LP_FIELD(const char *, def, f), needed, error);
    case LP_FIELD_NAMES: return check_names(*LP_FIELD(lp_names, def, f), error);
    case LP_FIELD_NUMBER:
        if (*LP_FIELD(double, def, f) == *LP_FIELD(double, defaults, f)) return LP_OK;
        return check_number(*LP_FIELD(double, def, f), f, error);
    case LP_FIELD_CHOICE:
    case LP_FIELD_ASSUMED: return check_words(*LP_FIELD(unsigned, def, f), f, error);
    case LP_FIELD_COLOR:
        if (*LP_FIELD(lp_color, def, f) == *LP_FIELD(lp_color, defaults, f)) return LP_OK;
        return *LP_FIELD(uint32_t, def, f) > 0xffffff ? LP_REFUSE(error, "not a colour; give 0xRRGGBB") : LP_OK;
    case LP_FIELD_VEC2: return check_point(*LP_FIELD(lp_vec2, def, f), f, error);
    case LP_FIELD_VEC3:
        LP_TRY(check_number(LP_FIELD(lp_vec3, def, f)->y, f, error));
        return check_point(lp_on_plan(*LP_FIELD(lp_vec3, def, f)), f, error);
    case LP_FIELD_RING:
        if (!needed && LP_FIELD(lp_ring, def, f)->count == 0) return LP_OK;
        return check_ring(*LP_FIELD(lp_ring, def, f), f, error);
    case LP_FIELD_RINGS: return check_rings(*LP_FIELD(lp_rings, def, f), f, error);
    case LP_FIELD_LEVEL:
        if (!LP_FIELD(lp_level_id, def, f)->generation) return LP_OK;
        return check_level(scene, *LP_FIELD(lp_level_id, def, f), error);
    default: return LP_OK;
    }
}

static lp_status check_fields(const lp_scene *scene, const lp_field *fields, const void *def, const void *defaults,
                              lp_error *error)
{
    for (const lp_field *f = fields; f->key; f++) {
        lp_status status = f->group ? check_fields(scene, f->group, def, defaults, error)
                                    : check_field(scene, f, def, defaults, error);
        if (status == LP_OK) continue;
        lp_error_prefix(error, "%s%s", f->key, f->group ? "." : ": ");
        return status;
    }
    return LP_OK;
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

static lp_status check_ends(lp_vec2 from, lp_vec2 to, lp_error *error)
{
    return lp_same(from, to) ? LP_REFUSE(error, "to: it is the same point as \"from\"; move one end") : LP_OK;
}

static lp_status check_light(const lp_light_def *light, lp_error *error)
{
    if (lp_is_set(light->kelvin) && light->color != LP_NO_COLOR)
        return LP_REFUSE(error, "kelvin: the light has a color too; give one or the other");
    if (light->kind == LP_SPOT && !(lp_length3(light->direction) > 0))
        return LP_REFUSE(error,
                         "direction: it has no length; give the way that the spot shines, such as [0, -1, 0]");
    return LP_OK;
}

lp_status lp_validate_item(const lp_scene *scene, lp_kind kind, const void *def, lp_error *error)
{
    LP_TRY(check_fields(scene, lp_schemas[kind].fields, def, lp_schemas[kind].defaults, error));
    if (kind >= LP_ROOMS && kind <= LP_BODIES) LP_TRY(check_level(scene, *lp_def_level(def), error));

    const lp_allocator *allocator = &scene->arena.allocator;
    const lp_rings no_holes = { 0 };
    const lp_room_def *room = def;
    const lp_wall_def *wall = def;
    const lp_boundary_def *boundary = def;
    const lp_body_def *body = def;
    switch (kind) {
    case LP_MATERIALS: return check_material(def, error);
    case LP_ROOMS: return lp_validate_outline(allocator, room->outline, room->holes, error);
    case LP_ZONES: return lp_validate_outline(allocator, ((const lp_zone_def *)def)->outline, no_holes, error);
    case LP_WALLS:
        LP_TRY(check_ends(wall->from, wall->to, error));
        return wall->outline.count ? lp_validate_outline(allocator, wall->outline, no_holes, error) : LP_OK;
    case LP_BOUNDARIES: return check_ends(boundary->from, boundary->to, error);
    case LP_BODIES:
        if (lp_is_set(body->top) && body->top <= body->bottom)
            return LP_REFUSE(error, "top: %g is not above the bottom, %g; raise it", body->top, body->bottom);
        return lp_validate_outline(allocator, body->outline, no_holes, error);
    case LP_LIGHTS: return check_light(def, error);
    default: return LP_OK;
    }
}

lp_status lp_validate_settings(const lp_scene *scene, const lp_settings *settings, lp_error *error)
{
    return check_fields(scene, lp_settings_schema.fields, settings, lp_settings_schema.defaults, error);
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

lp_status lp_validate_materials(const lp_scene *scene, lp_error *error)
{
    static const char *const structure[] = { "floor", "wall", "ceiling" };
    for (int i = 0; i < LP_COUNT(structure); i++) {
        if (check_material_use(scene, structure[i], false, error) == LP_OK) continue;
        lp_error_prefix(error, "materials: ");
        return LP_BAD_INPUT;
    }
    for (lp_kind kind = LP_ROOMS; kind <= LP_BODIES; kind++) {
        for (const lp_field *f = lp_schemas[kind].fields; f->key; f++) {
            if (f->type != LP_FIELD_MATERIAL) continue;
            LP_EACH_ITEM (const void, def, scene, kind) {
                const char *id = *LP_FIELD(const char *, def, f);
                if (!id || check_material_use(scene, id, kind != LP_ROOMS, error) == LP_OK) continue;
                lp_error_prefix(error, "%s: ", f->key);
                lp_error_at_item(error, scene, kind, def_slot);
                return LP_BAD_INPUT;
            }
        }
    }
    return LP_OK;
}
