// A picture, or a run of frames: the stage and its probes once, and then the light of each moment.
#include "base/status.h"
#include "scene/validate.h"
#include "solve/picture/lighting.h"

// In degrees: how far the sun may move between two solves of a run of frames; and the same near the horizon, where
// the light changes fast.
#define KEY_STEP 10.0
#define LOW_KEY_STEP 4.0

enum { LONGEST_SIDE = 16384, MOST_PIXELS = 100000000, MOST_LAYER_PIXELS = 400000000, MOST_FRAMES = 100000 };

typedef struct owned_picture {
    lp_picture picture;
    lp_arena arena;
    lp_film film;
} owned_picture;

typedef struct renderer {
    lp_stage stage;
    lp_probes probes;
    owned_picture *out;
} renderer;

lp_picture_options lp_picture_defaults(void)
{
    lp_picture_options options = { 1280, 720, .viewpoint = lp_viewpoint_defaults(), .exposure = LP_UNSET, .solver = lp_lux_defaults() };
    options.solver.error = 0.05;
    return options;
}

static lp_status check_options(const lp_scene *scene, const lp_picture_options *o, lp_error *error)
{
    LP_TRY(lp_check_request(NULL, 0, &o->solver, error));
    if (o->width < 1 || o->height < 1 || o->width > LONGEST_SIDE || o->height > LONGEST_SIDE || (int64_t)o->width * o->height > MOST_PIXELS)
        return LP_REFUSE(error, "size: %d by %d will not do; give 1 to %d a side, and at most %d pixels", o->width, o->height, LONGEST_SIDE, MOST_PIXELS);
    if (lp_is_set(o->exposure) && !(fabs(o->exposure) <= 30)) return LP_REFUSE(error, "exposure: it is out of range; give -30 to 30 stops");
    if (o->view != LP_VIEW_GIVEN) return LP_OK;
    lp_viewpoint_def named = o->viewpoint;
    named.id = "view";
    lp_status status = lp_validate_item(scene, LP_VIEWPOINTS, &named, error);
    if (status != LP_OK) lp_error_prefix(error, "the view's ");
    return status;
}

// `lamps` is the scene as its lamps are to be listed. Close it afterward in any case.
static lp_status open_renderer(renderer *r, lp_plan *plan, const lp_scene *lamps, lp_error *error)
{
    lp_stage *s = &r->stage;
    const lp_picture_options *o = s->options;
    LP_TRY(check_options(s->scene, o, error));
    LP_TRY(lp_job_open(&s->job, plan, &o->solver, false, error));
    LP_TRY(lp_sources_list(&s->job.sources, lamps, &s->job.tracer, &o->solver.notices, &s->job.arena, error));
    lp_choose_sharp_lamps(&s->job.sources);
    LP_TRY(lp_stage_aim(s, plan, error));
    s->ground = lp_ground_height(s->scene, &s->job.tracer, lp_scene_wants_daylight(s->scene) ? &o->solver.notices : NULL);

    lp_arena arena = lp_arena_on(&plan->allocator);
    if (!(r->out = LP_NEW(&arena, owned_picture, 1))) return LP_OUT_OF_MEMORY(error);
    size_t values = 3 * (size_t)o->width * o->height;
    r->out->arena = arena;
    r->out->film = (lp_film){ LP_NEW(&r->out->arena, float, values), NULL, LP_NEW(&r->out->arena, uint8_t, values) };
    r->out->picture = (lp_picture){ o->width, o->height, r->out->film.light, r->out->film.srgb, .summary.lanes = s->job.tracer.kernels->lanes };
    return r->out->arena.failed || !lp_stage_smooth(s) || !lp_stage_load_patterns(s) || !lp_stage_add_emitters(s) ? LP_OUT_OF_MEMORY(error) : LP_OK;
}

static void close_renderer(renderer *r)
{
    lp_picture_destroy(r->out ? &r->out->picture : NULL);
    lp_tree_release(r->stage.emitters);
    lp_job_close(&r->stage.job);
}

void lp_picture_destroy(lp_picture *picture)
{
    if (picture) lp_arena_clear(&((owned_picture *)picture)->arena);
}

static lp_status place_probes(renderer *r, lp_error *error)
{
    LP_TRY(lp_probes_place(&r->probes, &r->stage, error));
    return lp_probes_tie(&r->probes, &r->stage, error);
}

static lp_status develop(renderer *r, const lp_moment *moment, const lp_rgb *lux, lp_error *error)
{
    lp_rgb *direct = LP_NEW(&r->stage.job.arena, lp_rgb, r->probes.list.count);
    if (!direct) return LP_OUT_OF_MEMORY(error);
    lp_shine_on_probes(&r->stage, &r->probes, moment, direct);
    lp_exposure exposure = lp_choose_exposure(&r->stage, &r->probes, moment, direct, lux);
    lp_arena_release(&r->stage.job.arena, direct);
    r->out->picture.exposure = log2f(exposure.scale / LP_SCALE_AT_ZERO);
    return lp_shade_pixels(&r->stage, &r->probes, moment, lux, &exposure, &r->out->film, error);
}

