// Each lamp comes from its baked layer while it is as it was baked, and is otherwise shaded live.
#include "base/hash.h"
#include "lightmap/baked.h"
#include "live/live.h"
#include "scene/fitting.h"

static uint64_t hash_numbers(uint64_t hash, const double *numbers, int count)
{
    for (int i = 0; i < count; i++) hash = lp_hash_number(hash, numbers[i]);
    return hash;
}

static uint64_t shape_of(const lp_light_def *l, bool with_color)
{
    const double numbers[] = { l->kind,
                               l->position.x,
                               l->position.y,
                               l->position.z,
                               l->direction.x,
                               l->direction.y,
                               l->direction.z,
                               l->beam_angle,
                               l->right.x,
                               l->right.y,
                               l->right.z,
                               l->up.x,
                               l->up.y,
                               l->up.z,
                               l->half_width,
                               l->half_height,
                               l->two_sided,
                               l->barn_door_angle,
                               l->barn_door_length,
                               with_color ? lp_light_color(l) : 0 };
    uint64_t hash = hash_numbers(lp_hash_text(0, l->profile ? l->profile : ""), numbers, LP_COUNT(numbers));
    for (int i = 0; i < l->points.count; i++) hash = hash_numbers(hash, &l->points.points[i].x, 3);
    return hash;
}

static bool make_room(lp_live *live)
{
    while (live->lamps.count < lp_slot_count(live->scene, LP_LIGHTS) && !live->arena.failed)
        LP_PUSH(&live->arena, &live->lamps, (lp_live_lamp){ .layer = -1 });
    return !live->arena.failed;
}

bool lp_live_match_lamps(lp_live *live)
{
    const lp_world_facts *facts =
        live->world ? lp_world_describe(live->world) : &(lp_world_facts){ .style_count = 0 };
    live->styles = LP_NEW(&live->arena, lp_style, facts->style_count);
    live->metered_styles = LP_NEW(&live->arena, lp_style, facts->style_count);
    live->layers = LP_NEW(&live->arena, lp_live_layer, facts->style_count);
    if (!make_room(live)) return false;
    for (int i = 0; facts->layers && i < facts->switch_count; i++) {
        const lp_light_id id = lp_light_find(live->scene, facts->switches[i].name);
        if (id.generation && !facts->layers[facts->switches[i].style].daylight)
            live->lamps.items[id.slot].layer = facts->switches[i].style;
    }
    LP_EACH_ITEM (const lp_light_def, light, live->scene, LP_LIGHTS) {
        lp_live_lamp *own = &live->lamps.items[light_slot];
        for (int i = 0; facts->layers && light->group && own->layer < 0 && i < facts->style_count; i++)
            if (strcmp(facts->layers[i].name, light->group) == 0 &&
                facts->layers[i].on == (lp_light_level(live->scene, light) > 0))
                own->layer = i;
        own->generation = lp_slot_generation(live->scene, LP_LIGHTS, light_slot);
        if (own->layer < 0 || !facts->layers) continue;
        own->shape = shape_of(light, !facts->layers[own->layer].live);
        own->lumens = lp_light_lumens(live->scene, light);
        live->layers[own->layer].members++;
    }
    return true;
}

static double level_at(const lp_live *live, const lp_light_def *light, double seconds)
{
    const char *letters = lp_style_letters(light->style);
    return lp_light_level(live->scene, light) * (letters ? lp_letter_level(letters, seconds) : 1);
}

