// Gives the file's own primitives their light. One that takes the atlas is remade from the bake's triangles, with
// all its attributes carried over. A mesh or a material that is needed in two forms is copied.
#include "formats/gltf/gltf.h"

#include <stdio.h>

// A vertex of the bake, as it lies in one of the file's triangles.
typedef struct corner {
    const lp_gltf_triangle *source;
    lp_vec3 shares;
    uint32_t vertex;
    bool back;
} corner;

typedef struct builder {
    lp_gltf *g;
    const lp_gltf_light *light;
    LP_ARRAY(corner) corners;
    lp_indices indices;
    LP_ARRAY(float) values;
    int32_t *latest; // by vertex of the bake: the last corner that was made of it
    json_t *forms;   // of materials: from what each is for, to its index
    bool *taken_materials, *taken_meshes;
} builder;

// The file's own vertex that a corner is at, or -1.
static int64_t own_vertex(const corner *c)
{
    const int k = c->shares.x > 0.9999 ? 0 : c->shares.y > 0.9999 ? 1 : c->shares.z > 0.9999 ? 2 : -1;
    return k < 0 ? -1 : (int64_t)c->source->vertices[k];
}

static void list_corners(builder *b, const lp_gltf_part *part)
{
    lp_gltf *g = b->g;
    b->corners.count = b->indices.count = 0;
    for (int32_t i = 0; i < 3 * part->match_count && !g->arena.failed; i++) {
        const lp_keyed *match = &g->matches.items[part->first_match + i / 3];
        const lp_triangle *triangle = &g->mesh.triangles[match->value];
        const int k = part->mirrored ? 2 - i % 3 : i % 3;
        corner c = { &g->triangles.items[match->key], .vertex = triangle->corners[k],
                     .back = lp_gltf_is_back(g, match) };
        c.shares = lp_gltf_shares(c.source, lp_baked_corner(g->world->bake, triangle, k));
        const corner *last =
            b->latest[c.vertex] < b->corners.count ? &b->corners.items[b->latest[c.vertex]] : NULL;
        if (!last || last->vertex != c.vertex || last->back != c.back ||
            (last->source != c.source && (own_vertex(&c) < 0 || own_vertex(last) != own_vertex(&c)))) {
            b->latest[c.vertex] = b->corners.count;
            LP_PUSH(&g->arena, &b->corners, c);
        }
        LP_PUSH(&g->arena, &b->indices, b->latest[c.vertex]);
    }
}

static int32_t carry_over(builder *b, const char *name, const json_t *accessor)
{
    const lp_gltf_column column = lp_gltf_column_of(b->g, accessor);
    const bool normal = strcmp(name, "NORMAL") == 0, tangent = strcmp(name, "TANGENT") == 0,
               color = strncmp(name, "COLOR_", 6) == 0;
    b->values.count = 0;
    LP_EACH (const corner, c, b->corners) {
        const int64_t own = own_vertex(c);
        const uint32_t *at = c->source->vertices;
        double v[4];
        for (int k = 0; k < 4; k++)
            v[k] = own >= 0 ? lp_gltf_value(&column, own, k)
                            : c->shares.x * lp_gltf_value(&column, at[0], k) +
                                  c->shares.y * lp_gltf_value(&column, at[1], k) +
                                  c->shares.z * lp_gltf_value(&column, at[2], k);
        const double length = lp_length3((lp_vec3){ v[0], v[1], v[2] }) * (normal && c->back ? -1 : 1);
        for (int k = 0; k < 3 && (normal || tangent); k++) v[k] = length != 0 ? v[k] / length : k == 1;
        if (tangent) v[3] = (v[3] < 0) != c->back ? -1 : 1;
        for (int k = 0; k < column.width; k++)
            LP_PUSH(&b->g->arena, &b->values, (float)(color ? lp_clamp(v[k], 0, 1) : v[k]));
    }
    return b->g->arena.failed ? 0
                              : lp_gltf_add_floats(b->g, b->values.items, b->corners.count, column.width,
                                                   strcmp(name, "POSITION") == 0);
}

// Returns which UV set the light has.
static int remake(builder *b, const lp_gltf_part *part, json_t *primitive)
{
    lp_gltf *g = b->g;
    json_t *attributes = json_object_get(primitive, "attributes"), *accessor;
    const char *name;
    list_corners(b, part);
    json_object_foreach (json_object_get(part->primitive, "attributes"), name, accessor)
        lp_gltf_set(g, attributes, name, json_integer(carry_over(b, name, accessor)));
    b->values.count = 0;
    LP_EACH (const corner, c, b->corners)
        for (int k = 0; k < 2; k++) LP_PUSH(&g->arena, &b->values, g->vertices[c->vertex].light_uv[k]);
    if (g->arena.failed) return 1;
    const int32_t uvs = lp_gltf_add_floats(g, b->values.items, b->corners.count, 2, false);
    lp_gltf_set(g, primitive, "indices", json_integer(lp_gltf_add_indices(g, &b->indices)));
    json_object_del(primitive, "mode");
    for (int set = 0;; set++) {
        char key[32];
        (void)snprintf(key, sizeof key, "TEXCOORD_%d", set);
        if (json_object_get(attributes, key)) continue;
        lp_gltf_set(g, attributes, key, json_integer(uvs));
        if (set > 0) return set;
    }
}

