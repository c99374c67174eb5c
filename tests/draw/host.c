#include "draw/host.h"

#include "draw/gl.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

static lp_gl_objects objects;
static GLuint shader, caster, target;

static void make_programs(void)
{
    static const unsigned char points
        [] = "layout(location = 0) in vec4 a; layout(location = 1) in vec4 b; layout(location = 2) in vec4 c;"
             "flat out vec4 place, normal, to_eye;"
             "void main() { place = a; normal = b; to_eye = c; gl_PointSize = 1.0;"
             "gl_Position = vec4((vec2(gl_VertexID % 128, gl_VertexID / 128) + 0.5) / 64.0 - 1.0, 0.0, 1.0); }",
  shading[] =
        "flat in vec4 place, normal, to_eye; layout(location = 0) out uvec4 values[2];"
        "void main() { lp_shading s = lp_shade(lp_point(place.xyz, normal.xyz, to_eye.xyz, place.w, normal.w));"
        "values[0] = floatBitsToUint(s.lux.rgbb); values[1] = floatBitsToUint(s.highlight.rgbb); }",
  corners[] = "layout(location = 0) in vec4 a; uniform mat4 view; void main() { gl_Position = view * a; }",
  nothing[] = "void main() {}";
    OK(lp_gl_program(&objects, (lp_gl_texts){ points, NULL }, (lp_gl_texts){ lp_lights_glsl, shading, NULL },
                     &shader, &last_error));
    OK(lp_gl_program(&objects, (lp_gl_texts){ corners, NULL }, (lp_gl_texts){ nothing, NULL }, &caster,
                     &last_error));
    glBindFramebuffer(GL_FRAMEBUFFER, target = lp_gl_make(&objects, GL_FRAMEBUFFER));
    for (GLenum i = 0; i < 2; i++)
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, GL_TEXTURE_2D,
                               lp_gl_texture(&objects, GL_RGBA32UI, SIDE, SIDE, 0, GL_NEAREST), 0);
    glDrawBuffers(2, (GLenum[]){ GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1 });
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void open_context(void)
{
    static const EGLint wanted[] = { EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24,
                                     EGL_NONE };
    if (shader) return;
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EGLConfig config = NULL;
    EGLint count = 0;
    assert_true(eglInitialize(display, NULL, NULL) && eglChooseConfig(display, wanted, &config, 1, &count) &&
                count);
    EGLSurface surface =
        eglCreatePbufferSurface(display, config, (EGLint[]){ EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE });
    assert_true(eglMakeCurrent(
        display, surface, surface,
        eglCreateContext(display, config, NULL, (EGLint[]){ EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE })));
    make_programs();
}

shaded on_floor(double x, double z)
{
    return (shaded){ { (float)x, 0, (float)z }, .normal = { 0, 1, 0 }, .to_eye = { 0, 1, 0 } };
}

lp_live_light panel_at(lp_vec3 position, double half_width, double half_height)
{
    lp_live_light light = { .lamp = lp_light_defaults() };
    light.lamp.kind = LP_RECT;
    light.lamp.position = position;
    light.lamp.right = (lp_vec3){ 1, 0, 0 };
    light.lamp.up = (lp_vec3){ 0, 0, 1 };
    light.lamp.half_width = half_width;
    light.lamp.half_height = half_height;
    light.lamp.color = 0xffffff;
    light.lamp.kelvin = LP_UNSET;
    light.lamp.casts_shadow = false;
    return light;
}

host open_host(lp_lights_options options)
{
    host h = { 0 };
    open_context();
    OK(lp_lights_create(&options, &h.lights, &last_error));
    OK(lp_gl_lights_create(h.lights, &h.gl, &last_error));
    return h;
}

void close_host(host h)
{
    lp_gl_lights_destroy(h.gl);
    lp_lights_destroy(h.lights);
}

static void use(GLuint program, GLuint attributes)
{
    glUseProgram(program);
    glBindVertexArray(0);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    for (GLuint k = 0; k < 3; k++) (k < attributes ? glEnableVertexAttribArray : glDisableVertexAttribArray)(k);
}

static void draw_casters(void *user, const lp_shadow_job *job)
{
    const host *h = user;
    use(caster, 1);
    glUniformMatrix4fv(glGetUniformLocation(caster, "view"), 1, GL_FALSE, job->view_projection);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, h->casters);
    if (!job->moving) glDrawArrays(GL_TRIANGLES, 0, h->corner_count);
}

void shade(host *h, const lp_eye *eye, shaded *points, int count)
{
    static const lp_eye above = { { 0, 60, 0 }, { 0, 0, 0 }, { 0, 0, -1 }, 90, SIDE, SIDE };
    static float values[MOST_POINTS][4];
    for (bool settled = false; !settled;)
        OK(lp_gl_lights_update(h->gl, eye ? eye : &above, draw_casters, h, &settled, &last_error));
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glViewport(0, 0, SIDE, SIDE);
    use(shader, 3);
    lp_gl_lights_bind(h->gl, shader, 0, 0);
    for (GLuint k = 0; k < 3; k++)
        glVertexAttribPointer(k, 4, GL_FLOAT, GL_FALSE, sizeof *points,
                              k == 0   ? points->place
                              : k == 1 ? points->normal
                                       : points->to_eye);
    glDrawArrays(GL_POINTS, 0, count);
    for (GLenum k = 0; k < 2; k++) {
        glReadBuffer(GL_COLOR_ATTACHMENT0 + k);
        glReadPixels(0, 0, SIDE, SIDE, GL_RGBA_INTEGER, GL_UNSIGNED_INT, values);
        for (int i = 0; i < count; i++) memcpy(k ? points[i].highlight : points[i].lux, values[i], sizeof *values);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    OK(lp_gl_check(&last_error));
}
