#include "solve/year/weather.h"

#include "base/status.h"
#include "base/vec.h"
#include "scene/validate.h"
#include "sky/calendar.h"

// A typical year has no date. These are halfway between leap years, and a leap year.
enum { COMMON_YEAR = 2026, LEAP_YEAR = 2028 };

#define EARTH_RADIUS 6371.0 // km
#define FAR_FROM_WEATHER 150.0

void lp_weather_free(lp_weather *weather)
{
    lp_free(&weather->allocator, weather->skies);
    *weather = (lp_weather){ 0 };
}

static bool is_amount(double x)
{
    return !lp_is_set(x) || (x >= 0 && x <= 1e6);
}

lp_status lp_weather_check(const lp_weather *w, lp_error *error)
{
    if (!w->skies || (w->hours != LP_MOST_HOURS && w->hours != LP_MOST_HOURS - 24))
        return LP_REFUSE(error, "the weather has %d hours; give a whole year", w->skies ? w->hours : 0);
    if (!(fabs(w->place.latitude) <= 90 && fabs(w->place.longitude) <= 180 && fabs(w->utc_offset) <= 14))
        return LP_REFUSE(error, "the weather's latitude, longitude or time zone is out of range; correct it");
    for (const lp_sky_def *s = w->skies; s < w->skies + w->hours; s++)
        if (!is_amount(s->horizontal_lux) || !is_amount(s->direct_normal_lux) ||
            !is_amount(s->diffuse_horizontal_lux) || !is_amount(s->direct_normal_irradiance) ||
            !is_amount(s->diffuse_horizontal_irradiance) ||
            (lp_is_set(s->dew_point) && !(s->dew_point >= -90 && s->dew_point <= 40)))
            return LP_REFUSE(error, "hour %d of the weather has a figure that is out of range; correct it",
                             (int)(s - w->skies) + 1);
    return LP_OK;
}

// At a site of its own the clock is moved by whole hours, so that the weather's noon is still about noon.
lp_weather_clock lp_weather_clock_for(const lp_weather *weather, const lp_scene *scene, const lp_notices *notices)
{
    const lp_settings *s = scene->settings;
    lp_place from = weather->place,
             at = lp_scene_has_site(scene) ? (lp_place){ s->site.latitude, s->site.longitude } : from;
    double east = remainder(at.longitude - from.longitude, 360),
           offset = LP_HOUR * (weather->utc_offset + round(east / 15));
    double apart =
        EARTH_RADIUS *
        acos(lp_clamp(sin(at.latitude * LP_DEGREE) * sin(from.latitude * LP_DEGREE) +
                          cos(at.latitude * LP_DEGREE) * cos(from.latitude * LP_DEGREE) * cos(east * LP_DEGREE),
                      -1, 1));
    if (apart > FAR_FROM_WEATHER)
        lp_tell(notices, LP_NOTICE_WARNING,
                "the building's site is %.0f km from the weather's; the sun is the site's, and the light the "
                "weather's",
                apart);
    if (!lp_scene_has_site(scene))
        lp_tell(notices, LP_NOTICE_ASSUMED,
                "that the building is at the weather's place: latitude %g, longitude %g", at.latitude,
                at.longitude);
    int year = weather->hours == LP_MOST_HOURS ? LEAP_YEAR : COMMON_YEAR;
    return (lp_weather_clock){ at, year, lp_date_instant((lp_date){ year, 1, 1 }) - offset, offset };
}

lp_status lp_scene_take_weather(lp_scene *scene, const lp_weather *weather, const lp_notices *notices,
                                lp_error *error)
{
    LP_TRY(lp_weather_check(weather, error));
    lp_settings s = *scene->settings;
    lp_weather_clock clock = lp_weather_clock_for(weather, scene, notices);
    lp_time time;
    if (!s.time) return LP_REFUSE(error, "time: there is none, to choose an hour of the weather by; give --time");
    LP_TRY(lp_time_read(s.time, s.site.timezone, scene->zones, clock.offset, &time, error));
    lp_time_text text = lp_time_format(time);
    lp_date date = lp_date_at(time.instant + clock.offset);
    double into_day = time.instant + clock.offset - lp_date_instant(date);
    date = (lp_date){ clock.year, date.month, lp_min_int(date.day, lp_days_in_month(clock.year, date.month)) };
    s.sky = weather->skies[(int)((lp_date_instant(date) + into_day - clock.offset - clock.start) / LP_HOUR)];
    s.site.latitude = clock.place.latitude;
    s.site.longitude = clock.place.longitude;
    s.time = text.text;
    return lp_settings_set(scene, &s, error);
}
