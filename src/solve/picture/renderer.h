// The steps that one picture and a run of frames have in common.
#ifndef LP_SOLVE_PICTURE_RENDERER_H
#define LP_SOLVE_PICTURE_RENDERER_H

#include "solve/picture/lighting.h"

typedef struct lp_owned_picture {
    lp_picture picture;
    lp_arena arena;
    lp_film film;
} lp_owned_picture;

typedef struct lp_renderer {
    lp_stage stage;
    lp_probes probes;
    lp_owned_picture *out;
} lp_renderer;

// `lamps` is the scene as its lamps are to be listed. Close it afterward in any case.
lp_status lp_renderer_open(lp_renderer *r, lp_plan *plan, const lp_scene *lamps, lp_error *error);
void lp_renderer_close(lp_renderer *r);

// Fills the picture, given the lux at the probes.
lp_status lp_renderer_develop(lp_renderer *r, const lp_moment *moment, const lp_rgb *lux, lp_error *error);

void lp_renderer_warn_of_limit(const lp_renderer *r);

#endif
