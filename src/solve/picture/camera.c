// Where the camera stands for each kind of view.
#include "base/polygon.h"
#include "base/status.h"
#include "scene/mesh.h"
#include "solve/picture/stage.h"

// In degrees: steep enough to see the floors, with enough of the far walls to show their windows.
#define CUTAWAY_PITCH 72.0
#define CUTAWAY_FIELD 48.0
#define EYE_PITCH 7.0
#define EYE_FIELD 84.0

// The share of the picture that the building fills.
#define FILL 0.94

// In metres: how far under a ceiling the cut is, which keeps the lamps that lie in it out of sight; where it is in
// a building that has no levels; and the height of an eye.
#define UNDER_CEILING 0.02
#define USUAL_CUT 2.3
#define EYE_HEIGHT 1.5

enum { PLACES = 12, WAYS = 48 };

static bool is_ground_floor(const lp_level_def *level)
{
    return level->elevation + level->height / 2 > 0;
}

// The lowest that is mostly above the ground, or else the highest; but one with a plan before one without.
static lp_level_id choose_level(const lp_plan *plan)
{
    lp_level_id best = { 0 };
    double least = INFINITY;
    for (lp_level_id id = { 0 }; lp_level_next(plan->scene, &id);) {
        const lp_level_def *level = lp_level_get(plan->scene, id);
        double misfit = (is_ground_floor(level) ? level->elevation : 1e5 - level->elevation) +
                        1e6 * lp_box_is_empty(lp_plan_cells(plan, (int32_t)id.slot)->bounds);
        if (misfit < least) best = id;
        least = lp_min(least, misfit);
    }
    return best;
}

// What stands up from the lowest point, which leaves out the flat ground of a site.
static lp_box3 box_of_meshes(const lp_scene *scene)
{
    lp_box3 all = LP_EMPTY_BOX3, standing = LP_EMPTY_BOX3;
    for (int pass = 0; pass < 2; pass++) {
        LP_EACH_ITEM (const lp_mesh_def, mesh, scene, LP_MESHES) {
            lp_placement placement = lp_mesh_placement(mesh);
            for (int p = 0; p < mesh->parts.count && !mesh->terrain; p++) {
                for (int i = 0; i < mesh->parts.parts[p].triangles.count / 3; i++) {
                    lp_vec3 corner = lp_part_corner(&placement, &mesh->parts.parts[p], i);
                    if (pass == 0)
                        all = lp_box3_with(all, corner);
                    else if (corner.y > all.min.y + 0.5)
                        standing = lp_box3_with(standing, corner);
                }
            }
        }
    }
    standing.min.y = all.min.y;
    return standing.min.x <= standing.max.x ? standing : all;
}

// What is to be shown, from its floor up to the cut; in the scene.
static lp_box3 find_subject(lp_stage *s, const lp_plan *plan, lp_level_id id)
{
    const lp_level_def *level = lp_level_get(s->scene, id);
    lp_box floor = level ? lp_plan_cells(plan, (int32_t)id.slot)->bounds : LP_EMPTY_BOX;
    lp_box3 box = { { floor.min.x, 0, floor.min.z }, { floor.max.x, 0, floor.max.z } };
    if (lp_box_is_empty(floor)) box = box_of_meshes(s->scene);
    if (box.min.x > box.max.x) {
        LP_EACH_ITEM (const lp_light_def, light, s->scene, LP_LIGHTS) box = lp_box3_with(box, light->position);
        box = lp_box3_with(box, box.min.x > box.max.x ? (lp_vec3){ 0 } : box.min);
        return (lp_box3){ lp_sub3(box.min, (lp_vec3){ 3, 0, 3 }), lp_add3(box.max, (lp_vec3){ 3, 1, 3 }) };
    }
    if (!level) {
        box.max.y = box.min.y + lp_min(USUAL_CUT, 0.9 * (box.max.y - box.min.y)) + UNDER_CEILING;
        return box;
    }
    LP_EACH (const lp_strata, strata, s->job.shell.levels)
        if (strata->cells == lp_plan_cells(plan, (int32_t)id.slot)) s->camera.level = strata;
    box.min.y = level->elevation;
    box.max.y = level->elevation + s->camera.level->ceiling - UNDER_CEILING;
    if (lp_box_is_empty(floor))
        box.max.y -= level->height / 10; // a mesh's ceiling is only near where its level says
    return box;
}

