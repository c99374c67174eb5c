// Lightmaps that can be relit, from the solver that gives lux. docs/bake.md gives the method and its limits.
//
// It updates the plan first. One build on one processor gives the same bits for the same input and seed, at any
// number of threads.
#ifndef LUMENPLAN_BAKE_H
#define LUMENPLAN_BAKE_H

#include "lumenplan/lux.h"
#include "lumenplan/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lp_bake_options {
    double texel;          // in metres. LP_UNSET: 0.05, or more in a very large building.
    lp_lux_options solver; // there is no sharding. Its `error` is 0.03 by default.
    // For lumenplan/live.h: lamps are white, and there is a layer of daylight without its beam for each of some
    // places of the sun. The volume is only fine enough to meter by.
    bool live;
} lp_bake_options;

lp_bake_options lp_bake_defaults(void);

// Each lamp or group is a layer, whether it is on or not, and the scene's daylight is the last. `summary` may be
// NULL.
lp_status lp_bake(lp_plan *plan, const lp_bake_options *options, lp_world **out, lp_lux_summary *summary,
                  lp_error *error);

#ifdef __cplusplus
}
#endif

#endif
