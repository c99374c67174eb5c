// Paths go forward from the lamps, and every vertex is joined to every sensor. That is unbiased, and unlike a
// backward tracer it has no trouble with a narrow beam on a ceiling.
#include "support/referee.h"

#include "light/profile.h"
#include "plan/loops.h"
#include "scene/fitting.h"
#include "solve/embree.h"
#include "solve/picture/blocks.h"
#include "solve/tracer.h"
#include "support/solving.h"

typedef struct world {
    lp_shell shell;
    lp_tracer tracer;
    uint64_t stream;
    const lp_scene *lamps; // that backward paths take light from, or NULL
} world;

static void open_world(world *w, home h)
{
    w->stream = 1;
    w->lamps = NULL;
    OK(lp_shell_build(&w->shell, h.plan, &last_error));
    OK(lp_tracer_open(&w->tracer, &w->shell, &w->shell.arena, 16, &last_error));
}

static void close_world(world *w)
{
    lp_tracer_close(&w->tracer);
    lp_arena_clear(&w->shell.arena);
}

static struct RTCRayHit shoot(const world *w, lp_vec3 from, lp_vec3 way, double reach)
{
    lp_float3 o = lp_narrow(from), d = lp_narrow(way);
    struct RTCRayHit ray = { .ray = { o.x, o.y, o.z, 0, d.x, d.y, d.z, 0, (float)reach, ~0U, 0, 0 },
                             .hit = { .primID = RTC_INVALID_GEOMETRY_ID, .geomID = RTC_INVALID_GEOMETRY_ID } };
    lp_query query;
    lp_query_start(&query, false);
    LP_INTERSECT_ONE(w->tracer.scene, &query, &ray);
    return ray;
}

static lp_vec3 at_angle(world *w, lp_vec3 axis, double cosine)
{
    lp_vec3 u = lp_unit3(lp_cross3(axis, fabs(axis.x) < 0.5 ? (lp_vec3){ 1, 0, 0 } : (lp_vec3){ 0, 1, 0 })),
            v = lp_cross3(axis, u);
    double turn = draw(&w->stream, 0, 2 * LP_PI), sine = sqrt(1 - cosine * cosine);
    return lp_add3(lp_scale3(axis, cosine),
                   lp_add3(lp_scale3(u, sine * cos(turn)), lp_scale3(v, sine * sin(turn))));
}

// An emitter of intensity cos^n about its axis; a negative n is a bare lamp.
typedef struct emitter {
    lp_vec3 at, axis;
    double n;
    lp_rgb lumens;
    // While it is a place on a lamp.
    const lp_profile_def *profile;
    lp_aim aim;
    const lp_light_def *hooded;
    lp_vec2 on_face;
} emitter;

// What a profile or barn doors make of the light that goes one way.
static double modifier(const emitter *e, lp_vec3 way)
{
    lp_vec3 own = { lp_dot3(way, e->aim.c0), lp_dot3(way, e->aim.c90), lp_dot3(way, e->aim.nadir) };
    if (e->profile) return 4 * LP_PI * lp_profile_toward(e->profile, own) / e->profile->flux;
    if (!e->hooded) return 1;
    double angle = e->hooded->barn_door_angle * LP_DEGREE, length = e->hooded->barn_door_length,
           t = length * cos(angle) / own.z;
    return fabs(e->on_face.x + t * own.x) < e->hooded->half_width + length * sin(angle) &&
           fabs(e->on_face.z + t * own.y) < e->hooded->half_height + length * sin(angle);
}

// A place on a light, at random.
static emitter place_on(world *w, const lp_scene *scene, const lp_light_def *light)
{
    emitter e = { light->position, .lumens = lp_rgb_scale(lp_light_hue(light), (float)light->lumens),
                  .profile = lp_light_profile(scene, light), .aim = lp_light_aim(light) };
    e.axis = e.aim.nadir;
    e.n = light->kind == LP_SPOT   ? -log(2) / log(cos(light->beam_angle * LP_PI / 360))
          : light->kind == LP_RECT ? 1
                                   : -1;
    lp_vec2 p;
    do p = (lp_vec2){ draw(&w->stream, -1, 1), draw(&w->stream, -1, 1) };
    while (e.profile && e.profile->round && lp_length(p) > 1);
    if (e.profile) e.on_face = (lp_vec2){ p.x * e.profile->length / 2, p.z * e.profile->width / 2 };
    if (light->kind == LP_RECT) {
        e.on_face = (lp_vec2){ p.x * light->half_width, p.z * light->half_height };
        if (light->two_sided && draw(&w->stream, 0, 1) < 0.5)
            e.axis = lp_scale3(e.axis, -1);
        else if (light->barn_door_angle < 90)
            e.hooded = light;
    }
    double along = light->kind == LP_STRIP ? draw(&w->stream, 0, lp_strip_length(light)) : -1;
    for (int i = 0; i + 1 < light->points.count; i++) {
        lp_vec3 stretch = lp_sub3(light->points.points[i + 1], light->points.points[i]);
        if (along >= 0) e.at = lp_along3(light->points.points[i], lp_unit3(stretch), along);
        along -= lp_length3(stretch);
    }
    e.at = lp_sub3(lp_along3(lp_along3(e.at, e.aim.c0, e.on_face.x), e.aim.c90, e.on_face.z), w->shell.origin);
    return e;
}

