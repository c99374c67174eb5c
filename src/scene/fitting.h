// What follows from a light's def: its aim, its shape and its beam. Every answer takes them from here.
#ifndef LP_SCENE_FITTING_H
#define LP_SCENE_FITTING_H

#include "base/color.h"
#include "scene/schema.h"

// A rectangle is never thinner than twice this, in metres, so that it has a luminance.
#define LP_LEAST_HALF 1e-4

// Unit vectors. A rectangle's normal is its nadir.
typedef struct lp_aim {
    lp_vec3 nadir, c0, c90;
} lp_aim;

lp_aim lp_light_aim(const lp_light_def *light);

// The flat figure that the light comes from, about the light's position.
typedef struct lp_emitting_face {
    lp_vec3 half[2]; // either or both may be zero
    bool round;
} lp_emitting_face;

// A rectangle's own; or the two largest dimensions of a profile's opening. None for a strip.
lp_emitting_face lp_light_face(const lp_scene *scene, const lp_light_def *light);

// NULL if it has none.
const lp_profile_def *lp_light_profile(const lp_scene *scene, const lp_light_def *light);

// The exponent of its beam (light/beam.h), where it has no profile.
double lp_light_exponent(const lp_light_def *light);

// LP_NO_COLOR if it has neither a colour nor a temperature.
lp_color lp_light_color(const lp_light_def *light);

// At a luminance of 1.
lp_rgb lp_light_hue(const lp_light_def *light);

// Where the tip of a rectangle's barn door stands: beyond its edge (x), and in front of it (z). Zero with no
// doors.
lp_vec2 lp_door_tip(const lp_light_def *light);

static inline lp_vec3 lp_strip_point(const lp_light_def *light, int index)
{
    lp_vec3 p = light->points.points[index];
    return (lp_vec3){ p.x, lp_is_set(p.y) ? p.y : light->position.y, p.z };
}

double lp_strip_length(const lp_light_def *light);

// Half way along it.
lp_vec3 lp_strip_middle(const lp_light_def *light);

// The middle of what shines.
lp_vec3 lp_light_centre(const lp_light_def *light);

// Puts a valid def in the form in which it is stored. Doing so again changes nothing.
void lp_settle_light(lp_light_def *light);

#endif
