// Drawing a lightmapped world: its triangles, and one texture with its light in any state of the switches.
#ifndef LUMENPLAN_ATLAS_H
#define LUMENPLAN_ATLAS_H

#include "lumenplan/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lp_finish {
    const char *name;    // of its material, or ""
    const char *texture; // the id of one in the scene, or "". It patterns the albedo, and keeps that as its mean.
    float albedo[3];     // linear
    float transmittance; // above 0 for a pane, which has no light
    float roughness;     // 0 if it has no highlights
} lp_finish;

enum {
    LP_TRIANGLE_OVERHEAD = 1, // of a ceiling or a roof
    LP_TRIANGLE_BARRIER = 2,  // of a surface that is large enough to be a wall
};

typedef struct lp_triangle {
    uint32_t corners[3]; // anticlockwise. A face that is lit on both sides is two triangles.
    uint16_t finish;
    uint16_t flags;
} lp_triangle;

typedef struct lp_vertex {
    float position[3]; // from the origin
    float normal[3];
    float light_uv[2];   // from 0 to 1 across the atlas, and from its first row
    float texture_uv[2]; // in tiles, from the lower left
} lp_vertex;

typedef struct lp_world_mesh {
    lp_vec3 origin;
    const lp_triangle *triangles;
    const lp_finish *finishes;
    int triangle_count, finish_count, vertex_count;
} lp_world_mesh;

// It is in metres with +y up, also for a map: 32 of its units are a metre, and its +y is -z here.
lp_world_mesh lp_world_triangles(const lp_world *world);

// The world's own coordinates of a place in that frame.
lp_vec3 lp_world_place(const lp_world *world, lp_vec3 metres);

// Fills in that mesh's vertices.
void lp_world_vertices(const lp_world *world, lp_vertex *out);

// A texel is OpenGL's RGB9_E5, and what that reads as times this is lux, or a map's bytes.
#define LP_ATLAS_SCALE 128.0F

typedef struct lp_atlas {
    int width, height;
    const uint32_t *texels; // sample them bilinearly, with no mipmaps
    int first_row, rows;    // those that the last mix changed
} lp_atlas;

// Red, green and blue, in lux or a map's bytes.
void lp_atlas_light(const lp_atlas *atlas, int x, int y, float out[3]);

// It keeps an atlas, which starts black. The world must outlast it.
typedef struct lp_mixer lp_mixer;

// `most_lanes` is the widest SIMD to use, in floats; 0 for the widest there is.
lp_status lp_mixer_create(const lp_world *world, int most_lanes, lp_mixer **out, lp_error *error);
void lp_mixer_destroy(lp_mixer *mixer);

// Touches only the layers whose styles have changed, and allocates nothing. The result does not depend on the
// states that came before. It is valid until the next mix.
const lp_atlas *lp_mixer_mix(lp_mixer *mixer, lp_styles styles);

#ifdef __cplusplus
}
#endif

#endif
