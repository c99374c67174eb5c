// Divides each panel into charts: along the feet of walls, and where it is too large or too empty. A face is cut
// only if it must be; otherwise it goes whole to one side.
#include "solve/bake/feet.h"

// In metres: a corner this near a line is on it.
#define ON_LINE 0.0005

// In texels: how far apart two places must be to share none; the least width that gets a second one; and the
// distance from the rooms at which they first double.
#define SHARING 1.5
#define NARROWEST 0.2
#define FAR 40.0

#define LEAST_FILL 0.45

// An open panel's light changes so slowly that its probes are twice as far apart.
#define OPEN 0.9F

enum { LONGEST = 256, LONGEST_FAR = 64, SMALL = 400, DEEPEST = 200, MOST_STRIDE = 16, MOST_CORNERS = 32 };

typedef struct cutter {
    lp_unwrapping *u;
    lp_arena scratch;
    const lp_panel *panel;
    // Stacks.
    LP_ARRAY(lp_piece) pieces;
    lp_feet feet;
    double most_texels;
} cutter;

// Some of each stack.
typedef struct lot {
    int32_t first, count, first_foot, feet;
    int depth;
} lot;

// The places where normal . p = offset. A piece is cut if it lies along `foot`; or, if there is none, if it
// reaches further than `slack` on both sides.
typedef struct line {
    lp_vec2 normal;
    double offset, slack;
    const lp_foot *foot;
} line;

static lp_vec2 corner_of(const cutter *c, lp_piece piece, int k)
{
    return lp_on_panel(c->panel, lp_widen(c->u->corners.items[piece.first + k % piece.count]));
}

// Whether the piece comes within `reach` of the foot, leaving out that much of its ends.
static bool lies_along(const cutter *c, lp_piece piece, lp_foot foot, double reach)
{
    double low = reach / lp_distance(foot.from, foot.to), high = 1 - low;
    lp_box box = LP_EMPTY_BOX;
    for (int k = 0; k < piece.count && low < high; k++) {
        const lp_vec2 a = corner_of(c, piece, k), edge = lp_sub(corner_of(c, piece, k + 1), a);
        double margin = reach * lp_length(edge), from = lp_cross(edge, lp_sub(foot.from, a)) + margin,
               to = lp_cross(edge, lp_sub(foot.to, a)) + margin;
        if (from < 0 && to < 0) return false;
        if (from < 0) low = lp_max(low, from / (from - to));
        if (to < 0) high = lp_min(high, from / (from - to));
        box = lp_box_with(box, a);
    }
    return low < high && lp_boxes_meet(box, lp_box_around(foot.from, foot.to, reach));
}

// How far it reaches behind the line (x), and in front (z).
static lp_vec2 span_of(const cutter *c, lp_piece piece, const line *l)
{
    lp_vec2 span = { -INFINITY, -INFINITY };
    for (int k = 0; k < piece.count; k++) {
        double ahead = lp_dot(corner_of(c, piece, k), l->normal) - l->offset;
        span = (lp_vec2){ lp_max(span.x, -ahead), lp_max(span.z, ahead) };
    }
    return span;
}

static bool is_beside(const cutter *c, lp_piece piece, const lp_foot *foot)
{
    return lies_along(c, piece, *foot, SHARING * c->u->texel) || lies_along(c, piece, *foot, ON_LINE);
}

static void push_part(cutter *c, lp_piece piece, const line *l, double sign)
{
    lp_unwrapping *u = c->u;
    lp_arena *arena = &u->job->arena;
    lp_piece part = { piece.side, u->corners.count, 0 };
    for (int k = 0; k < piece.count; k++) {
        const lp_float3 a = u->corners.items[piece.first + k],
                        b = u->corners.items[piece.first + (k + 1) % piece.count];
        double here = sign * (lp_dot(corner_of(c, piece, k), l->normal) - l->offset),
               there = sign * (lp_dot(corner_of(c, piece, k + 1), l->normal) - l->offset);
        if (here >= -ON_LINE) LP_PUSH(arena, &u->corners, a);
        if (lp_min(here, there) >= -ON_LINE || lp_max(here, there) <= ON_LINE) continue;
        const lp_float3 cut =
            lp_narrow(lp_scale3(lp_along3(lp_scale3(lp_widen(a), there), lp_widen(b), -here), 1 / (there - here)));
        LP_PUSH(arena, &u->corners, cut);
        if (sign > 0) LP_PUSH(arena, &u->cut_corners, cut);
    }
    if ((part.count = u->corners.count - part.first) >= 3) LP_PUSH(&c->scratch, &c->pieces, part);
}

