// What the stages of a year's solve share.
#ifndef LP_SOLVE_YEAR_YEAR_H
#define LP_SOLVE_YEAR_YEAR_H

#include "solve/gather.h"
#include "solve/shards.h"
#include "solve/year/transfer.h"

// In lux, of the sun's beam alone.
#define LP_GLARING 1000.0F

// Sensors that are judged together, as a room's are.
typedef struct lp_year_area {
    int32_t first, end;
    bool has_blinds; // else it lies in another, and goes by that one's
    double blind_hours;
} lp_year_area;

// Portals whose blinds move together. The first group has none that move, and takes the stray light too.
typedef struct lp_blind_group {
    int32_t area, portal; // its first
    float transmittance;
    bool *closed; // by moment
} lp_blind_group;

typedef struct lp_year {
    lp_job job;
    const lp_scene *scene;
    const lp_year_rules *rules;
    lp_almanac almanac;
    lp_spots spots;
    lp_year_area *areas; // by spot, once they are placed; NULL for a plain list of sensors
    int32_t area_count;
    bool *charted; // by spot: it is in an area that has blinds

    LP_ARRAY(lp_blind_group) groups;
    int32_t *group_of, *next_in_group; // by portal
    lp_transfer *transfers;
    int32_t rays;     // in each of a receiver's sets
    lp_ledger ledger; // its totals are the count of daylit spots, by hour, and then each area's hours of blinds
} lp_year;

// The ledger's numbers for a spot are those of an lp_year_reading, and then the lux of the whole year.
enum { LP_YEAR_NUMBERS = 12, LP_YEAR_TOTAL_LUX = LP_YEAR_NUMBERS, LP_YEAR_WIDTH };

// Groups the portals, and finds when each group is closed.
lp_status lp_schedule_blinds(lp_year *year, lp_error *error);

// Fills in the ledger, for this shard's blocks of spots.
lp_status lp_work_desks(lp_year *year, lp_error *error);

// Looks from a few spots toward the sun of each moment: the tag is the spot among them, and `sun` the moment. With
// `glaring`, only where that could close a blind.
void lp_look_all_year(const lp_year *year, int32_t first, int count, bool glaring, lp_scouts *scouts);

// `areas` may be NULL; `daylit`, with room for each hour, too.
typedef struct lp_year_request {
    const lp_weather *weather;
    const lp_year_rules *rules;
    const lp_sensor *sensors;
    int count;
    lp_year_area *areas; // by sensor
    int32_t area_count;
    lp_year_reading *readings;
    float *daylit;
} lp_year_request;

lp_status lp_solve_year(lp_plan *plan, const lp_year_request *request, const lp_lux_options *options,
                        lp_error *error);

#endif