static void shine(const world *w, const emitter *e, const lp_sensor *sensors, int count, double *lux)
{
    for (int i = 0; i < count; i++) {
        lp_vec3 offset = lp_sub3(lp_sub3(sensors[i].position, w->shell.origin), e->at), way = lp_unit3(offset);
        double facing = -lp_dot3(way, lp_unit3(sensors[i].normal)), leaving = lp_dot3(way, e->axis);
        double candela = e->n < 0      ? 1 / (4 * LP_PI)
                         : leaving > 0 ? (e->n + 1) / (2 * LP_PI) * pow(leaving, e->n)
                                       : 0;
        if (facing > 0 && candela > 0 &&
            shoot(w, e->at, way, lp_length3(offset)).hit.geomID == RTC_INVALID_GEOMETRY_ID)
            lux[i] += lp_luminance(e->lumens) * modifier(e, way) * candela * facing / lp_dot3(offset, offset);
    }
}

// Moves the emitter on to where one of its rays lands. False if the path ends.
static bool bounce(world *w, emitter *e)
{
    double u = draw(&w->stream, 0, 1);
    lp_vec3 way = at_angle(w, e->axis, e->n < 0 ? 2 * u - 1 : pow(u, 1 / (e->n + 1)));
    struct RTCRayHit ray = shoot(w, e->at, way, 1e9);
    if (ray.hit.geomID == RTC_INVALID_GEOMETRY_ID) return false;
    lp_vec3 normal = lp_unit3((lp_vec3){ ray.hit.Ng_x, ray.hit.Ng_y, ray.hit.Ng_z });
    int side = lp_dot3(normal, way) > 0;
    int32_t surface = w->shell.faces.items[ray.hit.primID].surfaces[side];
    if (surface < 0) return false;
    e->axis = lp_scale3(normal, side ? -1 : 1);
    e->at = lp_add3(lp_add3(e->at, lp_scale3(way, ray.ray.tfar)), lp_scale3(e->axis, 1e-5));
    e->n = 1;
    e->lumens =
        lp_rgb_scale(lp_rgb_times(e->lumens, w->shell.surfaces.items[surface].albedo), (float)modifier(e, way));
    e->profile = NULL;
    e->hooded = NULL;
    return true;
}

static void referee_lux(home h, const lp_sensor *sensors, int count, int paths_per_lamp, double *lux)
{
    world w;
    open_world(&w, h);
    memset(lux, 0, count * sizeof *lux);
    for (lp_light_id id = { 0 }; lp_light_next(h.scene, &id);) {
        const lp_light_def *light = lp_light_get(h.scene, id);
        for (int path = 0; path < paths_per_lamp; path++) {
            emitter e = place_on(&w, h.scene, light);
            if (path == 0 && light->kind <= LP_SPOT) shine(&w, &e, sensors, count, lux);
            e.lumens = lp_rgb_scale(e.lumens, 1.0F / (float)paths_per_lamp);
            if (light->kind > LP_SPOT) shine(&w, &e, sensors, count, lux);
            for (int depth = 0; bounce(&w, &e); depth++) {
                shine(&w, &e, sensors, count, lux);
                if (depth < 2) continue;
                if (draw(&w.stream, 0, 1) > 0.7) break;
                e.lumens = lp_rgb_scale(e.lumens, 1 / 0.7F);
            }
        }
    }
    close_world(&w);
}

void check_against_referee(home h, const lp_sensor *sensors, int count)
{
    lp_lux_options options = at_error(0.003);
    lp_reading readings[16];
    double expected[16];
    assert_in_range(count, 1, 16);
    OK(lp_lux_at(h.plan, sensors, count, &options, readings, NULL, &last_error));
    referee_lux(h, sensors, count, 400000, expected);
    // The referee's own noise is up to 0.5%.
    for (int i = 0; i < count; i++) CLOSE(readings[i].lux, expected[i], 0.015);
}

