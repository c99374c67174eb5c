#include "cli/options.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef enum option_type { FLAG, TEXT, REPEATED, NUMBER, WHOLE, ANY_NUMBER } option_type;

typedef struct option {
    const char *name, *value;
    unsigned commands;
    option_type type;
    size_t offset;
    double min, max;
    const char *help;
} option;

#define LIT (PLAN | LUX | CONVERT | CHECK | RENDER | BAKE | VIEW)
#define SITED (LIT | SUN | YEAR)
#define ALL (SITED | MERGE | PROBE)
#define SOLVED (LUX | YEAR)
#define DRAWN (PLAN | LUX | SUN | MERGE)
#define AT(field) offsetof(options, field)

// The range of a site's figures is the scene's to check.
static const option table[] = {
    { "-o", "FILE", ALL, TEXT, AT(output), 0, 0,
      "write to a file, whose ending gives the format (also --output)" },
    { "--json", "", ALL & ~(CONVERT | RENDER | PROBE | BAKE | VIEW), FLAG, AT(json), 0, 0,
      "print the figures as JSON" },
    { "--weather", "FILE", SOLVED | RENDER | BAKE, TEXT, AT(weather), 0, 0, "take the sky from this EPW file" },
    { "--sensors", "FILE", SOLVED, TEXT, AT(sensors), 0, 0, "measure at these points: lines of x y z nx ny nz" },
    { "--error", "SHARE", SOLVED, NUMBER, AT(error), 0.0005, 0.5,
      "the RMS relative error to aim for (default 0.02)" },
    { "--error", "SHARE", RENDER, NUMBER, AT(error), 0.0005, 0.5,
      "the RMS relative error to aim for (default 0.05)" },
    { "--view", "VIEW", RENDER, TEXT, AT(view), 0, 0,
      "cutaway (the default), top, eye, eye:ROOM, a viewpoint, or X,Y,Z:X,Y,Z" },
    { "--size", "W[xH]", RENDER, TEXT, AT(size), 0, 0, "the picture's size in pixels (default 1280x720)" },
    { "--level", "ID", RENDER, TEXT, AT(level), 0, 0, "look at this level (default: the ground floor)" },
    { "--exposure", "STOPS", RENDER, NUMBER, AT(exposure), -30, 30,
      "fix it: at 0, 100 cd/m2 is near white; each stop doubles the brightness" },
    { "--false-color", "", RENDER, FLAG, AT(false_color), 0, 0, "show cd/m2 in bands of colour, with a legend" },
    { "--illuminance", "", RENDER, FLAG, AT(illuminance), 0, 0,
      "show the lux on each surface, in place of its luminance" },
    { "--layers", "DIR", RENDER, TEXT, AT(layers), 0, 0,
      "also write an HDR picture for each lamp, and one for daylight" },
    { "--until", "TIME", RENDER, TEXT, AT(until), 0, 0, "write numbered frames, from --time to this" },
    { "--every", "MINUTES", RENDER, NUMBER, AT(every), 0.01, 1e6, "the time between frames (default 15)" },
    { "--texel", "METRES", BAKE, NUMBER, AT(texel), 0.005, 10,
      "how far apart the lightmaps' texels are (default 0.05)" },
    { "--error", "SHARE", BAKE, NUMBER, AT(error), 0.0005, 0.5,
      "the RMS relative error to aim for (default 0.03)" },
    { "--texel", "METRES", VIEW, NUMBER, AT(texel), 0.005, 10,
      "how far apart the lightmaps' texels are (default 0.075)" },
    { "--error", "SHARE", VIEW, NUMBER, AT(error), 0.0005, 0.5,
      "the RMS relative error to aim for (default 0.07)" },
    { "--layers", "DIR", BAKE, TEXT, AT(layers), 0, 0, "also write an HDR atlas for each layer, and a manifest" },
    { "--exposure", "STOPS", BAKE, NUMBER, AT(exposure), -30, 30, "fix that of a .glb: at 0, 100 cd/m2 is white" },
    { "--points", "FILE", PROBE, TEXT, AT(points), 0, 0,
      "give the light at these: lines of x y z, and for volume nx ny nz" },
    { "--method", "NAME", PROBE, TEXT, AT(method), 0, 0, "at (the default), smooth, point, or volume" },
    { "--reach", "UNITS", PROBE, NUMBER, AT(reach), 0, 1e9,
      "how far down to look (default: in a bake 50; in a map 2048, or 8192 for point)" },
    { "--seconds", "TIME", PROBE, NUMBER, AT(seconds), 0, 1e9, "give the styles as they flicker at that time" },
    { "--styles", "FILE", PROBE, TEXT, AT(styles), 0, 0, "set these styles: lines of a style and its scale" },
    { "--on", "NAMES", PROBE, REPEATED, AT(on), 0, 0,
      "switch on lights by id, group or targetname (comma-separated, or all)" },
    { "--off", "NAMES", PROBE, REPEATED, AT(off), 0, 0, "switch them off; a name wins over all" },
    { "--height", "UNITS", PROBE, NUMBER, AT(height), -1e9, 1e9,
      "the picture looks down from there (default: the top)" },
    { "--exposure", "STOPS", PROBE, NUMBER, AT(exposure), -30, 30,
      "each doubles the picture's values (default 0)" },
    { "--height", "METRES", SOLVED, NUMBER, AT(height), 0, 1000,
      "the work plane's height above the floor (default 0.8; for a year, 0.76)" },
    { "--border", "METRES", SOLVED, NUMBER, AT(border), 0, 1000,
      "the band along the walls to leave out (default 0.5; for a year, 0.3)" },
    { "--spacing", "METRES", SOLVED, NUMBER, AT(spacing), 0.01, 1000,
      "the most between points (default: by the room's size; for a year, 0.6)" },
    { "--hours", "FROM-TO", YEAR, TEXT, AT(hours), 0, 0, "the hours of use, in standard time (default 8-18)" },
    { "--blinds", "SHARE", YEAR, NUMBER, AT(blinds), 0, 1, "what a closed blind passes, for sDA (default 0.05)" },
    { "--daylight-factor", "", LUX, FLAG, AT(daylight_factor), 0, 0, "give that: an overcast sky, and no lamps" },
    { "--shard", "I/N", SOLVED, TEXT, AT(shard), 0, 0, "do part I of N, for \"merge\" to finish" },
    { "--maintenance", "SHARE", LUX | CONVERT, NUMBER, AT(maintenance), 0.01, 1,
      "the maintenance factor, in place of the building's" },
    { "--level", "ID", PLAN | SOLVED | SUN, TEXT, AT(level), 0, 0, "draw or tabulate this level only" },
    { "--states", "FILE", SITED, TEXT, AT(states), 0, 0, "follow these Home Assistant states" },
    { "--on", "IDS", LIT, REPEATED, AT(on), 0, 0, "switch on lamps or groups (comma-separated, or all)" },
    { "--off", "IDS", LIT | YEAR, REPEATED, AT(off), 0, 0, "switch them off; a named id wins over all" },
    { "--assume-lamps", "", LIT, FLAG, AT(assume_lamps), 0, 0,
      "hang a lamp of 800 lumens in each room that has none" },
    { "--clear-glass", "", PLAN | CONVERT, FLAG, AT(clear_glass), 0, 0,
      "let light through glass between two rooms" },
    { "--time", "TIME", LIT | SUN, TEXT, AT(time), 0, 0,
      "such as 2027-06-21T14:30+02:00; with no offset, the site's clock" },
    { "--timezone", "ZONE", LIT | SUN, TEXT, AT(timezone), 0, 0, "the site's, such as Europe/Paris" },
    { "--latitude", "DEGREES", SITED, ANY_NUMBER, AT(latitude), 0, 0, "the site's; north is positive" },
    { "--longitude", "DEGREES", SITED, ANY_NUMBER, AT(longitude), 0, 0, "the site's; east is positive" },
    { "--heading", "DEGREES", SITED, ANY_NUMBER, AT(heading), 0, 0, "the compass bearing of the top of the page" },
    { "--sky", "MODEL", LIT | SUN, TEXT, AT(sky), 0, 0, "none, clear, overcast, perez, or cie1 to cie15" },
    { "--sky-lux", "LUX", LIT, NUMBER, AT(sky_lux), 0, 1e6, "what the sky gives level ground" },
    { "--sun-lux", "LUX", LIT, NUMBER, AT(sun_lux), 0, 1e6, "what the sun gives a surface that faces it" },
    { "--theme", "dark|light", DRAWN, TEXT, AT(theme), 0, 0, "the picture's colours (default dark)" },
    { "--size", "W[xH]", DRAWN | PROBE, TEXT, AT(size), 0, 0,
      "the picture's size in pixels (default: up to 1600 a side)" },
    { "--crop", "X0,Z0,X1,Z1", DRAWN, TEXT, AT(crop), 0, 0, "zoom in on this part of the plan, in metres" },
    { "--seed", "N", SITED, WHOLE, AT(seed), 0, 0x1p53, "which random numbers to use (default 0)" },
    { "--threads", "N", ALL, WHOLE, AT(threads), 1, 1024, "how many threads to use (default: one a processor)" },
    { "--quiet", "", ALL, FLAG, AT(quiet), 0, 0, "print no notices and no progress" },
    { "--help", "", ALL, FLAG, AT(help), 0, 0, "print this" },
};

