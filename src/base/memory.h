// Memory: the host's allocator, arenas that free their blocks together, and arrays that grow.
#ifndef LP_BASE_MEMORY_H
#define LP_BASE_MEMORY_H

#include "lumenplan/base.h"

void *lp_resize(const lp_allocator *allocator, void *block, size_t size);
// Zeroed; NULL if memory ran out.
void *lp_allocate(const lp_allocator *allocator, size_t size);
void lp_free(const lp_allocator *allocator, void *block);

// `failed` stays set once an allocation has failed, so a stage may push without checking and look once at its end.
typedef struct lp_arena {
    lp_allocator allocator;
    struct lp_block *first;
    bool failed;
} lp_arena;

static inline lp_arena lp_arena_on(const lp_allocator *allocator)
{
    return (lp_arena){ .allocator = *allocator };
}

// Zeroed; NULL only if memory ran out.
void *lp_arena_allocate(lp_arena *arena, size_t count, size_t size);
void lp_arena_release(lp_arena *arena, void *block);
void lp_arena_clear(lp_arena *arena);

#define LP_NEW(arena, type, count) ((type *)lp_arena_allocate(arena, (size_t)(count), sizeof(type)))

// An array that grows in an arena. All zeros is empty.
#define LP_ARRAY(type)                                                \
    struct {                                                          \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */ \
        int32_t count, capacity;                                      \
    }

typedef LP_ARRAY(int32_t) lp_indices;
typedef LP_ARRAY(double) lp_numbers;
typedef LP_ARRAY(lp_vec2) lp_points;

// Returns the items, moved if need be. `*capacity` stays below `wanted` if memory ran out.
void *lp_arena_grow(lp_arena *arena, void *items, int32_t *capacity, int64_t wanted, size_t size);

// Makes room for `extra` more items. False if memory ran out.
#define LP_RESERVE(arena, array, extra)                                                          \
    ((array)->capacity - (array)->count >= (extra) ||                                            \
     ((array)->items = lp_arena_grow(arena, (array)->items, &(array)->capacity,                  \
                                     (int64_t)(array)->count + (extra), sizeof *(array)->items), \
      (array)->capacity - (array)->count >= (extra)))

// Appends an item, unless memory ran out.
#define LP_PUSH(arena, array, ...)                          \
    do {                                                    \
        if (LP_RESERVE(arena, array, 1)) {                  \
            (array)->items[(array)->count] = (__VA_ARGS__); \
            (array)->count++;                               \
        }                                                   \
    } while (0)

// Points `item` at each element in turn. The array must not grow meanwhile.
#define LP_EACH(type, item, array)                                  \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration */ \
    for (type *item = (array).items; item && item < (array).items + (array).count; item++)

#endif
