// Bakes of small buildings: their charts, their layers, the mixer and the .lumen file.
#include "support/baking.h"

#define ROOM "'rooms': [{'id': 'a', 'outline': [[0, 0], [4, 0], [4, 3], [0, 3]]}]"
#define TWO_ROOMS                                                                                              \
    "'rooms': [{'id': 'a', 'outline': [[0, 0], [2.03, 0], [2.4, 3], [0, 3]]}, {'id': 'b', 'outline': [[2.03, " \
    "0], [4, 0], [4, 3], [2.4, 3]]}]"
#define LAMP "{'id': 'lamp', 'position': [1, 2, 1.5], 'lumens': 1000}"

static const lp_styles as_lit = { 0 };

static void add_quad(FILE *file, lp_vec3 corner, lp_vec3 along, lp_vec3 across)
{
    for (int k = 0; k < 4; k++) {
        const lp_vec3 p = lp_along3(lp_along3(corner, along, k == 1 || k == 2), across, k >= 2);
        (void)fprintf(file, "v %.6f %.6f %.6f\n", p.x, p.y, p.z);
    }
    (void)fputs("f -4 -3 -2 -1\n", file);
}

// A room 4 by 3 m. Its floor is strips that are cut at different places and wound either way, and a sheet may
// stand across it.
static home open_soup(bool sheet)
{
    FILE *file = fopen("soup.obj", "w");
    assert_non_null(file);
    uint64_t stream = 3;
    for (int strip = 0; strip < 7; strip++) {
        const double z = strip * 3.0 / 7, cut = draw(&stream, 0.3, 3.7);
        add_quad(file, (lp_vec3){ 0, 0, z }, (lp_vec3){ 0, 0, 3.0 / 7 }, (lp_vec3){ cut, 0, 0 });
        add_quad(file, (lp_vec3){ cut, 0, z }, (lp_vec3){ 4 - cut, 0, 0 }, (lp_vec3){ 0, 0, 3.0 / 7 });
    }
    const lp_vec3 corners[] = { { 0, 0, 0 }, { 4, 0, 0 }, { 4, 0, 3 }, { 0, 0, 3 } }, up = { 0, 2.5, 0 };
    for (int k = 0; k < 4; k++) add_quad(file, corners[k], lp_sub3(corners[(k + 1) % 4], corners[k]), up);
    add_quad(file, up, corners[1], corners[3]);
    if (sheet) add_quad(file, (lp_vec3){ 2.03, 0, 0 }, (lp_vec3){ 0.37, 0, 3 }, up);
    (void)fclose(file);
    return open_json("{'lumenplan': 1, 'meshes': [{'id': 'm', 'file': 'soup.obj'}], 'lights': [" LAMP "]}");
}

static void check_thin_wall(home h)
{
    lp_world *world = bake_home(h, LP_UNSET, 0.02);
    uint64_t stream = 1;
    for (int i = 0; i < 12; i++) {
        const double z = 0.1 + 0.25 * i, wall = 2.03 + 0.37 * z / 3;
        CLOSE(floor_lux(world, wall - 0.004, z), lux_up(h, wall - 0.004, 0, z), 0.06);
        assert_true(floor_lux(world, wall + 0.001, z) == 0);
    }
    for (int i = 0; i < 2000; i++) {
        const double z = draw(&stream, 0.01, 2.99), gap = draw(&stream, 0.003, 0.6), wall = 2.03 + 0.37 * z / 3,
                     y = draw(&stream, 0, 2.49);
        const lp_vec3 normal = { draw(&stream, -1, 1), draw(&stream, -1, 1), draw(&stream, -1, 1) };
        assert_true(lux_in(lp_world_volume(world, (lp_vec3){ wall + gap, y, z }, normal, as_lit)) == 0);
        assert_true(lux_in(lp_world_volume(world, (lp_vec3){ wall - gap, y, z }, (lp_vec3){ -1, 0, 0 }, as_lit)) >
                    10);
    }
    lp_world_destroy(world);
    close_home(h);
}

TEST(nothing_bleeds_under_a_wall_of_no_thickness_in_a_plan_or_a_mesh)
{
    check_thin_wall(open_level(TWO_ROOMS, LAMP));
    check_thin_wall(open_soup(true));
}

