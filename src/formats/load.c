// Tells what a building file is, and reads the files that it names.
#include "codec/scene_write.h"
#include "formats/file.h"
#include "formats/houseplan.h"
#include "formats/mesh/reader.h"
#include "formats/sh3d.h"
#include "formats/zip.h"
#include "scene/scene.h"

#include <string.h>
#include <sys/stat.h>

enum { DEEPEST_IMPORT = 32, LARGEST_HOME = 1 << 30 };

// A file that is being read.
typedef struct loader {
    const char *path;
    const lp_load_options *options;
    const struct loader *importer;
    struct stat identity;
    lp_arena paths;
} loader;

static lp_status load(loader *l, lp_scene **out, lp_error *error);

static lp_status import(void *user, const char *name, lp_scene **out, lp_error *error)
{
    loader *importer = user, l = { .options = importer->options, .importer = importer };
    LP_TRY(lp_path_beside(importer->path, name, &importer->paths, &l.path, error));
    return load(&l, out, error);
}

static lp_status load_profile(void *user, const char *name, lp_scene *scene, lp_profile_id *out, lp_error *error)
{
    loader *l = user;
    const char *path;
    LP_TRY(lp_path_beside(l->path, name, &l->paths, &path, error));
    return lp_profile_load(scene, path, l->options, out, error);
}

static lp_status load_texture(void *user, const char *name, lp_scene *scene, lp_texture_id *out, lp_error *error)
{
    loader *l = user;
    const char *path;
    LP_TRY(lp_path_beside(l->path, name, &l->paths, &path, error));
    return lp_texture_load(scene, path, l->options, out, error);
}

static lp_status load_mesh(void *user, const lp_mesh_def *def, lp_mesh_id old, lp_scene *scene, lp_error *error)
{
    loader *l = user;
    lp_mesh_def placed = *def;
    LP_TRY(lp_path_beside(l->path, def->file, &l->paths, &placed.file, error));
    return lp_mesh_replace(scene, &placed, old, l->options, NULL, error);
}

static lp_status check_chain(loader *l, lp_error *error)
{
    if (stat(l->path, &l->identity) != 0) return LP_OK; // opening it will say why
    if (l->importer && !S_ISREG(l->identity.st_mode))
        return LP_REFUSE(error, "it is not an ordinary file; name a building file");
    int depth = 0;
    for (const loader *earlier = l->importer; earlier; earlier = earlier->importer, depth++)
        if (earlier->identity.st_dev == l->identity.st_dev && earlier->identity.st_ino == l->identity.st_ino)
            return LP_REFUSE(error, "the imports loop back to this file; remove one of them");
    return depth > DEEPEST_IMPORT ? LP_REFUSE(error, "imports go over %d deep; merge some files", DEEPEST_IMPORT)
                                  : LP_OK;
}

static lp_status interpret(loader *l, json_t *root, lp_scene **out, lp_error *error)
{
    if (!json_object_get(root, "lumenplan") && lp_is_houseplan(root))
        return lp_houseplan_import(root, l->path, l->options, out, error);
    lp_document document = lp_json_document(root);
    document.import = import;
    document.profile = load_profile;
    document.mesh = load_mesh;
    document.texture = load_texture;
    document.notices = l->options->notices;
    document.user = l;
    return lp_scene_read(&document, &l->options->allocator, out, error);
}

// It frees the text as soon as that is parsed. `entry` names it if it came out of a zip.
static lp_status load_json(loader *l, lp_bytes *text, const char *entry, lp_scene **out, lp_error *error)
{
    json_t *root = NULL;
    lp_status status = lp_json_parse(text, &root, error);
    lp_bytes_free(text);
    if (status != LP_OK && entry) lp_error_prefix(error, "%s: ", entry);
    if (status == LP_OK) status = interpret(l, root, out, error);
    json_decref(root);
    return status;
}

static bool is_home(const char *path)
{
    return lp_has_ending(path, ".sh3d") || lp_has_ending(path, ".sh3x");
}

static lp_status load_zip(loader *l, lp_zip *zip, lp_scene **out, lp_error *error)
{
    const char *entry = lp_zip_find(zip, "document.json");
    if (is_home(l->path) || (!entry && (lp_zip_find(zip, "Home.xml") || lp_zip_find(zip, "Home"))))
        return lp_sh3d_import(zip, l->options, out, error);
    if (!entry)
        return LP_REFUSE(error, "the zip has no entry \"document.json\"; give a houseplan-card backup or "
                                "transfer, a Sweet Home 3D home, or a scene file");
    lp_bytes text;
    LP_TRY(lp_zip_read(zip, entry, &text, error));
    return load_json(l, &text, entry, out, error);
}

