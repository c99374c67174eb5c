#include "scene/assume.h"

#include "base/status.h"
#include "base/vec.h"
#include "scene/materials.h"

// Those of an ordinary home, in metres. The ceiling height and the lumens are the defaults of their defs.
#define SLAB 0.3
#define LAMP_DROP 0.3
#define OPENING_HEAD 2.1
#define WINDOW_SILL 0.9

// Sums of decimals pick up noise in their last digits, which would be saved.
static double to_micrometre(double metres)
{
    return round(metres * 1e6) / 1e6;
}

static void assume_level(const lp_scene *scene, int32_t slot, lp_level_def *level)
{
    if (level->assumed & LP_ASSUMED_HEIGHT) level->height = lp_level_defaults().height;
    if (!(level->assumed & LP_ASSUMED_ELEVATION)) return;
    const lp_level_def *below = NULL;
    for (int32_t i = slot < 0 ? lp_slot_count(scene, LP_LEVELS) : slot; i > 0 && !below; i--)
        below = lp_slot_def(scene, LP_LEVELS, i - 1);
    level->elevation = below ? to_micrometre(below->elevation + below->height + SLAB) : 0;
}

static void assume_opening(lp_opening_def *opening)
{
    if (opening->assumed & LP_ASSUMED_SILL) opening->sill = opening->kind == LP_WINDOW ? WINDOW_SILL : 0;
    if (opening->assumed & LP_ASSUMED_HEIGHT)
        opening->height = opening->kind == LP_WINDOW ? to_micrometre(OPENING_HEAD - WINDOW_SILL) : OPENING_HEAD;
    // A door stands on the floor: that is no guess.
    if (opening->kind != LP_WINDOW) opening->assumed &= ~(unsigned)LP_ASSUMED_SILL;
}

static void assume_light(const lp_scene *scene, lp_light_def *light)
{
    const lp_level_def *level = lp_level_get(scene, light->level);
    if (light->assumed & LP_ASSUMED_LUMENS) light->lumens = lp_light_defaults().lumens;
    if (light->assumed & LP_ASSUMED_HEIGHT && level)
        light->position.y = to_micrometre(level->elevation + lp_max(level->height - LAMP_DROP, level->height / 2));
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
    int lumens = 0, heights = 0;
    LP_EACH_ITEM (const lp_light_def, light, scene, LP_LIGHTS) {
        lumens += (light->assumed & LP_ASSUMED_LUMENS) != 0;
        heights += (light->assumed & LP_ASSUMED_HEIGHT) != 0;
    }
    if (lumens)
        lp_tell(notices, LP_NOTICE_ASSUMED, "%g lumens for %d lamp%s", lp_light_defaults().lumens, lumens,
                lp_plural(lumens));
    if (heights)
        lp_tell(notices, LP_NOTICE_ASSUMED, "a height %g m below the ceiling for %d lamp%s", LAMP_DROP, heights,
                lp_plural(heights));
}

static void tell_of_materials(const lp_scene *scene, const lp_notices *notices)
{
    const lp_material_def *glass = &lp_default_materials[LP_DEFAULT_GLASS];
    for (const lp_material_def *material = lp_default_materials; material < glass; material++)
        if (lp_material_named(scene, material->id) == material)
            lp_tell(notices, LP_NOTICE_ASSUMED, "a %s reflectance of %g", material->id, material->reflectance);
    bool glazed = false;
    LP_EACH_ITEM (const lp_opening_def, opening, scene, LP_OPENINGS)
        glazed |= lp_opening_material(scene, opening) == glass;
    if (glazed) lp_tell(notices, LP_NOTICE_ASSUMED, "a glass transmittance of %g", glass->transmittance);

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
}
