// What follows from where a camera is.
#ifndef LP_LIVE_EYE_H
#define LP_LIVE_EYE_H

#include "base/vec.h"
#include "lumenplan/lights.h"

lp_status lp_check_eye(const lp_eye *eye, lp_error *error);

typedef struct lp_eye_axes {
    lp_vec3 right, up, forward;
    double tangents[2]; // of half its view, across and up
} lp_eye_axes;

lp_eye_axes lp_eye_axes_of(const lp_eye *eye);

// By columns. `position` is from the origin.
void lp_view_projection(lp_vec3 position, const lp_eye_axes *axes, double near_distance, double far_distance,
                        float out[16]);

#endif
