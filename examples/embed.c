// Builds a room through the API and asks what a lamp lights. It links only lumenplan::core.
#include <lumenplan/plan.h>

#include <stdio.h>

int main(void)
{
    lp_scene *scene;
    if (lp_scene_create(NULL, &scene) != LP_OK) return 1;

    lp_level_def level = lp_level_defaults();
    level.id = "ground";

    lp_room_def room = lp_room_defaults();
    room.id = "studio";
    room.outline = (lp_ring){ (lp_vec2[]){ { 0, 0 }, { 5, 0 }, { 5, 4 }, { 0, 4 } }, 4 };

    lp_light_def lamp = lp_light_defaults();
    lamp.id = "pendant";
    lamp.position = (lp_vec3){ 2.5, 2.2, 2 };
    lamp.glow_radius = 4;

    lp_error error;
    lp_light_id pendant;
    lp_plan *plan = NULL;
    bool failed = lp_level_add(scene, &level, &room.level, &error) || lp_room_add(scene, &room, NULL, &error) ||
                  lp_light_add(scene, &lamp, &pendant, &error) || lp_plan_create(scene, &plan, &error);
    if (failed)
        puts(error.text);
    else
        printf("The pendant lights %.2f m2\n", lp_plan_region(plan, pendant)->area);

    lp_plan_destroy(plan);
    lp_scene_destroy(scene);
    return failed;
}
