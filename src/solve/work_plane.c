#include "solve/work_plane.h"

#include "base/status.h"

lp_work_plane lp_work_plane_defaults(void)
{
    return (lp_work_plane){ .height = 0.8, .border = 0.5, .spacing = LP_UNSET };
}

lp_status lp_work_plane_prepare(lp_plan *plan, const lp_work_plane *plane, lp_error *error)
{
    if (plane->level.generation && !lp_level_get(plan->scene, plane->level))
        return LP_FAIL(error, LP_STALE_ID, "the work plane's level was removed; use a current id");
    if (!(plane->height >= 0 && plane->height <= 1000 && plane->border >= 0 && plane->border <= 1000))
        return LP_REFUSE(error, "the work plane's height or border is out of range; give 0 to 1000 m");
    if (lp_is_set(plane->spacing) && !(plane->spacing >= 0.01 && plane->spacing <= 1000))
        return LP_REFUSE(error, "the work plane's spacing is out of range; give 0.01 to 1000 m");
    return lp_plan_update(plan, NULL, error);
}

lp_level_def lp_level_for_zones(const lp_scene *scene, lp_level_id level)
{
    lp_level_def def = *lp_level_get(scene, level);
    if (scene->stores[LP_MESHES].count > 0) def.height = INFINITY;
    return def;
}

void lp_add_plane_sensor(lp_arena *arena, lp_sensor_list *sensors, const lp_level_def *level, lp_vec2 at,
                         double height)
{
    // At the ceiling or above, it would measure the roof or the next level.
    if (height < level->height)
        LP_PUSH(arena, sensors, (lp_sensor){ { at.x, level->elevation + height, at.z }, { 0, 1, 0 } });
}

lp_status lp_read_sensors(lp_plan *plan, const lp_sensor_list *sensors, const lp_lux_options *options,
                          lp_arena *arena, lp_reading **readings, lp_lux_summary *summary, lp_error *error)
{
    *readings = LP_NEW(arena, lp_reading, sensors->count);
    if (arena->failed) return LP_OUT_OF_MEMORY(error);
    return lp_lux_at(plan, sensors->items, sensors->count, options, *readings, summary, error);
}
