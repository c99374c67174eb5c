// The lamps as Radiance's "illum", which shines and blocks nothing, as ours do. A beam is a pattern on it: a
// formula, with any table among its arguments.
#include "formats/radiance/writer.h"
#include "light/profile.h"

#define EFFICACY 179.0 // lumens to Radiance's watt

// In metres: the radius of a point, which must fit between a seat and its surface; and how far apart the points of
// a strip or of a luminous opening are.
#define RADIUS 0.0004
#define SPACING 0.05

enum { MOST_ACROSS = 24, MOST_STEPS = 720 };

// The cosine between a direction and the way that the light goes.
static void put_cosine(lp_text *text, lp_float3 direction)
{
    lp_vec3 d = lp_to_radiance(lp_widen(direction));
    const double parts[3] = { -d.x, -d.y, -d.z };
    const char *const names[3] = { "Dx", "Dy", "Dz" }, *plus = "(";
    for (int k = 0; k < 3; k++) {
        if (parts[k] == 0) continue;
        lp_text_put(text, "%s%s*(%9)", plus, names[k], parts[k]);
        plus = "+";
    }
    lp_text_put(text, ")");
}

// The most steps that all the angles fall on, if there is such a number within the limit.
static int steps_over(lp_values angles, double span)
{
    for (int steps = 1; steps < MOST_STEPS; steps++) {
        int on = 0;
        while (on < angles.count && fabs(remainder(angles.values[on] - angles.values[0], span / steps)) < 1e-6)
            on++;
        if (on == angles.count) return steps;
    }
    return MOST_STEPS;
}

// In the formula, G and C stand for the place in the table, which has an even step each way.
static void put_table(lp_text *text, const lp_lamp *lamp)
{
    static const char formula[] =
        "if(G+1e-6,if(A1+1e-6-G,"
        "(1+floor(C)-C)*((1+floor(G)-G)*arg(3+floor(C)*A2+floor(G))+(G-floor(G))*arg(4+floor(C)*A2+floor(G)))+"
        "(C-floor(C))*((1+floor(G)-G)*arg(3+(1+floor(C))*A2+floor(G))+(G-floor(G))*arg(4+(1+floor(C))*A2+floor(G))"
        "),0),0)";
    const lp_profile_def *p = lamp->table->profile;
    double first = p->gamma.values[0], last = p->gamma.values[p->gamma.count - 1];
    int rows = steps_over(p->gamma, last - first), planes = steps_over(p->planes, 360);
    lp_text_put(text, "void brightfunc beam 2 ");
    for (const char *c = formula; *c; c++) {
        if (*c == 'G') {
            lp_text_put(text, "((Acos");
            put_cosine(text, lamp->emitter.axis);
            lp_text_put(text, "-%9)*%9)", first * LP_DEGREE, rows / ((last - first) * LP_DEGREE));
        } else if (*c == 'C' && planes > 1) {
            lp_text_put(text, "((PI-atan2(");
            put_cosine(text, lamp->c90);
            lp_text_put(text, ",1e-12-");
            put_cosine(text, lamp->c0);
            lp_text_put(text, "))*%9)", planes / (2 * LP_PI));
        } else {
            lp_text_append(text, *c == 'C' ? "0" : c, 1);
        }
    }
    // One more angle and one more plane than are needed, for a direction right at the end of the table.
    lp_text_put(text, " . 0 %d %d %d", 2 + (planes + 2) * (rows + 2), rows, rows + 2);
    for (int plane = 0; plane < planes + 2; plane++)
        for (int row = 0; row < rows + 2; row++)
            lp_text_put(
                text, row ? " %6" : "\n%6",
                4 * LP_PI / p->flux *
                    lp_profile_at(p, 360.0 * plane / planes, lp_min(first + (last - first) * row / rows, last)));
    lp_text_put(text, "\n");
}

