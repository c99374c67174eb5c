// What stops light on the plan, against areas that can be worked out by hand.
#include "support/support.h"

#define HALL "'rooms': [{'id': 'hall', 'outline': [[-20, -20], [20, -20], [20, 20], [-20, 20]]}]"
#define TWO_ROOMS                                                                                              \
    "'rooms': [{'id': 'a', 'outline': [[0, 0], [4, 0], [4, 4], [0, 4]]}, {'id': 'b', 'outline': [[4, 0], [8, " \
    "0], [8, 4], [4, 4]]}]"
#define DIVIDED TWO_ROOMS ", 'walls': [{'from': [4, 0], 'to': [4, 4], 'thickness': 0.4}]"
#define OPENING(kind, more) ", 'openings': [{'kind': '" kind "', 'at': [4, 2], 'width': 1" more "}]"

// From (2, 2) in DIVIDED: the first room, the tunnel, and the beam that the far jambs let through.
static double through_gap(double width)
{
    return 3.8 * 4 + 0.4 * width + (width + width * 6 / 2.2) / 2 * 3.8;
}

TEST(a_free_lamp_lights_a_true_disc)
{
    CLOSE(area_from(HALL, 1, 2, 3), 9 * LP_PI, 1e-12);
    NEAR(area_from(HALL, 1, 2, 0), 0, 0);
}

TEST(a_wall_stops_light)
{
    double segment = 9 * acos(1.0 / 3) - sqrt(8);
    CLOSE(area_from(HALL ", 'walls': [{'from': [1, -9], 'to': [1, 9], 'thickness': 0}]", 0, 0, 3),
          9 * LP_PI - segment, 1e-12);
    CLOSE(area_from(HALL ", 'walls': [{'from': [1.25, -9], 'to': [1.25, 9], 'thickness': 0.5}]", 0, 0, 3),
          9 * LP_PI - segment, 1e-12);
    CLOSE(area_from(TWO_ROOMS, 2, 2, 50), 16, 1e-12);
}

TEST(a_doorway_lets_a_beam_through_and_only_through)
{
    CLOSE(area_from(DIVIDED OPENING("door", ""), 2, 2, 50), through_gap(1), 1e-12);
    CLOSE(area_from(DIVIDED OPENING("gate", ""), 2, 2, 50), through_gap(1), 1e-12);
    CLOSE(area_from(DIVIDED OPENING("passage", ""), 2, 2, 50), through_gap(1), 1e-12);
    CLOSE(area_from(TWO_ROOMS OPENING("door", ""), 2, 2, 50), 16 + 8, 1e-12);
}

TEST(a_door_narrows_its_gap)
{
    CLOSE(area_from(DIVIDED OPENING("door", ", 'open': 0.5"), 2, 2, 50), through_gap(0.5), 1e-12);
    CLOSE(area_from(DIVIDED OPENING("door", ", 'open': 0"), 2, 2, 50), through_gap(0), 1e-12);
}

TEST(a_column_casts_the_shadow_that_its_size_dictates)
{
    double shadow = 25 * atan(0.5 / 2) - 2 * 0.5;
    CLOSE(area_from(HALL ", 'bodies': [{'outline': [[2, -0.5], [3, -0.5], [3, 0.5], [2, 0.5]]}]", 0, 0, 5),
          25 * LP_PI - shadow, 1e-12);
}

TEST(what_is_out_of_range_or_low_changes_nothing)
{
    CLOSE(area_from(HALL ", 'bodies': [{'outline': [[3.1, -1], [4, -1], [4, 1], [3.1, 1]]}]", 0, 0, 3), 9 * LP_PI,
          1e-12);
    CLOSE(area_from(HALL ", 'bodies': [{'outline': [[1, -1], [2, -1], [2, 1], [1, 1]], 'top': 2}]", 0, 0, 3),
          9 * LP_PI, 1e-12);
    // A low wall takes the place of the outline that it covers.
    CLOSE(area_from(TWO_ROOMS ", 'walls': [{'from': [4, 0], 'to': [4, 4], 'thickness': 0.2, 'height': 1}]", 2, 2,
                    50),
          32, 1e-12);
}

