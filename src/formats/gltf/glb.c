// The building with its mixed lightmap. glTF has no slot for one, so it is each material's emission, times its
// colour: a viewer with no lights of its own then shows the bake.
#include "base/hash.h"
#include "formats/gltf/gltf.h"
#include "scene/materials.h"

// How many times brighter than white a lightmap can hold.
#define HEADROOM 4.0

// At an exposure of 0, in cd/m2.
#define WHITE 100.0

enum { LINEAR = 9729, CLAMP_TO_EDGE = 33071 };

// With no sampler, it repeats and has mipmaps.
static lp_status add_texture(lp_gltf *g, const lp_picture *picture, const char *name, int32_t sampler,
                             int32_t *out)
{
    lp_bytes png;
    LP_TRY(lp_picture_png(picture, &g->arena.allocator, &png, g->error));
    json_t *image = json_pack("{ss ss si}", "name", name, "mimeType", "image/png", "bufferView",
                              lp_gltf_add_view(g, png.data, png.size, 0)),
           *texture = json_pack("{si}", "source", lp_gltf_append(g, g->root, "images", image));
    if (sampler >= 0) lp_gltf_set(g, texture, "sampler", json_integer(sampler));
    *out = lp_gltf_append(g, g->root, "textures", texture);
    lp_bytes_free(&png);
    return LP_OK;
}

// With a little noise, so that a gentle slope of light shows no bands. Black stays black.
static lp_status add_lightmaps(lp_gltf *g, lp_styles styles, lp_gltf_light *light)
{
    const lp_atlas *atlas = lp_mixer_mix(g->mixer, styles);
    const int32_t sampler = lp_gltf_append(g, g->root, "samplers",
                                           json_pack("{si si si si}", "magFilter", LINEAR, "minFilter", LINEAR,
                                                     "wrapS", CLAMP_TO_EDGE, "wrapT", CLAMP_TO_EDGE));
    LP_EACH (const lp_gltf_page, page, g->pages) {
        uint8_t *srgb = page->used ? LP_NEW(&g->arena, uint8_t, (size_t)3 * page->size[0] * page->size[1]) : NULL,
                *next = srgb;
        if (!srgb) continue;
        for (int32_t y = 0; y < page->size[1]; y++) {
            for (int32_t x = 0; x < page->size[0]; x++) {
                const lp_rgb lux = lp_gltf_page_light(page, atlas, x, y);
                const float channels[3] = { lux.r, lux.g, lux.b },
                            dither = 0.25F + 0.5F * lp_fraction(x * LP_KRONECKER_U + y * LP_KRONECKER_V);
                for (int k = 0; k < 3; k++)
                    *next++ = (uint8_t)(lp_srgb_encode((float)lp_min(channels[k] / light->lux, 1)) + dither);
            }
        }
        LP_TRY(add_texture(g, &(lp_picture){ page->size[0], page->size[1], .srgb = srgb }, "lightmap", sampler,
                           &light->textures[page - g->pages.items]));
        lp_arena_release(&g->arena, srgb);
    }
    return LP_OK;
}

static json_t *object_in(lp_gltf *g, json_t *owner, const char *key)
{
    if (!json_is_object(json_object_get(owner, key))) lp_gltf_set(g, owner, key, json_object());
    return json_object_get(owner, key);
}

// One that glows already keeps its glow.
void lp_gltf_light_material(lp_gltf *g, json_t *material, const lp_gltf_light *light, int32_t page, int set,
                            const float albedo[3])
{
    static const char extension[] = "KHR_materials_emissive_strength";
    json_t *extras = object_in(g, material, "extras");
    const bool ours = json_object_get(extras, "lightmap");
    double glow = 0;
    for (size_t k = 0; k < 3; k++)
        glow += json_number_value(json_array_get(json_object_get(material, "emissiveFactor"), k));
    lp_gltf_set(g, extras, "lightmap",
                json_pack("{si si sf}", "index", light->textures[page], "texCoord", set, "lux", light->lux));
    if ((glow > 0 && !ours) || json_object_get(json_object_get(material, "extensions"), "KHR_materials_unlit") ||
        albedo[0] + albedo[1] + albedo[2] == 0)
        return;
    lp_gltf_set(g, material, "emissiveTexture",
                json_pack("{si si}", "index", light->textures[page], "texCoord", set));
    lp_gltf_set(g, material, "emissiveFactor",
                json_pack("[fff]", (double)albedo[0], (double)albedo[1], (double)albedo[2]));
    lp_gltf_set(g, object_in(g, material, "extensions"), extension,
                json_pack("{sf}", "emissiveStrength", HEADROOM));
    const json_t *used = json_object_get(g->root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++)
        if (json_is_string(json_array_get(used, i)) &&
            strcmp(json_string_value(json_array_get(used, i)), extension) == 0)
            return;
    lp_gltf_append(g, g->root, "extensionsUsed", json_string(extension));
}

