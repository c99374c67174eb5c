// Lux to 2%, beside Radiance; and with ten times the lamps.
#include "bench.h"

enum { RUNS = 21, RADIANCE_RUNS = 7 };

typedef struct race {
    const char *name, *form, *building;
    double least;
} race;

FILE *open_or_end(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    MUST(file ? LP_OK : LP_FAIL(&fault, LP_IO_ERROR, "cannot open %s", path));
    return file;
}

void read_column(const char *path, int header_lines, int column, double *values)
{
    FILE *file = open_or_end(path, "r");
    char line[256], *rest;
    for (int i = -header_lines; i < MOST_SENSORS && (rest = fgets(line, sizeof line, file)); i++)
        for (int k = 0; i >= 0 && k <= column; k++) values[i] = strtod(rest, &rest);
    (void)fclose(file);
}

static double rms_error(const double *lux, const double *reference, int count)
{
    double squares = 0, counted = 0;
    for (int i = 0; i < count; i++) {
        squares += reference[i] > 0 ? pow(lux[i] / reference[i] - 1, 2) : 0;
        counted += reference[i] > 0;
    }
    return sqrt(squares / counted);
}

double time_lux(const lp_scene *scene, const lp_sensors *sensors, double error, uint64_t seed, double *lux)
{
    lp_lux_options options = lp_lux_defaults();
    lp_reading readings[MOST_SENSORS];
    lp_plan *plan;
    options.error = error;
    options.seed = seed;
    double start = cpu_seconds();
    MUST(lp_plan_create_for_lux(scene, &plan, &fault));
    MUST(lp_lux_at(plan, sensors->items, sensors->count, &options, readings, NULL, &fault));
    lp_plan_destroy(plan);
    for (int k = 0; k < sensors->count; k++) lux[k] = readings[k].lux;
    return cpu_seconds() - start;
}

double time_seeds(const char *name, const lp_scene *scene, const lp_sensors *sensors, const double *reference,
                  int runs)
{
    double times[RUNS], errors[RUNS], lux[MOST_SENSORS];
    for (int i = 0; i < runs; i++) {
        times[i] = time_lux(scene, sensors, 0.02, (uint64_t)i, lux);
        errors[i] = rms_error(lux, reference, sensors->count);
    }
    double seconds = median(times, runs), error = median(errors, runs);
    printf("  %-12s %7.1f ms; %.2f%% RMS (worst %.2f%%)\n", name, 1e3 * seconds, 100 * error,
           100 * errors[runs - 1]);
    return seconds;
}

// The fastest settings that a search found for 2%. Returns how many words.
static int read_settings(const char *name, char *line, int size, const char **words)
{
    FILE *file = open_or_end(LUX_DIR "radiance.tsv", "r");
    while (fgets(line, size, file) && strncmp(line, name, strlen(name)) != 0) continue;
    (void)fclose(file);
    int count = 0;
    for (char *rest, *word = strtok_r(strrchr(line, '\t'), "\t \n", &rest); word;
         word = strtok_r(NULL, " \n", &rest))
        words[count++] = word;
    return count;
}

void write_radiance_points(const lp_sensors *sensors)
{
    FILE *points = open_or_end("points.txt", "w");
    for (const lp_sensor *s = sensors->items; s < sensors->items + sensors->count; s++)
        (void)fprintf(points, "%g %g %g %g %g %g\n", s->position.x, -s->position.z, s->position.y, s->normal.x,
                      -s->normal.z, s->normal.y);
    (void)fclose(points);
}

double time_radiance(const char *folder, const char *name, const char *building, const lp_sensors *sensors,
                     const double *reference)
{
    char oconv[4200], rtrace[4200], line[256];
    (void)snprintf(oconv, sizeof oconv, "%s/oconv", folder);
    (void)snprintf(rtrace, sizeof rtrace, "%s/rtrace", folder);
    run_program((const char *[]){ LUMENPLAN, "convert", building, "-o", "case.rad", "--quiet", NULL }, NULL, NULL,
                1);
    run_program((const char *[]){ oconv, "case.rad", NULL }, NULL, "case.oct", 1);
    write_radiance_points(sensors);
    const char *command[40] = { rtrace, "-I", "-h" };
    command[3 + read_settings(name, line, sizeof line, command + 3)] = "case.oct";
    usage idle = run_program(command, NULL, NULL, RADIANCE_RUNS),
          whole = run_program(command, "points.txt", "radiance.txt", 1);
    if (whole.cpu < 3) whole = run_program(command, "points.txt", "radiance.txt", RADIANCE_RUNS);
    double lux[MOST_SENSORS] = { 0 };
    read_column("radiance.txt", 0, 1, lux);
    for (int i = 0; i < sensors->count; i++) lux[i] *= 179;
    printf("  %-12s %7.1f ms; %.2f%% RMS. Whole process %.1f ms\n", "Radiance", 1e3 * (whole.cpu - idle.cpu),
           100 * rms_error(lux, reference, sensors->count), 1e3 * whole.cpu);
    return whole.cpu - idle.cpu;
}

