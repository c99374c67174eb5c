#include "scene/balls.h"

#include "base/status.h"
#include "base/vec.h"
#include "light/ball.h"

lp_status lp_validate_ball_light(const lp_ball_light *light, lp_error *error)
{
    if (light->constant + light->linear + light->quadratic >= 1e-9) return LP_OK;
    return LP_REFUSE(
        error,
        "light.constant: it is 0, and so are linear and quadratic, so the attenuation is infinite; raise one");
}

lp_rgb lp_ball_candela(const lp_ball_light *light)
{
    const double each = light->quadratic > 0
                            ? 1 / (light->quadratic * LP_BALL_UNITS * LP_BALL_UNITS)
                            : lp_ball_attenuation(1, (float)light->constant, (float)light->linear, 0);
    const lp_float3 candela = lp_narrow(lp_scale3(light->diffuse, light->enabled ? lp_min(each, 1e6) : 0));
    return (lp_rgb){ candela.x, candela.y, candela.z };
}
