// A ball and its light, from adding to removing.
#include "support/rolling.h"
#include "support/solving.h"

#include <unistd.h>

#define ROOM "'rooms': [{'id': 'a', 'outline': [[0, 0], [6, 0], [6, 4], [0, 4]]}]"

static int lit_after_sync(lp_live *live)
{
    OK(lp_live_sync(live, 0, &last_error));
    return lp_lights_count(lp_live_lights(live));
}

static const lp_live_light *light_of(const lp_live *live, lp_ball_id ball)
{
    return lp_lights_get(lp_live_lights(live), lp_live_ball_light(live, ball));
}

static home saved_and_loaded(home h)
{
    lp_bytes bytes;
    OK(lp_scene_write(h.scene, &bytes, &last_error));
    write_file("saved.json", "%s", bytes.data);
    lp_bytes_free(&bytes);
    return open_file("saved.json");
}

TEST(loading_never_doubles_a_light_and_keeps_all_of_the_ball)
{
    const home h = open_level(ROOM, "");
    lp_live *live = go_live(h, 8);
    const lp_ball_def given = { "a",
                                { 1, 2, 3 },
                                { 10, 20, 30 },
                                { 0.5, 0, -1 },
                                { 0, 90, 0 },
                                0.05,
                                { 0.1, 0.1, 0.1 },
                                0x123456,
                                { false, { 1, 2, 3 }, { 4, 5, 6 }, { 7, 8, 9 }, 10, 11, 12, 13 },
                                { 0.5, 0.1, 0.2, 0.03, 0.4, 0.5, { 1, -2, 3 } } };
    const lp_ball_id id = add_ball(h, given);
    assert_int_equal(lit_after_sync(live), 1);
    const home again = saved_and_loaded(h);
    OK(lp_live_remove_ball(live, id, &last_error));
    assert_int_equal(lp_lights_count(lp_live_lights(live)), 0);
    lp_live_destroy(live);

    live = go_live(again, 8);
    const lp_ball_def *back = lp_ball_get(again.scene, lp_ball_find(again.scene, "ball-1"));
    assert_int_equal(lit_after_sync(live), 1);
    assert_false(lp_light_next(again.scene, &(lp_light_id){ 0 }));
    assert_memory_equal(&back->position, &given.position,
                        offsetof(lp_ball_def, color) - offsetof(lp_ball_def, position));
    assert_true(back->color == given.color && !back->light.enabled);
    assert_memory_equal(&back->light.ambient, &given.light.ambient,
                        sizeof given.light - offsetof(lp_ball_light, ambient));
    assert_memory_equal(&back->physics, &given.physics, sizeof given.physics);
    lp_live_destroy(live);
    close_home(again);
    close_home(h);
}

TEST(the_ninth_ball_in_eight_slots_is_dark_until_one_is_free)
{
    const home first = open_level(ROOM, "");
    for (int i = 0; i < 9; i++) add_ball(first, ball_at(1 + 0.5 * i, 1, 1));
    const home h = saved_and_loaded(first);
    lp_live *live = go_live(h, 8);
    const lp_ball_id last = lp_ball_find(h.scene, "ball-9");
    assert_int_equal(lit_after_sync(live), 8);
    assert_null(light_of(live, last));
    assert_int_equal(count_of(told, "slots are taken"), 1);
    CONTAINS(told, "ball-9");
    OK(lp_live_remove_ball(live, lp_ball_find(h.scene, "ball-3"), &last_error));
    assert_int_equal(lp_lights_count(lp_live_lights(live)), 7);
    assert_int_equal(lit_after_sync(live), 8);
    assert_non_null(light_of(live, last));

    OK(lp_live_replace_lights(live, NULL, &last_error));
    assert_null(light_of(live, last));
    assert_int_equal(lit_after_sync(live), 8);
    lp_live_destroy(live);
    close_home(h);
    close_home(first);
}

TEST(a_sync_moves_the_light_and_leaves_the_rest_of_it)
{
    const home h = open_level(ROOM, "");
    const lp_ball_id id = add_ball(h, ball_at(2, 2, 2));
    lp_live *live = go_live(h, 8);
    lp_live_light edited = *light_of(live, id);
    edited.ball.diffuse.z = 77;
    OK(lp_lights_set(lp_live_lights(live), lp_live_ball_light(live, id), &edited, &last_error));
    assert_true(lp_live_advance(live, 0.2));
    lit_after_sync(live);
    NEAR(light_of(live, id)->ball.diffuse.z, 77, 0);
    NEAR(light_of(live, id)->lamp.position.y, lp_ball_get(h.scene, id)->position.y, 0);
    assert_true(light_of(live, id)->lamp.position.y < 1.99);
    lp_live_destroy(live);
    close_home(h);
}

