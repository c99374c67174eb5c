#include "base/color.h"

#include "base/vec.h"

#include <stdlib.h>
#include <string.h>

static int32_t channel(double value)
{
    return (int32_t)lround(lp_clamp(value, 0, 255));
}

int32_t lp_color_pack(double r, double g, double b)
{
    return channel(r) << 16 | channel(g) << 8 | channel(b);
}

bool lp_color_parse(const char *text, int32_t *color)
{
    if (text[0] != '#') return false;
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[1 + digits] || (digits != 3 && digits != 6)) return false;
    int32_t value = (int32_t)strtol(text + 1, NULL, 16);
    *color = digits == 6 ? value : ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
    return true;
}

// IEC 61966-2-1
static float decode(int32_t byte)
{
    double x = byte / 255.0;
    return (float)(x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4));
}

lp_rgb lp_color_linear(int32_t color)
{
    return (lp_rgb){ decode(color >> 16), decode((color >> 8) & 255), decode(color & 255) };
}

double lp_srgb_encode(float x)
{
    return 255 * (x <= 0.0031308 ? 12.92 * x : 1.055 * pow(x, 1 / 2.4) - 0.055);
}

int32_t lp_color_encode(lp_rgb linear)
{
    return lp_color_pack(lp_srgb_encode(linear.r), lp_srgb_encode(linear.g), lp_srgb_encode(linear.b));
}

lp_rgb lp_color_hue(int32_t color)
{
    lp_rgb linear = lp_color_linear(color == 0 ? 0xffffff : color);
    return lp_rgb_scale(linear, 1 / lp_luminance(linear));
}

// The curve fit that houseplan-card uses, so that a lamp has the same colour there and here.
int32_t lp_kelvin_color(double kelvin)
{
    double t = lp_clamp(kelvin, 1000, 40000) / 100;
    double r = t <= 66 ? 255 : 329.698727446 * pow(t - 60, -0.1332047592);
    double g = t <= 66 ? 99.4708025861 * log(t) - 161.1195681661 : 288.1221695283 * pow(t - 60, -0.0755148492);
    double b = t >= 66 ? 255 : t <= 19 ? 0 : 138.5177312231 * log(t - 10) - 305.0447927307;
    return lp_color_pack(r, g, b);
}
