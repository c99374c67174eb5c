#include "base/color.h"
#include "support/pictures.h"
#include "support/referee.h"
#include "support/solving.h"

#define ROOM "'rooms': [{'id': 'r', 'outline': [[0, 0], [4, 0], [4, 3], [0, 3]]}]"
#define LEVEL(more) "'levels': [{'id': 'L', 'elevation': 0, 'height': 2.5, " ROOM more "}]"
#define TABLE ", 'bodies': [{'outline': [[1.6, 1], [2.8, 1], [2.8, 1.8], [1.6, 1.8]], 'bottom': 0.7, 'top': 0.75}]"
#define WINDOW ", 'openings': [{'kind': 'window', 'at': [2, 3], 'width': 3, 'sill': 0.4, 'height': 1.9}]"
#define SUN "'sky': {'model': 'clear', 'sun_azimuth': 160, 'sun_elevation': 40}"
#define SITE "'site': {'latitude': 50, 'longitude': 0, 'heading': 0}"
#define BULB "{'id': 'a', 'position': [1, 2, 1], 'lumens': 1000, 'radius': 0}"

// Four white sides with no top or bottom, around that bulb.
#define SHADE                                                                                                  \
    "'meshes': [{'position': [1, 2, 1], 'scale': 0.1, 'parts': [{'reflectance': 0.8, 'triangles': [-1,-1,-1, " \
    "1,-1,-1, 1,1,-1, -1,-1,-1, 1,1,-1, -1,1,-1, "                                                             \
    "-1,-1,1, 1,-1,1, 1,1,1, -1,-1,1, 1,1,1, -1,1,1, -1,-1,-1, -1,-1,1, -1,1,1, -1,-1,-1, -1,1,1, -1,1,-1, "   \
    "1,-1,-1, 1,-1,1, 1,1,1, 1,-1,-1, 1,1,1, 1,1,-1]}]}]"

enum { WIDTH = 40, HEIGHT = 24 };

static void check_picture(home h, lp_vec3 from, lp_vec3 at, int paths)
{
    static double expected[WIDTH * HEIGHT];
    lp_picture_options options = looking(WIDTH, HEIGHT, from, at);
    lp_picture *picture = take_picture(h, options);
    referee_picture(h, &options, paths, expected);
    print_message("%.2f%% RMS, with the referee's own noise\n", 100 * picture_rms(picture, expected));
    assert_true(picture_rms(picture, expected) < 0.05);
    lp_picture_destroy(picture);
    close_home(h);
}

TEST(by_night_it_agrees_with_the_referee)
{
    check_picture(open_json("{'lumenplan': 1, " LEVEL(
                      TABLE) ", 'lights': [" BULB ", {'kind': 'rect', 'position': [3.4, 2.3, 2.4], 'half_width': "
                             "0.3, 'half_height': 0.3, 'lumens': 500}]}"),
                  (lp_vec3){ 3.8, 1.5, 2.8 }, (lp_vec3){ 1, 0.4, 0.8 }, 2048);
}

TEST(by_day_it_agrees_with_the_referee)
{
    check_picture(open_json("{'lumenplan': 1, " SUN ", " LEVEL(TABLE WINDOW) "}"), (lp_vec3){ 0.2, 1.5, 0.2 },
                  (lp_vec3){ 3, 0.4, 2 }, 16384);
}

TEST(light_that_bounces_in_a_shade_is_all_there)
{
    home h = open_json("{'lumenplan': 1, " SHADE ", " LEVEL("") ", 'lights': [" BULB "]}");
    const lp_sensor sensors[] = { { { 1, 0.8, 1 }, { 0, 1, 0 } },
                                  { { 3, 0.8, 2 }, { 0, 1, 0 } },
                                  { { 1.3, 1.7, 1 }, { -1, 1, 0 } },
                                  { { 3, 2, 1 }, { -1, 0, 0 } } };
    check_against_referee(h, sensors, LP_COUNT(sensors));
    close_home(h);
}

// The top view has the room in its middle, at this many pixels to the metre.
#define TOP_SCALE (0.94 * 60 / 3)

