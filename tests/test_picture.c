// The SVG's structure, and the pixels of the PNG.
#include "base/color.h"
#include "support/support.h"

#include <png.h>

#define ROOMS(more)                                                                                           \
    "'rooms': [{'id': 'a', 'name': ' ', 'outline': [[0, 0], [4, 0], [4, 8], [0, 8]]}, {'id': 'b', 'name': ' " \
    "', " more "'outline': [[4, 0], [8, 0], [8, 8], [4, 8]]}]"
#define HOUSE                                                                                                    \
    ROOMS("")                                                                                                    \
    ", 'walls': [{'from': [4, 0], 'to': [4, 8], 'thickness': 0.3}], 'openings': [{'kind': 'passage', 'at': [4, " \
    "1.5], 'width': 0.8}], "                                                                                     \
    "'bodies': [{'outline': [[1, 1.3], [1.4, 1.3], [1.4, 1.7], [1, 1.7]]}]"
#define LAMP(id, color) "{'id': '" id "', 'position': [2.5, 2, 1.5], 'glow_radius': 5, 'color': '" color "'}"

typedef struct picture {
    png_image image;
    uint8_t *rgb;
    lp_vec2 lamp; // where (2.5, 1.5) is on the page
    double scale;
} picture;

static double attribute(const char *element, const char *name)
{
    return strtod(strstr(element, name) + strlen(name), NULL);
}

// The first lamp's circle shows where the plan is on the page.
static picture take(home h, lp_drawing drawing)
{
    lp_bytes svg, png;
    picture p = { .image.version = PNG_IMAGE_VERSION };
    OK(lp_plan_svg(h.plan, &drawing, &svg, &last_error));
    const char *circle = strstr(svg.data, "<circle");
    if (circle) p.lamp = (lp_vec2){ attribute(circle, "cx=\""), attribute(circle, "cy=\"") };
    if (circle) p.scale = attribute(circle, " r=\"") / 5;
    OK(lp_plan_png(h.plan, &drawing, &png, &last_error));
    assert_true(png_image_begin_read_from_memory(&p.image, png.data, png.size));
    p.image.format = PNG_FORMAT_RGB;
    p.rgb = malloc(PNG_IMAGE_SIZE(p.image));
    assert_true(png_image_finish_read(&p.image, NULL, p.rgb, 0, NULL));
    lp_bytes_free(&svg);
    lp_bytes_free(&png);
    return p;
}

static const uint8_t *pixel(const picture *p, double x, double z)
{
    return p->rgb + 3 * ((size_t)(p->lamp.z + (z - 1.5) * p->scale) * p->image.width +
                         (size_t)(p->lamp.x + (x - 2.5) * p->scale));
}

enum { FLOOR_RED = 0x21 };

// The alpha of a lamp that is fully red.
static double alpha_at(const picture *p, double x, double z)
{
    return (pixel(p, x, z)[0] - FLOOR_RED) / (255.0 - FLOOR_RED);
}

TEST(light_falls_where_the_lamp_sees_and_fades_with_distance)
{
    home h = open_level(HOUSE, LAMP("p", "#ff0000"));
    picture p = take(h, (lp_drawing){ .width = 1000 });
    assert_true(alpha_at(&p, 4, 1.4) > 0.5 && alpha_at(&p, 5, 1.5) > 0.4);
    // Behind the wall, and behind the column; beside the column it is lit.
    assert_true(alpha_at(&p, 5, 3) == 0 && alpha_at(&p, 0.5, 1.5) == 0 && alpha_at(&p, 0.5, 2.3) > 0.4);
    // Just behind the doorway the beam is less than twice its width.
    assert_true(alpha_at(&p, 4.6, 1.5 - 0.8) == 0 && alpha_at(&p, 4.6, 1.5 + 0.8) == 0);
    const double radii[] = { 0.45, 0.70, 0.86, 1.01 }, shares[] = { 0.88, 0.62, 0.32, 0 };
    for (int i = 0; i < 4; i++)
        NEAR(alpha_at(&p, 2.5 + 0.2 * 5 * radii[i], 1.5 + sqrt(0.96) * 5 * radii[i]), 0.595 * shares[i], 0.01);
    free(p.rgb);
    close_home(h);
}

TEST(a_shadows_edge_is_a_hairline_at_any_zoom)
{
    const lp_drawing drawings[] = { { .width = 600 },
                                    { .width = 2400 },
                                    { .width = 800, .view = { { 4.5, 1.5 }, { 5.5, 2.5 } } } };
    home h = open_level(HOUSE, LAMP("p", "#ff0000"));
    for (int i = 0; i < LP_COUNT(drawings); i++) {
        picture p = take(h, drawings[i]);
        double edge = 1.5 + 0.4 * 2.5 / 1.65, full = alpha_at(&p, 5, edge - 8 / p.scale);
        int between = 0;
        for (int k = -7; k <= 7; k++) {
            double share = alpha_at(&p, 5, edge + k / p.scale) / full;
            between += share > 0.05 && share < 0.95;
        }
        assert_in_range(between, 2, 4);
        free(p.rgb);
    }
    close_home(h);
}

TEST(lamps_combine_by_screen_in_any_order)
{
    home one = open_level(HOUSE, LAMP("p", "#ff8000") "," LAMP("q", "#ff00ff")),
         other = open_level(HOUSE, LAMP("q", "#ff00ff") "," LAMP("p", "#ff8000"));
    picture a = take(one, (lp_drawing){ .width = 600 }), b = take(other, (lp_drawing){ .width = 600 });
    double each = 0.595 * 0.88;
    NEAR(alpha_at(&a, 2.5 + 0.45, 1.5 + sqrt(0.96) * 2.25), 2 * each - each * each, 0.01);
    for (int c = 0; c < 3; c++) NEAR(pixel(&a, 3, 2.5)[c], pixel(&b, 3, 2.5)[c], 1);
    free(a.rgb);
    free(b.rgb);
    close_home(one);
    close_home(other);
}

