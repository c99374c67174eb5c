#include "support/rolling.h"

lp_live *go_live(home h, int slots)
{
    lp_lights_options options = lp_lights_defaults();
    lp_live *live;
    options.slots = slots;
    options.notices = telling;
    OK(lp_live_create(h.scene, NULL, &options, &live, &last_error));
    return live;
}

lp_ball_def ball_at(double x, double y, double z)
{
    lp_ball_def ball = lp_ball_defaults();
    ball.position = (lp_vec3){ x, y, z };
    return ball;
}

lp_ball_id add_ball(home h, lp_ball_def ball)
{
    char name[24];
    lp_ball_id id;
    int number = 0;
    do (void)snprintf(name, sizeof name, "ball-%d", ++number);
    while (lp_ball_find(h.scene, name).generation);
    ball.id = name;
    OK(lp_ball_add(h.scene, &ball, &id, &last_error));
    return id;
}