static void turn(lp_stage *s, lp_vec3 forward, lp_vec3 up, double field)
{
    lp_camera *c = &s->camera;
    c->forward = lp_unit3(forward);
    lp_vec3 right = lp_cross3(c->forward, up);
    if (!(lp_length3(right) > 1e-9 * lp_length3(up)))
        right = lp_cross3(c->forward, fabs(c->forward.y) > 0.5 ? (lp_vec3){ 0, 0, -1 } : (lp_vec3){ 0, 1, 0 });
    c->across = lp_scale3(lp_unit3(right), 2 * tan(field * LP_DEGREE / 2) / s->options->width);
    c->down = lp_cross3(c->forward, c->across);
}

// Moves in or out, and sideways, until the box just fills the picture.
static void frame(lp_stage *s, lp_box3 box)
{
    lp_camera *c = &s->camera;
    lp_vec3 middle = lp_scale3(lp_add3(box.min, box.max), 0.5);
    double pixel2 = lp_dot3(c->across, c->across), size = lp_length3(lp_sub3(box.max, box.min)),
           distance = 10 * size;
    for (int step = 0; step < 60; step++) {
        c->position = lp_along3(middle, c->forward, -distance);
        lp_box seen = LP_EMPTY_BOX;
        for (int i = 0; i < 8; i++) {
            lp_vec3 p = lp_sub3((lp_vec3){ i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                           i & 4 ? box.max.z : box.min.z },
                                c->position);
            seen = lp_box_with(seen, lp_scale((lp_vec2){ lp_dot3(p, c->across), lp_dot3(p, c->down) },
                                              1 / (pixel2 * lp_dot3(p, c->forward))));
        }
        lp_vec2 centre = lp_scale(lp_mix(seen.min, seen.max, 0.5), distance / 2);
        middle = lp_along3(lp_along3(middle, c->across, centre.x), c->down, centre.z);
        distance = lp_max(size, distance * sqrt(lp_max((seen.max.x - seen.min.x) / s->options->width,
                                                       (seen.max.z - seen.min.z) / s->options->height) /
                                                FILL));
    }
}

static void look_down(lp_stage *s, lp_box3 box)
{
    double pixel =
        lp_max((box.max.x - box.min.x) / s->options->width, (box.max.z - box.min.z) / s->options->height) / FILL +
        1e-9;
    s->camera.position = (lp_vec3){ (box.min.x + box.max.x) / 2, box.max.y, (box.min.z + box.max.z) / 2 };
    s->camera.forward = (lp_vec3){ 0, -1, 0 };
    s->camera.across = (lp_vec3){ pixel, 0, 0 };
    s->camera.down = (lp_vec3){ 0, 0, pixel };
    s->camera.parallel = true;
}

static const lp_room_def *largest_room(const lp_scene *scene, lp_level_id level)
{
    const lp_room_def *best = NULL;
    double most = 0;
    LP_EACH_ITEM (const lp_room_def, room, scene, LP_ROOMS) {
        double worth = lp_room_outline_area(room) * (room->has_ceiling ? 1 : 0.6);
        if (room->level.slot != level.slot || !room->has_floor || worth <= most) continue;
        best = room;
        most = worth;
    }
    return best;
}

