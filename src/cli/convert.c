#include "cli/commands.h"

int run_convert(building *b)
{
    lp_bytes bytes;
    lp_scene_assumptions(b->scene, &b->notices);
    lp_plan_warnings(b->plan, &b->notices);
    return deliver(b, lp_scene_write(b->scene, &bytes, &b->error), &bytes, b->options->output);
}
