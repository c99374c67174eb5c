// Takes in the glTF file that a mesh came from: its buffers and pictures go into one, and its triangles are
// listed.
#include "formats/file.h"
#include "formats/gltf/gltf.h"

#include <glib.h>

enum { LARGEST = 1 << 30, TRIANGLES = 4, STRIP, FAN };

typedef struct source {
    lp_gltf *g;
    const char *path;
    lp_bytes file;
    const char *chunk; // of a .glb's binary data
    size_t chunk_size;
    bool *visited; // by node
    bool editable;
} source;

static uint32_t word_at(const lp_bytes *file, size_t at)
{
    uint32_t word = 0;
    if (at + 4 <= file->size) memcpy(&word, file->data + at, 4);
    return word;
}

static lp_status parse(source *s)
{
    lp_bytes text = s->file;
    if (strncmp(s->file.data, "glTF", 4) == 0 && s->file.size >= 20 &&
        word_at(&s->file, 12) <= s->file.size - 20) {
        text = (lp_bytes){ s->file.data + 20, word_at(&s->file, 12), s->file.allocator };
        const size_t next = 20 + text.size;
        s->chunk_size = next + 8 + word_at(&s->file, next) <= s->file.size ? word_at(&s->file, next) : 0;
        s->chunk = s->file.data + (s->chunk_size ? next + 8 : 0);
    }
    json_error_t fault;
    const char *start = lp_text_start(&text);
    if ((s->g->root = json_loadb(start, text.size - (size_t)(start - text.data), JSON_DISABLE_EOF_CHECK, &fault)))
        return LP_OK;
    return LP_REFUSE(s->g->error, "line %d: %s; export it again", fault.line, fault.text);
}

static lp_status read_beside(const source *s, const char *uri, lp_bytes *out, lp_error *error)
{
    char *name = g_uri_unescape_string(uri, NULL);
    const char *path;
    *out = (lp_bytes){ 0 };
    lp_status status = lp_path_beside(s->path, name ? name : uri, &s->g->arena, &path, error);
    if (status == LP_OK) status = lp_file_identify(path, &(lp_load_options){ 0 }, &s->g->arena, &path, error);
    if (status == LP_OK) status = lp_file_read_up_to(path, LARGEST, &s->g->arena.allocator, out, error);
    if (status != LP_OK) lp_error_prefix(error, "%.200s: ", uri);
    g_free(name);
    return status;
}

static lp_status join_buffers(source *s)
{
    lp_gltf *g = s->g;
    json_t *buffers = json_object_get(g->root, "buffers"), *item;
    size_t index, *starts = LP_NEW(&g->arena, size_t, json_array_size(buffers));
    if (!starts) return LP_OUT_OF_MEMORY(g->error);
    json_array_foreach (buffers, index, item) {
        const char *uri = lp_json_text(item, "uri");
        lp_bytes bytes = { 0 };
        starts[index] = lp_gltf_align(g);
        if (!uri) {
            if (s->chunk && index == 0) lp_text_append(&g->binary, s->chunk, s->chunk_size);
        } else if (strncmp(uri, "data:", 5) == 0 && strchr(uri, ',')) {
            guchar *data = g_base64_decode(strchr(uri, ',') + 1, &bytes.size);
            lp_text_append(&g->binary, data, bytes.size);
            g_free(data);
        } else {
            LP_TRY(read_beside(s, uri, &bytes, g->error));
            lp_text_append(&g->binary, bytes.data, bytes.size);
            lp_bytes_free(&bytes);
        }
    }
    json_array_foreach (json_object_get(g->root, "bufferViews"), index, item) {
        const size_t buffer = (size_t)json_integer_value(json_object_get(item, "buffer"));
        const double offset = json_number_value(json_object_get(item, "byteOffset"));
        s->editable &= buffer < json_array_size(buffers) && offset >= 0 && offset <= LARGEST &&
                       !json_object_get(item, "extensions");
        if (!s->editable) break;
        lp_gltf_set(g, item, "byteOffset", json_integer((json_int_t)starts[buffer] + (json_int_t)offset));
        lp_gltf_set(g, item, "buffer", json_integer(0));
    }
    return LP_OK;
}

