// Reads the maps of Quake (BSP29, BSP2, 2PSB), Half-Life (BSP30) and Quake II (IBSP38). All are little-endian.
#ifndef LP_CODEC_BSP_H
#define LP_CODEC_BSP_H

#include "base/status.h"
#include "lightmap/world.h"

#include <string.h>

typedef enum lp_lump_name {
    LP_LUMP_ENTITIES,
    LP_LUMP_PLANES,
    LP_LUMP_TEXTURES,
    LP_LUMP_VERTICES,
    LP_LUMP_NODES,
    LP_LUMP_TEXINFO,
    LP_LUMP_FACES,
    LP_LUMP_LIGHTING,
    LP_LUMP_LEAVES,
    LP_LUMP_EDGES,
    LP_LUMP_SURFEDGES,
    LP_LUMP_MODELS,
    LP_LUMP_RGB, // this and the rest are BSPX's
    LP_LUMP_HDR,
    LP_LUMP_DECOUPLED,
    LP_LUMP_COUNT
} lp_lump_name;

typedef struct lp_lump {
    const uint8_t *bytes;
    int32_t count, stride; // of records
} lp_lump;

// What the tree needs of a face: its lightmap's rectangle as the games have it, in s and t.
typedef struct lp_bsp_face {
    lp_chart rectangle;
    bool solid; // it is not sky or liquid
} lp_bsp_face;

typedef struct lp_bsp {
    lp_world *world;
    const lp_notices *notices;
    lp_error *error;
    lp_arena scratch;
    lp_lump lumps[LP_LUMP_COUNT];
    int sample_size;   // in the lighting lump
    bool quake2, wide; // wide: its indices have 32 bits, where others have 16
    bool colored;
    int32_t cut_short; // lightmaps that run past the end of their lump
    lp_bsp_face *faces;
    lp_limits limits;
} lp_bsp;

#define LP_BSP_CURE "; the file is damaged, so compile or copy it again"

// As "faces, record 12: ...".
lp_status lp_bsp_refuse(const lp_bsp *b, lp_lump_name lump, int32_t record, const char *cause);

// Finds record `index` of `lump`, which record `record` of `from` names.
lp_status lp_bsp_follow(const lp_bsp *b, lp_lump_name from, int32_t record, lp_lump_name lump, int64_t index,
                        const uint8_t **out);

// In this order.
lp_status lp_bsp_read_lumps(lp_bsp *b, const uint8_t *bytes, size_t size);
lp_status lp_bsp_read_luxels(lp_bsp *b, const uint8_t *lit, size_t lit_size);
lp_status lp_bsp_read_faces(lp_bsp *b);
lp_status lp_bsp_read_tree(lp_bsp *b);
lp_status lp_bsp_read_switches(lp_bsp *b);

static inline const uint8_t *lp_bsp_record(const lp_bsp *b, lp_lump_name lump, int32_t index)
{
    return b->lumps[lump].bytes + (size_t)index * (size_t)b->lumps[lump].stride;
}

static inline uint32_t lp_u16(const uint8_t *p)
{
    return p[0] | (uint32_t)p[1] << 8;
}

static inline uint32_t lp_u32(const uint8_t *p)
{
    return lp_u16(p) | lp_u16(p + 2) << 16;
}

static inline int32_t lp_i32(const uint8_t *p)
{
    return (int32_t)lp_u32(p);
}

static inline float lp_f32(const uint8_t *p)
{
    uint32_t bits = lp_u32(p);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline lp_vec3 lp_bsp_vector(const uint8_t *p)
{
    return (lp_vec3){ lp_f32(p), lp_f32(p + 4), lp_f32(p + 8) };
}

static inline lp_plane lp_bsp_plane(const uint8_t *p)
{
    return (lp_plane){ lp_bsp_vector(p), lp_f32(p + 12) };
}

// Reads an index of this map's width, and steps past it.
static inline uint32_t lp_bsp_index(const lp_bsp *b, const uint8_t **p)
{
    *p += b->wide ? 4 : 2;
    return b->wide ? lp_u32(*p - 4) : lp_u16(*p - 2);
}

#endif
