// A few moments whose suns are spread over all the places that it takes in a year. Daylight's bounces are baked
// for those, and blended for any other.
#include "base/status.h"
#include "scene/moment.h"
#include "scene/scene.h"

// In degrees: how far apart they are at least, and the lowest.
#define APART 24.0
#define LOWEST 4.0

// The solstice of June 2027, and the days from there to the next.
#define SOLSTICE 1813536000.0
enum { HALF_YEAR = 183, DAYS = 6, TIMES = 96 };

static bool is_new(const lp_moment *moments, int count, lp_vec3 sun)
{
    for (int i = 0; i < count; i++)
        if (lp_dot3(moments[i].outdoors.sun.direction, sun) > cos(APART * LP_DEGREE)) return false;
    return true;
}

lp_status lp_spread_moments(const lp_scene *scene, lp_moment moments[LP_MOST_SUN_PLACES], int *count,
                            lp_error *error)
{
    // The solstices go first, so that the ends of the sun's range have their own.
    static const int days[DAYS] = { 0, HALF_YEAR, 92, 55, 128, 75 };
    const lp_settings *s = scene->settings;
    *count = 0;
    LP_TRY(lp_moment_by_day(moments, scene, LP_UNSET, error));
    *count =
        lp_moment_has_daylight(moments) && (!moments->outdoors.has_sun || moments->outdoors.sun.elevation > 0);
    const bool moves = lp_scene_has_site(scene) && s->sky.model != LP_SKY_NONE &&
                       (s->sky.model != LP_SKY_CIE_OVERCAST || *count == 0);
    if (moves && !s->time && !lp_is_set(s->sky.sun_elevation)) *count = 0;
    for (int i = 0; moves && i < DAYS * TIMES && *count < LP_MOST_SUN_PLACES; i++) {
        const int day = i / TIMES;
        const double instant = SOLSTICE + 86400.0 * days[day] + 900.0 * (i % TIMES) - 240 * s->site.longitude;
        const lp_bearing sun = lp_sun_position((lp_place){ s->site.latitude, s->site.longitude }, instant);
        if (sun.elevation < LOWEST || !is_new(moments, *count, sun.direction)) continue;
        LP_TRY(lp_moment_by_day(&moments[*count], scene, instant, error));
        *count += lp_moment_has_daylight(&moments[*count]);
        if (s->sky.model == LP_SKY_CIE_OVERCAST) break;
    }
    return LP_OK;
}
