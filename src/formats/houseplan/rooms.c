#include "formats/houseplan/reader.h"

static lp_ring read_outline(lp_card *card, const lp_space *space, const json_t *room)
{
    const json_t *poly = lp_json_member(room, "poly");
    int count = poly ? (int)json_array_size(poly) : 4;
    lp_vec2 *points = LP_NEW(&card->arena, lp_vec2, count);
    if (!points) return (lp_ring){ 0 };
    for (int i = 0; poly && i < count; i++)
        points[i] = lp_card_point(card, space, json_array_get(poly, (size_t)i), "poly");
    if (!poly) {
        points[0] = lp_card_xy(card, space, room);
        points[2].x = points[0].x + lp_card_number(card, room, "w", LP_UNSET) * space->scale.x;
        points[2].z = points[0].z + lp_card_number(card, room, "h", LP_UNSET) * space->scale.z;
        points[1] = (lp_vec2){ points[2].x, points[0].z };
        points[3] = (lp_vec2){ points[0].x, points[2].z };
    }
    return (lp_ring){ points, count };
}

static bool glows(const lp_space *space, const json_t *room)
{
    const json_t *own = lp_json_member(room, "settings"), *shared = lp_json_member(space->json, "settings");
    if (lp_json_member(own, "glow")) return json_is_true(lp_json_member(own, "glow"));
    if (lp_json_says(own, "fill_mode", "glow")) return true;
    return lp_json_member(shared, "glow_enabled") ? json_is_true(lp_json_member(shared, "glow_enabled"))
                                                  : lp_json_says(shared, "fill_mode", "glow");
}

static void read_room(lp_card *card, lp_space *space, const json_t *json, int32_t index)
{
    lp_room_def room = lp_room_defaults();
    room.id = lp_card_id(card, space, LP_ROOMS, lp_json_text(json, "id"));
    room.level = space->level;
    room.name = lp_json_text(json, "name");
    room.outline = read_outline(card, space, json);
    room.glow = !space->has_glow || glows(space, json);
    lp_card_add(card, LP_ROOMS, &room);
    for (int i = 0; i < room.outline.count; i++) {
        lp_stretch edge = { room.outline.points[i], room.outline.points[(i + 1) % room.outline.count],
                            LP_ROOM_EDGE, index, 0 };
        if (!lp_same(edge.a, edge.b)) LP_PUSH(&card->arena, &space->stretches, edge);
    }
}

void lp_card_read_rooms(lp_card *card, lp_space *space)
{
    // Someone who asks for a lit plan of a space where the card shows no light at all wants to see it.
    const json_t *rooms = lp_json_member(space->json, "rooms");
    for (size_t i = 0; i < json_array_size(rooms); i++) space->has_glow |= glows(space, json_array_get(rooms, i));
    if (!space->has_glow && json_array_size(rooms) > 0)
        lp_tell(card->notices, LP_NOTICE_SKIPPED, "the setting that turns glow off in all of \"%s\"", space->id);
    lp_card_each(card, space, space->json, "rooms", read_room);
    if (card->status == LP_OK) lp_card_index(card, space, &space->edges);
}
