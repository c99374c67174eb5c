// Rectangles and strips on the plan, and grids of fittings.
#include "support/support.h"

#define HALL "'rooms': [{'id': 'a', 'outline': [[0, 0], [20, 0], [20, 20], [0, 20]]}]"
#define FLAT                                                                                                   \
    "'rooms': [{'id': 'a', 'outline': [[0, 0], [4, 0], [4, 6], [0, 6]]}, {'id': 'b', 'outline': [[4, 0], [9, " \
    "0], [9, 6], [4, 6]]}], "                                                                                  \
    "'walls': [{'from': [4, 0], 'to': [4, 6], 'thickness': 0.2}], 'bodies': [{'outline': [[2, 2], [2.3, 2], "  \
    "[2.3, 2.3], [2, 2.3]]}], "                                                                                \
    "'openings': [{'kind': 'door', 'at': [4, 3], 'width': 0.9, 'open': 0.3}]"

static double area_of(const char *level, const char *light)
{
    home h = open_level(level, light);
    double area = region_of(h, "p")->area;
    close_home(h);
    return area;
}

TEST(in_the_open_the_region_is_the_shape_grown_by_the_radius)
{
    CLOSE(area_of(HALL, "{'id': 'p', 'kind': 'rect', 'position': [10, 2, 10], 'right': [2, 0, 1], 'half_width': "
                        "0.6, 'half_height': 0.3}"),
          0.72 + 3.6 * 3 + 9 * LP_PI, 0.001);
    CLOSE(area_of(HALL, "{'id': 'p', 'kind': 'rect', 'position': [10, 2, 10], 'half_width': 3, 'half_height': 2, "
                        "'glow_radius': 0.5}"),
          24 + 20 * 0.5 + LP_PI / 4, 0.001);
    // A bend adds a quarter circle outside, and takes a square inside.
    CLOSE(area_of(HALL,
                  "{'id': 'p', 'kind': 'strip', 'points': [[5, 2, 5], [9, 2, 5], [9, 2, 8]], 'glow_radius': 0.3}"),
          7 * 0.6 + 0.09 * (1.25 * LP_PI - 1), 0.002);
    CLOSE(area_of(HALL, "{'id': 'p', 'kind': 'strip', 'points': [[5, 0, 5], [5, 2, 5]]}"), 9 * LP_PI, 0.001);
    // An upright panel lights nothing behind it, unless it has two sides.
    CLOSE(area_of(HALL, "{'id': 'p', 'kind': 'rect', 'position': [10, 1, 10], 'up': [0, 1, 0], 'half_width': 1, "
                        "'half_height': 0.5}"),
          6 + 4.5 * LP_PI, 0.002);
    CLOSE(area_of(HALL, "{'id': 'p', 'kind': 'rect', 'position': [10, 1, 10], 'up': [0, 1, 0], 'half_width': 1, "
                        "'half_height': 0.5, 'two_sided': true}"),
          12 + 9 * LP_PI, 0.001);
}

// Sight goes both ways: a place is lit if its own region holds a point of the strip.
static double area_by_looking_back(home h, lp_vec2 a, lp_vec2 b, double radius)
{
    enum { PLACES = 30011, POINTS = 60 };
    int lit = 0;
    for (int i = 0; i < PLACES; i++) {
        lp_vec2 place = { 9 * (i + 0.5) / PLACES, 6 * fmod(i * 0.6180339887, 1) };
        if (lp_segment_distance2(place, a, b) > radius * radius) continue;
        lp_region back = view_from(h, place.x, place.z, radius);
        bool seen = false;
        for (int k = 0; k <= POINTS && !seen && back.area > 0; k++) {
            lp_vec2 p = lp_mix(a, b, (double)k / POINTS);
            seen = region_holds(&back, p.x, p.z);
        }
        lit += seen;
    }
    return 54.0 * lit / PLACES;
}

TEST(a_strip_lights_the_floor_that_sees_any_part_of_it)
{
    const double ends[][4] = { { 3, 1, 3, 5 }, { 1.5, 1.7, 2.9, 1.9 }, { 3.1, 1, 5.3, 2 } };
    for (int i = 0; i < LP_COUNT(ends); i++) {
        const double *e = ends[i];
        home h = open_json("{'lumenplan': 1, 'levels': [{" FLAT
                           "}], 'lights': [{'id': 'p', 'kind': 'strip', 'points': [[%g, 2, %g], [%g, 2, %g]]}]}",
                           e[0], e[1], e[2], e[3]);
        double area = region_of(h, "p")->area;
        CLOSE(area, area_by_looking_back(h, (lp_vec2){ e[0], e[1] }, (lp_vec2){ e[2], e[3] }, 3), 0.005);
        close_home(h);
    }
}

