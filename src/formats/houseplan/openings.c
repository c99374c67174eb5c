#include "formats/houseplan/reader.h"

static const json_t *with_id(const json_t *list, const json_t *id)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_object_get(json_array_get(list, i), "id"), id)) return json_array_get(list, i);
    return NULL;
}

// A partition's opening is where its host says, and is gone if its host is.
static bool place_on_partition(lp_card *card, lp_space *space, const json_t *host, lp_doorway *out)
{
    const json_t *partition = with_id(lp_json_member(space->json, "partitions"), lp_json_member(host, "id"));
    if (!partition) return false;
    lp_vec2 a = lp_card_point(card, space, lp_json_member(partition, "a"), "host.a");
    lp_vec2 b = lp_card_point(card, space, lp_json_member(partition, "b"), "host.b");
    if (lp_same(a, b) || (lp_card_thickness(card, partition, LP_UNSET) == 0 && lp_card_zero_is_open(card, space)))
        return false;
    out->at = lp_card_tidy(lp_mix(a, b, lp_clamp(lp_card_number(card, host, "t", LP_UNSET), 0, 1)));
    out->direction = lp_toward(a, b);
    out->partition = lp_json_text(partition, "id");
    return true;
}

// Moves the centre onto a room's edge that runs its way. False if there is none.
static bool settle_on_edge(lp_card *card, lp_space *space, lp_doorway *doorway)
{
    lp_card_edges_at(card, space, doorway->at, doorway->direction, lp_max(0.04 * space->cell, 0.02));
    if (space->near.count == 0) return false;
    const lp_stretch *edge = &space->stretches.items[space->near.items[0]];
    lp_frame frame = { edge->a, lp_toward(edge->a, edge->b) };
    doorway->at = lp_card_tidy(
        lp_from_frame(frame, lp_clamp(lp_to_frame(frame, doorway->at).x, 0, lp_distance(edge->a, edge->b)), 0));
    return true;
}

static bool place(lp_card *card, lp_space *space, const json_t *json, lp_doorway *out)
{
    const json_t *host = lp_json_member(json, "host");
    out->width = round(lp_card_number(card, json, "length", LP_UNSET) * space->scale.x * 1e6) / 1e6;
    if (lp_json_says(host, "kind", "partition")) return place_on_partition(card, space, host, out);
    double angle = lp_card_number(card, json, "angle", 0) * LP_DEGREE;
    out->at = lp_card_xy(card, space, json);
    out->direction = (lp_vec2){ cos(angle), sin(angle) };
    return settle_on_edge(card, space, out);
}

// `features` says how it is set by hand, and `sensor` which entity overrides that.
static void read_state(const json_t *features, const json_t *sensor, lp_opening_def *opening)
{
    if (lp_json_text(sensor, "contact")) {
        opening->entity = lp_json_text(sensor, "contact");
        opening->invert = json_is_true(lp_json_member(sensor, "invert"));
    } else if (lp_json_says(features, "manual", "open")) {
        opening->open = 1;
    } else if (lp_json_says(features, "manual", "closed") && opening->kind != LP_WINDOW) {
        opening->open = 0;
    }
}

// A window whose leaves open or are shaded one by one becomes a window for each.
static bool add_leaves(lp_card *card, lp_space *space, const json_t *leaves, const lp_doorway *doorway,
                       const lp_opening_def *whole)
{
    size_t count = json_array_size(leaves);
    bool particular = false;
    for (size_t i = 0; i < count; i++) {
        const json_t *leaf = json_array_get(leaves, i);
        particular |= lp_json_text(leaf, "contact") || lp_json_says(leaf, "manual", "open") ||
                      json_is_true(lp_json_member(lp_json_member(leaf, "shade"), "enabled"));
    }
    for (size_t i = 0; particular && i < count; i++) {
        const json_t *leaf = json_array_get(leaves, i), *shade = lp_json_member(leaf, "shade");
        lp_opening_def part = *whole;
        lp_doorway there = *doorway;
        part.width = whole->width / (double)count;
        there.at = lp_along(doorway->at, doorway->direction, ((double)i + 0.5) * part.width - whole->width / 2);
        if (!doorway->partition && !settle_on_edge(card, space, &there)) continue;
        part.at = there.at;
        if (count > 1)
            part.id = whole->id && lp_json_text(leaf, "id")
                          ? lp_card_join(card, whole->id, "/", lp_json_text(leaf, "id"))
                          : NULL;
        read_state(leaf, leaf, &part);
        if (json_is_true(lp_json_member(shade, "enabled")))
            part.blind =
                (lp_blind){ 0, !lp_json_text(shade, "contact") && lp_json_says(shade, "manual", "closed"),
                            lp_json_text(shade, "contact"), json_is_true(lp_json_member(shade, "invert")) };
        lp_card_add(card, LP_OPENINGS, &part);
    }
    return particular;
}

static void read_opening(lp_card *card, lp_space *space, const json_t *json, int32_t index)
{
    (void)index;
    static const char *const kinds[] = {
        [LP_DOOR] = "door", [LP_GATE] = "gate", [LP_PASSAGE] = "passage", [LP_WINDOW] = "window"
    };
    lp_opening_def opening = lp_opening_defaults();
    lp_doorway doorway = { 0 };
    int kind = 0;
    while (kind < LP_COUNT(kinds) && !lp_json_says(json, "type", kinds[kind])) kind++;
    if (!place(card, space, json, &doorway) || kind == LP_COUNT(kinds)) {
        lp_roll_add(&space->stray_openings, lp_json_text(json, "id") ? lp_json_text(json, "id") : "(no id)");
        return;
    }
    LP_PUSH(&card->arena, &space->doorways, doorway);
    opening.id = lp_card_id(card, space, LP_OPENINGS, lp_json_text(json, "id"));
    opening.level = space->level;
    opening.kind = (lp_opening_kind)kind;
    opening.at = doorway.at;
    opening.width = doorway.width;
    opening.assumed = LP_ASSUMED_SILL | LP_ASSUMED_HEIGHT;
    const json_t *features = lp_json_member(json, "opening_features");
    if (opening.kind != LP_PASSAGE) read_state(features, json, &opening);
    if (opening.kind <= LP_GATE && json_is_true(lp_json_member(json, "light_transparent")))
        opening.material = "glass";
    if (opening.kind == LP_DOOR) {
        // The card hinges a door at the start of its own direction, and swings it to the left on the page.
        bool reversed = fabs(doorway.direction.x) > 1e-3 ? doorway.direction.x < 0 : doorway.direction.z < 0;
        opening.hinge = json_is_true(lp_json_member(json, "flip_h")) != reversed ? LP_HINGE_END : LP_HINGE_START;
        opening.swing = json_is_true(lp_json_member(json, "flip_v")) != reversed ? LP_SWING_RIGHT : LP_SWING_LEFT;
    }
    if (opening.kind != LP_WINDOW ||
        !add_leaves(card, space, lp_json_member(features, "leaves"), &doorway, &opening))
        lp_card_add(card, LP_OPENINGS, &opening);
}

void lp_card_read_openings(lp_card *card, lp_space *space)
{
    lp_card_each(card, space, space->json, "openings", read_opening);
    if (space->stray_openings.count && card->status == LP_OK)
        lp_tell(card->notices, LP_NOTICE_SKIPPED,
                "openings in \"%s\" that are on no wall or of an unknown type: %s", space->id,
                lp_roll_text(&space->stray_openings));
}