typedef struct writer {
    lp_gltf *g;
    lp_gltf_light light;
    json_t *textures; // from the scene's ids
    int32_t *numbers; // by vertex: its place in `used`
    lp_indices used, indices;
    LP_ARRAY(float) values;
} writer;

static lp_status add_material(writer *w, const lp_finish *finish, int32_t *out)
{
    lp_gltf *g = w->g;
    const lp_texture_def *texture =
        g->scene && *finish->texture ? lp_texture_get(g->scene, lp_texture_find(g->scene, finish->texture)) : NULL;
    const lp_rgb mean = texture ? lp_texture_mean(texture) : (lp_rgb){ 1, 1, 1 };
    json_t *paint = json_pack("{s[ffff] sf sf}", "baseColorFactor", lp_min(finish->albedo[0] / (mean.r + 1e-9), 1),
                              lp_min(finish->albedo[1] / (mean.g + 1e-9), 1),
                              lp_min(finish->albedo[2] / (mean.b + 1e-9), 1), 1.0 - finish->transmittance,
                              "metallicFactor", 0.0, "roughnessFactor",
                              finish->roughness > 0 ? finish->roughness : 1.0),
           *material = json_pack("{ss so}", "name", finish->name, "pbrMetallicRoughness", paint);
    *out = lp_gltf_append(g, g->root, "materials", material);
    if (g->arena.failed) return LP_OUT_OF_MEMORY(g->error);
    if (finish->transmittance > 0) {
        lp_gltf_set(g, material, "alphaMode", json_string("BLEND"));
        lp_gltf_set(g, material, "doubleSided", json_true());
        return LP_OK;
    }
    lp_gltf_light_material(g, material, &w->light, 0, 1, finish->albedo);
    if (!texture) return LP_OK;
    if (!json_object_get(w->textures, texture->id)) {
        const lp_picture picture = { (int)texture->width, texture->pixels.count / 3 / (int)texture->width,
                                     .srgb = texture->pixels.bytes };
        int32_t index;
        LP_TRY(add_texture(g, &picture, lp_base_name(texture->id), -1, &index));
        lp_gltf_set(g, w->textures, texture->id, json_integer(index));
    }
    lp_gltf_set(g, paint, "baseColorTexture",
                json_pack("{sO}", "index", json_object_get(w->textures, texture->id)));
    return LP_OK;
}

// glTF's textures start from their top.
static int32_t add_attribute(writer *w, size_t offset, int width)
{
    w->values.count = 0;
    LP_EACH (const int32_t, index, w->used) {
        const float *own = (const float *)((const char *)&w->g->vertices[*index] + offset);
        for (int k = 0; k < width; k++)
            LP_PUSH(&w->g->arena, &w->values,
                    offset == offsetof(lp_vertex, texture_uv) && k == 1 ? 1 - own[k] : own[k]);
    }
    return w->g->arena.failed ? 0
                              : lp_gltf_add_floats(w->g, w->values.items, w->used.count, width,
                                                   offset == offsetof(lp_vertex, position));
}

static lp_status add_primitive(writer *w, const lp_keyed *triangles, int32_t count, json_t *mesh)
{
    lp_gltf *g = w->g;
    w->used.count = w->indices.count = 0;
    for (int32_t i = 0; i < 3 * count; i++) {
        const int32_t vertex = (int32_t)g->mesh.triangles[triangles[i / 3].value].corners[i % 3];
        if (w->numbers[vertex] >= w->used.count || w->used.items[w->numbers[vertex]] != vertex) {
            w->numbers[vertex] = w->used.count;
            LP_PUSH(&g->arena, &w->used, vertex);
        }
        LP_PUSH(&g->arena, &w->indices, w->numbers[vertex]);
    }
    int32_t material;
    LP_TRY(add_material(w, &g->mesh.finishes[triangles->key % 65536], &material));
    json_t *attributes = json_pack("{si}", "POSITION", add_attribute(w, offsetof(lp_vertex, position), 3));
    lp_gltf_set(g, attributes, "NORMAL", json_integer(add_attribute(w, offsetof(lp_vertex, normal), 3)));
    lp_gltf_set(g, attributes, "TEXCOORD_0", json_integer(add_attribute(w, offsetof(lp_vertex, texture_uv), 2)));
    lp_gltf_set(g, attributes, "TEXCOORD_1", json_integer(add_attribute(w, offsetof(lp_vertex, light_uv), 2)));
    lp_gltf_append(g, mesh, "primitives",
                   json_pack("{so si si}", "attributes", attributes, "material", material, "indices",
                             lp_gltf_add_indices(g, &w->indices)));
    return LP_OK;
}

