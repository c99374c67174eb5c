// A frame: the shadows, then the building's depth, its light, the props, the outdoors and the glass.
#include "draw/renderer.h"

#include "codec/canvas.h"
#include "lightmap/world.h"
#include "live/lights.h"

// In metres: the nearest that is drawn, from within the building.
#define NEAREST 0.03

// In degrees: the view that measures one place.
#define SPOT 0.002

enum { OWN_UNIT = LP_GL_LIGHT_UNITS, LIGHTS_BINDING = 0, SCENE_BINDING = 1 };

// Those with live lights are slow to compile, so each is made when it is first needed.
static lp_status choose_program(lp_gl_renderer *r, const unsigned char *source, GLuint both[2], bool lit,
                                GLuint *out, lp_error *error)
{
    static const unsigned char switches[2][24] = { "#define LP_NO_LIGHTS\n", "" };
    *out = both[lit];
    if (!*out)
        LP_TRY(lp_gl_program(
            &r->objects, (lp_gl_texts){ lp_mesh_vert, NULL },
            (lp_gl_texts){ switches[lit], lp_lights_glsl, lp_scene_glsl, lp_output_glsl, source, NULL }, out,
            error));
    both[lit] = *out;
    return LP_OK;
}

// Only a ball that does not glow shows what the live lights give it.
static lp_status choose_programs(lp_gl_renderer *r, lp_error *error)
{
    const bool lit = r->live->lights->frame.count > 0;
    bool dull = false;
    for (int32_t i = 0; i < r->first_prop[LP_BULB_PROPS]; i++) dull |= lp_luminance(r->props.items[i].glow) == 0;
    LP_TRY(choose_program(r, lp_surface_frag, r->surface_programs, lit, &r->surface, error));
    return choose_program(r, lp_prop_frag, r->prop_programs, lit && dull, &r->prop, error);
}

static lp_status make_objects(lp_gl_renderer *r, lp_error *error)
{
    lp_gl_objects *all = &r->objects;
    LP_TRY(lp_gl_lights_create(r->live->lights, &r->lights, error));
    lp_gl_texts mesh = { lp_mesh_vert, NULL };
    LP_TRY(lp_gl_program(all, mesh, (lp_gl_texts){ lp_lanes_glsl, lp_scene_glsl, lp_plain_frag, NULL }, &r->plain,
                         error));
    LP_TRY(lp_gl_program(all, (lp_gl_texts){ lp_screen_vert, NULL },
                         (lp_gl_texts){ lp_lanes_glsl, lp_scene_glsl, lp_output_glsl, lp_outdoors_frag, NULL },
                         &r->outdoors, error));
    LP_TRY(lp_gl_load_building(r, error));
    lp_gl_load_shapes(r);
    lp_gl_load_outdoors(r);
    r->block_buffer = lp_gl_make(all, GL_ARRAY_BUFFER);
    r->no_vertices = lp_gl_make(all, GL_VERTEX_ARRAY_BINDING);
    glBindFramebuffer(GL_FRAMEBUFFER, r->spot_target = lp_gl_make(all, GL_FRAMEBUFFER));
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           lp_gl_texture(all, GL_RGBA8, 1, 1, 0, GL_NEAREST), 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                           lp_gl_texture(all, GL_DEPTH_COMPONENT24, 1, 1, 0, GL_NEAREST), 0);
    return lp_gl_check(error);
}

lp_status lp_gl_renderer_create(lp_live *live, lp_gl_renderer **out, lp_error *error)
{
    *out = NULL;
    if (!live->world) return LP_REFUSE(error, "there is no world to draw; give lp_live_create a bake or a map");
    lp_arena arena = lp_arena_on(&live->arena.allocator);
    lp_gl_renderer *r = LP_NEW(&arena, lp_gl_renderer, 1);
    if (!r) return LP_OUT_OF_MEMORY(error);
    r->arena = arena;
    r->live = live;
    const lp_gl_target target = lp_gl_begin();
    const lp_status status = make_objects(r, error);
    lp_gl_return(&target);
    if (status == LP_OK)
        *out = r;
    else
        lp_gl_renderer_destroy(r);
    return status;
}

void lp_gl_renderer_destroy(lp_gl_renderer *r)
{
    if (!r) return;
    lp_gl_lights_destroy(r->lights);
    lp_gl_delete(&r->objects);
    lp_mixer_destroy(r->mixer);
    lp_arena_clear(&r->arena);
}

double lp_gl_band(int band, lp_color *color)
{
    static const double starts[LP_GL_BANDS] = { 0, 1, 3, 10, 30, 50, 100, 200, 300, 500, 1000, 3000 };
    band = lp_min_int(lp_max_int(band, 0), LP_GL_BANDS - 1);
    *color = lp_band_color(band, LP_GL_BANDS);
    return starts[band];
}

