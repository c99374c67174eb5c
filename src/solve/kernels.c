// Compiled once for each instruction set.
#include "light/beam.h"
#include "solve/embree.h"
#include "solve/wave.h"

#define PASTE(a, b) a##b
#define WITH_LANES(name, lanes) PASTE(name, lanes)

static lp_wide3 load3(const lp_column3 *column, int i)
{
    return (lp_wide3){ lp_load(column->x + i), lp_load(column->y + i), lp_load(column->z + i) };
}

// Embree's one ray has the same fields as its packets, but not as arrays.
#if LP_LANES == 1
typedef struct RTCRayHit packet;
#define FIELD(name) (&(name))
#else
typedef struct WITH_LANES(RTCRayHit, LP_LANES) packet;
#define FIELD(name) (name)
#endif

// Traces the lanes from i on that have a `reach` above 0.
static void trace(RTCScene scene, lp_query *query, lp_wave *wave, int i, lp_wide3 direction, lp_wide reach)
{
    _Alignas(64) int valid[LP_LANES];
    packet p;
    lp_wide3 origin = load3(&wave->origin, i);
    lp_store(FIELD(p.ray.org_x), origin.x);
    lp_store(FIELD(p.ray.org_y), origin.y);
    lp_store(FIELD(p.ray.org_z), origin.z);
    lp_store(FIELD(p.ray.dir_x), direction.x);
    lp_store(FIELD(p.ray.dir_y), direction.y);
    lp_store(FIELD(p.ray.dir_z), direction.z);
    lp_store(FIELD(p.ray.tnear), lp_all(0));
    lp_store(FIELD(p.ray.time), lp_all(0));
    lp_store(FIELD(p.ray.tfar), reach);
    lp_store(FIELD(p.hit.u), lp_all(0));
    lp_store(FIELD(p.hit.v), lp_all(0));
    for (int k = 0; k < LP_LANES; k++) {
        valid[k] = -((i + k < wave->count) & (FIELD(p.ray.tfar)[k] > 0));
        FIELD(p.ray.mask)[k] = FIELD(p.hit.primID)[k] = FIELD(p.hit.geomID)[k] = RTC_INVALID_GEOMETRY_ID;
        FIELD(p.ray.flags)[k] = 0;
    }
#if LP_LANES == 1
    if (valid[0]) LP_INTERSECT_ONE(scene, query, &p);
#else
    LP_INTERSECT_PACKET(WITH_LANES(rtcIntersect, LP_LANES), valid, scene, query, &p);
#endif
    lp_store(wave->direction.x + i, direction.x);
    lp_store(wave->direction.y + i, direction.y);
    lp_store(wave->direction.z + i, direction.z);
    lp_store(wave->distance + i, lp_load(FIELD(p.ray.tfar)));
    lp_store(wave->u + i, lp_load(FIELD(p.hit.u)));
    lp_store(wave->v + i, lp_load(FIELD(p.hit.v)));
    memcpy(wave->face + i, FIELD(p.hit.primID), LP_LANES * sizeof(int32_t));
}

static void scatter(void *scene, lp_wave *wave, bool coherent)
{
    lp_query query;
    lp_query_start(&query, coherent);
    for (int i = 0; i < wave->count; i += LP_LANES) {
        // Spare lanes hold old results, which may be anything that a hit can be.
        lp_wide share = lp_least(lp_greatest(lp_load(wave->u + i), lp_all(0)), lp_all(0.9999999F));
        lp_wide n = lp_load(wave->exponent + i), versine = lp_beam_cone(share, n);
        lp_store(wave->strength + i, lp_beam_peak(n) * lp_beam_shape(versine, n));
        trace(scene, &query, wave, i, lp_around(load3(&wave->direction, i), versine, lp_load(wave->v + i)),
              lp_all(1e30F));
    }
}

static void connect(void *scene, lp_links *links)
{
    lp_wave *wave = &links->wave;
    lp_query query;
    lp_query_start(&query, false);
    for (int i = 0; i < wave->count; i += LP_LANES) {
        lp_wide3 offset = lp_sum(load3(&links->emitter, i), lp_times(load3(&wave->origin, i), lp_all(-1)));
        // A tenth of a millimetre, so that a sensor on a lamp reads a number.
        lp_wide distance2 = lp_greatest(lp_inner(offset, offset), lp_all(1e-8F)), distance = lp_root(distance2);
        lp_wide3 toward = lp_times(offset, 1.0F / distance);
        lp_wide lux = lp_beam_lux(toward, distance2, load3(&links->normal, i), load3(&links->axis, i),
                                  lp_load(wave->exponent + i));
        lp_store(wave->strength + i, lux);
        trace(scene, &query, wave, i, toward, lp_select(lp_less(lp_all(0), lux), distance, lp_all(0)));
    }
}

const lp_kernels WITH_LANES(lp_kernels_, LP_LANES) = { LP_LANES, scatter, connect };
