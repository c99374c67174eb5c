#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct lp_block {
    _Alignas(max_align_t) struct lp_block *next;
    struct lp_block *previous;
} lp_block;

void *lp_resize(const lp_allocator *allocator, void *block, size_t size)
{
    if (allocator->resize) return allocator->resize(allocator->user, block, size);
    if (size > 0) return realloc(block, size);
    free(block);
    return NULL;
}

void *lp_allocate(const lp_allocator *allocator, size_t size)
{
    // calloc leaves the pages of a large block unmapped until they are used.
    if (!allocator->resize) return calloc(1, size);
    void *block = lp_resize(allocator, NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

void lp_free(const lp_allocator *allocator, void *block)
{
    if (block) (void)lp_resize(allocator, block, 0);
}

void lp_bytes_free(lp_bytes *bytes)
{
    lp_free(&bytes->allocator, bytes->data);
    *bytes = (lp_bytes){ 0 };
}

static bool fits(size_t count, size_t size)
{
    return count <= (SIZE_MAX / 2 - sizeof(lp_block)) / size;
}

// Tells the block's neighbours where it is.
static void *link_block(lp_arena *arena, lp_block *block)
{
    if (block->next) block->next->previous = block;
    *(block->previous ? &block->previous->next : &arena->first) = block;
    return block + 1;
}

void *lp_arena_allocate(lp_arena *arena, size_t count, size_t size)
{
    lp_block *block = fits(count, size) ? lp_allocate(&arena->allocator, sizeof *block + count * size) : NULL;
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->first;
    return link_block(arena, block);
}

void *lp_arena_grow(lp_arena *arena, void *items, int32_t *capacity, int64_t wanted, size_t size)
{
    int64_t count = wanted > 2 * (int64_t)*capacity ? wanted : 2 * (int64_t)*capacity;
    if (count < 16) count = 16;
    if (arena->failed || count > INT32_MAX || !fits((size_t)count, size)) {
        arena->failed = true;
        return items;
    }
    lp_block *block =
        lp_resize(&arena->allocator, items ? (lp_block *)items - 1 : NULL, sizeof *block + count * size);
    if (!block) {
        arena->failed = true;
        return items; // NOLINT(clang-analyzer-unix.Malloc): the size is not 0, so a failure frees nothing
    }
    if (!items) *block = (lp_block){ .next = arena->first };
    *capacity = (int32_t)count;
    return link_block(arena, block);
}

void lp_arena_release(lp_arena *arena, void *block)
{
    if (!block) return;
    lp_block *header = (lp_block *)block - 1;
    if (header->next) header->next->previous = header->previous;
    *(header->previous ? &header->previous->next : &arena->first) = header->next;
    lp_free(&arena->allocator, header);
}

void lp_arena_clear(lp_arena *arena)
{
    // The arena may itself lie in one of its blocks.
    lp_arena old = *arena;
    *arena = lp_arena_on(&old.allocator);
    while (old.first) {
        lp_block *next = old.first->next;
        lp_free(&old.allocator, old.first);
        old.first = next;
    }
}