// What is not from the glTF file. Ceilings and roofs are a node of their own, so that they can be hidden.
static lp_status add_building(writer *w)
{
    lp_gltf *g = w->g;
    lp_keyed_list order = { 0 };
    for (int32_t i = 0; i < g->mesh.triangle_count; i++)
        if (!g->matched[i])
            LP_PUSH(&g->arena, &order,
                    (lp_keyed){ (g->mesh.triangles[i].flags & LP_TRIANGLE_OVERHEAD) * 65536U +
                                    g->mesh.triangles[i].finish,
                                i });
    if (g->arena.failed || !lp_sort(&g->arena, order.items, order.count)) return LP_OUT_OF_MEMORY(g->error);
    json_t *scene = json_array_get(json_object_get(g->root, "scenes"),
                                   (size_t)json_integer_value(json_object_get(g->root, "scene"))),
           *mesh = NULL;
    for (int32_t first = 0, end = 0; first < order.count; first = end) {
        const uint64_t key = order.items[first].key;
        while (end < order.count && order.items[end].key == key) end++;
        if (first == 0 || key / 65536 != order.items[first - 1].key / 65536) {
            const char *name = key / 65536 ? "overhead" : "building";
            const int32_t index = lp_gltf_append(g, g->root, "meshes", mesh = json_pack("{ss}", "name", name));
            json_t *node = json_pack("{ss si s[fff]}", "name", name, "mesh", index, "translation",
                                     g->mesh.origin.x, g->mesh.origin.y, g->mesh.origin.z);
            lp_gltf_append(g, scene, "nodes", json_integer(lp_gltf_append(g, g->root, "nodes", node)));
        }
        if (g->arena.failed) return LP_OUT_OF_MEMORY(g->error);
        LP_TRY(add_primitive(w, order.items + first, end - first, mesh));
    }
    return LP_OK;
}

static lp_status write_glb(writer *w, lp_styles styles, double exposure, lp_bytes *out)
{
    lp_gltf *g = w->g;
    if (lp_is_set(exposure) && !(fabs(exposure) <= 30))
        return LP_REFUSE(g->error, "exposure: it is out of range; give -30 to 30 stops");
    if (!g->root) g->root = json_pack("{s{ss} si s[{}]}", "asset", "version", "2.0", "scene", 0, "scenes");
    lp_gltf_set(g, object_in(g, g->root, "asset"), "generator", json_string("lumenplan " LP_VERSION));
    w->light = (lp_gltf_light){ LP_NEW(&g->arena, int32_t, g->pages.count),
                                HEADROOM * (lp_is_set(exposure) ? LP_PI * WHITE / exp2(exposure)
                                                                : lp_world_white(g->world, styles)) };
    w->numbers = LP_NEW(&g->arena, int32_t, g->mesh.vertex_count);
    if (g->arena.failed) return LP_OUT_OF_MEMORY(g->error);
    LP_TRY(add_lightmaps(g, styles, &w->light));
    lp_gltf_rebuild(g, &w->light);
    LP_TRY(add_building(w));
    return lp_gltf_pack(g, out);
}

lp_status lp_world_glb(const lp_world *world, const lp_scene *scene, lp_styles styles, double exposure,
                       const lp_notices *notices, lp_bytes *out, lp_error *error)
{
    lp_gltf g;
    writer w = { &g, .textures = json_object() };
    *out = (lp_bytes){ 0 };
    lp_status status = lp_gltf_open(&g, world, scene, notices, error);
    if (status == LP_OK) status = write_glb(&w, styles, exposure, out);
    json_decref(w.textures);
    lp_gltf_close(&g);
    return status;
}