TEST(a_grey_floor_s_luminance_is_its_lux)
{
    for (int day = 0; day < 2; day++) {
        home h = open_json("{'lumenplan': 1, %s " LEVEL(WINDOW) ", 'lights': [" BULB "]}", day ? SUN "," : "");
        lp_picture_options options = small_picture(101, 60);
        options.view = LP_VIEW_TOP;
        lp_picture *picture = take_picture(h, options);
        options.illuminance = true;
        lp_picture *lux = take_picture(h, options);
        for (int x = 20; x < 90; x += 30) {
            for (int y = 10; y < 60; y += 40) {
                double expected = lux_up(h, 2 + (x - 50) / TOP_SCALE, 0, 1.5 + (y - 29.5) / TOP_SCALE);
                CLOSE(luminance_at(picture, x, y), 0.2 * expected / LP_PI, 0.05);
                CLOSE(luminance_at(lux, x, y), expected, 0.05);
            }
        }
        lp_picture_destroy(picture);
        lp_picture_destroy(lux);
        close_home(h);
    }
}

// The wall has no thickness, and the view is straight down it. The ceiling that the camera sees through keeps the
// sun out.
TEST(no_light_crosses_a_wall_or_a_hidden_ceiling)
{
    home h =
        open_json("{'lumenplan': 1, " SUN ", 'levels': [{'height': 2.5, 'rooms': [{'outline': [[0, 0], [2, 0], "
                  "[2, 3], [0, 3]]}, {'outline': [[2, 0], [4, 0], [4, 3], [2, 3]]}], "
                  "'openings': [{'kind': 'door', 'at': [2, 1], 'width': 1, 'open': 0}]}], 'lights': [" BULB "]}");
    lp_picture_options options = small_picture(801, 600);
    options.view = LP_VIEW_TOP;
    options.solver.error = 0.2;
    lp_picture *picture = take_picture(h, options);
    for (int y = 20; y < 580; y++) {
        assert_true(luminance_at(picture, 399, y) > 0);
        for (int x = 401; x < 775; x++) assert_true(luminance_at(picture, x, y) == 0);
    }
    lp_picture_destroy(picture);
    close_home(h);
}

TEST(layers_add_up_and_each_is_its_lamp_alone)
{
    const char *other = "{'id': 'b', 'kind': 'strip', 'points': [[3, 2, 0.5], [3, 2, 2.5]], 'color': '#3080ff'}, "
                        "{'id': 'c', 'position': [2, 2, 2], 'on': false}";
    home all = open_json("{'lumenplan': 1, " SUN ", " LEVEL(TABLE WINDOW) ", 'lights': [" BULB ", %s]}", other);
    home alone = open_json("{'lumenplan': 1, " LEVEL(TABLE WINDOW) ", 'lights': [" BULB "]}");
    lp_picture_options options = small_picture(WIDTH, HEIGHT);
    lp_picture *lone = take_picture(alone, options);
    options.layers = true;
    lp_picture *picture = take_picture(all, options);
    assert_int_equal(picture->layer_count, 4);
    const lp_picture_layer *layers = picture->layers;
    assert_true(!layers[2].light && !layers[3].lamp.generation);
    for (int i = 0; i < 3 * WIDTH * HEIGHT; i++)
        CLOSE(layers[0].light[i] + layers[1].light[i] + layers[3].light[i], picture->light[i], 1e-5);
    double expected[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) expected[i] = luminance_at(lone, i, 0);
    assert_true(picture_rms(&(lp_picture){ WIDTH, HEIGHT, .light = layers[0].light }, expected) < 0.07);
    lp_picture_destroy(picture);
    lp_picture_destroy(lone);
    close_home(all);
    close_home(alone);
}

TEST(the_bits_do_not_depend_on_the_threads)
{
    home h = open_json("{'lumenplan': 1, " SUN ", " SHADE ", " LEVEL(TABLE WINDOW) ", 'lights': [" BULB "]}");
    lp_picture_options options = small_picture(300, 200);
    options.solver.error = 0.2;
    options.solver.tasks = lp_threads(9);
    lp_picture *many = take_picture(h, options);
    options.solver.tasks = (lp_tasks){ 0 };
    lp_picture *one = take_picture(h, options);
    assert_memory_equal(many->light, one->light, sizeof(float) * 3 * 300 * 200);
    assert_memory_equal(many->srgb, one->srgb, (size_t)3 * 300 * 200);
    lp_picture_destroy(many);
    lp_picture_destroy(one);
    close_home(h);
}

// The luminance along one line of sight, in a room that has this floor and is otherwise black.
static double seen(const char *floor, const char *light, lp_vec3 from, lp_vec3 at)
{
    home h = open_json(
        "{'lumenplan': 1, 'textures': [{'id': 't', 'width': 2, 'pixels': '000000ffffff'}], 'materials': {'floor': "
        "{%s}, 'wall': {'reflectance': 0}, 'ceiling': {'reflectance': 0}}, " LEVEL("") ", 'lights': [%s]}",
        floor, light);
    lp_picture_options options = looking(3, 3, from, at);
    options.viewpoint.field_of_view = 0.5;
    options.solver.error = 0.2;
    lp_picture *picture = take_picture(h, options);
    double luminance = luminance_at(picture, 1, 1);
    lp_picture_destroy(picture);
    close_home(h);
    return luminance;
}

