// The command line.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "lumenplan/lumenplan.h"

#include <stdio.h>

enum { EXIT_DONE, EXIT_BAD_INPUT, EXIT_BAD_USAGE };

// Bits, so that an option can name the commands that take it.
enum { PLAN = 1, LUX = 2, CONVERT = 4, CHECK = 8 };

enum { MOST_REPEATS = 64 };

// An option that may be given several times.
typedef struct repeated {
    const char *values[MOST_REPEATS];
    int count;
} repeated;

typedef struct options {
    const char *building, *output, *states, *sensors, *level, *sky, *theme, *size, *view;
    repeated on, off;
    double threads, seed, error, height, border, spacing, maintenance;
    unsigned command;
    bool json, clear_glass, quiet, help;
} options;

struct building;

typedef struct command {
    const char *name;
    unsigned bit;
    const char *usage, *summary;
    const char *endings; // that -o may have, such as ".svg .png"
    int (*run)(struct building *b);
} command;

// Returns an exit status.
int parse_options(const command *c, int count, char **arguments, options *out);

void print_help(const command *c, FILE *to);

// Both print the message, and return their exit status.
int bad_usage(const char *format, ...) __attribute__((format(printf, 1, 2)));
int bad_input(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
