// The plan as SVG.
#ifndef LUMENPLAN_DRAWING_H
#define LUMENPLAN_DRAWING_H

#include "lumenplan/plan.h"

#ifdef __cplusplus
extern "C" {
#endif

// Lux over one room, or one zone that is in no room, at the nodes of a square grid that covers it.
typedef struct lp_lux_grid {
    lp_room_id room;
    double caption; // a figure to write under the room's name, such as its mean; or LP_UNSET
    lp_vec2 origin;
    double spacing;
    int columns, rows;
    float *lux;      // row by row; nodes outside the room repeat those near them
    lp_zone_id zone; // in place of the room; these come after the rooms
    float *solid;    // for a zone: 1 at each node that is inside a solid, and else 0
} lp_lux_grid;

typedef struct lp_lux_map {
    lp_level_id level;
    double height; // of the work plane
    double error;
    lp_lux_grid *grids;
    int count;
} lp_lux_map;

// A rectangle of floor with a figure.
typedef struct lp_tile {
    lp_level_id level;
    lp_vec2 centre, axis, size; // along the axis, which is a unit vector, and across it
    double value;
} lp_tile;

typedef struct lp_tiles {
    const lp_tile *items;
    int count;
    lp_values limits; // at which each band of colour starts; 2 to 12 of them, rising
    const char *unit;
} lp_tiles;

typedef enum lp_theme { LP_THEME_DARK, LP_THEME_LIGHT } lp_theme;

typedef struct lp_drawing {
    lp_level_id level; // all zeros: every level, side by side
    lp_theme theme;
    int width, height; // in pixels, from 200 to 16384; 0: whatever suits the building
    lp_box view;       // the part of the plan to show; all zeros: all of it
    // With maps, the levels that they are of are shown in false colour, with a legend, in place of the lamps'
    // pools.
    const lp_lux_map *const *maps;
    int map_count;
    lp_names notes;        // lines of small print
    bool for_pixels;       // it will only be rasterised, so whatever would not show at this size is left out
    bool tag_lamps;        // with the letter of their type, if there are several types
    bool for_page;         // it will be printed a page wide under a heading, so it has none, and larger type
    bool sun_paths;        // across the sky, drawn over the plan in place of the lamps. It needs a site.
    double outdoor_lux;    // if above 0, the maps are labelled in percent of this: the daylight factor
    const lp_tiles *tiles; // shown in place of any light; or NULL
} lp_drawing;

// Updates the plan, and draws it. One unit of the SVG is one pixel, so the edge of a shadow is one pixel soft at
// any size and view.
lp_status lp_plan_svg(lp_plan *plan, const lp_drawing *drawing, lp_bytes *out, lp_error *error);

// The polar curve of each type of fitting in the scene.
lp_status lp_polar_svg(const lp_scene *scene, lp_bytes *out, lp_error *error);

#ifdef __cplusplus
}
#endif

#endif