TEST(emitters_mirrors_highlights_and_textures_have_their_luminances)
{
    const char
        *black = "'reflectance': 0",
        *panel = "{'kind': 'rect', 'position': [1, 2, 1], 'half_width': 0.25, 'half_height': 0.2, 'lumens': 1000}";
    const lp_vec3 eye = { 3, 2, 1 }, floor = { 2, 0, 1 }, below = { 2, 0.5, 1 }, lamp = { 1, 2, 1 };
    CLOSE(seen(black, panel, below, lamp), 1000 / (LP_PI * 0.2), 1e-3);
    assert_true(seen(black, panel, (lp_vec3){ 1.5, 2.4, 1 }, lamp) == 0);
    CLOSE(seen(black, "{'position': [1, 2, 1], 'lumens': 1000, 'radius': 0.05}", below, lamp),
          1000 / (4 * LP_PI) / (LP_PI * 0.0025), 1e-3);
    CLOSE(seen("'mirror': true", panel, eye, floor), 0.9 * 1000 / (LP_PI * 0.2), 1e-3);

    // At the peak of a GGX highlight: F D G / (4 cos^2), where D is 1 / (pi alpha^2) and G is nearly 1.
    double cosine = 2 / sqrt(5), lux = 1000 / (4 * LP_PI * 5) * cosine, alpha = 0.09;
    CLOSE(seen("'reflectance': 0, 'roughness': 0.3", BULB, eye, floor),
          lux * 0.04 / (LP_PI * alpha * alpha * 4 * cosine * cosine), 0.01);

    // Tiles of 2 m are dark for a metre and then twice as light as their mean.
    const char *striped = "'texture': 't', 'texture_size': [2, 2], 'reflectance': 0.25";
    CLOSE(seen(striped, BULB, eye, (lp_vec3){ 1.5, 0, 1 }), 0.5 / LP_PI * 1000 / (4 * LP_PI) * 2 / pow(4.25, 1.5),
          0.02);
    NEAR(seen(striped, BULB, eye, (lp_vec3){ 0.5, 0, 1 }), 0, 0.03);
}

TEST(an_edge_is_smooth)
{
    home h = open_json("{'lumenplan': 1, " BLACK ", " LEVEL(
        "") ", 'lights': [{'kind': 'rect', 'position': [2, 2, 1.5], 'half_width': 0.5, 'half_height': 0.5, "
            "'right': [0.8, 0, 0.6], 'up': [-0.6, 0, 0.8], 'lumens': 3141.6}]}");
    lp_picture_options options = looking(40, 40, (lp_vec3){ 2, 1, 1.5 }, (lp_vec3){ 2, 2, 1.5 });
    options.viewpoint.field_of_view = 90;
    lp_picture *picture = take_picture(h, options);
    CLOSE(mean_luminance(picture), 1000 / 4.0, 0.01);
    int partial = 0;
    for (int i = 0; i < 1600; i++)
        partial += luminance_at(picture, i, 0) > 50 && luminance_at(picture, i, 0) < 950;
    assert_true(partial > 70);
    lp_picture_destroy(picture);
    close_home(h);
}

TEST(the_ground_meets_the_sky_with_no_seam)
{
    home h = open_json("{'lumenplan': 1, " SUN ", " LEVEL("") "}");
    lp_picture_options options = looking(4, 400, (lp_vec3){ 10, 20, 0 }, (lp_vec3){ 100, 20, 0 });
    options.viewpoint.field_of_view = 0.5;
    lp_picture *picture = take_picture(h, options);
    for (int y = 190; y < 202; y++) CLOSE(luminance_at(picture, 1, y), luminance_at(picture, 1, y - 1), 0.03);
    lp_outdoors outdoors;
    OK(lp_scene_outdoors(h.scene, &outdoors, &last_error));
    CLOSE(luminance_at(picture, 1, 399), 0.2 * lp_sky_global_lux(&outdoors.sky) / LP_PI, 0.02);
    lp_picture_destroy(picture);
    close_home(h);
}

