#include "base/hash.h"
#include "bench.h"

static void add_side(lp_scene *scene, lp_level_id level, lp_vec2 from, lp_vec2 to, bool outer, uint64_t *stream)
{
    lp_wall_def wall = { NULL, level, from, to, outer ? 0.3 : 0.15, LP_UNSET, LP_UNSET, .arc = 0 };
    lp_opening_def opening = lp_opening_defaults();
    opening.level = level;
    opening.kind = outer ? LP_WINDOW : LP_DOOR;
    opening.at = lp_mix(from, to, 0.25 * (1 + floorf(3 * lp_random(stream))));
    MUST(lp_wall_add(scene, &wall, NULL, &fault));
    MUST(lp_opening_add(scene, &opening, NULL, &fault));
}

static void add_room(lp_scene *scene, lp_level_id level, const lp_vec2 corners[4], int number, uint64_t *stream)
{
    char id[32];
    lp_room_def room = lp_room_defaults();
    room.id = id;
    room.level = level;
    room.outline = (lp_ring){ corners, 4 };
    (void)snprintf(id, sizeof id, "room-%d", number);
    MUST(lp_room_add(scene, &room, NULL, &fault));
    for (int i = 0; i < 5; i++) {
        lp_light_def lamp = lp_light_defaults();
        lamp.id = id;
        lamp.position.x = corners[0].x + floorf(30 + 340 * lp_random(stream)) / 100.0;
        lamp.position.y = 2.3;
        lamp.position.z = corners[0].z + floorf(30 + 290 * lp_random(stream)) / 100.0;
        (void)snprintf(id, sizeof id, "lamp-%d-%d", number, i);
        MUST(lp_light_add(scene, &lamp, NULL, &fault));
    }
}

void write_rooms(const char *path, int columns, int rows)
{
    lp_scene *scene;
    lp_level_id level;
    uint64_t stream = 1;
    MUST(lp_scene_create(NULL, &scene));
    MUST(lp_level_add(scene, &(lp_level_def){ .id = "ground", .height = 2.6 }, &level, &fault));
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            double x = 4.0 * column, z = 3.5 * row;
            const lp_vec2 corners[4] = { { x, z }, { x + 4, z }, { x + 4, z + 3.5 }, { x, z + 3.5 } };
            if (column < columns) add_side(scene, level, corners[0], corners[1], row == 0 || row == rows, &stream);
            if (row < rows)
                add_side(scene, level, corners[0], corners[3], column == 0 || column == columns, &stream);
            if (column < columns && row < rows) add_room(scene, level, corners, row * columns + column, &stream);
        }
    }
    MUST(lp_scene_save(scene, path, &fault));
    lp_scene_destroy(scene);
}
