#include "lightmap/kernels.h"

#include "base/widths.h"
#include "lightmap/luxel.h"

// A sum's units in one lux. A layer adds at most half a million lux, and a sum holds two million.
#define UNITS 2048.0F
#define MOST_ADDED 0x1p30F

#if LP_LANES == 1
typedef uint32_t wide_sum;
#else
typedef uint32_t wide_sum __attribute__((vector_size(4 * LP_LANES)));
#endif

static void unpack(const uint32_t *luxels, int32_t count, lp_planes out)
{
    for (int32_t i = 0; i < count; i += LP_LANES) {
        lp_wide_int bits;
        memcpy(&bits, luxels + i, sizeof bits);
        const lp_wide3 light = lp_unpack_luxels(bits);
        lp_store(out.values + i, light.x);
        lp_store(out.values + out.stride + i, light.y);
        lp_store(out.values + 2 * out.stride + i, light.z);
    }
}

LP_KERNEL wide_sum in_units(lp_wide light, float weight)
{
    return (wide_sum)LP_CONVERT(lp_least(light * (weight * UNITS) + 0.5F, lp_all(MOST_ADDED)), lp_wide_int);
}

static void reweigh(lp_planes from, lp_planes to, float share, int32_t count, const lp_change *change,
                    lp_mix_sums sums)
{
    static const float lanes[LP_MOST_LANES] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };
    for (int32_t i = 0; i < count; i += LP_LANES) {
        const lp_mask within = lp_less(lp_load(lanes), lp_all((float)(count - i)));
        for (int k = 0; k < 3; k++) {
            lp_wide a = lp_load(from.values + k * from.stride + i), b = lp_load(to.values + k * to.stride + i);
            lp_wide light = lp_select(within, a * (1 - share) + b * share, lp_all(0));
            wide_sum sum;
            memcpy(&sum, sums.values + k * sums.stride + i, sizeof sum);
            sum += in_units(light, change->after[k]) - in_units(light, change->before[k]);
            memcpy(sums.values + k * sums.stride + i, &sum, sizeof sum);
        }
    }
}

LP_KERNEL lp_wide in_lux(const uint32_t *sums)
{
    wide_sum sum;
    memcpy(&sum, sums, sizeof sum);
    return (LP_CONVERT((lp_wide_int)(sum >> 1), lp_wide) * 2 + LP_CONVERT((lp_wide_int)(sum & 1), lp_wide)) *
           (1 / UNITS);
}

static void pack(lp_mix_sums sums, int32_t count, uint32_t *luxels)
{
    for (int32_t i = 0; i < count; i += LP_LANES) {
        const uint32_t *red = sums.values + i;
        lp_wide_int bits =
            lp_pack_luxels(lp_triple(in_lux(red), in_lux(red + sums.stride), in_lux(red + 2 * sums.stride)));
        memcpy(luxels + i, &bits, sizeof bits);
    }
}

const lp_mix_kernels LP_JOIN(lp_mix_kernels_, LP_LANES) = { unpack, reweigh, pack };
