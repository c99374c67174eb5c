#include "live/physics.h"

// In metres a second. A slower contact does not bounce; a slower ball falls asleep after the time below; and a
// slower push does not wake one.
#define SLOW 0.25
#define STILL 0.02
#define SLEEP_SECONDS 0.5
#define NUDGE 1e-3

// And what rounding leaves of a speed that has been taken out.
#define NONE 1e-9

// A solid sphere's moment of inertia, over its mass and the square of its radius.
#define INERTIA 0.4

// In metres: how far a ball that is within something comes out in a step.
#define EMERGES 0.03

// One that has left the building goes no further than this from it, in metres.
#define DEEPEST_FALL 100.0

enum { MOST_CONTACTS = 8 };

typedef struct flight {
    lp_physics *physics;
    lp_mover *mover;
    lp_ball_def *ball;
    lp_vec3 gravity; // less what its supports take
    lp_vec3 supports[2];
    int support_count;
    lp_vec3 last_normal;
    double left; // seconds
    bool grounded;
} flight;

static void put_in_order(const lp_physics *p, lp_mover *m)
{
    m->x = m->ball->position.x;
    for (int way = -1; way <= 1; way += 2) {
        for (int32_t next;
             (next = m->rank + way) >= 0 && next < p->movers.count && way * (p->order[next]->x - m->x) < 0;
             m->rank = next)
            (p->order[m->rank] = p->order[next])->rank = m->rank;
    }
    p->order[m->rank] = m;
}

// Returns the ball that it meets, if it meets one first.
static lp_mover *sweep(const flight *f, lp_vec3 motion, lp_sweep *s)
{
    const lp_physics *p = f->physics;
    const lp_vec3 origin = p->obstacles->origin, at = f->ball->position;
    const double reach = lp_length3(motion) + f->ball->radius + p->widest;
    *s = (lp_sweep){ lp_sub3(at, origin), motion, f->ball->radius, .share = 1 };
    lp_sweep_surroundings(s, p->obstacles, &f->mover->around);
    lp_mover *met = NULL;
    for (int way = -1; way <= 1; way += 2) {
        for (int32_t i = f->mover->rank + way;
             i >= 0 && i < p->movers.count && way * (p->order[i]->x - at.x) < reach; i += way) {
            const lp_ball_def *other = p->order[i]->ball;
            const lp_vec3 apart = lp_sub3(other->position, at);
            if (lp_dot3(apart, apart) < reach * reach &&
                lp_sweep_sphere(s, lp_sub3(other->position, origin), other->radius))
                met = p->order[i];
        }
    }
    return met;
}

static bool is_free(const lp_mover *m)
{
    return m && !m->held && m->ball->physics.mass > 0;
}

// `toward` is the way from the contact to the ball's centre.
static void push(lp_ball_def *ball, lp_vec3 toward, lp_vec3 impulse)
{
    ball->velocity = lp_along3(ball->velocity, impulse, 1 / ball->physics.mass);
    ball->spin = lp_along3(ball->spin, lp_cross3(impulse, toward),
                           1 / (LP_DEGREE * INERTIA * ball->physics.mass * ball->radius));
}

static lp_vec3 speed_at(const lp_ball_def *ball, lp_vec3 toward)
{
    return lp_along3(ball->velocity, lp_cross3(toward, ball->spin), LP_DEGREE * ball->radius);
}

static lp_vec3 without(lp_vec3 v, lp_vec3 normal)
{
    return lp_along3(v, normal, -lp_dot3(v, normal));
}

static lp_vec3 along_crease(lp_vec3 v, lp_vec3 a, lp_vec3 b)
{
    const lp_vec3 crease = lp_cross3(a, b);
    return lp_scale3(crease, lp_dot3(v, crease) / (lp_dot3(crease, crease) + 1e-18));
}

