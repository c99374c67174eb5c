// Meters a picture, and takes its light to the screen.
#include "light/tone.h"
#include "solve/picture/lighting.h"

// The geometric mean of what is not dark beside the plain mean. What is under open sky counts for little.
static lp_metering meter(const lp_probes *probes, const lp_moment *m, const lp_rgb *direct, const lp_rgb *lux)
{
    lp_metering found = { 0 };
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

lp_exposure lp_choose_exposure(const lp_stage *stage, const lp_probes *probes, const lp_moment *m,
                               const lp_rgb *direct, const lp_rgb *lux)
{
    lp_metering found = meter(probes, m, direct, lux);
    if (stage->options->illuminance) found.key *= LP_PI / 0.3;
    return lp_expose(found, m, stage->options->exposure, stage->options->illuminance);
}

float lp_adaptation(const lp_exposure *e, float daylight)
{
    return lp_adapted(daylight, e->scale, e->sky_lux, e->sunny);
}

lp_rgb lp_tone(const lp_exposure *e, lp_rgb luminance)
{
    const lp_rgb c = lp_rgb_scale(lp_rgb_times(luminance, e->balance), e->scale);
    const lp_wide3 shown = lp_toned(lp_triple(c.r, c.g, c.b));
    return (lp_rgb){ shown.x, shown.y, shown.z };
}
