// Reading one field of the schema from a document.
#ifndef LP_CODEC_VALUES_H
#define LP_CODEC_VALUES_H

#include "lumenplan/document.h"
#include "scene/scene.h"

typedef struct lp_reader {
    const lp_document *document;
    lp_scene *scene;
    lp_arena scratch; // outlines, until their item is stored
    lp_error *error;
} lp_reader;

// Steps through an object: for (lp_member m = { 0 }; lp_next_member(reader, &object, &m);)
typedef struct lp_member {
    void *cursor;
    const char *key;
    lp_value value;
} lp_member;

static inline bool lp_next_member(const lp_reader *r, const lp_value *object, lp_member *m)
{
    return r->document->member(r->document->user, object, &m->cursor, &m->key, &m->value);
}

// LP_NULL if there is no such key.
lp_value lp_member_named(const lp_reader *r, const lp_value *object, const char *key);

// Refuses a value of another type. `cure` shows one that would do.
lp_status lp_expect(const lp_reader *r, const lp_value *value, lp_value_type type, const char *cure);

// Reads the members of an object into a def. A null puts a field back to its default. `others` lists keys that the
// caller reads itself. Sets a bit in `given` for each field, by its place in the list.
lp_status lp_read_fields(lp_reader *r, const lp_value *object, const lp_field *fields, const char *const *others,
                         const void *defaults, void *def, uint64_t *given);

#endif
