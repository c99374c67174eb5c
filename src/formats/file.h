// Whole files in and out of memory.
#ifndef LP_FORMATS_FILE_H
#define LP_FORMATS_FILE_H

#include "lumenplan/base.h"

// The most that is read, from a file or from an entry of a zip. A plan of 2,000 rooms is under 2 MB.
enum { LP_LARGEST_FILE = 64 << 20 };

// The error does not name the file.
lp_status lp_file_read(const char *path, const lp_allocator *allocator, lp_bytes *out, lp_error *error);

// Where the text starts: after a byte order mark, if there is one.
const char *lp_text_start(const lp_bytes *bytes);

#endif
