// Shows the solver's progress on stderr, once a run has taken a second.
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "lumenplan/lux.h"

typedef struct meter {
    double next; // when to speak again
    bool on_terminal, line_is_open;
} meter;

meter start_meter(void);

// For lp_lux_options, with a meter as `user`.
bool show_progress(void *user, const lp_progress *progress);

void clear_progress(meter *m);

#endif
