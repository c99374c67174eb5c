#include "cli/options.h"

#include <stdarg.h>
#include <stdlib.h>

void add_line(lines *list, const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char **items = realloc(list->items, (list->count + 1) * sizeof *items), *line = malloc(size);
    if (!items || !line)
        exit(bad_input("out of memory")); // NOLINT(concurrency-mt-unsafe): there is one thread here
    (void)vsnprintf(line, size, format, again);
    va_end(again);
    va_end(arguments);
    list->items = items;
    list->items[list->count++] = line;
}

void free_lines(lines *list)
{
    for (int i = 0; i < list->count; i++) free(list->items[i]);
    free(list->items);
}
