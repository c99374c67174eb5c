// What the tests share. JSON is written here with single quotes, which stand for double ones.
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include "base/status.h"
#include "base/vec.h"
#include "lumenplan/lumenplan.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN(...) cmocka_run_group_tests(((const struct CMUnitTest[]){ __VA_ARGS__ }), enter_scratch, leave_scratch)
#define CASE cmocka_unit_test

// Each test program runs in a folder of its own.
int enter_scratch(void **state);
int leave_scratch(void **state);

#define OK(call) check_ok(call, &last_error, __FILE__, __LINE__)
#define NEAR(actual, expected, tolerance) check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define CLOSE(actual, expected, share) \
    check_near(actual, expected, fabs((double)(expected)) * (share), __FILE__, __LINE__)
#define CONTAINS(text, part) check_contains(text, part, __FILE__, __LINE__)

extern lp_error last_error;
void check_ok(lp_status status, const lp_error *error, const char *file, int line);
void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

// Every notice since the last file was read, one to a line.
extern char told[8192];
extern const lp_notices telling;

void write_file(const char *path, const char *format, ...) LP_PRINTF(2, 3);
lp_status try_load(const char *path, lp_scene **out);

typedef struct home {
    lp_scene *scene;
    lp_plan *plan;
} home;

home open_file(const char *path);
home open_json(const char *format, ...) LP_PRINTF(1, 2);

// One level, 2.5 m high, with these keys; and these lights.
home open_level(const char *level, const char *lights);
void close_home(home h);

// Updates the plan first.
const lp_region *region_of(home h, const char *lamp);
lp_region view_from(home h, double x, double z, double radius);
bool region_holds(const lp_region *region, double x, double z);

// The lit area of one lamp on one level.
double area_from(const char *level, double x, double z, double radius);

int count_of(const char *text, const char *part);

// A number from `low` up to `high`.
double draw(uint64_t *stream, double low, double high);

#endif
