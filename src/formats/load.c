// Tells what a building file is from its contents, and follows imports.
#include "base/text.h"
#include "formats/file.h"
#include "formats/houseplan.h"
#include "formats/zip.h"
#include "lumenplan/files.h"

#include <string.h>
#include <sys/stat.h>

enum { DEEPEST_IMPORT = 32 };

// A file that is being read.
typedef struct loader {
    const char *path;
    const lp_load_options *options;
    const struct loader *importer;
    struct stat identity;
} loader;

static lp_status load(loader *l, lp_scene **out, lp_error *error);

static lp_status import(void *user, const char *name, lp_scene **out, lp_error *error)
{
    const loader *importer = user;
    if (strstr(name, "://"))
        return LP_REFUSE(error, "\"%.200s\" is a URL, and none is ever followed; save the file and name it", name);
    const char *slash = strrchr(importer->path, '/');
    lp_text text = lp_text_on(&importer->options->allocator);
    lp_bytes path;
    if (slash && name[0] != '/') lp_text_append(&text, importer->path, (size_t)(slash + 1 - importer->path));
    lp_text_put(&text, "%s", name);
    LP_TRY(lp_text_finish(&text, &path, error));
    loader l = { .path = path.data, .options = importer->options, .importer = importer };
    lp_status status = load(&l, out, error);
    lp_bytes_free(&path);
    return status;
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

static lp_status parse(const lp_bytes *bytes, json_t **root, lp_error *error)
{
    if (!lp_is_zip(bytes)) return lp_json_parse(bytes, root, error);
    lp_bytes entry;
    LP_TRY(lp_zip_read(bytes, "document.json", "give a houseplan-card backup or transfer, or a scene file", &entry,
                       error));
    lp_status status = lp_json_parse(&entry, root, error);
    if (status != LP_OK) lp_error_prefix(error, "document.json: ");
    lp_bytes_free(&entry);
    return status;
}

static lp_status interpret(loader *l, json_t *root, lp_scene **out, lp_error *error)
{
    if (!json_object_get(root, "lumenplan") && lp_is_houseplan(root))
        return lp_houseplan_import(root, l->path, l->options, out, error);
    lp_document document = lp_json_document(root);
    document.import = import;
    document.user = l;
    return lp_scene_read(&document, &l->options->allocator, out, error);
}

static lp_status load(loader *l, lp_scene **out, lp_error *error)
{
    lp_bytes bytes = { 0 };
    json_t *root = NULL;
    *out = NULL;
    if (l->options->reading) l->options->reading(l->options->user, l->path);
    lp_status status = check_chain(l, error);
    if (status == LP_OK) status = lp_file_read(l->path, &l->options->allocator, &bytes, error);
    if (status == LP_OK) status = parse(&bytes, &root, error);
    lp_bytes_free(&bytes);
    if (status == LP_OK) status = interpret(l, root, out, error);
    json_decref(root);
    if (status != LP_OK) lp_error_prefix(error, "%s: ", l->path);
    return status;
}

lp_status lp_scene_load(const char *path, const lp_load_options *options, lp_scene **out, lp_error *error)
{
    const lp_load_options none = { 0 };
    loader l = { .path = path, .options = options ? options : &none };
    return load(&l, out, error);
}

lp_status lp_scene_save(const lp_scene *scene, const char *path, lp_error *error)
{
    lp_bytes bytes;
    LP_TRY(lp_scene_write(scene, &bytes, error));
    lp_status status = lp_file_write(path, &bytes, error);
    lp_bytes_free(&bytes);
    return status;
}