TEST(no_light_strays_into_another_lamp_s_layer)
{
    home h = open_level(TWO_ROOMS, LAMP ", {'id': 'other', 'position': [3, 2, 1.5], 'lumens': 700}");
    lp_world *world = bake_home(h, 0.2, 0.2);
    const lp_style styles[] = { { 256, 1, 0, 0 }, { 256, 0, 0, 1 } };
    const lp_light_sample left = lp_world_at(world, (lp_vec3){ 1, 1, 1 }, LP_UNSET, (lp_styles){ styles, 2 }),
                          right = lp_world_at(world, (lp_vec3){ 3, 1, 1 }, LP_UNSET, (lp_styles){ styles, 2 });
    assert_true(left.r > 0 && left.b == 0 && right.r == 0 && right.b > 0);
    lp_world_destroy(world);
    close_home(h);
}

TEST(faces_that_share_no_vertices_have_no_seams_or_blotches)
{
    home h = open_soup(false);
    lp_world *world = bake_home(h, LP_UNSET, 0.03);
    for (int i = 0; i < 6 * 8; i++) {
        const double x = 0.2 + 0.5 * (i % 8), z = (i - i % 8 + 8) * 3.0 / 56;
        CLOSE(floor_lux(world, x, z - 1e-4), floor_lux(world, x, z + 1e-4), 0.002);
        CLOSE(floor_lux(world, x, z), lux_up(h, x, 0, z), 0.03);
    }
    lp_world_destroy(world);
    close_home(h);
}

TEST(furniture_is_lit_and_what_flies_over_it_is_not_in_its_shadow)
{
    home h = open_level(
        ROOM
        ", 'bodies': [{'outline': [[0.4, 0.8], [1.8, 0.8], [1.8, 2.2], [0.4, 2.2]], 'bottom': 0.7, 'top': 0.75}]",
        LAMP);
    lp_world *world = bake_home(h, LP_UNSET, 0.04);
    const lp_vec3 over = { 1.2, 0.9, 1.4 }, under = { 1.2, 0.6, 1.4 }, up = { 0, 1, 0 };
    const lp_light_sample top = lp_world_at(world, over, LP_UNSET, as_lit),
                          air = lp_world_volume(world, over, up, as_lit);
    CLOSE(lux_in(top), lux_up(h, 1.2, 0.75, 1.4), 0.03);
    NEAR(top.drop, 0.15, 1e-5);
    assert_true(lux_in(lp_world_point(world, over, LP_UNSET, as_lit)) == lux_in(top) &&
                lux_in(lp_world_on_face(world, top.face, over, as_lit)) == lux_in(top));
    assert_true(lux_in(air) > 0.8 * lux_in(top) && air.direction[1] > 0.8 &&
                lux_in(lp_world_volume(world, under, up, as_lit)) < 0.2 * lux_in(top));
    assert_int_equal(lp_world_at(world, over, 0.1, as_lit).found, LP_FOUND_NOTHING);
    assert_int_equal(lp_world_at(world, (lp_vec3){ 1, 52, 1 }, LP_UNSET, as_lit).found, LP_FOUND_LIT);
    assert_int_equal(lp_world_at(world, (lp_vec3){ 1, 53, 1 }, LP_UNSET, as_lit).found, LP_FOUND_NOTHING);
    lp_world_destroy(world);
    close_home(h);
}

#define SIX_LAMPS(more)                                                                                           \
    "{'id': 'a', 'position': [1, 2, 1], 'color': '#ff0000'" more                                                  \
    "}, {'id': 'b', 'position': [2, 2, 1], 'style': 'az'}, {'id': 'c', 'position': [3, 2, 1]" more "}, "          \
    "{'id': 'd', 'position': [1, 2, 2], 'brightness': 0.5}, {'id': 'e', 'position': [2, 2, 2], 'group': 'row'}, " \
    "{'id': 'f', 'position': [3, 2, 2], 'group': 'row'}"

TEST(lamps_that_are_off_are_mixed_out_and_no_layer_is_dropped)
{
    home all = open_level(ROOM, SIX_LAMPS("")), some = open_level(ROOM, SIX_LAMPS(", 'on': false"));
    lp_world *first = bake_home(all, 0.1, 0.05), *second = bake_home(some, 0.1, 0.05);
    const lp_world_facts *facts = lp_world_describe(second);
    assert_true(facts->style_count == 5 && !facts->layers[0].on && strcmp(facts->layers[4].name, "row") == 0);
    CLOSE(floor_lux(first, 2.2, 1.3), lux_up(all, 2.2, 0, 1.3), 0.02);
    CLOSE(floor_lux(second, 2.2, 1.3), lux_up(some, 2.2, 0, 1.3), 0.02);
    lp_style styles[5];
    lp_world_reset(first, styles, 5);
    assert_true(lp_world_switch(first, "a", false, styles, 5) && lp_world_switch(first, "c", false, styles, 5) &&
                !lp_world_switch(first, "e", false, styles, 5));
    for (int i = 0; i < 40; i++) {
        const lp_vec3 p = { 0.1 * i, 1, 0.07 * i };
        assert_true(lp_world_at(first, p, LP_UNSET, (lp_styles){ styles, 5 }).r ==
                    lp_world_at(second, p, LP_UNSET, as_lit).r);
    }
    lp_world_animate(first, 0.05, styles, 5);
    assert_true(styles[0].scale == 256 && styles[1].scale == 0 && styles[3].scale == 128);
    lp_world_destroy(first);
    lp_world_destroy(second);
    close_home(all);
    close_home(some);
}

