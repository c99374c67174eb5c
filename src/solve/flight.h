// Light paths, from where they start to where they end.
#ifndef LP_SOLVE_FLIGHT_H
#define LP_SOLVE_FLIGHT_H

#include "solve/emission.h"

typedef struct lp_flight {
    lp_volley volley;
    const lp_tracer *tracer;
    uint64_t stream;
    // Told of each landing on a matt surface, with the light that it reflects. False ends the path there.
    bool (*land)(struct lp_flight *flight, const lp_landing *landing, int i, lp_rgb reflected);
    void *user;
} lp_flight;

// The volley's rays have been traced once. It is empty afterward.
void lp_fly(lp_flight *flight);

#endif
