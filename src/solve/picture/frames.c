// A run of frames. The lamps are solved once, and daylight for a few of the frames; the others blend those, and
// have their own sun.
#include "base/status.h"
#include "solve/picture/renderer.h"

// In degrees: how far the sun may move between two solves of a run of frames; and the same near the horizon, where
// the light changes fast.
#define KEY_STEP 10.0
#define LOW_KEY_STEP 4.0

enum { MOST_FRAMES = 100000 };

// The daylight at the probes in one frame, for each lux in the open.
typedef struct key {
    int frame; // -1 before there is one
    bool dark;
    lp_rgb *light;
} key;

typedef struct spool {
    lp_renderer *renderer;
    const lp_frames *frames;
    key keys[2];
    lp_rgb *lamps, *mixed; // by probe: the steady lamps, those that come on at dusk, and daylight
} spool;

enum { STEADY, AT_DUSK, DAYLIGHT, FRAME_LAYERS };

static lp_status moment_of(const spool *reel, int frame, lp_moment *out, lp_error *error)
{
    *out = (lp_moment){ .layers = 1 };
    return lp_moment_outdoors(out, reel->renderer->stage.scene, reel->frames->first + frame * reel->frames->step,
                              NULL, error);
}

static lp_status solve_key(spool *reel, key *k, int frame, lp_error *error)
{
    lp_renderer *r = reel->renderer;
    lp_moment moment;
    LP_TRY(moment_of(reel, frame, &moment, error));
    LP_TRY(lp_light_probes(&r->stage.job, &r->probes.list, &moment, k->light, &r->out->picture.summary, error));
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
        if (lp_dot3(first.outdoors.sun.direction, later.outdoors.sun.direction) < cos(step * LP_DEGREE) - 1e-4)
            break;
    }
    return LP_OK;
}

static lp_status shoot_frame(spool *reel, int frame, lp_error *error)
{
    lp_renderer *r = reel->renderer;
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
    float later = keys[0].dark || keys[1].dark
                      ? (float)keys[0].dark
                      : (float)(frame - keys[0].frame) / (float)(keys[1].frame - keys[0].frame);
    float open = (float)lp_sky_global_lux(&moment.outdoors.sky);
    for (size_t i = 0; i < (size_t)r->probes.list.count; i++) {
        lp_rgb *mixed = reel->mixed + FRAME_LAYERS * i;
        mixed[STEADY] = reel->lamps[FRAME_LAYERS * i + STEADY];
        mixed[AT_DUSK] = lp_rgb_scale(reel->lamps[FRAME_LAYERS * i + AT_DUSK], moment.dusk_level);
        mixed[DAYLIGHT] = lp_rgb_scale(keys[0].light[i], open * (1 - later));
        lp_rgb_add(&mixed[DAYLIGHT], lp_rgb_scale(keys[1].light[i], open * later));
    }
    LP_TRY(lp_renderer_develop(r, &moment, reel->mixed, error));
    return reel->frames->take(reel->frames->user, frame, &r->out->picture, error);
}

static lp_status render_frames(lp_renderer *r, lp_plan *plan, const lp_frames *frames, lp_error *error)
{
    lp_stage *s = &r->stage;
    if (frames->count < 1 || frames->count > MOST_FRAMES || !(frames->step > 0) ||
        !(fabs(frames->first) + frames->count * frames->step < 1e11))
        return LP_REFUSE(error, "there would be %d frames; give 1 to %d, in order of time", frames->count,
                         MOST_FRAMES);
    if (!lp_scene_has_site(s->scene))
        return LP_REFUSE(error, "site: frames need to know where the building is; give --latitude and "
                                "--longitude, or \"site\" in the scene");
    lp_scene at_night = *s->scene;
    at_night.house_level = 1;
    LP_TRY(lp_renderer_open(r, plan, &at_night, error));
    LP_EACH (lp_lamp, lamp, s->job.sources.lamps) lamp->layer = lamp->light->at_dusk ? AT_DUSK : STEADY;
    LP_TRY(lp_probes_place(&r->probes, s, error));

    size_t count = (size_t)r->probes.list.count;
    lp_arena *arena = &s->job.arena;
    spool reel = { r,
                   frames,
                   { { -1, true, LP_NEW(arena, lp_rgb, count) }, { -1, true, LP_NEW(arena, lp_rgb, count) } },
                   LP_NEW(arena, lp_rgb, FRAME_LAYERS * count),
                   LP_NEW(arena, lp_rgb, FRAME_LAYERS * count) };
    if (arena->failed) return LP_OUT_OF_MEMORY(error);
    const lp_moment lamps = { .lamps = true, .dusk_level = 1, .layers = FRAME_LAYERS };
    LP_TRY(lp_light_probes(&s->job, &r->probes.list, &lamps, reel.lamps, &r->out->picture.summary, error));
    for (int frame = 0; frame < frames->count; frame++) LP_TRY(shoot_frame(&reel, frame, error));
    lp_renderer_warn_of_limit(r);
    return LP_OK;
}

lp_status lp_render_frames(lp_plan *plan, const lp_picture_options *options, const lp_frames *frames,
                           lp_error *error)
{
    lp_renderer r = { .stage = { plan->scene, options, .emitters = NULL } };
    lp_status status = render_frames(&r, plan, frames, error);
    lp_renderer_close(&r);
    return status;
}
