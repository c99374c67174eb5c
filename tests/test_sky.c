// The sun, the moon, the skies, the rig and the clock.
#include "sky/calendar.h"
#include "support/solving.h"

#define DATA SOURCE_DIR "/tests/data/"

static double instant(const char *text)
{
    lp_time time;
    OK(lp_time_parse(text, NULL, NULL, &time, &last_error));
    return time.instant;
}

static double degrees_apart(lp_vec3 a, lp_vec3 b)
{
    return lp_length3(lp_sub3(a, b)) / LP_DEGREE;
}

static lp_sky sky_of(lp_sky_def def, double elevation)
{
    lp_sky sky;
    OK(lp_sky_make(&def, lp_bearing_at(180, elevation).direction, 105, &sky, &last_error));
    return sky;
}

TEST(the_sun_is_where_the_full_algorithm_has_it)
{
    figures t;
    double worst = 0;
    read_table(DATA "sun-positions.tsv", &t);
    assert_int_equal(t.count, 200);
    EACH_ROW (r, t) {
        lp_bearing sun = lp_sun_position((lp_place){ r[1], r[2] }, r[0]);
        worst = lp_max(worst, degrees_apart(sun.direction, lp_bearing_at(r[5], r[3]).direction));
        NEAR(sun.apparent_elevation, r[4], 0.02);
    }
    print_message("worst of 200: %.4f degrees\n", worst);
    assert_true(worst <= 0.02);
}

TEST(days_have_their_sunrise_and_sunset)
{
    // NREL's worked example, whose sunset is that of the evening before, 90 seconds later.
    lp_sun_day day = lp_sun_day_near((lp_place){ 39.742476, -105.1786 }, instant("2003-10-17T12:30:30-07:00"));
    NEAR(day.sunrise, instant("2003-10-17T06:12:43-07:00"), 5);
    NEAR(lp_sun_day_near((lp_place){ 39.742476, -105.1786 }, day.noon - LP_DAY).sunset,
         instant("2003-10-16T17:20:19-07:00"), 5);
    NEAR(day.hours, (day.sunset - day.sunrise) / LP_HOUR, 1e-9);
    const lp_place svalbard = { 78.22, 15.65 };
    lp_sun_day summer = lp_sun_day_near(svalbard, instant("2026-06-21T12:00Z")),
               winter = lp_sun_day_near(svalbard, instant("2026-12-21T12:00Z"));
    assert_true(summer.hours == 24 && summer.sunrise == LP_UNSET && summer.sunset == LP_UNSET);
    assert_true(winter.hours == 0 && winter.sunrise == LP_UNSET && winter.sunset == LP_UNSET);

    const lp_place sydney = { -33.87, 151.21 };
    lp_bearing noon = lp_sun_position(sydney, lp_sun_day_near(sydney, instant("2028-02-29T12:00+10:00")).noon);
    NEAR(remainder(noon.azimuth, 360), 0, 0.01);
    assert_true(noon.direction.z < 0);
}

TEST(the_moon_has_its_phases_and_hides_the_sun_in_an_eclipse)
{
    assert_true(lp_moon_position((lp_place){ 0, 0 }, instant("2025-03-14T06:58Z")).lit > 0.999);
    NEAR(lp_moon_position((lp_place){ 0, 0 }, instant("2026-11-17T11:48Z")).lit, 0.5, 0.02);
    const lp_place dallas = { 32.78, -96.8 };
    double totality = instant("2024-04-08T18:42:30Z");
    assert_true(degrees_apart(lp_moon_position(dallas, totality).bearing.direction,
                              lp_sun_position(dallas, totality).direction) < 0.3);
}

TEST(perez_skies_have_the_parameters_that_gendaylit_gives)
{
    figures t;
    read_table(DATA "perez.tsv", &t);
    assert_int_equal(t.count, 16);
    EACH_ROW (r, t) {
        lp_sky_def def = lp_sky_defaults();
        def.model = LP_SKY_PEREZ;
        def.direct_normal_irradiance = r[0];
        def.diffuse_horizontal_irradiance = r[1];
        lp_sky sky = sky_of(def, r[2]);
        const double found[] = { sky.clearness, sky.brightness, sky.a, sky.b, sky.c, sky.d, sky.e };
        // The table's clearness and brightness have four decimals.
        for (int i = 0; i < 7; i++) NEAR(found[i], r[3 + i], 1e-4 * lp_max(fabs(r[3 + i]), 1));
    }
    home h = open_json(
        "{'lumenplan': 1, 'site': {'latitude': 41.98, 'longitude': -87.92}, 'time': '2026-03-20T16:00:00Z', "
        "'sky': {'model': 'perez', 'direct_normal_lux': 80000, 'diffuse_horizontal_lux': 12000}}");
    lp_outdoors o;
    OK(lp_scene_daylight(h.scene, &o, &last_error));
    CLOSE(o.sky.clearness, 6.5085, 5e-4);
    CLOSE(o.sky.c, 18.650438, 5e-4);
    CLOSE(o.sky.scale, 6922.9, 1e-3);
    close_home(h);
}

