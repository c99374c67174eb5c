#ifndef LP_CODEC_SCENE_WRITE_H
#define LP_CODEC_SCENE_WRITE_H

#include "base/text.h"
#include "lumenplan/document.h"

// As lp_scene_write, for a file in `folder`: an absolute path that ends in a slash.
lp_status lp_scene_write_in(const lp_scene *scene, const char *folder, lp_bytes *out, lp_error *error);

// The textures and profiles which that only names, by the same names.
lp_status lp_scene_write_files(const lp_scene *scene, const char *folder, lp_bytes *out, lp_error *error);

#endif
