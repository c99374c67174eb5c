// What a world holds, whatever it was read from.
#ifndef LP_LIGHTMAP_WORLD_H
#define LP_LIGHTMAP_WORLD_H

#include "lightmap/columns.h"
#include "lumenplan/world.h"

// Red, green and blue in nine bits each, from the lowest; then five bits of the power of two that they share.
typedef uint32_t lp_luxel;

// The power at which those nine bits are a lightmap's own byte.
enum { LP_LUXEL_UNITY = 17 };

// A face's lightmap: a grid of luxels for each of its layers, one after the other and row by row.
typedef struct lp_chart {
    float axes[2][4]; // from (x, y, z, 1) to s and t
    int32_t least[2]; // the s and t of its first luxel
    int32_t size[2];
    uint32_t first_luxel, first_layer;
    uint16_t layer_count; // 0 if it is unlit
    uint8_t shift;        // luxels are two to this power apart
} lp_chart;

struct lp_world {
    lp_arena arena;
    lp_world_facts facts;
    lp_chart *charts, *fine_charts; // by face; they may be the same
    LP_ARRAY(uint16_t) layers;      // the style of each
    lp_luxel *luxels;
    size_t luxel_count;
    lp_columns floors;    // the upward faces
    lp_columns crossings; // where a walk down the tree stops
    float letter_step;    // the scale from one letter to the next
};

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

// normal . p + offset, for the p on a sheet of that height.
static inline lp_slope lp_slope_on(lp_slope height, lp_vec3 normal, double offset)
{
    return (lp_slope){ normal.x + normal.z * height.a, normal.y + normal.z * height.b,
                       offset + normal.z * height.c };
}

// Adds a solid face to the floors, if it faces up. It is convex, and may wind either way. `limits` is room to work
// in.
void lp_world_add_floor(lp_world *world, int32_t face, lp_plane plane, const lp_vec3 *corners, int count,
                        lp_limits *limits);

#endif
