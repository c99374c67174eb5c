// EnergyPlus weather files: a LOCATION line, seven more of header, and a row for each hour.
#include "base/text.h"
#include "base/vec.h"
#include "formats/file.h"
#include "formats/scan.h"
#include "scene/schema.h"
#include "sky/calendar.h"

#include <stdio.h>
#include <string.h>

// Fields of a row, and of the LOCATION line.
enum {
    MONTH = 1,
    DAY,
    HOUR,
    DEW_POINT = 7,
    GLOBAL = 13,
    DIRECT,
    DIFFUSE,
    DIRECT_LUX = 17,
    DIFFUSE_LUX,
    FIELDS = 21
};
enum { CITY = 1, COUNTRY = 3, LATITUDE = 6, LONGITUDE, ZONE };

// A value of this or more stands for one that is missing.
#define MISSING_WATTS 9999.0
#define MISSING_LUX 999900.0
#define MISSING_DEW_POINT 99.0

// Nothing at the ground is more than this.
#define MOST_WATTS 2000.0

enum { A_LEAP_YEAR = 2028, FURTHEST_DAYS = 15 };

typedef struct reader {
    lp_scanner scanner;
    lp_weather *weather;
    char separator;
    char *fields[FIELDS];
    int count;     // of fields in the whole line
    int in_row;    // the count that the first row has
    int each_hour; // rows
    int rows;
    lp_date next; // of the row that is due
    lp_error *error;
} reader;

// In place, without spaces or quotes around a field.
static void split(reader *r, char *line)
{
    for (r->count = 0; line; r->count++) {
        if (r->count >= FIELDS) {
            line = strchr(line, r->separator);
            line += line != NULL;
            continue;
        }
        char *start = line + strspn(line, " "), *closing = *start == '"' ? strchr(++start, '"') : NULL;
        char *end = strchr(closing ? closing : start, r->separator);
        line = end ? end + 1 : NULL;
        end = closing ? closing : end ? end : start + strlen(start);
        while (end > start && (end[-1] == ' ' || end[-1] == '\t')) end--;
        *end = 0;
        r->fields[r->count] = start;
    }
}

static lp_status read_number(const reader *r, int field, const char *name, double low, double high, double *out)
{
    if (field >= r->count || !lp_parse_number(r->fields[field], out))
        return LP_REFUSE(r->error, "the %s, in field %d, is \"%.40s\"; give a number", name, field + 1,
                         field < r->count ? r->fields[field] : "");
    if (!(*out >= low && *out <= high))
        return LP_REFUSE(r->error, "the %s, in field %d, is %g; give %g to %g", name, field + 1, *out, low, high);
    return LP_OK;
}

// LP_UNSET if it is missing. A sensor's offset at night may be a little under 0.
static lp_status read_amount(const reader *r, int field, const char *name, double missing, double low, double high,
                             double *out)
{
    *out = LP_UNSET;
    if (!*r->fields[field]) return LP_OK;
    LP_TRY(read_number(r, field, name, -INFINITY, INFINITY, out));
    if (*out >= missing || *out <= -99) {
        *out = LP_UNSET;
        return LP_OK;
    }
    if (low == 0 && *out < 0 && *out > -high / 100)
        *out = 0;
    else if (*out < low || *out > high)
        return read_number(r, field, name, low, high, out);
    return LP_OK;
}

static lp_status read_location(reader *r, lp_arena *arena)
{
    lp_weather *w = r->weather;
    LP_TRY(read_number(r, LATITUDE, "latitude", -90, 90, &w->place.latitude));
    LP_TRY(read_number(r, LONGITUDE, "longitude", -180, 180, &w->place.longitude));
    LP_TRY(read_number(r, ZONE, "time zone", -12, 14, &w->utc_offset));
    const char *city = lp_decode_name(arena, r->fields[CITY]),
               *country = lp_decode_name(arena, r->fields[COUNTRY]);
    if (arena->failed) return LP_OUT_OF_MEMORY(r->error);
    bool both = city && country && strlen(country) < 50;
    (void)snprintf(w->name, sizeof w->name, "%s%s%s", city ? city : "(no name)", both ? ", " : "",
                   both ? country : "");
    return LP_OK;
}

