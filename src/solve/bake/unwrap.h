// Lays the shell out flat. The sides of its faces fall into panels, each with one lattice of texels; a panel is
// then cut into charts, so that no texel has to serve both sides of a wall.
#ifndef LP_SOLVE_BAKE_UNWRAP_H
#define LP_SOLVE_BAKE_UNWRAP_H

#include "solve/job.h"

// A side is twice the number of its face, and one more for the back.
static inline lp_vec3 lp_side_normal(const lp_tracer *tracer, int32_t side)
{
    return lp_scale3(lp_widen(tracer->facets[side / 2].normal), side % 2 ? -1 : 1);
}

// They run anticlockwise as seen from that side.
static inline lp_vec3 lp_side_corner(const lp_shell *shell, int32_t side, int corner)
{
    return lp_face_corner(shell, side / 2, side % 2 ? 2 - corner : corner);
}

// Sides that touch, and either lie in one plane or face about the same way.
typedef struct lp_panel {
    int32_t first, count;    // of its sides
    lp_vec3 normal, axes[2]; // the cross product of the axes is the normal
    lp_box box;              // along those
    double area;
    float escape; // the share of its view that is open; only a large one's is measured
    bool flat, pane, kept;
    bool barrier; // it is large enough to be a wall
} lp_panel;

static inline lp_vec2 lp_on_panel(const lp_panel *panel, lp_vec3 p)
{
    return (lp_vec2){ lp_dot3(p, panel->axes[0]), lp_dot3(p, panel->axes[1]) };
}

// A side, or a convex part of one.
typedef struct lp_piece {
    int32_t side, first, count; // of its corners
} lp_piece;

// Texel i along an axis is at origin + (first + i) step. The charts of a panel that are equally coarse have the
// same texels where they meet.
typedef struct lp_plot {
    int32_t panel, first_piece, piece_count;
    double origin[2], step[2];
    int32_t first[2], size[2];
    int32_t first_seat;
    int coarseness; // how often its texels were doubled, for being far from the building
    int stride;     // from one probe to the next, in texels
} lp_plot;

typedef struct lp_unwrapping {
    lp_job *job;
    double texel, probe_spacing;
    lp_indices sides;
    LP_ARRAY(lp_panel) panels;
    bool *seen; // by side: it faces the air, and not the inside of a solid
    LP_ARRAY(lp_float3) corners;
    LP_ARRAY(lp_float3) cut_corners; // those that a cut has made
    LP_ARRAY(lp_piece) pieces;
    LP_ARRAY(lp_plot) plots;
    double texels;
    lp_box3 rooms; // beyond this, texels grow with the distance
} lp_unwrapping;

// In this order; the last may be repeated with another texel. They are false if memory ran out.
bool lp_find_panels(lp_unwrapping *u);
bool lp_find_seen_panels(lp_unwrapping *u);
bool lp_cut_plots(lp_unwrapping *u, double most_texels);

// Whether a ray has met the inside of a solid.
static inline bool lp_is_inside_of(const lp_unwrapping *u, lp_hit hit, lp_float3 way)
{
    const lp_tracer *tracer = &u->job->tracer;
    return hit.face >= 0 && !lp_is_pane(tracer, hit.face) &&
           !u->seen[2 * hit.face + (lp_inner3(tracer->facets[hit.face].normal, way) > 0)];
}

// How far off a face its texels are.
static inline float lp_texel_lift(const lp_tracer *tracer)
{
    return fmaxf(2e-4F, 8 * tracer->lift + tracer->growth);
}

static inline bool lp_panel_is_indoors(const lp_panel *panel)
{
    return panel->escape < 0.3F;
}

#endif
