// A picture: the stage and its probes, then their light, and then the pixels.
#include "base/status.h"
#include "scene/validate.h"
#include "solve/picture/renderer.h"

enum { LONGEST_SIDE = 16384, MOST_PIXELS = 100000000, MOST_LAYER_PIXELS = 400000000 };

lp_picture_options lp_picture_defaults(void)
{
    lp_picture_options options = { 1280, 720, .viewpoint = lp_viewpoint_defaults(), .exposure = LP_UNSET,
                                   .solver = lp_lux_defaults() };
    options.solver.error = LP_USUAL_PICTURE_ERROR;
    return options;
}

static lp_status check_options(const lp_scene *scene, const lp_picture_options *o, lp_error *error)
{
    LP_TRY(lp_check_request(NULL, 0, &o->solver, error));
    if (o->width < 1 || o->height < 1 || o->width > LONGEST_SIDE || o->height > LONGEST_SIDE ||
        (int64_t)o->width * o->height > MOST_PIXELS)
        return LP_REFUSE(error, "size: %d by %d will not do; give 1 to %d a side, and at most %d pixels", o->width,
                         o->height, LONGEST_SIDE, MOST_PIXELS);
    if (lp_is_set(o->exposure) && !(fabs(o->exposure) <= 30))
        return LP_REFUSE(error, "exposure: it is out of range; give -30 to 30 stops");
    if (o->view != LP_VIEW_GIVEN) return LP_OK;
    lp_viewpoint_def named = o->viewpoint;
    named.id = "view";
    lp_status status = lp_validate_item(scene, LP_VIEWPOINTS, &named, error);
    if (status != LP_OK) lp_error_prefix(error, "the view's ");
    return status;
}

lp_status lp_renderer_open(lp_renderer *r, lp_plan *plan, const lp_scene *lamps, lp_error *error)
{
    lp_stage *s = &r->stage;
    const lp_picture_options *o = s->options;
    LP_TRY(check_options(s->scene, o, error));
    LP_TRY(lp_job_open(&s->job, plan, &o->solver, false, error));
    LP_TRY(lp_sources_list(&s->job.sources, lamps, &s->job.tracer, &o->solver.notices, &s->job.arena, error));
    lp_choose_sharp_lamps(&s->job.sources);
    LP_TRY(lp_stage_aim(s, plan, error));
    s->ground =
        lp_ground_height(s->scene, &s->job.tracer, lp_scene_wants_daylight(s->scene) ? &o->solver.notices : NULL);

    lp_arena arena = lp_arena_on(&plan->allocator);
    if (!(r->out = LP_NEW(&arena, lp_owned_picture, 1))) return LP_OUT_OF_MEMORY(error);
    size_t values = 3 * (size_t)o->width * o->height;
    r->out->arena = arena;
    r->out->film =
        (lp_film){ LP_NEW(&r->out->arena, float, values), NULL, LP_NEW(&r->out->arena, uint8_t, values) };
    r->out->picture = (lp_picture){ o->width, o->height, r->out->film.light, r->out->film.srgb,
                                    .summary.lanes = s->job.tracer.kernels->lanes };
    return r->out->arena.failed || !lp_stage_smooth(s) || !lp_stage_load_patterns(s) || !lp_stage_add_emitters(s)
               ? LP_OUT_OF_MEMORY(error)
               : LP_OK;
}

void lp_renderer_close(lp_renderer *r)
{
    lp_picture_destroy(r->out ? &r->out->picture : NULL);
    lp_tree_release(r->stage.emitters);
    lp_job_close(&r->stage.job);
}

void lp_picture_destroy(lp_picture *picture)
{
    if (picture) lp_arena_clear(&((lp_owned_picture *)picture)->arena);
}

lp_status lp_renderer_develop(lp_renderer *r, const lp_moment *moment, const lp_rgb *lux, lp_error *error)
{
    lp_rgb *direct = LP_NEW(&r->stage.job.arena, lp_rgb, r->probes.list.count);
    if (!direct) return LP_OUT_OF_MEMORY(error);
    lp_shine_on_probes(&r->stage.job, &r->probes.list, moment, direct);
    lp_exposure exposure = lp_choose_exposure(&r->stage, &r->probes, moment, direct, lux);
    r->out->picture.exposure = log2f(exposure.scale / LP_SCALE_AT_ZERO);
    lp_status status =
        lp_shade_pixels(&r->stage, &r->probes, moment, direct, lux, &exposure, &r->out->film, error);
    lp_arena_release(&r->stage.job.arena, direct);
    return status;
}

