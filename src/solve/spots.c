// Puts the sensors in the shell, and readies the job for them.
#include "base/status.h"
#include "solve/job.h"

enum { MOST_SENSORS = 10000000, SURVEYED = 64 };

// A sensor on a surface is in the air this far in front of where it is. The grid moves a face by less.
#define STAND_OFF 0.0002

// A ceiling may have made way for the floor above by this much, and a sensor on it with it.
#define SECOND_TRY 0.0025

// In a picture, a face under this share of a patch has none, since its few light paths would show as a speck. And
// the sparks are as many as for this share of its error, since each casts a shadow of its own.
#define PICTURE_LEAST_AREA 0.04
#define PICTURE_SPARK_ERROR 0.15

static bool is_near(lp_vec3 p)
{
    return fabs(p.x) <= LP_FURTHEST && fabs(p.y) <= LP_FURTHEST && fabs(p.z) <= LP_FURTHEST;
}

lp_status lp_check_request(const lp_sensor *sensors, int count, const lp_lux_options *options, lp_error *error)
{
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

bool lp_job_place(lp_job *job, const lp_sensor *sensors, int count, lp_spots *out)
{
    const lp_shell *shell = &job->shell;
    *out = (lp_spots){ LP_NEW(&job->arena, lp_float3, count), LP_NEW(&job->arena, lp_float3, count),
                       LP_NEW(&job->arena, int32_t, count), 0 };
    for (int i = 0; i < count && !job->arena.failed; i++) {
        lp_vec3 normal = lp_unit3(sensors[i].normal),
                at = lp_add3(sensors[i].position, lp_scale3(normal, STAND_OFF));
        if (lp_shell_whereabouts(shell, at) == LP_BURIED) {
            at = lp_add3(sensors[i].position, lp_scale3(normal, SECOND_TRY));
            // It may lie in a surface that it does not face, such as on the floor at the foot of a wall.
            lp_vec3 seats[2];
            if (lp_shell_seat(shell, at, seats) == 0) continue;
            at = seats[0];
        }
        out->places[out->count] = lp_narrow(settle(&job->tracer, lp_sub3(at, shell->origin), normal));
        out->normals[out->count] = lp_narrow(normal);
        out->sensors[out->count++] = i;
    }
    return !job->arena.failed;
}

static bool find_portals(lp_job *job, const lp_spots *spots, lp_box3 near)
{
    lp_daylight *day = &job->day;
    if (!lp_find_panes(day, &job->arena) || !lp_build_gates(day) ||
        !lp_find_holes(day, spots->places, spots->normals, spots->count, &job->arena))
        return false;
    LP_EACH (lp_portal, p, day->portals) {
        double gap = lp_box3_gap(near, (lp_box3){ p->centre, p->centre }) - lp_max(p->half[0], p->half[1]);
        p->relevance = 1 / (1 + pow(lp_max(gap, 0) / job->surroundings.free_path, 4));
    }
    return lp_sources_add_portals(&job->sources, day, &job->arena);
}

bool lp_job_prepare(lp_job *job, const lp_spots *spots, double fineness)
{
    lp_float3 places[SURVEYED];
    for (int i = 0; i < SURVEYED; i++)
        places[i] = spots->places[(int64_t)(2 * i + 1) * spots->count / (2 * SURVEYED)];
    job->surroundings = lp_survey_surroundings(&job->tracer, places, SURVEYED);
    double path = job->surroundings.free_path;
    lp_box3 focus = job->surroundings.box;
    for (int32_t i = 0; i < spots->count; i++) focus = lp_box3_with(focus, lp_widen(spots->places[i]));
    if (job->day.present && !find_portals(job, spots, focus)) return false;
    LP_EACH (const lp_lamp, lamp, job->sources.lamps)
        if (!lamp->portal) focus = lp_box3_with(focus, lp_widen(lamp->emitter.position));
    lp_vec3 margin = { path, path, path };
    job->patches = (lp_patches){ .size = fineness * path,
                                 .least_area = job->layers ? PICTURE_LEAST_AREA : 0,
                                 .focus = { lp_sub3(focus.min, margin), lp_add3(focus.max, margin) } };
    lp_patches_cut(&job->patches, &job->tracer);
    return lp_sources_build_tree(&job->sources, &job->arena) &&
           lp_sources_find_hot_spots(&job->sources, &job->tracer, &job->options->tasks, path,
                                     job->layers ? job->options->error * PICTURE_SPARK_ERROR : job->options->error,
                                     &job->arena) &&
           lp_sources_build_tree(&job->sources, &job->arena) &&
           lp_patches_finish(&job->patches, &job->tracer, &job->sources, &job->arena);
}

// One that any light reaches is in no solid, and the others are judged by what they see.
void lp_job_find_buried(const lp_job *job, const lp_spots *spots, const double *lux, int stride, bool *buried)
{
    double backs = 0, lit = 0;
    if (!lp_shell_has_meshes(&job->shell)) return;
    for (int32_t i = 0; i < spots->count; i += spots->count / SURVEYED + 1) {
        lp_outlook outlook =
            lux[(size_t)i * stride] > 0 ? lp_survey_outlook(&job->tracer, spots->places[i]) : (lp_outlook){ 0 };
        backs += outlook.backs;
        lit += outlook.enclosed;
    }
    for (int32_t i = 0; i < spots->count; i++)
        buried[i] =
            lux[(size_t)i * stride] == 0 &&
            lp_outlook_is_solid(lp_survey_outlook(&job->tracer, spots->places[i]), lit > 0 ? backs / lit : 0.5);
}
