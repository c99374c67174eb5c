// The scene file, in memory. The core has no JSON parser: the host's own feeds it. lumenplan/files.h does so with
// Jansson.
#ifndef LUMENPLAN_DOCUMENT_H
#define LUMENPLAN_DOCUMENT_H

#include "lumenplan/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum lp_value_type { LP_NULL, LP_BOOLEAN, LP_NUMBER, LP_STRING, LP_LIST, LP_OBJECT } lp_value_type;

typedef struct lp_value {
    lp_value_type type;
    double number;    // 0 or 1 for a boolean
    const char *text; // it must last as long as the document
    int count;        // of a list
    void *handle;     // the host's own
} lp_value;

typedef struct lp_document {
    lp_value root;
    lp_value (*element)(void *user, const lp_value *list, int index);
    // Steps through an object. `*cursor` starts as NULL. False at the end.
    bool (*member)(void *user, const lp_value *object, void **cursor, const char **key, lp_value *value);
    // Makes the scene that the key "import" names. NULL if nothing can be imported.
    lp_status (*import)(void *user, const char *path, lp_scene **out, lp_error *error);
    void *user;
    // Adds the profile in a file to the scene, unless it is there, and gives its id. May be NULL.
    lp_status (*profile)(void *user, const char *path, lp_scene *scene, lp_profile_id *out, lp_error *error);
    // Reads the file that a def names, and adds the mesh with its lights; or replaces `old`, if that is not all
    // zeros. May be NULL.
    lp_status (*mesh)(void *user, const lp_mesh_def *def, lp_mesh_id old, lp_scene *scene, lp_error *error);
    lp_notices notices;
    // As `profile`, for the picture that a material names.
    lp_status (*texture)(void *user, const char *path, lp_scene *scene, lp_texture_id *out, lp_error *error);
} lp_document;

// Makes a new scene. `allocator` may be NULL.
lp_status lp_scene_read(const lp_document *document, const lp_allocator *allocator, lp_scene **out,
                        lp_error *error);

// The document is one entry of "lights" or "balls", which changes the item that has its id or else is added; or,
// if `list` is NULL, some of the scene's settings.
lp_status lp_scene_edit(lp_scene *scene, const char *list, const lp_document *document, lp_error *error);

// The lights and the balls, as an editor shows them: with each number, switch and vector, even if it is the
// default.
lp_status lp_scene_write_entries(const lp_scene *scene, lp_bytes *out, lp_error *error);

// The whole scene as JSON, with whatever it imported written in. Reading it gives the same scene, to the last bit.
// The files of profiles and meshes are named by the paths that the scene has.
lp_status lp_scene_write(const lp_scene *scene, lp_bytes *out, lp_error *error);

#ifdef __cplusplus
}
#endif

#endif
