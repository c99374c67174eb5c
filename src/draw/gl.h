// OpenGL's objects, each listed so that all can be deleted together.
#ifndef LP_DRAW_GL_H
#define LP_DRAW_GL_H

#include "base/status.h"

#include <GLES3/gl3.h>

typedef struct lp_gl_objects {
    struct {
        GLuint name;
        GLenum kind;
    } items[40];
    int count;
} lp_gl_objects;

// The kind is GL_TEXTURE, GL_FRAMEBUFFER, GL_ARRAY_BUFFER for any buffer, or GL_VERTEX_ARRAY_BINDING.
GLuint lp_gl_make(lp_gl_objects *objects, GLenum kind);
void lp_gl_delete(lp_gl_objects *objects);

// It is left bound, with its edges clamped. With `layers` above 0 it is an array.
GLuint lp_gl_texture(lp_gl_objects *objects, GLenum format, int width, int height, int layers, GLint filter);

// Each stage is some texts, and ends with NULL.
typedef const unsigned char *const lp_gl_texts[];
lp_status lp_gl_program(lp_gl_objects *objects, lp_gl_texts vertex, lp_gl_texts fragment, GLuint *out,
                        lp_error *error);

static inline const void *lp_gl_offset(size_t bytes)
{
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr): OpenGL takes offsets as pointers
}

// Of that many floats, in the array buffer that is bound.
static inline void lp_gl_attribute(GLuint index, int floats, size_t stride, size_t offset)
{
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride, lp_gl_offset(offset));
}

void lp_gl_use_texture(GLuint program, const char *name, int unit, GLenum target, GLuint texture);
void lp_gl_use_block(GLuint program, const char *name, GLuint binding, GLuint buffer);

// Where the host was drawing.
typedef struct lp_gl_target {
    GLint framebuffer, viewport[4];
} lp_gl_target;

// Also puts the state that we rely on as it is at first.
lp_gl_target lp_gl_begin(void);
void lp_gl_return(const lp_gl_target *target);

lp_status lp_gl_check(lp_error *error);

extern const unsigned char lp_lights_glsl[], lp_lanes_glsl[], lp_scene_glsl[], lp_output_glsl[], lp_screen_vert[],
    lp_mesh_vert[], lp_resolve_frag[], lp_surface_frag[], lp_prop_frag[], lp_plain_frag[], lp_outdoors_frag[];

#endif
