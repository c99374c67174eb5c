// Points are inserted with flips (Lawson 1977), coarse to fine along their Morton curve. Each segment then clears
// the cells that it crosses, and the two sides are filled again (Anglada 1997). Every test is exact.
#include "plan/triangulation.h"

#include <string.h>

// An edge of the hole that a segment has cleared.
typedef struct rim_edge {
    int32_t from;    // the point it starts at
    int32_t old;     // its number before
    int32_t outside; // its twin, or ~k if that is rim edge k: a spur into the hole
    int32_t fresh;   // its number afterward
} rim_edge;

// The part of the hole between two of its corners, and the edge across its mouth.
typedef struct pocket {
    int32_t first, last, mouth;
} pocket;

typedef struct builder {
    lp_triangulation *t;
    lp_arena *scratch;
    int32_t *leaving; // by point: an edge that starts there
    lp_indices stack, left, cleared;
    LP_ARRAY(rim_edge) rim;
    LP_ARRAY(pocket) pockets;
} builder;

// Whether d is strictly inside the circle through the anticlockwise triangle abc. The sum needs 108 bits, but when
// doubles cannot tell its sign it is under 2^61, and then wrapping 64-bit arithmetic gives it exactly.
static bool in_circle(lp_point a, lp_point b, lp_point c, lp_point d)
{
    int64_t lift[3] = { lp_advance(d, a, a), lp_advance(d, b, b), lp_advance(d, c, c) };
    int64_t area[3] = { lp_orient(d, b, c), lp_orient(d, c, a), lp_orient(d, a, b) };
    double rough = 0;
    uint64_t wrapped = 0;
    for (int i = 0; i < 3; i++) {
        rough += (double)lift[i] * (double)area[i];
        wrapped += (uint64_t)lift[i] * (uint64_t)area[i];
    }
    return fabs(rough) > 0x1p60 ? rough > 0 : wrapped != 0 && wrapped >> 63 == 0;
}

int32_t lp_walk_to(const lp_triangulation *t, int32_t cell, lp_point p)
{
    // Where two edges both lead on, always taking the same one can circle for ever (Devillers et al. 2002).
    for (uint32_t coin = 1;; coin = coin * 1664525 + 1013904223) {
        int32_t e = 3 * cell;
        lp_point a = lp_edge_start(t, e), b = lp_edge_start(t, e + 1), c = lp_edge_start(t, e + 2);
        int beyond = (lp_orient(a, b, p) < 0) | (lp_orient(b, c, p) < 0) << 1 | (lp_orient(c, a, p) < 0) << 2;
        if (!beyond) return cell;
        static const int8_t way[2][7] = { { 0, 0, 1, 0, 2, 2, 1 }, { 0, 0, 1, 1, 2, 0, 2 } };
        cell = t->twin[e + way[coin >> 31][beyond]] / 3;
    }
}

static void pair(lp_triangulation *t, int32_t edge, int32_t other)
{
    t->twin[edge] = other;
    if (other >= 0) t->twin[other] = edge;
}

// `edge` is the cell's first.
static void set_cell(lp_triangulation *t, int32_t edge, int32_t a, int32_t b, int32_t c)
{
    t->origin[edge] = a;
    t->origin[edge + 1] = b;
    t->origin[edge + 2] = c;
}

// Each cell on the stack has the new point as its third corner. Flips their far edges until they are Delaunay.
static void legalise(builder *b)
{
    lp_triangulation *t = b->t;
    while (b->stack.count > 0) {
        int32_t e = b->stack.items[--b->stack.count], f = t->twin[e];
        if (f < 0) continue;
        int32_t u = t->origin[e], v = t->origin[e + 1], p = t->origin[e + 2], q = t->origin[lp_previous_edge(f)];
        if (!in_circle(t->points[v], t->points[u], t->points[q], t->points[p])) continue;
        int32_t uq = t->twin[lp_next_edge(f)], qv = t->twin[lp_previous_edge(f)], vp = t->twin[e + 1];
        int32_t g = f - f % 3;
        set_cell(t, e, u, q, p);
        set_cell(t, g, q, v, p);
        pair(t, e, uq);
        pair(t, g, qv);
        pair(t, g + 1, vp);
        pair(t, e + 1, g + 2);
        LP_PUSH(b->scratch, &b->stack, e);
        LP_PUSH(b->scratch, &b->stack, g);
    }
}

