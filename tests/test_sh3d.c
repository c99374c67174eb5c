// Homes that are written here. test_homes.c has real ones.
#include "formats/file.h"
#include "support/home_file.h"
#include "support/referee.h"
#include "support/solving.h"

#define BULB(more)                                                          \
    "<light id='bulb' model='ball' width='10' depth='10' height='10' " more \
    "><lightSource x='0.5' y='0.5' z='0.5' color='00FFFFFF'/></light>"
#define IN_WALL(model, more) \
    "<doorOrWindow id='" model "' model='" model "' wallCutOutOnBothSides='true' " more "/>"
#define PARTITION "<wall id='p' xStart='200' yStart='0' xEnd='200' yEnd='300' thickness='10'/>"
#define DOOR IN_WALL("door", "x='200' y='150' angle='1.5707964' width='90' depth='10' height='200'")
#define LEVELS                                                                                      \
    "<level id='g' elevation='0' floorThickness='12' height='250'/><level id='up' elevation='262' " \
    "floorThickness='12' height='250' visible='false'/>"

static home open_home(void)
{
    return open_file("home.sh3d");
}

static void set_sky(home h, lp_sky_model model)
{
    lp_settings settings = *lp_settings_get(h.scene);
    settings.sky.model = model;
    settings.sky.sun_azimuth = 0;
    settings.sky.sun_elevation = 45;
    OK(lp_settings_set(h.scene, &settings, &last_error));
}

static void check_ring(lp_ring ring, const lp_vec2 *expected, int count)
{
    assert_int_equal(ring.count, count);
    for (int i = 0; i < count; i++) NEAR(lp_distance(ring.points[i], expected[i]), 0, 1e-6);
}

TEST(walls_are_mitred_and_a_room_s_outline_is_no_wall)
{
    write_home(FOUR_WALLS(
        "rightSideColor='FF800000'") "<room id='half'><point x='10' y='10'/><point x='200' y='10'/><point x='200' "
                                     "y='290'/><point x='10' y='290'/></room>"
                                     "<room id='rest'><point x='200' y='10'/><point x='390' y='10'/><point "
                                     "x='390' y='290'/><point x='200' y='290'/></room>" BULB(
                                         "x='100' y='150' elevation='195'"));
    home h = open_home();
    const lp_wall_def *north = lp_wall_get(h.scene, lp_wall_find(h.scene, "n"));
    check_ring(north->outline, (lp_vec2[]){ { -0.1, -0.1 }, { 4.1, -0.1 }, { 3.9, 0.1 }, { 0.1, 0.1 } }, 4);
    assert_string_equal(north->right, "#800000");
    NEAR(view_from(h, 1, 1.5, 10).area, 3.8 * 2.8, 1e-3);
    lp_reading beyond = read_one(h, (lp_sensor){ { 3, 0, 1.5 }, { 0, 1, 0 } });
    CLOSE(beyond.direct, 800 / (4 * LP_PI) * 2 / pow(8, 1.5), 1e-3);
    close_home(h);
}

TEST(an_arc_bulges_to_its_left_and_closes_a_room)
{
    write_home(
        "<wall id='a' xStart='0' yStart='0' xEnd='400' yEnd='0' thickness='20' arcExtent='3.1415927' "
        "wallAtStart='b' wallAtEnd='b'/>"
        "<wall id='b' xStart='400' yStart='0' xEnd='0' yEnd='0' thickness='20' wallAtStart='a' wallAtEnd='a'/>");
    home h = open_home();
    CONTAINS(told, "in each space that walls enclose");
    const lp_room_def *room = lp_room_get(h.scene, lp_room_find(h.scene, "right-of-a"));
    assert_non_null(room);
    // A segment of a circle of 1.9 m, cut 0.1 m from its centre; the chords take a little of it.
    CLOSE(lp_room_outline_area(room), 1.9 * 1.9 * acos(0.1 / 1.9) - 0.1 * sqrt(1.9 * 1.9 - 0.01), 0.004);
    CLOSE(view_from(h, 2, -1, 10).area, lp_room_outline_area(room), 1e-3);
    assert_int_equal(
        escaping_rays(h, (lp_vec3){ 2, 1, -1 }, 100000,
                      &(lp_room_def){ .outline = { (lp_vec2[]){ { 9, 9 }, { 10, 9 }, { 9, 10 } }, 3 } }),
        0);
    close_home(h);
}

