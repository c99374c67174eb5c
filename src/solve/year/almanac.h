// The sun and sky of every hour that has light, in terms of the layers that the building is solved for:
//   - patches of the sky, and the open ground;
//   - stations, which are where the sun is at each hour on every few days. Sunlight that has bounced is
//     interpolated between them.
#ifndef LP_SOLVE_YEAR_ALMANAC_H
#define LP_SOLVE_YEAR_ALMANAC_H

#include "solve/job.h"
#include "solve/year/weather.h"

// The ground follows the sky's patches, and the count is made up to whole lanes.
enum { LP_SKY_PATCHES = 287, LP_GROUND = LP_SKY_PATCHES, LP_SKY_LAYERS };

typedef struct lp_instant {
    int32_t hour;
    lp_float3 sun;
    float beam; // lux, facing it
    bool sun_up, in_use, among_brightest;
    int32_t station;
    float past_station; // of the way to the next
} lp_instant;

typedef struct lp_almanac {
    lp_weather_clock clock;
    int32_t hours, hours_of_use;
    LP_ARRAY(lp_instant) moments;
    float (*skies)[LP_SKY_LAYERS]; // by moment: the lux from each patch, facing it; the ground's cd/m2
    LP_ARRAY(lp_float3) stations;
} lp_almanac;

lp_status lp_almanac_build(lp_almanac *almanac, lp_job *job, const lp_scene *scene, const lp_weather *weather,
                           const lp_year_rules *rules, lp_error *error);

// The layer that a ray goes out into. `*weight`, for each cd/m2, becomes that for each unit of the layer.
int32_t lp_sky_layer(lp_float3 way, float *weight);

#endif
