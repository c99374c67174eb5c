// The building in 3D: the cells of every level, extruded. Only the boundary of the air is made, so no face is
// hidden behind another, and faces meet only at whole edges, so no ray can slip between them. That does not hold
// of meshes, nor of levels that share space, such as two wings that each draw their party wall. With either, the
// shell is loose.
#ifndef LP_PLAN_SHELL_H
#define LP_PLAN_SHELL_H

#include "base/color.h"
#include "plan/plan.h"
#include "plan/strata.h"

typedef struct lp_surface {
    lp_rgb albedo;
    bool pane;
    float transmissivity;            // of a pane's glass
    float shade;                     // what its blind lets through; 1 with none
    const lp_material_def *material; // for its look in a picture; NULL for a mesh's own finish
} lp_surface;

typedef struct lp_face {
    uint32_t corners[3];
    int32_t surfaces[2]; // on the side of (b - a) x (c - a), and on the other; LP_BARE inside a solid
    bool indoors;        // either side is
    bool overhead;       // of a ceiling or a roof
} lp_face;

typedef struct lp_shell {
    lp_arena arena;
    lp_vec3 origin;          // in the scene; vertices are measured from it
    double reach;            // the largest coordinate
    int32_t first_mesh_face; // they come last, each with three vertices of its own
    bool levels_meet, loose;
    LP_ARRAY(lp_float3) vertices;
    LP_ARRAY(lp_face) faces;
    const double **uvs; // by mesh face: its corners on its texture, or NULL; itself NULL if none has them
    LP_ARRAY(lp_surface) surfaces;
    LP_ARRAY(lp_strata) levels;
} lp_shell;

// The plan must be up to date, and stay as it is while the shell is used. Clear the arena afterward in any case.
lp_status lp_shell_build(lp_shell *shell, const lp_plan *plan, lp_error *error);

// Returns its index.
int32_t lp_shell_add_surface(lp_shell *shell, const lp_material_def *material);

// False if memory ran out. `blinded` has, by opening, the surface behind its blind; 0 until there is one.
bool lp_shell_add_level(lp_shell *shell, const lp_strata *strata, int32_t *blinded);
bool lp_shell_add_meshes(lp_shell *shell, const lp_scene *scene, int32_t triangles);

static inline bool lp_shell_has_meshes(const lp_shell *shell)
{
    return shell->faces.count > shell->first_mesh_face;
}

static inline lp_vec3 lp_face_corner(const lp_shell *shell, int32_t face, int corner)
{
    return lp_widen(shell->vertices.items[shell->faces.items[face].corners[corner]]);
}

static inline lp_box3 lp_face_box(const lp_shell *shell, int32_t face)
{
    lp_vec3 first = lp_face_corner(shell, face, 0);
    return lp_box3_with(lp_box3_with((lp_box3){ first, first }, lp_face_corner(shell, face, 1)),
                        lp_face_corner(shell, face, 2));
}

// A lamp this close to a surface lies in it, and is seated that far from it. The grid moves a face by less.
#define LP_IN_SURFACE 0.0005
#define LP_SEAT 0.001

typedef enum lp_whereabouts { LP_BURIED, LP_OUTDOORS, LP_INDOORS } lp_whereabouts;

// `p` is in the scene. These go by the plan, and know nothing of meshes.
lp_whereabouts lp_shell_whereabouts(const lp_shell *shell, lp_vec3 p);

// A ceiling that has made way for the floor above takes its lamps with it.
lp_vec3 lp_shell_follow_ceiling(const lp_shell *shell, lp_vec3 p);

// Where a lamp shines from: where it is or, if it lies in a surface, a millimetre into the room. Returns how many
// places: none inside a solid, and two in a wall of no thickness with a room on each side.
int lp_shell_seat(const lp_shell *shell, lp_vec3 p, lp_vec3 seats[2]);

#endif
