// A picture in the bands of colour that lux maps have, with a legend along its foot.
#include "base/color.h"
#include "base/sort.h"
#include "codec/canvas.h"
#include "formats/raster.h"

enum { LOWEST_DECADE = -4, STEPS = 6 * 14 };

static double luminance_at(const lp_picture *picture, size_t pixel)
{
    const float *c = picture->light + 3 * pixel;
    return lp_luminance((lp_rgb){ c[0], c[1], c[2] });
}

// Round figures, in the finest steps that take in the picture from its dim twentieth to its bright hundredth.
static void choose_limits(const lp_picture *picture, double limits[LP_BANDS])
{
    static const double figures[] = { 1, 1.5, 2, 3, 5, 7.5 };
    double steps[STEPS];
    size_t counts[STEPS] = { 0 }, lit = 0, passed = 0;
    for (int k = 0, decade = LOWEST_DECADE; k < STEPS; decade += ++k % 6 == 0)
        steps[k] = figures[k % 6] * pow(10, decade);
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++)
        counts[lp_last_not_above(steps, STEPS, luminance_at(picture, i))]++;
    for (int k = 1; k < STEPS; k++) lit += counts[k];
    int low = 0, top = 0;
    for (int k = 1; k < STEPS && passed < lit - lit / 100; k++) {
        if (passed <= lit / 20) low = k;
        passed += counts[top = k];
    }
    int stride = lp_min_int(1 + (top - low) / LP_BANDS, 3);
    top = lp_max_int(top - top % stride, stride * (LP_BANDS - 1));
    for (int band = 0; band < LP_BANDS; band++)
        limits[band] = band ? steps[top - stride * (LP_BANDS - 1 - band)] : 0;
}

static void draw_legend(lp_text *text, const lp_picture *picture, const double *limits, const char *unit)
{
    double width = picture->width, height = picture->height, cell = lp_min(width / (LP_BANDS + 2), height / 7),
           type = cell / 4.6;
    double left = (width - (LP_BANDS + 1) * cell) / 2, top = height - 3.6 * type;
    lp_text_put(text,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%0\" height=\"%0\" font-family=\"" LP_FONTS
                "\" font-size=\"%2\">"
                "<rect y=\"%2\" width=\"%0\" height=\"%0\" fill=\"#0f141b\" fill-opacity=\"0.85\"/>",
                width, height, type, top, width, height);
    for (int band = 0; band < LP_BANDS; band++)
        lp_text_put(text,
                    "<rect x=\"%2\" y=\"%2\" width=\"%2\" height=\"%2\" fill=\"%c\"/><text x=\"%2\" y=\"%2\" "
                    "fill=\"#f1f4f8\" text-anchor=\"middle\">%5</text>",
                    left + band * cell, top + 0.6 * type, cell, type, lp_band_color(band, LP_BANDS),
                    left + band * cell, top + 2.9 * type, limits[band]);
    lp_text_put(text, "<text x=\"%2\" y=\"%2\" fill=\"#f1f4f8\">%x</text></svg>",
                left + LP_BANDS * cell + type / 2, top + 1.5 * type, unit);
}

lp_status lp_picture_false_color(const lp_picture *picture, const char *unit, const lp_allocator *allocator,
                                 lp_bytes *out, lp_error *error)
{
    double limits[LP_BANDS];
    choose_limits(picture, limits);
    lp_text text = lp_text_on(allocator ? allocator : &(lp_allocator){ 0 });
    const lp_allocator own = text.bytes.allocator;
    size_t count = (size_t)picture->width * picture->height;
    uint8_t *bytes = lp_allocate(&own, 3 * count);
    for (size_t i = 0; bytes && i < count; i++) {
        lp_color color = lp_band_color(lp_last_not_above(limits, LP_BANDS, luminance_at(picture, i)), LP_BANDS);
        for (int k = 0; k < 3; k++) bytes[3 * i + k] = (uint8_t)(color >> (16 - 8 * k));
    }
    draw_legend(&text, picture, limits, unit);
    text.failed |= !bytes;
    lp_bytes svg;
    *out = (lp_bytes){ 0 };
    lp_status status = lp_text_finish(&text, &svg, error);
    if (status == LP_OK) status = lp_svg_to_png(&svg, bytes, out, error);
    lp_bytes_free(&svg);
    lp_free(&own, bytes);
    return status;
}
