// IES and EULUMDAT files, written here from known distributions.
#include "base/text.h"
#include "support/solving.h"

// Candela along a unit vector: x toward C0, y toward C90, z toward the nadir.
typedef double distribution(lp_vec3 way);

static int mirrors; // 1: about C0-C180, 2: about C90-C270, 4: about the nadir

// Over the sphere its mean is 1000 cd.
static double lopsided(lp_vec3 w)
{
    if (mirrors & 4) return 1000 + 600 * w.z;
    return 1000 + 500 * w.z + (mirrors & 2 ? 0 : 300 * w.x) + (mirrors & 1 ? 0 : 150 * w.y) +
           200 * (w.x * w.x - w.y * w.y);
}

// Forward only. The odd terms add no flux to 2 pi 1000 / 4.
static double flood(lp_vec3 w)
{
    return 1000 * pow(lp_max(w.z, 0), 3) * (1 + 0.5 * w.x + (mirrors & 1 ? 0 : 0.3 * w.y));
}

static double headlamp(lp_vec3 w)
{
    return flood((lp_vec3){ -w.z, w.y, w.x });
}

static lp_vec3 way_of(char type, double vertical, double horizontal)
{
    double v = vertical * LP_DEGREE, h = horizontal * LP_DEGREE;
    if (type == 'A') return (lp_vec3){ cos(v) * cos(h), -cos(v) * sin(h), -sin(v) };
    if (type == 'B') return (lp_vec3){ cos(h) * sin(v), -sin(h), cos(h) * cos(v) };
    return (lp_vec3){ sin(v) * cos(h), sin(v) * sin(h), cos(v) };
}

static void save(const char *path, lp_text *text)
{
    lp_bytes bytes;
    OK(lp_text_finish(text, &bytes, &last_error));
    OK(lp_file_write(path, &bytes, &last_error));
    lp_bytes_free(&bytes);
}

// Angles are 3 degrees apart.
static void write_ies(char type, distribution *candela, int v0, int v1, int h0, int h1)
{
    lp_text text = lp_text_on(&(lp_allocator){ 0 });
    lp_text_put(&text, "IESNA:LM-63-2002\n[MANUFAC] Us\nTILT=NONE\n1 -1 2 %d %d %d 2 0 0 0\n1 1 40\n",
                (v1 - v0) / 3 + 1, (h1 - h0) / 3 + 1, 'D' - type);
    for (int v = v0; v <= v1; v += 3) lp_text_put(&text, "%d ", v);
    for (int h = h0; h <= h1; h += 3) lp_text_put(&text, "\n%d", h);
    for (int h = h0; h <= h1; h += 3)
        for (int v = v0; v <= v1; v += 3)
            lp_text_put(&text, v == v0 ? "\n%6" : " %6", candela(way_of(type, v, h)) / 2);
    save("lamp.ies", &text);
}

static void write_ldt(int symmetry, int first, int planes)
{
    lp_text text = lp_text_on(&(lp_allocator){ 0 });
    lp_text_put(&text,
                "Us\r\n3\r\n%d\r\n72\r\n5\r\n37\r\n5\r\n\r\nLamp\r\n\r\nlamp."
                "ldt\r\n\r\n0\r\n0\r\n0\r\n0\r\n0\r\n0\r\n0\r\n0\r\n0\r\n50\r\n100\r\n1\r\n0\r\n"
                "1\r\n2\r\nLED\r\n4000\r\n3000\r\n80\r\n40\r\n",
                symmetry);
    for (int i = 0; i < 10; i++) lp_text_put(&text, "0\r\n");
    for (int c = 0; c < 360; c += 5) lp_text_put(&text, "%d\r\n", c);
    for (int g = 0; g <= 180; g += 5) lp_text_put(&text, "%d\r\n", g);
    for (int c = first; c < first + 5 * planes; c += 5)
        for (int g = 0; g <= 180; g += 5) lp_text_put(&text, "%6\r\n", lopsided(way_of('C', g, c)) / 4);
    save("lamp.ldt", &text);
}

