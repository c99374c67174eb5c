// How balls move.
#include "support/rolling.h"

enum { BALLS = 200 };

#define HALL "'rooms': [{'id': 'a', 'outline': [[-30, -30], [30, -30], [30, 30], [-30, 30]]}]"

static double energy_of(const lp_scene *scene)
{
    double sum = 0;
    for (lp_ball_id id = { 0 }; lp_ball_next(scene, &id);) {
        const lp_ball_def *b = lp_ball_get(scene, id);
        sum += b->physics.mass * (0.5 * lp_dot3(b->velocity, b->velocity) +
                                  0.2 * pow(LP_DEGREE * b->radius, 2) * lp_dot3(b->spin, b->spin) -
                                  lp_dot3(b->physics.gravity, b->position));
    }
    return sum;
}

// A room with a sharp corner, halved at x = 4 by a wall of that thickness.
static home crowded_room(double thickness, double restitution)
{
    char level[512];
    (void)snprintf(level, sizeof level,
                   "'rooms': [{'id': 'a', 'outline': [[0, 0], [4, 0], [4, 5], [2, 4], [0, 8]]}, {'id': 'b', "
                   "'outline': [[%g, 0], [8, 0], [8, 5], [%g, 5]]}],"
                   "'walls': [{'from': [%g, -1], 'to': [%g, 6], 'thickness': %g}]",
                   4 + thickness, 4 + thickness, 4 + thickness / 2, 4 + thickness / 2, thickness);
    const home h = open_level(level, "");
    uint64_t stream = 11;
    for (int i = 0; i < BALLS; i++) {
        const int row = i / 10 % 10, layer = i / 100;
        lp_ball_def ball = ball_at(0.3 + 0.35 * (i % 10), 0.6 + layer, 0.3 + 0.35 * row);
        ball.radius = draw(&stream, 0.01, 0.15);
        ball.physics.mass = draw(&stream, 0.1, 5);
        ball.physics.restitution = restitution;
        ball.velocity =
            lp_scale3(lp_unit3((lp_vec3){ draw(&stream, -1, 1), draw(&stream, -1, 1), draw(&stream, -1, 1) }), 20);
        add_ball(h, ball);
    }
    return h;
}

TEST(no_ball_passes_a_wall_and_energy_never_grows)
{
    static const double thicknesses[] = { 0.002, 0.02, 0.3 }, restitutions[] = { 1, 0.5, 0 };
    for (int k = 0; k < 9; k++) {
        const home h = crowded_room(thicknesses[k % 3], restitutions[k / 3]);
        lp_live *live = go_live(h, 8);
        for (int step = 0; step < 400; step++) {
            const double before = energy_of(h.scene);
            lp_live_advance(live, LP_STEP);
            if (energy_of(h.scene) > before * (1 + 1e-12))
                fail_msg("case %d, step %d: %.9g J became %.9g", k, step, before, energy_of(h.scene));
            for (lp_ball_id id = { 0 }; lp_ball_next(h.scene, &id);) {
                const lp_ball_def *b = lp_ball_get(h.scene, id);
                const double clear =
                    fmin(fmin(fmin(b->position.x, 4 - b->position.x), fmin(b->position.y, 2.5 - b->position.y)),
                         b->position.z);
                if (!(clear > b->radius - 1e-3 && b->position.z < 8))
                    fail_msg("case %d, step %d: %s is %g m into a wall", k, step, b->id, b->radius - clear);
            }
        }
        lp_live_destroy(live);
        close_home(h);
    }
}

TEST(the_same_steps_give_the_same_bits_however_they_are_asked_for)
{
    lp_bytes saved[2];
    for (int k = 0; k < 2; k++) {
        const home h = crowded_room(0.1, 0.8);
        lp_live *live = go_live(h, 8);
        for (int step = 0; step < 120; step += 1 + 3 * k) lp_live_advance(live, (1 + 3 * k) * LP_STEP);
        OK(lp_scene_write(h.scene, &saved[k], &last_error));
        lp_live_destroy(live);
        close_home(h);
    }
    assert_string_equal(saved[0].data, saved[1].data);
    for (int k = 0; k < 2; k++) lp_bytes_free(&saved[k]);
}

