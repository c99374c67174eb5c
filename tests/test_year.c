// Weather files, and a year of daylight under made-up weather.
#include "sky/calendar.h"
#include "support/hours.h"
#include "support/weather.h"

#define ROOM                                                                                              \
    "'rooms': [{'outline': [[0, 0], [5, 0], [5, 6], [0, 6]]}], 'walls': [{'from': [0, 6], 'to': [5, 6], " \
    "'thickness': 0.3}]"
#define SOUTH "{'kind': 'window', 'at': [2.5, 6], 'width': 3, 'sill': 0.9, 'height': 1.4"
#define NORTH "{'kind': 'window', 'at': [2.5, 0], 'width': 2}"

static lp_weather make_weather(weather_form form)
{
    lp_weather weather;
    write_weather("w.epw", form);
    told[0] = 0;
    OK(lp_weather_load("w.epw", NULL, &telling, &weather, &last_error));
    return weather;
}

static lp_year_table by_room(home h, const lp_weather *weather, lp_year_rules rules, lp_lux_options options)
{
    lp_year_table table;
    lp_work_plane plane = lp_year_plane_defaults();
    OK(lp_year_by_room(h.plan, weather, &plane, &rules, &options, &table, &last_error));
    return table;
}

TEST(a_weather_file_reads_the_same_however_it_was_saved)
{
    static const weather_form forms[] = {
        { .ending = "\r\n", .title = "\xef\xbb\xbfMy weather" },
        { .separator = ";" },
        { .separator = "\t", .ending = "\n\n" },
        { .separator = " , ", .ending = ",,,\r" },
        { .each_hour = 4 },
    };
    lp_weather plain = make_weather((weather_form){ 0 });
    assert_int_equal(plain.hours, 8760);
    assert_string_equal(plain.name, "Nowhere, XX");
    assert_true(plain.skies[11].direct_normal_irradiance > 500 && plain.skies[11].dew_point == 5.5 &&
                plain.skies[11].direct_normal_lux == LP_UNSET);
    for (int i = 0; i < LP_COUNT(forms); i++) {
        lp_weather other = make_weather(forms[i]);
        assert_true(other.hours == plain.hours && !told[0]);
        for (int hour = 0; hour < plain.hours; hour++)
            assert_true(other.skies[hour].direct_normal_irradiance == plain.skies[hour].direct_normal_irradiance &&
                        other.skies[hour].diffuse_horizontal_irradiance ==
                            plain.skies[hour].diffuse_horizontal_irradiance &&
                        other.skies[hour].dew_point == 5.5);
        lp_weather_free(&other);
    }
    lp_weather gap =
        make_weather((weather_form){ .odd_hour = 60, .odd_fields = "9999,9999,,999900,999900,999900" });
    NEAR(gap.skies[59].diffuse_horizontal_irradiance, plain.skies[35].diffuse_horizontal_irradiance, 0);
    CONTAINS(told, "nearest day for 1 hour");
    lp_weather_free(&gap);
    lp_weather_free(&plain);
}

TEST(a_broken_weather_file_is_refused_with_its_line)
{
    static const struct {
        weather_form form;
        const char *message;
    } cases[] = {
        { { .hours = 5000 }, "w.epw: line 5003: the file is cut short: it ends after 5000 hours, on 28 Jul" },
        { { .hours = 8759 }, "cut short" },
        { { .hours = 8761 }, "line 8764: there is more after 31 December" },
        { { .odd_hour = 30 },
          "line 33: the row is out of order: it is for hour 7 of 2 Jan, where hour 6 of 2 Jan is due" },
        { { .odd_hour = 12, .odd_fields = "0,lots,0,0,0,0" },
          "line 15: the direct normal radiation, in field 15, is \"lots\"" },
        { { .odd_hour = 12, .odd_fields = "0,0,5000,0,0,0" }, "is 5000; give 0 to 2000" },
        { { .latitude = 91 }, "line 1: the latitude, in field 7, is 91" },
    };
    lp_weather weather;
    for (int i = 0; i < LP_COUNT(cases); i++) {
        write_weather("w.epw", cases[i].form);
        assert_int_equal(lp_weather_load("w.epw", NULL, NULL, &weather, &last_error), LP_BAD_INPUT);
        CONTAINS(last_error.text, cases[i].message);
    }
    write_file("w.epw", "x,y\n1,2\n");
    assert_int_equal(lp_weather_load("w.epw", NULL, NULL, &weather, &last_error), LP_BAD_INPUT);
    CONTAINS(last_error.text, "no LOCATION line");
}

