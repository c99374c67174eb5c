// The houseplan-card importer. With cells of 5 cm, a stored 0.25 is 3 m.
#include "support/support.h"

#include <zip.h>

#define ROOMS(more)                                                                   \
    "'rooms': [{'id': 'a', 'poly': [[0, 0], [0.25, 0], [0.25, 0.25], [0, 0.25]]" more \
    "}, {'id': 'b', 'x': 0.25, 'y': 0, 'w': 0.25, 'h': 0.25}]"
#define SHARED "'a': [0.25, 0], 'b': [0.25, 0.25]"
#define CONFIG                                                                                                    \
    "{'spaces': [{'id': 's', " ROOMS("") "}], 'markers': [{'id': 'p', 'binding': 'entity:light.p'}], 'unknown': " \
                                         "1}"
#define LAYOUT "{'p': {'s': 's', 'x': 0.125, 'y': 0.125}, 'rl_a': {'s': 's', 'x': 0, 'y': 0}}"
#define EXPORT \
    "{'format': 'houseplan-export', 'model_version': 6, 'payload': {'config': " CONFIG ", 'layout': " LAYOUT "}}"

static home open_space(int model, const char *space, const char *markers, const char *layout)
{
    return open_json(
        "{'format': 'houseplan-export', 'model_version': %d, 'payload': {'config': {'spaces': [{'id': 's', %s}], "
        "'markers': [%s], 'settings': {'north_deg': 90}}, 'layout': {%s}}}",
        model, space, markers, layout);
}

static void check_has_the_lamp(const char *path)
{
    home h = open_file(path);
    CLOSE(region_of(h, "p")->area, 9, 1e-12);
    lp_scene_assumptions(h.scene, &telling);
    CONTAINS(told, "800 lumens for 1 lamp");
    CONTAINS(told, "ceiling height of 2.5 m");
    close_home(h);
}

static void write_zip(const char *path, const char *first, const char *second)
{
    zip_t *archive = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    assert_true(zip_file_add(archive, first, zip_source_buffer(archive, "{}", 2, 0), 0) >= 0);
    assert_true(zip_file_add(archive, second, zip_source_file(archive, "export.json", 0, -1), 0) >= 0);
    assert_int_equal(zip_close(archive), 0);
}

TEST(every_container_is_read)
{
    lp_scene *scene;
    write_file("export.json", EXPORT);
    check_has_the_lamp("export.json");
    write_zip("backup.zip", "manifest.json", "document.json");
    check_has_the_lamp("backup.zip");
    write_zip("transfer.houseplan", "mimetype", "document.json");
    check_has_the_lamp("transfer.houseplan");
    write_zip("other.zip", "a", "b");
    assert_int_equal(try_load("other.zip", &scene), LP_BAD_INPUT);
    CONTAINS(last_error.text, "no entry \"document.json\"");

    write_file("houseplan.layout", "{'version': 1, 'key': 'houseplan.layout', 'data': {'layout': " LAYOUT "}}");
    assert_int_equal(try_load("houseplan.layout", &scene), LP_BAD_INPUT);
    CONTAINS(last_error.text, "put \"houseplan.config\" beside it");
    write_file("houseplan.config", "{'version': 1, 'key': 'houseplan.config', 'data': {'config': " CONFIG "}}");
    check_has_the_lamp("houseplan.config");
    check_has_the_lamp("./houseplan.layout");

    home bare = open_json(CONFIG);
    CONTAINS(told, "no positions");
    CLOSE(view_from(bare, 1, 1, 9).area, 9, 1e-12);
    close_home(bare);
}

