#include "cli/commands.h"

int run_plan(building *b)
{
    const options *o = b->options;
    lp_bytes bytes;
    lp_plan_warnings(b->plan, &b->notices);
    if (lp_scene_wants_daylight(b->scene))
        add_line(&b->told[LP_NOTICE_SKIPPED], "the daylight: this version shows lamps only");
    if (lp_mesh_next(b->scene, &(lp_mesh_id){ 0 }))
        add_line(&b->told[LP_NOTICE_SKIPPED], "the light and shade of meshes: the plan shows their section, and "
                                              "pools in rooms; \"lux\" maps the rest");
    if (!o->output && !o->json)
        return deliver(b, lp_plan_svg(b->plan, &b->drawing, &bytes, &b->error), &bytes, NULL);
    int status = deliver_picture(b);
    const char *path = wants_picture(o) ? NULL : o->output;
    if (status != EXIT_DONE || (!o->json && !path)) return status;
    return deliver(b, lp_plan_json(b->plan, &bytes, &b->error), &bytes, path);
}