// Each vertex that is on its chart's lattice reads one texel of the atlas.
static void check_atlas(const lp_world *world, const lp_atlas *atlas, lp_styles styles)
{
    const lp_world_mesh mesh = lp_world_triangles(world);
    lp_vertex *vertices = calloc((size_t)mesh.vertex_count, sizeof *vertices);
    lp_world_vertices(world, vertices);
    int checked = 0;
    for (const lp_triangle *t = mesh.triangles; t < mesh.triangles + mesh.triangle_count; t++) {
        lp_vec3 p = mesh.origin;
        double u = 0, v = 0;
        for (int k = 0; k < 3; k++) {
            const lp_vertex *corner = &vertices[t->corners[k]];
            p = lp_along3(p, (lp_vec3){ corner->position[0], corner->position[1], corner->position[2] },
                          0.21 + 0.37 / 3 * k);
            u += corner->light_uv[0] * (0.21 + 0.37 / 3 * k);
            v += corner->light_uv[1] * (0.21 + 0.37 / 3 * k);
        }
        if (vertices[t->corners[0]].normal[1] < 0.9) continue;
        float light[3];
        lp_atlas_light(atlas, (int)(u * atlas->width), (int)(v * atlas->height), light);
        const lp_light_sample expected = lp_world_at(world, p, LP_UNSET, styles);
        NEAR(light[2], expected.b, 0.003 * expected.r + 0.003 * expected.b + 0.003);
        checked += expected.b > 0;
    }
    assert_true(checked > 1);
    free(vertices);
}

TEST(a_mix_is_the_sum_of_its_layers_whatever_came_before_and_at_any_width)
{
    home h = open_level(TWO_ROOMS, SIX_LAMPS(""));
    lp_world *world = bake_home(h, 0.07, 0.1);
    uint64_t stream = 2;
    for (int lanes = 1; lanes <= 16; lanes *= 2) {
        lp_mixer *used, *fresh;
        lp_style styles[5];
        OK(lp_mixer_create(world, lanes, &used, &last_error));
        OK(lp_mixer_create(world, lanes, &fresh, &last_error));
        lp_world_reset(world, styles, 5);
        for (int i = 0; i < 20; i++) {
            styles[i * 3 % 5] =
                (lp_style){ (float)draw(&stream, 0, i < 15 ? 1e5 : 300), 1, 0.5F, (float)draw(&stream, 0.3, 1) };
            assert_true(lp_mixer_mix(used, (lp_styles){ styles, 5 })->rows > 0);
        }
        const lp_atlas *a = lp_mixer_mix(used, (lp_styles){ styles, 5 }),
                       *b = lp_mixer_mix(fresh, (lp_styles){ styles, 5 });
        assert_int_equal(a->rows, 0);
        assert_memory_equal(a->texels, b->texels, sizeof *a->texels * a->width * a->height);
        check_atlas(world, a, (lp_styles){ styles, 5 });
        lp_mixer_destroy(used);
        lp_mixer_destroy(fresh);
    }
    lp_world_destroy(world);
    close_home(h);
}

static lp_bytes saved(lp_world *world)
{
    lp_bytes bytes;
    OK(lp_world_lumen(world, &bytes, &last_error));
    lp_world_destroy(world);
    return bytes;
}

TEST(a_bake_has_the_same_bytes_on_any_threads_and_after_loading)
{
    home h = open_soup(true);
    lp_bake_options options = { 0.1, at_error(0.1), false };
    lp_bytes bytes[3];
    lp_world *world;
    for (int i = 0; i < 3; i++) {
        options.solver.tasks = lp_threads(1 + 2 * i);
        OK(i < 2 ? lp_bake(h.plan, &options, &world, NULL, &last_error)
                 : lp_world_from_lumen(bytes[0].data, bytes[0].size, NULL, &world, &last_error));
        bytes[i] = saved(world);
        assert_int_equal(bytes[i].size, bytes[0].size);
        assert_memory_equal(bytes[i].data, bytes[0].data, bytes[0].size);
    }
    for (int i = 0; i < 3; i++) lp_bytes_free(&bytes[i]);
    close_home(h);
}

