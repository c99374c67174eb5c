// A world, with the files that it was read from.
#ifndef LP_FORMATS_WORLD_FILES_H
#define LP_FORMATS_WORLD_FILES_H

#include "lumenplan/files.h"

typedef struct lp_world_files {
    lp_bytes bytes, lit;
    bool baked;
    lp_world *world;
} lp_world_files;

// Close it afterward in any case.
lp_status lp_world_files_open(lp_world_files *files, const char *path, const lp_load_options *options,
                              lp_error *error);
void lp_world_files_close(lp_world_files *files);

#endif
