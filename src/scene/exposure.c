#include "scene/exposure.h"

#include "scene/schema.h"

// A room of this luminance, in cd/m2, is shown as this grey. A tenth of the light shows as 10^-ADAPTS of that,
// down to the last, below which the eye adapts no further.
#define USUAL_LUMINANCE 100.0
#define USUAL_GREY 0.26
#define ADAPTS 0.2
#define DIMMEST 1.0

// On the screen's scale: what white paint is shown as in the open.
#define IN_THE_OPEN 3.2

// The grey of the cut tops of walls.
#define CAP 0.035

// Only along the line from lamplight to white, so that a coloured lamp keeps its colour.
static lp_rgb balance_for(lp_rgb light)
{
    float warmth =
        light.r > light.g && light.g > light.b ? (float)lp_clamp(light.r / (1.3F * light.b + 1e-20F), 1, 6) : 1;
    lp_rgb balance = { powf(warmth, -0.15F), 1, powf(warmth, 0.3F) };
    return lp_rgb_scale(balance, 1 / lp_luminance(balance));
}

lp_exposure lp_expose(lp_metering found, const lp_moment *m, double stops, bool plain)
{
    double global = lp_sky_global_lux(&m->outdoors.sky);
    double key = lp_max(found.key > 0 ? found.key : 0.2 * global / LP_PI, DIMMEST);
    lp_exposure e = {
        (float)(lp_min(USUAL_GREY * pow(key / USUAL_LUMINANCE, ADAPTS), 0.32) / key), { 1, 1, 1 }, 1, 0, 1, 0
    };
    if (lp_is_set(stops)) {
        e.scale = (float)exp2(stops) * LP_SCALE_AT_ZERO;
    } else if (!plain) {
        e.balance = balance_for(found.light);
        e.outdoors = (float)(1 / (1 + e.scale * global / LP_PI / IN_THE_OPEN));
        e.sky_lux = (float)m->outdoors.sky.diffuse_horizontal_lux;
        e.sunny = (float)(global / (e.sky_lux + 1e-9));
    }
    e.cap = (float)lp_min(CAP, 0.15 * found.key * e.scale);
    return e;
}
