// Times as people write them.
#include "base/status.h"
#include "lumenplan/sky.h"
#include "sky/calendar.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// The sun's formulas drift outside these.
enum { FIRST_YEAR = 1600, LAST_YEAR = 2400 };

static bool take(const char **at, const char *any_of)
{
    bool found = **at && strchr(any_of, **at);
    *at += found;
    return found;
}

static bool take_digits(const char **at, int count, int *out)
{
    if (strspn(*at, "0123456789") < (size_t)count) return false;
    for (*out = 0; count-- > 0; ++*at) *out = 10 * *out + (**at - '0');
    return true;
}

static bool take_date(const char **at, lp_date *date)
{
    if (!take_digits(at, 4, &date->year)) return false;
    bool dashes = take(at, "-");
    return take_digits(at, 2, &date->month) && (!dashes || take(at, "-")) && take_digits(at, 2, &date->day);
}

// Hours, and then minutes and seconds as far as they are there. 60 seconds is a leap second.
static bool take_clock(const char **at, double *seconds)
{
    int part;
    if (!take_digits(at, 2, &part) && !take_digits(at, 1, &part)) return false;
    *seconds = part * LP_HOUR;
    for (int unit = 60; unit > 0; unit /= 60) {
        bool colon = take(at, ":");
        if (!take_digits(at, 2, &part)) return !colon;
        if (part > 59 + (unit == 1)) return false;
        *seconds += part * unit;
    }
    if (take(at, ".,"))
        for (int place = 1; take_digits(at, 1, &part); place++) *seconds += part * pow(10, -place);
    return true;
}

// The offset stays LP_UNSET if there is none.
static bool take_offset(const char **at, double *offset)
{
    take(at, " ");
    double sign = **at == '-' ? -1 : 1;
    if (take(at, "Zz")) *offset = 0;
    if (*offset == 0 || !take(at, "+-")) return true;
    if (!take_clock(at, offset)) return false;
    *offset *= sign;
    return fabs(*offset) <= 18 * LP_HOUR;
}

static const char *offset_text(const lp_time_text *formatted)
{
    return formatted->text + strlen("2027-06-21T14:30:00");
}

// The clocks change at most once in two days, so a reading has the offset of the day before or of the day after.
static lp_status read_wall_clock(const char *text, double wall, const char *zone, lp_zone_lookup *lookup,
                                 lp_time *out, lp_error *error)
{
    lp_time tries[2];
    bool holds[2];
    for (int i = 0; i < 2; i++) {
        double offset = 0, then = 0;
        bool known = lookup(zone, wall + (i ? LP_DAY : -LP_DAY), &offset) && lookup(zone, wall - offset, &then);
        tries[i] = (lp_time){ wall - offset, offset };
        holds[i] = known && then == offset;
    }
    if (holds[0] != holds[1] || (holds[0] && tries[0].offset == tries[1].offset)) {
        *out = tries[holds[1]];
        return LP_OK;
    }
    lp_time_text first = lp_time_format(tries[0]), second = lp_time_format(tries[1]);
    if (holds[0])
        return LP_REFUSE(
            error, "time: %s comes twice in %s, as the clocks go back; add %s for the first or %s for the second",
            text, zone, offset_text(&first), offset_text(&second));
    return LP_REFUSE(
        error,
        "time: %s is skipped in %s, as the clocks go forward; give another time, or add the offset %s or %s", text,
        zone, offset_text(&first), offset_text(&second));
}

lp_status lp_refuse_zone(const char *zone, lp_error *error)
{
    return LP_REFUSE(
        error, "timezone: there is no zone \"%.80s\"; give an IANA name as it is spelled, such as Europe/Paris",
        zone);
}

lp_status lp_time_read(const char *text, const char *zone, lp_zone_lookup *lookup, double usual, lp_time *out,
                       lp_error *error)
{
    const char *at = text + strspn(text, " ");
    lp_date date;
    double seconds, offset = LP_UNSET;
    bool dated = take_date(&at, &date);
    if (dated && !*at)
        return LP_REFUSE(error, "time: \"%s\" has no time of day; add one, such as %sT12:00", text, text);
    if (!dated || !take(&at, "Tt ") || !take_clock(&at, &seconds) || seconds > LP_DAY ||
        !take_offset(&at, &offset) || at[strspn(at, " ")])
        return LP_REFUSE(error,
                         "time: \"%.80s\" is not a date and time in ISO 8601; give one such as 2027-06-21T14:30, "
                         "with Z or an offset such as +02:00 unless it is the site's own clock",
                         text);
    if (date.month < 1 || date.month > 12 || date.day < 1 || date.day > lp_days_in_month(date.year, date.month))
        return LP_REFUSE(
            error, "time: \"%s\" is on a day that there is not; give the year, the month and then the day", text);
    if (date.year < FIRST_YEAR || date.year > LAST_YEAR)
        return LP_REFUSE(error, "time: the year %d is out of range; give %d to %d", date.year, FIRST_YEAR,
                         LAST_YEAR);
    double wall = lp_date_instant(date) + seconds;
    if (offset == LP_UNSET && !zone) offset = usual;
    if (offset != LP_UNSET) {
        *out = (lp_time){ wall - offset, offset };
        return LP_OK;
    }
    if (!zone || !lookup)
        return LP_REFUSE(error, "time: \"%s\" has no offset from UTC, and %s; add Z or an offset such as +02:00%s",
                         text, zone ? "nothing here can look up a time zone" : "the site has no timezone",
                         zone ? "" : ", or give a timezone such as Europe/Paris (--timezone)");
    if (!lookup(zone, wall, &offset)) return lp_refuse_zone(zone, error);
    return read_wall_clock(text, wall, zone, lookup, out, error);
}

lp_status lp_time_parse(const char *text, const char *zone, lp_zone_lookup *lookup, lp_time *out, lp_error *error)
{
    return lp_time_read(text, zone, lookup, LP_UNSET, out, error);
}

lp_time_text lp_time_format(lp_time time)
{
    lp_time_text out;
    double wall = round(time.instant + time.offset);
    lp_date date = lp_date_at(wall);
    unsigned seconds = (unsigned)(wall - lp_date_instant(date)) % 86400,
             minutes = (unsigned)lround(fabs(time.offset) / 60) % 1440;
    (void)snprintf(out.text, sizeof out.text, "%04u-%02u-%02uT%02u:%02u:%02u%c%02u:%02u",
                   (unsigned)date.year % 10000, (unsigned)date.month % 100, (unsigned)date.day % 100,
                   seconds / 3600, seconds / 60 % 60, seconds % 60, time.offset < 0 ? '-' : '+', minutes / 60,
                   minutes % 60);
    return out;
}
