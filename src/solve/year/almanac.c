#include "solve/year/almanac.h"

#include "base/sort.h"
#include "base/status.h"
#include "scene/outdoors.h"
#include "sky/calendar.h"
#include "sky/models.h"

// The most between stations, in degrees, at an error of 2%.
#define STATION_SPAN 2.0

// The sky is cut finest near the horizon, where it changes fastest and where windows look.
enum { RINGS = 11 };
static const float ring_heights[RINGS + 1] = { 0,      0.052F, 0.122F, 0.208F, 0.309F, 0.423F,
                                               0.545F, 0.669F, 0.788F, 0.891F, 0.966F, 1 };
static const int32_t ring_starts[RINGS + 1] = {
    0, 36, 72, 108, 144, 174, 204, 228, 252, 270, 282, LP_SKY_PATCHES
};

static float middle_height(int ring)
{
    return (ring_heights[ring] + ring_heights[ring + 1]) / 2;
}

static int32_t sectors_in(int ring)
{
    return ring_starts[ring + 1] - ring_starts[ring];
}

static float solid_angle(int ring)
{
    return (float)(2 * LP_PI) * (ring_heights[ring + 1] - ring_heights[ring]) / (float)sectors_in(ring);
}

// From 0 to 1.
static float turn_of(lp_float3 way)
{
    return atan2f(-way.z, -way.x) * (float)(0.5 / LP_PI) + 0.5F;
}

int32_t lp_sky_layer(lp_float3 way, float *weight)
{
    if (way.y < 0) return LP_GROUND;
    int ring = 0;
    for (int i = 1; i < RINGS; i++) ring += way.y >= ring_heights[i];
    *weight /= solid_angle(ring);
    return ring_starts[ring] + lp_min_int((int32_t)(turn_of(way) * (float)sectors_in(ring)), sectors_in(ring) - 1);
}

typedef struct dome {
    lp_column3 ways;
    float solid_angles[LP_WAVE];
} dome;

// A patch's way is the mean of all those in it, which is a little short. So its angle from the sun is never 0, and
// it is not given the luminance of the aureole's very peak.
static void cut_dome(dome *d)
{
    for (int ring = 0; ring < RINGS; ring++) {
        double y = middle_height(ring), radius = sqrt(1 - y * y), wide = 2 * LP_PI * radius / sectors_in(ring),
               high = asinf(ring_heights[ring + 1]) - asinf(ring_heights[ring]),
               mean_cosine = 1 - (wide * wide + high * high) / 24;
        for (int32_t k = 0; k < sectors_in(ring); k++) {
            double angle = 2 * LP_PI * (k + 0.5) / sectors_in(ring);
            lp_vec3 middle = { radius * cos(angle), y, radius * sin(angle) };
            lp_column_set(&d->ways, ring_starts[ring] + k, lp_narrow(lp_scale3(middle, mean_cosine)));
            d->solid_angles[ring_starts[ring] + k] = solid_angle(ring);
        }
    }
}

static double apart(const lp_instant *a, const lp_instant *b)
{
    return lp_length3(lp_sub3(lp_widen(a->sun), lp_widen(b->sun)));
}

// Along the sun's path at one hour of the day, from the first moment with a beam to the last.
static void find_stations(lp_almanac *a, int hour, double span, lp_indices *path, lp_arena *arena)
{
    lp_instant *moments = a->moments.items;
    path->count = 0;
    for (int32_t i = 0; i < a->moments.count; i++)
        if (moments[i].hour % 24 == hour && moments[i].beam > 0) LP_PUSH(arena, path, i);
    for (int32_t first = 0, next; first < path->count; first = next) {
        const lp_instant *from = &moments[path->items[first]];
        for (next = first + 1; next + 1 < path->count && apart(from, &moments[path->items[next + 1]]) < span;)
            next++;
        LP_PUSH(arena, &a->stations, from->sun);
        for (int32_t i = first; i < next; i++) {
            lp_instant *m = &moments[path->items[i]];
            m->station = a->stations.count - 1;
            if (i > first)
                m->past_station =
                    (float)(apart(from, m) / (apart(from, m) + apart(m, &moments[path->items[next]]) + 1e-9));
        }
    }
}

