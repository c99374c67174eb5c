// Floats side by side. A file that includes this is compiled once for each instruction set, with LP_LANES set to
// that set's own width: 16, 8, 4, or 1 for plain C.
//
// Kernels use the arithmetic operators and the functions here, and nothing else, so a shader can take the same
// source with `lp_wide` defined as float.
#ifndef LP_BASE_LANES_H
#define LP_BASE_LANES_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifndef LP_LANES
#define LP_LANES 1
#endif

#if defined(__GNUC__)
#define LP_KERNEL static inline __attribute__((always_inline))
#else
#define LP_KERNEL static inline
#endif

#if LP_LANES == 1
typedef float lp_wide;
typedef int32_t lp_wide_int;
#define LP_CONVERT(value, type) ((type)(value))
#define LP_MASK(comparison) (-(comparison))
#else
typedef float lp_wide __attribute__((vector_size(4 * LP_LANES)));
typedef int32_t lp_wide_int __attribute__((vector_size(4 * LP_LANES)));
#define LP_CONVERT(value, type) __builtin_convertvector(value, type)
#define LP_MASK(comparison) (comparison)
#endif

#if LP_LANES > 1 && defined(__SSE2__)
#include <immintrin.h>
#endif

// All ones in the lanes where something holds.
typedef lp_wide_int lp_mask;

typedef struct lp_wide3 {
    lp_wide x, y, z;
} lp_wide3;

LP_KERNEL lp_wide lp_all(float x)
{
    return (lp_wide){ 0 } + x;
}

LP_KERNEL lp_wide lp_load(const float *from)
{
    lp_wide x;
    memcpy(&x, from, sizeof x);
    return x;
}

LP_KERNEL void lp_store(float *to, lp_wide x)
{
    memcpy(to, &x, sizeof x);
}

LP_KERNEL lp_wide_int lp_to_bits(lp_wide x)
{
    lp_wide_int bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

LP_KERNEL lp_wide lp_from_bits(lp_wide_int bits)
{
    lp_wide x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

LP_KERNEL lp_mask lp_less(lp_wide a, lp_wide b)
{
    return LP_MASK(a < b);
}

LP_KERNEL lp_wide lp_select(lp_mask mask, lp_wide yes, lp_wide no)
{
#if LP_LANES == 1
    return mask ? yes : no;
#else
    return lp_from_bits((mask & lp_to_bits(yes)) | (~mask & lp_to_bits(no)));
#endif
}

LP_KERNEL lp_mask lp_differ(lp_mask a, lp_mask b)
{
    return a ^ b;
}

LP_KERNEL lp_mask lp_unless(lp_mask a, lp_mask b)
{
    return a & ~b;
}

// The instruction set's own form of an operation, where it has one.
#if LP_LANES == 16
#define LP_NATIVE(name) _mm512_##name##_ps
#elif LP_LANES == 8
#define LP_NATIVE(name) _mm256_##name##_ps
#elif LP_LANES == 4 && defined(__SSE2__)
#define LP_NATIVE(name) _mm_##name##_ps
#endif

LP_KERNEL lp_wide lp_least(lp_wide a, lp_wide b)
{
#ifdef LP_NATIVE
    return LP_NATIVE(min)(a, b);
#else
    return lp_select(lp_less(a, b), a, b);
#endif
}

LP_KERNEL lp_wide lp_greatest(lp_wide a, lp_wide b)
{
#ifdef LP_NATIVE
    return LP_NATIVE(max)(a, b);
#else
    return lp_select(lp_less(b, a), a, b);
#endif
}

LP_KERNEL lp_wide lp_root(lp_wide x)
{
#ifdef LP_NATIVE
    return LP_NATIVE(sqrt)(x);
#else
    float lanes[LP_LANES];
    lp_store(lanes, x);
    for (int i = 0; i < LP_LANES; i++) lanes[i] = sqrtf(lanes[i]);
    return lp_load(lanes);
#endif
}

// ln(1 - x) for x below 1, accurate for small x too. With 1 - x = m 2^k and s = (m - 1) / (m + 1), the logarithm
// is k ln 2 + 2 atanh s; m is kept within a factor of root 2 of 1, where five terms of the series fill a float.
LP_KERNEL lp_wide lp_log_complement(lp_wide x)
{
    const int32_t root_half = 0x3f3504f3;
    lp_wide_int shifted = lp_to_bits(1.0F - x) - root_half;
    lp_wide k = LP_CONVERT(shifted >> 23, lp_wide), m = lp_from_bits((shifted & 0x7fffff) + root_half);
    lp_wide excess = lp_select(lp_less(k, lp_all(0.0F)), m - 1.0F, -x), s = excess / (2.0F + excess), s2 = s * s;
    return k * 0.69314718F + s * (2.0F + s2 * (2.0F / 3 + s2 * (2.0F / 5 + s2 * (2.0F / 7 + s2 * (2.0F / 9)))));
}

// e^r - 1 by its series, for r within ln 2 / 2 of 0.
LP_KERNEL lp_wide lp_exp_series(lp_wide r)
{
    return r * (1.0F + r * (0.5F + r * (1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720))))));
}

