// Time zones, from ICU. The C library's go by the global TZ, which a library must not touch.
#include "lumenplan/files.h"

#include <unicode/ucal.h>
#include <unicode/ustring.h>

enum { LONGEST_NAME = 64 };

bool lp_zone_offset(const char *zone, double instant, double *seconds)
{
    // Given a name that it does not know, a calendar would take UTC without a word.
    UChar name[LONGEST_NAME], canonical[LONGEST_NAME];
    UErrorCode status = U_ZERO_ERROR;
    UBool listed = false;
    int32_t length = 0;
    u_strFromUTF8(name, LONGEST_NAME, &length, zone, -1, &status);
    ucal_getCanonicalTimeZoneID(name, length, canonical, LONGEST_NAME, &listed, &status);
    if (U_FAILURE(status) || !listed) return false;
    UCalendar *calendar = ucal_open(name, length, "", UCAL_GREGORIAN, &status);
    ucal_setMillis(calendar, 1000 * instant, &status);
    int32_t offset = ucal_get(calendar, UCAL_ZONE_OFFSET, &status) + ucal_get(calendar, UCAL_DST_OFFSET, &status);
    ucal_close(calendar);
    if (U_SUCCESS(status)) *seconds = offset / 1000.0;
    return U_SUCCESS(status);
}
