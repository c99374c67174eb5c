// Lux against formulas, a reference, and the referee.
#include "light/pane.h"
#include "support/referee.h"
#include "support/solving.h"

#define ROOM "{'id': 'a', 'outline': [[0, 0], [4, 0], [4, 4], [0, 4]]}"
#define TWO_ROOMS "'rooms': [" ROOM ", {'id': 'b', 'outline': [[4, 0], [8, 0], [8, 4], [4, 4]]}]"
#define WALL "'walls': [{'from': [4, 0], 'to': [4, 4], 'thickness': 0.2}]"

#define FLAT                                                                              \
    SOURCE_DIR "/tests/data/flat-bulbs.plan.json", SOURCE_DIR "/tests/data/flat.sensors", \
        SOURCE_DIR "/tests/data/flat-bulbs.tsv"

TEST(the_flat_meets_its_reference)
{
    check_case(FLAT, 20);
}

TEST(the_bits_are_the_same_at_any_thread_count)
{
    lp_lux_options options = at_error(0.008);
    misfit two = solve_case(FLAT, options);
    for (int threads = 1; threads <= 5; threads += 4) {
        options.tasks = lp_threads(threads);
        misfit other = solve_case(FLAT, options);
        for (int i = 0; i < two.count; i++) NEAR(other.readings[i].lux, two.readings[i].lux, 0);
    }
}

TEST(every_instruction_set_agrees)
{
    lp_lux_options options = at_error(0.02);
    misfit widest = solve_case(FLAT, options);
    for (options.most_lanes = 1; options.most_lanes < 16; options.most_lanes *= 2) {
        misfit m = solve_case(FLAT, options);
        assert_true(m.rms <= 0.02);
        for (int i = 0; i < m.count; i++) CLOSE(m.readings[i].direct, widest.readings[i].direct, 1e-5);
    }
}

// CIE 171:2006, case 5.8: a 4 m cube with 10,000 lm at its centre.
TEST(an_integrating_cube_keeps_its_energy)
{
    enum { SIDE = 10, COUNT = 6 * SIDE * SIDE };
    static lp_sensor sensors[COUNT];
    static lp_reading readings[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int face = i / (SIDE * SIDE), axis = face / 2, row = i / SIDE % SIDE;
        double p[3], n[3] = { 0 };
        p[axis] = face % 2 * 4;
        n[axis] = face % 2 ? -1 : 1;
        p[(axis + 1) % 3] = (i % SIDE + 0.5) * 4 / SIDE;
        p[(axis + 2) % 3] = (row + 0.5) * 4 / SIDE;
        sensors[i] = (lp_sensor){ { p[0], p[1], p[2] }, { n[0], n[1], n[2] } };
    }
    const double reflectances[] = { 0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95 };
    double worst = 0;
    for (int k = 0; k < LP_COUNT(reflectances); k++) {
        double r = reflectances[k], indirect = 0, expected = 10000 * r / (96 * (1 - r));
        home h = open_json(
            "{'lumenplan': 1, 'materials': {'floor': {'reflectance': %g}, 'wall': {'reflectance': %g}, 'ceiling': "
            "{'reflectance': %g}}, 'levels': [{'id': 'L', 'height': 4, 'rooms': [" ROOM "]}], "
            "'lights': [{'id': 'p', 'position': [2, 2, 2], 'lumens': 10000}]}",
            r, r, r);
        lp_lux_options options = at_error(0.01);
        OK(lp_lux_at(h.plan, sensors, COUNT, &options, readings, NULL, &last_error));
        for (int i = 0; i < COUNT; i++) indirect += (readings[i].lux - readings[i].direct) / COUNT;
        NEAR(indirect, expected, 0.01 * expected + 1e-9);
        if (r > 0) worst = lp_max(worst, fabs(indirect / expected - 1));
        close_home(h);
    }
    print_message("worst reflectance: %.2f%%\n", 100 * worst);
}

