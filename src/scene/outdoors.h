// A scene's sun and sky.
#ifndef LP_SCENE_OUTDOORS_H
#define LP_SCENE_OUTDOORS_H

#include "scene/scene.h"

// After a change of its settings.
void lp_update_house_level(lp_scene *scene);

double lp_scene_heading(const lp_scene *scene);

// Whether it is drawn as on: it may be, at a brightness of 0.
bool lp_light_is_lit(const lp_scene *scene, const lp_light_def *light);

void lp_tell_of_daylight(const lp_scene *scene, const lp_notices *notices);

#endif