// Each light that shines gets a layer of the solve. Its lamps are next to each other in the list.
static lp_status make_layers(renderer *r, lp_moment *moment, lp_error *error)
{
    const lp_scene *scene = r->stage.scene;
    lp_sources *sources = &r->stage.job.sources;
    owned_picture *out = r->out;
    moment->layers = 1;
    LP_EACH (lp_lamp, lamp, sources->lamps) {
        moment->layers += lamp == sources->lamps.items || lamp->light != lamp[-1].light;
        lamp->layer = moment->layers - 2;
    }
    size_t pixels = (size_t)out->picture.width * out->picture.height;
    if (pixels * moment->layers > MOST_LAYER_PIXELS || moment->layers > 1000)
        return LP_REFUSE(error, "there would be %d layers of %zu pixels, and the limits are 1000 layers and %d pixels in all; ask for a smaller picture, or switch some lamps off", moment->layers, pixels, MOST_LAYER_PIXELS);
    lp_picture_layer *layers = LP_NEW(&out->arena, lp_picture_layer, scene->stores[LP_LIGHTS].count + 1);
    out->film.layers = LP_NEW(&out->arena, float *, moment->layers);
    for (int32_t i = 0; i < moment->layers && !out->arena.failed; i++) out->film.layers[i] = LP_NEW(&out->arena, float, 3 * pixels);
    if (out->arena.failed) return LP_OUT_OF_MEMORY(error);

    out->picture.layers = layers;
    const lp_lamp *lamp = sources->lamps.items, *end = lamp ? lamp + sources->lamps.count : NULL;
    for (lp_light_id id = { 0 }; lp_light_next(scene, &id); layers++) {
        layers->lamp = id;
        for (; lamp != end && lamp->light == lp_light_get(scene, id); lamp++) layers->light = out->film.layers[lamp->layer];
    }
    if (lp_moment_has_daylight(moment)) layers->light = out->film.layers[moment->layers - 1];
    out->picture.layer_count = scene->stores[LP_LIGHTS].count + 1;
    return LP_OK;
}

static void warn_of_limit(const renderer *r)
{
    const lp_lux_options *solver = &r->stage.options->solver;
    if (r->out->picture.summary.error > 1.1 * solver->error)
        lp_tell(&solver->notices, LP_NOTICE_WARNING, "the work limit was reached at an error of %.2g%%; part of the view gets its light through very small gaps", 100 * r->out->picture.summary.error);
}

static lp_status render(renderer *r, lp_plan *plan, lp_error *error)
{
    lp_stage *s = &r->stage;
    lp_moment moment = { .lamps = true, .dusk_level = 1, .layers = 2 };
    LP_TRY(lp_moment_outdoors(&moment, s->scene, LP_UNSET, &s->options->solver.notices, error));
    LP_TRY(open_renderer(r, plan, s->scene, error));
    if (s->options->layers) LP_TRY(make_layers(r, &moment, error));
    LP_TRY(place_probes(r, error));
    lp_rgb *lux = LP_NEW(&s->job.arena, lp_rgb, (size_t)r->probes.list.count * moment.layers);
    if (!lux) return LP_OUT_OF_MEMORY(error);
    LP_TRY(lp_light_probes(s, &r->probes, &moment, lux, &r->out->picture.summary, error));
    warn_of_limit(r);
    return develop(r, &moment, lux, error);
}

lp_status lp_render(lp_plan *plan, const lp_picture_options *options, lp_picture **out, lp_error *error)
{
    renderer r = { .stage = { plan->scene, options, .emitters = NULL } };
    lp_status status = render(&r, plan, error);
    *out = status == LP_OK ? &r.out->picture : NULL;
    if (status == LP_OK) r.out = NULL;
    close_renderer(&r);
    return status;
}

// The daylight at the probes in one frame, for each lux in the open.
typedef struct key {
    int frame; // -1 before there is one
    bool dark;
    lp_rgb *light;
} key;

typedef struct spool {
    renderer *renderer;
    const lp_frames *frames;
    key keys[2];
    lp_rgb *lamps, *mixed; // by probe: the steady lamps, those that come on at dusk, and daylight
} spool;

enum { STEADY, AT_DUSK, DAYLIGHT, FRAME_LAYERS };

static lp_status moment_of(const spool *reel, int frame, lp_moment *out, lp_error *error)
{
    *out = (lp_moment){ .layers = 1 };
    return lp_moment_outdoors(out, reel->renderer->stage.scene, reel->frames->first + frame * reel->frames->step, NULL, error);
}

static lp_status solve_key(spool *reel, key *k, int frame, lp_error *error)
{
    renderer *r = reel->renderer;
    lp_moment moment;
    LP_TRY(moment_of(reel, frame, &moment, error));
    LP_TRY(lp_light_probes(&r->stage, &r->probes, &moment, k->light, &r->out->picture.summary, error));
    k->frame = frame;
    k->dark = !lp_moment_has_daylight(&moment);
    for (int32_t i = 0; i < r->probes.list.count && !k->dark; i++)
        k->light[i] = lp_rgb_scale(k->light[i], (float)(1 / lp_sky_global_lux(&moment.outdoors.sky)));
    return LP_OK;
}

