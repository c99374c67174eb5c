// What a rectangle of even luminance sends to a point. Written over lanes, in the subset that C and GLSL ES share.
//
// Everything is in the rectangle's own frame: it lies in z = 0, with `right` along x, and shines toward +z.
#ifndef LP_LIGHT_RECT_H
#define LP_LIGHT_RECT_H

#include "base/lanes.h"

// A stretch of one of the rectangle's axes. It is empty unless `low` is under `high`.
typedef struct lp_span {
    lp_wide low, high;
} lp_span;

// A barn door's tip stands `spread` beyond its edge and `depth` in front of the rectangle. Both are 0 with no
// doors. This is how far along the axis a receiver at `place` and `height` sees, past the door on the high side.
LP_KERNEL lp_wide lp_door_limit(lp_wide extent, lp_wide spread, lp_wide depth, lp_wide place, lp_wide height)
{
    lp_mask clear = lp_less(depth, height);
    lp_wide past_tip =
        extent + (height * spread - depth * (place - extent)) / lp_select(clear, height - depth, lp_all(1.0F));
    // Level with the door, it is either inside the hood or behind the flap.
    lp_wide beside = lp_select(lp_less(height * spread, depth * (place - extent)), -extent, extent);
    return lp_select(lp_less(lp_all(0.0F), height), lp_select(clear, past_tip, beside), extent);
}

// The part of one axis that neither of its doors hides.
LP_KERNEL lp_span lp_door_span(lp_wide extent, lp_wide spread, lp_wide depth, lp_wide place, lp_wide height)
{
    lp_span span;
    span.low = -lp_least(extent, lp_door_limit(extent, spread, depth, -place, height));
    span.high = lp_least(extent, lp_door_limit(extent, spread, depth, place, height));
    return span;
}

// One edge's term of Lambert's sum: the angle that it spans, times the cosine between `normal` and the normal of
// the plane through it and the receiver. It starts at `from` and runs `along`.
LP_KERNEL lp_wide lp_edge_term(lp_wide3 from, lp_wide3 along, lp_wide3 normal)
{
    lp_wide3 axis = lp_outer(along, from);
    lp_wide sine = lp_root(lp_inner(axis, axis) + 1e-30F);
    return lp_angle(sine, lp_inner(from, lp_sum(from, along))) * lp_inner(normal, axis) / sine;
}

// A walk round the edges, keeping to what is above the receiver's horizon.
typedef struct lp_contour {
    lp_wide sum;
    lp_wide3 sets, rises; // where it goes below the horizon, and where it comes back
} lp_contour;

LP_KERNEL lp_contour lp_contour_edge(lp_contour walk, lp_wide3 from, lp_wide3 along, lp_wide3 normal,
                                     lp_wide from_height, lp_wide to_height)
{
    lp_wide zero = lp_all(0.0F), one = lp_all(1.0F);
    lp_mask starts_up = lp_less(zero, from_height), ends_up = lp_less(zero, to_height);
    lp_wide crossing = from_height / lp_select(lp_differ(starts_up, ends_up), from_height - to_height, one);
    lp_wide first = lp_select(starts_up, zero, crossing), last = lp_select(ends_up, one, crossing);
    lp_wide3 at_horizon = lp_sum(from, lp_times(along, crossing));
    walk.sum += lp_edge_term(lp_sum(from, lp_times(along, first)), lp_times(along, last - first), normal);
    walk.sets = lp_select3(lp_unless(starts_up, ends_up), at_horizon, walk.sets);
    walk.rises = lp_select3(lp_unless(ends_up, starts_up), at_horizon, walk.rises);
    return walk;
}

// The sum of those terms round a parallelogram with a corner at `a`. Each edge is cut at the horizon, and a fifth
// along the horizon closes the outline.
LP_KERNEL lp_wide lp_outline_sum(lp_wide3 a, lp_wide3 across, lp_wide3 up, lp_wide3 normal)
{
    lp_wide3 b = lp_sum(a, across), c = lp_sum(b, up), d = lp_sum(a, up);
    lp_wide ha = lp_inner(a, normal), hb = lp_inner(b, normal), hc = lp_inner(c, normal), hd = lp_inner(d, normal);
    lp_contour walk;
    walk.sum = lp_all(0.0F);
    walk.sets = walk.rises = a;
    walk = lp_contour_edge(walk, a, across, normal, ha, hb);
    walk = lp_contour_edge(walk, b, up, normal, hb, hc);
    walk = lp_contour_edge(walk, c, lp_times(across, lp_all(-1.0F)), normal, hc, hd);
    walk = lp_contour_edge(walk, d, lp_times(up, lp_all(-1.0F)), normal, hd, ha);
    return walk.sum + lp_edge_term(walk.sets, lp_difference(walk.rises, walk.sets), normal);
}

// The form factor from a receiver to the part x by y: the lux that it gets, over the rectangle's exitance. It is
// negative from behind.
//
//     F = 1 / 2 pi * the sum of the terms of the edges                  Lambert, Photometria (1760)
LP_KERNEL lp_wide lp_form_factor(lp_span x, lp_span y, lp_wide3 place, lp_wide3 normal)
{
    lp_wide zero = lp_all(0.0F), width = x.high - x.low, height = y.high - y.low;
    lp_wide3 a = lp_triple(x.low - place.x, y.low - place.y, -place.z),
             c = lp_triple(a.x + width, a.y + height, a.z);
    lp_wide sum = lp_outline_sum(a, lp_triple(width, zero, zero), lp_triple(zero, height, zero), normal);

    // From over 300 times its size away, the terms cancel to fewer digits than a point emitter has right.
    lp_wide3 middle = lp_times(lp_sum(a, c), lp_all(0.5F));
    lp_wide distance2 = lp_inner(middle, middle) + 1e-18F;
    lp_wide as_point =
        2.0F * width * height * place.z * lp_greatest(lp_inner(middle, normal), zero) / (distance2 * distance2);
    lp_wide factor =
        0.15915494F * lp_select(lp_less(width * width + height * height, 1e-5F * distance2), as_point, sum);
    // Rounding must not change its sign, and from within its plane nothing is seen.
    lp_wide side =
        lp_select(lp_less(zero, place.z), lp_all(1.0F), lp_select(lp_less(place.z, zero), lp_all(-1.0F), zero));
    return lp_select(lp_less(zero, lp_least(width, height)), side * lp_greatest(side * factor, zero), zero);
}

// What fades a light to nothing at its range, in real time. `reach` is the distance over the range.
LP_KERNEL lp_wide lp_range_window(lp_wide reach)
{
    lp_wide rest = lp_greatest(1.0F - reach * reach * reach * reach, lp_all(0.0F));
    return rest * rest;
}

// The range of a rectangle that names none: where it gives a thousandth of a scene unit head-on, and never inside
// it. `radiance` is that of its strongest channel, in scene units of 100 cd/m2.
LP_KERNEL lp_wide lp_default_range(lp_wide radiance, lp_wide half_width, lp_wide half_height)
{
    return lp_root(lp_greatest(4000.0F * radiance * half_width * half_height,
                               half_width * half_width + half_height * half_height));
}

#endif
