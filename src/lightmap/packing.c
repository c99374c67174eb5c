// Packs the charts into an atlas in shelves, from the tallest down. The order is part of the .lumen format, which
// does not store their places.
#include "base/sort.h"
#include "lightmap/world.h"

enum { LONGEST_SIDE = 16384 };

static int32_t room_for(const lp_chart *chart, int axis)
{
    return chart->size[axis] + 2 * lp_chart_border(chart, axis);
}

bool lp_world_pack(lp_world *world)
{
    lp_keyed_list order = { 0 };
    double area = 0, longest = 1;
    for (int32_t i = 0; i < world->facts.face_count; i++) {
        const lp_chart *chart = &world->fine_charts[i];
        if (!chart->lit) continue;
        area += (double)room_for(chart, 0) * room_for(chart, 1);
        longest = lp_max(longest, lp_max(room_for(chart, 0), room_for(chart, 1)));
        LP_PUSH(&world->arena, &order,
                (lp_keyed){ ~((uint64_t)room_for(chart, 1) << 32 | (uint32_t)room_for(chart, 0)), i });
    }
    if (world->arena.failed || !lp_sort(&world->arena, order.items, order.count)) return false;
    int32_t width = 64, x = 0, y = 0, shelf = 0;
    while (width <= LONGEST_SIDE && (width < longest || (double)width * width < area)) width *= 2;
    for (int32_t i = 0; i < order.count && width <= LONGEST_SIDE && y <= LONGEST_SIDE; i++) {
        lp_chart *chart = &world->fine_charts[order.items[i].value];
        if (x + room_for(chart, 0) > width) {
            y += shelf;
            x = shelf = 0;
        }
        chart->place[0] = (uint16_t)(x + lp_chart_border(chart, 0));
        chart->place[1] = (uint16_t)(y + lp_chart_border(chart, 1));
        x += room_for(chart, 0);
        shelf = lp_max_int(shelf, room_for(chart, 1));
    }
    bool fits = width <= LONGEST_SIDE && y + shelf <= LONGEST_SIDE;
    world->atlas[0] = fits ? width : 0;
    world->atlas[1] = fits ? lp_max_int(y + shelf, 1) : 0;
    lp_arena_release(&world->arena, order.items);
    return true;
}
