// A year of daylight, with no lamps. docs/year.md gives the method, the metrics and their limits.
//
// These calls update the plan first, and give the same bits at any number of threads. The options' `error` sets
// the effort; no error is measured.
#ifndef LUMENPLAN_YEAR_H
#define LUMENPLAN_YEAR_H

#include "lumenplan/lux.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { LP_MOST_HOURS = 8784 };

typedef struct lp_weather {
    char name[256];
    lp_place place;
    double utc_offset; // of its standard time, in hours
    int hours;         // 8760, or 8784 with a 29 February; the first ends at 01:00 on 1 January
    lp_sky_def *skies; // Perez skies, by hour
    lp_allocator allocator;
} lp_weather;

void lp_weather_free(lp_weather *weather);

// Gives the settings the weather's place if they have none, and the sky of the hour that their time falls in. A
// time with no offset and no zone is the weather's standard time.
lp_status lp_scene_take_weather(lp_scene *scene, const lp_weather *weather, const lp_notices *notices,
                                lp_error *error);

typedef struct lp_year_rules {
    int from_hour, to_hour;     // that the building is in use each day, in standard time
    double blind_transmittance; // for sDA, of a window whose own blind does not give one
    // Told each sensor's lux in every hour, on any thread, with no blind moving. May be NULL.
    void (*hourly)(void *user, int sensor, const float *lux);
    void *user;
} lp_year_rules;

lp_year_rules lp_year_defaults(void);

// The plane of IES LM-83.
lp_work_plane lp_year_plane_defaults(void);

typedef struct lp_year_reading {
    // Percentages of the hours of use.
    double da300;
    double da300_blinds; // with blinds closing by the 2% rule; the same as da300 for a list of sensors
    double udi_below_100, udi_100_3000, udi_above_3000;
    double mean_lux;  // over those hours
    double ase_hours; // of them, with over 1,000 lux from the sun's beam alone
    double sun_hours; // of the whole year, with the sun in view, cloud or no cloud
    // Percentages of the half of the year that has most daylight, with at least 100, 300, 500 and 750 lux.
    double provision[4];
    bool in_solid;
} lp_year_reading;

// With the blinds as the scene has them. It is at the weather's place, unless the scene has a site.
lp_status lp_year_at(lp_plan *plan, const lp_weather *weather, const lp_sensor *sensors, int count,
                     const lp_year_rules *rules, const lp_lux_options *options, lp_year_reading *readings,
                     lp_error *error);

typedef enum lp_provision { LP_BELOW_MINIMUM, LP_MINIMUM, LP_MEDIUM, LP_HIGH } lp_provision;

typedef struct lp_area_year {
    lp_area_lux grid;       // all but its lux and watts
    lp_year_reading mean;   // over its points
    double sda, ase;        // percentages of them
    lp_provision provision; // by EN 17037
    double blind_hours;     // of use, in which any of its blinds is closed
    int first, count;       // its sensors, with those in solids
    bool in_room;           // it is a zone of one, and goes by that one's blinds
} lp_area_year;

typedef struct lp_year_table {
    lp_area_year *rows;
    int count;
    lp_sensor *sensors;
    lp_year_reading *readings;
    int hours, hours_of_use;
    float *daylit; // by hour: the percentage of the building's points that have 300 lux, with the blinds moving
    lp_place place;
    lp_year_rules rules;
    lp_allocator allocator;
} lp_year_table;

// With every blind up, except as sDA closes them.
lp_status lp_year_by_room(lp_plan *plan, const lp_weather *weather, const lp_work_plane *plane,
                          const lp_year_rules *rules, const lp_lux_options *options, lp_year_table *out,
                          lp_error *error);
void lp_year_table_free(lp_year_table *table);

#ifdef __cplusplus
}
#endif

#endif
