// Seeded plans of twelve crooked rooms, with every kind of wall, opening and body.
#ifndef TESTS_RANDOM_PLAN_H
#define TESTS_RANDOM_PLAN_H

#include "support/support.h"

typedef struct placement {
    double angle;
    bool mirrored;
    lp_vec2 shift;
} placement;

lp_vec2 place(placement where, lp_vec2 p);

// It spans 0..16 by 0..12 before it is placed. Nothing leads out of it but shut doors and, if `glazed`, windows.
// The room "r0", around (2, 2), is shut and has no lamp.
home random_plan(uint64_t seed, placement where, bool glazed);

#endif
