#include "support/weather.h"

#include "sky/calendar.h"

// The fields from global radiation to diffuse illuminance. Cloud comes and goes over a few days.
static void describe_hour(const weather_form *form, int hour, double instant, char *fields, size_t size)
{
    double height = lp_max(lp_sun_position((lp_place){ form->latitude, 0 }, instant + LP_HOUR / 2).direction.y, 0);
    double clear = form->cloudless ? 1 : lp_clamp(0.6 + sin(hour * 0.083), 0, 1);
    double direct = height > 0 ? 950 * clear * exp(-0.14 / height) : 0,
           diffuse = (260 - 150 * clear) * pow(height, 0.7);
    if (form->in_lux)
        (void)snprintf(fields, size, "9999,9999,9999,0,%.0f,%.0f", 100 * direct, 120 * diffuse);
    else
        (void)snprintf(fields, size, "%.0f,%.0f,%.0f,999900,999900,999900", direct * height + diffuse, direct,
                       diffuse);
}

static void put_line(FILE *file, const weather_form *form, const char *line)
{
    for (const char *c = line; *c; c++) {
        if (*c == ',' && form->separator)
            (void)fputs(form->separator, file);
        else
            (void)fputc(*c == '.' && form->separator && *form->separator == ';' ? ',' : *c, file);
    }
    (void)fputs(form->ending ? form->ending : "\n", file);
}

void write_weather(const char *path, weather_form form)
{
    FILE *file = fopen(path, "w");
    char line[512], fields[128];
    int each_hour = lp_max_int(form.each_hour, 1), hours = form.hours ? form.hours : form.leap ? 8784 : 8760;
    assert_non_null(file);
    if (form.title) put_line(file, &form, form.title);
    (void)snprintf(line, sizeof line, "LOCATION,Nowhere,-,XX,made up,0,%.2f,0.0,0.0,10.0", form.latitude);
    put_line(file, &form, line);
    put_line(file, &form, "COMMENTS 1,");
    (void)snprintf(line, sizeof line, "DATA PERIODS,1,%d,Data,Sunday, 1/ 1,12/31", each_hour);
    put_line(file, &form, line);
    for (int row = 0; row < hours * each_hour; row++) {
        int hour = row / each_hour;
        double instant = lp_date_instant((lp_date){ form.leap ? 2028 : 2026, 1, 1 }) + hour * LP_HOUR;
        lp_date date = lp_date_at(instant);
        describe_hour(&form, hour, instant, fields, sizeof fields);
        if (hour + 1 == form.odd_hour && !form.odd_fields) continue;
        (void)snprintf(line, sizeof line,
                       "1999,%d,%d,%d,60,?9,10.0,5.5,80,101300,0,0,300,%s,9999,180,2.0,5,5,20.0,9999,9,999999999,"
                       "0,0.1,0,88,0.2,0,0",
                       date.month, date.day, hour % 24 + 1, hour + 1 == form.odd_hour ? form.odd_fields : fields);
        put_line(file, &form, line);
    }
    (void)fclose(file);
}
