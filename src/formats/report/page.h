// What the reports share. Each is one HTML file that loads nothing, laid out for A4 or Letter.
#ifndef LP_FORMATS_REPORT_PAGE_H
#define LP_FORMATS_REPORT_PAGE_H

#include "base/text.h"
#include "lumenplan/files.h"

#define LP_DASH "\xe2\x80\x93"
#define LP_SQUARED "\xc2\xb2"

// Up to its heading. `name` stands in for the scene's title.
void lp_page_start(lp_text *text, const lp_scene *scene, const char *name);

// Hands it over, unless `status` is a failure.
lp_status lp_page_finish(lp_text *text, lp_status status, lp_bytes *out, lp_error *error);

// A cell with that many decimals, or a dash for LP_UNSET.
void lp_page_cell(lp_text *text, double number, int decimals);

// A row's first two cells: its name and its area.
void lp_page_area(lp_text *text, const lp_area_lux *row);

// `caption` is markup, and may be NULL.
lp_status lp_page_figure(lp_text *text, lp_plan *plan, lp_drawing drawing, const char *caption, lp_error *error);

// As one sentence.
void lp_page_assumed(lp_text *text, lp_names assumed);

// What was left out, the warnings and the materials, under a heading.
void lp_page_basis(lp_text *text, const lp_scene *scene, const lp_names notices[3]);

#endif
