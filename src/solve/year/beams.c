// The sun's beam at each spot, in each hour.
#include "solve/year/year.h"

// Most rays meet a wall, so they all go once in bulk, and only the rest are given to the scouts.
static void sift(const lp_year *year, lp_wave *wave, int32_t first, int count, lp_scouts *scouts)
{
    const lp_tracer *tracer = &year->job.tracer;
    tracer->kernels->shoot(tracer->scene, wave, true);
    for (int i = 0; i < wave->count; i++) {
        if (wave->face[i] >= 0 && !lp_is_pane(tracer, wave->face[i])) continue;
        int r = i % LP_ROW;
        lp_float3 sun = lp_column_get(&wave->direction, i);
        float cosine = r < count ? (float)lp_dot3(lp_widen(year->spots.normals[first + r]), lp_widen(sun)) : 0;
        if (cosine > 0)
            lp_look_at_sun(scouts, (lp_errand){ year->spots.places[first + r], { cosine, cosine, cosine }, r, -1 },
                           sun, wave->tag[i - r], LP_ANY_ROUTE);
    }
    wave->count = 0;
}

void lp_look_all_year(const lp_year *year, int32_t first, int count, bool glaring, lp_scouts *scouts)
{
    const lp_almanac *a = &year->almanac;
    lp_wave wave = { 0 };
    for (int i = 0; i < LP_WAVE; i++)
        lp_column_set(&wave.origin, i, year->spots.places[first + lp_min_int(i % LP_ROW, count - 1)]);
    for (int32_t i = 0; i < a->moments.count; i++) {
        const lp_instant *m = &a->moments.items[i];
        if (glaring ? !m->in_use || m->beam <= LP_GLARING : !m->sun_up && m->beam == 0) continue;
        lp_float3 sun = m->sun;
        wave.tag[wave.count] = i;
        for (int r = 0; r < LP_ROW; r++) lp_column_set(&wave.direction, wave.count + r, sun);
        if ((wave.count += LP_ROW) == LP_WAVE) sift(year, &wave, first, count, scouts);
    }
    sift(year, &wave, first, count, scouts);
    lp_flush_scouts(scouts);
}
