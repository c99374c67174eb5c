#include "scene/assume.h"

#include "base/text.h"
#include "base/vec.h"
#include "scene/fitting.h"
#include "scene/materials.h"
#include "scene/mesh.h"
#include "scene/outdoors.h"

// Those of an ordinary home, in metres. The ceiling height and the lumens are the defaults of their defs.
#define SLAB 0.3
#define LAMP_DROP 0.3
#define OPENING_HEAD 2.1
#define WINDOW_SILL 0.9

#define SMALL_OPENING 0.3  // from a ceiling to a desk, one this size is a point to within 1%
#define STRIP_LUMENS 500.0 // to the metre: a common decorative strip

static void assume_level(const lp_scene *scene, int32_t slot, lp_level_def *level)
{
    if (level->assumed & LP_ASSUMED_HEIGHT) level->height = lp_level_defaults().height;
    if (!(level->assumed & LP_ASSUMED_ELEVATION)) return;
    const lp_level_def *below = NULL;
    for (int32_t i = slot < 0 ? lp_slot_count(scene, LP_LEVELS) : slot; i > 0 && !below; i--)
        below = lp_slot_def(scene, LP_LEVELS, i - 1);
    level->elevation = below ? lp_to_micrometre(below->elevation + below->height + SLAB) : 0;
}

static void assume_opening(lp_opening_def *opening)
{
    if (opening->assumed & LP_ASSUMED_SILL) opening->sill = opening->kind == LP_WINDOW ? WINDOW_SILL : 0;
    if (opening->assumed & LP_ASSUMED_HEIGHT)
        opening->height = opening->kind == LP_WINDOW ? lp_to_micrometre(OPENING_HEAD - WINDOW_SILL) : OPENING_HEAD;
    if (opening->kind == LP_ROOFLIGHT) opening->assumed = 0;
    // A door stands on the floor: that is no guess.
    if (opening->kind != LP_WINDOW) opening->assumed &= ~(unsigned)LP_ASSUMED_SILL;
}

static void assume_light(const lp_scene *scene, lp_light_def *light)
{
    const lp_level_def *level = lp_level_get(scene, light->level);
    if (light->assumed & LP_ASSUMED_LUMENS) {
        bool by_length = light->kind == LP_STRIP && !light->profile;
        light->lumens = by_length || light->profile ? LP_UNSET : lp_light_defaults().lumens;
        light->lumens_per_metre = by_length ? STRIP_LUMENS : LP_UNSET;
        // A profile's own flux is no guess.
        if (light->profile) light->assumed &= ~(unsigned)LP_ASSUMED_LUMENS;
    }
    if (light->assumed & LP_ASSUMED_HEIGHT && level)
        light->position.y =
            lp_to_micrometre(level->elevation + lp_max(level->height - LAMP_DROP, level->height / 2));
}

void lp_assume(const lp_scene *scene, lp_kind kind, int32_t slot, void *def)
{
    if (kind == LP_LEVELS) assume_level(scene, slot, def);
    if (kind == LP_OPENINGS) assume_opening(def);
    if (kind == LP_LIGHTS) assume_light(scene, def);
}

void lp_assume_all(lp_scene *scene, lp_kind kind)
{
    LP_EACH_ITEM (void, def, scene, kind) lp_assume(scene, kind, def_slot, def);
}

unsigned *lp_def_assumed(lp_kind kind, void *def)
{
    for (const lp_field *f = lp_schemas[kind].fields; f->key; f++)
        if (f->type == LP_FIELD_ASSUMED) return LP_FIELD(unsigned, def, f);
    return NULL;
}

static void tell_of_levels(const lp_scene *scene, const lp_notices *notices)
{
    int heights = 0, elevations = 0;
    LP_EACH_ITEM (const lp_level_def, level, scene, LP_LEVELS) {
        heights += (level->assumed & LP_ASSUMED_HEIGHT) != 0;
        elevations += (level->assumed & LP_ASSUMED_ELEVATION) != 0;
    }
    if (heights)
        lp_tell(notices, LP_NOTICE_ASSUMED, "a ceiling height of %g m on %d level%s", lp_level_defaults().height,
                heights, lp_plural(heights));
    if (elevations && scene->stores[LP_LEVELS].count > 1)
        lp_tell(notices, LP_NOTICE_ASSUMED, "levels stacked in the order given, with slabs of %g m", SLAB);
}

static void tell_of_openings(const lp_scene *scene, const lp_notices *notices)
{
    int doors = 0, windows = 0, sills = 0;
    LP_EACH_ITEM (const lp_opening_def, opening, scene, LP_OPENINGS) {
        *(opening->kind == LP_WINDOW ? &windows : &doors) += (opening->assumed & LP_ASSUMED_HEIGHT) != 0;
        sills += (opening->assumed & LP_ASSUMED_SILL) != 0;
    }
    if (doors)
        lp_tell(notices, LP_NOTICE_ASSUMED, "a height of %g m for %d doorway%s", OPENING_HEAD, doors,
                lp_plural(doors));
    if (sills)
        lp_tell(notices, LP_NOTICE_ASSUMED, "a sill at %g m for %d window%s", WINDOW_SILL, sills,
                lp_plural(sills));
    if (windows)
        lp_tell(notices, LP_NOTICE_ASSUMED, "a height of %g m for %d window%s", OPENING_HEAD - WINDOW_SILL,
                windows, lp_plural(windows));
}

