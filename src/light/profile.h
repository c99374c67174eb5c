// What a measured luminaire sends in each direction. Angles are in degrees.
#ifndef LP_LIGHT_PROFILE_H
#define LP_LIGHT_PROFILE_H

#include "base/sort.h"
#include "lumenplan/scene.h"

// Candela. `c` may be any angle.
double lp_profile_at(const lp_profile_def *profile, double c, double gamma);

// The same, where the plane and the angle before it are known. `across` is the share of the way to the next plane.
double lp_profile_in_cell(const lp_profile_def *profile, int plane, int row, double across, double gamma);

// Candela along a vector whose x is toward C0, whose y is toward C90 and whose z is toward the nadir.
double lp_profile_toward(const lp_profile_def *profile, lp_vec3 way);

// The lumens within that angle of the nadir: the exact integral of the interpolated table.
double lp_profile_flux(const lp_profile_def *profile, double gamma);

// The share of its output that the lamp keeps with the nadir at that angle from straight down.
double lp_profile_tilt(const lp_profile_def *profile, double tilt);

static inline int lp_angle_before(lp_values angles, double angle)
{
    return lp_last_not_above(angles.values, angles.count, angle);
}

// The C angle at which the sector that starts at a plane ends.
static inline double lp_sector_end(const lp_profile_def *profile, int plane)
{
    return plane + 1 < profile->planes.count ? profile->planes.values[plane + 1] : 360;
}

static inline const double *lp_plane_candela(const lp_profile_def *profile, int plane)
{
    return profile->candela.values + (size_t)(plane < profile->planes.count ? plane : 0) * profile->gamma.count;
}

#endif