static home black_room(const char *level, const char *light)
{
    return open_json("{'lumenplan': 1, " BLACK
                     ", 'levels': [{'id': 'L', 'height': 3, %s}], 'lights': [{'id': 'p', 'lumens': 1000, %s}]}",
                     level, light);
}

TEST(direct_light_follows_the_inverse_square_and_the_beam)
{
    home h = black_room(TWO_ROOMS, "'position': [2, 2, 2], 'brightness': 0.5, 'kelvin': 2000");
    CLOSE(lux_up(h, 3, 0, 2), 500 / (4 * LP_PI) * 2 / pow(5, 1.5), 3e-4);
    close_home(h);

    const double angles[] = { 0.5, 2, 36, 120, 179 };
    for (int i = 0; i < LP_COUNT(angles); i++) {
        char light[100];
        (void)snprintf(light, sizeof light,
                       "'position': [2, 2, 2], 'kind': 'spot', 'direction': [0, -3, 0], 'beam_angle': %g",
                       angles[i]);
        h = black_room(TWO_ROOMS, light);
        double half = angles[i] / 2 * LP_DEGREE, peak = 1000 * (1 - log(2) / log(cos(half))) / (2 * LP_PI);
        lp_vec3 edge = { sin(half), -cos(half), 0 };
        CLOSE(lux_up(h, 2, 1, 2), peak, 1e-3);
        CLOSE(read_one(h, (lp_sensor){ lp_add3((lp_vec3){ 2, 2, 2 }, edge), lp_scale3(edge, -1) }).lux, peak / 2,
              1e-3);
        NEAR(read_one(h, (lp_sensor){ { 2, 2.5, 2 }, { 0, -1, 0 } }).lux, 0, 0);
        close_home(h);
    }
}

TEST(a_pane_passes_what_its_formula_says)
{
    NEAR(lp_pane_transmissivity(0.7), 0.762842, 1e-6);
    for (int i = 0; i <= 10; i++)
        NEAR(lp_pane_at(lp_pane_transmissivity(i / 10.0), 1).transmitted, i / 10.0, 1e-4);
    lp_pane_shares clear = lp_pane_at(1, 0.3F);
    NEAR(clear.transmitted + clear.reflected, 1, 1e-6);

    const char *const levels[] = {
        TWO_ROOMS ", 'openings': [{'kind': 'window', 'at': [4, 2], 'width': 2, 'sill': 1, 'height': 1}]",
        TWO_ROOMS ", " WALL ", 'openings': [{'kind': 'window', 'at': [4, 2], 'width': 2, 'sill': 1, 'height': 1}]"
    };
    for (int i = 0; i < 2; i++) {
        home h = black_room(levels[i], "'position': [3, 1.5, 2]");
        CLOSE(read_one(h, (lp_sensor){ { 5, 1.5, 2 }, { -1, 0, 0 } }).lux, 0.7 * 1000 / (16 * LP_PI), 3e-4);
        NEAR(read_one(h, (lp_sensor){ { 5, 0.2, 2 }, { -1, 0, 0 } }).lux, 0, 0);
        close_home(h);
    }
}

