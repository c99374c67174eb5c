// Which kind of map it is, and where its lumps are.
#include "codec/bsp/bsp.h"

#include <stdio.h>

enum { QUAKE, WIDE_2PSB, WIDE_BSP2, QUAKE2, KINDS, MOST_RECORDS = 10000000, EXTENSION_SIZE = 32 };

static const struct {
    const char *name;
    int8_t place[2];        // in Quake's directory and in Quake II's, or -1
    uint8_t strides[KINDS]; // 1 if it is only bytes
} lumps[LP_LUMP_COUNT] = {
    { "entities", { 0, 0 }, { 1, 1, 1, 1 } },           { "planes", { 1, 1 }, { 20, 20, 20, 20 } },
    { "textures", { 2, -1 }, { 1, 1, 1, 1 } },          { "vertices", { 3, 2 }, { 12, 12, 12, 12 } },
    { "nodes", { 5, 4 }, { 24, 32, 44, 28 } },          { "texinfo", { 6, 5 }, { 40, 40, 40, 76 } },
    { "faces", { 7, 6 }, { 20, 28, 28, 20 } },          { "lighting", { 8, 7 }, { 1, 1, 1, 1 } },
    { "leaves", { 10, 8 }, { 28, 32, 44, 28 } },        { "edges", { 12, 11 }, { 4, 8, 8, 4 } },
    { "surfedges", { 13, 12 }, { 4, 4, 4, 4 } },        { "models", { 14, 13 }, { 64, 64, 64, 48 } },
    { "RGBLIGHTING", { -1, -1 }, { 3, 3, 3, 3 } },      { "LIGHTING_E5BGR9", { -1, -1 }, { 4, 4, 4, 4 } },
    { "DECOUPLED_LM", { -1, -1 }, { 40, 40, 40, 40 } },
};

lp_status lp_bsp_refuse(const lp_bsp *b, lp_lump_name lump, int32_t record, const char *cause)
{
    return LP_REFUSE(b->error, "%s, record %d: %s" LP_BSP_CURE, lumps[lump].name, record, cause);
}

lp_status lp_bsp_follow(const lp_bsp *b, lp_lump_name from, int32_t record, lp_lump_name lump, int64_t index,
                        const uint8_t **out)
{
    if (index >= 0 && index < b->lumps[lump].count) {
        *out = lp_bsp_record(b, lump, (int32_t)index);
        return LP_OK;
    }
    char cause[120];
    (void)snprintf(cause, sizeof cause, "it names record %lld of the %s, which has %d", (long long)index,
                   lumps[lump].name, b->lumps[lump].count);
    return lp_bsp_refuse(b, from, record, cause);
}

static lp_status refuse_relative(const lp_bsp *b, const char *game)
{
    return LP_REFUSE(b->error, "it is a map of %s; only those of Quake, Half-Life and Quake II are read", game);
}

static lp_status identify(lp_bsp *b, const uint8_t *bytes, int *kind)
{
    static const char *const relatives[][2] = {
        { "VBSP", "the Source engine" }, { "QBSP", "Quake II with Qbism's limits" },
        { " 46Q", "Quake 64" },          { "RBSP", "Raven's Quake III engine" },
        { "FBSP", "Qfusion" },           { "rBSP", "Titanfall" }
    };
    for (int i = 0; i < LP_COUNT(relatives); i++)
        if (memcmp(bytes, relatives[i][0], 4) == 0) return refuse_relative(b, relatives[i][1]);
    b->quake2 = memcmp(bytes, "IBSP", 4) == 0;
    if (b->quake2 && lp_i32(bytes + 4) != 38)
        return refuse_relative(b, lp_i32(bytes + 4) >= 46 ? "Quake III or a relative" : "a relative of Quake II");
    *kind = b->quake2                       ? QUAKE2
            : memcmp(bytes, "BSP2", 4) == 0 ? WIDE_BSP2
            : memcmp(bytes, "2PSB", 4) == 0 ? WIDE_2PSB
                                            : QUAKE;
    if (*kind == QUAKE && lp_i32(bytes) != 29 && lp_i32(bytes) != 30)
        return LP_REFUSE(b->error,
                         "it does not start as a compiled map does; give a .bsp of Quake, Half-Life or Quake II");
    b->wide = *kind == WIDE_2PSB || *kind == WIDE_BSP2;
    b->sample_size = b->quake2 || lp_i32(bytes) == 30 ? 3 : 1;
    b->world->letter_step = b->quake2 ? LP_NORMAL_SCALE / 12 : 22;
    return LP_OK;
}