// Measures it from 2 m in every direction, tilted and turned, through the solver.
static void check_lamp(const char *path, distribution *candela, double lumens)
{
    enum { COUNT = 200 };
    const lp_vec3 nadir = { 0.6, -0.8, 0 }, c0 = { 0, 0, 1 }, c90 = { 0.8, 0.6, 0 };
    home h = open_json("{'lumenplan': 1, 'lights': [{'id': 'p', 'position': [0, 0, 0], 'profile': '%s', "
                       "'direction': [3, -4, 0], 'right': [0, 0, 1]}]}",
                       path);
    const lp_light_def *light = lp_light_get(h.scene, lp_light_find(h.scene, "p"));
    CLOSE(lp_light_lumens(h.scene, light), lumens, 0.002);
    NEAR(lp_light_watts(h.scene, light), 40, 1e-9);
    lp_sensor sensors[COUNT];
    lp_reading readings[COUNT];
    lp_vec3 ways[COUNT];
    uint64_t stream = 1;
    for (int i = 0; i < COUNT; i++) {
        ways[i] = way_of('C', acos(draw(&stream, -1, 1)) / LP_DEGREE, draw(&stream, 0, 360));
        lp_vec3 way = lp_along3(lp_along3(lp_scale3(c0, ways[i].x), c90, ways[i].y), nadir, ways[i].z);
        sensors[i] = (lp_sensor){ lp_scale3(way, 2), lp_scale3(way, -1) };
    }
    lp_lux_options options = at_error(0.02);
    OK(lp_lux_at(h.plan, sensors, COUNT, &options, readings, NULL, &last_error));
    for (int i = 0; i < COUNT; i++) NEAR(4 * readings[i].lux, candela(ways[i]), 4);
    close_home(h);
}

TEST(type_c_is_read_in_every_symmetry)
{
    const int forms[][3] = { { 4, 0, 0 },    { 3, 0, 90 },  { 1, 0, 180 }, { 2, 90, 270 },
                             { 2, -90, 90 }, { 0, 0, 360 }, { 0, 0, 357 }, { 0, -179, 178 } };
    for (int i = 0; i < LP_COUNT(forms); i++) {
        mirrors = forms[i][0];
        write_ies('C', lopsided, 0, 180, forms[i][1], forms[i][2]);
        check_lamp("lamp.ies", lopsided, 4000 * LP_PI);
    }
}

TEST(types_a_and_b_are_turned_into_type_c)
{
    for (mirrors = 0; mirrors < 2; mirrors++) {
        write_ies('B', flood, -90, 90, mirrors ? 0 : -90, 90);
        check_lamp("lamp.ies", flood, 500 * LP_PI);
        write_ies('A', headlamp, -90, 90, mirrors ? 0 : -90, 90);
        check_lamp("lamp.ies", headlamp, 500 * LP_PI);
    }
}

TEST(eulumdat_is_read_in_every_symmetry)
{
    const int forms[][3] = { { 0, 0, 72 }, { 4, 0, 1 }, { 1, 0, 37 }, { 2, 270, 37 }, { 3, 0, 19 } };
    for (int symmetry = 0; symmetry < LP_COUNT(forms); symmetry++) {
        mirrors = forms[symmetry][0];
        write_ldt(symmetry, forms[symmetry][1], forms[symmetry][2]);
        check_lamp("lamp.ldt", lopsided, 4000 * LP_PI);
    }
}

#define HEAD "IESNA:LM-63-2002\nTILT=NONE\n"
#define SIZED(size) "1 1000 1 3 1 1 2 " size "\n1 1 10\n"
#define TABLE "0 45 90\n0\n100 100 0\n"
#define LDT(lumens, end)                                                                                         \
    "M\xfcller\n1\n1\n1\n0\n2\n90\n\nL\n\n\n\n1\n1\n1\n200\n0\n0\n0\n0\n0\n100\n100\n1,0\n0\n1\n1\nLED\n" lumens \
    "\n\n\n7,5\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n90\n" end

static lp_profile_def profile_of(const char *path, const char *text, home *h)
{
    lp_profile_id id = { 0 };
    write_file(path, "%s", text);
    *h = open_file(path);
    assert_true(lp_profile_next(h->scene, &id));
    return *lp_profile_get(h->scene, id);
}

TEST(an_opening_has_the_shape_that_its_signs_give)
{
    static const struct {
        const char *text;
        double length, width, height;
        bool round;
    } cases[] = {
        { HEAD SIZED("-0.5 0 0") TABLE, 0.5, 0.5, 0, true },
        { HEAD SIZED("0 -0.5 0") TABLE, 0.5, 0.5, 0, true },
        { HEAD SIZED("-0.5 -0.3 0.2") TABLE, 0.3, 0.5, 0.2, true },
        { HEAD SIZED("0.1 1.2 0") TABLE, 1.2, 0.1, 0, false },
        { HEAD SIZED("-0.1 1.2 -0.1") TABLE, 1.2, 0.1, 0.1, false },
        { HEAD SIZED("-0.4 0 -0.4") TABLE, 0, 0.4, 0.4, true },
        { "IESNA:LM-63-1995\nTILT=NONE\n" SIZED("-0.4 0 -0.4") TABLE, 0.4, 0.4, 0.4, true },
        { "IESNA:LM-63-1995\nTILT=NONE\n1 1000 1 3 1 1 1 0 4 -0.5 1 1 10\n" TABLE, 1.2192, 0.1524, 0.1524, false },
    };
    for (int i = 0; i < LP_COUNT(cases); i++) {
        home h;
        lp_profile_def p = profile_of("lamp.ies", cases[i].text, &h);
        NEAR(lp_length3(
                 (lp_vec3){ p.length - cases[i].length, p.width - cases[i].width, p.height - cases[i].height }),
             0, 1e-12);
        assert_int_equal(p.round, cases[i].round);
        close_home(h);
    }
}

