// The sun by the short series of Meeus (1998), and the moon by those of the Astronomical Almanac. Angles are in
// degrees, and t is Julian centuries from noon on 1 January 2000.
#include "sky/sun.h"

#include "sky/calendar.h"

#define J2000 946728000.0

// How far the planets' time is ahead of UTC. It was 29 s in 1950, and a minute moves the sun 0.0007 degrees.
#define DELTA_T 69.0

typedef struct body {
    double longitude, latitude; // on the ecliptic
    double parallax;
} body;

static double sine(double degrees)
{
    return sin(degrees * LP_DEGREE);
}

static double cosine(double degrees)
{
    return cos(degrees * LP_DEGREE);
}

static double centuries(double instant)
{
    return (instant + DELTA_T - J2000) / (36525 * LP_DAY);
}

// Of the moon's ascending node, which drives the nutation.
static double node(double t)
{
    return 125.04 - 1934.136 * t;
}

static body sun_at(double t)
{
    double mean = 280.46646 + t * (36000.76983 + 0.0003032 * t),
           anomaly = 357.52911 + t * (35999.05029 - 0.0001537 * t);
    double centre = (1.914602 - t * (0.004817 + 0.000014 * t)) * sine(anomaly) +
                    (0.019993 - 0.000101 * t) * sine(2 * anomaly) + 0.000289 * sine(3 * anomaly);
    return (body){ mean + centre - 0.00569 - 0.00478 * sine(node(t)), 0, 0.00244 };
}

static body moon_at(double t)
{
    double terms[] = { 135.0 + 477198.87 * t, 259.3 - 413335.36 * t, 235.7 + 890534.22 * t,
                       269.9 + 954397.74 * t };
    return (body){ 218.32 + 481267.881 * t + 6.29 * sine(terms[0]) - 1.27 * sine(terms[1]) +
                       0.66 * sine(terms[2]) + 0.21 * sine(terms[3]) - 0.19 * sine(357.5 + 35999.05 * t) -
                       0.11 * sine(186.5 + 966404.03 * t),
                   5.13 * sine(93.3 + 483202.02 * t) + 0.28 * sine(228.2 + 960400.89 * t) -
                       0.28 * sine(318.3 + 6003.15 * t) - 0.17 * sine(217.6 - 407332.21 * t),
                   0.9508 + 0.0518 * cosine(terms[0]) + 0.0095 * cosine(terms[1]) + 0.0078 * cosine(terms[2]) +
                       0.0028 * cosine(terms[3]) };
}

// Toward a body: x east, y where the meridian meets the equator, and z the north pole.
static lp_vec3 over_meridian(body b, double longitude, double instant)
{
    double t = centuries(instant), tilt = 23.439291 - 0.0130042 * t + 0.00256 * cosine(node(t));
    double sidereal = 280.46061837 + 360.98564736629 * (instant - J2000) / LP_DAY + 0.000387933 * t * t -
                      0.00439 * sine(node(t)) + longitude;
    lp_vec3 e = { cosine(b.latitude) * cosine(b.longitude), cosine(b.latitude) * sine(b.longitude),
                  sine(b.latitude) };
    double across = e.y * cosine(tilt) - e.z * sine(tilt), turn = remainder(sidereal, 360);
    return (lp_vec3){ across * cosine(turn) - e.x * sine(turn), e.x * cosine(turn) + across * sine(turn),
                      e.y * sine(tilt) + e.z * cosine(tilt) };
}

lp_bearing lp_bearing_at(double azimuth, double elevation)
{
    // Saemundsson (1986), at 1013.25 hPa and 12 C.
    double refraction =
        elevation < LP_SUNRISE_ELEVATION ? 0 : 0.016935 / tan((elevation + 10.3 / (elevation + 5.11)) * LP_DEGREE);
    return (lp_bearing){ azimuth - 360 * floor(azimuth / 360),
                         elevation,
                         elevation + lp_max(refraction, 0),
                         { cosine(elevation) * sine(azimuth), sine(elevation),
                           -cosine(elevation) * cosine(azimuth) } };
}

static lp_bearing bearing_of(body b, lp_place place, double instant)
{
    lp_vec3 v = over_meridian(b, place.longitude, instant);
    double north = v.z * cosine(place.latitude) - v.y * sine(place.latitude),
           up = v.z * sine(place.latitude) + v.y * cosine(place.latitude) - sine(b.parallax);
    return lp_bearing_at(atan2(v.x, north) / LP_DEGREE, atan2(up, hypot(v.x, north)) / LP_DEGREE);
}

lp_bearing lp_sun_position(lp_place place, double instant)
{
    return bearing_of(sun_at(centuries(instant)), place, instant);
}

lp_moon lp_moon_position(lp_place place, double instant)
{
    body moon = moon_at(centuries(instant)), sun = sun_at(centuries(instant));
    return (lp_moon){ bearing_of(moon, place, instant),
                      (1 - cosine(moon.latitude) * cosine(moon.longitude - sun.longitude)) / 2 };
}

static bool is_up(lp_place place, double instant)
{
    return lp_sun_position(place, instant).elevation > LP_SUNRISE_ELEVATION;
}

// To a twentieth of a second.
static double crossing_between(lp_place place, double noon, double midnight)
{
    bool up = is_up(place, noon);
    if (up == is_up(place, midnight)) return LP_UNSET;
    for (int i = 0; i < 20; i++) {
        double middle = (noon + midnight) / 2;
        *(is_up(place, middle) == up ? &noon : &midnight) = middle;
    }
    return noon;
}

lp_sun_day lp_sun_day_near(lp_place place, double instant)
{
    for (int i = 0; i < 3; i++) {
        lp_vec3 v = over_meridian(sun_at(centuries(instant)), place.longitude, instant);
        instant += atan2(v.x, v.y) / (2 * LP_PI) * LP_DAY;
    }
    lp_sun_day day = { instant, LP_UNSET, LP_UNSET, 0 };
    bool up = is_up(place, instant);
    for (int side = -1; side <= 1; side += 2) {
        // At a pole the sun may rise in the afternoon.
        double crossing = crossing_between(place, instant, instant + side * LP_DAY / 2),
               like_noon = crossing == LP_UNSET ? 12 : fabs(crossing - instant) / LP_HOUR;
        if (crossing != LP_UNSET) *((side < 0) == up ? &day.sunrise : &day.sunset) = crossing;
        day.hours += up ? like_noon : 12 - like_noon;
    }
    return day;
}

lp_vec3 lp_into_building_frame(lp_vec3 d, double heading)
{
    return (lp_vec3){ d.x * cosine(heading) + d.z * sine(heading), d.y,
                      d.z * cosine(heading) - d.x * sine(heading) };
}