TEST(a_ceiling_follows_sloping_walls_and_lets_no_sky_in)
{
    write_home("<wall id='n' wallAtStart='w' wallAtEnd='e' xStart='0' yStart='0' xEnd='400' yEnd='0' "
               "thickness='20' height='200' heightAtEnd='400'/>"
               "<wall id='e' wallAtStart='n' wallAtEnd='s' xStart='400' yStart='0' xEnd='400' yEnd='300' "
               "thickness='20' height='400'/>"
               "<wall id='s' wallAtStart='e' wallAtEnd='w' xStart='400' yStart='300' xEnd='0' yEnd='300' "
               "thickness='20' height='400' heightAtEnd='200'/>"
               "<wall id='w' wallAtStart='s' wallAtEnd='n' xStart='0' yStart='300' xEnd='0' yEnd='0' "
               "thickness='20' height='200'/>" INNER_ROOM("id='r'"));
    home h = open_home();
    NEAR(lp_room_get(h.scene, lp_room_find(h.scene, "r"))->ceiling_slope.x, 0.5, 0.02);
    set_sky(h, LP_SKY_CLEAR);
    assert_true(lux_up(h, 3.5, 3.2, 1.5) == 0 && lux_up(h, 1, 3.2, 1.5) > 1000);
    close_home(h);
}

TEST(cracks_that_were_drawn_by_eye_are_closed)
{
    write_home(
        FOUR_WALLS("") "<wall id='p' xStart='200' yStart='10.4' xEnd='200' yEnd='290' thickness='10'/>"
                       "<room><point x='11.5' y='11'/><point x='389' y='10.2'/><point x='388.6' y='289'/><point "
                       "x='10' y='288.5'/></room>" BULB("x='100' y='10.2' elevation='100'"));
    home h = open_home();
    CONTAINS(told, "though they stop under 1 cm short: p");
    set_sky(h, LP_SKY_CLEAR);
    assert_true(lux_up(h, 3, 0.8, 0.3) == 0);
    close_home(h);
}

TEST(a_room_with_no_ceiling_is_open_and_one_that_crosses_itself_keeps_its_lobes)
{
    write_home(FOUR_WALLS("") "<room id='r' ceilingVisible='false'><point x='10' y='10'/><point x='390' "
                              "y='290'/><point x='390' y='10'/><point x='10' y='290'/></room>");
    home h = open_home();
    CLOSE(lp_room_outline_area(lp_room_get(h.scene, lp_room_find(h.scene, "r"))), 3.8 * 2.8 / 2, 1e-6);
    set_sky(h, LP_SKY_CIE_OVERCAST);
    assert_true(lux_up(h, 0.5, 0.8, 1.5) > 2000);
    close_home(h);
}

static double sun_through_window(double blind)
{
    write_home(FOUR_WALLS("") INNER_ROOM("")
                   IN_WALL("window", "x='200' y='0' elevation='90' width='120' depth='2' height='120'"));
    home h = open_home();
    lp_opening_id id = lp_opening_find(h.scene, "window");
    lp_opening_def window = *lp_opening_get(h.scene, id);
    assert_true(window.kind == LP_WINDOW && window.sill == 0.9 && window.height == 1.2 && window.width == 1.2);
    window.blind = (lp_blind){ .transmittance = 0.25, .closed = blind };
    OK(lp_opening_set(h.scene, id, &window, &last_error));
    set_sky(h, LP_SKY_CLEAR);
    OK(lp_plan_update(h.plan, NULL, &last_error));
    lp_sun_patches *patches;
    OK(lp_sun_patches_create(h.plan, &patches, &last_error));
    double lumens = 0;
    for (const lp_sun_patch *p = patches->items; p < patches->items + patches->count; p++)
        lumens += p->lux * lp_room_outline_area(&(lp_room_def){ .outline = p->outline });
    lp_outdoors outdoors;
    OK(lp_scene_outdoors(h.scene, &outdoors, &last_error));
    lp_sun_patches_destroy(patches);
    close_home(h);
    // The wall's depth hides 20 cm of the window's height from a sun at 45 degrees.
    return lumens / (outdoors.sky.direct_normal_lux * sqrt(0.5) * 1.2 * 1.0);
}