static double matt(lp_vec3 w)
{
    return 1000 * lp_max(w.z, 0);
}

// On the axis of a matt disc, E = I / (r^2 + d^2).
TEST(a_round_opening_is_a_disc_from_close_by)
{
    lp_text text = lp_text_on(&(lp_allocator){ 0 });
    lp_text_put(&text, HEAD "1 -1 1 91 1 1 2 -0.5 0 0 1 1 0\n");
    for (int i = 0; i < 183; i++)
        lp_text_put(&text, "%6\n", i < 91 ? i : i == 91 ? 0 : matt(way_of('C', i - 92, 0)));
    save("disc.ies", &text);
    for (int point = 0; point < 2; point++) {
        home h = open_json("{'lumenplan': 1, 'lights': [{'position': [0, 0, 0], 'profile': 'disc.ies'%s}]}",
                           point ? ", 'kind': 'point'" : "");
        CLOSE(lux_up(h, 0, -0.05, 0), 1000 / (0.0625 + 0.0025), 0.005);
        CLOSE(lux_up(h, 0, -0.4, 0), 1000 / (0.0625 + 0.16), 0.005);
        CLOSE(lux_up(h, 0, -1.2, 0), 1000 / (point ? 1.44 : 1.5025), 0.005);
        close_home(h);
    }
    // Against a wall of no thickness, all of its flux stays on its own side.
    home h = open_json("{'lumenplan': 1, " BLACK ", 'levels': [{'rooms': [{'outline': [[0, 0], [9, 0], [9, 9], "
                       "[0, 9]]}, {'outline': [[0, 0], [-4, 0], [-4, 9], [0, 9]]}]}], "
                       "'lights': [{'position': [0.01, 2.5, 4], 'profile': 'disc.ies', 'lumens': 314.159}]}");
    CLOSE(lux_up(h, 0.13, 0, 4), 100 / 6.25, 0.015);
    NEAR(lux_up(h, -0.13, 0, 4), 0, 0);
    close_home(h);
}

TEST(tilt_and_the_factors_scale_the_output)
{
    const double flux = 2 * LP_PI * (100 + 400 / LP_PI * (sqrt(0.5) - 1));
    write_file("tilt.dat", "1\n3\n0 90 180\n1 0.8 0.5\n");
    write_file("a.ies", "IESNA91\nTILT=tilt.dat\n1 1000 2 3 1 1 2 0 0 0\n0.9 0.5 10\n" TABLE);
    write_file("b.ies",
               "IES:LM-63-2019\nTILT=INCLUDE\n1 2 0 90 1 0.8\n1 1000 2 3 1 1 2 0 0 0\n0.9 1.11 10\n" TABLE);
    home h = open_json("{'lumenplan': 1, 'lights': [{'position': [0, 0, 0], 'profile': 'a.ies'}, {'position': [0, "
                       "0, 0], 'profile': 'a.ies', 'direction': [1, 1, 0]}, "
                       "{'position': [0, 0, 0], 'profile': 'b.ies', 'direction': [1, 1, 0]}, {'position': [0, 0, "
                       "0], 'profile': 'b.ies', 'lumens': 50}]}");
    const double expected[] = { 0.9 * flux, 0.9 * flux * 0.65, 1.8 * flux * 0.9, 50 };
    for (lp_light_id id = { 0 }; lp_light_next(h.scene, &id);)
        CLOSE(lp_light_lumens(h.scene, lp_light_get(h.scene, id)), expected[id.slot], 1e-9);
    close_home(h);
}

