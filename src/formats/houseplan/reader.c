#include "formats/houseplan/reader.h"

#include "scene/assume.h"

#include <stdio.h>
#include <string.h>

double lp_card_number(lp_card *card, const json_t *object, const char *key, double fallback)
{
    const json_t *value = lp_json_member(object, key);
    if (json_is_number(value)) return json_number_value(value);
    if (!value && lp_is_set(fallback)) return fallback;
    LP_CARD_REFUSE(card, "%s: it is %s; give a number", key, value ? "not a number" : "missing");
    return 0;
}

lp_vec2 lp_card_tidy(lp_vec2 p)
{
    return (lp_vec2){ round(p.x * 1e6) / 1e6, round(p.z * 1e6) / 1e6 };
}

double lp_card_thickness(lp_card *card, const json_t *object, double fallback)
{
    double cm = lp_card_number(card, object, "cm", fallback);
    if (cm < 0 || cm > 1000) LP_CARD_REFUSE(card, "cm: %g is out of range; give 0 to 1000", cm);
    return cm / 100;
}

bool lp_card_zero_is_open(const lp_card *card, const lp_space *space)
{
    const char *style = lp_json_text(space->json, "zero_wall_style");
    return style ? strcmp(style, "solid") != 0 : card->model >= 9;
}

static lp_vec2 to_metres(lp_card *card, const lp_space *space, double x, double y, const char *key)
{
    lp_vec2 p = lp_card_tidy((lp_vec2){ x * space->scale.x, y * space->scale.z });
    if (fabs(p.x) <= LP_FURTHEST && fabs(p.z) <= LP_FURTHEST) return p;
    LP_CARD_REFUSE(card, "%s: [%g, %g] is far out of range; move it back to the plan", key, x, y);
    return (lp_vec2){ 0 };
}

lp_vec2 lp_card_point(lp_card *card, const lp_space *space, const json_t *point, const char *key)
{
    const json_t *x = json_array_get(point, 0), *y = json_array_get(point, 1);
    if (!json_is_number(x) || !json_is_number(y))
        LP_CARD_REFUSE(card, "%s: a point is missing or not two numbers; give [x, y]", key);
    return to_metres(card, space, json_number_value(x), json_number_value(y), key);
}

lp_vec2 lp_card_xy(lp_card *card, const lp_space *space, const json_t *object)
{
    double x = lp_card_number(card, object, "x", LP_UNSET);
    return to_metres(card, space, x, lp_card_number(card, object, "y", LP_UNSET), "x, y");
}

const char *lp_card_join(lp_card *card, const char *first, const char *second, const char *third)
{
    size_t size = strlen(first) + strlen(second) + strlen(third) + 1;
    char *joined = LP_NEW(&card->arena, char, size);
    return joined && snprintf(joined, size, "%s%s%s", first, second, third) > 0 ? joined : first;
}

const char *lp_card_id(lp_card *card, const lp_space *space, lp_kind kind, const char *id)
{
    const void *holder = lp_item_get(card->scene, kind, lp_item_find(card->scene, kind, id));
    return holder && lp_def_level(holder)->slot != space->level.slot ? lp_card_join(card, space->id, "/", id) : id;
}

static bool healthy(lp_card *card)
{
    if (card->arena.failed && card->status == LP_OK) card->status = LP_OUT_OF_MEMORY(card->error);
    return card->status == LP_OK;
}

void lp_card_add(lp_card *card, lp_kind kind, void *def)
{
    lp_handle item;
    if (!healthy(card)) return;
    lp_assume(card->scene, kind, -1, def);
    card->status = lp_item_add(card->scene, kind, def, &item, card->error);
}

void lp_card_add_wall(lp_card *card, const lp_space *space, lp_vec2 from, lp_vec2 to, double thickness)
{
    lp_wall_def wall = lp_wall_defaults();
    wall.level = space->level;
    wall.from = from;
    wall.to = to;
    wall.thickness = thickness;
    lp_card_add(card, LP_WALLS, &wall);
}

void lp_card_each(lp_card *card, lp_space *space, const json_t *owner, const char *key, lp_card_part *read)
{
    const json_t *list = lp_json_member(owner, key);
    if (list && !json_is_array(list)) LP_CARD_REFUSE(card, "%s: it is not a list; export the plan again", key);
    for (size_t i = 0; healthy(card) && i < json_array_size(list); i++) {
        const json_t *element = json_array_get(list, i);
        if (json_is_object(element))
            read(card, space, element, (int32_t)i);
        else
            LP_CARD_REFUSE(card, "it is not an object; export the plan again");
        if (healthy(card)) continue;
        const char *id = lp_json_text(element, "id");
        lp_error_prefix(card->error, "%s[%zu]%s%.80s%s: ", key, i, id ? " \"" : "", id ? id : "", id ? "\"" : "");
    }
}

void lp_card_index(lp_card *card, const lp_space *space, lp_boxtree *tree)
{
    lp_box *boxes = LP_NEW(&card->arena, lp_box, space->stretches.count);
    for (int32_t i = 0; boxes && i < space->stretches.count; i++)
        boxes[i] = lp_box_around(space->stretches.items[i].a, space->stretches.items[i].b, 0);
    if (boxes) lp_boxtree_build(tree, &card->arena, boxes, space->stretches.count);
    lp_arena_release(&card->arena, boxes);
    healthy(card);
}

void lp_card_edges_at(lp_card *card, lp_space *space, lp_vec2 p, lp_vec2 direction, double tolerance)
{
    const double parallel = 0.07; // the sine of 4 degrees
    lp_boxtree_find(&space->edges, lp_box_around(p, p, tolerance), &card->arena, &space->near);
    int32_t kept = 0;
    LP_EACH (const int32_t, index, space->near) {
        const lp_stretch *edge = &space->stretches.items[*index];
        if (lp_segment_distance2(p, edge->a, edge->b) <= tolerance * tolerance &&
            fabs(lp_cross(lp_toward(edge->a, edge->b), direction)) < parallel)
            space->near.items[kept++] = *index;
    }
    space->near.count = kept;
}
