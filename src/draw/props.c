// Balls, bulbs and panels: instances of one sphere and one square.
#include "draw/renderer.h"
#include "light/map_light.h"
#include "lightmap/world.h"
#include "scene/balls.h"
#include "scene/fitting.h"

// In metres: a panel is drawn this far in front of where it is, clear of a ceiling that it lies in.
#define PROUD 0.002

// A ball shows this share of the luminance that its light would take, which leaves it its colour; and this much
// more of it for each lux around it, so that it still glows by day.
#define BALL_GLOW 0.1F
#define GLOW_BY_DAY 0.5F

enum {
    SEGMENTS = 24,
    RINGS = 16,
    SPHERE_VERTICES = (SEGMENTS + 1) * (RINGS + 1),
    SPHERE_INDICES = 6 * SEGMENTS * RINGS,
    INSTANCE_VECTORS = 7
};

void lp_gl_load_shapes(lp_gl_renderer *r)
{
    lp_float3 vertices[SPHERE_VERTICES + 4][2];
    uint16_t indices[SPHERE_INDICES + 6];
    static const int square[6] = { 0, 1, 3, 0, 3, 2 };
    for (int i = 0; i < SPHERE_VERTICES; i++) {
        const int ring = i / (SEGMENTS + 1);
        const double down = LP_PI * ring / RINGS, round = 2 * LP_PI * (i % (SEGMENTS + 1)) / SEGMENTS;
        vertices[i][0] = vertices[i][1] =
            lp_narrow((lp_vec3){ sin(down) * cos(round), cos(down), sin(down) * sin(round) });
    }
    for (int i = 0; i < SPHERE_INDICES; i++)
        indices[i] = (uint16_t)((i / 6 / SEGMENTS + square[i % 6] / 2) * (SEGMENTS + 1) + i / 6 % SEGMENTS +
                                square[i % 6] % 2);
    for (int k = 0; k < 6; k++) {
        vertices[SPHERE_VERTICES + square[k]][0] =
            (lp_float3){ square[k] & 1 ? 1 : -1, square[k] & 2 ? 1 : -1, 0 };
        vertices[SPHERE_VERTICES + square[k]][1] = (lp_float3){ 0, 0, 1 };
        indices[SPHERE_INDICES + k] = (uint16_t)(SPHERE_VERTICES + square[k]);
    }
    glBindVertexArray(r->shapes = lp_gl_make(&r->objects, GL_VERTEX_ARRAY_BINDING));
    glBindBuffer(GL_ARRAY_BUFFER, lp_gl_make(&r->objects, GL_ARRAY_BUFFER));
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, lp_gl_make(&r->objects, GL_ARRAY_BUFFER));
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    for (GLuint k = 0; k < 2; k++) lp_gl_attribute(k, 3, sizeof *vertices, k * sizeof **vertices);
    for (GLuint k = 0; k < INSTANCE_VECTORS; k++) glVertexAttribDivisor(3 + k, 1);
    r->instances = lp_gl_make(&r->objects, GL_ARRAY_BUFFER);
}

static lp_prop sphere_at(const lp_live *live, lp_vec3 position, double radius)
{
    const float each = (float)radius;
    return (lp_prop){ { { each, 0, 0 }, { 0, each, 0 }, { 0, 0, each } },
                      .position = lp_narrow(lp_sub3(position, live->obstacles.origin)) };
}

// It has the light of the floor under it: by `at` in a map, as the games have it.
static lp_prop prop_of_ball(const lp_live *live, lp_ball_id id)
{
    const lp_ball_def *ball = lp_ball_get(live->scene, id);
    const lp_live_light *light = lp_lights_get(live->lights, lp_live_ball_light(live, id));
    const lp_styles styles = { live->styles, live->world->facts.style_count };
    const lp_light_sample under = (live->world->bake ? lp_world_smooth : lp_world_at)(
        live->world, lp_world_place(live->world, ball->position), LP_UNSET, styles);
    lp_prop prop = sphere_at(live, ball->position, ball->radius);
    prop.albedo = lp_rgb_scale(lp_color_linear(ball->color), 0.8F);
    prop.albedo.r += 1e-6F;
    prop.lux = live->world->bake ? (lp_rgb){ under.r, under.g, under.b }
                                 : (lp_rgb){ lp_map_lux(under.r), lp_map_lux(under.g), lp_map_lux(under.b) };
    const float candela = light ? lp_luminance(lp_ball_candela(&light->ball)) : 0;
    if (candela > 0)
        prop.glow = lp_rgb_scale(prop.albedo, BALL_GLOW * candela / (float)(LP_PI * ball->radius * ball->radius) +
                                                  GLOW_BY_DAY * lp_luminance(prop.lux));
    return prop;
}