TEST(an_edge_through_the_lamp_is_ignored)
{
    CLOSE(area_from(HALL ", 'walls': [{'from': [-1, 0], 'to': [1, 0], 'thickness': 0}]", 0, 0, 3), 9 * LP_PI,
          1e-12);
    CLOSE(area_from(TWO_ROOMS, 4, 1, 50), 32, 1e-12);
    // The grid cannot hold this point of the wall.
    CLOSE(area_from(HALL ", 'walls': [{'from': [-7, -3], 'to': [7, 3], 'thickness': 0}]", 1, 3.0 / 7, 3),
          9 * LP_PI, 5e-4);
}

TEST(crossing_barriers_are_lit_right_up_to_their_corner)
{
    home h = open_level(
        "'rooms': [{'id': 'r', 'outline': [[-300, -300], [300, -300], [300, 300], [-300, 300]]}], 'walls': ["
        "{'from': [40, -250], 'to': [40, 250], 'thickness': 0}, {'from': [-250, 25], 'to': [250, 25], "
        "'thickness': 0}]",
        "");
    lp_region region = view_from(h, 0, 0, 200);
    int found = 0;
    for (int i = 0; i < region.loop_ends[0]; i++)
        found += lp_distance(region.corners[i].at, (lp_vec2){ 40, 25 }) < 1e-9;
    assert_int_equal(found, 1);
    close_home(h);
}

TEST(no_wedge_is_lost_where_the_angle_wraps)
{
    // The wall's end is straight behind the lamp, and hides the rectangle below it.
    CLOSE(area_from("'rooms': [{'id': 'r', 'outline': [[0, 0], [40, 0], [40, 30], [0, 30]]}], "
                    "'walls': [{'from': [15, 12], 'to': [15, 30], 'thickness': 0}]",
                    25, 12, 40),
          1200 - 15 * 18, 1e-12);
}

TEST(a_lamp_on_a_face_lights_that_side)
{
    CLOSE(area_from(DIVIDED, 3.8, 1, 50), 3.8 * 4, 1e-12);
    CLOSE(area_from(DIVIDED, 4.2, 1, 1), LP_PI / 2, 1e-12);
    for (int i = 1; i < 50; i++) {
        lp_frame wall = { { -7, -3 }, lp_toward((lp_vec2){ -7, -3 }, (lp_vec2){ 7, 3 }) };
        lp_vec2 p = lp_from_frame(wall, 4 + i * 0.137, i % 2 ? 0.1 : -0.1);
        CLOSE(area_from(HALL ", 'walls': [{'from': [-7, -3], 'to': [7, 3], 'thickness': 0.2}]", p.x, p.z, 2),
              2 * LP_PI, 3e-4);
    }
}

TEST(a_lamp_in_a_wall_is_reported_and_dark)
{
    home h = open_level(
        TWO_ROOMS ", 'walls': [{'from': [0, 0], 'to': [8, 0], 'thickness': 0.4}, {'from': [4, 0], 'to': [4, 4], "
                  "'thickness': 0.4}], 'openings': [{'kind': 'door', 'at': [2, 0], 'width': 1, 'open': 1}, "
                  "{'kind': 'window', 'at': [6, 0], 'width': 1}, {'kind': 'door', 'at': [4, 2], 'width': 1}]",
        "{'id': 'beside', 'position': [1.4, 2, 0.1]}, {'id': 'front', 'position': [2, 2, 0.1]}, "
        "{'id': 'sill', 'position': [6, 2, 0.1]}, {'id': 'doorway', 'position': [4, 2, 2]}");
    const char *const buried[] = { "beside", "front", "sill" };
    for (int i = 0; i < 3; i++)
        assert_true(region_of(h, buried[i])->in_wall && region_of(h, buried[i])->area == 0);
    assert_true(!region_of(h, "doorway")->in_wall && region_of(h, "doorway")->area > 10);
    lp_plan_warnings(h.plan, &telling);
    CONTAINS(told, "beside, front, sill");
    close_home(h);
}

TEST(what_does_not_fit_is_warned_of)
{
    home h = open_level(TWO_ROOMS ", 'openings': [{'kind': 'door', 'at': [4, 0.25], 'width': 1}], 'boundaries': "
                                  "[{'from': [1, 1], 'to': [2, 1]}]",
                        "{'id': 'garden', 'position': [-3, 2, 0]}");
    lp_plan_warnings(h.plan, &telling);
    CONTAINS(told, "[4, 0.25] is 1 m wide, but its wall has room for only 0.75 m");
    CONTAINS(told, "from [1, 1] to [2, 1] lies on no room");
    CONTAINS(told, "no floor in sight: garden");
    close_home(h);
}

