#include "bench.h"
#include "light/pane.h"

#define FLAT SOURCE_DIR "/tests/data/flat-bulbs.plan.json"
#define SENSORS SOURCE_DIR "/tests/data/flat.sensors"
#define REFERENCE SOURCE_DIR "/tests/data/flat-bulbs.tsv"

enum { COUNT = 143, RUNS = 21 };

static FILE *open_or_end(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    MUST(file ? LP_OK : LP_FAIL(&fault, LP_IO_ERROR, "cannot open %s", path));
    return file;
}

// One number from each line, after that many others.
static void read_column(const char *path, int header_lines, int column, double *values)
{
    FILE *file = open_or_end(path, "r");
    char line[256], *rest;
    for (int i = -header_lines; i < COUNT && (rest = fgets(line, sizeof line, file)); i++)
        for (int k = 0; i >= 0 && k <= column; k++) values[i] = strtod(rest, &rest);
    (void)fclose(file);
}

static double rms_error(const double *lux)
{
    double reference[COUNT] = { 0 }, squares = 0;
    read_column(REFERENCE, 1, 3, reference);
    for (int i = 0; i < COUNT; i++) squares += pow(lux[i] / reference[i] - 1, 2);
    return sqrt(squares / COUNT);
}

// The same flat as a few large polygons, which suit Radiance better than our shell would. Radiance's watts stand
// for lumens.
static void write_radiance_scene(const lp_scene *scene)
{
    static char vertices[4096][64];
    FILE *in = open_or_end(CASES_DIR "/lux/flat.obj", "r"), *out = open_or_end("flat.rad", "w");
    const char *const matt[][2] = { { "floor", "floor" },       { "wall", "wall" },
                                    { "ceiling", "ceiling" },   { "reveal", "wall" },
                                    { "exterior", "wall" },     { "furniture", "furniture" },
                                    { "panel_body", "ceiling" } };
    for (int i = 0; i < LP_COUNT(matt); i++) {
        double r = lp_material_factor(scene, matt[i][1]);
        (void)fprintf(out, "void plastic %s 0 0 5 %g %g %g 0 0\n", matt[i][0], r, r, r);
    }
    double t = lp_pane_transmissivity(lp_material_factor(scene, "glass"));
    (void)fprintf(out, "void glass glass 0 0 3 %g %g %g\n", t, t, t);
    char line[256], material[64] = "wall";
    for (int count = 1, face = 0; fgets(line, sizeof line, in) && count < LP_COUNT(vertices);) {
        if (sscanf(line, "usemtl %63s", material) == 1) continue;
        count += line[1] == ' ' && sscanf(line, "v %63[^\n]", vertices[count]) == 1;
        long corners[16];
        int n = 0;
        for (char *rest = line + 1; line[0] == 'f' && n < 16 && (corners[n] = strtol(rest, &rest, 10)) > 0;) n++;
        if (n > 0) (void)fprintf(out, "%s polygon f%d 0 0 %d\n", material, face++, 3 * n);
        for (int i = 0; i < n; i++) (void)fprintf(out, " %s\n", vertices[corners[i]]);
    }
    for (lp_light_id id = { 0 }; lp_light_next(scene, &id);) {
        const lp_light_def *lamp = lp_light_get(scene, id);
        const double radius = 0.01, luminance = lamp->lumens / (4 * LP_PI * LP_PI * radius * radius);
        (void)fprintf(out, "void light %s 0 0 3 %g %g %g\n%s sphere bulb 0 0 4 %g %g %g %g\n", lamp->id, luminance,
                      luminance, luminance, lamp->id, lamp->position.x, lamp->position.y, lamp->position.z,
                      radius);
    }
    (void)fclose(in);
    (void)fclose(out);
}

