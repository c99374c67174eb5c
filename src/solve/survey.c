#include "solve/survey.h"

#include "base/hash.h"

// A stray ray across a site must not swamp those in a room; and a building with nothing to bounce between is
// given the free path of a home.
#define LONGEST_CHORD 50.0
#define SHORTEST_PATH 0.2
#define USUAL_PATH 2.5

// Nobody can stand in a space narrower than the first, or lower than the second.
#define NARROW 1.05
#define LOW 2.05

enum { OUTLOOK_RAYS = 32, BOUNCES = 3 };

lp_surroundings lp_survey_surroundings(const lp_tracer *tracer, const lp_float3 *places, int count)
{
    lp_surroundings found = { .box = LP_EMPTY_BOX3 };
    lp_wave wave = { .count = LP_WAVE };
    uint64_t stream = 0;
    for (int i = 0; i < LP_WAVE; i++) {
        lp_column_set(&wave.origin, i, places[i % count]);
        lp_column_set(&wave.direction, i, (lp_float3){ 0, 1, 0 });
        wave.exponent[i] = LP_BARE_LAMP;
        wave.u[i] = lp_random(&stream);
        wave.v[i] = lp_random(&stream);
    }
    double chords = 0, rays = 1e-9;
    for (int bounce = 0; bounce < BOUNCES; bounce++) {
        tracer->kernels->scatter(tracer->scene, &wave, false);
        int alive = 0;
        rays += wave.count;
        for (int i = 0; i < wave.count; i++) {
            lp_landing landing;
            if (!lp_land(tracer, &wave, i, &landing) || landing.surface->pane) continue;
            found.albedo += lp_luminance(landing.surface->albedo);
            chords += bounce > 0;
            if (bounce > 0)
                found.free_path += lp_min(wave.distance[i], LONGEST_CHORD);
            else if (wave.distance[i] < LONGEST_CHORD)
                found.box = lp_box3_with(found.box, lp_widen(lp_landing_point(tracer, &landing, &wave, i, 1)));
            lp_bounce(tracer, &landing, &wave, i, alive++, lp_random(&stream), lp_random(&stream));
        }
        wave.count = alive;
    }
    found.free_path = chords >= 32 ? lp_max(found.free_path / chords, SHORTEST_PATH) : USUAL_PATH;
    found.albedo /= rays;
    return found;
}

// Spread evenly over the upper half of a sphere. The first three are the axes, along which most solids are
// thinnest.
static lp_vec3 way_number(int i)
{
    if (i < 3) return (lp_vec3){ i == 0, i == 1, i == 2 };
    double y = (i - 2.5) / (OUTLOOK_RAYS - 3), turn = 2.399963229728653 * i, across = sqrt(1 - y * y);
    return (lp_vec3){ across * cos(turn), y, across * sin(turn) };
}

static lp_hit shoot(const lp_tracer *tracer, lp_vec3 from, lp_vec3 way, double reach)
{
    return lp_tracer_shoot(tracer, lp_narrow(from), lp_narrow(way), 0, (float)reach);
}

lp_outlook lp_survey_outlook(const lp_tracer *tracer, lp_float3 place)
{
    lp_outlook outlook = { .enclosed = true, .narrowest = INFINITY };
    for (int i = 0; i < OUTLOOK_RAYS; i++) {
        lp_vec3 way = way_number(i), normals[2];
        double chord = 0;
        for (int end = 0; end < 2; end++, way = lp_scale3(way, -1)) {
            lp_hit hit = shoot(tracer, lp_widen(place), way, 1e30);
            if (hit.face < 0) return (lp_outlook){ .enclosed = false };
            chord += hit.distance;
            outlook.glazed |= lp_is_pane(tracer, hit.face);
            normals[end] = lp_widen(tracer->facets[hit.face].normal);
            outlook.backs += (lp_dot3(normals[end], way) > 0) / (2.0 * OUTLOOK_RAYS);
        }
        // A chord across a corner is short in any room.
        if (fabs(lp_dot3(normals[0], normals[1])) > 0.8)
            outlook.narrowest = lp_min(outlook.narrowest, chord * fabs(lp_dot3(normals[0], way)));
        outlook.widest = lp_max(outlook.widest, chord);
    }
    outlook.narrowest = lp_min(outlook.narrowest, outlook.widest);
    return outlook;
}

