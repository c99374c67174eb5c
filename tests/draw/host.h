// A host of the lights alone, on a context with no window, that shades any points.
#ifndef TESTS_HOST_H
#define TESTS_HOST_H

#include "lumenplan/draw.h"
#include "support/solving.h"

enum { SIDE = 128, MOST_POINTS = SIDE * SIDE };

// Its framebuffer is SIDE by SIDE.
void open_context(void);

typedef struct shaded {
    float place[3], roughness, normal[3], gloss, to_eye[3], unused; // given
    float lux[4], highlight[4];
} shaded;

shaded on_floor(double x, double z);
lp_live_light panel_at(lp_vec3 position, double half_width, double half_height);

// `casters` has the corners of triangles.
typedef struct host {
    lp_lights *lights;
    lp_gl_lights *gl;
    const float *casters;
    int corner_count;
} host;

host open_host(lp_lights_options options);
void close_host(host h);

// Draws frames until the shadows have settled. `eye` may be NULL for one that sees all near the origin.
void shade(host *h, const lp_eye *eye, shaded *points, int count);

#endif
