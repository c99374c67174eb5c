// A ball's body and its light, from when it is added to when it is removed.
#include "base/hash.h"
#include "live/live.h"
#include "scene/validate.h"

// In seconds: the most that one call catches up on.
#define LONGEST_WAIT 0.25

static lp_live_light light_of(const lp_ball_def *ball)
{
    lp_live_light light = { lp_light_defaults(), true, ball->light };
    light.lamp.position = ball->position;
    light.lamp.radius = lp_min(ball->radius, 10);
    light.lamp.shadow_near = 0;
    return light;
}

static uint64_t hash_vector(uint64_t hash, lp_vec3 v)
{
    return lp_hash_number(lp_hash_number(lp_hash_number(hash, v.x), v.y), v.z);
}

static uint64_t state_of(const lp_ball_def *ball)
{
    return hash_vector(hash_vector(hash_vector(lp_hash_number(0, ball->radius), ball->position),
                                   lp_add3(ball->velocity, ball->spin)),
                       ball->physics.gravity);
}

static void wake(lp_mover *mover)
{
    mover->asleep = false;
    mover->still = 0;
}

// The scene may have moved their defs, or removed some. The order by x is kept if they are the same ones.
static void list_movers(lp_live *live)
{
    lp_physics *p = &live->physics;
    int32_t count = 0;
    bool same = true;
    for (int32_t i = 0; i < live->balls.count; i++) {
        lp_live_ball *own = &live->balls.items[i];
        own->mover.ball = (lp_ball_def *)lp_ball_get(live->scene, (lp_ball_id){ (uint32_t)i, own->generation });
        if (!own->mover.ball) continue;
        same &= count < p->movers.count && p->movers.items[count] == &own->mover;
        p->movers.items[count++] = &own->mover;
        if (own->mover.asleep && own->state != state_of(own->mover.ball)) wake(&own->mover);
    }
    if (!same || count != p->movers.count) lp_physics_sort(p, count);
}

static bool make_room(lp_live *live)
{
    lp_physics *p = &live->physics;
    const int32_t slots = lp_slot_count(live->scene, LP_BALLS);
    if (slots <= live->balls.count) return true;
    p->movers.count = 0;
    lp_mover **order = LP_NEW(&live->arena, lp_mover *, slots);
    if (!order ||
        !LP_RESERVE(&live->arena, &p->movers, slots) || // NOLINT(bugprone-sizeof-expression): of pointers

        !LP_RESERVE(&live->arena, &live->balls, slots - live->balls.count))
        return false;
    lp_arena_release(&live->arena, (void *)p->order);
    p->order = order;
    while (live->balls.count < slots) live->balls.items[live->balls.count++] = (lp_live_ball){ .generation = 0 };
    return true;
}

lp_status lp_live_sync_balls(lp_live *live, lp_roll *dark, lp_error *error)
{
    if (!make_room(live)) return LP_OUT_OF_MEMORY(error);
    for (int32_t i = 0; i < live->balls.count; i++) {
        lp_live_ball *own = &live->balls.items[i];
        const uint32_t generation =
            lp_slot_def(live->scene, LP_BALLS, i) ? lp_slot_generation(live->scene, LP_BALLS, i) : 0;
        if (own->generation == generation) continue;
        lp_lights_remove(live->lights, own->light, NULL);
        *own = (lp_live_ball){ .generation = generation };
        live->physics.movers.count = 0;
    }
    uint64_t places = 0;
    LP_EACH_ITEM (const lp_ball_def, ball, live->scene, LP_BALLS) {
        lp_live_ball *own = &live->balls.items[ball_slot];
        places = hash_vector(lp_hash_number(places + 1, ball->radius), ball->position);
        if (lp_lights_move(live->lights, own->light, ball->position, NULL) == LP_OK) continue;
        const lp_live_light light = light_of(ball);
        own->light = (lp_slot_id){ 0 };
        if (live->lights->count < live->lights->options.slots)
            LP_TRY(lp_lights_add(live->lights, &light, &own->light, error));
        else
            lp_roll_add(dark, ball->id);
    }
    if (places != live->ball_places) lp_lights_stir(live->lights, live->scene->stores[LP_BALLS].count > 0);
    live->ball_places = places;
    return LP_OK;
}

