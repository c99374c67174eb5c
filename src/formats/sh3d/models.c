// The models in the zip, each read once.
#include "base/hash.h"
#include "base/text.h"
#include "formats/mesh/reader.h"
#include "formats/sh3d/piece.h"

#include <assimp/cimport.h>
#include <assimp/material.h>

// Most entries have no ending, and Assimp goes by that, so the model is known to it by another name.
typedef struct source {
    lp_home *home;
    const char *alias;
    lp_bytes bytes;
} source;

static lp_status fetch(void *user, const char *path, lp_bytes *out, lp_error *error)
{
    source *s = user;
    if (strcmp(path, s->alias) != 0) return lp_zip_read(s->home->zip, path, out, error);
    *out = s->bytes;
    s->bytes = (lp_bytes){ 0 };
    return LP_OK;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

// A name holds for everything under its node.
static void read_names(const struct aiNode *node, lp_model_group *group)
{
    for (; node; node = node->mParent) {
        const char *name = node->mName.data;
        if (!starts_with(name, "sweethome3d_")) continue;
        group->moves |= strstr(name, "_on_hinge") || strstr(name, "_on_rail");
        if (starts_with(name, "sweethome3d_window_pane")) group->role = LP_PANE;
        if (starts_with(name, "sweethome3d_window_mirror")) group->role = LP_LOOKING_GLASS;
        if (starts_with(name, "sweethome3d_light")) group->role = LP_MARKER;
    }
}

static void read_material(lp_home *h, const lp_mesh_reader *r, const struct aiMaterial *material,
                          lp_model_group *group)
{
    struct aiString name = { 0 }, image = { 0 };
    (void)aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    bool named = strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0;
    group->material = lp_home_print(h, "%s", named ? name.data : "default");
    // The program shows a model's colours as they are, so they are sRGB. Assimp fills in a grey of 0.6.
    lp_rgb c = lp_assimp_color(material, "$clr.diffuse");
    bool filled_in = c.r == 0.6F && c.g == c.r && c.b == c.r && !r->names_grey;
    lp_color stock = named ? lp_stock_color(name.data) : 0xffffff;
    group->paint.color =
        filled_in && stock != LP_NO_COLOR ? stock : lp_color_pack(255 * c.r, 255 * c.g, 255 * c.b);
    if (lp_luminance(lp_assimp_color(material, "$clr.specular")) > 0)
        group->paint.shininess = lp_assimp_number(material, "$mat.shininess", 0) / 128;
    group->opacity = lp_assimp_number(material, "$mat.opacity", 1);
    if (aiGetMaterialString(material, "$tex.file", aiTextureType_DIFFUSE, 0, &image) != aiReturn_SUCCESS) return;
    for (char *slash = image.data; (slash = strchr(slash, '\\'));) *slash = '/';
    const char *folder = r->path + strlen(h->folder), *own = image.data + (starts_with(image.data, "./") ? 2 : 0);
    group->paint.image = lp_home_print(h, "%.*s%s", (int)(lp_base_name(folder) - folder), folder, own);
}

// False if a corner is not finite.
static bool read_faces(lp_home *h, const struct aiMesh *mesh, const lp_placement *placement, lp_model_group *group)
{
    const struct aiVector3D *uvs = group->paint.image ? mesh->mTextureCoords[0] : NULL;
    group->corners = LP_NEW(&h->arena, lp_vec3, 3 * (size_t)mesh->mNumFaces);
    group->uvs = uvs ? LP_NEW(&h->arena, double, 6 * (size_t)mesh->mNumFaces) : NULL;
    for (const struct aiFace *face = mesh->mFaces; !h->arena.failed && face < mesh->mFaces + mesh->mNumFaces;
         face++) {
        for (int k = 0; k < 3 && face->mNumIndices == 3; k++, group->count++) {
            lp_vec3 p = group->corners[group->count] =
                lp_place_point(placement, lp_from_assimp(mesh->mVertices[face->mIndices[k]]));
            if (!(fabs(p.x) + fabs(p.y) + fabs(p.z) < 1e15)) return false;
            for (int i = 0; uvs && i < 2; i++) {
                double along = i ? uvs[face->mIndices[k]].y : uvs[face->mIndices[k]].x;
                group->uvs[2 * group->count + i] = fabs(along) < 1e9 ? round(along * 1e4) / 1e4 : 0;
            }
        }
    }
    return true;
}

static lp_status read_groups(lp_home *h, lp_mesh_reader *r, lp_model *model)
{
    LP_TRY(lp_mesh_parse(r));
    lp_mesh_list_nodes(r);
    lp_placement upright = lp_mesh_placement(&r->def);
    int64_t triangles = 0;
    LP_EACH (const lp_mesh_node, at, r->nodes) {
        lp_placement placement = lp_place_within(&upright, at->placement);
        for (unsigned m = 0; m < at->node->mNumMeshes; m++) {
            const struct aiMesh *mesh = r->model->mMeshes[at->node->mMeshes[m]];
            lp_model_group group = { 0 };
            if ((triangles += mesh->mNumFaces) > LP_MOST_TRIANGLES)
                return LP_REFUSE(r->error, "it has over %d triangles", LP_MOST_TRIANGLES);
            read_names(at->node, &group);
            read_material(h, r, r->model->mMaterials[mesh->mMaterialIndex], &group);
            if (!read_faces(h, mesh, &placement, &group)) return LP_REFUSE(r->error, "a vertex is not finite");
            if (group.count > 0) LP_PUSH(&h->arena, &model->groups, group);
        }
    }
    h->arena.failed |= r->arena.failed;
    return model->groups.count > 0 ? LP_OK : LP_REFUSE(r->error, "it has no faces");
}

static lp_status read_model(lp_home *h, const char *entry, lp_model *model, lp_error *error)
{
    source s = { .home = h };
    LP_TRY(lp_zip_read(h->zip, entry, &s.bytes, error));
    s.alias = lp_home_print(h, "%s.%s", entry, strstr(s.bytes.data, "<COLLADA") ? "dae" : "obj");
    lp_mesh_reader r = {
        s.alias,        entry,     h->options, error, lp_arena_on(&h->arena.allocator), .def = lp_mesh_defaults(),
        .fetch = fetch, .user = &s
    };
    lp_status status = read_groups(h, &r, model);
    aiReleaseImport(r.model);
    lp_arena_clear(&r.arena);
    lp_bytes_free(&s.bytes);
    return status;
}

static void make_box(lp_home *h, lp_model *model)
{
    lp_model_group box = {
        "default", { 0xd0d0d0, 0, NULL, NULL }, 1, .corners = LP_NEW(&h->arena, lp_vec3, 36), .count = 36
    };
    for (int i = 0; box.corners && i < 36; i++) {
        static const int around[6] = { 0, 1, 3, 0, 3, 2 };
        int face = i / 6, corner = around[face % 2 ? 5 - i % 6 : i % 6];
        const double at[3] = { 1 - face % 2, corner & 1, corner >> 1 };
        box.corners[i] = (lp_vec3){ at[face / 2], at[(face / 2 + 1) % 3], at[(face / 2 + 2) % 3] };
    }
    model->groups.count = 0;
    LP_PUSH(&h->arena, &model->groups, box);
}

lp_model *lp_home_model(lp_home *h, const char *reference)
{
    uint64_t key = lp_hash_text(LP_MESHES, reference ? reference : "");
    lp_model *model = (lp_model *)lp_home_recall(h, key);
    if (model || !(model = LP_NEW(&h->arena, lp_model, 1))) return model;
    lp_home_remember(h, key, model);

    const char *entry = reference ? lp_home_entry(h, reference) : NULL;
    lp_error fault;
    lp_status status = entry ? read_model(h, entry, model, &fault) : LP_OK;
    h->arena.failed |= status == LP_NO_MEMORY;
    if (status != LP_OK && lp_zip_is_spent(h->zip)) lp_home_check(h, NULL, LP_REFUSE(h->error, "%s", fault.text));
    if (status != LP_OK)
        model->fault = lp_home_print(h, "\"%.80s\" cannot be read as OBJ or DAE (%.*s)", entry,
                                     (int)strcspn(fault.text, ";"), fault.text);
    if (!entry)
        model->fault = reference && strchr(reference, ':') ? "it is a URL, and none is ever followed"
                                                           : "it is not in the file";
    if (model->fault) make_box(h, model);
    return h->arena.failed ? NULL : model;
}
