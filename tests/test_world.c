// The light at a point, in small maps of our own.
#include "support/bsp_file.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

static const lp_styles normal = { 0 };
static const square plain = { 0, STONE, 1, { 0 } }, two_layers = { 0, STONE, 2, { 1, 32 } };
static const char *const lamps =
    "{\"classname\" \"worldspawn\" \"message\" \"a } b\"}\n"
    "{\"targetname\" \"cellar\" \"classname\" \"light\" \"style\" \"32\" \"spawnflags\" \"1\"}\n"
    "{\"classname\" \"func_door\" \"targetname\" \"gate\" \"style\" \"33\"}";
static bsp_map m;

static lp_status try_world(const blob *bsp, const blob *lit, lp_world **out)
{
    // A copy of just that size lets a sanitizer see a read past its end.
    void *exact = malloc(bsp->size + !bsp->size);
    assert_non_null(exact);
    const lp_bsp_files files = { exact ? memcpy(exact, bsp->bytes, bsp->size) : NULL, lit ? lit->bytes : NULL,
                                 bsp->size, lit ? lit->size : 0 };
    told[0] = 0;
    lp_status status = lp_world_from_bsp(&files, NULL, &telling, out, &last_error);
    free(exact);
    return status;
}

static lp_world *open_world(const blob *lit)
{
    const blob bsp = pack_map(&m);
    lp_world *world;
    OK(try_world(&bsp, lit, &world));
    return world;
}

static lp_light_sample at(const lp_world *world, double x, double y, lp_styles styles)
{
    return lp_world_at(world, (lp_vec3){ x, y, 50 }, LP_UNSET, styles);
}

TEST(each_format_gives_the_luxel_under_sky_and_water)
{
    for (map_kind kind = 0; kind < MAP_KINDS; kind++) {
        make_map(&m, kind,
                 (square[]){ { 30, SKY, 1, { 0 } }, { 20, WATER, 1, { 0 } }, plain, { -10, STONE, 2, { 0 } } }, 4,
                 "");
        lp_world *world = open_world(NULL);
        lp_light_sample s = at(world, 15, -15, normal),
                        walked = lp_world_point(world, (lp_vec3){ 15, -15, 50 }, LP_UNSET, normal);
        assert_true(s.found == LP_FOUND_LIT && s.face == 2 && s.drop == 50 && s.r == 21);
        assert_true(s.b == (kind == BSP30 || kind == IBSP38 ? 23 : 21));
        assert_int_equal(walked.face, 2);
        NEAR(walked.r, 21 * 256 / 255.0, 1e-4);
        assert_true(lp_world_on_face(world, 3, (lp_vec3){ 900, -900, 0 }, normal).r == 40 + 140);
        NEAR(lp_world_letter_scale(world, "am", 0.15), kind == IBSP38 ? 256 : 264, 1e-4);
        lp_world_destroy(world);
    }
}

static void check_direction(lp_light_sample s, lp_finding found, double x, double y, double z)
{
    assert_int_equal(s.found, found);
    assert_true(found == LP_FOUND_LIT || s.r + s.g + s.b == 0);
    NEAR(lp_length3(
             lp_sub3((lp_vec3){ s.direction[0], s.direction[1], s.direction[2] }, lp_unit3((lp_vec3){ x, y, z }))),
         0, 1e-6);
}

TEST(lit_unlit_and_nothing_are_told_apart_within_the_reach)
{
    make_map(&m, BSP29,
             (square[]){ { 7, STONE, 0, { 0 } }, plain, { -100, STONE, 0, { 0 } }, { -109, STONE, 1, { 0 } } }, 4,
             "");
    lp_world *world = open_world(NULL);
    check_direction(lp_world_point(world, (lp_vec3){ 0, 0, 5 }, LP_UNSET, normal), LP_FOUND_LIT, 1, 0, 1);
    check_direction(lp_world_point(world, (lp_vec3){ 0, 0, 8000 }, LP_UNSET, normal), LP_FOUND_UNLIT, 0, 1, -1);
    check_direction(lp_world_point(world, (lp_vec3){ 0, 0, 8200 }, LP_UNSET, normal), LP_FOUND_NOTHING, 0, 1, 1);
    assert_int_equal(lp_world_at(world, (lp_vec3){ 0, 0, 2055 }, LP_UNSET, normal).found, LP_FOUND_UNLIT);
    assert_int_equal(lp_world_at(world, (lp_vec3){ 0, 0, 2056 }, LP_UNSET, normal).found, LP_FOUND_NOTHING);
    assert_int_equal(lp_world_at(world, (lp_vec3){ 0, 0, 5 }, 4, normal).found, LP_FOUND_NOTHING);
    assert_int_equal(lp_world_at(world, (lp_vec3){ 0, 0, -0.005 }, 0, normal).face, 1);
    assert_int_equal(at(world, 32.5, 0, normal).found, LP_FOUND_NOTHING);
    assert_int_equal(lp_world_point(world, (lp_vec3){ 32.5, 0, 5 }, LP_UNSET, normal).face, 1);
    assert_int_equal(lp_world_smooth(world, (lp_vec3){ 0, 0, 50 }, LP_UNSET, normal).face, 1);
    assert_int_equal(lp_world_smooth(world, (lp_vec3){ 0, 0, -50 }, LP_UNSET, normal).found, LP_FOUND_UNLIT);
    assert_int_equal(lp_world_on_face(world, 4, (lp_vec3){ 0 }, normal).found, LP_FOUND_NOTHING);
    lp_world_destroy(world);
}