// Friction takes the slip away, as far as the impulse that presses them together allows. `other` is NULL for what
// cannot be moved.
static void rub(lp_ball_def *ball, lp_ball_def *other, lp_vec3 normal, double friction, double pressed)
{
    const lp_vec3 back = lp_scale3(normal, -1);
    const double turning = LP_DEGREE * lp_length3(ball->spin),
                 give = 1 / ball->physics.mass + (other ? 1 / other->physics.mass : 0);
    const double braking =
        ball->physics.rolling_friction * pressed / (INERTIA * ball->physics.mass * ball->radius);
    ball->spin = lp_scale3(ball->spin, turning > braking ? 1 - braking / turning : 0);
    const lp_vec3 slip =
        without(lp_sub3(speed_at(ball, normal), other ? speed_at(other, back) : (lp_vec3){ 0 }), normal);
    const double share = lp_min(1 / (give * (1 + 1 / INERTIA)), friction * pressed / (lp_length3(slip) + 1e-30));
    push(ball, normal, lp_scale3(slip, -share));
    if (other) push(other, back, lp_scale3(slip, share));
}

// What it lies on takes a part of its weight. With a third support it is wedged.
static void find_supports(flight *f, lp_vec3 normal)
{
    const lp_vec3 candidates[3] = { normal, f->supports[0], f->supports[1] }, whole = f->ball->physics.gravity;
    const int count = 1 + f->support_count;
    f->gravity = whole;
    f->support_count = 0;
    for (int pass = 0; pass < 2 * count; pass++) {
        const lp_vec3 n = candidates[pass % count];
        if (fabs(lp_dot3(f->ball->velocity, n)) > NONE || lp_dot3(f->gravity, n) > -NONE) continue;
        f->gravity = f->support_count == 0   ? without(whole, n)
                     : f->support_count == 1 ? along_crease(whole, f->supports[0], n)
                                             : (lp_vec3){ 0 };
        if (f->support_count < 2) f->supports[f->support_count++] = n;
    }
}

// False if it must wait for the other ball to get out of its way.
static bool touch(flight *f, const lp_sweep *s, lp_mover *met)
{
    lp_ball_def *ball = f->ball, *other = is_free(met) ? met->ball : NULL;
    const lp_vec3 n = s->normal;
    const double closing = -lp_dot3(other ? lp_sub3(ball->velocity, other->velocity) : ball->velocity, n);
    if (other && met->asleep && closing < NUDGE) other = NULL;
    if (other && closing >= NUDGE) met->still = met->asleep = false;
    const double bounce =
        closing > SLOW ? ball->physics.restitution * (met ? met->ball->physics.restitution : 1) : 0;
    const double pressed =
        (1 + bounce) * lp_max(closing, 0) / (1 / ball->physics.mass + (other ? 1 / other->physics.mass : 0));
    push(ball, n, lp_scale3(n, pressed));
    if (other) push(other, n, lp_scale3(n, -pressed));
    const double onward = -lp_dot3(ball->velocity, n);
    const bool resting = onward < SLOW && onward > -NONE;
    rub(ball, other, n, ball->physics.friction * (met ? met->ball->physics.friction : 1),
        pressed + (resting ? ball->physics.mass * lp_max(-lp_dot3(f->gravity, n), 0) * f->left : 0));
    if (resting) ball->velocity = without(ball->velocity, n);
    const double back = -lp_dot3(ball->velocity, f->last_normal);
    if (resting && s->share == 0 && back > 0 && back < SLOW)
        ball->velocity = along_crease(ball->velocity, f->last_normal, n);
    f->last_normal = n;
    find_supports(f, n);
    f->grounded |= !met && f->support_count > 0;
    return onward < SLOW;
}

