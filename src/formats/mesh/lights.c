// glTF's lights (KHR_lights_punctual), which are in candela. Those of other formats have no physical unit.
//
// They are read from the file's JSON, since Assimp keeps only one of the nodes that share a light.
#include "base/color.h"
#include "base/text.h"
#include "formats/json.h"
#include "formats/mesh/reader.h"
#include "scene/scene.h"

#include <stdio.h>
#include <string.h>

enum { CONE_STEPS = 64, LONGEST_ID = 220 };

typedef struct lister {
    lp_mesh_reader *reader;
    const lp_scene *scene;
    const json_t *nodes, *lights;
    json_t *taken[2]; // ids of lights and of profiles, each with the last number that was put after it
    json_t *cones;    // the index of each profile, by its two angles
    lp_roll skipped;
} lister;

static double number_or(const json_t *value, double fallback)
{
    return json_is_number(value) ? json_number_value(value) : fallback;
}

static lp_vec3 three_at(const json_t *list, size_t first, double fallback)
{
    return (lp_vec3){ number_or(json_array_get(list, first), fallback),
                      number_or(json_array_get(list, first + 1), fallback),
                      number_or(json_array_get(list, first + 2), fallback) };
}

// The name, with a number after it if it is taken.
static const char *fresh_id(lister *l, lp_kind kind, const char *name)
{
    json_t *taken = l->taken[kind == LP_PROFILES];
    char *id = LP_NEW(&l->reader->arena, char, LONGEST_ID);
    if (!id) return name;
    int number = (int)json_integer_value(json_object_get(taken, name));
    do {
        number++;
        (void)snprintf(id, LONGEST_ID, number > 1 ? "%s-%d" : "%s", name, number);
    } while (lp_item_find(l->scene, kind, id).generation || json_object_get(taken, id));
    l->reader->arena.failed |=
        json_object_set_new(taken, id, json_integer(1)) || json_object_set_new(taken, name, json_integer(number));
    return id;
}

// A spot is at full strength inside its inner cone, and fades as the square of a ramp in the cosine. The profile
// has a peak of 1 cd. Returns its flux.
static double give_cone(lister *l, const json_t *spot, lp_light_def *light)
{
    static const double one_plane = 0;
    lp_mesh_reader *r = l->reader;
    double outer = lp_clamp(number_or(json_object_get(spot, "outerConeAngle"), LP_PI / 4), 0.001, LP_PI / 2);
    double inner = lp_clamp(number_or(json_object_get(spot, "innerConeAngle"), 0), 1e-6, 0.999 * outer);
    double flux = 2 * LP_PI * (1 - cos(inner) + (cos(inner) - cos(outer)) / 3);
    char key[64];
    (void)snprintf(key, sizeof key, "%.6f %.6f", inner, outer);
    const json_t *known = json_object_get(l->cones, key);
    if (known) light->profile = r->profiles.items[json_integer_value(known)].id;
    double *gamma = known ? NULL : LP_NEW(&r->arena, double, 2 * (CONE_STEPS + 2));
    if (!gamma) return flux;
    double *candela = gamma + CONE_STEPS + 2;
    candela[0] = 1;
    for (int i = 0; i <= CONE_STEPS; i++) {
        double angle = inner + (outer - inner) * i / CONE_STEPS;
        gamma[i + 1] = angle / LP_DEGREE;
        candela[i + 1] = pow((cos(angle) - cos(outer)) / (cos(inner) - cos(outer)), 2);
    }
    lp_profile_def profile = lp_profile_defaults();
    profile.id = light->profile = fresh_id(l, LP_PROFILES, "spot-cone");
    profile.name = "glTF spot";
    profile.gamma = (lp_values){ gamma, CONE_STEPS + 2 };
    profile.planes = (lp_values){ &one_plane, 1 };
    profile.candela = (lp_values){ candela, CONE_STEPS + 2 };
    LP_PUSH(&r->arena, &r->profiles, profile);
    r->arena.failed = r->arena.failed || json_object_set_new(l->cones, key, json_integer(r->profiles.count - 1));
    return flux;
}

