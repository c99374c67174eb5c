// Everything on a level as shapes, and the straight strokes that draw them on the grid.
#ifndef LP_PLAN_SKETCH_H
#define LP_PLAN_SKETCH_H

#include "plan/openings.h"
#include "plan/snap.h"

typedef enum lp_shape_kind {
    // Areas
    LP_SHAPE_ROOM,
    LP_SHAPE_SKIRT, // round a room with no walls: its floor and ceiling reach this much further, to meet the walls
    LP_SHAPE_THRESHOLD, // floor in a doorway that is in neither room
    LP_SHAPE_WALL,      // a piece of a thick wall, or a mitre
    LP_SHAPE_BODY,
    LP_SHAPE_WELL,
    LP_SHAPE_ROOFLIGHT, // a part of one that is the same all over
    // Lines
    LP_SHAPE_SHEET, // a piece of a wall of no thickness
    LP_SHAPE_LEAF,  // a door's leaf or a pane, at mid-wall
} lp_shape_kind;

// A height above the floor that may slope: y + dot(slope, p), with p in metres from the level's centre.
typedef struct lp_height {
    double y;
    lp_vec2 slope;
} lp_height;

// An opening's hold on a piece of wall.
typedef struct lp_hole {
    int32_t bay;
    bool holds_leaf;
} lp_hole;

typedef struct lp_shape {
    lp_shape_kind kind;
    int32_t slot; // of a room, a wall, a body or a roof light; -1 for none
    bool tall;    // it spans the level, but for its holes
    bool barrier; // it stops light on the plan
    double bottom;
    lp_height top;
    int32_t first_hole, hole_count;
    bool filled, blinded;        // a roof light's part has a pane, and is behind the blind
    bool has_floor, has_ceiling; // of the first three kinds; what a well cuts away
    lp_frame axis;               // of a wall
} lp_shape;

// What a segment draws. Either may be -1.
typedef struct lp_stroke {
    int32_t area; // the shape that it bounds
    int32_t line; // the shape that stands on it
} lp_stroke;

typedef LP_ARRAY(lp_shape) lp_shapes;
typedef LP_ARRAY(lp_hole) lp_holes;

typedef struct lp_sketch {
    lp_shapes shapes; // the rooms come first, in the level's order
    lp_holes holes;
    LP_ARRAY(lp_segment) segments;
    LP_ARRAY(lp_stroke) strokes; // one for each segment
} lp_sketch;

// Shapes and holes go in `keep`; the rest goes with the skeleton. False if memory ran out.
bool lp_sketch_level(lp_skeleton *skeleton, const lp_cuts *cuts, lp_arena *keep, lp_sketch *out);

#endif