TEST(a_pane_that_is_a_box_filters_once_and_takes_its_blind)
{
    // Glass that passes 70% head-on passes 66% at 45 degrees; two panes would pass 44%.
    NEAR(sun_through_window(0), 0.66, 0.01);
    CLOSE(sun_through_window(0.5), sun_through_window(0) * (1 + 0.25) / 2, 0.02);
}

TEST(a_shut_door_is_tight_and_opens_by_its_state)
{
    write_home(FOUR_WALLS("") PARTITION INNER_ROOM("") DOOR BULB("x='100' y='150' elevation='95'"));
    home h = open_home();
    lp_opening_id id = lp_opening_find(h.scene, "door");
    lp_opening_def door = *lp_opening_get(h.scene, id);
    assert_true(door.kind == LP_DOOR && door.open == 0);
    NEAR(fabs(door.leaf_offset), 0.02, 1e-4);
    const lp_sensor behind = { { 3, 1, 1.5 }, { -1, 0, 0 } };
    assert_true(read_one(h, behind).lux == 0);
    NEAR(region_of(h, "bulb")->area, 1.85 * 2.8, 0.01);

    door.open = 1;
    OK(lp_opening_set(h.scene, id, &door, &last_error));
    CLOSE(read_one(h, behind).direct, 800 / (4 * LP_PI * 4), 1e-3);
    assert_true(region_of(h, "bulb")->area > 1.85 * 2.8 + 2);
    close_home(h);
}

TEST(wall_is_put_back_around_an_arch)
{
    write_home(FOUR_WALLS("") PARTITION INNER_ROOM("") IN_WALL(
        "frame", "x='200' y='150' angle='1.5707964' width='100' depth='10' height='200' cutOutShape='M0,1 v-0.75 "
                 "a0.5,0.25 0 1,1 1,0 v0.75 z'") BULB("x='100' y='110' elevation='190'"));
    home h = open_home();
    assert_int_equal(lp_opening_get(h.scene, lp_opening_find(h.scene, "frame"))->kind, LP_PASSAGE);
    assert_true(read_one(h, (lp_sensor){ { 3, 1.95, 1.1 }, { -1, 0, 0 } }).direct == 0);
    assert_true(read_one(h, (lp_sensor){ { 3, 1.95, 1.9 }, { -1, 0, 0 } }).direct > 0);
    close_home(h);
}

TEST(a_stair_opens_the_slab_and_a_tall_wall_is_on_both_plans)
{
    for (int stair = 0; stair < 2; stair++) {
        write_home(
            LEVELS FOUR_WALLS("level='g' height='512'") INNER_ROOM("level='g'") INNER_ROOM("level='up'") BULB(
                "level='g' x='200' y='150' elevation='95'") "<pieceOfFurniture level='g' model='frame' x='200' "
                                                            "y='150' width='100' depth='100' height='300' %s/>",
            stair ? "staircaseCutOutShape='M0,0 v1 h1 v-1 z'" : "");
        home h = open_home();
        assert_int_equal(lp_wall_get(h.scene, lp_wall_find(h.scene, "n/up"))->level.slot,
                         lp_level_find(h.scene, "up").slot);
        lp_reading above = read_one(h, (lp_sensor){ { 2, 4, 1.5 }, { 0, -1, 0 } });
        NEAR(above.direct, stair * 800 / (4 * LP_PI * 9), 0.01);
        set_sky(h, LP_SKY_CLEAR);
        assert_true(stair || lux_up(h, 1, 3.4, 1) == 0);
        close_home(h);
    }
}

TEST(a_basement_is_dug_into_the_ground)
{
    write_home("<level id='b' elevation='-262' height='250'/><level id='g' elevation='0' floorThickness='12' "
               "height='250'/>" FOUR_WALLS("level='b'") INNER_ROOM("level='b'") INNER_ROOM("level='g'")
                   IN_WALL("window", "level='b' x='200' y='0' elevation='90' width='120' depth='2' height='120'"));
    home h = open_home();
    set_sky(h, LP_SKY_CIE_OVERCAST);
    assert_true(lux_up(h, 2, -1.8, 1) == 0);
    CLOSE(read_one(h, (lp_sensor){ { 20, 0.5, 20 }, { 0, -1, 0 } }).lux, 0.2 * lux_up(h, 20, 0.5, 20), 0.03);
    close_home(h);
}

