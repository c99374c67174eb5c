// The light at a point.
#include "lightmap/baked.h"

#define USUAL_REACH 2048.0
#define WALK_REACH 8192.0
#define BAKE_REACH 50.0

// Under an unlit face, a smooth query takes a lit one that is within this much further.
#define FURTHER 8.0

#define ROOT_HALF 0.70710678F

static const lp_light_sample nothing = { LP_FOUND_NOTHING, 0, 0, 0, { 0, ROOT_HALF, ROOT_HALF }, -1, 0 };

static inline lp_light_sample black_on(const lp_chart *chart, int32_t face, double drop)
{
    if (!chart->lit)
        return (lp_light_sample){ LP_FOUND_UNLIT, 0, 0, 0, { 0, ROOT_HALF, -ROOT_HALF }, face, (float)drop };
    return (lp_light_sample){ LP_FOUND_LIT, 0, 0, 0, { ROOT_HALF, 0, ROOT_HALF }, face, (float)drop };
}

// A luxel past the end of them all is black.
static inline lp_rgb luxel_of(const lp_world *w, const lp_grid *grid, int32_t width, int32_t x, int32_t y)
{
    uint64_t index = grid->first_luxel + (uint64_t)y * (uint64_t)width + (uint64_t)x;
    return lp_luxel_light(index < w->luxel_count ? w->luxels[index] : 0);
}

static lp_rgb luxel_between(const lp_world *w, const lp_chart *chart, const lp_grid *grid, const int32_t at[2])
{
    float across, down;
    int32_t x = lp_grid_before(chart->size[0], grid->skip, at[0], &across),
            y = lp_grid_before(chart->size[1], grid->skip, at[1], &down),
            width = lp_grid_side(chart->size[0], grid->skip);
    lp_rgb sum = { 0 };
    for (int k = 0; k < 4; k++) {
        float weight = (k & 1 ? across : 1 - across) * (k & 2 ? down : 1 - down);
        if (weight > 0)
            lp_rgb_add(&sum, lp_rgb_scale(luxel_of(w, grid, width, x + (k & 1), y + (k >> 1)), weight));
    }
    return sum;
}

static inline void add_luxel(const lp_world *w, const lp_chart *chart, const int32_t at[2], float weight,
                             lp_styles styles, lp_light_sample *sum)
{
    for (uint32_t k = 0; k < chart->grid_count; k++) {
        const lp_grid *grid = &w->grids.items[chart->first_grid + k];
        lp_sample_add(
            sum, grid->skip ? luxel_between(w, chart, grid, at) : luxel_of(w, grid, chart->size[0], at[0], at[1]),
            weight, lp_style_of(w, styles, grid->style));
    }
}

// In luxels from the first, and within the chart; also for a place that is not a number.
static inline double luxels_along(const lp_chart *chart, int axis, double place)
{
    double luxels = (place - chart->least[axis]) / (1 << chart->shift), last = chart->size[axis] - 1;
    luxels = luxels > 0 ? luxels : 0;
    return luxels < last ? luxels : last;
}

// A bake takes the nearest luxel, and a map the one before. The games' walk cuts s and t to whole numbers first,
// toward zero, and takes 255 for normal.
typedef enum rounding { DOWN, AS_WALKED, NEAREST } rounding;

static inline lp_light_sample take_luxel(const lp_world *w, int32_t face, lp_vec3 p, double drop, rounding how,
                                         lp_styles styles)
{
    const lp_chart *chart = &w->charts[face];
    lp_light_sample sum = black_on(chart, face, drop);
    int32_t at[2];
    for (int axis = 0; axis < 2; axis++) {
        double place = lp_chart_place(chart, axis, p);
        if (how == NEAREST) place += 0.5;
        at[axis] =
            (int32_t)luxels_along(chart, axis, how == AS_WALKED && fabs(place) < 1e9 ? (int32_t)place : place);
    }
    add_luxel(w, chart, at, how == AS_WALKED ? 1 / 255.0F : 1 / LP_NORMAL_SCALE, styles, &sum);
    return sum;
}

static inline lp_light_sample look_down(const lp_world *w, lp_vec3 p, double reach, rounding how, lp_styles styles)
{
    double height;
    const lp_ledge *ledge =
        lp_columns_find(how == AS_WALKED ? &w->crossings : &w->floors, p, reach, false, &height);
    return ledge ? take_luxel(w, ledge->face, (lp_vec3){ p.x, p.y, height }, p.z - height, how, styles) : nothing;
}

static lp_light_sample blend_below(const lp_world *world, lp_vec3 point, double reach, lp_styles styles)
{
    double height, lower;
    const lp_ledge *ledge = lp_columns_find(&world->floors, point, reach, false, &height);
    if (!ledge) return nothing;
    const lp_ledge *lit =
        ledge->lit ? NULL : lp_columns_find(&world->floors, point, point.z - height + FURTHER, true, &lower);
    if (lit) {
        ledge = lit;
        height = lower;
    }
    const lp_chart *chart = &world->fine_charts[ledge->face];
    lp_light_sample sum = black_on(chart, ledge->face, point.z - height);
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

static lp_vec3 into_bake(const lp_world *w, lp_vec3 p)
{
    return lp_to_chart_frame(lp_sub3(p, w->bake->head.origin));
}

static double reach_in_bake(double reach)
{
    return (reach == LP_UNSET ? BAKE_REACH : reach) * LP_CHART_UNITS;
}

static lp_light_sample out_of_bake(lp_light_sample s)
{
    return (lp_light_sample){ s.found, s.r, s.g, s.b, { 0, 1, 0 }, s.face, s.drop / (float)LP_CHART_UNITS };
}

lp_light_sample lp_world_on_face(const lp_world *world, int face, lp_vec3 point, lp_styles styles)
{
    if (face < 0 || face >= world->facts.face_count) return nothing;
    return world->bake ? out_of_bake(take_luxel(world, face, into_bake(world, point), 0, NEAREST, styles))
                       : take_luxel(world, face, point, 0, DOWN, styles);
}

lp_light_sample lp_world_at(const lp_world *world, lp_vec3 point, double reach, lp_styles styles)
{
    return world->bake
               ? out_of_bake(look_down(world, into_bake(world, point), reach_in_bake(reach), NEAREST, styles))
               : look_down(world, point, reach == LP_UNSET ? USUAL_REACH : reach, DOWN, styles);
}

lp_light_sample lp_world_point(const lp_world *world, lp_vec3 point, double reach, lp_styles styles)
{
    return world->bake ? lp_world_at(world, point, reach, styles)
                       : look_down(world, point, reach == LP_UNSET ? WALK_REACH : reach, AS_WALKED, styles);
}

lp_light_sample lp_world_smooth(const lp_world *world, lp_vec3 point, double reach, lp_styles styles)
{
    return world->bake ? out_of_bake(blend_below(world, into_bake(world, point), reach_in_bake(reach), styles))
                       : blend_below(world, point, reach == LP_UNSET ? USUAL_REACH : reach, styles);
}

void lp_world_probe(const lp_world *world, const lp_probing *how, const lp_vec3 *points, int count,
                    lp_light_sample *out)
{
    for (int i = 0; i < count; i++)
        out[i] = how->method == LP_PROBE_VOLUME
                     ? lp_world_volume(world, points[i], how->normals ? how->normals[i] : (lp_vec3){ 0, 1, 0 },
                                       how->styles)
                     : (how->method == LP_PROBE_POINT    ? lp_world_point
                        : how->method == LP_PROBE_SMOOTH ? lp_world_smooth
                                                         : lp_world_at)(world, points[i], how->reach, how->styles);
}
