// Rectangles and strips, against tables, formulas and the referee.
#include "light/rect.h"
#include "solve/wave.h"
#include "support/referee.h"
#include "support/solving.h"

#define DATA SOURCE_DIR "/tests/data/"
#define ROOM "{'id': 'a', 'outline': [[0, 0], [4, 0], [4, 4], [0, 4]]}"
#define TWO_ROOMS "'rooms': [" ROOM ", {'id': 'b', 'outline': [[4, 0], [8, 0], [8, 4], [4, 4]]}]"
#define PANEL "'id': 'p', 'kind': 'rect', 'lumens': 1000, 'half_width': 0.3, 'half_height': 0.3"

static lp_panel_links panels;

// A rectangle at the origin that faces +Z.
static void add_view(const double *half, lp_vec3 place, lp_vec3 normal)
{
    int i = panels.links.wave.count++;
    lp_column_set(&panels.links.wave.origin, i, lp_narrow(place));
    lp_column_set(&panels.links.normal, i, lp_narrow(lp_unit3(normal)));
    lp_column_set(&panels.links.emitter, i, (lp_float3){ 0 });
    lp_column_set(&panels.links.axis, i, (lp_float3){ 0, 0, 1 });
    lp_column_set(&panels.right, i, (lp_float3){ 1, 0, 0 });
    panels.door_spread[i] = panels.door_depth[i] = 0;
    for (int k = 0; k < 2; k++) panels.low[k][i] = -(panels.half[k][i] = panels.high[k][i] = (float)half[k]);
}

TEST(the_form_factor_is_exact_on_every_instruction_set)
{
    figures t;
    read_table(DATA "form-factor.tsv", &t);
    assert_int_equal(t.count, 207);
    for (int lanes = 1; lanes <= 16; lanes *= lanes == 1 ? 4 : 2) {
        double worst = 0;
        panels.links.wave.count = 0;
        EACH_ROW (r, t) add_view(r, (lp_vec3){ r[2], r[3], r[4] }, (lp_vec3){ r[5], r[6], r[7] });
        lp_choose_kernels(lanes)->shine_panels(&panels);
        for (int i = 0; i < t.count; i++) {
            NEAR(panels.links.wave.strength[i], t.rows[i][8], 1e-5);
            worst = lp_max(worst, fabs(panels.links.wave.strength[i] - t.rows[i][8]));
        }
        print_message("%d lanes: worst %.2g\n", lp_choose_kernels(lanes)->lanes, worst);
    }
}

TEST(barn_doors_clip_as_the_table_has_it_on_every_instruction_set)
{
    figures t;
    read_table(DATA "barn-doors.tsv", &t);
    assert_int_equal(t.count, 182);
    for (int lanes = 1; lanes <= 16; lanes *= lanes == 1 ? 4 : 2) {
        panels.links.wave.count = 0;
        for (int i = 0; i < t.count; i++) {
            const double *r = t.rows[i], length = r[2] < 90 ? r[3] : 0;
            add_view(r, (lp_vec3){ r[4], r[5], r[6] }, (lp_vec3){ 0, 0, -r[6] });
            panels.door_spread[i] = (float)(length * sin(r[2] * LP_DEGREE));
            panels.door_depth[i] = (float)(length * cos(r[2] * LP_DEGREE));
        }
        lp_choose_kernels(lanes)->shine_panels(&panels);
        for (int i = 0; i < t.count; i++) {
            assert_int_equal(panels.links.wave.strength[i] != 0, t.rows[i][7] != 0);
            for (int k = 0; k < 2 && t.rows[i][7] != 0; k++) {
                CLOSE(panels.low[k][i], t.rows[i][8 + 2 * k], 1e-5);
                CLOSE(panels.high[k][i], t.rows[i][9 + 2 * k], 1e-5);
            }
        }
    }
}

