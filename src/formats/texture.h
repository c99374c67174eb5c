// Pictures that pattern a material, through stb_image.
#ifndef LP_FORMATS_TEXTURE_H
#define LP_FORMATS_TEXTURE_H

#include "lumenplan/scene.h"

// Adds a texture with the id of `def` and the picture in `file`, which is shrunk if it is large.
lp_status lp_texture_decode(lp_scene *scene, lp_texture_def def, const lp_bytes *file, lp_texture_id *out,
                            lp_error *error);

#endif
