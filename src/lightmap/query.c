// The light at a point.
#include "lightmap/world.h"

#include <string.h>

#define USUAL_REACH 2048.0
#define WALK_REACH 8192.0

// Under an unlit face, a smooth query takes a lit one that is within this much further.
#define FURTHER 8.0

#define ROOT_HALF 0.70710678F

static const lp_light_sample nothing = { LP_FOUND_NOTHING, 0, 0, 0, { 0, ROOT_HALF, ROOT_HALF }, -1, 0 };

static inline lp_light_sample black_on(const lp_chart *chart, int32_t face, double drop)
{
    if (chart->layer_count == 0)
        return (lp_light_sample){ LP_FOUND_UNLIT, 0, 0, 0, { 0, ROOT_HALF, -ROOT_HALF }, face, (float)drop };
    return (lp_light_sample){ LP_FOUND_LIT, 0, 0, 0, { ROOT_HALF, 0, ROOT_HALF }, face, (float)drop };
}

// A luxel past the end of them all is black.
static inline void add_luxel(const lp_world *w, const lp_chart *chart, const int32_t at[2], float weight,
                             lp_styles styles, lp_light_sample *sum)
{
    uint64_t index = chart->first_luxel + (uint64_t)at[1] * (uint64_t)chart->size[0] + (uint64_t)at[0];
    for (uint32_t k = 0; k < chart->layer_count && index < w->luxel_count; k++) {
        int number = w->layers.items[chart->first_layer + k];
        lp_style style = number < styles.count ? styles.items[number] : (lp_style){ LP_NORMAL_SCALE, 1, 1, 1 };
        lp_luxel luxel = w->luxels[index];
        uint32_t bits = ((luxel >> 27) + 127 - LP_LUXEL_UNITY) << 23;
        float scale;
        memcpy(&scale, &bits, sizeof scale);
        scale *= style.scale * weight;
        sum->r += (float)(luxel & 511) * scale * style.r;
        sum->g += (float)(luxel >> 9 & 511) * scale * style.g;
        sum->b += (float)(luxel >> 18 & 511) * scale * style.b;
        index += (uint64_t)chart->size[0] * (uint64_t)chart->size[1];
    }
}

// In luxels from the first, and within the chart; also for a place that is not a number.
static inline double luxels_along(const lp_chart *chart, int axis, double place)
{
    double luxels = (place - chart->least[axis]) / (1 << chart->shift), last = chart->size[axis] - 1;
    luxels = luxels > 0 ? luxels : 0;
    return luxels < last ? luxels : last;
}

// The games' walk cuts s and t to whole numbers first, toward zero, and takes 255 for normal.
static inline lp_light_sample take_luxel(const lp_world *w, int32_t face, lp_vec3 p, double drop, bool walked,
                                         lp_styles styles)
{
    const lp_chart *chart = &w->charts[face];
    lp_light_sample sum = black_on(chart, face, drop);
    int32_t at[2];
    for (int axis = 0; axis < 2; axis++) {
        double place = lp_chart_place(chart, axis, p);
        at[axis] = (int32_t)luxels_along(chart, axis, walked && fabs(place) < 1e9 ? (int32_t)place : place);
    }
    add_luxel(w, chart, at, walked ? 1 / 255.0F : 1 / LP_NORMAL_SCALE, styles, &sum);
    return sum;
}

lp_light_sample lp_world_on_face(const lp_world *world, int face, lp_vec3 point, lp_styles styles)
{
    return face >= 0 && face < world->facts.face_count ? take_luxel(world, face, point, 0, false, styles)
                                                       : nothing;
}

static inline lp_light_sample look_down(const lp_world *w, lp_vec3 p, double reach, bool walked, lp_styles styles)
{
    double height;
    const lp_sheet *sheet = lp_columns_find(walked ? &w->crossings : &w->floors, p, reach, false, &height);
    return sheet ? take_luxel(w, sheet->face, (lp_vec3){ p.x, p.y, height }, p.z - height, walked, styles)
                 : nothing;
}

lp_light_sample lp_world_at(const lp_world *world, lp_vec3 point, double reach, lp_styles styles)
{
    return look_down(world, point, reach == LP_UNSET ? USUAL_REACH : reach, false, styles);
}

lp_light_sample lp_world_point(const lp_world *world, lp_vec3 point, double reach, lp_styles styles)
{
    return look_down(world, point, reach == LP_UNSET ? WALK_REACH : reach, true, styles);
}

lp_light_sample lp_world_smooth(const lp_world *world, lp_vec3 point, double reach, lp_styles styles)
{
    double height, lower;
    const lp_sheet *sheet =
        lp_columns_find(&world->floors, point, reach == LP_UNSET ? USUAL_REACH : reach, false, &height);
    if (!sheet) return nothing;
    const lp_sheet *lit =
        sheet->lit ? NULL : lp_columns_find(&world->floors, point, point.z - height + FURTHER, true, &lower);
    if (lit) {
        sheet = lit;
        height = lower;
    }
    const lp_chart *chart = &world->fine_charts[sheet->face];
    lp_light_sample sum = black_on(chart, sheet->face, point.z - height);
    double places[2];
    for (int axis = 0; axis < 2; axis++)
        places[axis] =
            luxels_along(chart, axis, lp_chart_place(chart, axis, (lp_vec3){ point.x, point.y, height }));
    for (int corner = 0; corner < 4; corner++) {
        const int32_t at[2] = { (int32_t)places[0] + (corner & 1), (int32_t)places[1] + (corner >> 1) };
        float weight = (float)((1 - fabs(places[0] - at[0])) * (1 - fabs(places[1] - at[1])));
        if (weight > 0) add_luxel(world, chart, at, weight / LP_NORMAL_SCALE, styles, &sum);
    }
    return sum;
}

void lp_world_probe(const lp_world *world, const lp_probing *how, const lp_vec3 *points, int count,
                    lp_light_sample *out)
{
    for (int i = 0; i < count; i++)
        out[i] = (how->method == LP_PROBE_POINT    ? lp_world_point
                  : how->method == LP_PROBE_SMOOTH ? lp_world_smooth
                                                   : lp_world_at)(world, points[i], how->reach, how->styles);
}
