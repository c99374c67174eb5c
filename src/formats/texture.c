#include "formats/texture.h"

#include "base/status.h"
#include "base/vec.h"
#include "formats/file.h"
#include "scene/scene.h"

#include <stb_image.h>
#include <stb_image_resize.h>

// A side of the first is kept. A photograph from a good camera has half of the second.
enum { LONGEST_SIDE = 1024, MOST_PIXELS = 100000000 };

lp_status lp_texture_decode(lp_scene *scene, lp_texture_def def, const lp_bytes *file, lp_texture_id *out,
                            lp_error *error)
{
    const stbi_uc *data = (const stbi_uc *)file->data;
    int width = 0, height = 0, channels = 0;
    if (stbi_info_from_memory(data, (int)file->size, &width, &height, &channels) &&
        (int64_t)width * height > MOST_PIXELS)
        return LP_REFUSE(error, "it has over %d pixels, the most that are read; shrink it", MOST_PIXELS);
    stbi_uc *full = stbi_load_from_memory(data, (int)file->size, &width, &height, &channels, 3);
    if (!full) return LP_REFUSE(error, "it cannot be read as a picture; save it again as PNG or JPEG");

    int columns = lp_min_int(width, LONGEST_SIDE), rows = lp_min_int(height, LONGEST_SIDE);
    bool shrinks = columns < width || rows < height;
    uint8_t *small = shrinks ? lp_allocate(&scene->arena.allocator, (size_t)3 * columns * rows) : NULL;
    def.width = columns;
    def.pixels = (lp_pixels){ shrinks ? small : full, 3 * columns * rows };
    bool ready = !shrinks || (small && stbir_resize_uint8_srgb(full, width, height, 0, small, columns, rows, 0, 3,
                                                               STBIR_ALPHA_CHANNEL_NONE, 0));
    lp_status status = ready ? lp_texture_add(scene, &def, out, error) : LP_OUT_OF_MEMORY(error);
    lp_free(&scene->arena.allocator, small);
    stbi_image_free(full);
    return status;
}

lp_status lp_texture_load(lp_scene *scene, const char *path, const lp_load_options *options, lp_texture_id *out,
                          lp_error *error)
{
    lp_arena arena = lp_arena_on(&scene->arena.allocator);
    lp_texture_def def = { .from_file = true };
    lp_bytes file = { 0 };
    lp_status status = lp_file_identify(path, options ? options : &(lp_load_options){ 0 }, &arena, &def.id, error);
    lp_texture_id id = status == LP_OK ? lp_texture_find(scene, def.id) : (lp_texture_id){ 0 };
    if (status == LP_OK && !id.generation) status = lp_file_read(path, &arena.allocator, &file, error);
    if (status == LP_OK && !id.generation) status = lp_texture_decode(scene, def, &file, &id, error);
    if (status != LP_OK) lp_error_prefix(error, "%s: ", path);
    if (out) *out = id;
    lp_bytes_free(&file);
    lp_arena_clear(&arena);
    return status;
}