TEST(any_sky_gives_the_ground_its_diffuse_lux)
{
    enum { WAYS = 40000 };
    uint64_t stream = 1;
    for (int i = 0; i < 120; i++) {
        lp_sky_def def = lp_sky_defaults();
        def.model = i < 15 ? LP_SKY_CIE_GENERAL : i == 15 ? LP_SKY_CIE_OVERCAST : LP_SKY_PEREZ;
        if (i < 15) def.type = i + 1;
        if (i > 15) def.direct_normal_lux = 110000 * pow(draw(&stream, 0, 1), 3);
        def.diffuse_horizontal_lux = draw(&stream, 10, 60000);
        lp_sky sky = sky_of(def, draw(&stream, 0, 90));
        double lux = 0;
        for (int k = 0; k < WAYS; k++) {
            double radius = sqrt((k + 0.5) / WAYS), turn = 2.399963229728653 * k;
            lux += LP_PI / WAYS *
                   lp_sky_luminance(
                       &sky, (lp_vec3){ radius * cos(turn), sqrt(1 - radius * radius), radius * sin(turn) });
        }
        CLOSE(lux, def.diffuse_horizontal_lux, 1e-3);
        assert_true(lp_sky_luminance(&sky, (lp_vec3){ 0, 1, 0 }) > 0);
    }
}

static int color_step(lp_color a, lp_color b)
{
    int most = 0;
    for (int shift = 0; shift < 24; shift += 8)
        most = lp_max_int(most, abs((a >> shift & 255) - (b >> shift & 255)));
    return most;
}

TEST(twilight_fades_smoothly_into_night)
{
    lp_sky last = sky_of(lp_sky_defaults(), 12);
    for (int step = 1; step <= 640; step++) {
        double elevation = 12 - step * 0.05;
        lp_sky sky = sky_of(lp_sky_defaults(), elevation);
        double lux = lp_sky_global_lux(&sky), before = lp_sky_global_lux(&last),
               fall = lp_house_level(elevation) - lp_house_level(elevation + 0.05);
        assert_true(lux <= before && lux >= 0.92 * before - 1e-4 && fall >= 0 && fall < 0.012);
        lp_lighting now = lp_lighting_under(&sky, NULL), then = lp_lighting_under(&last, NULL);
        assert_true(color_step(now.sky.horizon, then.sky.horizon) <= 3 &&
                    color_step(now.sun.color, then.sun.color) <= 3);
        NEAR(now.sun.intensity, then.sun.intensity, 0.06);
        last = sky;
    }
    NEAR(lp_sky_global_lux(&last), 0, 0);
    assert_in_range(10 * sky_of(lp_sky_defaults(), -6).diffuse_horizontal_lux, 25, 45);
    assert_true(lp_house_level(2) == 0 && lp_house_level(-6) == 1);
}

TEST(the_rig_turns_into_the_building_and_its_fog_moves_outdoors)
{
    figures t;
    read_table(DATA "building-frame.tsv", &t);
    assert_true(t.count > 100);
    EACH_ROW (r, t) {
        lp_lighting rig = lp_fixed_lighting();
        rig.sun.direction = (lp_vec3){ r[0], r[1], r[2] };
        NEAR(lp_length3(lp_sub3(lp_lighting_for_building(rig, r[3]).sun.direction, (lp_vec3){ r[4], r[5], r[6] })),
             0, 1e-6);
    }
    read_table(DATA "building-fog.tsv", &t);
    assert_int_equal(t.count, 4);
    EACH_ROW (r, t) {
        lp_lighting rig = { .fog = { r[0] != 0, (lp_color)r[0], 0, 0 },
                            .sky = { r[1] != 0, 0x010203, (lp_color)r[1] } };
        lp_lighting out = lp_lighting_for_building(rig, 30);
        assert_true(out.fog.present == rig.fog.present && out.sky.present == rig.sky.present &&
                    out.sky.zenith == 0x010203);
        assert_true(out.fog.color == r[2] && out.fog.near_distance == r[3] && out.fog.far_distance == r[4] &&
                    out.sky.horizon == r[5]);
    }
}

TEST(house_lights_blend_in_and_leave_the_sun_alone)
{
    figures t;
    read_table(DATA "house-lights.tsv", &t);
    assert_true(t.count > 30);
    lp_lighting rig = lp_fixed_lighting();
    EACH_ROW (r, t) {
        rig.ambient.color = (lp_color)r[0];
        rig.ambient.intensity = r[1];
        rig.hemisphere.sky = (lp_color)r[2];
        rig.hemisphere.ground = (lp_color)r[3];
        rig.hemisphere.intensity = r[4];
        OK(lp_lighting_add_house_lights(&rig, r[5], &last_error));
        assert_true(rig.ambient.color == r[6] && rig.hemisphere.sky == r[8] && rig.hemisphere.ground == r[9]);
        NEAR(rig.ambient.intensity, r[7], r[5] > 0 ? 1e-6 : 0);
        NEAR(rig.hemisphere.intensity, r[10], r[5] > 0 ? 1e-6 : 0);
        assert_true(rig.sun.color == lp_fixed_lighting().sun.color &&
                    rig.sun.intensity == lp_fixed_lighting().sun.intensity);
    }
    assert_int_equal(lp_lighting_add_house_lights(&rig, NAN, NULL), LP_BAD_INPUT);
}