// The last frame that is within a step of the sun's place in this one; or else the next.
static lp_status find_next_key(const spool *reel, int frame, int *next, lp_error *error)
{
    lp_moment first, later;
    LP_TRY(moment_of(reel, frame, &first, error));
    double step = fabs(first.outdoors.sun.elevation) < 12 ? LOW_KEY_STEP : KEY_STEP;
    for (*next = frame + 1; *next + 1 < reel->frames->count; ++*next) {
        LP_TRY(moment_of(reel, *next + 1, &later, error));
        if (lp_dot3(first.outdoors.sun.direction, later.outdoors.sun.direction) < cos(step * LP_DEGREE) - 1e-4) break;
    }
    return LP_OK;
}

static lp_status shoot_frame(spool *reel, int frame, lp_error *error)
{
    renderer *r = reel->renderer;
    key *keys = reel->keys;
    if (frame > keys[1].frame) {
        key spare = keys[0];
        keys[0] = keys[1];
        keys[1] = spare;
        int next = 0;
        if (frame > 0) LP_TRY(find_next_key(reel, keys[0].frame, &next, error));
        LP_TRY(solve_key(reel, &keys[1], next, error));
    }
    lp_moment moment;
    LP_TRY(moment_of(reel, frame, &moment, error));
    moment.lamps = true;
    moment.layers = FRAME_LAYERS;
    moment.dusk_level = (float)moment.outdoors.house_level;
    float later = keys[0].dark || keys[1].dark ? (float)keys[0].dark : (float)(frame - keys[0].frame) / (float)(keys[1].frame - keys[0].frame);
    float open = (float)lp_sky_global_lux(&moment.outdoors.sky);
    for (size_t i = 0; i < (size_t)r->probes.list.count; i++) {
        lp_rgb *mixed = reel->mixed + FRAME_LAYERS * i;
        mixed[STEADY] = reel->lamps[FRAME_LAYERS * i + STEADY];
        mixed[AT_DUSK] = lp_rgb_scale(reel->lamps[FRAME_LAYERS * i + AT_DUSK], moment.dusk_level);
        mixed[DAYLIGHT] = lp_rgb_scale(keys[0].light[i], open * (1 - later));
        lp_rgb_add(&mixed[DAYLIGHT], lp_rgb_scale(keys[1].light[i], open * later));
    }
    LP_TRY(develop(r, &moment, reel->mixed, error));
    return reel->frames->take(reel->frames->user, frame, &r->out->picture, error);
}

static lp_status render_frames(renderer *r, lp_plan *plan, const lp_frames *frames, lp_error *error)
{
    lp_stage *s = &r->stage;
    if (frames->count < 1 || frames->count > MOST_FRAMES || !(frames->step > 0) || !(fabs(frames->first) + frames->count * frames->step < 1e11))
        return LP_REFUSE(error, "there would be %d frames; give 1 to %d, in order of time", frames->count, MOST_FRAMES);
    if (!lp_scene_has_site(s->scene))
        return LP_REFUSE(error, "site: frames need to know where the building is; give --latitude and --longitude, or \"site\" in the scene");
    lp_scene at_night = *s->scene;
    at_night.house_level = 1;
    LP_TRY(open_renderer(r, plan, &at_night, error));
    LP_EACH (lp_lamp, lamp, s->job.sources.lamps) lamp->layer = lamp->light->at_dusk ? AT_DUSK : STEADY;
    LP_TRY(place_probes(r, error));

    size_t count = (size_t)r->probes.list.count;
    lp_arena *arena = &s->job.arena;
    spool reel = { r, frames, { { -1, true, LP_NEW(arena, lp_rgb, count) }, { -1, true, LP_NEW(arena, lp_rgb, count) } }, LP_NEW(arena, lp_rgb, FRAME_LAYERS * count), LP_NEW(arena, lp_rgb, FRAME_LAYERS * count) };
    if (arena->failed) return LP_OUT_OF_MEMORY(error);
    const lp_moment lamps = { .lamps = true, .dusk_level = 1, .layers = FRAME_LAYERS };
    LP_TRY(lp_light_probes(s, &r->probes, &lamps, reel.lamps, &r->out->picture.summary, error));
    for (int frame = 0; frame < frames->count; frame++) LP_TRY(shoot_frame(&reel, frame, error));
    warn_of_limit(r);
    return LP_OK;
}

lp_status lp_render_frames(lp_plan *plan, const lp_picture_options *options, const lp_frames *frames, lp_error *error)
{
    renderer r = { .stage = { plan->scene, options, .emitters = NULL } };
    lp_status status = render_frames(&r, plan, frames, error);
    close_renderer(&r);
    return status;
}
