// Real homes, against Sweet Home 3D's own geometry.
#include "base/polygon.h"
#include "formats/json.h"
#include "support/pictures.h"
#include "support/solving.h"

#include <unistd.h>

static const char *const names[] = { "eteks-studio",      "eteks-roundwall-flat",  "eteks-bowwindow-flat",
                                     "eteks-attic-house", "eteks-mezzanine-house", "freecad-arcs",
                                     "freecad-one-room" };

static const char *path_of(const char *name, const char *ending)
{
    static char path[1024];
    (void)snprintf(path, sizeof path, CASES_DIR "/sh3d/%s.%s", name, ending);
    return path;
}

// Within a millimetre at every corner.
static bool matches(lp_ring ring, const json_t *centimetres)
{
    bool same = (size_t)ring.count == json_array_size(centimetres);
    for (int i = 0; same && i < ring.count; i++) {
        const json_t *p = json_array_get(centimetres, i);
        same = lp_distance(ring.points[i], (lp_vec2){ json_number_value(json_array_get(p, 0)) / 100,
                                                      json_number_value(json_array_get(p, 1)) / 100 }) < 0.001;
    }
    return same;
}

static bool has_piece(const lp_scene *scene, const json_t *piece)
{
    for (lp_mesh_id id = { 0 }; lp_mesh_next(scene, &id);) {
        const lp_mesh_def *mesh = lp_mesh_get(scene, id);
        if (matches(mesh->footprint, json_object_get(piece, "corners")) &&
            fabs(lp_mesh_measure(mesh).min.y -
                 json_number_value(json_object_get(piece, "groundElevation")) / 100) < 0.001)
            return true;
    }
    return false;
}

TEST(walls_pieces_and_rooms_are_where_the_program_has_them)
{
    double walls = 0, good_walls = 0, pieces = 0, good_pieces = 0;
    for (int n = 0; n < LP_COUNT(names); n++) {
        json_t *oracle, *item;
        size_t i;
        OK(lp_json_load(path_of(names[n], "oracle.json"), &(lp_allocator){ 0 }, &oracle, &last_error));
        home h = open_file(path_of(names[n], "sh3d"));
        json_array_foreach (json_object_get(oracle, "walls"), i, item) {
            walls++;
            good_walls += matches(lp_wall_get(h.scene, lp_wall_find(h.scene, lp_json_text(item, "id")))->outline,
                                  json_object_get(item, "outline"));
        }
        json_array_foreach (json_object_get(oracle, "pieces"), i, item) {
            pieces++;
            good_pieces += has_piece(h.scene, item);
        }
        lp_room_id room = { 0 };
        json_array_foreach (json_object_get(oracle, "roomAreasCm2"), i, item) {
            assert_true(lp_room_next(h.scene, &room));
            CLOSE(lp_room_outline_area(lp_room_get(h.scene, room)), json_number_value(item) / 1e4, 0.001);
        }
        json_decref(oracle);
        close_home(h);
    }
    print_message("%.0f of %.0f walls, and %.0f of %.0f pieces\n", good_walls, walls, good_pieces, pieces);
    assert_true(walls > 200 && good_walls >= 0.99 * walls && good_pieces >= 0.99 * pieces);
}

static void set_time(home h, const char *time)
{
    lp_settings settings = *lp_settings_get(h.scene);
    settings.time = time;
    settings.site.latitude = 48;
    settings.site.longitude = 0;
    OK(lp_settings_set(h.scene, &settings, &last_error));
}

static void switch_all(home h, bool on)
{
    for (lp_light_id id = { 0 }; lp_light_next(h.scene, &id);) {
        lp_light_def light = *lp_light_get(h.scene, id);
        light.on = on;
        OK(lp_light_set(h.scene, id, &light, &last_error));
    }
}

static lp_lux_table table_of(home h)
{
    lp_lux_options options = at_error(0.3);
    lp_work_plane plane = lp_work_plane_defaults();
    lp_lux_table table;
    plane.spacing = 1;
    OK(lp_lux_by_room(h.plan, &plane, &options, &table, &last_error));
    return table;
}