TEST(files_as_people_save_them_read_alike)
{
    const char *const forms[] = {
        "IESNA:LM-63-2002\n[MANUFAC] M\xc3\xbcller\nTILT=NONE\n" SIZED("0 0 0") TABLE,
        "\xef\xbb\xbf\r\n IESNA: LM-63-2002\r\n[manufac]\tM\xfcller \r\n\r\ntilt = "
        "none\r\n1,1000,1,3,1,1,2,0,0,0,\r\n1\t1\t10\r\n\r\n0, 45, 90\r\n0\r\n1e2 100. .0\r\nEND\r\n\x1a",
        ("Our lamp\r[MANUFAC] M\xfcller\rTILT=NONE\r1;1000;1;3;1;1;2;0;0;0;1;1;10;0;45;90;0;100;100;-0.01"),
    };
    for (int i = 0; i < LP_COUNT(forms); i++) {
        home h;
        lp_profile_def p = profile_of("LAMP.IES", forms[i], &h);
        assert_string_equal(p.maker, "M\xc3\xbcller");
        CLOSE(p.flux, 394.0037, 1e-6);
        NEAR(lp_profile_measure(&p).beam_angle[1], 135, 0.01);
        close_home(h);
    }
    home h;
    lp_profile_def p = profile_of("lamp.ldt", LDT("500,0", "200,0\n200,0\n\n\n"), &h);
    assert_string_equal(p.maker, "M\xc3\xbcller");
    CLOSE(p.flux, 200 * LP_PI, 1e-9);
    assert_true(p.watts == 7.5 && p.round && p.length == 0.2);
    close_home(h);
}

TEST(a_fault_is_named_with_its_line)
{
    static const char *const cases[][3] = {
        { "a.ies", HEAD SIZED("0 0 0") "0 45 90\n0\n100 100\n",
          "a.ies: line 7: the file ends before all of the intensities" },
        { "a.ies", HEAD SIZED("0 0 0") TABLE "5\n",
          "line 8: there are more numbers than 1 plane of 3 angles hold" },
        { "a.ies", HEAD SIZED("0 0 0") "0 90 45\n0\n1 1 1\n",
          "line 5: the vertical angles are out of order: 45 follows 90" },
        { "a.ies", HEAD SIZED("0 0 0") "0 45 90\n0\n1 nan 1\n",
          "line 7: \"nan\" stands where the intensities should be" },
        { "a.ies", HEAD SIZED("0 0 0") "0 45 90\n0\n9 -5 1\n", "none can be negative" },
        { "a.ies", HEAD SIZED("0 0 0") "0 45 90\n0\n0 0 0\n", "every intensity is 0" },
        { "a.ies", HEAD "1 1 1 2 2 1 2 0 0 0 1 1 1\n0 90\n0 45\n1 1 1 1\n",
          "line 5: the horizontal angles run from 0 to 45" },
        { "a.ies", HEAD "1 1 1 2000000000 2 1 2 0 0 0 1 1 1\n",
          "line 3: 2000000000 is out of range for the number of vertical" },
        { "a.ies", "IESNA91\nTILT=gone.dat\n", "line 2: TILT=gone.dat: cannot open it" },
        { "a.ies", HEAD SIZED("0,5 0,5 0") TABLE, "any decimal mark must be a point" },
        { "a.ies", "<html>\n", "no line \"TILT=\"" },
        { "a.ldt", LDT("500", "200\n"), "a.ldt: line 46: the file ends before all of the intensities" },
        { "a.ldt", "A title\n" LDT("500", "200\n200\n"),
          "line 2: \"M\xc3\xbcller\" stands where the type should be" },
        { "a.ldt", LDT("", "200\n200\n"), "line 29: \"\" stands where the lamps' lumens should be" },
    };
    for (int i = 0; i < LP_COUNT(cases); i++) {
        lp_scene *scene;
        write_file(cases[i][0], "%s", cases[i][1]);
        assert_int_not_equal(try_load(cases[i][0], &scene), LP_OK);
        CONTAINS(last_error.text, cases[i][2]);
    }
}

TEST(a_file_cut_short_is_refused)
{
    const char *const files[][2] = { { "a.ies", "TILT=INCLUDE\n1 2 0 90 1 1\n" SIZED("0 0 0") TABLE },
                                     { "a.ldt", LDT("500", "200\n2\n") } };
    for (int i = 0; i < 2; i++) {
        for (int size = 0; size < (int)strlen(files[i][1]) - 1; size++) {
            lp_scene *scene;
            write_file(files[i][0], "%.*s", size, files[i][1]);
            assert_int_not_equal(try_load(files[i][0], &scene), LP_OK);
        }
    }
}

int main(void)
{
    return RUN(CASE(type_c_is_read_in_every_symmetry), CASE(types_a_and_b_are_turned_into_type_c),
               CASE(eulumdat_is_read_in_every_symmetry), CASE(an_opening_has_the_shape_that_its_signs_give),
               CASE(a_round_opening_is_a_disc_from_close_by), CASE(tilt_and_the_factors_scale_the_output),
               CASE(files_as_people_save_them_read_alike), CASE(a_fault_is_named_with_its_line),
               CASE(a_file_cut_short_is_refused));
}
