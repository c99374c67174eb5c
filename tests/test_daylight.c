// Daylight at one moment, in the solver and on the plan.
#include "base/polygon.h"
#include "light/pane.h"
#include "support/random_plan.h"
#include "support/referee.h"
#include "support/solving.h"

#define SUNNY "'sky': {'sun_azimuth': 150, 'sun_elevation': 40}"
#define ROOM "'rooms': [{'outline': [[0, 0], [4, 0], [4, 3], [0, 3]]}]"
#define SOUTH_WALL "'walls': [{'from': [0, 3], 'to': [4, 3], 'thickness': 0.3}]"
#define WINDOW "{'kind': 'window', 'at': [2, 3], 'width': 2, 'sill': 0.8, 'height': 1.4"

static const lp_sensor spread[] = { { { 2, 0.8, 0.6 }, { 0, 1, 0 } },
                                    { { 0.3, 0.8, 2.5 }, { 0, 1, 0 } },
                                    { { 2.5, 2, 2 }, { 0, -1, 0 } },
                                    { { 3, 1.5, 1 }, { -0.3, 0, 1 } },
                                    { { 2, 1.2, 4.5 }, { 0, 0, -1 } } };

static void solve(home h, const lp_sensor *sensors, int count, double error, lp_reading *readings)
{
    lp_lux_options options = at_error(error);
    OK(lp_lux_at(h.plan, sensors, count, &options, readings, NULL, &last_error));
}

static void change_settings(home h, void (*change)(lp_settings *settings, double value), double value)
{
    lp_settings settings = *lp_settings_get(h.scene);
    change(&settings, value);
    OK(lp_settings_set(h.scene, &settings, &last_error));
}

static void choose_cie_sky(lp_settings *settings, double type)
{
    settings->sky.model = type < 16 ? LP_SKY_CIE_GENERAL : LP_SKY_CIE_OVERCAST;
    settings->sky.type = type < 16 ? type : LP_UNSET;
}

// Rows `first` to `end` of the table are of one room.
static double check_cie_room(const figures *t, int first, int end)
{
    const double *r = t->rows[first];
    char opening[200];
    if (r[0] <= 10)
        (void)snprintf(opening, sizeof opening, "'kind': 'rooflight', 'at': [2, -2], 'width': %g, 'depth': %g",
                       r[1], r[2]);
    else
        (void)snprintf(opening, sizeof opening,
                       "'kind': 'window', 'at': [2, 0], 'width': %g, 'height': %g, 'sill': %d", r[1], r[2],
                       r[2] == 1);
    home h = open_json("{'lumenplan': 1, 'materials': {'floor': {'reflectance': 0}, 'wall': {'reflectance': 0}, "
                       "'ceiling': {'reflectance': 0}, "
                       "'glass': {'transmittance': 0.88}}, 'ground': {'reflectance': %g, 'shadowed': false}, "
                       "'sky': {'sun_azimuth': 180, "
                       "'sun_elevation': 60, 'horizontal_lux': 100}, 'levels': [{'height': 3, 'rooms': "
                       "[{'outline': [[0, 0], [4, 0], [4, -4], "
                       "[0, -4]]}], 'openings': [{%s, 'open': %d}]}]}",
                       r[0] <= 10 ? 0 : 0.3, opening, r[0] == 9 || r[0] == 11);
    lp_sensor sensors[32];
    lp_reading readings[32];
    double worst = 0;
    for (int i = first; i < end; i++)
        sensors[i - first] = (lp_sensor){ { t->rows[i][3], t->rows[i][4], t->rows[i][5] },
                                          { t->rows[i][6], t->rows[i][7], t->rows[i][8] } };
    for (int sky = 1; sky <= 16; sky++) {
        change_settings(h, choose_cie_sky, sky);
        solve(h, sensors, end - first, 0.002, readings);
        for (int i = first; i < end; i++) {
            CLOSE(readings[i - first].lux, t->rows[i][8 + sky], 0.01);
            if (t->rows[i][8 + sky] > 0)
                worst = lp_max(worst, fabs(readings[i - first].lux / t->rows[i][8 + sky] - 1));
        }
    }
    close_home(h);
    return worst;
}

