#include "light/profile.h"

#include "base/vec.h"

// `values` has one for each angle, and is taken as level beyond them.
static double interpolate(lp_values angles, const double *values, int before, double angle)
{
    if (before + 1 == angles.count) return values[before];
    double t = lp_max(angle - angles.values[before], 0) / (angles.values[before + 1] - angles.values[before]);
    return values[before] + t * (values[before + 1] - values[before]);
}

double lp_profile_in_cell(const lp_profile_def *profile, int plane, int row, double across, double gamma)
{
    return (1 - across) * interpolate(profile->gamma, lp_plane_candela(profile, plane), row, gamma) +
           across * interpolate(profile->gamma, lp_plane_candela(profile, plane + 1), row, gamma);
}

double lp_profile_at(const lp_profile_def *profile, double c, double gamma)
{
    lp_values angles = profile->gamma;
    if (gamma < angles.values[0] || gamma > angles.values[angles.count - 1]) return 0;
    c -= 360 * floor(c / 360);
    int row = lp_angle_before(angles, gamma), plane = lp_angle_before(profile->planes, c);
    double start = profile->planes.values[plane];
    return lp_profile_in_cell(profile, plane, row, (c - start) / (lp_sector_end(profile, plane) - start), gamma);
}

double lp_profile_toward(const lp_profile_def *profile, lp_vec3 way)
{
    float c = profile->planes.count > 1 ? atan2f((float)way.y, (float)way.x) : 0;
    float gamma = atan2f((float)sqrt(way.x * way.x + way.y * way.y), (float)way.z);
    return lp_profile_at(profile, c / LP_DEGREE, lp_min(gamma / LP_DEGREE, 180));
}

// Between two angles the intensity is I0 + k (g - g0), whose integral against sin g is k sin g - I cos g.
double lp_profile_flux(const lp_profile_def *profile, double gamma)
{
    const double *angles = profile->gamma.values;
    double lumens = 0;
    for (int row = 0; row + 1 < profile->gamma.count && angles[row] < gamma; row++) {
        double near = 0, far = 0; // integrated round the nadir
        for (int plane = 0; plane < profile->planes.count; plane++) {
            const double *a = lp_plane_candela(profile, plane), *b = lp_plane_candela(profile, plane + 1);
            double half = (lp_sector_end(profile, plane) - profile->planes.values[plane]) * LP_DEGREE / 2;
            near += half * (a[row] + b[row]);
            far += half * (a[row + 1] + b[row + 1]);
        }
        double from = angles[row] * LP_DEGREE, to = lp_min(angles[row + 1], gamma) * LP_DEGREE;
        double slope = (far - near) / ((angles[row + 1] - angles[row]) * LP_DEGREE);
        if (to - from > 1e-9)
            lumens += slope * (sin(to) - sin(from)) - (near + slope * (to - from)) * cos(to) + near * cos(from);
    }
    return lumens;
}

double lp_profile_tilt(const lp_profile_def *profile, double tilt)
{
    lp_values angles = profile->tilt_angles;
    if (angles.count == 0) return 1;
    // A table that ends at the horizontal is the same on the way up.
    if (angles.values[angles.count - 1] <= 90) tilt = lp_min(tilt, 180 - tilt);
    return interpolate(angles, profile->tilt_factors.values, lp_angle_before(angles, tilt), tilt);
}

// A whole turn through a pair of planes, in steps fine enough for the narrowest beam that is made.
enum { STEPS = 7200 };

static double round_the_plane(const lp_profile_def *profile, double c, int step)
{
    double angle = remainder(step * (360.0 / STEPS), 360);
    return lp_profile_at(profile, angle < 0 ? c + 180 : c, fabs(angle));
}

// The outermost place at half the peak: it comes in from the side of the hemisphere, past any dip in the middle.
static double beam_edge(const lp_profile_def *profile, double c, int middle, int way, double half)
{
    int step = middle + way * STEPS / 4;
    while (round_the_plane(profile, c, step) < half) step -= way;
    while (way * (step - middle) < STEPS / 2 && round_the_plane(profile, c, step + way) >= half) step += way;
    double in = round_the_plane(profile, c, step), out = round_the_plane(profile, c, step + way);
    return step + (out > 0 && out < half ? way * (in - half) / (in - out) : 0);
}

static double beam_angle(const lp_profile_def *profile, double c)
{
    double peak = 0;
    int middle = 0; // the nadir or the zenith, whichever is nearer the peak
    for (int step = -STEPS / 4; step < 3 * STEPS / 4; step++) {
        double candela = round_the_plane(profile, c, step);
        if (candela <= peak) continue;
        peak = candela;
        middle = step > STEPS / 4 ? STEPS / 2 : 0;
    }
    if (peak == 0) return 0;
    return (beam_edge(profile, c, middle, 1, peak / 2) - beam_edge(profile, c, middle, -1, peak / 2)) * 360 /
           STEPS;
}

lp_profile_figures lp_profile_measure(const lp_profile_def *profile)
{
    lp_profile_figures figures = { .downward = lp_profile_flux(profile, 90) / profile->flux,
                                   .beam_angle = { beam_angle(profile, 0), beam_angle(profile, 90) } };
    for (int i = 0; i < profile->candela.count; i++)
        figures.peak = lp_max(figures.peak, profile->candela.values[i]);
    return figures;
}
