// What must hold on any plan.
#include "base/hash.h"
#include "plan/shell.h"
#include "support/random_plan.h"
#include "support/referee.h"

static int scaled(int count)
{
    const char *factor = getenv("LUMENPLAN_TEST_EFFORT");
    return count * (factor ? (int)strtol(factor, NULL, 10) : 1);
}

static placement anywhere(uint64_t seed)
{
    uint64_t stream = seed;
    double far = seed % 2 ? 5e6 : 30;
    return (
        placement){ draw(&stream, 0, 7), seed % 4 < 2, { draw(&stream, -far, far), draw(&stream, -far, far) } };
}

TEST(turning_mirroring_and_moving_change_no_area)
{
    for (int seed = 0; seed < scaled(150); seed++) {
        home a = random_plan(seed, (placement){ 0 }, true), b = random_plan(seed, anywhere(seed), true);
        for (lp_light_id id = { 0 }; lp_light_next(a.scene, &id);) {
            assert_true(lp_plan_region(a.plan, id)->area > 1);
            CLOSE(lp_plan_region(b.plan, id)->area, lp_plan_region(a.plan, id)->area, 1e-3);
        }
        close_home(a);
        close_home(b);
    }
}

// A lamp there shines from a face, which is not quite where it is.
static bool in_or_on_a_wall(home h, double x, double z)
{
    return view_from(h, x, z, 0.001).area < 0.999e-6 * LP_PI || view_from(h, x, z, 1).loop_count > 1;
}

TEST(if_a_sees_b_then_b_sees_a)
{
    int seen = 0;
    for (int seed = 0; seed < scaled(40); seed++) {
        home h = random_plan(seed, (placement){ .angle = seed % 2 * 0.1 }, true);
        uint64_t stream = seed;
        for (int i = 0; i < 300; i++) {
            double x[2], z[2];
            for (int k = 0; k < 2; k++) {
                x[k] = round(draw(&stream, 2, 14) * 1e4) / 1e4;
                z[k] = round(draw(&stream, 2.5, 11) * 1e4) / 1e4;
            }
            if (in_or_on_a_wall(h, x[0], z[0]) || in_or_on_a_wall(h, x[1], z[1])) continue;
            lp_region from_a = view_from(h, x[0], z[0], 8);
            bool a_sees_b = region_holds(&from_a, x[1], z[1]);
            lp_region from_b = view_from(h, x[1], z[1], 8);
            assert_int_equal(a_sees_b, region_holds(&from_b, x[0], z[0]));
            seen += a_sees_b;
        }
        close_home(h);
    }
    assert_true(seen > 500);
}

// Ends on a coarse lattice give every kind of coincidence; ends a few steps apart stress the rounding.
static void scatter_segments(uint64_t seed, lp_segment *segments, int count)
{
    uint64_t stream = seed;
    static const int32_t sizes[][2] = { { 6, 1 }, { 6, 5000000 }, { 40, 1 }, { 1000, 1 }, { 33000000, 1 } };
    const int32_t *size = sizes[seed % 5];
    for (int i = 0; i < count; i++) {
        int32_t n[4];
        for (int k = 0; k < 4; k++) n[k] = size[1] * (int32_t)floor(draw(&stream, -size[0], size[0]));
        segments[i] = (lp_segment){ { n[0], n[1] }, { n[2], n[3] } };
        // A bundle that is almost parallel.
        if (seed % 3 == 0 && i % 4)
            segments[i] = (lp_segment){ { segments[0].a.x + i % 3, segments[0].a.z + i % 5 },
                                        { segments[0].b.x - i % 7, segments[0].b.z + i % 2 } };
    }
}

TEST(the_triangulation_is_sound_and_follows_every_segment)
{
    enum { COUNT = 30 };
    for (int seed = 0; seed < scaled(400); seed++) {
        lp_arena arena = { 0 };
        lp_segment segments[COUNT];
        lp_snapped snapped;
        lp_triangulation t;
        lp_constraints constraints;
        scatter_segments(seed, segments, COUNT);
        OK(lp_snap_round(&arena, segments, COUNT, &snapped, &last_error));
        assert_true(lp_triangulate(&arena, &arena, &snapped, &t, &constraints));
        int64_t area = 0, run[COUNT][2] = { { 0 } };
        for (int32_t e = 0; e < t.edge_count; e++) {
            int64_t twice =
                lp_orient(lp_edge_start(&t, e), lp_edge_end(&t, e), lp_edge_start(&t, lp_previous_edge(e)));
            assert_true(twice > 0);
            area += twice;
            if (t.twin[e] >= 0)
                assert_true(t.twin[t.twin[e]] == e && t.origin[t.twin[e]] == t.origin[lp_next_edge(e)]);
        }
        assert_true(area == 3 * 8 * (int64_t)LP_GRID_LIMIT * LP_GRID_LIMIT);
        LP_EACH (const lp_constraint, c, constraints) {
            lp_point a = lp_edge_start(&t, c->edge), b = lp_edge_end(&t, c->edge);
            lp_segment s = segments[c->segment];
            assert_true(lp_segment_distance2(lp_point_steps(a), lp_point_steps(s.a), lp_point_steps(s.b)) < 0.501);
            run[c->segment][0] += b.x - a.x;
            run[c->segment][1] += b.z - a.z;
        }
        for (int i = 0; i < COUNT; i++)
            assert_true(run[i][0] == segments[i].b.x - segments[i].a.x &&
                        run[i][1] == segments[i].b.z - segments[i].a.z);
        lp_arena_clear(&arena);
    }
}

