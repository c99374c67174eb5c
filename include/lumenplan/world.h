// A lightmapped world, and the light at a point in it: a game's map in its own units with +z up, or a bake in
// metres and lux with +y up. docs/worlds.md gives the rules.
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
// The bytes of a .lumen file. Nothing points into them afterward.
lp_status lp_world_from_lumen(const void *bytes, size_t size, const lp_allocator *allocator, lp_world **out,
                              lp_error *error);
void lp_world_destroy(lp_world *world);

// A bake as a .lumen file.
lp_status lp_world_lumen(const lp_world *world, lp_bytes *out, lp_error *error);

// A name for a style: a map's `targetname`, or the id, group or entity of a bake's lamps.
typedef struct lp_switch {
    const char *name;
    int style;
    bool on; // at first
} lp_switch;

// A style of a bake: a lamp or a group at full brightness, or daylight.
typedef struct lp_layer {
    const char *name;
    const char *letters; // its flicker, or ""
    float brightness;    // as the scene had it
    bool on, daylight;
    bool live;      // from such a bake: a lamp is white, and daylight has no beam
    float sun[3];   // of daylight: the way to it
    float open_lux; // and what it all gives level ground
} lp_layer;

typedef struct lp_world_facts {
    lp_vec3 min, max;
    int face_count, style_count; // every style in use is below the second
    const lp_switch *switches;
    int switch_count;
    const lp_layer *layers; // by style; NULL for a map
    double texel;           // of a bake, in metres
} lp_world_facts;

const lp_world_facts *lp_world_describe(const lp_world *world);

#define LP_NORMAL_SCALE 256.0F

typedef struct lp_style {
    float scale;
    float r, g, b; // 1 leaves a channel as it is
} lp_style;

// By number. Those past the end are as the world was lit, so all zeros will do: white, and normal unless a bake
// had that lamp dimmed or off.
typedef struct lp_styles {
    const lp_style *items;
    int count;
} lp_styles;

// Fills in styles as the world was lit.
void lp_world_reset(const lp_world *world, lp_style *styles, int count);

// The scale that a string of letters has at a time, as this world's game has it: ten letters a second, with "a"
// dark and "m" about normal.
float lp_world_letter_scale(const lp_world *world, const char *letters, double seconds);

// Fills in white styles as they flicker at a time, with each switch as it is at first.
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
    float r, g, b;      // lux; or a map's bytes at normal scale, not clamped
    float direction[3]; // toward the light. But for `volume` it is a constant.
    int face;           // or a bake's chart; or -1
    float drop;         // from the point down to that face
} lp_light_sample;

// In these, a `reach` of LP_UNSET is the default: 50 in a bake; in a map 2048, and 8192 for lp_world_point.

// The luxel of the nearest upward-facing solid face below.
lp_light_sample lp_world_at(const lp_world *world, lp_vec3 point, double reach, lp_styles styles);

// The same, bilinear, and from the finer lightmap where there are two.
lp_light_sample lp_world_smooth(const lp_world *world, lp_vec3 point, double reach, lp_styles styles);

// What the games' own walk down the tree finds. A bake has none, and gives what lp_world_at does.
lp_light_sample lp_world_point(const lp_world *world, lp_vec3 point, double reach, lp_styles styles);

// The luxel of one face, by its number in the file, at a point on it.
lp_light_sample lp_world_on_face(const lp_world *world, int face, lp_vec3 point, lp_styles styles);

// The lux in the air of a bake on a surface that faces `normal`, and where the light there comes from. Where there
// is no probe in sight, as in a narrow gap or in a map, it is lp_world_smooth.
lp_light_sample lp_world_volume(const lp_world *world, lp_vec3 point, lp_vec3 normal, lp_styles styles);

// For an exposure: the lux that should show white paint as white, by the light in a bake's lit rooms. For a map,
// it is a byte's worth.
float lp_world_white(const lp_world *world, lp_styles styles);

typedef enum lp_probe_method { LP_PROBE_AT, LP_PROBE_POINT, LP_PROBE_SMOOTH, LP_PROBE_VOLUME } lp_probe_method;

typedef struct lp_probing {
    lp_probe_method method;
    double reach; // or LP_UNSET
    lp_styles styles;
    const lp_vec3 *normals; // for `volume`, by point; NULL: up
} lp_probing;

void lp_world_probe(const lp_world *world, const lp_probing *how, const lp_vec3 *points, int count,
                    lp_light_sample *out);

#ifdef __cplusplus
}
#endif

#endif
