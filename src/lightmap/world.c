#include "lightmap/world.h"

// A face is upward if its normal rises by more than the first. A point is on it if it is no further under it than
// the second, and no edge has it outside by more than that over the edge's length.
#define LEAST_RISE 0.01
#define TOLERANCE 0.01

lp_world *lp_world_create(const lp_allocator *allocator)
{
    lp_arena arena = lp_arena_on(allocator ? allocator : &(lp_allocator){ 0 });
    lp_world *world = LP_NEW(&arena, lp_world, 1);
    if (world) world->arena = arena;
    return world;
}

void lp_world_destroy(lp_world *world)
{
    if (world) lp_arena_clear(&world->arena);
}

const lp_world_facts *lp_world_describe(const lp_world *world)
{
    return &world->facts;
}

void lp_world_add_floor(lp_world *world, int32_t face, lp_plane plane, const lp_vec3 *corners, int count,
                        lp_limits *limits)
{
    if (!(plane.normal.z > LEAST_RISE)) return;
    double area = 0;
    lp_box3 box = LP_EMPTY_BOX3;
    for (int i = 0; i < count; i++) {
        area += lp_dot3(lp_cross3(lp_sub3(corners[i], corners[0]), lp_sub3(corners[(i + 1) % count], corners[0])),
                        plane.normal);
        box = lp_box3_with(box, corners[i]);
    }
    if (area == 0) return;
    lp_ledge ledge = { lp_plane_height(plane), -TOLERANCE, 0, face, .lit = world->charts[face].lit };
    limits->count = 0;
    for (int i = 0; i < count; i++) {
        lp_vec3 inward =
            lp_scale3(lp_cross3(plane.normal, lp_sub3(corners[(i + 1) % count], corners[i])), area > 0 ? 1 : -1);
        LP_PUSH(&world->arena, limits, lp_slope_on(ledge.height, inward, TOLERANCE - lp_dot3(inward, corners[i])));
    }
    // A sliver's tolerance reaches far beyond its sharp corner, so its box limits it too.
    const lp_slope sides[4] = { { 1, 0, 0.5 - box.min.x },
                                { -1, 0, 0.5 + box.max.x },
                                { 0, 1, 0.5 - box.min.y },
                                { 0, -1, 0.5 + box.max.y } };
    for (int i = 0; i < 4; i++) LP_PUSH(&world->arena, limits, sides[i]);
    const lp_vec3 wider = { 1, 1, 1 };
    lp_columns_add(&world->floors, ledge, limits, (lp_box3){ lp_sub3(box.min, wider), lp_add3(box.max, wider) },
                   &world->arena);
}
