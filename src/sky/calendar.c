#include "sky/calendar.h"

#include <math.h>

int lp_days_in_month(int year, int month)
{
    static const int days[] = { 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 };
    return days[month - 1] + (month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

static int days_before(int year)
{
    year--;
    return 365 * year + year / 4 - year / 100 + year / 400;
}

double lp_date_instant(lp_date date)
{
    int days = days_before(date.year) - days_before(1970) + date.day - 1;
    for (int month = 1; month < date.month; month++) days += lp_days_in_month(date.year, month);
    return days * LP_DAY;
}

lp_date lp_date_at(double instant)
{
    int days = (int)floor(instant / LP_DAY) + days_before(1970);
    lp_date date = { days / 366 + 1, 1, 1 };
    while (days_before(date.year + 1) <= days) date.year++;
    date.day += days - days_before(date.year);
    while (date.day > lp_days_in_month(date.year, date.month))
        date.day -= lp_days_in_month(date.year, date.month++);
    return date;
}

double lp_day_of_year(double instant)
{
    return floor((instant - lp_date_instant((lp_date){ lp_date_at(instant).year, 1, 1 })) / LP_DAY) + 1;
}

const char *lp_month_name(int month)
{
    static const char *const names[] = { "Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                         "Jul", "Aug", "Sep", "Oct", "Nov", "Dec" };
    return names[month - 1];
}
