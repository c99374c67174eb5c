// Finds the openings that have no glass. Rays wander from the receivers until some get out through no portal. Rays
// fanned out around such a one meet the rim of its hole, and the hole is measured in the plane of a face there.
#include "base/hash.h"
#include "solve/scouts.h"

// In metres: the steps that a hole is measured in, and the widest that is worth a portal.
#define STEP 0.02
#define WIDEST 30.0

// A doorway between two rooms is a hole too, but no portal.
#define LEAST_OPENNESS 0.06

// The share of the wandering rays that may get out before the receivers all look for stray light in earnest. A
// room with one window loses about 0.03.
#define LEAKY 0.0005

enum {
    LEAST_WALKS = 4096,
    MOST_WALKS = 1 << 18,
    WALKS_EACH = 24,
    MOST_PASSES = 3,
    MOST_FAILURES = 48,
    MOST_PLANES = 12
};

typedef struct stray {
    lp_vec3 from, way;
} stray;

typedef struct searcher {
    lp_daylight *day;
    lp_arena *arena;
    LP_ARRAY(stray) strays;
    double escaped;
} searcher;

static void note_stray(void *user, const lp_sighting *sighting)
{
    searcher *s = user;
    if (sighting->kind != LP_SAW_SKY) return;
    s->escaped += lp_luminance(sighting->weight);
    LP_PUSH(s->arena, &s->strays, (stray){ lp_widen(sighting->from), lp_widen(sighting->way) });
}

static lp_hit shoot(const searcher *s, lp_vec3 from, lp_vec3 way, double reach)
{
    return lp_tracer_shoot(s->day->tracer, lp_narrow(from), lp_narrow(way), 0, (float)reach);
}

// How far the hole goes that way: to a face in its plane, or to one that stands across it, as a floor does.
static double extent(const searcher *s, const lp_portal *hole, lp_vec3 way)
{
    lp_vec3 inside = lp_along3(hole->centre, hole->inward, STEP / 4), outward = lp_scale3(hole->inward, -1);
    double limit = shoot(s, inside, way, WIDEST).distance, reach = STEP;
    while (reach < limit && shoot(s, lp_along3(inside, way, reach), outward, STEP / 2).face < 0)
        reach += lp_max(STEP, reach / 50);
    return lp_min(reach, limit);
}

// Twice over, so that a round hole is measured through its middle. False if it has no end.
static bool measure(const searcher *s, lp_portal *hole)
{
    lp_vec3 n = hole->inward;
    hole->axes[0] = lp_unit3(fabs(n.y) < 0.99 ? (lp_vec3){ n.z, 0, -n.x } : (lp_vec3){ n.y, -n.x, 0 });
    hole->axes[1] = lp_cross3(n, hole->axes[0]);
    for (int k = 0; k < 3; k++) {
        lp_vec3 axis = hole->axes[k % 2];
        double ahead = extent(s, hole, axis),
               behind = ahead < WIDEST ? extent(s, hole, lp_scale3(axis, -1)) : WIDEST;
        if (behind >= WIDEST) return false;
        hole->centre = lp_along3(hole->centre, axis, (ahead - behind) / 2);
        hole->half[k % 2] = (ahead + behind) / 2;
    }
    return true;
}

// Where the stray crosses the plane of each face that is near its line. Returns how many.
static int list_rims(const searcher *s, stray r, lp_portal *holes)
{
    lp_vec3 side = lp_unit3(lp_cross3(r.way, fabs(r.way.y) < 0.9 ? (lp_vec3){ 0, 1, 0 } : (lp_vec3){ 1, 0, 0 })),
            other = lp_cross3(r.way, side);
    int count = 0;
    for (int i = 0; i < 48 && count < MOST_PLANES; i++) {
        double spread = 0.01 * pow(1.11, i), turn = 2.399963229728653 * i;
        lp_vec3 way = lp_unit3(lp_along3(lp_along3(r.way, side, spread * cos(turn)), other, spread * sin(turn)));
        lp_hit hit = shoot(s, r.from, way, 1e30);
        if (hit.face < 0) continue;
        lp_vec3 normal = lp_unit3(lp_widen(s->day->tracer->facets[hit.face].normal));
        if (lp_dot3(normal, way) > 0) normal = lp_scale3(normal, -1);
        if (lp_dot3(normal, r.way) > -0.05) continue;
        lp_vec3 at = lp_along3(r.from, r.way, hit.distance * lp_dot3(normal, way) / lp_dot3(normal, r.way));
        bool known = false;
        for (int k = 0; k < count; k++) known |= lp_length3(lp_sub3(holes[k].centre, at)) < STEP / 4;
        if (!known) holes[count++] = (lp_portal){ at, normal, .passes = 1 };
    }
    return count;
}