TEST(a_piece_is_scaled_tilted_and_turned_and_its_sources_with_it)
{
    write_home(
        "<furnitureGroup x='1' y='1'><light id='l' name='light.desk' power='0' model='cube' x='100' y='200' "
        "elevation='50' width='40' depth='20' height='100' "
        "angle='1.5707964' modelMirrored='true' color='FF0000FF'><lightSource x='1.5' y='0' z='1' "
        "color='00FFFFFF'/><lightSource x='0.5' y='0.5' z='2' color='00FFFFFF'/></light></furnitureGroup>"
        "<pieceOfFurniture id='p' model='cube' x='0' y='0' width='40' depth='20' height='100' pitch='1.5707964'/>"
        "<pieceOfFurniture id='hidden' name='Ghost' visible='false' model='cube' x='0' y='0' width='1' depth='1' "
        "height='1'/>");
    home h = open_home();
    CONTAINS(told, "that the home hides: Ghost");
    lp_mesh_figures tilted = lp_mesh_measure(lp_mesh_get(h.scene, lp_mesh_find(h.scene, "p")));
    NEAR(lp_length3(lp_sub3(tilted.min, (lp_vec3){ -0.2, 0, -0.5 })) +
             lp_length3(lp_sub3(tilted.max, (lp_vec3){ 0.2, 0.2, 0.5 })),
         0, 1e-4);
    const lp_light_def *light = lp_light_get(h.scene, lp_light_find(h.scene, "l"));
    assert_true(!light->on && light->lumens == 800 && light->assumed & LP_ASSUMED_LUMENS &&
                light->bulbs.count == 2);
    assert_string_equal(light->entity, "light.desk");
    // Mirrored, 40 cm to the right is to its left, which a quarter turn clockwise points up the page. Its front is
    // then to the left.
    NEAR(lp_length3(lp_sub3(lp_add3(light->position, light->bulbs.points[0]), (lp_vec3){ 0.9, 1.5, 1.6 })), 0,
         1e-5);
    close_home(h);
}

TEST(the_compass_and_the_cameras_are_kept)
{
    write_home("<compass northDirection='1.5707964' latitude='0.7853982' longitude='-0.17453292' "
               "timeZone='Europe/Lisbon'/>"
               "<observerCamera attribute='storedCamera' name='Hall' x='100' y='200' z='170' yaw='1.5707964' "
               "pitch='0' fieldOfView='1.5707964'/>");
    home h = open_home();
    const lp_settings *s = lp_settings_get(h.scene);
    NEAR(s->site.heading, 270, 1e-4); // north is to the right, so the top of the page is west
    assert_true(s->site.latitude == 45 && s->site.longitude == -10 && !s->time);
    const lp_viewpoint_def *view = lp_viewpoint_get(h.scene, lp_viewpoint_find(h.scene, "hall"));
    NEAR(lp_length3(lp_sub3(view->target, (lp_vec3){ 0, 1.7, 2 })) + fabs(view->field_of_view - 90), 0, 1e-4);
    close_home(h);
}

TEST(a_scene_that_imports_a_home_outlasts_its_edits)
{
    write_file("mine.json", "{'lumenplan': 1, 'import': 'home.sh3d', 'site': {'latitude': 10}, 'lights': [{'id': "
                            "'bulb', 'lumens': 1500, 'kelvin': 3000}]}");
    for (int edited = 0; edited < 2; edited++) {
        write_home("%s" BULB("name='%s' x='%d' y='150'") FOUR_WALLS(""),
                   edited ? "<light id='new' model='ball' x='1' y='1' width='1' depth='1' height='1'/>" : "",
                   edited ? "Lamp" : "Bulb", 100 + edited);
        home h = open_file("mine.json");
        const lp_light_def *light = lp_light_get(h.scene, lp_light_find(h.scene, "bulb"));
        assert_true(light->lumens == 1500 && light->kelvin == 3000 && !light->assumed &&
                    light->position.x == (100 + edited) / 100.0);
        close_home(h);
    }
}

