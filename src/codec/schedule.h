// The lights, sorted into types of fitting.
#ifndef LP_CODEC_SCHEDULE_H
#define LP_CODEC_SCHEDULE_H

#include "base/text.h"
#include "scene/scene.h"

#define LP_FONTS "Inter, 'Segoe UI', Roboto, 'Helvetica Neue', 'DejaVu Sans', sans-serif"

typedef struct lp_fitting_type {
    const lp_light_def *light; // the first of them
    char tag[8];               // A to Z, then AA
    int count, lit, dimmed;    // of them all, of those that are on, and of those that are dimmed too
    double metres;             // of strips
} lp_fitting_type;

typedef struct lp_schedule {
    LP_ARRAY(lp_fitting_type) types; // in the order in which the scene first has them
    int32_t *type_of;                // by slot of light
} lp_schedule;

// False if memory ran out.
bool lp_schedule_build(lp_schedule *schedule, const lp_scene *scene, lp_arena *arena);

// What it is, in a few words, as XML text.
void lp_put_fitting_name(lp_text *text, const lp_scene *scene, const lp_light_def *light);

// svg_polar.c: its intensity in two planes, as elements that fill a square of LP_POLAR_SIZE. A strip's is that of
// one metre.
enum { LP_POLAR_SIZE = 360 };
void lp_put_polar(lp_text *text, const lp_scene *scene, const lp_light_def *light);

#endif
