#include "base/status.h"
#include "solve/rounds.h"

enum { MOST_SENSORS = 10000000, SURVEYED = 64 };

// A sensor on a surface is in the air this far in front of where it is. The grid moves a face by less.
#define STAND_OFF 0.0002

// A ceiling may have made way for the floor above by this much, and a sensor on it with it.
#define SECOND_TRY 0.0025

lp_lux_options lp_lux_defaults(void)
{
    return (lp_lux_options){ .error = 0.02, .most_lanes = 16 };
}

static bool is_near(lp_vec3 p)
{
    return fabs(p.x) <= LP_FURTHEST && fabs(p.y) <= LP_FURTHEST && fabs(p.z) <= LP_FURTHEST;
}

static lp_status check_request(const lp_scene *scene, const lp_sensor *sensors, int count,
                               const lp_lux_options *options, lp_error *error)
{
    if (lp_scene_wants_daylight(scene))
        return LP_REFUSE(error,
                         "%s: this version cannot compute daylight; choose the sky \"none\" for the lamps alone",
                         scene->settings->sky.model ? "sky" : "time");
    if (!(options->error >= 0.0005 && options->error <= 0.5))
        return LP_REFUSE(error, "error: %g is out of range; give a share from 0.0005 to 0.5", options->error);
    if (count < 0 || count > MOST_SENSORS)
        return LP_REFUSE(error, "there are %d sensors, and the limit is %d; measure a part at a time", count,
                         MOST_SENSORS);
    for (int i = 0; i < count; i++) {
        if (!is_near(sensors[i].position) || !is_near(sensors[i].normal))
            return LP_REFUSE(error, "sensor %d: a number is not finite or is over %g; correct it", i + 1,
                             LP_FURTHEST);
        if (!(lp_length3(sensors[i].normal) > 0))
            return LP_REFUSE(
                error, "sensor %d: its normal has no length; give the way that it faces, such as 0 1 0", i + 1);
    }
    return LP_OK;
}

// Brings it back toward where it was put, as far as keeps it clear of the surface.
static lp_vec3 settle(const lp_tracer *tracer, lp_vec3 at, lp_vec3 normal)
{
    float margin = 8 * tracer->lift;
    lp_hit hit =
        lp_tracer_shoot(tracer, lp_narrow(at), lp_narrow(lp_scale3(normal, -1)), 0, (float)STAND_OFF + margin);
    return lp_along3(at, normal, -lp_max(hit.distance - margin, 0));
}

// Returns how many are in the air.
static int32_t place_receivers(const lp_tracer *tracer, const lp_sensor *sensors, int count,
                               lp_receiver *receivers)
{
    const lp_shell *shell = tracer->shell;
    int32_t placed = 0;
    for (int i = 0; i < count; i++) {
        lp_vec3 normal = lp_unit3(sensors[i].normal),
                at = lp_add3(sensors[i].position, lp_scale3(normal, STAND_OFF));
        if (lp_shell_whereabouts(shell, at) == LP_BURIED) {
            at = lp_add3(sensors[i].position, lp_scale3(normal, SECOND_TRY));
            // It may lie in a surface that it does not face, such as on the floor at the foot of a wall.
            lp_vec3 seats[2];
            if (lp_shell_seat(shell, at, seats) == 0) continue;
            at = seats[0];
        }
        receivers[placed++] = (lp_receiver){ lp_narrow(settle(tracer, lp_sub3(at, shell->origin), normal)),
                                             lp_narrow(normal), i, .rays = 0 };
    }
    return placed;
}