// The first leg of some rays is aimed right at a vertex or an edge of the shell, where a crack would be.
int escaping_rays(home h, lp_vec3 from, int rays, const lp_room_def *shut)
{
    static lp_wave wave;
    world w;
    open_world(&w, h);
    from = lp_sub3(from, w.shell.origin);
    for (wave.count = 0; wave.count < LP_WAVE; wave.count++) {
        const lp_face *face = &w.shell.faces.items[(int)draw(&w.stream, 0, w.shell.faces.count)];
        lp_vec3 a = lp_widen(w.shell.vertices.items[face->corners[0]]),
                b = lp_widen(w.shell.vertices.items[face->corners[1]]);
        lp_vec3 target = lp_add3(a, lp_scale3(lp_sub3(b, a), wave.count % 4 ? draw(&w.stream, 0, 1) : 0));
        lp_column_set(&wave.origin, wave.count, lp_narrow(from));
        lp_column_set(&wave.direction, wave.count, lp_narrow(lp_unit3(lp_sub3(target, from))));
        wave.exponent[wave.count] = LP_STRAIGHT_ON;
    }
    int escaped = 0;
    for (int traced = 0; traced < rays; traced += LP_WAVE) {
        w.tracer.kernels->scatter(w.tracer.scene, &wave, traced % (2 * LP_WAVE) == 0);
        int alive = 0;
        for (int i = 0; i < wave.count; i++) {
            lp_landing landing;
            escaped += wave.face[i] < 0;
            if (!lp_land(&w.tracer, &wave, i, &landing)) continue;
            lp_vec3 at = lp_add3(lp_widen(lp_landing_point(&w.tracer, &landing, &wave, i, 1)), w.shell.origin);
            escaped += lp_patchwork_clearance(&(lp_patchwork){ .rings = &shut->outline, .ring_count = 1 },
                                              lp_on_plan(at)) > 0.001 &&
                       lp_cells_tract_at(w.shell.levels.items->cells, lp_on_plan(at))->flags == LP_FLOOR;
            lp_bounce(&w.tracer, &landing, &wave, i, alive++, (float)draw(&w.stream, 0, 1),
                      (float)draw(&w.stream, 0, 1));
        }
        wave.count = alive;
    }
    close_world(&w);
    return escaped;
}

// From the sun, through any panes.
static double sun_at(const world *w, const lp_sky *sky, lp_vec3 at, lp_vec3 normal)
{
    double lux = sky->direct_normal_lux * lp_max(lp_dot3(normal, sky->sun), 0);
    while (lux > 0) {
        struct RTCRayHit ray = shoot(w, at, sky->sun, 1e9);
        if (ray.hit.geomID == RTC_INVALID_GEOMETRY_ID) break;
        const lp_surface *pane = lp_is_pane(&w->tracer, (int32_t)ray.hit.primID)
                                     ? &w->shell.surfaces.items[w->shell.faces.items[ray.hit.primID].surfaces[0]]
                                     : NULL;
        double cosine = fabs(lp_dot3(lp_unit3((lp_vec3){ ray.hit.Ng_x, ray.hit.Ng_y, ray.hit.Ng_z }), sky->sun));
        lux *= pane ? lp_pane_at(pane->transmissivity, (float)cosine).transmitted * pane->shade : 0;
        at = lp_along3(at, sky->sun, ray.ray.tfar + 1e-4);
    }
    return lux;
}

// From bare lamps and rectangles, but not through panes.
static double lamps_at(world *w, lp_vec3 at, lp_vec3 normal)
{
    double lux = 0;
    for (lp_light_id id = { 0 }; w->lamps && lp_light_next(w->lamps, &id);) {
        emitter e = place_on(w, w->lamps, lp_light_get(w->lamps, id));
        shine(w, &e, &(lp_sensor){ lp_add3(at, w->shell.origin), normal }, 1, &lux);
    }
    return lux;
}

