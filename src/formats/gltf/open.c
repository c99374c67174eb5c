#include "formats/gltf/gltf.h"
#include "formats/mesh/reader.h"
#include "scene/scene.h"

// The one with the most triangles.
static const lp_mesh_def *choose_source(const lp_gltf *g)
{
    const lp_mesh_def *chosen = NULL;
    lp_roll others = { 0 };
    int most = 0;
    LP_EACH_ITEM (const lp_mesh_def, mesh, g->scene, LP_MESHES) {
        const int triangles = lp_is_gltf(mesh->file) ? lp_mesh_measure(mesh).triangles : 0;
        if (triangles > 0 && chosen) lp_roll_add(&others, (triangles > most ? chosen : mesh)->id);
        if (triangles > most) chosen = mesh;
        most = lp_max_int(most, triangles);
    }
    if (others.count)
        lp_tell(g->notices, LP_NOTICE_SKIPPED, "the nodes and materials of all but the largest glTF file: %s",
                lp_roll_text(&others));
    return chosen;
}

lp_status lp_gltf_open(lp_gltf *g, const lp_world *world, const lp_scene *scene, const lp_notices *notices,
                       lp_error *error)
{
    *g = (lp_gltf){ world,
                    scene,
                    notices,
                    error,
                    lp_arena_on(&world->arena.allocator),
                    lp_world_triangles(world),
                    .binary = lp_text_on(&world->arena.allocator) };
    if (!world->bake) return LP_REFUSE(error, "the world is a game's map; give a bake");
    LP_TRY(lp_mixer_create(world, 0, &g->mixer, error));
    g->vertices = LP_NEW(&g->arena, lp_vertex, g->mesh.vertex_count);
    g->matched = LP_NEW(&g->arena, bool, g->mesh.triangle_count);
    if (g->arena.failed) return LP_OUT_OF_MEMORY(error);
    lp_world_vertices(world, g->vertices);
    const lp_mesh_def *source = scene ? choose_source(g) : NULL;
    if (source) LP_TRY(lp_gltf_read(g, source));
    return (!g->root || lp_gltf_match(g)) && lp_gltf_lay_pages(g) && !g->binary.failed ? LP_OK
                                                                                       : LP_OUT_OF_MEMORY(error);
}

void lp_gltf_close(lp_gltf *g)
{
    json_decref(g->root);
    json_decref(g->meshes);
    json_decref(g->materials);
    lp_bytes_free(&g->binary.bytes);
    lp_mixer_destroy(g->mixer);
    lp_arena_clear(&g->arena);
}