TEST(smooth_follows_a_ramp_exactly_and_a_batch_is_the_same)
{
    make_map(&m, BSP29, &plain, 1, "");
    lp_world *world = open_world(NULL);
    lp_vec3 points[50] = { { 32, 32, 0 } };
    lp_light_sample found[50];
    uint64_t stream = 3;
    for (int i = 1; i < 50; i++) points[i] = (lp_vec3){ draw(&stream, -32, 32), draw(&stream, -32, 32), 9 };
    lp_world_probe(world, &(lp_probing){ LP_PROBE_SMOOTH, LP_UNSET, normal, NULL }, points, 50, found);
    for (int i = 0; i < 50; i++) {
        NEAR(found[i].r, (10 * (points[i].x + 32) + points[i].y + 32) / 16, 1e-4);
        assert_true(found[i].r == lp_world_smooth(world, points[i], LP_UNSET, normal).r);
    }
    lp_world_destroy(world);
}

TEST(styles_scale_tint_flicker_and_switch)
{
    make_map(&m, BSP29, &two_layers, 1, lamps);
    lp_world *world = open_world(NULL);
    lp_style table[64] = { [1] = { 512, 1, 0.5F, 0 } };
    lp_light_sample s = at(world, 0, 0, (lp_styles){ table, 2 });
    assert_true(s.r == 44 + 122 && s.g == 22 + 122 && s.b == 122);
    lp_world_animate(world, 2.55, table, 64);
    assert_true(table[1].scale == 22 * 13 && table[40].scale == 256 && table[63].scale == 0);
    NEAR(at(world, 0, 0, (lp_styles){ table, 64 }).r, 22 * 286 / 256.0, 1e-4);
    assert_true(lp_world_switch(world, "cellar", true, table, 64) &&
                !lp_world_switch(world, "gate", true, table, 64));
    NEAR(at(world, 0, 0, (lp_styles){ table, 64 }).r, (22 * 286 + 122 * 264) / 256.0, 1e-4);
    assert_true(lp_world_letter_scale(world, "abz", -0.05) == 550 && lp_world_letter_scale(world, "b", NAN) == 22);
    lp_world_destroy(world);
}

TEST(colour_comes_from_a_lit_file_before_the_map_s_own)
{
    make_map(&m, BSP29, &plain, 1, "");
    blob lit = { "QLIT\1", 8 }, hdr = { "QLIT\1\0\1", 8 };
    for (int i = 0; i < 25; i++) {
        put(&lit, 3, 0x030201);
        put(&hdr, 4, 256 | 128 << 9 | (int64_t)19 << 27); // 8, 4 and 0, where 1 is a byte of 128
        put(&m.lumps[EXTENSION], 3, 0x090807);
    }
    m.extension = "RGBLIGHTING";
    const float expected[3][2] = { { 7, 8 }, { 1, 2 }, { 1024, 512 } };
    for (int i = 0; i < 3; i++) {
        lp_world *world = open_world(i == 0 ? NULL : i == 1 ? &lit : &hdr);
        assert_true(at(world, 0, 0, normal).r == expected[i][0] && at(world, 0, 0, normal).g == expected[i][1]);
        lp_world_destroy(world);
    }
    m.extension = "LMSHIFT";
    lp_world_destroy(open_world(NULL));
    CONTAINS(told, "LMSHIFT");
    const blob bsp = pack_map(&m);
    lp_world *world;
    lit.size--;
    assert_int_equal(try_world(&bsp, &lit, &world), LP_BAD_INPUT);
    CONTAINS(last_error.text, "has 82 bytes, and the lighting lump needs 83");
}

