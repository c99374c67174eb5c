// The calls that the viewer's page makes. Numbers go both ways in one list, and text comes back as JSON.
#include "../core/tree.h"
#include "base/text.h"
#include "base/vec.h"
#include "lumenplan/draw.h"
#include "scene/fitting.h"

#include <stdlib.h>
#include <string.h>

// From library.js.
void page_tell(const char *text);

typedef struct viewer {
    double numbers[16];
    lp_error error;
    lp_scene *scene;
    lp_world *world;
    lp_live *live;
    lp_gl_renderer *renderer;
    lp_gl_frame frame;
    lp_bytes text;
} viewer;

static void tell(void *user, lp_notice_kind kind, const char *text)
{
    (void)user, (void)kind;
    page_tell(text);
}

static lp_vec3 vector_at(const viewer *v, int first)
{
    return (lp_vec3){ v->numbers[first], v->numbers[first + 1], v->numbers[first + 2] };
}

static double optional(double number)
{
    return isnan(number) ? LP_UNSET : number;
}

static const char *keep_text(viewer *v, lp_text *text)
{
    lp_bytes_free(&v->text);
    return lp_text_finish(text, &v->text, &v->error) == LP_OK ? v->text.data : NULL;
}

static void put_vector(lp_text *text, const char *key, lp_vec3 p)
{
    lp_text_put(text, "%j: [%r, %r, %r], ", key, p.x, p.y, p.z);
}

EXPORTED viewer *viewer_create(void)
{
    return calloc(1, sizeof(viewer));
}

EXPORTED const char *viewer_error(const viewer *v)
{
    return v->error.text;
}

EXPORTED lp_status viewer_open(viewer *v, const node *scene, bool baked, const void *world, size_t size,
                               const void *lit, size_t lit_size)
{
    const lp_document document = document_of(scene);
    lp_lights_options options = lp_lights_defaults();
    options.notices.tell = tell;
    LP_TRY(lp_scene_read(&document, NULL, &v->scene, &v->error));
    lp_scene_set_zones(v->scene, look_up_zone);
    LP_TRY(baked ? lp_world_from_lumen(world, size, NULL, &v->world, &v->error)
                 : lp_world_from_bsp(&(lp_bsp_files){ world, lit, size, lit_size }, NULL, NULL, &v->world,
                                     &v->error));
    return lp_live_create(v->scene, v->world, &options, &v->live, &v->error);
}

// With no context, it only lets go of the last one's objects.
EXPORTED lp_status viewer_use_context(viewer *v, bool there)
{
    lp_gl_renderer_destroy(v->renderer);
    v->renderer = NULL;
    return there ? lp_gl_renderer_create(v->live, &v->renderer, &v->error) : LP_OK;
}

EXPORTED const char *viewer_facts(viewer *v)
{
    lp_text text = lp_text_on(&(lp_allocator){ 0 });
    lp_vec3 min, max;
    lp_time time = { LP_UNSET, 0 };
    const lp_world_facts *world = lp_world_describe(v->world);
    bool flickers = !world->layers && world->style_count > 1, has_daylight = false;
    for (int i = 0; world->layers && i < world->style_count; i++) {
        flickers |= *world->layers[i].letters != 0;
        has_daylight |= world->layers[i].daylight;
    }
    lp_live_bounds(v->live, &min, &max);
    lp_scene_time(v->scene, &time, NULL);
    lp_text_put(&text, "{");
    put_vector(&text, "min", min);
    put_vector(&text, "max", max);
    lp_text_put(&text, "\"time\": %j, \"flickers\": %s, \"hasDaylight\": %s, \"daylight\": %s, \"bands\": [",
                time.instant == LP_UNSET ? "" : lp_time_format(time).text, flickers ? "true" : "false",
                has_daylight ? "true" : "false", lp_live_has_daylight(v->live) ? "true" : "false");
    for (int i = 0; i < LP_GL_BANDS; i++) {
        lp_color color;
        const double start = lp_gl_band(i, &color);
        lp_text_put(&text, "%s[%r, \"%c\"]", i ? ", " : "", start, color);
    }
    lp_text_put(&text, "], \"colors\": [");
    for (lp_light_id id = { 0 }; lp_light_next(v->scene, &id);) {
        const lp_color color = lp_light_color(lp_light_get(v->scene, id));
        lp_text_put(&text, "\"%c\", ", color == LP_NO_COLOR ? 0xffffff : color);
    }
    lp_text_put(&text, "\"\"]}");
    return keep_text(v, &text);
}

// The whole scene, or only its lights and balls with all their fields.
EXPORTED const char *viewer_write(viewer *v, bool whole)
{
    lp_bytes_free(&v->text);
    return (whole ? lp_scene_write : lp_scene_write_entries)(v->scene, &v->text, &v->error) == LP_OK ? v->text.data
                                                                                                     : NULL;
}

// In: the eye, its target and its field of view; the width and height; the mode, cut and exposure; whether there
// is daylight; the seconds since the last frame, and since the first. Out: whether another frame is wanted.
EXPORTED lp_status viewer_draw(viewer *v)
{
    const double *n = v->numbers;
    bool settled = true;
    v->frame = (lp_gl_frame){ { vector_at(v, 0), vector_at(v, 3), { 0, 1, 0 }, n[6], (int)n[7], (int)n[8] },
                              (lp_gl_mode)n[9],
                              optional(n[10]),
                              optional(n[11]) };
    lp_live_set_daylight(v->live, n[12] != 0);
    const bool moving = lp_live_advance(v->live, n[13]);
    LP_TRY(lp_live_sync(v->live, n[14], &v->error));
    if (v->renderer) LP_TRY(lp_gl_render(v->renderer, &v->frame, &settled, &v->error));
    v->numbers[0] = moving || !settled || lp_live_advance(v->live, 0);
    return LP_OK;
}

