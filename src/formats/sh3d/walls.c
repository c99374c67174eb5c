#include "base/boxtree.h"
#include "base/polygon.h"
#include "formats/sh3d/home.h"
#include "plan/skeleton.h"
#include "scene/validate.h"

// In metres. A wall that stops short of another by less than the first was meant to meet it. One that goes into it
// by less than the second could be parted from it by the plan's grid.
#define GAP 0.01
#define OVERLAP 0.0003

#define SHORTEST 0.0001

// The level that rests on another, or all zeros.
static lp_level_id level_above(const lp_scene *scene, lp_level_id id)
{
    const lp_level_def *level = lp_level_get(scene, id);
    while (lp_level_next(scene, &id))
        if (lp_reaches_ceiling(level, lp_level_get(scene, id)->elevation - level->elevation)) return id;
    return (lp_level_id){ 0 };
}

// A wall that rises past the next floor goes on as a wall of that level, so that its plan has it too.
static void add_wall(lp_home *h, const lp_home_wall *wall)
{
    lp_wall_def def = wall->def;
    const char *id = def.id = lp_home_id(h, wall->element, LP_WALLS);
    const lp_vec2 *const outlines[] = { wall->joined, wall->plain };
    for (int i = 0; i < 2 && def.outline.count == 0; i++) {
        lp_ring outline = { outlines[i], wall->count };
        lp_status status = lp_validate_outline(&h->arena.allocator, outline, (lp_rings){ 0 }, NULL);
        if (status == LP_OK) def.outline = outline;
        h->arena.failed |= status == LP_NO_MEMORY;
    }
    while (lp_home_ok(h)) {
        lp_level_id next = level_above(h->scene, def.level);
        const lp_level_def *level = lp_level_get(h->scene, def.level), *above = lp_level_get(h->scene, next);
        double top = lp_max(def.height, def.height_end),
               rise = above ? above->elevation - level->elevation : INFINITY;
        def.through_ceiling = top <= rise + GAP && (top > level->height || !above);
        lp_home_check(h, wall->element, lp_wall_add(h->scene, &def, NULL, h->error));
        if (!above || top <= rise + GAP) return;
        def.id = lp_home_free_id(h, LP_WALLS, lp_home_print(h, "%s/%s", id, above->id));
        def.level = next;
        def.height = lp_to_micrometre(def.height - rise);
        if (lp_is_set(def.height_end)) def.height_end = lp_to_micrometre(def.height_end - rise);
    }
}

static lp_wall_def read_wall(lp_home *h, const lp_element *e, lp_level_id level)
{
    lp_wall_def def = lp_wall_defaults();
    def.level = level;
    def.from = lp_home_point(h, e, "xStart", "yStart");
    def.to = lp_home_point(h, e, "xEnd", "yEnd");
    def.thickness = lp_home_length(h, e, "thickness", NAN);
    def.height = lp_home_length(h, e, "height", lp_home_length(h, h->root, "wallHeight", 2.5));
    def.height_end = lp_home_length(h, e, "heightAtEnd", LP_UNSET);
    def.arc = lp_to_micrometre(lp_clamp(lp_home_number(h, e, "arcExtent", 0) / LP_DEGREE, -350, 350));
    def.left = lp_home_surface(h, e, "leftSide");
    def.right = lp_home_surface(h, e, "rightSide");
    def.top = lp_home_surface(h, e, "top");
    return def;
}

void lp_home_add_walls(lp_home *h)
{
    LP_ARRAY(lp_home_wall) walls = { 0 };
    LP_EACH_CHILD(e, h->root, "wall")
    {
        const lp_home_level *level = lp_home_level_of(h, e);
        if (!level) continue;
        lp_home_wall wall = { e, read_wall(h, e, level->id), .count = 0 };
        // One of no length still joins its neighbours, and the program takes it as running to the right.
        if (lp_distance(wall.def.from, wall.def.to) < SHORTEST)
            wall.def.to.x = lp_to_micrometre(wall.def.from.x + SHORTEST);
        LP_PUSH(&h->arena, &walls, wall);
    }
    if (lp_home_ok(h) && walls.count > 0) lp_home_outline_walls(h, walls.items, walls.count);
    LP_EACH (const lp_home_wall, wall, walls)
        if (lp_home_ok(h)) add_wall(h, wall);
}

