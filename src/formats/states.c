// A file of Home Assistant states: the list that its REST API gives, or an object keyed by entity or by lamp.
#include "lumenplan/states.h"

#include "base/color.h"
#include "base/status.h"
#include "formats/json.h"
#include "lumenplan/files.h"
#include "scene/scene.h"

static lp_status read_number(const json_t *attributes, const char *key, double *out, lp_error *error)
{
    const json_t *value = lp_json_member(attributes, key);
    *out = value ? json_number_value(value) : LP_UNSET;
    return !value || json_is_number(value) ? LP_OK
                                           : LP_REFUSE(error, "attributes.%s: it is not a number; give one", key);
}

static lp_status read_state(const json_t *json, lp_state *out, lp_error *error)
{
    const json_t *attributes = lp_json_member(json, "attributes"), *rgb = lp_json_member(attributes, "rgb_color");
    *out = (lp_state){ .state = json_is_string(json) ? json_string_value(json)
                                                     : json_string_value(json_object_get(json, "state")),
                       .color = LP_NO_COLOR };
    if (!out->state)
        return LP_REFUSE(
            error, "it has no state; give one like {\"state\": \"on\", \"attributes\": {\"brightness\": 255}}");
    double mireds, channels[3];
    LP_TRY(read_number(attributes, "brightness", &out->brightness, error));
    LP_TRY(read_number(attributes, "current_position", &out->position, error));
    LP_TRY(read_number(attributes, "color_temp_kelvin", &out->kelvin, error));
    LP_TRY(read_number(attributes, "color_temp", &mireds, error));
    if (!lp_is_set(out->kelvin) && mireds > 0) out->kelvin = 1e6 / mireds;
    for (size_t i = 0; rgb && i < 3; i++) {
        if (!json_is_number(json_array_get(rgb, i)))
            return LP_REFUSE(error, "attributes.rgb_color: it is not three numbers; give [r, g, b]");
        channels[i] = json_number_value(json_array_get(rgb, i));
    }
    if (rgb) out->color = lp_color_pack(channels[0], channels[1], channels[2]);
    return LP_OK;
}

// A dump of a whole home has entities of every kind, so only those that the scene asks for need make sense.
typedef struct finder {
    json_t *by_name;
    lp_status status;
    lp_error *error;
    bool rehearsing; // it only checks, and finds nothing, so that a fault changes nothing
} finder;

static bool find(void *user, const char *name, lp_state *out)
{
    finder *f = user;
    const json_t *json = lp_json_member(f->by_name, name);
    if (!json || f->status != LP_OK) return false;
    f->status = read_state(json, out, f->error);
    if (f->status != LP_OK) lp_error_prefix(f->error, "\"%.80s\": ", name);
    return f->status == LP_OK && !f->rehearsing;
}

static lp_status index_states(json_t *root, json_t *by_name, lp_error *error)
{
    const char *key;
    json_t *state;
    size_t index;
    int failures = !by_name;
    json_array_foreach (root, index, state) {
        if (!lp_json_text(state, "entity_id"))
            return LP_REFUSE(error, "entry %zu: entity_id: it is missing; add it", index + 1);
        failures += json_object_set(by_name, lp_json_text(state, "entity_id"), state) != 0;
    }
    json_object_foreach (root, key, state)
        if (lp_json_text(state, "entity_id"))
            failures += json_object_set(by_name, lp_json_text(state, "entity_id"), state) != 0;
    if (json_is_object(root)) failures += json_object_update(by_name, root) != 0;
    return failures ? LP_OUT_OF_MEMORY(error) : LP_OK;
}

lp_status lp_states_load(lp_scene *scene, const char *path, const lp_notices *notices, lp_error *error)
{
    json_t *root;
    finder f = { json_object(), lp_json_load(path, &scene->arena.allocator, &root, error), error, true };
    const lp_states states = { find, &f };
    if (f.status == LP_OK) f.status = index_states(root, f.by_name, error);
    if (f.status == LP_OK) lp_scene_follow(scene, &states, NULL);
    f.rehearsing = false;
    if (f.status == LP_OK) lp_scene_follow(scene, &states, notices);
    json_decref(f.by_name);
    json_decref(root);
    if (f.status != LP_OK) lp_error_prefix(error, "%s: ", path);
    return f.status;
}
