#include "lumenplan/lux.h"

#include <omp.h>

static void run(const lp_tasks *self, int count, void (*task)(void *context, int index), void *context)
{
#pragma omp parallel for schedule(dynamic) num_threads(self->threads)
    for (int i = 0; i < count; i++) task(context, i);
}

lp_tasks lp_threads(int count)
{
    if (count <= 0) count = omp_get_num_procs();
    return (lp_tasks){ .run = count > 1 ? run : NULL, .threads = count };
}
