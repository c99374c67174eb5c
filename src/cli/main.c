#include "cli/commands.h"

#include <string.h>

static const command commands[] = {
    { "plan", PLAN, "BUILDING -o FILE.svg|png", "Draws the floor that each lamp and the sun light.",
      ".svg .png .json", run_plan },
    { "lux", LUX, "BUILDING [-o FILE.html|png|svg|csv|json]",
      "Gives lux by room or at sensors, with every bounce.", ".html .png .svg .csv .json", run_lux },
    { "sun", SUN, "[BUILDING] [-o FILE.svg|png|json]",
      "Gives the sun's position, rising and setting, or draws its paths.", ".svg .png .json", run_sun },
    { "year", YEAR, "BUILDING --weather FILE.epw [-o FILE.html|csv|json]",
      "Gives a year of daylight, by room or at sensors.", ".html .csv .json", run_year },
    { "render", RENDER, "BUILDING -o FILE.png|hdr", "Makes a picture, with every bounce.", ".png .hdr",
      run_render },
    { "bake", BAKE, "BUILDING -o FILE.lumen|glb", "Makes lightmaps with every bounce, and a layer for each lamp.",
      ".lumen .glb", run_bake },
    { "view", VIEW, "BUILDING|WORLD -o FILE.html", "Writes a live view to walk through, as one file.", ".html",
      run_view },
    { "probe", PROBE, "WORLD.lumen|bsp --points FILE | -o FILE.png",
      "Gives the light at points of a lightmapped world, or maps its floors.", ".csv .png", run_probe },
    { "merge", MERGE, "PARTS... [-o FILE]", "Finishes a run of lux or year from the parts that --shard wrote.",
      ".html .png .svg .csv .json", NULL },
    { "convert", CONVERT, "BUILDING -o FILE.json|rad", "Writes any building as a scene file, or for Radiance.",
      ".json .rad", run_convert },
    { "check", CHECK, "BUILDING [-o FILE.json|svg]",
      "Lists what was read, assumed and skipped, or draws polar curves.", ".json .svg", run_check },
};

static const command *const commands_end = commands + sizeof commands / sizeof *commands;

const command *find_command(const char *name)
{
    for (const command *c = commands; c < commands_end; c++)
        if (strcmp(c->name, name) == 0) return c;
    return NULL;
}

static void print_overview(FILE *to)
{
    (void)fputs("lumenplan gives the light in a building.\n\nUsage: lumenplan COMMAND BUILDING [OPTIONS]\n\n", to);
    for (const command *c = commands; c < commands_end; c++) (void)fprintf(to, "  %-8s %s\n", c->name, c->summary);
    (void)fputs("\nBUILDING is a scene file, a Sweet Home 3D home, a houseplan-card plan, a mesh, or an IES or "
                "LDT file.\n\"lumenplan "
                "COMMAND --help\" lists the options.\n",
                to);
}

static int run(int count, char **arguments)
{
    if (count == 0) {
        print_overview(stderr);
        return EXIT_BAD_USAGE;
    }
    const char *name = arguments[0];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_overview(stdout);
        return EXIT_DONE;
    }
    if (strcmp(name, "--version") == 0) {
        puts("lumenplan " LP_VERSION);
        return EXIT_DONE;
    }
    const command *c = find_command(name);
    if (!c) return bad_usage("there is no command \"%s\"; see \"lumenplan --help\"", name);
    options o;
    int status = parse_options(c, count - 1, arguments + 1, &o);
    if (status == EXIT_DONE && o.help)
        print_help(c, stdout);
    else if (status == EXIT_DONE)
        status = c->run ? with_building(&o, c->run) : run_merge(&o);
    free_options(&o);
    return status;
}

int main(int argc, char **argv)
{
    int status = run(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        return bad_input("the output could not be written; check where it goes");
    return status;
}