static void embed_images(const source *s)
{
    lp_gltf *g = s->g;
    json_t *image;
    size_t index;
    json_array_foreach (json_object_get(g->root, "images"), index, image) {
        const char *uri = lp_json_text(image, "uri");
        const char *type = lp_has_ending(uri, ".png")                                  ? "image/png"
                           : lp_has_ending(uri, ".jpg") || lp_has_ending(uri, ".jpeg") ? "image/jpeg"
                                                                                       : NULL;
        lp_bytes bytes = { 0 };
        if (!uri || strncmp(uri, "data:", 5) == 0) continue;
        const lp_status status = type ? read_beside(s, uri, &bytes, NULL) : LP_BAD_INPUT;
        g->arena.failed |= status == LP_NO_MEMORY;
        if (status == LP_OK && bytes.size > 0) {
            lp_gltf_set(g, image, "bufferView", json_integer(lp_gltf_add_view(g, bytes.data, bytes.size, 0)));
            lp_gltf_set(g, image, "mimeType", json_string(type));
            json_object_del(image, "uri");
        } else {
            lp_tell(g->notices, LP_NOTICE_WARNING,
                    "the picture \"%.200s\" is no PNG or JPEG beside %s, so the .glb only names it", uri,
                    lp_base_name(s->path));
        }
        lp_bytes_free(&bytes);
    }
}

static lp_vec3 three_of(const json_t *list, size_t first, double usual)
{
    if (!json_is_array(list)) return (lp_vec3){ usual, usual, usual };
    return (lp_vec3){ json_number_value(json_array_get(list, first)),
                      json_number_value(json_array_get(list, first + 1)),
                      json_number_value(json_array_get(list, first + 2)) };
}

// By the quaternion whose parts are `q` and `w`.
static lp_vec3 turned(lp_vec3 v, lp_vec3 q, double w)
{
    return lp_along3(v, lp_cross3(q, lp_along3(lp_cross3(q, v), v, w)), 2);
}

static lp_placement placement_of(const json_t *node)
{
    const json_t *matrix = json_object_get(node, "matrix"), *rotation = json_object_get(node, "rotation");
    if (matrix)
        return (lp_placement){ three_of(matrix, 0, 0), three_of(matrix, 4, 0), three_of(matrix, 8, 0),
                               three_of(matrix, 12, 0) };
    const lp_vec3 q = three_of(rotation, 0, 0), scale = three_of(json_object_get(node, "scale"), 0, 1);
    const double w = json_number_value(json_array_get(rotation, 3));
    return (lp_placement){ turned((lp_vec3){ scale.x, 0, 0 }, q, w), turned((lp_vec3){ 0, scale.y, 0 }, q, w),
                           turned((lp_vec3){ 0, 0, scale.z }, q, w),
                           three_of(json_object_get(node, "translation"), 0, 0) };
}

static void list_triangles(source *s, lp_gltf_part *part, const lp_placement *placement)
{
    lp_gltf *g = s->g;
    const json_t *attributes = json_object_get(part->primitive, "attributes"),
                 *listed = json_object_get(part->primitive, "indices"),
                 *given = json_object_get(part->primitive, "mode");
    const json_int_t mode = given ? json_integer_value(given) : TRIANGLES;
    const lp_gltf_column places = lp_gltf_column_of(g, json_object_get(attributes, "POSITION")),
                         indices = lp_gltf_column_of(g, listed);
    if (mode < TRIANGLES || mode > FAN) return;
    s->editable &= places.bytes && (!listed || indices.bytes) &&
                   !json_object_get(json_object_get(part->primitive, "extensions"), "KHR_draco_mesh_compression");
    part->readable = !json_object_get(part->primitive, "targets") && !json_object_get(attributes, "JOINTS_0");
    const char *name;
    json_t *accessor;
    json_object_foreach ((json_t *)attributes, name, accessor)
        part->readable &= lp_gltf_column_of(g, accessor).bytes != NULL;
    const int64_t count = listed ? indices.count : places.count;
    for (int64_t i = 0; s->editable && !g->arena.failed && i + 2 < count; i += mode == TRIANGLES ? 3 : 1) {
        lp_gltf_triangle t = { .part = g->parts.count };
        const bool reversed = part->mirrored != (mode == STRIP && i % 2 == 1);
        for (int k = 0; k < 3; k++) {
            const int64_t at = mode == FAN && k == 0 ? 0 : i + k,
                          vertex = listed ? (int64_t)lp_clamp(lp_gltf_value(&indices, at, 0), 0,
                                                              (double)places.count - 1)
                                          : at;
            const lp_vec3 p = { lp_gltf_value(&places, vertex, 0), lp_gltf_value(&places, vertex, 1),
                                lp_gltf_value(&places, vertex, 2) };
            t.vertices[reversed ? 2 - k : k] = (uint32_t)vertex;
            t.corners[reversed ? 2 - k : k] = lp_narrow(lp_sub3(lp_place_point(placement, p), g->mesh.origin));
        }
        LP_PUSH(&g->arena, &g->triangles, t);
        part->triangle_count++;
    }
}