TEST(windows_and_outside_doors_change_nothing)
{
    CLOSE(area_from(DIVIDED OPENING("window", ""), 2, 2, 50), through_gap(0), 1e-12);
    CLOSE(area_from("'rooms': [{'id': 'a', 'outline': [[0, 0], [4, 0], [4, 4], [0, 4]]}], 'walls': [{'from': [4, "
                    "0], 'to': [4, 4], "
                    "'thickness': 0.4}]" OPENING("door", ", 'open': 1"),
                    2, 2, 50),
          through_gap(0), 1e-12);
}

TEST(interior_glass_is_clear_where_a_room_backs_it)
{
    const char *format =
        "{'lumenplan': 1, 'plan': {'clear_interior_glass': true}, 'levels': [{'id': 'L', 'rooms': ["
        "{'id': 'a', 'outline': [[0, 0], [4, 0], [4, 4], [0, 4]]}, {'id': 'b', 'outline': [[4, %g], [8, %g], [8, "
        "4], [4, 4]]}], "
        "'openings': [{'at': [4, 2], 'width': 1, %s}]}]}";
    const struct {
        double top;
        const char *opening;
        double area;
    } cases[] = {
        { 0, "'kind': 'window'", 24 },
        { 2, "'kind': 'window'", 20 },
        { 0, "'kind': 'window', 'blind': {'closed': 1}", 16 },
        { 0, "'kind': 'door', 'open': 0, 'material': 'glass'", 24 },
        { 0, "'kind': 'door', 'open': 0", 16 },
    };
    for (int i = 0; i < LP_COUNT(cases); i++) {
        home h = open_json(format, cases[i].top, cases[i].top, cases[i].opening);
        CLOSE(view_from(h, 2, 2, 50).area, cases[i].area, 1e-12);
        close_home(h);
    }
}

TEST(light_crosses_two_open_boundaries_only_where_it_sees_through_both)
{
    home h = open_level("'rooms': [{'id': 'a', 'outline': [[0, 0], [2, 0], [2, 4], [0, 4]]}, {'id': 'b', "
                        "'outline': [[2, 0], [4, 0], "
                        "[4, 4], [2, 4]]}, {'id': 'c', 'outline': [[4, 0], [6, 0], [6, 4], [4, 4]]}], "
                        "'boundaries': [{'from': [2, 1.5], 'to': [2, 2.5]}, {'from': [4, 2], 'to': [4, 4]}]",
                        "");
    lp_region region = view_from(h, 0.0, 2, 50);
    CLOSE(region.area, 8 + 3 + 2.5, 1e-12);
    assert_true(region_holds(&region, 5, 2.5));
    assert_false(region_holds(&region, 5, 1.5) || region_holds(&region, 5, 3.5));
    close_home(h);
}

TEST(light_lands_only_on_rooms)
{
    const char *apart =
        "'rooms': [{'id': 'a', 'outline': [[0, 0], [2, 0], [2, 4], [0, 4]]}, {'id': 'b', 'outline': [[4, 0], [6, "
        "0], "
        "[6, 4], [4, 4]]}], 'boundaries': [{'from': [2, 0], 'to': [2, 4]}, {'from': [4, 0], 'to': [4, 4]}]";
    CLOSE(area_from(apart, 1, 2, 50), 16, 1e-12);
    CLOSE(area_from(apart, 3, 2, 2), 2 * (4 * acos(0.5) - sqrt(3)), 1e-12);
    NEAR(area_from(apart, -5, 2, 50), 0, 0);
}

TEST(rounding_noise_hairlines_and_duplicates_are_ordinary)
{
    const char *format =
        "'rooms': [{'id': 'a', 'outline': [[0, 0], [4, 0], [4, 4], [0, 4]]}, {'id': 'b', 'outline': [[%.17g, -1], "
        "[8, -1], [8, 5], [%.17g, 5]]}], 'boundaries': [{'from': [4, 0], 'to': [4, 4]}]";
    const double gaps[] = { 1e-15, -1e-15, 0.0004, -0.0004, 0.0015 };
    char level[512];
    for (int i = 0; i < LP_COUNT(gaps); i++) {
        (void)snprintf(level, sizeof level, format, 4 + gaps[i], 4 + gaps[i]);
        CLOSE(area_from(level, 2, 2, 50), 16 + 24 - 1, 3e-4);
    }
    CLOSE(area_from(TWO_ROOMS ", 'walls': [{'from': [4, 0], 'to': [4, 4], 'thickness': 0.4}, {'from': [4, 4], "
                              "'to': [4, 0], 'thickness': "
                              "0.4}, {'from': [4, 1], 'to': [4, 2], 'thickness': 0.1}]" OPENING("door", ""),
                    2, 2, 50),
          through_gap(1), 1e-12);
}

