#include "plan/openings.h"

#include "base/sort.h"
#include "base/status.h"
#include "scene/materials.h"
#include "scene/validate.h"

// Runs within about 20 degrees count as the same wall, so that an opening can span the chords of a curve.
#define SAME_WAY 0.94

// How far past a wall's face to look for a floor.
#define STEP_OUT 0.05

// More runs than this through one point are duplicates, and any of them will do.
enum { MOST_CANDIDATES = 64 };

// A run that lies along a stretch of some line.
typedef struct host {
    int32_t run;
    double low, high; // the part of the stretch that it covers
    double offset[2]; // of its axis from the line, at those two places
} host;

typedef struct cutter {
    lp_skeleton *skeleton;
    lp_arena *keep;
    lp_cuts *out;
    lp_indices near, candidates;
    LP_ARRAY(host) hosts;
    lp_numbers splits;
} cutter;

// Lists the runs whose faces come within `reach` of the line, all along their share of the stretch.
static void find_hosts(cutter *c, lp_frame line, double low, double high, double reach)
{
    lp_skeleton *s = c->skeleton;
    lp_box box = lp_box_around(lp_from_frame(line, low, 0), lp_from_frame(line, high, 0), reach);
    lp_boxtree_find(&s->run_tree, box, s->arena, &c->near);
    c->hosts.count = 0;
    LP_EACH (const int32_t, index, c->near) {
        const lp_run *run = &s->runs.items[*index];
        if (fabs(lp_dot(run->frame.axis, line.axis)) < SAME_WAY) continue;
        lp_vec2 a = lp_to_frame(line, run->frame.origin), b = lp_to_frame(line, s->nodes.items[run->nodes[1]]);
        host h = { *index, lp_max(low, lp_min(a.x, b.x)), lp_min(high, lp_max(a.x, b.x)), { 0 } };
        h.offset[0] = a.z + (b.z - a.z) * (h.low - a.x) / (b.x - a.x);
        h.offset[1] = a.z + (b.z - a.z) * (h.high - a.x) / (b.x - a.x);
        bool overlaps = h.high - h.low > lp_min(LP_HAIRLINE, (high - low) / 4);
        if (overlaps && lp_max(fabs(h.offset[0]), fabs(h.offset[1])) <= reach + run->half)
            LP_PUSH(s->arena, &c->hosts, h);
    }
}

static void add_cut(cutter *c, int32_t index, lp_frame line, lp_cut cut)
{
    const lp_run *run = &c->skeleton->runs.items[index];
    double a = lp_to_frame(run->frame, lp_from_frame(line, cut.low, 0)).x;
    double b = lp_to_frame(run->frame, lp_from_frame(line, cut.high, 0)).x;
    cut.low = lp_min(a, b);
    cut.high = lp_max(a, b);
    if (cut.high <= 0 || cut.low >= run->length) return;
    // A cut that stops a hairline short of the run's end would leave a stub.
    if (cut.low < LP_HAIRLINE) cut.low = lp_min(cut.low, -LP_HAIRLINE);
    if (cut.high > run->length - LP_HAIRLINE) cut.high = lp_max(cut.high, run->length + LP_HAIRLINE);
    cut.next = c->out->first[index];
    LP_PUSH(c->skeleton->arena, &c->out->cuts, cut);
    if (!c->skeleton->arena->failed) c->out->first[index] = c->out->cuts.count - 1;
}

// Takes the wall off the rooms' edges along a line. False if there are none there.
static bool clear_edges(cutter *c, lp_frame line, double length, double reach)
{
    bool any = false;
    find_hosts(c, line, 0, length, reach);
    LP_EACH (const host, h, c->hosts) {
        if (c->skeleton->runs.items[h->run].wall) continue;
        add_cut(c, h->run, line, (lp_cut){ .low = 0, .high = length, .bay = LP_NO_WALL });
        any = true;
    }
    return any;
}

static double distance_to(const lp_skeleton *s, const lp_run *run, lp_vec2 p)
{
    return sqrt(lp_segment_distance2(p, run->frame.origin, s->nodes.items[run->nodes[1]]));
}

