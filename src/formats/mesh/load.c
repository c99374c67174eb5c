// Flattens a model into triangles in the file's own frame, one part for each material.
#include "base/color.h"
#include "base/text.h"
#include "formats/file.h"
#include "formats/mesh/reader.h"
#include "scene/scene.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <string.h>

static lp_placement placement_of(const struct aiMatrix4x4 *m)
{
    return (lp_placement){
        { m->a1, m->b1, m->c1 }, { m->a2, m->b2, m->c2 }, { m->a3, m->b3, m->c3 }, { m->a4, m->b4, m->c4 }
    };
}

static double fbx_setting(const struct aiMetadata *settings, const char *key, double fallback)
{
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0) continue;
        if (entry->mType == AI_INT32) return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT) return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE) return *(const double *)entry->mData;
    }
    return fallback;
}

// Returns the placement of the root, with the file's units and up axis taken out of it.
static lp_placement read_frame(lp_mesh_reader *r)
{
    const lp_placement same = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 0, 0, 0 } };
    lp_placement root = placement_of(&r->model->mRootNode->mTransformation);
    lp_mesh_def *def = &r->def;
    def->file_units = LP_UNSET;
    def->file_up = LP_UP_AUTO;
    if (lp_has_ending(r->path, ".fbx")) {
        def->file_units = fbx_setting(r->model->mMetaData, "UnitScaleFactor", 1) / 100;
        def->file_up = fbx_setting(r->model->mMetaData, "UpAxis", 1) == 2 ? LP_UP_Z : LP_UP_Y;
        return same;
    }
    if (lp_has_ending(r->path, ".dae")) {
        def->file_units = lp_length3(root.x);
        def->file_up = root.z.y > def->file_units / 2 ? LP_UP_Z : LP_UP_Y;
        // Only a file with +X up is left with a turn.
        lp_placement turned = { lp_unit3(root.x), lp_unit3(root.y), lp_unit3(root.z), same.origin };
        return def->file_up == LP_UP_Z ? same : turned;
    }
    if (lp_is_gltf(r->path)) {
        def->file_units = 1;
        def->file_up = LP_UP_Y;
    }
    return root;
}

void lp_mesh_list_nodes(lp_mesh_reader *r)
{
    LP_PUSH(&r->arena, &r->nodes, (lp_mesh_node){ r->model->mRootNode, read_frame(r) });
    for (int32_t i = 0; i < r->nodes.count; i++) {
        const lp_mesh_node parent = r->nodes.items[i];
        for (unsigned k = 0; k < parent.node->mNumChildren; k++) {
            const struct aiNode *child = parent.node->mChildren[k];
            LP_PUSH(&r->arena, &r->nodes,
                    (lp_mesh_node){ child,
                                    lp_place_within(&parent.placement, placement_of(&child->mTransformation)) });
        }
    }
}

float lp_assimp_number(const struct aiMaterial *material, const char *key, float fallback)
{
    float value;
    return aiGetMaterialFloatArray(material, key, 0, 0, &value, NULL) == aiReturn_SUCCESS ? value : fallback;
}

lp_rgb lp_assimp_color(const struct aiMaterial *material, const char *key)
{
    struct aiColor4D c = { 0 };
    (void)aiGetMaterialColor(material, key, 0, 0, &c);
    return (lp_rgb){ (float)lp_clamp(c.r, 0, 1), (float)lp_clamp(c.g, 0, 1), (float)lp_clamp(c.b, 0, 1) };
}

// What share of light passes: by glTF's transmission, or else by the alpha, which glTF ignores unless it blends.
static double transmittance_of(const struct aiMaterial *material, lp_rgb color)
{
    struct aiString mode;
    bool blends = aiGetMaterialString(material, "$mat.gltf.alphaMode", 0, 0, &mode) != aiReturn_SUCCESS ||
                  strcmp(mode.data, "BLEND") == 0;
    double transmission = lp_assimp_number(material, "$mat.transmission.factor", 0);
    return lp_clamp(transmission > 0 ? transmission * lp_luminance(color)
                    : blends         ? 1 - lp_assimp_number(material, "$mat.opacity", 1)
                                     : 0,
                    0, 1);
}

// What is told of the materials.
typedef struct remarks {
    lp_roll textured, glowing;
} remarks;

static void read_material(lp_mesh_reader *r, const lp_scene *scene, const struct aiMaterial *material,
                          lp_mesh_part *part, remarks *told)
{
    struct aiString name = { 0 };
    (void)aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    if (strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0) part->material = lp_decode_name(&r->arena, name.data);
    lp_rgb color = lp_assimp_color(material, "$clr.diffuse");
    double transmittance = transmittance_of(material, color);
    bool textured = aiGetMaterialTextureCount(material, aiTextureType_DIFFUSE) > 0;
    // Assimp fills in white where a file has no colour, or for OBJ a grey of 0.6.
    bool grey = color.r == color.g && color.g == color.b;
    bool filled_in =
        grey && (color.r == 1 || (color.r == 0.6F && lp_has_ending(r->path, ".obj") && !r->names_grey));
    if (transmittance > 0) {
        part->transmittance = lp_to_micrometre(transmittance);
    } else if (!filled_in && !textured && strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0) {
        part->reflectance = lp_to_micrometre(lp_luminance(color));
        if (!grey) part->color = lp_color_encode(color);
    }
    const char *shown = part->material ? part->material : "one with no name";
    if (textured && !lp_part_scene_material(scene, &r->def, part)) lp_roll_add(&told->textured, shown);
    if (lp_luminance(lp_assimp_color(material, "$clr.emissive")) > 0) lp_roll_add(&told->glowing, shown);
}

