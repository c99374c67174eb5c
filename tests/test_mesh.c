// Meshes: their formats, and the solver on triangle soup.
#include "support/solving.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <sys/stat.h>

// Two rooms, 4 x 4 x 2.5 m, with a wall of no thickness between them and a table in the first.
#define PLAN                                                                                                      \
    "'levels': [{'rooms': [{'outline': [[0, 0], [4, 0], [4, 4], [0, 4]]}, {'outline': [[4, 0], [8, 0], [8, 4], "  \
    "[4, 4]]}], "                                                                                                 \
    "'bodies': [{'outline': [[1, 1], [2, 1], [2, 2], [1, 2]], 'bottom': 0.7, 'top': 0.75}, {'outline': [[3, 3], " \
    "[3.4, 3], [3.4, 3.4], [3, 3.4]]}]}]"
#define LAMPS                                                                                            \
    "'lights': [{'position': [2.5, 2.5, 2], 'lumens': 1000}, {'position': [0, 1.8, 3], 'lumens': 500}, " \
    "{'kind': 'rect', 'position': [3.7, 2.5, 0.8], 'half_width': 0.3, 'half_height': 0.3, 'lumens': 2000}]"

enum { FLIPPED = 1, REPEATED = 2, SPLIT = 4, FINE = 8, SITE = 16, TURNED = 32 };

typedef struct soup {
    FILE *file;
    int faults, vertices;
    uint64_t stream;
} soup;

// Off the axes, and to four decimals, T-junctions open into cracks.
static lp_vec3 turn(int faults, lp_vec3 p)
{
    return faults & TURNED ? (lp_vec3){ 0.8 * p.x + 0.6 * p.z, p.y, 0.8 * p.z - 0.6 * p.x } : p;
}

static void put_quad(soup *s, lp_vec3 corner, lp_vec3 u, lp_vec3 v)
{
    for (int k = 0; k < 4; k++) {
        lp_vec3 p = turn(s->faults, lp_along3(lp_along3(corner, u, k == 1 || k == 2), v, k >= 2));
        (void)fprintf(s->file, "v %.4f %.4f %.4f\n", p.x, p.y, p.z);
    }
    (void)fputs(s->faults & FLIPPED && draw(&s->stream, 0, 1) < 0.5 ? "f -1 -2 -3 -4\n" : "f -4 -3 -2 -1\n",
                s->file);
    // Again backward, again with the other diagonal, and with no area.
    if (s->faults & REPEATED)
        (void)fputs(draw(&s->stream, 0, 1) < 0.7 ? "f -4 -1 -2 -3\nf -1 -1 -2\n" : "f -3 -2 -1 -4\n", s->file);
}

static void put_face(soup *s, const char *material, lp_vec3 corner, lp_vec3 u, lp_vec3 v)
{
    int rows = s->faults & FINE ? (int)ceil(lp_length3(v) / 0.04) : s->faults & SPLIT ? 3 : 1;
    (void)fprintf(s->file, "usemtl %s\n", material);
    for (int row = 0; row < rows; row++) {
        int columns = s->faults & FINE    ? (int)ceil(lp_length3(u) / 0.04)
                      : s->faults & SPLIT ? (int)draw(&s->stream, 1, 8)
                                          : 1;
        for (int i = 0; i < columns; i++)
            put_quad(s, lp_along3(lp_along3(corner, u, (double)i / columns), v, (double)row / rows),
                     lp_scale3(u, 1.0 / columns), lp_scale3(v, 1.0 / rows));
    }
}

// Wound outward, or with a negative size inward.
static void put_box(soup *s, lp_vec3 a, lp_vec3 size, const char *bottom, const char *top)
{
    lp_vec3 x = { size.x, 0, 0 }, y = { 0, size.y, 0 }, z = { 0, 0, size.z };
    put_face(s, bottom, a, x, z);
    put_face(s, top, lp_add3(a, y), z, x);
    put_face(s, "wall", a, y, x);
    put_face(s, "wall", lp_add3(a, z), x, y);
    put_face(s, "wall", a, z, y);
    put_face(s, "wall", lp_add3(a, x), y, z);
}

