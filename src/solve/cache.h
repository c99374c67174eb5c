// The surface cache: light is traced forward from the lamps, and each patch keeps what it reflects.
#ifndef LP_SOLVE_CACHE_H
#define LP_SOLVE_CACHE_H

#include "solve/job.h"

#include <stdatomic.h>

// The lumens that leave a square metre of a patch, as each set of paths has found it.
typedef struct lp_exitance {
    float by_set[LP_SETS];
} lp_exitance;

typedef struct lp_cache {
    lp_job *job;
    int channels; // 1 among grey surfaces, where colour cannot matter; else 3, and that for each layer
    // By set, patch and channel. Whole numbers, so that the order in which threads add them does not matter.
    _Atomic uint64_t *tally;
    lp_exitance *exitance;
    lp_rgb *glow; // for a picture, in place of the last and the next: by patch and layer, from one set
    lp_rgb *hue;  // by patch, at a luminance of 1; NULL with one channel

    double paths;         // traced so far, in all sets
    double rays_per_path; // roughly, for weighing a path's cost against a gather ray's
    int pass;
    // For this pass, by lamp. One that is due less than a tile in each set gets one in some of them.
    int64_t *first_share; // and one more; in eighths of a tile, as there are eight sets
    int32_t *across;
    int first_set; // the one that takes the first eighth of each tile
} lp_cache;

// False if memory ran out.
bool lp_cache_open(lp_cache *cache, lp_job *job);
void lp_cache_close(lp_cache *cache);

// Traces about that many more paths.
lp_status lp_cache_add_paths(lp_cache *cache, double paths, lp_error *error);

#endif
