// The lightmaps' samples, from the best of the places that a map may have them.
#include "codec/bsp/bsp.h"

enum { LIT_PLAIN = 1, LIT_HDR = 0x10001, LIT_HEADER = 8 };

static lp_status open_lit(const lp_bsp *b, const uint8_t *lit, size_t size, lp_lump *out)
{
    int32_t samples = b->lumps[LP_LUMP_LIGHTING].count / b->sample_size;
    if (size < LIT_HEADER || memcmp(lit, "QLIT", 4) != 0 ||
        (lp_i32(lit + 4) != LIT_PLAIN && lp_i32(lit + 4) != LIT_HDR))
        return LP_REFUSE(b->error, "its .lit file does not start with QLIT and a version of 1 or 0x10001; light "
                                   "the map again, or take that file away");
    int stride = lp_i32(lit + 4) == LIT_HDR ? 4 : 3;
    if (size != LIT_HEADER + (size_t)samples * stride)
        return LP_REFUSE(b->error,
                         "its .lit file has %zu bytes, and the lighting lump needs %zu; that file is from another "
                         "build of the map, so light it again or take the file away",
                         size, LIT_HEADER + (size_t)samples * stride);
    *out = (lp_lump){ lit + LIT_HEADER, samples, stride };
    return LP_OK;
}

lp_status lp_bsp_read_luxels(lp_bsp *b, const uint8_t *lit, size_t lit_size)
{
    lp_lump source = { b->lumps[LP_LUMP_LIGHTING].bytes, b->lumps[LP_LUMP_LIGHTING].count / b->sample_size,
                       b->sample_size };
    const int32_t samples = source.count;
    for (int lump = LP_LUMP_RGB; lump <= LP_LUMP_HDR; lump++) {
        if (b->lumps[lump].count == 0) continue;
        source = b->lumps[lump];
        if (source.count < samples)
            return lp_bsp_refuse(b, lump, source.count, "it ends here, before the lighting lump does");
    }
    if (lit) LP_TRY(open_lit(b, lit, lit_size, &source));
    if (source.count == 0)
        lp_tell(b->notices, LP_NOTICE_WARNING,
                "the map has not been lit, so every face is unlit; run its light compiler");
    b->colored = source.stride > 1;

    lp_world *w = b->world;
    w->luxel_count = (size_t)source.count;
    if (!(w->luxels = LP_NEW(&w->arena, lp_luxel, w->luxel_count))) return LP_OUT_OF_MEMORY(b->error);
    for (size_t i = 0; i < w->luxel_count; i++) {
        const uint8_t *p = source.bytes + i * source.stride;
        // In the HDR form, 1 is a byte of 128, which is just where ours has it.
        w->luxels[i] = source.stride == 4 ? lp_u32(p)
                                          : p[0] | (uint32_t)p[b->colored] << 9 |
                                                (uint32_t)p[2 * b->colored] << 18 | (uint32_t)LP_LUXEL_UNITY << 27;
    }
    return LP_OK;
}
