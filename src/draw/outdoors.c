// The sky as a small texture, and the sun's beam as a map of what it meets first and of the glass that it passes.
#include "base/hash.h"
#include "draw/renderer.h"
#include "light/pane.h"

// A half float would overflow on the sky's cd/m2, so its texture has them over this.
#define SKY_UNIT 16.0F

// In cd/m2: a night sky, so that the building stands out from it.
#define NIGHT ((lp_rgb){ 0.05F, 0.075F, 0.16F })

enum { SKY_COLUMNS = 96, SKY_ROWS = 32, SUN_SIDE = 2048, COSINES = 16 };

void lp_gl_load_outdoors(lp_gl_renderer *r)
{
    r->sky = lp_gl_texture(&r->objects, GL_RGB16F, SKY_COLUMNS, SKY_ROWS, 0, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    r->sun_panes = lp_gl_texture(&r->objects, GL_R8, SUN_SIDE, SUN_SIDE, 0, GL_LINEAR);
    r->sun_depths = lp_gl_texture(&r->objects, GL_DEPTH_COMPONENT24, SUN_SIDE, SUN_SIDE, 0, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, r->sun_target = lp_gl_make(&r->objects, GL_FRAMEBUFFER));
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, r->sun_panes, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, r->sun_depths, 0);
}

// It takes in the rooms, and not the rest of a wide site.
static void aim_sun(const lp_live *live, lp_scene_block *block)
{
    const lp_vec3 sun = live->moment.outdoors.sky.sun;
    const lp_eye_axes view = lp_eye_axes_of(&(lp_eye){ sun, { 0, 0, 0 }, { 0, 1, 0 }, 90, 1, 1 });
    const lp_vec3 axes[3] = { view.right, view.up, view.forward },
                  whole = lp_sub3(live->bounds.max, live->bounds.min);
    double texel = 0;
    memset(block->sun_view, 0, sizeof block->sun_view);
    for (int row = 0; row < 3; row++) {
        const lp_box3 *box = row < 2 ? &live->rooms : &live->bounds;
        const lp_vec3 size = row < 2 ? lp_sub3(box->max, box->min) : whole, a = axes[row];
        const double half = 0.5 * (fabs(a.x) * size.x + fabs(a.y) * size.y + fabs(a.z) * size.z) + 0.1;
        const double middle = 0.5 * lp_dot3(lp_add3(box->min, box->max), a),
                     column[4] = { a.x, a.y, a.z, -middle };
        for (int k = 0; k < 4; k++) block->sun_view[4 * k + row] = (float)(column[k] / half);
        if (row < 2) texel = lp_max(texel, 2 * half / SUN_SIDE);
    }
    block->sun_view[15] = 1;
    lp_put_vector(block->sun, sun, texel);
}

void lp_gl_describe_outdoors(lp_gl_renderer *r)
{
    const lp_live *live = r->live;
    const lp_moment *m = &live->moment;
    lp_scene_block *block = &r->block;
    lp_rgb sky = lp_rgb_scale(m->sky_hue, (float)m->outdoors.sky.diffuse_horizontal_lux);
    lp_rgb_add(&sky, lp_rgb_scale(NIGHT, block->mode[0] == LP_GL_PICTURE ? (float)LP_PI : 0));
    aim_sun(live, block);
    lp_put_color(block->beam, lp_rgb_scale(m->sun_hue, live->beam ? (float)m->outdoors.sky.direct_normal_lux : 0),
                 0);
    lp_put_color(block->sky_light, sky, 0);
    lp_put_color(block->ground, m->ground_albedo, live->ground);
    block->haze[0] = (float)m->outdoors.lighting.fog.near_distance;
    block->haze[1] = (float)m->outdoors.lighting.fog.far_distance;
}

// Its rows are closer toward the horizon. The shader draws the sun's disc.
static void paint_sky(const lp_gl_renderer *r)
{
    lp_moment m = r->live->moment;
    m.outdoors.sky.direct_normal_lux = 0;
    glBindTexture(GL_TEXTURE_2D, r->sky);
    for (int row = 0; row < SKY_ROWS; row++) {
        lp_rgb texels[SKY_COLUMNS];
        const double y = pow(row / (SKY_ROWS - 1.0), 2), level = sqrt(1 - y * y);
        for (int i = 0; i < SKY_COLUMNS; i++) {
            const double turn = 2 * LP_PI * (i + 0.5) / SKY_COLUMNS;
            lp_rgb light = lp_moment_sky(&m, lp_narrow((lp_vec3){ level * cos(turn), y, level * sin(turn) }));
            lp_rgb_add(&light, NIGHT);
            texels[i] = lp_rgb_scale(light, fminf(1 / SKY_UNIT, 3e4F / lp_luminance(light)));
        }
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, row, SKY_COLUMNS, 1, GL_RGB, GL_FLOAT, texels);
    }
}

static void dress_pane(const lp_gl_renderer *r, const lp_gl_run *run)
{
    float passes[COSINES];
    for (int i = 0; i < COSINES; i++)
        passes[i] =
            i ? lp_pane_at(lp_pane_transmissivity(run->transmittance), (float)i / (COSINES - 1)).transmitted : 0;
    glUniform4fv(glGetUniformLocation(r->plain, "passes"), COSINES / 4, passes);
}

// The panes in front of what stops the beam multiply into its colour. Each caster is brought forward by as far as
// a filter reaches along it, so that no light gets in where a thin wall meets another.
static void draw_sun(const lp_gl_renderer *r)
{
    glBindFramebuffer(GL_FRAMEBUFFER, r->sun_target);
    glViewport(0, 0, SUN_SIDE, SUN_SIDE);
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    lp_gl_use_plain(r, r->block.sun_view);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-2, -2);
    lp_gl_draw_runs(r, LP_OBSTACLE_PANE, 0, NULL);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    glDepthMask(GL_FALSE);
    glUniform1i(glGetUniformLocation(r->plain, "glass"), 1);
    lp_gl_draw_runs(r, LP_OBSTACLE_PANE, LP_OBSTACLE_PANE, dress_pane);
    glUniform1i(glGetUniformLocation(r->plain, "glass"), 0);
    glDepthMask(GL_TRUE);
    lp_gl_draw_props(r, r->plain, LP_BALL_PROPS);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_BLEND);
}

void lp_gl_update_outdoors(lp_gl_renderer *r)
{
    const uint64_t sun = lp_hash(r->live->sky, r->live->ball_places);
    if (r->sky_drawn != r->live->sky) paint_sky(r);
    r->sky_drawn = r->live->sky;
    if (!r->live->beam || r->sun_drawn == sun) return;
    draw_sun(r);
    r->sun_drawn = sun;
}
