// What a few rays can tell of a place. A mesh has no cells to ask.
#ifndef LP_SOLVE_SURVEY_H
#define LP_SOLVE_SURVEY_H

#include "solve/tracer.h"

// What light meets as it bounces about.
typedef struct lp_surroundings {
    double free_path; // the mean distance between bounces
    double albedo;    // the mean share that is reflected
    lp_box3 box;      // of where the first rays landed
} lp_surroundings;

lp_surroundings lp_survey_surroundings(const lp_tracer *tracer, const lp_float3 *places, int count);

// The view all round a point.
typedef struct lp_outlook {
    bool enclosed;    // no ray gets away; if one does, the rest is not filled in
    bool glazed;      // some ray meets a pane
    double narrowest; // the gap between two faces that are opposite each other
    double widest;    // chord through it
    double backs;     // the share of the rays that meet the back of a face
} lp_outlook;

lp_outlook lp_survey_outlook(const lp_tracer *tracer, lp_float3 place);

// Whether a place that no light reaches is inside a solid, and not in a dark room. `backs_in_air` is that of lit
// places, which shows how the model is wound; 0.5 if it is not known.
bool lp_outlook_is_solid(lp_outlook outlook, double backs_in_air);

// Where a lamp shines from: where it is or, if it lies in a face, a millimetre into the room. Between two rooms it
// goes the way that it is aimed, or else down, or else it has two seats. Returns how many.
int lp_survey_seat(const lp_tracer *tracer, lp_vec3 p, lp_vec3 aim, lp_vec3 seats[2]);

#endif
