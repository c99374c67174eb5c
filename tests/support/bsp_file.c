#include "support/bsp_file.h"

void put(blob *b, int size, int64_t value)
{
    assert_true(b->size + size <= sizeof b->bytes);
    for (int i = 0; i < size; i++) b->bytes[b->size++] = i < 8 ? (uint8_t)((uint64_t)value >> 8 * i) : 0;
}

void put_floats(blob *b, int count, const float *values)
{
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], 4);
        put(b, 4, bits);
    }
}

static void put_text(blob *b, size_t size, const char *text)
{
    for (size_t i = 0; i < size; i++) put(b, 1, i < strlen(text) ? text[i] : 0);
}

static void add_square(bsp_map *m, const square *s, int index, bool last)
{
    blob *l = m->lumps;
    const int n = m->kind == BSP2 || m->kind == BSP_2PSB ? 4 : 2, child = m->kind < BSP_2PSB ? 2 : 4,
              channels = m->kind == BSP30 || m->kind == IBSP38 ? 3 : 1;
    put_floats(&l[PLANES], 5, (float[]){ 0, 0, 1, s->z, 0 });
    for (int k = 0; k < 4; k++) {
        put_floats(&l[VERTICES], 3, (float[]){ k < 2 ? -32 : 32, k == 1 || k == 2 ? 32 : -32, s->z });
        put(&l[EDGES], n, 4 * index + (k + 1) % 4);
        put(&l[EDGES], n, 4 * index + k);
        put(&l[SURFEDGES], 4, -(4 * index + k + 1));
    }
    const int face[][2] = { { n, index },
                            { n, 0 },
                            { 4, 4 * index },
                            { n, 4 },
                            { n, s->covering },
                            { 1, s->layers > 0 ? s->styles[0] : 255 },
                            { 1, s->layers > 1 ? s->styles[1] : 255 },
                            { 2, -1 },
                            { 4, s->layers ? (int)l[LIGHTING].size : -1 } };
    for (int k = 0; k < LP_COUNT(face); k++) put(&l[FACES], face[k][0], face[k][1]);
    for (int k = 0; k < 25 * s->layers; k++)
        for (int c = 0; c < channels; c++) put(&l[LIGHTING], 1, 10 * (k % 5) + k / 5 % 5 + 100 * (k / 25) + c);
    const int node[][2] = {
        { 4, index }, { child, -1 }, { child, last ? -1 : index + 1 }, { m->kind == BSP2 ? 24 : 12, 0 },
        { n, index }, { n, 1 }
    };
    for (int k = 0; k < LP_COUNT(node); k++) put(&l[NODES], node[k][0], node[k][1]);
}

void make_map(bsp_map *m, map_kind kind, const square *squares, int count, const char *entities)
{
    static const char *const names[] = { "stone", "SKY4", "*water" };
    memset(m, 0, sizeof *m);
    m->kind = kind;
    blob *l = m->lumps;
    put_text(&l[ENTITIES], strlen(entities) + 1, entities);
    put(&l[TEXTURES], 4, 3);
    for (int k = 0; k < 3; k++) put(&l[TEXTURES], 4, 16 + 40 * k);
    for (int k = 0; k < 3; k++) {
        put_text(&l[TEXTURES], 40, names[k]);
        put_floats(&l[TEXINFO], 8, (float[]){ 1, 0, 0, 0, 0, 1, 0, 0 });
        put(&l[TEXINFO], kind == IBSP38 ? 44 : 8, kind == IBSP38 ? 4 * k : k);
    }
    put(&l[EDGES], kind == BSP2 || kind == BSP_2PSB ? 8 : 4, 0);
    put(&l[LEAVES], kind == BSP2 ? 44 : kind == BSP_2PSB ? 32 : 28, 0);
    put(&l[MODELS], kind == IBSP38 ? 44 : 60, 0);
    put(&l[MODELS], 4, count);
    for (int i = 0; i < count; i++) add_square(m, &squares[i], i, i == count - 1);
}

static void put_blob(blob *out, const blob *b)
{
    for (size_t i = 0; i < (b->size + 3) / 4 * 4; i++) put(out, 1, b->bytes[i]);
}

blob pack_map(const bsp_map *m)
{
    static const char *const starts[] = { "\x1d", "\x1e", "2PSB", "BSP2", "IBSP\x26" };
    static const int quake2[19] = { ENTITIES, PLANES, VERTICES, 4, NODES, TEXINFO,   FACES,
                                    LIGHTING, LEAVES, 4,        4, EDGES, SURFEDGES, MODELS,
                                    4,        4,      4,        4, 4 };
    const int count = m->kind == IBSP38 ? 19 : 15;
    blob out = { .size = 0 };
    put_text(&out, m->kind == IBSP38 ? 8 : 4, starts[m->kind]);
    size_t offset = out.size + (size_t)8 * count;
    for (int i = 0; i < count; i++) {
        size_t size = m->lumps[m->kind == IBSP38 ? quake2[i] : i].size;
        put(&out, 8, (int64_t)(offset | size << 32));
        offset += (size + 3) / 4 * 4;
    }
    for (int i = 0; i < count; i++) put_blob(&out, &m->lumps[m->kind == IBSP38 ? quake2[i] : i]);
    if (!m->extension) return out;
    put_text(&out, 8, "BSPX\1");
    put_text(&out, 24, m->extension);
    put(&out, 8, (int64_t)((out.size + 8) | m->lumps[EXTENSION].size << 32));
    put_blob(&out, &m->lumps[EXTENSION]);
    return out;
}

void save_blob(const char *path, const blob *b)
{
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(b->bytes, 1, b->size, file) == b->size && fclose(file) == 0);
}
