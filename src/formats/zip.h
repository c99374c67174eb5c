// One entry of a zip, through libzip. Nothing is written to disk.
#ifndef LP_FORMATS_ZIP_H
#define LP_FORMATS_ZIP_H

#include "lumenplan/base.h"

bool lp_is_zip(const lp_bytes *bytes);

// `cure` says what to do if there is no such entry.
lp_status lp_zip_read(const lp_bytes *zip, const char *name, const char *cure, lp_bytes *out, lp_error *error);

#endif
