// Usage: lumenplan_bench [FOLDER WITH RADIANCE'S PROGRAMS]
// They need RAYPATH to be set. This works in a folder of its own under /tmp, and exits with 1 if a target is
// missed.
#include "bench.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

lp_error fault;
static int misses;

void must(lp_status status, const char *call)
{
    if (status == LP_OK) return;
    printf("%s: %s\n", call, fault.text);
    exit(2);
}

static double seconds_on(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double cpu_seconds(void)
{
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, compare);
    return values[count / 2];
}

usage run_program(const char *const *arguments, const char *input, const char *output, int times)
{
    double cpu[32], wall[32], megabytes[32];
    for (int i = 0; i < times; i++) {
        double start = seconds_on(CLOCK_MONOTONIC);
        pid_t child = fork();
        if (child == 0) {
            int in = open(input ? input : "/dev/null", O_RDONLY),
                out = open(output ? output : "/dev/null", O_WRONLY | O_CREAT | O_TRUNC, 0666);
            if (in >= 0 && out >= 0 && dup2(in, STDIN_FILENO) >= 0 && dup2(out, STDOUT_FILENO) >= 0)
                execv(arguments[0], (char *const *)arguments);
            _exit(127);
        }
        int status = 1;
        struct rusage used = { 0 };
        wait4(child, &status, 0, &used);
        MUST(status == 0 ? LP_OK : LP_FAIL(&fault, LP_IO_ERROR, "%s failed", arguments[0]));
        wall[i] = seconds_on(CLOCK_MONOTONIC) - start;
        cpu[i] = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                 1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
        megabytes[i] = (double)used.ru_maxrss * 1024 / 1e6;
    }
    return (usage){ median(cpu, times), median(wall, times), median(megabytes, times) };
}

void judge(const char *what, double figure, const char *unit, bool at_least, double target)
{
    bool met = at_least ? figure >= target : figure <= target;
    misses += !met;
    printf("  => %s: %.4g%s (target: at %s %g%s) %s\n", what, figure, unit, at_least ? "least" : "most", target,
           unit, met ? "met" : "MISSED");
}

static bool is_wanted(const char *name)
{
    const char *only = getenv("ONLY");
    return !only || strstr(name, only);
}

#define PART(name, ...) (is_wanted(#name) ? name(__VA_ARGS__) : (void)0)

int main(int argc, char **argv)
{
    char *radiance = argc > 1 ? realpath(argv[1], NULL) : NULL, folder[] = "/tmp/lumenplan-bench-XXXXXX";
    if ((argc > 1 && !radiance) || !mkdtemp(folder) || chdir(folder) != 0) {
        perror(argc > 1 ? argv[1] : folder);
        return 2;
    }
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    // A child's peak memory counts from its parent's, so those that measure it go first.
    PART(bench_large_plans, );
    PART(bench_threads, );
    PART(bench_mesh_memory, );
    // CGAL slows down on a heap that the large meshes have been through.
    if (access(CASES_DIR, R_OK) == 0) {
        PART(bench_large_year, );
        PART(bench_layers, );
        PART(bench_baked_home, );
        PART(bench_homes, );
        PART(bench_visibility, );
        PART(bench_houseplan, );
        PART(bench_worlds, );
        PART(bench_balls, );
        PART(bench_radiance, radiance);
        PART(bench_baked_flat, radiance);
        PART(bench_year, radiance);
    } else {
        puts("Skipped the comparisons: " CASES_DIR " is not there.");
    }
    PART(bench_form_factor, );
    PART(bench_many_lamps, );
    PART(bench_mesh_speed, );
    run_program((const char *[]){ "/bin/rm", "-r", folder, NULL }, NULL, NULL, 1);
    free(radiance);
    return misses > 0;
}
