// What the table by room and the map share.
#ifndef LP_SOLVE_WORK_PLANE_H
#define LP_SOLVE_WORK_PLANE_H

#include "lumenplan/lux.h"
#include "plan/plan.h"

typedef LP_ARRAY(lp_sensor) lp_sensor_list;

// Checks the plane, and updates the plan.
lp_status lp_work_plane_prepare(lp_plan *plan, const lp_work_plane *plane, lp_error *error);

// The level as a zone on it has it: in a mesh, the plan does not know where the ceiling is.
lp_level_def lp_level_for_zones(const lp_scene *scene, lp_level_id level);

// Adds a sensor that faces up.
void lp_add_plane_sensor(lp_arena *arena, lp_sensor_list *sensors, const lp_level_def *level, lp_vec2 at,
                         double height);

// The readings go in the arena.
lp_status lp_read_sensors(lp_plan *plan, const lp_sensor_list *sensors, const lp_lux_options *options,
                          lp_arena *arena, lp_reading **readings, lp_lux_summary *summary, lp_error *error);

#endif