static void add_light(lister *l, const json_t *source, const char *node_name, const lp_placement *placement)
{
    lp_mesh_reader *r = l->reader;
    const char *name = node_name ? node_name : lp_json_text(source, "name");
    name = name ? lp_decode_name(&r->arena, name) : NULL;
    bool spot = lp_json_says(source, "type", "spot");
    if (!spot && !lp_json_says(source, "type", "point")) {
        lp_roll_add(&l->skipped, name ? name : "one with no name");
        return;
    }
    lp_float3 tint = lp_narrow(three_at(json_object_get(source, "color"), 0, 1));
    lp_rgb color = { tint.x, tint.y, tint.z };
    lp_light_def light = lp_light_defaults();
    light.id = fresh_id(l, LP_LIGHTS, name ? name : "light");
    light.group = r->def.id;
    light.position = placement->origin;
    if (spot) light.direction = lp_unit3(lp_scale3(placement->z, -1));
    light.lumens = lp_luminance(color) * number_or(json_object_get(source, "intensity"), 1) *
                   (spot ? give_cone(l, json_object_get(source, "spot"), &light) : 4 * LP_PI);
    float strongest = fmaxf(color.r, fmaxf(color.g, color.b));
    if (strongest > 0) light.color = lp_color_encode(lp_rgb_scale(color, 1 / strongest));
    LP_PUSH(&r->arena, &r->lights, light);
}

static lp_placement placement_of(const json_t *node)
{
    const json_t *matrix = json_object_get(node, "matrix"), *rotation = json_object_get(node, "rotation");
    if (matrix)
        return (lp_placement){ three_at(matrix, 0, 0), three_at(matrix, 4, 0), three_at(matrix, 8, 0),
                               three_at(matrix, 12, 0) };
    lp_vec3 q = three_at(rotation, 0, 0), scale = three_at(json_object_get(node, "scale"), 0, 1);
    lp_vec3 axes[3] = { { scale.x, 0, 0 }, { 0, scale.y, 0 }, { 0, 0, scale.z } };
    // A unit quaternion (q, w) turns v to v + 2 q x (q x v + w v).
    double w = number_or(json_array_get(rotation, 3), 1);
    for (int k = 0; k < 3; k++)
        axes[k] = lp_along3(axes[k], lp_cross3(q, lp_along3(lp_cross3(q, axes[k]), axes[k], w)), 2);
    return (lp_placement){ axes[0], axes[1], axes[2], three_at(json_object_get(node, "translation"), 0, 0) };
}

static const json_t *extension_of(const json_t *owner, const char *key)
{
    return json_object_get(json_object_get(json_object_get(owner, "extensions"), "KHR_lights_punctual"), key);
}

// Assimp has refused a file whose nodes loop.
static void visit(lister *l, const json_t *indices, const lp_placement *outer)
{
    for (size_t i = 0; i < json_array_size(indices) && !l->reader->arena.failed; i++) {
        const json_t *index = json_array_get(indices, i);
        const json_t *node =
            json_is_integer(index) ? json_array_get(l->nodes, (size_t)json_integer_value(index)) : NULL;
        const json_t *light = extension_of(node, "light");
        lp_placement placement = lp_place_within(outer, placement_of(node));
        if (light)
            add_light(l, json_array_get(l->lights, (size_t)json_integer_value(light)), lp_json_text(node, "name"),
                      &placement);
        visit(l, json_object_get(node, "children"), &placement);
    }
}

// In a GLB file the JSON follows a header of 20 bytes.
static json_t *read_json(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    bool found = fseek(file, lp_has_ending(path, ".glb") ? 20 : 0, SEEK_SET) == 0;
    json_t *root = found ? json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    (void)fclose(file);
    return root;
}

lp_status lp_mesh_list_lights(lp_mesh_reader *r, const lp_scene *scene)
{
    const lp_notices *notices = &r->options->notices;
    if (r->model->mNumLights == 0) return LP_OK;
    if (!lp_is_gltf(r->path)) {
        lp_tell(notices, LP_NOTICE_SKIPPED, "the lights in %s, as only glTF's have a physical unit", r->name);
        return LP_OK;
    }
    json_t *root = read_json(r->path);
    if (!root)
        return LP_REFUSE(r->error, "its lights cannot be read; export it again, or set \"lights\" to false");
    lister l = { r,
                 scene,
                 json_object_get(root, "nodes"),
                 extension_of(root, "lights"),
                 { json_object(), json_object() },
                 .cones = json_object() };
    const json_t *shown = json_array_get(json_object_get(root, "scenes"),
                                         (size_t)json_integer_value(json_object_get(root, "scene")));
    lp_placement placement = lp_mesh_placement(&r->def);
    visit(&l, json_object_get(shown, "nodes"), &placement);
    if (l.skipped.count)
        lp_tell(notices, LP_NOTICE_SKIPPED, "lights in %s that are neither points nor spots: %s", r->name,
                lp_roll_text(&l.skipped));
    json_decref(l.taken[0]);
    json_decref(l.taken[1]);
    json_decref(l.cones);
    json_decref(root);
    return LP_OK;
}
