// Where and when a weather file's hours are, for one building.
#ifndef LP_SOLVE_YEAR_WEATHER_H
#define LP_SOLVE_YEAR_WEATHER_H

#include "lumenplan/year.h"

typedef struct lp_weather_clock {
    lp_place place;
    int year;
    double start;  // the instant at which the first hour starts
    double offset; // of standard time, in seconds
} lp_weather_clock;

lp_status lp_weather_check(const lp_weather *weather, lp_error *error);
lp_weather_clock lp_weather_clock_for(const lp_weather *weather, const lp_scene *scene, const lp_notices *notices);

#endif