// A point on an edge makes one flat cell, which the first flip removes.
static int32_t insert_point(builder *b, int32_t near, int32_t point)
{
    lp_triangulation *t = b->t;
    int32_t cell = lp_walk_to(t, near, t->points[point]), corner[3], outside[3];
    int32_t first[3] = { 3 * cell, t->edge_count, t->edge_count + 3 };
    memcpy(corner, t->origin + first[0], sizeof corner);
    memcpy(outside, t->twin + first[0], sizeof outside);
    t->edge_count += 6;
    for (int i = 0; i < 3; i++) {
        set_cell(t, first[i], corner[i], corner[(i + 1) % 3], point);
        pair(t, first[i], outside[i]);
        pair(t, first[i] + 1, first[(i + 1) % 3] + 2);
        LP_PUSH(b->scratch, &b->stack, first[i]);
    }
    legalise(b);
    return cell;
}

static void insert_points(builder *b, int32_t count)
{
    lp_triangulation *t = b->t;
    static const lp_point corners[4] = { { -LP_GRID_LIMIT, -LP_GRID_LIMIT },
                                         { LP_GRID_LIMIT, -LP_GRID_LIMIT },
                                         { LP_GRID_LIMIT, LP_GRID_LIMIT },
                                         { -LP_GRID_LIMIT, LP_GRID_LIMIT } };
    memcpy(t->points + count, corners, sizeof corners);
    set_cell(t, 0, count, count + 1, count + 2);
    set_cell(t, 3, count, count + 2, count + 3);
    memset(t->twin, 0xff, 6 * sizeof *t->twin);
    pair(t, 2, 3);
    t->edge_count = 6;

    // Taking every 8th point first, and so on, keeps both the walks and the runs of flips short.
    int32_t cell = 0;
    for (int32_t stride = 1 << 24; stride >= 1; stride /= 8)
        for (int32_t i = stride; i <= count && !b->scratch->failed; i += stride)
            if (i / stride % 8 != 0) cell = insert_point(b, cell, i - 1);
}

static void add_to_rim(builder *b, int32_t edge)
{
    LP_PUSH(b->scratch, &b->rim, (rim_edge){ b->t->origin[edge], edge, b->t->twin[edge], -1 });
}

// Lists the cells that the segment from the start of `edge` toward `goal` crosses, up to the first point on it,
// and their rim, anticlockwise. Returns how many rim edges lie on the segment's right.
static int32_t clear_way(builder *b, int32_t edge, lp_point goal)
{
    const lp_triangulation *t = b->t;
    lp_point start = lp_edge_start(t, edge);
    b->rim.count = b->left.count = b->cleared.count = 0;
    add_to_rim(b, edge);
    LP_PUSH(b->scratch, &b->left, lp_previous_edge(edge));
    LP_PUSH(b->scratch, &b->cleared, edge - edge % 3);
    for (int32_t crossed = lp_next_edge(edge);;) {
        int32_t entry = t->twin[crossed], right = lp_next_edge(entry), left = lp_previous_edge(entry);
        int64_t side = lp_orient(start, goal, lp_edge_start(t, left));
        LP_PUSH(b->scratch, &b->cleared, entry - entry % 3);
        if (side >= 0) LP_PUSH(b->scratch, &b->left, left);
        if (side <= 0) add_to_rim(b, right);
        if (side == 0) break;
        crossed = side > 0 ? right : left;
    }
    int32_t on_right = b->rim.count;
    for (int32_t i = b->left.count - 1; i >= 0; i--) add_to_rim(b, b->left.items[i]);
    return on_right;
}