// A layer stands while all its lamps are as they were baked, and want it alike.
static void weigh_layers(lp_live *live, double seconds)
{
    const lp_world_facts *facts = lp_world_describe(live->world);
    lp_world_animate(live->world, seconds, live->styles, facts->style_count);
    if (!facts->layers) return;
    for (int i = 0; i < facts->style_count; i++)
        live->layers[i] = (lp_live_layer){ .members = live->layers[i].members };
    LP_EACH_ITEM (const lp_light_def, light, live->scene, LP_LIGHTS) {
        const lp_live_lamp *own = &live->lamps.items[light_slot];
        if (own->layer < 0) continue;
        lp_live_layer *layer = &live->layers[own->layer];
        const bool white = facts->layers[own->layer].live;
        const double lumens = lp_light_lumens(live->scene, light);
        const lp_rgb full = lp_rgb_scale(white ? lp_light_hue(light) : (lp_rgb){ 1, 1, 1 },
                                         (float)(own->lumens > 0 ? lumens / own->lumens : 0));
        const lp_rgb weight = lp_rgb_scale(full, (float)level_at(live, light, seconds));
        if (layer->agreeing == 0)
            *layer = (lp_live_layer){ layer->members, 0, weight,
                                      lp_rgb_scale(full, (float)lp_light_level(live->scene, light)) };
        layer->agreeing += own->shape == shape_of(light, !white) && (own->lumens > 0 || lumens == 0) &&
                           weight.r == layer->weight.r && weight.g == layer->weight.g &&
                           weight.b == layer->weight.b;
    }
    for (int i = 0; i < facts->style_count; i++) {
        const lp_live_layer *layer = &live->layers[i];
        if (layer->members > 0)
            live->styles[i] = (lp_style){ layer->agreeing == layer->members ? LP_NORMAL_SCALE : 0, layer->weight.r,
                                          layer->weight.g, layer->weight.b };
    }
}

// A strip, or a lamp with a profile, stands in as a bare point.
static lp_live_light light_of(const lp_live *live, const lp_light_def *def, double level)
{
    lp_live_light light = { *def, .of_ball = false };
    lp_light_def *lamp = &light.lamp;
    lp_vec3 seats[2];
    lamp->lumens = lp_min(lp_light_lumens(live->scene, def) * live->scene->settings->maintenance_factor, 1e12);
    lamp->brightness = lp_min(level, 1);
    lamp->position = lp_light_centre(def);
    if (def->profile || def->kind > LP_RECT) lamp->kind = LP_POINT;
    lamp->profile = NULL;
    lamp->points = (lp_polyline){ 0 };
    if (lamp->kind != LP_RECT && lp_shell_seat(&live->shell, lamp->position, seats) > 0) lamp->position = seats[0];
    if (lamp->kind == LP_RECT) lamp->position = lp_shell_follow_ceiling(&live->shell, lamp->position);
    const lp_vec3 at = lp_sub3(lamp->position, live->obstacles.origin);
    const lp_box3 both = lp_box3_with(live->bounds, at);
    if (!lp_is_set(lamp->shadow_range))
        lamp->shadow_range = lp_clamp(ceil(lp_length3(lp_sub3(both.max, both.min))), lamp->shadow_near + 1, 20000);
    return light;
}

lp_status lp_live_sync_lamps(lp_live *live, double seconds, lp_roll *dark, lp_error *error)
{
    if (!make_room(live)) return LP_OUT_OF_MEMORY(error);
    for (int32_t i = 0; i < live->lamps.count; i++) {
        lp_live_lamp *own = &live->lamps.items[i];
        const uint32_t generation =
            lp_slot_def(live->scene, LP_LIGHTS, i) ? lp_slot_generation(live->scene, LP_LIGHTS, i) : 0;
        if (own->generation == generation) continue;
        lp_lights_remove(live->lights, own->light, NULL);
        *own = (lp_live_lamp){ generation, .layer = -1 };
    }
    if (live->world) weigh_layers(live, seconds);
    LP_EACH_ITEM (const lp_light_def, def, live->scene, LP_LIGHTS) {
        lp_live_lamp *own = &live->lamps.items[def_slot];
        if ((own->layer >= 0 && live->layers[own->layer].agreeing == live->layers[own->layer].members) ||
            lp_light_level(live->scene, def) == 0) {
            lp_lights_remove(live->lights, own->light, NULL);
            own->light = (lp_slot_id){ 0 };
            continue;
        }
        const double rest[] = { level_at(live, def, seconds),
                                lp_light_lumens(live->scene, def),
                                def->radius,
                                def->casts_shadow,
                                def->shadow_range,
                                def->shadow_near,
                                def->range };
        const uint64_t shown = hash_numbers(shape_of(def, true), rest, LP_COUNT(rest));
        const bool lit = lp_lights_get(live->lights, own->light);
        if (lit && shown == own->shown) continue;
        const lp_live_light light = light_of(live, def, rest[0]);
        const lp_status status = lit ? lp_lights_set(live->lights, own->light, &light, error)
                                     : lp_lights_add(live->lights, &light, &own->light, error);
        own->shown = shown;
        if (status == LP_FULL) lp_roll_add(dark, def->id);
        if (status != LP_FULL) LP_TRY(status);
    }
    return LP_OK;
}
