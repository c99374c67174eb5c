// Half the sides of a mesh face the inside of a solid, and its winding cannot be trusted to say which. So every
// front is kept, and so is each back that looks out on the air, or that a lamp's light gets to.
#include "base/hash.h"
#include "solve/bake/unwrap.h"

// In metres. A ray has crossed air if it ends on a front beyond the first, or on anything beyond the second.
#define PAST_A_JOINT 0.1F
#define ACROSS_A_ROOM 1.2F

#define LEAST_AIR 0.2

// In square metres.
#define AREA_FOR_EACH_RAY 0.01

enum { FEWEST_RAYS = 6, MOST_RAYS = 48, PANELS_IN_TASK = 256, MOST_WAVES = 512, BOUNCES = 3 };

static void follow_lamps(const lp_job *job, bool *lit)
{
    const int32_t lamps = job->sources.lamps.count, waves = lp_min_int(4 * lamps, MOST_WAVES);
    lp_wave wave = { .count = 0 };
    uint64_t stream = 0;
    for (int32_t number = 0; number < waves; number++) {
        for (wave.count = 0; wave.count < LP_WAVE; wave.count++) {
            const lp_lamp *lamp =
                &job->sources.lamps.items[((int64_t)wave.count * waves + number) * lamps / (waves * LP_WAVE)];
            lp_column_set(&wave.origin, wave.count, lp_lamp_place(&job->sources, lamp, 0, 0));
            lp_column_set(&wave.direction, wave.count, lamp->emitter.axis);
            wave.exponent[wave.count] = lamp->emitter.exponent;
            wave.u[wave.count] = lp_random(&stream);
            wave.v[wave.count] = lp_random(&stream);
        }
        for (int bounce = 0, alive = 0; bounce < BOUNCES; bounce++, wave.count = alive) {
            job->tracer.kernels->scatter(job->tracer.scene, &wave, false);
            alive = 0;
            for (int i = 0; i < wave.count; i++) {
                lp_landing landing;
                if (!lp_land(&job->tracer, &wave, i, &landing) || landing.surface->pane) continue;
                lit[2 * wave.face[i] + landing.side] = true;
                lp_bounce(&job->tracer, &landing, &wave, i, alive++, lp_random(&stream), lp_random(&stream));
            }
        }
    }
}

static lp_vec3 place_on(const lp_shell *shell, int32_t side, uint64_t *stream)
{
    double u = sqrt(0.02 + 0.96 * lp_random(stream)), v = 0.02 + 0.96 * lp_random(stream);
    return lp_along3(
        lp_along3(lp_scale3(lp_side_corner(shell, side, 0), 1 - u), lp_side_corner(shell, side, 1), u * v),
        lp_side_corner(shell, side, 2), u * (1 - v));
}

static void look_out(const lp_unwrapping *u, lp_panel *panel)
{
    const lp_tracer *tracer = &u->job->tracer;
    const int rays = (int)lp_clamp(panel->area / AREA_FOR_EACH_RAY, FEWEST_RAYS, MOST_RAYS);
    const int32_t *side = u->sides.items + panel->first, *last = side + panel->count - 1;
    uint64_t stream = (uint64_t)*side;
    double passed = 0, air = 0, escaped = 0;
    for (int i = 0; i < rays; i++) {
        for (; side < last && passed + tracer->facets[*side / 2].area < (i + 0.5) * panel->area / rays; side++)
            passed += tracer->facets[*side / 2].area;
        const lp_vec3 normal = lp_side_normal(tracer, *side),
                      from = lp_along3(place_on(tracer->shell, *side, &stream), normal, lp_texel_lift(tracer));
        const lp_float3 way = lp_narrow(lp_matt_way(normal, &stream));
        const lp_hit hit = lp_tracer_shoot(tracer, lp_narrow(from), way, 0, 1e30F);
        escaped += hit.face < 0;
        if (hit.face < 0 || hit.distance < PAST_A_JOINT) continue;
        const bool back = lp_inner3(tracer->facets[hit.face].normal, way) > 0;
        if (tracer->facets[hit.face].surfaces[back] >= 0)
            air += hit.distance > ACROSS_A_ROOM || !back || hit.face < tracer->shell->first_mesh_face ||
                   lp_is_pane(tracer, hit.face);
    }
    panel->kept |= air + escaped >= LEAST_AIR * rays;
    panel->escape = (float)(escaped / rays);
}

static void judge_some(void *context, int index)
{
    const lp_unwrapping *u = context;
    for (int32_t i = index * PANELS_IN_TASK; i < lp_min_int((index + 1) * PANELS_IN_TASK, u->panels.count); i++) {
        lp_panel *panel = &u->panels.items[i];
        const int32_t *sides = u->sides.items + panel->first;
        for (int32_t k = 0; k < panel->count; k++)
            panel->kept |= sides[k] % 2 == 0 || sides[k] / 2 < u->job->shell.first_mesh_face || u->seen[sides[k]];
        if (!panel->kept || panel->barrier) look_out(u, panel);
        for (int32_t k = 0; k < panel->count; k++) u->seen[sides[k]] = panel->kept;
    }
}

bool lp_find_seen_panels(lp_unwrapping *u)
{
    lp_job *job = u->job;
    if (!(u->seen = LP_NEW(&job->arena, bool, 2 * (size_t)job->shell.faces.count))) return false;
    if (lp_shell_has_meshes(&job->shell)) follow_lamps(job, u->seen);
    lp_run_tasks(&job->options->tasks, (u->panels.count + PANELS_IN_TASK - 1) / PANELS_IN_TASK, judge_some, u);
    return true;
}
