// The real-time renderer, on an OpenGL ES 3.0 or WebGL2 context that the host owns and has made current. It is in
// lumenplan::draw. docs/live.md gives the method.
//
// Each call leaves the framebuffer and the viewport as they were. It may change any other state.
#ifndef LUMENPLAN_DRAW_H
#define LUMENPLAN_DRAW_H

#include "lumenplan/live.h"

#ifdef __cplusplus
extern "C" {
#endif

// The lights alone, for an engine that has its own renderer. They must outlast it.
typedef struct lp_gl_lights lp_gl_lights;

lp_status lp_gl_lights_create(lp_lights *lights, lp_gl_lights **out, lp_error *error);
void lp_gl_lights_destroy(lp_gl_lights *gl);

// What goes in a fragment shader after its #version line. It defines lp_shade.
const char *lp_gl_lights_glsl(void);

// Draws the host's casters for one job, with both their sides and any program. Only their depth is kept.
typedef void lp_draw_casters(void *user, const lp_shadow_job *job);

// Once a frame. `draw` may be NULL if nothing casts, and so may `settled`, which is false if shadows are waiting
// for another frame.
lp_status lp_gl_lights_update(lp_gl_lights *gl, const lp_eye *eye, lp_draw_casters *draw, void *user,
                              bool *settled, lp_error *error);

enum { LP_GL_LIGHT_UNITS = 5 };

// For the program that is in use. It takes that many texture units from `first_unit`, and one uniform buffer
// binding.
void lp_gl_lights_bind(const lp_gl_lights *gl, unsigned program, int first_unit, unsigned binding);

// The whole picture. `live` must have a world, and outlast it. After a context is lost, destroy it and make
// another.
typedef struct lp_gl_renderer lp_gl_renderer;

lp_status lp_gl_renderer_create(lp_live *live, lp_gl_renderer **out, lp_error *error);
void lp_gl_renderer_destroy(lp_gl_renderer *renderer);

typedef enum lp_gl_mode {
    LP_GL_PICTURE,
    LP_GL_FALSE_COLOR,
    LP_GL_LUX, // in these two, a pixel's four bytes are a float
    LP_GL_LUMINANCE,
} lp_gl_mode;

typedef struct lp_gl_frame {
    lp_eye eye;
    lp_gl_mode mode;
    double cut;      // a cutaway leaves out what is above this height, and ceilings; LP_UNSET for none
    double exposure; // in stops, as a picture's; LP_UNSET: automatic
} lp_gl_frame;

// Draws `live` as of its last sync, into the framebuffer that is bound, which needs a depth buffer. `settled` is
// as above.
lp_status lp_gl_render(lp_gl_renderer *renderer, const lp_gl_frame *frame, bool *settled, lp_error *error);

// The lux, or in the mode LP_GL_LUMINANCE the cd/m2, at a place in a frame, in pixels from its top left.
lp_status lp_gl_measure(lp_gl_renderer *renderer, const lp_gl_frame *frame, double x, double y, double *out,
                        lp_error *error);

enum { LP_GL_BANDS = 12 };

// Of false colour: the lux that a band starts at, and its colour.
double lp_gl_band(int band, lp_color *color);

#ifdef __cplusplus
}
#endif

#endif