static void describe(lp_gl_renderer *r, const lp_gl_frame *frame)
{
    const lp_live *live = r->live;
    lp_scene_block *block = &r->block;
    const lp_eye_axes axes = lp_eye_axes_of(&frame->eye);
    const lp_exposure e = lp_expose(live->metering, &live->moment, frame->exposure, false);
    block->mode[0] = (int32_t)frame->mode;
    lp_put_vector(block->eye, lp_sub3(frame->eye.position, live->obstacles.origin),
                  lp_is_set(frame->cut) ? frame->cut - live->obstacles.origin.y : 1e30);
    lp_put_vector(block->eye_axes[0], lp_scale3(axes.right, axes.tangents[0]), 0);
    lp_put_vector(block->eye_axes[1], lp_scale3(axes.up, axes.tangents[1]), 0);
    lp_put_vector(block->eye_axes[2], axes.forward, 0);
    for (int k = 0; k < 3; k++) lp_put_color(block->house[k], live->house[k], 0);
    lp_put_color(block->exposure, lp_rgb_scale(e.balance, e.scale), e.scale);
    lp_put_vector(block->adaptation, (lp_vec3){ e.sky_lux, e.sunny, e.outdoors }, 0);
    block->haze[2] = frame->mode == LP_GL_PICTURE ? (float)(lp_srgb_encode(fmaxf(e.cap, 0.01F)) / 255) : 0;
    block->haze[3] = !live->world->bake;
    for (int i = 0; i < LP_GL_BANDS; i++) {
        lp_color color;
        const double start = lp_gl_band(i, &color);
        lp_put_vector(block->bands[i],
                      lp_scale3((lp_vec3){ color >> 16, color >> 8 & 255, color & 255 }, 1 / 255.0), start);
    }
    lp_gl_describe_outdoors(r);
    glBindBuffer(GL_UNIFORM_BUFFER, r->block_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *block, block, GL_DYNAMIC_DRAW);
}

static void use(const lp_gl_renderer *r, GLuint program, const float view_projection[16])
{
    glUseProgram(program);
    lp_gl_use_block(program, "scene", SCENE_BINDING, r->block_buffer);
    glUniformMatrix4fv(glGetUniformLocation(program, "view_projection"), 1, GL_FALSE, view_projection);
    if (program == r->plain) return;
    if (program != r->outdoors) lp_gl_lights_bind(r->lights, program, 0, LIGHTS_BINDING);
    lp_gl_use_texture(program, "sun_depths", OWN_UNIT, GL_TEXTURE_2D, r->sun_depths);
    lp_gl_use_texture(program, "sun_panes", OWN_UNIT + 1, GL_TEXTURE_2D, r->sun_panes);
}

void lp_gl_use_plain(const lp_gl_renderer *r, const float view_projection[16])
{
    use(r, r->plain, view_projection);
    glUniform4f(glGetUniformLocation(r->plain, "color"), 1, 1, 1, 1);
    glUniform4f(glGetUniformLocation(r->plain, "limits"), 0, 0, 0, 0);
    glUniform1f(glGetUniformLocation(r->plain, "cut"), 1e30F);
}

// A ball's inside is not drawn, so it does not stop its own light.
static void draw_casters(void *user, const lp_shadow_job *job)
{
    const lp_gl_renderer *r = user;
    const unsigned kinds = LP_OBSTACLE_PANE | LP_TRIANGLE_BARRIER;
    lp_gl_use_plain(r, job->view_projection);
    if (!job->moving) lp_gl_draw_runs(r, kinds, LP_TRIANGLE_BARRIER, NULL);
    glUniform4f(glGetUniformLocation(r->plain, "limits"), job->position[0], job->position[1], job->position[2],
                job->near_distance);
    if (job->moving)
        lp_gl_draw_props(r, r->plain, LP_BALL_PROPS);
    else
        lp_gl_draw_runs(r, kinds, 0, NULL);
}

static void dress_surface(const lp_gl_renderer *r, const lp_gl_run *run)
{
    glUniform4f(glGetUniformLocation(r->surface, "finish"), run->albedo.r, run->albedo.g, run->albedo.b,
                run->roughness);
    glUniform1f(glGetUniformLocation(r->surface, "pattern"), run->pattern);
}

// The screen's values are already encoded, so the glass dims them by less than it does the light.
static void dress_glass(const lp_gl_renderer *r, const lp_gl_run *run)
{
    const float share = powf(run->transmittance, 0.3F);
    glUniform4f(glGetUniformLocation(r->plain, "color"), 0.97F * share, share, share, 1);
}

