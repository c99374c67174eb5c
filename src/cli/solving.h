// What lux and year share: the solver's options, its sensors, its shards, and their tables.
#ifndef CLI_SOLVING_H
#define CLI_SOLVING_H

#include "cli/building.h"
#include "cli/progress.h"

typedef struct solving {
    building *building;
    lp_lux_options options;
    meter meter;
    lp_part part;       // of --shard
    lp_sensors sensors; // of --sensors
    void *readings;     // one for each
} solving;

// Sets it up, runs `by_sensor` or `by_room`, and clears it away. Returns an exit status.
int with_solver(building *b, size_t reading_size, int (*by_sensor)(solving *s), int (*by_room)(solving *s));

// The solver as the options ask for it, with the scene's assumptions told. `m` is for its progress.
lp_lux_options solver_options(building *b, meter *m);

// For the solve that the command is about. True if that is the end: it failed, or it was a shard, whose part has
// been put out. Then `*status` is the exit status.
bool solve_ends(solving *s, lp_status solved, int *status);

void warn_of_buried(building *b, int count);
int no_areas(const building *b);

// Those given, or else these.
lp_work_plane work_plane(const building *b, lp_work_plane usual);

// Whether readings are wanted as JSON.
bool readings_as_json(const options *o);

// The building's file, without its folder.
const char *building_name(const building *b);

// The width of the column of names so far, widened for a row.
int name_width(const lp_area_lux *row, int width);

// Starts a row of a table, and first its level's heading if `last` is on another or NULL. False if it has no
// figures, and so is finished.
bool start_row(const building *b, const lp_area_lux *row, const lp_area_lux *last, int width,
               const char *headings);

void note_materials(lines *notes, const building *b);

#endif
