// The Gregorian calendar, and clocks.
#ifndef LP_SKY_CALENDAR_H
#define LP_SKY_CALENDAR_H

#include "lumenplan/sky.h"

#define LP_HOUR 3600.0
#define LP_DAY 86400.0

typedef struct lp_date {
    int year, month, day;
} lp_date;

int lp_days_in_month(int year, int month);

// Its start, in UTC.
double lp_date_instant(lp_date date);
lp_date lp_date_at(double instant);

// From 1.
double lp_day_of_year(double instant);

// "Jan" for 1.
const char *lp_month_name(int month);

// As lp_time_parse, with an offset for a time that has none and no zone; or LP_UNSET.
lp_status lp_time_read(const char *text, const char *zone, lp_zone_lookup *lookup, double usual, lp_time *out,
                       lp_error *error);

// Says that there is no such time zone.
lp_status lp_refuse_zone(const char *zone, lp_error *error);

#endif
