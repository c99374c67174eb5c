#include "solve/flight.h"

#include "base/hash.h"

// Light cannot bounce for ever between panes that absorb nothing.
enum { MOST_BOUNCES = 4000 };

// A dear ray goes on from its first surface this many times as often as that reflects.
#define DEAR 8.0F

static bool meet_pane(lp_flight *f, const lp_landing *landing, int i, int to)
{
    lp_pane_shares shares = lp_landing_shares(landing), chances = shares;
    // A dear ray is never absorbed, and mostly goes through, since mirrored daylight mostly goes back outdoors.
    if (f->volley.dear[i] && shares.transmitted > 0)
        chances = (lp_pane_shares){ 1 - 0.7F * shares.reflected, 0.7F * shares.reflected };
    float choice = lp_random(&f->stream);
    bool mirrored = choice >= chances.transmitted;
    if (choice >= chances.transmitted + chances.reflected || (mirrored && shares.reflected <= 0)) return false;
    lp_volley_pass_pane(&f->volley, f->tracer, landing, i, to, mirrored);
    f->volley.wave.weight[to] =
        lp_rgb_scale(f->volley.wave.weight[to],
                     mirrored ? shares.reflected / chances.reflected : shares.transmitted / chances.transmitted);
    return true;
}

// Moves every path on by one landing, and keeps those that go on at the front of the wave.
//
// A path goes on with the probability that the surface reflects, at an unchanged luminance. Those chances are
// added up along the wave and a path goes on each time the sum passes a whole number, so that the right share do.
// Their new directions follow a Kronecker sequence, which sends neighbours different ways. Both have a random
// start, so each path taken alone is unbiased.
static void advance(lp_flight *f)
{
    const lp_tracer *tracer = f->tracer;
    lp_volley *volley = &f->volley;
    lp_wave *wave = &volley->wave;
    float chances = lp_random(&f->stream);
    uint64_t start = lp_random_bits(&f->stream);
    uint32_t u = (uint32_t)start, v = (uint32_t)(start >> 32);
    int alive = 0;
    for (int i = 0; i < wave->count; i++) {
        lp_landing landing;
        if (!lp_land(tracer, wave, i, &landing)) continue;
        if (landing.surface->pane) {
            alive += meet_pane(f, &landing, i, alive);
            continue;
        }
        lp_rgb weight = wave->weight[i], reflected = lp_rgb_times(weight, landing.surface->albedo);
        if (!f->land(f, &landing, i, reflected)) continue;

        // The next ray is written whether or not the path goes on: that is cheaper than a branch on a coin toss.
        float chance = lp_luminance(reflected) / lp_luminance(weight) + 1e-20F;
        if (volley->dear[i]) chance = fminf(DEAR * chance, 1);
        int goes_on = (chances += chance) >= 1;
        lp_bounce(tracer, &landing, wave, i, alive, lp_fraction(u), lp_fraction(v));
        wave->weight[alive] = lp_rgb_scale(reflected, 1 / chance);
        wave->tag[alive] = wave->tag[i];
        volley->density[alive] = 0;
        volley->dear[alive] = false;
        volley->housed[alive] = volley->housed[i];
        chances -= (float)goes_on;
        alive += goes_on;
        u += (uint32_t)goes_on * LP_KRONECKER_U;
        v += (uint32_t)goes_on * LP_KRONECKER_V;
    }
    wave->count = alive;
}

void lp_fly(lp_flight *f)
{
    lp_wave *wave = &f->volley.wave;
    advance(f);
    for (int bounce = 1; wave->count > 0 && bounce < MOST_BOUNCES; bounce++) {
        f->tracer->kernels->scatter(f->tracer->scene, wave, false);
        advance(f);
    }
    wave->count = 0;
}
