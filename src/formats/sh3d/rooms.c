// Rooms, and the ceilings of the top level, which follow the tops of the walls.
#include "base/boxtree.h"
#include "base/polygon.h"
#include "formats/sh3d/home.h"

// In metres. The corners of a room under one sloping roof are within the first of one plane. A wall is a full one
// if it is the second high.
#define IN_PLANE 0.1
#define HEADROOM 1.8

typedef struct corners {
    LP_ARRAY(lp_vec3) tops; // of every corner of every wall of a level
    lp_boxtree tree;
    lp_indices near;
} corners;

static void list_corners(lp_home *h, lp_level_id level, corners *out)
{
    LP_ARRAY(lp_box) boxes = { 0 };
    LP_EACH_ITEM (const lp_wall_def, wall, h->scene, LP_WALLS) {
        lp_vec2 chord = lp_sub(wall->to, wall->from);
        double rise = lp_is_set(wall->height_end) ? wall->height_end - wall->height : 0;
        for (int i = 0; i < wall->outline.count && wall->level.slot == level.slot; i++) {
            lp_vec2 p = wall->outline.points[i];
            LP_PUSH(&h->arena, &out->tops,
                    (lp_vec3){ p.x,
                               wall->height + rise * lp_dot(lp_sub(p, wall->from), chord) / lp_dot(chord, chord),
                               p.z });
            LP_PUSH(&h->arena, &boxes, (lp_box){ p, p });
        }
    }
    if (!h->arena.failed) lp_boxtree_build(&out->tree, &h->arena, boxes.items, boxes.count);
}

// The top of the nearest corner; of two that are as near, the lower, unless that is of a wall much lower.
static double top_near(lp_home *h, corners *c, lp_vec2 p)
{
    double nearest = INFINITY, top = 0;
    for (int doublings = 0; doublings < 64 && nearest > ldexp(0.125, doublings) && !h->arena.failed; doublings++) {
        lp_boxtree_find(&c->tree, lp_box_around(p, p, ldexp(0.25, doublings)), &h->arena, &c->near);
        LP_EACH (const int32_t, i, c->near) {
            double distance = lp_distance(lp_on_plan(c->tops.items[*i]), p);
            double own = c->tops.items[*i].y;
            if (distance < nearest - 1e-3)
                top = own;
            else if (distance < nearest + 1e-3)
                top = fabs(own - top) < 3 * IN_PLANE ? lp_min(own, top) : lp_max(own, top);
            nearest = lp_min(nearest, distance);
        }
    }
    return top;
}

// The slope of the plane that fits heights over an outline best.
static lp_vec2 fit_slope(lp_ring outline, const double *heights)
{
    lp_vec2 middle = { 0 }, rise = { 0 };
    double xx = 0, xz = 0, zz = 0;
    for (int i = 0; i < outline.count; i++) middle = lp_along(middle, outline.points[i], 1.0 / outline.count);
    for (int i = 0; i < outline.count; i++) {
        lp_vec2 d = lp_sub(outline.points[i], middle);
        xx += d.x * d.x;
        xz += d.x * d.z;
        zz += d.z * d.z;
        rise = lp_along(rise, d, heights[i] - heights[0]);
    }
    double determinant = xx * zz - xz * xz + 1e-18;
    return lp_tidy_point((lp_vec2){ lp_clamp((zz * rise.x - xz * rise.z) / determinant, -100, 100),
                                    lp_clamp((xx * rise.z - xz * rise.x) / determinant, -100, 100) });
}

// It is nowhere above the walls' tops, so it leaves no gap over them.
static void hang_ceiling(lp_home *h, corners *c, lp_room_def *room, bool flat)
{
    double *heights = LP_NEW(&h->arena, double, room->outline.count), highest = 0, low = INFINITY,
           high = -INFINITY;
    if (!heights) return;
    for (int i = 0; i < room->outline.count; i++)
        highest = lp_max(highest, heights[i] = top_near(h, c, room->outline.points[i]));
    lp_vec2 slope = fit_slope(room->outline, heights);
    for (int i = 0; i < room->outline.count; i++) {
        double at_first = heights[i] - lp_dot(slope, lp_sub(room->outline.points[i], room->outline.points[0]));
        low = lp_min(low, at_first);
        high = lp_max(high, at_first);
    }
    if (flat || high - low > IN_PLANE || low <= 0) {
        if (!flat) lp_roll_add(&h->remarks[LP_BENT_CEILING], room->name);
        slope = (lp_vec2){ 0 };
        low = highest;
        for (int i = 0; i < room->outline.count && !flat; i++)
            if (heights[i] >= HEADROOM) low = lp_min(low, heights[i]);
    }
    room->ceiling_height = low > 0 ? lp_to_micrometre(low) : LP_UNSET;
    room->ceiling_slope = slope;
    lp_arena_release(&h->arena, heights);
}

