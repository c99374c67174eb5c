// A world's light as a table or a picture.
#include "base/text.h"
#include "lightmap/baked.h"
#include "lumenplan/files.h"

// In metres.
#define WAIST 1.2

enum { USUAL_SIDE = 1600, LONGEST_SIDE = 16384, NO_FLOOR = 0x1c2433 };

lp_status lp_world_csv(const lp_world *world, const lp_probing *how, const lp_sensors *points, lp_bytes *out,
                       lp_error *error)
{
    static const char *const findings[] = {
        [LP_FOUND_LIT] = "lit", [LP_FOUND_UNLIT] = "unlit", [LP_FOUND_NOTHING] = "miss"
    };
    lp_text text = lp_text_on(&points->storage.allocator);
    lp_text_put(&text, "x,y,z,status,r,g,b,face%s%s\n", world->bake ? ",lux" : "",
                how->method == LP_PROBE_VOLUME ? ",from_x,from_y,from_z" : "");
    for (int i = 0; i < points->count; i++) {
        const lp_vec3 *p = &points->items[i].position;
        lp_light_sample s;
        lp_probing faced = *how;
        faced.normals = &points->items[i].normal;
        lp_world_probe(world, &faced, p, 1, &s);
        lp_text_put(&text, "%6,%6,%6,%s,%4,%4,%4,%d", p->x, p->y, p->z, findings[s.found], (double)s.r,
                    (double)s.g, (double)s.b, s.face);
        if (world->bake) lp_text_put(&text, ",%4", (double)lp_luminance((lp_rgb){ s.r, s.g, s.b }));
        for (int k = 0; k < 3 && how->method == LP_PROBE_VOLUME; k++)
            lp_text_put(&text, ",%4", (double)s.direction[k]);
        lp_text_put(&text, "\n");
    }
    return lp_text_finish(&text, out, error);
}

// With +z toward the eye.
static lp_vec3 on_page(const lp_world *world, lp_vec3 p)
{
    return world->bake ? (lp_vec3){ p.x, -p.z, p.y } : p;
}

// From the top of a bake only its roof would show. This is waist height above the lowest of its wide floors.
static double under_roof(const lp_world *world)
{
    double widest = 0, floor = world->facts.min.y;
    const lp_baked *bake = world->bake;
    const lp_triangle *t = bake->triangles.items;
    for (int pass = 0; pass < 2; pass++, t = bake->triangles.items) {
        if (pass == 1 && widest > 0) floor = INFINITY;
        LP_EACH (const lp_chart_record, chart, bake->charts) {
            double area = 0;
            for (uint32_t i = 0; i < chart->triangle_count; i++, t++)
                area += t->flags & LP_TRIANGLE_OVERHEAD
                            ? 0
                            : lp_cross3(lp_sub3(lp_baked_corner(bake, t, 1), lp_baked_corner(bake, t, 0)),
                                        lp_sub3(lp_baked_corner(bake, t, 2), lp_baked_corner(bake, t, 0)))
                                  .y;
            widest = lp_max(widest, area);
            if (pass == 1 && area > widest / 8)
                floor = lp_min(floor, bake->head.origin.y + lp_baked_corner(bake, t - 1, 0).y);
        }
    }
    return floor + WAIST;
}

// A bake's light is linear, and has a shoulder so that sunlight is not all one white.
static double shown(const lp_world *world, double light)
{
    return lp_clamp((world->bake ? lp_srgb_encode((float)(light / (1 + light))) : light) + 0.5, 0, 255);
}

lp_status lp_world_png(const lp_world *world, const lp_probing *how, const lp_floor_map *map, lp_bytes *out,
                       lp_error *error)
{
    const lp_world_facts *facts = lp_world_describe(world);
    *out = (lp_bytes){ 0 };
    if (map->width < 0 || map->height < 0 || map->width > LONGEST_SIDE || map->height > LONGEST_SIDE)
        return LP_REFUSE(error, "size: %d by %d will not do; give up to %d a side", map->width, map->height,
                         LONGEST_SIDE);
    const lp_vec3 low = on_page(world, facts->min), high = on_page(world, facts->max),
                  middle = lp_scale3(lp_add3(low, high), 0.5);
    const double margin = world->bake ? 0.01 : 1, top = map->from != LP_UNSET ? map->from
                                                        : world->bake         ? under_roof(world)
                                                                              : high.z + 1;
    const lp_vec3 size = { 1.02 * (high.x - low.x + margin), 1.02 * (fabs(high.y - low.y) + margin), 0 };
    const int fallback = map->width || map->height ? LONGEST_SIDE : USUAL_SIDE;
    double pixel = lp_max(size.x / (map->width ? map->width : fallback),
                          size.y / (map->height ? map->height : fallback)),
           gain = exp2(map->exposure) / (world->bake ? lp_world_white(world, how->styles) : 1);
    lp_picture picture = { map->width ? map->width : (int)lp_max(round(size.x / pixel), 1),
                           map->height ? map->height : (int)lp_max(round(size.y / pixel), 1), .light = NULL };
    const lp_allocator allocator = world->arena.allocator;
    uint8_t *srgb = lp_allocate(&allocator, (size_t)3 * picture.width * picture.height), *next = srgb;
    if (!srgb) return LP_OUT_OF_MEMORY(error);
    lp_probing down = *how;
    down.normals = NULL;
    if (down.reach == LP_UNSET) down.reach = INFINITY;
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            const lp_vec3 p = { middle.x + pixel * (x + 0.5 - picture.width / 2.0),
                                middle.y - pixel * (y + 0.5 - picture.height / 2.0), top },
                          at = world->bake ? (lp_vec3){ p.x, p.z, -p.y } : p;
            lp_light_sample s;
            lp_world_probe(world, &down, &at, 1, &s);
            const float light[3] = { s.r, s.g, s.b };
            for (int k = 0; k < 3; k++)
                *next++ = (uint8_t)(s.found == LP_FOUND_NOTHING ? NO_FLOOR >> (16 - 8 * k) & 255
                                                                : shown(world, light[k] * gain));
        }
    }
    picture.srgb = srgb;
    lp_status status = lp_picture_png(&picture, &allocator, out, error);
    lp_free(&allocator, srgb);
    return status;
}
