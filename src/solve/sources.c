// Turns the scene's lights into lamps, each seated in the air.
#include "solve/sources.h"

#include "base/hash.h"
#include "base/status.h"
#include "scene/balls.h"
#include "solve/emission.h"
#include "solve/survey.h"

// A strip is cut into pieces no longer than this, in metres, each with its own seat and hot spot.
#define LONGEST_PIECE 1.0

// A lamp that a mesh encloses this closely is inside its own model.
#define HOUSING 0.7

enum { MOST_LAMPS = 4000000 };

typedef struct lister {
    lp_sources *sources;
    const lp_scene *scene;
    const lp_tracer *tracer;
    lp_arena *arena;
    lp_beam_table *tables; // by slot of profile
    int tried, buried;     // places of this light
    bool housed;
} lister;

static void add_lamp(lister *l, lp_lamp lamp, lp_vec3 place, double lumens)
{
    lamp.emitter.position = lp_narrow(place);
    lamp.emitter.lumens = lp_rgb_scale(lamp.emitter.lumens, (float)lumens);
    lamp.seed = lp_hash(lamp.seed, (uint64_t)l->tried);
    LP_PUSH(l->arena, &l->sources->lamps, lamp);
    l->sources->lumens += lumens;
}

static void note_housing(lister *l, lp_vec3 place)
{
    // One ray settles it for nearly every lamp.
    if (!lp_shell_has_meshes(l->tracer->shell) ||
        lp_tracer_shoot(l->tracer, lp_narrow(place), (lp_float3){ 0.48F, -0.64F, 0.6F }, 0, HOUSING).face < 0)
        return;
    lp_outlook outlook = lp_survey_outlook(l->tracer, lp_narrow(place));
    l->housed |= outlook.enclosed && !outlook.glazed && outlook.widest < HOUSING;
}

// `p` is in the scene, and the seats are in the shell. Returns how many.
static int find_seats(lister *l, const lp_lamp *lamp, lp_vec3 p, lp_vec3 seats[2])
{
    const lp_shell *shell = l->tracer->shell;
    int count = lp_shell_seat(shell, p, seats);
    for (int i = 0; i < count; i++) seats[i] = lp_sub3(seats[i], shell->origin);
    bool aimed = lamp->table || lamp->emitter.exponent >= 0;
    if (count == 1 && lp_shell_has_meshes(shell))
        count = lp_survey_seat(l->tracer, seats[0], lp_scale3(lp_widen(lamp->emitter.axis), aimed), seats);
    if (count > 0) note_housing(l, seats[0]);
    l->tried++;
    l->buried += count == 0;
    return count;
}

static double room_along(const lister *l, lp_vec3 from, lp_vec3 way, double wanted)
{
    lp_hit hit = lp_tracer_shoot(l->tracer, lp_narrow(from), lp_narrow(way), 0, (float)(wanted + LP_SEAT / 2));
    return hit.face < 0 ? wanted : lp_max(hit.distance - LP_SEAT / 2, 0);
}

// A maker's opening is centred on the fitting's position, which may be on a wall or a sloping ceiling. It is cut
// down to what is in the room, so that no flux is lost. Returns its new centre.
static lp_vec3 fit_opening(const lister *l, lp_lamp *lamp, lp_vec3 centre)
{
    float *halves[2] = { &lamp->half_width, &lamp->half_height };
    const lp_vec3 axes[2] = { lp_widen(lamp->right), lp_widen(lamp->up) };
    for (int k = 0; k < 2; k++) {
        if (*halves[k] == 0) continue;
        double ahead = room_along(l, centre, axes[k], *halves[k]),
               behind = room_along(l, centre, lp_scale3(axes[k], -1), *halves[k]);
        if (lamp->shape == LP_LAMP_NEAR) ahead = behind = lp_min(ahead, behind);
        centre = lp_along3(centre, axes[k], (ahead - behind) / 2);
        *halves[k] = (float)((ahead + behind) / 2);
    }
    for (int corner = 0; corner < 4 && lamp->half_width * lamp->half_height > 0; corner++) {
        lp_vec3 out = lp_along3(lp_scale3(axes[0], corner & 1 ? lamp->half_width : -lamp->half_width), axes[1],
                                corner & 2 ? lamp->half_height : -lamp->half_height);
        double reach = lp_length3(out) * (lamp->round ? sqrt(0.5) : 1),
               kept = room_along(l, centre, lp_unit3(out), reach) / reach;
        for (int k = 0; k < 2; k++) *halves[k] *= (float)kept;
    }
    return centre;
}

