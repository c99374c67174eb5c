// The scene's API and its file.
#include "formats/file.h"
#include "support/random_plan.h"

#include <sys/stat.h>

#define SQUARE "'outline': [[0, 0], [4, 0], [4, 4], [0, 4]]"
#define LEVEL(keys) "{'lumenplan': 1, 'levels': [{'id': 'L', " keys "}]}"
#define LIGHT(keys) "{'lumenplan': 1, 'lights': [{'id': 'p', 'position': [0, 1, 0], " keys "}]}"

TEST(ids_go_stale_and_are_never_reused)
{
    home h = open_level("'rooms': [{'id': 'a', " SQUARE "}]", "{'id': 'p', 'position': [1, 2, 1]}");
    lp_light_id first = lp_light_find(h.scene, "p"), second;
    lp_light_def lamp = lp_light_defaults();
    lamp.id = "q";
    OK(lp_light_remove(h.scene, first, &last_error));
    OK(lp_light_add(h.scene, &lamp, &second, &last_error));
    assert_int_equal(second.slot, first.slot);
    assert_null(lp_light_get(h.scene, first));
    assert_null(lp_light_get(h.scene, (lp_light_id){ 0 }));
    assert_null(lp_plan_region(h.plan, second));
    assert_int_equal(lp_light_set(h.scene, first, &lamp, NULL), LP_STALE_ID);
    assert_int_equal(lp_light_remove(h.scene, first, NULL), LP_STALE_ID);
    assert_int_equal(lp_light_find(h.scene, "p").generation, 0);

    assert_int_equal(lp_level_remove(h.scene, lp_level_find(h.scene, "L"), &last_error), LP_BAD_INPUT);
    OK(lp_room_remove(h.scene, lp_room_find(h.scene, "a"), &last_error));
    OK(lp_level_remove(h.scene, lp_level_find(h.scene, "L"), &last_error));
    NEAR(region_of(h, "q")->area, 0, 0);
    close_home(h);
}

TEST(a_refused_edit_changes_nothing_and_a_def_is_copied)
{
    home h = open_level("'rooms': []", "");
    char name[] = "p";
    lp_light_id id;
    lp_light_def lamp = lp_light_defaults();
    lamp.id = name;
    lamp.lumens = 0;
    OK(lp_light_add(h.scene, &lamp, &id, &last_error));
    name[0] = 'x';
    lamp.position.y = NAN;
    assert_int_equal(lp_light_set(h.scene, id, &lamp, &last_error), LP_BAD_INPUT);
    CONTAINS(last_error.text, "position: the number is not finite");
    assert_string_equal(lp_light_get(h.scene, id)->id, "p");
    NEAR(lp_light_get(h.scene, id)->lumens, 0, 0);
    close_home(h);
}

static void check_round_trip(home h)
{
    lp_bytes first, second;
    OK(lp_scene_write(h.scene, &first, &last_error));
    OK(lp_scene_save(h.scene, "saved.json", &last_error));
    home again = open_file("saved.json");
    OK(lp_scene_write(again.scene, &second, &last_error));
    assert_string_equal(first.data, second.data);
    for (lp_light_id id = { 0 }; lp_light_next(h.scene, &id);)
        NEAR(lp_plan_region(again.plan, id)->area, lp_plan_region(h.plan, id)->area, 0);
    lp_bytes_free(&first);
    lp_bytes_free(&second);
    close_home(h);
    close_home(again);
}

TEST(saving_and_loading_changes_nothing)
{
    check_round_trip(open_file(SOURCE_DIR "/examples/home.json"));
    for (int seed = 0; seed < 10; seed++)
        check_round_trip(random_plan(seed, (placement){ seed, true, { 5e5, 4e6 } }, true));

    // A file with every key, written as the program writes it, comes out byte for byte. So do those of earlier
    // versions.
    const char *const paths[] = { SOURCE_DIR "/tests/data/every-key.json",
                                  SOURCE_DIR "/tests/data/every-key-0.1.json",
                                  SOURCE_DIR "/tests/data/every-key-0.2.json",
                                  SOURCE_DIR "/tests/data/every-key-0.3.json" };
    for (int i = 0; i < LP_COUNT(paths); i++) {
        home h = open_file(paths[i]);
        lp_bytes file, written;
        OK(lp_file_read(paths[i], &(lp_allocator){ 0 }, &file, &last_error));
        OK(lp_scene_write(h.scene, &written, &last_error));
        assert_string_equal(written.data, file.data);
        lp_bytes_free(&file);
        lp_bytes_free(&written);
        close_home(h);
    }
}