TEST(only_a_light_that_is_wholly_in_a_wall_is_dark)
{
    home h = open_level(
        FLAT, "{'id': 'in', 'kind': 'strip', 'points': [[4, 2, 0.5], [4, 2, 2]]}, {'id': 'across', 'kind': "
              "'rect', 'position': [4, 2, 1], 'half_width': 0.3, 'half_height': 0.1, 'glow_radius': 0.5}");
    assert_true(region_of(h, "in")->in_wall && region_of(h, "in")->area == 0);
    assert_false(region_of(h, "across")->in_wall);
    CLOSE(region_of(h, "across")->area, 2 * (0.2 * 1.2 + 0.2 * 0.5 + LP_PI / 8), 0.01);
    close_home(h);
}

TEST(an_edit_redoes_a_region_only_if_it_changes_it)
{
    home h = open_level(
        HALL, "{'id': 'p', 'kind': 'rect', 'position': [10, 2, 10], 'half_width': 0.6, 'half_height': 0.3}");
    lp_light_id id = lp_light_find(h.scene, "p");
    lp_light_def light = *lp_light_get(h.scene, id);
    lp_plan_work work;
    light.id = "p";
    for (int resized = 0; resized < 2; resized++) {
        *(resized ? &light.half_width : &light.lumens) = 2;
        OK(lp_light_set(h.scene, id, &light, &last_error));
        OK(lp_plan_update(h.plan, &work, &last_error));
        assert_int_equal(work.regions, resized);
    }
    double whole = region_of(h, "p")->area;
    lp_bytes svg;
    lp_plan_destroy(h.plan);
    OK(lp_plan_create_for_lux(h.scene, &h.plan, &last_error));
    OK(lp_plan_svg(h.plan, &(lp_drawing){ 0 }, &svg, &last_error));
    NEAR(region_of(h, "p")->area, whole, 0);
    lp_bytes_free(&svg);
    close_home(h);
}

static void check_at(home h, const char *id, double x, double y, double z)
{
    const lp_light_def *light = lp_light_get(h.scene, lp_light_find(h.scene, id));
    assert_non_null(light);
    NEAR(lp_length3(lp_sub3(light->position, (lp_vec3){ x, y, z })), 0, 2e-6);
}

TEST(a_grid_is_spaced_between_the_faces_of_the_walls)
{
    home h = open_level(FLAT, "{'id': 'g', 'grid': {'room': 'b', 'columns': 2, 'rows': 3}}, {'id': 's', "
                              "'mounting_height': 2, 'grid': {'room': 'a', 'spacing': 1.2}}");
    check_at(h, "g-1", 4.1 + 4.9 / 4, 2.5, 1);
    check_at(h, "g-6", 9 - 4.9 / 4, 2.5, 5);
    check_at(h, "s-1", 0.75, 2, 0.6);
    check_at(h, "s-15", 3.15, 2, 5.4);
    assert_string_equal(lp_light_get(h.scene, lp_light_find(h.scene, "g-2"))->group, "g");
    close_home(h);
}

TEST(a_grid_turns_with_its_room_and_keeps_inside_it)
{
    home h = open_level(
        "'rooms': [{'id': 'a', 'outline': [[0, 0], [8, 6], [6.2, 8.4], [2.2, 5.4], [0.4, 7.8], [-3.6, 4.8]]}]",
        "{'id': 'g', 'kind': 'rect', 'half_width': 0.6, 'half_height': 0.1, 'grid': {'room': 'a', 'columns': 2, "
        "'rows': 2}}");
    CONTAINS(told, "1 of the 4 places of the grid \"g\"");
    check_at(h, "g-1", 1.1, 2.5, 2.7);
    NEAR(lp_light_get(h.scene, lp_light_find(h.scene, "g-3"))->right.z, 0.6, 1e-12);

    // One of its ids is taken, so none is added.
    lp_light_def light = lp_light_defaults();
    lp_grid_def grid = lp_grid_defaults();
    light.id = "g";
    grid.room = "a";
    grid.spacing = 1;
    OK(lp_light_remove(h.scene, lp_light_find(h.scene, "g-1"), &last_error));
    assert_int_equal(lp_grid_add(h.scene, &grid, &light, true, NULL, &last_error), LP_BAD_INPUT);
    assert_int_equal(lp_light_find(h.scene, "g-1").generation, 0);
    close_home(h);
}

int main(void)
{
    return RUN(CASE(in_the_open_the_region_is_the_shape_grown_by_the_radius),
               CASE(a_strip_lights_the_floor_that_sees_any_part_of_it),
               CASE(only_a_light_that_is_wholly_in_a_wall_is_dark),
               CASE(an_edit_redoes_a_region_only_if_it_changes_it),
               CASE(a_grid_is_spaced_between_the_faces_of_the_walls),
               CASE(a_grid_turns_with_its_room_and_keeps_inside_it));
}
