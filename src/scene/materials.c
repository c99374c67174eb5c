#include "scene/materials.h"

#include "scene/schema.h"

#include <string.h>

const lp_material_def lp_default_materials[LP_DEFAULT_MATERIAL_COUNT] = {
    [LP_DEFAULT_FLOOR] = LP_MATERIAL("floor", 0.2, LP_UNSET),
    [LP_DEFAULT_WALL] = LP_MATERIAL("wall", 0.5, LP_UNSET),
    [LP_DEFAULT_CEILING] = LP_MATERIAL("ceiling", 0.8, LP_UNSET),
    [LP_DEFAULT_GLASS] = LP_MATERIAL("glass", LP_UNSET, 0.7),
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

lp_rgb lp_texture_mean(const lp_texture_def *texture)
{
    double counts[3][256] = { 0 }, sums[3] = { 0 };
    for (int i = 0; i < texture->pixels.count; i++) counts[i % 3][texture->pixels.bytes[i]]++;
    for (int byte = 0; byte < 256; byte++)
        for (int k = 0; k < 3; k++)
            sums[k] += 3 * counts[k][byte] * lp_color_linear(byte).b / texture->pixels.count;
    return (lp_rgb){ (float)sums[0], (float)sums[1], (float)sums[2] };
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
