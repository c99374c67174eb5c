// Light along shadow rays, from the sources to a few receivers and to the places that their gather rays stop at.
#ifndef LP_SOLVE_LINKS_H
#define LP_SOLVE_LINKS_H

#include "solve/job.h"
#include "solve/scouts.h"

enum { LP_MOST_TOGETHER = LP_ROW };

// A ray's tag says which receiver and which set it adds to. A lamp that every set would sample alike is taken
// once.
enum { LP_EVERY_SET = LP_SETS, LP_TAGS_EACH, LP_TAGS = LP_MOST_TOGETHER * LP_TAGS_EACH };

// A place that light is wanted at.
typedef struct lp_station {
    lp_float3 position, normal;
    lp_rgb weight;
    int32_t tag;
    int sets;          // several at a receiver, where `tag` is its first; 1 further along a ray
    float close_below; // the lux per lumen under which the ray's start is close to a hot spot here
} lp_station;

typedef struct lp_linker {
    lp_links points;
    lp_panel_links panels;
    // By point link. What a surface gets over the lamp's ceiling, the receiver has had from the hot spot, unless
    // it is close. Times its strength, `heat` is the lux per lumen that these are compared with.
    float heat[LP_WAVE], ceiling[LP_WAVE], close_below[LP_WAVE];
    const lp_lamp *point_lamps[LP_WAVE];
    const lp_lamp *lamps[LP_WAVE]; // by panel link
    lp_scouts *scouts;             // that go on from the portals; NULL without daylight
    const lp_tracer *tracer;
    const lp_sources *sources;
    uint64_t stream;
    // By tag, as shares of what one set reads: the light that has bounced, and then that which has not.
    double lux[2 * LP_TAGS];
    lp_rgb *colors; // for a picture, in place of that: by tag and layer
    int32_t layers;
} lp_linker;

static inline void lp_add_light(lp_linker *linker, int32_t tag, int32_t layer, lp_rgb light)
{
    if (linker->colors)
        lp_rgb_add(&linker->colors[tag * linker->layers + layer], light);
    else
        linker->lux[tag] += lp_luminance(light);
}

// Shares about that many shadow rays among the sources. With `every`, none that can give any light goes without.
void lp_link_sources(lp_linker *linker, const lp_station *station, float rays, bool every);

// How a source's rays are shared among a station's sets, and what they stand for.
typedef struct lp_draw {
    int32_t tag;
    int sets;
    float rays, weight;
} lp_draw;

void lp_link_lamp(lp_linker *linker, const lp_station *station, const lp_lamp *lamp, lp_draw draw);
void lp_link_hot_spot(lp_linker *linker, const lp_station *station, const lp_lamp *lamp, lp_draw draw);

// Traces those that are waiting.
void lp_flush_links(lp_linker *linker);

#endif
