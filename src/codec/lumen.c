// The .lumen file: a table of lumps, each a list of a bake's records. docs/lumen-format.md gives them. They are
// little-endian, as every processor that we build for is.
#include "base/text.h"
#include "lightmap/baked.h"

#define CURE "; the file is damaged, so bake or copy it again"

// In metres, and in lux or texels.
#define FURTHEST 1e6F
#define LARGEST 1e12F

enum { VERSION = 1, ALIGNMENT = 8, MOST_SKIP = 8, MOST_NODES = 1 << 24 };

static const char magic[8] = "LUMEN\r\n\x1a";

typedef struct entry {
    char tag[4];
    uint32_t count;
    uint64_t offset;
} entry;

typedef LP_ARRAY(char) any_list;

#define LUMP(tag, name, field)                                                     \
    {                                                                              \
        tag, name, offsetof(lp_baked, field), sizeof *((lp_baked *)0)->field.items \
    }

enum {
    TEXT,
    LAYERS,
    SWITCHES,
    FINISHES,
    VERTICES,
    TEXTURE_UVS,
    TRIANGLES,
    CHARTS,
    GRIDS,
    LUXELS,
    NODES,
    GLOWS,
    LUMPS
};

static const struct lump {
    const char *tag, *name;
    size_t offset, size;
} lumps[LUMPS] = {
    LUMP("TEXT", "text", text),           LUMP("LAYR", "layers", layers),
    LUMP("SWCH", "switches", switches),   LUMP("FNSH", "finishes", finishes),
    LUMP("VERT", "vertices", vertices),   LUMP("TXUV", "texture places", texture_uvs),
    LUMP("TRIS", "triangles", triangles), LUMP("CHRT", "charts", charts),
    LUMP("GRID", "grids", grids),         LUMP("LUXL", "luxels", luxels),
    LUMP("NODE", "nodes", nodes),         LUMP("GLOW", "glows", glows),
};

typedef struct header {
    char magic[8];
    uint32_t version, lump_count;
    lp_bake_head head;
    entry entries[LUMPS];
} header;

_Static_assert(sizeof(header) == 64 + 16 * LUMPS && sizeof(lp_chart_record) == 44 && sizeof(lp_triangle) == 16,
               "records have no padding");

lp_status lp_world_lumen(const lp_world *world, lp_bytes *out, lp_error *error)
{
    *out = (lp_bytes){ 0 };
    if (!world->bake) return LP_REFUSE(error, "the world is a game's map; only a bake is saved as .lumen");
    header h = { .version = VERSION, .lump_count = LUMPS, .head = world->bake->head };
    memcpy(h.magic, magic, sizeof magic);
    any_list lists[LUMPS];
    size_t size = sizeof h;
    for (int i = 0; i < LUMPS; i++) {
        memcpy(&lists[i], (const char *)world->bake + lumps[i].offset, sizeof *lists);
        h.entries[i] =
            (entry){ .count = (uint32_t)lists[i].count, .offset = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT };
        memcpy(h.entries[i].tag, lumps[i].tag, 4);
        size = h.entries[i].offset + lists[i].count * lumps[i].size;
    }
    char *bytes = lp_allocate(&world->arena.allocator, size + 1);
    if (!bytes) return LP_OUT_OF_MEMORY(error);
    memcpy(bytes, &h, sizeof h);
    for (int i = 0; i < LUMPS; i++)
        if (lists[i].count) memcpy(bytes + h.entries[i].offset, lists[i].items, lists[i].count * lumps[i].size);
    *out = (lp_bytes){ bytes, size, world->arena.allocator };
    return LP_OK;
}

static lp_status read_lumps(lp_world *w, const char *bytes, size_t size, lp_error *error)
{
    header h = { .version = VERSION };
    if (size < sizeof magic || memcmp(bytes, magic, sizeof magic) != 0)
        return LP_REFUSE(error, "header: it is not that of a .lumen file; make one with \"lumenplan bake\"");
    memcpy(&h, bytes, size < sizeof h ? size : sizeof h);
    if (h.version > VERSION)
        return LP_REFUSE(error, "header: it is of version %u, and this lumenplan reads up to %d; use a newer one",
                         (unsigned)h.version, VERSION);
    if (size < sizeof h) return LP_REFUSE(error, "header: the file ends within it" CURE);
    if (h.version == 0 || h.lump_count != LUMPS)
        return LP_REFUSE(error, "header: its version or its count of lumps is wrong" CURE);
    w->bake->head = h.head;
    for (int i = 0; i < LUMPS; i++) {
        const entry *e = &h.entries[i];
        uint64_t whole = e->offset > size ? 0 : (size - e->offset) / lumps[i].size;
        if (memcmp(e->tag, lumps[i].tag, 4) != 0)
            return LP_REFUSE(error, "%s: its tag is not %s" CURE, lumps[i].name, lumps[i].tag);
        if (e->offset > size || whole < e->count || e->count > (i == NODES ? MOST_NODES : INT32_MAX))
            return LP_REFUSE(error, "%s, record %.0f: the file ends before it does" CURE, lumps[i].name,
                             (double)whole);
        any_list list = { lp_arena_allocate(&w->arena, e->count, lumps[i].size), (int32_t)e->count,
                          (int32_t)e->count };
        if (!list.items) return LP_OUT_OF_MEMORY(error);
        memcpy(list.items, bytes + e->offset, e->count * lumps[i].size);
        memcpy((char *)w->bake + lumps[i].offset, &list, sizeof list);
    }
    return LP_OK;
}

