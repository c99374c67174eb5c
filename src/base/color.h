// Colour. Packed colours are sRGB as 0xRRGGBB; lp_rgb is linear, with the same primaries.
#ifndef LP_BASE_COLOR_H
#define LP_BASE_COLOR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct lp_rgb {
    float r, g, b;
} lp_rgb;

// How bright it looks (ITU-R BT.709).
static inline float lp_luminance(lp_rgb c)
{
    return 0.2126F * c.r + 0.7152F * c.g + 0.0722F * c.b;
}

static inline lp_rgb lp_rgb_scale(lp_rgb c, float k)
{
    return (lp_rgb){ c.r * k, c.g * k, c.b * k };
}

static inline lp_rgb lp_rgb_times(lp_rgb a, lp_rgb b)
{
    return (lp_rgb){ a.r * b.r, a.g * b.g, a.b * b.b };
}

static inline void lp_rgb_add(lp_rgb *sum, lp_rgb more)
{
    *sum = (lp_rgb){ sum->r + more.r, sum->g + more.g, sum->b + more.b };
}

// Each channel is rounded and clamped to 0..255.
int32_t lp_color_pack(double r, double g, double b);

// "#rrggbb" or "#rgb", in either case.
bool lp_color_parse(const char *text, int32_t *color);

lp_rgb lp_color_linear(int32_t color);
int32_t lp_color_encode(lp_rgb linear);

// One channel, from 0 to 255 and not rounded.
double lp_srgb_encode(float x);

// The colour's hue at a luminance of 1. Black has no hue, and gives white.
lp_rgb lp_color_hue(int32_t color);

// How a black body looks on a screen, as dashboards show it. Clamped to 1,000..40,000 K.
int32_t lp_kelvin_color(double kelvin);

#endif
