// The steps from the light at the probes to a picture.
#ifndef LP_SOLVE_PICTURE_LIGHTING_H
#define LP_SOLVE_PICTURE_LIGHTING_H

#include "scene/exposure.h"
#include "solve/picture/blocks.h"

// `direct` is by probe, and `lux` by probe and layer.
lp_exposure lp_choose_exposure(const lp_stage *stage, const lp_probes *probes, const lp_moment *moment,
                               const lp_rgb *direct, const lp_rgb *lux);

// How much a surface is dimmed for the daylight that it is in, apart from the sun's beam.
float lp_adaptation(const lp_exposure *exposure, float daylight);

// From cd/m2 to a screen's 0 to 1.
lp_rgb lp_tone(const lp_exposure *exposure, lp_rgb luminance);

// Each is by pixel and channel.
typedef struct lp_film {
    float *light, **layers; // the latter is NULL if they are not wanted
    uint8_t *srgb;
} lp_film;

lp_status lp_shade_pixels(lp_stage *stage, const lp_probes *probes, const lp_moment *moment, const lp_rgb *direct,
                          const lp_rgb *lux, const lp_exposure *exposure, const lp_film *film, lp_error *error);

#endif
