// Where openings and boundaries cut a level's runs.
#ifndef LP_PLAN_OPENINGS_H
#define LP_PLAN_OPENINGS_H

#include "plan/skeleton.h"

// An opening, fitted to the wall that it is in.
typedef struct lp_aperture {
    int32_t opening;    // its slot in the scene
    lp_frame frame;     // at its centre, on the wall's axis, pointing right on the page or else down
    double low, high;   // its jambs, along the frame
    double back, front; // the faces of all that it cuts, across the frame
    double open;        // 0 to 1
    bool glazed;        // its leaf is a pane
    bool in_masonry;    // it cuts a thick wall, and its leaf or pane stands by itself at mid-wall
    bool threshold;     // the rooms on its two sides do not meet, so it has a floor of its own
    bool unroofed;      // that floor has no ceiling over it
    bool modelled;      // a mesh has its pane
    bool opens_front;   // a door swings toward `front`
    bool swings_out;    // and there is no room there
} lp_aperture;

// A stretch of an aperture that is the same all along.
typedef struct lp_bay {
    int32_t aperture;
    double low, high;
    bool filled; // by a leaf or a pane
    bool clear;  // light passes on the plan
} lp_bay;

enum { LP_NO_WALL = -1 };

typedef struct lp_cut {
    double low, high; // along the run
    int32_t bay;      // or LP_NO_WALL: here a room's edge is not a wall at all
    bool holds_leaf;  // the bay's leaf or pane stands on this run's axis
    int32_t next;     // the run's next cut, or -1
} lp_cut;

typedef LP_ARRAY(lp_aperture) lp_apertures;
typedef LP_ARRAY(lp_bay) lp_bays;

typedef struct lp_cuts {
    lp_apertures apertures;
    lp_bays bays;
    lp_indices idle_boundaries; // the slots of those that lie on no outline
    LP_ARRAY(lp_cut) cuts;
    int32_t *first; // by run: its first cut, or -1
} lp_cuts;

// Above the floor.
static inline double lp_blind_bottom(const lp_opening_def *opening)
{
    return opening->sill + opening->height * (1 - opening->blind.closed);
}

// A roof light's, in the scene, with its width along the axis.
static inline lp_frame lp_rooflight_frame(const lp_opening_def *def)
{
    return (lp_frame){ def->at, { cos(def->rotation * LP_DEGREE), -sin(def->rotation * LP_DEGREE) } };
}

// Apertures, bays and idle boundaries go in `keep`; the rest goes with the skeleton.
lp_status lp_cut_runs(lp_skeleton *skeleton, lp_arena *keep, lp_cuts *out, lp_error *error);

#endif