// The first pass finds what is seen, so that only that is shaded. It is pushed back a little, and what it leaves
// is the inside of whatever the cut has opened.
static void draw_building(const lp_gl_renderer *r, const float view_projection[16], unsigned hidden)
{
    const float cap = r->block.haze[2];
    glCullFace(GL_BACK);
    glFrontFace(GL_CCW);
    if (!r->live->world->bake) glEnable(GL_CULL_FACE);
    lp_gl_use_plain(r, view_projection);
    glUniform4f(glGetUniformLocation(r->plain, "color"), cap, cap, cap, r->block.mode[0] < LP_GL_LUX);
    glUniform1f(glGetUniformLocation(r->plain, "cut"), r->block.eye[3]);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0.15F, 8);
    lp_gl_draw_runs(r, hidden, 0, NULL);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glEnable(GL_CULL_FACE);
    use(r, r->surface, view_projection);
    lp_gl_use_texture(r->surface, "atlas", OWN_UNIT + 2, GL_TEXTURE_2D, r->atlas);
    lp_gl_use_texture(r->surface, "patterns", OWN_UNIT + 3, GL_TEXTURE_2D_ARRAY, r->patterns);
    lp_gl_draw_runs(r, hidden, 0, dress_surface);
    glDisable(GL_CULL_FACE);
}

static void draw_view(const lp_gl_renderer *r, const lp_gl_frame *frame)
{
    const lp_live *live = r->live;
    const lp_eye_axes axes = lp_eye_axes_of(&frame->eye);
    const lp_vec3 eye = lp_sub3(frame->eye.position, live->obstacles.origin);
    const double gap = lp_box3_gap(live->bounds, (lp_box3){ eye, eye });
    const unsigned overhead = lp_is_set(frame->cut) ? LP_TRIANGLE_OVERHEAD : 0;
    float view_projection[16];
    lp_view_projection(eye, &axes, lp_max(0.05 * gap, NEAREST),
                       2 * lp_max(gap, 0) + lp_length3(lp_sub3(live->bounds.max, live->bounds.min)) + 200,
                       view_projection);
    glViewport(0, 0, frame->eye.width, frame->eye.height);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDepthFunc(GL_LEQUAL);
    draw_building(r, view_projection, LP_OBSTACLE_PANE | overhead);
    use(r, r->prop, view_projection);
    for (int kind = 0; kind < LP_PROP_KINDS; kind++) lp_gl_draw_props(r, r->prop, kind);
    use(r, r->outdoors, view_projection);
    lp_gl_use_texture(r->outdoors, "sky", OWN_UNIT + 2, GL_TEXTURE_2D, r->sky);
    glBindVertexArray(r->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    if (frame->mode != LP_GL_PICTURE) return;
    lp_gl_use_plain(r, view_projection);
    glUniform1f(glGetUniformLocation(r->plain, "cut"), r->block.eye[3]);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    glDepthMask(GL_FALSE);
    lp_gl_draw_runs(r, LP_OBSTACLE_PANE | overhead, LP_OBSTACLE_PANE, dress_glass);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

lp_status lp_gl_render(lp_gl_renderer *r, const lp_gl_frame *frame, bool *settled, lp_error *error)
{
    LP_TRY(lp_check_eye(&frame->eye, error));
    if (frame->mode > LP_GL_LUMINANCE || isnan(frame->cut) ||
        (lp_is_set(frame->exposure) && !(fabs(frame->exposure) <= 30)))
        return LP_REFUSE(error, "exposure: it, the cut or the mode is out of range; give -30 to 30 stops, a "
                                "height, and a constant from the header");
    const lp_gl_target target = lp_gl_begin();
    if (!lp_gl_list_props(r, lp_is_set(frame->cut) ? frame->cut + 0.01 : INFINITY)) return LP_OUT_OF_MEMORY(error);
    describe(r, frame);
    lp_gl_update_atlas(r);
    LP_TRY(lp_gl_lights_update(r->lights, &frame->eye, draw_casters, r, settled, error));
    lp_gl_update_outdoors(r);
    lp_gl_return(&target);
    LP_TRY(choose_programs(r, error));
    draw_view(r, frame);
    lp_gl_return(&target);
    return LP_OK;
}

lp_status lp_gl_measure(lp_gl_renderer *r, const lp_gl_frame *frame, double x, double y, double *out,
                        lp_error *error)
{
    LP_TRY(lp_check_eye(&frame->eye, error));
    lp_gl_frame spot = *frame;
    spot.eye = (lp_eye){
        frame->eye.position, lp_add3(frame->eye.position, lp_eye_ray(&frame->eye, x, y)), frame->eye.up, SPOT, 1, 1
    };
    if (spot.mode != LP_GL_LUMINANCE) spot.mode = LP_GL_LUX;
    const lp_gl_target target = lp_gl_begin();
    float value = 0;
    glBindFramebuffer(GL_FRAMEBUFFER, r->spot_target);
    const lp_status status = lp_gl_render(r, &spot, NULL, error);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &value);
    lp_gl_return(&target);
    if (status == LP_OK) *out = value;
    return status;
}
