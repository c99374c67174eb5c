// What a receiver takes light from along shadow rays: the lamps, and their hot spots.
//
// A lamp against a wall, or a narrow beam, puts much of its flux on a spot so small that gather rays would seldom
// find it. So the light that a lamp puts on a surface is split at a ceiling of lux. What is under the ceiling goes
// in the cache. What is over it is kept as a set of points that shine on as small matt emitters.
//
// From very close, a broad hot spot is easy for gather rays to find and its points are too sparse. There the
// receiver leaves the points out, and its rays take all the light at the place that they hit.
#ifndef LP_SOLVE_SOURCES_H
#define LP_SOLVE_SOURCES_H

#include "solve/tracer.h"

typedef struct lp_emitter {
    lp_float3 position, axis;
    float exponent;
    lp_rgb lumens;
    float too_close; // of a hot spot's point: a receiver within this distance does not take it
} lp_emitter;

typedef struct lp_lamp {
    lp_emitter emitter;
    uint64_t seed;
    float ceiling;                    // in lux per lumen; infinite if the lamp has no hot spot
    int32_t first_spark, spark_count; // its hot spot's points, each with the flux of the whole spot
} lp_lamp;

// A node of a tree over the lamps and hot spots. Its first child comes next.
typedef struct lp_cluster {
    lp_float3 centre, half;
    float lumens;
    int32_t second; // its second child; 0 for a leaf
    int32_t lamp;   // of a leaf
    bool hot_spot;
} lp_cluster;

typedef struct lp_sources {
    LP_ARRAY(lp_lamp) lamps;
    LP_ARRAY(lp_emitter) sparks;
    LP_ARRAY(lp_cluster) tree;
    double lumens;
} lp_sources;

// Lists the lamps that shine, and tells of those that are buried. False if memory ran out.
bool lp_sources_list(lp_sources *sources, const lp_scene *scene, const lp_shell *shell, uint64_t seed,
                     const lp_notices *notices, lp_arena *arena);

// `error` is the one to reach. False if memory ran out.
bool lp_sources_find_hot_spots(lp_sources *sources, const lp_tracer *tracer, const lp_tasks *tasks, double error,
                               lp_arena *arena);

bool lp_sources_build_tree(lp_sources *sources, lp_arena *arena);

// Close means within a patch's size, and with distance squared times lux per lumen under this: a spot that bright,
// with all the lamp's flux in it, would fill a good part of the receiver's view.
#define LP_CLOSE_TO_SPOT 0.3F

enum { LP_TILE = 16 };

// Adds one tile of rays from a lamp to a wave. The beam is cut into `across` by `across` tiles, each of 4 by 4
// strata.
void lp_emit_tile(lp_wave *wave, const lp_lamp *lamp, int32_t tile, int32_t across, uint64_t *stream);

// The share of a lamp's light that is over its ceiling, where it gives `lux` per lumen.
static inline float lp_hot_share(float lux, float ceiling)
{
    return lux > ceiling ? 1 - ceiling / lux : 0;
}

#endif
