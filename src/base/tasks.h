// Running work through the host's task hook.
#ifndef LP_BASE_TASKS_H
#define LP_BASE_TASKS_H

#include "lumenplan/base.h"

typedef void lp_task(void *context, int index);

static inline void lp_run_tasks(const lp_tasks *tasks, int count, lp_task *task, void *context)
{
    if (tasks->run && count > 1)
        tasks->run(tasks, count, task, context);
    else
        for (int i = 0; i < count; i++) task(context, i);
}

#endif
