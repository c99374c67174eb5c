#include "solve/daylight.h"

#include "base/hash.h"
#include "base/status.h"

// Past this many, which is a district's worth, the light of further openings is stray.
enum { MOST_PORTALS = 30000, OPENNESS_RAYS = 48 };

// A side that is less open than this is indoors, however little the other is.
#define SHUT_IN 0.03

// The ground lies just under the building or, for a plan of upper floors, at 0.
float lp_ground_height(const lp_scene *scene, const lp_tracer *tracer, const lp_notices *notices)
{
    const lp_shell *shell = tracer->shell;
    double lowest = shell->vertices.count ? INFINITY : 0, given = scene->settings->ground.elevation;
    LP_EACH (const lp_float3, vertex, shell->vertices) lowest = lp_min(lowest, vertex->y + shell->origin.y);
    double height = lp_min(lowest, lp_is_set(given) ? given : shell->first_mesh_face > 0 ? 0 : lowest);
    if (lp_is_set(given) && given > lowest + 0.01)
        lp_tell(notices, LP_NOTICE_WARNING,
                "the ground is taken to be at %.2f m, since it cannot be above the building's lowest point",
                lowest);
    if (!lp_is_set(given))
        lp_tell(notices, LP_NOTICE_ASSUMED, "level ground at a height of %g m, with nothing else around",
                round(100 * height) / 100 + 0.0);
    return (float)(height - shell->origin.y - lp_portal_gap(tracer));
}

void lp_daylight_open(lp_daylight *day, const lp_scene *scene, const lp_tracer *tracer, const lp_sky *sky,
                      const lp_notices *notices)
{
    *day = (lp_daylight){ .present = !sky || lp_sky_global_lux(sky) > 1e-9,
                          .ground_reflectance = (float)scene->settings->ground.reflectance,
                          .shadowed = scene->settings->ground.shadowed,
                          .sky_hue = { 1, 1, 1 },
                          .sun_hue = { 1, 1, 1 },
                          .tracer = tracer };
    if (day->present && day->shadowed) day->ground_height = lp_ground_height(scene, tracer, notices);
    if (!sky) return;
    day->sky = *sky;
    day->ground_luminance = day->ground_reflectance * (float)(lp_sky_global_lux(sky) / LP_PI);
    day->one_sun = lp_narrow(sky->sun);
    day->suns = &day->one_sun;
    day->sun_count = sky->direct_normal_lux > 0;
}

void lp_daylight_close(lp_daylight *day)
{
    lp_tree_release(day->gates);
    day->gates = NULL;
}

static lp_vec3 matt_way(lp_vec3 normal, float u, float v)
{
    double y = 2 * u - 1, across = sqrt(1 - y * y);
    lp_vec3 ball = { across * cosf((float)(2 * LP_PI) * v), y, across * sinf((float)(2 * LP_PI) * v) };
    return lp_unit3(lp_along3(normal, ball, 0.999));
}

lp_vec3 lp_matt_way(lp_vec3 normal, uint64_t *stream)
{
    uint64_t bits = lp_random_bits(stream);
    return matt_way(normal, lp_fraction((uint32_t)bits), lp_fraction((uint32_t)(bits >> 32)));
}

// The share of the view that is sky or ground with no pane in the way. What is a bounce or two from them counts
// for less.
static double openness_before(const lp_tracer *tracer, const lp_portal *p)
{
    uint64_t stream = 0;
    double sum = 0;
    for (uint32_t i = 0; i < OPENNESS_RAYS; i++) {
        lp_vec3 from = lp_portal_place(p, 1.8 * lp_fraction(i * LP_KRONECKER_U) - 0.9,
                                       1.8 * lp_fraction(i * LP_KRONECKER_V) - 0.9);
        lp_vec3 way =
            matt_way(lp_scale3(p->inward, -1), ((float)i + 0.5F) / OPENNESS_RAYS, lp_fraction(i * LP_GOLDEN));
        for (int bounce = 0; bounce < 3; bounce++) {
            lp_hit hit = lp_tracer_shoot(tracer, lp_narrow(from), lp_narrow(way), 0, 1e30F);
            if (hit.face < 0) sum += pow(0.3, bounce);
            if (hit.face < 0) break;
            const lp_facet *facet = &tracer->facets[hit.face];
            bool back = lp_dot3(lp_widen(facet->normal), way) > 0;
            if (facet->surfaces[back] < 0 || tracer->shell->surfaces.items[facet->surfaces[back]].pane) break;
            from = lp_along3(from, way, 0.99 * hit.distance);
            way = lp_matt_way(lp_scale3(lp_widen(facet->normal), back ? -1 : 1), &stream);
        }
    }
    return sum / OPENNESS_RAYS;
}

