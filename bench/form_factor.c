// The panel kernel at each width: barn doors, horizon, form factor and the choice of a shadow ray's end.
#include "base/hash.h"
#include "bench.h"
#include "solve/wave.h"

enum { RUNS = 21, WAVES = 400 };

static lp_float3 any_point(uint64_t *stream, float reach)
{
    return (lp_float3){ reach * (2 * lp_random(stream) - 1), reach * (2 * lp_random(stream) - 1),
                        reach * (2 * lp_random(stream) - 1) };
}

// Receivers all round a panel, facing every way, so that many have a horizon across it.
static void fill(lp_panel_links *p)
{
    uint64_t stream = 1;
    for (int i = 0; i < LP_WAVE; i++) {
        lp_column_set(&p->links.wave.origin, i, any_point(&stream, 2));
        lp_column_set(&p->links.normal, i, lp_narrow(lp_unit3(lp_widen(any_point(&stream, 1)))));
        lp_column_set(&p->links.axis, i, (lp_float3){ 0, -1, 0 });
        lp_column_set(&p->right, i, (lp_float3){ 1, 0, 0 });
        for (int k = 0; k < 2; k++) p->low[k][i] = -(p->half[k][i] = p->high[k][i] = 0.3F);
    }
    p->links.wave.count = LP_WAVE;
}

static double time_kernel(const lp_kernels *kernels)
{
    static lp_panel_links panels;
    double times[RUNS];
    fill(&panels);
    for (int run = 0; run < RUNS; run++) {
        double start = cpu_seconds();
        for (int i = 0; i < WAVES; i++) {
            panels.links.emitter = (lp_column3){ 0 }; // the kernel writes over it
            kernels->shine_panels(&panels);
        }
        times[run] = (cpu_seconds() - start) / (WAVES * LP_WAVE);
    }
    double seconds = median(times, RUNS);
    printf("  %2d lanes %6.2f ns\n", kernels->lanes, 1e9 * seconds);
    return seconds;
}

void bench_form_factor(void)
{
    puts("One form factor, clipped to the horizon");
    double one = time_kernel(lp_choose_kernels(1));
    time_kernel(lp_choose_kernels(4));
    if (lp_choose_kernels(8)->lanes == 8)
        judge("AVX2 against one lane", one / time_kernel(lp_choose_kernels(8)), "x", true, 5);
    if (lp_choose_kernels(16)->lanes == 16)
        judge("AVX-512 against one lane", one / time_kernel(lp_choose_kernels(16)), "x", true, 8);
}
