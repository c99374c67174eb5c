// Fails each allocation in turn: the call must say so, and leave nothing behind.
#include "support/bsp_file.h"
#include "support/home_file.h"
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

static lp_status keep_frame(void *user, int index, const lp_picture *picture, lp_error *error)
{
    (void)index;
    lp_bytes bytes;
    LP_TRY(lp_picture_hdr(picture, picture->light, user, &bytes, error));
    lp_bytes_free(&bytes);
    LP_TRY(lp_picture_png(picture, user, &bytes, error));
    lp_bytes_free(&bytes);
    return LP_OK;
}

static lp_status use_pictures(lp_plan *plan, const lp_scene *scene, const lp_allocator *allocator)
{
    lp_picture_options options = lp_picture_defaults();
    options.width = options.height = 4;
    options.solver.error = 0.5;
    options.layers = true;
    lp_picture *picture;
    lp_bytes bytes = { 0 };
    LP_TRY(lp_render(plan, &options, &picture, &last_error));
    lp_status status = lp_picture_false_color(picture, "lux", allocator, &bytes, &last_error);
    lp_bytes_free(&bytes);
    lp_picture_destroy(picture);
    if (status != LP_OK || !lp_settings_get(scene)->time) return status;
    return lp_render_frames(plan, &options, &(lp_frames){ 43200, 60, 1, keep_frame, (void *)allocator },
                            &last_error);
}

TEST(pictures_survive_every_failure)
{
    write_file(
        "picture.json",
        "{'lumenplan': 1, 'site': {'latitude': 50, 'longitude': 0}, 'time': '2027-04-01T12:00Z', 'textures': "
        "[{'id': 't', 'width': 2, 'pixels': '102030405060'}], "
        "'materials': {'floor': {'texture': 't'}}, 'levels': [{'rooms': [{'outline': [[0, 0], [3, 0], [3, 3], [0, "
        "3]]}], "
        "'openings': [{'kind': 'window', 'at': [1.5, 3], 'width': 1}]}], 'lights': [{'position': [1, 2, 1]}]}");
    fail_each("picture.json", use_pictures);
}

static lp_status use_nothing(lp_plan *plan, const lp_scene *scene, const lp_allocator *allocator)
{
    (void)plan, (void)scene, (void)allocator;
    return LP_OK;
}

TEST(a_home_survives_every_failure)
{
    write_home("<level id='b' elevation='-100' height='250'/>" FOUR_WALLS(
        "leftSideColor='FF102030'") "<doorOrWindow model='door' x='200' y='0' width='90' depth='20' height='200' "
                                    "cutOutShape='M0,1 L0.5,0 L1,1'/>"
                                    "<light model='window' x='99' y='99' width='9' depth='1' height='300' "
                                    "staircaseCutOutShape='M0,0 h1 v1'><lightSource x='0' y='0' z='0'/></light>"
                                    "<pieceOfFurniture model='gone' x='0' y='0' width='9' depth='9' "
                                    "height='9'/><camera x='0' y='0' z='0' yaw='0' pitch='0'/>");
    fail_each("home.sh3d", use_nothing);
}

static lp_status use_bake(lp_plan *plan, const lp_scene *scene, const lp_allocator *allocator)
{
    lp_bake_options options = lp_bake_defaults();
    options.texel = options.solver.error = 0.5;
    lp_world *world, *loaded = NULL;
    lp_bytes lumen = { 0 }, glb = { 0 };
    LP_TRY(lp_bake(plan, &options, &world, NULL, &last_error));
    lp_status status = lp_world_lumen(world, &lumen, &last_error);
    if (status == LP_OK) status = lp_world_from_lumen(lumen.data, lumen.size, allocator, &loaded, &last_error);
    if (status == LP_OK) status = lp_world_glb(loaded, scene, (lp_styles){ 0 }, LP_UNSET, NULL, &glb, &last_error);
    if (status == LP_OK)
        status = lp_world_save_layers(loaded, scene, ".", (lp_names){ (const char *[]){ "a" }, 1 }, &last_error);
    lp_bytes_free(&lumen);
    lp_bytes_free(&glb);
    lp_world_destroy(world);
    lp_world_destroy(loaded);
    return status;
}