// The frame of an opening at p in that run. Leaves its hosts listed, and its extent in `low` and `high`.
static lp_aperture fit(cutter *c, const lp_run *run, lp_vec2 p, double width)
{
    lp_vec2 axis = run->frame.axis;
    if (fabs(axis.x) > 1e-3 ? axis.x < 0 : axis.z < 0) axis = lp_scale(axis, -1);
    lp_aperture a = { .frame = { lp_from_frame(run->frame, lp_to_frame(run->frame, p).x, 0), axis } };
    find_hosts(c, a.frame, -width / 2, width / 2, run->half + LP_ASTRAY);
    a.low = INFINITY;
    a.high = -INFINITY;
    LP_EACH (const host, h, c->hosts) {
        a.low = lp_min(a.low, h->low);
        a.high = lp_max(a.high, h->high);
    }
    return a;
}

// Near a junction a point is on several runs. The opening belongs to the one that can hold all of it; then to a
// wall rather than an outline; then to the nearest.
static const lp_run *choose_run(cutter *c, lp_vec2 p, double width)
{
    lp_skeleton *s = c->skeleton;
    const lp_run *best = NULL;
    double best_score = -INFINITY;
    int tried = 0;
    lp_boxtree_find(&s->run_tree, (lp_box){ p, p }, s->arena, &c->candidates);
    LP_EACH (const int32_t, index, c->candidates) {
        const lp_run *run = &s->runs.items[*index];
        if (run->bare || distance_to(s, run, p) > run->half + LP_ASTRAY) continue;
        if (++tried > MOST_CANDIDATES) break;
        lp_aperture a = fit(c, run, p, width);
        double score = 10 * (a.high - a.low) / width + (run->half > 0) - distance_to(s, run, p);
        if (score <= best_score + 1e-9) continue;
        best = run;
        best_score = score;
    }
    return best;
}

static int32_t room_beside(cutter *c, const lp_aperture *a, double along, bool front)
{
    double across = front ? a->front + STEP_OUT : a->back - STEP_OUT;
    return lp_skeleton_room_at(c->skeleton, lp_from_frame(a->frame, along, across));
}

// A pane must be there once only. An opaque leaf may be there twice, so every run that the one at mid-wall might
// not seal gets its own.
static bool holds_leaf(const cutter *c, const lp_aperture *a, const lp_run *main, const host *h)
{
    const lp_run *run = &c->skeleton->runs.items[h->run];
    double near = lp_min(fabs(h->offset[0]), fabs(h->offset[1])),
           far = lp_max(fabs(h->offset[0]), fabs(h->offset[1]));
    // On the axis it would hide a model's leaf, so there it is added only where the wall turns away.
    bool has_model = ((const lp_opening_def *)lp_slot_def(c->skeleton->scene, LP_OPENINGS, a->opening))->model;
    if (!a->glazed) return run->half == 0 || far > (has_model ? LP_ASTRAY : 1e-6);
    return !a->in_masonry && !a->modelled && (near <= LP_HAIRLINE || (!run->wall && run->room == main->room));
}

static void add_bay(cutter *c, const lp_aperture *a, const lp_run *main, lp_bay bay)
{
    if (bay.high <= bay.low) return;
    bay.aperture = c->out->apertures.count;
    LP_EACH (const host, h, c->hosts)
        add_cut(c, h->run, a->frame,
                (lp_cut){ bay.low, bay.high, c->out->bays.count, bay.filled && holds_leaf(c, a, main, h), -1 });
    LP_PUSH(c->keep, &c->out->bays, bay);
}

