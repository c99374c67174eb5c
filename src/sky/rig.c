// The lighting rig of real-time pictures. Its figures are chosen for the look, and no lux depends on them.
#include "base/color.h"
#include "base/status.h"
#include "sky/sun.h"

// In metres. A city's haze starts far off. A building's starts just beyond the camera's widest orbit, and is
// complete well before the edge of the ground.
#define WORLD_FOG_NEAR 1000.0
#define WORLD_FOG_FAR 30000.0
#define FOG_NEAR 150.0
#define FOG_FAR 4200.0

#define SUN_INTENSITY 4.5
#define MOON_INTENSITY 0.34

// Warmer than daylight, so that a room at night does not look like a dim day. The floor takes less of it.
enum { HOUSE_COLOR = 0xffe4bd };
#define HOUSE_AMBIENT 0.5
#define HOUSE_HEMISPHERE 0.85
#define HOUSE_GROUND 0.6

typedef struct look {
    double elevation;
    lp_color zenith, horizon, ground, cloud;
    double intensity;
} look;

static const look looks[] = {
    { -18, 0x070c17, 0x0f131c, 0x050608, 0x0c0e13, 0.08 }, { -12, 0x0b1429, 0x1b2540, 0x080a0f, 0x141821, 0.12 },
    { -6, 0x182a55, 0x5b5578, 0x14151d, 0x2c303d, 0.25 },  { -1, 0x34548c, 0xe0946a, 0x352e2c, 0x666873, 0.5 },
    { 6, 0x4677b8, 0xf0d2ae, 0x5c5244, 0x9fa2a8, 0.75 },   { 20, 0x4a86d4, 0xc8dcee, 0x756e5e, 0xc4c8cd, 0.95 },
    { 90, 0x3f7fd6, 0xc2daf2, 0x7d7666, 0xd6dade, 1 },
};

// Of the bytes as they are, with halves rounded up.
static lp_color mix_bytes(lp_color from, lp_color to, double t)
{
    double mixed[3];
    for (int i = 0; i < 3; i++) {
        int a = from >> 8 * i & 255, b = to >> 8 * i & 255;
        mixed[i] = a + (b - a) * t;
    }
    return lp_color_pack(mixed[2], mixed[1], mixed[0]);
}

static look look_at(double elevation)
{
    const look *a = looks;
    while (a + 2 < looks + LP_COUNT(looks) && elevation > a[1].elevation) a++;
    const look *b = a + 1;
    double t = lp_smoothstep(a->elevation, b->elevation, elevation);
    return (look){ elevation,
                   mix_bytes(a->zenith, b->zenith, t),
                   mix_bytes(a->horizon, b->horizon, t),
                   mix_bytes(a->ground, b->ground, t),
                   mix_bytes(a->cloud, b->cloud, t),
                   a->intensity + t * (b->intensity - a->intensity) };
}

// The refraction stops with a jump as the disc sets, and here it fades out instead.
static double seen_elevation(double elevation)
{
    lp_bearing lowest = lp_bearing_at(0, lp_max(elevation, LP_SUNRISE_ELEVATION));
    return elevation +
           (lowest.apparent_elevation - lowest.elevation) * lp_smoothstep(-6, LP_SUNRISE_ELEVATION, elevation);
}

// 0 under a clear sky, and 1 under one with no sun and no glow around where it is.
static double cloudiness(const lp_sky *sky)
{
    return 1 - lp_smoothstep(1, 12, sky->c);
}

