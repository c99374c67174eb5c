// The distance from a point that moves in a line to anything convex is a convex function of time. So Newton's
// method, from the start, comes up to the first contact and never passes it, whatever the speed and however thin
// the thing.
#include "base/status.h"
#include "live/obstacles.h"

// In metres. A gap under the first is a contact, and a sphere stops the second short of one; so it clears the
// joins of a floor that it rolls on. It is within something if it is deeper than the third.
#define TOUCHING 1e-7
#define SKIN 2e-5
#define SUNK 1e-4

// In metres, over the whole motion: what rounding leaves of one that slides.
#define LEAST_APPROACH 1e-10

// In metres: surroundings reach this far past a sweep, and one that is longer than this does without them.
#define MARGIN 0.15

enum { MOST_STEPS = 24, MOST_SLIDES = 4 };

static lp_vec3 nearest_on_edge(lp_vec3 p, lp_vec3 a, lp_vec3 edge)
{
    return lp_along3(a, edge, lp_clamp(lp_dot3(lp_sub3(p, a), edge) / (lp_dot3(edge, edge) + 1e-300), 0, 1));
}

static lp_vec3 nearest_on(const lp_obstacle *t, lp_vec3 across, lp_vec3 p)
{
    lp_vec3 nearest = p;
    double least = INFINITY;
    for (int k = 0; k < 3; k++) {
        const lp_vec3 a = lp_widen(t->corners[k]), edge = lp_sub3(lp_widen(t->corners[k == 2 ? 0 : k + 1]), a);
        if (lp_dot3(lp_cross3(edge, lp_sub3(p, a)), across) > 0) continue;
        const lp_vec3 on = nearest_on_edge(p, a, edge);
        const double distance2 = lp_dot3(lp_sub3(p, on), lp_sub3(p, on));
        if (distance2 < least) nearest = on;
        least = lp_min(least, distance2);
    }
    return least < INFINITY
               ? nearest
               : lp_along3(p, across,
                           -lp_dot3(lp_sub3(p, lp_widen(t->corners[0])), across) / lp_dot3(across, across));
}

// The thing is a triangle or, if that is NULL, the point `at`. It is not met before `share`.
static bool come_up_to(lp_sweep *s, const lp_obstacle *triangle, lp_vec3 at, double radius, double share)
{
    for (int step = 0;; step++) {
        const lp_vec3 p = lp_along3(s->from, s->motion, share),
                      away = lp_sub3(p, triangle ? nearest_on(triangle, at, p) : at);
        const double distance = lp_length3(away), gap = distance - radius;
        const lp_vec3 normal = distance > 1e-12 ? lp_scale3(away, 1 / distance) : (lp_vec3){ 0.6, 0.8, 0 };
        const double approach = -lp_dot3(normal, s->motion);
        if (step == 0 && -gap > lp_max(s->depth, SUNK)) {
            s->depth = -gap;
            s->way_out = normal;
        }
        if (approach < LEAST_APPROACH) return false;
        if (gap < TOUCHING || step == MOST_STEPS) {
            share = lp_max(share - SKIN / approach, 0);
            if (s->stopped && share >= s->share) return false;
            s->share = lp_min(share, s->share);
            s->normal = normal;
            return s->stopped = true;
        }
        if ((share += gap / approach) > s->share + (s->stopped ? SKIN / approach : 0)) return false;
    }
}

static void meet(void *user, const lp_obstacle *t)
{
    lp_sweep *s = user;
    const lp_vec3 across = lp_obstacle_across(t);
    const double start = lp_dot3(lp_sub3(s->from, lp_widen(t->corners[0])), across),
                 end = start + lp_dot3(s->motion, across);
    if (start * end > 0 && lp_min(start * start, end * end) > s->radius * s->radius * lp_dot3(across, across))
        return;
    // It is not met before its plane is.
    const double gap = fabs(start) - s->radius * lp_length3(across), approach = copysign(1, start) * (start - end);
    const double share = gap > 0 && approach > 0 ? gap / approach : 0;
    if (s->stopped && gap - s->share * approach > 0.5 * SKIN * lp_length3(across)) return;
    come_up_to(s, t, across, s->radius, share);
}

