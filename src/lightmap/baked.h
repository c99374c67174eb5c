// What a bake holds. The records are those of a .lumen file (docs/lumen-format.md), so saving and loading copy
// them. Places are in metres from the origin, and a name is where it starts in the text.
#ifndef LP_LIGHTMAP_BAKED_H
#define LP_LIGHTMAP_BAKED_H

#include "base/sort.h"
#include "lightmap/world.h"
#include "lumenplan/atlas.h"

typedef struct lp_bake_head {
    lp_vec3 origin;
    double texel;
    lp_float3 first_node; // where the one with numbers of 0 is
    float spacing;        // of the nodes
} lp_bake_head;

enum { LP_LAYER_ON = 1, LP_LAYER_DAYLIGHT = 2, LP_LAYER_LIVE = 4 };

typedef struct lp_layer_record {
    uint32_t name, letters, flags;
    float brightness;
    lp_float3 sun;
    float open_lux;
} lp_layer_record;

typedef struct lp_switch_record {
    uint32_t name, layer;
} lp_switch_record;

typedef struct lp_finish_record {
    uint32_t name, texture;
    lp_rgb albedo;
    float transmittance, roughness;
} lp_finish_record;

typedef struct lp_vertex_record {
    lp_float3 position;
    int8_t normal[4];
} lp_vertex_record;

typedef struct lp_uv {
    float u, v;
} lp_uv;

enum { LP_CHART_PANE = 1 };

// Its triangles and its grids follow those of the one before, and so do each grid's luxels.
typedef struct lp_chart_record {
    float axes[2][4];
    uint16_t size[2], grid_count, flags;
    uint32_t triangle_count;
} lp_chart_record;

typedef struct lp_grid_record {
    uint16_t layer, skip;
} lp_grid_record;

// A place in the air. It has the lux from each of some layers, facing each corner of an icosahedron.
typedef struct lp_node_record {
    uint16_t numbers[3], glow_count;
} lp_node_record;

enum { LP_NODE_WAYS = 12 };
extern const lp_float3 lp_node_ways[LP_NODE_WAYS];

typedef struct lp_glow_record {
    uint32_t layer;
    lp_luxel luxels[LP_NODE_WAYS];
} lp_glow_record;

// Eight nodes' cube.
typedef struct lp_air_cell {
    int32_t nodes[8]; // -1 for none
    int32_t first_barrier, barrier_count;
} lp_air_cell;

typedef struct lp_barrier_face {
    lp_float3 corner, sides[2], normal;
} lp_barrier_face;

typedef struct lp_baked {
    lp_bake_head head;
    LP_ARRAY(char) text;
    LP_ARRAY(lp_layer_record) layers;
    LP_ARRAY(lp_switch_record) switches;
    LP_ARRAY(lp_finish_record) finishes;
    LP_ARRAY(lp_vertex_record) vertices;
    LP_ARRAY(lp_uv) texture_uvs; // by vertex, or none
    LP_ARRAY(lp_triangle) triangles;
    LP_ARRAY(lp_chart_record) charts;
    LP_ARRAY(lp_grid_record) grids;
    LP_ARRAY(lp_luxel) luxels;
    LP_ARRAY(lp_node_record) nodes;
    LP_ARRAY(lp_glow_record) glows;

    // Derived.
    lp_finish *named_finishes;
    int32_t *first_glow;          // by node
    LP_ARRAY(uint64_t) cell_keys; // rising
    LP_ARRAY(lp_air_cell) cells;
    LP_ARRAY(lp_barrier_face) barriers;
    int32_t *cell_barriers;
} lp_baked;

// An empty one. NULL if memory ran out.
lp_world *lp_bake_create(const lp_allocator *allocator);

// Derives all that queries need from its records, which must be sound.
lp_status lp_bake_finish(lp_world *world, lp_error *error);

lp_status lp_bake_index_air(lp_world *world, lp_error *error);

// The geometric mean of the light in the air of its lit rooms, in lux and with its colour.
lp_rgb lp_bake_usual_light(const lp_world *world, lp_styles styles);

// A lamp's `style` as letters: its own, or those of one of the games' numbers. NULL if it is neither.
const char *lp_style_letters(const char *style);

// The share of its normal brightness that they give at a time.
float lp_letter_level(const char *letters, double seconds);

#define LP_CHART_UNITS 100.0

static inline lp_vec3 lp_to_chart_frame(lp_vec3 p)
{
    return (lp_vec3){ LP_CHART_UNITS * p.x, -LP_CHART_UNITS * p.z, LP_CHART_UNITS * p.y };
}

static inline lp_vec3 lp_baked_corner(const lp_baked *bake, const lp_triangle *triangle, int corner)
{
    return lp_widen(bake->vertices.items[triangle->corners[corner]].position);
}

#endif
