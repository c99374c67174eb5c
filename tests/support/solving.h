// Shorthands for tests that solve.
#ifndef TESTS_SOLVING_H
#define TESTS_SOLVING_H

#include "support/support.h"

#define BLACK \
    "'materials': {'floor': {'reflectance': 0}, 'wall': {'reflectance': 0}, 'ceiling': {'reflectance': 0}}"

lp_lux_options at_error(double error);

// To 0.5%.
lp_reading read_one(home h, lp_sensor sensor);
double lux_up(home h, double x, double y, double z);

// A table of numbers under one line of names, with tabs between them. An empty field is 0.
typedef struct figures {
    double rows[256][25];
    int count;
} figures;

#define EACH_ROW(r, table) \
    for (double *(r) = (table).rows[0]; (r) < (table).rows[(table).count]; (r) += LP_COUNT((table).rows[0]))

void read_table(const char *path, figures *out);

// How a building's lux at some sensors differs from the fourth column of a table, but for rows with a 1 in the
// sixth.
typedef struct misfit {
    double rms, mean, stated;
    int count;
    lp_reading readings[256];
} misfit;

misfit solve_case(const char *building, const char *sensors, const char *reference, lp_lux_options options);

// Holds a case to 2% at default settings and to its stated error, over some seeds; and to 1% RMS and 0.6% mean
// when converged.
void check_case(const char *building, const char *sensors, const char *reference, int seeds);

// The RMS of their relative differences.
double rms_between(const lp_reading *readings, const lp_reading *expected, int count);

#endif