static lot half_of(cutter *c, lot whole, const line *l, double sign)
{
    lot half = { c->pieces.count, 0, c->feet.count, 0, whole.depth + 1 };
    for (int32_t i = 0; i < whole.count; i++) {
        const lp_piece piece = c->pieces.items[whole.first + i];
        const lp_vec2 span = span_of(c, piece, l);
        if (lp_min(span.x, span.z) > l->slack && piece.count < MOST_CORNERS &&
            (!l->foot || is_beside(c, piece, l->foot)))
            push_part(c, piece, l, sign);
        else if ((span.z > span.x) == (sign > 0))
            LP_PUSH(&c->scratch, &c->pieces, piece);
    }
    half.count = c->pieces.count - half.first;
    return half;
}

static void divide(cutter *c, lot l);

// False if all of it is on one side.
static bool split(cutter *c, lot whole, const line *l)
{
    const int32_t pieces = c->pieces.count, feet = c->feet.count;
    lot halves[2];
    for (int k = 0; k < 2; k++) halves[k] = half_of(c, whole, l, 2 * k - 1);
    const bool both = halves[0].count > 0 && halves[1].count > 0;
    for (int k = 0; k < 2 && both; k++) {
        lp_box box = LP_EMPTY_BOX;
        for (int32_t i = halves[k].first; i < halves[k].first + halves[k].count; i++)
            for (int n = 0; n < c->pieces.items[i].count; n++)
                box = lp_box_with(box, corner_of(c, c->pieces.items[i], n));
        for (int32_t i = 0; i < whole.feet; i++) {
            const lp_foot foot = c->feet.items[whole.first_foot + i];
            if (lp_boxes_meet(lp_box_around(foot.from, foot.to, -ON_LINE), box))
                LP_PUSH(&c->scratch, &c->feet, foot);
        }
        halves[k].feet = c->feet.count - feet;
        divide(c, halves[k]);
        c->feet.count = feet;
    }
    c->pieces.count = pieces;
    return both;
}

// False unless the pieces have texels to share across it.
static bool split_at_foot(cutter *c, lot l, lp_foot foot)
{
    const lp_vec2 normal = lp_left(lp_toward(foot.from, foot.to));
    const line along = { normal, lp_dot(normal, foot.from), ON_LINE, &foot };
    bool behind = false, ahead = false;
    for (int32_t i = 0; i < l.count && !(behind && ahead); i++) {
        const lp_piece piece = c->pieces.items[l.first + i];
        const lp_vec2 span = span_of(c, piece, &along);
        if (lp_min(span.x, span.z) < -SHARING * c->u->texel ||
            !lies_along(c, piece, foot, lp_min(span.x, span.z) > ON_LINE ? ON_LINE : SHARING * c->u->texel))
            continue;
        behind |= span.x > ON_LINE;
        ahead |= span.z > ON_LINE;
    }
    return behind && ahead && split(c, l, &along);
}

typedef struct extent {
    lp_box box;
    double area;
    int coarseness;
} extent;

static extent measure(const cutter *c, lot l)
{
    extent e = { LP_EMPTY_BOX, 0, 0 };
    lp_box3 box = LP_EMPTY_BOX3;
    for (const lp_piece *piece = c->pieces.items + l.first; piece < c->pieces.items + l.first + l.count; piece++) {
        for (int k = 0; k < piece->count; k++) {
            e.box = lp_box_with(e.box, corner_of(c, *piece, k));
            e.area += lp_cross(corner_of(c, *piece, k), corner_of(c, *piece, k + 1)) / 2;
            box = lp_box3_with(box, lp_widen(c->u->corners.items[piece->first + k]));
        }
    }
    e.coarseness = (int)log2(1 + lp_max(lp_box3_gap(box, c->u->rooms), 0) / (FAR * c->u->texel));
    return e;
}

// The lattice has texels on the edges of the panel's box, so a rectangle needs none outside it.
static void add_plot(cutter *c, lot l, const extent *e)
{
    lp_unwrapping *u = c->u;
    const lp_panel *panel = c->panel;
    const double texel = ldexp(u->texel, e->coarseness),
                 spacing = u->probe_spacing * (panel->escape > OPEN ? 2 : 1);
    lp_plot plot = {
        (int32_t)(panel - u->panels.items), u->pieces.count, l.count, .first_seat = (int32_t)u->texels,
        .coarseness = e->coarseness,        .stride = 1
    };
    while (2 * plot.stride * u->texel <= 1.01 * spacing && plot.stride < MOST_STRIDE) plot.stride *= 2;
    for (int axis = 0; axis < 2; axis++) {
        const double start = axis ? panel->box.min.z : panel->box.min.x,
                     width = (axis ? panel->box.max.z : panel->box.max.x) - start;
        const double cells = panel->pane || width < NARROWEST * texel ? 0 : ceil(width / texel - 0.05);
        plot.origin[axis] = cells > 0 ? start : start + width / 2;
        plot.size[axis] = 1;
        if (cells == 0) continue;
        plot.step[axis] = width / cells;
        const double each = plot.step[axis] * plot.stride,
                     low = ((axis ? e->box.min.z : e->box.min.x) - start) / each,
                     high = ((axis ? e->box.max.z : e->box.max.x) - start) / each;
        plot.first[axis] = (int32_t)lp_clamp(floor(low + 1e-3) * plot.stride, 0, cells);
        plot.size[axis] =
            (int32_t)lp_clamp(ceil(high - 1e-3) * plot.stride, plot.first[axis], cells) - plot.first[axis] + 1;
    }
    u->texels += (double)plot.size[0] * plot.size[1];
    for (int32_t i = 0; i < l.count; i++) LP_PUSH(&u->job->arena, &u->pieces, c->pieces.items[l.first + i]);
    LP_PUSH(&u->job->arena, &u->plots, plot);
}