TEST(areas_agree_with_casting_rays_at_the_walls)
{
    enum { WALLS = 14, RAYS = 40000 };
    for (int seed = 0; seed < scaled(20); seed++) {
        home h = open_level("'rooms': [{'id': 'r', 'outline': [[-20, -20], [20, -20], [20, 20], [-20, 20]]}]", "");
        uint64_t stream = seed;
        lp_wall_def walls[WALLS];
        for (int i = 0; i < WALLS; i++) {
            lp_vec2 middle = { 3 * cos(i + seed), 3 * sin(i + seed) };
            lp_vec2 half = { draw(&stream, -1.9, 1.9), draw(&stream, -1.9, 1.9) };
            walls[i] = (lp_wall_def){ NULL,
                                      lp_level_find(h.scene, "L"),
                                      lp_sub(middle, half),
                                      lp_add(middle, half),
                                      0,
                                      LP_UNSET,
                                      LP_UNSET,
                                      .arc = 0 };
            OK(lp_wall_add(h.scene, &walls[i], NULL, &last_error));
        }
        double radius = draw(&stream, 2, 5), area = 0;
        for (int k = 0; k < RAYS; k++) {
            lp_vec2 ray = { cos(2 * LP_PI * k / RAYS), sin(2 * LP_PI * k / RAYS) };
            double reach = radius;
            for (const lp_wall_def *w = walls; w < walls + WALLS; w++) {
                double distance = lp_cross(w->from, w->to) / lp_cross(ray, lp_sub(w->to, w->from));
                if (distance > 0 && lp_cross(ray, w->from) * lp_cross(ray, w->to) <= 0)
                    reach = lp_min(reach, distance);
            }
            area += reach * reach * LP_PI / RAYS;
        }
        OK(lp_plan_update(h.plan, NULL, &last_error));
        CLOSE(view_from(h, 0, 0, radius).area, area, 5e-4);
        close_home(h);
    }
}

// Each side of a face that looks into the air is part of a closed surface, so around every edge those sides pair
// off, running opposite ways.
TEST(every_edge_of_the_shell_is_closed)
{
    for (int seed = 0; seed < scaled(60); seed++) {
        home h = random_plan(seed, seed % 2 ? anywhere(seed) : (placement){ 0 }, true);
        lp_shell shell;
        OK(lp_shell_build(&shell, h.plan, &last_error));
        uint64_t balance = 0;
        LP_EACH (const lp_face, face, shell.faces) {
            for (int k = 0; k < 3; k++) {
                uint64_t a = face->corners[k], b = face->corners[(k + 1) % 3],
                         forward = lp_hash(0, a << 32 | b) - lp_hash(0, b << 32 | a);
                balance += (face->surfaces[0] >= 0 ? forward : 0) - (face->surfaces[1] >= 0 ? forward : 0);
            }
        }
        assert_true(shell.faces.count > 1000 && balance == 0);
        lp_arena_clear(&shell.arena);
        close_home(h);
    }
}

TEST(no_ray_leaves_a_closed_shell)
{
    for (int seed = 0; seed < scaled(40); seed++) {
        home h = random_plan(seed, seed % 2 ? anywhere(seed) : (placement){ 0 }, false);
        const lp_room_def *shut = lp_room_get(h.scene, lp_room_find(h.scene, "r0"));
        for (lp_light_id id = { 0 }; lp_light_next(h.scene, &id);)
            assert_int_equal(escaping_rays(h, lp_light_get(h.scene, id)->position, 10000, shut), 0);
        close_home(h);
    }
}

TEST(a_shut_room_beside_lit_ones_reads_exactly_zero)
{
    for (int seed = 0; seed < scaled(24); seed++) {
        home h = random_plan(seed, seed % 2 ? anywhere(seed) : (placement){ 0 }, false);
        lp_lux_options options = lp_lux_defaults();
        lp_work_plane plane = lp_work_plane_defaults();
        lp_lux_table table;
        plane.border = 0;
        options.error = 0.05;
        options.tasks = lp_threads(2);
        OK(lp_lux_by_room(h.plan, &plane, &options, &table, &last_error));
        assert_true(table.rows[0].points > 20 && table.rows[1].mean > 5);
        NEAR(table.rows[0].max, 0, 0);
        lp_lux_table_free(&table);
        close_home(h);
    }
}

int main(void)
{
    return RUN(CASE(turning_mirroring_and_moving_change_no_area), CASE(if_a_sees_b_then_b_sees_a),
               CASE(the_triangulation_is_sound_and_follows_every_segment),
               CASE(areas_agree_with_casting_rays_at_the_walls), CASE(every_edge_of_the_shell_is_closed),
               CASE(no_ray_leaves_a_closed_shell), CASE(a_shut_room_beside_lit_ones_reads_exactly_zero));
}
