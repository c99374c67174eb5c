// A piece of furniture, a door, a window or a lamp, on its way into the scene.
#ifndef LP_FORMATS_SH3D_PIECE_H
#define LP_FORMATS_SH3D_PIECE_H

#include "formats/sh3d/home.h"

// What the name of a group of faces says of them.
typedef enum lp_role { LP_PLAIN, LP_PANE, LP_LOOKING_GLASS, LP_MARKER } lp_role;

typedef struct lp_model_group {
    const char *material; // its name in the model
    lp_paint paint;
    double opacity;
    lp_role role;
    bool moves;
    lp_vec3 *corners; // three to a triangle
    double *uvs;      // two to a corner, or NULL
    int32_t count;    // of corners
} lp_model_group;

typedef struct lp_model {
    LP_ARRAY(lp_model_group) groups;
    const char *fault; // why it is only a box; else NULL
} lp_model;

// Triangles in the piece's own frame: in metres from its centre, with X along its width and Z to its front.
typedef struct lp_piece_part {
    const lp_model_group *group; // NULL for what is added to the model
    const char *material;
    lp_vec3 *corners;
    double *uvs;
    int32_t count;
    bool pane;
    lp_pose pose;
} lp_piece_part;

typedef struct lp_piece {
    const lp_element *element;
    const char *id, *name;
    const lp_home_level *level;
    const lp_model *model;
    lp_arena arena;
    lp_vec3 size;           // width, height and depth
    lp_placement placement; // of its own frame, mirrored if it is
    lp_frame on_plan;       // at its centre, along its width
    double bottom, top;     // in the scene
    LP_ARRAY(lp_piece_part) parts;
} lp_piece;

// Never NULL unless memory ran out.
lp_model *lp_home_model(lp_home *h, const char *reference);

// Keeps only the triangles for which `keep` is set.
void lp_part_filter(lp_piece_part *part, const bool *keep);

// Leaves one face of glass that is modelled with two.
void lp_piece_thin_panes(lp_piece *piece);

// Each adds to the scene what the piece is besides a mesh, and may change its parts. The piece has none if its
// model could not be had.
void lp_piece_cut_walls(lp_home *h, lp_piece *piece);
void lp_piece_cut_floors(lp_home *h, lp_piece *piece);
void lp_piece_add_lamp(lp_home *h, lp_piece *piece);

// The rectangle of a piece's front that is open in the wall, and where that wall's faces are; in its own frame.
typedef struct lp_cut_out {
    lp_box front; // x across, and z up
    double faces[2];
    const char *materials[2];
} lp_cut_out;

// Puts wall back around an arch or another shape.
void lp_piece_fill_cut_out(lp_home *h, lp_piece *piece, const lp_cut_out *cut);

#endif