void lp_sweep_obstacles(lp_sweep *sweep, const lp_obstacles *obstacles)
{
    const double half = sweep->radius + SKIN;
    lp_obstacles_along(obstacles, sweep->from, sweep->motion, (lp_vec3){ half, half, half }, &sweep->share, meet,
                       sweep);
}

static void note(void *user, const lp_obstacle *t)
{
    lp_surroundings *around = user;
    const lp_vec3 across = lp_obstacle_across(t), half = lp_scale3(lp_sub3(around->box.max, around->box.min), 0.5);
    const double off = lp_dot3(lp_sub3(lp_add3(around->box.min, half), lp_widen(t->corners[0])), across);
    if (fabs(off) > lp_dot3(half, (lp_vec3){ fabs(across.x), fabs(across.y), fabs(across.z) }) ||
        lp_box3_gap(lp_obstacle_box(t), around->box) > 0)
        return;
    if (around->count < LP_COUNT(around->triangles)) around->triangles[around->count] = t;
    around->count++;
}

static bool holds(lp_box3 box, lp_vec3 p, double radius)
{
    const lp_vec3 below = lp_sub3(p, box.min), above = lp_sub3(box.max, p);
    return lp_min(lp_min(lp_min(below.x, above.x), lp_min(below.y, above.y)), lp_min(below.z, above.z)) >
           radius + SKIN;
}

void lp_sweep_surroundings(lp_sweep *s, const lp_obstacles *obstacles, lp_surroundings *around)
{
    const bool brief = lp_dot3(s->motion, s->motion) < MARGIN * MARGIN;
    const lp_vec3 end = lp_add3(s->from, s->motion);
    if (brief && !(holds(around->box, s->from, s->radius) && holds(around->box, end, s->radius))) {
        const lp_vec3 half = lp_scale3((lp_vec3){ 1, 1, 1 }, s->radius + MARGIN + 2 * SKIN);
        around->box = (lp_box3){ lp_sub3(end, half), lp_add3(end, half) };
        around->count = 0;
        lp_obstacles_along(obstacles, end, (lp_vec3){ 0 }, half, &(double){ 1 }, note, around);
    }
    if (!brief || around->count > LP_COUNT(around->triangles)) {
        lp_sweep_obstacles(s, obstacles);
        return;
    }
    // What stops it goes first next time, and so rules out most of the rest.
    for (int i = 0; i < around->count; i++) {
        const lp_obstacle *t = around->triangles[i];
        const double before = s->share;
        meet(s, t);
        if (s->share == before) continue;
        around->triangles[i] = around->triangles[0];
        around->triangles[0] = t;
    }
}

bool lp_sweep_sphere(lp_sweep *sweep, lp_vec3 centre, double radius)
{
    return come_up_to(sweep, NULL, centre, sweep->radius + radius, 0);
}

lp_vec3 lp_slide(const lp_obstacles *obstacles, lp_vec3 from, lp_vec3 to, double radius)
{
    lp_vec3 motion = lp_sub3(to, from), last = { 0 };
    for (int i = 0; i < MOST_SLIDES; i++) {
        lp_sweep s = { from, motion, radius, .share = 1 };
        lp_sweep_obstacles(&s, obstacles);
        from = lp_along3(from, motion, s.share);
        if (!s.stopped) break;
        motion = lp_scale3(lp_along3(motion, s.normal, -lp_dot3(motion, s.normal)), 1 - s.share);
        const lp_vec3 crease = lp_cross3(last, s.normal);
        if (lp_dot3(motion, last) < 0)
            motion = lp_scale3(crease, lp_dot3(motion, crease) / (lp_dot3(crease, crease) + 1e-12));
        last = s.normal;
    }
    return from;
}