// The floor and the ceiling run on under the wall and through the column.
static void write_rooms(int faults)
{
    soup s = { fopen("rooms.obj", "w"), faults, 0, 1 };
    put_box(&s, (lp_vec3){ 8, 2.5, 4 }, (lp_vec3){ -8, -2.5, -4 }, "ceiling", "floor");
    put_face(&s, "wall", (lp_vec3){ 4, -0.1, -0.1 }, (lp_vec3){ 0, 0, 4.2 }, (lp_vec3){ 0, 2.7, 0 });
    put_box(&s, (lp_vec3){ 1, 0.7, 1 }, (lp_vec3){ 1, 0.05, 1 }, "wall", "wall");
    put_box(&s, (lp_vec3){ 3, -0.2, 3 }, (lp_vec3){ 0.4, 2.9, 0.4 }, "wall", "wall");
    for (int i = 0; faults & SITE && i < 2; i++)
        put_face(&s, "floor", (lp_vec3){ -20, -0.3 - i, -900 }, (lp_vec3){ 0, 0, 1000 }, (lp_vec3){ 1000, 0, 0 });
    assert_int_equal(fclose(s.file), 0);
}

// Seven in the lit room, two in the dark one, one in the table and one in the column.
static const lp_sensor sensors[] = {
    { { 1.5, 0.8, 1.5 }, { 0, 1, 0 } },  { { 1.5, 0.3, 1.5 }, { 0, 1, 0 } }, { { 3.9, 0.2, 2 }, { 0, -1, 0 } },
    { { 3.6, 0, 3.6 }, { 0, 1, 0 } },    { { 3, 1, 1 }, { 0, -1, 0 } },      { { 2, 1.5, 3 }, { 1, 0, 0 } },
    { { 0.5, 2, 0.5 }, { 0, 1, 0 } },    { { 4.05, 0.6, 2 }, { 0, -1, 0 } }, { { 6, 1, 2 }, { -1, 0, 0 } },
    { { 1.5, 0.72, 1.5 }, { 0, 1, 0 } }, { { 3.2, 1, 3.2 }, { 0, 1, 0 } },
};
enum { SENSORS = LP_COUNT(sensors) };

static lp_lux_summary solve(home h, double error, lp_reading *readings)
{
    lp_lux_options options = at_error(error);
    lp_lux_summary summary;
    OK(lp_lux_at(h.plan, sensors, SENSORS, &options, readings, &summary, &last_error));
    close_home(h);
    return summary;
}

TEST(soup_gives_what_the_plan_does)
{
    const int kinds[] = { 0, FLIPPED, REPEATED, SPLIT | TURNED, FINE, SITE, FLIPPED | REPEATED | SPLIT | TURNED };
    lp_reading expected[SENSORS], readings[SENSORS];
    solve(open_json("{'lumenplan': 1, " PLAN ", " LAMPS "}"), 0.002, expected);
    for (int k = 0; k < LP_COUNT(kinds); k++) {
        write_rooms(kinds[k]);
        solve(open_json("{'lumenplan': 1, 'meshes': [{'file': 'rooms.obj', 'rotation': %.12f}], " LAMPS "}",
                        kinds[k] & TURNED ? -atan2(3, 4) / LP_DEGREE : 0),
              0.004, readings);
        for (int i = 0; i < SENSORS; i++) {
            CLOSE(readings[i].lux, expected[i].lux, 0.015);
            assert_int_equal(readings[i].in_solid, i >= 9);
        }
    }
}

