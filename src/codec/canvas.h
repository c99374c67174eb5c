// The page that a plan is drawn on, and the parts that draw on it. Lengths on the page are in pixels.
#ifndef LP_CODEC_CANVAS_H
#define LP_CODEC_CANVAS_H

#include "codec/schedule.h"
#include "lumenplan/drawing.h"
#include "plan/loops.h"
#include "plan/plan.h"
#include "scene/outdoors.h"

enum { LP_BANDS = 12 };

typedef struct lp_palette {
    lp_color page, floor, furniture, wall, symbol, glass, ink, faint, alarm, sun;
} lp_palette;

typedef struct lp_section_line {
    lp_vec2 ends[2];
    bool pane;
} lp_section_line;

// One level's place on the page.
typedef struct lp_panel {
    lp_level_id level;
    const lp_cells *cells;
    const lp_lux_map *map; // NULL to show the lamps' pools
    lp_box view;           // in the scene
    lp_vec2 corner;        // where view.min is on the page
    lp_patchworks rooms, zones;
    LP_ARRAY(lp_section_line) cuts; // through the meshes
    lp_indices pieces;              // the slots of meshes that have footprints
    lp_indices lights;              // their slots
} lp_panel;

typedef struct lp_canvas {
    lp_text text;
    lp_arena arena;
    const lp_plan *plan;
    const lp_scene *scene;
    const lp_drawing *drawing;
    const lp_palette *palette;
    LP_ARRAY(lp_panel) panels;
    bool cropped; // the drawing has a view of its own
    double width, height;
    double scale;            // pixels to the metre
    double unit;             // what a hairline and the type are sized by
    double margin;           // around the page
    double footer;           // where the strip under the panels starts
    double limits[LP_BANDS]; // the figure at which each band of false colour starts
    int band_count;          // 0 if there is no false colour
    lp_schedule schedule;    // empty unless the lamps are tagged
} lp_canvas;

static inline lp_vec2 lp_on_page(const lp_canvas *canvas, const lp_panel *panel, lp_vec2 p)
{
    return lp_along(panel->corner, lp_sub(p, panel->view.min), canvas->scale);
}

// Whether a symbol of that many pixels is to be left out.
static inline bool lp_too_small(const lp_canvas *canvas, double size)
{
    return canvas->drawing->for_pixels && size < 3;
}

// Fills in everything from `panels` on.
lp_status lp_lay_out(lp_canvas *canvas, lp_error *error);

// Path data: a command such as "M" or "L", with a point of the scene.
void lp_path_to(lp_canvas *canvas, const lp_panel *panel, const char *command, lp_vec2 p);
void lp_path_rings(lp_canvas *canvas, const lp_panel *panel, const lp_ring *rings, int count);

// Path data for the outline of the tracts that `key` gives 0.
void lp_path_tracts(lp_canvas *canvas, const lp_panel *panel, lp_tract_key *key);

// svg_building.c
void lp_draw_floor(lp_canvas *canvas, const lp_panel *panel);
void lp_draw_furniture(lp_canvas *canvas, const lp_panel *panel);
void lp_draw_walls(lp_canvas *canvas, const lp_panel *panel);

// svg_light.c
void lp_draw_pools(lp_canvas *canvas);

// svg_lamps.c
void lp_draw_lamps(lp_canvas *canvas, const lp_panel *panel);
lp_color lp_pool_color(const lp_canvas *canvas, const lp_light_def *light);

// Path data for the outline of a rectangle, or the line of a strip.
void lp_path_spread(lp_canvas *canvas, const lp_panel *panel, const lp_light_def *light);

// svg_section.c
void lp_cut_meshes(lp_canvas *canvas, lp_panel *panel);
void lp_draw_section(lp_canvas *canvas, const lp_panel *panel);

// svg_labels.c
void lp_draw_labels(lp_canvas *canvas, const lp_panel *panel);

// svg_false_color.c: every map, and the legend.
void lp_draw_maps(lp_canvas *canvas);
void lp_draw_legend(lp_canvas *canvas, lp_box box);

lp_color lp_band_color(int band, int count);

// svg_tiles.c
void lp_draw_tiles(lp_canvas *canvas, const lp_panel *panel);

// svg_sun.c
void lp_draw_sun_patches(lp_canvas *canvas, const lp_sun_patches *patches);
void lp_draw_sun_paths(lp_canvas *canvas, const lp_panel *panel);

// The grid of a room or a zone, or NULL.
const lp_lux_grid *lp_grid_of(const lp_panel *panel, const lp_patchwork *area, bool zone);

#endif
