// The all-weather sky of Perez, Seals and Michalsky (1993), and the luminous efficacies of Perez et al. (1990).
// Where the papers are silent, the limits are those of Radiance's gendaylit. z is the sun's zenith angle in
// radians.
#include "sky/models.h"
#include "sky/sun.h"

#define SOLAR_CONSTANT 1367.0
#define USUAL_WATER 2.0 // cm

// Illuminances do not always settle on one pair of irradiances, so the search stops here.
enum { BINS = 8, MOST_ROUNDS = 30 };

// The clearness at which each bin ends.
static const double bin_ends[BINS - 1] = { 1.065, 1.23, 1.5, 1.95, 2.8, 4.5, 6.2 };

// By bin, for a to e.
static const double shapes[BINS][5][4] = {
    { { 1.3525, -0.2576, -0.269, -1.4366 },
      { -0.767, 0.0007, 1.2734, -0.1233 },
      { 2.8, 0.6004, 1.2375, 1.0 },
      { 1.8734, 0.6297, 0.9738, 0.2809 },
      { 0.0356, -0.1246, -0.5718, 0.9938 } },
    { { -1.2219, -0.773, 1.4148, 1.1016 },
      { -0.2054, 0.0367, -3.9128, 0.9156 },
      { 6.975, 0.1774, 6.4477, -0.1239 },
      { -1.5798, -0.5081, -1.7812, 0.108 },
      { 0.2624, 0.0672, -0.219, -0.4285 } },
    { { -1.1, -0.2515, 0.8952, 0.0156 },
      { 0.2782, -0.1812, -4.5, 1.1766 },
      { 24.7219, -13.0812, -37.7, 34.8438 },
      { -5.0, 1.5218, 3.9229, -2.6204 },
      { -0.0156, 0.1597, 0.4199, -0.5562 } },
    { { -0.5484, -0.6654, -0.2672, 0.7117 },
      { 0.7234, -0.6219, -5.6812, 2.6297 },
      { 33.3389, -18.3, -62.25, 52.0781 },
      { -3.5, 0.0016, 1.1477, 0.1062 },
      { 0.4659, -0.3296, -0.0876, -0.0329 } },
    { { -0.6, -0.3566, -2.5, 2.325 },
      { 0.2937, 0.0496, -5.6812, 1.8415 },
      { 21.0, -4.7656, -21.5906, 7.2492 },
      { -3.5, -0.1554, 1.4062, 0.3988 },
      { 0.0032, 0.0766, -0.0656, -0.1294 } },
    { { -1.0156, -0.367, 1.0078, 1.4051 },
      { 0.2875, -0.5328, -3.85, 3.375 },
      { 14.0, -0.9999, -7.1406, 7.5469 },
      { -3.4, -0.1078, -1.075, 1.5702 },
      { -0.0672, 0.4016, 0.3017, -0.4844 } },
    { { -1.0, 0.0211, 0.5025, -0.5119 },
      { -0.3, 0.1922, 0.7023, -1.6317 },
      { 19.0, -5.0, 1.2438, -1.9094 },
      { -4.0, 0.025, 0.3844, 0.2656 },
      { 1.0468, -0.3788, -2.4517, 1.4656 } },
    { { -1.05, 0.0289, 0.426, 0.359 },
      { -0.325, 0.1156, 0.7781, 0.0025 },
      { 31.0625, -14.5, -46.1148, 55.375 },
      { -7.2312, 0.405, 13.35, 0.6234 },
      { 1.5, -0.6426, 1.8564, 0.5636 } },
};

static const double diffuse_efficacies[BINS][4] = {
    { 97.24, -0.46, 12.0, -8.91 },   { 107.22, 1.15, 0.59, -3.95 },    { 104.97, 2.96, -5.53, -8.77 },
    { 102.39, 5.59, -13.95, -13.9 }, { 100.71, 5.94, -22.75, -23.74 }, { 106.42, 3.83, -36.15, -28.83 },
    { 141.88, 1.9, -53.24, -14.03 }, { 152.23, 0.35, -45.27, -7.98 },
};

