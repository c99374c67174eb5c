#include "cli/commands.h"

int run_convert(building *b)
{
    const char *path = b->options->output;
    lp_bytes bytes;
    lp_scene_assumptions(b->scene, &b->notices);
    lp_plan_warnings(b->plan, &b->notices);
    if (!lp_has_ending(path, ".rad")) {
        if (lp_scene_json(b->scene, path ? path : "", &bytes, &b->error) != LP_OK)
            return bad_input("%s", b->error.text);
        return deliver(b, LP_OK, &bytes, path);
    }
    int status = check_daylight(b, "the daylight");
    if (status != EXIT_DONE) return status;
    return deliver(b, lp_radiance_scene(b->plan, &b->notices, &bytes, &b->error), &bytes, path);
}
