// A solve's raw results, of which a shard holds some.
#ifndef LP_SOLVE_SHARDS_H
#define LP_SOLVE_SHARDS_H

#include "solve/job.h"

// Spots are dealt out to the shards in runs.
typedef struct lp_ledger {
    uint64_t job;
    int32_t spots, run;
    int width;       // numbers for each spot
    int total_count; // and for all of them together
    double *records;
    double *totals; // the shards' are added, so each must be a whole number, or 0 in all shards but one
} lp_ledger;

// Takes the fingerprint, with `salt` for whatever else the results depend on, and makes room.
lp_status lp_ledger_open(lp_ledger *ledger, lp_job *job, const lp_spots *spots, uint64_t salt, lp_error *error);

static inline bool lp_shard_has_run(const lp_job *job, int32_t run)
{
    const lp_sharding *s = &job->options->sharding;
    return !s->out || run % s->count == s->index;
}

// Into the options' `out`, and from their `parts`.
lp_status lp_ledger_give(const lp_ledger *ledger, const lp_job *job, lp_error *error);
lp_status lp_ledger_take(lp_ledger *ledger, lp_job *job, lp_error *error);

uint64_t lp_hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
