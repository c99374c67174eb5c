// glTF's lists, its accessors, and its binary container.
#include "formats/gltf/gltf.h"

#include <stdlib.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };
enum { OF_VERTICES = 34962, OF_INDICES };

static const char *const widths[] = { "SCALAR", "VEC2", "VEC3", "VEC4" };

json_t *lp_gltf_item(const lp_gltf *g, const char *list, const json_t *index)
{
    return json_is_integer(index)
               ? json_array_get(json_object_get(g->root, list), (size_t)json_integer_value(index))
               : NULL;
}

static double number_in(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static int size_of(int type)
{
    return type <= UNSIGNED_BYTE ? 1 : type <= UNSIGNED_SHORT ? 2 : 4;
}

lp_gltf_column lp_gltf_column_of(const lp_gltf *g, const json_t *index)
{
    const json_t *accessor = lp_gltf_item(g, "accessors", index),
                 *view = lp_gltf_item(g, "bufferViews", json_object_get(accessor, "bufferView"));
    lp_gltf_column c = { .type = (int)lp_clamp(number_in(accessor, "componentType"), 0, 1e4),
                         .normalized = json_is_true(json_object_get(accessor, "normalized")) };
    for (int k = 0; k < LP_COUNT(widths); k++)
        if (lp_json_says(accessor, "type", widths[k])) c.width = k + 1;
    const double row = c.width * size_of(c.type), stride = lp_max(number_in(view, "byteStride"), row),
                 count = number_in(accessor, "count"),
                 start = number_in(view, "byteOffset") + number_in(accessor, "byteOffset");
    if (!view || json_object_get(accessor, "sparse") || c.width == 0 || c.type < BYTE || c.type > FLOAT ||
        count < 1 || start < 0 || stride > 256 ||
        start + (count - 1) * stride + row > (double)g->binary.bytes.size)
        return c;
    c.bytes = g->binary.bytes.data + (size_t)start;
    c.count = (int64_t)count;
    c.stride = (int64_t)stride;
    return c;
}

double lp_gltf_value(const lp_gltf_column *c, int64_t row, int k)
{
    union {
        int8_t i8;
        uint8_t u8;
        int16_t i16;
        uint16_t u16;
        uint32_t u32;
        float f;
    } v = { .u32 = 0 };
    if (row < c->count && k < c->width)
        memcpy(&v, c->bytes + row * c->stride + k * size_of(c->type), (size_t)size_of(c->type));
    switch (c->type) {
    case BYTE: return c->normalized ? lp_max(v.i8 / 127.0, -1) : v.i8;
    case UNSIGNED_BYTE: return v.u8 / (c->normalized ? 255.0 : 1);
    case SHORT: return c->normalized ? lp_max(v.i16 / 32767.0, -1) : v.i16;
    case UNSIGNED_SHORT: return v.u16 / (c->normalized ? 65535.0 : 1);
    case FLOAT: return isfinite(v.f) ? v.f : 0;
    default: return v.u32;
    }
}

void lp_gltf_set(lp_gltf *g, json_t *object, const char *key, json_t *value)
{
    g->arena.failed |= json_object_set_new(object, key, value) != 0;
}

int32_t lp_gltf_append(lp_gltf *g, json_t *owner, const char *list, json_t *item)
{
    if (!json_is_array(json_object_get(owner, list))) lp_gltf_set(g, owner, list, json_array());
    g->arena.failed |= json_array_append_new(json_object_get(owner, list), item) != 0;
    return (int32_t)json_array_size(json_object_get(owner, list)) - 1;
}

size_t lp_gltf_align(lp_gltf *g)
{
    lp_text_append(&g->binary, "\0\0\0", -g->binary.bytes.size % 4);
    return g->binary.bytes.size;
}

int32_t lp_gltf_add_view(lp_gltf *g, const void *bytes, size_t size, int target)
{
    json_t *view = json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)lp_gltf_align(g), "byteLength",
                             (json_int_t)size);
    if (target) lp_gltf_set(g, view, "target", json_integer(target));
    lp_text_append(&g->binary, bytes, size);
    return lp_gltf_append(g, g->root, "bufferViews", view);
}

static json_t *accessor_of(int32_t view, int type, int32_t count, int width)
{
    return json_pack("{si si si ss}", "bufferView", view, "componentType", type, "count", count, "type",
                     widths[width - 1]);
}

int32_t lp_gltf_add_floats(lp_gltf *g, const float *values, int32_t rows, int width, bool bounded)
{
    json_t *accessor = accessor_of(lp_gltf_add_view(g, values, (size_t)rows * width * sizeof *values, OF_VERTICES),
                                   FLOAT, rows, width);
    for (int k = 0; k < width && bounded; k++) {
        float least = INFINITY, most = -INFINITY;
        for (size_t i = 0; i < (size_t)rows; i++) {
            least = fminf(least, values[i * width + k]);
            most = fmaxf(most, values[i * width + k]);
        }
        lp_gltf_append(g, accessor, "min", json_real(least));
        lp_gltf_append(g, accessor, "max", json_real(most));
    }
    return lp_gltf_append(g, g->root, "accessors", accessor);
}

int32_t lp_gltf_add_indices(lp_gltf *g, const lp_indices *indices)
{
    int32_t view =
        lp_gltf_add_view(g, indices->items, (size_t)indices->count * sizeof *indices->items, OF_INDICES);
    return lp_gltf_append(g, g->root, "accessors", accessor_of(view, UNSIGNED_INT, indices->count, 1));
}

static int append_text(const char *text, size_t size, void *to)
{
    lp_text_append(to, text, size);
    return 0;
}

lp_status lp_gltf_pack(lp_gltf *g, lp_bytes *out)
{
    const size_t size = lp_gltf_align(g);
    if (size > 0) lp_gltf_set(g, g->root, "buffers", json_pack("[{sI}]", "byteLength", (json_int_t)size));
    uint32_t head[5] = { 0x46546c67, 2, 0, 0, 0x4e4f534a }; // "glTF", its version, its size, and a chunk of "JSON"
    lp_text file = lp_text_on(&g->arena.allocator);
    lp_text_append(&file, head, sizeof head);
    file.failed |=
        g->arena.failed || g->binary.failed || json_dump_callback(g->root, append_text, &file, JSON_COMPACT) != 0;
    lp_text_append(&file, "   ", -file.bytes.size % 4);
    head[3] = (uint32_t)(file.bytes.size - sizeof head);
    const uint32_t chunk[2] = { (uint32_t)size, 0x4e4942 }; // "BIN"
    lp_text_append(&file, chunk, size > 0 ? sizeof chunk : 0);
    if (size > 0) lp_text_append(&file, g->binary.bytes.data, size);
    head[2] = (uint32_t)file.bytes.size;
    if (!file.failed) memcpy(file.bytes.data, head, sizeof head);
    LP_TRY(lp_text_finish(&file, out, g->error));
    if (out->size <= UINT32_MAX) return LP_OK;
    lp_bytes_free(out);
    return LP_REFUSE(g->error, "it would be over the 4 GB that a .glb can hold; simplify the building");
}
