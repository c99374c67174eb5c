#include "base/polygon.h"

#include "base/vec.h"

double lp_polygon_area(const lp_vec2 *points, int count)
{
    // About the first point, so that survey coordinates lose no digits.
    double twice = 0;
    for (int i = 2; i < count; i++)
        twice += lp_cross(lp_sub(points[i - 1], points[0]), lp_sub(points[i], points[0]));
    return twice / 2;
}

lp_box lp_polygon_box(const lp_vec2 *points, int count)
{
    lp_box box = LP_EMPTY_BOX;
    for (int i = 0; i < count; i++) box = lp_box_with(box, points[i]);
    return box;
}

bool lp_polygon_contains(const lp_vec2 *points, int count, lp_vec2 p)
{
    bool inside = false;
    for (int i = 0, before = count - 1; i < count; before = i++) {
        lp_vec2 a = lp_sub(points[before], p), b = lp_sub(points[i], p);
        if ((a.z > 0) != (b.z > 0) && (lp_cross(a, b) > 0) == (b.z > 0)) inside = !inside;
    }
    return inside;
}

// Sutherland and Hodgman (1974). A concave polygon may come out as several parts joined by edges of no width.
void lp_polygon_clip(const lp_points *polygon, lp_vec2 normal, double limit, lp_arena *arena, lp_points *out)
{
    out->count = 0;
    for (int i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        lp_vec2 a = polygon->items[before], b = polygon->items[i];
        double over_a = lp_dot(normal, a) - limit, over_b = lp_dot(normal, b) - limit;
        if (over_a * over_b < 0) LP_PUSH(arena, out, lp_mix(a, b, over_a / (over_a - over_b)));
        if (over_b <= 0) LP_PUSH(arena, out, b);
    }
}

double lp_rings_clearance(const lp_ring *rings, int count, lp_vec2 p)
{
    double nearest = INFINITY;
    bool inside = false;
    for (const lp_ring *ring = rings; ring < rings + count; ring++) {
        inside ^= lp_polygon_contains(ring->points, ring->count, p);
        for (int i = 0, before = ring->count - 1; i < ring->count; before = i++)
            nearest = lp_min(nearest, lp_segment_distance2(p, ring->points[before], ring->points[i]));
    }
    return inside ? sqrt(nearest) : -sqrt(nearest);
}

lp_vec2 lp_longest_edge(const lp_ring *rings, int count)
{
    lp_vec2 axis = { 1, 0 };
    double longest = 0;
    for (const lp_ring *ring = rings; ring < rings + count; ring++) {
        for (int i = 0, before = ring->count - 1; i < ring->count; before = i++) {
            // Of edges that are the same to a millimetre, it is the first.
            double length = lp_distance(ring->points[before], ring->points[i]);
            if (length > longest + 1e-3) axis = lp_toward(ring->points[before], ring->points[i]);
            longest = lp_max(longest, length);
        }
    }
    return axis;
}

lp_box lp_rings_extent(const lp_ring *rings, int count, lp_frame frame)
{
    lp_box extent = LP_EMPTY_BOX;
    for (const lp_ring *ring = rings; ring < rings + count; ring++)
        for (int i = 0; i < ring->count; i++) extent = lp_box_with(extent, lp_to_frame(frame, ring->points[i]));
    return extent;
}
