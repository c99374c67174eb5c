// The tracing of one portal's transfer, in memory that its caller provides.
#ifndef LP_SOLVE_YEAR_TRACING_H
#define LP_SOLVE_YEAR_TRACING_H

#include "solve/year/transfer.h"

// Where a ray from the portal first lands.
typedef struct lp_first_landing {
    lp_float3 at, normal;
    lp_rgb reflected; // for each unit of its layer
    int32_t patch, cluster, row;
} lp_first_landing;

typedef struct lp_tracing {
    const lp_job *job;
    const lp_almanac *almanac;
    lp_desk_plan desk;
    const float *patch_areas;
    int32_t portal;
    int32_t sky_across; // tiles of rays (solve/emission.h)
    int32_t sun_rays;   // for each station
    int32_t paths;

    // Room to work in. The first two have an entry for each row of the desk, and `amounts` is all zeros.
    float *amounts;
    int32_t *touched, touched_count;
    float (*outdoors)[LP_OUTLOOKS]; // by row from `beams`: what the scouts that met a surface went on to find
    lp_float3 *suns;                // likewise
    float *sunshine;                // the flux from each that reaches the portal
    LP_ARRAY(lp_first_landing) landings;
    lp_indices order;

    int32_t glimpses[LP_MOST_GLIMPSES], glimpse_count;
    LP_ARRAY(lp_sum_row) rows;
    LP_ARRAY(lp_term) terms; // if it ends full, there was not enough room
} lp_tracing;

void lp_trace_portal(lp_tracing *tracing);

// From the stations' sunshine.
void lp_choose_glimpses(lp_tracing *tracing);

#endif
