// A lamp for each room that has none.
#include "base/polygon.h"
#include "base/status.h"
#include "scene/assume.h"

#include <stdio.h>

enum { TRIES = 15 };

static double clearance(const lp_room_def *room, lp_vec2 p)
{
    double least = lp_rings_clearance(&room->outline, 1, p);
    for (int i = 0; i < room->holes.count; i++)
        least = lp_min(least, -lp_rings_clearance(&room->holes.rings[i], 1, p));
    return least;
}

// Far from its walls; and along a corridor, where many places are as far, near its middle.
static lp_vec2 middle_of(const lp_room_def *room)
{
    lp_box box = lp_polygon_box(room->outline.points, room->outline.count);
    lp_vec2 middle = lp_mix(box.min, box.max, 0.5), best = middle;
    double most = -INFINITY;
    for (int i = 0; i < TRIES * TRIES; i++) {
        int row = i / TRIES;
        lp_vec2 p = { box.min.x + (box.max.x - box.min.x) * (i % TRIES + 0.5) / TRIES,
                      box.min.z + (box.max.z - box.min.z) * (row + 0.5) / TRIES };
        double score = clearance(room, p) - 0.02 * lp_distance(p, middle);
        if (score > most) best = p;
        most = lp_max(most, score);
    }
    return (lp_vec2){ round(best.x * 1000) / 1000, round(best.z * 1000) / 1000 };
}

static bool has_lamp(const lp_scene *scene, const lp_room_def *room)
{
    const lp_level_def *level = lp_level_get(scene, room->level);
    LP_EACH_ITEM (const lp_light_def, light, scene, LP_LIGHTS) {
        double y = light->position.y - level->elevation;
        if (y >= 0 && y <= level->height && clearance(room, lp_on_plan(light->position)) >= 0) return true;
    }
    return false;
}

static lp_status hang(lp_scene *scene, const lp_room_def *room, lp_light_id *out, lp_error *error)
{
    char id[4096];
    (void)snprintf(id, sizeof id, "lamp-%s", room->id);
    lp_vec2 at = middle_of(room);
    lp_light_def light = lp_light_defaults();
    light.id = id;
    light.level = room->level;
    light.position = (lp_vec3){ at.x, 0, at.z };
    light.kelvin = 2700;
    light.assumed = LP_ASSUMED_LUMENS | LP_ASSUMED_HEIGHT;
    lp_assume(scene, LP_LIGHTS, -1, &light);
    if (lp_is_set(room->ceiling_height)) {
        double ceiling = room->ceiling_height + lp_dot(room->ceiling_slope, lp_sub(at, room->outline.points[0]));
        light.position.y = lp_to_micrometre(light.position.y + ceiling - lp_level_get(scene, room->level)->height);
        light.assumed = LP_ASSUMED_LUMENS;
    }
    return lp_light_add(scene, &light, out, error);
}

lp_status lp_scene_assume_lamps(lp_scene *scene, const lp_notices *notices, lp_error *error)
{
    lp_arena arena = lp_arena_on(&scene->arena.allocator);
    lp_light_id *added = LP_NEW(&arena, lp_light_id, lp_slot_count(scene, LP_ROOMS));
    lp_status status = added ? LP_OK : LP_OUT_OF_MEMORY(error);
    lp_roll rooms = { 0 };
    LP_EACH_ITEM (const lp_room_def, room, scene, LP_ROOMS) {
        if (status != LP_OK || !room->has_floor || has_lamp(scene, room)) continue;
        status = hang(scene, room, &added[room_slot], error);
        lp_roll_add(&rooms, room->name ? room->name : room->id);
    }
    for (int32_t i = 0; status != LP_OK && added && i < lp_slot_count(scene, LP_ROOMS); i++)
        lp_light_remove(scene, added[i], NULL);
    if (status == LP_OK && rooms.count)
        lp_tell(notices, LP_NOTICE_ASSUMED, "a lamp in the middle of each room that has none: %s",
                lp_roll_text(&rooms));
    lp_arena_clear(&arena);
    return status;
}