TEST(every_model_gives_its_barriers)
{
    static const struct {
        int model;
        const char *space;
        double area; // seen from (1.5, 1.5)
    } cases[] = {
        { 6, ROOMS(", 'open_to': ['b']"), 18 },
        { 6, ROOMS(", 'open_to': ['b']") ", 'open_spans': [{'a': [0.25, 0], 'b': [0.25, 0.125]}]", 9 + 4.5 },
        { 6, ROOMS("") ", 'walls': [{'key': '0.2500,0.1250@1.5706', 'cm': 20, " SHARED "}]", 2.9 * 3 },
        { 6, ROOMS("") ", 'walls': [{'key': '0.2500,0.1250@1.5706', 'cm': 20}]", 2.9 * 3 },
        { 6, ROOMS("") ", 'walls': [{'key': 'nonsense', 'cm': 20, " SHARED "}]", 9 },
        { 6,
          ROOMS("") ", 'walls': [{'key': '0.2500,0.1250@1.5706', 'cm': 20, " SHARED "}], 'open_spans': [{" SHARED
                    "}]",
          18 },
        { 6, ROOMS("") ", 'openings': [{'type': 'gate', 'x': 0.25, 'y': 0.125, 'angle': 90, 'length': 0.0625}]",
          9 + 4.5 },
        { 6, ROOMS("") ", 'openings': [{'type': 'hatch', 'x': 0.25, 'y': 0.125, 'angle': 90, 'length': 0.0625}]",
          9 },
        { 6,
          ROOMS("") ", 'partitions': [{'id': 'w', 'cm': 20, " SHARED
                    "}], 'openings': [{'type': 'door', 'x': 0.25, 'y': 0.125, 'angle': 90, 'length': 0.0625}]",
          2.9 * 3 },
        { 6,
          ROOMS("") ", 'partitions': [{'id': 'w', 'cm': 20, " SHARED
                    "}], 'openings': [{'type': 'door', 'x': 9, 'y': 9, 'length': 0.0625, "
                    "'host': {'kind': 'partition', 'id': 'w', 't': 0.5}}]",
          2.9 * 3 + 0.15 + (0.75 + 0.75 * 4.5 / 1.6) / 2 * 2.9 },
        { 6, ROOMS("") ", 'room_drafts': [{'points': [[0.2, 0], [0.2, 0.1], [0.2, 0.25]], 'segments': []}]",
          2.325 * 3 },
        { 0, ROOMS("") ", 'aspect': 1.25", 3 * 2.4 },
        { 0, ROOMS("") ", 'cell_cm': 10", 36 },
        { 8, ROOMS("") ", 'wall_segments': [{'cm': 0, " SHARED "}]", 9 },
        { 8,
          ROOMS("") ", 'wall_segments': [{'cm': 40, " SHARED
                    "}], 'walls': [{'key': '0.2500,0.1250@1.5706', 'cm': 20}]",
          2.8 * 3 },
        { 9, ROOMS("") ", 'wall_segments': [{'cm': 0, " SHARED "}]", 18 },
        { 10,
          ROOMS("") ", 'zero_wall_style': 'solid', 'wall_segments': [{'cm': 0, " SHARED
                    "}], 'partitions': [{'cm': 0, 'a': [0.2, 0], 'b': [0.2, 0.25]}]",
          2.4 * 3 },
        { 11,
          ROOMS("") ", 'zero_wall_style': 'solid', 'openings': [{'type': 'door', 'x': 0.25, 'y': 0.125, 'angle': "
                    "-90, 'length': 0.0625, "
                    "'opening_features': {'manual': 'closed'}}]",
          9 },
    };
    for (int i = 0; i < LP_COUNT(cases); i++) {
        home h = open_space(cases[i].model, cases[i].space, "", "");
        CLOSE(view_from(h, 1.5, 1.5, 50).area, cases[i].area, 1e-9);
        NEAR(lp_settings_get(h.scene)->site.heading, 270, 0);
        close_home(h);
    }
}

#define AT(id) "'" id "': {'s': 's', 'x': 0.1, 'y': 0.1}"

TEST(lamps_are_told_from_other_devices)
{
    home h = open_space(
        6, ROOMS(""),
        "{'id': 'forced', 'binding': 'virtual', 'is_light': true}, {'id': 'glow', 'glow_radius_cm': 150}, "
        "{'id': 'never', 'binding': 'entity:light.x', 'is_light': false}, {'id': 'hidden', 'is_light': true, "
        "'hidden': true}, "
        "{'id': 'moved', 'is_light': true, 'space': 'other'}, {'id': 'tv', 'binding': 'device:1'}, {'id': 'old', "
        "'is_light': true}",
        AT("forced") "," AT("glow") "," AT("never") "," AT("hidden") "," AT("moved") "," AT("tv") "," AT(
            "lg_light.all") "," AT("kettle") ", 'old': {'x': 100, 'y': 200}");
    int count = 0;
    for (lp_light_id id = { 0 }; lp_light_next(h.scene, &id);) count++;
    assert_int_equal(count, 4);
    NEAR(region_of(h, "glow")->radius, 1.5, 0);
    NEAR(region_of(h, "old")->centre.z, 2.4, 1e-9);
    assert_string_equal(lp_light_get(h.scene, lp_light_find(h.scene, "lg_light.all"))->entity, "light.all");
    CONTAINS(told, "hidden lamps: hidden\n");
    CONTAINS(told, "give them one): moved\n");
    CONTAINS(told, "include them): tv, kettle\n");
    close_home(h);
}