static void set_face(lp_lamp *lamp, lp_emitting_face face, lp_lamp_shape shape)
{
    double width = lp_length3(face.half[0]), height = lp_length3(face.half[1]);
    if (width + height == 0) return;
    lamp->shape = shape;
    lamp->round = face.round;
    lamp->half_width = (float)width;
    lamp->half_height = (float)height;
    if (width > 0) lamp->right = lp_narrow(lp_unit3(face.half[0]));
    if (height > 0) lamp->up = lp_narrow(lp_unit3(face.half[1]));
}

static void add_fitting(lister *l, lp_lamp lamp, double lumens)
{
    const lp_light_def *light = lamp.light;
    lp_vec3 seats[2];
    set_face(&lamp, lp_light_face(l->scene, light),
             light->kind == LP_POINT || light->kind == LP_SPOT ? LP_LAMP_NEAR : LP_LAMP_SPREAD);
    int bulbs = light->kind == LP_POINT && !light->profile ? light->bulbs.count : 0;
    double total = light->bulb_shares.count ? 0 : lp_max_int(bulbs, 1);
    for (int k = 0; k < light->bulb_shares.count; k++) total += light->bulb_shares.values[k];
    for (int k = 0; k < lp_max_int(bulbs, 1); k++) {
        lp_vec3 place = bulbs ? lp_add3(light->position, light->bulbs.points[k]) : light->position;
        double share = !bulbs ? 1 : (light->bulb_shares.count ? light->bulb_shares.values[k] : 1) / total;
        for (int i = 0, count = share > 0 ? find_seats(l, &lamp, place, seats) : 0; i < count; i++) {
            lp_lamp fitted = lamp;
            lp_vec3 centre = fit_opening(l, &fitted, seats[i]);
            add_lamp(l, fitted, centre, lumens * share / count);
        }
    }
}

// It stays just where it is, and whatever part of it is inside a solid is dark.
static void add_panel(lister *l, lp_lamp lamp, double lumens)
{
    const lp_light_def *light = lamp.light;
    const lp_shell *shell = l->tracer->shell;
    lp_vec3 centre = lp_sub3(lp_shell_follow_ceiling(shell, light->position), shell->origin);
    lp_vec2 tip = lp_door_tip(light);
    set_face(&lamp, lp_light_face(l->scene, light), LP_LAMP_PANEL);
    lamp.emitter.position = lp_narrow(centre);
    lamp.door_spread = (float)tip.x;
    lamp.door_depth = (float)tip.z;
    for (int side = 0; side <= light->two_sided; side++) {
        for (int i = 0; i < 5; i++, l->tried++) {
            float x = i == 4 ? 0 : i & 1 ? 0.95F : -0.95F, y = i == 4 ? 0 : i & 2 ? 0.95F : -0.95F;
            lp_vec3 place = lp_widen(lp_lamp_place(l->sources, &lamp, x, y));
            l->buried += lp_shell_whereabouts(shell, lp_add3(place, shell->origin)) == LP_BURIED;
            if (i == 4) note_housing(l, place);
        }
        add_lamp(l, lamp, centre, light->two_sided ? lumens / 2 : lumens);
        lamp.emitter.axis = lp_narrow(lp_scale3(lp_widen(lamp.emitter.axis), -1));
        lamp.up = lp_narrow(lp_scale3(lp_widen(lamp.up), -1));
        lamp.door_spread = lamp.door_depth = 0;
    }
}

// The piece moves as its first point in the air does.
static void add_piece(lister *l, lp_lamp lamp, lp_vec3 middle, lp_vec3 half, double lumens)
{
    static const double along[] = { 0, -0.5, 0.5, -0.98, 0.98 };
    set_face(&lamp, (lp_emitting_face){ .half = { half } }, LP_LAMP_SPREAD);
    for (int k = 0, count = 0; k < LP_COUNT(along) && count == 0; k++) {
        lp_vec3 seats[2];
        count = find_seats(l, &lamp, lp_along3(middle, half, along[k]), seats);
        for (int i = 0; i < count; i++) add_lamp(l, lamp, lp_along3(seats[i], half, -along[k]), lumens / count);
    }
}

static void add_strip(lister *l, lp_lamp lamp, double lumens)
{
    const lp_light_def *light = lamp.light;
    double each_metre = lumens / lp_strip_length(light);
    for (int i = 0; i + 1 < light->points.count; i++) {
        lp_vec3 from = lp_strip_point(light, i), stretch = lp_sub3(lp_strip_point(light, i + 1), from);
        int pieces = (int)ceil(lp_length3(stretch) / LONGEST_PIECE - 1e-6);
        for (int k = 0; k < pieces; k++)
            add_piece(l, lamp, lp_along3(from, stretch, (k + 0.5) / pieces), lp_scale3(stretch, 0.5 / pieces),
                      each_metre * lp_length3(stretch) / pieces);
    }
}

