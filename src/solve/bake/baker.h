// The steps of a bake, after the shell has been laid out flat.
#ifndef LP_SOLVE_BAKE_BAKER_H
#define LP_SOLVE_BAKE_BAKER_H

#include "lightmap/baked.h"
#include "solve/bake/unwrap.h"
#include "solve/probes/probes.h"

enum {
    LP_SEAT_NEEDED = 1,  // a piece reads it
    LP_SEAT_LIVE = 2,    // it is in the air. One that is not copies another.
    LP_SEAT_GATHERS = 4, // it has a probe
    LP_SEAT_SHARED = 8,  // it is at its lattice point, where the next chart's is too
};

// Where a texel takes its light: at its lattice point, or as near to that as its own side of any wall allows.
typedef struct lp_seat {
    lp_float3 position, normal;
    int32_t source; // its probe, if it gathers; if it is not live, the seat of its chart to copy, or -1
    uint8_t flags;
    uint8_t sees; // bits: which corners of its cell of the probes' lattice
} lp_seat;

// The cell of the probes' lattice that a texel is in.
typedef struct lp_probe_cell {
    int32_t seats[4]; // in the chart
    float weights[4];
} lp_probe_cell;

lp_probe_cell lp_probe_cell_at(const lp_plot *plot, int32_t x, int32_t y);

// A chart's luxels for a layer, or a node's, as they are found.
typedef struct lp_found_grid {
    int32_t plot, first_luxel, count;
    lp_grid_record record;
} lp_found_grid;

typedef struct lp_baker {
    lp_job job;
    lp_unwrapping flat;
    lp_world *world;
    bool live;          // as the options say
    lp_float3 *normals; // as lp_curve_normals gives them
    lp_seat *seats;
    lp_indices runs; // the first plot of each task, and one more
    lp_probe_list probes;
    int32_t first_air_probe; // each node has LP_NODE_WAYS of them
    LP_ARRAY(lp_node_record) nodes;
    LP_ARRAY(lp_found_grid) grids;
    LP_ARRAY(lp_luxel) luxels;
    LP_ARRAY(lp_glow_record) glows;
    lp_keyed_list glow_nodes; // by glow: its node
} lp_baker;

enum { LP_MOST_IN_BATCH = 24 };

// Some layers that are solved together.
typedef struct lp_batch_light {
    lp_job job; // with their lamps alone
    lp_moment moment;
    int32_t first_layer;
    lp_rgb *lux;                   // by probe and layer
    float error;                   // that was asked for or, if it is more, reached
    float faint[LP_MOST_IN_BATCH]; // by layer: it is left out of a chart or a node that has no more lux than this
} lp_batch_light;

// Makes the world's layers and switches, and gives each lamp its layer. The moments of daylight come last.
lp_status lp_list_layers(lp_baker *b, const lp_moment *days, int day_count, lp_error *error);

// Where it starts in the world's text.
uint32_t lp_bake_name(lp_world *world, const char *name);

lp_status lp_seat_texels(lp_baker *b, lp_error *error);

// These are false if memory ran out.
bool lp_place_nodes(lp_baker *b);
bool lp_add_air_probes(lp_baker *b);
bool lp_keep_glows(lp_baker *b, const lp_batch_light *light, const lp_rgb *direct);
bool lp_record_nodes(lp_baker *b);

void lp_offer_air_ties(const lp_baker *b, lp_probe *probe);

// At the seats that gather, and then at the nodes.
lp_status lp_place_bake_probes(lp_baker *b, lp_error *error);

lp_status lp_light_texels(lp_baker *b, const lp_batch_light *light, lp_error *error);

typedef struct lp_plot_light {
    const lp_rgb *all, *direct; // by texel
    float faint, error;
} lp_plot_light;

// Packs a chart's light as coarsely as will do, and returns the grid's `skip`; or -1 if it is all under `faint`.
int lp_thin_grid(const lp_plot *plot, const lp_seat *seats, lp_plot_light light, lp_luxel *out);

// The charts, with their triangles and their grids.
lp_status lp_record_charts(lp_baker *b, lp_error *error);

static inline int32_t lp_plot_texels(const lp_plot *plot)
{
    return plot->size[0] * plot->size[1];
}

#endif
