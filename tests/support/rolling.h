// Shorthands for tests of a live scene.
#ifndef TESTS_ROLLING_H
#define TESTS_ROLLING_H

#include "support/support.h"

// Its notices go to `told`.
lp_live *go_live(home h, int slots);

lp_ball_def ball_at(double x, double y, double z);

// Gives it an id.
lp_ball_id add_ball(home h, lp_ball_def ball);

#endif
