#include "plan/shell.h"

#include "base/status.h"
#include "light/pane.h"
#include "scene/materials.h"

// Wider than this, single precision cannot tell a floor's two faces apart.
#define WIDEST 20000.0

static bool levels_meet(const lp_shell *shell)
{
    const double touching = 0.001;
    LP_EACH (const lp_strata, a, shell->levels)
        for (const lp_strata *b = shell->levels.items; b < a; b++)
            if (b->elevation < a->elevation + a->ceiling && a->elevation < b->elevation + b->ceiling &&
                lp_boxes_meet(lp_box_grown(b->cells->bounds, touching), a->cells->bounds))
                return true;
    return false;
}

int32_t lp_shell_add_surface(lp_shell *shell, const lp_material_def *material)
{
    lp_surface surface = { .shade = 1 };
    if (material) {
        lp_rgb c = lp_material_albedo(material);
        surface.albedo = (lp_rgb){ fminf(c.r, LP_WHITEST), fminf(c.g, LP_WHITEST), fminf(c.b, LP_WHITEST) };
        surface.material = material->id ? material : NULL;
        surface.pane = lp_is_set(material->transmittance);
        if (surface.pane) surface.transmissivity = lp_pane_transmissivity(material->transmittance);
    }
    LP_PUSH(&shell->arena, &shell->surfaces, surface);
    return shell->surfaces.count - 1;
}

// Precision is best at the origin. That is the middle of the building or, on a wide site, near the lamps.
static lp_status place_origin(lp_shell *shell, const lp_scene *scene, lp_box3 box, lp_error *error)
{
    const double roomy = 100; // within this, a float resolves 8 micrometres
    if (box.min.x > box.max.x) return LP_OK;
    lp_vec3 size = lp_sub3(box.max, box.min), middle = lp_along3(box.min, size, 0.5), lamps = { 0 };
    double widest = lp_max(size.x, lp_max(size.y, size.z));
    if (widest > WIDEST)
        return LP_REFUSE(error, "%s %.0f m apart, and the limit is %.0f m; %s",
                         scene->stores[LP_MESHES].count ? "meshes: parts of the building lie" : "levels: they lie",
                         widest, WIDEST,
                         scene->stores[LP_MESHES].count ? "check each mesh's units and position"
                                                        : "draw them over each other");
    LP_EACH_ITEM (const lp_light_def, light, scene, LP_LIGHTS)
        lamps = lp_along3(lamps, lp_sub3(light->position, middle), 1.0 / scene->stores[LP_LIGHTS].count);
    if (widest > 2 * roomy && lp_box3_gap(box, lp_box3_with(LP_EMPTY_BOX3, lp_add3(middle, lamps))) < roomy)
        middle = lp_add3(middle, lamps);
    shell->origin = (lp_vec3){ round(middle.x), round(middle.y), round(middle.z) };
    lp_vec3 low = lp_sub3(middle, box.min), high = lp_sub3(box.max, middle);
    shell->reach = 1 + lp_max(lp_max(lp_max(low.x, high.x), lp_max(low.y, high.y)), lp_max(low.z, high.z));
    return LP_OK;
}

static lp_box3 plan_box(const lp_plan *plan)
{
    lp_box3 box = LP_EMPTY_BOX3;
    LP_EACH_ITEM (const lp_level_def, level, plan->scene, LP_LEVELS) {
        lp_box bounds = lp_plan_cells(plan, level_slot)->bounds;
        if (lp_box_is_empty(bounds)) continue;
        box = lp_box3_union(box, (lp_box3){ { bounds.min.x, level->elevation, bounds.min.z },
                                            { bounds.max.x, level->elevation + level->height, bounds.max.z } });
    }
    return box;
}

lp_status lp_shell_build(lp_shell *shell, const lp_plan *plan, lp_error *error)
{
    const lp_scene *scene = plan->scene;
    *shell = (lp_shell){ .arena = lp_arena_on(&plan->allocator), .reach = 1 };
    lp_box3 box = plan_box(plan);
    int32_t triangles = 0;
    LP_EACH_ITEM (const lp_mesh_def, mesh, scene, LP_MESHES) {
        lp_mesh_figures figures = lp_mesh_measure(mesh);
        box = lp_box3_union(box, (lp_box3){ figures.min, figures.max });
        if ((triangles += figures.triangles) > LP_MOST_TRIANGLES)
            return LP_REFUSE(error, "meshes: they have over %d triangles in all; simplify them",
                             LP_MOST_TRIANGLES);
    }
    LP_TRY(place_origin(shell, scene, box, error));
    for (int32_t i = 0; i < lp_slot_count(scene, LP_MATERIALS); i++)
        lp_shell_add_surface(shell, lp_slot_def(scene, LP_MATERIALS, i));
    for (int i = 0; i < LP_DEFAULT_MATERIAL_COUNT; i++) lp_shell_add_surface(shell, &lp_default_materials[i]);
    int32_t *blinded = LP_NEW(&shell->arena, int32_t, lp_slot_count(scene, LP_OPENINGS));
    LP_EACH_ITEM (const void, level, scene, LP_LEVELS) {
        lp_strata strata;
        if (!lp_strata_build(&strata, scene, level_slot, lp_plan_cells(plan, level_slot), &shell->arena) ||
            !lp_shell_add_level(shell, &strata, blinded))
            return LP_OUT_OF_MEMORY(error);
        LP_PUSH(&shell->arena, &shell->levels, strata);
    }
    shell->first_mesh_face = shell->faces.count;
    if (shell->arena.failed || (triangles > 0 && !lp_shell_add_meshes(shell, scene, triangles)))
        return LP_OUT_OF_MEMORY(error);
    shell->levels_meet = levels_meet(shell);
    shell->loose = shell->levels_meet || lp_shell_has_meshes(shell);
    return LP_OK;
}
