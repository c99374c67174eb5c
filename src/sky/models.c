#include "sky/models.h"

#include "base/status.h"
#include "sky/luminance.h"
#include "sky/sun.h"

enum { CLEAR_TYPE = 12, FIRST_SUNNY_TYPE = 7 };

lp_sky_def lp_sky_defaults(void)
{
    return (lp_sky_def){ LP_SKY_UNSET, LP_UNSET, LP_UNSET, LP_UNSET, LP_UNSET,
                         LP_UNSET,     LP_UNSET, LP_UNSET, LP_UNSET, LP_UNSET };
}

// ISO 15469: each type pairs one of six gradations with one of six indicatrices.
void lp_cie_shape(int type, lp_sky *sky)
{
    static const double gradations[6][2] = { { 4, -0.7 },   { 1.1, -0.8 }, { 0, -1 },
                                             { -1, -0.55 }, { -1, -0.32 }, { -1, -0.15 } };
    static const double indicatrices[6][3] = { { 0, -1, 0 },     { 2, -1.5, 0.15 }, { 5, -2.5, 0.3 },
                                               { 10, -3, 0.45 }, { 16, -3, 0.3 },   { 24, -2.8, 0.15 } };
    static const int pairs[15] = { 11, 12, 21, 22, 31, 32, 33, 34, 42, 43, 44, 54, 55, 65, 66 };
    const double *g = gradations[pairs[type - 1] / 10 - 1], *i = indicatrices[pairs[type - 1] % 10 - 1];
    sky->a = g[0];
    sky->b = g[1];
    sky->c = i[0];
    sky->d = i[1];
    sky->e = i[2];
    sky->base = 1 - sky->c * exp(sky->d * LP_PI / 2);
}

// The sky's light over what it is with the sun on the horizon. In clear air the horizon's 800 lux has fallen to
// about 3.4 at the end of civil twilight and 0.008 at the end of nautical; at the end of astronomical it is night.
static double twilight(double elevation)
{
    double down = lp_max(-elevation, 0);
    return exp(-down * (0.86 + 0.0083 * down)) * lp_smoothstep(18, 12, down);
}

// The daylight availability formulas of the IES. The clear sky's has a root, which is eased in at the horizon.
static double usual_diffuse_lux(bool overcast, double height)
{
    height = lp_max(height, 0);
    return overcast ? 300 + 21000 * height : 800 + 15500 * height / sqrt(height + 0.05);
}

static double clear_beam_lux(double elevation, double day)
{
    return 127500 * lp_sun_nearness(day) * exp(-0.21 * lp_air_mass(elevation)) * lp_smoothstep(0, 1, elevation);
}

static lp_status check_def(const lp_sky_def *def, lp_error *error)
{
    int lux = (def->direct_normal_lux != LP_UNSET) + (lp_given_diffuse_lux(def) != LP_UNSET),
        watts = (def->direct_normal_irradiance != LP_UNSET) + (def->diffuse_horizontal_irradiance != LP_UNSET);
    if (def->horizontal_lux != LP_UNSET && def->horizontal_lux != lp_given_diffuse_lux(def))
        return LP_REFUSE(error,
                         "sky: horizontal_lux and diffuse_horizontal_lux differ, and mean the same; give one");
    if (def->model == LP_SKY_PEREZ && !(lux == 2 && watts == 0) && !(lux == 0 && watts == 2))
        return LP_REFUSE(
            error, "sky: perez needs direct_normal_lux and diffuse_horizontal_lux (--sun-lux and --sky-lux), or "
                   "else direct_normal_irradiance and diffuse_horizontal_irradiance; give one pair");
    if (def->model != LP_SKY_PEREZ && (watts > 0 || def->dew_point != LP_UNSET))
        return LP_REFUSE(error, "sky: only perez takes irradiance or a dew point; set \"model\" to \"perez\"");
    if (def->model == LP_SKY_CIE_GENERAL && !(def->type >= 1 && def->type <= 15 && def->type == floor(def->type)))
        return LP_REFUSE(error, "sky: type: a CIE general sky needs one; give a whole number from 1 to 15");
    if (def->model != LP_SKY_CIE_GENERAL && def->type != LP_UNSET)
        return LP_REFUSE(error, "sky: type: only a CIE general sky has one; set \"model\" to \"cie_general\"");
    if (def->model == LP_SKY_CIE_OVERCAST && def->direct_normal_lux > 0)
        return LP_REFUSE(error,
                         "sky: direct_normal_lux: an overcast sky has no sun; remove it, or choose another model");
    return LP_OK;
}

