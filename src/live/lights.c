#include "live/lights.h"

#include "base/status.h"
#include "scene/fitting.h"
#include "scene/validate.h"

enum { MOST_SLOTS = 2048, MOST_FIXED = 64, MOST_MAPS = 128, MOST_FACES = 6 * MOST_MAPS };

_Static_assert(sizeof(lp_record) == 16 * LP_RECORD_VECTORS, "a record is whole vectors");

lp_lights_options lp_lights_defaults(void)
{
    return (lp_lights_options){ 512, 4, true, true, 24, 24, 24, .plan = NULL };
}

static lp_status check_count(const char *name, int count, int least, int most, lp_error *error)
{
    return count >= least && count <= most
               ? LP_OK
               : LP_REFUSE(error, "%s: %d is out of range; give %d to %d", name, count, least, most);
}

lp_status lp_lights_create(const lp_lights_options *o, lp_lights **out, lp_error *error)
{
    *out = NULL;
    LP_TRY(check_count("slots", o->slots, 1, MOST_SLOTS, error));
    LP_TRY(check_count("max_area_lights", o->max_area_lights, 0, MOST_FIXED, error));
    LP_TRY(check_count("shadow_maps", o->shadow_maps, 0, MOST_MAPS, error));
    LP_TRY(check_count("static_faces", o->static_faces, 1, MOST_FACES, error));
    LP_TRY(check_count("moving_faces", o->moving_faces, 1, MOST_FACES, error));
    lp_arena arena = lp_arena_on(&o->allocator);
    lp_lights *lights = LP_NEW(&arena, lp_lights, 1), l = { .options = *o };
    if (!o->shadows) l.options.shadow_maps = 0;
    l.slots = LP_NEW(&arena, lp_light_slot, o->slots);
    l.records = LP_NEW(&arena, lp_record, o->slots);
    l.froxels =
        LP_NEW(&arena, uint32_t, LP_FROXEL_SLICES * (LP_FROXEL_COLUMNS + LP_FROXEL_ROWS) * (o->slots / 32 + 4));
    l.walls = lp_arena_allocate(&arena, (size_t)o->slots, sizeof *l.walls);
    l.changed_walls = LP_NEW(&arena, int, o->slots);
    l.maps = LP_NEW(&arena, lp_shadow_map, o->shadow_maps);
    l.jobs = LP_NEW(&arena, lp_shadow_job, o->static_faces + o->moving_faces + 6);
    if (arena.failed) {
        lp_arena_clear(&arena);
        return LP_OUT_OF_MEMORY(error);
    }
    l.arena = arena;
    *lights = l;
    lp_lights_forget(*out = lights);
    return LP_OK;
}

void lp_lights_destroy(lp_lights *lights)
{
    if (lights) lp_arena_clear(&lights->arena);
}

void lp_lights_forget(lp_lights *lights)
{
    for (int i = 0; i < lights->options.shadow_maps; i++) lights->maps[i] = (lp_shadow_map){ .slot = -1 };
    for (int i = 0; i < lights->options.slots; i++) {
        lights->slots[i].walls_known = false;
        lights->slots[i].map = -1;
    }
}

static lp_light_slot *slot_of(const lp_lights *lights, lp_slot_id id)
{
    lp_light_slot *slot = id.slot < (uint32_t)lights->options.slots ? &lights->slots[id.slot] : NULL;
    return slot && slot->used && slot->generation == id.generation ? slot : NULL;
}

static lp_status stale(lp_error *error)
{
    return LP_FAIL(error, LP_STALE_ID,
                   "that light was removed, or has given way; use the id that adding one gives");
}

