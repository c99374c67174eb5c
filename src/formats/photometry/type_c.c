// Every table becomes a whole one of type C. The frames are those of LM-63-2002, section 3: type C's horizontal
// angles run anticlockwise, and those of A and B clockwise.
#include "base/sort.h"
#include "base/vec.h"
#include "formats/photometry/reader.h"
#include "light/profile.h"

#include <string.h>

#define STEPS_IN_DEGREE 1e6 // planes closer than one are the same

static uint64_t plane_key(double c)
{
    const int64_t turn = 360 * (int64_t)STEPS_IN_DEGREE;
    return (uint64_t)((llround(c * STEPS_IN_DEGREE) % turn + turn) % turn);
}

// Each plane of the result, with the file's plane that it repeats; -1 for a dark one.
static lp_status arrange(lp_photometry *p, lp_keyed_list *list)
{
    lp_profile_def *def = &p->def;
    size_t each = (size_t)def->gamma.count;
    double *planes = LP_NEW(&p->arena, double, list->count + 1);
    double *candela = LP_NEW(&p->arena, double, (list->count + 1) * each);
    if (p->arena.failed || !list->items || !lp_sort(&p->arena, list->items, list->count))
        return LP_OUT_OF_MEMORY(p->error);
    int first = list->items->key > 0, count = first;
    LP_EACH (const lp_keyed, plane, *list) {
        if (plane > list->items && plane->key == plane[-1].key) continue;
        if (plane->value >= 0)
            memcpy(candela + count * each, def->candela.values + plane->value * each, each * sizeof *candela);
        planes[count++] = (double)plane->key / STEPS_IN_DEGREE;
    }
    // With no plane at 0, one is put there, between the last and the first.
    for (size_t i = 0; first && i < each; i++) {
        double t = planes[1] / (planes[1] + 360 - planes[count - 1]);
        candela[i] = (1 - t) * candela[each + i] + t * candela[(count - 1) * each + i];
    }
    def->planes = (lp_values){ planes, count };
    def->candela = (lp_values){ candela, count * (int)each };
    return LP_OK;
}

lp_status lp_unfold_planes(lp_photometry *p, unsigned mirrors)
{
    lp_keyed_list list = { 0 };
    for (unsigned image = 0; image < 4; image++) {
        for (int i = 0; (image & mirrors) == image && i < p->def.planes.count; i++) {
            double c = image & LP_MIRROR_C0 ? -p->def.planes.values[i] : p->def.planes.values[i];
            LP_PUSH(&p->arena, &list, (lp_keyed){ plane_key(image & LP_MIRROR_C90 ? 180 - c : c), i });
        }
    }
    return arrange(p, &list);
}

static double last_of(lp_values list)
{
    return list.values[list.count - 1];
}

// Type A has the same upright planes as type C. It measures from the horizontal, so its beam runs along C0.
lp_status lp_from_type_a(lp_photometry *p)
{
    lp_values across = p->def.planes;
    bool mirrored = across.values[0] == 0;
    double from = mirrored ? -last_of(across) : across.values[0], to = last_of(across), edge = 0.001;
    for (int i = 0; i < p->def.gamma.count; i++) ((double *)p->def.gamma.values)[i] += 90;
    lp_keyed_list list = { 0 };
    for (int i = 0; i < across.count; i++) {
        LP_PUSH(&p->arena, &list, (lp_keyed){ plane_key(-across.values[i]), i });
        if (mirrored) LP_PUSH(&p->arena, &list, (lp_keyed){ plane_key(across.values[i]), i });
    }
    // Nothing was measured behind it, and nothing shines there.
    if (to - from < 360 - 2 * edge) {
        LP_PUSH(&p->arena, &list, (lp_keyed){ plane_key(edge - from), -1 });
        LP_PUSH(&p->arena, &list, (lp_keyed){ plane_key(-edge - to), -1 });
    }
    return arrange(p, &list);
}

// Gives the angle before it and the share of the way to the next. False if it is beyond them.
static bool locate(lp_values angles, double angle, int *before, double *t)
{
    if (angles.values[0] == 0) angle = fabs(angle); // the other side is the same
    *before = lp_min_int(lp_angle_before(angles, angle), angles.count - 2);
    *t = (angle - angles.values[*before]) / (angles.values[*before + 1] - angles.values[*before]);
    return *t > -1e-9 && *t < 1 + 1e-9;
}

// Type B's planes share a level axis, along C90. Its beam runs along the nadir, and its vertical angle rises
// toward C0.
static double type_b_at(const lp_profile_def *b, double c, double gamma)
{
    double x = sin(gamma) * cos(c), y = sin(gamma) * sin(c), z = cos(gamma), s, t;
    int row, plane;
    if (!locate(b->gamma, atan2(x, z) / LP_DEGREE, &row, &s) ||
        !locate(b->planes, asin(-y) / LP_DEGREE, &plane, &t))
        return 0;
    const double *near = b->candela.values + (size_t)plane * b->gamma.count + row, *far = near + b->gamma.count;
    return lp_max((1 - t) * ((1 - s) * near[0] + s * near[1]) + t * ((1 - s) * far[0] + s * far[1]), 0);
}

static double finest_step(lp_values angles)
{
    double finest = INFINITY;
    for (int i = 1; i < angles.count; i++) finest = lp_min(finest, angles.values[i] - angles.values[i - 1]);
    return finest;
}

// The new table has a plane every degree. Its angles are a quarter of the file's finest step apart in the beam,
// and open out to half a degree.
lp_status lp_from_type_b(lp_photometry *p)
{
    enum { PLANES = 360 };
    const lp_profile_def b = p->def;
    double finest = lp_clamp(lp_min(finest_step(b.gamma), finest_step(b.planes)) / 4, 0.01, 0.5);
    double end = b.gamma.values[0] < -90 || last_of(b.gamma) > 90 ? 180 : 90, gamma = 0;
    lp_numbers angles = { 0 };
    while (gamma < end - finest / 2) {
        LP_PUSH(&p->arena, &angles, gamma);
        gamma += lp_clamp(gamma / 60, finest, 0.5);
    }
    LP_PUSH(&p->arena, &angles, end);
    double *planes = LP_NEW(&p->arena, double, PLANES), *candela = LP_NEW(&p->arena, double, PLANES *angles.count);
    if (p->arena.failed) return LP_OUT_OF_MEMORY(p->error);
    for (int plane = 0; plane < PLANES; plane++) {
        planes[plane] = plane * 360.0 / PLANES;
        for (int i = 0; i < angles.count; i++)
            candela[plane * angles.count + i] =
                type_b_at(&b, planes[plane] * LP_DEGREE, angles.items[i] * LP_DEGREE);
    }
    p->def.gamma = (lp_values){ angles.items, angles.count };
    p->def.planes = (lp_values){ planes, PLANES };
    p->def.candela = (lp_values){ candela, PLANES * angles.count };
    return LP_OK;
}