// One that is off is a grey fitting, so that it can be found.
static void add_panel(lp_gl_renderer *r, const lp_light_def *lamp, lp_rgb lumens)
{
    const lp_vec3 centre =
        lp_sub3(lp_shell_follow_ceiling(&r->live->shell, lamp->position), r->live->obstacles.origin);
    for (int side = 1; side >= -1; side -= 2) {
        const lp_vec3 normal = lp_scale3(lp_cross3(lamp->right, lamp->up), side);
        const lp_rgb grey = lp_rgb_scale((lp_rgb){ 1, 1, 1 }, (float)(0.5 * r->live->metering.key));
        lp_prop prop = { { lp_narrow(lp_scale3(lamp->right, lamp->half_width)),
                           lp_narrow(lp_scale3(lamp->up, side * lamp->half_height)), lp_narrow(normal) },
                         lp_narrow(lp_along3(centre, normal, side > 0 || lamp->two_sided ? PROUD : -PROUD / 2)),
                         .glow = grey };
        if (side > 0 || lamp->two_sided)
            lp_rgb_add(&prop.glow, lp_rgb_scale(lumens, (float)(1 / (4 * LP_PI * lamp->half_width *
                                                                     lamp->half_height * (1 + lamp->two_sided)))));
        LP_PUSH(&r->arena, &r->props, prop);
    }
}

static void add_bulbs(lp_gl_renderer *r, const lp_light_def *lamp, lp_rgb lumens)
{
    const int count = lamp->kind == LP_STRIP ? 0 : lp_max_int(lamp->bulbs.count, 1);
    const double radius = lp_max(lamp->radius, 0.005);
    for (int i = 0; i < count && lp_luminance(lumens) > 0; i++) {
        lp_prop prop = sphere_at(
            r->live, lamp->bulbs.count ? lp_add3(lamp->position, lamp->bulbs.points[i]) : lamp->position, radius);
        prop.glow = lp_rgb_scale(lumens, (float)(1 / (4 * LP_PI * LP_PI * radius * radius * count)));
        LP_PUSH(&r->arena, &r->props, prop);
    }
}

bool lp_gl_list_props(lp_gl_renderer *r, double cut)
{
    const lp_scene *scene = r->live->scene;
    r->props.count = 0;
    r->arena.failed = false;
    for (lp_ball_id id = { 0 }; lp_ball_next(scene, &id);)
        LP_PUSH(&r->arena, &r->props, prop_of_ball(r->live, id));
    for (int kind = LP_BULB_PROPS; kind < LP_PROP_KINDS; kind++) {
        r->first_prop[kind] = r->props.count;
        LP_EACH_ITEM (const lp_light_def, lamp, scene, LP_LIGHTS) {
            if ((lamp->kind == LP_RECT) != (kind == LP_PANEL_PROPS) || lamp->position.y > cut) continue;
            (kind == LP_PANEL_PROPS ? add_panel : add_bulbs)(
                r, lamp,
                lp_rgb_scale(lp_light_hue(lamp),
                             (float)(lp_light_lumens(scene, lamp) * lp_light_level(scene, lamp))));
        }
    }
    r->first_prop[LP_PROP_KINDS] = r->props.count;
    glBindBuffer(GL_ARRAY_BUFFER, r->instances);
    glBufferData(GL_ARRAY_BUFFER, r->props.count * (GLsizeiptr)sizeof(lp_prop), r->props.items, GL_STREAM_DRAW);
    return !r->arena.failed;
}

void lp_gl_draw_props(const lp_gl_renderer *r, GLuint program, int kind)
{
    const int32_t first = r->first_prop[kind], count = r->first_prop[kind + 1] - first;
    const GLint instanced = glGetUniformLocation(program, "instanced");
    if (count == 0) return;
    glBindVertexArray(r->shapes);
    glBindBuffer(GL_ARRAY_BUFFER, r->instances);
    for (GLuint k = 0; k < INSTANCE_VECTORS; k++)
        lp_gl_attribute(3 + k, 3, sizeof(lp_prop), first * sizeof(lp_prop) + k * sizeof(lp_float3));
    glUniform1i(instanced, 1);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_BACK);
    glFrontFace(GL_CCW);
    glDrawElementsInstanced(GL_TRIANGLES, kind == LP_PANEL_PROPS ? 6 : SPHERE_INDICES, GL_UNSIGNED_SHORT,
                            lp_gl_offset(kind == LP_PANEL_PROPS ? sizeof(uint16_t) * SPHERE_INDICES : 0), count);
    glDisable(GL_CULL_FACE);
    glUniform1i(instanced, 0);
}
