// IES LM-63, editions 1986 to 2019: a label, a TILT line, and then only numbers.
#include "base/text.h"
#include "base/vec.h"
#include "formats/file.h"
#include "formats/photometry/reader.h"

#include <string.h>
#include <strings.h>

enum { TYPE_C = 1, TYPE_B, TYPE_A };

// What follows a word at the start of a line, less any spaces; NULL if the line starts otherwise.
static char *after(char *line, const char *word)
{
    line += strspn(line, " \t");
    if (strncasecmp(line, word, strlen(word)) != 0) return NULL;
    return line + strlen(word) + strspn(line + strlen(word), " \t");
}

// The first edition does not name itself.
static int edition_named(const char *line)
{
    static const struct {
        const char *digits;
        int year;
    } editions[] = { { "2019", 2019 }, { "2002", 2002 }, { "95", 1995 }, { "91", 1991 } };
    for (int i = 0; i < LP_COUNT(editions); i++)
        if (strstr(line, editions[i].digits)) return editions[i].year;
    return 1986;
}

// Returns what follows "TILT=", or NULL.
static char *read_label(lp_photometry *p, int *edition)
{
    const struct {
        const char *keyword, **field;
    } keywords[] = { { "[MANUFAC]", &p->def.maker },
                     { "[LUMINAIRE]", &p->def.name },
                     { "[LUMCAT]", &p->def.catalogue } };
    const char *first = NULL;
    for (char *line; (line = lp_next_line(&p->scanner));) {
        char *tilt = after(line, "TILT");
        if (tilt && *tilt == '=') {
            if (*edition == 1986 && !p->def.name) p->def.name = first;
            return after(tilt, "=");
        }
        if (*edition == 1986 && after(line, "IES")) *edition = edition_named(line);
        if (!first) first = lp_decode_name(&p->arena, line);
        for (int i = 0; i < LP_COUNT(keywords); i++)
            if (after(line, keywords[i].keyword) && !*keywords[i].field)
                *keywords[i].field = lp_decode_name(&p->arena, after(line, keywords[i].keyword));
    }
    return NULL;
}

static lp_status read_tilt_table(lp_photometry *p)
{
    int geometry, count;
    LP_TRY(lp_take_count(p, "the lamp's geometry in the tilt table", 1, 3, &geometry));
    LP_TRY(lp_take_count(p, "the number of tilt angles", 1, LP_MOST_ANGLES, &count));
    LP_TRY(lp_take_angles(p, "the tilt angles", count, 0, 180, &p->def.tilt_angles));
    return lp_take_numbers(p, "the tilt factors", count, 0, 10, &p->def.tilt_factors);
}

static lp_status read_tilt_file(lp_photometry *p, const char *name)
{
    const char *path = NULL, *whole;
    const lp_scanner main = p->scanner;
    lp_bytes file = { 0 };
    lp_status status = lp_path_beside(p->path, name, &p->arena, &path, p->error);
    if (status == LP_OK) status = lp_file_identify(path, p->options, &p->arena, &whole, p->error);
    if (status == LP_OK) status = lp_file_read(path, &p->arena.allocator, &file, p->error);
    if (status == LP_OK) status = lp_scanner_open(&p->scanner, &file, p->error);
    if (status == LP_OK) status = read_tilt_table(p);
    if (status != LP_OK) lp_error_prefix(p->error, "line %d: TILT=%s: ", main.line, name);
    lp_bytes_free(&file);
    p->scanner = main;
    p->rest = NULL;
    return status;
}

// A negative dimension marks a round shape, and the editions differ over which. Only its outline from the nadir
// matters here: a lying cylinder's is a rectangle.
static void set_opening(lp_profile_def *def, double width, double length, double height, int edition)
{
    bool lying = height < 0 && (edition >= 2002 ? width * length < 0 : width >= 0 && length >= 0);
    bool upright_disc = edition >= 2002 && width < 0 && length == 0 && height < 0;
    def->round = (width < 0 || length < 0) && !lying;
    def->height = fabs(height);
    def->width = width != 0 ? fabs(width) : def->round ? -length : lying ? def->height : 0;
    def->length = length != 0 || upright_disc ? fabs(length) : def->round ? -width : lying ? def->height : 0;
}

