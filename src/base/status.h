// Filling in errors and notices.
#ifndef LP_BASE_STATUS_H
#define LP_BASE_STATUS_H

#include "lumenplan/base.h"

#if defined(__GNUC__)
#define LP_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define LP_PRINTF(text, first)
#endif

#define LP_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Returns from the calling function unless the call succeeds.
#define LP_TRY(call)                      \
    do {                                  \
        lp_status tried = (call);         \
        if (tried != LP_OK) return tried; \
    } while (0)

void lp_error_set(lp_error *error, const char *format, ...) LP_PRINTF(2, 3);

// Puts an outer place, such as the file, in front of what the error already says.
void lp_error_prefix(lp_error *error, const char *format, ...) LP_PRINTF(2, 3);

#define LP_FAIL(error, status, ...) (lp_error_set(error, __VA_ARGS__), (status))
#define LP_REFUSE(error, ...) LP_FAIL(error, LP_BAD_INPUT, __VA_ARGS__)
#define LP_OUT_OF_MEMORY(error) LP_FAIL(error, LP_NO_MEMORY, "out of memory; free some, or use a smaller input")

void lp_tell(const lp_notices *notices, lp_notice_kind kind, const char *format, ...) LP_PRINTF(3, 4);

// Gathers names for a notice about many things: the first few, and how many more.
typedef struct lp_roll {
    char text[400];
    int count, shown;
} lp_roll;

void lp_roll_add(lp_roll *roll, const char *name);
// "a, b, c and 7 more". Add nothing afterward.
const char *lp_roll_text(lp_roll *roll);

static inline const char *lp_plural(int count)
{
    return count == 1 ? "" : "s";
}

#endif
