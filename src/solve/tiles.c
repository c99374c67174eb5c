#include "solve/tiles.h"

static lp_tiling lay_flat(const lp_material_def *material, lp_vec3 p, lp_vec3 normal)
{
    lp_vec3 right = fabs(normal.y) > 0.999 ? (lp_vec3){ 1, 0, 0 } : lp_unit3((lp_vec3){ normal.z, 0, -normal.x });
    double angle = material->texture_rotation * LP_DEGREE;
    lp_vec2 on_face = { lp_dot3(p, right), lp_dot3(p, lp_cross3(normal, right)) };
    if (angle != 0) on_face = lp_to_frame((lp_frame){ { 0 }, { cos(angle), sin(angle) } }, on_face);
    return (lp_tiling){ { on_face.x / material->texture_size.x, on_face.z / material->texture_size.z },
                        1 / (material->texture_size.x * material->texture_size.z) };
}

lp_tiling lp_tile_place(const lp_tracer *tracer, int32_t face, const lp_material_def *material, lp_vec3 p,
                        const double shares[3], lp_vec3 normal)
{
    const lp_shell *shell = tracer->shell;
    const double *uv =
        shell->uvs && face >= shell->first_mesh_face ? shell->uvs[face - shell->first_mesh_face] : NULL;
    if (!uv) return lay_flat(material, lp_add3(p, shell->origin), normal);
    lp_tiling tiling = { .density = fabs((uv[2] - uv[0]) * (uv[5] - uv[1]) - (uv[4] - uv[0]) * (uv[3] - uv[1])) /
                                    (2 * tracer->facets[face].area) };
    for (int k = 0; k < 6; k += 2) tiling.at = lp_along(tiling.at, (lp_vec2){ uv[k], uv[k + 1] }, shares[k / 2]);
    return tiling;
}
