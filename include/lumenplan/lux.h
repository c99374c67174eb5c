// Illuminance from the lamps and the scene's daylight, with every bounce. docs/lux.md gives the method and its
// limits.
//
// These calls update the plan first. One build on one processor gives the same bits for the same input and seed,
// at any number of threads.
#ifndef LUMENPLAN_LUX_H
#define LUMENPLAN_LUX_H

#include "lumenplan/drawing.h"

#ifdef __cplusplus
extern "C" {
#endif

// Task hooks that use OpenMP. A count of 0 means one thread for each processor.
lp_tasks lp_threads(int count);

typedef struct lp_progress {
    int round;       // from 1; how many there will be is not known ahead
    double fraction; // of this round
    double error;    // reached by the last round; negative before the first ends
} lp_progress;

// One shard's share of a solve. Only the same version can merge it.
typedef struct lp_part {
    uint64_t job;     // a fingerprint of the building, the sensors and the options
    int index, count; // from 0
    double *numbers;
    int64_t size;
    lp_allocator allocator;
} lp_part;

void lp_part_free(lp_part *part);

// A solve that is spread over machines gives the same bits as one that is not, where their processors are alike.
typedef struct lp_sharding {
    // With `out`, the call does share `index` of `count` and gives only that; its usual result is left empty.
    int index, count;
    lp_part *out;
    // With `parts`, in any order, the same call gives the whole result.
    const lp_part *parts;
    int part_count;
} lp_sharding;

typedef struct lp_lux_options {
    // The RMS relative error to reach, from 0.0005 to 0.5. Each sensor's error is divided by its value or by 1% of
    // the mean, whichever is larger.
    double error;
    uint64_t seed;
    lp_tasks tasks;
    int most_lanes; // the widest SIMD to use, in floats; 1 is plain C
    lp_notices notices;
    // Called on the calling thread, several times a second. Return false to cancel. May be NULL.
    bool (*progress)(void *user, const lp_progress *progress);
    void *user;
    lp_sharding sharding;
} lp_lux_options;

lp_lux_options lp_lux_defaults(void);

typedef struct lp_lux_summary {
    double error; // the estimate for this result; above the one asked for only if the work limit stopped it
    int64_t light_paths, gather_rays;
    int lanes;
    double outdoor_lux; // as a reading's
} lp_lux_summary;

typedef struct lp_sensor {
    lp_vec3 position;
    lp_vec3 normal; // the way it faces; any length but zero
} lp_sensor;

typedef struct lp_reading {
    double lux;
    double direct; // the part that has not bounced
    bool in_solid; // then it reads 0
    // Under an overcast sky with no lamp, the lux in the open: the daylight factor is 100 lux / this. Else 0.
    double outdoor_lux;
} lp_reading;

// Fills in one reading for each sensor. `summary` may be NULL.
lp_status lp_lux_at(lp_plan *plan, const lp_sensor *sensors, int count, const lp_lux_options *options,
                    lp_reading *readings, lp_lux_summary *summary, lp_error *error);

typedef struct lp_work_plane {
    lp_level_id level; // all zeros: every level
    double height;     // above the floor
    double border;     // the band along a room's walls that is left out; narrower in a small room
    double spacing;    // the most between points; LP_UNSET: by the size of each room
} lp_work_plane;

lp_work_plane lp_work_plane_defaults(void);

typedef struct lp_area_lux {
    const char *id, *name; // the scene's own strings
    lp_level_id level;
    bool zone;             // else a room
    double area;           // m2; a room's ends at the faces of its walls and columns
    double mean, min, max; // over the points
    double uniformity;     // min / mean; 0 in the dark
    double target;         // or LP_UNSET
    int points;            // 0 if there is no air at the work plane, and so no figures
    double spacing;
    int columns, rows;     // of the grid, along its longest side and across; points outside the area are left out
    double height, border; // as they were used
    double watts;          // of the lamps that are on over it, as dimmed; LP_UNSET if any of them is not known
    lp_vec2 axis, cell;    // the way that the grid's rows run, and the size of a cell along and across them
} lp_area_lux;

// Level by level, the rooms and then the zones.
typedef struct lp_lux_table {
    lp_area_lux *rows;
    int count;
    lp_lux_summary summary;
    lp_allocator allocator;
} lp_lux_table;

lp_status lp_lux_by_room(lp_plan *plan, const lp_work_plane *plane, const lp_lux_options *options,
                         lp_lux_table *out, lp_error *error);
void lp_lux_table_free(lp_lux_table *table);

// Lux over the whole work plane of one level, up to the walls and fine enough to draw.
lp_status lp_lux_map_create(lp_plan *plan, const lp_work_plane *plane, const lp_lux_options *options,
                            lp_lux_map **out, lp_error *error);

// Gives each grid its mean from the table as a caption.
void lp_lux_map_caption(lp_lux_map *map, const lp_scene *scene, const lp_lux_table *table);

void lp_lux_map_destroy(lp_lux_map *map);

#ifdef __cplusplus
}
#endif

#endif
