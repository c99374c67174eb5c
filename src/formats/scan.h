// Lines and numbers of plain text, as people save it.
#ifndef LP_FORMATS_SCAN_H
#define LP_FORMATS_SCAN_H

#include "base/memory.h"

// It cuts the text up where it lies.
typedef struct lp_scanner {
    char *next;
    int line; // of what was last returned, from 1
} lp_scanner;

// Refuses what is not plain text.
lp_status lp_scanner_open(lp_scanner *scanner, lp_bytes *file, lp_error *error);

// Without its ending, of whichever kind. NULL after the last.
char *lp_next_line(lp_scanner *scanner);

// With a point or a comma as its decimal mark, in any locale. The whole field must be the number.
bool lp_parse_number(const char *field, double *out);

// A trimmed copy in UTF-8, of text that is that or Latin-1, cut to a length that suits a name. NULL if it is
// empty or memory ran out.
const char *lp_decode_name(lp_arena *arena, const char *text);

#endif
