// What the readers of IES and EULUMDAT files share.
#ifndef LP_FORMATS_PHOTOMETRY_READER_H
#define LP_FORMATS_PHOTOMETRY_READER_H

#include "base/status.h"
#include "formats/scan.h"
#include "lumenplan/files.h"

// A table at a tenth of a degree each way has 6.5 million values.
enum { LP_MOST_ANGLES = 10000, LP_MOST_CANDELAS = 8000000 };

typedef struct lp_photometry {
    const char *path;
    const lp_load_options *options;
    lp_error *error;
    lp_arena arena;
    lp_scanner scanner;
    const char *separators; // between numbers
    char *rest;             // of the line that numbers are being taken from
    lp_profile_def def;
} lp_photometry;

// Errors start with the line, and do not name the file.
#define LP_REFUSE_LINE(p, format, ...) LP_REFUSE((p)->error, "line %d: " format, (p)->scanner.line, __VA_ARGS__)

// Numbers, however they are spread over lines. `what` names them in an error.
lp_status lp_take_number(lp_photometry *p, const char *what, double min, double max, double *out);
lp_status lp_take_count(lp_photometry *p, const char *what, int min, int max, int *out);
lp_status lp_take_numbers(lp_photometry *p, const char *what, int count, double min, double max, lp_values *out);
lp_status lp_take_angles(lp_photometry *p, const char *what, int count, double min, double max, lp_values *out);

// Reads the intensities into the def, times `scale`, and checks that they are the last numbers in the file.
lp_status lp_take_candela(lp_photometry *p, int planes, int each, double scale);

// The pairs of planes that a table is mirrored in.
enum { LP_MIRROR_C0 = 1, LP_MIRROR_C90 = 2 };

// Makes the def's planes go all the way round from 0. They may be in any order, and beyond 0 to 360.
lp_status lp_unfold_planes(lp_photometry *p, unsigned mirrors);

// Turn a def that holds a table of another type, with the file's vertical angles as `gamma` and its horizontal
// ones as `planes`, into type C.
lp_status lp_from_type_a(lp_photometry *p);
lp_status lp_from_type_b(lp_photometry *p);

lp_status lp_read_ies(lp_photometry *p);
lp_status lp_read_ldt(lp_photometry *p);

#endif
