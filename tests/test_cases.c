// Other people's plans, maps and luminaires, against the answers of houseplan-card, CGAL and Radiance. Skipped
// where they are not present.
#include "base/color.h"
#include "formats/json.h"
#include "light/glow.h"
#include "support/map_file.h"
#include "support/solving.h"

#include <glob.h>
#include <unistd.h>

static double number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static void check_lamp(home h, const json_t *lamp, double *worst)
{
    const lp_light_def *light = lp_light_get(h.scene, lp_light_find(h.scene, lp_json_text(lamp, "id")));
    const lp_region *region = region_of(h, lp_json_text(lamp, "id"));
    NEAR(light->position.x, number(lamp, "x"), 1e-6);
    NEAR(light->position.z, number(lamp, "y"), 1e-6);
    NEAR(light->glow_radius, number(lamp, "radius"), 1e-9);
    assert_int_equal(light->on, json_is_true(json_object_get(lamp, "on")));
    assert_int_equal(region->in_wall, !lp_json_says(lamp, "status", "ok"));
    CLOSE(region->area, number(lamp, "fan_area_fine"), 0.0015);
    if (!region->in_wall) *worst = lp_max(*worst, fabs(region->area / number(lamp, "fan_area_fine") - 1));

    const lp_settings *settings = lp_settings_get(h.scene);
    lp_color color, own = light->kelvin > 0 ? lp_kelvin_color(light->kelvin) : light->color;
    if (!light->on) return;
    assert_true(lp_color_parse(lp_json_text(lamp, "color"), &color));
    assert_int_equal(own == LP_NO_COLOR ? settings->plan.glow_color : own, color);
    NEAR(lp_glow_alpha(settings->plan.glow_alpha, light->brightness), number(lamp, "alpha"), 1e-5);
}

TEST(every_houseplan_lamp_matches_the_card)
{
    glob_t found;
    int lamps = 0;
    double worst = 0;
    assert_int_equal(glob(CASES_DIR "/houseplan/*.oracle.json", 0, NULL, &found), 0);
    for (size_t f = 0; f < found.gl_pathc; f++) {
        char path[1024];
        int stem = (int)(strlen(found.gl_pathv[f]) - strlen(".oracle.json"));
        (void)snprintf(path, sizeof path, "%.*s.json", stem, found.gl_pathv[f]);
        home h = open_file(path);
        (void)snprintf(path, sizeof path, "%.*s.states.json", stem, found.gl_pathv[f]);
        if (access(path, R_OK) == 0) OK(lp_states_load(h.scene, path, NULL, &last_error));
        // Through a saved file, so that saving is held to the same answers.
        OK(lp_scene_save(h.scene, "saved.json", &last_error));
        close_home(h);
        h = open_file("saved.json");

        json_t *oracle = json_load_file(found.gl_pathv[f], 0, NULL), *space, *lamp;
        size_t i, k;
        json_array_foreach (json_object_get(oracle, "spaces"), i, space) {
            json_array_foreach (json_object_get(space, "lamps"), k, lamp) {
                check_lamp(h, lamp, &worst);
                lamps++;
            }
        }
        json_decref(oracle);
        close_home(h);
    }
    globfree(&found);
    assert_int_equal(lamps, 373);
    print_message("worst of %d lamps: %.3f%%\n", lamps, 100 * worst);
}

TEST(every_visibility_query_matches_exact_arithmetic)
{
    const char *const names[] = { "plan60", "arena", "aurora" };
    int queries = 0;
    double worst = 0;
    for (int m = 0; m < 3; m++) {
        map_file map;
        assert_true(map_file_read(CASES_DIR, names[m], &map));
        home h = { map_file_scene(&map), NULL };
        OK(lp_plan_create(h.scene, &h.plan, &last_error));
        for (const map_query *q = map.queries; q < map.queries + map.query_count; q++, queries++) {
            double area =
                view_from(h, q->at.x * MAP_UNIT, q->at.z * MAP_UNIT, INFINITY).area / (MAP_UNIT * MAP_UNIT);
            CLOSE(area, q->area, 1e-9);
            worst = lp_max(worst, fabs(area / q->area - 1));
        }
        close_home(h);
        map_file_free(&map);
    }
    assert_int_equal(queries, 900);
    print_message("worst of %d queries: %.2g\n", queries, worst);
}

#define LUX_CASE(building, form)                                                                 \
    CASES_DIR "/lux/" building "-electric." form ".json", CASES_DIR "/lux/" building ".sensors", \
        CASES_DIR "/lux/" building "-electric.tsv"

TEST(the_electric_cases_meet_their_references)
{
    check_case(LUX_CASE("shoebox", "mesh"), 20);
    check_case(LUX_CASE("shoebox", "plan"), 20);
    check_case(LUX_CASE("flat", "mesh"), 20);
    check_case(LUX_CASE("flat", "plan"), 20);
    check_case(LUX_CASE("office", "mesh"), 20);
}

TEST(a_mesh_gives_the_same_bits_at_any_thread_count)
{
    lp_lux_options options = at_error(0.008);
    misfit two = solve_case(LUX_CASE("flat", "mesh"), options);
    options.tasks = lp_threads(1);
    misfit one = solve_case(LUX_CASE("flat", "mesh"), options);
    for (int i = 0; i < one.count; i++) NEAR(one.readings[i].lux, two.readings[i].lux, 0);
}

static double flux_of(const char *path)
{
    home h = open_file(path);
    double lumens = lp_light_lumens(h.scene, lp_light_get(h.scene, lp_light_find(h.scene, "light-1")));
    close_home(h);
    return lumens;
}

TEST(every_maker_s_file_has_its_flux)
{
    FILE *index = fopen(CASES_DIR "/luminaires/index.tsv", "r");
    char line[1024], path[2048];
    int files = 0;
    double worst = 0;
    assert_true(index && fgets(line, sizeof line, index));
    for (; fgets(line, sizeof line, index); files++) {
        const char *field = line;
        for (int k = 0; k < 14; k++) field = strchr(field, '\t') + 1;
        (void)snprintf(path, sizeof path, CASES_DIR "/luminaires/%.*s", (int)strcspn(line, "\t"), line);
        worst = lp_max(worst, fabs(flux_of(path) / strtod(field, NULL) - 1));
    }
    (void)fclose(index);
    print_message("worst of %d IES files: %.4f%%\n", files, 100 * worst);
    assert_true(files == 15 && worst <= 0.005);

    // Each of these states its lamps' flux, and an output ratio of 100%.
    const char *const names[] = { "py_sample_2",   "py_sample_3",   "py_sample_5",  "ugr_sample_01",
                                  "ugr_sample_02", "ugr_sample_03", "ugr_sample_04" };
    const double stated[] = { 4600, 12800, 611.9, 12334, 4997, 357, 2376 };
    for (int i = 0; i < LP_COUNT(names); i++) {
        (void)snprintf(path, sizeof path, CASES_DIR "/luminaires/%s.ldt", names[i]);
        CLOSE(flux_of(path), stated[i], 0.01);
    }
}

int main(void)
{
    if (access(CASES_DIR "/houseplan", R_OK) == 0)
        return RUN(CASE(every_houseplan_lamp_matches_the_card),
                   CASE(every_visibility_query_matches_exact_arithmetic),
                   CASE(the_electric_cases_meet_their_references),
                   CASE(a_mesh_gives_the_same_bits_at_any_thread_count), CASE(every_maker_s_file_has_its_flux));
    puts("Skipped: " CASES_DIR " is not there.");
    return 77;
}