static const option *const table_end = table + sizeof table / sizeof *table;

#define VIEW_ERROR 0.07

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
    case ANY_NUMBER:
        *(double *)field = strtod(value, &end);
        if (end == value || *end || !(fabs(*(double *)field) < DBL_MAX))
            return bad_input("%s: \"%s\" is not a number; give decimal degrees, such as -41.25", o->name, value);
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

static const option *find_option(const command *c, const char *name, size_t length)
{
    if (strncmp(name, "--output", length) == 0 && length == strlen("--output")) return table;
    if (strcmp(name, "-h") == 0) return table_end - 1;
    for (const option *o = table; o < table_end; o++)
        if (o->commands & c->bit && strlen(o->name) == length && strncmp(o->name, name, length) == 0) return o;
    return NULL;
}

static bool ending_is_among(const char *path, const char *endings)
{
    char ending[8];
    for (int used; sscanf(endings, "%7s%n", ending, &used) == 1; endings += used)
        if (lp_has_ending(path, ending)) return true;
    return false;
}

int check_output(const command *c, const options *o)
{
    if (!o->output || o->shard || ending_is_among(o->output, c->endings)) return EXIT_DONE;
    return bad_usage("%s cannot write \"%s\"; give a name that ends in one of %s", c->name, o->output, c->endings);
}

