// EULUMDAT (Stockmar 1990): one field to a line, in a fixed order, with intensities in candela for each 1,000
// lumens of the lamps.
#include "base/text.h"
#include "base/vec.h"
#include "formats/photometry/reader.h"

#include <string.h>

enum { NO_SYMMETRY, AXIAL, ABOUT_C0, ABOUT_C90, ABOUT_BOTH };

static lp_status take_line(lp_photometry *p, const char *what, const char **out)
{
    const char *line = lp_next_line(&p->scanner);
    if (!line)
        return LP_REFUSE_LINE(p, "the file ends before %s; it is cut short, so get it again from its maker", what);
    *out = lp_decode_name(&p->arena, line);
    return p->arena.failed ? LP_OUT_OF_MEMORY(p->error) : LP_OK;
}

static lp_status skip_lines(lp_photometry *p, const char *what, int count)
{
    const char *line;
    for (int i = 0; i < count; i++) LP_TRY(take_line(p, what, &line));
    return LP_OK;
}

// An empty line is 0.
static lp_status take_field(lp_photometry *p, const char *what, double min, double max, double *out)
{
    const char *line;
    LP_TRY(take_line(p, what, &line));
    *out = 0;
    if ((!line || lp_parse_number(line, out)) && *out >= min && *out <= max) return LP_OK;
    return LP_REFUSE_LINE(p,
                          "\"%.40s\" stands where %s should be; give a number from %g to %g, and check that no "
                          "line was added or lost above it",
                          line ? line : "", what, min, max);
}

static lp_status take_whole(lp_photometry *p, const char *what, int min, int max, int *out)
{
    double number;
    LP_TRY(take_field(p, what, min, max, &number));
    *out = (int)number;
    return *out == number ? LP_OK : LP_REFUSE_LINE(p, "%g will not do for %s; give a whole number", number, what);
}

// In millimetres. The length lies along C90, and a width of 0 makes it a diameter.
static lp_status read_opening(lp_photometry *p)
{
    double length, width, side;
    LP_TRY(skip_lines(p, "the luminaire's size", 3));
    LP_TRY(take_field(p, "the luminous area's length", 0, 1e5, &length));
    LP_TRY(take_field(p, "the luminous area's width", 0, 1e5, &width));
    p->def.round = width == 0 && length > 0;
    p->def.width = length / 1000;
    p->def.length = (p->def.round ? length : width) / 1000;
    for (int i = 0; i < 4; i++) {
        LP_TRY(take_field(p, "the luminous area's height", 0, 1e5, &side));
        p->def.height = lp_max(p->def.height, side / 1000);
    }
    return LP_OK;
}

// Gives the factor that the intensities are to be multiplied by.
static lp_status read_lamps(lp_photometry *p, double *scale)
{
    double conversion, tilt, lumens, watts = 0;
    int sets;
    const char *power, *name = lp_base_name(p->path);
    LP_TRY(skip_lines(p, "the light output ratios", 2));
    LP_TRY(take_field(p, "the conversion factor", 0, 1e9, &conversion));
    LP_TRY(take_field(p, "the tilt during measurement", -360, 360, &tilt));
    LP_TRY(take_whole(p, "the number of lamp sets", 1, 1000, &sets));
    LP_TRY(skip_lines(p, "the lamps", 2));
    LP_TRY(take_field(p, "the lamps' lumens", 1e-6, 1e12, &lumens));
    LP_TRY(skip_lines(p, "the lamps' colour", 2));
    LP_TRY(take_line(p, "the watts", &power));
    if (power && lp_parse_number(power, &watts) && watts > 0) p->def.watts = watts;
    *scale = (conversion > 0 ? conversion : 1) * lumens / 1000;
    if (sets > 1)
        lp_tell(&p->options->notices, LP_NOTICE_ASSUMED, "the first of the %d lamp sets in %s", sets, name);
    if (tilt != 0)
        lp_tell(&p->options->notices, LP_NOTICE_ASSUMED,
                "that %s is mounted as it was measured, at a tilt of %g degrees", name, tilt);
    return skip_lines(p, "the other lamp sets", 6 * (sets - 1));
}

// Keeps those of the listed planes that have intensities. With symmetry about C90 they run from C270, through C0.
static lp_status choose_planes(lp_photometry *p, int symmetry)
{
    static const int parts[] = { [ABOUT_C0] = 2, [ABOUT_C90] = 2, [ABOUT_BOTH] = 4 };
    lp_values all = p->def.planes;
    if (symmetry == NO_SYMMETRY) return LP_OK;
    int count = symmetry == AXIAL ? 1 : all.count / parts[symmetry] + 1;
    double *kept = LP_NEW(&p->arena, double, count);
    if (!kept) return LP_OUT_OF_MEMORY(p->error);
    for (int i = 0; symmetry != AXIAL && i < count; i++)
        kept[i] = all.values[((symmetry == ABOUT_C90 ? 3 * all.count / 4 : 0) + i) % all.count];
    p->def.planes = (lp_values){ kept, count };
    return LP_OK;
}

lp_status lp_read_ldt(lp_photometry *p)
{
    static const unsigned mirrors[] = {
        [ABOUT_C0] = LP_MIRROR_C0, [ABOUT_C90] = LP_MIRROR_C90, [ABOUT_BOTH] = LP_MIRROR_C0 | LP_MIRROR_C90
    };
    int kind, symmetry, planes, each;
    double scale, step;
    lp_values ratios;
    p->separators = " \t;";
    LP_TRY(take_line(p, "the maker", &p->def.maker));
    LP_TRY(take_whole(p, "the type", 0, 4, &kind));
    LP_TRY(take_whole(p, "the symmetry", NO_SYMMETRY, ABOUT_BOTH, &symmetry));
    LP_TRY(take_whole(p, "the number of C planes", 1, LP_MOST_ANGLES, &planes));
    LP_TRY(take_field(p, "the step between C planes", 0, 360, &step));
    LP_TRY(take_whole(p, "the number of angles in a plane", 2, LP_MOST_ANGLES, &each));
    LP_TRY(take_field(p, "the step between angles", 0, 180, &step));
    LP_TRY(skip_lines(p, "the report's number", 1));
    LP_TRY(take_line(p, "the luminaire's name", &p->def.name));
    LP_TRY(take_line(p, "the luminaire's number", &p->def.catalogue));
    LP_TRY(skip_lines(p, "the file's name and date", 2));
    LP_TRY(read_opening(p));
    LP_TRY(read_lamps(p, &scale));
    LP_TRY(lp_take_numbers(p, "the direct ratios", 10, -1e9, 1e9, &ratios));
    LP_TRY(lp_take_angles(p, "the C angles", planes, 0, 360, &p->def.planes));
    LP_TRY(lp_take_angles(p, "the gamma angles", each, 0, 180, &p->def.gamma));
    LP_TRY(choose_planes(p, symmetry));
    LP_TRY(lp_take_candela(p, p->def.planes.count, each, scale));
    return lp_unfold_planes(p, mirrors[symmetry]);
}
