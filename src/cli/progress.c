#include "cli/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

meter start_meter(void)
{
    return (meter){ .next = now() + 1, .on_terminal = isatty(STDERR_FILENO) };
}

// A terminal gets one line that changes; a log gets a new one now and then.
bool show_progress(void *user, const lp_progress *progress)
{
    meter *m = user;
    if (now() < m->next) return true;
    m->next = now() + (m->on_terminal ? 0.2 : 2);
    (void)fprintf(stderr, "%ssolving: round %d, %3.0f%%", m->on_terminal ? "\r" : "", progress->round,
                  100 * progress->fraction);
    if (progress->error >= 0) (void)fprintf(stderr, "; error so far %.2f%%", 100 * progress->error);
    (void)fputs(m->on_terminal ? "\033[K" : "\n", stderr);
    m->line_is_open = m->on_terminal;
    return true;
}

void clear_progress(meter *m)
{
    if (m->line_is_open) (void)fputs("\r\033[K", stderr);
    m->line_is_open = false;
}
