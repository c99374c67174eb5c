// What follows from a ball's def.
#ifndef LP_SCENE_BALLS_H
#define LP_SCENE_BALLS_H

#include "base/color.h"
#include "scene/schema.h"

lp_status lp_validate_ball_light(const lp_ball_light *light, lp_error *error);

// Its diffuse light as a point lamp's: from far off or, if it does not fall as the square, from a metre. Zero if
// it is not enabled.
lp_rgb lp_ball_candela(const lp_ball_light *light);

#endif