static void visit(source *s, const json_t *nodes, const lp_placement *outer)
{
    lp_gltf *g = s->g;
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = lp_gltf_item(g, "nodes", json_array_get(nodes, i));
        const int32_t number = (int32_t)json_integer_value(json_array_get(nodes, i));
        if (!node || s->visited[number]) continue;
        s->visited[number] = true;
        const lp_placement placement = lp_place_within(outer, placement_of(node));
        const json_t *mesh = json_object_get(node, "mesh"),
                     *primitives = json_object_get(
                         json_is_integer(mesh) ? json_array_get(g->meshes, (size_t)json_integer_value(mesh))
                                               : NULL,
                         "primitives");
        for (size_t k = 0; k < json_array_size(primitives); k++) {
            lp_gltf_part part = { json_array_get(primitives, k),
                                  number,
                                  (int32_t)k,
                                  lp_dot3(lp_cross3(placement.x, placement.y), placement.z) < 0,
                                  .first_triangle = g->triangles.count,
                                  .page = -1 };
            list_triangles(s, &part, &placement);
            LP_PUSH(&g->arena, &g->parts, part);
        }
        visit(s, json_object_get(node, "children"), &placement);
    }
}

// If the scene has moved the mesh, one more node over its own does the same.
static void list_parts(source *s, const lp_mesh_def *mesh)
{
    lp_gltf *g = s->g;
    const json_t *chosen = json_object_get(g->root, "scene");
    json_t *scene = json_array_get(json_object_get(g->root, "scenes"), (size_t)json_integer_value(chosen));
    const lp_placement p = lp_mesh_placement(mesh);
    g->meshes = json_deep_copy(json_object_get(g->root, "meshes"));
    g->materials = json_deep_copy(json_object_get(g->root, "materials"));
    s->visited = LP_NEW(&g->arena, bool, json_array_size(json_object_get(g->root, "nodes")));
    s->editable &= json_is_array(json_object_get(scene, "nodes")) && s->visited && !g->binary.failed;
    if (s->editable) visit(s, json_object_get(scene, "nodes"), &p);
    if (!s->editable ||
        (p.x.x == 1 && p.y.y == 1 && p.z.z == 1 && lp_length3(p.x) == 1 && lp_length3(p.origin) == 0))
        return;
    json_t *node = json_pack("{ss sO s[ffff ffff ffff ffff]}", "name", "placement", "children",
                             json_object_get(scene, "nodes"), "matrix", p.x.x, p.x.y, p.x.z, 0.0, p.y.x, p.y.y,
                             p.y.z, 0.0, p.z.x, p.z.y, p.z.z, 0.0, p.origin.x, p.origin.y, p.origin.z, 1.0);
    lp_gltf_set(g, g->root, "scenes", json_pack("[O]", scene));
    lp_gltf_set(g, g->root, "scene", json_integer(0));
    lp_gltf_set(g, scene, "nodes", json_pack("[i]", lp_gltf_append(g, g->root, "nodes", node)));
}

lp_status lp_gltf_read(lp_gltf *g, const lp_mesh_def *mesh)
{
    source s = { g, mesh->file, .editable = true };
    lp_status status = lp_file_read_up_to(s.path, LARGEST, &g->arena.allocator, &s.file, g->error);
    if (status == LP_OK) status = parse(&s);
    if (status == LP_OK) status = join_buffers(&s);
    lp_bytes_free(&s.file);
    if (status != LP_OK) {
        lp_error_prefix(g->error, "%s: ", s.path);
        return status;
    }
    list_parts(&s, mesh);
    if (g->arena.failed || g->binary.failed) return LP_OUT_OF_MEMORY(g->error);
    if (s.editable) {
        embed_images(&s);
        return LP_OK;
    }
    lp_tell(g->notices, LP_NOTICE_SKIPPED,
            "the nodes and materials of %s, whose triangles are compressed or not glTF 2's; export it plainly to "
            "keep them",
            lp_base_name(s.path));
    json_decref(g->root);
    g->root = NULL;
    g->parts.count = g->triangles.count = 0;
    g->binary.bytes.size = 0;
    return LP_OK;
}