TEST(applying_acts_at_once_and_keeps_the_centre)
{
    const home h = open_level(ROOM, "");
    lp_ball_def ball = ball_at(2, 1, 2);
    ball.velocity.x = 3;
    const lp_ball_id id = add_ball(h, ball);
    lp_live *live = go_live(h, 8);
    ball.light.linear = 0.5;
    ball.physics.mass = 4;
    OK(lp_live_apply_light(live, id, &ball.light, &last_error));
    NEAR(light_of(live, id)->ball.linear, 0.5, 0);
    OK(lp_live_apply_physics(live, id, &ball.physics, 0.4, &last_error));
    const lp_ball_def *now = lp_ball_get(h.scene, id);
    assert_memory_equal(&now->position, &ball.position, sizeof ball.position);
    assert_true(now->physics.mass == 4 && now->size.y == 0.8 && now->velocity.x == 0);
    lp_live_destroy(live);
    close_home(h);
}

static void refused(lp_status status, const char *field)
{
    assert_int_equal(status, LP_BAD_INPUT);
    CONTAINS(last_error.text, field);
}

TEST(bad_values_are_named_and_change_nothing)
{
    const home h = open_level(ROOM, "");
    const lp_ball_id id = add_ball(h, ball_at(2, 1, 2));
    lp_live *live = go_live(h, 8);
    const lp_ball_def good = *lp_ball_get(h.scene, id);
    lp_ball_def bad = good;
    refused(lp_live_apply_physics(live, id, &good.physics, 0, &last_error), "radius");
    refused(lp_live_apply_physics(live, id, &good.physics, NAN, &last_error), "radius");
    bad.physics.mass = -1;
    refused(lp_live_apply_physics(live, id, &bad.physics, 0.1, &last_error), "mass");
    bad.light.constant = bad.light.linear = bad.light.quadratic = 0;
    refused(lp_live_apply_light(live, id, &bad.light, &last_error), "constant");
    bad = good;
    bad.light.diffuse.y = INFINITY;
    refused(lp_live_apply_light(live, id, &bad.light, &last_error), "diffuse");
    refused(lp_live_throw(live, id, (lp_vec3){ NAN, 0, 0 }, &last_error), "velocity");
    refused(lp_live_drag(live, id, (lp_vec3){ 0, NAN, 0 }, &last_error), "position");
    assert_memory_equal(&lp_ball_get(h.scene, id)->position, &good.position, 4 * sizeof(lp_vec3) + sizeof(double));
    assert_memory_equal(&lp_ball_get(h.scene, id)->physics, &good.physics, sizeof good.physics);
    assert_true(light_of(live, id)->ball.constant == good.light.constant &&
                isfinite(light_of(live, id)->ball.diffuse.y));

    OK(lp_live_remove_ball(live, id, &last_error));
    add_ball(h, good);
    assert_int_equal(lp_live_remove_ball(live, id, &last_error), LP_STALE_ID);
    assert_int_equal(lp_live_apply_light(live, id, &good.light, &last_error), LP_STALE_ID);
    assert_int_equal(lp_live_throw(live, id, good.velocity, &last_error), LP_STALE_ID);
    lp_live_destroy(live);
    close_home(h);
}

TEST(attenuation_is_the_tables)
{
    static figures table;
    const lp_ball_light l = lp_ball_defaults().light;
    if (access(CASES_DIR, R_OK) != 0) skip();
    read_table(CASES_DIR "/tables/ball_attenuation.tsv", &table);
    EACH_ROW (r, table) CLOSE(1 / (l.constant + l.linear * r[0] + l.quadratic * r[0] * r[0]), r[1], 1e-5);
}

TEST(lux_sees_a_point_lamp_of_its_far_intensity)
{
    const home h =
        open_json("{'lumenplan': 1, " BLACK ", 'levels': [{'id': 'g', 'height': 2.5, " ROOM
                  "}], 'balls': [{'id': 'a', 'position': [2, 2, 2],"
                  "'light': {'diffuse': [100, 100, 100], 'ambient': [50, 50, 50], 'quadratic': 0.001}}]}");
    CLOSE(lux_up(h, 2, 1, 2), 100 / (0.001 * 100 * 100), 0.002);
    close_home(h);
}

int main(void)
{
    return RUN(CASE(loading_never_doubles_a_light_and_keeps_all_of_the_ball),
               CASE(the_ninth_ball_in_eight_slots_is_dark_until_one_is_free),
               CASE(a_sync_moves_the_light_and_leaves_the_rest_of_it),
               CASE(applying_acts_at_once_and_keeps_the_centre), CASE(bad_values_are_named_and_change_nothing),
               CASE(attenuation_is_the_tables), CASE(lux_sees_a_point_lamp_of_its_far_intensity));
}