// Gives the factor that the intensities are to be multiplied by.
static lp_status read_header(lp_photometry *p, int edition, int counts[2], int *type, double *scale)
{
    int units;
    double unused, multiplier, size[3], ballast, lamp_factor, watts;
    LP_TRY(lp_take_number(p, "the number of lamps", -1e6, 1e6, &unused));
    LP_TRY(lp_take_number(p, "the lumens of a lamp", -1e12, 1e12, &unused)); // the table is in candela either way
    LP_TRY(lp_take_number(p, "the multiplier", 0, 1e9, &multiplier));
    LP_TRY(lp_take_count(p, "the number of vertical angles", 2, LP_MOST_ANGLES, &counts[0]));
    LP_TRY(lp_take_count(p, "the number of horizontal angles", 1, LP_MOST_ANGLES, &counts[1]));
    LP_TRY(lp_take_count(p, "the photometric type", TYPE_C, TYPE_A, type));
    LP_TRY(lp_take_count(p, "the units (1 for feet, 2 for metres)", 1, 2, &units));
    for (int i = 0; i < 3; i++) LP_TRY(lp_take_number(p, "the luminous opening's size", -100, 100, &size[i]));
    LP_TRY(lp_take_number(p, "the ballast factor", 0, 100, &ballast));
    LP_TRY(lp_take_number(p, "the field after the ballast factor", -1e9, 1e9, &lamp_factor));
    LP_TRY(lp_take_number(p, "the watts", -1, 1e9, &watts));
    double metres = units == 1 ? 0.3048 : 1;
    set_opening(&p->def, size[0] * metres, size[1] * metres, size[2] * metres, edition);
    if (watts > 0) p->def.watts = watts;
    // From 1995 the second factor means something else. Files that have no ballast often give 0 for both.
    *scale = multiplier * (ballast > 0 ? ballast : 1) * (edition < 1995 && lamp_factor > 0 ? lamp_factor : 1);
    return LP_OK;
}

// Type C tells its symmetry by the planes that it has.
static lp_status find_mirrors(lp_photometry *p, unsigned *mirrors)
{
    lp_values planes = p->def.planes;
    double first = planes.values[0], last = planes.values[planes.count - 1];
    *mirrors = first == 0 && last == 90                   ? LP_MIRROR_C0 | LP_MIRROR_C90
               : first == 0 && last == 180                ? LP_MIRROR_C0
               : fabs(first) == 90 && last == first + 180 ? LP_MIRROR_C90
                                                          : 0;
    if (*mirrors || planes.count == 1 || (last - first > 180 && last - first <= 360)) return LP_OK;
    return LP_REFUSE_LINE(p,
                          "the horizontal angles run from %g to %g; type C has 0 alone, 0 to 90, 0 to 180, 90 to "
                          "270 or 0 to 360, so correct them or their count",
                          first, last);
}

static lp_status read_table(lp_photometry *p, int edition)
{
    int counts[2], type;
    double scale;
    unsigned mirrors = 0;
    LP_TRY(read_header(p, edition, counts, &type, &scale));
    double lowest = type == TYPE_C   ? 0
                    : type == TYPE_A ? -90
                                     : -180,
           widest = type == TYPE_C   ? 360
                    : type == TYPE_A ? 180
                                     : 90;
    LP_TRY(lp_take_angles(p, "the vertical angles", counts[0], lowest, type == TYPE_A ? 90 : 180, &p->def.gamma));
    LP_TRY(lp_take_angles(p, "the horizontal angles", counts[1], -widest, widest, &p->def.planes));
    if (type == TYPE_C)
        LP_TRY(find_mirrors(p, &mirrors));
    else if (counts[1] < 2)
        return LP_REFUSE_LINE(p, "type %s has only one horizontal angle; give at least two",
                              type == TYPE_A ? "A" : "B");
    LP_TRY(lp_take_candela(p, counts[1], counts[0], scale));
    if (counts[1] == 1) *(double *)p->def.planes.values = 0;
    return type == TYPE_C ? lp_unfold_planes(p, mirrors) : type == TYPE_A ? lp_from_type_a(p) : lp_from_type_b(p);
}

lp_status lp_read_ies(lp_photometry *p)
{
    int edition = 1986;
    p->separators = " \t,;";
    const char *tilt = read_label(p, &edition);
    if (!tilt)
        return LP_REFUSE_LINE(p,
                              "the file ends with no line \"%s\"; give a whole IES file, or an EULUMDAT file "
                              "whose name ends in .ldt",
                              "TILT=");
    if (!(tilt = lp_decode_name(&p->arena, tilt)))
        return LP_REFUSE_LINE(p, "nothing follows TILT=; give %s", "NONE");
    if (!lp_same_word(tilt, "NONE"))
        LP_TRY(lp_same_word(tilt, "INCLUDE") ? read_tilt_table(p) : read_tilt_file(p, tilt));
    bool commas_only = strchr(p->scanner.next, ',') && !strchr(p->scanner.next, '.');
    lp_status status = read_table(p, edition);
    if (status == LP_BAD_INPUT && commas_only)
        lp_error_prefix(p->error, "its commas are read as separators, so any decimal mark must be a point; ");
    return status;
}