lp_status lp_sky_shape(const lp_sky_def *def, lp_vec3 sun, double day, lp_sky *out, lp_error *error)
{
    lp_sky sky = { .sun = sun, .scale = 1, .base = 1 };
    double elevation = lp_elevation_of(sun), given = lp_given_diffuse_lux(def);
    if (def->model == LP_SKY_NONE) {
        *out = sky;
        return LP_OK;
    }
    LP_TRY(check_def(def, error));
    if (def->model == LP_SKY_PEREZ) {
        lp_perez_sky(def, elevation, day, &sky);
    } else {
        int type = def->model == LP_SKY_CIE_OVERCAST  ? 0
                   : def->model == LP_SKY_CIE_GENERAL ? (int)def->type
                                                      : CLEAR_TYPE;
        if (type) lp_cie_shape(type, &sky);
        sky.slope = type ? 0 : 2;
        sky.diffuse_horizontal_lux = given != LP_UNSET ? given : usual_diffuse_lux(type < FIRST_SUNNY_TYPE, sun.y);
        // The general skies are standard patterns of the sky alone.
        sky.direct_normal_lux = def->direct_normal_lux != LP_UNSET         ? def->direct_normal_lux
                                : type && def->model != LP_SKY_CIE_GENERAL ? clear_beam_lux(elevation, day)
                                                                           : 0;
    }
    // An overcast sky of so many lux is a test pattern, and holds at any hour.
    if (def->model != LP_SKY_CIE_OVERCAST || given == LP_UNSET) sky.diffuse_horizontal_lux *= twilight(elevation);
    if (elevation <= 0) sky.direct_normal_lux = 0;
    *out = sky;
    return LP_OK;
}

double lp_sky_luminance(const lp_sky *sky, lp_vec3 direction)
{
    if (direction.y < 0) return 0;
    return sky->scale * lp_sky_gradation((float)direction.y, (float)sky->a, (float)sky->b, (float)sky->slope) *
           lp_sky_scattering((float)lp_dot3(direction, sky->sun), (float)sky->base, (float)sky->c, (float)sky->d,
                             (float)sky->e);
}

// By the midpoint rule, over the half of the sky to one side of the sun. It is good to 0.02%.
static double horizontal_lux(lp_sky sky)
{
    enum { RINGS = 72, SECTORS = 60 };
    lp_vec2 ways[SECTORS];
    double sum = 0, step = LP_PI / 2 / RINGS;
    for (int k = 0; k < SECTORS; k++)
        ways[k] = (lp_vec2){ cos(LP_PI * (k + 0.5) / SECTORS), sin(LP_PI * (k + 0.5) / SECTORS) };
    sky.sun = (lp_vec3){ hypot(sky.sun.x, sky.sun.z), sky.sun.y, 0 };
    for (int ring = 0; ring < RINGS; ring++) {
        double height = sin(step * (ring + 0.5)), radius = cos(step * (ring + 0.5));
        for (int k = 0; k < SECTORS; k++)
            sum += height * radius *
                   lp_sky_luminance(&sky, (lp_vec3){ radius * ways[k].x, height, radius * ways[k].z });
    }
    return sum * sin(step) * 2 * LP_PI / SECTORS;
}

lp_status lp_sky_make(const lp_sky_def *def, lp_vec3 sun, double day, lp_sky *out, lp_error *error)
{
    LP_TRY(lp_sky_shape(def, sun, day, out, error));
    out->scale = out->diffuse_horizontal_lux > 0 ? out->diffuse_horizontal_lux / horizontal_lux(*out) : 0;
    return LP_OK;
}

double lp_sky_global_lux(const lp_sky *sky)
{
    return sky->diffuse_horizontal_lux + sky->direct_normal_lux * lp_max(sky->sun.y, 0);
}
