// Building text in memory. Numbers come out the same in every locale.
#ifndef LP_BASE_TEXT_H
#define LP_BASE_TEXT_H

#include "base/status.h"

// `failed` stays set once memory has run out; lp_text_finish reports it.
typedef struct lp_text {
    lp_bytes bytes;
    size_t capacity;
    bool failed;
} lp_text;

static inline lp_text lp_text_on(const lp_allocator *allocator)
{
    return (lp_text){ .bytes.allocator = *allocator };
}

void lp_text_append(lp_text *text, const void *data, size_t size);

// Like printf, with its own conversions:
//   %s  a string as it is          %d  an int           %c  an lp_color, as #rrggbb
//   %x  a string as XML text       %j  a string in JSON quotes            %v  a string as a CSV field
//   %0 to %9  a double to at most that many decimals    %r  a double in the fewest digits that read back exactly
void lp_text_put(lp_text *text, const char *format, ...);

// Hands the text over, or frees it if memory ran out.
lp_status lp_text_finish(lp_text *text, lp_bytes *out, lp_error *error);

// The number of characters in UTF-8 text, or -1 if it is not UTF-8.
int lp_utf8_length(const char *text);

// Compares, taking no notice of the case of ASCII letters.
bool lp_same_word(const char *a, const char *b);

// What follows the last slash.
const char *lp_base_name(const char *path);

// How many letters must be added, dropped or changed to turn one word into the other, whatever their case.
int lp_edit_distance(const char *a, const char *b);

#endif