static double mean_byte(home h, double exposure)
{
    lp_picture_options options = looking(WIDTH, HEIGHT, (lp_vec3){ 3.8, 1.5, 2.8 }, (lp_vec3){ 1, 1, 0 });
    options.exposure = exposure;
    options.solver.error = 0.2;
    lp_picture *picture = take_picture(h, options);
    double sum = 0;
    for (int i = 0; i < 3 * WIDTH * HEIGHT; i++) sum += picture->srgb[i];
    lp_picture_destroy(picture);
    return sum / (3 * WIDTH * HEIGHT);
}

TEST(night_looks_darker_than_day_unless_the_exposure_is_fixed)
{
    home day = open_json("{'lumenplan': 1, " SUN ", " LEVEL(WINDOW) "}"),
         night = open_json("{'lumenplan': 1, " LEVEL(WINDOW) ", 'lights': [" BULB "]}");
    double by_day = mean_byte(day, LP_UNSET), by_night = mean_byte(night, LP_UNSET);
    assert_true(by_day > 120 && by_day < 210 && by_night > 60 && by_night < 0.85 * by_day);
    assert_true(mean_byte(night, 4) > by_day && mean_byte(night, -4) < 40);
    close_home(day);
    close_home(night);
}

typedef struct reel {
    home home;
    int frames;
} reel;

static lp_status check_frame(void *user, int index, const lp_picture *picture, lp_error *error)
{
    reel *r = user;
    assert_int_equal(index, r->frames++);
    if (index % 7 != 1) return LP_OK;
    lp_settings settings = *lp_settings_get(r->home.scene);
    lp_time_text time = lp_time_format((lp_time){ 1806591600 + 900.0 * index, 0 });
    settings.time = time.text;
    LP_TRY(lp_settings_set(r->home.scene, &settings, error));
    lp_picture *alone = take_picture(r->home, small_picture(WIDTH, HEIGHT));
    double expected[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) expected[i] = luminance_at(alone, i, 0);
    print_message("%s: %.2f%% RMS\n", time.text, 100 * picture_rms(picture, expected));
    assert_true(picture_rms(picture, expected) < 0.08);
    lp_picture_destroy(alone);
    return LP_OK;
}

// From 15:00 on an April day until after dark, as a lamp comes on.
TEST(frames_are_near_to_pictures_of_their_own_moments)
{
    const char *scene =
        "{'lumenplan': 1, " SITE ", " LEVEL(WINDOW) ", 'lights': [{'position': [1, 2, 1], 'at_dusk': true}]}";
    home h = open_json("%s", scene);
    reel r = { open_json("%s", scene), 0 };
    lp_picture_options options = small_picture(WIDTH, HEIGHT);
    OK(lp_render_frames(h.plan, &options, &(lp_frames){ 1806591600, 900, 23, check_frame, &r }, &last_error));
    assert_int_equal(r.frames, 23);
    close_home(h);
    close_home(r.home);
}

TEST(bad_options_are_refused_and_an_empty_scene_is_a_landscape)
{
    home h = open_json("{'lumenplan': 1}");
    lp_picture *picture;
    lp_picture_options options = small_picture(0, 10);
    assert_int_equal(lp_render(h.plan, &options, &picture, &last_error), LP_BAD_INPUT);
    options = looking(4, 4, (lp_vec3){ 1, 1, 1 }, (lp_vec3){ 1, 1, 1 });
    assert_int_equal(lp_render(h.plan, &options, &picture, &last_error), LP_BAD_INPUT);
    CONTAINS(last_error.text, "the view's target");
    for (options = small_picture(4, 4); options.view < LP_VIEW_GIVEN; options.view++) {
        picture = take_picture(h, options);
        assert_true(mean_luminance(picture) > 100);
        lp_picture_destroy(picture);
    }
    close_home(h);
}

int main(void)
{
    return RUN(CASE(by_night_it_agrees_with_the_referee), CASE(by_day_it_agrees_with_the_referee),
               CASE(light_that_bounces_in_a_shade_is_all_there), CASE(a_grey_floor_s_luminance_is_its_lux),
               CASE(no_light_crosses_a_wall_or_a_hidden_ceiling), CASE(layers_add_up_and_each_is_its_lamp_alone),
               CASE(the_bits_do_not_depend_on_the_threads),
               CASE(emitters_mirrors_highlights_and_textures_have_their_luminances), CASE(an_edge_is_smooth),
               CASE(the_ground_meets_the_sky_with_no_seam),
               CASE(night_looks_darker_than_day_unless_the_exposure_is_fixed),
               CASE(frames_are_near_to_pictures_of_their_own_moments),
               CASE(bad_options_are_refused_and_an_empty_scene_is_a_landscape));
}
