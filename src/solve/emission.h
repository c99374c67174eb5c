// Rays on their way out of the lamps.
#ifndef LP_SOLVE_EMISSION_H
#define LP_SOLVE_EMISSION_H

#include "solve/sources.h"

// Each ray's tag is its lamp.
typedef struct lp_volley {
    lp_wave wave;
    float density[LP_WAVE]; // its lamp's candela per lumen that way; 0 once it has bounced
    float travelled[LP_WAVE];
    bool dear[LP_WAVE];   // daylight that has not bounced: it took a scout to find, and is not lightly dropped
    bool housed[LP_WAVE]; // it has not left its lamp's housing
} lp_volley;

// False if memory ran out.
bool lp_beam_table_build(lp_beam_table *table, const lp_profile_def *profile, lp_arena *arena);

enum { LP_TILE = 16 };

// Adds one tile of rays from a lamp, each with about that weight. The beam is cut into `across` by `across` tiles,
// each of 4 by 4 strata.
void lp_emit_tile(lp_volley *volley, const lp_sources *sources, int32_t lamp, int32_t tile, int32_t across,
                  lp_rgb weight, uint64_t *stream);

// Traces the rays that were emitted.
void lp_launch(lp_volley *volley, const lp_sources *sources, const lp_tracer *tracer, uint64_t *stream);

// The sun's rays have this density, and its hot spots this ceiling, so that all their light is hot and no place is
// too hot to be close to.
#define LP_SUN_DENSITY 1e-8F
#define LP_SUN_CEILING 1e-30F

// How hot ray i is where it has landed, in lux per lumen.
static inline float lp_volley_heat(const lp_volley *volley, const lp_lamp *lamp, const lp_landing *landing, int i)
{
    float distance = volley->travelled[i] + volley->wave.distance[i];
    return volley->density[i] * landing->cosine / (distance * distance + lp_lamp_softening(lamp) + 1e-12F);
}

// Whether ray i is still housed where it has landed.
static inline bool lp_volley_stays(lp_volley *volley, const lp_lamp *lamp, int i)
{
    const lp_wave *wave = &volley->wave;
    return volley->housed[i] = volley->housed[i] &&
                               lp_is_housed(lamp, lp_step3(lp_column_get(&wave->origin, i),
                                                           lp_column_get(&wave->direction, i), wave->distance[i]));
}

// As lp_pass_pane. A mirrored ray no longer comes straight from its lamp.
static inline void lp_volley_pass_pane(lp_volley *volley, const lp_tracer *tracer, const lp_landing *landing,
                                       int i, int to, bool mirrored)
{
    volley->density[to] = mirrored ? 0 : volley->density[i];
    volley->travelled[to] = volley->travelled[i] + volley->wave.distance[i];
    volley->wave.weight[to] = volley->wave.weight[i];
    volley->wave.tag[to] = volley->wave.tag[i];
    volley->housed[to] = volley->housed[i] && !mirrored;
    volley->dear[to] = volley->dear[i] && !mirrored;
    lp_pass_pane(tracer, landing, &volley->wave, i, to, mirrored);
}

#endif
