// The card has no walls as such: it gives thicknesses to stretches of its rooms' outlines, and takes others away.
// So each edge is cut wherever anything along it ends, and each piece becomes a wall, a boundary or nothing.
#include "base/sort.h"
#include "formats/houseplan/reader.h"

#include <string.h>

// In cells: how far off an edge a neighbour's edge or an open span may be, and how far a thickness may.
#define ON_EDGE 0.02
#define NEAR_EDGE 0.5

// A stretch that lies along the edge in hand.
typedef struct overlap {
    const lp_stretch *stretch;
    double low, high;
} overlap;

typedef struct cutter {
    lp_card *card;
    lp_space *space;
    lp_boxtree tree;
    LP_ARRAY(overlap) overlaps;
    lp_numbers stops;
    bool has_spans;
    bool *used; // by stretch
} cutter;

// What a piece is: a thickness above 0, or one of these.
#define BARE 0.0
#define OPEN (-1.0)

static void add_stretch(lp_card *card, lp_space *space, const json_t *json, lp_stretch stretch)
{
    stretch.a = lp_card_point(card, space, lp_json_member(json, "a"), "a");
    stretch.b = lp_card_point(card, space, lp_json_member(json, "b"), "b");
    if (!lp_same(stretch.a, stretch.b)) LP_PUSH(&card->arena, &space->stretches, stretch);
}

static void read_span(lp_card *card, lp_space *space, const json_t *json, int32_t index)
{
    (void)index;
    add_stretch(card, space, json, (lp_stretch){ .kind = LP_OPEN_SPAN });
}

static void read_segment(lp_card *card, lp_space *space, const json_t *json, int32_t index)
{
    (void)index;
    add_stretch(card, space, json,
                (lp_stretch){ .kind = LP_THICKNESS, .thickness = lp_card_thickness(card, json, LP_UNSET) });
}

// "mx,my@angle": its middle, and its direction in radians.
static bool parse_key(const char *key, double numbers[3])
{
    for (int i = 0; key && i < 3; i++) {
        size_t length = strspn(key, "-+.0123456789eE");
        json_t *number = json_loadb(key, length, JSON_DECODE_ANY, NULL);
        numbers[i] = json_number_value(number);
        bool read = json_is_number(number) && key[length] == ",@"[i];
        json_decref(number);
        key = read ? key + length + 1 : NULL;
    }
    return key != NULL;
}

// An old entry has only its key. It belongs to the edge, or the part that two edges share, whose middle is
// nearest.
static void place_by_key(lp_card *card, lp_space *space, const double key[3], lp_stretch stretch)
{
    lp_vec2 middle = { key[0] * space->scale.x, key[1] * space->scale.z };
    lp_vec2 direction =
        lp_toward((lp_vec2){ 0 }, (lp_vec2){ cos(key[2]) * space->scale.x, sin(key[2]) * space->scale.z });
    // The middle was rounded to the grid, on both axes.
    lp_card_edges_at(card, space, middle, direction, 1.42 * NEAR_EDGE * space->cell);
    double least = INFINITY;
    LP_EACH (const int32_t, i, space->near) {
        lp_stretch edge = space->stretches.items[*i];
        lp_frame frame = { edge.a, lp_toward(edge.a, edge.b) };
        LP_EACH (const int32_t, j, space->near) {
            double a = lp_to_frame(frame, space->stretches.items[*j].a).x,
                   b = lp_to_frame(frame, space->stretches.items[*j].b).x;
            double low = lp_max(lp_min(a, b), 0), high = lp_min(lp_max(a, b), lp_distance(edge.a, edge.b));
            double miss = lp_distance(lp_from_frame(frame, (low + high) / 2, 0), middle);
            if (high <= low || miss >= least || (*i != *j && miss > space->cell)) continue;
            least = miss;
            stretch.a = lp_from_frame(frame, low, 0);
            stretch.b = lp_from_frame(frame, high, 0);
        }
    }
    if (lp_same(stretch.a, stretch.b))
        space->stray_walls++;
    else
        LP_PUSH(&card->arena, &space->stretches, stretch);
}

static void read_entry(lp_card *card, lp_space *space, const json_t *json, int32_t index)
{
    double key[3];
    if (!parse_key(lp_json_text(json, "key"), key))
        space->stray_walls++;
    else if (lp_json_member(json, "a") && lp_json_member(json, "b"))
        read_segment(card, space, json, index);
    else
        place_by_key(card, space, key,
                     (lp_stretch){ .kind = LP_THICKNESS, .thickness = lp_card_thickness(card, json, LP_UNSET) });
}