TEST(the_cie_rooms_get_their_light_under_all_sixteen_skies)
{
    figures t;
    read_table(SOURCE_DIR "/tests/data/cie171-skies.tsv", &t);
    assert_int_equal(t.count, 144);
    for (int first = 0, end = 0; first < t.count; first = end) {
        const double *r = t.rows[first];
        while (end < t.count && t.rows[end][0] == r[0] && t.rows[end][1] == r[1]) end++;
        print_message("case 5.%g, %g x %g m: worst %.2f%%\n", r[0], r[1], r[2],
                      100 * check_cie_room(&t, first, end));
    }
}

TEST(openings_of_every_kind_agree_with_a_plain_path_tracer)
{
    static const char *const levels[] = {
        SOUTH_WALL ", 'openings': [" WINDOW ", 'blind': {'closed': 0.5, 'transmittance': 0.2}}]",
        SOUTH_WALL ", 'openings': [{'kind': 'door', 'at': [2, 3], 'width': 1.5, 'open': 0.7}]",
        "'openings': [{'kind': 'rooflight', 'at': [2, 1.5], 'width': 1.4, 'depth': 2, 'rotation': 25, 'open': "
        "0.4, 'blind': {'closed': 0.3}}]",
        "'boundaries': [{'from': [0, 3], 'to': [4, 3]}]",
        // A building across the street.
        "'openings': [" WINDOW "}], 'bodies': [{'outline': [[-3, 5], [3, 5], [3, 7], [-3, 7]], 'top': 2.4}]",
    };
    for (int i = 0; i < LP_COUNT(levels); i++) {
        home h = open_json("{'lumenplan': 1, " SUNNY ", 'levels': [{" ROOM ", %s}]}", levels[i]);
        check_daylight_against_referee(h, spread, LP_COUNT(spread));
        close_home(h);
    }
}

// A box with a round hole in its sloping roof, and no glass.
TEST(a_mesh_needs_no_portals_marked)
{
    FILE *file = fopen("box.obj", "w");
    assert_non_null(file);
    (void)fputs("v 0 0 0\nv 4 0 0\nv 4 0 3\nv 0 0 3\nv 0 4 0\nv 4 4 0\nv 4 2.5 3\nv 0 2.5 3\n"
                "f 1 2 3 4\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n",
                file);
    for (int i = 0; i <= 16; i++) {
        double x = cos(i * LP_PI / 8), z = sin(i * LP_PI / 8), out = 1.01 / lp_max(fabs(x), fabs(z));
        (void)fprintf(file, "v %g %g %g\nv %g %g %g\n%s", 2 + 0.8 * x, 3.25 - 0.4 * z, 1.5 + 0.8 * z,
                      2 + 2 * out * x, 3.25 - 0.75 * out * z, 1.5 + 1.5 * out * z, i ? "f -4 -3 -1 -2\n" : "");
    }
    (void)fclose(file);
    home h = open_json("{'lumenplan': 1, " SUNNY ", 'meshes': [{'file': 'box.obj'}]}");
    check_daylight_against_referee(h, spread, LP_COUNT(spread));
    lp_lux_options options = at_error(0.02);
    lp_lux_summary summary;
    lp_reading readings[4];
    OK(lp_lux_at(h.plan, spread, 4, &options, readings, &summary, &last_error));
    assert_true(summary.light_paths > 0); // which start only from a portal
    close_home(h);
}

static lp_vec3 turned(lp_vec3 p, double degrees)
{
    return lp_into_building_frame(p, degrees);
}

