#include "plan/coverage.h"

enum { MOST_LINES = 1 << 17 };

bool lp_coverage_open(lp_coverage *c, lp_arena *arena, lp_box box, lp_vec2 axis, double spacing)
{
    lp_vec2 size = lp_sub(box.max, box.min);
    double width = fabs(axis.z) * size.x + fabs(axis.x) * size.z;
    spacing = lp_max(spacing, width / MOST_LINES);
    int32_t lines = (int32_t)(width / spacing) + 1;
    *c = (lp_coverage){ .arena = arena,
                        .frame = { lp_along(lp_mix(box.min, box.max, 0.5), lp_left(axis), -width / 2), axis },
                        .spacing = spacing,
                        .lines = lines,
                        .first_crossed = lines,
                        .first_run = LP_NEW(arena, int32_t, lines),
                        .first_crossing = LP_NEW(arena, int32_t, lines) };
    // The first entry of each list is not used, so that 0 can end one.
    LP_PUSH(arena, &c->runs, (lp_cover){ 0 });
    LP_PUSH(arena, &c->crossings, (lp_cover){ 0 });
    return !arena->failed;
}

void lp_coverage_outline(lp_coverage *c, const lp_points *outline)
{
    for (int32_t i = 0, before = outline->count - 1; i < outline->count; before = i++) {
        lp_vec2 a = lp_to_frame(c->frame, outline->items[before]), b = lp_to_frame(c->frame, outline->items[i]);
        int32_t first = lp_max_int((int32_t)ceil(lp_min(a.z, b.z) / c->spacing - 0.5), 0);
        int32_t end = lp_min_int((int32_t)ceil(lp_max(a.z, b.z) / c->spacing - 0.5), c->lines);
        if (first >= end || !LP_RESERVE(c->arena, &c->crossings, end - first)) continue;
        c->first_crossed = lp_min_int(c->first_crossed, first);
        c->last_crossed = lp_max_int(c->last_crossed, end - 1);
        double slope = (b.x - a.x) / (b.z - a.z);
        for (int32_t line = first; line < end; line++) {
            double x = a.x + slope * ((line + 0.5) * c->spacing - a.z);
            int32_t *link = &c->first_crossing[line];
            while (*link && c->crossings.items[*link].from < x) link = &c->crossings.items[*link].next;
            c->crossings.items[c->crossings.count] = (lp_cover){ x, x, *link };
            *link = c->crossings.count++;
        }
    }
}

// Returns the length that is new. There is room for one more run.
static double cover(lp_coverage *c, int32_t line, double from, double to)
{
    lp_cover *runs = c->runs.items;
    int32_t *link = &c->first_run[line], own = 0;
    double had = 0;
    while (*link && runs[*link].to < from) link = &runs[*link].next;
    for (; *link && runs[*link].from <= to; *link = runs[own].next) {
        own = *link;
        had += runs[own].to - runs[own].from;
        from = lp_min(from, runs[own].from);
        to = lp_max(to, runs[own].to);
    }
    if (!own) own = c->runs.count++;
    runs[own] = (lp_cover){ from, to, *link };
    *link = own;
    return to - from - had;
}

double lp_coverage_merge(lp_coverage *c)
{
    double gained = 0;
    const lp_cover *crossings = c->crossings.items;
    if (!LP_RESERVE(c->arena, &c->runs, c->crossings.count) || c->arena->failed) return 0;
    for (int32_t line = c->first_crossed; line <= c->last_crossed; line++) {
        for (int32_t in = c->first_crossing[line], out; in && (out = crossings[in].next); in = crossings[out].next)
            gained += c->spacing * cover(c, line, crossings[in].from, crossings[out].from);
        c->first_crossing[line] = 0;
    }
    c->crossings.count = 1;
    c->first_crossed = c->lines;
    c->last_crossed = 0;
    c->area += gained;
    return gained;
}