TEST(a_wide_site_adds_no_work)
{
    lp_reading alone[SENSORS], readings[SENSORS];
    lp_lux_summary work[4];
    for (int i = 0; i < 2; i++) {
        write_rooms(i * SITE);
        work[i] = solve(open_json("{'lumenplan': 1, 'meshes': [{'file': 'rooms.obj'}], " LAMPS "}"), 0.01,
                        i ? readings : alone);
    }
    write_file("plan.json", "{'lumenplan': 1, " PLAN ", " LAMPS "}");
    work[2] = solve(open_file("plan.json"), 0.01, readings);
    work[3] = solve(open_json("{'lumenplan': 1, 'import': 'plan.json', 'levels': [{'id': 'site', 'elevation': -3, "
                              "'rooms': [{'outline': [[-20, -900], [980, -900], [980, 100], [-20, 100]]}]}]}"),
                    0.01, readings);
    for (int i = 0; i < SENSORS; i++) CLOSE(readings[i].lux, alone[i].lux, 0.04);
    for (int i = 0; i < 4; i += 2)
        assert_true(work[i + 1].light_paths + work[i + 1].gather_rays <
                    2 * (work[i].light_paths + work[i].gather_rays));
}

// A box with no bottom, smaller than a patch, stands on the plan's floor over a lamp.
TEST(a_mesh_shades_a_plan)
{
    soup s = { fopen("box.obj", "w"), 0, 0, 1 };
    put_box(&s, (lp_vec3){ 0, -0.1, 0 }, (lp_vec3){ 0.2, 0.3, 0.2 }, "wall", "wall");
    assert_int_equal(fclose(s.file), 0);
    lp_reading readings[SENSORS];
    solve(open_json("{'lumenplan': 1, " PLAN ", 'meshes': [{'file': 'box.obj', 'position': [2.9, 0, 0.9]}], "
                    "'lights': [{'kind': 'rect', 'position': [3, 0.1, 1], 'half_width': 0.05, 'half_height': "
                    "0.05, 'two_sided': true}]}"),
          0.02, readings);
    for (int i = 0; i < SENSORS; i++) NEAR(readings[i].lux, 0, 0);
    CONTAINS(told, "shut in by a mesh");
}

static void check_size(home h, int triangles, lp_vec3 min, lp_vec3 max)
{
    lp_mesh_figures f = lp_mesh_measure(lp_mesh_get(h.scene, lp_mesh_find(h.scene, "mesh-1")));
    assert_int_equal(f.triangles, triangles);
    NEAR(lp_length3(lp_sub3(f.min, min)) + lp_length3(lp_sub3(f.max, max)), 0, 1e-5);
    close_home(h);
}

// Assimp 5.2 cannot read the binary FBX that it writes itself, so FBX is tried as text.
TEST(every_format_is_read)
{
    const char *const formats[][2] = { { "gltf2", "a.gltf" },  { "glb2", "a.GLB" }, { "fbxa", "a.fbx" },
                                       { "collada", "a.dae" }, { "ply", "a.ply" },  { "plyb", "b.ply" },
                                       { "stl", "a.stl" },     { "stlb", "b.stl" } };
    write_rooms(0);
    const struct aiScene *model = aiImportFile("rooms.obj", aiProcess_Triangulate);
    for (int i = 0; i < LP_COUNT(formats); i++) {
        assert_int_equal(aiExportScene(model, formats[i][0], formats[i][1], 0), aiReturn_SUCCESS);
        check_size(open_json("{'lumenplan': 1, 'meshes': [{'file': '%s', 'units': 'm'}]}", formats[i][1]), 38,
                   (lp_vec3){ 0, -0.2, -0.1 }, (lp_vec3){ 8, 2.7, 4.1 });
    }
    aiReleaseImport(model);
    // This FBX file says that it is in centimetres.
    check_size(open_file("a.fbx"), 38, (lp_vec3){ 0, -0.002, -0.001 }, (lp_vec3){ 0.08, 0.027, 0.041 });
}