TEST(a_building_turned_with_its_heading_has_the_same_light)
{
    enum { COUNT = 48 };
    lp_reading readings[2][COUNT];
    for (int i = 0; i < 6; i++) {
        double angle = 61.7 * i;
        lp_vec3 p[5] = { { 0, 0, 0 }, { 4, 0, 0 }, { 4, 0, 3 }, { 0, 0, 3 }, { 2, 0, 3 } };
        for (int k = 0; k < 5; k++) p[k] = turned(p[k], angle);
        home h = open_json("{'lumenplan': 1, 'site': {'latitude': 48, 'longitude': 2, 'heading': %g}, 'time': "
                           "'2027-10-01T10:00Z', 'levels': "
                           "[{'rooms': [{'outline': [[%f, %f], [%f, %f], [%f, %f], [%f, %f]]}], 'walls': "
                           "[{'from': [%f, %f], 'to': [%f, %f], "
                           "'thickness': 0.3}], 'openings': [{'kind': 'window', 'at': [%f, %f], 'width': 2}]}]}",
                           angle, p[0].x, p[0].z, p[1].x, p[1].z, p[2].x, p[2].z, p[3].x, p[3].z, p[2].x, p[2].z,
                           p[3].x, p[3].z, p[4].x, p[4].z);
        lp_sensor sensors[COUNT];
        for (int k = 0; k < COUNT; k++)
            sensors[k] =
                (lp_sensor){ turned((lp_vec3){ 0.25 + 0.5 * (k % 8), 0.8, 0.25 + 0.45 * (k >> 3) }, angle),
                             turned((lp_vec3){ k % 3, 1, 0 }, angle) };
        solve(h, sensors, COUNT, i ? 0.02 : 0.004, readings[i > 0]);
        if (i > 0) assert_true(rms_between(readings[1], readings[0], COUNT) <= 0.02);
        close_home(h);
    }
}

TEST(south_of_the_equator_the_noon_sun_comes_from_the_north)
{
    const lp_sensor sensors[] = { { { 2, 0, 1.5 }, { 0, 1, 0 } } };
    for (int south = 0; south < 2; south++) {
        lp_reading reading;
        home h = open_json("{'lumenplan': 1, 'site': {'latitude': %d, 'longitude': 0}, 'time': "
                           "'2027-03-20T12:07Z', 'sky': {'model': 'clear', "
                           "'direct_normal_lux': 50000, 'horizontal_lux': 0}, 'levels': [{" ROOM
                           ", 'openings': [{'kind': 'window', 'at': [2, 0], "
                           "'width': 2, 'open': 1}]}]}",
                           south ? -45 : 45);
        solve(h, sensors, 1, 0.02, &reading);
        CLOSE(reading.direct, south ? 50000 * sqrt(0.5) : 0, 0.005);
        close_home(h);
    }
}

TEST(a_sealed_room_at_noon_reads_nothing)
{
    static const char *const levels[] = {
        ROOM,
        ROOM ", 'openings': [" WINDOW ", 'blind': {'closed': 1}}, {'kind': 'door', 'at': [4, 1], 'width': 0.9}]",
        // Beside a room whose glass runs right up to the wall between them.
        "'rooms': [{'outline': [[0, 0], [4, 0], [4, 3], [0, 3]]}, {'outline': [[4, 0], [7, 0], [7, 3], [4, 3]]}], "
        "'openings': [{'kind': 'window', "
        "'at': [5.5, 3], 'width': 3, 'sill': 0, 'height': 2.5, 'open': 0.5}, {'kind': 'rooflight', 'at': [5, 1], "
        "'width': 2, 'depth': 2}]",
    };
    for (int i = 0; i < LP_COUNT(levels); i++) {
        lp_sensor sensors[5] = { [4] = { { 5, 1, 1 }, { 0, 1, 0 } } };
        lp_reading readings[5];
        memcpy(sensors, spread, 4 * sizeof *spread);
        home h = open_json("{'lumenplan': 1, 'site': {'latitude': 30, 'longitude': 0}, 'time': "
                           "'2027-06-21T12:00Z', 'levels': [{%s}]}",
                           levels[i]);
        solve(h, sensors, i ? 5 : 4, 0.005, readings);
        for (int k = 0; k < 4; k++) NEAR(readings[k].lux, 0, 0);
        if (i) assert_true(readings[4].lux > 1000);
        close_home(h);
    }
}

static void choose_model(lp_settings *settings, double model)
{
    settings->sky.model = (lp_sky_model)model;
}