// Where two lie in one plane, a ray could not tell which it met first.
static bool coincide(const lp_portal *a, const lp_portal *b, double gap)
{
    lp_vec3 apart = lp_sub3(b->centre, a->centre);
    if (fabs(lp_dot3(apart, a->inward)) > gap || lp_dot3(a->inward, b->inward) < 0.9999) return false;
    for (int k = 0; k < 2; k++)
        if (fabs(lp_dot3(apart, a->axes[k])) > a->half[k] + b->half[0] * fabs(lp_dot3(b->axes[0], a->axes[k])) +
                                                   b->half[1] * fabs(lp_dot3(b->axes[1], a->axes[k])))
            return false;
    return true;
}

bool lp_offer_portal(lp_daylight *day, lp_portal opening, double depth, bool faces_in, lp_arena *arena)
{
    double gap = lp_portal_gap(day->tracer);
    lp_portal sides[2] = { opening, opening };
    for (int side = 0; side < 2; side++) {
        lp_portal *p = &sides[side];
        int upright = fabs(opening.axes[1].y) >= fabs(opening.axes[0].y);
        p->inward = lp_scale3(opening.inward, side ? -1 : 1);
        p->centre = lp_along3(opening.centre, p->inward, -depth / 2 - gap);
        p->axes[1] = opening.axes[upright];
        p->axes[0] = lp_cross3(p->axes[1], p->inward);
        // A lamp's rays keep in from its edges, so the margin takes those that would graze the frame.
        for (int k = 0; k < 2; k++) p->half[k] = opening.half[k == upright] + lp_max(3 * LP_IN_SURFACE, 4 * gap);
        p->openness = openness_before(day->tracer, p);
    }
    int outer = !faces_in && sides[1].openness > sides[0].openness;
    lp_portal p = sides[outer];
    double inside = sides[!outer].openness;
    if (day->portals.count == MOST_PORTALS || (p.openness <= 2 * inside && !(faces_in && inside < SHUT_IN)))
        return false;
    for (int32_t i = 0; i < day->portals.count; i++) {
        if (!coincide(&day->portals.items[i], &p, gap)) continue;
        p.centre = lp_along3(p.centre, p.inward, -1.5 * gap);
        i = -1;
    }
    LP_PUSH(arena, &day->portals, p);
    return true;
}

// A gate is a little inside its portal, so that a ray which starts out from the portal has passed it.
bool lp_build_gates(lp_daylight *day)
{
    lp_daylight_close(day);
    if (day->portals.count == 0) return true;
    const lp_allocator *allocator = &day->tracer->shell->arena.allocator;
    lp_float3 *corners = lp_allocate(allocator, 4 * (size_t)day->portals.count * sizeof *corners);
    for (int32_t i = 0; corners && i < 4 * day->portals.count; i++) {
        const lp_portal *p = &day->portals.items[i / 4];
        lp_vec3 corner = lp_portal_place(p, (i + 1) & 2 ? 1 : -1, i & 2 ? 1 : -1);
        corners[i] = lp_narrow(lp_along3(corner, p->inward, 4 * day->tracer->lift));
    }
    day->gates = corners ? lp_tracer_quads(day->tracer, corners, day->portals.count) : NULL;
    lp_free(allocator, corners);
    return day->gates;
}

lp_hit lp_next_portal(const lp_daylight *day, lp_float3 from, lp_float3 way, float start, float reach)
{
    while (day->gates) {
        lp_hit hit = lp_shoot(day->gates, from, way, start, reach);
        if (hit.face < 0 || lp_dot3(day->portals.items[hit.face].inward, lp_widen(way)) < 0) return hit;
        start = lp_just_past(day->tracer, hit.distance);
    }
    return (lp_hit){ -1, reach };
}
