// Sorting by integer keys. Stable, so results never depend on the C library.
#ifndef LP_BASE_SORT_H
#define LP_BASE_SORT_H

#include "base/memory.h"

typedef struct lp_keyed {
    uint64_t key;
    int32_t value;
} lp_keyed;

typedef LP_ARRAY(lp_keyed) lp_keyed_list;

// False if memory ran out.
bool lp_sort(lp_arena *scratch, lp_keyed *items, int32_t count);

// Sorts, and drops each number that is within `tolerance` of the last one kept.
void lp_sort_distinct(lp_numbers *numbers, double tolerance);

// The index of the last of some rising numbers that is not above x; 0 if there is none.
static inline int lp_last_not_above(const double *numbers, int count, double x)
{
    int first = 0;
    for (; count > 1; count -= count / 2) first += numbers[first + count / 2] <= x ? count / 2 : 0;
    return first;
}

// A key that sorts as the number does.
uint64_t lp_number_key(double number);

// A key that keeps neighbours on the plan together: the bits of x and z, interleaved.
uint64_t lp_morton_key(uint32_t x, uint32_t z);

#endif
