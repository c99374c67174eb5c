// A bake of the flat at default settings, against lux.
#include "support/baking.h"

#include "base/sort.h"

enum { LAMPS = 7, POINTS = 400, AROUND = 9, FLOOR = POINTS * AROUND, ALL = FLOOR + POINTS };

static lp_sensor sensors[ALL];
static lp_reading readings[LAMPS][ALL];

// Each point of the floor has eight more, just over a texel away. Then come points in the air.
static void place_sensors(void)
{
    uint64_t stream = 6;
    for (int i = 0; i < POINTS; i++) {
        const lp_vec3 p = { draw(&stream, 0, 12), 0, draw(&stream, -9, 0) };
        for (int k = 0; k < AROUND; k++)
            sensors[AROUND * i + k] =
                (lp_sensor){ { p.x + 0.06 * (k % 3 - 1), 0, p.z + 0.02 * (k - k % 3 - 3) }, { 0, 1, 0 } };
        const double up = draw(&stream, -1, 1), turn = draw(&stream, 0, 2 * LP_PI);
        sensors[FLOOR + i] = (lp_sensor){ { draw(&stream, 0, 12), draw(&stream, 0, 2.6), draw(&stream, -9, 0) },
                                          { sqrt(1 - up * up) * cos(turn), up, sqrt(1 - up * up) * sin(turn) } };
    }
}

static void solve(home h, lp_reading *out)
{
    static lp_sensor fine[2 * POINTS];
    static lp_reading found[2 * POINTS];
    lp_lux_options options = at_error(0.1);
    OK(lp_lux_at(h.plan, sensors, FLOOR, &options, out, NULL, &last_error));
    for (int i = 0; i < 2 * POINTS; i++) fine[i] = sensors[i < POINTS ? AROUND * i + 4 : FLOOR + i - POINTS];
    options.error = 0.012;
    OK(lp_lux_at(h.plan, fine, 2 * POINTS, &options, found, NULL, &last_error));
    for (int i = 0; i < 2 * POINTS; i++) out[i < POINTS ? AROUND * i + 4 : FLOOR + i - POINTS] = found[i];
}

static lp_reading mixed(int sensor, lp_styles styles)
{
    lp_reading sum = { .in_solid = readings[0][sensor].in_solid };
    for (int i = 0; i < styles.count; i++) {
        sum.lux += readings[i][sensor].lux * styles.items[i].scale / LP_NORMAL_SCALE;
        sum.direct += readings[i][sensor].direct * styles.items[i].scale / LP_NORMAL_SCALE;
    }
    return sum;
}

// No lightmap can follow a shadow's edge within its texel. It is one if a lamp that gives a tenth of the light is
// seen on one side of it alone.
static bool is_at_an_edge(int point, lp_styles styles)
{
    bool edge = false;
    for (int i = 0; i < AROUND * styles.count; i++) {
        const lp_reading *own = &readings[i / AROUND][AROUND * point + 4],
                         *near = &readings[i / AROUND][AROUND * point + i % AROUND];
        const double step = fabs(near->direct - own->direct) * styles.items[i / AROUND].scale / LP_NORMAL_SCALE;
        edge |= !near->in_solid && lp_min(near->direct, own->direct) < 0.5 * lp_max(near->direct, own->direct) &&
                step > 0.1 * mixed(AROUND * point + 4, styles).lux;
    }
    return edge;
}

static void compare(const lp_world *world, lp_styles styles)
{
    double mean = 0, squares = 0, count = 0, misses[POINTS];
    for (int i = 0; i < POINTS; i++) mean += mixed(AROUND * i + 4, styles).lux / POINTS;
    lp_numbers air = { misses, 0, POINTS };
    for (int i = 0; i < POINTS; i++) {
        const lp_reading floor = mixed(AROUND * i + 4, styles), aloft = mixed(FLOOR + i, styles);
        if (!aloft.in_solid && aloft.lux > 0)
            misses[air.count++] = fabs(
                lux_in(lp_world_volume(world, sensors[FLOOR + i].position, sensors[FLOOR + i].normal, styles)) /
                    aloft.lux -
                1);
        if (floor.in_solid || is_at_an_edge(i, styles)) continue;
        squares +=
            pow((lux_in(lp_world_at(world, sensors[AROUND * i + 4].position, LP_UNSET, styles)) - floor.lux) /
                    lp_max(floor.lux, mean / 100),
                2);
        count++;
    }
    lp_sort_distinct(&air, -1);
    print_message("the floor: %.2f%% RMS at %.0f points; the air: a median %.1f%%\n", 100 * sqrt(squares / count),
                  count, 100 * misses[air.count / 2]);
    assert_true(count > 0.7 * POINTS && sqrt(squares / count) < 0.03 && misses[air.count / 2] < 0.15);
}

TEST(any_state_of_the_lamps_agrees_with_lux)
{
    home h = open_file(SOURCE_DIR "/tests/data/flat-bulbs.plan.json");
    lp_world *world = bake_home(h, LP_UNSET, lp_bake_defaults().solver.error);
    assert_int_equal(lp_world_describe(world)->style_count, LAMPS);
    place_sensors();
    for (int alone = 0; alone < LAMPS; alone++) {
        int number = 0;
        for (lp_light_id id = { 0 }; lp_light_next(h.scene, &id); number++) {
            lp_light_def light = *lp_light_get(h.scene, id);
            light.on = number == alone;
            OK(lp_light_set(h.scene, id, &light, &last_error));
        }
        solve(h, readings[alone]);
    }
    uint64_t stream = 1;
    for (int round = 0; round < 6; round++) {
        lp_style styles[LAMPS];
        for (int i = 0; i < LAMPS; i++)
            styles[i] = (lp_style){ draw(&stream, 0, 1) < 0.4 ? 0 : (float)draw(&stream, 32, 256), 1, 1, 1 };
        compare(world, (lp_styles){ styles, LAMPS });
    }
    lp_world_destroy(world);
    close_home(h);
}

TEST(daylight_agrees_with_lux)
{
    home h = open_json("{'lumenplan': 1, 'import': '" SOURCE_DIR
                       "/tests/data/flat-bulbs.plan.json', 'site': {'latitude': 52, 'longitude': 5}, 'time': "
                       "'2026-09-22T13:30:00Z'}");
    for (lp_light_id id = { 0 }; lp_light_next(h.scene, &id);) OK(lp_light_remove(h.scene, id, &last_error));
    lp_world *world = bake_home(h, LP_UNSET, lp_bake_defaults().solver.error);
    assert_true(lp_world_describe(world)->style_count == 1 && lp_world_describe(world)->layers->daylight);
    place_sensors();
    solve(h, readings[0]);
    compare(world, (lp_styles){ &(lp_style){ LP_NORMAL_SCALE, 1, 1, 1 }, 1 });
    lp_world_destroy(world);
    close_home(h);
}

int main(void)
{
    return RUN(CASE(any_state_of_the_lamps_agrees_with_lux), CASE(daylight_agrees_with_lux));
}
