#include "scene/materials.h"

#include "scene/schema.h"

#include <string.h>

const lp_material_def lp_default_materials[LP_DEFAULT_MATERIAL_COUNT] = {
    [LP_DEFAULT_FLOOR] = { "floor", 0.2, LP_NO_COLOR, LP_UNSET },
    [LP_DEFAULT_WALL] = { "wall", 0.5, LP_NO_COLOR, LP_UNSET },
    [LP_DEFAULT_CEILING] = { "ceiling", 0.8, LP_NO_COLOR, LP_UNSET },
    [LP_DEFAULT_GLASS] = { "glass", LP_UNSET, LP_NO_COLOR, 0.7 },
};

const lp_material_def *lp_material_named(const lp_scene *scene, const char *id)
{
    const lp_material_def *own = lp_material_get(scene, lp_material_find(scene, id));
    for (int i = 0; !own && i < LP_DEFAULT_MATERIAL_COUNT; i++)
        if (strcmp(lp_default_materials[i].id, id) == 0) return &lp_default_materials[i];
    return own;
}

lp_rgb lp_material_albedo(const lp_material_def *material)
{
    if (lp_is_set(material->transmittance)) return (lp_rgb){ 0 };
    if (!lp_is_set(material->reflectance)) return lp_color_linear(material->color);
    float reflectance = (float)material->reflectance;
    if (material->color == LP_NO_COLOR) return (lp_rgb){ reflectance, reflectance, reflectance };

    // A strong hue cannot be very bright. It gives way toward grey as far as it must to keep the reflectance.
    lp_rgb c = lp_rgb_scale(lp_color_hue(material->color), reflectance);
    float most = c.r > c.g ? c.r : c.g;
    if (c.b > most) most = c.b;
    float limit = reflectance > LP_WHITEST ? reflectance : LP_WHITEST;
    float keep = most > limit ? (limit - reflectance) / (most - reflectance) : 1;
    float grey = reflectance * (1 - keep);
    return (lp_rgb){ grey + keep * c.r, grey + keep * c.g, grey + keep * c.b };
}

double lp_material_factor(const lp_scene *scene, const char *id)
{
    const lp_material_def *material = lp_material_named(scene, id);
    if (!material) return -1;
    if (lp_is_set(material->transmittance)) return material->transmittance;
    return lp_is_set(material->reflectance) ? material->reflectance : lp_luminance(lp_material_albedo(material));
}

const lp_material_def *lp_opening_material(const lp_scene *scene, const lp_opening_def *opening)
{
    const char *fallback = opening->kind == LP_WINDOW || opening->kind == LP_ROOFLIGHT ? "glass" : "wall";
    return lp_material_named(scene, opening->material ? opening->material : fallback);
}
