// What the renderer keeps.
#ifndef LP_DRAW_RENDERER_H
#define LP_DRAW_RENDERER_H

#include "draw/gl.h"
#include "live/live.h"
#include "lumenplan/atlas.h"
#include "lumenplan/draw.h"

#include <string.h>

// As shaders/scene.glsl has it.
typedef struct lp_scene_block {
    float eye[4], eye_axes[3][4], sun_view[16], sun[4], beam[4], house[3][4], exposure[4], adaptation[4],
        ground[4], sky_light[4], haze[4];
    int32_t mode[4];
    float bands[LP_GL_BANDS][4];
} lp_scene_block;

// Triangles of one finish and the same flags, next to each other.
typedef struct lp_gl_run {
    int32_t first, count; // of indices
    unsigned flags;       // with LP_OBSTACLE_PANE
    lp_rgb albedo;        // over its pattern's mean
    float roughness, transmittance, pattern;
} lp_gl_run;

typedef struct lp_prop {
    lp_float3 axes[3], position;
    lp_rgb albedo, lux, glow;
} lp_prop;

enum { LP_BALL_PROPS, LP_BULB_PROPS, LP_PANEL_PROPS, LP_PROP_KINDS };

struct lp_gl_renderer {
    lp_arena arena;
    lp_live *live;
    lp_gl_objects objects;
    lp_gl_lights *lights;
    lp_scene_block block;
    GLuint block_buffer, surface, prop, plain, outdoors, no_vertices, spot_target;
    GLuint surface_programs[2], prop_programs[2]; // without the live lights, and with

    GLuint building, patterns, atlas;
    LP_ARRAY(lp_gl_run) runs;
    lp_mixer *mixer;

    GLuint shapes, instances;
    LP_ARRAY(lp_prop) props;
    int32_t first_prop[LP_PROP_KINDS + 1];

    GLuint sky, sun_depths, sun_panes, sun_target;
    uint64_t sky_drawn, sun_drawn; // fingerprints of what those have
};

static inline void lp_put_vector(float out[4], lp_vec3 v, double last)
{
    const float all[4] = { (float)v.x, (float)v.y, (float)v.z, (float)last };
    memcpy(out, all, sizeof all);
}

static inline void lp_put_color(float out[4], lp_rgb c, double last)
{
    lp_put_vector(out, (lp_vec3){ c.r, c.g, c.b }, last);
}

lp_status lp_gl_load_building(lp_gl_renderer *r, lp_error *error);

// Mixes it again, as far as the styles have changed.
void lp_gl_update_atlas(lp_gl_renderer *r);

// Draws those whose flags, of `mask`, are `wanted`. `dress` may be NULL; with it, each run is drawn by itself.
void lp_gl_draw_runs(const lp_gl_renderer *r, unsigned mask, unsigned wanted,
                     void (*dress)(const lp_gl_renderer *r, const lp_gl_run *run));

void lp_gl_load_shapes(lp_gl_renderer *r);

// Those under the cut. False if memory ran out.
bool lp_gl_list_props(lp_gl_renderer *r, double cut);
void lp_gl_draw_props(const lp_gl_renderer *r, GLuint program, int kind);

// Starts on the plain program, with nothing left out.
void lp_gl_use_plain(const lp_gl_renderer *r, const float view_projection[16]);

void lp_gl_load_outdoors(lp_gl_renderer *r);

// Fills in the block's sun, sky and ground. The second then redraws what has changed of their textures.
void lp_gl_describe_outdoors(lp_gl_renderer *r);
void lp_gl_update_outdoors(lp_gl_renderer *r);

#endif
