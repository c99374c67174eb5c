// Automatic exposure does as the eye does: it adapts to the rooms, less than fully, so that dim ones stay dim; it
// adapts again to the outdoors, which by day is a hundred times brighter; and it takes some of the warmth out of
// lamplight.
#ifndef LP_SCENE_EXPOSURE_H
#define LP_SCENE_EXPOSURE_H

#include "scene/moment.h"

// An exposure of 0 stops.
#define LP_SCALE_AT_ZERO 0.025F

typedef struct lp_exposure {
    float scale;    // for each cd/m2
    lp_rgb balance; // of its colours
    float outdoors; // the sky and the ground are dimmed by this much more
    float sky_lux;  // that a surface's daylight is compared with; 0 if none is dimmed
    float sunny;    // the lux in the open, over the sky's
    float cap;      // how the cut tops of walls are shown
} lp_exposure;

typedef struct lp_metering {
    double key; // the rooms' typical luminance
    lp_rgb light;
} lp_metering;

// `stops` may be LP_UNSET. A `plain` one has only its scale.
lp_exposure lp_expose(lp_metering found, const lp_moment *moment, double stops, bool plain);

#endif