// Refuses the first record `r` of a list for which `sound` does not hold.
#define CHECK(lump, type, list, sound, cause) \
    LP_EACH (const type, r, list)             \
        if (!(sound))                         \
    return LP_REFUSE(error, "%s, record %d: " cause CURE, lumps[lump].name, (int)(r - (list).items))

static bool are_within(const void *floats, int count, float least, float most)
{
    bool within = true;
    for (const float *x = floats; count-- > 0; x++) within &= *x >= least && *x <= most;
    return within;
}

static lp_status check_names(const lp_baked *b, lp_error *error)
{
    const uint32_t text = (uint32_t)b->text.count;
    if (text == 0 || b->text.items[text - 1] != 0 || b->layers.count > UINT16_MAX)
        return LP_REFUSE(error, "text: it has no end, or there are too many layers" CURE);
    CHECK(LAYERS, lp_layer_record, b->layers, r->name < text && r->letters < text, "a name is outside the text");
    CHECK(LAYERS, lp_layer_record, b->layers,
          are_within(&r->brightness, 1, 0, 1) && are_within(&r->sun, 3, -1, 1) &&
              are_within(&r->open_lux, 1, 0, LARGEST),
          "a number is out of range");
    CHECK(SWITCHES, lp_switch_record, b->switches, r->name < text && r->layer < (uint32_t)b->layers.count,
          "its name or its layer is not there");
    CHECK(FINISHES, lp_finish_record, b->finishes, r->name < text && r->texture < text,
          "a name is outside the text");
    CHECK(FINISHES, lp_finish_record, b->finishes,
          are_within(&r->albedo, 3, 0, 1) && are_within(&r->transmittance, 1, 0, 1) &&
              are_within(&r->roughness, 1, 0, 1),
          "a share is out of range");
    return LP_OK;
}

static lp_status check_mesh(const lp_baked *b, lp_error *error)
{
    const uint32_t vertices = (uint32_t)b->vertices.count;
    if (!(lp_length3(b->head.origin) < LARGEST && b->head.texel > 0 && b->head.texel < FURTHEST) ||
        !are_within(&b->head.first_node, 3, -FURTHEST, FURTHEST) ||
        !are_within(&b->head.spacing, 1, 0.001F, FURTHEST))
        return LP_REFUSE(error, "header: a length is out of range" CURE);
    CHECK(VERTICES, lp_vertex_record, b->vertices, are_within(&r->position, 3, -FURTHEST, FURTHEST),
          "it is not a number, or is vast");
    CHECK(TEXTURE_UVS, lp_uv, b->texture_uvs,
          b->texture_uvs.count == b->vertices.count && are_within(r, 2, -LARGEST, LARGEST),
          "they are not two numbers for each vertex");
    CHECK(TRIANGLES, lp_triangle, b->triangles,
          r->corners[0] < vertices && r->corners[1] < vertices && r->corners[2] < vertices &&
              r->finish < b->finishes.count,
          "it names a vertex or a finish that is not there");
    return LP_OK;
}

// How many of each list are left, as each chart takes its own.
typedef struct stock {
    int64_t triangles, grids, luxels;
} stock;

static bool take_chart(const lp_baked *b, const lp_chart_record *chart, stock *left)
{
    for (int k = 0; k < chart->grid_count && left->grids-- > 0; k++) {
        int skip = b->grids.items[b->grids.count - 1 - left->grids].skip;
        left->luxels -= (int64_t)lp_grid_side(chart->size[0], skip) * lp_grid_side(chart->size[1], skip);
    }
    return (left->triangles -= chart->triangle_count) >= 0 && left->grids >= 0 && left->luxels >= 0;
}

static lp_status check_light(const lp_baked *b, lp_error *error)
{
    stock left = { b->triangles.count, b->grids.count, b->luxels.count };
    int64_t glows = b->glows.count;
    CHECK(GRIDS, lp_grid_record, b->grids, r->layer < b->layers.count && r->skip <= MOST_SKIP,
          "its layer is not there, or it skips too many");
    CHECK(CHARTS, lp_chart_record, b->charts,
          r->size[0] > 0 && r->size[1] > 0 && are_within(r->axes, 8, -LARGEST, LARGEST) &&
              !(r->flags & LP_CHART_PANE && r->grid_count),
          "its size, its axes or its flags will not do");
    CHECK(CHARTS, lp_chart_record, b->charts, take_chart(b, r, &left),
          "its triangles, grids or luxels run past the end of their lump");
    CHECK(NODES, lp_node_record, b->nodes, (glows -= r->glow_count) >= 0,
          "its glows run past the end of their lump");
    CHECK(GLOWS, lp_glow_record, b->glows, r->layer < (uint32_t)b->layers.count, "its layer is not there");
    return left.triangles || left.grids || left.luxels || glows
               ? LP_REFUSE(error, "charts: they and the nodes leave records over" CURE)
               : LP_OK;
}

static lp_status read_bake(lp_world *w, const void *bytes, size_t size, lp_error *error)
{
    LP_TRY(read_lumps(w, bytes, size, error));
    LP_TRY(check_names(w->bake, error));
    LP_TRY(check_mesh(w->bake, error));
    LP_TRY(check_light(w->bake, error));
    return lp_bake_finish(w, error);
}

lp_status lp_world_from_lumen(const void *bytes, size_t size, const lp_allocator *allocator, lp_world **out,
                              lp_error *error)
{
    lp_world *world = lp_bake_create(allocator);
    lp_status status = world ? read_bake(world, bytes, size, error) : LP_OUT_OF_MEMORY(error);
    *out = status == LP_OK ? world : NULL;
    if (status != LP_OK) lp_world_destroy(world);
    return status;
}