TEST(the_default_range_is_as_the_table_has_it_on_every_instruction_set)
{
    figures t;
    read_table(DATA "default-range.tsv", &t);
    assert_int_equal(t.count, 42);
    for (int lanes = 1; lanes <= 16; lanes *= lanes == 1 ? 4 : 2) {
        float radiance[LP_WAVE] = { 0 }, ranges[LP_WAVE];
        for (int i = 0; i < t.count; i++) {
            radiance[i] = (float)lp_max(t.rows[i][0], lp_max(t.rows[i][1], t.rows[i][2]));
            for (int k = 0; k < 2; k++) panels.half[k][i] = (float)t.rows[i][3 + k];
        }
        lp_choose_kernels(lanes)->find_ranges(radiance, panels.half[0], panels.half[1], ranges, t.count);
        for (int i = 0; i < t.count; i++) CLOSE(ranges[i], t.rows[i][5], 1e-5);
    }
    NEAR(lp_range_window(0.5F), 0.87890625, 1e-7);
    NEAR(lp_range_window(1.01F), 0, 0);
    // 1000 lm from 0.36 m2 is 8.84 scene units.
    home h =
        open_level("'rooms': []", "{" PANEL ", 'position': [0, 1, 0]}, {'id': 'q', 'kind': 'rect', 'position': "
                                  "[0, 1, 0], 'half_width': 1, 'half_height': 1, 'range': 7}");
    CLOSE(lp_light_range(h.scene, lp_light_get(h.scene, lp_light_find(h.scene, "p"))),
          sqrt(1000 / LP_PI / 100 / 0.001), 1e-5);
    NEAR(lp_light_range(h.scene, lp_light_get(h.scene, lp_light_find(h.scene, "q"))), 7, 0);
    close_home(h);
}

// Under the middle, beside an edge, and upright with the top edge level with the receiver.
TEST(the_form_factor_is_finite_and_continuous_down_to_no_distance)
{
    const lp_sensor starts[] = { { { 0, 0, 1 }, { 0, 0, -1 } },
                                 { { 0.4, 0, 1 }, { -1, 0, 0 } },
                                 { { 0, 0.2, 1 }, { 0, -1, 0 } },
                                 { { 0.3, 0.2, 1 }, { -1, -1, -1 } },
                                 { { 0.1, 0, 1 }, { 1, 0, 0 } } };
    const double limits[] = { 1, 0, 0.5, -1, 0.5 };
    for (int s = 0; s < LP_COUNT(starts); s++) {
        panels.links.wave.count = 0;
        for (int i = 0; i < LP_WAVE; i++)
            add_view(
                (double[]){ 0.3, 0.2 },
                (lp_vec3){ starts[s].position.x, starts[s].position.y, i + 1 < LP_WAVE ? 1e4 * pow(0.955, i) : 0 },
                starts[s].normal);
        lp_choose_kernels(16)->shine_panels(&panels);
        const float *f = panels.links.wave.strength;
        for (int i = 0; i < LP_WAVE; i++) assert_true(f[i] >= 0 && f[i] <= 1.000001);
        for (int i = 1; i + 1 < LP_WAVE; i++) NEAR(f[i], f[i - 1], 0.15 * f[i] + 1e-7);
        if (limits[s] >= 0) NEAR(f[LP_WAVE - 2], limits[s], 1e-3);
    }
}

TEST(axes_are_made_unit_and_perpendicular)
{
    const char *const axes[] = { "'right': [3, 0, 0], 'up': [0, 0, 5]", "'right': [1, 2, 3], 'up': [1, 2, 4]",
                                 "'right': [0, 1, 0], 'up': [0, -2, 0]", "'right': [1, 0, 0], 'up': [0, 0, 0]",
                                 "'right': [0, 0, 0], 'up': [0, 0, 2]" };
    for (int i = 0; i < LP_COUNT(axes); i++) {
        home h = open_json("{'lumenplan': 1, 'lights': [{" PANEL ", 'position': [0, 0, 0], %s}]}", axes[i]);
        const lp_light_def *light = lp_light_get(h.scene, lp_light_find(h.scene, "p"));
        NEAR(lp_length3(light->right), 1, 1e-15);
        NEAR(lp_length3(light->up), 1, 1e-15);
        NEAR(lp_dot3(light->right, light->up), 0, 1e-15);
        lp_scene_assumptions(h.scene, &telling);
        assert_int_equal(count_of(told, "an axis"), i >= 2);
        close_home(h);
    }
}

