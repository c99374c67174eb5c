#include "cli/commands.h"
#include "cli/layer_files.h"
#include "cli/solving.h"

static int save_layers(building *b, const lp_world *world)
{
    const lp_world_facts *facts = lp_world_describe(world);
    lines names = { 0 };
    for (int i = 0; i < facts->style_count; i++) name_layer(&names, facts->layers[i].name);
    const lp_scene *scene = lp_has_ending(b->options->output, ".glb") ? b->scene : NULL;
    lp_status status = lp_world_save_layers(
        world, scene, b->options->layers, (lp_names){ (const char *const *)names.items, names.count }, &b->error);
    free_lines(&names);
    return status == LP_OK ? EXIT_DONE : bad_input("%s", b->error.text);
}

static int save_bake(building *b, const lp_world *world)
{
    const options *o = b->options;
    lp_bytes bytes;
    int status = o->layers ? save_layers(b, world) : EXIT_DONE;
    if (status != EXIT_DONE) return status;
    return deliver(b,
                   lp_has_ending(o->output, ".glb") ? lp_world_glb(world, b->scene, (lp_styles){ 0 }, o->exposure,
                                                                   &b->notices, &bytes, &b->error)
                                                    : lp_world_lumen(world, &bytes, &b->error),
                   &bytes, o->output);
}

int run_bake(building *b)
{
    const options *o = b->options;
    if (!o->output) return bad_usage("bake needs a file to write; give -o FILE.lumen or -o FILE.glb");
    if (o->exposure != LP_UNSET && !lp_has_ending(o->output, ".glb"))
        return bad_usage("--exposure is for -o FILE.glb; a .lumen holds lux");
    int status = make_layers_folder(o);
    if (status != EXIT_DONE) return status;
    meter m;
    const lp_bake_options wanted = { o->texel, solver_options(b, &m), false };
    if (*lp_scene_describe_daylight(b->scene).text && !o->quiet)
        (void)fprintf(stderr, "%s\n", lp_scene_describe_daylight(b->scene).text);
    lp_world *world;
    const lp_status baked = lp_bake(b->plan, &wanted, &world, NULL, &b->error);
    clear_progress(&m);
    if (baked != LP_OK) return building_failed(b);
    status = save_bake(b, world);
    lp_world_destroy(world);
    return status;
}
