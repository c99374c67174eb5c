// The entries of a zip, through libzip. Nothing is written to disk.
#ifndef LP_FORMATS_ZIP_H
#define LP_FORMATS_ZIP_H

#include "lumenplan/base.h"

typedef struct lp_zip {
    struct zip *archive;
    lp_allocator allocator;
    size_t unpacked; // so far
} lp_zip;

bool lp_is_zip(const lp_bytes *bytes);

// The bytes must outlive it. Close it afterward in any case.
lp_status lp_zip_open(lp_zip *zip, const lp_bytes *bytes, lp_error *error);
void lp_zip_close(lp_zip *zip);

// The full name of an entry in any folder, since unpacking an archive and zipping it again often adds one. NULL if
// there is none.
const char *lp_zip_find(const lp_zip *zip, const char *name);

// By its full name, in either case.
bool lp_zip_has(const lp_zip *zip, const char *name);
lp_status lp_zip_read(lp_zip *zip, const char *name, lp_bytes *out, lp_error *error);

// Whether so much has been unpacked that no more will be.
bool lp_zip_is_spent(const lp_zip *zip);

#endif
