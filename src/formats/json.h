// JSON, through Jansson.
#ifndef LP_FORMATS_JSON_H
#define LP_FORMATS_JSON_H

#include "base/text.h"
#include "lumenplan/document.h"

#include <jansson.h>
#include <string.h>

// The error gives the line and column, but does not name the file.
lp_status lp_json_parse(const lp_bytes *bytes, json_t **out, lp_error *error);
lp_status lp_json_load(const char *path, const lp_allocator *allocator, json_t **out, lp_error *error);

// Whether a file of this text would be read.
bool lp_json_is_within_limits(const lp_bytes *bytes);

// With no `import` hook.
lp_document lp_json_document(json_t *root);

// Writes a list of texts, as the next member of the outermost object.
void lp_json_put_names(lp_text *text, const char *key, lp_names names);

// NULL for a key that is absent or null, and in anything but an object.
static inline json_t *lp_json_member(const json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

// NULL unless it is text, and not empty.
static inline const char *lp_json_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text && *text ? text : NULL;
}

static inline bool lp_json_says(const json_t *object, const char *key, const char *word)
{
    const char *text = lp_json_text(object, key);
    return text && strcmp(text, word) == 0;
}

#endif
