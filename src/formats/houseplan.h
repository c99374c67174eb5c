// Plans from houseplan-card, a Home Assistant card. docs/houseplan.md says what is taken from them.
#ifndef LP_FORMATS_HOUSEPLAN_H
#define LP_FORMATS_HOUSEPLAN_H

#include "formats/json.h"
#include "lumenplan/files.h"

bool lp_is_houseplan(const json_t *root);

// `path` is used to find the other of Home Assistant's two store files, and may be NULL for any other container.
lp_status lp_houseplan_import(json_t *root, const char *path, const lp_load_options *options, lp_scene **out,
                              lp_error *error);

#endif