TEST(doors_blinds_and_low_walls_stand_where_they_should)
{
    const struct {
        const char *level;
        double z, y, share;
    } cases[] = {
        { WALL ", 'openings': [{'kind': 'door', 'at': [4, 2], 'width': 1, 'open': 0.5}]", 2.4, 1.5, 1 },
        { WALL ", 'openings': [{'kind': 'door', 'at': [4, 2], 'width': 1, 'open': 0.5}]", 2.6, 1.5, 0 },
        { WALL ", 'openings': [{'kind': 'door', 'at': [4, 2], 'width': 1, 'height': 1.4}]", 2, 1.5, 0 },
        { WALL ", 'openings': [{'kind': 'door', 'at': [4, 2], 'width': 1, 'open': 0, 'material': 'glass'}]", 2,
          1.5, 0.7 },
        { "'openings': [{'kind': 'window', 'at': [4, 2], 'width': 1, 'blind': {'closed': 0.6, 'transmittance': "
          "0.1}}]",
          2, 1.5, 0.07 },
        { "'openings': [{'kind': 'window', 'at': [4, 2], 'width': 1, 'blind': {'closed': 0.4, 'transmittance': "
          "0.1}}]",
          2, 1.5, 0.7 },
        { "'walls': [{'from': [4, 0], 'to': [4, 4], 'thickness': 0.1, 'height': 1.4}]", 2, 1.5, 1 },
        { "'walls': [{'from': [4, 0], 'to': [4, 4], 'thickness': 0.1, 'height': 1.4}]", 2, 1.2, 0 },
        { "'walls': [{'from': [4, 0], 'to': [4, 4], 'thickness': 0.1, 'height': 0.5, 'height_end': 2.5}]", 1.8,
          1.5, 1 },
        { "'walls': [{'from': [4, 0], 'to': [4, 4], 'thickness': 0.1, 'height': 0.5, 'height_end': 2.5}]", 2.2,
          1.5, 0 },
    };
    for (int i = 0; i < LP_COUNT(cases); i++) {
        char level[512];
        (void)snprintf(level, sizeof level, TWO_ROOMS ", %s", cases[i].level);
        home h = black_room(level, "'position': [3, 1.5, 2]");
        lp_vec3 back = { -2, 1.5 - cases[i].y, 2 - cases[i].z };
        CLOSE(read_one(h, (lp_sensor){ { 5, cases[i].y, cases[i].z }, back }).lux,
              cases[i].share * 1000 / (4 * LP_PI * lp_dot3(back, back)), 3e-4);
        close_home(h);
    }
}

TEST(hard_lamps_agree_with_the_referee)
{
    const char *const lamps[] = {
        "'position': [2, 1.5, 2], 'kind': 'spot', 'beam_angle': 2, 'direction': [0.2, 1, 0]",
        "'position': [1.3, 2.49, 1.7]",
        "'position': [3.88, 1.8, 0.8], 'color': '#4060ff'",
        "'position': [1, 2.4, 2], 'kind': 'spot', 'beam_angle': 25, 'direction': [1, -0.4, 0], 'color': '#ff8030'",
    };
    const lp_sensor sensors[] = { { { 1, 0.8, 1 }, { 0, 1, 0 } },
                                  { { 3, 0.8, 3 }, { 0, 1, 0 } },
                                  { { 2, 1.2, 0.8 }, { 1, 0, 1 } },
                                  { { 2, 1.8, 3 }, { 0, -1, 0 } },
                                  { { 5, 1, 2 }, { -1, 0.2, 0 } } };
    for (int k = 0; k < LP_COUNT(lamps); k++) {
        home h = open_json(
            "{'lumenplan': 1, 'materials': {'wall': {'color': '#e0a060'}}, 'levels': [{'id': 'L', " TWO_ROOMS
            ", " WALL ", 'openings': [{'kind': 'door', 'at': [4, 2], 'width': 1.2}], 'bodies': [{'outline': [[0, "
            "3], [1.5, 3], "
            "[1.5, 4], [0, 4]], 'bottom': 0.7, 'top': 0.75}]}], 'lights': [{'id': 'p', %s}]}",
            lamps[k]);
        check_against_referee(h, sensors, LP_COUNT(sensors));
        close_home(h);
    }
}

