// What the parts of the mesh reader share. Assimp does the parsing.
#ifndef LP_FORMATS_MESH_READER_H
#define LP_FORMATS_MESH_READER_H

#include "base/color.h"
#include "base/memory.h"
#include "base/status.h"
#include "formats/scan.h"
#include "lumenplan/files.h"
#include "scene/mesh.h"

#include <assimp/scene.h>

// A node of the file, with its place in the file's own frame.
typedef struct lp_mesh_node {
    const struct aiNode *node;
    lp_placement placement;
} lp_mesh_node;

typedef struct lp_mesh_reader {
    const char *path, *name; // the name has no folder
    const lp_load_options *options;
    lp_error *error;
    lp_arena arena;
    const struct aiScene *model;
    bool names_grey; // an MTL file has the grey that Assimp fills in
    LP_ARRAY(lp_mesh_node) nodes;
    lp_mesh_def def;

    // If it is set, this gives the files in place of the disk.
    lp_status (*fetch)(void *user, const char *path, lp_bytes *out, lp_error *error);
    void *user;
    // The file's lights as they will be added, and a profile for each kind of spot.
    LP_ARRAY(lp_light_def) lights;
    LP_ARRAY(lp_profile_def) profiles;
} lp_mesh_reader;

// Both cut the text up. The first replaces it with what Assimp is to read.
lp_status lp_tidy_obj(lp_bytes *file, lp_error *error);
lp_status lp_check_ply(lp_bytes *file, lp_error *error);

// Fills in `model`, to be released with aiReleaseImport.
lp_status lp_mesh_parse(lp_mesh_reader *r);

// Fills in `nodes`, and the units and up axis of `def`.
void lp_mesh_list_nodes(lp_mesh_reader *r);

float lp_assimp_number(const struct aiMaterial *material, const char *key, float fallback);
lp_rgb lp_assimp_color(const struct aiMaterial *material, const char *key);

// Fills in `lights` and `profiles`, with ids that the scene does not have.
lp_status lp_mesh_list_lights(lp_mesh_reader *r, const lp_scene *scene);

static inline bool lp_is_gltf(const char *path)
{
    return lp_has_ending(path, ".gltf") || lp_has_ending(path, ".glb");
}

bool lp_is_mesh_file(const char *path);

// As lp_mesh_load, but replaces `old` if that is not all zeros.
lp_status lp_mesh_replace(lp_scene *scene, const lp_mesh_def *def, lp_mesh_id old, const lp_load_options *options,
                          lp_mesh_id *out, lp_error *error);

static inline lp_vec3 lp_from_assimp(struct aiVector3D v)
{
    return (lp_vec3){ v.x, v.y, v.z };
}

#endif