static const char *assumptions(home h)
{
    told[0] = 0;
    lp_scene_assumptions(h.scene, &telling);
    return told;
}

TEST(an_import_is_changed_by_id_and_added_to)
{
    assert_int_equal(mkdir("plans", 0777), 0);
    write_file("plans/base.json",
               "{'lumenplan': 1, 'site': {'heading': 30}, 'materials': {'wall': {'reflectance': 0.6}}, 'levels': "
               "[{'id': 'L', "
               "'rooms': [{'id': 'a', 'name': 'A', " SQUARE
               "}]}, {'id': 'up'}], 'lights': [{'id': 'p', 'level': 'up', 'position': [1, 5, 1], 'kelvin': 3000, "
               "'assumed': ['height']}, {'id': 'q', 'level': 'L', 'position': [2, 2, 2]}]}");
    write_file("plans/mine.json", "{'lumenplan': 1, 'import': 'base.json', 'site': {'latitude': 50}, 'materials': "
                                  "{'wall': {'color': '#fff'}}, "
                                  "'levels': [{'id': 'L', 'height': 3, 'rooms': [{'id': 'a', 'target_lux': 100, "
                                  "'name': null}]}], 'lights': [{'id': 'p', 'color': '#F00', "
                                  "'lumens': 470}, {'id': 'q', 'mounting_height': 1.2}, {'id': 'new', 'position': "
                                  "[3, 2, 3], 'lumens': 5}]}");
    home h = open_file("plans/mine.json");
    const lp_light_def *p = lp_light_get(h.scene, lp_light_find(h.scene, "p"));
    const lp_room_def *room = lp_room_get(h.scene, lp_room_find(h.scene, "a"));
    assert_true(p->lumens == 470 && p->color == 0xff0000 && p->kelvin == LP_UNSET && p->position.x == 1);
    assert_true(room->target_lux == 100 && room->outline.count == 4 && !room->name);
    assert_true(lp_settings_get(h.scene)->site.heading == 30 && lp_settings_get(h.scene)->site.latitude == 50);
    CLOSE(lp_material_factor(h.scene, "wall"), 1, 1e-6);
    // What was assumed follows the new ceiling.
    NEAR(p->position.y, 3 + 0.3 + 2.2, 1e-9);
    NEAR(lp_light_get(h.scene, lp_light_find(h.scene, "q"))->position.y, 1.2, 0);
    assert_true(region_of(h, "new")->area > 0);
    CONTAINS(assumptions(h), "800 lumens for 1 lamp\n");
    CONTAINS(told, "2.5 m on 1 level\n");
    CONTAINS(told, "\"wall\" reflects at most 0.99");
    check_round_trip(h);
}

TEST(things_with_no_id_are_numbered)
{
    home h = open_json("{'lumenplan': 1, 'levels': [{'rooms': [{" SQUARE
                       "}]}], 'lights': [{'id': 'light-2', 'position': [1, 2, 1]}, {'position': [2, 2, 2]}]}");
    assert_true(lp_level_find(h.scene, "level-1").generation && lp_room_find(h.scene, "room-1").generation);
    CLOSE(region_of(h, "light-3")->area, 16, 1e-12);
    close_home(h);
}

TEST(an_edited_value_is_no_longer_assumed)
{
    home h = open_json(LIGHT("'lumens': 470, 'assumed': ['lumens']"));
    NEAR(lp_light_get(h.scene, lp_light_find(h.scene, "p"))->lumens, 470, 0);
    assert_null(strstr(assumptions(h), "lumens"));
    close_home(h);
}