static void divide(cutter *c, lot l)
{
    if (c->u->texels > c->most_texels || c->scratch.failed || c->u->job->arena.failed) return;
    const extent e = measure(c, l);
    const lp_vec2 size = lp_sub(e.box.max, e.box.min), longer = { size.x >= size.z, size.x < size.z };
    const double texel = ldexp(c->u->texel, e.coarseness);
    line middle = { longer, lp_dot(longer, lp_mix(e.box.min, e.box.max, 0.5)), lp_dot(longer, size) / 4, NULL };
    if (!c->panel->pane && lp_dot(longer, size) > texel * (e.coarseness ? LONGEST_FAR : LONGEST) &&
        split(c, l, &middle))
        return;
    while (l.feet > 0 && l.depth < DEEPEST) {
        l.feet--;
        if (split_at_foot(c, l, c->feet.items[l.first_foot++])) return;
    }
    middle.slack = INFINITY;
    const double room = size.x * size.z;
    if (c->panel->pane || l.count <= 2 || room < SMALL * texel * texel || e.area > LEAST_FILL * room ||
        !split(c, l, &middle))
        add_plot(c, l, &e);
}

static lp_box3 box_of(const lp_unwrapping *u, const lp_panel *panel)
{
    lp_box3 box = LP_EMPTY_BOX3;
    for (int32_t i = 0; i < panel->count; i++)
        box = lp_box3_union(box, lp_face_box(&u->job->shell, u->sides.items[panel->first + i] / 2));
    return box;
}

// Where nothing is indoors, all but the widest ground counts as rooms.
static lp_box3 find_rooms(const lp_unwrapping *u)
{
    lp_box3 boxes[3] = { LP_EMPTY_BOX3, LP_EMPTY_BOX3, LP_EMPTY_BOX3 };
    LP_EACH (const lp_panel, panel, u->panels) {
        int kind = panel->barrier && lp_panel_is_indoors(panel) ? 0 : fabs(panel->normal.y) < 0.7 ? 1 : 2;
        if (panel->kept) boxes[kind] = lp_box3_union(boxes[kind], box_of(u, panel));
    }
    LP_EACH (const lp_lamp, lamp, u->job->sources.lamps)
        boxes[1] = lp_box3_with(boxes[1], lp_widen(lamp->emitter.position));
    if (boxes[0].min.x > boxes[0].max.x) boxes[0] = boxes[boxes[1].min.x > boxes[1].max.x ? 2 : 1];
    LP_EACH (const lp_lamp, lamp, u->job->sources.lamps)
        boxes[0] = lp_box3_with(boxes[0], lp_widen(lamp->emitter.position));
    return boxes[0];
}

bool lp_cut_plots(lp_unwrapping *u, double most_texels)
{
    cutter c = { u, lp_arena_on(&u->job->arena.allocator), .most_texels = most_texels };
    const lp_shell *shell = &u->job->shell;
    lp_standers standers;
    u->corners.count = u->cut_corners.count = u->pieces.count = u->plots.count = 0;
    u->texels = 0;
    u->rooms = find_rooms(u);
    const bool opened = lp_standers_open(&standers, u, &c.scratch);
    for (c.panel = u->panels.items; opened && c.panel && c.panel < u->panels.items + u->panels.count; c.panel++) {
        if (!c.panel->kept) continue;
        const int32_t *sides = u->sides.items + c.panel->first;
        c.pieces.count = c.feet.count = 0;
        for (int32_t i = 0; i < c.panel->count; i++) {
            LP_PUSH(&c.scratch, &c.pieces, (lp_piece){ sides[i], u->corners.count, 3 });
            for (int k = 0; k < 3; k++)
                LP_PUSH(&u->job->arena, &u->corners, lp_narrow(lp_side_corner(shell, sides[i], k)));
        }
        if (c.panel->flat && c.panel->barrier && !c.panel->pane)
            lp_find_feet(&standers, c.panel, lp_side_corner(shell, *sides, 0), box_of(u, c.panel), &c.feet);
        divide(&c, (lot){ 0, c.pieces.count, 0, c.feet.count, 0 });
    }
    bool done = opened && !c.scratch.failed && !u->job->arena.failed;
    lp_arena_clear(&c.scratch);
    return done;
}
