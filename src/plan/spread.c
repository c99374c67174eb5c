// Points are taken along each edge, and more between any two whose middle lights floor that no other does.
#include "plan/spread.h"

#include "base/hash.h"
#include "base/polygon.h"
#include "plan/coverage.h"
#include "scene/fitting.h"

// In metres: the widest and the closest that points are apart, and how far in from its ends and edges a light is
// taken to start, so that one which touches a wall of no thickness does not light its other side.
#define WIDEST 0.6
#define CLOSEST 0.005
#define INSET 0.0003

// A point that adds less than this share of its own region is not drawn, and ends the search around it.
#define WORTHWHILE 5e-5

// Two points whose regions differ in area by this share may have a wall between them.
#define UNLIKE 0.25

// Chords of this angle, in radians, lose 0.02% of a circle; and this many lines across it measure it as well.
#define CHORD 0.035
#define LINES 160.0

enum { MOST_POINTS = 20000 };

typedef struct gap {
    lp_vec2 ends[2];
    double areas[2];
} gap;

typedef struct spreader {
    const lp_sight *sight;
    lp_sight_scratch *scratch;
    lp_arena *arena;
    double radius, step;
    bool whole, free, done;
    int points;
    lp_box box;   // of all that it can light
    lp_vec2 axis; // for the coverage
    // A light that shines one way reaches the floor where dot(facing, p - anchor) is above -behind.
    lp_vec2 facing, anchor;
    double behind;
    bool anchored; // else each point is its own anchor
    lp_coverage coverage;
    lp_points flat, clipped, centres;
    LP_ARRAY(lp_corner) corners;
    lp_indices loop_ends;
    LP_ARRAY(gap) gaps;
} spreader;

int lp_spread_count(const lp_light_def *light)
{
    return light->kind == LP_STRIP ? light->points.count : 4;
}

static lp_vec2 on_rect(const lp_light_def *light, double x, double y, double inset)
{
    return lp_along(
        lp_along(lp_on_plan(light->position), lp_on_plan(light->right), x * lp_max(light->half_width - inset, 0)),
        lp_on_plan(light->up), y * lp_max(light->half_height - inset, 0));
}

lp_vec2 lp_spread_corner(const lp_light_def *light, int index)
{
    if (light->kind == LP_STRIP) return lp_on_plan(light->points.points[index]);
    return on_rect(light, index == 1 || index == 2 ? 1 : -1, index >= 2 ? 1 : -1, 0);
}

static bool is_one_sided(const lp_light_def *light)
{
    return !light->profile && (light->kind == LP_RECT ? !light->two_sided : light->aimed);
}

// From the light to the floor, or to the ceiling if it faces up.
static double drop_of(const lp_light_def *light, const lp_level_def *level, lp_vec3 normal)
{
    double above_floor = lp_light_centre(light).y - level->elevation;
    return lp_max(normal.y < 0 ? above_floor : level->height - above_floor, 0);
}

uint64_t lp_spread_fingerprint(uint64_t hash, const lp_light_def *light, const lp_level_def *level)
{
    for (int i = 0; i < lp_spread_count(light); i++)
        hash = lp_hash_number(lp_hash_number(hash, lp_spread_corner(light, i).x), lp_spread_corner(light, i).z);
    lp_vec3 normal = lp_light_aim(light).nadir;
    hash = lp_hash(hash, 2U * light->kind + is_one_sided(light));
    hash = lp_hash_number(lp_hash_number(hash, normal.x), normal.z);
    return lp_hash_number(hash, level ? drop_of(light, level, normal) : 0);
}

static void flatten(spreader *s, const lp_region *region, int32_t first, int32_t end)
{
    s->flat.count = 0;
    for (const lp_corner *corner = region->corners + first; corner < region->corners + end; corner++) {
        int chords = lp_max_int((int)ceil(fabs(corner->sweep) / CHORD), 1);
        lp_frame turn = { .axis = { cos(corner->sweep / chords), sin(corner->sweep / chords) } };
        lp_vec2 spoke = lp_sub(corner->at, region->centre);
        for (int k = 0; k < chords; k++, spoke = lp_from_frame(turn, spoke.x, spoke.z))
            LP_PUSH(s->arena, &s->flat, lp_add(region->centre, spoke));
    }
}

// A loop keeps its arcs, unless the light's own plane cuts it.
static void add_loop(spreader *s, const lp_region *region, int32_t first, int32_t end)
{
    flatten(s, region, first, end);
    double limit = s->behind - lp_dot(s->facing, s->anchored ? s->anchor : region->centre);
    bool cut = false;
    LP_EACH (const lp_vec2, p, s->flat) cut |= -lp_dot(s->facing, *p) > limit;
    if (cut) lp_polygon_clip(&s->flat, lp_scale(s->facing, -1), limit, s->arena, &s->clipped);
    if (cut && s->clipped.count < 3) return;
    lp_coverage_outline(&s->coverage, cut ? &s->clipped : &s->flat);
    for (int32_t i = 0; i < (cut ? s->clipped.count : end - first); i++)
        LP_PUSH(s->arena, &s->corners, cut ? (lp_corner){ s->clipped.items[i], 0 } : region->corners[first + i]);
    LP_PUSH(s->arena, &s->loop_ends, s->corners.count);
    LP_PUSH(s->arena, &s->centres, region->centre);
}