TEST(lamps_are_assumed_only_where_there_are_none)
{
    write_home(FOUR_WALLS("") PARTITION BULB("x='100' y='150' elevation='95'"));
    home h = open_home();
    told[0] = 0;
    OK(lp_scene_assume_lamps(h.scene, &telling, &last_error));
    CONTAINS(told, "assumed: a lamp in the middle of each room that has none: Room");
    lp_light_id id = lp_light_find(h.scene, "bulb");
    assert_true(lp_light_next(h.scene, &id));
    NEAR(lp_length3(lp_sub3(lp_light_get(h.scene, id)->position, (lp_vec3){ 2.975, 2.2, 1.5 })), 0, 0.01);
    assert_false(lp_light_next(h.scene, &id));
    close_home(h);
}

TEST(a_room_with_no_ceiling_is_given_a_lamp_too)
{
    write_home(FOUR_WALLS("") INNER_ROOM("id='r' ceilingVisible='false'"));
    home h = open_home();
    OK(lp_scene_assume_lamps(h.scene, NULL, &last_error));
    assert_true(lp_light_find(h.scene, "lamp-r").generation);
    close_home(h);
}

// The cupboard's model has no back or front, so it is dim inside and not dark.
TEST(the_work_plane_leaves_out_a_cupboard_but_not_what_is_over_a_table_or_under_a_shelf)
{
    static const char *const pieces[] = { "model='frame' height='150' roll='1.5707964'",
                                          "model='cube' height='75'", "model='cube' elevation='150' height='40'",
                                          "model='cube' height='200' visible='false'" };
    int points[4];
    for (int i = 0; i < 4; i++) {
        write_home(FOUR_WALLS("") INNER_ROOM("")
                       BULB("x='350' y='150' elevation='200'") "<pieceOfFurniture x='150' y='150' width='150' "
                                                               "depth='100' %s/>",
                   pieces[i]);
        home h = open_home();
        lp_work_plane plane = lp_work_plane_defaults();
        lp_lux_options options = lp_lux_defaults();
        lp_lux_table table;
        options.error = 0.2;
        OK(lp_lux_by_room(h.plan, &plane, &options, &table, &last_error));
        points[i] = table.rows[0].points;
        lp_lux_table_free(&table);
        close_home(h);
    }
    assert_true(points[0] < 0.8 * points[3] && points[0] > 0.4 * points[3]);
    assert_true(points[1] == points[3] && points[2] == points[3]);
}

TEST(a_model_that_cannot_be_had_is_named_once_and_stood_in_for)
{
    write_home(
        FOUR_WALLS("") "<pieceOfFurniture id='a' name='Sofa' model='jar:http://localhost:9/a.zip!/a.obj' x='100' "
                       "y='100' width='100' depth='50' height='80'/>"
                       "<pieceOfFurniture name='Desk' model='17' x='0' y='0' width='1' depth='1' height='1'/>"
                       "<pieceOfFurniture name='Bed' model='Home.xml' x='0' y='0' width='1' depth='1' height='1'/>"
                       "<doorOrWindow id='w' name='Window' model='18' x='200' y='0' elevation='90' width='120' "
                       "depth='20' height='120'/>");
    home h = open_home();
    CONTAINS(told, "\"Sofa\": it is a URL, and none is ever followed. Its box");
    CONTAINS(told, "\"Desk\": it is not in the file");
    CONTAINS(told, "\"Bed\": \"Home.xml\" cannot be read");
    assert_int_equal(count_of(told, "Sofa"), 1);
    lp_mesh_figures box = lp_mesh_measure(lp_mesh_get(h.scene, lp_mesh_find(h.scene, "a")));
    assert_true(box.triangles == 12 && box.max.y == 0.8 && box.min.x == 0.5);
    set_sky(h, LP_SKY_CIE_OVERCAST);
    assert_true(lux_up(h, 2, 0.9, 0.6) > 100);
    close_home(h);
}

