// Compiled once for each instruction set.
#include "base/widths.h"
#include "light/beam.h"
#include "light/rect.h"
#include "sky/luminance.h"
#include "solve/embree.h"
#include "solve/wave.h"

static lp_wide3 load3(const lp_column3 *column, int i)
{
    return (lp_wide3){ lp_load(column->x + i), lp_load(column->y + i), lp_load(column->z + i) };
}

static void store3(lp_column3 *column, int i, lp_wide3 value)
{
    lp_store(column->x + i, value.x);
    lp_store(column->y + i, value.y);
    lp_store(column->z + i, value.z);
}

// Embree's one ray has the same fields as its packets, but not as arrays.
#if LP_LANES == 1
typedef struct RTCRayHit packet;
#define FIELD(name) (&(name))
#else
typedef struct LP_JOIN(RTCRayHit, LP_LANES) packet;
#define FIELD(name) (name)
#endif

// Traces the lanes from i on that have a `reach` above 0. It must be inlined: after a call that passes wide
// registers GCC leaves their upper halves dirty, and all scalar code then runs at as little as a third of its
// speed.
LP_KERNEL void intersect(RTCScene scene, lp_query *query, const lp_wave *wave, int i, lp_wide3 direction,
                         lp_wide reach, packet *p)
{
    _Alignas(64) int valid[LP_LANES];
    lp_wide3 origin = load3(&wave->origin, i);
    lp_store(FIELD(p->ray.org_x), origin.x);
    lp_store(FIELD(p->ray.org_y), origin.y);
    lp_store(FIELD(p->ray.org_z), origin.z);
    lp_store(FIELD(p->ray.dir_x), direction.x);
    lp_store(FIELD(p->ray.dir_y), direction.y);
    lp_store(FIELD(p->ray.dir_z), direction.z);
    lp_store(FIELD(p->ray.tnear), lp_all(0));
    lp_store(FIELD(p->ray.time), lp_all(0));
    lp_store(FIELD(p->ray.tfar), reach);
    lp_store(FIELD(p->hit.u), lp_all(0));
    lp_store(FIELD(p->hit.v), lp_all(0));
    for (int k = 0; k < LP_LANES; k++) {
        valid[k] = -((i + k < wave->count) & (FIELD(p->ray.tfar)[k] > 0));
        FIELD(p->ray.mask)[k] = FIELD(p->hit.primID)[k] = FIELD(p->hit.geomID)[k] = RTC_INVALID_GEOMETRY_ID;
        FIELD(p->ray.flags)[k] = 0;
    }
#if LP_LANES == 1
    if (valid[0]) LP_INTERSECT_ONE(scene, query, p);
#else
    LP_INTERSECT_PACKET(LP_JOIN(rtcIntersect, LP_LANES), valid, scene, query, p);
#endif
}

LP_KERNEL void trace(RTCScene scene, lp_query *query, lp_wave *wave, int i, lp_wide3 direction, lp_wide reach)
{
    packet p;
    intersect(scene, query, wave, i, direction, reach, &p);
    store3(&wave->direction, i, direction);
    lp_store(wave->distance + i, lp_load(FIELD(p.ray.tfar)));
    lp_store(wave->u + i, lp_load(FIELD(p.hit.u)));
    lp_store(wave->v + i, lp_load(FIELD(p.hit.v)));
    memcpy(wave->face + i, FIELD(p.hit.primID), LP_LANES * sizeof(int32_t));
}

