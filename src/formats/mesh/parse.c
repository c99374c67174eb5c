// Runs Assimp on a file. It opens files through us, so that each is an ordinary one, within the limit, and known
// to the caller.
#include "base/text.h"
#include "formats/file.h"
#include "formats/mesh/reader.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_MESH_FILE = 1 << 30 };

typedef struct opener {
    lp_mesh_reader *reader;
    bool wants_colors, has_colors;
    lp_bytes obj, mtl; // tidied
} opener;

static FILE *stream_of(struct aiFile *file)
{
    return (FILE *)file->UserData;
}

static size_t read_bytes(struct aiFile *file, char *to, size_t size, size_t count)
{
    return fread(to, size, count, stream_of(file));
}

static size_t tell(struct aiFile *file)
{
    return (size_t)ftell(stream_of(file));
}

static size_t size_of(struct aiFile *file)
{
    long place = ftell(stream_of(file)),
         size = fseek(stream_of(file), 0, SEEK_END) == 0 ? ftell(stream_of(file)) : 0;
    return fseek(stream_of(file), place, SEEK_SET) == 0 ? (size_t)size : 0;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    int from = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(stream_of(file), (long)offset, from) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static lp_status read_text(lp_mesh_reader *r, const char *path, int limit, lp_bytes *out, lp_error *error)
{
    return r->fetch ? r->fetch(r->user, path, out, error)
                    : lp_file_read_up_to(path, limit, &r->arena.allocator, out, error);
}

static FILE *open_stream(opener *o, const char *path)
{
    lp_mesh_reader *r = o->reader;
    if (o->obj.data && lp_has_ending(path, strrchr(r->path, '.'))) return fmemopen(o->obj.data, o->obj.size, "rb");
    if (!lp_has_ending(path, ".mtl")) return r->fetch ? NULL : fopen(path, "rb");
    lp_bytes_free(&o->mtl);
    lp_status status = read_text(r, path, LP_LARGEST_FILE, &o->mtl, NULL);
    if (status == LP_OK) status = lp_tidy_obj(&o->mtl, NULL);
    r->arena.failed |= status == LP_NO_MEMORY;
    o->has_colors |= status == LP_OK;
    r->names_grey |= status == LP_OK && (strstr(o->mtl.data, "Kd 0.6") || strstr(o->mtl.data, "Kd .6"));
    return status == LP_OK ? fmemopen(o->mtl.data, o->mtl.size, "rb") : NULL;
}

// A glTF file names others as URIs, with "%20" for a space. Assimp puts its folder in front of them as they are.
static const char *unescaped(lp_mesh_reader *r, const char *path)
{
    const size_t folder = (size_t)(lp_base_name(r->path) - r->path);
    char *rest = lp_is_gltf(r->path) && !lp_is_gltf(path) && strncmp(path, r->path, folder) == 0
                     ? g_uri_unescape_string(path + folder, NULL)
                     : NULL;
    char *whole = rest ? LP_NEW(&r->arena, char, strlen(path) + 1) : NULL;
    if (whole) (void)snprintf(whole, strlen(path) + 1, "%.*s%s", (int)folder, path, rest);
    g_free(rest);
    return whole ? whole : path;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode)
{
    opener *o = (opener *)io->UserData;
    lp_mesh_reader *r = o->reader;
    const char *whole;
    struct stat facts;
    path = unescaped(r, path);
    bool fit =
        mode[0] == 'r' && (r->fetch || (lp_file_identify(path, r->options, &r->arena, &whole, NULL) == LP_OK &&
                                        stat(path, &facts) == 0 && facts.st_size <= LARGEST_MESH_FILE));
    o->wants_colors |= lp_has_ending(path, ".mtl");
    struct aiFile *file = fit ? LP_NEW(&r->arena, struct aiFile, 1) : NULL;
    FILE *stream = file ? open_stream(o, path) : NULL;
    if (!stream) return NULL;
    *file = (struct aiFile){ .ReadProc = read_bytes,
                             .TellProc = tell,
                             .FileSizeProc = size_of,
                             .SeekProc = seek,
                             .UserData = (char *)stream };
    return file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    (void)fclose(stream_of(file));
}

static bool is_sound_node(const struct aiScene *model, const struct aiNode *node)
{
    bool sound = node != NULL;
    for (unsigned i = 0; sound && i < node->mNumMeshes; i++) sound = node->mMeshes[i] < model->mNumMeshes;
    for (unsigned i = 0; sound && i < node->mNumChildren; i++) sound = is_sound_node(model, node->mChildren[i]);
    return sound;
}

// Only what is used is checked. Assimp's own validation refuses ordinary files, such as one with two lamps of one
// name.
static bool is_sound(const struct aiScene *model)
{
    bool sound = is_sound_node(model, model->mRootNode);
    for (unsigned m = 0; sound && m < model->mNumMeshes; m++) {
        const struct aiMesh *mesh = model->mMeshes[m];
        sound = mesh && mesh->mMaterialIndex < model->mNumMaterials &&
                (mesh->mNumFaces == 0 || (mesh->mFaces && mesh->mVertices));
        for (unsigned f = 0; sound && f < mesh->mNumFaces; f++)
            for (unsigned k = 0; k < mesh->mFaces[f].mNumIndices; k++)
                sound &= mesh->mFaces[f].mIndices[k] < mesh->mNumVertices;
    }
    return sound;
}

bool lp_is_mesh_file(const char *path)
{
    // Assimp reads many more, and is not safe with all of them.
    static const char *const endings[] = { ".obj", ".gltf", ".glb", ".fbx", ".dae", ".ply", ".stl" };
    for (int i = 0; i < LP_COUNT(endings); i++)
        if (lp_has_ending(path, endings[i])) return true;
    return false;
}

static lp_status prepare_text(opener *o)
{
    lp_mesh_reader *r = o->reader;
    bool obj = lp_has_ending(r->path, ".obj");
    if (!obj && !lp_has_ending(r->path, ".ply") && !r->fetch) return LP_OK;
    LP_TRY(read_text(r, r->path, LARGEST_MESH_FILE, &o->obj, r->error));
    if (obj) return lp_tidy_obj(&o->obj, r->error);
    if (r->fetch) return LP_OK;
    lp_status status = lp_check_ply(&o->obj, r->error);
    lp_bytes_free(&o->obj);
    return status;
}

lp_status lp_mesh_parse(lp_mesh_reader *r)
{
    struct stat facts;
    if (!lp_is_mesh_file(r->path))
        return LP_REFUSE(r->error, "its ending is not that of a mesh; give OBJ, glTF, GLB, FBX, DAE, PLY or STL");
    if (!r->fetch && stat(r->path, &facts) == 0 && facts.st_size > LARGEST_MESH_FILE)
        return LP_REFUSE(r->error, "it is over %d MB, the most that is read; simplify it",
                         LARGEST_MESH_FILE >> 20);
    opener o = { .reader = r };
    LP_TRY(prepare_text(&o));
    struct aiFileIO io = { open_file, close_file, (char *)&o };
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    // The up axis is ours to apply, since a scene may overrule it.
    aiSetImportPropertyInteger(settings, "AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION", 1);
    r->model = aiImportFileExWithProperties(r->path, 0, &io, settings);
    aiReleasePropertyStore(settings);
    lp_bytes_free(&o.obj);
    lp_bytes_free(&o.mtl);
    if (r->arena.failed) return LP_OUT_OF_MEMORY(r->error);
    if (r->model && !is_sound(r->model))
        return LP_REFUSE(r->error, "it names a vertex, mesh or material that it does not have; export it again");
    if (r->model) r->model = aiApplyPostProcessing(r->model, aiProcess_Triangulate);
    if (!r->model) {
        const char *reason = lp_decode_name(&r->arena, aiGetErrorString());
        return LP_REFUSE(r->error, "it cannot be read as a mesh (%s); export it again",
                         reason ? reason : "it is empty");
    }
    if (o.wants_colors && !o.has_colors && !r->fetch)
        lp_tell(&r->options->notices, LP_NOTICE_WARNING,
                "%s names an MTL file that is not beside it, so its materials have no colours", r->name);
    return LP_OK;
}
