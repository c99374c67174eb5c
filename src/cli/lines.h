// A list of texts that grows.
#ifndef CLI_LINES_H
#define CLI_LINES_H

#include "lumenplan/scene.h"

typedef struct lines {
    char **items;
    int count;
} lines;

// Exits if memory runs out.
void add_line(lines *list, const char *format, ...) __attribute__((format(printf, 2, 3)));
void free_lines(lines *list);

static inline lp_names as_names(const lines *list)
{
    return (lp_names){ (const char *const *)list->items, list->count };
}

#endif