static void tell_of_lights(const lp_scene *scene, const lp_notices *notices)
{
    int lumens = 0, strips = 0, heights = 0;
    lp_roll askew = { 0 }, centred = { 0 }, dusky = { 0 };
    bool sunless =
        !(lp_scene_has_site(scene) && scene->settings->time) && !lp_is_set(scene->settings->sky.sun_elevation);
    LP_EACH_ITEM (const lp_light_def, light, scene, LP_LIGHTS) {
        *(light->kind == LP_STRIP ? &strips : &lumens) += (light->assumed & LP_ASSUMED_LUMENS) != 0;
        heights += (light->assumed & LP_ASSUMED_HEIGHT) != 0;
        const lp_profile_def *profile = light->kind <= LP_SPOT ? lp_light_profile(scene, light) : NULL;
        if (profile && lp_max(profile->length, profile->width) > SMALL_OPENING) lp_roll_add(&centred, light->id);
        if (light->at_dusk && light->on && sunless) lp_roll_add(&dusky, light->id);
        if (light->assumed & LP_ASSUMED_AXES) lp_roll_add(&askew, light->id);
    }
    if (dusky.count)
        lp_tell(notices, LP_NOTICE_ASSUMED,
                "that it is night, with no site and time to go by, for the lamps that come on at dusk: %s",
                lp_roll_text(&dusky));
    if (centred.count)
        lp_tell(notices, LP_NOTICE_ASSUMED,
                "that these shine from their centres, except from very close (leave out \"kind\" to use their "
                "luminous openings): %s",
                lp_roll_text(&centred));
    if (askew.count)
        lp_tell(notices, LP_NOTICE_ASSUMED,
                "an axis, where \"right\" and \"up\" were parallel or one was zero: %s", lp_roll_text(&askew));
    if (strips)
        lp_tell(notices, LP_NOTICE_ASSUMED, "%g lumens a metre for %d strip%s", STRIP_LUMENS, strips,
                lp_plural(strips));
    if (lumens)
        lp_tell(notices, LP_NOTICE_ASSUMED, "%g lumens for %d lamp%s", lp_light_defaults().lumens, lumens,
                lp_plural(lumens));
    if (heights)
        lp_tell(notices, LP_NOTICE_ASSUMED, "a height %g m below the ceiling for %d lamp%s", LAMP_DROP, heights,
                lp_plural(heights));
}

// Marks the default materials that it uses.
static void tell_of_mesh(const lp_scene *scene, const lp_mesh_def *mesh, bool *used, const lp_notices *notices)
{
    const char *name = mesh->file ? lp_base_name(mesh->file) : mesh->id;
    bool units = !lp_is_set(mesh->units) && !lp_is_set(mesh->file_units), up = !mesh->up && !mesh->file_up;
    if (mesh->file && (units || up))
        lp_tell(notices, LP_NOTICE_ASSUMED, "that %s %s%s%s", name, units ? "is in metres" : "",
                units && up ? " and " : "", up ? "has +Y up" : "");
    lp_roll plain = { 0 };
    for (const lp_mesh_part *part = mesh->parts.parts; part < mesh->parts.parts + mesh->parts.count; part++) {
        const lp_material_def *material = lp_part_scene_material(scene, mesh, part);
        if (!material && !lp_part_has_finish(part)) {
            lp_roll_add(&plain, part->material ? part->material : "those with no name");
            material = lp_material_named(scene, "wall");
        }
        for (int i = 0; i < LP_DEFAULT_MATERIAL_COUNT; i++) used[i] |= material == &lp_default_materials[i];
    }
    if (plain.count)
        lp_tell(notices, LP_NOTICE_ASSUMED, "\"wall\" for the materials of %s that have no colour: %s", name,
                lp_roll_text(&plain));
}

static void tell_of_materials(const lp_scene *scene, const lp_notices *notices)
{
    bool rooms = scene->stores[LP_ROOMS].count > 0;
    bool used[LP_DEFAULT_MATERIAL_COUNT] = {
        [LP_DEFAULT_FLOOR] = rooms,
        [LP_DEFAULT_WALL] = rooms || scene->stores[LP_WALLS].count > 0 || scene->stores[LP_BODIES].count > 0,
        [LP_DEFAULT_CEILING] = rooms,
    };
    LP_EACH_ITEM (const lp_mesh_def, mesh, scene, LP_MESHES) tell_of_mesh(scene, mesh, used, notices);
    const lp_material_def *glass = &lp_default_materials[LP_DEFAULT_GLASS];
    for (const lp_material_def *material = lp_default_materials; material < glass; material++)
        if (used[material - lp_default_materials] && lp_material_named(scene, material->id) == material)
            lp_tell(notices, LP_NOTICE_ASSUMED, "a %s reflectance of %g", material->id, material->reflectance);
    LP_EACH_ITEM (const lp_opening_def, opening, scene, LP_OPENINGS)
        used[LP_DEFAULT_GLASS] |= lp_opening_material(scene, opening) == glass;
    if (used[LP_DEFAULT_GLASS])
        lp_tell(notices, LP_NOTICE_ASSUMED, "a glass transmittance of %g", glass->transmittance);

    LP_EACH_ITEM (const lp_material_def, material, scene, LP_MATERIALS) {
        lp_rgb c = lp_material_albedo(material);
        if (lp_max(c.r, lp_max(c.g, c.b)) > LP_WHITEST + 1e-6)
            lp_tell(notices, LP_NOTICE_ASSUMED,
                    "that \"%s\" reflects at most %g of any colour, as no paint reflects all", material->id,
                    LP_WHITEST);
    }
}

void lp_scene_assumptions(const lp_scene *scene, const lp_notices *notices)
{
    tell_of_levels(scene, notices);
    tell_of_openings(scene, notices);
    tell_of_lights(scene, notices);
    tell_of_materials(scene, notices);
    lp_tell_of_daylight(scene, notices);
}
