// Which points of a work plane are in a piece of furniture. Such models are full of cracks and open sides, so a
// little light gets into them, and being dark does not tell.
#ifndef LP_SOLVE_FURNITURE_H
#define LP_SOLVE_FURNITURE_H

#include "solve/work_plane.h"

// By sensor: whether a mesh with a footprint reaches both below it and over it. NULL if memory ran out.
const bool *lp_find_in_furniture(const lp_scene *scene, const lp_sensor_list *sensors, lp_arena *arena);

#endif