TEST(a_fault_is_named_with_its_place_and_cure)
{
    static const char *const cases[][2] = {
        { "{'lumenplan': 1,\n 'levels': [}", "bad.json: line 2, column 13" },
        { "", "empty or cut short" },
        { "[]", "give an object" },
        { "{'levels': []}", "add \"lumenplan\": 1" },
        { "{'lumenplan': 2}", "get a newer lumenplan" },
        { "{'lumenplan': 1, 'lumenplan': 1}", "keep one of the two" },
        { "{'lumenplan': 1, 'balls': [{}]}", "balls[0]: position: it is missing" },
        { "{'lumenplan': 1, 'meshes': [{}]}", "meshes[0]: file: it is missing" },
        { "{'lumenplan': 1, 'meshes': [{'parts': [{'triangles': [1, 2, 3]}]}]}",
          "part 1: triangles: there are 3 numbers" },
        { LIGHT("'profile': 'gone.ies'"), "lights[0] \"p\": profile: gone.ies: cannot open it" },
        { LIGHT("'half_width': 1"), "half_width: only a rectangle has one" },
        { LIGHT("'kind': 'rect', 'half_width': 1"), "half_height: it is missing" },
        { LIGHT("'kind': 'rect', 'half_width': 1, 'half_height': 1, 'right': [0, 0, 0], 'up': [0, 0, 0]"),
          "right: it and \"up\" are both zero" },
        { LIGHT("'kind': 'rect', 'half_width': 1, 'half_height': 1, 'shadow_range': 0"),
          "shadow_range: 0 is out of range" },
        { LIGHT("'kind': 'strip', 'points': [[1, 1, 1], [1, 1, 1]]"), "points: the strip has no length" },
        { LIGHT("'grid': {'room': 'a'}"), "grid: the light has a position too" },
        { "{'lumenplan': 1, 'lights': [{'grid': {'room': 'a', 'spacing': 2}}]}",
          "grid: room: there is no room \"a\"" },
        { LIGHT("'lumen': 5"), "lights[0] \"p\": unknown key \"lumen\"; remove it, or did you mean \"lumens\"?" },
        { LIGHT("'lumens': 1e999"), "not finite" },
        { LIGHT("'lumens': NaN"), "no NaN or Infinity" },
        { LIGHT("'lumens': -1"), "lumens: -1 is out of range; give a number from 0" },
        { LIGHT("'lumens': '800'"), "lumens: \"800\" is text; give a number" },
        { LIGHT("'kind': 'spot'"), "beam_angle: it is missing" },
        { LIGHT("'beam_angle': 30"), "only a spot has one" },
        { LIGHT("'color': 'red'"), "is not a colour" },
        { LIGHT("'color': '#f00', 'kelvin': 3000"), "one or the other" },
        { LIGHT("'on': true}, {'id': 'p', 'position': [0, 0, 0]"), "lights[1] \"p\": id: two lights have the id" },
        { LEVEL("'rooms': [{'id': 'a', 'outline': [[0, 0], [4, 4], [4, 0], [0, 4]]}]"),
          "rooms[0] \"a\": outline: it crosses itself at [2, 2]" },
        { LEVEL("'rooms': [{'id': 'a', 'outline': [[0, 0], [2, 2], [5, 5], [5, -1], [2, 2], [0, 4]]}]"),
          "crosses itself at [2, 2]" },
        { LEVEL("'rooms': [{'id': 'a', 'outline': [[0, 0], [2, 2], [5, 5], [5, -1], [0, 4]]}]"),
          "crosses itself at [2, 2]" },
        { LEVEL("'rooms': [{'id': 'a', 'outline': [[0, 0], [1, 1], [2, 2]]}]"), "no area" },
        { LEVEL("'rooms': [{'id': 'a', 'outline': [[0, 0], [1, 1, 1], [2, 0]]}]"),
          "outline: point 2: the list has 3 entries" },
        { LEVEL("'rooms': [{'id': 'a', " SQUARE ", 'holes': [[[5, 5], [6, 5], [6, 6]]]}]"),
          "holes[0]: it lies outside" },
        { LEVEL("'rooms': [{'id': 'a', " SQUARE ", 'floor': 'oak'}]"),
          "room \"a\": floor: there is no material \"oak\"" },
        { LEVEL("'rooms': [{'id': 'a', " SQUARE "}], 'openings': [{'kind': 'door', 'at': [2, 2], 'width': 1}]"),
          "level \"L\", openings[0]: at: [2, 2] is on no wall; move it" },
        { LEVEL("'rooms': [{'id': 'a', 'outline': [[0, 0], [12000, 0], [12000, 9000]]}]"),
          "check that its units are metres" },
        { LEVEL("'walls': [{'from': [1, 1], 'to': [1, 1], 'thickness': 0.1}]"),
          "walls[0]: to: it is the same point" },
        { "{'lumenplan': 1, 'import': 'bad.json'}", "the imports loop" },
        { "{'lumenplan': 1, 'import': 'gone.json'}", "bad.json: import: gone.json: cannot open it" },
        { "{'lumenplan': 1, 'import': 'file:///plan.json'}", "is a URL" },
    };
    for (int i = 0; i < LP_COUNT(cases); i++) {
        home h = { 0 };
        write_file("bad.json", "%s", cases[i][0]);
        assert_true(try_load("bad.json", &h.scene) != LP_OK ||
                    lp_plan_create(h.scene, &h.plan, &last_error) != LP_OK);
        CONTAINS(last_error.text, cases[i][1]);
        close_home(h);
    }
}