// Irradiance is what was measured, so illuminance is used only in its place.
static lp_status read_sky(const reader *r, lp_sky_def *sky)
{
    double global, direct, diffuse;
    *sky = lp_sky_defaults();
    LP_TRY(read_amount(r, DEW_POINT, "dew point", MISSING_DEW_POINT, -90, 40, &sky->dew_point));
    LP_TRY(read_amount(r, DIRECT, "direct normal radiation", MISSING_WATTS, 0, MOST_WATTS, &direct));
    LP_TRY(read_amount(r, DIFFUSE, "diffuse horizontal radiation", MISSING_WATTS, 0, MOST_WATTS, &diffuse));
    if (!lp_is_set(direct) || !lp_is_set(diffuse)) {
        LP_TRY(read_amount(r, GLOBAL, "global horizontal radiation", MISSING_WATTS, 0, MOST_WATTS, &global));
        LP_TRY(read_amount(r, DIRECT_LUX, "direct normal illuminance", MISSING_LUX, 0, MISSING_LUX,
                           &sky->direct_normal_lux));
        LP_TRY(read_amount(r, DIFFUSE_LUX, "diffuse horizontal illuminance", MISSING_LUX, 0, MISSING_LUX,
                           &sky->diffuse_horizontal_lux));
        if (lp_is_set(sky->direct_normal_lux) && lp_is_set(sky->diffuse_horizontal_lux)) sky->model = LP_SKY_PEREZ;
        if (sky->model == LP_SKY_PEREZ || global != 0) return LP_OK;
        sky->direct_normal_lux = sky->diffuse_horizontal_lux = LP_UNSET;
        direct = diffuse = 0;
    }
    sky->model = LP_SKY_PEREZ;
    sky->direct_normal_irradiance = direct;
    sky->diffuse_horizontal_irradiance = diffuse;
    return LP_OK;
}

// Rows that share an hour are averaged.
static void keep_sky(reader *r, lp_sky_def sky)
{
    lp_sky_def *kept = &r->weather->skies[r->rows / r->each_hour];
    int earlier = r->rows++ % r->each_hour;
    if (earlier == 0 || kept->model != LP_SKY_PEREZ) {
        *kept = sky;
    } else if (lp_is_set(kept->direct_normal_irradiance) && lp_is_set(sky.direct_normal_irradiance)) {
        kept->direct_normal_irradiance +=
            (sky.direct_normal_irradiance - kept->direct_normal_irradiance) / (earlier + 1);
        kept->diffuse_horizontal_irradiance +=
            (sky.diffuse_horizontal_irradiance - kept->diffuse_horizontal_irradiance) / (earlier + 1);
    }
    if (r->rows % (24 * r->each_hour) == 0) r->next = lp_date_at(lp_date_instant(r->next) + LP_DAY);
}

static lp_status read_row(reader *r)
{
    double month, day, hour;
    if (r->rows == 0) r->in_row = r->count;
    if (r->count < FIELDS)
        return LP_REFUSE(r->error, "the row is cut short, at %d fields of %d; get the whole file", r->count,
                         lp_max_int(r->in_row, FIELDS));
    if (r->count > r->in_row + 8 && r->separator == ',')
        return LP_REFUSE(r->error,
                         "the row has %d fields, where the first has %d; put each hour on a line of its own, with "
                         "decimal points",
                         r->count, r->in_row);
    LP_TRY(read_number(r, MONTH, "month", 1, 12, &month));
    LP_TRY(read_number(r, DAY, "day", 1, 31, &day));
    LP_TRY(read_number(r, HOUR, "hour", 1, 24, &hour));
    if (r->next.year > A_LEAP_YEAR) return LP_REFUSE(r->error, "there is more after 31 December; give one year");
    bool starts_day = r->rows % (24 * r->each_hour) == 0;
    if (r->next.month == 2 && r->next.day == 29 && starts_day && month == 3)
        r->next = (lp_date){ A_LEAP_YEAR, 3, 1 };
    int due = r->rows / r->each_hour % 24 + 1;
    if (month != r->next.month || day != r->next.day || hour != due)
        return LP_REFUSE(r->error,
                         "the row is out of order: it is for hour %g of %g %s, where hour %d of %d %s is due; "
                         "give each hour of the year once, in order",
                         hour, day, lp_month_name((int)month), due, r->next.day, lp_month_name(r->next.month));
    lp_sky_def sky;
    LP_TRY(read_sky(r, &sky));
    keep_sky(r, sky);
    return LP_OK;
}

static bool starts_with_word(const char *line, const char *word)
{
    char start[16] = "";
    line += strspn(line, " \"");
    strncat(start, line, strlen(word));
    return lp_same_word(start, word);
}