// One backward path among grey surfaces, over a ground at 0. It knows nothing of portals.
static double daylight_along(world *w, const lp_sky *sky, double ground, lp_vec3 at, lp_vec3 way)
{
    double lux = 0, weight = 1;
    for (int depth = 0;; depth++) {
        struct RTCRayHit ray = shoot(w, at, way, 1e9);
        bool missed = ray.hit.geomID == RTC_INVALID_GEOMETRY_ID;
        if (missed && way.y >= 0) return lux + weight * LP_PI * lp_sky_luminance(sky, way);
        lp_vec3 normal =
            missed ? (lp_vec3){ 0, 1, 0 } : lp_unit3((lp_vec3){ ray.hit.Ng_x, ray.hit.Ng_y, ray.hit.Ng_z });
        double cosine = -lp_dot3(normal, way),
               distance = missed ? lp_min((at.y + w->shell.origin.y + 0.002) / cosine, 1e4) : ray.ray.tfar;
        int32_t index = missed ? 0 : w->shell.faces.items[ray.hit.primID].surfaces[cosine < 0];
        if (index < 0) return lux;
        const lp_surface *surface = &w->shell.surfaces.items[index];
        normal = lp_scale3(normal, cosine < 0 ? -1 : 1);
        at = lp_along3(lp_along3(at, way, distance), normal, 1e-5);
        if (!missed && surface->pane) {
            lp_pane_shares shares = lp_pane_at(surface->transmissivity, (float)fabs(cosine));
            double through = shares.transmitted * surface->shade;
            weight *= through + shares.reflected;
            if (draw(&w->stream, 0, through + shares.reflected) < through)
                at = lp_along3(at, normal, -4e-5);
            else
                way = lp_along3(way, normal, 2 * fabs(cosine));
            continue;
        }
        weight *= missed ? ground : lp_luminance(surface->albedo);
        lux += weight * (sun_at(w, sky, at, normal) + lamps_at(w, at, normal));
        if (depth > 1 && draw(&w->stream, 0, 1) > 0.6) return lux;
        weight /= depth > 1 ? 0.6 : 1;
        way = at_angle(w, normal, sqrt(draw(&w->stream, 0, 1)));
    }
}

void check_daylight_against_referee(home h, const lp_sensor *sensors, int count)
{
    enum { PATHS = 300000 };
    lp_lux_options options = at_error(0.005);
    lp_outdoors outdoors;
    lp_reading readings[16];
    world w;
    assert_in_range(count, 1, 16);
    OK(lp_scene_daylight(h.scene, &outdoors, &last_error));
    OK(lp_lux_at(h.plan, sensors, count, &options, readings, NULL, &last_error));
    open_world(&w, h);
    for (int i = 0; i < count; i++) {
        lp_vec3 at = lp_sub3(sensors[i].position, w.shell.origin), normal = lp_unit3(sensors[i].normal);
        double mean = 0, squares = 0;
        for (int path = 0; path < PATHS; path++) {
            double lux = daylight_along(&w, &outdoors.sky, lp_settings_get(h.scene)->ground.reflectance, at,
                                        at_angle(&w, normal, sqrt(draw(&w.stream, 0, 1))));
            mean += lux / PATHS;
            squares += lux * lux / PATHS;
        }
        // Four times its own noise, and three times the solver's.
        double expected = mean + sun_at(&w, &outdoors.sky, at, normal),
               noise = sqrt((squares - mean * mean) / PATHS);
        assert_true(noise < 0.03 * expected);
        NEAR(readings[i].lux, expected, hypot(4 * noise, 0.015 * expected));
    }
    close_world(&w);
}

typedef struct sitting {
    world world;
    const lp_picture_options *options;
    lp_sky sky;
    int paths;
    double *luminance;
} sitting;

static void paint_pixel(void *context, int index)
{
    const sitting *s = context;
    const lp_viewpoint_def *view = &s->options->viewpoint;
    world w = s->world;
    w.stream = (uint64_t)index << 40;
    int width = s->options->width;
    lp_vec3 forward = lp_unit3(lp_sub3(view->target, view->position)),
            right = lp_unit3(lp_cross3(forward, view->up));
    double pixel = 2 * tan(view->field_of_view * LP_DEGREE / 2) / width,
           ground = lp_settings_get(w.lamps)->ground.reflectance;
    s->luminance[index] = 0;
    for (int path = 0; path < s->paths; path++) {
        lp_sample at = lp_edge_sample(index % width, index / width, path % LP_EDGE_SAMPLES);
        lp_vec3 way = lp_along3(lp_along3(forward, right, pixel * (at.x - width / 2.0)), lp_cross3(forward, right),
                                pixel * (at.y - s->options->height / 2.0));
        s->luminance[index] +=
            daylight_along(&w, &s->sky, ground, lp_sub3(view->position, w.shell.origin), lp_unit3(way)) /
            (LP_PI * s->paths);
    }
}

void referee_picture(home h, const lp_picture_options *options, int paths, double *luminance)
{
    sitting s = { .options = options, .paths = paths };
    s.luminance = luminance;
    lp_outdoors outdoors;
    OK(lp_scene_daylight(h.scene, &outdoors, &last_error));
    s.sky = outdoors.sky;
    open_world(&s.world, h);
    s.world.lamps = h.scene;
    options->solver.tasks.run(&options->solver.tasks, options->width * options->height, paint_pixel, &s);
    close_world(&s.world);
}