static lp_status load_bytes(loader *l, lp_bytes *bytes, lp_scene **out, lp_error *error)
{
    if (lp_has_ending(l->path, ".bsp") || lp_has_ending(l->path, ".lumen"))
        return LP_REFUSE(error, "it is a lightmapped world, and no building; \"lumenplan probe\" reads it");
    if (!lp_is_zip(bytes) && is_home(l->path))
        return LP_REFUSE(error, "it is not a zip, as a home is; save it again from Sweet Home 3D");
    if (!lp_is_zip(bytes)) return load_json(l, bytes, NULL, out, error);
    lp_zip zip;
    lp_status status = lp_zip_open(&zip, bytes, error);
    if (status == LP_OK) status = load_zip(l, &zip, out, error);
    lp_zip_close(&zip);
    return status;
}

static lp_status add_lone_mesh(const loader *l, lp_scene *scene, lp_error *error)
{
    lp_mesh_def mesh = lp_mesh_defaults();
    mesh.id = "mesh-1";
    mesh.file = l->path;
    return lp_mesh_load(scene, &mesh, l->options, NULL, error);
}

static lp_status add_lone_luminaire(const loader *l, lp_scene *scene, lp_error *error)
{
    lp_profile_id profile;
    LP_TRY(lp_profile_load(scene, l->path, l->options, &profile, error));
    lp_light_def light = lp_light_defaults();
    light.id = "light-1";
    light.kind = LP_LUMINAIRE;
    light.lumens = LP_UNSET;
    light.profile = lp_profile_get(scene, profile)->id;
    return lp_light_add(scene, &light, NULL, error);
}

// A file that is a part of a building makes a scene of its own.
static lp_status load_part(const loader *l, lp_scene **out, lp_error *error)
{
    if (lp_scene_create(&l->options->allocator, out) != LP_OK) return LP_OUT_OF_MEMORY(error);
    lp_status status = (lp_is_mesh_file(l->path) ? add_lone_mesh : add_lone_luminaire)(l, *out, error);
    if (status == LP_OK) return LP_OK;
    lp_scene_destroy(*out);
    *out = NULL;
    return status;
}

static lp_status load(loader *l, lp_scene **out, lp_error *error)
{
    lp_bytes bytes = { 0 };
    *out = NULL;
    if (lp_is_mesh_file(l->path) || lp_has_ending(l->path, ".ies") || lp_has_ending(l->path, ".ldt"))
        return load_part(l, out, error);
    l->paths = lp_arena_on(&l->options->allocator);
    if (l->options->reading) l->options->reading(l->options->user, l->path);
    lp_status status = check_chain(l, error);
    if (status == LP_OK)
        status = lp_file_read_up_to(l->path, is_home(l->path) ? LARGEST_HOME : LP_LARGEST_FILE,
                                    &l->options->allocator, &bytes, error);
    if (status == LP_OK) status = load_bytes(l, &bytes, out, error);
    lp_bytes_free(&bytes);
    lp_arena_clear(&l->paths);
    if (status != LP_OK) lp_error_prefix(error, "%s: ", l->path);
    return status;
}

lp_status lp_scene_load(const char *path, const lp_load_options *options, lp_scene **out, lp_error *error)
{
    const lp_load_options none = { 0 };
    loader l = { .path = path, .options = options ? options : &none };
    LP_TRY(load(&l, out, error));
    lp_scene_set_zones(*out, lp_zone_offset);
    return LP_OK;
}

lp_status lp_scene_json(const lp_scene *scene, const char *path, lp_bytes *out, lp_error *error)
{
    lp_arena arena = lp_arena_on(&scene->arena.allocator);
    const char *folder;
    *out = (lp_bytes){ 0 };
    lp_status status = lp_path_folder(path, &arena, &folder, error);
    if (status == LP_OK)
        status = lp_scene_write_in(scene, folder, out, error);
    else
        lp_error_prefix(error, "%s: ", path);
    lp_arena_clear(&arena);
    if (status != LP_OK || lp_json_is_within_limits(out)) return status;
    lp_bytes_free(out);
    return LP_REFUSE(
        error,
        "%s: it would be too large to read back; write a scene file that has the building as its \"import\"",
        path);
}

lp_status lp_scene_save(const lp_scene *scene, const char *path, lp_error *error)
{
    lp_bytes bytes;
    LP_TRY(lp_scene_json(scene, path, &bytes, error));
    lp_status status = lp_file_write(path, &bytes, error);
    lp_bytes_free(&bytes);
    return status;
}