// By its spin, as quaternions.
static void turn(lp_ball_def *ball, double seconds)
{
    const double was = lp_length3(ball->rotation), by = lp_length3(ball->spin) * seconds;
    if (by == 0) return;
    const lp_vec3 a = lp_scale3(ball->spin, seconds * sin(by * LP_DEGREE / 2) / by),
                  b = lp_scale3(ball->rotation, sin(was * LP_DEGREE / 2) / (was + 1e-300));
    const double aw = cos(by * LP_DEGREE / 2), bw = cos(was * LP_DEGREE / 2), w = aw * bw - lp_dot3(a, b);
    const lp_vec3 axis = lp_along3(lp_along3(lp_cross3(a, b), b, aw), a, bw);
    ball->rotation = lp_scale3(axis, copysign(2 / LP_DEGREE, w) * atan2(lp_length3(axis), fabs(w)) /
                                         (lp_length3(axis) + 1e-300));
}

static void damp(lp_vec3 *speed, double damping, double seconds)
{
    if (damping > 0) *speed = lp_scale3(*speed, pow(1 - damping, seconds));
}

// It follows the chord of its parabola, which is below that; so where it stops, it has no more energy than it had.
static void fly(lp_physics *p, lp_mover *m, double seconds)
{
    lp_ball_def *ball = m->ball;
    flight f = { p, m, ball, ball->physics.gravity, .left = seconds };
    lp_sweep s;
    damp(&ball->velocity, ball->physics.linear_damping, seconds);
    damp(&ball->spin, ball->physics.angular_damping, seconds);
    for (int contact = 0; contact < MOST_CONTACTS; contact++) {
        lp_mover *met = sweep(&f, lp_scale3(lp_along3(ball->velocity, f.gravity, f.left / 2), f.left), &s);
        ball->position = lp_along3(ball->position, s.motion, s.share);
        ball->velocity = lp_along3(ball->velocity, f.gravity, f.left * s.share);
        f.left *= 1 - s.share;
        if (!s.stopped || !touch(&f, &s, met)) break;
    }
    const bool sunk = s.depth > 0;
    if (sunk) {
        sweep(&f, lp_scale3(s.way_out, lp_min(s.depth, EMERGES)), &s);
        ball->position = lp_along3(ball->position, s.motion, s.share);
    }
    turn(ball, seconds);
    put_in_order(p, m);
    const bool slow =
        lp_length3(ball->velocity) < STILL && LP_DEGREE * lp_length3(ball->spin) * ball->radius < STILL;
    m->still = slow && !(sunk && s.share > 0) && (f.grounded || lp_length3(ball->physics.gravity) == 0)
                   ? m->still + seconds
                   : 0;
    if ((m->asleep = m->still >= SLEEP_SECONDS)) ball->velocity = ball->spin = (lp_vec3){ 0 };
}

void lp_physics_sort(lp_physics *p, int32_t count)
{
    for (p->movers.count = 0; p->movers.count < count;) {
        lp_mover *next = p->movers.items[p->movers.count];
        next->rank = p->movers.count++;
        put_in_order(p, next);
    }
}

bool lp_physics_step(lp_physics *p, double seconds)
{
    p->widest = 0;
    for (int32_t i = 0; i < p->movers.count; i++) {
        p->widest = lp_max(p->widest, p->movers.items[i]->ball->radius);
        put_in_order(p, p->movers.items[i]);
    }
    bool moving = false;
    for (int32_t i = 0; i < p->movers.count; i++) {
        lp_mover *m = p->movers.items[i];
        const lp_vec3 at = lp_sub3(m->ball->position, p->obstacles->origin);
        if (lp_box3_gap(p->obstacles->box, (lp_box3){ at, at }) > DEEPEST_FALL) {
            m->ball->velocity = m->ball->spin = (lp_vec3){ 0 };
            m->asleep = true;
        }
        if (m->asleep || !is_free(m)) continue;
        fly(p, m, seconds);
        moving = true;
    }
    return moving;
}

void lp_physics_drag(const lp_physics *p, lp_ball_def *ball, lp_vec3 to)
{
    const lp_vec3 origin = p->obstacles->origin;
    ball->position = lp_add3(
        origin, lp_slide(p->obstacles, lp_sub3(ball->position, origin), lp_sub3(to, origin), ball->radius));
    ball->velocity = ball->spin = (lp_vec3){ 0 };
}