// The room is black and 4 x 4 x 3 m. An evenly lit matt surface is a rectangle of even luminance.
TEST(cie_171_cases_5_2_to_5_7_are_met)
{
    static const struct {
        double number;
        const char *bodies, *light;
        double lumens;
    } cases[] = {
        { 5.2, "", "'kind': 'spot', 'beam_angle': 120, 'position': [0, 3, 0]", 1000 * LP_PI },
        { 5.3, "", "'kind': 'rect', 'position': [2, 3, -2], 'half_width': 0.5, 'half_height': 0.5", 1000 * LP_PI },
        { 5.6, "", "'kind': 'rect', 'position': [2, 0, -2], 'up': [0, 0, -1], 'half_width': 2, 'half_height': 2",
          1600 },
        { 5.7, "{'outline': [[0, -2.7], [4, -2.7], [4, -2.5], [0, -2.5]], 'top': 1}",
          "'kind': 'rect', 'position': [2, 1.5, -4], 'up': [0, 1, 0], 'half_width': 2, 'half_height': 1.5", 1200 },
    };
    figures t;
    read_table(DATA "cie171.tsv", &t);
    for (int c = 0; c < LP_COUNT(cases); c++) {
        int edge = c == 0 ? -2 : 0, count = 0; // the point is over the middle of its floor
        home h =
            open_json("{'lumenplan': 1, " BLACK
                      ", 'levels': [{'height': 3, 'rooms': [{'outline': [[%d, %d], [4, %d], [4, -4], [%d, -4]]}], "
                      "'bodies': [%s]}], 'lights': [{'lumens': %.9f, %s}]}",
                      edge, -edge, -edge, edge, cases[c].bodies, cases[c].lumens, cases[c].light);
        lp_sensor sensors[32];
        lp_reading readings[32];
        double expected[32], worst = 0;
        EACH_ROW (r, t) {
            if (r[0] != cases[c].number) continue;
            sensors[count] = (lp_sensor){ { r[1], r[2], r[3] }, { r[4], r[5], r[6] } };
            expected[count++] = r[7];
        }
        assert_true(count >= 10);
        lp_lux_options options = at_error(0.001);
        OK(lp_lux_at(h.plan, sensors, count, &options, readings, NULL, &last_error));
        for (int i = 0; i < count; i++) {
            CLOSE(readings[i].lux, expected[i], 0.005);
            if (expected[i] > 0) worst = lp_max(worst, fabs(readings[i].lux / expected[i] - 1));
        }
        print_message("case %.1f: worst of %d points %.3f%%\n", cases[c].number, count, 100 * worst);
        close_home(h);
    }
}

TEST(a_rectangle_shines_from_the_faces_that_it_has)
{
    const lp_sensor above = { { 2.8, 2.2, 2 }, { 0, -1, 0 } }, below = { { 2.8, 0.2, 2 }, { 0, 1, 0 } };
    const char *const forms[] = {
        "", ", 'two_sided': true", ", 'two_sided': true, 'barn_door_angle': 0, 'casts_shadow': false, 'range': 0.1"
    };
    double lux[3][2];
    for (int i = 0; i < 3; i++) {
        home h = open_json("{'lumenplan': 1, " BLACK ", 'levels': [{'rooms': [" ROOM "]}], 'lights': [{" PANEL
                           ", 'position': [2, 1.2, 2]%s}]}",
                           forms[i]);
        lux[i][0] = read_one(h, below).lux;
        lux[i][1] = read_one(h, above).lux;
        close_home(h);
    }
    NEAR(lux[0][1], 0, 0);
    CLOSE(lux[1][0], lux[0][0] / 2, 1e-5);
    CLOSE(lux[1][1], lux[0][0] / 2, 1e-5);
    CLOSE(lux[2][1], lux[1][1], 1e-5);
    assert_true(lux[2][0] < 0.9 * lux[1][0] && lux[2][0] > 0.5 * lux[1][0]);
}

