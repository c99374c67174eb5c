// Fails each allocation in turn: the call must say so, and leave nothing behind.
#include "support/weather.h"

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

static lp_status use(lp_plan *plan, const lp_scene *scene, const lp_allocator *allocator)
{
    (void)allocator;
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

static void fail_each(const char *path, lp_status (*work)(lp_plan *, const lp_scene *, const lp_allocator *))
{
    for (int failing = 0;; failing++) {
        ration r = { failing, 0 };
        home h = { 0 };
        lp_status status =
            lp_scene_load(path, &(lp_load_options){ .allocator = { resize, &r } }, &h.scene, &last_error);
        if (status == LP_OK) status = lp_plan_create(h.scene, &h.plan, &last_error);
        if (status == LP_OK) status = work(h.plan, h.scene, &(lp_allocator){ resize, &r });
        // What was made before the failure still works.
        if (status != LP_OK && h.plan && failing % 8 == 0) OK(work(h.plan, h.scene, NULL));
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
    fail_each(SOURCE_DIR "/tests/data/every-key.json", use);
}

TEST(a_houseplan_survives_every_failure)
{
    fail_each(SOURCE_DIR "/examples/houseplan.json", use);
}

TEST(files_that_a_scene_names_survive_every_failure)
{
    write_file("a.ies", "[MANUFAC] M\nTILT=NONE\n1 -1 1 2 2 2 2 0.1 0.1 0 1 1 1 -45 45 0 45 9 9 9 9\n");
    write_file("a.obj", "usemtl x\nv 0 0 0\nv 1 0 0\nv 0 2 1\nf 1 2 3\n");
    write_file("a.json", "{'lumenplan': 1, 'meshes': [{'file': 'a.obj'}], 'levels': [{'zones': [{'id': 'z', "
                         "'outline': [[0, 0], [0.5, 0], [0, 0.5]]}]}], "
                         "'lights': [{'profile': 'a.ies', 'grid': {'zone': 'z', 'spacing': 0.25}}]}");
    fail_each("a.json", use);
}

static lp_status use_year(lp_plan *plan, const lp_scene *scene, const lp_allocator *allocator)
{
    lp_weather weather;
    lp_year_table table = { 0 };
    lp_bytes bytes = { 0 };
    lp_part part = { 0 };
    lp_saved_part saved = { 0 };
    lp_lux_options options = lp_lux_defaults();
    lp_year_rules rules = lp_year_defaults();
    lp_work_plane plane = { .height = 0.8, .spacing = 3 };
    options.error = 0.5;
    options.sharding = (lp_sharding){ 0, 1, &part, NULL, 0 };
    lp_status status = lp_weather_load("year.epw", allocator, NULL, &weather, &last_error);
    if (status == LP_OK) status = lp_year_by_room(plan, &weather, &plane, &rules, &options, &table, &last_error);
    lp_year_table_free(&table);
    if (status == LP_OK)
        status = lp_part_text(&part, (lp_names){ (const char *[]){ "a b" }, 1 }, &bytes, &last_error);
    if (status == LP_OK) OK(lp_file_write("part", &bytes, &last_error));
    lp_bytes_free(&bytes);
    if (status == LP_OK) status = lp_part_load("part", allocator, &saved, &last_error);
    options.sharding = (lp_sharding){ .parts = &saved.part, .part_count = 1 };
    if (status == LP_OK) status = lp_year_by_room(plan, &weather, &plane, &rules, &options, &table, &last_error);
    if (status == LP_OK)
        status = lp_year_report_html(plan, &(lp_year_report){ .table = &table, .weather = &weather }, &bytes,
                                     &last_error);
    lp_bytes_free(&bytes);
    if (status == LP_OK) status = lp_year_table_json(scene, &table, (lp_names){ 0 }, &bytes, &last_error);
    lp_bytes_free(&bytes);
    lp_year_table_free(&table);
    lp_saved_part_free(&saved);
    lp_part_free(&part);
    lp_weather_free(&weather);
    return status;
}

static lp_status use_day(lp_plan *plan, const lp_scene *scene, const lp_allocator *allocator)
{
    LP_TRY(use(plan, scene, allocator));
    return use_year(plan, scene, allocator);
}

TEST(daylight_survives_every_failure)
{
    write_weather("year.epw", (weather_form){ .latitude = 50 });
    write_file(
        "day.json",
        "{'lumenplan': 1, 'sky': {'sun_azimuth': 170, 'sun_elevation': 30}, 'levels': [{'rooms': [{'outline': "
        "[[0, 0], [3, 0], [3, 3], [0, 3]]}], 'openings': [{'kind': 'window', 'at': [1.5, 3], 'width': 1}, "
        "{'kind': 'rooflight', 'at': [1, 1], 'width': 1, 'depth': 1, 'open': 1}]}]}");
    fail_each("day.json", use_day);
}

int main(void)
{
    return RUN(CASE(a_scene_file_survives_every_failure), CASE(a_houseplan_survives_every_failure),
               CASE(daylight_survives_every_failure), CASE(files_that_a_scene_names_survive_every_failure));
}