static void use_all_of(lp_world *world)
{
    lp_mixer *mixer;
    lp_vertex *vertices = calloc((size_t)lp_world_triangles(world).vertex_count + 1, sizeof *vertices);
    lp_world_vertices(world, vertices);
    const lp_vec3 points[] = { { 0.3, 0.4, 0.4 }, { 0.6, 2, 0.1 }, { NAN, 0, 0 }, { 1e300, -1e300, 0.5 } };
    for (int i = 0; i < 16; i++)
        lp_world_probe(world, &(lp_probing){ i / 4, LP_UNSET, as_lit, &points[3 - i % 4] }, &points[i % 4], 1,
                       &(lp_light_sample){ 0 });
    assert_true(lp_world_white(world, as_lit) > 0);
    if (lp_mixer_create(world, 0, &mixer, NULL) == LP_OK) lp_mixer_mix(mixer, as_lit);
    lp_mixer_destroy(mixer);
    lp_world_destroy(world);
    free(vertices);
}

TEST(a_file_that_is_cut_or_newer_is_refused_and_a_damaged_one_is_safe)
{
    home h = open_level("'rooms': [{'id': 'a', 'outline': [[0, 0], [0.9, 0], [0.9, 0.6], [0, 0.6]]}]",
                        "{'id': 'a', 'position': [0.5, 2, 0.3]}");
    lp_bytes file = saved(bake_home(h, 0.5, 0.3));
    lp_world *world;
    for (size_t size = 0; size < file.size; size++)
        assert_int_equal(lp_world_from_lumen(file.data, size, NULL, &world, &last_error), LP_BAD_INPUT);
    CONTAINS(last_error.text, "glows, record ");
    for (size_t i = 0; i < 2 * file.size; i++) {
        ((uint8_t *)file.data)[i / 2] ^= i % 2 ? 0xff : 0x02;
        const lp_status status = lp_world_from_lumen(file.data, file.size, NULL, &world, &last_error);
        if (status == LP_OK) use_all_of(world);
        assert_true(status == LP_OK || status == LP_BAD_INPUT);
        if (i / 2 == 8) CONTAINS(last_error.text, "use a newer one");
        ((uint8_t *)file.data)[i / 2] ^= i % 2 ? 0xff : 0x02;
    }
    lp_bytes_free(&file);
    close_home(h);
}

TEST(a_wide_site_costs_little_and_too_many_texels_are_refused)
{
    write_file("site.obj", "v -500 -0.1 -500\nv -500 -0.1 500\nv 500 -0.1 500\nv 500 -0.1 -500\nf 1 2 3 4\n");
    home h = open_json("{'lumenplan': 1, 'meshes': [{'id': 'm', 'file': 'site.obj'}], 'levels': [{" ROOM
                       "}], 'lights': [" LAMP "]}");
    lp_world *world = bake_home(h, LP_UNSET, 0.06);
    assert_true(lp_world_describe(world)->texel == 0.05);
    CLOSE(floor_lux(world, 3, 2), lux_up(h, 3, 0, 2), 0.04);
    lp_world_destroy(world);
    close_home(h);
    h = open_level("'rooms': [{'id': 'a', 'outline': [[0, 0], [400, 0], [400, 300], [0, 300]]}]", LAMP);
    assert_int_equal(lp_bake(h.plan, &(lp_bake_options){ 0.01, at_error(0.1), false }, &world, NULL, &last_error),
                     LP_BAD_INPUT);
    CONTAINS(last_error.text, "give a larger one");
    close_home(h);
}

int main(void)
{
    return RUN(CASE(nothing_bleeds_under_a_wall_of_no_thickness_in_a_plan_or_a_mesh),
               CASE(no_light_strays_into_another_lamp_s_layer),
               CASE(faces_that_share_no_vertices_have_no_seams_or_blotches),
               CASE(furniture_is_lit_and_what_flies_over_it_is_not_in_its_shadow),
               CASE(lamps_that_are_off_are_mixed_out_and_no_layer_is_dropped),
               CASE(a_mix_is_the_sum_of_its_layers_whatever_came_before_and_at_any_width),
               CASE(a_bake_has_the_same_bytes_on_any_threads_and_after_loading),
               CASE(a_file_that_is_cut_or_newer_is_refused_and_a_damaged_one_is_safe),
               CASE(a_wide_site_costs_little_and_too_many_texels_are_refused));
}