TEST(nothing_gets_out_of_a_sealed_room)
{
    const char *const lights[] = {
        PANEL ", 'position': [3.7, 2.5, 2], 'casts_shadow': false",
        PANEL ", 'position': [4, 1.5, 2], 'right': [0, 0, 1], 'up': [0, 1, 0]",
        "'id': 'p', 'kind': 'strip', 'points': [[1, 2.5, 0], [4, 2.5, 0]], 'lumens': 900"
    };
    for (int i = 0; i < LP_COUNT(lights); i++) {
        home h = open_json("{'lumenplan': 1, 'levels': [{" TWO_ROOMS "}], 'lights': [{%s}]}", lights[i]);
        const lp_sensor sensors[] = { { { 3, 0.8, 2 }, { 0, 1, 0 } },
                                      { { 4.01, 2.49, 2 }, { -1, 1, 0 } },
                                      { { 5, 1, 1 }, { -1, 0, 0 } } };
        lp_reading readings[3];
        lp_lux_options options = at_error(0.005);
        OK(lp_lux_at(h.plan, sensors, 3, &options, readings, NULL, &last_error));
        assert_true(readings[0].lux > 10 && readings[1].lux == 0 && readings[2].lux == 0);
        assert_true(region_of(h, "p")->area <= 16.001);
        close_home(h);
    }
}

// Along the wall right under the panel, and along the ceiling beside it.
TEST(a_flush_panel_against_a_wall_makes_no_speckles)
{
    enum { COUNT = 200 };
    home h = open_level("'rooms': [" ROOM "]", "{" PANEL ", 'position': [0.3, 2.5, 2]}");
    lp_sensor sensors[COUNT];
    lp_reading readings[COUNT], converged[COUNT];
    for (int i = 0; i < COUNT / 2; i++) {
        sensors[i] = (lp_sensor){ { 0, 2.495, 1.5 + 0.01 * i }, { 1, 0, 0 } };
        sensors[COUNT / 2 + i] = (lp_sensor){ { 0.05 + 0.01 * i, 2.5, 2.1 }, { 0, -1, 0 } };
    }
    lp_lux_options options = at_error(0.02), fine = at_error(0.004);
    OK(lp_lux_at(h.plan, sensors, COUNT, &options, readings, NULL, &last_error));
    OK(lp_lux_at(h.plan, sensors, COUNT, &fine, converged, NULL, &last_error));
    for (int i = 0; i < COUNT; i++) CLOSE(readings[i].lux, converged[i].lux, 0.1);
    // The panel fills half of the view of the wall there.
    for (int i = 30; i <= 70; i++) CLOSE(readings[i].direct, 1000 / 0.36 / 2, 0.04);
    close_home(h);
}

// From under one end, the integrals of cos / d^2 and cos^2 / d^2 along it.
TEST(a_strip_is_a_line_of_emitters)
{
    const double h = 0.5, length = 3, slant = sqrt(h * h + length * length);
    const char *const forms[] = {
        "'points': [[0.5, 1.5, 2], [1, 1.5, 2], [1, 1.5, 2], [3.5, 1.5, 2]], 'lumens_per_metre': 400",
        "'points': [[0.5, 2], [3.5, 2]], 'level': 'L', 'mounting_height': 1.5, 'lumens': 1200",
        "'points': [[0.5, 1.5, 2], [3.5, 1.5, 2]], 'lumens_per_metre': 400, 'direction': [0, -1, 0]"
    };
    for (int i = 0; i < LP_COUNT(forms); i++) {
        home room = open_json("{'lumenplan': 1, " BLACK ", 'levels': [{'id': 'L', 'rooms': [" ROOM
                              "]}], 'lights': [{'kind': 'strip', %s}]}",
                              forms[i]);
        double all_round = 400 / (4 * LP_PI) * length / (h * slant),
               aimed = 400 / LP_PI / 2 * (length / (slant * slant) + atan(length / h) / h);
        CLOSE(lux_up(room, 0.5, 1, 2), i < 2 ? all_round : aimed, 0.002);
        close_home(room);
    }
}