static void decouple(void)
{
    make_map(&m, BSP29, &plain, 1, "");
    memset(m.lumps[LIGHTING].bytes, 0, 25);
    put(&m.lumps[LIGHTING], 4, 0x3c281e14);
    m.extension = "DECOUPLED_LM";
    put(&m.lumps[EXTENSION], 8, 2 | 2 << 16 | (int64_t)25 << 32);
    put_floats(&m.lumps[EXTENSION], 8, (float[]){ 1 / 64.0F, 0, 0, 0.5F, 0, 1 / 64.0F, 0, 0.5F });
}

TEST(a_decoupled_map_is_not_black_though_its_classic_lightmap_is)
{
    decouple();
    lp_world *world = open_world(NULL);
    assert_true(at(world, 0, 0, normal).r == 20 && lp_world_point(world, (lp_vec3){ 0, 0, 9 }, 10, normal).r > 20);
    NEAR(lp_world_smooth(world, (lp_vec3){ 0, 0, 9 }, 10, normal).r, (20 + 30 + 40 + 60) / 4.0, 1e-4);
    lp_world_destroy(world);
}

TEST(a_bad_map_is_named_with_its_lump_and_record)
{
    static const struct {
        int lump, at, size, value; // a lump of -1 is the file
        const char *said;
    } faults[] = {
        { NODES, 24 + 6, 2, 0, "nodes, record 0: the tree comes to it twice" },
        { NODES, 24 + 4, 2, -9, "nodes, record 1: it names record 8 of the leaves, which has 1" },
        { NODES, 22, 2, 7, "nodes, record 0: it has faces that are not" },
        { FACES, 20, 2, 2, "faces, record 1: it names record 2 of the planes" },
        { FACES, 16, 4, 9999, "faces, record 0: its lightmap is outside" },
        { SURFEDGES, 4, 4, INT32_MIN, "surfedges, record 1: it names record 2147483648 of the edges" },
        { EDGES, 6, 2, 99, "edges, record 1: it names record 99 of the vertices" },
        { VERTICES, 12, 4, 0x7fc00000, "vertices, record 1: it is not a number" },
        { TEXINFO, 32, 4, 3, "texinfo, record 0: it names a texture" },
        { MODELS, 60, 4, 3, "models, record 0: its faces run past" },
        { -1, 4 + 8 * FACES, 4, 99999, "faces: the lump ends at byte 100039" },
        { -1, 8 + 8 * FACES, 4, 39, "faces: its 39 bytes are no whole number" },
        { -1, 0, 4, 0x50534249, "a map of Quake III" },
        { -1, 0, 4, 0x50534256, "a map of the Source engine" },
        { -1, 0, 4, 0x20202020, "does not start as a compiled map does" },
    };
    lp_world *world;
    for (int i = 0; i < LP_COUNT(faults); i++) {
        make_map(&m, BSP29, (square[]){ { 9, STONE, 1, { 0 } }, plain }, 2, "");
        if (faults[i].lump >= 0)
            memcpy(m.lumps[faults[i].lump].bytes + faults[i].at, &faults[i].value, (size_t)faults[i].size);
        blob bsp = pack_map(&m);
        if (faults[i].lump < 0) memcpy(bsp.bytes + faults[i].at, &faults[i].value, (size_t)faults[i].size);
        assert_int_equal(try_world(&bsp, NULL, &world), LP_BAD_INPUT);
        CONTAINS(last_error.text, faults[i].said);
    }
    put(&m.lumps[MODELS], 16, 0);
    const blob hexen = pack_map(&m);
    assert_int_equal(try_world(&hexen, NULL, &world), LP_BAD_INPUT);
    CONTAINS(last_error.text, "Hexen II");
}

static void query_anywhere(const lp_world *world)
{
    static const double places[] = { 0, -32, 31.9, 1e300, -INFINITY, NAN };
    for (int i = 0; i < 6 * 6 * 6; i++) {
        const lp_vec3 p = { places[i % 6], places[i / 6 % 6], places[i / 36] };
        lp_light_sample s = lp_world_on_face(world, 0, p, normal);
        for (lp_probe_method method = 0; method <= LP_PROBE_SMOOTH; method++) {
            assert_true(s.r >= 0 && s.face < lp_world_describe(world)->face_count);
            lp_world_probe(world, &(lp_probing){ method, INFINITY, normal, NULL }, &p, 1, &s);
        }
    }
}

TEST(a_map_cut_anywhere_is_refused_and_one_damaged_anywhere_is_safe_to_query)
{
    for (map_kind kind = 0; kind <= MAP_KINDS; kind++) {
        if (kind < MAP_KINDS)
            make_map(&m, kind, (square[]){ { 9, WATER, 0, { 0 } }, two_layers }, 2, lamps);
        else
            decouple();
        const blob whole = pack_map(&m);
        for (size_t i = 0; i < whole.size; i++) {
            blob bsp = whole;
            lp_world *world;
            bsp.size = i;
            if (kind < MAP_KINDS) assert_int_equal(try_world(&bsp, NULL, &world), LP_BAD_INPUT);
            bsp.size = whole.size;
            for (int flip = 0; flip < 4; flip++) {
                bsp.bytes[i] = whole.bytes[i] ^ (uint8_t[]) { 1, 0x40, 0x7f, 0xff }[flip];
                lp_status status = try_world(&bsp, NULL, &world);
                assert_true(status == LP_OK || status == LP_BAD_INPUT);
                if (world) query_anywhere(world);
                lp_world_destroy(world);
            }
        }
    }
}