static const double direct_efficacies[BINS][4] = {
    { 57.2, -4.55, -2.98, 117.12 },  { 98.99, -3.46, -1.21, 12.38 },  { 109.83, -4.9, -1.71, -8.81 },
    { 110.34, -5.84, -1.99, -4.56 }, { 106.36, -3.97, -1.75, -6.16 }, { 107.19, -1.25, -1.51, -26.73 },
    { 105.75, 0.77, -1.26, -34.44 }, { 101.18, 1.58, -1.1, -8.29 },
};

typedef struct air {
    double z, water;
    double brightness_per_watt;
} air;

typedef struct pair {
    double direct, diffuse;
} pair;

static int bin_of(double clearness)
{
    int bin = 0;
    while (bin < BINS - 1 && clearness >= bin_ends[bin]) bin++;
    return bin;
}

// Sets the sky's clearness and brightness, and returns lumens to the watt.
static pair efficacy(const air *at, pair watts, lp_sky *sky)
{
    double bend = 1.041 * at->z * at->z * at->z;
    sky->clearness = lp_clamp(1 + watts.direct / lp_max(watts.diffuse, 1e-9) / (1 + bend), 1, 12.01);
    sky->brightness = lp_clamp(watts.diffuse * at->brightness_per_watt, 0.01, 0.6);
    const double *s = direct_efficacies[bin_of(sky->clearness)], *d = diffuse_efficacies[bin_of(sky->clearness)];
    return (pair){ lp_max(s[0] + s[1] * at->water + s[2] * exp(5.73 * at->z - 5) + s[3] * sky->brightness, 0),
                   d[0] + d[1] * at->water + d[2] * cos(at->z) + d[3] * log(sky->brightness) };
}

static void set_shape(double z, lp_sky *sky)
{
    int bin = bin_of(sky->clearness);
    double delta = bin >= 1 && bin <= 4 ? lp_max(sky->brightness, 0.2) : sky->brightness;
    double *const out[5] = { &sky->a, &sky->b, &sky->c, &sky->d, &sky->e };
    for (int i = 0; i < 5; i++) {
        const double *x = shapes[bin][i];
        *out[i] = x[0] + x[1] * z + delta * (x[2] + x[3] * z);
    }
    if (bin == 0) {
        const double *c = shapes[0][2], *d = shapes[0][3];
        sky->c = exp(pow(delta * (c[0] + c[1] * z), c[2])) - c[3];
        sky->d = -exp(delta * (d[0] + d[1] * z)) + d[2] + delta * d[3];
    }
    sky->base = 1;
    // Far from the skies that it was fitted to, the model gives a zenith with no light or a horizon with no limit.
    // The CIE sky that is most like that bin's stands in.
    static const int stand_ins[BINS] = { 3, 6, 7, 8, 10, 11, 12, 12 };
    if (sky->b > 0 || sky->d > 0 || 1 + sky->a * exp(sky->b) < 0.01) lp_cie_shape(stand_ins[bin], sky);
}

void lp_perez_sky(const lp_sky_def *def, double elevation, double day, lp_sky *sky)
{
    const air at = { (90 - lp_max(elevation, 0)) * LP_DEGREE,
                     def->dew_point == LP_UNSET ? USUAL_WATER : exp(0.07 * def->dew_point - 0.075),
                     lp_air_mass(elevation) / (SOLAR_CONSTANT * lp_sun_nearness(day)) };
    pair lux = { def->direct_normal_lux, lp_given_diffuse_lux(def) }, per_watt = { 100, 100 };
    if (lux.diffuse == LP_UNSET) {
        pair watts = { def->direct_normal_irradiance, def->diffuse_horizontal_irradiance };
        per_watt = efficacy(&at, watts, sky);
        lux = (pair){ watts.direct * per_watt.direct, watts.diffuse * per_watt.diffuse };
    } else {
        for (int round = 0; round < MOST_ROUNDS; round++)
            per_watt = efficacy(
                &at, (pair){ lux.direct / lp_max(per_watt.direct, 1), lux.diffuse / per_watt.diffuse }, sky);
    }
    sky->direct_normal_lux = lux.direct;
    sky->diffuse_horizontal_lux = lux.diffuse;
    set_shape(at.z, sky);
}