// Glass is clear wherever it has a different room on each side, so it is split where those rooms change.
static void add_glass(cutter *c, const lp_aperture *a, const lp_run *main, lp_bay whole)
{
    lp_skeleton *s = c->skeleton;
    double sides[2] = { a->back - STEP_OUT, a->front + STEP_OUT };
    lp_box box = lp_box_around(lp_from_frame(a->frame, whole.low, 0), lp_from_frame(a->frame, whole.high, 0),
                               lp_max(-sides[0], sides[1]));
    lp_boxtree_find(&s->run_tree, box, s->arena, &c->near);
    c->splits.count = 0;
    LP_EACH (const int32_t, index, c->near) {
        const lp_run *run = &s->runs.items[*index];
        lp_vec2 p = lp_to_frame(a->frame, run->frame.origin),
                q = lp_to_frame(a->frame, s->nodes.items[run->nodes[1]]);
        for (int i = 0; i < 2 && !run->wall; i++) {
            if ((p.z > sides[i]) == (q.z > sides[i])) continue;
            double along = lp_mix(p, q, (sides[i] - p.z) / (q.z - p.z)).x;
            if (along > whole.low + LP_HAIRLINE && along < whole.high - LP_HAIRLINE)
                LP_PUSH(s->arena, &c->splits, along);
        }
    }
    LP_PUSH(s->arena, &c->splits, whole.high);
    lp_sort_distinct(&c->splits, LP_HAIRLINE / 2);
    lp_bay bay = whole;
    LP_EACH (const double, split, c->splits) {
        bay.high = *split;
        double middle = (bay.low + bay.high) / 2;
        int32_t back = room_beside(c, a, middle, false), front = room_beside(c, a, middle, true);
        bay.clear = back >= 0 && front >= 0 && back != front;
        add_bay(c, a, main, bay);
        bay.low = bay.high;
    }
}

// The gap lies in the middle, with the shut parts on either side.
static void add_bays(cutter *c, const lp_aperture *a, const lp_run *main, bool interior)
{
    const lp_scene *scene = c->skeleton->scene;
    const lp_opening_def *def = lp_slot_def(scene, LP_OPENINGS, a->opening);
    bool clear_glass = scene->settings->plan.clear_interior_glass && def->blind.closed < 1;
    double gap = a->open * def->width / 2;
    double edges[4] = { a->low, lp_clamp(-gap, a->low, a->high), lp_clamp(gap, a->low, a->high), a->high };
    if (gap == 0) edges[1] = edges[2] = a->high;
    for (int i = 0; i < 3; i++) {
        lp_bay bay = { .low = edges[i], .high = edges[i + 1], .filled = i != 1 };
        bay.clear = !bay.filled && interior && def->kind != LP_WINDOW;
        if (clear_glass && (bay.filled ? a->glazed : def->kind == LP_WINDOW))
            add_glass(c, a, main, bay);
        else
            add_bay(c, a, main, bay);
    }
}

// It cuts no run. With its corners over rooms, it is also within the grid's range.
static lp_status check_rooflight(cutter *c, const lp_opening_def *def, lp_error *error)
{
    lp_frame frame = lp_rooflight_frame(def);
    for (int i = 0; i < 4; i++) {
        lp_vec2 corner = lp_from_frame(frame, (i & 1 ? 1 : -1) * lp_max(def->width / 2 - LP_ASTRAY, 0),
                                       (i & 2 ? 1 : -1) * lp_max(def->depth / 2 - LP_ASTRAY, 0));
        if (lp_skeleton_room_at(c->skeleton, lp_sub(corner, c->skeleton->centre)) >= 0) continue;
        if (c->skeleton->arena->failed) return LP_OUT_OF_MEMORY(error);
        return LP_REFUSE(
            error, "at: the roof light's corner near [%.2f, %.2f] is over no room; move it, or make it smaller",
            corner.x, corner.z);
    }
    return LP_OK;
}

