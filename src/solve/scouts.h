// Rays that go backward in search of the sky and the sun, and report what they find.
//
// A scout bounces about until it gets away, and looks for the sun from each surface that it meets. It gives up if
// it goes out through a portal, since that light is the portal's to bring.
#ifndef LP_SOLVE_SCOUTS_H
#define LP_SOLVE_SCOUTS_H

#include "solve/daylight.h"

typedef enum lp_sight_kind {
    LP_SAW_SKY,     // or open ground. The weight is of its luminance.
    LP_SAW_SUN,     // the weight is of its lux, facing it
    LP_SAW_SURFACE, // a scout's first. The weight is of that surface's luminance, which later sightings add up to.
} lp_sight_kind;

typedef struct lp_errand {
    lp_float3 from;
    lp_rgb weight;
    int32_t tag;
    int32_t portal; // that it starts out from, or -1
} lp_errand;

typedef struct lp_sighting {
    lp_sight_kind kind;
    int32_t tag;
    int32_t portal; // that the light comes in by, or -1
    lp_float3 from; // of the last leg
    lp_float3 way;  // of the last leg; for a surface, of the first
    lp_rgb weight;
    int32_t sun;
    bool bounced;
} lp_sighting;

// Which sunlight a ray is to report.
typedef enum lp_route {
    LP_ANY_ROUTE,
    LP_BY_NO_PORTAL,
    LP_BY_PORTAL,
    LP_BY_COOL_PORTAL, // one with no hot spot
} lp_route;

// Start it zeroed, but for the last six.
typedef struct lp_scouts {
    lp_wave wave, beams;
    struct lp_scout {
        lp_float3 first; // a scout's first way; where a beam started
        int32_t portal, sun;
        lp_route route;
        bool bounced;
    } scouts[LP_WAVE], beam_scouts[LP_WAVE];
    uint32_t turn; // whose it is, among the suns

    const lp_daylight *day;
    void (*report)(void *user, const lp_sighting *sighting);
    void *user;
    uint64_t stream;
    int32_t suns_each;     // that a scout looks toward from its first surface; from later ones, a quarter as many
    bool stop_at_surfaces; // of those that start from a portal
} lp_scouts;

void lp_scout(lp_scouts *scouts, lp_errand errand, lp_float3 way);

// In a direction with a cosine's density, which two numbers from 0 to 1 pick.
void lp_scout_around(lp_scouts *scouts, lp_errand errand, lp_float3 normal, float u, float v);

// Toward one sun. `way` is that sun's.
void lp_look_at_sun(lp_scouts *scouts, lp_errand errand, lp_float3 way, int32_t sun, lp_route route);

// From a surface, toward that many of the day's suns, which stand for them all. The weight is of the lux on that
// surface.
void lp_look_for_sun(lp_scouts *scouts, lp_errand errand, lp_float3 normal, int32_t count, lp_route route);

// Traces those that are waiting.
void lp_flush_scouts(lp_scouts *scouts);

// What a sighting adds under the day's own sky.
static inline lp_rgb lp_sighted_light(const lp_daylight *day, const lp_sighting *s)
{
    return lp_rgb_scale(lp_rgb_times(s->weight, s->kind == LP_SAW_SUN ? day->sun_hue : day->sky_hue),
                        s->kind == LP_SAW_SKY   ? lp_daylight_luminance(day, s->way)
                        : s->kind == LP_SAW_SUN ? (float)day->sky.direct_normal_lux
                                                : 0);
}

#endif
