// What every other header shares: statuses, points, and the hooks that a host may supply.
//
// Units are metres, degrees, lumens and lux. +X is right on the plan, +Y is up, +Z is down the page.
// The library never prints, exits or keeps mutable globals. A call that fails changes nothing.
#ifndef LUMENPLAN_BASE_H
#define LUMENPLAN_BASE_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LP_VERSION "0.5.0"

typedef enum lp_status {
    LP_OK,
    LP_BAD_INPUT,
    LP_STALE_ID, // the item was removed, or the id never named one
    LP_NO_MEMORY,
    LP_IO_ERROR,
    LP_CANCELLED,
    LP_FULL, // there is no slot for it
} lp_status;

// Why a call failed, in UTF-8: the place, the cause and the cure. Any `lp_error *` may be NULL.
typedef struct lp_error {
    char text[1024];
} lp_error;

// The value of an optional number that is not given. Zero always means zero.
#define LP_UNSET (-DBL_MAX)

// sRGB as 0xRRGGBB.
typedef int32_t lp_color;
#define LP_NO_COLOR (-1)

// A point on the plan.
typedef struct lp_vec2 {
    double x, z;
} lp_vec2;

typedef struct lp_vec3 {
    double x, y, z;
} lp_vec3;

// A rectangle on the plan.
typedef struct lp_box {
    lp_vec2 min, max;
} lp_box;

// All zeros means the C library's allocator.
typedef struct lp_allocator {
    // As realloc. A size of 0 frees `block`. Only the thread that called the library calls it.
    void *(*resize)(void *user, void *block, size_t size);
    void *user;
} lp_allocator;

// All zeros means that everything runs on the calling thread.
typedef struct lp_tasks {
    // Calls task(context, i) once for each i below `count`, on any threads, and returns when all are done.
    void (*run)(const struct lp_tasks *self, int count, void (*task)(void *context, int index), void *context);
    void *user;
    int threads; // how many run at once; it paces progress reports and never changes a result
} lp_tasks;

typedef enum lp_notice_kind {
    LP_NOTICE_ASSUMED, // a value that the input did not give
    LP_NOTICE_SKIPPED, // something in the input that has no part in the result
    LP_NOTICE_WARNING, // something that is probably a mistake
} lp_notice_kind;

// Receives what a user should be told though nothing failed. Any `lp_notices *` may be NULL.
typedef struct lp_notices {
    void (*tell)(void *user, lp_notice_kind kind, const char *text);
    void *user;
} lp_notices;

// Bytes that the library made for the caller. A zero byte follows them, so text is a C string.
typedef struct lp_bytes {
    char *data;
    size_t size;
    lp_allocator allocator;
} lp_bytes;

void lp_bytes_free(lp_bytes *bytes);

#ifdef __cplusplus
}
#endif

#endif
