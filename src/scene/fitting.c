#include "scene/fitting.h"

#include "base/vec.h"
#include "light/profile.h"
#include "light/rect.h"

// The unit vector along the part of v that is square to a unit axis; zero if next to nothing is.
static lp_vec3 square_to(lp_vec3 v, lp_vec3 axis)
{
    lp_vec3 rest = lp_along3(v, axis, -lp_dot3(v, axis));
    return lp_length3(rest) > 1e-6 * lp_length3(v) ? lp_unit3(rest) : (lp_vec3){ 0 };
}

// Upright, unless the axis nearly is.
static lp_vec3 unlike(lp_vec3 axis)
{
    return fabs(axis.y) < 0.9 ? (lp_vec3){ 0, 1, 0 } : (lp_vec3){ 1, 0, 0 };
}

static void square_axes(lp_light_def *light)
{
    lp_vec3 right = light->right, up = light->up;
    const double rounding = 1e-14;
    if (fabs(lp_length3(right) - 1) < rounding && fabs(lp_length3(up) - 1) < rounding &&
        fabs(lp_dot3(right, up)) < rounding)
        return;
    bool has_right = lp_length3(right) > 0;
    right = lp_unit3(has_right ? right : lp_cross3(unlike(lp_unit3(up)), lp_unit3(up)));
    up = square_to(up, right);
    if (!has_right || lp_length3(up) == 0) light->assumed |= LP_ASSUMED_AXES;
    light->right = right;
    // A second pass takes out what rounding left of axes that were nearly parallel.
    light->up = square_to(lp_length3(up) > 0 ? up : lp_cross3(unlike(right), right), right);
}

void lp_settle_light(lp_light_def *light)
{
    if (light->kind == LP_RECT) square_axes(light);
    if (light->kind == LP_STRIP && lp_is_set(light->lumens_per_metre)) light->lumens = LP_UNSET;
}

lp_aim lp_light_aim(const lp_light_def *light)
{
    lp_aim aim = { .nadir = light->kind == LP_RECT             ? lp_cross3(light->right, light->up)
                            : lp_length3(light->direction) > 0 ? lp_unit3(light->direction)
                                                               : (lp_vec3){ 0, -1, 0 } };
    aim.c0 = square_to(light->right, aim.nadir);
    if (lp_length3(aim.c0) == 0) aim.c0 = square_to(unlike(aim.nadir), aim.nadir);
    aim.c90 = lp_cross3(aim.c0, aim.nadir);
    return aim;
}

const lp_profile_def *lp_light_profile(const lp_scene *scene, const lp_light_def *light)
{
    return light->profile ? lp_profile_get(scene, lp_profile_find(scene, light->profile)) : NULL;
}

lp_emitting_face lp_light_face(const lp_scene *scene, const lp_light_def *light)
{
    if (light->kind == LP_RECT)
        return (lp_emitting_face){ .half = { lp_scale3(light->right, lp_max(light->half_width, LP_LEAST_HALF)),
                                             lp_scale3(light->up, lp_max(light->half_height, LP_LEAST_HALF)) } };
    const lp_profile_def *p = lp_light_profile(scene, light);
    if (!p || light->kind == LP_STRIP) return (lp_emitting_face){ 0 };
    lp_aim aim = lp_light_aim(light);
    lp_emitting_face face = { { lp_scale3(aim.c0, p->length / 2), lp_scale3(aim.c90, p->width / 2) }, p->round };
    // A fitting a little deeper than it is wide is still one that lies in a ceiling.
    if (p->height > 2 * lp_min(p->length, p->width))
        face.half[p->width <= p->length] = lp_scale3(aim.nadir, p->height / 2);
    return face;
}

double lp_light_exponent(const lp_light_def *light)
{
    // cos^n is a half at half the beam angle.
    if (light->kind == LP_SPOT) return log(0.5) / log(lp_max(cos(light->beam_angle / 2 * LP_DEGREE), 1e-300));
    return light->kind == LP_RECT || (light->kind == LP_STRIP && light->aimed) ? 1 : -1;
}

lp_color lp_light_color(const lp_light_def *light)
{
    return lp_is_set(light->kelvin) ? lp_kelvin_color(light->kelvin) : light->color;
}

lp_rgb lp_light_hue(const lp_light_def *light)
{
    lp_color color = lp_light_color(light);
    return lp_color_hue(color == LP_NO_COLOR ? 0xffffff : color);
}

lp_vec2 lp_door_tip(const lp_light_def *light)
{
    if (light->kind != LP_RECT || light->profile || light->barn_door_angle >= 90) return (lp_vec2){ 0 };
    double angle = light->barn_door_angle * LP_DEGREE;
    return lp_scale((lp_vec2){ sin(angle), cos(angle) }, light->barn_door_length);
}

static lp_vec3 stretch(const lp_light_def *light, int index)
{
    return lp_sub3(lp_strip_point(light, index + 1), lp_strip_point(light, index));
}

double lp_strip_length(const lp_light_def *light)
{
    double length = 0;
    for (int i = 0; i + 1 < light->points.count; i++) length += lp_length3(stretch(light, i));
    return length;
}

lp_vec3 lp_strip_middle(const lp_light_def *light)
{
    double left = lp_strip_length(light) / 2;
    for (int i = 0; i + 1 < light->points.count; i++) {
        double length = lp_length3(stretch(light, i));
        if (left < length) return lp_along3(lp_strip_point(light, i), stretch(light, i), left / length);
        left -= length;
    }
    return light->position;
}

lp_vec3 lp_light_centre(const lp_light_def *light)
{
    return light->kind == LP_STRIP ? lp_strip_middle(light) : light->position;
}

// Before any tilt.
static double rated_lumens(const lp_light_def *light, const lp_profile_def *profile)
{
    if (light->kind == LP_STRIP && lp_is_set(light->lumens_per_metre))
        return light->lumens_per_metre * lp_strip_length(light);
    return lp_is_set(light->lumens) ? light->lumens : profile ? profile->flux : 0;
}

double lp_light_lumens(const lp_scene *scene, const lp_light_def *light)
{
    const lp_profile_def *profile = lp_light_profile(scene, light);
    double tilt = profile ? acos(lp_clamp(-lp_light_aim(light).nadir.y, -1, 1)) / LP_DEGREE : 0;
    return rated_lumens(light, profile) * (profile ? lp_profile_tilt(profile, tilt) : 1);
}

double lp_light_watts(const lp_scene *scene, const lp_light_def *light)
{
    const lp_profile_def *profile = lp_light_profile(scene, light);
    if (lp_is_set(light->watts) || !profile || !lp_is_set(profile->watts)) return light->watts;
    return profile->watts * rated_lumens(light, profile) / profile->flux;
}

double lp_light_range(const lp_scene *scene, const lp_light_def *light)
{
    if (light->range > 0) return light->range;
    const double scene_unit = 100; // cd/m2
    double width = lp_max(light->half_width, LP_LEAST_HALF), height = lp_max(light->half_height, LP_LEAST_HALF);
    double luminance = lp_light_lumens(scene, light) / (LP_PI * 4 * width * height * (light->two_sided ? 2 : 1));
    lp_rgb hue = lp_light_hue(light);
    return lp_default_range((float)(luminance / scene_unit * lp_max(hue.r, lp_max(hue.g, hue.b))), (float)width,
                            (float)height);
}