// `entry` has its offset and length.
static lp_status take_lump(lp_bsp *b, int lump, int kind, const uint8_t *entry, const uint8_t *bytes, size_t size)
{
    uint64_t offset = lp_u32(entry), length = lp_u32(entry + 4);
    int stride = lumps[lump].strides[kind];
    if (length == 0) return LP_OK;
    if (offset + length > size || length > INT32_MAX)
        return LP_REFUSE(b->error, "%s: the lump ends at byte %.0f, and the file at %zu" LP_BSP_CURE,
                         lumps[lump].name, (double)(offset + length), size);
    // Hexen II's maps say that they are Quake's, but a model has 80 bytes. Where that leaves a whole number of
    // ours, the first one's count of faces falls on a root that is not in use.
    if (lump == LP_LUMP_MODELS && !b->quake2 && length % 80 == 0 &&
        (length % 64 != 0 || (lp_i32(bytes + offset + 60) == 0 && lp_i32(bytes + offset + 76) > 0)))
        return refuse_relative(b, "Hexen II");
    if (length % stride != 0)
        return LP_REFUSE(b->error, "%s: its %d bytes are no whole number of records of %d" LP_BSP_CURE,
                         lumps[lump].name, (int)length, stride);
    if (stride > 4 && length / stride > MOST_RECORDS)
        return LP_REFUSE(b->error, "%s: it has over %d records; split the map", lumps[lump].name, MOST_RECORDS);
    b->lumps[lump] = (lp_lump){ bytes + offset, (int32_t)(length / stride), stride };
    return LP_OK;
}

// They follow the last of the usual lumps.
static lp_status take_extensions(lp_bsp *b, int kind, uint64_t start, const uint8_t *bytes, size_t size)
{
    static const char *const unread[] = { "LMSHIFT", "LMOFFSET", "LMSTYLE", "LMSTYLE16", "LIGHTGRID_OCTREE" };
    if (start + 8 > size || memcmp(bytes + start, "BSPX", 4) != 0) return LP_OK;
    uint64_t count = lp_u32(bytes + start + 4);
    if (start + 8 + count * EXTENSION_SIZE > size)
        return LP_REFUSE(b->error, "BSPX: its list of lumps runs past the end of the file" LP_BSP_CURE);
    lp_roll skipped = { 0 };
    for (const uint8_t *entry = bytes + start + 8; count-- > 0; entry += EXTENSION_SIZE) {
        for (int lump = LP_LUMP_RGB; lump < LP_LUMP_COUNT; lump++)
            if (strncmp((const char *)entry, lumps[lump].name, 24) == 0)
                LP_TRY(take_lump(b, lump, kind, entry + 24, bytes, size));
        for (int i = 0; i < LP_COUNT(unread); i++)
            if (strncmp((const char *)entry, unread[i], 24) == 0) lp_roll_add(&skipped, unread[i]);
    }
    if (skipped.count)
        lp_tell(b->notices, LP_NOTICE_WARNING,
                "these BSPX lumps are not read, so an engine that reads them may show other light: %s",
                lp_roll_text(&skipped));
    return LP_OK;
}

lp_status lp_bsp_read_lumps(lp_bsp *b, const uint8_t *bytes, size_t size)
{
    int kind = QUAKE;
    if (size >= 8) LP_TRY(identify(b, bytes, &kind));
    size_t directory = b->quake2 ? 8 : 4, entries = b->quake2 ? 19 : 15;
    if (size < directory + 8 * entries) return LP_REFUSE(b->error, "it ends in its list of lumps" LP_BSP_CURE);
    for (int lump = 0; lump < LP_LUMP_COUNT; lump++)
        if (lumps[lump].place[b->quake2] >= 0)
            LP_TRY(take_lump(b, lump, kind, bytes + directory + 8 * lumps[lump].place[b->quake2], bytes, size));
    uint64_t end = 0;
    for (const uint8_t *entry = bytes + directory; entry < bytes + directory + 8 * entries; entry += 8) {
        uint64_t own = (uint64_t)lp_u32(entry) + lp_u32(entry + 4);
        if (own > size && lp_u32(entry + 4) > 0)
            return LP_REFUSE(b->error, "lump %d ends at byte %.0f, and the file at %zu" LP_BSP_CURE,
                             (int)((size_t)(entry - bytes) - directory) / 8, (double)own, size);
        end = own > end ? own : end;
    }
    if (b->lumps[LP_LUMP_MODELS].count == 0)
        return LP_REFUSE(b->error, "models: there is none for the world" LP_BSP_CURE);
    return take_extensions(b, kind, (end + 3) / 4 * 4, bytes, size);
}
