#include "formats/json.h"

#include "base/status.h"
#include "formats/file.h"

// Jansson takes up to 230 bytes for a value that is three in the file. A plan of 2,000 rooms has about 150,000.
enum { MOST_VALUES = 4000000 };

static const char *cure_for(const json_error_t *fault)
{
    switch (json_error_code(fault)) {
    case json_error_invalid_utf8: return "save the file as UTF-8";
    case json_error_numeric_overflow: return "the number is not finite, so give an ordinary one";
    case json_error_duplicate_key: return "keep one of the two";
    case json_error_stack_overflow: return "no plan is nested so deep, so check that this is one";
    case json_error_premature_end_of_input: return "the file is empty or cut short, so save it again";
    default:
        return "correct the JSON there: it allows no comments, no comma before a closing bracket, and no NaN or "
               "Infinity";
    }
}

bool lp_json_is_within_limits(const lp_bytes *bytes)
{
    size_t values = 0;
    for (size_t i = 0; i < bytes->size; i++)
        values += bytes->data[i] == ',' || bytes->data[i] == '{' || bytes->data[i] == '[';
    return values <= MOST_VALUES && bytes->size <= LP_LARGEST_FILE;
}

lp_status lp_json_parse(const lp_bytes *bytes, json_t **out, lp_error *error)
{
    const char *text = lp_text_start(bytes);
    *out = NULL;
    if (!lp_json_is_within_limits(bytes))
        return LP_REFUSE(error, "it has over %d values, the most that are read; split it", MOST_VALUES);
    json_error_t fault;
    *out = json_loadb(text, bytes->size - (size_t)(text - bytes->data),
                      JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    if (*out) return LP_OK;
    if (!fault.text[0] || json_error_code(&fault) == json_error_out_of_memory) return LP_OUT_OF_MEMORY(error);
    return LP_REFUSE(error, "line %d, column %d: %s; %s", fault.line, fault.column, fault.text, cure_for(&fault));
}

lp_status lp_json_load(const char *path, const lp_allocator *allocator, json_t **out, lp_error *error)
{
    lp_bytes bytes;
    *out = NULL;
    LP_TRY(lp_file_read(path, allocator, &bytes, error));
    lp_status status = lp_json_parse(&bytes, out, error);
    lp_bytes_free(&bytes);
    return status;
}

static lp_value value_of(json_t *json)
{
    switch (json_typeof(json)) {
    case JSON_OBJECT: return (lp_value){ LP_OBJECT, .handle = json };
    case JSON_ARRAY: return (lp_value){ LP_LIST, .count = (int)json_array_size(json), .handle = json };
    case JSON_STRING: return (lp_value){ LP_STRING, .text = json_string_value(json) };
    case JSON_INTEGER:
    case JSON_REAL: return (lp_value){ LP_NUMBER, .number = json_number_value(json) };
    case JSON_NULL: return (lp_value){ .type = LP_NULL };
    default: return (lp_value){ LP_BOOLEAN, .number = json_is_true(json) };
    }
}

static lp_value element(void *user, const lp_value *list, int index)
{
    (void)user;
    return value_of(json_array_get(list->handle, (size_t)index));
}

static bool member(void *user, const lp_value *object, void **cursor, const char **key, lp_value *value)
{
    (void)user;
    *cursor = *cursor ? json_object_iter_next(object->handle, *cursor) : json_object_iter(object->handle);
    if (!*cursor) return false;
    *key = json_object_iter_key(*cursor);
    *value = value_of(json_object_iter_value(*cursor));
    return true;
}

lp_document lp_json_document(json_t *root)
{
    return (lp_document){ .root = value_of(root), .element = element, .member = member };
}

void lp_json_put_names(lp_text *text, const char *key, lp_names names)
{
    lp_text_put(text, ",\n  %j: [", key);
    for (int i = 0; i < names.count; i++) lp_text_put(text, "%s\n    %j", i ? "," : "", names.names[i]);
    lp_text_put(text, names.count ? "\n  ]" : "]");
}
