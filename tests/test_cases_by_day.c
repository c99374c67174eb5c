// Buildings by day and real weather, against the answers of Radiance and an independent path tracer. Skipped where
// they are not present.
#include "support/hours.h"

#include <unistd.h>

#define LUX_DIR CASES_DIR "/lux/"

TEST(the_daylight_cases_meet_their_references)
{
    static const char *const buildings[] = { "shoebox", "flat", "office" }, *const skies[] = { "overcast",
                                                                                               "clear" };
    for (int i = 0; i < 10; i++) {
        char scene[1024], sensors[1024], reference[1024];
        const char *building = buildings[i / 4], *sky = skies[i % 2];
        (void)snprintf(scene, sizeof scene, LUX_DIR "%s-%s.%s.json", building, sky, i & 2 ? "plan" : "mesh");
        (void)snprintf(sensors, sizeof sensors, LUX_DIR "%s.sensors", building);
        (void)snprintf(reference, sizeof reference, LUX_DIR "%s-%s.tsv", building, sky);
        check_case(scene, sensors, reference, 5);
    }
}

// Returns the mean daylight autonomy.
static double check_year(const char *scene, const char *sensor_file, const char *weather_file, int step,
                         lp_year_reading *readings)
{
    home h = open_file(scene);
    lp_settings settings = *lp_settings_get(h.scene);
    lp_weather weather;
    lp_sensors sensors;
    double mean = 0;
    settings.site.latitude = settings.site.longitude = LP_UNSET;
    OK(lp_settings_set(h.scene, &settings, &last_error));
    OK(lp_weather_load(weather_file, NULL, NULL, &weather, &last_error));
    OK(lp_sensors_load(sensor_file, NULL, NULL, &sensors, &last_error));
    assert_true(worst_hour(h, &weather, sensors.items, sensors.count, step, readings) <= 0.05);
    for (int i = 0; i < sensors.count; i++) mean += readings[i].da300 / sensors.count;
    lp_bytes_free(&sensors.storage);
    lp_weather_free(&weather);
    close_home(h);
    return mean;
}

TEST(the_shoebox_has_its_year_in_chicago_and_in_new_york)
{
    lp_year_reading readings[256];
    figures t;
    double squares = 0, useful = 0;
    double chicago = check_year(LUX_DIR "shoebox-clear.plan.json", LUX_DIR "shoebox.sensors",
                                CASES_DIR "/weather/chicago_ohare_tmy3.epw", 43, readings);
    read_table(LUX_DIR "shoebox-annual-chicago.tsv", &t);
    for (int i = 0; i < t.count; i++) {
        squares += pow(readings[i].da300 - t.rows[i][4], 2) / t.count;
        useful += pow(readings[i].udi_100_3000 - t.rows[i][7], 2) / t.count;
    }
    double new_york = check_year(LUX_DIR "shoebox-clear.mesh.json", LUX_DIR "shoebox.sensors",
                                 CASES_DIR "/weather/new_york_central_park.epw", 199, readings);
    print_message("against Radiance: da300 %.2f points RMS, UDI %.2f. Mean da300: Chicago %.1f, New York %.1f\n",
                  sqrt(squares), sqrt(useful), chicago, new_york);
    assert_true(t.count == 192 && sqrt(squares) <= 3 && sqrt(useful) <= 3);
    NEAR(new_york, 65.7, 3); // by Radiance's two-phase method at 145 patches
}

TEST(the_flat_s_hours_are_their_lux)
{
    lp_year_reading readings[256];
    check_year(LUX_DIR "flat-clear.mesh.json", LUX_DIR "flat.sensors", CASES_DIR "/weather/chicago_ohare_tmy3.epw",
               199, readings);
}

int main(void)
{
    if (access(LUX_DIR, R_OK) == 0)
        return RUN(CASE(the_daylight_cases_meet_their_references),
                   CASE(the_shoebox_has_its_year_in_chicago_and_in_new_york),
                   CASE(the_flat_s_hours_are_their_lux));
    puts("Skipped: " CASES_DIR " is not there.");
    return 77;
}