static void find_overlaps(cutter *c, const lp_stretch *edge, lp_frame frame, double length)
{
    lp_space *space = c->space;
    lp_arena *arena = &c->card->arena;
    lp_boxtree_find(&c->tree, lp_box_around(edge->a, edge->b, NEAR_EDGE * space->cell), arena, &space->near);
    c->overlaps.count = c->stops.count = 0;
    LP_PUSH(arena, &c->stops, 0);
    LP_PUSH(arena, &c->stops, length);
    LP_EACH (const int32_t, index, space->near) {
        const lp_stretch *other = &space->stretches.items[*index];
        lp_vec2 a = lp_to_frame(frame, other->a), b = lp_to_frame(frame, other->b);
        overlap o = { other, lp_max(lp_min(a.x, b.x), 0), lp_min(lp_max(a.x, b.x), length) };
        if (other == edge || o.high - o.low <= ON_EDGE * space->cell) continue;
        double slope = (b.z - a.z) / (b.x - a.x);
        double off = lp_max(fabs(a.z + slope * (o.low - a.x)), fabs(a.z + slope * (o.high - a.x)));
        if (fabs(slope) > 0.07 || off > (other->kind == LP_THICKNESS ? NEAR_EDGE : ON_EDGE) * space->cell)
            continue;
        LP_PUSH(arena, &c->overlaps, o);
        LP_PUSH(arena, &c->stops, o.low);
        LP_PUSH(arena, &c->stops, o.high);
    }
    lp_sort_distinct(&c->stops, ON_EDGE * space->cell);
}

static bool is_open_to(const lp_space *space, int32_t room, int32_t other)
{
    const json_t *rooms = lp_json_member(space->json, "rooms");
    const json_t *list = lp_json_member(json_array_get(rooms, (size_t)room), "open_to");
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), json_object_get(json_array_get(rooms, (size_t)other), "id")))
            return true;
    return false;
}

// Of two rooms that share a piece, the first speaks for it. Of two thicknesses, the shorter is the more
// particular.
static double classify(cutter *c, const lp_stretch *edge, double middle)
{
    const lp_stretch *thickness = NULL;
    bool shared = false, spanned = false, named = false;
    LP_EACH (const overlap, o, c->overlaps) {
        const lp_stretch *s = o->stretch;
        if (middle < o->low || middle > o->high) continue;
        c->used[s - c->space->stretches.items] = true;
        spanned |= s->kind == LP_OPEN_SPAN;
        if (s->kind == LP_THICKNESS &&
            (!thickness || lp_distance(s->a, s->b) < lp_distance(thickness->a, thickness->b)))
            thickness = s;
        if (s->kind != LP_ROOM_EDGE || s->room == edge->room) continue;
        if (s->room < edge->room) return BARE;
        shared = true;
        named |= is_open_to(c->space, edge->room, s->room) || is_open_to(c->space, s->room, edge->room);
    }
    if (shared && (c->has_spans ? spanned : named)) return OPEN;
    if (thickness && thickness->thickness > 0) return thickness->thickness;
    return lp_card_zero_is_open(c->card, c->space) ? OPEN : BARE;
}

static void add_piece(cutter *c, lp_vec2 from, lp_vec2 to, double what)
{
    if (what == OPEN)
        lp_card_add(c->card, LP_BOUNDARIES,
                    &(lp_boundary_def){ .level = c->space->level, .from = from, .to = to });
    else if (what != BARE)
        lp_card_add_wall(c->card, c->space, from, to, what);
}

static void cut_edge(cutter *c, const lp_stretch *edge)
{
    lp_frame frame = { edge->a, lp_toward(edge->a, edge->b) };
    find_overlaps(c, edge, frame, lp_distance(edge->a, edge->b));
    lp_vec2 from = edge->a;
    double what = BARE;
    for (int32_t i = 1; i < c->stops.count; i++) {
        const double *stop = c->stops.items + i;
        double next = classify(c, edge, (stop[-1] + stop[0]) / 2);
        if (i > 1 && next != what) {
            lp_vec2 to = lp_card_tidy(lp_from_frame(frame, stop[-1], 0));
            add_piece(c, from, to, what);
            from = to;
        }
        what = next;
    }
    add_piece(c, from, edge->b, what);
}

void lp_card_read_walls(lp_card *card, lp_space *space)
{
    int32_t edges = space->stretches.count;
    if (json_array_size(lp_json_member(space->json, "wall_segments")) > 0)
        lp_card_each(card, space, space->json, "wall_segments", read_segment);
    else
        lp_card_each(card, space, space->json, "walls", read_entry);
    int32_t thicknesses = space->stretches.count;
    lp_card_each(card, space, space->json, "open_spans", read_span);
    cutter c = { card, space, .has_spans = space->stretches.count > thicknesses,
                 .used = LP_NEW(&card->arena, bool, space->stretches.count) };
    lp_card_index(card, space, &c.tree);
    for (int32_t i = 0; i < edges && card->status == LP_OK; i++) cut_edge(&c, &space->stretches.items[i]);
    for (int32_t i = edges; i < thicknesses && card->status == LP_OK; i++) space->stray_walls += !c.used[i];
    if (space->stray_walls)
        lp_tell(card->notices, LP_NOTICE_SKIPPED,
                "%d wall thickness%s in \"%s\" with an unreadable key or on no room's outline, as the card does",
                space->stray_walls, space->stray_walls == 1 ? "" : "es", space->id);
}
