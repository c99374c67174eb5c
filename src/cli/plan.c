#include "cli/commands.h"

int run_plan(building *b)
{
    const options *o = b->options;
    lp_bytes bytes;
    lp_plan_warnings(b->plan, &b->notices);
    int status = check_daylight(b, "the sun");
    if (status != EXIT_DONE) return status;
    lp_outdoors outdoors;
    if (lp_scene_daylight(b->scene, &outdoors, NULL) == LP_OK && outdoors.sky.direct_normal_lux > 0)
        lp_scene_assumptions(b->scene, &b->notices);
    bool sectioned = false;
    for (lp_mesh_id id = { 0 }; lp_mesh_next(b->scene, &id);)
        sectioned |= lp_mesh_get(b->scene, id)->footprint.count == 0 && !lp_mesh_get(b->scene, id)->terrain;
    if (sectioned)
        add_line(&b->told[LP_NOTICE_SKIPPED],
                 "lamplight and shade among meshes: the plan shows their section, the sun, and "
                 "pools in rooms; \"lux\" maps the rest");
    if (!o->output && !o->json)
        return deliver(b, lp_plan_svg(b->plan, &b->drawing, &bytes, &b->error), &bytes, NULL);
    status = deliver_picture(b);
    const char *path = wants_picture(o) ? NULL : o->output;
    if (status != EXIT_DONE || (!o->json && !path)) return status;
    return deliver(b, lp_plan_json(b->plan, &bytes, &b->error), &bytes, path);
}
