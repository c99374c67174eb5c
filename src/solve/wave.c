#include "solve/wave.h"

extern const lp_kernels lp_kernels_1, lp_kernels_4, lp_kernels_8, lp_kernels_16;

const lp_kernels *lp_choose_kernels(int most_lanes)
{
#if defined(__x86_64__)
    if (most_lanes >= 16 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
        return &lp_kernels_16;
    if (most_lanes >= 8 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return &lp_kernels_8;
#endif
    return most_lanes >= 4 ? &lp_kernels_4 : &lp_kernels_1;
}
