// A run is cut into pieces along its length before anything is snapped, so that neighbouring pieces share their
// corners exactly, and no rounding can leave a sliver of wall across a doorway.
#include "plan/sketch.h"

#include "base/polygon.h"
#include "base/sort.h"
#include "plan/joins.h"

// A leaf runs this far into each jamb, so that it still seals after snapping.
#define REBATE 0.001

typedef struct sketcher {
    lp_skeleton *skeleton;
    const lp_cuts *cuts;
    lp_arena *keep;
    lp_sketch *out;
    lp_joins joins;
    lp_numbers stops;
    lp_points whole, piece, spare;
} sketcher;

static int32_t add_shape(sketcher *k, lp_shape shape)
{
    LP_PUSH(k->keep, &k->out->shapes, shape);
    return k->out->shapes.count - 1;
}

static void add_stroke(sketcher *k, lp_vec2 a, lp_vec2 b, lp_stroke stroke)
{
    lp_segment segment = { lp_snap(a), lp_snap(b) };
    if (lp_same_point(segment.a, segment.b)) return;
    LP_PUSH(k->skeleton->arena, &k->out->segments, segment);
    LP_PUSH(k->skeleton->arena, &k->out->strokes, stroke);
}

static void add_area(sketcher *k, lp_shape shape, const lp_vec2 *points, int count, lp_vec2 origin)
{
    if (count < 3) return;
    lp_stroke stroke = { add_shape(k, shape), -1 };
    for (int i = 0; i < count; i++)
        add_stroke(k, lp_sub(points[i], origin), lp_sub(points[(i + 1) % count], origin), stroke);
}

static void stop_at_height(sketcher *k, const lp_run *run, double height)
{
    double start = lp_run_top(k->skeleton, run, 0), end = lp_run_top(k->skeleton, run, run->length);
    if ((start - height) * (end - height) < 0)
        LP_PUSH(k->skeleton->arena, &k->stops, run->length * (height - start) / (end - start));
}

// Where a run changes: at its jambs, and where a sloping top passes another level surface. Within a piece, what is
// above what is then the same everywhere.
static void list_stops(sketcher *k, int32_t index, double first, double last)
{
    lp_skeleton *s = k->skeleton;
    const lp_run *run = &s->runs.items[index];
    k->stops.count = 0;
    LP_PUSH(s->arena, &k->stops, first);
    LP_PUSH(s->arena, &k->stops, last);
    stop_at_height(k, run, s->level->height);
    for (int32_t i = k->cuts->first[index]; i >= 0; i = k->cuts->cuts.items[i].next) {
        const lp_cut *cut = &k->cuts->cuts.items[i];
        LP_PUSH(s->arena, &k->stops, lp_clamp(cut->low, first, last));
        LP_PUSH(s->arena, &k->stops, lp_clamp(cut->high, first, last));
        if (cut->bay == LP_NO_WALL) continue;
        int32_t slot = k->cuts->apertures.items[k->cuts->bays.items[cut->bay].aperture].opening;
        const lp_opening_def *opening = lp_slot_def(s->scene, LP_OPENINGS, slot);
        stop_at_height(k, run, opening->sill);
        stop_at_height(k, run, opening->sill + opening->height);
    }
    lp_sort_distinct(&k->stops, 1e-9);
}