typedef struct mender {
    lp_home *home;
    lp_boxtree tree; // by slot of wall
    lp_indices near;
} mender;

// Another wall of its level that stands at p, or NULL.
static const lp_wall_def *wall_at(mender *m, const lp_wall_def *wall, lp_vec2 p)
{
    lp_boxtree_find(&m->tree, (lp_box){ p, p }, &m->home->arena, &m->near);
    LP_EACH (const int32_t, slot, m->near) {
        const lp_wall_def *other = lp_slot_def(m->home->scene, LP_WALLS, *slot);
        if (other != wall && other->level.slot == wall->level.slot &&
            lp_polygon_contains(other->outline.points, other->outline.count, p))
            return other;
    }
    return NULL;
}

static bool has_corners(const lp_wall_def *wall, lp_vec2 a, lp_vec2 b)
{
    int shared = 0;
    for (int i = 0; i < wall->outline.count; i++)
        shared +=
            (lp_distance(wall->outline.points[i], a) < 1e-5) + (lp_distance(wall->outline.points[i], b) < 1e-5);
    return shared >= 2;
}

// The plug is a body, so that the walls keep the outlines that the home gives them.
static void close_gap(mender *m, const lp_wall_def *wall, bool end)
{
    lp_home *h = m->home;
    int count = wall->outline.count;
    lp_vec2 a = wall->outline.points[end ? count / 2 - 1 : count - 1],
            b = wall->outline.points[end ? count / 2 : 0];
    if (lp_same(a, b)) return;
    lp_vec2 middle = lp_mix(a, b, 0.5), out = lp_scale(lp_left(lp_toward(a, b)), -1);
    const lp_wall_def *next = wall_at(m, wall, lp_along(middle, out, GAP));
    if (!next || wall_at(m, wall, lp_along(middle, out, -OVERLAP)) || has_corners(next, a, b)) return;

    const lp_vec2 corners[4] = { lp_tidy_point(lp_along(a, out, -OVERLAP)),
                                 lp_tidy_point(lp_along(b, out, -OVERLAP)), lp_tidy_point(lp_along(b, out, GAP)),
                                 lp_tidy_point(lp_along(a, out, GAP)) };
    lp_body_def plug = lp_body_defaults();
    plug.level = wall->level;
    plug.outline = (lp_ring){ corners, 4 };
    plug.top = lp_min(end && lp_is_set(wall->height_end) ? wall->height_end : wall->height,
                      lp_max(next->height, next->height_end));
    plug.material = wall->left ? wall->left : wall->right;
    if (plug.top <= 0) return;
    lp_home_check(h, NULL, lp_body_add(h->scene, &plug, NULL, h->error));
    if (!wall_at(m, wall, lp_along(middle, out, OVERLAP))) lp_roll_add(&h->remarks[LP_CLOSED_GAP], wall->id);
}

void lp_home_close_gaps(lp_home *h)
{
    mender m = { .home = h };
    int32_t count = lp_slot_count(h->scene, LP_WALLS);
    lp_box *boxes = LP_NEW(&h->arena, lp_box, count);
    if (!boxes) return;
    LP_EACH_ITEM (const lp_wall_def, wall, h->scene, LP_WALLS)
        boxes[wall_slot] = lp_box_with(lp_polygon_box(wall->outline.points, wall->outline.count), wall->from);
    if (!lp_boxtree_build(&m.tree, &h->arena, boxes, count)) return;
    LP_EACH_ITEM (const lp_wall_def, wall, h->scene, LP_WALLS)
        for (int end = 0; end < 2 && wall->outline.count > 0; end++) close_gap(&m, wall, end);
}
