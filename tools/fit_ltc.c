// Fits the table of linearly transformed cosines (Heitz, Dupuy, Hill and Neubelt 2016) that gives rectangles their
// highlights, and prints it as src/draw/ltc_table.c.
//
// For each roughness and view it looks for the linear map of a cosine's lobe that is most like GGX's, by Nelder
// and Mead's simplex. The misfit is the square of the difference between their roots, which keeps to the tail as
// well as the peak.
#include "base/vec.h"
#include "draw/ltc.h"
#include "light/gloss.h"

#include <stdio.h>

enum { SAMPLES = 32, UNKNOWNS = 4, ROUNDS = 160 };

// The view is toward +x, and the normal is +z.
typedef struct lobe {
    double alpha, albedo, grazing;
    lp_vec3 eye;
    double tilt; // of its mean direction
} lobe;

// A cosine about +z, scaled by e to the first two along x and y, sheared by the third, and tilted by the fourth.
typedef struct shape {
    double v[UNKNOWNS];
    double misfit;
} shape;

static lp_vec3 cosine_sample(int i, int k)
{
    const double across = sqrt((i + 0.5) / SAMPLES), turn = 2 * LP_PI * (k + 0.5 + 0.618 * i) / SAMPLES;
    return (lp_vec3){ across * cos(turn), across * sin(turn), sqrt(1 - across * across) };
}

static lp_vec3 ggx_sample(const lobe *l, int i, int k)
{
    const lp_vec3 c = cosine_sample(i, k), between = lp_unit3((lp_vec3){ l->alpha * c.x, l->alpha * c.y, c.z });
    return lp_along3(lp_scale3(l->eye, -1), between, 2 * lp_dot3(between, l->eye));
}

// With its cosine. `density` is that of ggx_sample.
static double ggx_value(const lobe *l, lp_vec3 way, double *density)
{
    const lp_vec3 between = lp_unit3(lp_add3(way, l->eye));
    const double alpha2 = l->alpha * l->alpha, spread = between.z * between.z * (alpha2 - 1) + 1;
    *density = between.z > 0 ? alpha2 * between.z / (4 * LP_PI * spread * spread * lp_dot3(between, l->eye)) : 0;
    // Its spread is taken apart, so that a narrow lobe keeps a double's digits.
    return way.z > 0 ? lp_ggx((float)alpha2, 0, (float)l->eye.z, (float)way.z) * way.z / (spread * spread) : 0;
}

static void measure(lobe *l)
{
    lp_vec3 mean = { 0 };
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        double density;
        const lp_vec3 way = ggx_sample(l, i / SAMPLES, i % SAMPLES);
        const double value = ggx_value(l, way, &density),
                     weight = density > 0 ? value / (density * SAMPLES * SAMPLES) : 0;
        l->albedo += weight;
        l->grazing += weight * lp_grazing((float)lp_dot3(lp_unit3(lp_add3(way, l->eye)), l->eye));
        mean = lp_along3(mean, way, weight);
    }
    l->tilt = atan2(mean.x, mean.z);
}

// Its rows in the plane of x and z, and its scale along y.
typedef struct matrix {
    double xx, xz, zx, zz, yy;
} matrix;

static matrix matrix_of(const lobe *l, const shape *s)
{
    const double c = cos(l->tilt + s->v[3] * l->alpha), n = sin(l->tilt + s->v[3] * l->alpha), x = exp(s->v[0]),
                 shear = s->v[2];
    return (matrix){ c * x + n * shear * x, n, c * shear * x - n * x, c, exp(s->v[1]) };
}

static matrix inverse_of(matrix m)
{
    const double area = m.xx * m.zz - m.xz * m.zx;
    return (matrix){ m.zz / area, -m.xz / area, -m.zx / area, m.xx / area, 1 / m.yy };
}

static lp_vec3 apply(matrix m, lp_vec3 v)
{
    return (lp_vec3){ m.xx * v.x + m.xz * v.z, m.yy * v.y, m.zx * v.x + m.zz * v.z };
}

