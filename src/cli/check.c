#include "cli/commands.h"

#include <string.h>

enum { NAME_WIDTH = 28 };

static bool is_photometry(const options *o)
{
    return lp_has_ending(o->building, ".ies") || lp_has_ending(o->building, ".ldt");
}

// Counts the items of a kind that are on a level.
#define COUNT_ON(kind, scene, on, total)                           \
    for (lp_##kind##_id id = { 0 }; lp_##kind##_next(scene, &id);) \
    (total) += lp_##kind##_get(scene, id)->level.slot == (on).slot

static void print_lamps(const building *b, lp_level_id level)
{
    static const char *const kinds[] = {
        [LP_POINT] = "lamp", [LP_SPOT] = "spot", [LP_RECT] = "rect", [LP_STRIP] = "strip", [LP_LUMINAIRE] = "lamp"
    };
    for (lp_light_id id = { 0 }; lp_light_next(b->scene, &id);) {
        const lp_light_def *light = lp_light_get(b->scene, id);
        const lp_region *region = lp_plan_region(b->plan, id);
        if (region->level.slot != level.slot) continue;
        printf("  %-5s ", kinds[light->kind]);
        print_padded(stdout, light->id, NAME_WIDTH);
        printf(" %8.0f lm  at %g, %g, %g  %s", lp_light_lumens(b->scene, light), light->position.x,
               light->position.y, light->position.z,
               region->in_wall ? "in a wall"
               : light->on     ? "on"
                               : "off");
        if (light->on && light->brightness < 1) printf(" at %.0f%%", 100 * light->brightness);
        if (light->on && light->at_dusk)
            printf(" from dusk, and now at %.0f%%", 100 * lp_light_level(b->scene, light));
        if (light->name) (void)fputs("  ", stdout);
        print_padded(stdout, light->name ? light->name : "", 0);
        putchar('\n');
    }
}

static void print_level(const building *b, lp_level_id level)
{
    const lp_level_def *def = lp_level_get(b->scene, level);
    int walls = 0, openings = 0, boundaries = 0, bodies = 0, zones = 0;
    COUNT_ON(wall, b->scene, level, walls);
    COUNT_ON(opening, b->scene, level, openings);
    COUNT_ON(boundary, b->scene, level, boundaries);
    COUNT_ON(body, b->scene, level, bodies);
    COUNT_ON(zone, b->scene, level, zones);
    printf("Level ");
    print_padded(stdout, def->id, 0);
    printf(": floor at %g m, %g m high\n  walls %d, openings %d, open boundaries %d, bodies %d, zones %d\n",
           def->elevation, def->height, walls, openings, boundaries, bodies, zones);
    for (lp_room_id id = { 0 }; lp_room_next(b->scene, &id);) {
        const lp_room_def *room = lp_room_get(b->scene, id);
        if (room->level.slot != level.slot) continue;
        printf("  room  ");
        print_padded(stdout, room->id, NAME_WIDTH);
        printf(" %8.2f m2  ", lp_room_outline_area(room));
        print_padded(stdout, room->name ? room->name : "", 0);
        putchar('\n');
    }
    print_lamps(b, level);
}

static void print_fact(const char *label, const char *text)
{
    if (!text) return;
    printf("  %-12s", label);
    print_padded(stdout, text, 0);
    putchar('\n');
}

static void print_heading(const char *noun, const char *path)
{
    printf("%s ", noun);
    print_padded(stdout, strrchr(path, '/') ? strrchr(path, '/') + 1 : path, 0);
}

static void print_profile(const lp_profile_def *p)
{
    lp_profile_figures figures = lp_profile_measure(p);
    print_heading("Photometry", p->id);
    putchar('\n');
    print_fact("name", p->name);
    print_fact("maker", p->maker);
    print_fact("catalogue", p->catalogue);
    printf("  flux        %.*f lm, %.0f%% of it downward\n", p->flux < 1000 ? 2 : 1, p->flux,
           100 * figures.downward);
    if (p->watts == LP_UNSET)
        puts("  watts       not given");
    else
        printf("  watts       %g W, %.3g lm/W\n", p->watts, p->flux / p->watts);
    printf("  beam angle  %.1f degrees in C0-C180, %.1f in C90-C270\n  peak        %.6g cd\n",
           figures.beam_angle[0], figures.beam_angle[1], figures.peak);
    if (p->length + p->width + p->height == 0)
        puts("  opening     a point");
    else
        printf("  opening     %s, %.3g m along C0, %.3g m along C90, %.3g m high\n",
               p->round ? "round" : "rectangular", p->length, p->width, p->height);
    if (p->tilt_angles.count) puts("  tilt        its output changes as it is tilted");
}

static void print_mesh(const building *b, const lp_mesh_def *mesh)
{
    lp_mesh_figures f = lp_mesh_measure(mesh);
    print_heading("Mesh", mesh->file ? mesh->file : mesh->id);
    if (mesh->name) {
        (void)fputs(", ", stdout);
        print_padded(stdout, mesh->name, 0);
    }
    printf(": %d triangles\n  x %.6g to %.6g, y %.6g to %.6g, z %.6g to %.6g m\n", f.triangles, f.min.x, f.max.x,
           f.min.y, f.max.y, f.min.z, f.max.z);
    for (const lp_mesh_part *part = mesh->parts.parts; part < mesh->parts.parts + mesh->parts.count; part++) {
        lp_material_def finish = lp_mesh_part_finish(b->scene, mesh, part);
        bool pane = finish.transmittance != LP_UNSET;
        printf("  part  ");
        print_padded(stdout, part->material ? part->material : "(no name)", NAME_WIDTH);
        printf(" %8d triangles, %s %.3g%s\n", part->triangles.count / 9, pane ? "transmittance" : "reflectance",
               pane ? finish.transmittance : finish.reflectance, finish.id ? "" : " (its own)");
    }
}

static void print_building(building *b)
{
    lp_level_id level = { 0 };
    while (lp_level_next(b->scene, &level)) print_level(b, level);
    for (lp_mesh_id id = { 0 }; lp_mesh_next(b->scene, &id);) print_mesh(b, lp_mesh_get(b->scene, id));
    if (!level.generation && !is_photometry(b->options) && lp_light_next(b->scene, &(lp_light_id){ 0 })) {
        puts("Lights");
        print_lamps(b, level);
    }
    for (lp_profile_id id = { 0 }; lp_profile_next(b->scene, &id);) print_profile(lp_profile_get(b->scene, id));
    for (lp_ball_id id = { 0 }; lp_ball_next(b->scene, &id);) {
        const lp_ball_def *ball = lp_ball_get(b->scene, id);
        (void)fputs("Ball ", stdout);
        print_padded(stdout, ball->id, 0);
        printf(" at %g, %g, %g  %s\n", ball->position.x, ball->position.y, ball->position.z,
               ball->light.enabled ? "on" : "off");
    }
    for (lp_viewpoint_id id = { 0 }; lp_viewpoint_next(b->scene, &id);) {
        const lp_viewpoint_def *view = lp_viewpoint_get(b->scene, id);
        (void)fputs("Viewpoint ", stdout);
        print_padded(stdout, view->name ? view->name : view->id, 0);
        putchar('\n');
    }
    if (*lp_scene_describe_daylight(b->scene).text) puts(lp_scene_describe_daylight(b->scene).text);
    for (int kind = 0; kind < 3; kind++) list_notices(b, kind);
}

int run_check(building *b)
{
    const options *o = b->options;
    const char *path = lp_has_ending(o->output, ".json") ? o->output : NULL;
    lp_bytes bytes;
    lp_scene_assumptions(b->scene, &b->notices);
    lp_plan_warnings(b->plan, &b->notices);
    int checked = check_daylight(b, "the daylight");
    if (checked != EXIT_DONE) return checked;
    if (wants_picture(o)) {
        int status = deliver(b, lp_polar_svg(b->scene, &bytes, &b->error), &bytes, o->output);
        if (status != EXIT_DONE) return status;
    }
    if (o->json || path) {
        const lp_names notices[3] = { as_names(&b->told[0]), as_names(&b->told[1]), as_names(&b->told[2]) };
        return deliver(b, lp_inventory_json(b->scene, notices, &bytes, &b->error), &bytes, path);
    }
    print_building(b);
    return EXIT_DONE;
}