// How much there is to see from a place, and which way. Nothing is if something is right in front of the eye.
static double judge_place(const lp_tracer *tracer, lp_vec3 place, double *heading)
{
    double worth[WAYS], best = 0;
    for (int i = 0; i < WAYS; i++) {
        lp_float3 way = lp_narrow((lp_vec3){ sin(2 * LP_PI * i / WAYS), 0, -cos(2 * LP_PI * i / WAYS) });
        lp_hit hit = lp_tracer_shoot(tracer, lp_narrow(place), way, 0, 1e30F);
        if (hit.distance < 0.15) return 0;
        worth[i] = hit.face < 0 ? 0.5 : log(1 + lp_min(hit.distance, 8)) - (hit.distance < 1) * (1 - hit.distance);
    }
    int half = (int)(WAYS * EYE_FIELD / 720);
    for (int i = 0; i < WAYS; i++) {
        double sum = 1e-3;
        for (int k = -half; k <= half; k++) sum += worth[(i + k + WAYS) % WAYS];
        if (sum > best) *heading = 2 * LP_PI * i / WAYS;
        best = lp_max(best, sum);
    }
    return best;
}

static void stand_in(lp_stage *s, const lp_room_def *room, lp_box3 box)
{
    const lp_shell *shell = &s->job.shell;
    lp_box area = room ? lp_polygon_box(room->outline.points, room->outline.count)
                       : (lp_box){ lp_on_plan(box.min), lp_on_plan(box.max) };
    double best = -1, heading = 0, y = box.min.y + lp_min(EYE_HEIGHT, 0.7 * (box.max.y - box.min.y));
    for (int i = 0; i < PLACES * PLACES; i++) {
        int row = i / PLACES;
        lp_vec3 place = { area.min.x + (area.max.x - area.min.x) * (i % PLACES + 0.5) / PLACES, y,
                          area.min.z + (area.max.z - area.min.z) * (row + 0.5) / PLACES };
        bool inside = (!room || lp_rings_clearance(&room->outline, 1, lp_on_plan(place)) > 0) &&
                      lp_shell_whereabouts(shell, place) != LP_BURIED;
        double own = 0, worth = inside ? judge_place(&s->job.tracer, lp_sub3(place, shell->origin), &own) : -0.5;
        if (worth <= best) continue;
        best = worth;
        heading = own;
        s->camera.position = place;
    }
    turn(s, (lp_vec3){ sin(heading), -tan(EYE_PITCH * LP_DEGREE), -cos(heading) }, (lp_vec3){ 0, 1, 0 },
         EYE_FIELD);
}

lp_status lp_stage_aim(lp_stage *s, const lp_plan *plan, lp_error *error)
{
    const lp_picture_options *o = s->options;
    const lp_viewpoint_def *given = &o->viewpoint;
    const lp_room_def *room = o->view == LP_VIEW_EYE ? lp_room_get(s->scene, o->room) : NULL;
    lp_level_id level = room ? room->level : o->level.generation ? o->level : choose_level(plan);
    if ((level.generation && !lp_level_get(s->scene, level)) ||
        (o->view == LP_VIEW_EYE && o->room.generation && !room))
        return LP_FAIL(error, LP_STALE_ID, "the picture's level or room was removed; use a current id");
    lp_camera *c = &s->camera;
    lp_box3 box = find_subject(s, plan, level);
    if (o->view == LP_VIEW_CUTAWAY) {
        double field = 2 *
                       atan(tan(CUTAWAY_FIELD * LP_DEGREE / 2) * lp_min((double)o->width / o->height, 1.6) / 1.6) /
                       LP_DEGREE;
        turn(s, (lp_vec3){ 0, -tan(CUTAWAY_PITCH * LP_DEGREE), -1 }, (lp_vec3){ 0, 1, 0 }, field);
        frame(s, box);
    } else if (o->view == LP_VIEW_TOP) {
        look_down(s, box);
    } else if (o->view == LP_VIEW_EYE) {
        stand_in(s, room ? room : largest_room(s->scene, level), box);
    } else {
        c->position = given->position;
        turn(s, lp_sub3(given->target, given->position), given->up, given->field_of_view);
    }
    bool cuts = o->view == LP_VIEW_GIVEN ? given->cutaway : o->view != LP_VIEW_EYE;
    c->cut = cuts ? box.max.y - s->job.shell.origin.y : INFINITY;
    c->position = lp_sub3(c->position, s->job.shell.origin);
    return LP_OK;
}