// Describes the piece of a run around `middle`. False where there is no wall.
static bool describe_piece(sketcher *k, int32_t index, double middle, lp_shape *shape)
{
    const lp_run *run = &k->skeleton->runs.items[index];
    double start = lp_run_top(k->skeleton, run, 0), end = lp_run_top(k->skeleton, run, run->length);
    if (run->bare) return false;
    lp_vec2 slope = lp_scale(run->frame.axis, (end - start) / run->length);
    if (run->chords > 1 && end != start) { // the chords of an arc share one plane
        lp_vec2 chord = lp_sub(run->wall->to, run->wall->from);
        slope = lp_scale(chord, (end - start) / (run->length * lp_dot(chord, run->frame.axis)));
    }
    *shape = (lp_shape){ .kind = run->half > 0 ? LP_SHAPE_WALL : LP_SHAPE_SHEET,
                         .tall = lp_run_is_tall(k->skeleton, run),
                         .top = { start - lp_dot(slope, run->frame.origin), slope },
                         .slot = run->wall ? run->slot : -1,
                         .axis = run->frame,
                         .first_hole = k->out->holes.count };
    shape->barrier = shape->tall;
    for (int32_t i = k->cuts->first[index]; i >= 0; i = k->cuts->cuts.items[i].next) {
        const lp_cut *cut = &k->cuts->cuts.items[i];
        if (middle < cut->low || middle > cut->high) continue;
        if (cut->bay == LP_NO_WALL) return false;
        LP_PUSH(k->keep, &k->out->holes, (lp_hole){ cut->bay, cut->holds_leaf });
        if (k->cuts->bays.items[cut->bay].clear) shape->barrier = false;
    }
    shape->hole_count = k->out->holes.count - shape->first_hole;
    return true;
}

static void sketch_thin_run(sketcher *k, int32_t index)
{
    const lp_run *run = &k->skeleton->runs.items[index];
    list_stops(k, index, 0, run->length);
    lp_vec2 from = run->frame.origin, end = k->skeleton->nodes.items[run->nodes[1]];
    for (int32_t i = 1; i < k->stops.count; i++) {
        const double *stop = k->stops.items + i;
        lp_vec2 to = i + 1 < k->stops.count ? lp_from_frame(run->frame, stop[0], 0) : end;
        lp_shape shape;
        bool stands = describe_piece(k, index, (stop[-1] + stop[0]) / 2, &shape);
        add_stroke(k, from, to, (lp_stroke){ run->wall ? -1 : run->room, stands ? add_shape(k, shape) : -1 });
        from = to;
    }
}

static void trim_footprint(sketcher *k, lp_trim trim)
{
    lp_polygon_clip(&k->whole, trim.normal, trim.limit, k->skeleton->arena, &k->spare);
    lp_points trimmed = k->spare;
    k->spare = k->whole;
    k->whole = trimmed;
}

static void make_footprint(sketcher *k, int32_t index)
{
    lp_skeleton *s = k->skeleton;
    const lp_run *run = &s->runs.items[index];
    k->whole.count = 0;
    lp_ring outline = run->wall->outline;
    for (int i = 0; i < (run->chords > 1 && outline.count ? 4 : outline.count); i++) {
        int at = run->chords == 1 ? i : i < 2 ? run->chord + i : outline.count - 4 - run->chord + i;
        LP_PUSH(s->arena, &k->whole, lp_sub(outline.points[at], s->centre));
    }
    if (outline.count > 0) return;
    for (int end = 0; end < 2; end++) {
        lp_vec2 node = s->nodes.items[run->nodes[end]];
        lp_vec2 side = lp_scale(lp_left(run->frame.axis), end == 0 ? run->half : -run->half);
        LP_PUSH(s->arena, &k->whole, lp_add(node, side));
        // Walls that share this corner stay sealed together, however their other corners are rounded.
        if (k->joins.ends[2 * index + end].joined) LP_PUSH(s->arena, &k->whole, node);
        LP_PUSH(s->arena, &k->whole, lp_sub(node, side));
    }
    for (int i = 0; i < 4; i++) trim_footprint(k, k->joins.ends[2 * index + i / 2].trims[i % 2]);
}

static void add_leaf(sketcher *k, int32_t bay, lp_frame frame, double low, double high)
{
    lp_shape leaf = { .kind = LP_SHAPE_LEAF, .slot = -1, .first_hole = k->out->holes.count, .hole_count = 1 };
    LP_PUSH(k->keep, &k->out->holes, (lp_hole){ bay, true });
    add_stroke(k, lp_from_frame(frame, low, 0), lp_from_frame(frame, high, 0),
               (lp_stroke){ -1, add_shape(k, leaf) });
}

