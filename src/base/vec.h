// Points, directions and boxes in double precision.
#ifndef LP_BASE_VEC_H
#define LP_BASE_VEC_H

#include "lumenplan/base.h"

#include <math.h>

#define LP_PI 3.14159265358979323846
#define LP_DEGREE (LP_PI / 180)

// Unlike fmin and fmax, these compile to one instruction. No argument is ever NaN.
static inline double lp_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double lp_max(double a, double b)
{
    return a > b ? a : b;
}

static inline double lp_clamp(double x, double low, double high)
{
    return lp_min(lp_max(x, low), high);
}

// Sums of decimals pick up noise in their last digits, which would be saved.
static inline double lp_to_micrometre(double metres)
{
    return round(metres * 1e6) / 1e6;
}

static inline int32_t lp_min_int(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t lp_max_int(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline lp_vec2 lp_add(lp_vec2 a, lp_vec2 b)
{
    return (lp_vec2){ a.x + b.x, a.z + b.z };
}

static inline lp_vec2 lp_sub(lp_vec2 a, lp_vec2 b)
{
    return (lp_vec2){ a.x - b.x, a.z - b.z };
}

static inline lp_vec2 lp_scale(lp_vec2 a, double k)
{
    return (lp_vec2){ a.x * k, a.z * k };
}

// a + k direction
static inline lp_vec2 lp_along(lp_vec2 a, lp_vec2 direction, double k)
{
    return (lp_vec2){ a.x + direction.x * k, a.z + direction.z * k };
}

static inline lp_vec2 lp_mix(lp_vec2 a, lp_vec2 b, double t)
{
    return lp_along(a, lp_sub(b, a), t);
}

static inline double lp_dot(lp_vec2 a, lp_vec2 b)
{
    return a.x * b.x + a.z * b.z;
}

// Positive when b lies to the left of a. Throughout the code, "left" and "anticlockwise" turn +X toward +Z, as
// in mathematics. On the page, where +Z points down, they look like the opposite.
static inline double lp_cross(lp_vec2 a, lp_vec2 b)
{
    return a.x * b.z - a.z * b.x;
}

static inline lp_vec2 lp_left(lp_vec2 a)
{
    return (lp_vec2){ -a.z, a.x };
}

static inline double lp_length(lp_vec2 a)
{
    return sqrt(lp_dot(a, a));
}

static inline double lp_distance(lp_vec2 a, lp_vec2 b)
{
    return lp_length(lp_sub(a, b));
}

static inline bool lp_same(lp_vec2 a, lp_vec2 b)
{
    return a.x == b.x && a.z == b.z;
}

// The unit vector from a toward b, which must differ.
static inline lp_vec2 lp_toward(lp_vec2 a, lp_vec2 b)
{
    lp_vec2 d = lp_sub(b, a);
    double length = lp_length(d);
    return (lp_vec2){ d.x / length, d.z / length };
}

// The square of the distance from p to the segment ab.
static inline double lp_segment_distance2(lp_vec2 p, lp_vec2 a, lp_vec2 b)
{
    lp_vec2 d = lp_sub(b, a), w = lp_sub(p, a);
    double length2 = lp_dot(d, d);
    if (length2 > 0) w = lp_along(w, d, -lp_clamp(lp_dot(w, d) / length2, 0, 1));
    return lp_dot(w, w);
}

// A line with a measure along it: s runs along `axis`, and t to its left.
typedef struct lp_frame {
    lp_vec2 origin, axis;
} lp_frame;

// As (s, t).
static inline lp_vec2 lp_to_frame(lp_frame frame, lp_vec2 p)
{
    lp_vec2 d = lp_sub(p, frame.origin);
    return (lp_vec2){ lp_dot(frame.axis, d), lp_cross(frame.axis, d) };
}

static inline lp_vec2 lp_from_frame(lp_frame frame, double s, double t)
{
    return lp_along(lp_along(frame.origin, frame.axis, s), lp_left(frame.axis), t);
}

#define LP_EMPTY_BOX ((lp_box){ { INFINITY, INFINITY }, { -INFINITY, -INFINITY } })

static inline lp_box lp_box_union(lp_box a, lp_box b)
{
    return (lp_box){ { lp_min(a.min.x, b.min.x), lp_min(a.min.z, b.min.z) },
                     { lp_max(a.max.x, b.max.x), lp_max(a.max.z, b.max.z) } };
}

static inline lp_box lp_box_with(lp_box box, lp_vec2 p)
{
    return lp_box_union(box, (lp_box){ p, p });
}

static inline lp_box lp_box_grown(lp_box box, double margin)
{
    return (lp_box){ { box.min.x - margin, box.min.z - margin }, { box.max.x + margin, box.max.z + margin } };
}

static inline lp_box lp_box_around(lp_vec2 a, lp_vec2 b, double margin)
{
    return lp_box_grown(lp_box_with((lp_box){ a, a }, b), margin);
}

static inline bool lp_box_is_empty(lp_box box)
{
    return box.min.x > box.max.x;
}

static inline bool lp_boxes_meet(lp_box a, lp_box b)
{
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.z <= b.max.z) & (b.min.z <= a.max.z);
}

static inline lp_vec2 lp_on_plan(lp_vec3 p)
{
    return (lp_vec2){ p.x, p.z };
}

static inline lp_vec3 lp_add3(lp_vec3 a, lp_vec3 b)
{
    return (lp_vec3){ a.x + b.x, a.y + b.y, a.z + b.z };
}

static inline lp_vec3 lp_sub3(lp_vec3 a, lp_vec3 b)
{
    return (lp_vec3){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static inline lp_vec3 lp_scale3(lp_vec3 a, double k)
{
    return (lp_vec3){ a.x * k, a.y * k, a.z * k };
}

static inline double lp_dot3(lp_vec3 a, lp_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline lp_vec3 lp_cross3(lp_vec3 a, lp_vec3 b)
{
    return (lp_vec3){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline double lp_length3(lp_vec3 a)
{
    return sqrt(lp_dot3(a, a));
}

static inline lp_vec3 lp_unit3(lp_vec3 a)
{
    return lp_scale3(a, 1 / lp_length3(a));
}

// a + k direction
static inline lp_vec3 lp_along3(lp_vec3 a, lp_vec3 direction, double k)
{
    return lp_add3(a, lp_scale3(direction, k));
}

typedef struct lp_box3 {
    lp_vec3 min, max;
} lp_box3;

#define LP_EMPTY_BOX3 ((lp_box3){ { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } })

static inline lp_box3 lp_box3_union(lp_box3 a, lp_box3 b)
{
    return (lp_box3){ { lp_min(a.min.x, b.min.x), lp_min(a.min.y, b.min.y), lp_min(a.min.z, b.min.z) },
                      { lp_max(a.max.x, b.max.x), lp_max(a.max.y, b.max.y), lp_max(a.max.z, b.max.z) } };
}

static inline lp_box3 lp_box3_with(lp_box3 box, lp_vec3 p)
{
    return lp_box3_union(box, (lp_box3){ p, p });
}

// How far apart they are, along the axis on which that is most; 0 or less if they meet.
static inline double lp_box3_gap(lp_box3 a, lp_box3 b)
{
    return lp_max(
        lp_max(lp_max(a.min.x - b.max.x, b.min.x - a.max.x), lp_max(a.min.y - b.max.y, b.min.y - a.max.y)),
        lp_max(a.min.z - b.max.z, b.min.z - a.max.z));
}

// Single precision, for light transport, which works about the building's own centre.
typedef struct lp_float3 {
    float x, y, z;
} lp_float3;

static inline lp_float3 lp_narrow(lp_vec3 a)
{
    return (lp_float3){ (float)a.x, (float)a.y, (float)a.z };
}

static inline lp_vec3 lp_widen(lp_float3 a)
{
    return (lp_vec3){ a.x, a.y, a.z };
}

static inline float lp_inner3(lp_float3 a, lp_float3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// a + k direction
static inline lp_float3 lp_step3(lp_float3 a, lp_float3 direction, float k)
{
    return (lp_float3){ a.x + k * direction.x, a.y + k * direction.y, a.z + k * direction.z };
}

#endif
