// Takes a frame of lights to OpenGL, and draws its shadow maps.
#include "live/lights.h"
#include "draw/gl.h"
#include "draw/ltc.h"
#include "lumenplan/draw.h"

#include <string.h>

enum { MAP_SIDE = 512, FROXEL_LINES = LP_FROXEL_SLICES * (LP_FROXEL_COLUMNS + LP_FROXEL_ROWS) };

typedef struct frame_head {
    float view[4][4];
    int32_t counts[4];
} frame_head;

struct lp_gl_lights {
    lp_lights *lights;
    lp_allocator allocator;
    lp_gl_objects objects;
    GLuint block, records, froxels, walls, ltc, shadows;
    GLuint face, face_target, map_target, resolve, no_vertices;
};

// The matrices are on the left, and the albedos on the right.
static void load_ltc(lp_gl_lights *gl)
{
    gl->ltc = lp_gl_texture(&gl->objects, GL_RGBA16F, 2 * LP_LTC_SIDE, LP_LTC_SIDE, 0, GL_LINEAR);
    for (int row = 0; row < LP_LTC_SIDE; row++) {
        float texels[2][LP_LTC_SIDE][4] = { 0 };
        for (int i = 0; i < LP_LTC_SIDE * LP_LTC_VALUES; i++)
            texels[i % LP_LTC_VALUES / 4][i / LP_LTC_VALUES][i % LP_LTC_VALUES % 4] =
                lp_ltc_table[row][i / LP_LTC_VALUES][i % LP_LTC_VALUES];
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, row, 2 * LP_LTC_SIDE, 1, GL_RGBA, GL_FLOAT, texels);
    }
}

static lp_status make_objects(lp_gl_lights *gl, lp_error *error)
{
    lp_gl_objects *all = &gl->objects;
    const lp_lights_options *o = &gl->lights->options;
    LP_TRY(lp_gl_program(all, (lp_gl_texts){ lp_screen_vert, NULL },
                         (lp_gl_texts){ lp_lanes_glsl, lp_resolve_frag, NULL }, &gl->resolve, error));
    glBindBuffer(GL_UNIFORM_BUFFER, gl->block = lp_gl_make(all, GL_ARRAY_BUFFER));
    glBufferData(GL_UNIFORM_BUFFER, sizeof(frame_head), NULL, GL_DYNAMIC_DRAW);
    gl->records = lp_gl_texture(all, GL_RGBA32F, LP_RECORD_VECTORS, o->slots, 0, GL_NEAREST);
    gl->froxels = lp_gl_texture(all, GL_RGBA32UI, (o->slots + 127) / 128, FROXEL_LINES, 0, GL_NEAREST);
    gl->walls = lp_gl_texture(all, GL_RG32F, LP_WALL_BINS, o->slots, 0, GL_NEAREST);
    load_ltc(gl);
    gl->shadows = lp_gl_texture(all, GL_DEPTH_COMPONENT16, o->shadow_maps ? MAP_SIDE : 1,
                                o->shadow_maps ? MAP_SIDE : 1, lp_max_int(2 * o->shadow_maps, 1), GL_NEAREST);
    gl->face = lp_gl_texture(all, GL_DEPTH_COMPONENT24, MAP_SIDE, MAP_SIDE, 0, GL_NEAREST);
    gl->map_target = lp_gl_make(all, GL_FRAMEBUFFER);
    gl->no_vertices = lp_gl_make(all, GL_VERTEX_ARRAY_BINDING);
    glBindFramebuffer(GL_FRAMEBUFFER, gl->face_target = lp_gl_make(all, GL_FRAMEBUFFER));
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, gl->face, 0);
    return lp_gl_check(error);
}

lp_status lp_gl_lights_create(lp_lights *lights, lp_gl_lights **out, lp_error *error)
{
    lp_gl_lights *gl = *out = lp_allocate(&lights->arena.allocator, sizeof *gl);
    if (!gl) return LP_OUT_OF_MEMORY(error);
    *gl = (lp_gl_lights){ lights, lights->arena.allocator, .block = 0 };
    const lp_gl_target target = lp_gl_begin();
    const lp_status status = make_objects(gl, error);
    lp_gl_return(&target);
    lp_lights_forget(lights);
    if (status == LP_OK) return LP_OK;
    lp_gl_lights_destroy(gl);
    *out = NULL;
    return status;
}

