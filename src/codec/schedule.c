#include "codec/schedule.h"

#include "base/hash.h"
#include "base/sort.h"
#include "base/vec.h"
#include "scene/fitting.h"
#include "scene/outdoors.h"

// Everything that a buyer would tell two fittings apart by. A strip is sold by the metre.
static uint64_t type_key(const lp_scene *scene, const lp_light_def *light)
{
    bool rect = light->kind == LP_RECT;
    double per = light->kind == LP_STRIP ? lp_strip_length(light) : 1, watts = lp_light_watts(scene, light);
    const double figures[] = { light->kind,
                               lp_light_color(light),
                               lp_light_lumens(scene, light) / per,
                               lp_is_set(watts) ? watts / per : -1,
                               lp_light_exponent(light),
                               rect * lp_max(light->half_width, light->half_height),
                               rect * lp_min(light->half_width, light->half_height),
                               rect && light->two_sided,
                               lp_door_tip(light).x,
                               lp_door_tip(light).z };
    uint64_t key = lp_hash_text(0, light->profile ? light->profile : "");
    for (int i = 0; i < LP_COUNT(figures); i++) key = lp_hash_number(key, round(figures[i] * 1e4));
    return key;
}

static void make_tag(char *tag, int32_t index)
{
    int length = 0;
    for (int32_t rest = index; rest >= 0; rest = rest / 26 - 1) length++;
    for (int32_t rest = index; rest >= 0; rest = rest / 26 - 1) tag[--length] = (char)('A' + rest % 26);
}

bool lp_schedule_build(lp_schedule *schedule, const lp_scene *scene, lp_arena *arena)
{
    lp_keyed_list keys = { 0 };
    *schedule = (lp_schedule){ .type_of = LP_NEW(arena, int32_t, lp_slot_count(scene, LP_LIGHTS)) };
    LP_EACH_ITEM (const lp_light_def, light, scene, LP_LIGHTS)
        LP_PUSH(arena, &keys, (lp_keyed){ type_key(scene, light), light_slot });
    if (arena->failed || !lp_sort(arena, keys.items, keys.count)) return false;
    // First each light is given the slot of the first of its type, and then that one's type.
    int32_t *type_of = schedule->type_of;
    LP_EACH (const lp_keyed, k, keys)
        type_of[k->value] = k > keys.items && k[-1].key == k->key ? type_of[k[-1].value] : k->value;
    LP_EACH_ITEM (const lp_light_def, light, scene, LP_LIGHTS) {
        bool first = type_of[light_slot] == light_slot;
        if (first) LP_PUSH(arena, &schedule->types, (lp_fitting_type){ .light = light });
        if (arena->failed) return false;
        type_of[light_slot] = first ? schedule->types.count - 1 : type_of[type_of[light_slot]];
        lp_fitting_type *type = &schedule->types.items[type_of[light_slot]];
        if (first) make_tag(type->tag, type_of[light_slot]);
        type->count++;
        type->lit += lp_light_is_lit(scene, light);
        type->dimmed += lp_light_is_lit(scene, light) && lp_light_level(scene, light) < 1;
        if (light->kind == LP_STRIP) type->metres += lp_strip_length(light);
    }
    return true;
}

void lp_put_fitting_name(lp_text *text, const lp_scene *scene, const lp_light_def *light)
{
    const lp_profile_def *profile = lp_light_profile(scene, light);
    if (profile) {
        lp_text_put(text, "%x",
                    profile->name        ? profile->name
                    : profile->catalogue ? profile->catalogue
                                         : lp_base_name(profile->id));
    } else if (light->kind == LP_RECT) {
        lp_text_put(text, "%s, %0 \xc3\x97 %0 mm", light->two_sided ? "Two-sided panel" : "Panel",
                    2000 * light->half_width, 2000 * light->half_height);
        if (lp_door_tip(light).z > 0) lp_text_put(text, ", barn doors at %1\xc2\xb0", light->barn_door_angle);
    } else if (light->kind == LP_SPOT) {
        lp_text_put(text, "Spot, %1\xc2\xb0", light->beam_angle);
    } else {
        lp_text_put(text, light->kind != LP_STRIP ? "Bare lamp"
                          : light->aimed          ? "Strip, aimed"
                                                  : "Strip, all round");
    }
}
