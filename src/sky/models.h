// Skies, before they are scaled.
#ifndef LP_SKY_MODELS_H
#define LP_SKY_MODELS_H

#include "lumenplan/sky.h"

// As lp_sky_make, with a scale of 1: for a caller that adds up the sky itself.
lp_status lp_sky_shape(const lp_sky_def *def, lp_vec3 sun, double day, lp_sky *out, lp_error *error);

// The def has both illuminances or both irradiances. Fills in all but `sun` and `scale`.
void lp_perez_sky(const lp_sky_def *def, double elevation, double day, lp_sky *sky);

// Sets the CIE general sky's a to e.
void lp_cie_shape(int type, lp_sky *sky);

// The diffuse lux that the def gives, by either name; or LP_UNSET.
static inline double lp_given_diffuse_lux(const lp_sky_def *def)
{
    return def->diffuse_horizontal_lux != LP_UNSET ? def->diffuse_horizontal_lux : def->horizontal_lux;
}

#endif
