#include "solve/scouts.h"

#include "base/hash.h"

// Further off than this many times the building's size, the ground is in no shadow that matters.
#define OPEN_GROUND 30.0F

enum { MOST_LEGS = 1000 };

static int32_t last_portal(const lp_daylight *day, lp_float3 from, lp_float3 way)
{
    int32_t portal = -1;
    for (lp_hit hit = lp_next_portal(day, from, way, 0, 1e30F); hit.face >= 0;
         hit = lp_next_portal(day, from, way, lp_just_past(day->tracer, hit.distance), 1e30F))
        portal = hit.face;
    return portal;
}

static void report_sun(const lp_scouts *s, int i)
{
    const struct lp_scout *b = &s->beam_scouts[i];
    lp_float3 way = lp_column_get(&s->beams.direction, i);
    int32_t portal = last_portal(s->day, b->first, way);
    if (b->route != LP_ANY_ROUTE && (b->route == LP_BY_NO_PORTAL) != (portal < 0)) return;
    if (b->route == LP_BY_COOL_PORTAL && s->day->portals.items[portal].hot) return;
    s->report(s->user, &(lp_sighting){ LP_SAW_SUN, s->beams.tag[i], portal < 0 ? b->portal : portal, b->first, way,
                                       s->beams.weight[i], b->sun, b->bounced });
}

static void flush_beams(lp_scouts *s)
{
    const lp_tracer *tracer = s->day->tracer;
    lp_wave *wave = &s->beams;
    while (wave->count > 0) {
        tracer->kernels->shoot(tracer->scene, wave, !s->beam_scouts->bounced);
        int alive = 0;
        for (int i = 0; i < wave->count; i++) {
            lp_landing landing;
            if (wave->face[i] < 0) report_sun(s, i);
            if (!lp_is_pane(tracer, wave->face[i]) || !lp_land(tracer, wave, i, &landing)) continue;
            wave->weight[alive] = lp_rgb_scale(wave->weight[i], lp_landing_shares(&landing).transmitted);
            wave->tag[alive] = wave->tag[i];
            s->beam_scouts[alive] = s->beam_scouts[i];
            lp_pass_pane(tracer, &landing, wave, i, alive, false);
            alive += lp_luminance(wave->weight[alive]) > 0;
        }
        wave->count = alive;
    }
}

static void put_ray(lp_wave *wave, int i, lp_errand errand, lp_float3 way)
{
    lp_column_set(&wave->origin, i, errand.from);
    lp_column_set(&wave->direction, i, way);
    wave->weight[i] = errand.weight;
    wave->tag[i] = errand.tag;
}

static void add_beam(lp_scouts *s, lp_errand errand, lp_float3 way, struct lp_scout scout)
{
    put_ray(&s->beams, s->beams.count, errand, way);
    s->beam_scouts[s->beams.count] = scout;
    if (++s->beams.count == LP_WAVE) flush_beams(s);
}

void lp_look_at_sun(lp_scouts *s, lp_errand errand, lp_float3 way, int32_t sun, lp_route route)
{
    add_beam(s, errand, way, (struct lp_scout){ errand.from, errand.portal, sun, route, false });
}

// If they are not all taken, they are a golden stride apart, from a random start.
void lp_look_for_sun(lp_scouts *s, lp_errand errand, lp_float3 normal, int32_t count, lp_route route)
{
    const lp_daylight *day = s->day;
    if ((count = lp_min_int(count, day->sun_count)) == 0) return;
    lp_rgb weight = lp_rgb_scale(errand.weight, (float)day->sun_count / (float)count);
    if (s->turn == 0) s->turn = (uint32_t)lp_random_bits(&s->stream);
    for (int32_t k = 0; k < count; k++) {
        int32_t sun = count == day->sun_count
                          ? k
                          : (int32_t)((uint64_t)(s->turn += LP_GOLDEN) * (uint64_t)day->sun_count >> 32);
        float cosine = (float)lp_dot3(lp_widen(normal), lp_widen(day->suns[sun]));
        errand.weight = lp_rgb_scale(weight, cosine);
        if (cosine > 0)
            add_beam(s, errand, day->suns[sun], (struct lp_scout){ errand.from, errand.portal, sun, route, true });
    }
}

