#include "cli/options.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef enum option_type { FLAG, TEXT, REPEATED, NUMBER, WHOLE } option_type;

typedef struct option {
    const char *name, *value;
    unsigned commands;
    option_type type;
    size_t offset;
    double min, max;
    const char *help;
} option;

#define ALL (PLAN | LUX | CONVERT | CHECK)
#define AT(field) offsetof(options, field)

static const option table[] = {
    { "-o", "FILE", ALL, TEXT, AT(output), 0, 0,
      "write to a file, whose ending gives the format (also --output)" },
    { "--json", "", PLAN | LUX | CHECK, FLAG, AT(json), 0, 0, "print the figures as JSON" },
    { "--sensors", "FILE", LUX, TEXT, AT(sensors), 0, 0, "measure at these points: lines of x y z nx ny nz" },
    { "--error", "SHARE", LUX, NUMBER, AT(error), 0.0005, 0.5, "the RMS relative error to reach (default 0.02)" },
    { "--height", "METRES", LUX, NUMBER, AT(height), 0, 1000,
      "the work plane's height above the floor (default 0.8)" },
    { "--border", "METRES", LUX, NUMBER, AT(border), 0, 1000,
      "the band along the walls to leave out (default 0.5)" },
    { "--spacing", "METRES", LUX, NUMBER, AT(spacing), 0.01, 1000,
      "the most between points (default: by the room's size)" },
    { "--maintenance", "SHARE", LUX | CONVERT, NUMBER, AT(maintenance), 0.01, 1,
      "the maintenance factor, in place of the building's" },
    { "--level", "ID", PLAN | LUX, TEXT, AT(level), 0, 0, "draw or tabulate this level only" },
    { "--states", "FILE", ALL, TEXT, AT(states), 0, 0, "follow these Home Assistant states" },
    { "--on", "IDS", ALL, REPEATED, AT(on), 0, 0, "switch on lamps or groups (comma-separated, or all)" },
    { "--off", "IDS", ALL, REPEATED, AT(off), 0, 0, "switch them off; a named id wins over all" },
    { "--clear-glass", "", PLAN | CONVERT, FLAG, AT(clear_glass), 0, 0,
      "let light through glass between two rooms" },
    { "--sky", "none", ALL, TEXT, AT(sky), 0, 0, "leave out the daylight that the building asks for" },
    { "--theme", "dark|light", PLAN | LUX, TEXT, AT(theme), 0, 0, "the picture's colours (default dark)" },
    { "--size", "W[xH]", PLAN | LUX, TEXT, AT(size), 0, 0,
      "the picture's size in pixels (default: up to 1600 a side)" },
    { "--crop", "X0,Z0,X1,Z1", PLAN | LUX, TEXT, AT(view), 0, 0, "zoom in on this part of the plan, in metres" },
    { "--seed", "N", ALL, WHOLE, AT(seed), 0, 0x1p53, "which random numbers to use (default 0)" },
    { "--threads", "N", ALL, WHOLE, AT(threads), 1, 1024, "how many threads to use (default: one a processor)" },
    { "--quiet", "", ALL, FLAG, AT(quiet), 0, 0, "print no notices and no progress" },
    { "--help", "", ALL, FLAG, AT(help), 0, 0, "print this" },
};

static const option *const table_end = table + sizeof table / sizeof *table;

static int complain(int status, const char *format, va_list arguments)
{
    (void)fputs("lumenplan: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    return status;
}

int bad_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int status = complain(EXIT_BAD_USAGE, format, arguments);
    va_end(arguments);
    return status;
}

int bad_input(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int status = complain(EXIT_BAD_INPUT, format, arguments);
    va_end(arguments);
    return status;
}

void print_help(const command *c, FILE *to)
{
    (void)fprintf(to, "Usage: lumenplan %s %s\n\n%s\n\n", c->name, c->usage, c->summary);
    for (const option *o = table; o < table_end; o++)
        if (o->commands & c->bit)
            (void)fprintf(to, "  %s %-*s %s\n", o->name, 20 - (int)strlen(o->name), o->value, o->help);
}

static int set_option(const option *o, const char *value, options *out)
{
    void *field = (char *)out + o->offset;
    repeated *list = field;
    char *end;
    switch (o->type) {
    case FLAG: *(bool *)field = true; break;
    case TEXT:
        if (*(const char **)field) return bad_usage("%s is given twice; keep one", o->name);
        *(const char **)field = value;
        break;
    case REPEATED:
        if (list->count == MOST_REPEATS)
            return bad_usage("%s is given too often; join its ids with commas", o->name);
        list->values[list->count++] = value;
        break;
    default: {
        double number = *(double *)field = strtod(value, &end);
        if (end == value || *end || !(number >= o->min && number <= o->max) ||
            (o->type == WHOLE && number != floor(number)))
            return bad_usage("%s: \"%s\" will not do; give a %snumber from %.16g to %.16g", o->name, value,
                             o->type == WHOLE ? "whole " : "", o->min, o->max);
    }
    }
    return EXIT_DONE;
}

static const option *find_option(const char *name, size_t length)
{
    if (strncmp(name, "--output", length) == 0 && length == strlen("--output")) return table;
    if (strcmp(name, "-h") == 0) return table_end - 1;
    for (const option *o = table; o < table_end; o++)
        if (strlen(o->name) == length && strncmp(o->name, name, length) == 0) return o;
    return NULL;
}

static bool ending_is_among(const char *path, const char *endings)
{
    char ending[8];
    for (int used; sscanf(endings, "%7s%n", ending, &used) == 1; endings += used)
        if (lp_has_ending(path, ending)) return true;
    return false;
}

int parse_options(const command *c, int count, char **arguments, options *out)
{
    lp_work_plane plane = lp_work_plane_defaults();
    *out = (options){ .error = lp_lux_defaults().error,
                      .height = plane.height,
                      .border = plane.border,
                      .spacing = plane.spacing,
                      .command = c->bit };
    for (int i = 0; i < count; i++) {
        const char *word = arguments[i], *equals = strchr(word, '=');
        if (word[0] != '-') {
            if (out->building)
                return bad_usage("there are two buildings, \"%s\" and \"%s\"; give one, and -o before an output",
                                 out->building, word);
            out->building = word;
            continue;
        }
        const option *o = find_option(word, equals ? (size_t)(equals - word) : strlen(word));
        if (!o || !(o->commands & c->bit) || (o->type == FLAG && equals))
            return bad_usage("%s has no option \"%s\"; see \"lumenplan %s --help\"", c->name, word, c->name);
        if (o->type != FLAG && !equals && ++i == count)
            return bad_usage("%s needs a value; give %s", o->name, o->value);
        int status = set_option(o, equals ? equals + 1 : arguments[i], out);
        if (status != EXIT_DONE) return status;
    }
    if (out->help) return EXIT_DONE;
    if (!out->building) return bad_usage("%s needs a building: lumenplan %s %s", c->name, c->name, c->usage);
    if (out->output && !ending_is_among(out->output, c->endings))
        return bad_usage("%s cannot write \"%s\"; give a name that ends in one of %s", c->name, out->output,
                         c->endings);
    if (out->sky && strcmp(out->sky, "none") != 0)
        return bad_usage("--sky: this version has no daylight; give none");
    return EXIT_DONE;
}
