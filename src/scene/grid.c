// Lays rows of fittings over a room.
#include "base/polygon.h"
#include "base/status.h"
#include "base/vec.h"
#include "scene/validate.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FITTINGS = 100000 };

// A fitting's centre is at least this far from a wall's face, and a wall this near a side of the room lines it.
#define CLEARANCE 0.02

typedef struct layout {
    lp_scene *scene;
    lp_arena arena;
    lp_level_id level;
    lp_ring outline;
    lp_rings holes;
    lp_frame frame;
    lp_box extent; // in the frame
    LP_ARRAY(lp_wall_def) walls;
    LP_ARRAY(lp_ring) columns;
    LP_ARRAY(lp_light_id) added;
} layout;

lp_grid_def lp_grid_defaults(void)
{
    return *(const lp_grid_def *)lp_grid_schema.defaults;
}

static lp_status find_area(layout *l, const lp_grid_def *grid, lp_error *error)
{
    if (!grid->room == !grid->zone)
        return LP_REFUSE(error, "room: give the id of a room, or of a \"zone\", but not both");
    const lp_room_def *room = lp_room_get(l->scene, lp_room_find(l->scene, grid->room));
    const lp_zone_def *zone = lp_zone_get(l->scene, lp_zone_find(l->scene, grid->zone));
    const char *noun = grid->room ? "room" : "zone";
    if (!room && !zone)
        return LP_REFUSE(error, "%s: there is no %s \"%.80s\"; give the id of one", noun, noun,
                         grid->room ? grid->room : grid->zone);
    l->level = room ? room->level : zone->level;
    l->outline = room ? room->outline : zone->outline;
    if (room) l->holes = room->holes;
    return LP_OK;
}

// Along the longest side, turned by quarters until it runs as nearly to the right as it can.
static void choose_frame(layout *l)
{
    l->frame = (lp_frame){ l->outline.points[0], lp_longest_edge(&l->outline, 1) };
    while (l->frame.axis.x < 0.707) l->frame.axis = lp_left(l->frame.axis);
    l->extent = lp_rings_extent(&l->outline, 1, l->frame);
}

// Moves in the sides of the extent that a wall lies along, to its face. Only x is treated.
static void line_with_wall(lp_box wall, double half, lp_box outer, lp_box *inner)
{
    if (wall.max.x - wall.min.x > CLEARANCE || wall.max.z < outer.min.z + CLEARANCE ||
        wall.min.z > outer.max.z - CLEARANCE)
        return;
    if (fabs(wall.min.x - outer.min.x) <= half + CLEARANCE) inner->min.x = lp_max(inner->min.x, wall.min.x + half);
    if (fabs(wall.max.x - outer.max.x) <= half + CLEARANCE) inner->max.x = lp_min(inner->max.x, wall.max.x - half);
}

static lp_box transposed(lp_box box)
{
    return (lp_box){ { box.min.z, box.min.x }, { box.max.z, box.max.x } };
}

static void list_obstacles(layout *l)
{
    const lp_level_def *level = lp_level_get(l->scene, l->level);
    lp_box box = lp_polygon_box(l->outline.points, l->outline.count), outer = l->extent;
    LP_EACH_ITEM (const lp_wall_def, wall, l->scene, LP_WALLS) {
        if (wall->level.slot != l->level.slot || (lp_is_set(wall->height) && wall->height < level->height) ||
            !lp_boxes_meet(box, lp_box_around(wall->from, wall->to, wall->thickness)))
            continue;
        LP_PUSH(&l->arena, &l->walls, *wall);
        lp_box axis = lp_box_around(lp_to_frame(l->frame, wall->from), lp_to_frame(l->frame, wall->to), 0);
        lp_box inner = transposed(l->extent);
        line_with_wall(transposed(axis), wall->thickness / 2, transposed(outer), &inner);
        l->extent = transposed(inner);
        line_with_wall(axis, wall->thickness / 2, outer, &l->extent);
    }
    LP_EACH_ITEM (const lp_body_def, body, l->scene, LP_BODIES)
        if (body->level.slot == l->level.slot && (!lp_is_set(body->top) || body->top >= level->height) &&
            body->bottom <= 0 && lp_boxes_meet(box, lp_polygon_box(body->outline.points, body->outline.count)))
            LP_PUSH(&l->arena, &l->columns, body->outline);
}

static double depth_in(lp_ring ring, lp_vec2 p)
{
    return lp_rings_clearance(&ring, 1, p);
}

static bool is_clear(const layout *l, lp_vec2 p)
{
    bool clear = depth_in(l->outline, p) > CLEARANCE;
    for (int i = 0; i < l->holes.count; i++) clear &= depth_in(l->holes.rings[i], p) < -CLEARANCE;
    LP_EACH (const lp_ring, column, l->columns) clear &= depth_in(*column, p) < -CLEARANCE;
    LP_EACH (const lp_wall_def, wall, l->walls)
        clear &= sqrt(lp_segment_distance2(p, wall->from, wall->to)) > wall->thickness / 2 + CLEARANCE;
    return clear;
}

