// What stands free of the rooms' outlines: partitions, unfinished walls and columns.
#include "formats/houseplan/reader.h"

#include <string.h>

enum { CIRCLE_SIDES = 96 };

static void add_body(lp_card *card, const lp_space *space, const char *id, lp_vec2 *points, int count)
{
    for (int i = 0; i < count; i++) points[i] = lp_card_tidy(points[i]);
    lp_body_def body = lp_body_defaults();
    body.id = lp_card_id(card, space, LP_BODIES, id);
    body.level = space->level;
    body.outline = (lp_ring){ points, count };
    lp_card_add(card, LP_BODIES, &body);
}

// In the card only an opening that a partition hosts cuts it; here an opening cuts every wall that it is in.
static bool would_be_cut(const lp_space *space, const char *id, lp_frame frame, double length, double half)
{
    const double thickest_wall = 1.0;
    bool cut = false;
    LP_EACH (const lp_doorway, doorway, space->doorways) {
        if (id && doorway->partition && strcmp(id, doorway->partition) == 0) return false;
        lp_vec2 at = lp_to_frame(frame, doorway->at);
        cut |= fabs(lp_dot(doorway->direction, frame.axis)) > 0.9 && fabs(at.z) < half + thickest_wall / 2 &&
               fabs(at.x - length / 2) < (length + doorway->width) / 2;
    }
    return cut;
}

// It is a wall, so that it is mitred to the next; and a body too, where that must keep it whole.
static void add_partition(lp_card *card, const lp_space *space, const char *id, lp_vec2 from, lp_vec2 to,
                          double thickness)
{
    if (lp_same(from, to) || (thickness == 0 && lp_card_zero_is_open(card, space))) return;
    lp_card_add_wall(card, space, from, to, thickness);
    lp_frame frame = { from, lp_toward(from, to) };
    double length = lp_distance(from, to), half = thickness / 2;
    if (thickness == 0 || !would_be_cut(space, id, frame, length, half)) return;
    lp_vec2 corners[4] = { lp_from_frame(frame, 0, -half), lp_from_frame(frame, length, -half),
                           lp_from_frame(frame, length, half), lp_from_frame(frame, 0, half) };
    add_body(card, space, NULL, corners, 4);
}

static void read_partition(lp_card *card, lp_space *space, const json_t *json, int32_t index)
{
    (void)index;
    lp_vec2 from = lp_card_point(card, space, lp_json_member(json, "a"), "a");
    lp_vec2 to = lp_card_point(card, space, lp_json_member(json, "b"), "b");
    add_partition(card, space, lp_json_text(json, "id"), from, to, lp_card_thickness(card, json, LP_UNSET));
}

static void read_draft(lp_card *card, lp_space *space, const json_t *json, int32_t index)
{
    (void)index;
    const json_t *points = lp_json_member(json, "points"), *legs = lp_json_member(json, "segments");
    for (size_t i = 1; i < json_array_size(points); i++) {
        lp_vec2 from = lp_card_point(card, space, json_array_get(points, i - 1), "points");
        lp_vec2 to = lp_card_point(card, space, json_array_get(points, i), "points");
        add_partition(card, space, NULL, from, to, lp_card_thickness(card, json_array_get(legs, i - 1), 15));
    }
}

static void read_column(lp_card *card, lp_space *space, const json_t *json, int32_t index)
{
    (void)index;
    bool round = lp_json_says(json, "shape", "circle");
    int sides = round ? CIRCLE_SIDES : 4;
    lp_vec2 centre = lp_card_point(card, space, lp_json_member(json, "center"), "center"), points[CIRCLE_SIDES];
    double radius = lp_card_thickness(card, json, LP_UNSET) / (round ? 2 : sqrt(2));
    double start = round ? 0 : (45 + lp_card_number(card, json, "angle", 0)) * LP_DEGREE;
    for (int i = 0; i < sides; i++) {
        double angle = start + 2 * LP_PI * i / sides;
        points[i] = lp_along(centre, (lp_vec2){ cos(angle), sin(angle) }, radius);
    }
    add_body(card, space, lp_json_text(json, "id"), points, sides);
}

void lp_card_read_bodies(lp_card *card, lp_space *space)
{
    lp_card_each(card, space, space->json, "partitions", read_partition);
    lp_card_each(card, space, space->json, "room_drafts", read_draft);
    lp_card_each(card, space, space->json, "wall_columns", read_column);

    int ornaments = (int)(json_array_size(lp_json_member(space->json, "decor")) +
                          json_array_size(lp_json_member(space->json, "stairs")));
    if (ornaments)
        lp_tell(card->notices, LP_NOTICE_SKIPPED,
                "%d drawing%s of decor, furniture or stairs in \"%s\", which have no height", ornaments,
                lp_plural(ornaments), space->id);
}