TEST(daylight_and_lamps_add_and_only_lamps_are_maintained)
{
    lp_reading both[4], lamps[4], day[4];
    home h = open_json("{'lumenplan': 1, 'maintenance_factor': 0.5, 'sky': {'model': 'cie_overcast', "
                       "'horizontal_lux': 4000}, 'levels': [{" ROOM ", 'openings': [" WINDOW
                       "}]}], 'lights': [{'id': 'a', 'position': [1, 2.45, 1], 'lumens': 6000}]}");
    solve(h, spread, 4, 0.004, both);
    change_settings(h, choose_model, LP_SKY_NONE);
    solve(h, spread, 4, 0.004, lamps);
    close_home(h);
    h = open_json("{'lumenplan': 1, 'sky': {'model': 'cie_overcast'}, 'levels': [{" ROOM ", 'openings': [" WINDOW
                  "}]}]}");
    solve(h, spread, 4, 0.004, day);
    for (int i = 0; i < 4; i++) {
        CLOSE(both[i].lux, lamps[i].lux + 0.4 * day[i].lux, 0.012);
        assert_true(both[i].outdoor_lux == 0 && day[i].outdoor_lux == 10000);
    }
    close_home(h);
}

static double sunlit_area(home h, double *lux)
{
    lp_sun_patches *patches;
    double area = 0;
    OK(lp_sun_patches_create(h.plan, &patches, &last_error));
    for (int i = 0; i < patches->count; i++) {
        area += lp_polygon_area(patches->items[i].outline.points, patches->items[i].outline.count);
        *lux = patches->items[i].lux;
    }
    lp_sun_patches_destroy(patches);
    return area;
}

TEST(a_window_s_patch_is_its_opening_less_the_reveal_s_shadow)
{
    home h =
        open_json("{'lumenplan': 1, 'sky': {'model': 'clear', 'direct_normal_lux': 80000, 'sun_azimuth': 165, "
                  "'sun_elevation': 42}, 'levels': [{" ROOM ", " SOUTH_WALL ", 'openings': [" WINDOW "}]}]}");
    double across = tan(15 * LP_DEGREE), drop = tan(42 * LP_DEGREE) / cos(15 * LP_DEGREE), lux = 0;
    CLOSE(sunlit_area(h, &lux), (2 - 0.3 * across) * (1.4 - 0.3 * drop) / drop, 5e-4);
    float cosine = (float)(cos(42 * LP_DEGREE) * cos(15 * LP_DEGREE));
    CLOSE(lux, 80000 * sin(42 * LP_DEGREE) * lp_pane_at(lp_pane_transmissivity(0.7), cosine).transmitted, 1e-5);
    close_home(h);
}

// With no sky, a sensor's direct light is the sun's alone.
TEST(the_plan_s_sun_is_the_solver_s)
{
    enum { COUNT = 1500 };
    int sunlit = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        uint64_t stream = seed;
        home h = random_plan(seed, (placement){ 0 }, true);
        lp_settings settings = *lp_settings_get(h.scene);
        settings.sky = (lp_sky_def){
            LP_SKY_CLEAR,        0, 1000, 0, LP_UNSET, LP_UNSET, LP_UNSET, LP_UNSET, draw(&stream, 0, 360),
            draw(&stream, 8, 50)
        };
        OK(lp_settings_set(h.scene, &settings, &last_error));
        for (lp_light_id id = { 0 }; lp_light_next(h.scene, &id);) OK(lp_light_remove(h.scene, id, &last_error));
        lp_sun_patches *patches;
        lp_sensor sensors[COUNT];
        lp_reading readings[COUNT];
        lp_room_id id = { 0 };
        for (int i = 0; i < COUNT; i++) {
            if (!lp_room_next(h.scene, &id)) lp_room_next(h.scene, (id = (lp_room_id){ 0 }, &id));
            const lp_room_def *room = lp_room_get(h.scene, id);
            lp_box box = lp_polygon_box(room->outline.points, room->outline.count);
            lp_vec2 p;
            do p = (lp_vec2){ draw(&stream, box.min.x, box.max.x), draw(&stream, box.min.z, box.max.z) };
            while (!lp_polygon_contains(room->outline.points, room->outline.count, p));
            sensors[i] = (lp_sensor){ { p.x, lp_level_get(h.scene, room->level)->elevation, p.z }, { 0, 1, 0 } };
        }
        solve(h, sensors, COUNT, 0.5, readings);
        OK(lp_sun_patches_create(h.plan, &patches, &last_error));
        for (int i = 0; i < COUNT; i++) {
            double lux = 0, from_edge = INFINITY;
            for (const lp_sun_patch *p = patches->items; p && p < patches->items + patches->count; p++) {
                if (lp_level_get(h.scene, p->level)->elevation != sensors[i].position.y) continue;
                double clearance = lp_rings_clearance(&p->outline, 1, lp_on_plan(sensors[i].position));
                lux += clearance > 0 ? p->lux : 0;
                from_edge = lp_min(from_edge, fabs(clearance));
            }
            sunlit += lux > 0;
            // A sensor that is just inside a wall's face is moved a millimetre into the room.
            if (from_edge > 0.001) NEAR(lux, readings[i].direct, 0.1);
        }
        lp_sun_patches_destroy(patches);
        close_home(h);
    }
    assert_true(sunlit > 100);
}

