// From light to the screen. Automatic exposure does as the eye does: it adapts to the rooms, less than fully, so
// that dim ones stay dim; it adapts again to the outdoors, which by day is a hundred times brighter; and it takes
// some of the warmth out of lamplight.
#include "solve/picture/lighting.h"

// A room of this luminance, in cd/m2, is shown as this grey. A tenth of the light shows as 10^-ADAPTS of that,
// down to the last, below which the eye adapts no further.
#define USUAL_LUMINANCE 100.0
#define USUAL_GREY 0.26
#define ADAPTS 0.2
#define DIMMEST 1.0

// On the screen's scale: what white paint in daylight levels off at, and what it is shown as in the open.
#define CEILING 5.0F
#define IN_THE_OPEN 3.2

// The grey of the cut tops of walls.
#define CAP 0.035

typedef struct metering {
    double key; // the rooms' typical luminance
    lp_rgb light;
} metering;

// The geometric mean of what is not dark beside the plain mean. What is under open sky counts for little.
static metering meter(const lp_probes *probes, const lp_moment *m, const lp_rgb *direct, const lp_rgb *lux)
{
    metering found = { 0 };
    for (int pass = 0; pass < 2; pass++) {
        double sum = 0, weights = 1e-30;
        for (int32_t i = 0; i < probes->list.count; i++) {
            const lp_probe *p = &probes->list.items[i];
            lp_rgb light = direct[i];
            for (int32_t layer = 0; layer < m->layers; layer++)
                lp_rgb_add(&light, lux[(size_t)i * m->layers + layer]);
            double open = lp_luminance(lux[(size_t)(i + 1) * m->layers - 1]) /
                          (m->outdoors.sky.diffuse_horizontal_lux + 1e-9);
            double weight = p->pixels * (p->on_ground ? 1e-4 : open > 0.25 ? 0.02 : 1);
            // Half way between the surface's own albedo and a grey card's, so that white walls stay white.
            double luminance = lp_luminance(light) * sqrt(0.3 * (p->on_ground ? 0.2 : p->albedo)) / LP_PI;
            if (pass == 1) weight *= luminance / (luminance + 0.1 * found.key + 1e-30);
            sum += weight * (pass == 0 ? sqrt(luminance) : log(luminance + 1e-30));
            weights += weight;
            if (pass == 1)
                lp_rgb_add(&found.light, lp_rgb_scale(light, (float)(weight / (lp_luminance(light) + 1e-20))));
        }
        found.key = pass == 0 ? pow(sum / weights, 2) : found.key > 0 ? exp(sum / weights) : 0;
    }
    return found;
}

// Only along the line from lamplight to white, so that a coloured lamp keeps its colour.
static lp_rgb balance_for(lp_rgb light)
{
    float warmth =
        light.r > light.g && light.g > light.b ? (float)lp_clamp(light.r / (1.3F * light.b + 1e-20F), 1, 6) : 1;
    lp_rgb balance = { powf(warmth, -0.15F), 1, powf(warmth, 0.3F) };
    return lp_rgb_scale(balance, 1 / lp_luminance(balance));
}

lp_exposure lp_choose_exposure(const lp_stage *stage, const lp_probes *probes, const lp_moment *m,
                               const lp_rgb *direct, const lp_rgb *lux)
{
    metering found = meter(probes, m, direct, lux);
    double global = lp_sky_global_lux(&m->outdoors.sky);
    if (stage->options->illuminance) found.key *= LP_PI / 0.3;
    double key = lp_max(found.key > 0 ? found.key : 0.2 * global / LP_PI, DIMMEST);
    lp_exposure e = {
        (float)(lp_min(USUAL_GREY * pow(key / USUAL_LUMINANCE, ADAPTS), 0.32) / key), { 1, 1, 1 }, 1, 0, 1, 0
    };
    if (lp_is_set(stage->options->exposure)) {
        e.scale = (float)exp2(stage->options->exposure) * LP_SCALE_AT_ZERO;
    } else if (!stage->options->illuminance) {
        e.balance = balance_for(found.light);
        e.outdoors = (float)(1 / (1 + e.scale * global / LP_PI / IN_THE_OPEN));
        e.sky_lux = (float)m->outdoors.sky.diffuse_horizontal_lux;
        e.sunny = (float)(global / (e.sky_lux + 1e-9));
    }
    e.cap = (float)lp_min(CAP, 0.15 * found.key * e.scale);
    return e;
}

float lp_adaptation(const lp_exposure *e, float daylight)
{
    if (e->sky_lux == 0) return 1;
    float open = fminf(daylight / e->sky_lux, 1), white = daylight * e->scale / (float)LP_PI;
    return 1 / (1 + white * (1 + (e->sunny - 1) * open) / CEILING);
}

// Straight through the shadows, with a long shoulder.
static float curve(float x)
{
    float u = fminf(x * (1 + 0.6F * x), 1e9F);
    return u / (1 + u);
}

lp_rgb lp_tone(const lp_exposure *e, lp_rgb luminance)
{
    lp_rgb c = lp_rgb_scale(lp_rgb_times(luminance, e->balance), e->scale);
    // What is far too bright goes white, whatever its colour.
    float spill = 0.02F * lp_luminance(c) * curve(0.2F * lp_luminance(c));
    return (lp_rgb){ curve(c.r + spill), curve(c.g + spill), curve(c.b + spill) };
}
