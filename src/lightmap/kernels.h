// The mixer's work on runs of luxels. Each kernel reads and writes up to a whole vector past its count, so lists
// need that room; sums there are left as they were.
#ifndef LP_LIGHTMAP_KERNELS_H
#define LP_LIGHTMAP_KERNELS_H

#include <stdint.h>

// A list for each of red, green and blue, that far apart.
typedef struct lp_planes {
    float *values;
    int32_t stride;
} lp_planes;

// The same, in whole numbers: what was added can then be taken out again exactly.
typedef struct lp_mix_sums {
    uint32_t *values;
    int64_t stride;
} lp_mix_sums;

// A layer's weight for each channel, as it was and as it is to be.
typedef struct lp_change {
    float before[3], after[3];
} lp_change;

typedef struct lp_mix_kernels {
    void (*unpack)(const uint32_t *luxels, int32_t count, lp_planes out);

    // The layer's light is `share` of the way from one row to another.
    void (*reweigh)(lp_planes from, lp_planes to, float share, int32_t count, const lp_change *change,
                    lp_mix_sums sums);

    void (*pack)(lp_mix_sums sums, int32_t count, uint32_t *luxels);
} lp_mix_kernels;

const lp_mix_kernels *lp_choose_mix_kernels(int most_lanes);

#endif
