// Real maps, against recorded answers and the games' own walk.
#include "base/hash.h"
#include "support/support.h"
#include "support/tree_walk.h"

#include <unistd.h>

enum {
    STABLE = 5,
    AT_FACE,
    AT_Z,
    AT_A,
    POINT_STATUS = 14,
    POINT_FACE,
    POINT_Z,
    POINT_A,
    DECOUPLED_A = 31,
    COLUMNS = 37
};

static const char *path_of(const char *name, const char *ending)
{
    static char path[1024];
    (void)snprintf(path, sizeof path, CASES_DIR "/bsp/%s.%s", name, ending);
    return path;
}

static lp_world *open_map(const char *name)
{
    lp_world *world;
    OK(lp_world_load(path_of(name, "bsp"), NULL, &world, &last_error));
    return world;
}

typedef struct row {
    char line[1024], *words[COLUMNS];
    double values[COLUMNS];
    int count;
} row;

// The first is the header.
static bool read_row(FILE *file, row *r)
{
    if (!fgets(r->line, sizeof r->line, file)) return false;
    r->count = 0;
    for (char *word = strtok(r->line, "\t\n"); word && r->count < COLUMNS; word = strtok(NULL, "\t\n")) {
        r->words[r->count] = word;
        r->values[r->count++] = strtod(word, NULL);
    }
    return true;
}

static void read_tables(lp_style tables[2][256])
{
    FILE *file = fopen(path_of("styles", "tsv"), "r");
    row r = { .count = 0 };
    assert_true(file && read_row(file, &r));
    for (int i = 0; i < 512; i++) tables[i / 256][i % 256] = (lp_style){ 256, 1, 1, 1 };
    while (read_row(file, &r))
        for (int k = 0; k < 2; k++) tables[k][(int)r.values[0]].scale = (float)r.values[1 + k];
    (void)fclose(file);
}

static void check_light(lp_light_sample s, const double *expected)
{
    NEAR(s.r, expected[0], 0.01);
    NEAR(s.g, expected[1], 0.01);
    NEAR(s.b, expected[2], 0.01);
}

static void check_row(const lp_world *world, const row *r, int table, lp_styles styles)
{
    const double *v = r->values;
    const lp_vec3 p = { v[2], v[3], v[4] };
    lp_light_sample at = lp_world_at(world, p, LP_UNSET, styles),
                    point = lp_world_point(world, p, LP_UNSET, styles);
    assert_int_equal(at.face, (int)v[AT_FACE]);
    assert_int_equal(at.found == LP_FOUND_NOTHING, v[AT_FACE] < 0);
    check_light(at, v + AT_A + 3 * table);
    if (at.face >= 0) {
        NEAR(p.z - at.drop, v[AT_Z], 0.01);
        check_light(lp_world_on_face(world, at.face, (lp_vec3){ p.x, p.y, p.z - at.drop }, styles),
                    v + AT_A + 3 * table);
    }
    assert_int_equal(point.face, (int)v[POINT_FACE]);
    assert_string_equal(point.found == LP_FOUND_LIT     ? "lit"
                        : point.found == LP_FOUND_UNLIT ? "unlit"
                                                        : "miss",
                        r->words[POINT_STATUS]);
    check_light(point, v + POINT_A + 3 * table);
    if (r->count == COLUMNS) check_light(lp_world_smooth(world, p, LP_UNSET, styles), v + DECOUPLED_A + 3 * table);
}

TEST(every_stable_point_has_its_recorded_light)
{
    lp_style tables[2][256];
    read_tables(tables);
    int checked = 0, decoupled = 0;
    for (int map = 0; map < MAP_COUNT; map++) {
        lp_world *world = open_map(map_names[map]);
        FILE *file = fopen(path_of(map_names[map], "oracle.tsv"), "r");
        row r = { .count = 0 };
        assert_true(file && read_row(file, &r));
        while (read_row(file, &r)) {
            if (r.values[STABLE] == 0) continue;
            for (int table = 0; table < 2; table++) check_row(world, &r, table, (lp_styles){ tables[table], 256 });
            checked++;
            decoupled += r.count == COLUMNS;
        }
        (void)fclose(file);
        lp_world_destroy(world);
    }
    assert_true(checked == 2178 && decoupled > 190);
}

TEST(the_styles_at_a_time_are_the_recorded_ones)
{
    lp_style tables[2][256], found[12];
    read_tables(tables);
    lp_world *world = open_map("id_e1m1");
    lp_world_animate(world, 1.35, found, 12);
    assert_memory_equal(found, tables[1], sizeof found);
    assert_int_equal(lp_world_describe(world)->switch_count, 5);
    lp_world_destroy(world);
}

// Things in games stand at whole numbers, right on the tree's planes. There the walk's own rounding may decide.
TEST(a_walk_down_the_tree_finds_the_same_face)
{
    enum { TRIES = 40000 };
    float scales[256] = { 0 };
    uint64_t stream = 1;
    for (int map = 0; map < MAP_COUNT; map++) {
        lp_world *world = open_map(map_names[map]);
        tree *t = open_tree(path_of(map_names[map], "bsp"));
        int differ[2] = { 0 };
        for (int i = 0; i < 2 * TRIES; i++) {
            lp_vec3 p = open_place(
                t, (uint32_t)lp_random_bits(&stream),
                (lp_vec3){ draw(&stream, -0.5, 1.5), draw(&stream, -0.5, 1.5), draw(&stream, -0.5, 1.5) });
            if (i % 2) p = (lp_vec3){ round(p.x), round(p.y), round(p.z) };
            double reach = i % 3 ? 8192 : 64;
            differ[i % 2] +=
                lp_world_point(world, p, reach, (lp_styles){ 0 }).face != walk_down(t, p, reach, scales).face;
        }
        assert_true(differ[0] == 0 && differ[1] < TRIES / 1000);
        close_tree(t);
        lp_world_destroy(world);
    }
}

int main(void)
{
    if (access(CASES_DIR "/bsp", R_OK) == 0)
        return RUN(CASE(every_stable_point_has_its_recorded_light),
                   CASE(the_styles_at_a_time_are_the_recorded_ones),
                   CASE(a_walk_down_the_tree_finds_the_same_face));
    puts("Skipped: " CASES_DIR " is not there.");
    return 77;
}
