// The shaders' light, point by point.
#include "draw/host.h"
#include "scene/fitting.h"

#include <unistd.h>

static shaded points[MOST_POINTS], others[MOST_POINTS];

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double lux_of(const shaded *p)
{
    return lp_luminance((lp_rgb){ p->lux[0], p->lux[1], p->lux[2] });
}

TEST(unshadowed_light_is_the_solvers)
{
    static const char *const lamps[] = {
        "'kind': 'point'",
        "'kind': 'spot', 'direction': [0.3, -1, 0.2], 'beam_angle': 80",
        "'kind': 'rect', 'right': [1, 0, 0], 'up': [0, 0, 1], 'half_width': 0.8, 'half_height': 0.2",
        "'kind': 'rect', 'right': [1, 0.3, 0], 'up': [0, 0.6, 1], 'half_width': 0.5, 'half_height': 0.4, "
        "'two_sided': true",
        "'kind': 'rect', 'right': [1, 0, 0], 'up': [0, 0.2, 1], 'half_width': 0.5, 'half_height': 0.3, "
        "'barn_door_angle': 20, 'barn_door_length': 0.4",
    };
    enum { COUNT = 200 };
    for (int k = 0; k < LP_COUNT(lamps); k++) {
        const home h =
            open_json("{'lumenplan': 1, " BLACK ", 'levels': [{'id': 'g', 'height': 4, 'rooms': [{'id': 'r', "
                      "'outline': [[-4, -4], [4, -4], [4, 4], [-4, 4]]}]}],"
                      "'lights': [{'id': 'a', 'position': [0, 2, 0], 'lumens': 2000, 'kelvin': 3000, %s}]}",
                      lamps[k]);
        host gl = open_host(lp_lights_defaults());
        lp_live_light light = { .lamp = *lp_light_get(h.scene, lp_light_find(h.scene, "a")) };
        light.lamp.casts_shadow = false;
        OK(lp_lights_add(gl.lights, &light, NULL, &last_error));
        uint64_t stream = 7;
        lp_sensor sensors[COUNT];
        for (int i = 0; i < COUNT; i++) {
            const lp_vec3 p = { draw(&stream, -3, 3), draw(&stream, 0.1, 3), draw(&stream, -3, 3) },
                          n = lp_unit3(
                              (lp_vec3){ draw(&stream, -1, 1), draw(&stream, -0.3, 1), draw(&stream, -1, 1) });
            sensors[i] = (lp_sensor){ .position = p, .normal = n };
            points[i] = (shaded){ { (float)p.x, (float)p.y, (float)p.z },
                                  .normal = { (float)n.x, (float)n.y, (float)n.z } };
        }
        shade(&gl, NULL, points, COUNT);
        int lit = 0;
        for (int i = 0; i < COUNT; i++) {
            const double lux = read_one(h, sensors[i]).lux;
            NEAR(lux_of(&points[i]), lux, 0.02 * lux + 0.01);
            lit += lux > 5;
        }
        assert_true(lit > 25);
        close_host(gl);
        close_home(h);
    }
}

// The table has z up; its light is of unit luminance, and its surface reflects all.
TEST(highlights_are_those_of_ggx)
{
    static figures table;
    double errors[256];
    int count = 0;
    if (access(CASES_DIR, R_OK) != 0) skip();
    read_table(CASES_DIR "/tables/specular_ggx.tsv", &table);
    host h = open_host(lp_lights_defaults());
    EACH_ROW (r, table) {
        const double c = cos(r[2] * LP_DEGREE), s = sin(r[2] * LP_DEGREE);
        lp_live_light light = panel_at((lp_vec3){ -c * r[5], s * r[5], 0 }, r[3], r[4]);
        lp_slot_id id;
        light.lamp.right = (lp_vec3){ 0, 0, -1 };
        light.lamp.up = (lp_vec3){ s, c, 0 };
        light.lamp.lumens = LP_PI * 4 * r[3] * r[4];
        light.lamp.range = 1000;
        shaded p = { .roughness = (float)r[0],
                     { 0, 1, 0 },
                     1,
                     { (float)sin(r[1] * LP_DEGREE), (float)cos(r[1] * LP_DEGREE), 0 } };
        OK(lp_lights_add(h.lights, &light, &id, &last_error));
        shade(&h, NULL, &p, 1);
        OK(lp_lights_remove(h.lights, id, &last_error));
        errors[count++] = fabs(p.highlight[1] / r[6] - 1);
    }
    qsort(errors, (size_t)count, sizeof *errors, ascending);
    print_message("median %.1f%%, 95th percentile %.1f%%\n", 100 * errors[count / 2],
                  100 * errors[count * 95 / 100]);
    assert_true(count > 50 && errors[count / 2] < 0.05);
    close_host(h);
}

