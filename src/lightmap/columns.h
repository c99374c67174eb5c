// Finds the first of many flat, convex ledges that is below a point. Here z is up.
//
// The plan is cut into square columns, and each lists the ledges that cross it from the top down, with which of
// its sixteen parts each one touches and covers. So most queries test no edge at all.
#ifndef LP_LIGHTMAP_COLUMNS_H
#define LP_LIGHTMAP_COLUMNS_H

#include "base/memory.h"
#include "base/vec.h"

// a x + b y + c: a height, or a limit that holds where it is not negative.
typedef struct lp_slope {
    double a, b, c;
} lp_slope;

static inline double lp_slope_at(lp_slope s, double x, double y)
{
    return s.a * x + s.b * y + s.c;
}

// Subtracted from a limit's `c`, this leaves its own line out.
#define LP_STRICT 1e-7

typedef struct lp_ledge {
    lp_slope height;
    float least_drop, extra_reach; // it is found from that far above it, to that far beyond the reach
    int32_t face, first_limit, limit_count;
    bool lit;
} lp_ledge;

typedef struct lp_crosser {
    float low, high; // of the whole ledge
    int32_t ledge;
    uint16_t touches, covers;
} lp_crosser;

typedef LP_ARRAY(lp_slope) lp_limits;

typedef struct lp_columns {
    LP_ARRAY(lp_ledge) ledges;
    lp_limits limits;
    LP_ARRAY(lp_box3) boxes; // by ledge, until it is finished
    double x, y, parts_in_unit;
    int32_t across, down;
    int32_t *first; // by column, and one more
    lp_crosser *crossers;
} lp_columns;

// Its outline is the part of `within` where all the limits hold; `within` must be wider than that all round.
void lp_columns_add(lp_columns *columns, lp_ledge ledge, const lp_limits *limits, lp_box3 within, lp_arena *arena);

// False if memory ran out, here or before.
bool lp_columns_finish(lp_columns *columns, lp_arena *arena);

static inline bool lp_ledge_holds(const lp_columns *c, const lp_ledge *ledge, lp_vec3 p)
{
    bool inside = true;
    for (int32_t i = 0; i < ledge->limit_count; i++)
        inside &= lp_slope_at(c->limits.items[ledge->first_limit + i], p.x, p.y) >= 0;
    return inside;
}

// The highest, and of those that tie, the first that was added. NULL if there is none.
static inline const lp_ledge *lp_columns_find(const lp_columns *c, lp_vec3 p, double reach, bool lit_only,
                                              double *height)
{
    double u = (p.x - c->x) * c->parts_in_unit, v = (p.y - c->y) * c->parts_in_unit, best = -INFINITY;
    if (!(u >= 0 && u < 4 * c->across && v >= 0 && v < 4 * c->down)) return NULL;
    const int32_t *first = &c->first[((int32_t)v >> 2) * c->across + ((int32_t)u >> 2)];
    unsigned part = 1U << (4 * ((int32_t)v & 3) + ((int32_t)u & 3));
    const lp_ledge *found = NULL;
    for (const lp_crosser *x = c->crossers + first[0], *end = c->crossers + first[1]; x < end && x->high >= best;
         x++) {
        if (!((x->touches & part) != 0) | !(x->low <= p.z + 0.02)) continue;
        const lp_ledge *ledge = &c->ledges.items[x->ledge];
        double h = lp_slope_at(ledge->height, p.x, p.y), drop = p.z - h;
        if (!(drop >= ledge->least_drop && drop <= reach + ledge->extra_reach) || (lit_only && !ledge->lit))
            continue;
        if ((found && (h < best || (h == best && ledge > found))) ||
            !(x->covers & part || lp_ledge_holds(c, ledge, p)))
            continue;
        found = ledge;
        best = h;
    }
    *height = best;
    return found;
}

#endif