TEST(each_hour_of_a_year_is_that_hour_s_lux)
{
    enum { COUNT = 80 };
    lp_sensor sensors[COUNT];
    lp_year_reading readings[COUNT];
    for (int i = 0; i < COUNT; i++)
        sensors[i] = (lp_sensor){ { 0.55 + 0.56 * (i % 8), 0.8, 0.5 + 0.55 * (i >> 3) },
                                  i % 7 ? (lp_vec3){ 0, 1, 0 } : (lp_vec3){ 0, 0, 1 } };
    lp_weather weather = make_weather((weather_form){ .latitude = -35 });
    home h = open_json(
        "{'lumenplan': 1, 'site': {'heading': 200}, 'levels': [{" ROOM ", 'openings': [" SOUTH
        "}, {'kind': 'rooflight', 'at': [2, 2], "
        "'width': 1, 'depth': 1, 'open': 1}], 'bodies': [{'outline': [[-3, 10], [3, 10], [3, 12], [-3, 12]]}]}]}");
    assert_true(worst_hour(h, &weather, sensors, COUNT, 151, readings) <= 0.05);
    close_home(h);
    lp_weather_free(&weather);
}

// Much of the light has bounced outdoors: off a wall across the street, or in from the floor of a veranda.
TEST(so_is_each_hour_in_a_street_and_on_a_veranda)
{
    static const char *const places[] = {
        "'openings': [" SOUTH
        "}]}], 'meshes': [{'parts': [{'reflectance': 0.5, 'triangles': [-30, 0, 14, 35, 0, 14, 35, 12, 14, "
        "-30, 0, 14, 35, 12, 14, -30, 12, 14]}]}]",
        "'boundaries': [{'from': [0, 6], 'to': [5, 6]}, {'from': [5, 0], 'to': [5, 6]}]}]",
    };
    enum { COUNT = 48 };
    lp_sensor sensors[COUNT];
    lp_year_reading readings[COUNT];
    for (int i = 0; i < COUNT; i++)
        sensors[i] = (lp_sensor){ { 0.55 + 0.56 * (i % 8), 0.8, 0.6 + 0.9 * (i >> 3) }, { 0, 1, 0 } };
    lp_weather weather = make_weather((weather_form){ .latitude = 42, .cloudless = true });
    for (int i = 0; i < LP_COUNT(places); i++) {
        home h = open_json("{'lumenplan': 1, 'levels': [{" ROOM ", %s}", places[i]);
        assert_true(worst_hour(h, &weather, sensors, COUNT, 197, readings) <= 0.05);
        close_home(h);
    }
    lp_weather_free(&weather);
}