TEST(units_and_axes_are_the_file_s_unless_they_are_given)
{
    write_file("a.dae",
               "<?xml version='1.0'?><COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' "
               "version='1.4.1'><asset><unit meter='0.5'/><up_axis>Z_UP</up_axis></asset>"
               "<library_geometries><geometry id='g'><mesh><source id='s'><float_array id='f' count='9'>0 0 0 2 0 "
               "0 0 4 6</float_array><technique_common>"
               "<accessor source='#f' count='3' stride='3'><param name='X' type='float'/><param name='Y' "
               "type='float'/><param name='Z' type='float'/></accessor></technique_common></source>"
               "<vertices id='v'><input semantic='POSITION' source='#s'/></vertices><triangles count='1'><input "
               "semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles>"
               "</mesh></geometry></library_geometries><library_visual_scenes><visual_scene "
               "id='n'><node><translate>2 0 0</translate><instance_geometry url='#g'/></node></visual_scene>"
               "</library_visual_scenes><scene><instance_visual_scene url='#n'/></scene></COLLADA>");
    check_size(open_file("a.dae"), 1, (lp_vec3){ 1, 0, -2 }, (lp_vec3){ 2, 3, 0 });
    check_size(
        open_json("{'lumenplan': 1, 'meshes': [{'file': 'a.dae', 'units': 'Feet', 'up': 'Y', 'scale': 10}]}"), 1,
        (lp_vec3){ 6.096, 0, 0 }, (lp_vec3){ 12.192, 12.192, 18.288 });
    check_size(open_json("{'lumenplan': 1, 'import': 'a.dae', 'meshes': [{'id': 'mesh-1', 'rotation': 90, "
                         "'position': [0, 1, 0]}]}"),
               1, (lp_vec3){ -2, 1, -2 }, (lp_vec3){ 0, 4, -1 });
}

TEST(an_obj_file_as_people_save_it_keeps_every_vertex)
{
    write_file("a.obj",
               "\xef\xbb\xbfv 9 0 0 # 1 of 4\r\n\r\n  v .5 0 -.5\r\n\tv\t0 1,5 +0\r\nv 0 0 5\r\n f 1 2 3");
    check_size(open_file("a.obj"), 1, (lp_vec3){ 0, 0, -0.5 }, (lp_vec3){ 9, 1.5, 0 });
}

TEST(materials_go_by_name_and_then_by_their_own_colour)
{
    write_file(
        "a.mtl",
        "\xef\xbb\xbfnewmtl paint\nKd .3 .3 .3\nKe 1 1 1\nnewmtl Oak\nKd 0.9 0 0\nnewmtl pane\nd 0.25\nnewmtl "
        "floor\nKd 0 0.5 0\nnewmtl photo\nKd 1 1 1\nmap_Kd http://example.invalid/a.png\n");
    write_file("a.obj",
               "mtllib a.mtl\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nusemtl Oak\r\nf 1 2 3\r\nusemtl paint\r\nf 1 2 "
               "3\r\nusemtl pane\r\nf 1 2 3\r\nusemtl floor\r\nf 1 2 3\r\nusemtl photo\r\nf 1 2 3\r\nl 1 "
               "2\r\nusemtl lost\r\nf 1 2 3\r\n");
    home h = open_json(
        "{'lumenplan': 1, 'materials': {'oak': {'reflectance': 0.4}}, 'meshes': [{'id': 'm', 'file': 'a.obj'}]}");
    const lp_mesh_def *mesh = lp_mesh_get(h.scene, lp_mesh_find(h.scene, "m"));
    const double expected[] = { 0.3, 0.4, 0.75, 0.3576, 0.5, 0.5 };
    assert_int_equal(mesh->parts.count, 6);
    for (int i = 0; i < 6; i++) {
        lp_material_def finish = lp_mesh_part_finish(h.scene, mesh, &mesh->parts.parts[i]);
        NEAR(i == 2 ? finish.transmittance : finish.reflectance, expected[i], 1e-6);
    }
    lp_scene_assumptions(h.scene, &telling);
    CONTAINS(told, "the glow of materials in a.obj (add lights in their place): paint");
    CONTAINS(told, "the textures of a.obj");
    CONTAINS(told, "that a.obj is in metres and has +Y up");
    CONTAINS(told, "that have no colour: photo, lost");
    close_home(h);
}

