// What a material's name means.
#ifndef LP_SCENE_MATERIALS_H
#define LP_SCENE_MATERIALS_H

#include "base/color.h"
#include "lumenplan/scene.h"

enum { LP_DEFAULT_FLOOR, LP_DEFAULT_WALL, LP_DEFAULT_CEILING, LP_DEFAULT_GLASS, LP_DEFAULT_MATERIAL_COUNT };

#define LP_MATERIAL(name, reflects, passes)                                                       \
    {                                                                                             \
        .id = (name), .reflectance = (reflects), .color = LP_NO_COLOR, .transmittance = (passes), \
        .texture_size = { 1, 1 }, .roughness = LP_UNSET                                           \
    }

extern const lp_material_def lp_default_materials[LP_DEFAULT_MATERIAL_COUNT];

// A closed room that absorbed nothing would be infinitely bright, so no channel reflects more than this.
#define LP_WHITEST 0.99F

// What silvered glass reflects.
#define LP_MIRROR 0.9

// The scene's material of that name, else the default one, else NULL.
const lp_material_def *lp_material_named(const lp_scene *scene, const char *id);

// What a matt material reflects, before LP_WHITEST is applied. Black for a pane.
lp_rgb lp_material_albedo(const lp_material_def *material);

lp_rgb lp_texture_mean(const lp_texture_def *texture);

// The material of an opening's pane or leaf.
const lp_material_def *lp_opening_material(const lp_scene *scene, const lp_opening_def *opening);

#endif