TEST(outlines_may_touch_repeat_and_run_either_way)
{
    const char *const outlines[] = { "[0, 0], [0, 4], [4, 4], [4, 0], [0, 0]",
                                     "[0, 0], [2, 0], [2, 0], [4, 0], [4, 4], [0, 4]",
                                     "[0, 0], [4, 0], [4, 2], [2, 2], [4, 2], [4, 4], [0, 4]" };
    for (int i = 0; i < LP_COUNT(outlines); i++) {
        home h = open_json("\xef\xbb\xbf" LEVEL("\r\n'rooms': [{'id': 'a', 'outline': [%s]}]"), outlines[i]);
        CLOSE(view_from(h, 1, 2, 9).area, 16, 1e-12);
        close_home(h);
    }
}

TEST(a_file_past_the_limit_is_refused_unparsed)
{
    lp_scene *scene;
    lp_bytes commas = { .data = malloc(5000000), .size = 5000000 };
    memset(commas.data, ',', commas.size);
    OK(lp_file_write("large.json", &commas, &last_error));
    lp_bytes_free(&commas);
    assert_int_equal(try_load("large.json", &scene), LP_BAD_INPUT);
    CONTAINS(last_error.text, "over 4000000 values");
}

TEST(a_file_cut_at_any_byte_is_refused)
{
    lp_bytes file;
    lp_scene *scene;
    OK(lp_file_read(SOURCE_DIR "/tests/data/every-key.json", &(lp_allocator){ 0 }, &file, &last_error));
    for (size_t size = 0; size + 1 < file.size; size++) {
        OK(lp_file_write("cut.json", &(lp_bytes){ .data = file.data, .size = size }, &last_error));
        assert_int_equal(try_load("cut.json", &scene), LP_BAD_INPUT);
    }
    lp_bytes_free(&file);
}

int main(void)
{
    return RUN(CASE(ids_go_stale_and_are_never_reused), CASE(a_refused_edit_changes_nothing_and_a_def_is_copied),
               CASE(saving_and_loading_changes_nothing), CASE(an_import_is_changed_by_id_and_added_to),
               CASE(things_with_no_id_are_numbered), CASE(an_edited_value_is_no_longer_assumed),
               CASE(a_fault_is_named_with_its_place_and_cure), CASE(outlines_may_touch_repeat_and_run_either_way),
               CASE(a_file_past_the_limit_is_refused_unparsed), CASE(a_file_cut_at_any_byte_is_refused));
}