TEST(a_door_joins_rooms_drawn_at_the_faces_of_a_wall)
{
    CLOSE(area_from("'rooms': [{'id': 'a', 'outline': [[0, 0], [3.8, 0], [3.8, 4], [0, 4]]}, {'id': 'b', "
                    "'outline': [[4.2, 0], [8, 0], "
                    "[8, 4], [4.2, 4]]}], 'walls': [{'from': [4, 0], 'to': [4, 4], 'thickness': 0.4}]" OPENING(
                        "door", ""),
                    2, 2, 50),
          through_gap(1), 1e-12);
}

static bool is_masonry(const char *walls, double x, double z)
{
    char level[1024];
    (void)snprintf(level, sizeof level, HALL ", 'walls': [%s]", walls);
    home h = open_level(level, "");
    bool solid = view_from(h, x, z, 1).in_wall;
    close_home(h);
    return solid;
}

#define WALL(from, to, thickness) "{'from': [" from "], 'to': [" to "], 'thickness': " thickness "}"

TEST(joins_have_no_teeth_and_no_gaps)
{
    const char *square = WALL("0, 0", "3, 0", "0.2") "," WALL("0, 0", "0, 3", "0.4");
    assert_true(is_masonry(square, -0.19, -0.09));
    assert_false(is_masonry(square, -0.21, -0.09) || is_masonry(square, -0.19, -0.11));
    // At 45 degrees the tip is at x = -0.1 / tan(22.5 degrees).
    const char *oblique = WALL("0, 0", "3, 0", "0.2") "," WALL("0, 0", "3, 3", "0.2");
    assert_true(is_masonry(oblique, -0.23, -0.097));
    assert_false(is_masonry(oblique, -0.25, -0.097));
    // At 10 degrees it would be over a metre long, and is bevelled.
    assert_false(is_masonry(WALL("0, 0", "3, 0", "0.15") "," WALL("0, 0", "3, 0.529", "0.15"), -0.05, -0.005));
    const char *three =
        WALL("0, 0", "3, 0", "0.5") "," WALL("0, 0", "-2, 2", "0.5") "," WALL("0, 0", "-1, -3", "0.7");
    for (int i = 0; i < 24; i++) assert_true(is_masonry(three, 0.24 * cos(i * 0.27), 0.24 * sin(i * 0.27)));
    // A free end is flat, and a thick wall does not come through the thin one that it meets at a slant.
    assert_false(is_masonry(WALL("0, 0", "3, 0", "0.4"), -0.01, 0));
    assert_false(is_masonry(WALL("-3, 0", "3, 0", "0.1") "," WALL("0, 0", "3, 3", "0.6"), 0.2, -0.1));
}

TEST(a_short_step_leaves_no_hole)
{
    double lit = area_from(HALL ", 'walls': [" WALL("0, -20", "0, 0", "0.2") "," WALL(
                               "0, 0", "0.05, 0", "0.2") "," WALL("0.05, 0", "0.05, 20", "0.3") "]",
                           -0.3, 0, 2);
    CLOSE(lit, 4 * LP_PI - (4 * acos(0.1) - 0.2 * sqrt(3.96)), 1e-12);
}

TEST(thick_walls_that_meet_at_an_open_boundary_keep_their_corner)
{
    // The walls belong to different rooms, and the boundary carries on where one of them ends.
    home h = open_level(TWO_ROOMS ", 'boundaries': [{'from': [4, 2], 'to': [4, 4]}], 'walls': [" WALL(
                            "4, 0", "4, 2", "0.4") "," WALL("4, 2", "8, 2", "0.2") "]",
                        "");
    assert_true(view_from(h, 3.85, 2.05, 1).in_wall && view_from(h, 4.1, 1, 1).in_wall);
    lp_region region = view_from(h, 2, 3, 50);
    assert_true(region_holds(&region, 7, 3));
    assert_false(region_holds(&region, 5, 1));
    close_home(h);
}