TEST(a_bake_survives_every_failure)
{
    write_file("sheet.obj", "v 0.3 0 0.3\nv 0.7 0 0.6\nv 0.5 1 0.5\nf 1 2 3\n");
    write_file(
        "sheet.json",
        "{'lumenplan': 1, 'meshes': [{'id': 'm', 'file': 'sheet.obj'}], 'lights': [{'position': [0.2, 1, 0.8]}]}");
    home h = open_file("sheet.json");
    lp_world *world;
    lp_bytes glb;
    const lp_bake_options options = lp_bake_defaults();
    OK(lp_bake(h.plan, &options, &world, NULL, &last_error));
    OK(lp_world_glb(world, h.scene, (lp_styles){ 0 }, LP_UNSET, NULL, &glb, &last_error));
    OK(lp_file_write("sheet.glb", &glb, &last_error));
    lp_bytes_free(&glb);
    lp_world_destroy(world);
    close_home(h);
    write_file("cell.json",
               "{'lumenplan': 1, 'import': 'sheet.json', 'meshes': [{'id': 'm', 'file': 'sheet.glb'}], 'levels': "
               "[{'height': 1.2, 'rooms': [{'id': 'r', 'outline': [[0, 0], [1, 0], [1, 1], [0, 1]]}]}]}");
    fail_each("cell.json", use_bake);
}

TEST(a_world_survives_every_failure)
{
    static bsp_map m;
    make_map(&m, BSP29, &(square){ 0, STONE, 1, { 32 } }, 1,
             "{\"classname\" \"light\" \"targetname\" \"a\" \"style\" \"32\"}");
    const blob bsp = pack_map(&m);
    save_blob("a.bsp", &bsp);
    for (ration r = { -1, 0 }, next = { 0, 0 }; r.left < 0; next.left++) {
        r = next;
        lp_world *world;
        lp_status status =
            lp_world_load("a.bsp", &(lp_load_options){ .allocator = { resize, &r } }, &world, &last_error);
        lp_world_destroy(world);
        assert_int_equal(status, r.left < 0 ? LP_NO_MEMORY : LP_OK);
        assert_true(r.live == 0 && (r.left < 0 || next.left > 20));
    }
}

static lp_status use_live(lp_plan *plan, const lp_scene *scene, const lp_allocator *allocator)
{
    (void)plan, (void)allocator;
    lp_live *live;
    const lp_lights_frame *frame;
    LP_TRY(lp_live_create((lp_scene *)scene, NULL, NULL, &live, &last_error));
    lp_live_advance(live, 0.1);
    lp_status status = lp_live_sync(live, 0.1, &last_error);
    if (status == LP_OK)
        status =
            lp_lights_prepare(lp_live_lights(live), &(lp_eye){ { 0, 1, 9 }, { 0, 1, 0 }, { 0, 1, 0 }, 70, 64, 36 },
                              &frame, &last_error);
    lp_live_destroy(live);
    return status;
}

TEST(a_live_scene_survives_every_failure)
{
    write_file("live.json",
               "{'lumenplan': 1, 'levels': [{'height': 2, 'rooms': [{'id': 'r', 'outline': [[0, 0], [3, 0], [3, "
               "3], [0, 3]]}]}],"
               "'lights': [{'id': 'a', 'position': [1, 1, 1]}], 'balls': [{'id': 'b', 'position': [2, 1, 2]}]}");
    fail_each("live.json", use_live);
}

int main(void)
{
    return RUN(CASE(a_scene_file_survives_every_failure), CASE(a_houseplan_survives_every_failure),
               CASE(daylight_survives_every_failure), CASE(pictures_survive_every_failure),
               CASE(a_home_survives_every_failure), CASE(a_world_survives_every_failure),
               CASE(a_bake_survives_every_failure), CASE(a_live_scene_survives_every_failure),
               CASE(files_that_a_scene_names_survive_every_failure));
}
