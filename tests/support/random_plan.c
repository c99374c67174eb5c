#include "support/random_plan.h"

enum { COLUMNS = 4, ROWS = 3 };

typedef struct maker {
    uint64_t stream;
    placement where;
    lp_scene *scene;
    lp_level_id level;
    bool glazed;
} maker;

lp_vec2 place(placement where, lp_vec2 p)
{
    lp_frame frame = { where.shift, { cos(where.angle), sin(where.angle) } };
    return lp_from_frame(frame, p.x, where.mirrored ? -p.z : p.z);
}

static bool chance(maker *m, double share)
{
    return draw(&m->stream, 0, 1) < share;
}

static void add_wall(maker *m, lp_vec2 a, lp_vec2 b, double thickness, double height, double height_end)
{
    lp_wall_def wall = { NULL,      m->level, place(m->where, a), place(m->where, b),
                         thickness, height,   height_end,         .arc = 0 };
    OK(lp_wall_add(m->scene, &wall, NULL, &last_error));
}

static void add_side(maker *m, lp_vec2 a, lp_vec2 b, bool sealed)
{
    if (!sealed && chance(m, 0.15)) {
        lp_boundary_def open = { NULL, m->level, place(m->where, lp_mix(a, b, draw(&m->stream, 0, 0.4))),
                                 place(m->where, b) };
        OK(lp_boundary_add(m->scene, &open, NULL, &last_error));
        return;
    }
    double thickness = chance(m, 0.25) ? 0 : draw(&m->stream, 0.05, 0.4);
    if (thickness > 0 || chance(m, 0.3)) add_wall(m, a, b, thickness, LP_UNSET, LP_UNSET);
    if (thickness > 0 && chance(m, 0.2)) add_wall(m, b, lp_mix(a, b, 0.3), thickness, LP_UNSET, LP_UNSET);

    lp_opening_def opening = lp_opening_defaults();
    opening.level = m->level;
    opening.at = place(m->where, lp_mix(a, b, draw(&m->stream, 0.35, 0.65)));
    opening.width = draw(&m->stream, 0.6, 1.2);
    opening.height = draw(&m->stream, 1.5, 2.7);
    opening.open = sealed ? 0 : chance(m, 0.5) ? 1 : draw(&m->stream, 0.2, 1);
    if ((m->glazed || !sealed) && chance(m, 0.25)) {
        opening.kind = LP_WINDOW;
        opening.sill = 0.8;
        opening.open = 0;
    }
    OK(lp_opening_add(m->scene, &opening, NULL, &last_error));
}

static void add_contents(maker *m, lp_vec2 middle, int index)
{
    lp_vec2 corners[5], at = { middle.x + draw(&m->stream, 0.5, 1.2), middle.z + draw(&m->stream, -1, 1) };
    double start = draw(&m->stream, 0, 7), size = draw(&m->stream, 0.1, 0.35);
    for (int i = 0; i < 5; i++)
        corners[i] =
            place(m->where, lp_along(at, (lp_vec2){ cos(start + i * 1.25), sin(start + i * 1.25) }, size));
    lp_body_def body = { NULL, m->level, { corners, 5 }, 0, LP_UNSET, .well = false };
    if (chance(m, 0.5))
        body = (lp_body_def){ NULL, m->level, { corners, 5 }, chance(m, 0.5) ? 0 : 0.6, 0.75, .well = false };
    OK(lp_body_add(m->scene, &body, NULL, &last_error));

    // Partitions that cross each other, the body and sometimes the walls; some low, and some sloping.
    for (int i = 0; i < 2; i++) {
        lp_vec2 a = { middle.x + draw(&m->stream, 0, 2.3), middle.z + draw(&m->stream, 0, 2.3) };
        lp_vec2 b = { middle.x + draw(&m->stream, 0, 2.3), middle.z + draw(&m->stream, -1, 0) };
        double height = chance(m, 0.6) ? LP_UNSET : draw(&m->stream, 0.5, 2);
        double height_end = height > 0 && chance(m, 0.5) ? draw(&m->stream, 0.3, 3) : LP_UNSET;
        // A low wall along an outline would open it.
        if (height > 0) a.x = b.x = middle.x + 0.6;
        add_wall(m, a, b, chance(m, 0.3) ? 0 : 0.1, height, height_end);
    }
    char id[16];
    (void)snprintf(id, sizeof id, "lamp%d", index);
    lp_light_def lamp = lp_light_defaults();
    lp_vec2 p =
        place(m->where, (lp_vec2){ middle.x - draw(&m->stream, 0.4, 1), middle.z + draw(&m->stream, -1, 1) });
    lamp.id = id;
    lamp.position = (lp_vec3){ p.x, draw(&m->stream, 1, 2.5), p.z };
    lamp.glow_radius = draw(&m->stream, 1, 9);
    if (index > 0) OK(lp_light_add(m->scene, &lamp, NULL, &last_error));
}

home random_plan(uint64_t seed, placement where, bool glazed)
{
    maker m = { .stream = seed * 7919, .where = where, .glazed = glazed };
    OK(lp_scene_create(NULL, &m.scene));
    lp_level_def level = { .id = "L", .height = 2.5 };
    OK(lp_level_add(m.scene, &level, &m.level, &last_error));
    lp_vec2 node[ROWS + 1][COLUMNS + 1];
    double crooked = seed % 3 ? 0.5 : 0;
    for (int row = 0; row <= ROWS; row++)
        for (int column = 0; column <= COLUMNS; column++) {
            node[row][column].x = 4 * column + draw(&m.stream, -crooked, crooked);
            node[row][column].z = 4 * row + draw(&m.stream, -crooked, crooked);
        }

    for (int i = 0; i < (ROWS + 1) * (COLUMNS + 1); i++) {
        int row = i / (COLUMNS + 1), column = i % (COLUMNS + 1);
        if (column < COLUMNS)
            add_side(&m, node[row][column], node[row][column + 1], row % ROWS == 0 || (row == 1 && column == 0));
        if (row < ROWS)
            add_side(&m, node[row][column], node[row + 1][column],
                     column % COLUMNS == 0 || (column == 1 && row == 0));
        if (row == ROWS || column == COLUMNS) continue;
        char id[16];
        (void)snprintf(id, sizeof id, "r%d", i);
        lp_vec2 outline[4];
        for (int k = 0; k < 4; k++) outline[k] = place(where, node[row + k / 2][column + (k == 1 || k == 2)]);
        lp_room_def room = lp_room_defaults();
        room.id = id;
        room.level = m.level;
        room.outline = (lp_ring){ outline, 4 };
        OK(lp_room_add(m.scene, &room, NULL, &last_error));
        add_contents(&m, (lp_vec2){ 4 * column + 2, 4 * row + 2 }, i);
    }
    home h = { m.scene, NULL };
    OK(lp_plan_create(h.scene, &h.plan, &last_error));
    return h;
}