// It ends at 0.02 lux.
TEST(a_balls_light_falls_off_as_the_table_has_it)
{
    static figures table;
    if (access(CASES_DIR, R_OK) != 0) skip();
    read_table(CASES_DIR "/tables/ball_attenuation.tsv", &table);
    host h = open_host(lp_lights_defaults());
    lp_live_light ball = { lp_light_defaults(), true, lp_ball_defaults().light };
    ball.lamp.position = (lp_vec3){ 0 };
    ball.lamp.casts_shadow = false;
    OK(lp_lights_add(h.lights, &ball, NULL, &last_error));
    EACH_ROW (r, table) {
        const float x = (float)lp_max(r[0] / 100, 2e-6);
        shaded both[2] = { { { x, 0, 0 }, .normal = { 1, 0, 0 } }, { { x, 0, 0 }, .normal = { -1, 0, 0 } } };
        shade(&h, NULL, both, 2);
        const bool reached = r[2] + r[5] > 0.02;
        for (int k = 0; k < 3; k++) {
            CLOSE(both[0].lux[k], reached * r[2 + k], 1e-5);
            CLOSE(both[1].lux[k], reached * (r[2 + k] + r[5 + k]), 1e-5);
        }
    }
    close_host(h);
}

static host crowd(int fixed, bool froxels)
{
    lp_lights_options options = lp_lights_defaults();
    options.max_area_lights = fixed;
    options.froxels = froxels;
    const host h = open_host(options);
    uint64_t stream = 3;
    for (int i = 0; i < 500; i++) {
        lp_live_light light =
            panel_at((lp_vec3){ draw(&stream, -15, 15), draw(&stream, 0.2, 3), draw(&stream, -15, 15) }, 0.3, 0.1);
        light.lamp.range = draw(&stream, 1, 8);
        light.lamp.lumens = i % 3 ? 800 : 5;
        if (i % 3 == 0) light.lamp.kind = LP_POINT;
        OK(lp_lights_add(h.lights, &light, NULL, &last_error));
    }
    return h;
}

TEST(froxels_and_the_fixed_path_give_the_bits_of_a_loop_over_all)
{
    host all = crowd(0, false), binned[] = { crowd(0, true), crowd(64, true) };
    uint64_t stream = 5;
    for (int step = 0; step < 12; step++) {
        const double away = step < 8 ? 6 : 25.0 * (step - 7);
        const lp_eye eye = {
            { away * cos(step), 0.3 * away, away * sin(step) }, { 0, 0, 0 }, { 0, 1, 0 }, 70, 1600, 900
        };
        int count = 0, lit = 0;
        for (int tried = 0; count < 2000 && tried < 200000; tried++) {
            const lp_vec3 way = lp_eye_ray(&eye, draw(&stream, 0, 1600), draw(&stream, 0, 900)),
                          p = lp_along3(eye.position, way, -eye.position.y / way.y);
            if (way.y >= 0 || lp_length3(p) > 25) continue;
            points[count] = on_floor(p.x, p.z);
            points[count++].roughness = 0.4F;
        }
        shade(&all, &eye, points, count);
        for (int i = 0; i < count; i++) lit += points[i].lux[1] > 0;
        assert_true(lit > 500);
        for (int k = 0; k < 2; k++) {
            memcpy(others, points, sizeof points);
            shade(&binned[k], &eye, others, count);
            assert_memory_equal(others, points, count * sizeof *points);
        }
    }
    close_host(all);
    for (int k = 0; k < 2; k++) close_host(binned[k]);
}