TEST(a_scene_has_the_fixed_rig_until_it_has_a_site)
{
    lp_outdoors o;
    home h = open_json("{'lumenplan': 1, 'site': {'heading': 90}, 'time': '2027-03-20T06:40Z', 'lights': "
                       "[{'position': [0, 0, 0], 'at_dusk': true}]}");
    const lp_light_def *lamp = lp_light_get(h.scene, lp_light_find(h.scene, "light-1"));
    OK(lp_scene_outdoors(h.scene, &o, &last_error));
    assert_true(!o.has_sun && !o.lighting.fog.present &&
                degrees_apart(o.lighting.sun.direction, lp_fixed_lighting().sun.direction) == 0);
    assert_int_equal(lp_scene_daylight(h.scene, &o, &last_error), LP_BAD_INPUT);
    CONTAINS(last_error.text, "--latitude and --longitude");
    NEAR(lp_light_level(h.scene, lamp), 1, 0);

    // The top of the page faces east, where the sun has just risen.
    lp_settings settings = *lp_settings_get(h.scene);
    settings.site.latitude = settings.site.longitude = 0;
    OK(lp_settings_set(h.scene, &settings, &last_error));
    OK(lp_scene_daylight(h.scene, &o, &last_error));
    assert_true(o.sky.sun.z < -0.98 && degrees_apart(o.lighting.sun.direction, o.sky.sun) == 0);
    assert_true(o.lighting.fog.near_distance == 150 && o.lighting.sky.horizon == o.lighting.fog.color);
    assert_int_equal(lp_lighting_sky_color(&o.lighting, (lp_vec3){ 1, 0, 0 }), o.lighting.fog.color);
    NEAR(lp_light_level(h.scene, lamp), 0, 0);
    settings = *lp_settings_get(h.scene);
    settings.time = "2027-03-20T18:21Z";
    OK(lp_settings_set(h.scene, &settings, &last_error));
    assert_in_range(100 * lp_light_level(h.scene, lamp), 60, 80);
    close_home(h);
}

TEST(times_are_read_by_their_offset_or_their_zone)
{
    static const struct {
        const char *text, *zone, *expected;
    } cases[] = {
        { "2027-06-21T14:30", "Europe/Paris", "2027-06-21T14:30:00+02:00" },
        { "2027-01-21 4:30:15.6", "Australia/Lord_Howe", "2027-01-21T04:30:16+11:00" },
        { "20280229t2359z", "Asia/Tokyo", "2028-02-29T23:59:00+00:00" },
        { "2026-12-31T24:00-0330", NULL, "2027-01-01T00:00:00-03:30" },
        { "2027-03-28T01:59", "Europe/Paris", "2027-03-28T01:59:00+01:00" },
        { "2027-03-28T03:00", "Europe/Paris", "2027-03-28T03:00:00+02:00" },
        { "2027-03-28T02:30", "Europe/Paris", "is skipped in Europe/Paris" },
        { "2027-11-07T01:30", "America/Chicago", "add -05:00 for the first or -06:00 for the second" },
        { "2027-06-21T14:30", "Europe/Pariss", "there is no zone" },
        { "2027-06-21T14:30", "GMT+25", "there is no zone" },
        { "2027-06-21T14:30", NULL, "has no offset" },
        { "2027-02-29T12:00Z", NULL, "a day that there is not" },
        { "2027-06-21", NULL, "no time of day" },
        { "2027-06-21T25:00Z", NULL, "not a date and time" },
        { "21/06/2027 14:30", NULL, "not a date and time" },
        { "", NULL, "not a date and time" },
    };
    for (int i = 0; i < LP_COUNT(cases); i++) {
        lp_time time;
        if (lp_time_parse(cases[i].text, cases[i].zone, lp_zone_offset, &time, &last_error) == LP_OK)
            assert_string_equal(lp_time_format(time).text, cases[i].expected);
        else
            CONTAINS(last_error.text, cases[i].expected);
    }
    NEAR(instant("1950-01-01T00:00Z"), -631152000, 0);
}

int main(void)
{
    return RUN(
        CASE(the_sun_is_where_the_full_algorithm_has_it), CASE(days_have_their_sunrise_and_sunset),
        CASE(the_moon_has_its_phases_and_hides_the_sun_in_an_eclipse),
        CASE(perez_skies_have_the_parameters_that_gendaylit_gives), CASE(any_sky_gives_the_ground_its_diffuse_lux),
        CASE(twilight_fades_smoothly_into_night), CASE(the_rig_turns_into_the_building_and_its_fog_moves_outdoors),
        CASE(house_lights_blend_in_and_leave_the_sun_alone), CASE(a_scene_has_the_fixed_rig_until_it_has_a_site),
        CASE(times_are_read_by_their_offset_or_their_zone));
}