TEST(hundreds_of_lamps_add_up)
{
    enum { LAMPS = 400, SENSORS = 60 };
    home h = black_room("'rooms': [{'id': 'a', 'outline': [[0, 0], [40, 0], [40, 40], [0, 40]]}]",
                        "'position': [1, 1, 1], 'on': false");
    lp_sensor sensors[SENSORS];
    lp_reading readings[SENSORS];
    double expected[SENSORS] = { 0 }, squares = 0;
    uint64_t stream = 5;
    for (int i = 0; i < SENSORS; i++)
        sensors[i] = (lp_sensor){ { 0.5 + 0.65 * i, 0.8, 1 + i * 7 % 38 }, { 0, 1, 0 } };
    for (int k = 0; k < LAMPS; k++) {
        char id[16];
        (void)snprintf(id, sizeof id, "l%d", k);
        lp_light_def lamp = lp_light_defaults();
        lamp.id = id;
        lamp.position.x = draw(&stream, 0.1, 39.9);
        lamp.position.y = 2.8;
        lamp.position.z = draw(&stream, 0.1, 39.9);
        lamp.lumens = draw(&stream, 100, 3000);
        OK(lp_light_add(h.scene, &lamp, NULL, &last_error));
        for (int i = 0; i < SENSORS; i++)
            expected[i] +=
                lamp.lumens / (4 * LP_PI) * 2 / pow(lp_length3(lp_sub3(lamp.position, sensors[i].position)), 3);
    }
    lp_lux_options options = at_error(0.02);
    lp_lux_summary summary;
    OK(lp_lux_at(h.plan, sensors, SENSORS, &options, readings, &summary, &last_error));
    for (int i = 0; i < SENSORS; i++) squares += pow(readings[i].lux / expected[i] - 1, 2) / SENSORS;
    assert_true(sqrt(squares) <= summary.error && summary.error <= 0.02);
    close_home(h);
}

// The upper floor starts right at the lower ceiling.
static home two_storeys(const char *position)
{
    return open_json("{'lumenplan': 1, 'levels': [{'id': 'L', 'elevation': 0, 'height': 2.5, " TWO_ROOMS ", " WALL
                     "}, {'id': 'up', 'elevation': 2.5, "
                     "'rooms': [{'id': 'c', 'outline': [[0, 0], [8, 0], [8, 4], [0, 4]]}]}], 'lights': [{'id': "
                     "'p', 'position': [%s]}]}",
                     position);
}

TEST(a_lamp_in_a_surface_shines_into_its_room_only)
{
    const char *const pairs[][2] = { { "2, 2.5, 2", "2, 2.495, 2" },
                                     { "3.9, 2, 2", "3.895, 2, 2" },
                                     { "0, 2, 2", "0.005, 2, 2" },
                                     { "3.9, 2.5, 0", "3.895, 2.493, 0.005" } };
    for (int i = 0; i < LP_COUNT(pairs); i++) {
        home on = two_storeys(pairs[i][0]), near = two_storeys(pairs[i][1]);
        CLOSE(lux_up(on, 1.5, 0.8, 2), lux_up(near, 1.5, 0.8, 2), 0.02);
        NEAR(lux_up(on, 6, 0.8, 2) + read_one(on, (lp_sensor){ { 2, 3, 2 }, { 0, -1, 0 } }).lux, 0, 0);
        assert_true(read_one(on, (lp_sensor){ { 1, 2.5, 3 }, { 0, -1, 0 } }).lux > 1);
        close_home(on);
        close_home(near);
    }
    home h = two_storeys("4, 2, 2");
    NEAR(lux_up(h, 2, 0.8, 2), 0, 0);
    CONTAINS(told, "inside a wall");
    assert_true(read_one(h, (lp_sensor){ { 4, 1, 1 }, { 0, 1, 0 } }).in_solid);
    close_home(h);
}

