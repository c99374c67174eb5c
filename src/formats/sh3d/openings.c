// Nothing in the file tells a door from a window, or says which wall it is in. The model tells the first, and the
// piece's box the second.
#include "base/sort.h"
#include "formats/sh3d/piece.h"
#include "plan/skeleton.h"

#include <glib.h>

// In metres: the highest threshold and the lowest lintel of what is walked through; how much of a wall a piece
// must take up to cut it; and how far short of a wall's face a piece may stop and still go through.
#define STEP 0.3
#define LINTEL 1.6
#define BITE 0.02
#define SHORT 0.005

// How far a shut leaf may stand out from its wall.
#define PROUD 0.08

enum { LOOKS = 9 };

// What is seen through the opening from the front.
typedef struct survey {
    bool glazed, moves;
    int blocked;          // of LOOKS by LOOKS
    double leaf;          // how far forward the middle of what blocks them is
    const char *material; // of that
} survey;

// How far forward a triangle is where it covers p; NAN if it does not.
static double depth_at(const lp_vec3 *corners, lp_vec2 p)
{
    double weights[3], sum = 0, depth = 0;
    for (int k = 0; k < 3; k++) {
        lp_vec3 a = corners[(k + 1) % 3], b = corners[(k + 2) % 3];
        sum += weights[k] = lp_cross((lp_vec2){ a.x - p.x, a.y - p.z }, (lp_vec2){ b.x - p.x, b.y - p.z });
        depth += weights[k] * corners[k].z;
    }
    return sum != 0 && weights[0] * sum >= 0 && weights[1] * sum >= 0 && weights[2] * sum >= 0 ? depth / sum : NAN;
}

// A leaf that stands ajar is mostly outside the wall, and blocks nothing there.
static survey look_through(lp_piece *piece, const lp_cut_out *cut)
{
    const lp_box front = cut->front;
    survey s = { .leaf = 0 };
    LP_EACH (const lp_piece_part, part, piece->parts) {
        s.glazed |= part->pane && part->count > 0;
        s.moves |= part->group->moves;
    }
    lp_numbers middles = { 0 };
    for (int i = 0; i < LOOKS * LOOKS && !s.glazed; i++) {
        int row = i / LOOKS;
        lp_vec2 p = { front.min.x + (front.max.x - front.min.x) * (i % LOOKS + 1.513) / (LOOKS + 2),
                      front.min.z + (front.max.z - front.min.z) * (row + 1.507) / (LOOKS + 2) };
        double back = INFINITY, forward = -INFINITY;
        LP_EACH (const lp_piece_part, part, piece->parts) {
            for (int32_t k = 0; k < part->count; k += 3) {
                double depth = depth_at(part->corners + k, p);
                if (!(depth > cut->faces[0] - PROUD && depth < cut->faces[1] + PROUD)) continue;
                if (depth > forward && i <= LOOKS * LOOKS / 2) s.material = part->material;
                back = lp_min(back, depth);
                forward = lp_max(forward, depth);
            }
        }
        // A leaf that is a single face has the scene's own just behind it.
        if (back <= forward)
            LP_PUSH(&piece->arena, &middles, (back + forward) / 2 - (forward - back < 0.001 ? 0.001 : 0));
    }
    s.blocked = middles.count;
    lp_sort_distinct(&middles, -1);
    if (middles.count > 0) s.leaf = middles.items[middles.count / 2];
    return s;
}

static bool is_called(const lp_piece *piece, const char *word)
{
    bool found = false;
    for (int i = 0; i < 2; i++) {
        const char *text = lp_attribute(piece->element, i ? "catalogId" : "name");
        char *lower = text ? g_ascii_strdown(text, -1) : NULL;
        found |= lower && strstr(lower, word);
        g_free(lower);
    }
    return found;
}

