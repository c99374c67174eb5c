#include "bench.h"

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