// Puts the Delaunay cell across a pocket's mouth, and returns its edge there.
static int32_t fill_pocket(builder *b, pocket p)
{
    lp_triangulation *t = b->t;
    const rim_edge *rim = b->rim.items;
    int32_t first = rim[p.first].from, last = rim[p.last % b->rim.count].from, best = p.first + 1;
    for (int32_t i = best + 1; i < p.last; i++)
        if (in_circle(t->points[first], t->points[rim[best].from], t->points[last], t->points[rim[i].from]))
            best = i;
    int32_t e = b->cleared.items[--b->cleared.count];
    set_cell(t, e, first, rim[best].from, last);
    for (int i = 0; i < 3; i++) b->leaving[t->origin[e + i]] = e + i;
    pair(t, e + 2, p.mouth);
    b->pockets.items[b->pockets.count++] = (pocket){ p.first, best, e };
    b->pockets.items[b->pockets.count++] = (pocket){ best, p.last, e + 1 };
    return e + 2;
}

// Returns the point that the new edge reaches.
static int32_t force_edge(builder *b, int32_t edge, lp_point goal)
{
    lp_triangulation *t = b->t;
    int32_t on_right = clear_way(b, edge, goal);
    if (b->scratch->failed || !LP_RESERVE(b->scratch, &b->pockets, b->rim.count)) return -1;
    rim_edge *rim = b->rim.items;
    for (int32_t k = 0; k < b->rim.count; k++) t->twin[rim[k].old] = ~k - 1;
    for (int32_t k = 0; k < b->rim.count; k++)
        if (rim[k].outside >= 0 && t->twin[rim[k].outside] < -1) rim[k].outside = t->twin[rim[k].outside];

    fill_pocket(b, (pocket){ on_right, b->rim.count, fill_pocket(b, (pocket){ 0, on_right, -1 }) });
    while (b->pockets.count > 0) {
        pocket p = b->pockets.items[--b->pockets.count];
        if (p.last == p.first + 1)
            rim[p.first].fresh = p.mouth;
        else
            fill_pocket(b, p);
    }
    for (int32_t k = 0; k < b->rim.count; k++)
        pair(t, rim[k].fresh, rim[k].outside < -1 ? rim[~(rim[k].outside + 1)].fresh : rim[k].outside);
    return rim[on_right].from;
}

// The edge leaving `point` that runs straight toward `goal`, or whose cell the way to `goal` enters.
static int32_t edge_toward(const builder *b, int32_t point, lp_point goal, bool *straight)
{
    const lp_triangulation *t = b->t;
    lp_point start = t->points[point];
    for (int32_t e = b->leaving[point];; e = lp_turn_left(t, e)) {
        int64_t side = lp_orient(start, lp_edge_end(t, e), goal);
        *straight = side == 0;
        if (side >= 0 && lp_orient(start, lp_edge_start(t, lp_previous_edge(e)), goal) < 0) return e;
    }
}

bool lp_triangulate(lp_arena *keep, lp_arena *scratch, const lp_snapped *input, lp_triangulation *out,
                    lp_constraints *constraints)
{
    int32_t count = input->points.count;
    *out = (lp_triangulation){ .points = LP_NEW(keep, lp_point, count + 4),
                               .origin = LP_NEW(keep, int32_t, 6 * count + 6),
                               .twin = LP_NEW(keep, int32_t, 6 * count + 6),
                               .point_count = count + 4 };
    builder b = { .t = out, .scratch = scratch, .leaving = LP_NEW(scratch, int32_t, count + 4) };
    if (keep->failed || scratch->failed) return false;
    if (count > 0) memcpy(out->points, input->points.items, (size_t)count * sizeof(lp_point));
    insert_points(&b, count);
    for (int32_t e = 0; e < out->edge_count; e++) b.leaving[out->origin[e]] = e;

    // Edges are renumbered as later segments go in, so they are looked up in a second pass, which forces none.
    *constraints = (lp_constraints){ 0 };
    for (int pass = 0; pass < 2; pass++) {
        LP_EACH (const lp_fragment, fragment, input->fragments) {
            for (int32_t at = fragment->from; at != fragment->to && !scratch->failed;) {
                bool straight;
                int32_t e = edge_toward(&b, at, out->points[fragment->to], &straight);
                at = straight ? out->origin[lp_next_edge(e)] : force_edge(&b, e, out->points[fragment->to]);
                if (pass == 1) LP_PUSH(scratch, constraints, (lp_constraint){ e, fragment->segment });
            }
        }
    }
    return !scratch->failed;
}
