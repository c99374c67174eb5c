// An engine that has its own renderer, and takes the lights alone. It draws a table under a panel, with no window,
// and writes the picture to standard output as a PPM.
#include "lumenplan/draw.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <stdio.h>

enum { SIDE = 256 };

// The floor, and the table's top.
static const float corners[2][4][3] = { { { -3, 0, -3 }, { -3, 0, 3 }, { 3, 0, -3 }, { 3, 0, 3 } },
                                        { { 0, 0.8F, 0 }, { 0, 0.8F, 1 }, { 1, 0.8F, 0 }, { 1, 0.8F, 1 } } };

static const char vertex_source[] = "layout(location = 0) in vec3 position; uniform mat4 view; out vec3 place;"
                                    "void main() { gl_Position = view * vec4(place = position, 1.0); }";

static const char lit_source[] =
    "in vec3 place; uniform vec3 eye; out vec4 pixel;"
    "void main() {"
    "    lp_shading s = lp_shade(lp_point(place, vec3(0.0, 1.0, 0.0), normalize(eye - place), 0.4, 0.04));"
    "    pixel = vec4(sqrt((0.6 * s.lux / 3.14159 + s.highlight) / 60.0), 1.0);"
    "}";

static GLuint make_program(const char *library, const char *fragment)
{
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        const char *texts[] = { "#version 300 es\n", i ? library : "", i ? fragment : vertex_source };
        glShaderSource(shader, 3, texts, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

static void draw_meshes(GLuint program, const float view[16])
{
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view);
    glBindVertexArray(0);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, corners);
    for (int i = 0; i < 2; i++) glDrawArrays(GL_TRIANGLE_STRIP, 4 * i, 4);
}

static void draw_casters(void *program, const lp_shadow_job *job)
{
    if (!job->moving) draw_meshes(*(GLuint *)program, job->view_projection);
}

static bool open_context(void)
{
    static const EGLint wanted[] = { EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RED_SIZE, 8, EGL_DEPTH_SIZE, 24,
                                     EGL_NONE };
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EGLConfig config;
    EGLint count = 0;
    if (!eglInitialize(display, NULL, NULL) || !eglChooseConfig(display, wanted, &config, 1, &count) || !count)
        return false;
    EGLSurface surface =
        eglCreatePbufferSurface(display, config, (EGLint[]){ EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE });
    return eglMakeCurrent(
        display, surface, surface,
        eglCreateContext(display, config, NULL, (EGLint[]){ EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE }));
}

static lp_status draw_frame(lp_gl_lights *gl, lp_error *error)
{
    // Straight down from 4 m, over 90 degrees.
    const lp_eye eye = { { 0, 4, 0 }, { 0, 0, 0 }, { 0, 0, -1 }, 90, SIDE, SIDE };
    const float view[16] = { 1, 0, 0, 0, 0, 0, -1, -1, 0, -1, 0, 0, 0, 0, 3.8F, 4 };
    GLuint depth_only = make_program("", "void main() {}"), lit = make_program(lp_gl_lights_glsl(), lit_source);
    const lp_status status = lp_gl_lights_update(gl, &eye, draw_casters, &depth_only, NULL, error);
    glUseProgram(lit);
    lp_gl_lights_bind(gl, lit, 0, 0);
    glUniform3f(glGetUniformLocation(lit, "eye"), 0, 4, 0);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_meshes(lit, view);
    return status;
}

int main(void)
{
    static unsigned char pixels[SIDE][SIDE][4];
    lp_error error = { "there is no OpenGL ES 3.0 context" };
    const lp_lights_options options = lp_lights_defaults();
    lp_lights *lights = NULL;
    lp_gl_lights *gl = NULL;
    lp_live_light panel = { .lamp = lp_light_defaults() };
    panel.lamp.kind = LP_RECT;
    panel.lamp.position = (lp_vec3){ -0.5, 2.4, -0.5 };
    panel.lamp.right = (lp_vec3){ 1, 0, 0 };
    panel.lamp.up = (lp_vec3){ 0, 0, 1 };
    panel.lamp.half_width = 0.5;
    panel.lamp.half_height = 0.1;
    panel.lamp.lumens = 3000;
    panel.lamp.shadow_range = 8;

    const bool done = open_context() && lp_lights_create(&options, &lights, &error) == LP_OK &&
                      lp_lights_add(lights, &panel, NULL, &error) == LP_OK &&
                      lp_gl_lights_create(lights, &gl, &error) == LP_OK && draw_frame(gl, &error) == LP_OK;
    if (done) {
        glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        printf("P6 %d %d 255\n", SIDE, SIDE);
        for (int i = 0; i < SIDE * SIDE; i++) (void)fwrite(pixels[SIDE - 1 - i / SIDE][i % SIDE], 1, 3, stdout);
    } else {
        (void)fprintf(stderr, "%s\n", error.text);
    }
    lp_gl_lights_destroy(gl);
    lp_lights_destroy(lights);
    return !done;
}
