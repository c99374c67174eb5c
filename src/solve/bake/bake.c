// A bake: the shell laid out flat, its probes, and then its layers a batch at a time.
#include "lumenplan/bake.h"

#include "base/status.h"
#include "solve/bake/baker.h"
#include "solve/curves.h"

// In metres. The probes' spacing is that at the usual error, and goes as its root.
#define USUAL_TEXEL 0.05
#define PROBE_SPACING 0.1
#define USUAL_ERROR 0.03

// A live bake is downloaded, and its atlas is to fit in the 2,048 texels a side that WebGL2 promises.
#define LIVE_TEXEL 0.075
#define LIVE_TEXELS 2.4e6

// With no texel given, it doubles until there are no more than the first.
#define USUAL_TEXELS 8e6
#define MOST_TEXELS 4e7

// The share of a layer's mean indoors that may be left out.
#define FAINT 0.001

// Of a batch: its layers times the probes.
enum { MOST_READINGS = 8000000 };

lp_bake_options lp_bake_defaults(void)
{
    lp_bake_options options = { LP_UNSET, lp_lux_defaults(), false };
    options.solver.error = USUAL_ERROR;
    return options;
}

static lp_status unwrap(lp_baker *b, const lp_bake_options *o, lp_error *error)
{
    lp_unwrapping *u = &b->flat;
    const double usual = o->live ? LIVE_TEXEL : USUAL_TEXEL;
    const bool given = lp_is_set(o->texel);
    const double most = given ? MOST_TEXELS : o->live ? LIVE_TEXELS : USUAL_TEXELS;
    *u = (lp_unwrapping){ &b->job, given ? o->texel : usual, PROBE_SPACING * sqrt(o->solver.error / USUAL_ERROR),
                          .texels = 0 };
    if (!lp_find_panels(u) || !lp_find_seen_panels(u) || !lp_cut_plots(u, most)) return LP_OUT_OF_MEMORY(error);
    while (!given && u->texels > most && u->texel < 1) {
        u->texel *= 2;
        if (!lp_cut_plots(u, u->texel < 1 ? most : MOST_TEXELS)) return LP_OUT_OF_MEMORY(error);
    }
    if (u->texels > MOST_TEXELS)
        return LP_REFUSE(error, "texel: at %g m there would be over %.0f million; give a larger one", u->texel,
                         MOST_TEXELS / 1e6);
    if (!given && u->texel > usual)
        lp_tell(&o->solver.notices, LP_NOTICE_ASSUMED, "texels of %g m, as the building is large", u->texel);
    b->world->bake->head = (lp_bake_head){ b->job.shell.origin, u->texel, .spacing = 0 };
    int32_t *next = lp_link_corners(&b->job.shell, &b->job.arena);
    b->normals = next ? lp_curve_normals(&b->job.tracer, next, &b->job.arena) : NULL;
    lp_arena_release(&b->job.arena, next);
    return b->normals ? LP_OK : LP_OUT_OF_MEMORY(error);
}

// By each layer's mean over the large surfaces indoors, or over all of them if none is.
static void find_faint(const lp_baker *b, lp_batch_light *light, const lp_rgb *direct)
{
    const int32_t layers = light->moment.layers;
    double sums[LP_MOST_IN_BATCH] = { 0 }, weights = 1e-30;
    LP_EACH (const lp_plot, plot, b->flat.plots) {
        const lp_panel *panel = &b->flat.panels.items[plot->panel];
        const lp_seat *seats = b->seats + plot->first_seat;
        for (int32_t i = 0; i < lp_plot_texels(plot); i++) {
            if (!(seats[i].flags & LP_SEAT_GATHERS)) continue;
            const double weight = b->probes.items[seats[i].source].pixels *
                                  (panel->barrier && lp_panel_is_indoors(panel) ? 1 : 1e-6);
            for (size_t k = 0, at = (size_t)seats[i].source * layers; k < (size_t)layers; k++)
                sums[k] += weight * (lp_luminance(light->lux[at + k]) + lp_luminance(direct[at + k]));
            weights += weight;
        }
    }
    for (int32_t k = 0; k < layers; k++) light->faint[k] = (float)(FAINT * sums[k] / weights);
}

static lp_status solve_batch(lp_baker *b, lp_batch_light *light, lp_arena *arena, lp_lux_summary *summary,
                             lp_error *error)
{
    const size_t readings = (size_t)b->probes.count * light->moment.layers;
    lp_sources *own = &light->job.sources;
    *own = (lp_sources){ .seed = b->job.sources.seed, .clearance = b->job.sources.clearance };
    LP_EACH (const lp_lamp, lamp, b->job.sources.lamps) {
        lp_lamp copy = *lamp;
        copy.layer -= light->first_layer;
        if (!light->moment.lamps || copy.layer < 0 || copy.layer >= light->moment.layers) continue;
        LP_PUSH(arena, &own->lamps, copy);
        own->lumens += lp_luminance(copy.emitter.lumens);
    }
    if (!(light->lux = LP_NEW(arena, lp_rgb, readings)) || arena->failed) return LP_OUT_OF_MEMORY(error);
    lp_choose_sharp_lamps(own);
    LP_TRY(lp_light_probes(&light->job, &b->probes, &light->moment, light->lux, summary, error));
    b->job.progress = light->job.progress;
    light->error = (float)lp_clamp(b->job.progress.error, b->job.options->error, 3 * b->job.options->error);
    lp_rgb *direct = LP_NEW(arena, lp_rgb, readings);
    if (!direct) return LP_OUT_OF_MEMORY(error);
    lp_shine_on_probes(&light->job, &b->probes, &light->moment, direct);
    find_faint(b, light, direct);
    if (!lp_keep_glows(b, light, direct)) return LP_OUT_OF_MEMORY(error);
    lp_arena_release(arena, direct);
    return lp_light_texels(b, light, error);
}