// Sizes the patches and finds the hot spots, to suit the place that the receivers are in. False if memory ran out.
static bool prepare(lp_job *job, const lp_receiver *receivers, int32_t count)
{
    lp_float3 places[SURVEYED];
    for (int i = 0; i < SURVEYED; i++)
        places[i] = receivers[(int64_t)(2 * i + 1) * count / (2 * SURVEYED)].position;
    job->surroundings = lp_survey_surroundings(&job->tracer, places, SURVEYED);
    double path = job->surroundings.free_path, error = job->options->error;
    lp_box3 focus = job->surroundings.box;
    for (int32_t i = 0; i < count; i++) focus = lp_box3_with(focus, lp_widen(receivers[i].position));
    LP_EACH (const lp_lamp, lamp, job->sources.lamps)
        focus = lp_box3_with(focus, lp_widen(lamp->emitter.position));
    lp_vec3 margin = { path, path, path };
    job->patches = (lp_patches){ .size = lp_patch_fineness(error) * path,
                                 .focus = { lp_sub3(focus.min, margin), lp_add3(focus.max, margin) } };
    lp_patches_cut(&job->patches, &job->tracer);
    return lp_sources_build_tree(&job->sources, &job->arena) &&
           lp_sources_find_hot_spots(&job->sources, &job->tracer, &job->options->tasks, path, error,
                                     &job->arena) &&
           lp_sources_build_tree(&job->sources, &job->arena) &&
           lp_patches_finish(&job->patches, &job->tracer, &job->sources, &job->arena);
}

// A mesh does not say where its solids are. A sensor that any light reaches is in none, and the others are judged
// by what they see.
static void flag_those_in_meshes(const lp_job *job, const lp_receiver *receivers, int32_t count,
                                 lp_reading *readings)
{
    double backs = 0, lit = 0;
    for (int32_t i = 0; i < count; i += count / SURVEYED + 1) {
        lp_outlook outlook =
            receivers[i].lux > 0 ? lp_survey_outlook(&job->tracer, receivers[i].position) : (lp_outlook){ 0 };
        backs += outlook.backs;
        lit += outlook.enclosed;
    }
    for (const lp_receiver *r = receivers; r < receivers + count; r++)
        if (r->lux == 0)
            readings[r->sensor].in_solid =
                lp_outlook_is_solid(lp_survey_outlook(&job->tracer, r->position), lit > 0 ? backs / lit : 0.5);
}

static lp_status solve(lp_job *job, const lp_sensor *sensors, int count, lp_reading *readings,
                       lp_lux_summary *summary, lp_error *error)
{
    const lp_lux_options *options = job->options;
    lp_receiver *receivers = LP_NEW(&job->arena, lp_receiver, count);
    if (!receivers) return LP_OUT_OF_MEMORY(error);
    int32_t placed = place_receivers(&job->tracer, sensors, count, receivers);
    lp_lux_summary result = { .lanes = job->tracer.kernels->lanes };
    if (placed > 0 && job->sources.lamps.count > 0) {
        if (!prepare(job, receivers, placed)) return LP_OUT_OF_MEMORY(error);
        LP_TRY(lp_run_rounds(job, receivers, placed, &result, error));
    }
    if (result.error > options->error)
        lp_tell(&options->notices, LP_NOTICE_WARNING,
                "the work limit was reached at an error of %.2g%%; some sensors get their light through very "
                "small gaps",
                100 * result.error);
    for (int i = 0; i < count; i++) readings[i] = (lp_reading){ .in_solid = true };
    for (const lp_receiver *r = receivers; r < receivers + placed; r++)
        readings[r->sensor] = (lp_reading){ lp_receiver_lux(r), r->rays > 0 ? r->direct / r->rays : 0, false };
    if (lp_shell_has_meshes(&job->shell)) flag_those_in_meshes(job, receivers, placed, readings);
    if (summary) *summary = result;
    return LP_OK;
}

lp_status lp_lux_at(lp_plan *plan, const lp_sensor *sensors, int count, const lp_lux_options *options,
                    lp_reading *readings, lp_lux_summary *summary, lp_error *error)
{
    LP_TRY(check_request(plan->scene, sensors, count, options, error));
    lp_job job;
    lp_status status = lp_job_open(&job, plan, options, error);
    if (status == LP_OK) status = solve(&job, sensors, count, readings, summary, error);
    lp_job_close(&job);
    return status;
}
