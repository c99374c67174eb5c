// What the benchmarks share. docs/performance.md gives their method and the current figures.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "base/status.h"
#include "base/vec.h"
#include "lumenplan/lumenplan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Ends the run if a call failed.
#define MUST(call) must(call, #call)
extern lp_error fault;
void must(lp_status status, const char *call);

double cpu_seconds(void);
double median(double *values, int count);

typedef struct usage {
    double cpu, wall, megabytes;
} usage;

// Runs a program with its stdin and stdout on these files, several times. Gives the medians.
usage run_program(const char *const *arguments, const char *input, const char *output, int times);

// Prints a figure beside its target, and remembers a miss.
void judge(const char *what, double figure, const char *unit, bool at_least, double target);

// A scene file of a grid of rooms, 4 m by 3.5 m, with a door in each wall and five lamps in each room.
void write_rooms(const char *path, int columns, int rows);

FILE *open_or_end(const char *path, const char *mode);

#define LUX_DIR CASES_DIR "/lux/"
enum { MOST_SENSORS = 256 };

// One number from each of up to that many lines, after `column` others.
void read_column(const char *path, int header_lines, int column, double *values);

// As points.txt.
void write_radiance_points(const lp_sensors *sensors);

// The CPU seconds from a loaded scene to its lux at up to that many sensors, on one thread.
double time_lux(const lp_scene *scene, const lp_sensors *sensors, double error, uint64_t seed, double *lux);

// Prints the median of that at 2% over up to 21 seeds, with the true error, and returns it.
double time_seeds(const char *name, const lp_scene *scene, const lp_sensors *sensors, const double *reference,
                  int runs);

// On the scene that "convert" writes, with the settings of the case of that name. Returns its CPU seconds, less
// start-up and reading.
double time_radiance(const char *folder, const char *name, const char *building, const lp_sensors *sensors,
                     const double *reference);

void bench_visibility(void);
void bench_houseplan(void);
void bench_large_plans(void);
void bench_radiance(const char *radiance);
void bench_year(const char *radiance);
void bench_large_year(void);
void bench_many_lamps(void);
void bench_form_factor(void);
void bench_mesh_memory(void); // writes the files that the next reads
void bench_mesh_speed(void);
void bench_threads(void);
void bench_layers(void);
void bench_homes(void);
void bench_worlds(void);
void bench_baked_flat(const char *radiance);
void bench_baked_home(void);
void bench_balls(void);

#endif
