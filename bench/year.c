// A year of daylight, beside Radiance's two-phase method; and with ten times the sensors.
#include "bench.h"

#define SHOEBOX LUX_DIR "shoebox-clear.plan.json"
#define WEATHER CASES_DIR "/weather/chicago_ohare_tmy3.epw"

enum { RUNS = 11, HOURS = 8760 };

static double points_off(const double *autonomy, int count)
{
    double reference[MOST_SENSORS], squares = 0;
    read_column(LUX_DIR "shoebox-annual-chicago.tsv", 1, 4, reference);
    for (int i = 0; i < count; i++) squares += pow(autonomy[i] - reference[i], 2) / count;
    return sqrt(squares);
}

// From a loaded scene, with the reading of the weather.
static double time_year(const lp_scene *scene, const lp_sensors *sensors, uint64_t seed, double *off)
{
    lp_lux_options options = lp_lux_defaults();
    lp_year_rules rules = lp_year_defaults();
    lp_year_reading readings[MOST_SENSORS];
    lp_weather weather;
    lp_plan *plan;
    double autonomy[MOST_SENSORS], start = cpu_seconds();
    options.seed = seed;
    MUST(lp_weather_load(WEATHER, NULL, NULL, &weather, &fault));
    MUST(lp_plan_create_for_lux(scene, &plan, &fault));
    MUST(lp_year_at(plan, &weather, sensors->items, sensors->count, &rules, &options, readings, &fault));
    lp_plan_destroy(plan);
    lp_weather_free(&weather);
    double seconds = cpu_seconds() - start;
    for (int i = 0; i < sensors->count; i++) autonomy[i] = readings[i].da300;
    *off = points_off(autonomy, sensors->count);
    return seconds;
}

// `words[0]` is one of Radiance's programs.
static double run_radiance(const char *folder, const char **words, const char *input, const char *output)
{
    char path[4200];
    (void)snprintf(path, sizeof path, "%s/%s", folder, words[0]);
    words[0] = path;
    return run_program(words, input, output, 3).cpu;
}

static double read_autonomy(const char *path, int count)
{
    static float rgb[HOURS][3];
    double autonomy[MOST_SENSORS] = { 0 };
    char line[256];
    FILE *file = open_or_end(path, "rb");
    while (fgets(line, sizeof line, file) && *line != '\n') continue;
    for (int i = 0; i < count && fread(rgb, sizeof rgb, 1, file) == 1; i++)
        for (int h = 0; h < HOURS; h++)
            autonomy[i] +=
                (h % 24 >= 8 && h % 24 < 18 && 47.4 * rgb[h][0] + 119.9 * rgb[h][1] + 11.6 * rgb[h][2] >= 300) /
                36.5;
    (void)fclose(file);
    return points_off(autonomy, count);
}

static double time_two_phases(const char *folder, const lp_sensors *sensors)
{
    const char *building = LUX_DIR "shoebox-clear.mesh.json";
    run_program(
        (const char *[]){ LUMENPLAN, "convert", building, "--sky", "none", "-o", "year.rad", "--quiet", NULL },
        NULL, NULL, 1);
    FILE *scene = open_or_end("year.rad", "a");
    (void)fputs(
        "void glow sky 0 0 4 1 1 1 0\nsky source above 0 0 4 0 0 1 180\nsky source below 0 0 4 0 0 -1 180\n",
        scene);
    (void)fclose(scene);
    write_radiance_points(sensors);
    char count[16];
    (void)snprintf(count, sizeof count, "%d", sensors->count);
    run_radiance(folder, (const char *[]){ "oconv", "year.rad", NULL }, NULL, "year.oct");
    run_radiance(folder, (const char *[]){ "epw2wea", WEATHER, "year.wea", NULL }, NULL, NULL);
    double seconds =
        run_radiance(folder, (const char *[]){ "rcontrib", "-I+",  "-y",           count,      "-ab",  "6",
                                               "-ad",      "4096", "-lw",          "2.44e-4",  "-faf", "-e",
                                               "MF:1",     "-f",   "reinhart.cal", "-b",       "rbin", "-bn",
                                               "Nrbins",   "-m",   "sky",          "year.oct", NULL },
                     "points.txt", "room.mtx");
    seconds +=
        run_radiance(folder, (const char *[]){ "gendaymtx", "-m", "1", "-of", "year.wea", NULL }, NULL, "sky.mtx");
    seconds += run_radiance(folder, (const char *[]){ "dctimestep", "-of", "room.mtx", "sky.mtx", NULL }, NULL,
                            "lux.mtx");
    printf("  %-12s %7.1f ms; da300 %.1f points RMS\n", "Radiance", 1e3 * seconds,
           read_autonomy("lux.mtx", sensors->count));
    return seconds;
}

static usage run_year(const char *building, const char *sensors, int times)
{
    const char *weather = WEATHER;
    return run_program((const char *[]){ LUMENPLAN, "year", building, "--weather", weather, "--threads", "1",
                                         "--quiet", sensors ? "--sensors" : NULL, sensors, NULL },
                       NULL, NULL, times);
}

void bench_year(const char *radiance)
{
    lp_scene *scene;
    lp_sensors sensors;
    double times[RUNS], offs[RUNS];
    MUST(lp_scene_load(SHOEBOX, NULL, &scene, &fault));
    MUST(lp_sensors_load(LUX_DIR "shoebox.sensors", NULL, NULL, &sensors, &fault));
    printf("The shoebox's year, on one thread. Whole process %.1f ms\n",
           1e3 * run_year(SHOEBOX, LUX_DIR "shoebox.sensors", RUNS).cpu);
    for (int i = 0; i < RUNS; i++) times[i] = time_year(scene, &sensors, (uint64_t)i, &offs[i]);
    double seconds = median(times, RUNS);
    printf("  %-12s %7.1f ms; da300 %.1f points RMS\n", "lumenplan", 1e3 * seconds, median(offs, RUNS));
    if (radiance) judge("against Radiance", time_two_phases(radiance, &sensors) / seconds, "x", true, 10);
    lp_bytes_free(&sensors.storage);
    lp_scene_destroy(scene);
}

static usage year_on_grid(int columns, int rows)
{
    FILE *file = open_or_end("grid.txt", "w");
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            (void)fprintf(file, "%g 0.8 %g 0 1 0\n", 40 * (column + 0.5) / columns, -25 * (row + 0.5) / rows);
    (void)fclose(file);
    usage used = run_year(LUX_DIR "office-clear.mesh.json", "grid.txt", 1);
    printf("  %6d sensors: %.2f s, %.0f MB\n", columns * rows, used.cpu, used.megabytes);
    return used;
}

void bench_large_year(void)
{
    puts("A year on the office floor, whole process, on one thread");
    usage few = year_on_grid(100, 50), many = year_on_grid(250, 200);
    judge("50,000 sensors against 5,000", many.cpu / few.cpu, "x", false, 10);
    judge("their memory", many.megabytes, " MB", false, 1000);
}