// In the open there is nothing to trace, and the weather's own figures are the answer.
TEST(a_sensor_in_the_open_counts_the_weather_s_hours)
{
    static const weather_form forms[] = { { .latitude = 50, .in_lux = true },
                                          { .latitude = 80, .in_lux = true, .leap = true } };
    for (int i = 0; i < LP_COUNT(forms); i++) {
        lp_weather weather = make_weather(forms[i]);
        double start = lp_date_instant((lp_date){ forms[i].leap ? 2028 : 2026, 1, 1 }),
               in_use = weather.hours / 24.0 * 12;
        lp_year_reading expected = { 0 }, found;
        for (int hour = 0; hour < weather.hours; hour++) {
            double height = lp_sun_position(weather.place, start + (hour + 0.5) * LP_HOUR).direction.y;
            double beam = weather.skies[hour].direct_normal_lux * lp_max(height, 0),
                   lux = beam + weather.skies[hour].diffuse_horizontal_lux;
            expected.sun_hours += height > 0;
            if (hour % 24 < 7 || hour % 24 >= 19) continue;
            expected.da300 += (lux >= 300) * 100 / in_use;
            expected.udi_above_3000 += (lux > 3000) * 100 / in_use;
            expected.ase_hours += beam > 1000;
            expected.mean_lux += lux / in_use;
        }
        home h = open_json("{'lumenplan': 1}");
        lp_lux_options options = at_error(0.02);
        lp_year_rules rules = { 7, 19, 0, NULL, NULL };
        OK(lp_year_at(h.plan, &weather, &(lp_sensor){ { 0, 1, 0 }, { 0, 1, 0 } }, 1, &rules, &options, &found,
                      &last_error));
        NEAR(found.da300, expected.da300, 0.1);
        NEAR(found.udi_above_3000, expected.udi_above_3000, 0.2);
        NEAR(found.udi_below_100 + found.udi_100_3000 + found.udi_above_3000, 100, 1e-9);
        NEAR(found.ase_hours, expected.ase_hours, 1);
        NEAR(found.sun_hours, expected.sun_hours, 0);
        CLOSE(found.mean_lux, expected.mean_lux, 0.003);
        assert_true(found.provision[0] > 97 && found.provision[3] <= found.provision[0]);
        close_home(h);
        lp_weather_free(&weather);
    }
}

typedef struct logbook {
    float lux[128][LP_MOST_HOURS];
} logbook;

static void log_hours(void *user, int sensor, const float *lux)
{
    memcpy(((logbook *)user)->lux[sensor], lux, 8760 * sizeof *lux);
}

// In a black room under a dark sky all the light is the sun's beam, so the rule can be worked from the hours.
TEST(blinds_close_when_the_sun_is_on_over_two_percent_of_the_points)
{
    static logbook log;
    lp_weather weather = make_weather((weather_form){ .latitude = 45, .cloudless = true, .in_lux = true });
    for (int hour = 0; hour < weather.hours; hour++) weather.skies[hour].diffuse_horizontal_lux = 0;
    home h = open_json("{'lumenplan': 1, " BLACK ", 'ground': {'reflectance': 0}, 'levels': [{" ROOM
                       ", 'openings': [" SOUTH ", 'blind': {'closed': 1, 'transmittance': 0.02}}]}]}");
    lp_year_table table = by_room(h, &weather, (lp_year_rules){ 8, 18, 0.5, log_hours, &log }, at_error(0.1));
    int points = table.rows->count, closed = 0, sunny = 0, glaring[128] = { 0 }, daylit[128] = { 0 };
    assert_in_range(points, 51, 128);
    for (int hour = 0; hour < weather.hours; hour++) {
        int count = 0;
        for (int i = 0; i < points && hour % 24 >= 8 && hour % 24 < 18; i++) count += log.lux[i][hour] > 1000;
        closed += count > 0.02 * points;
        for (int i = 0; i < points && hour % 24 >= 8 && hour % 24 < 18; i++) {
            glaring[i] += log.lux[i][hour] > 1000;
            daylit[i] += log.lux[i][hour] * (count > 0.02 * points ? 0.02 : 1) >= 300;
        }
    }
    for (int i = 0; i < points; i++) {
        NEAR(table.readings[i].ase_hours, glaring[i], 0);
        NEAR(table.readings[i].da300_blinds, daylit[i] / 36.5, 0.03);
        sunny += glaring[i] > 250;
    }
    assert_true(closed > 1000 && sunny > 5);
    NEAR(table.rows->blind_hours, closed, 0);
    NEAR(table.rows->ase, 100.0 * sunny / points, 1e-9);
    lp_year_table_free(&table);
    close_home(h);
    lp_weather_free(&weather);
}

