// Radiance's picture format, through stb_image_write.
#include "base/memory.h"
#include "base/text.h"
#include "lumenplan/files.h"

#include <stb_image_write.h>

// Radiance's lumens for each watt of white light.
#define EFFICACY 179.0F

static void append(void *text, void *data, int size)
{
    lp_text_append(text, data, (size_t)size);
}

lp_status lp_picture_hdr(const lp_picture *picture, const float *light, const lp_allocator *allocator,
                         lp_bytes *out, lp_error *error)
{
    lp_text text = lp_text_on(allocator ? allocator : &(lp_allocator){ 0 });
    size_t count = 3 * (size_t)picture->width * picture->height;
    float *radiance = lp_allocate(&text.bytes.allocator, count * sizeof *radiance);
    for (size_t i = 0; radiance && light && i < count; i++) radiance[i] = light[i] / EFFICACY;
    if (!radiance || !stbi_write_hdr_to_func(append, &text, picture->width, picture->height, 3, radiance))
        text.failed = true;
    lp_free(&text.bytes.allocator, radiance);
    return lp_text_finish(&text, out, error);
}
