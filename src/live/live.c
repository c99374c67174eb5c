#include "live/live.h"

#include "base/hash.h"
#include "lumenplan/atlas.h"

// In square metres: a face of the scene's own mesh that is this large may be part of a wall.
#define LARGE_FACE 0.02

// In metres.
#define EAVES 5.0

static void take_shell(lp_live *live)
{
    const lp_shell *shell = &live->shell;
    live->obstacles.origin = shell->origin;
    LP_EACH (const lp_face, face, shell->faces) {
        const int32_t surface = lp_max_int(face->surfaces[0], face->surfaces[1]);
        lp_obstacle t = { .flags = (face->overhead ? LP_TRIANGLE_OVERHEAD : 0) |
                                   (surface >= 0 && shell->surfaces.items[surface].pane ? LP_OBSTACLE_PANE : 0) };
        for (int k = 0; k < 3; k++)
            t.corners[face->surfaces[0] < 0 ? 2 - k : k] = shell->vertices.items[face->corners[k]];
        if (face - shell->faces.items < shell->first_mesh_face ||
            lp_length3(lp_obstacle_across(&t)) > 2 * LARGE_FACE)
            t.flags |= LP_TRIANGLE_BARRIER;
        LP_PUSH(&live->arena, &live->obstacles.triangles, t);
    }
}

static void take_world(lp_live *live)
{
    const lp_world_mesh mesh = lp_world_triangles(live->world);
    lp_vertex *vertices = LP_NEW(&live->arena, lp_vertex, mesh.vertex_count);
    if (!vertices) return;
    lp_world_vertices(live->world, vertices);
    live->obstacles.origin = mesh.origin;
    for (int i = 0; i < mesh.triangle_count; i++) {
        const lp_triangle *own = &mesh.triangles[i];
        lp_obstacle t = { .flags = (own->flags & (LP_TRIANGLE_OVERHEAD | LP_TRIANGLE_BARRIER)) |
                                   (mesh.finishes[own->finish].transmittance > 0 ? LP_OBSTACLE_PANE : 0) };
        for (int k = 0; k < 3; k++) memcpy(&t.corners[k], vertices[own->corners[k]].position, sizeof *t.corners);
        LP_PUSH(&live->arena, &live->obstacles.triangles, t);
    }
    lp_arena_release(&live->arena, vertices);
}

// The rooms are what is upright, and a little more.
static void measure(lp_live *live)
{
    const lp_obstacles *o = &live->obstacles;
    const double given = live->scene->settings->ground.elevation;
    double lowest = o->triangles.count ? INFINITY : 0;
    LP_EACH (const lp_obstacle, t, o->triangles)
        lowest = lp_min(lowest, fminf(fminf(t->corners[0].y, t->corners[1].y), t->corners[2].y));
    live->ground = lp_min(lowest, lp_is_set(given)                  ? given - o->origin.y
                                  : live->shell.first_mesh_face > 0 ? -o->origin.y
                                                                    : lowest) -
                   LP_SEAT;
    live->bounds = o->triangles.count ? LP_EMPTY_BOX3 : (lp_box3){ 0 };
    LP_EACH (const lp_obstacle, t, o->triangles)
        for (int k = 0; k < 3; k++) live->bounds = lp_box3_with(live->bounds, lp_widen(t->corners[k]));
    live->rooms = LP_EMPTY_BOX3;
    LP_EACH (const lp_obstacle, t, o->triangles) {
        const lp_vec3 across = lp_obstacle_across(t);
        for (int k = 0; k < 3 && fabs(across.y) < 0.7 * lp_length3(across); k++)
            live->rooms = lp_box3_with(live->rooms, lp_widen(t->corners[k]));
    }
    const lp_vec3 eaves = { EAVES, EAVES, EAVES };
    const lp_box3 wider = { lp_sub3(live->rooms.min, eaves), lp_add3(live->rooms.max, eaves) }, all = live->bounds;
    live->rooms = wider.min.x > wider.max.x
                      ? all
                      : (lp_box3){ { lp_max(wider.min.x, all.min.x), all.min.y, lp_max(wider.min.z, all.min.z) },
                                   { lp_min(wider.max.x, all.max.x), all.max.y, lp_min(wider.max.z, all.max.z) } };
}