// At mid-hour. If it is down then, it is in the middle of the part of the hour that it is up for; and else on the
// horizon, where the sky is brightest.
static lp_vec3 sun_in_hour(const lp_almanac *a, int32_t hour, bool lit, bool *up)
{
    double middle = a->clock.start + (hour + 0.5) * LP_HOUR;
    lp_bearing sun = lp_sun_position(a->clock.place, middle);
    *up = sun.elevation > 0;
    for (int side = -1; side <= 1 && lit && sun.elevation <= 0; side += 2) {
        double end = lp_sun_position(a->clock.place, middle + side * LP_HOUR / 2).elevation;
        if (end > 0)
            sun = lp_sun_position(a->clock.place,
                                  middle + side * LP_HOUR / 2 * (1 - end / (end - sun.elevation) / 2));
    }
    return sun.elevation > 0 ? sun.direction : lp_bearing_at(sun.azimuth, 0).direction;
}

static bool is_lit(const lp_sky_def *def)
{
    return def->direct_normal_irradiance > 0 || def->diffuse_horizontal_irradiance > 0 ||
           def->direct_normal_lux > 0 || lp_given_diffuse_lux(def) > 0;
}

static void fill_sky(float *layers, const dome *d, const lp_sky *sky, const lp_job *job)
{
    job->tracer.kernels->paint_sky(&d->ways, LP_SKY_LAYERS, sky, layers);
    float level = 1e-20F;
    for (int k = 0; k < LP_SKY_PATCHES; k++) level += (layers[k] *= d->solid_angles[k]) * d->ways.y[k];
    float scale = (float)sky->diffuse_horizontal_lux / level;
    for (int k = 0; k < LP_SKY_PATCHES; k++) layers[k] *= scale;
    layers[LP_GROUND] = job->day.ground_reflectance * (float)(lp_sky_global_lux(sky) / LP_PI);
}

lp_status lp_almanac_build(lp_almanac *a, lp_job *job, const lp_scene *scene, const lp_weather *weather,
                           const lp_year_rules *rules, lp_error *error)
{
    *a = (lp_almanac){ lp_weather_clock_for(weather, scene, &job->options->notices), weather->hours,
                       .hours_of_use = weather->hours / 24 * (rules->to_hour - rules->from_hour) };
    for (int32_t hour = 0; hour < weather->hours; hour++) {
        lp_instant m = { hour, .in_use = hour % 24 >= rules->from_hour && hour % 24 < rules->to_hour };
        bool lit = is_lit(&weather->skies[hour]);
        m.sun = lp_narrow(lp_into_building_frame(sun_in_hour(a, hour, lit, &m.sun_up), lp_scene_heading(scene)));
        if (lit || m.sun_up) LP_PUSH(&job->arena, &a->moments, m);
    }
    a->skies = lp_arena_allocate(&job->arena, (size_t)a->moments.count + LP_MOMENTS_TOGETHER, sizeof *a->skies);
    lp_keyed *brightness = LP_NEW(&job->arena, lp_keyed, a->moments.count);
    dome d = { 0 };
    cut_dome(&d);
    for (int32_t i = 0; i < a->moments.count && !job->arena.failed; i++) {
        lp_instant *m = &a->moments.items[i];
        lp_sky sky;
        LP_TRY(lp_sky_shape(&weather->skies[m->hour], lp_widen(m->sun), floor(m->hour / 24.0) + 1, &sky, error));
        fill_sky(a->skies[i], &d, &sky, job);
        m->beam = (float)sky.direct_normal_lux;
        brightness[i] = (lp_keyed){ lp_number_key(-sky.diffuse_horizontal_lux), i };
    }
    lp_indices path = { 0 };
    double span = STATION_SPAN * LP_DEGREE * lp_clamp(job->options->error / 0.02, 0.25, 1);
    for (int hour = 0; hour < 24; hour++) find_stations(a, hour, span, &path, &job->arena);
    if (job->arena.failed || !lp_sort(&job->arena, brightness, a->moments.count)) return LP_OUT_OF_MEMORY(error);
    for (int32_t i = 0; i < lp_min_int(a->moments.count, a->hours / 2); i++)
        a->moments.items[brightness[i].value].among_brightest = true;
    return LP_OK;
}
