// The slots of live lights, and what a frame asks a host to draw.
#include "live/lights.h"
#include "support/support.h"

static lp_lights *make_lights(lp_lights_options options)
{
    lp_lights *lights;
    told[0] = 0;
    options.notices = telling;
    OK(lp_lights_create(&options, &lights, &last_error));
    return lights;
}

static lp_live_light caster(double x)
{
    lp_live_light light = { .lamp = lp_light_defaults() };
    light.lamp.kind = LP_RECT;
    light.lamp.position = (lp_vec3){ x, 2, 0 };
    light.lamp.right = (lp_vec3){ 3, 0, 0 };
    light.lamp.up = (lp_vec3){ 1, 0, 5 };
    light.lamp.half_width = light.lamp.half_height = 0.3;
    light.lamp.shadow_range = 9;
    return light;
}

static lp_slot_id add(lp_lights *lights, lp_live_light light)
{
    lp_slot_id id;
    OK(lp_lights_add(lights, &light, &id, &last_error));
    return id;
}

static const lp_lights_frame *prepare(lp_lights *lights)
{
    const lp_lights_frame *frame;
    OK(lp_lights_prepare(lights, &(lp_eye){ { 0, 1, 9 }, { 0, 1, 0 }, { 0, 1, 0 }, 70, 640, 360 }, &frame,
                         &last_error));
    return frame;
}

static const lp_record *record(const lp_lights_frame *frame, int index)
{
    return (const lp_record *)frame->records + index;
}

TEST(the_first_rectangles_take_the_fixed_path_and_none_is_dropped)
{
    lp_lights *lights = make_lights(lp_lights_defaults());
    assert_int_equal(prepare(lights)->count, 0);
    for (int i = 0; i < 7; i++) add(lights, caster(i));
    const lp_lights_frame *frame = prepare(lights);
    assert_true(frame->count == 7 && frame->fixed_count == 4 && record(frame, 3)->position.x == 3);
    assert_true(record(frame, 0)->right.x == 1 && record(frame, 0)->up.x == 0 && record(frame, 0)->up.z == 1);
    lp_lights_destroy(lights);
}

TEST(a_casting_rectangle_needs_a_range)
{
    lp_lights *lights = make_lights(lp_lights_defaults());
    static const double ranges[] = { 0, -4, NAN, INFINITY };
    lp_live_light light = caster(0);
    for (int i = 0; i <= LP_COUNT(ranges); i++) {
        light.lamp.shadow_range = i < LP_COUNT(ranges) ? ranges[i] : LP_UNSET;
        assert_int_equal(lp_lights_add(lights, &light, NULL, &last_error), LP_BAD_INPUT);
        CONTAINS(last_error.text, "shadow_range");
    }
    light.lamp.casts_shadow = false;
    add(lights, light);
    assert_int_equal(prepare(lights)->job_count, 0);
    lp_lights_destroy(lights);
}

TEST(a_budget_of_seven_faces_spends_seven_and_a_map_shows_once_it_is_whole)
{
    lp_lights_options options = lp_lights_defaults();
    options.static_faces = options.moving_faces = 7;
    lp_lights *lights = make_lights(options);
    const lp_slot_id first = add(lights, caster(0));
    for (int i = 1; i < 4; i++) add(lights, caster(i));
    const lp_lights_frame *frame = prepare(lights);
    assert_true(frame->job_count == 7 && !frame->settled && record(frame, 0)->layers[0] == 0 &&
                record(frame, 1)->layers[0] == -1);
    while (!prepare(lights)->settled) assert_true(frame->job_count <= 7);
    assert_true(prepare(lights)->job_count == 0 && record(frame, 3)->layers[0] == 6 &&
                record(frame, 3)->layers[1] == -1);

    for (int i = 0; i < 5; i++) {
        lp_lights_stir(lights, true);
        assert_true(prepare(lights)->job_count == 7 && frame->jobs[0].moving);
    }
    assert_true(record(frame, 3)->layers[1] == 7);

    lp_live_light plain = caster(0);
    plain.lamp.casts_shadow = false;
    OK(lp_lights_set(lights, first, &plain, &last_error));
    assert_true(record(prepare(lights), 0)->layers[0] == -1 && record(frame, 1)->layers[0] == 2);
    lp_lights_destroy(lights);
}

TEST(the_far_plane_shown_is_the_one_that_was_drawn)
{
    lp_lights_options options = lp_lights_defaults();
    options.static_faces = 4;
    lp_lights *lights = make_lights(options);
    lp_live_light light = caster(0);
    const lp_slot_id id = add(lights, light);
    prepare(lights);
    light.lamp.shadow_range = 20;
    OK(lp_lights_set(lights, id, &light, &last_error));
    NEAR(record(prepare(lights), 0)->shadow_range, 9, 0);
    NEAR(record(prepare(lights), 0)->shadow_range, 20, 0);
    lp_lights_destroy(lights);
}

TEST(shadows_that_are_off_are_told_of_once)
{
    lp_lights_options options = lp_lights_defaults();
    options.shadows = false;
    lp_lights *lights = make_lights(options);
    for (int i = 0; i < 3; i++) {
        add(lights, caster(i));
        assert_int_equal(prepare(lights)->job_count, 0);
    }
    assert_int_equal(count_of(told, "shadows are turned off"), 1);
    lp_lights_destroy(lights);
}

TEST(a_ball_gives_way_to_a_lamp_and_then_the_slots_are_full)
{
    lp_lights_options options = lp_lights_defaults();
    options.slots = 1;
    lp_lights *lights = make_lights(options);
    const lp_live_light ball = { lp_light_defaults(), true, lp_ball_defaults().light }, lamp = caster(0);
    const lp_slot_id gone = add(lights, ball);
    add(lights, lamp);
    assert_int_equal(lp_lights_move(lights, gone, (lp_vec3){ 0 }, &last_error), LP_STALE_ID);
    assert_int_equal(lp_lights_add(lights, &lamp, NULL, &last_error), LP_FULL);
    assert_int_equal(lp_lights_add(lights, &ball, NULL, &last_error), LP_FULL);
    lp_lights_destroy(lights);
}

int main(void)
{
    return RUN(CASE(the_first_rectangles_take_the_fixed_path_and_none_is_dropped),
               CASE(a_casting_rectangle_needs_a_range),
               CASE(a_budget_of_seven_faces_spends_seven_and_a_map_shows_once_it_is_whole),
               CASE(the_far_plane_shown_is_the_one_that_was_drawn), CASE(shadows_that_are_off_are_told_of_once),
               CASE(a_ball_gives_way_to_a_lamp_and_then_the_slots_are_full));
}