bool lp_live_advance(lp_live *live, double seconds)
{
    list_movers(live);
    bool moving = false, stepped = false;
    // A millionth is allowed for, so that a step's own length is always one step.
    live->owed = lp_min(live->owed + (seconds > 0 ? seconds : 0), LONGEST_WAIT);
    while (live->owed >= LP_STEP * (1 - 1e-6)) {
        live->owed -= LP_STEP;
        moving = lp_physics_step(&live->physics, LP_STEP);
        stepped = true;
    }
    LP_EACH (lp_live_ball, own, live->balls) {
        if (!own->mover.ball) continue;
        if (own->mover.asleep) own->state = state_of(own->mover.ball);
        moving |= !stepped && !own->mover.asleep && !own->mover.held && own->mover.ball->physics.mass > 0;
    }
    return moving;
}

lp_slot_id lp_live_ball_light(const lp_live *live, lp_ball_id ball)
{
    const lp_live_ball *own = ball.slot < (uint32_t)live->balls.count ? &live->balls.items[ball.slot] : NULL;
    return own && own->generation == ball.generation && lp_lights_get(live->lights, own->light)
               ? own->light
               : (lp_slot_id){ 0 };
}

// It syncs one that is new.
static lp_status find(lp_live *live, lp_ball_id id, lp_live_ball **out, lp_error *error)
{
    lp_ball_def *ball = (lp_ball_def *)lp_ball_get(live->scene, id);
    if (!ball)
        return LP_FAIL(error, LP_STALE_ID,
                       "that ball was removed or never added; use the id that adding one gives");
    if (id.slot >= (uint32_t)live->balls.count || live->balls.items[id.slot].generation != id.generation)
        LP_TRY(lp_live_sync_balls(live, &(lp_roll){ 0 }, error));
    *out = &live->balls.items[id.slot];
    (*out)->mover.ball = ball;
    return LP_OK;
}

lp_status lp_live_apply_light(lp_live *live, lp_ball_id id, const lp_ball_light *light, lp_error *error)
{
    lp_live_ball *own;
    LP_TRY(find(live, id, &own, error));
    lp_ball_def ball = *own->mover.ball;
    ball.light = *light;
    LP_TRY(lp_ball_set(live->scene, id, &ball, error));
    const lp_live_light shown = light_of(&ball);
    lp_lights_set(live->lights, own->light, &shown, NULL);
    return LP_OK;
}

lp_status lp_live_apply_physics(lp_live *live, lp_ball_id id, const lp_ball_physics *physics, double radius,
                                lp_error *error)
{
    lp_live_ball *own;
    LP_TRY(find(live, id, &own, error));
    lp_ball_def ball = *own->mover.ball;
    ball.physics = *physics;
    ball.radius = radius;
    ball.velocity = ball.spin = (lp_vec3){ 0 };
    LP_TRY(lp_ball_set(live->scene, id, &ball, error));
    wake(&own->mover);
    const lp_live_light *lit = lp_lights_get(live->lights, own->light);
    if (!lit) return LP_OK;
    lp_live_light resized = *lit;
    resized.lamp.radius = light_of(&ball).lamp.radius;
    return lp_lights_set(live->lights, own->light, &resized, error);
}

lp_status lp_live_remove_ball(lp_live *live, lp_ball_id id, lp_error *error)
{
    lp_lights_remove(live->lights, lp_live_ball_light(live, id), NULL);
    return lp_ball_remove(live->scene, id, error);
}

lp_status lp_live_drag(lp_live *live, lp_ball_id id, lp_vec3 to, lp_error *error)
{
    lp_live_ball *own;
    LP_TRY(find(live, id, &own, error));
    lp_ball_def there = *own->mover.ball;
    there.position = to;
    LP_TRY(lp_validate_item(live->scene, LP_BALLS, &there, error));
    lp_physics_drag(&live->physics, own->mover.ball, to);
    own->mover.held = true;
    return LP_OK;
}

lp_status lp_live_throw(lp_live *live, lp_ball_id id, lp_vec3 velocity, lp_error *error)
{
    lp_live_ball *own;
    LP_TRY(find(live, id, &own, error));
    lp_ball_def thrown = *own->mover.ball;
    thrown.velocity = velocity;
    LP_TRY(lp_validate_item(live->scene, LP_BALLS, &thrown, error));
    own->mover.ball->velocity = velocity;
    own->mover.held = false;
    wake(&own->mover);
    return LP_OK;
}