// With opaque blinds, what is left in a sunny hour is the north window's light.
TEST(only_the_group_that_lets_the_sun_in_closes)
{
    lp_weather weather = make_weather((weather_form){ .latitude = 45, .cloudless = true });
    const char *const openings[] = { SOUTH "}, " NORTH, NORTH, SOUTH "}" };
    lp_area_year rows[3];
    static float daylit[3][8760];
    for (int i = 0; i < 3; i++) {
        home h = open_json("{'lumenplan': 1, 'levels': [{" ROOM ", 'openings': [%s]}]}", openings[i]);
        lp_year_table table = by_room(h, &weather, (lp_year_rules){ 11, 13, 0, NULL, NULL }, at_error(0.02));
        rows[i] = *table.rows;
        memcpy(daylit[i], table.daylit, sizeof daylit[i]);
        lp_year_table_free(&table);
        close_home(h);
    }
    assert_true(rows[0].blind_hours > 500 && rows[1].blind_hours == 0 && rows[1].ase == 0 &&
                rows[1].mean.da300_blinds == rows[1].mean.da300);
    double closed = 0, with_both = 0, with_north = 0;
    for (int hour = 0; hour < 8760; hour++) {
        if (hour % 24 < 11 || hour % 24 >= 13 || daylit[2][hour] > 0) continue;
        closed++;
        with_both += daylit[0][hour];
        with_north += daylit[1][hour];
    }
    assert_true(closed == rows[2].blind_hours && closed == rows[0].blind_hours && rows[2].sda == 0);
    assert_true(with_north / closed > 20);
    NEAR(with_both / closed, with_north / closed, 3);
    assert_true(rows[0].provision >= LP_MINIMUM && rows[1].provision == LP_BELOW_MINIMUM);
    lp_weather_free(&weather);
}

TEST(a_year_has_the_same_bits_on_any_threads_and_a_shut_room_has_none)
{
    lp_weather weather = make_weather((weather_form){ .latitude = 45 });
    home h = open_json("{'lumenplan': 1, 'levels': [{'rooms': [{'outline': [[0, 0], [5, 0], [5, 6], [0, 6]]}, "
                       "{'outline': [[5, 0], [7, 0], [7, 6], "
                       "[5, 6]]}], 'openings': [" SOUTH "}, " NORTH "]}]}");
    lp_lux_options options = at_error(0.05);
    lp_year_table two = by_room(h, &weather, lp_year_defaults(), options);
    for (options.most_lanes = 16; options.most_lanes > 0; options.most_lanes /= options.most_lanes == 4 ? 4 : 2) {
        options.tasks = lp_threads(1);
        lp_year_table one = by_room(h, &weather, lp_year_defaults(), options);
        CLOSE(one.rows->mean.mean_lux, two.rows->mean.mean_lux, options.most_lanes == 16 ? 0 : 0.01);
        NEAR(one.rows->mean.da300_blinds, two.rows->mean.da300_blinds, options.most_lanes == 16 ? 0 : 1);
        assert_true(one.rows[1].mean.mean_lux == 0 && one.rows[1].mean.sun_hours == 0 &&
                    one.rows[1].mean.udi_below_100 > 99.999);
        lp_year_table_free(&one);
    }
    lp_year_table_free(&two);
    close_home(h);
    lp_weather_free(&weather);
}

int main(void)
{
    return RUN(CASE(a_weather_file_reads_the_same_however_it_was_saved),
               CASE(a_broken_weather_file_is_refused_with_its_line), CASE(each_hour_of_a_year_is_that_hour_s_lux),
               CASE(so_is_each_hour_in_a_street_and_on_a_veranda),
               CASE(a_sensor_in_the_open_counts_the_weather_s_hours),
               CASE(blinds_close_when_the_sun_is_on_over_two_percent_of_the_points),
               CASE(only_the_group_that_lets_the_sun_in_closes),
               CASE(a_year_has_the_same_bits_on_any_threads_and_a_shut_room_has_none));
}