// Counts the triangles of each material into `counts`; or, with `ends`, writes them there.
static int64_t walk_faces(const lp_mesh_reader *r, int64_t *counts, double **ends)
{
    int64_t total = 0;
    LP_EACH (const lp_mesh_node, at, r->nodes) {
        for (unsigned m = 0; m < at->node->mNumMeshes && total <= LP_MOST_TRIANGLES; m++) {
            const struct aiMesh *mesh = r->model->mMeshes[at->node->mMeshes[m]];
            total += mesh->mNumFaces;
            for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
                if (face->mNumIndices != 3) continue; // points and lines stop no light
                counts[mesh->mMaterialIndex] += !ends;
                for (int k = 0; ends && k < 3; k++, ends[mesh->mMaterialIndex] += 3) {
                    lp_vec3 p = lp_place_point(&at->placement, lp_from_assimp(mesh->mVertices[face->mIndices[k]]));
                    memcpy(ends[mesh->mMaterialIndex], &p, sizeof p);
                }
            }
        }
    }
    return total;
}

static lp_status read_parts(lp_mesh_reader *r, const lp_scene *scene)
{
    unsigned materials = r->model->mNumMaterials;
    int64_t *counts = LP_NEW(&r->arena, int64_t, materials);
    double **ends = LP_NEW(&r->arena, double *, materials);
    lp_mesh_part *parts = LP_NEW(&r->arena, lp_mesh_part, materials);
    if (r->arena.failed) return LP_OUT_OF_MEMORY(r->error);
    if (walk_faces(r, counts, NULL) > LP_MOST_TRIANGLES)
        return LP_REFUSE(r->error, "it has over %d triangles; simplify it", LP_MOST_TRIANGLES);
    remarks told = { 0 };
    int count = 0;
    for (unsigned m = 0; m < materials; m++) {
        if (counts[m] == 0) continue;
        parts[count] = lp_mesh_part_defaults();
        ends[m] = LP_NEW(&r->arena, double, 9 * counts[m]);
        parts[count].triangles = (lp_values){ ends[m], (int)(9 * counts[m]) };
        read_material(r, scene, r->model->mMaterials[m], &parts[count++], &told);
    }
    if (r->arena.failed) return LP_OUT_OF_MEMORY(r->error);
    if (count == 0) return LP_REFUSE(r->error, "it has no faces; export the model's surfaces");
    walk_faces(r, counts, ends);
    r->def.parts = (lp_mesh_parts){ parts, count };
    const lp_notices *notices = &r->options->notices;
    if (told.textured.count)
        lp_tell(notices, LP_NOTICE_SKIPPED, "the textures of %s (give these a reflectance in \"materials\"): %s",
                r->name, lp_roll_text(&told.textured));
    if (told.glowing.count)
        lp_tell(notices, LP_NOTICE_SKIPPED, "the glow of materials in %s (add lights in their place): %s", r->name,
                lp_roll_text(&told.glowing));
    return LP_OK;
}

// The mesh goes in last, as replacing it cannot be undone.
static lp_status store(lp_mesh_reader *r, lp_scene *scene, lp_mesh_id *id)
{
    lp_status status = r->arena.failed ? LP_OUT_OF_MEMORY(r->error) : LP_OK;
    r->def.lights &= r->lights.count == 0;
    LP_EACH (const lp_profile_def, profile, r->profiles)
        if (status == LP_OK) status = lp_profile_add(scene, profile, NULL, r->error);
    for (int32_t i = 0; i < r->lights.count && status == LP_OK; i++) {
        status = lp_light_add(scene, &r->lights.items[i], NULL, r->error);
        if (status != LP_OK) lp_error_prefix(r->error, "light \"%.80s\": ", r->lights.items[i].id);
    }
    if (status == LP_OK)
        status = id->generation ? lp_mesh_set(scene, *id, &r->def, r->error)
                                : lp_mesh_add(scene, &r->def, id, r->error);
    if (status == LP_OK) return LP_OK;
    LP_EACH (const lp_light_def, light, r->lights) lp_light_remove(scene, lp_light_find(scene, light->id), NULL);
    LP_EACH (const lp_profile_def, profile, r->profiles)
        lp_profile_remove(scene, lp_profile_find(scene, profile->id), NULL);
    return status;
}

lp_status lp_mesh_replace(lp_scene *scene, const lp_mesh_def *def, lp_mesh_id old, const lp_load_options *options,
                          lp_mesh_id *out, lp_error *error)
{
    if (!def->file || !def->id) return LP_REFUSE(error, "the mesh has no %s; give one", def->id ? "file" : "id");
    lp_mesh_reader r = { def->file, lp_base_name(def->file),          options,
                         error,     lp_arena_on(&options->allocator), .def = *def };
    lp_status status = lp_file_identify(r.path, options, &r.arena, &r.def.file, error);
    if (status == LP_OK) status = lp_mesh_parse(&r);
    if (status == LP_OK) lp_mesh_list_nodes(&r);
    if (status == LP_OK) status = read_parts(&r, scene);
    if (status == LP_OK && def->lights) status = lp_mesh_list_lights(&r, scene);
    aiReleaseImport(r.model);
    if (status == LP_OK) status = store(&r, scene, &old);
    if (status != LP_OK) lp_error_prefix(error, "%s: ", r.path);
    if (out) *out = status == LP_OK ? old : (lp_mesh_id){ 0 };
    lp_arena_clear(&r.arena);
    return status;
}

lp_status lp_mesh_load(lp_scene *scene, const lp_mesh_def *def, const lp_load_options *options, lp_mesh_id *out,
                       lp_error *error)
{
    return lp_mesh_replace(scene, def, (lp_mesh_id){ 0 }, options ? options : &(lp_load_options){ 0 }, out, error);
}
