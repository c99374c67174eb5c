// Whole files in and out of memory.
#ifndef LP_FORMATS_FILE_H
#define LP_FORMATS_FILE_H

#include "base/memory.h"
#include "lumenplan/files.h"

// The most that is read, from a file or from an entry of a zip. A plan of 2,000 rooms is under 2 MB.
enum { LP_LARGEST_FILE = 64 << 20 };

// The error does not name the file.
lp_status lp_file_read(const char *path, const lp_allocator *allocator, lp_bytes *out, lp_error *error);
lp_status lp_file_read_up_to(const char *path, int limit, const lp_allocator *allocator, lp_bytes *out,
                             lp_error *error);

// Where the text starts: after a byte order mark, if there is one.
const char *lp_text_start(const lp_bytes *bytes);

// The path of a file that another one names. Refuses a URL.
lp_status lp_path_beside(const char *path, const char *name, lp_arena *arena, const char **out, lp_error *error);

// The absolute path of the folder that a file is in or is to be in, with a slash at its end.
lp_status lp_path_folder(const char *path, lp_arena *arena, const char **out, lp_error *error);

// Checks that it is an ordinary file, tells the caller that it is being read, and gives its absolute path.
lp_status lp_file_identify(const char *path, const lp_load_options *options, lp_arena *arena, const char **out,
                           lp_error *error);

#endif