TEST(shards_give_the_bits_of_one_run)
{
    enum { COUNT = 2500, SHARDS = 3 };
    static lp_sensor sensors[COUNT];
    static lp_reading whole[COUNT], merged[COUNT];
    for (int i = 0; i < COUNT; i++)
        sensors[i] = (lp_sensor){ { 0.05 + 0.078 * (i % 50), 0.8, 0.05 + 0.058 * floor(i / 50.0) }, { 0, 1, 0 } };
    home h = open_json("{'lumenplan': 1, " SUNNY ", 'levels': [{" ROOM ", " SOUTH_WALL ", 'openings': [" WINDOW
                       "}]}], 'lights': [{'position': [1, 2.4, 1]}]}");
    lp_lux_options options = at_error(0.04);
    lp_lux_summary one, many;
    lp_part parts[SHARDS];
    OK(lp_lux_at(h.plan, sensors, COUNT, &options, whole, &one, &last_error));
    assert_true(one.error <= 0.04);
    options.tasks = lp_threads(1);
    for (int i = 0; i < SHARDS; i++) {
        options.sharding = (lp_sharding){ SHARDS - 1 - i, SHARDS, &parts[i], NULL, 0 };
        OK(lp_lux_at(h.plan, sensors, COUNT, &options, merged, NULL, &last_error));
    }
    options.sharding = (lp_sharding){ .parts = parts, .part_count = SHARDS };
    OK(lp_lux_at(h.plan, sensors, COUNT, &options, merged, &many, &last_error));
    for (int i = 0; i < COUNT; i++)
        assert_true(whole[i].lux == merged[i].lux && whole[i].direct == merged[i].direct);
    assert_true(one.error == many.error && one.gather_rays == many.gather_rays);
    assert_int_equal(lp_lux_at(h.plan, sensors, COUNT - 1, &options, merged, NULL, &last_error), LP_BAD_INPUT);
    CONTAINS(last_error.text, "does not belong");
    options.sharding.part_count--;
    assert_int_equal(lp_lux_at(h.plan, sensors, COUNT, &options, merged, NULL, &last_error), LP_BAD_INPUT);
    CONTAINS(last_error.text, "shard 1/3 is missing");
    for (int i = 0; i < SHARDS; i++) lp_part_free(&parts[i]);

    solve(h, sensors, COUNT, 0.01, merged);
    assert_true(rms_between(whole, merged, COUNT) <= 0.04);
    close_home(h);
}

int main(void)
{
    return RUN(CASE(the_cie_rooms_get_their_light_under_all_sixteen_skies),
               CASE(openings_of_every_kind_agree_with_a_plain_path_tracer), CASE(a_mesh_needs_no_portals_marked),
               CASE(a_building_turned_with_its_heading_has_the_same_light),
               CASE(south_of_the_equator_the_noon_sun_comes_from_the_north),
               CASE(a_sealed_room_at_noon_reads_nothing),
               CASE(daylight_and_lamps_add_and_only_lamps_are_maintained),
               CASE(a_window_s_patch_is_its_opening_less_the_reveal_s_shadow),
               CASE(the_plan_s_sun_is_the_solver_s), CASE(shards_give_the_bits_of_one_run));
}