// Also marks the parts that go when the opening is not as the model has it.
static lp_opening_def classify(lp_piece *piece, const survey *s)
{
    lp_opening_def def = lp_opening_defaults();
    bool walked = piece->bottom - piece->level->elevation <= STEP && piece->size.y >= LINTEL;
    bool clear = !s->glazed && s->blocked < LOOKS * LOOKS / 2;
    if (piece->model->fault) {
        def.kind = !walked || is_called(piece, "window") ? LP_WINDOW
                   : is_called(piece, "frame")           ? LP_PASSAGE
                                                         : LP_DOOR;
        def.open = def.kind == LP_PASSAGE || (def.kind == LP_DOOR && is_called(piece, "open"));
        return def;
    }
    def.model = piece->id;
    def.open = clear;
    if (s->glazed) def.kind = walked && is_called(piece, "door") ? LP_DOOR : LP_WINDOW;
    if (clear) def.kind = !walked ? LP_WINDOW : s->moves ? LP_DOOR : LP_PASSAGE;
    def.material = s->glazed ? "glass" : clear ? NULL : s->material;
    LP_EACH (lp_piece_part, part, piece->parts)
        if (part->group->moves || (!s->moves && !clear && !s->glazed))
            part->pose = clear ? LP_POSE_OPEN : LP_POSE_SHUT;
    return def;
}

// A stretch of wall that a piece goes through.
typedef struct host {
    const lp_wall_def *wall;
    lp_frame frame; // at the middle of the cut, on the wall's axis
    double width, overlap;
} host;

static bool overlaps_in_height(const lp_scene *scene, const lp_wall_def *wall, double bottom, double top)
{
    const lp_level_def *level = lp_level_get(scene, wall->level);
    double wall_top = lp_max(wall->height, wall->height_end);
    return top > level->elevation - level->slab + BITE &&
           bottom < level->elevation + (wall->through_ceiling ? wall_top : lp_min(wall_top, level->height)) - BITE;
}

static host try_chord(const lp_piece *piece, const lp_wall_def *wall, int32_t chord, lp_vec2 centre, double width)
{
    int32_t chords = lp_wall_chords(wall);
    lp_vec2 a = lp_wall_point(wall, (double)chord / chords), b = lp_wall_point(wall, (chord + 1.0) / chords);
    lp_frame frame = { a, lp_toward(a, b) };
    lp_vec2 at = lp_to_frame(frame, centre);
    double cosine = fabs(lp_dot(frame.axis, piece->on_plan.axis)), half = wall->thickness / 2,
           reach = piece->size.z / 2, length = lp_distance(a, b);
    double low = lp_max(at.x - width / 2, 0), high = lp_min(at.x + width / 2, length);
    bool deepened = lp_home_flag(piece->element, "wallCutOutOnBothSides", false) &&
                    cosine >= cos((chords > 1 ? 10 : 1) * LP_DEGREE);
    bool through = deepened ? fabs(at.z) < reach + half : fabs(at.z) + half <= reach + SHORT;
    if (cosine < cos(20 * LP_DEGREE) || high - low < BITE || !through) return (host){ .overlap = 0 };
    // The chord that has the piece's centre takes the whole of it.
    bool central = at.x >= 0 && at.x <= length;
    frame.origin = lp_from_frame(frame, central ? at.x : (low + high) / 2, 0);
    return (host){ wall, frame, central ? width : high - low, high - low + (central ? width : 0) };
}

// An opening cuts the walls that continue its own, and those that lie against it.
static bool is_cut_by(const host *h, const host *other)
{
    return h->wall->level.slot == other->wall->level.slot &&
           fabs(lp_to_frame(other->frame, h->frame.origin).z) <=
               (h->wall->thickness + other->wall->thickness) / 2 + LP_ASTRAY;
}

