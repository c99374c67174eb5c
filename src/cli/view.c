#include "cli/commands.h"
#include "cli/solving.h"

int run_view(building *b)
{
    const options *o = b->options;
    lp_bytes bytes;
    if (!o->output) return bad_usage("view needs a file to write; give -o FILE.html");
    if (lp_viewer_check(&b->error) != LP_OK) return bad_input("%s", b->error.text);
    if (is_world(o->building)) {
        if (lp_world_viewer_html(o->building, &(lp_load_options){ .notices = b->notices }, &bytes, &b->error) !=
            LP_OK)
            return bad_input("%s", b->error.text);
        return deliver(b, LP_OK, &bytes, o->output);
    }
    meter m;
    lp_world *world;
    const lp_bake_options wanted = { o->texel, solver_options(b, &m), true };
    const lp_status baked = lp_bake(b->plan, &wanted, &world, NULL, &b->error);
    clear_progress(&m);
    if (baked != LP_OK) return building_failed(b);
    const int status = deliver(b, lp_viewer_html(b->plan, world, building_name(b), o->output, &bytes, &b->error),
                               &bytes, o->output);
    lp_world_destroy(world);
    return status;
}