// One triangle, far off; a point used twice; a spot that looks down; and a sun.
#define GLTF                                                                                                      \
    "{'asset': {'version': '2.0'}, 'extensionsUsed': ['KHR_lights_punctual'], 'extensions': "                     \
    "{'KHR_lights_punctual': {'lights': ["                                                                        \
    "{'type': 'point', 'intensity': 100, 'color': [1, 0.5, 0]}, {'type': 'spot', 'intensity': 900, 'spot': "      \
    "{'innerConeAngle': 0.2, 'outerConeAngle': 0.6}}, {'type': 'directional'}]}}, "                               \
    "'scene': 0, 'scenes': [{'nodes': [0, 4]}], 'nodes': [{'translation': [0, 3, 0], 'children': [1, 2, 3, 5]}, " \
    "{'name': 'bulb', 'translation': [100, 0, 0], 'extensions': {'KHR_lights_punctual': {'light': 0}}}, "         \
    "{'name': 'bulb', 'translation': [200, 0, 0], 'extensions': {'KHR_lights_punctual': {'light': 0}}}, "         \
    "{'name': 'spot', 'rotation': [-0.70710678, 0, 0, 0.70710678], 'extensions': {'KHR_lights_punctual': "        \
    "{'light': 1}}}, {'mesh': 0, 'translation': [0, -50, 50]}, "                                                  \
    "{'name': 'sun', 'extensions': {'KHR_lights_punctual': {'light': 2}}}], 'meshes': [{'primitives': "           \
    "[{'attributes': {'POSITION': 0}}]}], "                                                                       \
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3', 'min': [0, 0, 0], "       \
    "'max': [1, 1, 0]}], 'bufferViews': [{'buffer': 0, 'byteLength': 36}], "                                      \
    "'buffers': [{'byteLength': 36, 'uri': "                                                                      \
    "'data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}]}"

TEST(gltf_lights_come_in_candela_and_survive_saving_elsewhere)
{
    assert_true(mkdir("in", 0777) == 0 && mkdir("out", 0777) == 0);
    write_file("in/a.gltf", GLTF);
    write_file("in/a.ies", "TILT=NONE\n1 1 1 2 1 1 2 0 0 0 1 1 1 0 90 0 1 1\n");
    write_file("in/a.json",
               "{'lumenplan': 1, 'meshes': [{'file': 'a.gltf', 'position': [5, 0, 0]}], 'lights': [{'id': "
               "'bulb-2', 'brightness': 0.5}, {'position': [0, -99, 0], 'profile': 'a.ies'}]}");
    home h = open_file("in/a.json");
    CONTAINS(told, "are neither points nor spots: sun");
    OK(lp_scene_save(h.scene, "out/a.json", &last_error));
    close_home(h);
    h = open_file("out/a.json");
    lp_bytes bytes;
    OK(lp_scene_json(h.scene, "out/b.json", &bytes, &last_error));
    CONTAINS(bytes.data, "\"file\": \"../in/a.gltf\"");
    CONTAINS(bytes.data, "\"profile\": \"../in/a.ies\"");
    assert_int_equal(count_of(bytes.data, "\"kind\""), 4);
    lp_bytes_free(&bytes);
    CLOSE(lux_up(h, 105, 1, 0), 100 * (0.2126 + 0.7152 / 2) / 4, 0.001);
    CLOSE(lux_up(h, 205, 1, 0), 50 * (0.2126 + 0.7152 / 2) / 4, 0.001);
    CLOSE(lux_up(h, 5, 0, 0), 100, 0.001);
    CLOSE(lux_up(h, 5 + 3 * tan(0.4), 0, 0),
          100 * pow(cos(0.4), 3) * pow((cos(0.4) - cos(0.6)) / (cos(0.2) - cos(0.6)), 2), 0.002);
    close_home(h);
}