static int take_file(const char *word, options *out)
{
    add_line(out->command == MERGE ? &out->files : &out->words, "%s", word);
    if (out->command == MERGE) return EXIT_DONE;
    if (out->building)
        return bad_usage("there are two buildings, \"%s\" and \"%s\"; give one, and -o before an output",
                         out->building, word);
    out->building = word;
    return EXIT_DONE;
}

int parse_options(const command *c, int count, char **arguments, options *out)
{
    *out = (options){ .error = c->bit == RENDER ? lp_picture_defaults().solver.error
                               : c->bit == BAKE ? lp_bake_defaults().solver.error
                               : c->bit == VIEW ? VIEW_ERROR
                                                : lp_lux_defaults().error,
                      .command = c->bit };
    out->height = out->border = out->spacing = out->blinds = out->exposure = out->every = out->reach =
        out->seconds = out->texel = LP_UNSET;
    out->latitude = out->longitude = out->heading = out->sky_lux = out->sun_lux = LP_UNSET;
    for (int i = 0, status; i < count; i++) {
        const char *word = arguments[i], *equals = strchr(word, '=');
        if (word[0] != '-') {
            if ((status = take_file(word, out)) != EXIT_DONE) return status;
            continue;
        }
        const option *o = find_option(c, word, equals ? (size_t)(equals - word) : strlen(word));
        if (!o || (o->type == FLAG && equals))
            return bad_usage("%s has no option \"%s\"; see \"lumenplan %s --help\"", c->name, word, c->name);
        if (o->type != FLAG && !equals && ++i == count)
            return bad_usage("%s needs a value; give %s", o->name, o->value);
        const char *value = equals ? equals + 1 : arguments[i];
        if ((status = set_option(o, value, out)) != EXIT_DONE) return status;
        if (o->offset != AT(output) && o->offset != AT(shard) && o->offset != AT(threads) &&
            o->offset != AT(quiet))
            add_line(&out->words, "%s%s%s", o->name, o->type == FLAG ? "" : "=", o->type == FLAG ? "" : value);
    }
    if (out->help) return EXIT_DONE;
    if (c->bit != SUN && !out->building && out->files.count == 0)
        return bad_usage("%s needs %s: lumenplan %s %s", c->name,
                         c->bit == MERGE   ? "the shards' parts"
                         : c->bit == PROBE ? "a world"
                                           : "a building",
                         c->name, c->usage);
    return check_output(c, out);
}

void free_options(options *o)
{
    free_lines(&o->words);
    free_lines(&o->files);
}