static void run(lp_live *live, int steps)
{
    for (int i = 0; i < steps; i++) lp_live_advance(live, LP_STEP);
}

TEST(a_sliding_ball_rolls_on_at_five_sevenths_and_a_bounce_keeps_its_share)
{
    const home h = open_level(HALL, "");
    lp_ball_def ball = ball_at(0, 0.1001, 0);
    ball.radius = 0.1;
    ball.physics = (lp_ball_physics){ 1, 0.6, 0.5, .gravity = { 0, -9.81, 0 } };
    ball.velocity = (lp_vec3){ 3, 0, 0 };
    const lp_ball_id rolled = add_ball(h, ball);
    ball.position = (lp_vec3){ 0, 2.1, 5 };
    ball.velocity = (lp_vec3){ 0 };
    const lp_ball_id dropped = add_ball(h, ball);
    lp_live *live = go_live(h, 8);
    double highest = 0;
    run(live, 45);
    for (int i = 0; i < 30; i++, run(live, 1)) highest = fmax(highest, lp_ball_get(h.scene, dropped)->position.y);
    CLOSE(highest - 0.1, 2 * 0.5 * 0.5, 0.02);
    CLOSE(lp_ball_get(h.scene, rolled)->velocity.x, 3 * 5.0 / 7, 0.001);
    CLOSE(lp_ball_get(h.scene, rolled)->spin.z * LP_DEGREE * 0.1, -3 * 5.0 / 7, 0.001);
    lp_live_destroy(live);
    close_home(h);
}

TEST(a_collision_keeps_momentum)
{
    const home h = open_level(HALL, "");
    lp_ball_def ball = ball_at(0, 1, 0);
    ball.physics = (lp_ball_physics){ 1, 0.5, 1, .gravity = { 0, 0, 0 } };
    ball.velocity = (lp_vec3){ 4, 0, 0 };
    const lp_ball_id light = add_ball(h, ball);
    ball.position.x = 1;
    ball.velocity.x = 0;
    ball.physics.mass = 3;
    const lp_ball_id heavy = add_ball(h, ball);
    lp_live *live = go_live(h, 8);
    run(live, 40);
    NEAR(lp_ball_get(h.scene, light)->velocity.x, -2, 1e-9);
    NEAR(lp_ball_get(h.scene, heavy)->velocity.x, 2, 1e-9);
    lp_live_destroy(live);
    close_home(h);
}

TEST(a_dragged_ball_stops_at_walls_and_a_thrown_one_falls_asleep)
{
    const home h = open_level(HALL, "");
    const lp_ball_id id = add_ball(h, ball_at(28, 1, 0));
    const lp_ball_def *ball = lp_ball_get(h.scene, id);
    lp_live *live = go_live(h, 8);
    OK(lp_live_drag(live, id, (lp_vec3){ 35, 1, 0 }, &last_error));
    run(live, 20);
    NEAR(ball->position.x, 30 - ball->radius, 1e-3);
    NEAR(ball->position.y, 1, 1e-6);
    OK(lp_live_throw(live, id, (lp_vec3){ -3, 1, 0 }, &last_error));
    int steps = 0;
    while (steps < 1800 && lp_live_advance(live, LP_STEP)) steps++;
    assert_in_range(steps, 60, 1799);
    assert_true(ball->position.x < 28 && ball->velocity.x == 0);
    NEAR(ball->position.y, ball->radius, 1e-3);
    lp_live_destroy(live);
    close_home(h);
}

int main(void)
{
    return RUN(CASE(no_ball_passes_a_wall_and_energy_never_grows),
               CASE(the_same_steps_give_the_same_bits_however_they_are_asked_for),
               CASE(a_sliding_ball_rolls_on_at_five_sevenths_and_a_bounce_keeps_its_share),
               CASE(a_collision_keeps_momentum),
               CASE(a_dragged_ball_stops_at_walls_and_a_thrown_one_falls_asleep));
}