TEST(zones_are_measured_and_mapped_in_a_mesh)
{
    write_rooms(0);
    home h = open_json("{'lumenplan': 1, 'meshes': [{'file': 'rooms.obj'}], 'levels': [{'id': 'L', 'zones': "
                       "[{'outline': [[0, 0], [4, 0], [4, 4], [0, 4]]}, "
                       "{'outline': [[4, 0], [8, 0], [8, 4], [4, 4]]}]}], " LAMPS "}");
    lp_lux_options options = at_error(0.05);
    lp_work_plane plane = lp_work_plane_defaults();
    lp_lux_table rows;
    lp_lux_map *map;
    plane.level = lp_level_find(h.scene, "L");
    OK(lp_lux_by_room(h.plan, &plane, &options, &rows, &last_error));
    OK(lp_lux_map_create(h.plan, &plane, &options, &map, &last_error));
    lp_lux_map_caption(map, h.scene, &rows);
    // The column takes one point of the first.
    assert_true(rows.rows[0].points == 63 && rows.rows[0].min > 20 && rows.rows[1].points == 64 &&
                rows.rows[1].max == 0);
    assert_true(map->count == 2 && map->grids[0].caption == rows.rows[0].mean);
    lp_lux_map_destroy(map);
    lp_lux_table_free(&rows);
    close_home(h);
}

TEST(a_bad_mesh_is_named)
{
    static const char *const cases[][3] = {
        { "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "meshes[0]: a.obj: it cannot be read as a mesh" },
        { "a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n# no faces\n", "a.obj: it has no faces" },
        { "a.obj", "v 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3\n", "a.obj: line 2: this is no vertex" },
        { "a.obj", "v 0 0 0\nv 1 0\nv 0 1 0\nv 1 1 1\nf 1 2 3\n", "a.obj: line 2: this is no vertex" },
        { "a.obj", "v 0 0 0\nv 1e99 0 0\nv 0 1 0\nf 1 2 3\n", "not finite" },
        { "a.ply",
          "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement "
          "face 2\n"
          "property list uchar int vertex_indices\nend_header\n9 0 0\n1 0 0\n0 1 0\n3 0 1 2\n",
          "a.ply: line 13: the file ends 1 line before" },
        { "a.gltf", "{'asset': {'version': '2.0'", "a.gltf: it cannot be read as a mesh" },
        { "a.ifc", "ISO-10303-21;", "give OBJ, glTF" },
        { "gone.obj", NULL, "meshes[0]: gone.obj: cannot open it" },
        { "file:///a.obj", NULL, "is a URL" },
    };
    for (int i = 0; i < LP_COUNT(cases); i++) {
        lp_scene *scene;
        if (cases[i][1]) write_file(cases[i][0], "%s", cases[i][1]);
        write_file("bad.json", "{'lumenplan': 1, 'meshes': [{'file': '%s'}]}", cases[i][0]);
        assert_int_not_equal(try_load("bad.json", &scene), LP_OK);
        CONTAINS(last_error.text, cases[i][2]);
    }
}

int main(void)
{
    return RUN(CASE(soup_gives_what_the_plan_does), CASE(a_wide_site_adds_no_work), CASE(a_mesh_shades_a_plan),
               CASE(every_format_is_read), CASE(units_and_axes_are_the_file_s_unless_they_are_given),
               CASE(an_obj_file_as_people_save_it_keeps_every_vertex),
               CASE(materials_go_by_name_and_then_by_their_own_colour),
               CASE(gltf_lights_come_in_candela_and_survive_saving_elsewhere),
               CASE(zones_are_measured_and_mapped_in_a_mesh), CASE(a_bad_mesh_is_named));
}
