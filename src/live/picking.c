// Questions that a pointer or a walker asks of the building.
#include "live/live.h"
#include "lumenplan/atlas.h"

// In metres: the least room over a floor that one can stand on.
#define HEADROOM 1.5

static void pick_balls(const lp_live *live, lp_vec3 from, lp_vec3 way, double *nearest, lp_pick *pick)
{
    for (lp_ball_id id = { 0 }; lp_ball_next(live->scene, &id);) {
        const lp_ball_def *ball = lp_ball_get(live->scene, id);
        const lp_vec3 off = lp_sub3(ball->position, from);
        const double along = lp_dot3(off, way),
                     spare = ball->radius * ball->radius - lp_dot3(off, off) + along * along,
                     distance = along - sqrt(lp_max(spare, 0));
        if (spare < 0 || distance < 0 || distance >= *nearest) continue;
        *nearest = distance;
        *pick = (lp_pick){ true, .normal = lp_unit3(lp_along3(lp_scale3(off, -1), way, distance)), .ball = id };
    }
}

// One that lies in a surface wins over that.
static void pick_rects(const lp_live *live, lp_vec3 from, lp_vec3 way, double *nearest, lp_pick *pick)
{
    for (lp_light_id id = { 0 }; lp_light_next(live->scene, &id);) {
        const lp_light_def *lamp = lp_light_get(live->scene, id);
        const lp_vec3 normal = lp_cross3(lamp->right, lamp->up), off = lp_sub3(from, lamp->position);
        const double distance = -lp_dot3(off, normal) / lp_dot3(way, normal);
        const lp_vec3 on = lp_along3(off, way, distance);
        if (lamp->kind != LP_RECT || !(distance > 0 && distance < *nearest + 0.01) ||
            fabs(lp_dot3(on, lamp->right)) > lamp->half_width || fabs(lp_dot3(on, lamp->up)) > lamp->half_height)
            continue;
        *nearest = distance;
        *pick = (lp_pick){ true, .normal = normal, .lamp = id };
    }
}

lp_pick lp_live_pick(const lp_live *live, lp_vec3 from, lp_vec3 way, double cut)
{
    lp_pick pick = { .found = false };
    if (!(lp_length3(way) > 0 && isfinite(lp_length3(way) + lp_length3(from)))) return pick;
    way = lp_unit3(way);
    const bool cutaway = lp_is_set(cut);
    const double start = cutaway && from.y > cut ? (way.y < 0 ? (cut - from.y) / way.y : 1e9) : 0;
    lp_ray ray = { lp_sub3(lp_along3(from, way, start), live->obstacles.origin),
                   way,
                   cutaway && way.y > 0 ? lp_max((cut - from.y) / way.y, 0) : 1e9,
                   0,
                   LP_OBSTACLE_PANE | (cutaway ? LP_TRIANGLE_OVERHEAD : 0),
                   true,
                   NULL };
    lp_obstacles_shoot(&live->obstacles, &ray);
    double nearest = ray.met ? start + ray.reach : INFINITY;
    if (ray.met) pick = (lp_pick){ true, .normal = lp_unit3(lp_obstacle_across(ray.met)) };
    pick_balls(live, from, way, &nearest, &pick);
    pick_rects(live, from, way, &nearest, &pick);
    if (pick.found) pick.position = lp_along3(from, way, nearest);
    return pick;
}

lp_vec3 lp_live_slide(const lp_live *live, lp_vec3 from, lp_vec3 to, double radius)
{
    const lp_vec3 origin = live->obstacles.origin;
    if (!isfinite(lp_length3(from) + lp_length3(to) + radius)) return from;
    return lp_add3(origin,
                   lp_slide(&live->obstacles, lp_sub3(from, origin), lp_sub3(to, origin), lp_max(radius, 0.001)));
}

// The largest triangle that faces up and has room above it. One under a roof wins.
lp_pick lp_live_find_floor(const lp_live *live, double low, double high)
{
    lp_pick pick = { .normal = { 0, 1, 0 } };
    double best = 0;
    LP_EACH (const lp_obstacle, t, live->obstacles.triangles) {
        const double area = lp_obstacle_across(t).y;
        const lp_vec3 middle = lp_scale3(lp_add3(lp_add3(lp_widen(t->corners[0]), lp_widen(t->corners[1])),
                                                 lp_widen(t->corners[2])),
                                         1.0 / 3),
                      place = lp_add3(middle, live->obstacles.origin);
        if (t->flags != LP_TRIANGLE_BARRIER || area <= best || place.y < low || place.y > high) continue;
        lp_ray ray = { lp_along3(middle, pick.normal, 0.01), pick.normal, 1e9, .met = NULL };
        lp_obstacles_shoot(&live->obstacles, &ray);
        const double worth = ray.reach < HEADROOM ? 0 : ray.met ? area : 1e-9 * area;
        if (worth <= best) continue;
        best = worth;
        pick.found = true;
        pick.position = place;
    }
    return pick;
}
