// Outdoor light: the sun and moon, the sky, and a lighting rig for real-time pictures. docs/daylight.md gives the
// models. These are pure functions; lp_scene_outdoors applies them to a scene's site and time.
//
// An instant is seconds since the start of 1970 in UTC. In the world's frame +X is east, +Y is up and -Z is north.
#ifndef LUMENPLAN_SKY_H
#define LUMENPLAN_SKY_H

#include "lumenplan/base.h"

#ifdef __cplusplus
extern "C" {
#endif

// North and east are positive.
typedef struct lp_place {
    double latitude, longitude;
} lp_place;

typedef struct lp_bearing {
    double azimuth;            // clockwise from north
    double elevation;          // geometric, as light transport uses it
    double apparent_elevation; // with refraction at sea level and 12 C, until the disc has set
    lp_vec3 direction;         // toward it, in the world's frame
} lp_bearing;

lp_bearing lp_bearing_at(double azimuth, double elevation);

// Within 0.02 degrees from 1950 to 2100.
lp_bearing lp_sun_position(lp_place place, double instant);

typedef struct lp_moon {
    lp_bearing bearing; // within about half a degree
    double lit;         // the share of its disc
} lp_moon;

lp_moon lp_moon_position(lp_place place, double instant);

// Instants. The sun rises and sets when the top of its disc appears to cross a level horizon.
typedef struct lp_sun_day {
    double noon;
    double sunrise, sunset; // LP_UNSET if there is none in the 12 hours before noon, or after it
    double hours;           // that the sun is up: 24 in polar day, and 0 in polar night
} lp_sun_day;

// The day whose solar noon is nearest to the instant.
lp_sun_day lp_sun_day_near(lp_place place, double instant);

// `heading` is the compass bearing of the building's -Z.
lp_vec3 lp_into_building_frame(lp_vec3 direction, double heading);

// LP_SKY_UNSET is a clear sky, wherever there is a time.
typedef enum lp_sky_model {
    LP_SKY_UNSET,
    LP_SKY_NONE,
    LP_SKY_CIE_OVERCAST,
    LP_SKY_PEREZ,
    LP_SKY_CIE_GENERAL,
    LP_SKY_CLEAR,
} lp_sky_model;

// Any number may be LP_UNSET. The first and third mean the same.
typedef struct lp_sky_def {
    lp_sky_model model;
    double horizontal_lux, direct_normal_lux, diffuse_horizontal_lux;
    double direct_normal_irradiance, diffuse_horizontal_irradiance; // W/m2; for Perez, in place of the lux
    double dew_point;                                               // Celsius; for Perez
    double type;                                                    // of a CIE general sky: 1 to 15
    double sun_azimuth, sun_elevation;                              // in place of the site and time
} lp_sky_def;

lp_sky_def lp_sky_defaults(void);

// The luminance toward a unit vector that is y high and g radians from the sun is
//
//     scale (1 + a exp(b / max(y, 0.01)) + slope y) (base + c exp(d g) + e cos^2 g)
typedef struct lp_sky {
    lp_vec3 sun; // toward it
    double direct_normal_lux, diffuse_horizontal_lux;
    double scale, a, b, slope, base, c, d, e;
    double clearness, brightness; // Perez's epsilon and delta; 0 for other models
} lp_sky;

// The sky is in the frame that `sun` is in. `day` of the year, from 1, gives the sun's distance. Refuses a def
// that lacks what its model needs.
lp_status lp_sky_make(const lp_sky_def *def, lp_vec3 sun, double day, lp_sky *out, lp_error *error);

// In cd/m2, without the sun's disc; 0 below the horizon.
double lp_sky_luminance(const lp_sky *sky, lp_vec3 direction);

// On level ground in the open, from sun and sky.
double lp_sky_global_lux(const lp_sky *sky);

// What a real-time renderer lights a scene with. Intensities are for the eye, and are not lux.
typedef struct lp_lighting {
    struct {
        lp_vec3 direction; // toward it
        lp_color color;
        double intensity;
    } sun, moon;
    struct {
        lp_color color;
        double intensity;
    } ambient;
    struct {
        lp_color sky, ground;
        double intensity;
    } hemisphere;
    struct {
        bool present;
        lp_color color;
        double near_distance, far_distance;
    } fog;
    struct {
        bool present;
        lp_color zenith, horizon;
    } sky;
} lp_lighting;

// In the world's frame, as the sky must be. `moon` may be NULL.
lp_lighting lp_lighting_under(const lp_sky *sky, const lp_moon *moon);

// For a building with no site.
lp_lighting lp_fixed_lighting(void);

// Turns the sun and moon into the building's frame. Any fog moves outdoors, to 150 and 4,200 m, and the sky's
// horizon takes its colour, so that the ground meets the sky with no seam.
lp_lighting lp_lighting_for_building(lp_lighting state, double heading);

// The colour of the rig's sky that way; its horizon's below that.
lp_color lp_lighting_sky_color(const lp_lighting *state, lp_vec3 direction);

// 0 by day, rising smoothly to 1 as the sun goes from 2 degrees up to 6 down. The elevation is geometric.
double lp_house_level(double sun_elevation);

// Adds a building's own warm, even light. `level` is held within 0 to 1, and NaN is refused.
lp_status lp_lighting_add_house_lights(lp_lighting *state, double level, lp_error *error);

// Sets `*seconds` to how far a zone's clocks are ahead of UTC at an instant. False if there is no such zone.
// lumenplan/files.h has one; in a browser, Intl can supply it.
typedef bool lp_zone_lookup(const char *zone, double instant, double *seconds);

typedef struct lp_time {
    double instant;
    double offset; // seconds that the clock which it was read from is ahead of UTC
} lp_time;

// Reads ISO 8601, such as "2027-06-21T14:30+02:00". With no offset it is the wall clock of `zone`, and is refused
// if that skips or repeats it. `zone` and `lookup` may be NULL.
lp_status lp_time_parse(const char *text, const char *zone, lp_zone_lookup *lookup, lp_time *out, lp_error *error);

typedef struct lp_time_text {
    char text[40];
} lp_time_text;

// To the nearest second, as "2027-06-21T14:30:00+02:00".
lp_time_text lp_time_format(lp_time time);

#ifdef __cplusplus
}
#endif

#endif
