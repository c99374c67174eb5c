// The whole renderer, on a bake.
#include "base/color.h"
#include "draw/host.h"
#include "support/baking.h"

#include <GLES3/gl3.h>

#define ROOMS                                                                                                   \
    "'levels': [{'id': 'g', 'height': 2.5, 'rooms': [{'id': 'a', 'outline': [[0, 0], [4, 0], [4, 3], [0, 3]]}," \
    "{'id': 'b', 'outline': [[4.02, 0], [7, 0], [7, 3], [4.02, 3]]}]}]"
#define PANEL "'kind': 'rect', 'right': [1, 0, 0], 'up': [0, 0, 1], 'half_width': 0.3, 'half_height': 0.3"

typedef struct shown {
    home home;
    lp_world *world;
    lp_live *live;
    lp_gl_renderer *renderer;
} shown;

static shown show(home h)
{
    shown s = { h, NULL, NULL, NULL };
    open_context();
    OK(lp_bake(h.plan, &(lp_bake_options){ 0.1, at_error(0.02), true }, &s.world, NULL, &last_error));
    OK(lp_live_create(h.scene, s.world, NULL, &s.live, &last_error));
    OK(lp_gl_renderer_create(s.live, &s.renderer, &last_error));
    return s;
}

static void put_away(shown s)
{
    lp_gl_renderer_destroy(s.renderer);
    lp_live_destroy(s.live);
    lp_world_destroy(s.world);
    close_home(s.home);
}

// Seen from the side, past any ball that is over it.
static double on_screen(const shown *s, double x, double z)
{
    const lp_gl_frame frame = {
        { { x, 0.3, z + 0.4 }, { x, 0, z }, { 0, 1, 0 }, 60, SIDE, SIDE }, LP_GL_LUX, LP_UNSET, LP_UNSET
    };
    double lux = -1;
    float pixel = 0;
    OK(lp_live_sync(s->live, 0, &last_error));
    for (bool settled = false; !settled;) OK(lp_gl_render(s->renderer, &frame, &settled, &last_error));
    glReadPixels(SIDE / 2, SIDE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    OK(lp_gl_measure(s->renderer, &frame, SIDE / 2.0, SIDE / 2.0, &lux, &last_error));
    assert_int_equal(glGetError(), GL_NO_ERROR);
    NEAR(pixel, lux, 0.02 * lux + 0.01);
    return lux;
}

static double solved(const shown *s, double x, double z)
{
    OK(lp_plan_update(s->home.plan, NULL, &last_error));
    return lux_up(s->home, x, 0.001, z);
}

TEST(a_lamp_that_stays_put_has_all_its_bounces_however_it_is_dimmed)
{
    const shown s = show(open_json("{'lumenplan': 1, " ROOMS
                                   ", 'lights': [{'id': 'a', 'position': [2, 2.2, 1.5], 'kelvin': 2700}]}"));
    const lp_light_id id = lp_light_find(s.home.scene, "a");
    lp_light_def lamp = *lp_light_get(s.home.scene, id);
    CLOSE(on_screen(&s, 1, 1), solved(&s, 1, 1), 0.04);
    lamp.brightness = 0.3;
    lamp.kelvin = 6000;
    OK(lp_light_set(s.home.scene, id, &lamp, &last_error));
    CLOSE(on_screen(&s, 1, 1), solved(&s, 1, 1), 0.04);
    assert_int_equal(lp_lights_count(lp_live_lights(s.live)), 0);
    NEAR(on_screen(&s, 4.3, 1), 0, 1e-3);
    put_away(s);
}

TEST(a_panel_that_is_moved_is_shaded_live_and_a_thin_wall_stops_it)
{
    const shown s = show(open_json("{'lumenplan': 1, " BLACK ", " ROOMS
                                   ", 'lights': [{'id': 'a', 'position': [1, 2.5, 1], " PANEL "}]}"));
    const lp_light_id id = lp_light_find(s.home.scene, "a");
    lp_light_def lamp = *lp_light_get(s.home.scene, id);
    lamp.position.x = 3.6;
    OK(lp_light_set(s.home.scene, id, &lamp, &last_error));
    for (int i = 0; i < 5; i++) CLOSE(on_screen(&s, 3.9 - 0.8 * i, 2), solved(&s, 3.9 - 0.8 * i, 2), 0.02);
    for (int i = 0; i < 5; i++) NEAR(on_screen(&s, 4.03 + 0.05 * i * i, 1), 0, 1e-3);
    assert_int_equal(lp_lights_count(lp_live_lights(s.live)), 1);

    lp_ball_def ball = lp_ball_defaults();
    ball.id = "shade";
    ball.position = (lp_vec3){ 3.6, 0.5, 1 };
    ball.radius = 0.3;
    ball.light.enabled = false;
    lp_ball_id added;
    OK(lp_ball_add(s.home.scene, &ball, &added, &last_error));
    NEAR(on_screen(&s, 3.6, 1), 0, 1e-3);
    OK(lp_live_remove_ball(s.live, added, &last_error));
    CLOSE(on_screen(&s, 3.6, 1), solved(&s, 3.6, 1), 0.02);
    put_away(s);
}

TEST(a_ball_lights_the_floor_under_it)
{
    const shown s =
        show(open_json("{'lumenplan': 1, " ROOMS ", 'balls': [{'id': 'a', 'position': [3.5, 0.5, 1]}]}"));
    const lp_ball_light light = lp_ball_defaults().light;
    const lp_vec3 sum = lp_add3(light.ambient, light.diffuse);
    CLOSE(on_screen(&s, 3.5, 1),
          lp_luminance((lp_rgb){ (float)sum.x, (float)sum.y, (float)sum.z }) /
              (light.constant + 50 * light.linear + 2500 * light.quadratic),
          0.01);
    NEAR(on_screen(&s, 4.1, 1), 0, 1e-3);
    put_away(s);
}

TEST(the_sun_does_not_get_in_where_thin_walls_meet)
{
    const shown s =
        show(open_json("{'lumenplan': 1, 'sky': {'sun_azimuth': 200, 'sun_elevation': 35}, " ROOMS "}"));
    static float pixels[SIDE * SIDE];
    for (int i = 0; i < 8; i++) {
        const lp_vec3 corner = { i & 1 ? 4 : 0, i & 2 ? 2.5 : 0, i & 4 ? 3 : 0 }, middle = { 2, 1.25, 1.5 };
        const lp_gl_frame frame = {
            { lp_along3(corner, lp_sub3(middle, corner), 0.15), corner, { 0, 1, 0 }, 90, SIDE, SIDE },
            LP_GL_LUX,
            LP_UNSET,
            LP_UNSET
        };
        OK(lp_gl_render(s.renderer, &frame, NULL, &last_error));
        glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        int lit = 0;
        for (int k = 0; k < SIDE * SIDE; k++) lit += pixels[k] > 1;
        // A pixel may slip between two triangles.
        assert_in_range(lit, 0, 2);
    }
    put_away(s);
}

int main(void)
{
    return RUN(CASE(a_lamp_that_stays_put_has_all_its_bounces_however_it_is_dimmed),
               CASE(a_panel_that_is_moved_is_shaded_live_and_a_thin_wall_stops_it),
               CASE(a_ball_lights_the_floor_under_it), CASE(the_sun_does_not_get_in_where_thin_walls_meet));
}