// Its first bounce lies in a narrow band along the corner, which coarse patches would smear toward the room.
TEST(a_cove_reads_true_at_the_default_error)
{
    home h = open_level("'rooms': [" ROOM "]", "{'kind': 'strip', 'direction': [0, 1, 0], 'points': [[0.1, 2.4, "
                                               "0.1], [3.9, 2.4, 0.1], [3.9, 2.4, 3.9]]}");
    lp_sensor sensors[64];
    lp_reading readings[64];
    double sums[2] = { 0 };
    for (int i = 0; i < 64; i++)
        sensors[i] = (lp_sensor){ { 0.25 + 0.5 * (i & 7), 0.8, 0.25 + 0.5 * (i >> 3) }, { 0, 1, 0 } };
    for (int run = 0; run <= 20; run++) {
        lp_lux_options options = at_error(run ? 0.02 : 0.001);
        options.seed = (uint64_t)run;
        OK(lp_lux_at(h.plan, sensors, 64, &options, readings, NULL, &last_error));
        for (int i = 0; i < 64; i++) sums[run > 0] += readings[i].lux;
    }
    CLOSE(sums[1] / 20, sums[0], 0.005);
    close_home(h);
}

TEST(lamps_with_a_size_agree_with_the_referee)
{
    const char *const lamps[] = {
        "'kind': 'rect', 'position': [3.5, 1.6, 1.6], 'right': [1, 1, 0], 'half_width': 0.3, 'half_height': 0.8, "
        "'two_sided': true, 'barn_door_angle': 25",
        "'kind': 'rect', 'position': [0.4, 2.3, 0.3], 'up': [0, 0, -1], 'half_width': 0.2, 'half_height': 0.1, "
        "'color': '#40a0ff'",
        "'kind': 'rect', 'position': [2, 2.49, 2], 'half_width': 1.9, 'half_height': 1.9",
        "'kind': 'strip', 'points': [[0.1, 2.4, 0.1], [3.8, 2.4, 0.1], [3.8, 1.5, 1.2]]",
        "'profile': 'fan', 'position': [3, 1.9, 2], 'direction': [1, 2, 0], 'right': [0, 0, 1]",
    };
    const lp_sensor sensors[] = { { { 1, 0.8, 1 }, { 0, 1, 0 } },
                                  { { 3.5, 0.05, 3.5 }, { 0, 1, 0 } },
                                  { { 0.7, 0.4, 3.2 }, { 0, 0, -1 } },
                                  { { 2, 2.2, 0.6 }, { 0, 1, 0 } },
                                  { { 5, 1, 2 }, { -1, 0.2, 0 } } };
    for (int k = 0; k < LP_COUNT(lamps); k++) {
        home h = open_json("{'lumenplan': 1, 'materials': {'wall': {'color': '#e0a060'}}, 'profiles': [{'id': "
                           "'fan', 'length': 0.5, 'width': 0.3, 'round': true, "
                           "'gamma': [0, 20, 100], 'planes': [0, 90, 200], 'candela': [90, 50, 0, 90, 5, 1, 90, "
                           "100, 20]}], 'levels': [{" TWO_ROOMS
                           ", 'openings': [{'kind': 'door', 'at': [4, 2], 'width': 1.2}], 'bodies': [{'outline': "
                           "[[0, 3], [1.5, 3], [1.5, 4], [0, 4]], "
                           "'bottom': 0.7, 'top': 0.75}]}], 'lights': [{'lumens': 2000, %s}]}",
                           lamps[k]);
        check_against_referee(h, sensors, LP_COUNT(sensors));
        close_home(h);
    }
}

int main(void)
{
    return RUN(CASE(the_form_factor_is_exact_on_every_instruction_set),
               CASE(barn_doors_clip_as_the_table_has_it_on_every_instruction_set),
               CASE(the_default_range_is_as_the_table_has_it_on_every_instruction_set),
               CASE(the_form_factor_is_finite_and_continuous_down_to_no_distance),
               CASE(axes_are_made_unit_and_perpendicular), CASE(cie_171_cases_5_2_to_5_7_are_met),
               CASE(a_rectangle_shines_from_the_faces_that_it_has), CASE(nothing_gets_out_of_a_sealed_room),
               CASE(a_flush_panel_against_a_wall_makes_no_speckles), CASE(a_strip_is_a_line_of_emitters),
               CASE(a_cove_reads_true_at_the_default_error), CASE(lamps_with_a_size_agree_with_the_referee));
}