static void add_light(lister *l, const lp_light_def *light, double lumens)
{
    lp_aim aim = lp_light_aim(light);
    lp_lamp lamp = { .emitter = { .axis = lp_narrow(aim.nadir),
                                  .exponent = (float)lp_light_exponent(light),
                                  .lumens = lp_light_hue(light) },
                     .light = light,
                     .c0 = lp_narrow(aim.c0),
                     .c90 = lp_narrow(aim.c90),
                     .seed = lp_hash_text(l->sources->seed, light->id),
                     .ceiling = INFINITY };
    lp_profile_id profile = lp_profile_find(l->scene, light->profile);
    if (profile.generation && l->tables) {
        lp_beam_table *table = &l->tables[profile.slot];
        if (!table->profile && !lp_beam_table_build(table, lp_profile_get(l->scene, profile), l->arena)) return;
        lamp.table = table;
        lamp.emitter.exponent = LP_BARE_LAMP;
    }
    (light->kind == LP_STRIP                 ? add_strip
     : light->kind == LP_RECT && !lamp.table ? add_panel
                                             : add_fitting)(l, lamp, lumens);
}

// A ball is a point lamp.
static void add_balls(lp_sources *sources, const lp_scene *scene, const lp_tracer *tracer, lp_arena *arena,
                      lp_roll *buried)
{
    lp_light_def *light = LP_NEW(arena, lp_light_def, scene->stores[LP_BALLS].count);
    LP_EACH_ITEM (const lp_ball_def, ball, scene, LP_BALLS) {
        const lp_rgb candela = lp_ball_candela(&ball->light);
        const int32_t first = sources->lamps.count;
        if (!light || lp_luminance(candela) < 1e-12) continue;
        *light = lp_light_defaults();
        light->id = ball->id;
        light->position = ball->position;
        light->radius = ball->radius;
        light->lumens = 4 * LP_PI * lp_luminance(candela);
        lister l = { sources, scene, tracer, arena, NULL, 0, 0, false };
        add_light(&l, light, light->lumens * scene->settings->maintenance_factor);
        for (lp_lamp *lamp = sources->lamps.items + first;
             lamp && lamp < sources->lamps.items + sources->lamps.count; lamp++) {
            lamp->emitter.lumens = lp_rgb_scale(candela, lamp->emitter.lumens.g / lp_luminance(candela));
            lamp->ball = ball;
        }
        if (l.buried > 0) lp_roll_add(buried, ball->id);
        light++;
    }
}

static void warn(const lp_notices *notices, lp_roll *roll, const char *what)
{
    if (roll->count) lp_tell(notices, LP_NOTICE_WARNING, "%s: %s", what, lp_roll_text(roll));
}

lp_status lp_sources_list(lp_sources *sources, const lp_scene *scene, const lp_tracer *tracer,
                          const lp_notices *notices, lp_arena *arena, lp_error *error)
{
    lp_roll buried = { 0 }, partly = { 0 }, housed = { 0 };
    lp_beam_table *tables = LP_NEW(arena, lp_beam_table, lp_slot_count(scene, LP_PROFILES));
    LP_EACH_ITEM (const lp_light_def, light, scene, LP_LIGHTS) {
        double lumens = lp_light_lumens(scene, light) * (sources->every_lamp ? 1 : lp_light_level(scene, light)) *
                        scene->settings->maintenance_factor;
        if (lumens < 1e-12 || arena->failed) continue;
        lister l = { sources, scene, tracer, arena, tables, 0, 0, false };
        add_light(&l, light, lumens);
        if (l.buried > 0) lp_roll_add(l.buried == l.tried ? &buried : &partly, light->id);
        if (l.housed) lp_roll_add(&housed, light->id);
        if (sources->lamps.count > MOST_LAMPS)
            return LP_REFUSE(error, "lights: there are over %d lamps and metres of strip; light a part at a time",
                             MOST_LAMPS);
    }
    if (!sources->every_lamp) add_balls(sources, scene, tracer, arena, &buried);
    warn(notices, &buried, "inside a wall, a slab or a body, so dark until moved");
    warn(notices, &partly, "partly inside a wall, a slab or a body, and dark there");
    warn(notices, &housed, "shut in by a mesh, which stops their light");
    return arena->failed ? LP_OUT_OF_MEMORY(error) : LP_OK;
}
