#include "support/hours.h"

#include "sky/calendar.h"

static void keep_hours(void *user, int sensor, const float *lux)
{
    memcpy((float *)user + (size_t)sensor * LP_MOST_HOURS, lux, (LP_MOST_HOURS - 24) * sizeof *lux);
}

double worst_hour(home h, const lp_weather *weather, const lp_sensor *sensors, int count, int step,
                  lp_year_reading *readings)
{
    static float lux[256][LP_MOST_HOURS];
    lp_lux_options options = at_error(0.02);
    lp_year_rules rules = lp_year_defaults();
    rules.hourly = keep_hours;
    rules.user = lux;
    OK(lp_year_at(h.plan, weather, sensors, count, &rules, &options, readings, &last_error));
    options.error = 0.015;
    double worst = 0, sum = 0;
    int hours = 0;
    for (int hour = 0; hour < LP_MOST_HOURS - 24; hour += step) {
        double offset = weather->utc_offset * LP_HOUR,
               middle = lp_date_instant((lp_date){ 2026, 1, 1 }) + (hour + 0.5) * LP_HOUR - offset;
        if (lp_sun_position(weather->place, middle).elevation <= 0 ||
            weather->skies[hour].diffuse_horizontal_irradiance == 0)
            continue;
        lp_settings settings = *lp_settings_get(h.scene);
        lp_time_text time = lp_time_format((lp_time){ middle, offset });
        lp_reading of_year[256], of_lux[256];
        settings.time = time.text;
        OK(lp_settings_set(h.scene, &settings, &last_error));
        OK(lp_scene_take_weather(h.scene, weather, NULL, &last_error));
        OK(lp_lux_at(h.plan, sensors, count, &options, of_lux, NULL, &last_error));
        for (int i = 0; i < count; i++) of_year[i].lux = lux[i][hour];
        worst = lp_max(worst, rms_between(of_year, of_lux, count));
        sum += rms_between(of_year, of_lux, count);
        hours++;
    }
    assert_true(hours >= 10);
    print_message("%d hours against lux: %.1f%% RMS on average, and %.1f%% at worst\n", hours, 100 * sum / hours,
                  100 * worst);
    return worst;
}