static void sketch_thick_run(sketcher *k, int32_t index)
{
    lp_arena *arena = k->skeleton->arena;
    lp_frame frame = k->skeleton->runs.items[index].frame;
    make_footprint(k, index);
    double first = INFINITY, last = -INFINITY, base = lp_dot(frame.axis, frame.origin);
    LP_EACH (const lp_vec2, p, k->whole) {
        first = lp_min(first, lp_to_frame(frame, *p).x);
        last = lp_max(last, lp_to_frame(frame, *p).x);
    }
    if (first >= last) return;
    list_stops(k, index, first, last);
    for (int32_t i = 1; i < k->stops.count; i++) {
        const double *stop = k->stops.items + i;
        // The wall's own ends are not cut, which would move their corners by a rounding error.
        double low = i == 1 ? first - 1 : stop[-1], high = i + 1 == k->stops.count ? last + 1 : stop[0];
        lp_polygon_clip(&k->whole, lp_scale(frame.axis, -1), -(base + low), arena, &k->spare);
        lp_polygon_clip(&k->spare, frame.axis, base + high, arena, &k->piece);
        lp_shape shape;
        describe_piece(k, index, (stop[-1] + stop[0]) / 2, &shape);
        add_area(k, shape, k->piece.items, k->piece.count, (lp_vec2){ 0 });
    }
    for (int32_t i = k->cuts->first[index]; i >= 0; i = k->cuts->cuts.items[i].next) {
        const lp_cut *cut = &k->cuts->cuts.items[i];
        if (cut->holds_leaf)
            add_leaf(k, cut->bay, frame, lp_max(cut->low, first) - REBATE, lp_min(cut->high, last) + REBATE);
    }
}

static void sketch_openings(sketcher *k)
{
    for (int32_t i = 0; i < k->cuts->bays.count; i++) {
        const lp_bay *bay = &k->cuts->bays.items[i];
        const lp_aperture *a = &k->cuts->apertures.items[bay->aperture];
        const lp_opening_def *def = lp_slot_def(k->skeleton->scene, LP_OPENINGS, a->opening);
        double room = lp_max((a->front - a->back) / 2 - REBATE, 0), middle = (a->front + a->back) / 2;
        double offset = def->leaf_offset == 0 ? 0 : lp_clamp(def->leaf_offset, middle - room, middle + room);
        if (bay->filled && a->in_masonry && !a->modelled)
            add_leaf(k, i, (lp_frame){ lp_from_frame(a->frame, 0, offset), a->frame.axis },
                     bay->low - (bay->low == a->low ? REBATE : 0),
                     bay->high + (bay->high == a->high ? REBATE : 0));
    }
    LP_EACH (const lp_aperture, a, k->cuts->apertures) {
        double back = a->back - REBATE, front = a->front + REBATE;
        lp_vec2 corners[4] = { lp_from_frame(a->frame, a->low, back), lp_from_frame(a->frame, a->high, back),
                               lp_from_frame(a->frame, a->high, front), lp_from_frame(a->frame, a->low, front) };
        if (a->threshold)
            add_area(k,
                     (lp_shape){
                         .kind = LP_SHAPE_THRESHOLD, .slot = -1, .has_floor = true, .has_ceiling = !a->unroofed },
                     corners, 4, (lp_vec2){ 0 });
    }
}

static void sketch_body(sketcher *k, int32_t slot)
{
    const lp_skeleton *s = k->skeleton;
    const lp_body_def *body = lp_slot_def(s->scene, LP_BODIES, slot);
    double top = lp_is_set(body->top) ? body->top : s->level->height;
    bool tall = body->bottom <= 0 && lp_reaches_ceiling(s->level, top);
    lp_shape shape = { LP_SHAPE_BODY, slot, tall, tall, body->bottom, .top.y = top };
    if (body->well)
        shape = (lp_shape){ LP_SHAPE_WELL, slot, .has_floor = body->bottom < 0,
                            .has_ceiling = lp_reaches_ceiling(s->level, top) };
    add_area(k, shape, body->outline.points, body->outline.count, s->centre);
}