static bool has_window_in(const lp_scene *scene, const lp_room_def *room)
{
    for (lp_opening_id id = { 0 }; lp_opening_next(scene, &id);) {
        const lp_opening_def *o = lp_opening_get(scene, id);
        if (o->kind == LP_WINDOW && o->level.slot == room->level.slot &&
            lp_rings_clearance(&room->outline, 1, o->at) > -0.14)
            return true;
    }
    return false;
}

TEST(daylight_gets_in_and_a_moonless_midnight_is_black)
{
    for (int n = 0; n < LP_COUNT(names); n++) {
        home h = open_file(path_of(names[n], "sh3d"));
        switch_all(h, false);
        set_time(h, "2027-03-08T12:00Z");
        lp_lux_table table = table_of(h);
        int lit = 0;
        for (const lp_area_lux *row = table.rows; row < table.rows + table.count; row++) {
            const lp_room_def *room = lp_room_get(h.scene, lp_room_find(h.scene, row->id));
            if (!room->has_ceiling || !room->has_floor || !has_window_in(h.scene, room)) continue;
            assert_true(row->mean > 10);
            lit++;
        }
        assert_true(lit > 0);
        lp_lux_table_free(&table);

        set_time(h, "2027-03-08T00:00Z");
        lp_picture *picture = take_picture(h, small_picture(64, 36));
        for (int i = 0; i < 3 * 64 * 36; i++) assert_true(picture->light[i] == 0 && picture->srgb[i] == 0);
        lp_picture_destroy(picture);
        close_home(h);
    }
}

// Each of these rooms has no window, and only shut doors. Every lamp outside it is on.
TEST(no_lamp_shows_through_a_wall_or_a_shut_door)
{
    static const char *const shut[][2] = { { "eteks-studio", "Bathroom" },
                                           { "eteks-mezzanine-house", "Dressing" } };
    for (int n = 0; n < LP_COUNT(shut); n++) {
        home h = open_file(path_of(shut[n][0], "sh3d"));
        for (lp_opening_id id = { 0 }; lp_opening_next(h.scene, &id);) {
            lp_opening_def opening = *lp_opening_get(h.scene, id);
            opening.open = 0;
            OK(lp_opening_set(h.scene, id, &opening, &last_error));
        }
        lp_picture_options options = small_picture(96, 54);
        options.view = LP_VIEW_EYE;
        while (lp_room_next(h.scene, &options.room) &&
               strcmp(lp_room_get(h.scene, options.room)->name, shut[n][1]) != 0)
            continue;
        const lp_room_def *room = lp_room_get(h.scene, options.room);
        for (lp_light_id id = { 0 }; lp_light_next(h.scene, &id);)
            if (lp_rings_clearance(&room->outline, 1, lp_on_plan(lp_light_get(h.scene, id)->position)) > 0)
                OK(lp_light_remove(h.scene, id, &last_error));
        set_time(h, "2027-03-08T12:00Z");
        lp_picture *picture = take_picture(h, options);
        assert_true(mean_luminance(picture) == 0);
        lp_picture_destroy(picture);
        close_home(h);
    }
}

TEST(a_home_is_saved_whole)
{
    home h = open_file(path_of("freecad-one-room", "sh3d"));
    OK(lp_scene_save(h.scene, "saved.json", &last_error));
    home again = open_file("saved.json");
    lp_picture_options options = small_picture(32, 18);
    options.view = LP_VIEW_EYE;
    lp_picture *before = take_picture(h, options), *after = take_picture(again, options);
    assert_true(mean_luminance(before) > 0);
    assert_memory_equal(before->light, after->light, sizeof(float) * 3 * 32 * 18);
    lp_picture_destroy(before);
    lp_picture_destroy(after);
    close_home(h);
    close_home(again);
}

TEST(the_web_edition_s_models_are_boxes)
{
    home h = open_file(path_of("web-one-room", "sh3x"));
    assert_int_equal(count_of(told, "none is ever followed"), 13);
    close_home(h);
}

int main(void)
{
    if (access(CASES_DIR "/sh3d", R_OK) == 0)
        return RUN(CASE(walls_pieces_and_rooms_are_where_the_program_has_them),
                   CASE(daylight_gets_in_and_a_moonless_midnight_is_black),
                   CASE(no_lamp_shows_through_a_wall_or_a_shut_door), CASE(a_home_is_saved_whole),
                   CASE(the_web_edition_s_models_are_boxes));
    puts("Skipped: " CASES_DIR " is not there.");
    return 77;
}
