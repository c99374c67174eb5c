// Finds the openings that have no glass. Rays wander from the receivers until some get out through no portal. Rays
// fanned out around each leg of such a one meet the rim of any hole that it went through, and the hole is measured
// in the plane of a face there.
#include "base/hash.h"
#include "solve/daylight.h"

// In metres: the steps that a hole is measured in, and the widest that is worth a portal.
#define STEP 0.02
#define WIDEST 30.0

// The share of the wandering rays that may get out before the receivers all look for stray light in earnest. A
// room with one window loses about 0.03.
#define LEAKY 0.0005

// A wandering ray goes on this often, whatever it meets.
#define GOES_ON 0.6F

// So long as fewer than LEAST_OUT have got out by any way, there are more walks.
enum { LEAST_WALKS = 3072, MOST_WALKS = 1 << 18, WALKS_EACH = 16, LEAST_OUT = 24, MORE_WALKS = 24 };
enum { MOST_LEGS = 8, MOST_PASSES = 3, MOST_FAILURES = 48, MOST_PLANES = 12 };

typedef struct leg {
    lp_vec3 from, way;
    double length;
} leg;

typedef struct stray {
    leg legs[MOST_LEGS];
    int count;
} stray;

typedef struct searcher {
    lp_daylight *day;
    lp_arena *arena;
    LP_ARRAY(stray) strays;
    double escaped; // their weight
    int32_t out;    // by a portal or not
    uint64_t stream;
} searcher;

static lp_hit shoot(const searcher *s, lp_vec3 from, lp_vec3 way, double reach)
{
    return lp_tracer_shoot(s->day->tracer, lp_narrow(from), lp_narrow(way), 0, (float)reach);
}

// Whether there is a face in the hole's plane, that far from its centre.
static bool is_shut(const searcher *s, const lp_portal *hole, lp_vec3 way, double reach)
{
    lp_vec3 inside = lp_along3(lp_along3(hole->centre, hole->inward, STEP / 4), way, reach);
    return shoot(s, inside, lp_scale3(hole->inward, -1), STEP / 2).face >= 0;
}

// Where the hole ends, at that angle from its first axis: at a face in its plane, or at one that stands across it,
// as a floor does. It is given along the two axes.
static lp_vec2 rim_at(const searcher *s, const lp_portal *hole, double angle)
{
    lp_vec2 turn = { cos(angle), sin(angle) };
    lp_vec3 way = lp_along3(lp_scale3(hole->axes[0], turn.x), hole->axes[1], turn.z);
    double limit = shoot(s, lp_along3(hole->centre, hole->inward, STEP / 4), way, WIDEST).distance, open = 0,
           shut = STEP;
    while (shut < limit && !is_shut(s, hole, way, shut)) {
        open = shut;
        shut += lp_max(STEP, shut / 30);
    }
    shut = lp_min(shut, limit);
    for (int i = 0; i < 6; i++) *(is_shut(s, hole, way, (open + shut) / 2) ? &shut : &open) = (open + shut) / 2;
    return lp_scale(turn, shut);
}

// Fits the rectangle to the rim, as seen from its centre. Gives the angle at which that is nearest, or NAN if the
// hole has no end.
static double fit(const searcher *s, lp_portal *hole)
{
    enum { SPOKES = 12 };
    lp_box box = LP_EMPTY_BOX;
    double nearest = INFINITY, found = 0;
    for (int i = 0; i < SPOKES; i++) {
        double angle = 2 * LP_PI * (5 * i % SPOKES) / SPOKES;
        lp_vec2 rim = rim_at(s, hole, angle);
        if (lp_length(rim) > 0.99 * WIDEST) return NAN;
        box = lp_box_with(box, rim);
        if (lp_length(rim) < nearest) found = angle;
        nearest = lp_min(nearest, lp_length(rim));
    }
    lp_vec2 middle = lp_mix(box.min, box.max, 0.5);
    hole->centre = lp_along3(lp_along3(hole->centre, hole->axes[0], middle.x), hole->axes[1], middle.z);
    hole->half[0] = 1.01 * (box.max.x - middle.x) + STEP / 2;
    hole->half[1] = 1.01 * (box.max.z - middle.z) + STEP / 2;
    return found;
}

// It is lined up with the nearest part of its rim, and then fitted twice more, so that a round hole is measured
// through its middle. False if it has no end.
static bool measure(const searcher *s, lp_portal *hole)
{
    lp_vec3 n = hole->inward;
    hole->axes[0] = lp_unit3(fabs(n.y) < 0.99 ? (lp_vec3){ n.z, 0, -n.x } : (lp_vec3){ n.y, -n.x, 0 });
    hole->axes[1] = lp_cross3(n, hole->axes[0]);
    lp_portal trial = *hole;
    double angle = fit(s, &trial);
    if (!isnan(angle) && !is_shut(s, &trial, n, 0)) {
        hole->centre = trial.centre;
        angle = fit(s, &trial);
    }
    if (isnan(angle)) return false;
    lp_vec2 along = lp_sub(rim_at(s, hole, angle + 0.4), rim_at(s, hole, angle - 0.4));
    if (lp_min(fabs(along.x), fabs(along.z)) > 0.03 * lp_length(along)) {
        hole->axes[0] = lp_unit3(lp_along3(lp_scale3(hole->axes[0], along.x), hole->axes[1], along.z));
        hole->axes[1] = lp_cross3(n, hole->axes[0]);
    }
    if (isnan(fit(s, hole))) return false;
    trial = *hole;
    if (!is_shut(s, hole, n, 0) && !isnan(fit(s, &trial)) && lp_portal_area(&trial) > lp_portal_area(hole))
        *hole = trial;
    return true;
}