static void meets(void *scene, const lp_wave *wave, int32_t *faces)
{
    lp_query query;
    lp_query_start(&query, false);
    for (int i = 0; i < wave->count; i += LP_LANES) {
        packet p;
        intersect(scene, &query, wave, i, load3(&wave->direction, i), lp_load(wave->distance + i), &p);
        memcpy(faces + i, FIELD(p.hit.primID), LP_LANES * sizeof(int32_t));
    }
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

static void shoot(void *scene, lp_wave *wave, bool coherent)
{
    lp_query query;
    lp_query_start(&query, coherent);
    for (int i = 0; i < wave->count; i += LP_LANES)
        trace(scene, &query, wave, i, load3(&wave->direction, i), lp_all(1e30F));
}

// A tenth of a millimetre at least, so that a sensor on a lamp reads a number.
static lp_wide distance2_of(lp_wide3 offset)
{
    return lp_greatest(lp_inner(offset, offset), lp_all(1e-8F));
}

static void shine(lp_links *links)
{
    lp_wave *wave = &links->wave;
    for (int i = 0; i < wave->count; i += LP_LANES) {
        lp_wide3 offset = lp_difference(load3(&links->emitter, i), load3(&wave->origin, i));
        lp_wide distance2 = distance2_of(offset);
        lp_store(wave->strength + i,
                 lp_beam_lux(lp_times(offset, 1.0F / lp_root(distance2)), distance2, load3(&links->normal, i),
                             load3(&links->axis, i), lp_load(wave->exponent + i)));
    }
}

LP_KERNEL lp_span open_part(lp_panel_links *p, int axis, int i, lp_wide place, lp_wide height)
{
    lp_span open = lp_door_span(lp_load(p->half[axis] + i), lp_load(p->door_spread + i),
                                lp_load(p->door_depth + i), place, height);
    open = (lp_span){ lp_greatest(open.low, lp_load(p->low[axis] + i)),
                      lp_least(open.high, lp_load(p->high[axis] + i)) };
    lp_store(p->low[axis] + i, open.low);
    lp_store(p->high[axis] + i, open.high);
    return open;
}

// Leans a number from 0 to 1 toward the end of a span that gives more light, so that the chance of a clear ray is
// the share of the light that is seen. `slope` is that of the logarithm of the light, for each metre.
LP_KERNEL lp_wide place_in_span(lp_span span, lp_wide u, lp_wide slope)
{
    lp_wide length = span.high - span.low,
            lean = lp_greatest(lp_least(0.5F * slope * length, lp_all(1)), lp_all(-1));
    return span.low + length * (u + lean * u * (1.0F - u));
}

// The light from a place goes as its height over the receiver's horizon, over the fourth power of its distance. A
// place under the receiver's horizon would be hidden by its own surface, so it moves toward the cell's highest
// corner, to a third of the way from the horizon.
LP_KERNEL lp_wide3 place_in_cell(lp_span x, lp_span y, lp_wide u, lp_wide v, lp_wide3 receiver, lp_wide3 normal)
{
    lp_wide zero = lp_all(0);
    lp_wide3 middle = { 0.5F * (x.low + x.high) - receiver.x, 0.5F * (y.low + y.high) - receiver.y, -receiver.z };
    lp_wide rising = 1.0F / lp_greatest(lp_inner(middle, normal), lp_all(1e-6F)),
            falling = 4.0F / distance2_of(middle);
    lp_wide3 place = { place_in_span(x, u, rising * normal.x - falling * middle.x),
                       place_in_span(y, v, rising * normal.y - falling * middle.y), zero };
    lp_wide3 top = { lp_select(lp_less(normal.x, zero), x.low, x.high),
                     lp_select(lp_less(normal.y, zero), y.low, y.high), zero };
    lp_wide depth = lp_inner(lp_difference(receiver, place), normal),
            rise = lp_inner(lp_difference(top, place), normal);
    lp_wide share = lp_least((2.0F * depth + rise) / (3.0F * rise + 1e-20F), lp_all(1));
    return lp_sum(place, lp_times(lp_difference(top, place), lp_select(lp_less(depth, zero), zero, share)));
}

// As lp_lamp_place has it.
LP_KERNEL lp_wide in_from_edge(lp_wide place, lp_wide half, float clearance)
{
    lp_wide most = lp_greatest(half - 2 * clearance, lp_all(0));
    return lp_greatest(lp_least(place, most), -most);
}

static void shine_panels(lp_panel_links *p)
{
    lp_links *links = &p->links;
    lp_wave *wave = &links->wave;
    for (int i = 0; i < wave->count; i += LP_LANES) {
        lp_wide3 centre = load3(&links->emitter, i), front = load3(&links->axis, i), right = load3(&p->right, i);
        lp_wide3 up = lp_outer(front, right), offset = lp_difference(load3(&wave->origin, i), centre),
                 n = load3(&links->normal, i);
        lp_wide3 receiver = { lp_inner(offset, right), lp_inner(offset, up), lp_inner(offset, front) };
        lp_wide3 normal = { lp_inner(n, right), lp_inner(n, up), lp_inner(n, front) };
        lp_span x = open_part(p, 0, i, receiver.x, receiver.z), y = open_part(p, 1, i, receiver.y, receiver.z);
        lp_store(wave->strength + i, lp_form_factor(x, y, receiver, normal));
        lp_wide3 place = place_in_cell(x, y, lp_load(wave->u + i), lp_load(wave->v + i), receiver, normal);
        place.x = in_from_edge(place.x, lp_load(p->half[0] + i), p->clearance);
        place.y = in_from_edge(place.y, lp_load(p->half[1] + i), p->clearance);
        lp_wide3 from_centre =
            lp_sum(lp_sum(lp_times(right, place.x), lp_times(up, place.y)), lp_times(front, lp_all(p->clearance)));
        store3(&links->emitter, i, lp_sum(centre, from_centre));
    }
}

static void find_ranges(const float *radiance, const float *half_width, const float *half_height, float *ranges,
                        int count)
{
    for (int i = 0; i < count; i += LP_LANES)
        lp_store(ranges + i,
                 lp_default_range(lp_load(radiance + i), lp_load(half_width + i), lp_load(half_height + i)));
}

static void shadow(void *scene, lp_links *links, bool coherent)
{
    lp_wave *wave = &links->wave;
    lp_query query;
    lp_query_start(&query, coherent);
    for (int i = 0; i < wave->count; i += LP_LANES) {
        lp_wide3 offset = lp_difference(load3(&links->emitter, i), load3(&wave->origin, i));
        lp_wide distance = lp_root(distance2_of(offset));
        trace(scene, &query, wave, i, lp_times(offset, 1.0F / distance),
              lp_select(lp_less(lp_all(0), lp_load(wave->strength + i)), distance, lp_all(0)));
    }
}

static void paint_sky(const lp_column3 *ways, int count, const lp_sky *sky, float *out)
{
    lp_wide3 sun = { lp_all((float)sky->sun.x), lp_all((float)sky->sun.y), lp_all((float)sky->sun.z) };
    for (int i = 0; i < count; i += LP_LANES) {
        lp_wide3 way = load3(ways, i);
        lp_store(out + i, lp_sky_gradation(way.y, (float)sky->a, (float)sky->b, (float)sky->slope) *
                              lp_sky_scattering(lp_inner(way, sun), (float)sky->base, (float)sky->c, (float)sky->d,
                                                (float)sky->e));
    }
}

enum { PARTS = LP_ROW / LP_LANES };

// Odd and even terms have their own sums, so that neither waits for the other.
static void work_sums(lp_row *rows, const lp_sums *sums)
{
    for (int32_t s = sums->count - 1; s >= 0; s--) {
        const lp_term *t = sums->terms + (s ? sums->rows[s - 1].end : 0), *end = sums->terms + sums->rows[s].end;
        float *target = rows[sums->rows[s].target];
        lp_wide even[PARTS], odd[PARTS];
        for (int k = 0; k < PARTS; k++) {
            even[k] = lp_load(target + k * LP_LANES);
            odd[k] = (end - t) % 2 ? t->weight * lp_load(rows[t->row] + k * LP_LANES) : lp_all(0);
        }
        for (t += (end - t) % 2; t < end; t += 2) {
            for (int k = 0; k < PARTS; k++) {
                even[k] += t[0].weight * lp_load(rows[t[0].row] + k * LP_LANES);
                odd[k] += t[1].weight * lp_load(rows[t[1].row] + k * LP_LANES);
            }
        }
        for (int k = 0; k < PARTS; k++) lp_store(target + k * LP_LANES, even[k] + odd[k]);
    }
}

// A window sees half of the sky at most, so the rows of zeros are left out.
static void weigh_rows(lp_row *rows, int count, const float *weights, int moments, lp_row *out)
{
    int used[LP_WAVE], used_count = 0;
    for (int i = 0; i < count; i++) {
        bool any = false;
        for (int r = 0; r < LP_ROW; r++) any |= rows[i][r] != 0;
        used[used_count] = i;
        used_count += any;
    }
    for (int first = 0; first < moments; first += LP_MOMENTS_TOGETHER, weights += LP_MOMENTS_TOGETHER * count) {
        for (int lane = 0; lane < LP_ROW; lane += LP_LANES) {
            lp_wide sums[LP_MOMENTS_TOGETHER] = { 0 };
            for (int i = 0; i < used_count; i++) {
                lp_wide row = lp_load(rows[used[i]] + lane);
                for (int m = 0; m < LP_MOMENTS_TOGETHER; m++) sums[m] += weights[m * count + used[i]] * row;
            }
            for (int m = 0; m < LP_MOMENTS_TOGETHER; m++) lp_store(out[first + m] + lane, sums[m]);
        }
    }
}

const lp_kernels LP_JOIN(lp_kernels_, LP_LANES) = { LP_LANES,  scatter,      shoot,       meets,
                                                    shine,     shine_panels, find_ranges, shadow,
                                                    paint_sky, work_sums,    weigh_rows };