// Returns how many times as long Radiance takes.
static double run_race(const race *r, const char *radiance)
{
    char building[4200], points[4200], answers[4200];
    (void)snprintf(building, sizeof building, LUX_DIR "%s.%s.json", r->name, r->form);
    (void)snprintf(points, sizeof points, LUX_DIR "%s.sensors", r->building);
    (void)snprintf(answers, sizeof answers, LUX_DIR "%s.tsv", r->name);
    lp_scene *scene;
    lp_sensors sensors;
    double reference[MOST_SENSORS] = { 0 }, ratio = 0;
    MUST(lp_scene_load(building, NULL, &scene, &fault));
    MUST(lp_sensors_load(points, NULL, NULL, &sensors, &fault));
    double at_sun_s_edge[MOST_SENSORS] = { 0 };
    read_column(answers, 1, 3, reference);
    if (strstr(r->name, "clear")) read_column(answers, 1, 5, at_sun_s_edge);
    for (int i = 0; i < sensors.count; i++) reference[i] *= 1 - at_sun_s_edge[i];
    usage whole = run_program(
        (const char *[]){ LUMENPLAN, "lux", building, "--sensors", points, "--threads", "1", "--quiet", NULL },
        NULL, NULL, RUNS);
    printf("%s, as a %s, to 2%% on one thread. Whole process %.1f ms\n", r->name, r->form, 1e3 * whole.cpu);
    double seconds = time_seeds("lumenplan", scene, &sensors, reference, RUNS);
    if (radiance)
        judge("against Radiance",
              ratio = time_radiance(radiance, r->name, building, &sensors, reference) / seconds, "x", true,
              r->least);
    lp_bytes_free(&sensors.storage);
    lp_scene_destroy(scene);
    return ratio;
}

static void run_races(const char *what, const race *races, int count, double target, const char *radiance)
{
    double product = 1;
    for (int i = 0; i < count; i++) product *= run_race(&races[i], radiance);
    if (radiance)
        judge(what, pow(product, 1.0 / count), "x", true, target);
    else
        puts("  Skipped Radiance: give the folder of its programs.");
}

void bench_radiance(const char *radiance)
{
    static const race bulbs = { "flat-bulbs", "plan", "flat", 10 };
    static const race electric[] = { { "shoebox-electric", "mesh", "shoebox", 5 },
                                     { "flat-electric", "mesh", "flat", 5 },
                                     { "office-electric", "mesh", "office", 5 } };
    static const race by_day[] = {
        { "shoebox-overcast", "mesh", "shoebox", 25 }, { "shoebox-clear", "mesh", "shoebox", 25 },
        { "flat-overcast", "mesh", "flat", 25 },       { "flat-clear", "mesh", "flat", 25 },
        { "office-overcast", "mesh", "office", 25 },   { "office-clear", "mesh", "office", 25 }
    };
    run_race(&bulbs, radiance);
    run_races("the three electric cases, geometric mean", electric, LP_COUNT(electric), 10, radiance);
    run_races("the six daylight cases, geometric mean", by_day, LP_COUNT(by_day), 50, radiance);
}

// A floor of 40 x 25 m with columns and screens. Each count of panels gives the same flux.
static double time_panels(int columns, int rows, const lp_sensors *sensors)
{
    FILE *file = open_or_end("floor.json", "w");
    (void)fputs("{\"lumenplan\": 1, \"levels\": [{\"height\": 3.2, \"rooms\": [{\"id\": \"r\", \"outline\": [[0, "
                "0], [40, 0], [40, 25], [0, 25]]}], \"bodies\": [",
                file);
    for (int i = 0; i < 48; i++) {
        int column = i % 8, row = i / 8;
        double x = 3.1 + 4.4 * column, z = 2.1 + 3.9 * row, width = i % 3 ? 2.5 : 0.4, depth = i % 3 ? 0.05 : 0.4;
        (void)fprintf(file, "%s{\"outline\": [[%g, %g], [%g, %g], [%g, %g], [%g, %g]], \"top\": %g}",
                      i ? ", " : "", x, z, x + width, z, x + width, z + depth, x, z + depth, i % 3 ? 1.5 : 3.2);
    }
    (void)fprintf(
        file,
        "]}], \"lights\": [{\"kind\": \"rect\", \"half_width\": 0.3, \"half_height\": 0.3, \"lumens\": %d, "
        "\"grid\": {\"room\": \"r\", \"columns\": %d, \"rows\": %d}}]}",
        480000 / (columns * rows), columns, rows);
    (void)fclose(file);
    lp_scene *scene;
    double converged[MOST_SENSORS];
    char name[32];
    MUST(lp_scene_load("floor.json", NULL, &scene, &fault));
    time_lux(scene, sensors, 0.003, 1000, converged);
    (void)snprintf(name, sizeof name, "%d panels", columns * rows);
    double seconds = time_seeds(name, scene, sensors, converged, RUNS);
    lp_scene_destroy(scene);
    return seconds;
}

void bench_many_lamps(void)
{
    enum { ACROSS = 16, COUNT = 160 };
    lp_sensor points[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int column = i % ACROSS, row = i / ACROSS;
        points[i] = (lp_sensor){ { 1.27 + 2.5 * column, 0.8, 1.23 + 2.5 * row }, { 0, 1, 0 } };
    }
    const lp_sensors sensors = { .items = points, .count = COUNT };
    puts("An office floor with 160 sensors, to 2% on one thread");
    double few = time_panels(10, 6, &sensors), many = time_panels(30, 20, &sensors);
    time_panels(100, 60, &sensors);
    judge("600 panels against 60", many / few, "x", false, 3);
}
