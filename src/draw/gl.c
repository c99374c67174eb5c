#include "draw/gl.h"

#include <assert.h>

enum { MOST_TEXTS = 8 };

static GLuint keep(lp_gl_objects *objects, GLuint name, GLenum kind)
{
    assert(objects->count < LP_COUNT(objects->items));
    objects->items[objects->count].kind = kind;
    return objects->items[objects->count++].name = name;
}

GLuint lp_gl_make(lp_gl_objects *objects, GLenum kind)
{
    GLuint name = 0;
    (kind == GL_TEXTURE        ? glGenTextures
     : kind == GL_FRAMEBUFFER  ? glGenFramebuffers
     : kind == GL_ARRAY_BUFFER ? glGenBuffers
                               : glGenVertexArrays)(1, &name);
    return keep(objects, name, kind);
}

void lp_gl_delete(lp_gl_objects *objects)
{
    while (objects->count > 0) {
        const GLenum kind = objects->items[--objects->count].kind;
        const GLuint *name = &objects->items[objects->count].name;
        if (kind == GL_CURRENT_PROGRAM)
            glDeleteProgram(*name);
        else
            (kind == GL_TEXTURE        ? glDeleteTextures
             : kind == GL_FRAMEBUFFER  ? glDeleteFramebuffers
             : kind == GL_ARRAY_BUFFER ? glDeleteBuffers
                                       : glDeleteVertexArrays)(1, name);
    }
}

GLuint lp_gl_texture(lp_gl_objects *objects, GLenum format, int width, int height, int layers, GLint filter)
{
    const GLenum target = layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    const GLuint texture = lp_gl_make(objects, GL_TEXTURE);
    int sizes = 1;
    while (filter == GL_LINEAR_MIPMAP_LINEAR && width >> sizes > 0) sizes++;
    glBindTexture(target, texture);
    if (layers > 0)
        glTexStorage3D(target, sizes, format, width, height, layers);
    else
        glTexStorage2D(target, sizes, format, width, height);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter == GL_NEAREST ? filter : GL_LINEAR);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

static lp_status add_stage(GLuint program, GLenum stage, lp_gl_texts texts, lp_error *error)
{
    const GLchar *all[MOST_TEXTS] = { "#version 300 es\n" };
    GLsizei count = 1;
    for (; texts[count - 1]; count++) all[count] = (const GLchar *)texts[count - 1];
    const GLuint shader = glCreateShader(stage);
    GLint done = 0;
    GLchar log[700] = "";
    glShaderSource(shader, count, all, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &done);
    if (!done) glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return done ? LP_OK
                : LP_FAIL(error, LP_IO_ERROR,
                          "a shader did not compile (%s); make an OpenGL ES 3.0 context current", log);
}

lp_status lp_gl_program(lp_gl_objects *objects, lp_gl_texts vertex, lp_gl_texts fragment, GLuint *out,
                        lp_error *error)
{
    const GLuint program = glCreateProgram();
    GLint done = 0;
    GLchar log[700] = "";
    lp_status status = add_stage(program, GL_VERTEX_SHADER, vertex, error);
    if (status == LP_OK) status = add_stage(program, GL_FRAGMENT_SHADER, fragment, error);
    if (status == LP_OK) glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &done);
    if (done) {
        *out = keep(objects, program, GL_CURRENT_PROGRAM);
        return LP_OK;
    }
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    glDeleteProgram(program);
    LP_TRY(status);
    return LP_FAIL(error, LP_IO_ERROR, "a program did not link (%s); update the graphics driver", log);
}

void lp_gl_use_texture(GLuint program, const char *name, int unit, GLenum target, GLuint texture)
{
    glActiveTexture((GLenum)(GL_TEXTURE0 + unit));
    glBindTexture(target, texture);
    glBindSampler((GLuint)unit, 0);
    glUniform1i(glGetUniformLocation(program, name), unit);
}

void lp_gl_use_block(GLuint program, const char *name, GLuint binding, GLuint buffer)
{
    const GLuint index = glGetUniformBlockIndex(program, name);
    if (index != GL_INVALID_INDEX) glUniformBlockBinding(program, index, binding);
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer);
}

lp_gl_target lp_gl_begin(void)
{
    static const GLenum off[] = { GL_BLEND,        GL_CULL_FACE,           GL_SCISSOR_TEST,
                                  GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL, GL_DITHER };
    lp_gl_target target = { 0 };
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target.framebuffer);
    glGetIntegerv(GL_VIEWPORT, target.viewport);
    for (int i = 0; i < LP_COUNT(off); i++) glDisable(off[i]);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
    glClearDepthf(1);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    return target;
}

void lp_gl_return(const lp_gl_target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)target->framebuffer);
    glViewport(target->viewport[0], target->viewport[1], target->viewport[2], target->viewport[3]);
}

lp_status lp_gl_check(lp_error *error)
{
    const GLenum fault = glGetError();
    if (fault == GL_NO_ERROR) return LP_OK;
    return LP_FAIL(error, fault == GL_OUT_OF_MEMORY ? LP_NO_MEMORY : LP_IO_ERROR,
                   "OpenGL gave error 0x%x; use larger texels, or fewer slots and shadow maps", fault);
}