static bool same_direction(lp_float3 a, lp_float3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool same_beam(const lp_lamp *a, const lp_lamp *b)
{
    return b && a->table == b->table && a->emitter.exponent == b->emitter.exponent &&
           same_direction(a->emitter.axis, b->emitter.axis) && same_direction(a->c0, b->c0);
}

// Defines the pattern "beam": its intensity over that of a bare lamp of the same flux.
static void put_beam(lp_text *text, const lp_lamp *lamp)
{
    if (lamp->table) {
        put_table(text, lamp);
        return;
    }
    lp_text_put(text, "void brightfunc beam 2 if(");
    put_cosine(text, lamp->emitter.axis);
    lp_text_put(text, ",%6*exp(max(%6*log", 2.0 * (lamp->emitter.exponent + 1), (double)lamp->emitter.exponent);
    put_cosine(text, lamp->emitter.axis);
    lp_text_put(text, ",-80)),0) . 0 0\n");
}

static void put_points(lp_text *text, const lp_job *job, const lp_lamp *lamp, int index, bool patterned)
{
    bool spread = lamp->shape == LP_LAMP_SPREAD;
    int columns = spread ? (int)lp_clamp(ceil(2 * lamp->half_width / SPACING), 1, MOST_ACROSS) : 1;
    int rows = spread ? (int)lp_clamp(ceil(2 * lamp->half_height / SPACING), 1, MOST_ACROSS) : 1;
    lp_text_put(text, "%s illum l%d 0 0 3", patterned ? "beam" : "void", index);
    lp_put_radiance_color(text, lamp->emitter.lumens,
                          1 / (EFFICACY * 4 * LP_PI * LP_PI * RADIUS * RADIUS * columns * rows));
    for (int i = 0; i < columns * rows; i++) {
        int row = i / columns, column = i % columns;
        lp_text_put(text, "\nl%d sphere l%d.%d 0 0 4", index, index, i);
        lp_put_radiance_point(
            text, &job->shell,
            lp_widen(lp_lamp_place(&job->sources, lamp, (float)(2 * column + 1) / (float)columns - 1,
                                   (float)(2 * row + 1) / (float)rows - 1)));
        lp_text_put(text, " %6", RADIUS);
    }
    lp_text_put(text, "\n");
}

// Corner k of a panel, anticlockwise from the front; or of the mouth of its barn doors.
static void put_corner(lp_text *text, const lp_job *job, const lp_lamp *lamp, int k, bool mouth)
{
    float x = k % 4 == 1 || k % 4 == 2 ? 1 : -1, y = k % 4 >= 2 ? 1 : -1;
    lp_vec3 p = lp_widen(lp_lamp_place(&job->sources, lamp, x, y));
    lp_vec3 out = lp_along3(lp_scale3(lp_widen(lamp->right), x), lp_widen(lamp->up), y);
    if (mouth) p = lp_along3(lp_along3(p, out, lamp->door_spread), lp_widen(lamp->emitter.axis), lamp->door_depth);
    lp_put_radiance_point(text, &job->shell, p);
}

static void put_panel(lp_text *text, const lp_job *job, const lp_lamp *lamp, int index)
{
    lp_text_put(text, "void illum l%d 0 0 3", index);
    lp_put_radiance_color(text, lamp->emitter.lumens,
                          1 / (EFFICACY * LP_PI * 4 * lamp->half_width * lamp->half_height));
    lp_text_put(text, "\nl%d polygon l%d.0 0 0 12", index, index);
    for (int k = 0; k < 4; k++) put_corner(text, job, lamp, k, false);
    for (int k = 0; k < 4 && lamp->door_depth > 0; k++) {
        lp_text_put(text, "\nblack polygon l%d.door%d 0 0 12", index, k);
        for (int i = 0; i < 4; i++) put_corner(text, job, lamp, k + (i == 1 || i == 2), i >= 2);
    }
    lp_text_put(text, "\n");
}

void lp_put_radiance_lamps(lp_text *text, const lp_job *job)
{
    const lp_lamp *last_beam = NULL;
    lp_text_put(text, "\nvoid plastic black 0 0 5 0 0 0 0 0\n");
    for (int32_t i = 0; i < job->sources.lamps.count; i++) {
        const lp_lamp *lamp = &job->sources.lamps.items[i];
        // Quoted, so that no id can start a line, which Radiance would run as a command if it began with "!".
        if (i == 0 || lamp->light != lamp[-1].light) lp_text_put(text, "\n# %j\n", lamp->light->id);
        bool patterned = lamp->shape != LP_LAMP_PANEL && (lamp->table || lamp->emitter.exponent >= 0);
        if (patterned && !same_beam(lamp, last_beam)) put_beam(text, last_beam = lamp);
        if (lamp->shape == LP_LAMP_PANEL)
            put_panel(text, job, lamp, i);
        else
            put_points(text, job, lamp, i, patterned);
    }
}