TEST(a_hundred_lamps_shine_and_walls_stop_them_all)
{
    char rooms[4096] = "'rooms': [";
    for (int i = 0; i < 20; i++) {
        const int x = 4 * (i % 5), z = 4 * (i / 5);
        (void)sprintf(rooms + strlen(rooms),
                      "{'id': 'r%d', 'outline': [[%d, %d], [%d.98, %d], [%d.98, %d.98], [%d, %d.98]]}%c", i, x, z,
                      x + 3, z, x + 3, z + 3, x, z + 3, i < 19 ? ',' : ']');
    }
    const home plan = open_level(rooms, "");
    lp_lights_options options = lp_lights_defaults();
    options.plan = plan.plan;
    options.shadow_maps = 0;
    host h = open_host(options);
    lp_live_light lamps[100];
    uint64_t stream = 9;
    for (int i = 0; i < 100; i++) {
        const int column = i / 5 % 5, row = i / 25;
        lamps[i] =
            panel_at((lp_vec3){ 4 * column + draw(&stream, 0.05, 3.9), 2.2, 4 * row + draw(&stream, 0.05, 3.9) },
                     0.01, 0.01);
        lamps[i].lamp.kind = LP_POINT;
        OK(lp_lights_add(h.lights, &lamps[i], NULL, &last_error));
    }
    for (int i = 0; i < MOST_POINTS; i++)
        points[i] =
            on_floor(4 * (i % 5) + draw(&stream, 0.001, 3.979), 4 * (i / 5 % 4) + draw(&stream, 0.001, 3.979));
    shade(&h, NULL, points, MOST_POINTS);
    int darker = 0;
    for (int i = 0; i < MOST_POINTS; i++) {
        double lux = 0;
        for (int k = 5 * (i % 20); k < 5 * (i % 20) + 5; k++)
            lux += lamps[k].lamp.lumens / (4 * LP_PI) * 2.2 /
                   pow(lp_length3(lp_sub3(lamps[k].lamp.position,
                                          (lp_vec3){ points[i].place[0], 0, points[i].place[2] })),
                       3);
        assert_true(points[i].lux[1] < 1.001 * lux);
        darker += points[i].lux[1] < 0.999 * lux;
    }
    assert_int_equal(darker, 0);
    close_host(h);
    close_home(plan);
}

// A board at 1 m covers x > 0 and z > 0. Under a light at 2 m, each penumbra is as wide as the light is that way.
TEST(a_penumbra_follows_the_rectangle)
{
    static const float board[] = { 0, 1, 0, 20, 1, 0, 0, 1, 20 };
    host h = open_host(lp_lights_defaults());
    lp_live_light light = panel_at((lp_vec3){ 0, 2, 0 }, 0.6, 0.1);
    lp_slot_id id;
    for (int i = 0; i < 21; i++)
        points[i] = on_floor(0.1 * (i - 10), 1.5), points[21 + i] = on_floor(1.5, 0.1 * (i - 10));
    OK(lp_lights_add(h.lights, &light, &id, &last_error));
    shade(&h, NULL, memcpy(others, points, sizeof points), 42);
    light.lamp.casts_shadow = true;
    light.lamp.shadow_range = 10;
    h.casters = board;
    h.corner_count = 3;
    OK(lp_lights_set(h.lights, id, &light, &last_error));
    shade(&h, NULL, points, 42);
    for (int i = 0; i < 42; i++)
        NEAR(points[i].lux[1] / others[i].lux[1], lp_clamp(0.5 - 0.1 * (i % 21 - 10) / (i < 21 ? 1.2 : 0.2), 0, 1),
             0.15);
    close_host(h);
}

TEST(the_light_at_a_point_does_not_depend_on_the_camera)
{
    float boards[40][9];
    host h = open_host(lp_lights_defaults());
    for (int i = 0; i < 40; i++) {
        lp_live_light light = panel_at((lp_vec3){ i, 2.4, 0 }, 0.2, 0.2);
        light.lamp.casts_shadow = true;
        light.lamp.shadow_range = 30;
        memcpy(boards[i], (float[9]){ (float)i, 1, -1, (float)i, 1, 1, (float)i + 0.5F, 1, 0 }, sizeof *boards);
        OK(lp_lights_add(h.lights, &light, NULL, &last_error));
    }
    h.casters = boards[0];
    h.corner_count = 120;
    points[0] = points[1] = on_floor(22.3, 0);
    shade(&h, NULL, points, 1);
    assert_true(points[0].lux[1] > 1);
    for (int x = -5; x < 45; x += 3) {
        shade(&h, &(lp_eye){ { x, 1.6, 0.3 }, { 22.3, 0, 0 }, { 0, 1, 0 }, 80, 800, 600 }, points + 1, 1);
        assert_memory_equal(points, points + 1, sizeof *points);
    }
    close_host(h);
}

int main(void)
{
    return RUN(CASE(unshadowed_light_is_the_solvers), CASE(highlights_are_those_of_ggx),
               CASE(a_balls_light_falls_off_as_the_table_has_it),
               CASE(froxels_and_the_fixed_path_give_the_bits_of_a_loop_over_all),
               CASE(a_hundred_lamps_shine_and_walls_stop_them_all), CASE(a_penumbra_follows_the_rectangle),
               CASE(the_light_at_a_point_does_not_depend_on_the_camera));
}
