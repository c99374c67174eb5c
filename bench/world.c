// The light at a point of a map, beside the games' walk down its tree.
#include "base/hash.h"
#include "bench.h"
#include "support/tree_walk.h"

enum { POINTS = 200000, RUNS = 7, WALK = 0, AT, POINT, SMOOTH, WAYS };

// In nanoseconds for each.
static double time_queries(int way, const lp_world *world, const tree *t, const lp_vec3 *points)
{
    lp_style table[256];
    float scales[256];
    lp_world_animate(world, 0, table, 256);
    for (int i = 0; i < 256; i++) scales[i] = table[i].scale;
    const lp_styles styles = { table, 256 };
    float sum = 0;
    double start = cpu_seconds();
    for (const lp_vec3 *p = points; p < points + POINTS; p++)
        sum += way == WALK ? walk_down(t, *p, 8192, scales).rgb[0]
                           : (way == AT      ? lp_world_at
                              : way == POINT ? lp_world_point
                                             : lp_world_smooth)(world, *p, LP_UNSET, styles)
                                 .r;
    return sum >= 0 ? (cpu_seconds() - start) * 1e9 / POINTS : 0;
}

void bench_worlds(void)
{
    lp_vec3 *points = calloc(POINTS, sizeof *points);
    double ratios[WAYS] = { 0 };
    uint64_t stream = 7;
    if (!points) abort();
    for (int map = 0; map < MAP_COUNT; map++) {
        char path[1024];
        (void)snprintf(path, sizeof path, CASES_DIR "/bsp/%s.bsp", map_names[map]);
        lp_world *world;
        double loading = cpu_seconds(), times[WAYS][RUNS], each[WAYS];
        MUST(lp_world_load(path, NULL, &world, &fault));
        loading = cpu_seconds() - loading;
        tree *t = open_tree(path);
        for (int i = 0; i < POINTS; i++)
            points[i] = open_place(t, (uint32_t)lp_random_bits(&stream),
                                   (lp_vec3){ lp_random(&stream), lp_random(&stream), lp_random(&stream) });
        for (int i = 0; i < RUNS * WAYS; i++) times[i % WAYS][i / WAYS] = time_queries(i % WAYS, world, t, points);
        for (int way = 0; way < WAYS; way++) {
            each[way] = median(times[way], RUNS);
            ratios[way] += log(each[WALK] / each[way]) / MAP_COUNT;
        }
        printf("%s: loads in %.0f ms; the walk %.0f ns, at %.0f, point %.0f, smooth %.0f\n", map_names[map],
               1e3 * loading, each[WALK], each[AT], each[POINT], each[SMOOTH]);
        close_tree(t);
        lp_world_destroy(world);
    }
    judge("the walk over at, geometric mean", exp(ratios[AT]), "x", true, 3);
    judge("the walk over point", exp(ratios[POINT]), "x", true, 2);
    free(points);
}
