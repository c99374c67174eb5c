#include "support/tree_walk.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *const map_names[MAP_COUNT] = { "id_e1m1",       "lqdm1",           "lq_e1m2",       "lq_e3m4_bsp2",
                                           "lqdm7_2psb",    "lqdm9_decoupled", "lq_e1m7_bsp30", "lq_e0m1_ibsp38",
                                           "light_general", "ext_id_e2m4",     "ext_lq_e4m1" };

typedef struct node {
    float plane[4];
    int children[2], first, count;
} node;

typedef struct surface {
    float axes[8];
    int mins[2], extents[2], offset;
    uint8_t styles[4];
    bool skipped;
} surface;

struct tree {
    uint8_t *file;
    const uint8_t *light;
    node *nodes;
    surface *surfaces;
    float (*boxes)[6];
    int root, channels, box_count;
    bool quake2, wide, float_boxes;
};

static int number(const uint8_t *p, int size)
{
    int32_t value = 0;
    memcpy(&value, p, (size_t)size);
    return value;
}

// By its place in Quake's directory and in Quake II's.
static const uint8_t *lump(const tree *t, int first, int second, int *length)
{
    const uint8_t *entry = t->quake2 ? t->file + 8 + 8 * second : t->file + 4 + 8 * first;
    if (length) *length = number(entry + 4, 4);
    return t->file + number(entry, 4);
}

static void read_surface(const tree *t, const uint8_t *p, surface *s)
{
    const int n = t->wide ? 4 : 2, first = number(p + 2 * n, 4), count = number(p + 2 * n + 4, n);
    const uint8_t *info = lump(t, 6, 5, NULL) + number(p + 3 * n + 4, n) * (t->quake2 ? 76 : 40),
                  *textures = lump(t, 2, 0, NULL);
    memcpy(s->axes, info, sizeof s->axes);
    memcpy(s->styles, p + 4 * n + 4, 4);
    s->offset = number(p + 4 * n + 8, 4);
    int texture = t->quake2 ? -1 : number(textures + 4 + 4 * number(info + 32, 4), 4);
    const char *name = texture < 0 ? "" : (const char *)textures + texture;
    s->skipped =
        t->quake2 ? number(info + 32, 4) & 12 : *name == '*' || *name == '!' || strncasecmp(name, "sky", 3) == 0;
    for (int k = 0; k < 2; k++) {
        float low = INFINITY, high = -INFINITY, v[3];
        for (int i = 0; i < count; i++) {
            int edge = number(lump(t, 13, 12, NULL) + 4 * (first + i), 4);
            memcpy(v,
                   lump(t, 3, 2, NULL) + 12 * number(lump(t, 12, 11, NULL) + (2 * abs(edge) + (edge < 0)) * n, n),
                   sizeof v);
            const float *a = s->axes + 4 * k;
            float along =
                (float)((long double)v[0] * a[0] + (long double)v[1] * a[1] + (long double)v[2] * a[2] + a[3]);
            low = fminf(low, along);
            high = fmaxf(high, along);
        }
        s->mins[k] = 16 * (int)floorf(low / 16);
        s->extents[k] = 16 * (int)ceilf(high / 16) - s->mins[k];
    }
}

static void read_nodes(tree *t)
{
    int length, stride = t->float_boxes ? 44 : t->wide ? 32 : t->quake2 ? 28 : 24, n = t->wide ? 4 : 2;
    const uint8_t *p = lump(t, 5, 4, &length);
    if (!(t->nodes = calloc((size_t)length / stride + 1, sizeof *t->nodes))) abort();
    for (node *out = t->nodes; out < t->nodes + length / stride; out++, p += stride) {
        memcpy(out->plane, lump(t, 1, 1, NULL) + 20 * number(p, 4), sizeof out->plane);
        for (int k = 0; k < 2; k++) {
            out->children[k] = stride == 24 ? number(p + 4 + 2 * k, 2) : number(p + 4 + 4 * k, 4);
            if (out->children[k] >= length / stride) out->children[k] = -1;
        }
        out->first = number(p + stride - 2 * n, n);
        out->count = number(p + stride - n, n);
    }
}