static void judge(const lobe *l, shape *s)
{
    const matrix m = matrix_of(l, s), back = inverse_of(m);
    const double volume = fabs((back.xx * back.zz - back.xz * back.zx) * back.yy);
    s->misfit = 0;
    for (int i = 0; i < 2 * SAMPLES * SAMPLES; i++) {
        const int row = i / 2 / SAMPLES, column = i / 2 % SAMPLES;
        const lp_vec3 way = i % 2 ? ggx_sample(l, row, column) : lp_unit3(apply(m, cosine_sample(row, column))),
                      was = apply(back, way);
        double density;
        const double value = ggx_value(l, way, &density) / l->albedo, length2 = lp_dot3(was, was),
                     fitted = lp_max(was.z, 0) * volume / (LP_PI * length2 * length2);
        if (density + fitted > 0) s->misfit += pow(sqrt(value) - sqrt(fitted), 2) / (density + fitted);
    }
}

static shape between(const lobe *l, const shape *a, const shape *b, double share)
{
    shape s;
    for (int k = 0; k < UNKNOWNS; k++) s.v[k] = a->v[k] + share * (b->v[k] - a->v[k]);
    judge(l, &s);
    return s;
}

static shape fit(const lobe *l, shape start)
{
    shape simplex[UNKNOWNS + 1];
    for (int i = 0; i <= UNKNOWNS; i++) {
        simplex[i] = start;
        if (i < UNKNOWNS) simplex[i].v[i] += 0.1;
        judge(l, &simplex[i]);
    }
    for (int round = 0;; round++) {
        for (int i = 1; i <= UNKNOWNS; i++) {
            const shape own = simplex[i];
            int at = i;
            for (; at > 0 && simplex[at - 1].misfit > own.misfit; at--) simplex[at] = simplex[at - 1];
            simplex[at] = own;
        }
        if (round == ROUNDS) return simplex[0];
        shape middle = { { 0 }, 0 }, *worst = &simplex[UNKNOWNS];
        for (int i = 0; i < UNKNOWNS * UNKNOWNS; i++)
            middle.v[i % UNKNOWNS] += simplex[i / UNKNOWNS].v[i % UNKNOWNS] / UNKNOWNS;
        const shape mirrored = between(l, &middle, worst, -1),
                    other = between(l, &middle, worst, mirrored.misfit < simplex[0].misfit ? -2 : 0.5);
        const shape *best = other.misfit < mirrored.misfit ? &other : &mirrored;
        for (int i = 1; i <= UNKNOWNS && !(best->misfit < worst->misfit); i++)
            simplex[i] = between(l, &simplex[0], &simplex[i], 0.5);
        if (best->misfit < worst->misfit) *worst = *best;
    }
}

int main(void)
{
    puts("// Made by tools/fit_ltc.c.\n#include \"ltc.h\"\n\n// clang-format off\nconst float "
         "lp_ltc_table[LP_LTC_SIDE][LP_LTC_SIDE][LP_LTC_VALUES] = {");
    for (int row = 0; row < LP_LTC_SIDE; row++) {
        const double alpha = lp_max(pow(row / (LP_LTC_SIDE - 1.0), 2), 1e-4);
        shape s = { { log(2 * alpha), log(2 * alpha), 0, 0 }, 0 };
        (void)fputs("{", stdout);
        for (int column = 0; column < LP_LTC_SIDE; column++) {
            const double cosine = lp_max(1 - pow(column / (LP_LTC_SIDE - 1.0), 2), 0.02);
            lobe l = { alpha, .eye = { sqrt(1 - cosine * cosine), 0, cosine } };
            measure(&l);
            s = fit(&l, s);
            // Over its middle term, which leaves the lobe as it is.
            const matrix m = inverse_of(matrix_of(&l, &s));
            printf("{%.5g,%.5g,%.5g,%.5g,%.4g,%.4g},%s", m.xx / m.yy, m.xz / m.yy, m.zx / m.yy, m.zz / m.yy,
                   l.albedo, l.grazing, column % 2 ? "\n" : "");
        }
        puts("},");
    }
    puts("};\n// clang-format on");
    return 0;
}
