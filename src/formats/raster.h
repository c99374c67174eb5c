#ifndef LP_FORMATS_RASTER_H
#define LP_FORMATS_RASTER_H

#include "lumenplan/files.h"

// The drawing lies over `under`, if that is not NULL: rows of red, green and blue bytes, as large as its page.
lp_status lp_svg_to_png(const lp_bytes *svg, const uint8_t *under, lp_bytes *out, lp_error *error);

#endif