static void refused(const char *part)
{
    lp_scene *scene;
    assert_int_equal(try_load("home.sh3d", &scene), LP_BAD_INPUT);
    CONTAINS(last_error.text, "home.sh3d: ");
    CONTAINS(last_error.text, part);
}

TEST(a_bad_file_is_named_with_its_place_and_cure)
{
    write_zip("home.sh3d", (const char *[]){ "Home", "\xac\xed", NULL });
    refused("open it in Sweet Home 3D 5.3 or later and save again");
    write_home("<wall>");
    refused("Home.xml, line 4, column 3: mismatched tag");
    write_home("<wall xStart='0' yStart='0' xEnd='NaN' yEnd='0' thickness='1'/>");
    refused("Home.xml, line 3, <wall>: xEnd: \"NaN\" is not a number");
    write_home("<room level='attic'/>");
    refused("there is no level \"attic\"");
    write_zip("home.sh3d",
              (const char *[]){ "Home.xml", "<!DOCTYPE home [<!ENTITY a 'b'>]><home name='&a;'/>", NULL });
    refused("none is ever expanded");

    enum { TOO_LARGE = LP_LARGEST_FILE + 2 };
    char *text = calloc(TOO_LARGE, 1);
    for (size_t i = 0; i < 200; i++) memcpy(text + 6 * i, "<home>", 7);
    write_zip("home.sh3d", (const char *[]){ "Home.xml", text, NULL });
    refused("nested over 100 deep");
    write_zip("home.sh3d", (const char *[]){ "Home.xml", memset(text, ' ', TOO_LARGE - 1), NULL });
    refused("Home.xml: it unpacks to over 64 MB");
    free(text);
}

TEST(a_file_cut_anywhere_is_refused_and_one_damaged_anywhere_is_survived)
{
    write_home(FOUR_WALLS("") PARTITION INNER_ROOM("") DOOR BULB("x='100' y='150'"));
    lp_bytes file;
    OK(lp_file_read("home.sh3d", &(lp_allocator){ 0 }, &file, &last_error));
    for (size_t size = 0; size < file.size; size++) {
        OK(lp_file_write("home.sh3d", &(lp_bytes){ .data = file.data, .size = size }, &last_error));
        refused(size < 2                   ? "not a zip"
                : size >= 38 && size < 200 ? "in or after the entry \"Home.xml\""
                                           : "cut short");
        file.data[size] ^= 0x55;
        OK(lp_file_write("home.sh3d", &file, &last_error));
        file.data[size] ^= 0x55;
        lp_scene *scene;
        assert_in_range(try_load("home.sh3d", &scene), LP_OK, LP_BAD_INPUT);
        lp_scene_destroy(scene);
    }
    lp_bytes_free(&file);
}

int main(void)
{
    return RUN(
        CASE(walls_are_mitred_and_a_room_s_outline_is_no_wall), CASE(an_arc_bulges_to_its_left_and_closes_a_room),
        CASE(a_ceiling_follows_sloping_walls_and_lets_no_sky_in), CASE(cracks_that_were_drawn_by_eye_are_closed),
        CASE(a_room_with_no_ceiling_is_open_and_one_that_crosses_itself_keeps_its_lobes),
        CASE(a_pane_that_is_a_box_filters_once_and_takes_its_blind),
        CASE(a_shut_door_is_tight_and_opens_by_its_state), CASE(wall_is_put_back_around_an_arch),
        CASE(a_stair_opens_the_slab_and_a_tall_wall_is_on_both_plans), CASE(a_basement_is_dug_into_the_ground),
        CASE(a_piece_is_scaled_tilted_and_turned_and_its_sources_with_it),
        CASE(the_compass_and_the_cameras_are_kept), CASE(a_scene_that_imports_a_home_outlasts_its_edits),
        CASE(lamps_are_assumed_only_where_there_are_none), CASE(a_room_with_no_ceiling_is_given_a_lamp_too),
        CASE(the_work_plane_leaves_out_a_cupboard_but_not_what_is_over_a_table_or_under_a_shelf),
        CASE(a_model_that_cannot_be_had_is_named_once_and_stood_in_for),
        CASE(a_bad_file_is_named_with_its_place_and_cure),
        CASE(a_file_cut_anywhere_is_refused_and_one_damaged_anywhere_is_survived));
}
