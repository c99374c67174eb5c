#include "cli/commands.h"

enum { NAME_WIDTH = 28 };

// Counts the items of a kind that are on a level.
#define COUNT_ON(kind, scene, on, total)                           \
    for (lp_##kind##_id id = { 0 }; lp_##kind##_next(scene, &id);) \
    (total) += lp_##kind##_get(scene, id)->level.slot == (on).slot

static void print_lamps(const building *b, lp_level_id level)
{
    for (lp_light_id id = { 0 }; lp_light_next(b->scene, &id);) {
        const lp_light_def *light = lp_light_get(b->scene, id);
        const lp_region *region = lp_plan_region(b->plan, id);
        if (region->level.slot != level.slot) continue;
        printf("  %-5s ", light->kind == LP_SPOT ? "spot" : "lamp");
        print_padded(stdout, light->id, NAME_WIDTH);
        printf(" %8.0f lm  at %g, %g, %g  %s", light->lumens, light->position.x, light->position.y,
               light->position.z,
               region->in_wall ? "in a wall"
               : light->on     ? "on"
                               : "off");
        if (light->on && light->brightness < 1) printf(" at %.0f%%", 100 * light->brightness);
        putchar('\n');
    }
}

static void print_level(const building *b, lp_level_id level)
{
    const lp_level_def *def = lp_level_get(b->scene, level);
    int walls = 0, openings = 0, boundaries = 0, bodies = 0, zones = 0;
    COUNT_ON(wall, b->scene, level, walls);
    COUNT_ON(opening, b->scene, level, openings);
    COUNT_ON(boundary, b->scene, level, boundaries);
    COUNT_ON(body, b->scene, level, bodies);
    COUNT_ON(zone, b->scene, level, zones);
    printf("Level ");
    print_padded(stdout, def->id, 0);
    printf(": floor at %g m, %g m high\n  walls %d, openings %d, open boundaries %d, bodies %d, zones %d\n",
           def->elevation, def->height, walls, openings, boundaries, bodies, zones);
    for (lp_room_id id = { 0 }; lp_room_next(b->scene, &id);) {
        const lp_room_def *room = lp_room_get(b->scene, id);
        if (room->level.slot != level.slot) continue;
        printf("  room  ");
        print_padded(stdout, room->id, NAME_WIDTH);
        printf(" %8.2f m2  ", lp_room_outline_area(room));
        print_padded(stdout, room->name ? room->name : "", 0);
        putchar('\n');
    }
    print_lamps(b, level);
}

int run_check(building *b)
{
    lp_scene_assumptions(b->scene, &b->notices);
    lp_plan_warnings(b->plan, &b->notices);
    if (b->options->json || b->options->output) {
        const lp_names notices[3] = { as_names(&b->told[0]), as_names(&b->told[1]), as_names(&b->told[2]) };
        lp_bytes bytes;
        return deliver(b, lp_inventory_json(b->scene, notices, &bytes, &b->error), &bytes, b->options->output);
    }
    for (lp_level_id level = { 0 }; lp_level_next(b->scene, &level);) print_level(b, level);
    for (int kind = 0; kind < 3; kind++) list_notices(b, kind);
    return EXIT_DONE;
}