TEST(a_thin_divider_grows_no_wedge_of_wall)
{
    const char *walls = WALL("-3, 0", "0, 0", "0.15") "," WALL("0, 0", "3, 0.02", "0");
    assert_true(is_masonry(walls, -0.01, 0.07));
    assert_false(is_masonry(walls, 0.01, 0.03) || is_masonry(walls, 0.01, -0.03));
}

static lp_plan_work update(home h)
{
    lp_plan_work work;
    OK(lp_plan_update(h.plan, &work, &last_error));
    return work;
}

TEST(only_what_changed_is_computed)
{
    home h = open_json("{'lumenplan': 1, 'levels': [{'id': 'L', " DIVIDED OPENING(
        "door", ", 'id': 'd'") "}, {'id': 'up', " HALL "}], 'lights': ["
                               "{'id': 'p', 'position': [2, 2, 2], 'glow_radius': 50}, {'id': 'q', 'position': "
                               "[6, 2, 2]}, {'id': 'r', 'position': [0, 5, 0]}]}");
    assert_int_equal(update(h).regions + update(h).levels, 0);
    lp_light_id id = lp_light_find(h.scene, "q");
    lp_light_def lamp = *lp_light_get(h.scene, id);
    lamp.position.x = 7;
    OK(lp_light_set(h.scene, id, &lamp, &last_error));
    lp_plan_work work = update(h);
    assert_true(work.regions == 1 && work.levels == 0);
    lamp = *lp_light_get(h.scene, id);
    lamp.on = false;
    lamp.kelvin = 3000;
    OK(lp_light_set(h.scene, id, &lamp, &last_error));
    assert_int_equal(update(h).regions, 0);

    // Even an edit behind the scene's back, which no count of edits could see.
    lp_wall_id wall = { 0 };
    assert_true(lp_wall_next(h.scene, &wall));
    ((lp_wall_def *)lp_wall_get(h.scene, wall))->thickness = 0;
    work = update(h);
    assert_true(work.regions == 2 && work.levels == 1);
    CLOSE(region_of(h, "p")->area, 24, 1e-12);
    CLOSE(region_of(h, "r")->area, 9 * LP_PI, 1e-12);

    // An update that fails leaves the last one standing.
    lp_opening_def door = *lp_opening_get(h.scene, lp_opening_find(h.scene, "d"));
    door.at.x = 3;
    OK(lp_opening_set(h.scene, lp_opening_find(h.scene, "d"), &door, &last_error));
    assert_int_equal(lp_plan_update(h.plan, NULL, &last_error), LP_BAD_INPUT);
    CLOSE(lp_plan_region(h.plan, lp_light_find(h.scene, "p"))->area, 24, 1e-12);
    close_home(h);
}

int main(void)
{
    return RUN(
        CASE(a_free_lamp_lights_a_true_disc), CASE(a_wall_stops_light),
        CASE(a_doorway_lets_a_beam_through_and_only_through), CASE(a_door_narrows_its_gap),
        CASE(a_column_casts_the_shadow_that_its_size_dictates), CASE(what_is_out_of_range_or_low_changes_nothing),
        CASE(an_edge_through_the_lamp_is_ignored), CASE(crossing_barriers_are_lit_right_up_to_their_corner),
        CASE(no_wedge_is_lost_where_the_angle_wraps), CASE(a_lamp_on_a_face_lights_that_side),
        CASE(a_lamp_in_a_wall_is_reported_and_dark), CASE(what_does_not_fit_is_warned_of),
        CASE(windows_and_outside_doors_change_nothing), CASE(interior_glass_is_clear_where_a_room_backs_it),
        CASE(light_crosses_two_open_boundaries_only_where_it_sees_through_both), CASE(light_lands_only_on_rooms),
        CASE(rounding_noise_hairlines_and_duplicates_are_ordinary),
        CASE(a_door_joins_rooms_drawn_at_the_faces_of_a_wall), CASE(joins_have_no_teeth_and_no_gaps),
        CASE(a_short_step_leaves_no_hole), CASE(thick_walls_that_meet_at_an_open_boundary_keep_their_corner),
        CASE(a_thin_divider_grows_no_wedge_of_wall), CASE(only_what_changed_is_computed));
}
