// A polygon with holes, and points in it with the area that each sees. The benchmarks read these too.
#ifndef TESTS_MAP_FILE_H
#define TESTS_MAP_FILE_H

#include "lumenplan/scene.h"

// In metres: one step of the plan's grid, so that every coincidence in a map stays exact.
#define MAP_UNIT 1e-4

typedef struct map_query {
    bool ordinary; // not on a wall, nor in line with one
    lp_vec2 at;
    double area;
} map_query;

// In the map's own units. The first ring is the outer one.
typedef struct map_file {
    lp_ring *rings;
    map_query *queries;
    int ring_count, query_count;
} map_file;

bool map_file_read(const char *cases, const char *name, map_file *out);
void map_file_free(map_file *map);

// One level with one room. NULL on failure.
lp_scene *map_file_scene(const map_file *map);

#endif
