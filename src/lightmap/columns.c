#include "lightmap/columns.h"

#include <stdlib.h>
#include <string.h>

// An outline is kept this much wider than its limits say, so that rounding loses none of them.
#define MARGIN 1e-3

enum { MOST_CORNERS = 64, COLUMNS_FOR_EACH = 2, CROSSERS_FOR_EACH = 24 };

typedef struct outline {
    double x[MOST_CORNERS], y[MOST_CORNERS];
    int count;
} outline;

// False if the limit holds on all of it. One that has no room for more corners is left wider than it need be.
static bool clip(outline *o, lp_slope limit)
{
    double values[MOST_CORNERS], least = INFINITY, margin = MARGIN * (fabs(limit.a) + fabs(limit.b));
    for (int i = 0; i < o->count; i++) least = lp_min(least, values[i] = lp_slope_at(limit, o->x[i], o->y[i]));
    if (least >= margin) return false;
    outline kept;
    kept.count = 0;
    for (int i = 0; i < o->count; i++) {
        int next = (i + 1) % o->count;
        double here = values[i] + margin, there = values[next] + margin;
        if (kept.count + 2 > MOST_CORNERS) return true;
        if (here >= 0) {
            kept.x[kept.count] = o->x[i];
            kept.y[kept.count++] = o->y[i];
        }
        if ((here >= 0) == (there >= 0)) continue;
        kept.x[kept.count] = o->x[i] + (o->x[next] - o->x[i]) * here / (here - there);
        kept.y[kept.count++] = o->y[i] + (o->y[next] - o->y[i]) * here / (here - there);
    }
    o->count = kept.count;
    memcpy(o->x, kept.x, kept.count * sizeof *o->x);
    memcpy(o->y, kept.y, kept.count * sizeof *o->y);
    return true;
}

void lp_columns_add(lp_columns *columns, lp_ledge ledge, const lp_limits *limits, lp_box3 within, lp_arena *arena)
{
    outline o = { { within.min.x, within.max.x, within.max.x, within.min.x },
                  { within.min.y, within.min.y, within.max.y, within.max.y },
                  4 };
    ledge.first_limit = columns->limits.count;
    LP_EACH (const lp_slope, limit, *limits)
        if (o.count > 0 && clip(&o, *limit)) LP_PUSH(arena, &columns->limits, *limit);
    ledge.limit_count = columns->limits.count - ledge.first_limit;
    lp_box3 box = LP_EMPTY_BOX3;
    for (int i = 0; i < o.count; i++)
        box = lp_box3_with(box, (lp_vec3){ o.x[i], o.y[i], lp_slope_at(ledge.height, o.x[i], o.y[i]) });
    if (!isfinite(lp_length3(lp_sub3(box.max, box.min)))) {
        columns->limits.count = ledge.first_limit;
        return;
    }
    LP_PUSH(arena, &columns->ledges, ledge);
    LP_PUSH(arena, &columns->boxes, box);
}

typedef struct span {
    int32_t left, right, top, bottom;
} span;

static span span_of(const lp_columns *c, const lp_box3 *box)
{
    double scale = c->parts_in_unit / 4;
    return (span){ (int32_t)((box->min.x - c->x) * scale), (int32_t)((box->max.x - c->x) * scale),
                   (int32_t)((box->min.y - c->y) * scale), (int32_t)((box->max.y - c->y) * scale) };
}

// Small enough that a column has few ledges side by side, and no smaller than keeps the lists in step with them.
static void choose_size(lp_columns *c)
{
    lp_box3 all = LP_EMPTY_BOX3;
    LP_EACH (const lp_box3, box, c->boxes) all = lp_box3_union(all, *box);
    double width = all.max.x - all.min.x + 1, depth = all.max.y - all.min.y + 1,
           wanted = COLUMNS_FOR_EACH * (double)c->boxes.count;
    c->x = all.min.x;
    c->y = all.min.y;
    c->parts_in_unit = 8 * lp_min(sqrt(wanted / (width * depth)), wanted / lp_max(width, depth));
    for (double crossers = INFINITY; crossers > CROSSERS_FOR_EACH * (double)c->boxes.count;) {
        c->parts_in_unit /= 2;
        crossers = 0;
        LP_EACH (const lp_box3, box, c->boxes) {
            span s = span_of(c, box);
            crossers += (s.right - s.left + 1.0) * (s.bottom - s.top + 1.0);
        }
    }
    span s = span_of(c, &all);
    c->across = s.right + 1;
    c->down = s.bottom + 1;
}