// Where the air sees one side of the faces, a solid is whatever sees the other. Where that does not settle it,
// its size does.
bool lp_outlook_is_solid(lp_outlook outlook, double backs_in_air)
{
    if (!outlook.enclosed) return false;
    if (backs_in_air < 0.2)
        return outlook.backs > 0.9 || outlook.narrowest < (outlook.backs > 0.4 ? LOW : NARROW / 2);
    return outlook.narrowest < (outlook.backs > 0.5 || backs_in_air > 0.8 ? LOW : NARROW);
}

// The share of the view from a place, on the side of `away`, that ends on something at a room's distance. It is
// small outdoors, and inside a wall or a slab.
static double roominess(const lp_tracer *tracer, lp_vec3 place, lp_vec3 away)
{
    double sum = 0, weights = 0;
    for (int i = 0; i < OUTLOOK_RAYS; i++) {
        double cosine = lp_dot3(way_number(i), away);
        lp_hit hit = shoot(tracer, place, lp_scale3(way_number(i), cosine < 0 ? -1 : 1), 1e30);
        sum += pow(cosine, 4) * (hit.face >= 0 && hit.distance > 0.7);
        weights += pow(cosine, 4);
    }
    return sum / weights;
}

// The normals of up to three faces that p lies in.
static int find_touching(const lp_tracer *tracer, lp_vec3 p, double reach, lp_vec3 normals[3])
{
    // Slanting, so that none runs along a face.
    static const lp_vec3 ways[] = {
        { 0.6, 0.64, 0.48 }, { -0.64, 0.48, 0.6 }, { 0.48, -0.6, 0.64 }, { 0.6, 0.48, -0.64 }
    };
    int count = 0;
    for (int i = 0; i < 16 && count < 3; i++) {
        // From each corner of a small box, to its middle and across; then from beside each.
        lp_vec3 way = lp_scale3(ways[i % 4], i & 4 ? -1 : 1), from = lp_along3(p, way, -2 * reach);
        if (i & 8) from = lp_along3(from, ways[(i + 1) % 4], reach);
        lp_hit hit = shoot(tracer, from, way, 4 * reach);
        if (hit.face < 0) continue;
        lp_vec3 normal = normals[count] = lp_widen(tracer->facets[hit.face].normal);
        bool known = fabs(lp_dot3(normal, lp_sub3(lp_along3(from, way, hit.distance), p))) > reach;
        for (int k = 0; k < count; k++) known |= fabs(lp_dot3(normals[k], normal)) > 0.95;
        count += !known;
    }
    return count;
}

int lp_survey_seat(const lp_tracer *tracer, lp_vec3 p, lp_vec3 aim, lp_vec3 seats[2])
{
    double reach = lp_max(LP_IN_SURFACE, 2 * tracer->lift), scores[8], best = -INFINITY;
    lp_vec3 normals[3], places[8];
    int touching = find_touching(tracer, p, reach, normals), count = 0;
    seats[0] = p;
    if (touching == 0) return 1;
    for (int sides = 0; sides < 1 << touching; sides++) {
        lp_vec3 step = { 0 };
        for (int k = 0; k < touching; k++) step = lp_along3(step, normals[k], sides >> k & 1 ? -1 : 1);
        places[sides] = lp_along3(p, step, reach * LP_SEAT / LP_IN_SURFACE);
        lp_vec3 away = lp_length3(step) > 0.1 ? lp_unit3(step) : normals[0];
        scores[sides] = (roominess(tracer, places[sides], away) > 0.5) + 0.3 * lp_dot3(away, aim) - 0.1 * away.y;
        best = lp_max(best, scores[sides]);
    }
    for (int sides = 0; sides < 1 << touching && count < 2; sides++)
        if (scores[sides] > best - 0.01) seats[count++] = places[sides];
    return count;
}