static lp_status bake_batch(lp_baker *b, lp_moment moment, int32_t first_layer, lp_lux_summary *summary,
                            lp_error *error)
{
    lp_arena arena = lp_arena_on(&b->job.arena.allocator);
    lp_batch_light light = { b->job, moment, first_layer, .lux = NULL };
    light.moment.apart = true;
    lp_status status = solve_batch(b, &light, &arena, summary, error);
    lp_arena_clear(&arena);
    return status;
}

// Daylight is white, as it is in lux.
static lp_status find_daylight(const lp_scene *scene, const lp_bake_options *o, lp_moment *days, int *count,
                               lp_error *error)
{
    *days = (lp_moment){ .layers = 1 };
    if (o->live) {
        LP_TRY(lp_spread_moments(scene, days, count, error));
    } else {
        LP_TRY(lp_scene_daylight(scene, &days->outdoors, error));
        LP_TRY(lp_moment_outdoors(days, scene, LP_UNSET, &o->solver.notices, error));
        *count = lp_moment_has_daylight(days);
    }
    for (int i = 0; i < *count; i++) days[i].sky_hue = days[i].sun_hue = (lp_rgb){ 1, 1, 1 };
    return LP_OK;
}

static lp_status bake(lp_baker *b, lp_plan *plan, const lp_bake_options *o, lp_lux_summary *summary,
                      lp_error *error)
{
    lp_job *job = &b->job;
    lp_moment days[LP_MOST_SUN_PLACES];
    int by_day;
    LP_TRY(lp_check_request(NULL, 0, &o->solver, error));
    if (lp_is_set(o->texel) && !(o->texel >= 0.005 && o->texel <= 10))
        return LP_REFUSE(error, "texel: %g is out of range; give 0.005 to 10 m", o->texel);
    LP_TRY(find_daylight(plan->scene, o, days, &by_day, error));
    LP_TRY(lp_job_open(job, plan, &o->solver, false, error));
    job->sources.every_lamp = true;
    LP_TRY(lp_sources_list(&job->sources, plan->scene, &job->tracer, &o->solver.notices, &job->arena, error));
    if (!(b->world = lp_bake_create(&plan->allocator))) return LP_OUT_OF_MEMORY(error);
    LP_TRY(lp_list_layers(b, days, by_day, error));
    LP_TRY(unwrap(b, o, error));
    LP_TRY(lp_seat_texels(b, error));
    LP_TRY(lp_place_bake_probes(b, error));

    const int32_t lamps = b->world->bake->layers.count - by_day,
                  most = lp_min_int(lp_max_int(MOST_READINGS / (b->probes.count + 1), 1), LP_MOST_IN_BATCH);
    for (int32_t first = 0, batches = (lamps + most - 1) / most; batches > 0; batches--) {
        const lp_moment night = { .lamps = true, .dusk_level = 1, .layers = (lamps - first) / batches };
        LP_TRY(bake_batch(b, night, first, summary, error));
        first += night.layers;
    }
    for (int i = 0; i < by_day; i++) LP_TRY(bake_batch(b, days[i], lamps + i, summary, error));
    lp_arena_release(&job->arena, b->probes.items);
    lp_arena_release(&job->arena, b->seats);
    LP_TRY(lp_record_charts(b, error));
    summary->lanes = job->tracer.kernels->lanes;
    if (summary->error > 1.1 * o->solver.error)
        lp_tell(&o->solver.notices, LP_NOTICE_WARNING,
                "the work limit was reached with an error of %.2g%% in single layers, most of it where they are "
                "dim; a smaller error raises the limit",
                100 * summary->error);
    return lp_record_nodes(b) ? LP_OK : LP_OUT_OF_MEMORY(error);
}

lp_status lp_bake(lp_plan *plan, const lp_bake_options *options, lp_world **out, lp_lux_summary *summary,
                  lp_error *error)
{
    lp_baker b = { .live = options->live };
    lp_lux_summary own = { 0 };
    lp_status status = bake(&b, plan, options, &own, error);
    lp_job_close(&b.job);
    if (status == LP_OK) status = lp_bake_finish(b.world, error);
    *out = status == LP_OK ? b.world : NULL;
    if (status != LP_OK) lp_world_destroy(b.world);
    if (summary && status == LP_OK) *summary = own;
    return status;
}