static void find_parts(const lp_columns *c, int32_t column, int32_t row, lp_crosser *out)
{
    const lp_ledge *ledge = &c->ledges.items[out->ledge];
    double side = 1 / c->parts_in_unit;
    unsigned touches = 0xffff, covers = 0xffff;
    for (int32_t k = 0; k < ledge->limit_count && touches; k++) {
        lp_slope limit = c->limits.items[ledge->first_limit + k];
        double first = lp_slope_at(limit, c->x + (4 * column + 0.5) * side, c->y + (4 * row + 0.5) * side);
        double swing = (fabs(limit.a) + fabs(limit.b)) * (side / 2 + MARGIN);
        if (first + 3 * side * (lp_min(limit.a, 0) + lp_min(limit.b, 0)) >= swing) continue;
        for (int part = 0; part < 16; part++) {
            double middle = first + side * (limit.a * (part & 3) + limit.b * (part >> 2));
            touches &= ~((unsigned)(middle < -swing) << part);
            covers &= ~((unsigned)(middle < swing) << part);
        }
    }
    out->touches = (uint16_t)touches;
    out->covers = (uint16_t)covers;
}

static int higher_first(const void *a, const void *b)
{
    const lp_crosser *p = a, *q = b;
    return p->high != q->high ? (p->high < q->high) - (p->high > q->high) : p->ledge - q->ledge;
}

static float float_not_below(double x)
{
    float f = (float)lp_clamp(x, -FLT_MAX, FLT_MAX);
    return f < x ? nextafterf(f, INFINITY) : f;
}

typedef struct placed {
    lp_crosser crosser;
    int32_t column;
} placed;

bool lp_columns_finish(lp_columns *c, lp_arena *arena)
{
    if (c->ledges.count == 0 || arena->failed) return !arena->failed;
    choose_size(c);
    lp_crosser *sorted = LP_NEW(arena, lp_crosser, c->ledges.count);
    c->first = LP_NEW(arena, int32_t, (size_t)c->across * c->down + 2);
    if (!sorted || !c->first) return false;
    for (int32_t i = 0; i < c->ledges.count; i++)
        sorted[i] = (lp_crosser){ -float_not_below(-c->boxes.items[i].min.z),
                                  float_not_below(c->boxes.items[i].max.z), i, 0, 0 };
    qsort(sorted, (size_t)c->ledges.count, sizeof *sorted, higher_first);

    LP_ARRAY(placed) all = { 0 };
    for (const lp_crosser *ledge = sorted; ledge < sorted + c->ledges.count && !arena->failed; ledge++) {
        span s = span_of(c, &c->boxes.items[ledge->ledge]);
        for (int32_t row = s.top; row <= s.bottom; row++) {
            for (int32_t column = s.left; column <= s.right; column++) {
                placed p = { *ledge, row * c->across + column };
                find_parts(c, column, row, &p.crosser);
                if (p.crosser.touches) LP_PUSH(arena, &all, p);
            }
        }
    }
    if (!(c->crossers = LP_NEW(arena, lp_crosser, all.count))) return false;
    LP_EACH (const placed, p, all) c->first[p->column + 2]++;
    for (int32_t i = 0; i < c->across * c->down; i++) c->first[i + 2] += c->first[i + 1];
    LP_EACH (const placed, p, all) c->crossers[c->first[p->column + 1]++] = p->crosser;
    lp_arena_release(arena, all.items);
    lp_arena_release(arena, sorted);
    lp_arena_release(arena, c->boxes.items);
    c->boxes.items = NULL;
    return !arena->failed;
}