// Scout i has met a matt surface. Makes scout `to` its bounce; false if it ends there.
static bool bounce(lp_scouts *s, int i, int to, lp_float3 at, lp_float3 normal, lp_rgb albedo)
{
    lp_wave *wave = &s->wave;
    struct lp_scout scout = s->scouts[i];
    if (!scout.bounced) {
        s->report(s->user, &(lp_sighting){ LP_SAW_SURFACE, wave->tag[i], scout.portal, at, scout.first,
                                           wave->weight[i], 0, false });
        if (s->stop_at_surfaces && scout.portal >= 0) return false;
    }
    // In a street or a light well, the way to the sky is long.
    float chance = scout.bounced ? sqrtf(lp_luminance(albedo)) : (float)(lp_luminance(albedo) > 0);
    if (lp_random(&s->stream) >= chance) return false;
    lp_errand errand = { at, lp_rgb_scale(lp_rgb_times(wave->weight[i], albedo), 1 / chance), wave->tag[i],
                         scout.portal };
    put_ray(wave, to, errand, normal);
    uint64_t bits = lp_random_bits(&s->stream);
    wave->exponent[to] = LP_MATT;
    wave->u[to] = lp_fraction((uint32_t)bits);
    wave->v[to] = lp_fraction((uint32_t)(bits >> 32));
    int32_t suns = lp_max_int(scout.bounced ? s->suns_each / 4 : s->suns_each, 1);
    scout.bounced = true;
    s->scouts[to] = scout;
    errand.weight = lp_rgb_scale(errand.weight, (float)(1 / LP_PI));
    lp_look_for_sun(s, errand, normal, suns, LP_BY_NO_PORTAL);
    return true;
}

// Scout i has met no face. True if it lands on the ground and goes on, as scout `to`.
static bool leave(lp_scouts *s, int i, int to, lp_float3 from, lp_float3 way)
{
    const lp_daylight *day = s->day;
    float drop = from.y - day->ground_height, grey = day->ground_reflectance;
    if (day->shadowed && drop >= 0 && drop < -way.y * OPEN_GROUND * (float)day->tracer->shell->reach)
        return bounce(
            s, i, to,
            (lp_float3){ from.x - way.x * drop / way.y, day->ground_height, from.z - way.z * drop / way.y },
            (lp_float3){ 0, 1, 0 }, (lp_rgb){ grey, grey, grey });
    s->report(s->user, &(lp_sighting){ LP_SAW_SKY, s->wave.tag[i], s->scouts[i].portal, from, way,
                                       s->wave.weight[i], 0, s->scouts[i].bounced });
    return false;
}

// `gated` is whether it meets a portal at all, from either side.
static bool advance(lp_scouts *s, int i, int to, bool gated)
{
    const lp_tracer *tracer = s->day->tracer;
    lp_wave *wave = &s->wave;
    lp_float3 from = lp_column_get(&wave->origin, i), way = lp_column_get(&wave->direction, i);
    lp_landing landing;
    if (gated && lp_next_portal(s->day, from, way, 0, wave->distance[i]).face >= 0) return false;
    if (wave->face[i] < 0) return leave(s, i, to, from, way);
    if (!lp_land(tracer, wave, i, &landing)) return false;
    if (!landing.surface->pane)
        return bounce(s, i, to, lp_landing_point(tracer, &landing, wave, i, 1), landing.normal,
                      landing.surface->albedo);
    s->scouts[to] = s->scouts[i];
    return lp_cross_pane(tracer, &landing, wave, i, to, lp_random(&s->stream)) != LP_ABSORBED;
}

static void flush_wave(lp_scouts *s)
{
    const lp_tracer *tracer = s->day->tracer;
    for (int leg = 0; s->wave.count > 0; leg++) {
        tracer->kernels->scatter(tracer->scene, &s->wave, leg == 0);
        const bool gated = s->day->gates != NULL;
        int32_t gates[LP_WAVE];
        if (gated) tracer->kernels->meets(s->day->gates, &s->wave, gates);
        int alive = 0;
        for (int i = 0; i < s->wave.count && leg < MOST_LEGS; i++)
            alive += advance(s, i, alive, gated && gates[i] >= 0);
        s->wave.count = alive;
    }
}

static void add_scout(lp_scouts *s, lp_errand errand, lp_float3 way, float exponent, float u, float v)
{
    int i = s->wave.count++;
    put_ray(&s->wave, i, errand, way);
    s->wave.exponent[i] = exponent;
    s->wave.u[i] = u;
    s->wave.v[i] = v;
    s->scouts[i] = (struct lp_scout){ .first = way, .portal = errand.portal };
    if (i + 1 == LP_WAVE) flush_wave(s);
}

void lp_scout(lp_scouts *s, lp_errand errand, lp_float3 way)
{
    add_scout(s, errand, way, LP_STRAIGHT_ON, 0, 0);
}

void lp_scout_around(lp_scouts *s, lp_errand errand, lp_float3 normal, float u, float v)
{
    add_scout(s, errand, normal, LP_MATT, u, v);
}

void lp_flush_scouts(lp_scouts *s)
{
    flush_wave(s);
    flush_beams(s);
}