static void read_leaves(tree *t)
{
    int length, stride = t->float_boxes ? 44 : t->wide ? 32 : 28;
    const uint8_t *p = lump(t, 10, 8, &length);
    if (!(t->boxes = calloc((size_t)length / stride + 1, sizeof *t->boxes))) abort();
    for (const uint8_t *end = p + length; p < end; p += stride) {
        if (number(p, 4) != (t->quake2 ? 0 : -1)) continue;
        for (int k = 0; k < 6; k++) t->boxes[t->box_count][k] = (int16_t)number(p + 8 + 2 * k, 2);
        if (t->float_boxes) memcpy(t->boxes[t->box_count], p + 8, sizeof *t->boxes);
        t->box_count++;
    }
}

tree *open_tree(const char *path)
{
    enum { ROOM = 16 << 20 };
    tree *t = calloc(1, sizeof *t);
    FILE *file = fopen(path, "rb");
    if (!t || !file || !(t->file = calloc(ROOM, 1)) || fread(t->file, 1, ROOM, file) == ROOM || fclose(file) != 0)
        abort();
    t->quake2 = t->file[0] == 'I';
    t->float_boxes = t->file[0] == 'B';
    t->wide = t->float_boxes || t->file[0] == '2';
    t->channels = t->quake2 || t->file[0] == 30 ? 3 : 1;
    t->light = lump(t, 8, 7, NULL);
    t->root = number(lump(t, 14, 13, NULL) + 36, 4);
    int length, stride = t->wide ? 28 : 20;
    const uint8_t *faces = lump(t, 7, 6, &length);
    if (!(t->surfaces = calloc((size_t)length / stride + 1, sizeof *t->surfaces))) abort();
    for (int i = 0; i < length / stride; i++) read_surface(t, faces + i * stride, &t->surfaces[i]);
    read_nodes(t);
    read_leaves(t);
    return t;
}

void close_tree(tree *t)
{
    free(t->file);
    free(t->nodes);
    free(t->surfaces);
    free(t->boxes);
    free(t);
}

typedef struct walk {
    const tree *tree;
    const float *scales;
    double x, y;
    walked result;
} walk;

static bool try_face(walk *w, int face, double z)
{
    const surface *s = &w->tree->surfaces[face];
    int at[2];
    for (int k = 0; k < 2; k++) {
        const float *a = s->axes + 4 * k;
        at[k] = s->skipped ? -1 : (int)(a[0] * w->x + a[1] * w->y + a[2] * z + a[3]) - s->mins[k];
        if (at[k] < 0 || at[k] > s->extents[k]) return false;
    }
    w->result.face = face;
    const int width = s->extents[0] / 16 + 1, height = s->extents[1] / 16 + 1, channels = w->tree->channels;
    for (int k = 0; s->offset >= 0 && k < 4 && s->styles[k] != 255; k++) {
        const uint8_t *sample =
            w->tree->light + s->offset + ((k * height + at[1] / 16) * width + at[0] / 16) * channels;
        for (int c = 0; c < 3; c++)
            w->result.rgb[c] += (float)sample[channels == 3 ? c : 0] * w->scales[s->styles[k]] * (1 / 255.0F);
    }
    return true;
}

static bool descend(walk *w, int index, double top, double bottom)
{
    while (index >= 0) {
        const node *n = &w->tree->nodes[index];
        double level = n->plane[0] * w->x + n->plane[1] * w->y - n->plane[3], front = level + n->plane[2] * top,
               back = level + n->plane[2] * bottom;
        int side = front < 0;
        if (side != (back < 0)) {
            double crossing = -level / n->plane[2];
            if (descend(w, n->children[side], top, crossing)) return true;
            for (int i = 0; i < n->count; i++)
                if (try_face(w, n->first + i, crossing)) return true;
            top = crossing;
            side = !side;
        }
        index = n->children[side];
    }
    return false;
}

walked walk_down(const tree *t, lp_vec3 point, double reach, const float scales[256])
{
    walk w = { t, scales, point.x, point.y, { -1, { 0 } } };
    descend(&w, t->root, point.z, point.z - reach);
    return w.result;
}

lp_vec3 open_place(const tree *t, uint32_t choice, lp_vec3 f)
{
    const float *b = t->boxes[choice % (uint32_t)t->box_count];
    return (lp_vec3){ b[0] + f.x * (b[3] - b[0]), b[1] + f.y * (b[4] - b[1]), b[2] + f.z * (b[5] - b[2]) };
}