TEST(a_wall_that_two_levels_both_draw_is_one_wall)
{
    const char *format = "{'lumenplan': 1, 'levels': [{'id': 'L', 'elevation': 0, 'rooms': [" ROOM
                         "], 'walls': [%s]}, {'id': 'wing', 'elevation': %g, "
                         "'rooms': [{'id': 'b', 'outline': [[4, 0], [8, 0], [8, 4], [4, 4]]}], 'walls': [%s]}], "
                         "'lights': [{'id': 'p', 'position': [2, 2, 2]}]}";
    const char *const walls[] = { "{'from': [4, 0], 'to': [4, 4], 'thickness': 0}",
                                  "{'from': [4, 0], 'to': [4, 4], 'thickness': 0.2}" };
    for (int i = 0; i < LP_COUNT(walls); i++) {
        home beside = open_json(format, walls[i], 0.4, walls[i]),
             apart = open_json(format, walls[i], 9.0, walls[i]);
        const lp_sensor facing = { { 3, 1.3, 2 }, { 1, 0, 0 } };
        CLOSE(read_one(beside, facing).lux, read_one(apart, facing).lux, 0.015);
        NEAR(lux_up(beside, 5, 1, 2), 0, 0);
        close_home(beside);
        close_home(apart);
    }
}

TEST(the_table_measures_rooms_to_the_faces_of_their_walls)
{
    home h = black_room(
        TWO_ROOMS
        ", " WALL
        ", 'openings': [{'kind': 'door', 'at': [4, 2], 'width': 1, 'open': 0}], 'zones': [{'id': 'desk', "
        "'height': 1, 'outline': [[1, 1], [3, 1], [3, 3], [1, 3]]}], 'bodies': [{'outline': [[5, 1], [6, 1], [6, "
        "2], [5, 2]]}]",
        "'position': [2, 2, 2]");
    lp_lux_options options = at_error(0.02);
    lp_work_plane plane = lp_work_plane_defaults();
    lp_lux_table table;
    plane.spacing = 0.05;
    OK(lp_lux_by_room(h.plan, &plane, &options, &table, &last_error));
    assert_int_equal(table.count, 3);
    CLOSE(table.rows[0].area, 3.9 * 4, 1e-12);
    CLOSE(table.rows[1].area, 3.9 * 4 - 1, 1e-12);
    CLOSE(table.rows[0].max, 1000 / (4 * LP_PI * 1.44), 2e-3);
    CLOSE(table.rows[0].uniformity, table.rows[0].min / table.rows[0].mean, 1e-12);
    // The zone is one face of a cube about the lamp.
    CLOSE(table.rows[2].mean, 1000.0 / 6 / 4, 1e-3);
    lp_lux_table_free(&table);
    close_home(h);
}

static bool give_up(void *user, const lp_progress *progress)
{
    assert_true(progress->round == 1 && progress->fraction > 0);
    return ++*(int *)user < 1;
}

TEST(progress_is_reported_and_can_cancel)
{
    home h = two_storeys("2, 2, 2");
    int calls = 0;
    lp_lux_options options = at_error(0.001);
    options.progress = give_up;
    options.user = &calls;
    lp_reading reading = { .lux = -1 };
    assert_int_equal(
        lp_lux_at(h.plan, &(lp_sensor){ { 1, 1, 1 }, { 0, 1, 0 } }, 1, &options, &reading, NULL, &last_error),
        LP_CANCELLED);
    assert_true(calls == 1 && reading.lux == -1);
    close_home(h);
}

int main(void)
{
    return RUN(
        CASE(the_flat_meets_its_reference), CASE(the_bits_are_the_same_at_any_thread_count),
        CASE(every_instruction_set_agrees), CASE(an_integrating_cube_keeps_its_energy),
        CASE(direct_light_follows_the_inverse_square_and_the_beam), CASE(a_pane_passes_what_its_formula_says),
        CASE(doors_blinds_and_low_walls_stand_where_they_should), CASE(hard_lamps_agree_with_the_referee),
        CASE(hundreds_of_lamps_add_up), CASE(a_lamp_in_a_surface_shines_into_its_room_only),
        CASE(a_wall_that_two_levels_both_draw_is_one_wall),
        CASE(the_table_measures_rooms_to_the_faces_of_their_walls), CASE(progress_is_reported_and_can_cancel));
}