// Each light that shines gets a layer of the solve. Its lamps are next to each other in the list.
static lp_status make_layers(lp_renderer *r, lp_moment *moment, lp_error *error)
{
    const lp_scene *scene = r->stage.scene;
    lp_sources *sources = &r->stage.job.sources;
    lp_owned_picture *out = r->out;
    moment->layers = 1;
    LP_EACH (lp_lamp, lamp, sources->lamps) {
        moment->layers += lamp == sources->lamps.items || lamp->light != lamp[-1].light;
        lamp->layer = moment->layers - 2;
    }
    size_t pixels = (size_t)out->picture.width * out->picture.height;
    if (pixels * moment->layers > MOST_LAYER_PIXELS || moment->layers > 1000)
        return LP_REFUSE(error,
                         "there would be %d layers of %zu pixels, and the limits are 1000 layers and %d pixels in "
                         "all; ask for a smaller picture, or switch some lamps off",
                         moment->layers, pixels, MOST_LAYER_PIXELS);
    lp_picture_layer *layers =
        LP_NEW(&out->arena, lp_picture_layer, scene->stores[LP_LIGHTS].count + scene->stores[LP_BALLS].count + 1);
    out->film.layers = LP_NEW(&out->arena, float *, moment->layers);
    for (int32_t i = 0; i < moment->layers && !out->arena.failed; i++)
        out->film.layers[i] = LP_NEW(&out->arena, float, 3 * pixels);
    if (out->arena.failed) return LP_OUT_OF_MEMORY(error);

    out->picture.layers = layers;
    const lp_lamp *lamp = sources->lamps.items, *end = lamp ? lamp + sources->lamps.count : NULL;
    for (lp_light_id id = { 0 }; lp_light_next(scene, &id); layers++) {
        layers->lamp = id;
        for (; lamp != end && lamp->light == lp_light_get(scene, id); lamp++)
            layers->light = out->film.layers[lamp->layer];
    }
    for (lp_ball_id id = { 0 }; lp_ball_next(scene, &id); layers++) {
        layers->ball = id;
        for (; lamp != end && lamp->ball == lp_ball_get(scene, id); lamp++)
            layers->light = out->film.layers[lamp->layer];
    }
    if (lp_moment_has_daylight(moment)) layers->light = out->film.layers[moment->layers - 1];
    out->picture.layer_count = scene->stores[LP_LIGHTS].count + scene->stores[LP_BALLS].count + 1;
    return LP_OK;
}

void lp_renderer_warn_of_limit(const lp_renderer *r)
{
    const lp_lux_options *solver = &r->stage.options->solver;
    if (r->out->picture.summary.error > 1.1 * solver->error)
        lp_tell(&solver->notices, LP_NOTICE_WARNING,
                "the work limit was reached at an error of %.2g%%; part of the view gets its light through very "
                "small gaps",
                100 * r->out->picture.summary.error);
}

// Daylight would take nearly all the rays of one solve, and a lamp's layer is to be good by itself.
static lp_status light_apart(lp_renderer *r, const lp_moment *both, lp_rgb *lux, lp_error *error)
{
    lp_moment lamps = { .lamps = true, .dusk_level = 1, .layers = both->layers }, day = *both;
    day.lamps = false;
    day.layers = 1;
    lp_rgb *daylight = LP_NEW(&r->stage.job.arena, lp_rgb, r->probes.list.count);
    if (!daylight) return LP_OUT_OF_MEMORY(error);
    LP_TRY(lp_light_probes(&r->stage.job, &r->probes.list, &lamps, lux, &r->out->picture.summary, error));
    LP_TRY(lp_light_probes(&r->stage.job, &r->probes.list, &day, daylight, &r->out->picture.summary, error));
    for (size_t i = 0; i < (size_t)r->probes.list.count; i++) lux[(i + 1) * both->layers - 1] = daylight[i];
    return LP_OK;
}

static lp_status render(lp_renderer *r, lp_plan *plan, lp_error *error)
{
    lp_stage *s = &r->stage;
    lp_moment moment = { .lamps = true, .dusk_level = 1, .layers = 2 };
    LP_TRY(lp_moment_outdoors(&moment, s->scene, LP_UNSET, &s->options->solver.notices, error));
    LP_TRY(lp_renderer_open(r, plan, s->scene, error));
    if (s->options->layers) LP_TRY(make_layers(r, &moment, error));
    LP_TRY(lp_probes_place(&r->probes, s, error));
    lp_rgb *lux = LP_NEW(&s->job.arena, lp_rgb, (size_t)r->probes.list.count * moment.layers);
    if (!lux) return LP_OUT_OF_MEMORY(error);
    LP_TRY(s->options->layers
               ? light_apart(r, &moment, lux, error)
               : lp_light_probes(&s->job, &r->probes.list, &moment, lux, &r->out->picture.summary, error));
    lp_renderer_warn_of_limit(r);
    return lp_renderer_develop(r, &moment, lux, error);
}

lp_status lp_render(lp_plan *plan, const lp_picture_options *options, lp_picture **out, lp_error *error)
{
    lp_renderer r = { .stage = { plan->scene, options, .emitters = NULL } };
    lp_status status = render(&r, plan, error);
    *out = status == LP_OK ? &r.out->picture : NULL;
    if (status == LP_OK) r.out = NULL;
    lp_renderer_close(&r);
    return status;
}
