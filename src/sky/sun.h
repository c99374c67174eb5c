// What the sky's own files share of the sun.
#ifndef LP_SKY_SUN_H
#define LP_SKY_SUN_H

#include "base/vec.h"
#include "lumenplan/sky.h"

// Of the sun's centre as it rises or sets: its radius, and the refraction at the horizon.
#define LP_SUNRISE_ELEVATION (-0.83337)

static inline double lp_elevation_of(lp_vec3 direction)
{
    return asin(lp_clamp(direction.y, -1, 1)) / LP_DEGREE;
}

// Kasten (1966). Below the horizon it is the horizon's.
static inline double lp_air_mass(double elevation)
{
    elevation = lp_max(elevation, 0);
    return 1 / (sin(elevation * LP_DEGREE) + 0.15 * pow(3.885 + elevation, -1.253));
}

// Sunlight above the air on a day of the year, over its mean (Spencer 1971).
static inline double lp_sun_nearness(double day)
{
    double t = 2 * LP_PI * (day - 1) / 365;
    return 1.00011 + 0.034221 * cos(t) + 0.00128 * sin(t) + 0.000719 * cos(2 * t) + 0.000077 * sin(2 * t);
}

// 0 at `from` and 1 at `to`, either of which may be the greater.
static inline double lp_smoothstep(double from, double to, double x)
{
    double t = lp_clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

#endif