// Gives the area of the point's own region, and returns whether it added enough to be kept.
static bool add_point(spreader *s, lp_vec2 p, double *area)
{
    lp_region region = { 0 };
    *area = 0;
    if (s->done) return false;
    s->arena->failed |= !lp_sight_region(s->sight, s->scratch, lp_along(p, s->facing, INSET), s->radius, &region);
    s->free |= !region.in_wall;
    if (region.area > 0 && !s->coverage.arena)
        lp_coverage_open(&s->coverage, s->arena, s->box, s->axis,
                         lp_max(sqrt(region.area), lp_min(s->radius, 3) / 4) / (s->whole ? LINES : 4));
    s->done = s->arena->failed || ++s->points == MOST_POINTS;
    if (s->arena->failed || region.area == 0) return false;
    *area = region.area;
    int32_t corners = s->corners.count, loops = s->loop_ends.count;
    for (int32_t loop = 0, first = 0; loop < region.loop_count; first = region.loop_ends[loop++])
        add_loop(s, &region, first, region.loop_ends[loop]);
    if (lp_coverage_merge(&s->coverage) > WORTHWHILE * region.area) {
        s->done |= !s->whole;
        return true;
    }
    s->corners.count = corners;
    s->loop_ends.count = s->centres.count = loops;
    return false;
}

static void add_line(spreader *s, lp_vec2 from, lp_vec2 to)
{
    int steps = (int)ceil(lp_distance(from, to) / s->step);
    gap g = { .ends[1] = from };
    add_point(s, from, &g.areas[1]);
    for (int i = 1; i <= steps && !s->done; i++) {
        g = (gap){ { g.ends[1], lp_mix(from, to, (double)i / steps) }, { g.areas[1], 0 } };
        add_point(s, g.ends[1], &g.areas[1]);
        LP_PUSH(s->arena, &s->gaps, g);
    }
}

static void add_strip(spreader *s, const lp_light_def *light)
{
    s->step = lp_max(s->step, 4 * lp_strip_length(light) / MOST_POINTS);
    for (int i = 0; i + 1 < light->points.count; i++) {
        lp_vec2 a = lp_spread_corner(light, i), b = lp_spread_corner(light, i + 1);
        double inset = lp_min(INSET / (lp_distance(a, b) + 1e-12), 0.5);
        if (inset < 0.5 || lp_strip_point(light, i).y != lp_strip_point(light, i + 1).y ||
            light->points.count == 2)
            add_line(s, lp_mix(a, b, inset), lp_mix(b, a, inset));
    }
}

// Its edges come first, as they see the most; then rows across it.
static void add_rect(spreader *s, const lp_light_def *light)
{
    double width = lp_distance(on_rect(light, -1, 0, 0), on_rect(light, 1, 0, 0));
    double height = lp_distance(on_rect(light, 0, -1, 0), on_rect(light, 0, 1, 0));
    s->step = lp_max(s->step, lp_max(2 * sqrt(width * height / MOST_POINTS), 16 * (width + height) / MOST_POINTS));
    for (int side = -1; side <= 1; side += 2) {
        add_line(s, on_rect(light, -1, side, INSET), on_rect(light, 1, side, INSET));
        add_line(s, on_rect(light, side, -1, INSET), on_rect(light, side, 1, INSET));
    }
    int rows = (int)ceil(height / s->step);
    for (int i = 1; i < rows; i++)
        add_line(s, on_rect(light, -1, 2.0 * i / rows - 1, INSET), on_rect(light, 1, 2.0 * i / rows - 1, INSET));
}

static void fill_gaps(spreader *s)
{
    for (int32_t i = 0; i < s->gaps.count && !s->done; i++) {
        gap g = s->gaps.items[i];
        lp_vec2 middle = lp_mix(g.ends[0], g.ends[1], 0.5);
        double area;
        bool added = add_point(s, middle, &area);
        for (int k = 0; k < 2 && lp_distance(g.ends[k], middle) > CLOSEST; k++)
            if (added || fabs(g.areas[k] - area) > UNLIKE * lp_max(g.areas[k], area))
                LP_PUSH(s->arena, &s->gaps, (gap){ { g.ends[k], middle }, { g.areas[k], area } });
    }
}

bool lp_spread_region(const lp_sight *sight, lp_sight_scratch *scratch, const lp_light_def *light,
                      const lp_level_def *level, bool whole, lp_arena *arena, lp_region *out)
{
    const lp_box floor = sight->cells->bounds;
    spreader s = { sight,
                   scratch,
                   arena,
                   light->glow_radius,
                   lp_clamp(light->glow_radius, CLOSEST, WIDEST),
                   whole,
                   .box = LP_EMPTY_BOX };
    for (int i = 0; i < lp_spread_count(light); i++) s.box = lp_box_with(s.box, lp_spread_corner(light, i));
    s.box = lp_box_grown(s.box, s.radius + 2 * INSET);
    s.box = (lp_box){ { lp_max(s.box.min.x, floor.min.x), lp_max(s.box.min.z, floor.min.z) },
                      { lp_min(s.box.max.x, floor.max.x), lp_min(s.box.max.z, floor.max.z) } };
    s.axis = (lp_vec2){ cos(0.41), sin(0.41) };
    if (is_one_sided(light)) {
        lp_vec3 normal = lp_light_aim(light).nadir;
        s.facing = lp_on_plan(normal);
        s.anchor = lp_on_plan(light->position);
        s.anchored = light->kind == LP_RECT;
        s.behind = fabs(normal.y) * drop_of(light, level, normal);
    }
    (light->kind == LP_STRIP ? add_strip : add_rect)(&s, light);
    fill_gaps(&s);
    *out = (lp_region){ out->level,        !s.free,           lp_on_plan(lp_light_centre(light)),
                        s.radius,          s.coverage.area,   s.corners.items,
                        s.loop_ends.items, s.loop_ends.count, s.centres.items };
    return !arena->failed;
}
