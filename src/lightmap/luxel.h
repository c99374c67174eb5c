// Red, green and blue in nine bits each, from the lowest; then five bits of the power of two that they share.
#ifndef LP_LIGHTMAP_LUXEL_H
#define LP_LIGHTMAP_LUXEL_H

#include "base/color.h"
#include "base/lanes.h"

typedef uint32_t lp_luxel;

// The power at which those nine bits are lux, or a map's own byte.
enum { LP_LUXEL_UNITY = 17 };

LP_KERNEL lp_wide3 lp_unpack_luxels(lp_wide_int luxel)
{
    lp_wide scale = lp_from_bits((((luxel >> 27) & 31) + (127 - LP_LUXEL_UNITY)) << 23);
    return lp_triple(LP_CONVERT(luxel & 511, lp_wide) * scale, LP_CONVERT((luxel >> 9) & 511, lp_wide) * scale,
                     LP_CONVERT((luxel >> 18) & 511, lp_wide) * scale);
}

// To the nearest, and within its range.
LP_KERNEL lp_wide_int lp_pack_luxels(lp_wide3 light)
{
    const lp_wide none = lp_all(0), most = lp_all(511.0F * (1 << (31 - LP_LUXEL_UNITY)));
    lp_wide r = lp_least(lp_greatest(light.x, none), most), g = lp_least(lp_greatest(light.y, none), most),
            b = lp_least(lp_greatest(light.z, none), most);
    // A little more than the largest, so that none rounds up to ten bits.
    lp_wide top = lp_greatest(lp_greatest(r, g), lp_greatest(b, lp_all(256.0F / (1 << LP_LUXEL_UNITY)))) * 1.001F;
    lp_wide_int power = (lp_to_bits(top) >> 23) - (127 + 8 - LP_LUXEL_UNITY);
    lp_wide scale = lp_from_bits((127 + LP_LUXEL_UNITY - power) << 23);
    return LP_CONVERT(r * scale + 0.5F, lp_wide_int) | LP_CONVERT(g * scale + 0.5F, lp_wide_int) << 9 |
           LP_CONVERT(b * scale + 0.5F, lp_wide_int) << 18 | (((power - 16) * (1 << 27)) ^ INT32_MIN);
}

#if LP_LANES == 1
static inline lp_rgb lp_luxel_light(lp_luxel luxel)
{
    const lp_wide3 light = lp_unpack_luxels((int32_t)luxel);
    return (lp_rgb){ light.x, light.y, light.z };
}

static inline lp_luxel lp_luxel_of(lp_rgb light)
{
    return (lp_luxel)lp_pack_luxels(lp_triple(light.r, light.g, light.b));
}
#endif

#endif
