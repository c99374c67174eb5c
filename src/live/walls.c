// What stops a light that has no shadow map. For each of some ways round it, its row has the line of the wall that
// it meets: a place is beyond that if the line's two numbers, times its x and z from the light, add up to over 1.
// A shader tests the lines on both sides of its own way, so no corner lets light out.
#include "base/status.h"
#include "light/bearing.h"
#include "live/lights.h"
#include "lumenplan/atlas.h"
#include "plan/plan.h"
#include "scene/scene.h"

#include <string.h>

// In metres: how far a floor or a ceiling is taken to be beyond where it is; and the height of one that is not
// there.
#define GIVE 0.003
#define BOUNDLESS 1e6F

typedef struct painter {
    float (*lines)[2];
    float nearness[LP_WALL_BINS]; // the inverse of how far the line is along each way, in lengths of that
    bool furthest;                // wins, and not the nearest
    lp_vec3 seat;
} painter;

static lp_vec2 way_of(int bin)
{
    const double turn = 4.0 * bin / LP_WALL_BINS, x = turn < 2 ? 1 - turn : turn - 3;
    return (lp_vec2){ x, turn < 2 ? 1 - fabs(x) : fabs(x) - 1 };
}

// Its ends are from the light. It reaches a hair beyond them, so that no way slips between two.
static void paint(painter *p, lp_vec2 a, lp_vec2 b)
{
    const double area = lp_cross(a, b);
    if (fabs(area) < 1e-12) return;
    const lp_vec2 line = { (b.z - a.z) / area, (a.x - b.x) / area }, first = area > 0 ? a : b,
                  last = area > 0 ? b : a;
    const double from = LP_WALL_BINS * (double)lp_diamond_turn((float)first.x, (float)first.z),
                 to = LP_WALL_BINS * (double)lp_diamond_turn((float)last.x, (float)last.z);
    const int end = (int)(to + 1e-3) + (to < from - 1 ? LP_WALL_BINS : 0);
    for (int i = (int)ceil(from - 1e-3); i <= end; i++) {
        const int bin = i % LP_WALL_BINS;
        const float nearness = (float)lp_dot(line, way_of(bin));
        if (!(nearness > 0) || (p->nearness[bin] > 0 && (nearness < p->nearness[bin]) != p->furthest)) continue;
        p->nearness[bin] = nearness;
        p->lines[bin][0] = (float)line.x;
        p->lines[bin][1] = (float)line.z;
    }
}

// Its region has a loop for each stretch of floor that it sees, and the last of them ends at the wall.
static void paint_region(painter *p, const lp_region *region)
{
    p->furthest = true;
    for (int32_t loop = 0, start = 0; loop < region->loop_count; start = region->loop_ends[loop++])
        for (int32_t i = start; i < region->loop_ends[loop]; i++)
            paint(p, lp_sub(region->corners[i].at, region->centre),
                  lp_sub(region->corners[i + 1 < region->loop_ends[loop] ? i + 1 : start].at, region->centre));
}

// A way that meets no floor at all is stopped at once.
static void close_gaps(painter *p)
{
    for (int bin = 0; bin < LP_WALL_BINS; bin++) {
        if (p->nearness[bin] > 0) continue;
        p->lines[bin][0] = (float)(way_of(bin).x / GIVE);
        p->lines[bin][1] = (float)(way_of(bin).z / GIVE);
    }
}

static lp_status see_in_plan(lp_lights *l, lp_record *r, painter *p, bool *found, lp_error *error)
{
    lp_plan *plan = l->options.plan;
    const lp_vec3 seat = lp_add3(p->seat, l->options.origin);
    for (lp_level_id id = { 0 }; plan && !*found && lp_level_next(plan->scene, &id);) {
        const lp_level_def *level = lp_level_get(plan->scene, id);
        const lp_cells *cells = lp_plan_cells(plan, (int32_t)id.slot);
        const lp_box around = { lp_on_plan(seat), lp_on_plan(seat) };
        if (seat.y < level->elevation || seat.y > level->elevation + level->height ||
            !lp_boxes_meet(around, cells->bounds) || !(lp_cells_tract_at(cells, around.min)->flags & LP_FLOOR))
            continue;
        lp_region region;
        LP_TRY(lp_plan_see(plan, id, around.min, INFINITY, &region, error));
        paint_region(p, &region);
        close_gaps(p);
        r->floor = (float)(level->elevation - l->options.origin.y - GIVE);
        r->ceiling = (float)(level->elevation + level->height - l->options.origin.y + GIVE);
        *found = true;
    }
    return LP_OK;
}

static void paint_section(void *user, const lp_obstacle *t)
{
    painter *p = user;
    lp_vec2 ends[3];
    int count = 0;
    for (int k = 0; k < 3 && (t->flags & (LP_TRIANGLE_BARRIER | LP_OBSTACLE_PANE)) == LP_TRIANGLE_BARRIER; k++) {
        const lp_vec3 a = lp_sub3(lp_widen(t->corners[k]), p->seat),
                      b = lp_sub3(lp_widen(t->corners[(k + 1) % 3]), p->seat);
        if ((a.y < 0) != (b.y < 0)) ends[count++] = lp_mix(lp_on_plan(a), lp_on_plan(b), a.y / (a.y - b.y));
    }
    if (count == 2) paint(p, ends[0], ends[1]);
}

// A mesh has no cells, so there the walls are its section at the light's height.
static void see_in_mesh(const lp_obstacles *o, lp_record *r, painter *p)
{
    lp_obstacles_along(o, p->seat, (lp_vec3){ 0 }, (lp_vec3){ r->range, 0, r->range }, &(double){ 1 },
                       paint_section, p);
    for (int way = -1; way <= 1; way += 2) {
        lp_ray ray = { p->seat, { 0, way, 0 }, BOUNDLESS, LP_TRIANGLE_BARRIER, LP_OBSTACLE_PANE, .met = NULL };
        lp_obstacles_shoot(o, &ray);
        *(way < 0 ? &r->floor : &r->ceiling) = (float)(p->seat.y + way * (ray.reach + GIVE));
    }
}

lp_status lp_find_walls(lp_lights *l, int32_t slot, lp_error *error)
{
    lp_record *r = &l->slots[slot].record;
    painter p = { memset(l->walls[slot], 0, sizeof *l->walls), .seat = lp_widen(r->seat) };
    bool found = false;
    r->floor = -BOUNDLESS;
    r->ceiling = BOUNDLESS;
    LP_TRY(see_in_plan(l, r, &p, &found, error));
    if (!found && l->obstacles) see_in_mesh(l->obstacles, r, &p);
    return LP_OK;
}
