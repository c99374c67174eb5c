// Which lights hold shadow maps, and which of their faces are drawn in this frame. None of it depends on the
// camera.
#include "base/status.h"
#include "live/lights.h"

// In metres. A light that has moved by the first needs a new map, and one that has moved by the second does
// without the old.
#define MOVED 0.001F
#define LEFT_BEHIND 0.05F

enum { STATIC, MOVING, FACES = 6 };

// Lamps by their slots, and then balls by theirs.
static void share_out(lp_lights *l)
{
    for (int pass = 0, left = l->options.shadow_maps; pass < 2; pass++) {
        for (lp_light_slot *slot = l->slots; slot < l->slots + l->options.slots; slot++) {
            if (!slot->used || slot->light.of_ball != (pass == 1)) continue;
            slot->mapped = slot->shadow_range > 0 && left-- > 0;
            if (slot->mapped || slot->map < 0) continue;
            l->maps[slot->map] = (lp_shadow_map){ .slot = -1 };
            slot->map = -1;
        }
    }
    for (int i = 0, map = 0; i < l->options.slots; i++) {
        if (!l->slots[i].mapped || l->slots[i].map >= 0) continue;
        while (l->maps[map].slot >= 0) map++;
        l->maps[l->slots[i].map = map].slot = i;
    }
}

static float distance_between(lp_float3 a, lp_float3 b)
{
    return sqrtf(lp_inner3(lp_step3(a, b, -1), lp_step3(a, b, -1)));
}

static lp_shadow_shot wanted_of(const lp_lights *l, const lp_shadow_map *map)
{
    const lp_light_slot *slot = &l->slots[map->slot];
    return (lp_shadow_shot){ slot->record.seat, slot->shadow_near, slot->shadow_range };
}

static bool is_due(const lp_lights *l, const lp_shadow_map *map, int kind)
{
    if (map->slot < 0) return false;
    if (kind == MOVING) return l->movers && map->drawn[STATIC] && map->faces_left[MOVING] > 0;
    const lp_shadow_shot wanted = wanted_of(l, map);
    return !map->drawn[STATIC] || map->faces_left[STATIC] > 0 ||
           distance_between(wanted.position, map->shown.position) > MOVED ||
           wanted.near_distance != map->shown.near_distance || wanted.far_distance != map->shown.far_distance;
}

static void draw_face(lp_lights *l, lp_shadow_map *map, int kind)
{
    static const lp_vec3 axes[3] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
    if (kind == STATIC && map->faces_left[STATIC] == 0) {
        map->started = wanted_of(l, map);
        map->faces_left[STATIC] = FACES;
    }
    const lp_shadow_shot *shot = kind == STATIC ? &map->started : &map->shown;
    const int face = map->next_face[kind]++ % FACES;
    lp_shadow_job *job = &l->jobs[l->frame.job_count++];
    *job = (lp_shadow_job){ 2 * (int)(map - l->maps) + kind,
                            face,
                            kind == MOVING,
                            { shot->position.x, shot->position.y, shot->position.z },
                            shot->near_distance,
                            .far_distance = shot->far_distance };
    const double sign = face % 2 ? -1 : 1;
    const lp_eye_axes view = { lp_scale3(axes[(face / 2 + 1) % 3], -sign),
                               axes[(face / 2 + 2) % 3],
                               lp_scale3(axes[face / 2], sign),
                               { 1, 1 } };
    lp_view_projection(lp_widen(shot->position), &view, LP_SHADOW_CLIP,
                       lp_max(shot->far_distance, 2 * LP_SHADOW_CLIP), job->view_projection);
    map->drawn[kind] |= map->next_face[kind] == FACES;
    map->next_face[kind] %= FACES;
    if (--map->faces_left[kind] > 0 || kind == MOVING) return;
    map->drawn[MOVING] &= distance_between(map->started.position, map->shown.position) <= LEFT_BEHIND;
    if (!map->drawn[MOVING]) map->next_face[MOVING] = 0;
    map->shown = map->started;
    map->faces_left[MOVING] = FACES;
}

// The maps take turns, and each keeps its turn until it is finished.
static void spend(lp_lights *l, int kind, int faces)
{
    for (int tried = 0; tried < l->options.shadow_maps && faces > 0; tried++) {
        lp_shadow_map *map = &l->maps[l->turns[kind]];
        for (bool more = is_due(l, map, kind); more && faces > 0; faces--) {
            draw_face(l, map, kind);
            more = map->faces_left[kind] > 0;
        }
        if (faces > 0 || map->faces_left[kind] == 0 || (kind == MOVING && map->next_face[MOVING] == 0))
            l->turns[kind] = (l->turns[kind] + 1) % l->options.shadow_maps;
    }
}

// Those that have never been drawn go first, and the first of them gets all its faces whatever the budget.
static int draw_new_maps(lp_lights *l)
{
    int faces = l->options.static_faces;
    for (lp_shadow_map *map = l->maps; map < l->maps + l->options.shadow_maps; map++)
        for (const bool first = l->frame.job_count == 0;
             map->slot >= 0 && !map->drawn[STATIC] && (first || faces > 0); faces--)
            draw_face(l, map, STATIC);
    return faces;
}

void lp_schedule_shadows(lp_lights *l)
{
    share_out(l);
    spend(l, STATIC, draw_new_maps(l));
    spend(l, MOVING, l->options.moving_faces);
    l->frame.settled = true;
    for (lp_light_slot *slot = l->slots; slot < l->slots + l->options.slots; slot++) {
        lp_record *r = &slot->record;
        r->layers[STATIC] = r->layers[MOVING] = -1;
        if (slot->shadow_range > 0 && !l->options.shadows && !l->told_of_shadows) {
            lp_tell(&l->options.notices, LP_NOTICE_WARNING,
                    "shadows are turned off, so only walls stop the live lights; set \"shadows\" to have them");
            l->told_of_shadows = true;
        }
        const lp_shadow_map *map = slot->map >= 0 ? &l->maps[slot->map] : NULL;
        if (!map) continue;
        l->frame.settled &= !is_due(l, map, STATIC) && !is_due(l, map, MOVING);
        if (!map->drawn[STATIC] || distance_between(r->seat, map->shown.position) > LEFT_BEHIND) continue;
        r->layers[STATIC] = (float)(2 * slot->map);
        if (l->movers && map->drawn[MOVING]) r->layers[MOVING] = (float)(2 * slot->map + 1);
        r->shadow_position = map->shown.position;
        r->shadow_range = map->shown.far_distance;
    }
}

void lp_lights_stir(lp_lights *lights, bool any)
{
    lights->movers = any;
    for (lp_shadow_map *map = lights->maps; map < lights->maps + lights->options.shadow_maps; map++) {
        map->faces_left[MOVING] = FACES;
        map->drawn[MOVING] &= any;
        if (!any) map->next_face[MOVING] = 0;
    }
}
