// The lamps as Radiance's "illum", which casts no shadow, as ours cast none. A beam is a pattern on it: a
// formula, with any table among its arguments.
#include "formats/radiance/writer.h"
#include "light/profile.h"

// In metres: the radius of a point, which must fit between a seat and its surface; and how far apart the points of
// a strip or of a luminous opening are.
#define RADIUS 0.0004
#define SPACING 0.05

// In metres: a panel's slats, and how far behind it a housing may be.
#define SLAT_WIDTH 0.002
#define SLAT_SPACING 0.1
#define HOUSING_REACH 0.02F

enum { MOST_ACROSS = 24, MOST_STEPS = 720 };

// Ends a pattern's text arguments: no function file, and the turns about X, Y and Z that take X to the lamp's
// C0 and -Z to its nadir.
static void put_turns(lp_text *text, const lp_lamp *lamp)
{
    lp_vec3 x = lp_to_radiance(lp_widen(lamp->c0)), y = lp_to_radiance(lp_widen(lamp->c90)), z = lp_cross3(x, y);
    double level = hypot(x.x, x.y);
    bool upright = level < 1e-5;
    lp_text_put(text, " . -rx %6 -ry %6 -rz %6 0", upright ? 0 : atan2(y.z, z.z) / LP_DEGREE,
                atan2(-x.z, level) / LP_DEGREE, (upright ? atan2(-y.x, y.y) : atan2(x.y, x.x)) / LP_DEGREE);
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

// In the formula, G and C stand for the place in the table, which has an even step each way and starts at the
// sixth argument. Radiance takes no formula of over 511 characters, and arg() rounds.
static void put_table(lp_text *text, const lp_lamp *lamp)
{
    static const char formula[] = "if(G,if(A1-1.999999-G,linterp(frac(C),"
                                  "linterp(frac(G),arg(floor(C)*A1+G+5.5),arg(floor(C)*A1+G+6.5)),"
                                  "linterp(frac(G),arg(floor(C)*A1+A1+G+5.5),arg(floor(C)*A1+A1+G+6.5))),0),0)";
    const lp_profile_def *p = lamp->table->profile;
    double first = p->gamma.values[0], last = p->gamma.values[p->gamma.count - 1];
    int rows = steps_over(p->gamma, last - first), planes = steps_over(p->planes, 360);
    lp_text_put(text, "void brightfunc beam 8 ");
    for (const char *c = formula; *c; c++)
        lp_text_put(text, "%s",
                    *c == 'G'   ? "(Acos(Dz)*A2-A3)"
                    : *c == 'C' ? "atan2(Dy,Dx)*A4+A5"
                                : (char[]){ *c, 0 });
    put_turns(text, lamp);
    // One more angle and one more plane than are needed, for a direction right at the end of the table.
    double step = (last - first) / rows;
    lp_text_put(text, " %d %d %r %r %r %r", 5 + (planes + 2) * (rows + 2), rows + 2, 1 / (step * LP_DEGREE),
                first / step - 1e-9, planes / (2 * LP_PI), planes / 2.0 + 1e-9);
    for (int plane = 0; plane < planes + 2; plane++)
        for (int row = 0; row < rows + 2; row++)
            lp_text_put(text, row ? " %6" : "\n%6",
                        4 * LP_PI / p->flux *
                            lp_profile_at(p, 360.0 * plane / planes, lp_min(first + step * row, last)));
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
    lp_text_put(text, "void brightfunc beam 8 if(Dz,2*(A1+1)*exp(max(A1*log(Dz),-80)),0)");
    put_turns(text, lamp);
    lp_text_put(text, " 1 %r\n", (double)lamp->emitter.exponent);
}

static void put_points(lp_text *text, const lp_job *job, const lp_lamp *lamp, int index, bool patterned)
{
    bool spread = lamp->shape == LP_LAMP_SPREAD;
    int columns = spread ? (int)lp_clamp(ceil(2 * lamp->half_width / SPACING), 1, MOST_ACROSS) : 1;
    int rows = spread ? (int)lp_clamp(ceil(2 * lamp->half_height / SPACING), 1, MOST_ACROSS) : 1;
    lp_text_put(text, "%s illum l%d 0 0 3", patterned ? "beam" : "void", index);
    lp_put_radiance_color(text, lamp->emitter.lumens,
                          1 / (LP_RADIANCE_EFFICACY * 4 * LP_PI * LP_PI * RADIUS * RADIUS * columns * rows));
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

// A place on a panel's plane, in metres from its centre.
static lp_vec3 on_panel(const lp_job *job, const lp_lamp *lamp, double x, double y)
{
    lp_vec3 centre = lp_widen(lp_lamp_place(&job->sources, lamp, 0, 0));
    return lp_along3(lp_along3(centre, lp_widen(lamp->right), x), lp_widen(lamp->up), y);
}

// Of a square, anticlockwise from the front, with z along its "up".
static lp_vec2 corner(int k)
{
    return (lp_vec2){ k % 4 == 1 || k % 4 == 2 ? 1 : -1, k % 4 >= 2 ? 1 : -1 };
}

// Whether it lies on something black, which would absorb whatever passed through it.
static bool has_black_housing(const lp_job *job, const lp_lamp *lamp)
{
    lp_float3 axis = lamp->emitter.axis, back = { -axis.x, -axis.y, -axis.z };
    for (int k = 0; k < 4; k++) {
        lp_float3 from = lp_lamp_place(&job->sources, lamp, 0.9F * (float)corner(k).x, 0.9F * (float)corner(k).z);
        lp_hit hit = lp_tracer_shoot(&job->tracer, from, back, 0, HOUSING_REACH);
        if (hit.face < 0) return false;
        const lp_facet *facet = &job->tracer.facets[hit.face];
        int32_t surface = facet->surfaces[lp_dot3(lp_widen(facet->normal), lp_widen(back)) > 0];
        if (surface < 0) return false;
        const lp_surface *behind = &job->shell.surfaces.items[surface];
        if (behind->pane || behind->albedo.r + behind->albedo.g + behind->albedo.b > 0) return false;
    }
    return true;
}

// The face of an illum absorbs bounced light, and ours lets it through: that is 5% of the lux under a pendant that
// also shines up. So a panel becomes thin, bright slats along its longer side, unless its housing absorbs as much.
static void put_panel(lp_text *text, const lp_job *job, const lp_lamp *lamp, int index)
{
    bool whole = has_black_housing(job, lamp), wide = lamp->half_width >= lamp->half_height;
    double length = wide ? lamp->half_width : lamp->half_height,
           breadth = wide ? lamp->half_height : lamp->half_width;
    int slats = whole ? 1 : (int)lp_clamp(ceil(2 * breadth / SLAT_SPACING - 1e-3), 1, MOST_ACROSS);
    double thickness = whole ? breadth : lp_min(breadth, SLAT_WIDTH / 2);
    lp_text_put(text, "void illum l%d 0 0 3", index);
    lp_put_radiance_color(text, lamp->emitter.lumens,
                          1 / (LP_RADIANCE_EFFICACY * LP_PI * 4 * length * thickness * slats));
    for (int i = 0; i < slats; i++) {
        double middle = breadth * ((2.0 * i + 1) / slats - 1);
        lp_text_put(text, "\nl%d polygon l%d.%d 0 0 12", index, index, i);
        for (int k = 0; k < 4; k++) {
            lp_vec2 c = corner(k);
            lp_put_radiance_point(text, &job->shell,
                                  wide ? on_panel(job, lamp, c.x * length, middle + c.z * thickness)
                                       : on_panel(job, lamp, middle + c.x * thickness, c.z * length));
        }
    }
    lp_text_put(text, "\n");
}

static void put_doors(lp_text *text, const lp_job *job, const lp_lamp *lamp, int index)
{
    for (int k = 0; k < 4; k++) {
        lp_text_put(text, "black polygon l%d.door%d 0 0 12", index, k);
        for (int i = 0; i < 4; i++) {
            lp_vec2 c = corner(k + (i == 1 || i == 2));
            double spread = i >= 2 ? lamp->door_spread : 0, depth = i >= 2 ? lamp->door_depth : 0;
            lp_vec3 p = on_panel(job, lamp, c.x * (lamp->half_width + spread), c.z * (lamp->half_height + spread));
            lp_put_radiance_point(text, &job->shell, lp_along3(p, lp_widen(lamp->emitter.axis), depth));
        }
        lp_text_put(text, "\n");
    }
}

void lp_put_radiance_lamps(lp_text *text, const lp_job *job)
{
    const lp_lamp *last_beam = NULL;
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
        if (lamp->shape == LP_LAMP_PANEL && lamp->door_depth > 0) put_doors(text, job, lamp, i);
    }
}