TEST(a_room_with_no_glow_is_not_painted)
{
    home h = open_level(ROOMS("'glow': false, ") ", 'boundaries': [{'from': [4, 0], 'to': [4, 8]}]",
                        LAMP("p", "#ff0000"));
    picture p = take(h, (lp_drawing){ .width = 600 });
    assert_true(alpha_at(&p, 3.5, 1.5) > 0.5 && alpha_at(&p, 4.5, 1.5) == 0);
    free(p.rgb);
    close_home(h);
}

TEST(the_light_layer_has_one_circle_a_lamp_one_blur_and_no_mask)
{
    home h = open_level(HOUSE,
                        LAMP("p", "#ff0000") ", {'id': 'dim', 'position': [6, 2, 6], 'brightness': 0.5, 'kelvin': "
                                             "2700}, {'id': 'off', 'position': [6, 2, 2], 'on': false}");
    lp_bytes svg;
    OK(lp_plan_svg(h.plan, &(lp_drawing){ 0 }, &svg, &last_error));
    assert_true(count_of(svg.data, "<circle") == 3 && count_of(svg.data, "<clipPath") == 3 &&
                count_of(svg.data, "/></g>\n<g id=") == 2);
    assert_true(count_of(svg.data, "<feGaussianBlur stdDeviation=\"1\"") == 1 &&
                count_of(svg.data, "filter=") == 1 && count_of(svg.data, "mask") == 0);
    CONTAINS(svg.data, "<g id=\"p\"><circle");
    CONTAINS(svg.data, "<g id=\"off\" display=\"none\"><circle");
    CONTAINS(svg.data, "stop-color=\"#ffa757\" stop-opacity=\"0.4985\"");
    CONTAINS(strstr(svg.data, "lp-region-1"), "A");
    assert_true(lp_kelvin_color(2000) == 0xff890e && lp_kelvin_color(4000) == 0xffcea6 &&
                lp_kelvin_color(6500) == 0xfffefa);
    lp_bytes_free(&svg);
    close_home(h);
}

TEST(users_text_stays_text)
{
    home h = open_level("'rooms': [{'id': '=1+1', 'name': '<b>\\'x\\': {y} & \\u0001\\uffff%s', 'outline': [[0, "
                        "0], [9, 0], [9, 4], [0, 4]]}]",
                        "{'id': '\\'><script>', 'position': [1, 2, 1], 'glow_radius': 5}");
    lp_bytes text;
    OK(lp_plan_svg(h.plan, &(lp_drawing){ 0 }, &text, &last_error));
    assert_true(count_of(text.data, "<b>") + count_of(text.data, "<script") == 0);
    CONTAINS(text.data, "&#60;b&#62;&#34;x&#34;: {y} &#38;");
    lp_bytes_free(&text);
    free(take(h, (lp_drawing){ .width = 300 }).rgb);

    lp_area_lux row = { "=1+1", "a,\"b\"", lp_level_find(h.scene, "L"), .target = LP_UNSET };
    OK(lp_lux_table_csv(h.scene, &(lp_lux_table){ .rows = &row, .count = 1 }, &text, &last_error));
    CONTAINS(text.data, "\nL,'=1+1,\"a,\"\"b\"\"\",room");
    lp_bytes_free(&text);
    close_home(h);
}

TEST(a_map_holds_the_lux_that_sensors_read_and_has_a_legend)
{
    home h = open_level(HOUSE, LAMP("p", "#ffffff"));
    lp_lux_options options = lp_lux_defaults();
    lp_work_plane plane = lp_work_plane_defaults();
    lp_lux_map *map;
    plane.level = lp_level_find(h.scene, "L");
    options.tasks = lp_threads(2);
    OK(lp_lux_map_create(h.plan, &plane, &options, &map, &last_error));
    assert_int_equal(map->count, 2);
    for (const lp_lux_grid *grid = map->grids; grid < map->grids + 2; grid++) {
        lp_vec2 at = lp_along(grid->origin, (lp_vec2){ 20, 18 }, grid->spacing);
        lp_reading reading;
        OK(lp_lux_at(h.plan, &(lp_sensor){ { at.x, 0.8, at.z }, { 0, 1, 0 } }, 1, &options, &reading, NULL,
                     &last_error));
        CLOSE(grid->lux[18 * grid->columns + 20], reading.lux, 0.05);
    }
    lp_bytes svg;
    OK(lp_plan_svg(h.plan, &(lp_drawing){ .maps = (const lp_lux_map *[]){ map }, .map_count = 1 }, &svg,
                   &last_error));
    // The brightest place has about 50 lux.
    CONTAINS(strstr(svg.data, "lp-legend"), ">30</text>");
    assert_int_equal(count_of(svg.data, "<circle"), 0);
    lp_bytes_free(&svg);
    lp_lux_map_destroy(map);
    close_home(h);
}

int main(void)
{
    return RUN(CASE(light_falls_where_the_lamp_sees_and_fades_with_distance),
               CASE(a_shadows_edge_is_a_hairline_at_any_zoom), CASE(lamps_combine_by_screen_in_any_order),
               CASE(a_room_with_no_glow_is_not_painted),
               CASE(the_light_layer_has_one_circle_a_lamp_one_blur_and_no_mask), CASE(users_text_stays_text),
               CASE(a_map_holds_the_lux_that_sensors_read_and_has_a_legend));
}
