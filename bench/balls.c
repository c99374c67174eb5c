// Steps 200 balls in the flat, beside ODE on the same triangles.
#include "base/hash.h"
#include "bench.h"
#include "live/live.h"

#include <ode/ode.h>

enum { BALLS = 200, STEPS = 240, MOST_CONTACTS = 4 };

typedef struct peer {
    dWorldID world;
    dJointGroupID contacts;
} peer;

static void touch(void *user, dGeomID a, dGeomID b)
{
    const peer *p = user;
    dContact contacts[MOST_CONTACTS] = { 0 };
    const int count = dCollide(a, b, MOST_CONTACTS, &contacts->geom, sizeof *contacts);
    for (int i = 0; i < count; i++) {
        contacts[i].surface = (dSurfaceParameters){
            .mode = dContactBounce | dContactApprox1, .mu = 0.6, .bounce = 0.5, .bounce_vel = 0.25
        };
        dJointAttach(dJointCreateContact(p->world, p->contacts, &contacts[i]), dGeomGetBody(a), dGeomGetBody(b));
    }
}

static bool has_left(lp_vec3 p)
{
    return fabs(p.x - 6) > 6.35 || fabs(p.y - 1.3) > 1.3 || fabs(p.z + 4.5) > 4.85;
}

static double time_ode(const lp_scene *scene, const lp_obstacles *o, int *left)
{
    dInitODE();
    peer p = { dWorldCreate(), dJointGroupCreate(0) };
    dSpaceID space = dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY);
    lp_float3 *corners = calloc(3 * (size_t)o->triangles.count, sizeof *corners);
    dTriIndex *indices = calloc(3 * (size_t)o->triangles.count, sizeof *indices);
    for (int i = 0; i < 3 * o->triangles.count; i++)
        corners[indices[i] = (dTriIndex)i] =
            lp_narrow(lp_add3(o->origin, lp_widen(o->triangles.items[i / 3].corners[i % 3])));
    dTriMeshDataID mesh = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildSingle(mesh, corners, sizeof *corners, 3 * o->triangles.count, indices,
                                3 * o->triangles.count, 3 * sizeof *indices);
    dCreateTriMesh(space, mesh, NULL, NULL, NULL);
    dWorldSetGravity(p.world, 0, -9.80665, 0);
    dWorldSetAutoDisableFlag(p.world, 1);
    dBodyID bodies[BALLS] = { 0 };
    for (lp_ball_id id = { 0 }; lp_ball_next(scene, &id);) {
        const lp_ball_def *ball = lp_ball_get(scene, id);
        dBodyID body = bodies[id.slot] = dBodyCreate(p.world);
        dMass mass;
        dMassSetSphereTotal(&mass, ball->physics.mass, ball->radius);
        dBodySetMass(body, &mass);
        dBodySetPosition(body, ball->position.x, ball->position.y, ball->position.z);
        dBodySetLinearVel(body, ball->velocity.x, ball->velocity.y, ball->velocity.z);
        dGeomSetBody(dCreateSphere(space, ball->radius), body);
    }
    const double start = cpu_seconds();
    for (int i = 0; i < STEPS; i++) {
        dSpaceCollide(space, &p, touch);
        dWorldQuickStep(p.world, LP_STEP);
        dJointGroupEmpty(p.contacts);
    }
    const double seconds = cpu_seconds() - start;
    for (int i = 0; i < BALLS; i++) {
        const dReal *at = dBodyGetPosition(bodies[i]);
        *left += has_left((lp_vec3){ at[0], at[1], at[2] });
    }
    dSpaceDestroy(space);
    dWorldDestroy(p.world);
    dCloseODE();
    free(corners);
    free(indices);
    return seconds;
}

static void race(double speed)
{
    lp_scene *scene;
    lp_live *live;
    uint64_t stream = 1;
    int left[2] = { 0 };
    MUST(lp_scene_load(LUX_DIR "flat-bulbs.plan.json", NULL, &scene, &fault));
    for (int i = 0; i < BALLS; i++) {
        char id[16];
        const int row = i / 20;
        const double turn = 2 * LP_PI * lp_random(&stream);
        lp_ball_def ball = lp_ball_defaults();
        (void)snprintf(id, sizeof id, "%d", i);
        ball.id = id;
        ball.position = (lp_vec3){ 0.5 + 0.3 * (i % 20), 2.2, -0.5 - 0.3 * row };
        ball.velocity = (lp_vec3){ speed * cos(turn), 0, speed * sin(turn) };
        MUST(lp_ball_add(scene, &ball, NULL, &fault));
    }
    MUST(lp_live_create(scene, NULL, NULL, &live, &fault));
    const double theirs = time_ode(scene, &live->obstacles, &left[1]), start = cpu_seconds();
    for (int i = 0; i < STEPS; i++) lp_live_advance(live, LP_STEP);
    const double ours = cpu_seconds() - start;
    for (lp_ball_id id = { 0 }; lp_ball_next(scene, &id);) left[0] += has_left(lp_ball_get(scene, id)->position);
    printf("A step of %d balls thrown at %g m/s: %.0f us, and %d left the flat; ODE: %.0f us, and %d\n", BALLS,
           speed, 1e6 * ours / STEPS, left[0], 1e6 * theirs / STEPS, left[1]);
    judge("ODE's time over ours", theirs / ours, "x", true, 2);
    lp_live_destroy(live);
    lp_scene_destroy(scene);
}

void bench_balls(void)
{
    race(4);
    race(20);
}