TEST(states_move_lamps_doors_and_shades)
{
    home h =
        open_space(11,
                   ROOMS("") ", 'openings': [{'id': 'd', 'type': 'door', 'x': 0.25, 'y': 0.125, 'angle': 90, "
                             "'length': 0.0625, 'contact': 'cover.d', "
                             "'invert': true}, {'id': 'w', 'type': 'window', 'x': 0.125, 'y': 0, 'angle': 180, "
                             "'length': 0.1, 'opening_features': {'leaves': "
                             "[{'id': '1', 'shade': {'enabled': true, 'contact': 'cover.w'}}, {'id': '2'}]}}]",
                   "{'id': 'p', 'binding': 'entity:light.p'}, {'id': 'fixed', 'light_entity': 'light.p', "
                   "'glow_color': {'c': '#00ff00', 'bri': 0.2}}, "
                   "{'id': 'dumb', 'is_light': true}, {'id': 'relay', 'binding': 'entity:switch.r', 'controls': "
                   "['marker:dumb']}, {'id': 'lost', 'is_light': true}",
                   AT("p") "," AT("fixed") "," AT("dumb") "," AT("lost"));
    write_file("states.json", "[{'entity_id': 'light.p', 'state': 'on', 'attributes': {'brightness': 51, "
                              "'color_temp': 500, 'rgb_color': null}}, "
                              "{'entity_id': 'switch.r', 'state': 'off'}, {'entity_id': 'cover.d', 'state': "
                              "'open', 'attributes': {'current_position': 74}}, "
                              "{'entity_id': 'cover.w', 'state': 'closed'}, {'entity_id': 'sensor.x', 'state': "
                              "'3', 'attributes': {'brightness': 'high'}}]");
    OK(lp_states_load(h.scene, "states.json", &telling, &last_error));
    const lp_light_def *p = lp_light_get(h.scene, lp_light_find(h.scene, "p")),
                       *fixed = lp_light_get(h.scene, lp_light_find(h.scene, "fixed"));
    assert_true(p->on && p->brightness == 0.2 && p->kelvin == 2000);
    assert_true(fixed->color == 0x00ff00 && fixed->brightness == 0.2);
    assert_false(lp_light_get(h.scene, lp_light_find(h.scene, "dumb"))->on);
    NEAR(lp_opening_get(h.scene, lp_opening_find(h.scene, "d"))->open, 0.25, 0);
    const lp_opening_def *leaf = lp_opening_get(h.scene, lp_opening_find(h.scene, "w/1"));
    assert_true(leaf->blind.closed == 1 && leaf->at.x == 1.8 && leaf->width == 0.6);
    CONTAINS(told, "no state: lost\n");

    write_file("states.json", "{'p': 'off', 'fixed': {'state': 'on', 'attributes': {'brightness': 'high'}}}");
    assert_int_equal(lp_states_load(h.scene, "states.json", NULL, &last_error), LP_BAD_INPUT);
    CONTAINS(last_error.text, "states.json: \"fixed\": attributes.brightness");
    assert_true(p->on);
    close_home(h);
}

TEST(a_fault_is_named_with_its_place)
{
    lp_scene *scene;
    write_file("bad.json",
               "{'spaces': [{'id': 's', 'rooms': [{'id': 'a', 'poly': [[0, 0], [1, 'x'], [1, 1]]}]}]}");
    assert_int_equal(try_load("bad.json", &scene), LP_BAD_INPUT);
    CONTAINS(last_error.text,
             "bad.json: spaces[0] \"s\": rooms[0] \"a\": poly: a point is missing or not two numbers");
}

TEST(an_led_strip_takes_the_place_of_its_marker_s_pool)
{
    home h = open_space(
        11,
        ROOMS("") ", 'led_strips': [{'id': 'l', 'marker': 'p', 'points': [[0.05, 0.1], [0.05, 0.1], [0.2, 0.1]]}, "
                  "{'id': 'idle', 'marker': 'q', 'active': false, 'points': [[0, 0], [0.1, 0]]}]",
        "{'id': 'p', 'binding': 'entity:light.p'}", "'p': {'s': 's', 'x': 0.4, 'y': 0.2}");
    CONTAINS(told, "no length: idle");
    CLOSE(region_of(h, "p")->area, 1.8 * 0.6 + 0.09 * LP_PI, 0.002);
    close_home(h);
    assert_int_equal(rename("building.json", "strip.json"), 0);
    h = open_json("{'lumenplan': 1, 'import': 'strip.json', 'lights': [{'id': 'p', 'lumens_per_metre': 100, "
                  "'mounting_height': 1}]}");
    const lp_light_def *light = lp_light_get(h.scene, lp_light_find(h.scene, "p"));
    CLOSE(lp_light_lumens(h.scene, light), 180, 1e-9);
    assert_true(light->position.y == 1 && light->assumed == 0);
    assert_string_equal(light->entity, "light.p");
    close_home(h);
}

int main(void)
{
    return RUN(CASE(every_container_is_read), CASE(every_model_gives_its_barriers),
               CASE(lamps_are_told_from_other_devices), CASE(states_move_lamps_doors_and_shades),
               CASE(a_fault_is_named_with_its_place), CASE(an_led_strip_takes_the_place_of_its_marker_s_pool));
}
