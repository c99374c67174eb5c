// Choosing among the builds of a file of kernels (base/lanes.h).
#ifndef LP_BASE_WIDTHS_H
#define LP_BASE_WIDTHS_H

// The widest that the processor has, up to `most`.
static inline int lp_widest_lanes(int most)
{
#if defined(__x86_64__)
    if (most >= 16 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq")) return 16;
    if (most >= 8 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return 8;
#endif
    return most >= 4 ? 4 : 1;
}

enum { LP_MOST_LANES = 16 };

#define LP_PASTE(a, b) a##b
#define LP_JOIN(a, b) LP_PASTE(a, b)

// Defines `function`, which gives the build of the table `type` for at most some number of lanes.
#if defined(__x86_64__)
#define LP_DEFINE_CHOICE(type, function)                                                    \
    extern const type type##_1, type##_4, type##_8, type##_16;                              \
    const type *function(int most_lanes)                                                    \
    {                                                                                       \
        const type *const builds[] = { &type##_1, &type##_4, &type##_8, NULL, &type##_16 }; \
        return builds[lp_widest_lanes(most_lanes) / 4];                                     \
    }
#else
#define LP_DEFINE_CHOICE(type, function)                                 \
    extern const type type##_1, type##_4;                                \
    const type *function(int most_lanes)                                 \
    {                                                                    \
        return lp_widest_lanes(most_lanes) == 4 ? &type##_4 : &type##_1; \
    }
#endif

#endif