// Text above LOCATION is a title. Below it, any line that does not start with a number is header.
static lp_status read_line(reader *r, char *line, lp_arena *arena)
{
    const char *first = line + strspn(line, " \",;\t");
    if (!r->separator) {
        const char *mark = starts_with_word(line, "LOCATION") ? first + strspn(first + 8, " \"") + 8 : "";
        if (!*mark || !strchr(",;\t", *mark)) return LP_OK;
        r->separator = *mark;
        split(r, line);
        return read_location(r, arena);
    }
    if (!*first || *first == '#' || *first == '!') return LP_OK;
    bool periods = starts_with_word(line, "DATA PERIODS");
    double number;
    split(r, line);
    if (r->rows > 0 || (r->count > HOUR && lp_parse_number(r->fields[0], &number))) return read_row(r);
    if (!periods) return LP_OK;
    LP_TRY(read_number(r, 2, "count of rows in each hour", 1, 60, &number));
    r->each_hour = (int)number;
    return LP_OK;
}

// An hour with no figures takes those of the same hour on the nearest day that has some.
static lp_status fill_gaps(lp_weather *w, const lp_notices *notices, lp_error *error)
{
    int filled = 0, in_lux = 0;
    for (int hour = 0; hour < w->hours; hour++) {
        in_lux += w->skies[hour].model == LP_SKY_PEREZ && w->skies[hour].diffuse_horizontal_lux > 0;
        if (w->skies[hour].model == LP_SKY_PEREZ) continue;
        const lp_sky_def *other = NULL;
        for (int i = 2; i <= 2 * FURTHEST_DAYS + 1 && !(other && other->model == LP_SKY_PEREZ); i++)
            other = &w->skies[(hour + w->hours + (i % 2 ? 24 : -24) * (i / 2)) % w->hours];
        lp_date date = lp_date_at(lp_date_instant((lp_date){ A_LEAP_YEAR + (w->hours < LP_MOST_HOURS), 1, 1 }) +
                                  hour * LP_HOUR);
        if (other->model != LP_SKY_PEREZ)
            return LP_REFUSE(error,
                             "hour %d of %d %s has no radiation or illuminance, nor has any day within %d of it; "
                             "use a fuller file",
                             hour % 24 + 1, date.day, lp_month_name(date.month), FURTHEST_DAYS);
        w->skies[hour] = *other;
        w->skies[hour].model = LP_SKY_UNSET; // so that it lends to none
        filled++;
    }
    for (int hour = 0; hour < w->hours; hour++) w->skies[hour].model = LP_SKY_PEREZ;
    if (in_lux)
        lp_tell(notices, LP_NOTICE_ASSUMED, "the weather's illuminance for %d hour%s with no radiation", in_lux,
                lp_plural(in_lux));
    if (filled)
        lp_tell(notices, LP_NOTICE_ASSUMED,
                "the same hour of the nearest day for %d hour%s that the weather has no light for", filled,
                lp_plural(filled));
    return LP_OK;
}

static lp_status read_weather(lp_bytes *file, lp_weather *w, const lp_notices *notices, lp_arena *arena,
                              lp_error *error)
{
    reader r = { .weather = w, .each_hour = 1, .next = { A_LEAP_YEAR, 1, 1 }, .error = error };
    LP_TRY(lp_scanner_open(&r.scanner, file, error));
    if (!(w->skies = lp_allocate(&w->allocator, LP_MOST_HOURS * sizeof *w->skies))) return LP_OUT_OF_MEMORY(error);
    for (char *line; (line = lp_next_line(&r.scanner));) {
        lp_status status = read_line(&r, line, arena);
        if (status != LP_OK) lp_error_prefix(error, "line %d: ", r.scanner.line);
        LP_TRY(status);
    }
    if (!r.separator) return LP_REFUSE(error, "it has no LOCATION line; give an EnergyPlus weather file (.epw)");
    w->hours = r.rows / r.each_hour;
    if (r.next.year == A_LEAP_YEAR)
        return LP_REFUSE(error,
                         "line %d: the file is cut short: it ends after %d hours, on %d %s; give a whole year",
                         r.scanner.line, w->hours, r.next.day, lp_month_name(r.next.month));
    return fill_gaps(w, notices, error);
}

lp_status lp_weather_load(const char *path, const lp_allocator *allocator, const lp_notices *notices,
                          lp_weather *out, lp_error *error)
{
    *out = (lp_weather){ .allocator = allocator ? *allocator : (lp_allocator){ 0 } };
    lp_arena arena = lp_arena_on(&out->allocator);
    lp_bytes file = { 0 };
    lp_status status = lp_file_read_up_to(path, 4 * LP_LARGEST_FILE, &out->allocator, &file, error);
    if (status == LP_OK) status = read_weather(&file, out, notices, &arena, error);
    lp_bytes_free(&file);
    lp_arena_clear(&arena);
    if (status == LP_OK) return LP_OK;
    lp_weather_free(out);
    lp_error_prefix(error, "%s: ", path);
    return status;
}
