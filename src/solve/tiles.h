// How a material's texture lies on a face.
#ifndef LP_SOLVE_TILES_H
#define LP_SOLVE_TILES_H

#include "solve/tracer.h"

typedef struct lp_tiling {
    lp_vec2 at;     // in tiles, from the lower left
    double density; // tiles in a square metre
} lp_tiling;

// At the place `p`, which has those shares of the face's corners. Where a mesh does not say, a texture lies as the
// plan does on a floor, and upright on a wall.
lp_tiling lp_tile_place(const lp_tracer *tracer, int32_t face, const lp_material_def *material, lp_vec3 p,
                        const double shares[3], lp_vec3 normal);

#endif