// At a pixel of the last frame; -1 if that cannot be had.
EXPORTED double viewer_lux(viewer *v, double x, double y)
{
    double lux = -1;
    if (v->renderer) lp_gl_measure(v->renderer, &v->frame, x, y, &lux, NULL);
    return lux;
}

static const char *put_pick(viewer *v, lp_pick pick, lp_vec3 way)
{
    lp_text text = lp_text_on(&(lp_allocator){ 0 });
    const lp_ball_def *ball = lp_ball_get(v->scene, pick.ball);
    const lp_light_def *lamp = lp_light_get(v->scene, pick.lamp);
    lp_text_put(&text, "{");
    put_vector(&text, "way", way);
    put_vector(&text, "position", pick.position);
    put_vector(&text, "normal", pick.normal);
    if (ball || lamp)
        lp_text_put(&text, "\"item\": {\"list\": %j, \"id\": %j}, ", ball ? "balls" : "lights",
                    ball ? ball->id : lamp->id);
    lp_text_put(&text, "\"found\": %s}", pick.found ? "true" : "false");
    return keep_text(v, &text);
}

EXPORTED const char *viewer_pick(viewer *v, double x, double y)
{
    const lp_vec3 way = v->frame.eye.width > 0 ? lp_eye_ray(&v->frame.eye, x, y) : (lp_vec3){ 0 };
    return put_pick(v, lp_live_pick(v->live, v->frame.eye.position, way, v->frame.cut), way);
}

// In: a place and a way.
EXPORTED const char *viewer_cast(viewer *v)
{
    return put_pick(v, lp_live_pick(v->live, vector_at(v, 0), vector_at(v, 3), LP_UNSET), vector_at(v, 3));
}

EXPORTED const char *viewer_floor(viewer *v, double low, double high)
{
    return put_pick(v, lp_live_find_floor(v->live, low, high), (lp_vec3){ 0 });
}

// In: from and to. Out: where it gets.
EXPORTED void viewer_slide(viewer *v, double radius)
{
    const lp_vec3 there = lp_live_slide(v->live, vector_at(v, 0), vector_at(v, 3), radius);
    memcpy(v->numbers, &there, sizeof there);
}

// A ball's light and its physics are then applied, if they are asked for.
EXPORTED lp_status viewer_edit(viewer *v, const char *list, const node *entry, const char *ball_id, bool light,
                               bool physics)
{
    const lp_document document = document_of(entry);
    LP_TRY(lp_scene_edit(v->scene, list, &document, &v->error));
    const lp_ball_id id = lp_ball_find(v->scene, ball_id);
    if (!id.generation) return LP_OK;
    const lp_ball_def ball = *lp_ball_get(v->scene, id);
    if (light) LP_TRY(lp_live_apply_light(v->live, id, &ball.light, &v->error));
    return physics ? lp_live_apply_physics(v->live, id, &ball.physics, ball.radius, &v->error) : LP_OK;
}

EXPORTED lp_status viewer_remove(viewer *v, bool ball, const char *id)
{
    return ball ? lp_live_remove_ball(v->live, lp_ball_find(v->scene, id), &v->error)
                : lp_light_remove(v->scene, lp_light_find(v->scene, id), &v->error);
}

// In: where it is dragged to, or how fast it is thrown.
EXPORTED lp_status viewer_handle(viewer *v, const char *id, bool thrown)
{
    return (thrown ? lp_live_throw : lp_live_drag)(v->live, lp_ball_find(v->scene, id), vector_at(v, 0),
                                                   &v->error);
}

static lp_status take_over(viewer *v, const lp_scene *saved)
{
    lp_scene *scene = v->scene;
    LP_TRY(lp_settings_set(scene, lp_settings_get(saved), &v->error));
    for (lp_ball_id id = { 0 }; lp_ball_next(scene, &id);) LP_TRY(lp_live_remove_ball(v->live, id, &v->error));
    for (lp_ball_id id = { 0 }; lp_ball_next(saved, &id);)
        LP_TRY(lp_ball_add(scene, lp_ball_get(saved, id), NULL, &v->error));
    for (lp_light_id id = { 0 }; lp_light_next(scene, &id);)
        if (!lp_light_find(saved, lp_light_get(scene, id)->id).generation)
            LP_TRY(lp_light_remove(scene, id, &v->error));
    for (lp_light_id id = { 0 }; lp_light_next(saved, &id);) {
        lp_light_def lamp = *lp_light_get(saved, id);
        const lp_light_id same = lp_light_find(scene, lamp.id);
        if (lamp.level.generation) lamp.level = lp_level_find(scene, lp_level_get(saved, lamp.level)->id);
        LP_TRY(same.generation ? lp_light_set(scene, same, &lamp, &v->error)
                               : lp_light_add(scene, &lamp, NULL, &v->error));
    }
    return LP_OK;
}

// Takes the lights, balls and settings of another scene of this building.
EXPORTED lp_status viewer_load(viewer *v, const node *scene)
{
    const lp_document document = document_of(scene);
    lp_scene *saved;
    LP_TRY(lp_scene_read(&document, NULL, &saved, &v->error));
    lp_scene_set_zones(saved, look_up_zone);
    lp_status status = lp_scene_time(saved, &(lp_time){ 0 }, &v->error);
    if (status == LP_OK) status = take_over(v, saved);
    lp_scene_destroy(saved);
    return status;
}