// Where the leg crosses the plane of each face that is near its line. Returns how many.
static int list_rims(const searcher *s, leg r, lp_portal *holes)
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
        if (!known && lp_dot3(lp_sub3(at, r.from), r.way) < r.length - STEP)
            holes[count++] = (lp_portal){ at, normal, .passes = 1 };
    }
    return count;
}

// A pane may have been passed over, where so little gets to it that neither side looked open.
static void look_for_glass(const searcher *s, lp_portal *hole)
{
    lp_hit hit =
        shoot(s, lp_along3(hole->centre, hole->inward, STEP), lp_scale3(hole->inward, -1), LP_DEEPEST_REVEAL);
    hole->glazed = lp_is_pane(s->day->tracer, hit.face);
}

// Offers the smallest hole around the leg first.
static bool find_around(searcher *s, leg r)
{
    lp_portal holes[MOST_PLANES];
    int count = list_rims(s, r, holes);
    for (int i = count - 1; i >= 0; i--)
        if (!measure(s, &holes[i])) holes[i] = holes[--count];
    while (count > 0) {
        int least = 0;
        for (int i = 1; i < count; i++)
            if (lp_portal_area(&holes[i]) < lp_portal_area(&holes[least])) least = i;
        look_for_glass(s, &holes[least]);
        if (lp_offer_portal(s->day, holes[least], 0, true, s->arena)) return true;
        holes[least] = holes[--count];
    }
    return false;
}

static bool goes_through(const stray *r, const lp_portal *p)
{
    for (const leg *l = r->legs; l < r->legs + r->count; l++) {
        double facing = lp_dot3(p->inward, l->way),
               distance = lp_dot3(p->inward, lp_sub3(p->centre, l->from)) / facing;
        lp_vec3 off = lp_sub3(lp_along3(l->from, l->way, distance), p->centre);
        if (facing < 0 && distance > 0 && distance < l->length && fabs(lp_dot3(off, p->axes[0])) <= p->half[0] &&
            fabs(lp_dot3(off, p->axes[1])) <= p->half[1])
            return true;
    }
    return false;
}

// A leg runs on through panes. Returns the matt face that it ends on, or -1.
static int32_t run_leg(const searcher *s, leg *l)
{
    lp_hit hit = shoot(s, l->from, l->way, 1e30);
    while (lp_is_pane(s->day->tracer, hit.face))
        hit = lp_tracer_shoot(s->day->tracer, lp_narrow(l->from), lp_narrow(l->way),
                              lp_just_past(s->day->tracer, hit.distance), 1e30F);
    l->length = hit.distance;
    return hit.face;
}

static void walk(searcher *s, lp_vec3 from, lp_vec3 normal)
{
    const lp_tracer *tracer = s->day->tracer;
    stray r;
    double weight = 1;
    for (r.count = 1; r.count <= MOST_LEGS; r.count++) {
        leg *l = &r.legs[r.count - 1];
        *l = (leg){ from, lp_matt_way(normal, &s->stream), 0 };
        int32_t face = run_leg(s, l);
        bool by_portal =
            lp_next_portal(s->day, lp_narrow(l->from), lp_narrow(l->way), 0, (float)l->length).face >= 0;
        s->out += by_portal || face < 0;
        if (by_portal) return;
        if (face < 0) break;
        normal = lp_widen(tracer->facets[face].normal);
        int side = lp_dot3(normal, l->way) > 0;
        if (tracer->facets[face].surfaces[side] < 0 || lp_random(&s->stream) > GOES_ON) return;
        weight *=
            lp_luminance(tracer->shell->surfaces.items[tracer->facets[face].surfaces[side]].albedo) / GOES_ON;
        normal = lp_scale3(normal, side ? -1 : 1);
        from = lp_along3(from, l->way, 0.99 * l->length);
    }
    if (r.count > MOST_LEGS) return;
    s->escaped += weight;
    LP_PUSH(s->arena, &s->strays, r);
}

static void wander(searcher *s, const lp_float3 *places, const lp_float3 *normals, int32_t count)
{
    int32_t usual = (int32_t)lp_clamp((double)count * WALKS_EACH, LEAST_WALKS, MOST_WALKS), walks = 0;
    s->strays.count = s->out = 0;
    s->escaped = 0;
    for (; walks < usual || (s->out < LEAST_OUT && walks < MORE_WALKS * LEAST_WALKS); walks++) {
        size_t at = (uint64_t)(walks * LP_GOLDEN) * (uint64_t)count >> 32;
        walk(s, lp_widen(places[at]), lp_widen(normals[at]));
    }
    s->day->leaky = s->escaped > LEAKY * walks;
}

// The outermost hole on a stray's way is the one that light comes in by first. False if it has none.
static bool account_for(searcher *s, const stray *r, int32_t first_new)
{
    for (int32_t k = first_new; k < s->day->portals.count; k++)
        if (goes_through(r, &s->day->portals.items[k])) return true;
    for (int i = r->count - 1; i >= 0; i--)
        if (find_around(s, r->legs[i])) return true;
    return false;
}

bool lp_find_holes(lp_daylight *day, const lp_float3 *places, const lp_float3 *normals, int32_t count,
                   lp_arena *arena)
{
    searcher s = { day, arena, .stream = 0 };
    for (int pass = 0; pass <= MOST_PASSES; pass++) {
        int32_t first = day->portals.count, failures = 0;
        wander(&s, places, normals, count);
        for (int32_t i = 0;
             pass < MOST_PASSES && i < s.strays.count && failures < MOST_FAILURES + day->portals.count - first;
             i++)
            failures += !account_for(&s, &s.strays.items[i], first);
        if (day->portals.count == first || arena->failed) break;
        if (!lp_build_gates(day)) return false;
    }
    lp_arena_release(arena, s.strays.items);
    return !arena->failed;
}