// Offers the smallest hole around the stray first.
static bool find_around(searcher *s, stray r)
{
    lp_portal holes[MOST_PLANES];
    int count = list_rims(s, r, holes);
    for (int i = count - 1; i >= 0; i--)
        if (!measure(s, &holes[i])) holes[i] = holes[--count];
    while (count > 0) {
        int least = 0;
        for (int i = 1; i < count; i++)
            if (lp_portal_area(&holes[i]) < lp_portal_area(&holes[least])) least = i;
        if (lp_offer_portal(s->day, holes[least], 0, LEAST_OPENNESS, s->arena)) return true;
        holes[least] = holes[--count];
    }
    return false;
}

static bool goes_through(stray r, const lp_portal *p)
{
    double facing = lp_dot3(p->inward, r.way), distance = lp_dot3(p->inward, lp_sub3(p->centre, r.from)) / facing;
    lp_vec3 off = lp_sub3(lp_along3(r.from, r.way, distance), p->centre);
    // One that starts just beyond it came from its reveal.
    return facing < 0 && distance > -1 && fabs(lp_dot3(off, p->axes[0])) <= p->half[0] &&
           fabs(lp_dot3(off, p->axes[1])) <= p->half[1];
}

static void wander(searcher *s, const lp_float3 *places, const lp_float3 *normals, int32_t count, int32_t walks,
                   int pass)
{
    lp_daylight bare = *s->day;
    bare.shadowed = false;
    bare.sun_count = 0;
    lp_scouts scouts = { .day = &bare, .report = note_stray, .user = s, .stream = (uint64_t)pass };
    s->strays.count = 0;
    s->escaped = 0;
    for (int32_t i = 0; i < walks; i++) {
        int32_t at = (int32_t)((int64_t)i * count / walks);
        lp_scout_around(&scouts, (lp_errand){ places[at], { 1, 1, 1 }, 0, -1 }, normals[at],
                        lp_fraction((uint32_t)(i + pass * walks) * LP_KRONECKER_U),
                        lp_fraction((uint32_t)(i + pass * walks) * LP_KRONECKER_V));
    }
    lp_flush_scouts(&scouts);
    s->day->leaky = s->escaped > LEAKY * walks;
}

bool lp_find_holes(lp_daylight *day, const lp_float3 *places, const lp_float3 *normals, int32_t count,
                   lp_arena *arena)
{
    searcher s = { day, arena, { 0 }, 0 };
    for (int pass = 0; pass <= MOST_PASSES; pass++) {
        int32_t first = day->portals.count;
        wander(&s, places, normals, count, (int32_t)lp_clamp((double)count * WALKS_EACH, LEAST_WALKS, MOST_WALKS),
               pass);
        // Strays come in runs from one place. Taking them by a golden stride shares the failures among the places.
        for (int32_t i = 0, failures = 0;
             pass < MOST_PASSES && i < s.strays.count && failures < MOST_FAILURES + day->portals.count - first;
             i++) {
            stray r = s.strays.items[(uint64_t)(i * LP_GOLDEN) * (uint64_t)s.strays.count >> 32];
            bool known = false;
            for (int32_t k = first; k < day->portals.count && !known; k++)
                known = goes_through(r, &day->portals.items[k]);
            failures += !known && !find_around(&s, r);
        }
        if (day->portals.count == first || arena->failed) break;
        if (!lp_build_gates(day)) return false;
    }
    lp_arena_release(arena, s.strays.items);
    return !arena->failed;
}
