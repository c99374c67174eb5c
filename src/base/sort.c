#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

enum { SHORT_LIST = 48 }; // below this, insertion beats counting

static void insertion_sort(lp_keyed *items, int32_t count)
{
    for (int32_t i = 1; i < count; i++) {
        lp_keyed item = items[i];
        int32_t j = i;
        for (; j > 0 && items[j - 1].key > item.key; j--) items[j] = items[j - 1];
        items[j] = item;
    }
}

// Distributes by the eight highest bits in which the keys differ, then sorts each bucket.
static void radix_sort(lp_keyed *items, lp_keyed *spare, int32_t count)
{
    if (count < SHORT_LIST) {
        insertion_sort(items, count);
        return;
    }
    uint64_t differing = 0;
    for (int32_t i = 1; i < count; i++) differing |= items[i].key ^ items[0].key;
    if (differing == 0) return;
    int shift = 0;
    while (differing >> shift > 255) shift++;

    int32_t ends[256] = { 0 };
    for (int32_t i = 0; i < count; i++) ends[(items[i].key >> shift) & 255]++;
    for (int32_t bucket = 0, start = 0; bucket < 256; bucket++) {
        int32_t size = ends[bucket];
        ends[bucket] = start;
        start += size;
    }
    for (int32_t i = 0; i < count; i++) spare[ends[(items[i].key >> shift) & 255]++] = items[i];
    memcpy(items, spare, (size_t)count * sizeof *items);
    for (int32_t bucket = 0, start = 0; bucket < 256; start = ends[bucket++])
        if (ends[bucket] - start > 1) radix_sort(items + start, spare, ends[bucket] - start);
}

bool lp_sort(lp_arena *scratch, lp_keyed *items, int32_t count)
{
    if (count < SHORT_LIST) {
        insertion_sort(items, count);
        return true;
    }
    lp_keyed *spare = LP_NEW(scratch, lp_keyed, count);
    if (!spare) return false;
    radix_sort(items, spare, count);
    lp_arena_release(scratch, spare);
    return true;
}

static int compare_numbers(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

void lp_sort_distinct(lp_numbers *numbers, double tolerance)
{
    if (numbers->count < 2) return;
    double *x = numbers->items;
    qsort(x, (size_t)numbers->count, sizeof *x, compare_numbers);
    int32_t kept = 1;
    for (int32_t i = 1; i < numbers->count; i++)
        if (x[i] - x[kept - 1] > tolerance) x[kept++] = x[i];
    numbers->count = kept;
}

uint64_t lp_number_key(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

static uint64_t spread_bits(uint64_t x)
{
    x = (x | x << 16) & 0x0000ffff0000ffffU;
    x = (x | x << 8) & 0x00ff00ff00ff00ffU;
    x = (x | x << 4) & 0x0f0f0f0f0f0f0f0fU;
    x = (x | x << 2) & 0x3333333333333333U;
    return (x | x << 1) & 0x5555555555555555U;
}

uint64_t lp_morton_key(uint32_t x, uint32_t z)
{
    return spread_bits(x) | spread_bits(z) << 1;
}
