// A world from its files, and its light as a table or a picture.
#include "base/text.h"
#include "base/vec.h"
#include "formats/file.h"
#include "lightmap/world.h"

#include <string.h>
#include <unistd.h>

enum { LARGEST_WORLD = 1 << 30, USUAL_SIDE = 1600, LONGEST_SIDE = 16384, NO_FLOOR = 0x1c2433 };

// NULL if there is none.
static const char *find_lit(const char *path, lp_arena *arena)
{
    const char *dot = strrchr(lp_base_name(path), '.');
    size_t stem = dot ? (size_t)(dot - path) : strlen(path);
    char *name = LP_NEW(arena, char, stem + sizeof ".lit");
    for (int upper = 0; name && upper < 2; upper++) {
        memcpy(name, path, stem);
        memcpy(name + stem, upper ? ".LIT" : ".lit", sizeof ".lit");
        if (access(name, F_OK) == 0) return name;
    }
    return NULL;
}

static lp_status read_whole(const char *path, const lp_load_options *o, lp_bytes *out, lp_error *error)
{
    if (o->reading) o->reading(o->user, path);
    lp_status status = lp_file_read_up_to(path, LARGEST_WORLD, &o->allocator, out, error);
    if (status != LP_OK) lp_error_prefix(error, "%s: ", path);
    return status;
}

lp_status lp_world_load(const char *path, const lp_load_options *options, lp_world **out, lp_error *error)
{
    const lp_load_options o = options ? *options : (lp_load_options){ 0 };
    lp_arena arena = lp_arena_on(&o.allocator);
    lp_bytes bsp = { 0 }, lit = { 0 };
    const char *lit_path = find_lit(path, &arena);
    *out = NULL;
    lp_status status = arena.failed ? LP_OUT_OF_MEMORY(error) : read_whole(path, &o, &bsp, error);
    if (status == LP_OK && lit_path) status = read_whole(lit_path, &o, &lit, error);
    const lp_bsp_files files = { bsp.data, lit.data, bsp.size, lit.size };
    if (status == LP_OK && (status = lp_world_from_bsp(&files, &o.allocator, &o.notices, out, error)) != LP_OK)
        lp_error_prefix(error, "%s: ", path);
    lp_bytes_free(&bsp);
    lp_bytes_free(&lit);
    lp_arena_clear(&arena);
    return status;
}

lp_status lp_world_csv(const lp_world *world, const lp_probing *how, const lp_sensors *points, lp_bytes *out,
                       lp_error *error)
{
    static const char *const findings[] = {
        [LP_FOUND_LIT] = "lit", [LP_FOUND_UNLIT] = "unlit", [LP_FOUND_NOTHING] = "miss"
    };
    lp_text text = lp_text_on(&points->storage.allocator);
    lp_text_put(&text, "x,y,z,status,r,g,b,face\n");
    for (int i = 0; i < points->count; i++) {
        const lp_vec3 *p = &points->items[i].position;
        lp_light_sample s;
        lp_world_probe(world, how, p, 1, &s);
        lp_text_put(&text, "%6,%6,%6,%s,%4,%4,%4,%d\n", p->x, p->y, p->z, findings[s.found], (double)s.r,
                    (double)s.g, (double)s.b, s.face);
    }
    return lp_text_finish(&text, out, error);
}

lp_status lp_world_png(const lp_world *world, const lp_probing *how, const lp_floor_map *map, lp_bytes *out,
                       lp_error *error)
{
    const lp_world_facts *facts = lp_world_describe(world);
    *out = (lp_bytes){ 0 };
    if (map->width < 0 || map->height < 0 || map->width > LONGEST_SIDE || map->height > LONGEST_SIDE)
        return LP_REFUSE(error, "size: %d by %d will not do; give up to %d a side", map->width, map->height,
                         LONGEST_SIDE);
    const lp_vec3 middle = lp_scale3(lp_add3(facts->min, facts->max), 0.5),
                  size = lp_scale3(lp_add3(lp_sub3(facts->max, facts->min), (lp_vec3){ 1, 1, 1 }), 1.02);
    const int fallback = map->width || map->height ? LONGEST_SIDE : USUAL_SIDE;
    double pixel = lp_max(size.x / (map->width ? map->width : fallback),
                          size.y / (map->height ? map->height : fallback)),
           gain = exp2(map->exposure);
    lp_picture picture = { map->width ? map->width : (int)lp_max(round(size.x / pixel), 1),
                           map->height ? map->height : (int)lp_max(round(size.y / pixel), 1), .light = NULL };
    const lp_allocator allocator = world->arena.allocator;
    uint8_t *srgb = lp_allocate(&allocator, (size_t)3 * picture.width * picture.height), *next = srgb;
    if (!srgb) return LP_OUT_OF_MEMORY(error);
    lp_probing down = *how;
    if (down.reach == LP_UNSET) down.reach = INFINITY;
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            const lp_vec3 p = { middle.x + pixel * (x + 0.5 - picture.width / 2.0),
                                middle.y - pixel * (y + 0.5 - picture.height / 2.0),
                                map->from == LP_UNSET ? facts->max.z + 1 : map->from };
            lp_light_sample s;
            lp_world_probe(world, &down, &p, 1, &s);
            const float light[3] = { s.r, s.g, s.b };
            for (int k = 0; k < 3; k++)
                *next++ = (uint8_t)(s.found == LP_FOUND_NOTHING ? NO_FLOOR >> (16 - 8 * k) & 255
                                                                : lp_clamp(light[k] * gain + 0.5, 0, 255));
        }
    }
    picture.srgb = srgb;
    lp_status status = lp_picture_png(&picture, &allocator, out, error);
    lp_free(&allocator, srgb);
    return status;
}