static lp_status add_aperture(cutter *c, int32_t slot, lp_error *error)
{
    lp_skeleton *s = c->skeleton;
    const lp_opening_def *def = lp_slot_def(s->scene, LP_OPENINGS, slot);
    if (def->kind == LP_ROOFLIGHT) return check_rooflight(c, def, error);
    if (lp_reaches_ceiling(s->level, def->sill) && !def->model)
        return LP_REFUSE(error, "sill: %g m is not below the ceiling, %g m; measure it from the level's floor",
                         def->sill, s->level->height);
    lp_vec2 p = lp_sub(def->at, s->centre);
    const lp_run *main = choose_run(c, p, def->width);
    if (s->arena->failed) return LP_OUT_OF_MEMORY(error);
    if (!main)
        return LP_REFUSE(error, "at: [%.10g, %.10g] is on no wall; move it onto a wall's axis or a room's outline",
                         def->at.x, def->at.z);

    lp_aperture a = fit(c, main, p, def->width);
    a.opening = slot;
    a.glazed = lp_is_set(lp_opening_material(s->scene, def)->transmittance);
    LP_EACH (const host, h, c->hosts) {
        const lp_run *run = &s->runs.items[h->run];
        a.back = lp_min(a.back, lp_min(h->offset[0], h->offset[1]) - run->half);
        a.front = lp_max(a.front, lp_max(h->offset[0], h->offset[1]) + run->half);
        a.in_masonry |= run->half > 0;
        a.unroofed |= run->bare;
        a.threshold |= !run->wall && lp_min(fabs(h->offset[0]), fabs(h->offset[1])) > LP_HAIRLINE;
    }
    int32_t back = room_beside(c, &a, 0, false), front = room_beside(c, &a, 0, true);
    bool interior = back >= 0 && front >= 0;
    a.threshold &= interior;
    a.open = lp_is_set(def->open) ? def->open : def->kind == LP_PASSAGE || (interior && def->kind != LP_WINDOW);
    a.modelled = def->model && a.glazed && a.open == 0;
    // Left on the page is the back. Where it is not said, a door swings indoors, or into the larger room.
    a.opens_front = def->swing != LP_SWING_AUTO ? def->swing == LP_SWING_RIGHT
                    : interior                  ? s->room_areas[front] > s->room_areas[back]
                                                : front >= 0;
    a.swings_out = def->kind <= LP_GATE && (a.opens_front ? front : back) < 0;
    add_bays(c, &a, main, interior);
    LP_PUSH(c->keep, &c->out->apertures, a);
    return LP_OK;
}

lp_status lp_cut_runs(lp_skeleton *skeleton, lp_arena *keep, lp_cuts *out, lp_error *error)
{
    cutter c = { .skeleton = skeleton, .keep = keep, .out = out };
    *out = (lp_cuts){ .first = LP_NEW(skeleton->arena, int32_t, skeleton->runs.count) };
    if (!out->first) return LP_OUT_OF_MEMORY(error);
    for (int32_t i = 0; i < skeleton->runs.count; i++) out->first[i] = -1;

    LP_EACH (const int32_t, slot, skeleton->contents->of[LP_OPENINGS]) {
        lp_status status = add_aperture(&c, *slot, error);
        if (status == LP_BAD_INPUT) lp_error_at_item(error, skeleton->scene, LP_OPENINGS, *slot);
        if (status != LP_OK) return status;
    }
    LP_EACH (const int32_t, slot, skeleton->contents->of[LP_BOUNDARIES]) {
        const lp_boundary_def *def = lp_slot_def(skeleton->scene, LP_BOUNDARIES, *slot);
        lp_frame line = { lp_sub(def->from, skeleton->centre), lp_toward(def->from, def->to) };
        if (!clear_edges(&c, line, lp_distance(def->from, def->to), LP_ASTRAY))
            LP_PUSH(keep, &out->idle_boundaries, *slot);
    }
    // Where a wall with a height of its own covers an outline, that wall is all there is.
    LP_EACH (const lp_run, run, skeleton->runs) {
        double lowest = lp_min(lp_run_top(skeleton, run, 0), lp_run_top(skeleton, run, run->length));
        if (!lp_reaches_ceiling(skeleton->level, lowest))
            clear_edges(&c, run->frame, run->length, run->half + LP_HAIRLINE);
    }
    return skeleton->arena->failed || keep->failed ? LP_OUT_OF_MEMORY(error) : LP_OK;
}
