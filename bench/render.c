// Pictures and plans of Sweet Home 3D homes, as whole processes.
#include "bench.h"

#include <stb_image.h>

#define HOMES CASES_DIR "/sh3d/"

// Recorded CPU seconds of Sweet Home 3D 7's own renderer, for the same views at this size.
#define PEER_AT_NIGHT 20.0
#define PEER_BY_DAY 136.0

enum { WIDTH = 1024, HEIGHT = 576, MOST_WORDS = 24, SEEDS = 3 };

// Each list ends with NULL.
static usage render(const char *home, const char *const *view, const char *const *more)
{
    const char *words[MOST_WORDS] = { LUMENPLAN, "render", home, "--size", "1024x576", "--quiet" };
    int count = 6;
    while (*view) words[count++] = *view++;
    while (*more) words[count++] = *more++;
    return run_program(words, NULL, NULL, 1);
}

// Free it.
static double *read_luminance(const char *path)
{
    int width = 0, height = 0, channels;
    float *rgb = stbi_loadf(path, &width, &height, &channels, 3);
    double *out = calloc((size_t)WIDTH * HEIGHT, sizeof *out);
    if (!rgb || !out || width != WIDTH || height != HEIGHT) abort();
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        out[i] = 0.2126 * rgb[3 * i] + 0.7152 * rgb[3 * i + 1] + 0.0722 * rgb[3 * i + 2];
    stbi_image_free(rgb);
    return out;
}

// In percent: against each pixel, or a hundredth of the mean if that is more.
static double rms_error(const char *path, const double *converged)
{
    double *found = read_luminance(path), mean = 0, sum = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) mean += converged[i] / (WIDTH * HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        sum += pow((found[i] - converged[i]) / fmax(converged[i], mean / 100), 2);
    free(found);
    return 100 * sqrt(sum / (WIDTH * HEIGHT));
}

static void time_studio(const char *name, const char *const *view, double peer, double target)
{
    static const char *const seeds[SEEDS] = { "0", "1", "2" };
    const char *home = HOMES "eteks-studio.sh3d";
    usage slow =
        render(home, view, (const char *[]){ "--error", "0.01", "--seed", "99", "-o", "converged.hdr", NULL });
    double *converged = read_luminance("converged.hdr"), times[SEEDS], worst = 0;
    printf("eteks-studio, %s; converged in %.0f s\n", name, slow.cpu);
    for (int i = 0; i < SEEDS; i++) {
        times[i] =
            render(home, view, (const char *[]){ "--threads", "1", "--seed", seeds[i], "-o", "picture.png", NULL })
                .cpu;
        render(home, view, (const char *[]){ "--seed", seeds[i], "-o", "picture.hdr", NULL });
        double error = rms_error("picture.hdr", converged);
        printf("  seed %s: %.2f s, %.2f%% RMS\n", seeds[i], times[i], error);
        worst = fmax(worst, error);
    }
    free(converged);
    judge("its worst error", worst, "%", false, 5);
    judge("Sweet Home 3D's recorded time over ours", peer / median(times, SEEDS), "x", true, target);
}

void bench_layers(void)
{
    const char *home = HOMES "eteks-mezzanine-house.sh3d", *const view[] = { "--on", "all", "--threads",
                                                                             "1",    "-o",  "picture.png",
                                                                             NULL };
    usage one = render(home, view, (const char *[]){ NULL }),
          all = render(home, view, (const char *[]){ "--layers", "layers", NULL });
    printf("eteks-mezzanine-house: %.2f s, and with a layer for each lamp %.2f s\n", one.cpu, all.cpu);
    judge("layers over one picture", all.cpu / one.cpu, "x", false, 3);
    judge("their memory", all.megabytes, " MB", false, 1000);
}

void bench_homes(void)
{
    static const char *const homes[] = { HOMES "eteks-attic-house.sh3d", HOMES "eteks-bowwindow-flat.sh3d",
                                         HOMES "eteks-mezzanine-house.sh3d", HOMES "eteks-roundwall-flat.sh3d",
                                         HOMES "eteks-studio.sh3d" };
    double slowest = 0;
    for (size_t i = 0; i < sizeof homes / sizeof *homes; i++) {
        usage u = run_program(
            (const char *[]){ LUMENPLAN, "plan", homes[i], "--threads", "1", "--quiet", "-o", "home.svg", NULL },
            NULL, NULL, 9);
        printf("plan of %s: %.0f ms\n", strrchr(homes[i], '/') + 1, 1e3 * u.cpu);
        slowest = fmax(slowest, u.cpu);
    }
    judge("the slowest", 1e3 * slowest, " ms", false, 150);
    time_studio("one lamp at night",
                (const char *[]){ "--view", "aerial", "--off", "all", "--on",
                                  "light-2941edb2-7157-40f4-a677-5451420f2fe7", NULL },
                PEER_AT_NIGHT, 8);
    time_studio("by day",
                (const char *[]){ "--view", "aerial", "--off", "all", "--time", "2017-04-06T08:00", NULL },
                PEER_BY_DAY, 30);
}
