// A lightmapped world, and the light at a point in it. docs/worlds.md gives the rules.
//
// A world never changes once it has loaded. Its queries allocate nothing, and any number of threads may make them.
#ifndef LUMENPLAN_WORLD_H
#define LUMENPLAN_WORLD_H

#include "lumenplan/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lp_world lp_world;

// A map of Quake, Half-Life or Quake II. Nothing points into these bytes afterward.
typedef struct lp_bsp_files {
    const void *bsp, *lit; // the second may be NULL
    size_t bsp_size, lit_size;
} lp_bsp_files;

// `allocator` may be NULL.
lp_status lp_world_from_bsp(const lp_bsp_files *files, const lp_allocator *allocator, const lp_notices *notices,
                            lp_world **out, lp_error *error);
void lp_world_destroy(lp_world *world);

// A style that lights share because they have one `targetname`.
typedef struct lp_switch {
    const char *name;
    int style;
    bool on; // at first
} lp_switch;

typedef struct lp_world_facts {
    lp_vec3 min, max;
    int face_count, style_count; // every style in use is below the second
    const lp_switch *switches;
    int switch_count;
} lp_world_facts;

const lp_world_facts *lp_world_describe(const lp_world *world);

#define LP_NORMAL_SCALE 256.0F

typedef struct lp_style {
    float scale;
    float r, g, b; // 1 leaves a channel as it is
} lp_style;

// By number. Those past the end are normal and white, so all zeros is the world as it was lit.
typedef struct lp_styles {
    const lp_style *items;
    int count;
} lp_styles;

// The scale that a string of letters has at a time, as this world's game has it: ten letters a second, with "a"
// dark and "m" about normal.
float lp_world_letter_scale(const lp_world *world, const char *letters, double seconds);

// Fills in white styles as the game has them at a time, with each switch as it is at first.
void lp_world_animate(const lp_world *world, double seconds, lp_style *styles, int count);

// Sets the styles of the switches of that name. False if there are none.
bool lp_world_switch(const lp_world *world, const char *name, bool on, lp_style *styles, int count);

typedef enum lp_finding {
    LP_FOUND_LIT,
    LP_FOUND_UNLIT,   // a face with no lightmap, which is black
    LP_FOUND_NOTHING, // no face; black too
} lp_finding;

typedef struct lp_light_sample {
    lp_finding found;
    float r, g, b;      // a lightmap's bytes, at normal scale; they are not clamped
    float direction[3]; // toward the light. In a map it is a constant for each finding.
    int face;           // or -1
    float drop;         // from the point down to that face
} lp_light_sample;

// In these, a `reach` of LP_UNSET is the default: 2048, and 8192 for lp_world_point.

// The luxel of the nearest upward-facing solid face below.
lp_light_sample lp_world_at(const lp_world *world, lp_vec3 point, double reach, lp_styles styles);

// The same, bilinear, and from the finer lightmap where there are two.
lp_light_sample lp_world_smooth(const lp_world *world, lp_vec3 point, double reach, lp_styles styles);

// What the games' own walk down the tree finds.
lp_light_sample lp_world_point(const lp_world *world, lp_vec3 point, double reach, lp_styles styles);

// The luxel of one face, by its number in the file, at a point on it.
lp_light_sample lp_world_on_face(const lp_world *world, int face, lp_vec3 point, lp_styles styles);

typedef enum lp_probe_method { LP_PROBE_AT, LP_PROBE_POINT, LP_PROBE_SMOOTH } lp_probe_method;

typedef struct lp_probing {
    lp_probe_method method;
    double reach; // or LP_UNSET
    lp_styles styles;
} lp_probing;

void lp_world_probe(const lp_world *world, const lp_probing *how, const lp_vec3 *points, int count,
                    lp_light_sample *out);

#ifdef __cplusplus
}
#endif

#endif
