// From a light's def to its record, and from the slots to a frame.
#include "base/status.h"
#include "light/ball.h"
#include "light/beam.h"
#include "live/lights.h"
#include "scene/fitting.h"

// In lux: a point or a ball ends where it gives less than this. And in metres, the furthest that any light
// reaches.
#define FAINTEST 0.02
#define FURTHEST 10000.0

// In metres. A rectangle's shadows are seen from this far in front of it, clear of a ceiling that it lies in.
#define STAND_OFF 0.02

static double strongest(lp_vec3 c)
{
    return lp_max(lp_max(c.x, c.y), c.z);
}

static void describe_ball(const lp_ball_light *ball, lp_record *r)
{
    const lp_float3 diffuse = lp_narrow(ball->diffuse);
    const double spare =
        lp_max(strongest(lp_add3(ball->ambient, ball->diffuse)), strongest(ball->specular)) / FAINTEST -
        ball->constant;
    r->kind = LP_SHADE_BALL;
    r->color = (lp_rgb){ diffuse.x, diffuse.y, diffuse.z };
    r->right = lp_narrow(ball->ambient);
    r->up = lp_narrow(ball->specular);
    r->half_width = (float)ball->constant;
    r->half_height = (float)ball->linear;
    r->door_spread = (float)ball->specular_power;
    r->door_depth = (float)ball->quadratic;
    if (spare > 0 && ball->enabled)
        r->range = (float)lp_min(
            2 * spare / (ball->linear + sqrt(ball->linear * ball->linear + 4 * ball->quadratic * spare) + 1e-30) /
                LP_BALL_UNITS,
            FURTHEST);
}

static void describe_rect(const lp_light_def *lamp, lp_record *r)
{
    const lp_vec2 tip = lp_door_tip(lamp);
    r->kind = LP_SHADE_RECT;
    r->color =
        lp_rgb_scale(r->color, (float)(1 / (4 * lamp->half_width * lamp->half_height * (1 + lamp->two_sided))));
    r->right = lp_narrow(lamp->right);
    r->up = lp_narrow(lamp->up);
    r->half_width = (float)lamp->half_width;
    r->half_height = (float)lamp->half_height;
    r->door_spread = (float)tip.x;
    r->door_depth = (float)tip.z;
    r->two_sided = lamp->two_sided;
    r->range = lp_luminance(r->color) > 0 ? (float)lp_min(lp_light_range(NULL, lamp), FURTHEST) : 0;
    if (!lamp->two_sided) r->seat = lp_step3(r->seat, lp_narrow(lp_light_aim(lamp).nadir), (float)STAND_OFF);
}

void lp_describe_light(const lp_lights *lights, lp_light_slot *slot)
{
    const lp_light_def *lamp = &slot->light.lamp;
    const lp_float3 position = lp_narrow(lp_sub3(lamp->position, lights->options.origin));
    lp_record *r = &slot->record;
    *r = (lp_record){ position,
                      .color =
                          lp_rgb_scale(lp_light_hue(lamp), (float)(lamp->on * lamp->brightness * lamp->lumens)),
                      .radius = (float)lamp->radius,
                      .seat = position,
                      .row = (float)(slot - lights->slots),
                      .floor = r->floor,
                      .ceiling = r->ceiling };
    if (slot->light.of_ball) {
        describe_ball(&slot->light.ball, r);
    } else if (lamp->kind == LP_RECT) {
        describe_rect(lamp, r);
    } else {
        r->right = lp_narrow(lp_light_aim(lamp).nadir);
        r->half_width = (float)lp_light_exponent(lamp);
        r->range = (float)lp_min(sqrt(strongest((lp_vec3){ r->color.r, r->color.g, r->color.b }) *
                                      lp_beam_peak(r->half_width) / FAINTEST),
                                 FURTHEST);
    }
    slot->shines = r->range > 0;
    const bool ranged = r->kind == LP_SHADE_RECT;
    slot->shadow_range = !slot->shines || !lamp->casts_shadow ? 0 : ranged ? (float)lamp->shadow_range : r->range;
    slot->shadow_near = (float)lp_max(lamp->shadow_near, 0);
}

lp_status lp_lights_prepare(lp_lights *l, const lp_eye *eye, const lp_lights_frame **out, lp_error *error)
{
    lp_lights_frame *frame = &l->frame;
    LP_TRY(lp_check_eye(eye, error));
    *frame = (lp_lights_frame){ l->options.slots,
                                .records = &l->records->position.x,
                                .froxels = l->froxels,
                                .walls = l->walls[0][0],
                                .changed_walls = l->changed_walls,
                                .jobs = l->jobs,
                                .layers = 2 * l->options.shadow_maps };
    for (int i = 0; i < l->options.slots; i++) {
        if (!l->slots[i].shines || l->slots[i].walls_known) continue;
        LP_TRY(lp_find_walls(l, i, error));
        l->changed_walls[frame->changed_count++] = i;
    }
    for (int i = 0; i < frame->changed_count; i++) l->slots[l->changed_walls[i]].walls_known = true;
    lp_schedule_shadows(l);
    // Rectangles go first, so that the order of the sum is the same however many take the fixed path.
    for (int pass = 0; pass < 2; pass++) {
        for (const lp_light_slot *slot = l->slots; slot < l->slots + l->options.slots; slot++)
            if (slot->shines && (slot->record.kind == LP_SHADE_RECT) == (pass == 0))
                l->records[frame->count++] = slot->record;
        if (pass == 0) frame->fixed_count = lp_min_int(frame->count, l->options.max_area_lights);
    }
    lp_bin_lights(l, eye);
    *out = frame;
    return LP_OK;
}
