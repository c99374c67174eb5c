// Fails each allocation in turn: the call must say so, and leave nothing behind.
#include "support/support.h"

typedef struct ration {
    int left, live;
} ration;

static void *resize(void *user, void *block, size_t size)
{
    ration *r = user;
    if (size == 0) {
        r->live--;
        free(block);
        return NULL;
    }
    if (r->left-- == 0) return NULL;
    r->live += !block;
    return realloc(block, size);
}

static lp_status use(lp_plan *plan, const lp_scene *scene)
{
    lp_bytes bytes;
    LP_TRY(lp_scene_write(scene, &bytes, &last_error));
    lp_bytes_free(&bytes);
    LP_TRY(lp_plan_svg(plan, &(lp_drawing){ 0 }, &bytes, &last_error));
    lp_bytes_free(&bytes);

    lp_lux_options options = lp_lux_defaults();
    lp_work_plane plane = lp_work_plane_defaults();
    lp_lux_table table;
    options.error = 0.5;
    plane.spacing = 2;
    LP_TRY(lp_lux_by_room(plan, &plane, &options, &table, &last_error));
    lp_lux_map *map = NULL;
    lp_level_next(scene, &plane.level);
    lp_status status = !lp_room_next(scene, &(lp_room_id){ 0 })
                           ? lp_lux_map_create(plan, &plane, &options, &map, &last_error)
                           : LP_OK;
    lp_report report = { .table = &table, .maps = (const lp_lux_map *[]){ map }, .map_count = map != NULL };
    if (status == LP_OK) status = lp_report_html(plan, &report, &bytes, &last_error);
    lp_bytes_free(&bytes);
    if (status == LP_OK) status = lp_radiance_scene(plan, NULL, &bytes, &last_error);
    lp_bytes_free(&bytes);
    lp_lux_map_destroy(map);
    lp_lux_table_free(&table);
    return status;
}

static void fail_each(const char *path)
{
    for (int failing = 0;; failing++) {
        ration r = { failing, 0 };
        home h = { 0 };
        lp_status status =
            lp_scene_load(path, &(lp_load_options){ .allocator = { resize, &r } }, &h.scene, &last_error);
        if (status == LP_OK) status = lp_plan_create(h.scene, &h.plan, &last_error);
        if (status == LP_OK) status = use(h.plan, h.scene);
        // What was made before the failure still works.
        if (status != LP_OK && h.plan && failing % 8 == 0) OK(use(h.plan, h.scene));
        close_home(h);
        assert_int_equal(r.live, 0);
        if (r.left >= 0) {
            assert_true(status == LP_OK && failing > 100);
            return;
        }
        if (status != LP_NO_MEMORY) fail_msg("allocation %d gave status %d: %s", failing, status, last_error.text);
    }
}

TEST(a_scene_file_survives_every_failure)
{
    fail_each(SOURCE_DIR "/tests/data/every-key.json");
}

TEST(a_houseplan_survives_every_failure)
{
    fail_each(SOURCE_DIR "/examples/houseplan.json");
}

TEST(files_that_a_scene_names_survive_every_failure)
{
    write_file("a.ies", "[MANUFAC] M\nTILT=NONE\n1 -1 1 2 2 2 2 0.1 0.1 0 1 1 1 -45 45 0 45 9 9 9 9\n");
    write_file("a.obj", "usemtl x\nv 0 0 0\nv 1 0 0\nv 0 2 1\nf 1 2 3\n");
    write_file("a.json", "{'lumenplan': 1, 'meshes': [{'file': 'a.obj'}], 'levels': [{'zones': [{'id': 'z', "
                         "'outline': [[0, 0], [0.5, 0], [0, 0.5]]}]}], "
                         "'lights': [{'profile': 'a.ies', 'grid': {'zone': 'z', 'spacing': 0.25}}]}");
    fail_each("a.json");
}

int main(void)
{
    return RUN(CASE(a_scene_file_survives_every_failure), CASE(a_houseplan_survives_every_failure),
               CASE(files_that_a_scene_names_survive_every_failure));
}
