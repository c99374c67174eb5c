// PNG files. What is drawn is drawn once, as SVG, and librsvg turns that into pixels.
#include "formats/raster.h"
#include "base/memory.h"
#include "base/status.h"

#include <cairo.h>
#include <librsvg/rsvg.h>
#include <png.h>

static lp_status render(const lp_bytes *svg, const uint8_t *under, cairo_surface_t **out, lp_error *error)
{
    GError *fault = NULL;
    GInputStream *stream = g_memory_input_stream_new_from_data(svg->data, (gssize)svg->size, NULL);
    RsvgHandle *handle = rsvg_handle_new_from_stream_sync(stream, NULL, RSVG_HANDLE_FLAG_UNLIMITED, NULL, &fault);
    RsvgRectangle page = { 0 };
    if (handle && rsvg_handle_get_intrinsic_size_in_pixels(handle, &page.width, &page.height)) {
        *out = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)page.width, (int)page.height);
        unsigned char *data = cairo_image_surface_get_data(*out);
        for (int y = 0; under && data && y < (int)page.height; y++) {
            uint32_t *row = (uint32_t *)(data + (size_t)y * cairo_image_surface_get_stride(*out));
            for (int x = 0; x < (int)page.width; x++, under += 3)
                row[x] = 0xffU << 24 | under[0] << 16 | under[1] << 8 | under[2];
        }
        cairo_surface_mark_dirty(*out);
        cairo_t *cairo = cairo_create(*out);
        rsvg_handle_render_document(handle, cairo, &page, &fault);
        cairo_destroy(cairo);
        cairo_surface_flush(*out);
    }
    lp_status status =
        fault ? LP_REFUSE(error, "the picture could not be drawn (%s); ask for a smaller one, or for SVG",
                          fault->message)
              : LP_OK;
    if (fault) g_error_free(fault);
    if (handle) g_object_unref(handle);
    g_object_unref(stream);
    return status == LP_OK && (!*out || cairo_surface_status(*out)) ? LP_OUT_OF_MEMORY(error) : status;
}

// `stride` is in bytes, or 0 if the rows have nothing between them.
static lp_status encode(png_image image, const void *pixels, int stride, const lp_allocator *allocator,
                        lp_bytes *out, lp_error *error)
{
    image.version = PNG_IMAGE_VERSION;
    image.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    *out = (lp_bytes){ lp_allocate(allocator, size + 1), 0, *allocator };
    if (out->data && png_image_write_to_memory(&image, out->data, &size, 0, pixels, stride, NULL)) {
        out->size = size;
        return LP_OK;
    }
    lp_bytes_free(out);
    return LP_OUT_OF_MEMORY(error);
}

lp_status lp_svg_to_png(const lp_bytes *svg, const uint8_t *under, lp_bytes *out, lp_error *error)
{
    cairo_surface_t *surface = NULL;
    *out = (lp_bytes){ 0 };
    lp_status status = render(svg, under, &surface, error);
    if (status == LP_OK) {
        // The page is opaque, so Cairo's premultiplied words are plain colours.
        png_image image = { .width = (png_uint_32)cairo_image_surface_get_width(surface),
                            .height = (png_uint_32)cairo_image_surface_get_height(surface),
                            .format = G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB };
        status = encode(image, cairo_image_surface_get_data(surface), cairo_image_surface_get_stride(surface),
                        &svg->allocator, out, error);
    }
    cairo_surface_destroy(surface);
    return status;
}

lp_status lp_plan_png(lp_plan *plan, const lp_drawing *drawing, lp_bytes *out, lp_error *error)
{
    lp_bytes svg;
    *out = (lp_bytes){ 0 };
    lp_drawing lean = *drawing;
    lean.for_pixels = true;
    LP_TRY(lp_plan_svg(plan, &lean, &svg, error));
    lp_status status = lp_svg_to_png(&svg, NULL, out, error);
    lp_bytes_free(&svg);
    return status;
}

lp_status lp_picture_png(const lp_picture *picture, const lp_allocator *allocator, lp_bytes *out, lp_error *error)
{
    png_image image = { .width = (png_uint_32)picture->width,
                        .height = (png_uint_32)picture->height,
                        .format = PNG_FORMAT_RGB };
    return encode(image, picture->srgb, 0, allocator ? allocator : &(lp_allocator){ 0 }, out, error);
}