static lp_vec3 turned(const layout *l, lp_vec3 v)
{
    lp_vec2 flat = lp_from_frame((lp_frame){ .axis = l->frame.axis }, v.x, v.z);
    return (lp_vec3){ flat.x, v.y, flat.z };
}

static lp_status add_fittings(layout *l, const lp_grid_def *grid, lp_light_def light, const lp_notices *notices,
                              lp_error *error)
{
    bool spaced = lp_is_set(grid->spacing);
    lp_vec2 size = lp_sub(l->extent.max, l->extent.min), middle = lp_mix(l->extent.min, l->extent.max, 0.5);
    double columns = lp_is_set(grid->columns) ? grid->columns : lp_max(round(size.x / grid->spacing), 1);
    double rows = lp_is_set(grid->rows) ? grid->rows : lp_max(round(size.z / grid->spacing), 1);
    if (columns * rows > MOST_FITTINGS)
        return LP_REFUSE(error, "it would have %.0f fittings, and the limit is %d; space them wider",
                         columns * rows, MOST_FITTINGS);
    lp_vec2 pitch = { spaced ? grid->spacing : size.x / columns, spaced ? grid->spacing : size.z / rows };
    int places = (int)(columns * rows);
    const char *name = light.id;
    size_t room_for_id = strlen(name) + 16;
    char *id = LP_NEW(&l->arena, char, room_for_id);
    if (!LP_RESERVE(&l->arena, &l->added, places) || l->arena.failed) return LP_OUT_OF_MEMORY(error);
    light.id = id;
    for (int i = 0; i < places; i++) {
        int column = i % (int)columns, row = i / (int)columns;
        lp_vec2 at = lp_from_frame(l->frame, middle.x + (column - (columns - 1) / 2) * pitch.x,
                                   middle.z + (row - (rows - 1) / 2) * pitch.z);
        if (!is_clear(l, at)) continue;
        light.position = (lp_vec3){ lp_to_micrometre(at.x), light.position.y, lp_to_micrometre(at.z) };
        (void)snprintf(id, room_for_id, "%s-%d", name, l->added.count + 1);
        LP_TRY(lp_light_add(l->scene, &light, &l->added.items[l->added.count], error));
        l->added.count++;
    }
    if (l->added.count == 0)
        return LP_REFUSE(error, "none of its places is clear of the walls; give more of them");
    if (l->added.count < places)
        lp_tell(notices, LP_NOTICE_SKIPPED,
                "%d of the %d places of the grid \"%s\", as they are outside the room or in a wall or column",
                places - l->added.count, places, name);
    return LP_OK;
}

static lp_status check_grid(const lp_scene *scene, const lp_grid_def *grid, const lp_light_def *light,
                            lp_error *error)
{
    LP_TRY(lp_validate_fields(scene, &lp_grid_schema, grid, error));
    if (!lp_is_set(grid->spacing) && !(lp_is_set(grid->columns) && lp_is_set(grid->rows)))
        return LP_REFUSE(error, "spacing: it is missing; give it, or both \"columns\" and \"rows\"");
    if (grid->columns != floor(grid->columns) || grid->rows != floor(grid->rows))
        return LP_REFUSE(error, "columns: it and \"rows\" count fittings; give whole numbers");
    if (light->kind == LP_STRIP)
        return LP_REFUSE(error, "a strip has its own points; lay rectangles in their place");
    return light->id ? LP_OK : LP_REFUSE(error, "the light has no id to number; give one");
}

lp_status lp_grid_add(lp_scene *scene, const lp_grid_def *grid, const lp_light_def *light, bool turn,
                      const lp_notices *notices, lp_error *error)
{
    layout l = { .scene = scene, .arena = lp_arena_on(&scene->arena.allocator) };
    LP_TRY(check_grid(scene, grid, light, error));
    LP_TRY(find_area(&l, grid, error));
    choose_frame(&l);
    list_obstacles(&l);
    const lp_level_def *level = lp_level_get(scene, l.level);
    lp_light_def model = *light;
    model.level = l.level;
    model.position.y =
        lp_to_micrometre(level->elevation + (lp_is_set(grid->height) ? grid->height : level->height));
    model.assumed &= ~(unsigned)LP_ASSUMED_HEIGHT;
    if (!model.group) model.group = light->id;
    if (turn) {
        model.direction = turned(&l, model.direction);
        model.right = turned(&l, model.right);
        model.up = turned(&l, model.up);
    }
    lp_status status = add_fittings(&l, grid, model, notices, error);
    while (status != LP_OK && l.added.count > 0) lp_light_remove(scene, l.added.items[--l.added.count], NULL);
    lp_arena_clear(&l.arena);
    return status;
}
