// What a world holds, whatever it was read from.
#ifndef LP_LIGHTMAP_WORLD_H
#define LP_LIGHTMAP_WORLD_H

#include "lightmap/columns.h"
#include "lightmap/luxel.h"
#include "lumenplan/atlas.h"

// A chart's luxels for one style, row by row. A bake keeps only every 2^`skip`th along each axis where the light
// is smooth, and the last.
typedef struct lp_grid {
    uint32_t first_luxel;
    uint16_t style;
    uint8_t skip;
} lp_grid;

static inline int32_t lp_grid_side(int32_t size, int skip)
{
    return ((size - 2 + (1 << skip)) >> skip) + 1;
}

// Which kept luxel comes before the chart's luxel `at`, and how far it is from there to the next.
static inline int32_t lp_grid_before(int32_t size, int skip, int32_t at, float *share)
{
    int32_t before = at == size - 1 ? lp_grid_side(size, skip) - 1 : at >> skip, start = before << skip;
    *share = at > start ? (float)(at - start) / (float)lp_min_int(1 << skip, size - 1 - start) : 0;
    return before;
}

// A face's lightmap.
typedef struct lp_chart {
    float axes[2][4]; // from (x, y, z, 1) to s and t
    int32_t least[2]; // the s and t of its first luxel
    int32_t size[2];
    uint32_t first_grid;
    uint16_t grid_count;
    uint8_t shift; // luxels are two to this power apart
    bool lit;
    uint16_t place[2]; // of its first luxel in the atlas
} lp_chart;

typedef struct lp_map_corner {
    lp_float3 position, normal;
    int32_t face;
} lp_map_corner;

// Charts and columns have +z up. A bake's are in centimetres from its origin, which suits their tolerances.
struct lp_world {
    lp_arena arena;
    lp_world_facts facts;
    lp_chart *charts, *fine_charts; // by face; they may be the same
    LP_ARRAY(lp_grid) grids;
    lp_luxel *luxels;
    size_t luxel_count;
    lp_columns floors;    // the upward faces
    lp_columns crossings; // where a walk down the tree stops
    float letter_step;    // the scale from one letter to the next
    int32_t atlas[2];     // its size; 0 if it would be too large
    LP_ARRAY(lp_map_corner) map_corners;
    LP_ARRAY(lp_triangle) map_triangles;
    struct lp_baked *bake; // NULL for a map
};

static inline float lp_layer_scale(const lp_layer *layer, bool on)
{
    return on ? LP_NORMAL_SCALE * layer->brightness : 0;
}

static inline lp_style lp_style_of(const lp_world *w, lp_styles styles, int number)
{
    if (number < styles.count) return styles.items[number];
    const lp_layer *layer = w->bake && number < w->facts.style_count ? &w->facts.layers[number] : NULL;
    return (lp_style){ layer ? lp_layer_scale(layer, layer->on) : LP_NORMAL_SCALE, 1, 1, 1 };
}

static inline void lp_sample_add(lp_light_sample *sum, lp_rgb light, float weight, lp_style style)
{
    sum->r += light.r * (style.scale * weight) * style.r;
    sum->g += light.g * (style.scale * weight) * style.g;
    sum->b += light.b * (style.scale * weight) * style.b;
}

// Gives each fine chart its place in the atlas. False if memory ran out.
bool lp_world_pack(lp_world *world);

// In the atlas, a chart has a copy of its edge around it, along each axis that has more than one luxel.
static inline int32_t lp_chart_border(const lp_chart *chart, int axis)
{
    return chart->size[axis] > 1;
}

// NULL if memory ran out.
lp_world *lp_world_create(const lp_allocator *allocator);

static inline double lp_chart_place(const lp_chart *chart, int axis, lp_vec3 p)
{
    const float *a = chart->axes[axis];
    return a[0] * p.x + a[1] * p.y + a[2] * p.z + a[3];
}

typedef struct lp_plane {
    lp_vec3 normal;
    double distance;
} lp_plane;

static inline lp_slope lp_plane_height(lp_plane p)
{
    return (lp_slope){ -p.normal.x / p.normal.z, -p.normal.y / p.normal.z, p.distance / p.normal.z };
}

// normal . p + offset, for the p on a ledge of that height.
static inline lp_slope lp_slope_on(lp_slope height, lp_vec3 normal, double offset)
{
    return (lp_slope){ normal.x + normal.z * height.a, normal.y + normal.z * height.b,
                       offset + normal.z * height.c };
}

// Adds a map's face to its triangles, once it has its chart. It is convex, and may wind either way.
void lp_world_add_face(lp_world *world, int32_t face, lp_vec3 normal, const lp_vec3 *corners, int count);

// Adds a solid face to the floors, if it faces up. It is convex, and may wind either way. `limits` is room to work
// in.
void lp_world_add_floor(lp_world *world, int32_t face, lp_plane plane, const lp_vec3 *corners, int count,
                        lp_limits *limits);

#endif
