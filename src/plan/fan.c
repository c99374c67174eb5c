#include "plan/fan.h"

enum { MOST_PER_WEDGE = 6 }; // an arc, a line and an arc

static void add_corner(lp_fan *fan, lp_vec2 at)
{
    lp_corner *next = fan->corners.items + fan->corners.count;
    bool repeats = fan->corners.count > fan->loop_start && lp_same(next[-1].at, at);
    *next = (lp_corner){ at, 0 };
    fan->corners.count += !repeats;
}

static lp_vec2 on_circle(const lp_fan *fan, lp_vec2 ray)
{
    return lp_scale(ray, fan->radius / lp_length(ray));
}

static void add_arc(lp_fan *fan, lp_vec2 from, lp_vec2 to)
{
    double sweep = atan2(lp_cross(from, to), lp_dot(from, to));
    add_corner(fan, from);
    lp_corner *last = fan->corners.items + fan->corners.count - 1;
    if (sweep <= 0) return;
    if (fan->corners.count > fan->loop_start + 1 && last[-1].sweep > 0) {
        last[-1].sweep += sweep;
        last->at = to;
    } else {
        last->sweep = sweep;
        fan->corners.items[fan->corners.count++] = (lp_corner){ to, 0 };
    }
}

// The line from p to q, where part or all of it is beyond the radius.
static void add_clipped(lp_fan *fan, const lp_wedge *wedge, lp_vec2 p, lp_vec2 q)
{
    double radius2 = fan->radius * fan->radius, enters = 1, leaves = 0;
    lp_vec2 d = lp_sub(q, p);
    double length2 = lp_dot(d, d), offset = lp_cross(p, d), chord2 = radius2 * length2 - offset * offset;
    if (chord2 > 0) {
        enters = (-lp_dot(p, d) - sqrt(chord2)) / length2;
        leaves = (-lp_dot(p, d) + sqrt(chord2)) / length2;
    }
    if (enters >= 1 || leaves <= 0) {
        add_arc(fan, on_circle(fan, wedge->right), on_circle(fan, wedge->left));
        return;
    }
    if (enters > 0)
        add_arc(fan, on_circle(fan, wedge->right), lp_along(p, d, enters));
    else
        add_corner(fan, p);
    if (leaves < 1)
        add_arc(fan, lp_along(p, d, leaves), on_circle(fan, wedge->left));
    else
        add_corner(fan, q);
}

void lp_fan_add(lp_fan *fan, const lp_wedge *wedges, int32_t count)
{
    if (!LP_RESERVE(fan->arena, &fan->corners, MOST_PER_WEDGE * count)) return;
    const double radius2 = fan->radius * fan->radius;
    const lp_vec2 eye = fan->eye;
    // The end of the list and its last corner stay in registers: this loop is a third of a query.
    lp_corner *end = fan->corners.items + fan->corners.count;
    lp_vec2 last = fan->corners.count > fan->loop_start ? end[-1].at : (lp_vec2){ INFINITY, INFINITY };
    for (const lp_wedge *w = wedges; w < wedges + count; w++) {
        lp_vec2 a = lp_sub(fan->edges[w->edge].a, eye), b = lp_sub(fan->edges[w->edge].b, eye);
        // Both determinants are exact, so a ray through an end of the edge gives exactly that end.
        double area = lp_cross(a, b);
        lp_vec2 along = lp_sub(b, a);
        lp_vec2 p = lp_scale(w->right, area / lp_cross(w->right, along));
        lp_vec2 q = lp_scale(w->left, area / lp_cross(w->left, along));
        if (lp_max(lp_dot(p, p), lp_dot(q, q)) > radius2) {
            fan->corners.count = (int32_t)(end - fan->corners.items);
            add_clipped(fan, w, p, q);
            end = fan->corners.items + fan->corners.count;
            last = end[-1].at;
        } else {
            *end = (lp_corner){ p, 0 };
            end += fabs(p.x - last.x) + fabs(p.z - last.z) > 0;
            *end++ = (lp_corner){ last = q, 0 };
        }
    }
    fan->corners.count = (int32_t)(end - fan->corners.items);
}

void lp_fan_add_eye(lp_fan *fan)
{
    if (LP_RESERVE(fan->arena, &fan->corners, 1)) add_corner(fan, (lp_vec2){ 0 });
}

void lp_fan_start_at(lp_fan *fan, const lp_wedge *near)
{
    lp_fan_add(fan, near, 1);
    lp_corner forward[MOST_PER_WEDGE];
    int32_t count = fan->corners.count - fan->loop_start;
    for (int32_t i = 0; i < count; i++) forward[i] = fan->corners.items[fan->loop_start + i];
    for (int32_t i = 0; i < count; i++)
        fan->corners.items[fan->corners.count - 1 - i] =
            (lp_corner){ forward[i].at, i ? -forward[i - 1].sweep : 0 };
}

void lp_fan_close(lp_fan *fan)
{
    int32_t count = fan->corners.count - fan->loop_start;
    if (count == 0) return;
    lp_corner *corners = fan->corners.items + fan->loop_start;
    const lp_vec2 place = fan->place;
    lp_vec2 next = corners[0].at;
    double twice = 0;
    for (int32_t i = count - 1; i >= 0; i--) {
        lp_vec2 at = corners[i].at;
        twice += corners[i].sweep != 0 ? fan->radius * fan->radius * corners[i].sweep : lp_cross(at, next);
        corners[i].at = lp_along(place, at, 1 / LP_GRID_PER_METRE);
        next = at;
    }
    if (twice > 0) {
        fan->area += twice / (2 * LP_GRID_PER_METRE * LP_GRID_PER_METRE);
        LP_PUSH(fan->arena, &fan->loop_ends, fan->corners.count);
        fan->loop_start = fan->corners.count;
    }
    fan->corners.count = fan->loop_start;
}
