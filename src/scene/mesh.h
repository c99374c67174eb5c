// What follows from a mesh's def: where its triangles are, and what they are made of.
#ifndef LP_SCENE_MESH_H
#define LP_SCENE_MESH_H

#include "base/vec.h"
#include "scene/schema.h"

// Where a mesh's own axes and origin are in the scene.
typedef struct lp_placement {
    lp_vec3 x, y, z, origin;
} lp_placement;

lp_placement lp_mesh_placement(const lp_mesh_def *mesh);

static inline lp_vec3 lp_place_direction(const lp_placement *p, lp_vec3 v)
{
    return lp_along3(lp_along3(lp_scale3(p->x, v.x), p->y, v.y), p->z, v.z);
}

static inline lp_vec3 lp_place_point(const lp_placement *p, lp_vec3 v)
{
    return lp_add3(p->origin, lp_place_direction(p, v));
}

static inline lp_placement lp_place_within(const lp_placement *outer, lp_placement p)
{
    return (lp_placement){ lp_place_direction(outer, p.x), lp_place_direction(outer, p.y),
                           lp_place_direction(outer, p.z), lp_place_point(outer, p.origin) };
}

// `corner` counts through the part, three to a triangle.
static inline lp_vec3 lp_part_corner(const lp_placement *p, const lp_mesh_part *part, int corner)
{
    const double *v = part->triangles.values + 3 * (size_t)corner;
    return lp_place_point(p, (lp_vec3){ v[0], v[1], v[2] });
}

// The scene's material, or the default one, that a part takes; NULL if there is none of its name.
const lp_material_def *lp_part_scene_material(const lp_scene *scene, const lp_mesh_def *mesh,
                                              const lp_mesh_part *part);

static inline bool lp_part_has_finish(const lp_mesh_part *part)
{
    return part->color != LP_NO_COLOR || lp_is_set(part->reflectance) || lp_is_set(part->transmittance);
}

#endif
