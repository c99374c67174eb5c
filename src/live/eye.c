#include "live/eye.h"

#include "base/status.h"

lp_status lp_check_eye(const lp_eye *eye, lp_error *error)
{
    const double apart = lp_length3(lp_sub3(eye->target, eye->position));
    if (!(apart > 0 && isfinite(apart) && isfinite(lp_length3(eye->up))))
        return LP_REFUSE(
            error, "target: it is the eye's own position, or a number is not finite; give a point to look at");
    if (!(eye->field_of_view >= 0.001 && eye->field_of_view <= 175))
        return LP_REFUSE(error, "field_of_view: it is out of range; give up to 175 degrees");
    return eye->width > 0 && eye->height > 0
               ? LP_OK
               : LP_REFUSE(error, "width: it or the height is under 1; give the picture's size");
}

lp_eye_axes lp_eye_axes_of(const lp_eye *eye)
{
    const lp_vec3 forward = lp_unit3(lp_sub3(eye->target, eye->position));
    lp_vec3 right = lp_cross3(forward, eye->up);
    if (lp_length3(right) < 1e-6)
        right = lp_cross3(forward, fabs(forward.y) > 0.5 ? (lp_vec3){ 0, 0, -1 } : (lp_vec3){ 0, 1, 0 });
    right = lp_unit3(right);
    const double across = tan(eye->field_of_view * LP_DEGREE / 2);
    return (
        lp_eye_axes){ right, lp_cross3(right, forward), forward, { across, across * eye->height / eye->width } };
}

lp_vec3 lp_eye_ray(const lp_eye *eye, double x, double y)
{
    const lp_eye_axes axes = lp_eye_axes_of(eye);
    return lp_unit3(lp_along3(lp_along3(axes.forward, axes.right, (2 * x / eye->width - 1) * axes.tangents[0]),
                              axes.up, (1 - 2 * y / eye->height) * axes.tangents[1]));
}

void lp_view_projection(lp_vec3 position, const lp_eye_axes *axes, double near_distance, double far_distance,
                        float out[16])
{
    const double depth = (far_distance + near_distance) / (far_distance - near_distance);
    const lp_vec3 rows[4] = { lp_scale3(axes->right, 1 / axes->tangents[0]),
                              lp_scale3(axes->up, 1 / axes->tangents[1]), lp_scale3(axes->forward, depth),
                              axes->forward };
    for (int row = 0; row < 4; row++) {
        out[row] = (float)rows[row].x;
        out[4 + row] = (float)rows[row].y;
        out[8 + row] = (float)rows[row].z;
        out[12 + row] = (float)(-lp_dot3(rows[row], position) - (row == 2 ? (depth + 1) * near_distance : 0));
    }
}