// The fastest settings that a search found for 2%. Returns its CPU seconds, less start-up and reading.
static double time_radiance(const char *folder, const lp_scene *scene)
{
    char oconv[4200], rtrace[4200];
    (void)snprintf(oconv, sizeof oconv, "%s/oconv", folder);
    (void)snprintf(rtrace, sizeof rtrace, "%s/rtrace", folder);
    write_radiance_scene(scene);
    run_program((const char *[]){ oconv, "flat.rad", NULL }, NULL, "flat.oct", 1);
    const char *const command[] = { rtrace,   "-I",  "-h",  "-aa", "0",    "-ab",      "10",
                                    "-lr",    "-12", "-ad", "400", "-as",  "0",        "-lw",
                                    "0.0025", "-ds", "0.3", "-dt", "0.03", "flat.oct", NULL };
    usage idle = run_program(command, NULL, NULL, RUNS),
          whole = run_program(command, SENSORS, "radiance.txt", RUNS);
    double lux[COUNT] = { 0 };
    read_column("radiance.txt", 0, 1, lux);
    printf("  Radiance  %6.1f ms; %.2f%% RMS. Whole process %.1f ms\n", 1e3 * (whole.cpu - idle.cpu),
           100 * rms_error(lux), 1e3 * whole.cpu);
    return whole.cpu - idle.cpu;
}

void bench_flat(const char *radiance)
{
    lp_scene *scene;
    lp_sensors sensors;
    MUST(lp_scene_load(FLAT, NULL, &scene, &fault));
    MUST(lp_sensors_load(SENSORS, NULL, NULL, &sensors, &fault));
    lp_lux_options options = lp_lux_defaults();
    lp_lux_summary summary;
    double times[RUNS], errors[RUNS];
    for (int i = 0; i < RUNS; i++) {
        lp_plan *plan;
        lp_reading readings[COUNT];
        double lux[COUNT], start = cpu_seconds();
        options.seed = (uint64_t)i;
        MUST(lp_plan_create(scene, &plan, &fault));
        MUST(lp_lux_at(plan, sensors.items, COUNT, &options, readings, &summary, &fault));
        lp_plan_destroy(plan);
        times[i] = cpu_seconds() - start;
        for (int k = 0; k < COUNT; k++) lux[k] = readings[k].lux;
        errors[i] = rms_error(lux);
    }
    const char *flat = FLAT, *points = SENSORS;
    usage whole = run_program(
        (const char *[]){ LUMENPLAN, "lux", flat, "--sensors", points, "--threads", "1", "--quiet", NULL }, NULL,
        NULL, RUNS);
    double seconds = median(times, RUNS), error = median(errors, RUNS);
    printf("The flat under bulbs, to 2%%, on one thread and %d lanes\n  lumenplan %6.1f ms; %.2f%% RMS (worst "
           "%.2f%%). Whole process %.1f ms\n",
           summary.lanes, 1e3 * seconds, 100 * error, 100 * errors[RUNS - 1], 1e3 * whole.cpu);
    if (radiance)
        judge("against Radiance", time_radiance(radiance, scene) / seconds, "x", true, 10);
    else
        puts("  Skipped Radiance: give the folder of its programs.");
    lp_bytes_free(&sensors.storage);
    lp_scene_destroy(scene);
}

static void race_threads(const char *name, const char *building, const char *error)
{
    usage one = run_program(
        (const char *[]){ LUMENPLAN, "lux", building, "--error", error, "--threads", "1", "--quiet", NULL }, NULL,
        NULL, 3);
    usage two = run_program(
        (const char *[]){ LUMENPLAN, "lux", building, "--error", error, "--threads", "2", "--quiet", NULL }, NULL,
        NULL, 3);
    printf("lux by room, %s, --error %s, whole process\n  %.2f s on one thread, %.2f s on two; %.0f MB\n", name,
           error, one.wall, two.wall, two.megabytes);
    judge("two threads against one", one.wall / two.wall, "x", true, 1.8);
}

void bench_threads(void)
{
    write_rooms("large.json", 50, 40);
    race_threads("the example home", SOURCE_DIR "/examples/home.json", "0.001");
    race_threads("2,000 rooms and 10,000 lamps", "large.json", "0.02");
}