// Gives what it printed, on either stream.
static const char *run(int expected, const char *const *words)
{
    static char text[4096];
    pid_t child = fork();
    if (child == 0) {
        int out = open("out", O_WRONLY | O_CREAT | O_TRUNC, 0600);
        if (dup2(out, STDOUT_FILENO) >= 0 && dup2(out, STDERR_FILENO) >= 0) execv(words[0], (char *const *)words);
        _exit(127);
    }
    int status = -1;
    waitpid(child, &status, 0);
    FILE *file = fopen("out", "r");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    (void)fclose(file);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == expected);
    return text;
}

#define PROBE(status, ...) run(status, (const char *[]){ LUMENPLAN, "probe", "a.bsp", __VA_ARGS__, NULL })

TEST(the_command_and_the_example_give_the_same_light)
{
    make_map(&m, BSP29, &two_layers, 1, lamps);
    const blob bsp = pack_map(&m);
    save_blob("a.bsp", &bsp);
    write_file("p.txt", "0 0 9\n99 0 9\n");
    write_file("p.csv", "\xef\xbb\xbfMy points\r\n\r\nName;Z;Y;X;a;b\r\nfirst;9,5;0;0;;\r\n");
    write_file("s.txt", "Night\n1 128,0\ncellar 256 1 0 0\n");
    write_file("s.csv", "note,Scale,Style\nhall,128,1\n");
    write_file("bad.txt", "1 128\nattic 0\n");
    assert_string_equal(PROBE(0, "--points", "p.txt"),
                        "x,y,z,status,r,g,b,face\n0,0,9,lit,144,144,144,0\n99,0,9,miss,0,0,0,-1\n");
    CONTAINS(PROBE(0, "--points", "p.csv", "--styles", "s.txt"), "0,0,9.5,lit,133,11,11,0");
    CONTAINS(PROBE(0, "--points", "p.txt", "--off", "all", "--method", "point"), "lit,22.0863,");
    CONTAINS(PROBE(0, "--points", "p.txt", "--seconds", "0", "--on", "cellar"), "lit,148.5,");
    CONTAINS(PROBE(0, "--points", "p.txt", "--styles", "s.csv"), "lit,133,133,133");
    CONTAINS(PROBE(0, "--points", "p.txt", "--reach", "8"), "0,0,9,miss");
    CONTAINS(PROBE(1, "--points", "p.txt", "--styles", "bad.txt"), "bad.txt: line 2: \"attic\" is no style");
    CONTAINS(PROBE(1, "--points", "p.txt", "--on", "attic"), "give one of cellar");
    CONTAINS(PROBE(2, "--points", "p.csv", "-o", "p.csv"), "one of the inputs");
    CONTAINS(PROBE(2, "--points", "p.txt", "--method", "near"), "give at, smooth, point or volume");
    CONTAINS(PROBE(2, "--quiet"), "needs --points");
    PROBE(0, "-o", "a.png", "--size", "200");
    assert_int_equal(access("a.png", R_OK), 0);
    CONTAINS(run(0, (const char *[]){ WALKER, "a.bsp", NULL }), "0.0 s: 3 3 3\n");
    CONTAINS(run(1, (const char *[]){ LUMENPLAN, "check", "a.bsp", NULL }), "\"lumenplan probe\" reads it");
    write_file("a.lit", "QLIT");
    CONTAINS(PROBE(1, "--points", "p.txt"), "a.bsp: its .lit file");
}

int main(void)
{
    return RUN(CASE(each_format_gives_the_luxel_under_sky_and_water),
               CASE(lit_unlit_and_nothing_are_told_apart_within_the_reach),
               CASE(smooth_follows_a_ramp_exactly_and_a_batch_is_the_same),
               CASE(styles_scale_tint_flicker_and_switch), CASE(colour_comes_from_a_lit_file_before_the_map_s_own),
               CASE(a_decoupled_map_is_not_black_though_its_classic_lightmap_is),
               CASE(a_bad_map_is_named_with_its_lump_and_record),
               CASE(a_map_cut_anywhere_is_refused_and_one_damaged_anywhere_is_safe_to_query),
               CASE(the_command_and_the_example_give_the_same_light));
}
