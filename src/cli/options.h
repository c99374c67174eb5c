// The command line.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/lines.h"
#include "lumenplan/lumenplan.h"

#include <stdio.h>

enum { EXIT_DONE, EXIT_BAD_INPUT, EXIT_BAD_USAGE };

// Bits, so that an option can name the commands that take it.
enum {
    PLAN = 1,
    LUX = 2,
    CONVERT = 4,
    CHECK = 8,
    SUN = 16,
    YEAR = 32,
    MERGE = 64,
    RENDER = 128,
    PROBE = 256,
    BAKE = 512,
    VIEW = 1024
};

enum { MOST_REPEATS = 64 };

// An option that may be given several times.
typedef struct repeated {
    const char *values[MOST_REPEATS];
    int count;
} repeated;

typedef struct options {
    const char *building, *output, *states, *sensors, *level, *sky, *theme, *size, *crop, *view;
    const char *time, *timezone, *weather, *hours, *shard, *layers, *until, *points, *method, *styles;
    repeated on, off;
    double threads, seed, error, maintenance;
    double height, border, spacing, latitude, longitude, heading, sky_lux, sun_lux, blinds, exposure, every, reach,
        seconds, texel; // or LP_UNSET
    unsigned command;
    bool json, assume_lamps, false_color, illuminance, clear_glass, daylight_factor, quiet, help;
    lines words; // those that the result depends on
    lines files; // to merge
    const lp_part *parts;
    int part_count;
} options;

struct building;

typedef struct command {
    const char *name;
    unsigned bit;
    const char *usage, *summary;
    const char *endings;            // that -o may have, such as ".svg .png"
    int (*run)(struct building *b); // NULL for merge, which has no building of its own
} command;

// Both return an exit status. Free the options in any case.
int parse_options(const command *c, int count, char **arguments, options *out);
int check_output(const command *c, const options *o);
void free_options(options *o);

void print_help(const command *c, FILE *to);

// Both print the message, and return their exit status.
int bad_usage(const char *format, ...) __attribute__((format(printf, 1, 2)));
int bad_input(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
