#include "base/hash.h"
#include "base/polygon.h"
#include "bench.h"
#include "cgal_peer.h"
#include "formats/houseplan.h"

// houseplan-card 1.67 under Node 20 on one thread of an AMD EPYC: its barriers, sweeps and floor clips for the
// first floor.
#define CARD_SECONDS 0.767

enum { BATCHES = 9, QUERIES = 20000 };

// Fresh points, so that neither side's branches can be learnt by heart. Returns how many times faster lumenplan
// is.
static double race_on(const char *name)
{
    map_file map;
    lp_plan *plan;
    lp_region region;
    MUST(map_file_read(CASES_DIR, name, &map) ? LP_OK : LP_FAIL(&fault, LP_IO_ERROR, "no map %s", name));
    double start = cpu_seconds();
    lp_scene *scene = map_file_scene(&map);
    MUST(lp_plan_create(scene, &plan, &fault));
    double our_build = cpu_seconds() - start;
    cgal_peer *peer = cgal_open(&map);
    double their_build = cpu_seconds() - start - our_build;

    static lp_vec2 points[QUERIES];
    lp_level_id level = lp_level_find(scene, "map");
    lp_box box = lp_polygon_box(map.rings->points, map.rings->count);
    uint64_t stream = 1;
    double worst = 0;
    for (int i = 0; i < QUERIES;) {
        points[i].x = floor(box.min.x + lp_random(&stream) * (box.max.x - box.min.x));
        points[i].z = floor(box.min.z + lp_random(&stream) * (box.max.z - box.min.z));
        // Clear of the walls, where CGAL needs another call.
        MUST(lp_plan_see(plan, level, lp_scale(points[i], MAP_UNIT), 2 * MAP_UNIT, &region, &fault));
        if (region.area < 3.999 * LP_PI * MAP_UNIT * MAP_UNIT) continue;
        MUST(lp_plan_see(plan, level, lp_scale(points[i], MAP_UNIT), INFINITY, &region, &fault));
        if (i < 500)
            worst = lp_max(worst, fabs(region.area / (MAP_UNIT * MAP_UNIT) / cgal_see(peer, points[i], true) - 1));
        i++;
    }
    double ours[BATCHES], theirs[BATCHES];
    for (int batch = 0; batch < BATCHES; batch++) {
        start = cpu_seconds();
        for (int i = 0; i < QUERIES; i++)
            MUST(lp_plan_see(plan, level, lp_scale(points[i], MAP_UNIT), INFINITY, &region, &fault));
        ours[batch] = cpu_seconds() - start;
        for (int i = 0; i < QUERIES; i++) cgal_see(peer, points[i], false);
        theirs[batch] = cpu_seconds() - start - ours[batch];
    }
    double us = 1e6 * median(ours, BATCHES) / QUERIES, them = 1e6 * median(theirs, BATCHES) / QUERIES;
    printf("  %-7s %6.2f us a query; CGAL %7.2f us; %5.1fx. Set-up %.1f ms; CGAL %.1f ms. Areas agree to %.0e\n",
           name, us, them, them / us, 1e3 * our_build, 1e3 * their_build, worst);
    cgal_close(peer);
    lp_plan_destroy(plan);
    lp_scene_destroy(scene);
    map_file_free(&map);
    return them / us;
}

void bench_visibility(void)
{
    const char *const names[] = { "plan60", "arena", "aurora" };
    double product = 1, least = INFINITY;
    puts("Visibility, against CGAL's triangular expansion (Epick)");
    for (int i = 0; i < LP_COUNT(names); i++) {
        double ratio = race_on(names[i]);
        product *= ratio;
        least = lp_min(least, ratio);
    }
    judge("geometric mean", cbrt(product), "x", true, 12);
    judge("least", least, "x", true, 7);
}

void bench_houseplan(void)
{
    const char *path = CASES_DIR "/houseplan/large-house-60-lamps-thick.json";
    const lp_load_options options = { 0 };
    json_t *root;
    double times[31];
    MUST(lp_json_load(path, &options.allocator, &root, &fault));
    for (int i = 0; i < LP_COUNT(times); i++) {
        lp_scene *scene;
        lp_plan *plan;
        double start = cpu_seconds();
        MUST(lp_houseplan_import(root, NULL, &options, &scene, &fault));
        MUST(lp_plan_create(scene, &plan, &fault));
        times[i] = cpu_seconds() - start;
        lp_plan_destroy(plan);
        lp_scene_destroy(scene);
    }
    json_decref(root);
    double seconds = median(times, LP_COUNT(times));
    usage svg = run_program((const char *[]){ LUMENPLAN, "plan", path, "--quiet", "-o", "house.svg", NULL }, NULL,
                            NULL, 11);
    usage png = run_program((const char *[]){ LUMENPLAN, "plan", path, "--quiet", "-o", "house.png", NULL }, NULL,
                            NULL, 3);
    printf("A large houseplan-card plan: three floors and 74 lamps, from the parsed file\n  %.2f ms. Whole "
           "process: %.0f ms to SVG, %.0f ms to PNG\n",
           1e3 * seconds, 1e3 * svg.cpu, 1e3 * png.cpu);
    judge("against the card's recorded 767 ms for one floor and 62 lamps", CARD_SECONDS / seconds, "x", true, 100);
}

void bench_large_plans(void)
{
    const char *const outputs[] = { "rooms.svg", "rooms.png" };
    write_rooms("small.json", 20, 10);
    write_rooms("large.json", 50, 40);
    for (int i = 0; i < LP_COUNT(outputs); i++) {
        usage small =
            run_program((const char *[]){ LUMENPLAN, "plan", "small.json", "--quiet", "-o", outputs[i], NULL },
                        NULL, NULL, i ? 3 : 11);
        usage large =
            run_program((const char *[]){ LUMENPLAN, "plan", "large.json", "--quiet", "-o", outputs[i], NULL },
                        NULL, NULL, i ? 3 : 11);
        printf("plan -o %s, whole process\n  200 rooms and 1,000 lamps: %.0f ms. 2,000 rooms and 10,000 lamps: "
               "%.0f ms\n",
               outputs[i], 1e3 * small.cpu, 1e3 * large.cpu);
        judge("growth in time", large.cpu / small.cpu, "x", false, 13);
        judge("memory", large.megabytes, " MB", false, 200);
    }
}