// Gives it as it is stored.
static lp_status settle(const lp_live_light *given, lp_live_light *out, lp_error *error)
{
    lp_light_def *lamp = &out->lamp;
    *out = *given;
    lamp->id = "live";
    lamp->name = lamp->style = lamp->group = lamp->entity = NULL;
    lamp->controlled_by = (lp_names){ 0 };
    lamp->bulbs = (lp_polyline){ 0 };
    lamp->bulb_shares = (lp_values){ 0 };
    lamp->level = (lp_level_id){ 0 };
    if (lamp->profile || lamp->kind > LP_RECT)
        return LP_REFUSE(error, "kind: a strip or a profile is not shaded live; bake it");
    LP_TRY(lp_validate_item(NULL, LP_LIGHTS, lamp, error));
    if (lamp->kind == LP_RECT && lamp->casts_shadow && !lp_is_set(lamp->shadow_range))
        return LP_REFUSE(
            error, "shadow_range: the rectangle casts a shadow, and has none; give how far that is to reach");
    lp_settle_light(lamp);
    lp_ball_def ball = lp_ball_defaults();
    ball.id = "live";
    ball.light = given->ball;
    return given->of_ball ? lp_validate_item(NULL, LP_BALLS, &ball, error) : LP_OK;
}

static void store(const lp_lights *lights, lp_light_slot *slot, const lp_live_light *light)
{
    const lp_record before = slot->record;
    slot->light = *light;
    lp_describe_light(lights, slot);
    const lp_float3 moved = lp_step3(slot->record.seat, before.seat, -1);
    slot->walls_known &= lp_inner3(moved, moved) == 0 && slot->record.range <= before.range;
}

static void vacate(lp_lights *lights, lp_light_slot *slot)
{
    if (slot->map >= 0) lights->maps[slot->map] = (lp_shadow_map){ .slot = -1 };
    *slot = (lp_light_slot){ .generation = slot->generation, .map = -1 };
    lights->count--;
}

lp_status lp_lights_add(lp_lights *lights, const lp_live_light *light, lp_slot_id *out, lp_error *error)
{
    lp_live_light settled;
    if (out) *out = (lp_slot_id){ 0 };
    LP_TRY(settle(light, &settled, error));
    lp_light_slot *slot = lights->slots, *end = slot + lights->options.slots, *last_ball = NULL;
    for (; slot < end && slot->used; slot++)
        if (slot->light.of_ball) last_ball = slot;
    if (slot == end && (light->of_ball || !last_ball))
        return LP_FAIL(error, LP_FULL, "all %d slots are taken; remove a light, or make more",
                       lights->options.slots);
    if (slot == end && last_ball) vacate(lights, slot = last_ball);
    slot->used = true;
    slot->generation++;
    lights->count++;
    store(lights, slot, &settled);
    if (out) *out = (lp_slot_id){ (uint32_t)(slot - lights->slots), slot->generation };
    return LP_OK;
}

lp_status lp_lights_set(lp_lights *lights, lp_slot_id id, const lp_live_light *light, lp_error *error)
{
    lp_live_light settled;
    if (!slot_of(lights, id)) return stale(error);
    LP_TRY(settle(light, &settled, error));
    store(lights, slot_of(lights, id), &settled);
    return LP_OK;
}

lp_status lp_lights_move(lp_lights *lights, lp_slot_id id, lp_vec3 position, lp_error *error)
{
    lp_light_slot *slot = slot_of(lights, id);
    if (!slot) return stale(error);
    if (!(lp_length3(position) <= 2 * LP_FURTHEST))
        return LP_REFUSE(error, "position: it is not finite, or is vast; give an ordinary one");
    if (lp_length3(lp_sub3(position, slot->light.lamp.position)) == 0) return LP_OK;
    slot->light.lamp.position = position;
    store(lights, slot, &slot->light);
    return LP_OK;
}

lp_status lp_lights_remove(lp_lights *lights, lp_slot_id id, lp_error *error)
{
    lp_light_slot *slot = slot_of(lights, id);
    if (!slot) return stale(error);
    vacate(lights, slot);
    return LP_OK;
}

const lp_live_light *lp_lights_get(const lp_lights *lights, lp_slot_id id)
{
    const lp_light_slot *slot = slot_of(lights, id);
    return slot ? &slot->light : NULL;
}

int lp_lights_count(const lp_lights *lights)
{
    return lights->count;
}