// The first form of an item takes its place, and the rest are added. Returns its index.
static int32_t put_form(lp_gltf *g, const char *list, const json_t *index, bool *taken, json_t *form)
{
    const size_t at = (size_t)json_integer_value(index);
    if (!index || taken[at]) return lp_gltf_append(g, g->root, list, form);
    taken[at] = true;
    g->arena.failed |= json_array_set_new(json_object_get(g->root, list), at, form) != 0;
    return (int32_t)at;
}

static const json_t *material_index(const lp_gltf *g, const lp_gltf_part *part)
{
    const json_t *index = json_object_get(part->primitive, "material");
    return json_is_integer(index) &&
                   json_is_object(json_array_get(g->materials, (size_t)json_integer_value(index)))
               ? index
               : NULL;
}

// The bake has the backs that can be seen as triangles of their own.
static void give_material(builder *b, const lp_gltf_part *part, json_t *primitive, int set)
{
    lp_gltf *g = b->g;
    const json_t *index = material_index(g, part);
    char key[64];
    (void)snprintf(key, sizeof key, "%d %d %d", index ? (int)json_integer_value(index) : -1, part->page, set);
    if (!json_object_get(b->forms, key)) {
        json_t *material = index ? json_deep_copy(json_array_get(g->materials, (size_t)json_integer_value(index)))
                                 : json_pack("{s{sf}}", "pbrMetallicRoughness", "metallicFactor", 0.0);
        const json_t *paint = json_object_get(material, "pbrMetallicRoughness"),
                     *color = json_object_get(paint, "baseColorFactor");
        float albedo[3];
        for (size_t k = 0; k < 3; k++)
            albedo[k] = color && !json_object_get(paint, "baseColorTexture")
                            ? (float)lp_clamp(json_number_value(json_array_get(color, k)), 0, 1)
                            : g->mesh.finishes[g->mesh.triangles[g->matches.items[part->first_match].value].finish]
                                  .albedo[k];
        if (part->page == 0) json_object_del(material, "doubleSided");
        lp_gltf_light_material(g, material, b->light, part->page, set, albedo);
        lp_gltf_set(g, b->forms, key, json_integer(put_form(g, "materials", index, b->taken_materials, material)));
    }
    lp_gltf_set(g, primitive, "material", json_incref(json_object_get(b->forms, key)));
}

static void rebuild_node(builder *b, const lp_gltf_part *first, const lp_gltf_part *end)
{
    lp_gltf *g = b->g;
    json_t *node = json_array_get(json_object_get(g->root, "nodes"), (size_t)first->node),
           *index = json_object_get(node, "mesh"),
           *mesh = json_deep_copy(json_array_get(g->meshes, (size_t)json_integer_value(index)));
    for (const lp_gltf_part *part = first; part < end; part++) {
        json_t *primitive = json_array_get(json_object_get(mesh, "primitives"), (size_t)part->number);
        if (part->page >= 0) give_material(b, part, primitive, part->page == 0 ? remake(b, part, primitive) : 1);
    }
    // A primitive that only repeats another would hide its light.
    for (const lp_gltf_part *part = end; part-- > first;)
        if (part->readable && part->triangle_count > 0 && part->match_count == 0)
            json_array_remove(json_object_get(mesh, "primitives"), (size_t)part->number);
    if (json_array_size(json_object_get(mesh, "primitives")) > 0) {
        lp_gltf_set(g, node, "mesh", json_integer(put_form(g, "meshes", index, b->taken_meshes, mesh)));
        return;
    }
    json_decref(mesh);
    json_object_del(node, "mesh");
}

void lp_gltf_rebuild(lp_gltf *g, const lp_gltf_light *light)
{
    builder b = { g,
                  light,
                  .latest = LP_NEW(&g->arena, int32_t, g->mesh.vertex_count),
                  .forms = json_object(),
                  .taken_materials = LP_NEW(&g->arena, bool, json_array_size(g->materials)),
                  .taken_meshes = LP_NEW(&g->arena, bool, json_array_size(g->meshes)) };
    LP_EACH (const lp_gltf_part, part, g->parts)
        if (part->page < 0 && material_index(g, part) && !g->arena.failed)
            b.taken_materials[json_integer_value(material_index(g, part))] = true;
    for (int32_t first = 0, end = 0; first < g->parts.count && !g->arena.failed; first = end) {
        while (end < g->parts.count && g->parts.items[end].node == g->parts.items[first].node) end++;
        rebuild_node(&b, g->parts.items + first, g->parts.items + end);
    }
    json_decref(b.forms);
}