// The sun's colour is what hazy air passes of red, green and blue, softened as the eye adapts to it.
static void set_sun(lp_lighting *state, const lp_sky *sky, double elevation)
{
    static const double depths[3] = { 0.07325, 0.16704, 0.36699 };
    double seen = seen_elevation(elevation), mass = lp_air_mass(seen);
    state->sun.direction = sky->sun;
    state->sun.color = lp_color_encode((lp_rgb){ 1, (float)exp(-0.6 * mass * (depths[1] - depths[0])),
                                                 (float)exp(-0.6 * mass * (depths[2] - depths[0])) });
    // A low sun has little beam in any weather, so there the sky's pattern says how much gets through.
    double clear = 1e5 * exp(-0.21 * lp_air_mass(elevation)), high = lp_smoothstep(1, 5, elevation);
    double through = high * lp_min(sky->direct_normal_lux / clear, 1) + (1 - high) * (1 - cloudiness(sky));
    state->sun.intensity = SUN_INTENSITY * through * lp_smoothstep(-0.035, 0.1, sin(seen * LP_DEGREE)) *
                           lp_min(0.35 + exp(-mass * depths[0]), 1);
}

lp_lighting lp_lighting_under(const lp_sky *sky, const lp_moon *moon)
{
    double elevation = lp_elevation_of(sky->sun), cloud = cloudiness(sky);
    look l = look_at(elevation);
    lp_color zenith = mix_bytes(l.zenith, l.cloud, cloud), horizon = mix_bytes(l.horizon, l.cloud, cloud),
             between = mix_bytes(zenith, horizon, 0.5);
    lp_lighting state = { .moon = { { 0, -1, 0 }, 0xc5d7ff, 0 },
                          .ambient = { mix_bytes(between, 0xffffff, 0.5 * l.intensity), 0.3 * l.intensity },
                          .hemisphere = { between, l.ground, (0.9 + 0.4 * cloud) * l.intensity },
                          .fog = { true, mix_bytes(horizon, zenith, 0.15), WORLD_FOG_NEAR, WORLD_FOG_FAR },
                          .sky = { true, zenith, horizon } };
    set_sun(&state, sky, elevation);
    if (!moon) return state;
    state.moon.direction = moon->bearing.direction;
    state.moon.intensity =
        MOON_INTENSITY * (1 - cloud) * pow(moon->lit, 1.5) * lp_smoothstep(-1, 8, moon->bearing.elevation);
    return state;
}

// A high sun from the lower left of the page, which gives walls that meet different shades.
lp_lighting lp_fixed_lighting(void)
{
    return (lp_lighting){ .sun = { lp_bearing_at(215, 55).direction, 0xfff4e6, 2.2 },
                          .moon = { { 0, -1, 0 }, 0xc5d7ff, 0 },
                          .ambient = { 0xffffff, 0.45 },
                          .hemisphere = { 0xe3ecf7, 0x8a8274, 1 } };
}

lp_lighting lp_lighting_for_building(lp_lighting state, double heading)
{
    state.sun.direction = lp_into_building_frame(state.sun.direction, heading);
    state.moon.direction = lp_into_building_frame(state.moon.direction, heading);
    if (!state.fog.present) return state;
    state.fog.near_distance = FOG_NEAR;
    state.fog.far_distance = FOG_FAR;
    if (state.sky.present) state.sky.horizon = state.fog.color;
    return state;
}

lp_color lp_lighting_sky_color(const lp_lighting *state, lp_vec3 direction)
{
    if (!state->sky.present) return state->hemisphere.sky;
    return mix_bytes(state->sky.zenith, state->sky.horizon, pow(1 - lp_clamp(direction.y, 0, 1), 3));
}

double lp_house_level(double sun_elevation)
{
    return lp_smoothstep(2, -6, seen_elevation(sun_elevation));
}

lp_status lp_lighting_add_house_lights(lp_lighting *state, double level, lp_error *error)
{
    if (isnan(level)) return LP_REFUSE(error, "the house level is not a number; give 0 to 1");
    level = lp_clamp(level, 0, 1);
    state->ambient.color = mix_bytes(state->ambient.color, HOUSE_COLOR, level);
    state->ambient.intensity += HOUSE_AMBIENT * level;
    state->hemisphere.sky = mix_bytes(state->hemisphere.sky, HOUSE_COLOR, level);
    state->hemisphere.ground = mix_bytes(state->hemisphere.ground, HOUSE_COLOR, level * HOUSE_GROUND);
    state->hemisphere.intensity += HOUSE_HEMISPHERE * level;
    return LP_OK;
}