void lp_gl_lights_destroy(lp_gl_lights *gl)
{
    if (!gl) return;
    const lp_allocator allocator = gl->allocator;
    lp_gl_delete(&gl->objects);
    lp_free(&allocator, gl);
}

const char *lp_gl_lights_glsl(void)
{
    return (const char *)lp_lights_glsl;
}

static void draw_face(const lp_gl_lights *gl, const lp_shadow_job *job, lp_draw_casters *draw, void *user)
{
    glBindFramebuffer(GL_FRAMEBUFFER, gl->face_target);
    glViewport(0, 0, MAP_SIDE, MAP_SIDE);
    glClear(GL_DEPTH_BUFFER_BIT);
    if (draw) draw(user, job);
    lp_gl_begin();

    // The rows of its matrix are its axes.
    const float *m = job->view_projection, axes[9] = { m[0], m[4], m[8], m[1], m[5], m[9], m[3], m[7], m[11] };
    glBindFramebuffer(GL_FRAMEBUFFER, gl->map_target);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, gl->shadows, 0, job->layer);
    glUseProgram(gl->resolve);
    glUniformMatrix3fv(glGetUniformLocation(gl->resolve, "face"), 1, GL_FALSE, axes);
    glUniform2f(glGetUniformLocation(gl->resolve, "clips"), (float)LP_SHADOW_CLIP, job->far_distance);
    lp_gl_use_texture(gl->resolve, "depths", 0, GL_TEXTURE_2D, gl->face);
    glBindVertexArray(gl->no_vertices);
    glDepthFunc(GL_ALWAYS);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDepthFunc(GL_LESS);
    glBindTexture(GL_TEXTURE_2D, 0);
}

static void upload(const lp_gl_lights *gl, const lp_lights_frame *frame)
{
    frame_head head = { .counts = { frame->count, frame->fixed_count, 0, 0 } };
    memcpy(head.view, frame->view, sizeof head.view);
    glBindBuffer(GL_UNIFORM_BUFFER, gl->block);
    glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof head, &head);
    if (frame->count == 0) return;
    glBindTexture(GL_TEXTURE_2D, gl->records);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, LP_RECORD_VECTORS, frame->count, GL_RGBA, GL_FLOAT, frame->records);
    glBindTexture(GL_TEXTURE_2D, gl->froxels);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, frame->froxel_words / 4, FROXEL_LINES, GL_RGBA_INTEGER,
                    GL_UNSIGNED_INT, frame->froxels);
    if (frame->changed_count == 0) return;
    const int first = frame->changed_walls[0], rows = frame->changed_walls[frame->changed_count - 1] + 1 - first;
    glBindTexture(GL_TEXTURE_2D, gl->walls);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first, LP_WALL_BINS, rows, GL_RG, GL_FLOAT,
                    frame->walls + (size_t)first * 2 * LP_WALL_BINS);
}

lp_status lp_gl_lights_update(lp_gl_lights *gl, const lp_eye *eye, lp_draw_casters *draw, void *user,
                              bool *settled, lp_error *error)
{
    const lp_lights_frame *frame;
    LP_TRY(lp_lights_prepare(gl->lights, eye, &frame, error));
    const lp_gl_target target = lp_gl_begin();
    upload(gl, frame);
    for (int i = 0; i < frame->job_count; i++) draw_face(gl, &frame->jobs[i], draw, user);
    lp_gl_return(&target);
    if (settled) *settled = frame->settled;
    return LP_OK;
}

void lp_gl_lights_bind(const lp_gl_lights *gl, unsigned program, int first_unit, unsigned binding)
{
    lp_gl_use_block(program, "lp_frame", binding, gl->block);
    lp_gl_use_texture(program, "lp_records", first_unit, GL_TEXTURE_2D, gl->records);
    lp_gl_use_texture(program, "lp_froxels", first_unit + 1, GL_TEXTURE_2D, gl->froxels);
    lp_gl_use_texture(program, "lp_walls", first_unit + 2, GL_TEXTURE_2D, gl->walls);
    lp_gl_use_texture(program, "lp_ltc", first_unit + 3, GL_TEXTURE_2D, gl->ltc);
    lp_gl_use_texture(program, "lp_shadows", first_unit + 4, GL_TEXTURE_2D_ARRAY, gl->shadows);
}