// e^x for x up to 0. Below 1e-17 it is 0, which keeps later products clear of slow subnormal numbers.
LP_KERNEL lp_wide lp_exp(lp_wide x)
{
    lp_wide bounded = lp_greatest(x, lp_all(-40.0F));
    lp_wide_int k = LP_CONVERT(bounded * 1.44269504F - 0.5F, lp_wide_int);
    lp_wide near_one = 1.0F + lp_exp_series(bounded - LP_CONVERT(k, lp_wide) * 0.69314718F);
    return lp_select(lp_less(x, bounded), lp_all(0.0F), near_one * lp_from_bits((k + 127) << 23));
}

// 1 - e^x for x up to 0, accurate near 0 too.
LP_KERNEL lp_wide lp_exp_complement(lp_wide x)
{
    return lp_select(lp_less(x, lp_all(-0.3F)), 1.0F - lp_exp(x), -lp_exp_series(lp_greatest(x, lp_all(-0.3F))));
}

// atan2 for a y above 0. The angle is brought within a sixteenth of a turn of a multiple of an eighth, where a
// minimax fit of four terms fills a float (Moshier 1989).
LP_KERNEL lp_wide lp_angle(lp_wide y, lp_wide x)
{
    lp_wide size = lp_greatest(x, -x), small = lp_least(y, size), large = lp_greatest(y, size);
    lp_mask middling = lp_less(0.41421356F * large, small);
    lp_wide t = lp_select(middling, small - large, small) / lp_select(middling, small + large, large),
            t2 = t * t + 1e-18F; // never subnormal
    lp_wide angle = t * (1.0F + t2 * (-0.33332949F + t2 * (0.19977711F + t2 * (-0.13877686F + t2 * 0.08053744F))));
    angle = lp_select(middling, angle + 0.78539816F, angle);
    angle = lp_select(lp_less(size, y), 1.57079633F - angle, angle);
    return lp_select(lp_less(x, lp_all(0.0F)), 3.14159265F - angle, angle);
}

LP_KERNEL lp_wide3 lp_triple(lp_wide x, lp_wide y, lp_wide z)
{
    return (lp_wide3){ x, y, z };
}

LP_KERNEL lp_wide3 lp_select3(lp_mask mask, lp_wide3 yes, lp_wide3 no)
{
    return (lp_wide3){ lp_select(mask, yes.x, no.x), lp_select(mask, yes.y, no.y), lp_select(mask, yes.z, no.z) };
}

LP_KERNEL lp_wide3 lp_difference(lp_wide3 a, lp_wide3 b)
{
    return (lp_wide3){ a.x - b.x, a.y - b.y, a.z - b.z };
}

LP_KERNEL lp_wide3 lp_outer(lp_wide3 a, lp_wide3 b)
{
    return (lp_wide3){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

LP_KERNEL lp_wide3 lp_sum(lp_wide3 a, lp_wide3 b)
{
    return (lp_wide3){ a.x + b.x, a.y + b.y, a.z + b.z };
}

LP_KERNEL lp_wide3 lp_times(lp_wide3 a, lp_wide k)
{
    return (lp_wide3){ a.x * k, a.y * k, a.z * k };
}

LP_KERNEL lp_wide lp_inner(lp_wide3 a, lp_wide3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// The unit vector at a given versine from a unit axis, and `turn` (0 to 1) of the way round it.
LP_KERNEL lp_wide3 lp_around(lp_wide3 axis, lp_wide versine, lp_wide turn)
{
    // The series for the sine and cosine of half the angle, which is within a quarter turn of 0; then doubled.
    lp_wide h = (turn - 0.5F) * 3.14159265F, h2 = h * h;
    lp_wide s = h * (1.0F - h2 * (1.0F / 6 - h2 * (1.0F / 120 - h2 * (1.0F / 5040 - h2 * (1.0F / 362880)))));
    lp_wide c =
        1.0F - h2 * (0.5F - h2 * (1.0F / 24 - h2 * (1.0F / 720 - h2 * (1.0F / 40320 - h2 * (1.0F / 3628800)))));
    lp_wide sine = lp_root(lp_greatest(versine * (2.0F - versine), lp_all(0.0F))) / (s * s + c * c);
    lp_wide u = sine * (c * c - s * s), v = sine * 2.0F * s * c;

    // Two perpendiculars, with no branch (Duff et al. 2017).
    lp_wide sign = lp_select(lp_less(axis.z, lp_all(0.0F)), lp_all(-1.0F), lp_all(1.0F));
    lp_wide a = -1.0F / (sign + axis.z), b = axis.x * axis.y * a;
    lp_wide3 first = { 1.0F + sign * axis.x * axis.x * a, sign * b, -sign * axis.x };
    lp_wide3 second = { b, sign + axis.y * axis.y * a, -axis.y };
    return lp_sum(lp_times(axis, 1.0F - versine), lp_sum(lp_times(first, u), lp_times(second, v)));
}

#endif