static void add_opening(lp_home *h, const lp_piece *piece, const host *place, lp_opening_def def, const survey *s,
                        lp_box front)
{
    const lp_level_def *level = lp_level_get(h->scene, place->wall->level);
    double centre = piece->placement.origin.y - level->elevation;
    def.id = lp_home_free_id(h, LP_OPENINGS, piece->id);
    def.level = place->wall->level;
    def.at = lp_tidy_point(place->frame.origin);
    def.width = lp_to_micrometre(place->width);
    def.sill = lp_to_micrometre(centre + front.min.z);
    def.height = lp_to_micrometre(front.max.z - front.min.z);
    if (!def.model) {
        def.height = lp_to_micrometre(def.height + lp_min(def.sill, 0));
        def.sill = lp_max(def.sill, 0);
        if (def.height <= 0 || lp_reaches_ceiling(level, def.sill)) return;
    }
    // The scene's own leaf lies inside the model's, where it shows only in the cracks around that.
    lp_vec2 axis = place->frame.axis,
            leaf = lp_on_plan(lp_place_point(&piece->placement, (lp_vec3){ 0, 0, s->leaf }));
    double sign = (fabs(axis.x) > 1e-3 ? axis.x : axis.z) < 0 ? -1 : 1;
    if (s->blocked > 0 && def.open == 0)
        def.leaf_offset = lp_to_micrometre(lp_clamp(sign * lp_to_frame(place->frame, leaf).z, -25, 25));
    lp_home_check(h, piece->element, lp_opening_add(h->scene, &def, NULL, h->error));
}

static lp_cut_out cut_out_of(const lp_piece *piece, const host *place, lp_box front)
{
    double axis = lp_to_frame(piece->on_plan, place->frame.origin).z, half = place->wall->thickness / 2;
    bool along = lp_dot(place->frame.axis, piece->on_plan.axis) > 0;
    return (lp_cut_out){ front,
                         { axis - half, axis + half },
                         { along ? place->wall->left : place->wall->right,
                           along ? place->wall->right : place->wall->left } };
}

void lp_piece_cut_walls(lp_home *h, lp_piece *piece)
{
    const lp_element *e = piece->element;
    lp_box front = { { (lp_home_number(h, e, "wallLeft", 0) - 0.5) * piece->size.x, 0 },
                     { 0, (0.5 - lp_home_number(h, e, "wallTop", 0)) * piece->size.y } };
    front.max.x = front.min.x + lp_home_number(h, e, "wallWidth", 1) * piece->size.x;
    front.min.z = front.max.z - lp_home_number(h, e, "wallHeight", 1) * piece->size.y;
    lp_vec2 centre =
        lp_on_plan(lp_place_point(&piece->placement, (lp_vec3){ (front.min.x + front.max.x) / 2, 0, 0 }));

    LP_ARRAY(host) hosts = { 0 };
    LP_EACH_ITEM (const lp_wall_def, wall, h->scene, LP_WALLS) {
        double reach = piece->size.x + piece->size.z + wall->thickness +
                       (wall->arc != 0 ? 12 * lp_distance(wall->from, wall->to) : 0);
        if (!lp_boxes_meet(lp_box_around(wall->from, wall->to, reach), (lp_box){ centre, centre }) ||
            !overlaps_in_height(h->scene, wall, piece->placement.origin.y + front.min.z,
                                piece->placement.origin.y + front.max.z))
            continue;
        for (int32_t chord = 0; chord < lp_wall_chords(wall); chord++) {
            host found = try_chord(piece, wall, chord, centre, front.max.x - front.min.x);
            if (found.overlap == 0 || !LP_RESERVE(&piece->arena, &hosts, 1)) continue;
            int32_t at = hosts.count++;
            for (; at > 0 && hosts.items[at - 1].overlap < found.overlap; at--)
                hosts.items[at] = hosts.items[at - 1];
            hosts.items[at] = found;
        }
    }
    if (hosts.count == 0) {
        lp_roll_add(&h->remarks[LP_IN_NO_WALL], lp_home_label(h, e));
        return;
    }
    const lp_cut_out cut = cut_out_of(piece, hosts.items, front);
    survey s = look_through(piece, &cut);
    lp_opening_def def = classify(piece, &s);
    LP_EACH (const host, place, hosts) {
        const host *other = hosts.items;
        while (other < place && !is_cut_by(place, other)) other++;
        if (other == place) add_opening(h, piece, place, def, &s, front);
    }
    if (hosts.items->wall->arc == 0 && !piece->model->fault) lp_piece_fill_cut_out(h, piece, &cut);
}
