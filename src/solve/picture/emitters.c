// What the lamps look like: a ball, a flat face, or a thin rod. They stop no light, so they have a tree of their
// own.
#include "light/beam.h"
#include "solve/picture/stage.h"

// A strip's half width, in metres.
#define ROD 0.005F

enum { AROUND = 16, BANDS = 8 };

typedef LP_ARRAY(lp_float3) corners;

static bool is_flat(const lp_lamp *lamp)
{
    return lamp->half_width * lamp->half_height > 0;
}

static bool is_rod(const lp_lamp *lamp)
{
    return !is_flat(lamp) && lamp->half_width + lamp->half_height > 0;
}

// A place on the lamp, by band and by step around.
static lp_float3 place_on(const lp_stage *stage, const lp_lamp *lamp, int band, int step)
{
    double around = 2 * LP_PI * (step + 0.5) / AROUND, c = cos(around), s = sin(around);
    if (is_flat(lamp)) {
        // The square's rim, which lp_lamp_place takes to the circle of a round one.
        c = cos(around - LP_PI / AROUND), s = sin(around - LP_PI / AROUND);
        double out = band / lp_max(fabs(c), fabs(s));
        return lp_lamp_place(&stage->job.sources, lamp, (float)(out * c), (float)(out * s));
    }
    lp_vec3 centre = lp_widen(lamp->emitter.position);
    if (is_rod(lamp)) {
        lp_vec3 axis = lp_widen(lamp->half_width > 0 ? lamp->right : lamp->up);
        lp_vec3 side = lp_unit3(lp_cross3(axis, fabs(axis.y) < 0.9 ? (lp_vec3){ 0, 1, 0 } : (lp_vec3){ 1, 0, 0 }));
        centre = lp_along3(centre, axis, (2 * band - 1.0) * (lamp->half_width + lamp->half_height));
        return lp_narrow(lp_along3(lp_along3(centre, side, ROD * c), lp_cross3(axis, side), ROD * s));
    }
    double down = LP_PI * band / BANDS;
    return lp_narrow(
        lp_along3(centre, (lp_vec3){ sin(down) * c, cos(down), sin(down) * s }, 1.015 * lamp->light->radius));
}

static void add_quads(lp_stage *stage, int32_t index, corners *all)
{
    const lp_lamp *lamp = &stage->job.sources.lamps.items[index];
    int bands = is_flat(lamp) || is_rod(lamp) ? 1 : lamp->light->radius > 0 ? BANDS : 0;
    for (int i = 0; i < bands * AROUND; i++) {
        for (int k = 0; k < 4; k++)
            LP_PUSH(&stage->job.arena, all, place_on(stage, lamp, i / AROUND + (k >> 1), i + (k == 1 || k == 2)));
        LP_PUSH(&stage->job.arena, &stage->emitter_lamps, index);
    }
}

bool lp_stage_add_emitters(lp_stage *stage)
{
    lp_arena *arena = &stage->job.arena;
    corners all = { 0 };
    for (int32_t i = 0; i < stage->job.sources.lamps.count; i++) add_quads(stage, i, &all);
    if (all.count == 0 || arena->failed) return !arena->failed;
    stage->emitters = lp_tracer_quads(&stage->job.tracer, all.items, all.count / 4);
    lp_arena_release(arena, all.items);
    return stage->emitters;
}

lp_rgb lp_emitter_luminance(const lp_lamp *lamp, lp_float3 from, lp_float3 way)
{
    const lp_emitter *e = &lamp->emitter;
    lp_vec3 out = lp_scale3(lp_widen(way), -1);
    float area = (float)(LP_PI * lamp->light->radius * lamp->light->radius);
    if (is_flat(lamp)) {
        lp_float3 normal = lp_narrow(lp_cross3(lp_widen(lamp->right), lp_widen(lamp->up)));
        float cosine = lp_inner3(normal, way),
              distance = lp_inner3(lp_step3(e->position, from, -1), normal) / cosine;
        if (!lp_lamp_lets_out(lamp, lp_step3(from, way, distance), lp_narrow(out))) return (lp_rgb){ 0 };
        area =
            (lamp->round ? (float)LP_PI : 4) * lamp->half_width * lamp->half_height * fmaxf(fabsf(cosine), 0.01F);
    } else if (is_rod(lamp)) {
        float along = lp_inner3(lamp->half_width > 0 ? lamp->right : lamp->up, way);
        area = 4 * ROD * (lamp->half_width + lamp->half_height) * sqrtf(fmaxf(1 - along * along, 0.01F));
    }
    // The two faces of a two-sided panel are two lamps, and a ray meets the nearer first.
    float versine = 1 + lp_inner3(e->axis, way);
    float candela = lp_beam_peak(e->exponent) * lp_beam_shape(fmaxf(versine, 0), e->exponent) *
                    (float)lp_lamp_shape_toward(lamp, out);
    return lp_rgb_scale(e->lumens, candela / area);
}