// The level is as high as its lowest flat ceiling, so that the walls of every room stop light on the plan.
static void hang_ceilings(lp_home *h, lp_level_id id, const lp_indices *flat)
{
    corners c = { 0 };
    list_corners(h, id, &c);
    lp_level_def level = *lp_level_get(h->scene, id);
    for (int pass = 0; pass < 2 && c.tops.count > 0; pass++) {
        for (lp_room_id slot = { 0 }; lp_home_ok(h) && lp_room_next(h->scene, &slot);) {
            lp_room_def room = *lp_room_get(h->scene, slot);
            if (room.level.slot != id.slot || !room.has_ceiling) continue;
            if (pass == 0) hang_ceiling(h, &c, &room, (int32_t)slot.slot < flat->count && flat->items[slot.slot]);
            bool even = lp_same(room.ceiling_slope, (lp_vec2){ 0 });
            if (even && room.ceiling_height >= HEADROOM) level.height = lp_min(level.height, room.ceiling_height);
            if (pass == 1 && even && room.ceiling_height == level.height) room.ceiling_height = LP_UNSET;
            lp_home_check(h, NULL, lp_room_set(h->scene, slot, &room, h->error));
        }
    }
    lp_home_check(h, NULL, lp_level_set(h->scene, id, &level, h->error));
}

static bool add_room(lp_home *h, const lp_element *e, lp_level_id level)
{
    lp_points outline = { 0 };
    LP_EACH_CHILD(point, e, "point")
    {
        lp_vec2 p = lp_home_point(h, point, "x", "y");
        LP_PUSH(&h->arena, &outline, p);
    }
    lp_untangle(&outline, &h->arena);
    if (outline.count < 3 || fabs(lp_polygon_area(outline.items, outline.count)) < 1e-6) {
        lp_roll_add(&h->remarks[LP_NO_SIZE], lp_home_label(h, e));
        return false;
    }
    lp_room_def room = lp_room_defaults();
    room.id = lp_home_id(h, e, LP_ROOMS);
    room.name = lp_home_name(h, e);
    // An id is "room-" and a UUID, whose first digits tell the rooms of a home apart.
    bool has_uuid = strncmp(room.id, "room-", 5) == 0 && strspn(room.id + 5, "0123456789abcdef") >= 4;
    if (!room.name) room.name = has_uuid ? lp_home_print(h, "Room %.4s", room.id + 5) : room.id;
    room.level = level;
    room.outline = (lp_ring){ outline.items, outline.count };
    room.has_walls = false;
    room.has_floor = lp_home_flag(e, "floorVisible", true);
    room.has_ceiling = lp_home_flag(e, "ceilingVisible", true);
    room.floor = lp_home_surface(h, e, "floor");
    room.ceiling = lp_home_surface(h, e, "ceiling");
    if (lp_home_ok(h)) lp_home_check(h, e, lp_room_add(h->scene, &room, NULL, h->error));
    return true;
}

void lp_home_add_rooms(lp_home *h)
{
    lp_indices flat = { 0 }; // by slot of room
    LP_EACH_CHILD(e, h->root, "room")
    {
        const lp_home_level *level = lp_home_level_of(h, e);
        if (level && add_room(h, e, level->id)) LP_PUSH(&h->arena, &flat, lp_home_flag(e, "ceilingFlat", false));
    }
    for (lp_level_id level = { 0 }; flat.count == 0 && lp_home_ok(h) && lp_level_next(h->scene, &level);)
        lp_home_find_rooms(h, level);
    lp_level_id done = { 0 };
    LP_EACH (const lp_home_level, level, h->levels) {
        if (!level->top || !lp_home_ok(h) || (done.generation && done.slot == level->id.slot)) continue;
        hang_ceilings(h, done = level->id, &flat);
    }
}
