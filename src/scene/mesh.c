#include "scene/mesh.h"

#include "base/text.h"
#include "scene/materials.h"
#include "scene/scene.h"

lp_mesh_part lp_mesh_part_defaults(void)
{
    return *(const lp_mesh_part *)lp_part_schema.defaults;
}

lp_placement lp_mesh_placement(const lp_mesh_def *mesh)
{
    double units = lp_is_set(mesh->units) ? mesh->units : lp_is_set(mesh->file_units) ? mesh->file_units : 1;
    double k = units * mesh->scale, c = cos(mesh->rotation * LP_DEGREE), s = sin(mesh->rotation * LP_DEGREE);
    // Quarter turns are exact, so that upright walls stay on the axes.
    if (fmod(mesh->rotation, 90) == 0) {
        c = round(c);
        s = round(s);
    }
    lp_placement p = { { k * c, 0, -k * s }, { 0, k, 0 }, { k * s, 0, k * c }, mesh->position };
    if ((mesh->up ? mesh->up : mesh->file_up) == LP_UP_Z)
        p = (lp_placement){ p.x, lp_scale3(p.z, -1), p.y, p.origin };
    return p;
}

lp_mesh_figures lp_mesh_measure(const lp_mesh_def *mesh)
{
    lp_placement placement = lp_mesh_placement(mesh);
    lp_box3 box = LP_EMPTY_BOX3;
    int corners = 0;
    for (const lp_mesh_part *part = mesh->parts.parts; part < mesh->parts.parts + mesh->parts.count; part++)
        for (int i = 0; i < part->triangles.count / 3; i++, corners++)
            box = lp_box3_with(box, lp_part_corner(&placement, part, i));
    return corners ? (lp_mesh_figures){ corners / 3, box.min, box.max }
                   : (lp_mesh_figures){ 0, mesh->position, mesh->position };
}

// Modelling programs capitalise names as they please, so the case counts only where there is a choice.
const lp_material_def *lp_part_scene_material(const lp_scene *scene, const lp_mesh_def *mesh,
                                              const lp_mesh_part *part)
{
    const char *name = mesh->material ? mesh->material : part->material;
    if (!name) return NULL;
    const lp_material_def *exact = lp_material_get(scene, lp_material_find(scene, name));
    if (exact) return exact;
    LP_EACH_ITEM (const lp_material_def, material, scene, LP_MATERIALS)
        if (lp_same_word(material->id, name)) return material;
    // A stand-in gives way to what the file says, unless that is a paint where glass is meant.
    for (int i = 0; i < LP_DEFAULT_MATERIAL_COUNT; i++) {
        bool has_own = i == LP_DEFAULT_GLASS ? lp_is_set(part->transmittance) : lp_part_has_finish(part);
        if (lp_same_word(lp_default_materials[i].id, name) && (mesh->material || !has_own))
            return &lp_default_materials[i];
    }
    return NULL;
}

lp_material_def lp_mesh_part_finish(const lp_scene *scene, const lp_mesh_def *mesh, const lp_mesh_part *part)
{
    const lp_material_def *named = lp_part_scene_material(scene, mesh, part);
    lp_material_def own = LP_MATERIAL(NULL, part->reflectance, part->transmittance);
    own.color = part->color;
    lp_material_def finish = named ? *named : lp_part_has_finish(part) ? own : *lp_material_named(scene, "wall");
    if (!lp_is_set(finish.transmittance) && !lp_is_set(finish.reflectance))
        finish.reflectance = lp_luminance(lp_material_albedo(&finish));
    return finish;
}
