// The rooms and zones, each with a grid of sensors in the manner of EN 12464-1.
#ifndef LP_SOLVE_AREAS_H
#define LP_SOLVE_AREAS_H

#include "plan/loops.h"
#include "solve/work_plane.h"

typedef struct lp_area {
    lp_area_lux row;    // all but its lux, watts and points
    lp_patchwork floor; // with no rings, for a room that walls or other rooms fill
    int32_t first, end; // its sensors
    bool in_room;       // it is a zone of one
} lp_area;

typedef struct lp_areas {
    LP_ARRAY(lp_area) list; // level by level, the rooms and then the zones
    lp_sensor_list sensors;
} lp_areas;

// Checks the plane, and updates the plan.
lp_status lp_areas_lay(lp_areas *areas, lp_plan *plan, const lp_work_plane *plane, lp_arena *arena,
                       lp_error *error);

#endif