// It slides open across its width, and its blind is drawn along its depth.
static void sketch_rooflight(sketcher *k, int32_t slot)
{
    const lp_opening_def *def = lp_slot_def(k->skeleton->scene, LP_OPENINGS, slot);
    if (def->kind != LP_ROOFLIGHT) return;
    lp_frame frame = lp_rooflight_frame(def);
    const double across[3] = { -0.5, 0.5 - (lp_is_set(def->open) ? def->open : 0), 0.5 },
                 along[3] = { -0.5, def->blind.closed - 0.5, 0.5 };
    for (int part = 0; part < 4; part++) {
        const double *s = across + part / 2, *t = along + part % 2;
        if (s[0] == s[1] || t[0] == t[1]) continue;
        lp_vec2 corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = lp_from_frame(frame, def->width * s[i == 1 || i == 2], def->depth * t[i / 2]);
        add_area(k, (lp_shape){ LP_SHAPE_ROOFLIGHT, slot, .filled = s == across, .blinded = t == along }, corners,
                 4, k->skeleton->centre);
    }
}

static lp_shape room_shape(const sketcher *k, lp_shape_kind kind, int32_t slot)
{
    const lp_room_def *room = lp_slot_def(k->skeleton->scene, LP_ROOMS, slot);
    lp_shape shape = { kind, slot, .has_floor = room->has_floor, .has_ceiling = room->has_ceiling };
    if (!lp_is_set(room->ceiling_height)) return shape;
    lp_vec2 first = lp_sub(room->outline.points[0], k->skeleton->centre);
    shape.top = (lp_height){ room->ceiling_height - lp_dot(room->ceiling_slope, first), room->ceiling_slope };
    return shape;
}

// People draw a room up to its walls by eye, and the sun would find the crack.
static void sketch_skirt(sketcher *k, const lp_run *edge)
{
    lp_vec2 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = lp_from_frame(edge->frame, i == 1 || i == 2 ? edge->length + LP_ASTRAY : -LP_ASTRAY,
                                   i < 2 ? -LP_ASTRAY : LP_ASTRAY);
    add_area(k, room_shape(k, LP_SHAPE_SKIRT, k->skeleton->contents->of[LP_ROOMS].items[edge->room]), corners, 4,
             (lp_vec2){ 0 });
}

bool lp_sketch_level(lp_skeleton *skeleton, const lp_cuts *cuts, lp_arena *keep, lp_sketch *out)
{
    sketcher k = { .skeleton = skeleton, .cuts = cuts, .keep = keep, .out = out };
    *out = (lp_sketch){ 0 };
    if (!lp_join_walls(skeleton, cuts, &k.joins)) return false;
    LP_EACH (const int32_t, slot, skeleton->contents->of[LP_ROOMS])
        add_shape(&k, room_shape(&k, LP_SHAPE_ROOM, *slot));
    for (int32_t i = 0; i < skeleton->runs.count; i++)
        (skeleton->runs.items[i].half > 0 ? sketch_thick_run : sketch_thin_run)(&k, i);
    LP_EACH (const lp_run, run, skeleton->runs)
        if (run->bare) sketch_skirt(&k, run);
    LP_EACH (const lp_mitre, m, k.joins.mitres)
        add_area(&k,
                 (lp_shape){ .kind = LP_SHAPE_WALL,
                             .slot = m->run->slot,
                             .axis = m->run->frame,
                             .tall = m->tall,
                             .barrier = m->tall,
                             .top.y = m->top },
                 m->points, m->count, (lp_vec2){ 0 });
    sketch_openings(&k);
    LP_EACH (const int32_t, slot, skeleton->contents->of[LP_BODIES]) sketch_body(&k, *slot);
    LP_EACH (const int32_t, slot, skeleton->contents->of[LP_OPENINGS]) sketch_rooflight(&k, *slot);
    return !skeleton->arena->failed && !keep->failed;
}
