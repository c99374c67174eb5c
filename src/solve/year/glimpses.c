// Chooses the moments at which a portal cannot make do with its stations (solve/year/transfer.h).
#include "solve/year/tracing.h"

// Between stations whose flux differs by this share, the moments are glimpses.
#define SUDDEN 0.25

// After that station, or next to it: a shadow crosses the sill just before or after the glass. A change in flux of
// less than `least` is none.
static bool is_sudden(const lp_tracing *t, int32_t station, double least)
{
    for (int32_t i = lp_max_int(station - 1, 0); i <= station + 1 && i + 1 < t->almanac->stations.count; i++)
        if (fabsf(t->sunshine[i + 1] - t->sunshine[i]) >
            SUDDEN * lp_max(t->sunshine[i], t->sunshine[i + 1]) + least)
            return true;
    return false;
}

// Returns whether there was room for them all.
static bool list_glimpses(lp_tracing *t, double least)
{
    t->glimpse_count = 0;
    LP_EACH (const lp_instant, m, t->almanac->moments) {
        if (m->past_station == 0 || !is_sudden(t, m->station, least)) continue;
        if (t->glimpse_count == LP_MOST_GLIMPSES) return false;
        t->glimpses[t->glimpse_count++] = (int32_t)(m - t->almanac->moments.items);
    }
    return true;
}

void lp_choose_glimpses(lp_tracing *t)
{
    double least = 0.005 * lp_portal_area(&t->job->day.portals.items[t->portal]);
    while (!list_glimpses(t, least)) least *= 1.5;
}
