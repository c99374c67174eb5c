// 64-bit hashes, for fingerprints, tables and seeds. They are stable across platforms and not meant to resist
// attack.
#ifndef LP_BASE_HASH_H
#define LP_BASE_HASH_H

#include <stdint.h>
#include <string.h>

// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014): every input bit changes half the output bits.
static inline uint64_t lp_hash(uint64_t hash, uint64_t value)
{
    uint64_t x = (hash ^ value) + 0x9e3779b97f4a7c15U + (hash << 6);
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

static inline uint64_t lp_hash_number(uint64_t hash, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return lp_hash(hash, bits);
}

static inline uint64_t lp_hash_text(uint64_t hash, const char *text)
{
    uint64_t fnv = 0xcbf29ce484222325U;
    for (; *text; text++) fnv = (fnv ^ (unsigned char)*text) * 0x100000001b3U;
    return lp_hash(hash, fnv);
}

// The step that spreads fractions most evenly.
#define LP_GOLDEN 0x9e3779b9U

// Steps that spread pairs of fractions evenly over a square: the inverse of the plastic number, and of its square.
#define LP_KRONECKER_U 0xc13fa9a9U
#define LP_KRONECKER_V 0x91e10da5U

// Steps a seeded stream.
static inline uint64_t lp_random_bits(uint64_t *stream)
{
    return lp_hash(0, *stream += 0x9e3779b97f4a7c15U);
}

// From 0 up to but not including 1.
static inline float lp_fraction(uint32_t bits)
{
    return (float)(int32_t)(bits >> 8) * 0x1p-24F;
}

static inline float lp_random(uint64_t *stream)
{
    return lp_fraction((uint32_t)lp_random_bits(stream));
}

#endif
