// Homes drawn in Sweet Home 3D. docs/sweet-home-3d.md says what becomes of each part.
#ifndef LP_FORMATS_SH3D_H
#define LP_FORMATS_SH3D_H

#include "formats/zip.h"
#include "lumenplan/files.h"

lp_status lp_sh3d_import(lp_zip *zip, const lp_load_options *options, lp_scene **out, lp_error *error);

#endif
