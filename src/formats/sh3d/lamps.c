// A lamp's sources, which become the bulbs of one light.
#include "base/color.h"
#include "formats/sh3d/piece.h"

// In metres: the radius of a source that has none, and how far in front of a glowing face its bulbs are.
#define USUAL_RADIUS 0.0325
#define IN_FRONT 0.005

enum { BULBS_ON_FACES = 8 };

typedef struct fitter {
    lp_piece *piece;
    LP_ARRAY(lp_vec3) bulbs; // in the piece's frame
    lp_numbers shares;
    lp_rgb light;
    double radius;
} fitter;

static void add_bulb(fitter *f, lp_vec3 at, lp_color color)
{
    lp_rgb c = lp_color_linear(color);
    LP_PUSH(&f->piece->arena, &f->bulbs, at);
    LP_PUSH(&f->piece->arena, &f->shares, lp_to_micrometre(lp_max(lp_luminance(c), 1e-4)));
    f->light = (lp_rgb){ f->light.r + c.r, f->light.g + c.g, f->light.b + c.b };
}

// A source is a glowing ball, which hides whatever is inside it: often a modelled bulb that would shut it in.
static void clear_ball(lp_piece *piece, lp_vec3 centre, double radius)
{
    LP_EACH (lp_piece_part, part, piece->parts) {
        bool *keep = LP_NEW(&piece->arena, bool, part->count / 3);
        for (int32_t i = 0; keep && i < part->count; i++)
            keep[i / 3] |= lp_length3(lp_sub3(part->corners[i], centre)) > 1.05 * radius;
        if (keep) lp_part_filter(part, keep);
        lp_arena_release(&piece->arena, keep);
    }
}

// Its y runs from the front to the back, and its z is up.
static void add_source(lp_home *h, fitter *f, const lp_element *e)
{
    lp_vec3 size = f->piece->size;
    lp_vec3 at = { (lp_home_number(h, e, "x", NAN) - 0.5) * size.x,
                   (lp_home_number(h, e, "z", NAN) - 0.5) * size.y,
                   (0.5 - lp_home_number(h, e, "y", NAN)) * size.z };
    double radius = lp_attribute(e, "diameter") ? lp_home_number(h, e, "diameter", 0) * size.x / 2 : USUAL_RADIUS;
    int64_t color = lp_home_color(h, e, "color");
    add_bulb(f, at, (lp_color)(color & 0xffffff));
    clear_ball(f->piece, at, radius);
    f->radius = lp_max(f->radius, radius);
}

static bool glows(const lp_piece *piece, const lp_piece_part *part)
{
    LP_EACH_CHILD(e, piece->element, "lightSourceMaterial")
    if (lp_attribute_is(e, "name", part->group->material)) return true;
    return false;
}

// Bulbs at even steps of the glowing faces' area. The first pass only adds that up.
static void add_glowing_faces(fitter *f)
{
    double total = 0;
    for (int pass = 0; pass < 2; pass++) {
        double sum = 0;
        LP_EACH (const lp_piece_part, part, f->piece->parts) {
            for (int32_t i = glows(f->piece, part) ? 0 : part->count; i < part->count; i += 3) {
                const lp_vec3 *c = part->corners + i;
                lp_vec3 normal = lp_cross3(lp_sub3(c[1], c[0]), lp_sub3(c[2], c[0]));
                sum += lp_length3(normal);
                while (pass == 1 && f->bulbs.count < BULBS_ON_FACES &&
                       sum > (f->bulbs.count + 0.5) * total / BULBS_ON_FACES && !f->piece->arena.failed)
                    add_bulb(f,
                             lp_along3(lp_scale3(lp_add3(lp_add3(c[0], c[1]), c[2]), 1.0 / 3), lp_unit3(normal),
                                       IN_FRONT),
                             part->group->paint.color);
            }
        }
        total = sum;
    }
}

// By a convention of dashboards, a lamp is named as its entity.
static bool is_entity(const char *name)
{
    const char *rest = !name                              ? NULL
                       : strncmp(name, "light.", 6) == 0  ? name + 6
                       : strncmp(name, "switch.", 7) == 0 ? name + 7
                                                          : NULL;
    return rest && *rest && !rest[strspn(rest, "abcdefghijklmnopqrstuvwxyz0123456789_")];
}

void lp_piece_add_lamp(lp_home *h, lp_piece *piece)
{
    fitter f = { .piece = piece };
    add_glowing_faces(&f);
    bool by_faces = f.bulbs.count > 0;
    LP_EACH_CHILD(e, piece->element, "lightSource")
    if (!by_faces) add_source(h, &f, e);
    if (f.bulbs.count == 0) {
        lp_roll_add(&h->remarks[LP_NO_SOURCE], lp_home_label(h, piece->element));
        add_bulb(&f, (lp_vec3){ 0 }, 0xffffff);
    }
    lp_light_def light = lp_light_defaults();
    LP_EACH (lp_vec3, bulb, f.bulbs) {
        *bulb = lp_place_point(&piece->placement, *bulb);
        light.position = lp_along3(light.position, *bulb, 1.0 / f.bulbs.count);
    }
    light.position = lp_tidy_place(light.position);
    LP_EACH (lp_vec3, bulb, f.bulbs) *bulb = lp_tidy_place(lp_sub3(*bulb, light.position));
    if (f.bulbs.count > 1) {
        light.bulbs = (lp_polyline){ f.bulbs.items, f.bulbs.count };
        light.bulb_shares = (lp_values){ f.shares.items, f.shares.count };
    }
    light.id = piece->id;
    light.name = light.group = piece->name;
    light.entity = is_entity(piece->name) ? piece->name : NULL;
    light.assumed = LP_ASSUMED_LUMENS;
    light.on = lp_home_number(h, piece->element, "power", 0.5) > 0;
    // A ball with no fitting around it stands for light in the room, and is not to be seen.
    light.radius = lp_to_micrometre(piece->parts.count > 0 || piece->model->fault ? lp_clamp(f.radius, 0, 10) : 0);
    float most = fmaxf(f.light.r, fmaxf(f.light.g, f.light.b));
    if (most > 0) light.color = lp_color_encode(lp_rgb_scale(f.light, 1 / most));
    if (lp_home_ok(h) && !piece->arena.failed)
        lp_home_check(h, piece->element, lp_light_add(h->scene, &light, NULL, h->error));
}