// A ball that leaves the building lands on the ground.
static void add_ground(lp_live *live)
{
    lp_obstacles *o = &live->obstacles;
    const double wide = 1000;
    const lp_float3 far = lp_narrow((lp_vec3){ wide, live->ground, wide });
    for (int k = -1; k <= 1; k += 2)
        LP_PUSH(&live->arena, &o->triangles,
                (lp_obstacle){ { { (float)k * far.x, far.y, (float)k * far.z },
                                 { (float)k * far.x, far.y, (float)-k * far.z },
                                 { (float)-k * far.x, far.y, (float)-k * far.z } },
                               0 });
}

lp_status lp_live_replace_lights(lp_live *live, const lp_lights_options *options, lp_error *error)
{
    lp_lights_options own = options ? *options : lp_lights_defaults();
    lp_lights *lights;
    own.origin = live->obstacles.origin;
    own.plan = live->plan;
    if (!own.allocator.resize) own.allocator = live->arena.allocator;
    LP_TRY(lp_lights_create(&own, &lights, error));
    lp_lights_destroy(live->lights);
    live->lights = lights;
    live->notices = own.notices;
    live->ball_places = live->dark = 0;
    lights->obstacles = &live->obstacles;
    LP_EACH (lp_live_ball, ball, live->balls) ball->light = (lp_slot_id){ 0 };
    LP_EACH (lp_live_lamp, lamp, live->lamps) lamp->light = (lp_slot_id){ 0 };
    return LP_OK;
}

static lp_status open_live(lp_live *live, const lp_lights_options *options, lp_error *error)
{
    const lp_scene *scene = live->scene;
    LP_TRY(lp_plan_create_for_lux(scene, &live->plan, error));
    LP_TRY(lp_shell_build(&live->shell, live->plan, error));
    (live->world ? take_world : take_shell)(live);
    measure(live);
    add_ground(live);
    live->physics.obstacles = &live->obstacles;
    if (!lp_obstacles_index(&live->obstacles, &live->arena) || !lp_live_match_lamps(live))
        return LP_OUT_OF_MEMORY(error);
    lp_moment usual = { .layers = 1 };
    LP_TRY(lp_moment_outdoors(&usual, scene, LP_UNSET, NULL, error));
    live->daylight = lp_scene_wants_daylight(scene) || lp_moment_has_daylight(&usual);
    LP_TRY(lp_live_replace_lights(live, options, error));
    return lp_live_sync(live, 0, error);
}

lp_status lp_live_create(lp_scene *scene, const lp_world *world, const lp_lights_options *options, lp_live **out,
                         lp_error *error)
{
    lp_arena arena = lp_arena_on(&scene->arena.allocator);
    lp_live *live = *out = LP_NEW(&arena, lp_live, 1);
    if (!live) return LP_OUT_OF_MEMORY(error);
    *live = (lp_live){ arena, scene, world, .plan = NULL };
    lp_status status = open_live(live, options, error);
    if (status == LP_OK) return LP_OK;
    lp_live_destroy(live);
    *out = NULL;
    return status;
}

void lp_live_destroy(lp_live *live)
{
    if (!live) return;
    lp_lights_destroy(live->lights);
    lp_arena_clear(&live->shell.arena);
    lp_plan_destroy(live->plan);
    lp_arena_clear(&live->arena);
}

lp_lights *lp_live_lights(const lp_live *live)
{
    return live->lights;
}

lp_status lp_live_sync(lp_live *live, double seconds, lp_error *error)
{
    lp_roll dark = { 0 };
    live->arena.failed = false;
    LP_TRY(lp_live_sync_lamps(live, seconds, &dark, error));
    LP_TRY(lp_live_sync_balls(live, &dark, error));
    const uint64_t named = dark.count ? lp_hash_text((uint64_t)dark.count, dark.text) : 0;
    if (named != live->dark && dark.count)
        lp_tell(&live->notices, LP_NOTICE_WARNING, "dark, as all %d slots are taken: %s",
                live->lights->options.slots, lp_roll_text(&dark));
    live->dark = named;
    return lp_live_sync_daylight(live, error);
}

void lp_live_bounds(const lp_live *live, lp_vec3 *min, lp_vec3 *max)
{
    *min = lp_add3(live->rooms.min, live->obstacles.origin);
    *max = lp_add3(live->rooms.max, live->obstacles.origin);
}

void lp_live_set_daylight(lp_live *live, bool on)
{
    live->daylight = on;
}

bool lp_live_has_daylight(const lp_live *live)
{
    return live->daylight;
}
