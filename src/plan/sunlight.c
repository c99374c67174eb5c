// The sun on the floors: each piece of floor, less the shadow of every face of the shell above it.
//
// A piece is cut along the edges of the largest shadow over it, and its parts are dealt with in turn. Under many
// small shadows it is halved instead (Warnock 1969).
#include "base/boxtree.h"
#include "base/polygon.h"
#include "base/status.h"
#include "light/pane.h"
#include "plan/loops.h"
#include "plan/shell.h"

// In metres. What is wholly lower than the first is the floor's own finish. A shadow is grown by the second, to
// close the cracks between a mesh's faces. Under many shadows, a piece as small as the third is judged by its
// middle.
#define FINISH 0.05
#define GROWTH 1e-4
#define GRAIN 0.01
#define LEAST_AREA 1e-8

enum { FEW = 16, DEEPEST = 96 };

typedef struct shadow {
    lp_vec2 normals[4]; // outward, of its edges
    double limits[4];
    int count;
    double passes;
    double rank; // the opaque come first, and the large
} shadow;

typedef struct caster {
    lp_arena scratch;
    lp_arena *keep;
    const lp_shell *shell;
    lp_vec3 sun;
    lp_level_id level;
    LP_ARRAY(shadow) shadows;
    LP_ARRAY(lp_box) boxes;
    lp_boxtree tree;
    lp_indices stack; // of lists of shadows
    lp_points parts[DEEPEST][3];
    LP_ARRAY(lp_sun_patch) patches;
} caster;

typedef struct owned_patches {
    lp_sun_patches patches;
    lp_arena arena;
} owned_patches;

static double passes(const caster *c, int32_t face, const lp_vec3 corners[3])
{
    int32_t index = c->shell->faces.items[face].surfaces[0];
    const lp_surface *surface = index < 0 ? NULL : &c->shell->surfaces.items[index];
    if (!surface || !surface->pane) return 0;
    lp_vec3 normal = lp_unit3(lp_cross3(lp_sub3(corners[1], corners[0]), lp_sub3(corners[2], corners[0])));
    return lp_pane_at(surface->transmissivity, (float)fabs(lp_dot3(normal, c->sun))).transmitted * surface->shade;
}

static void cast(caster *c, int32_t face, double elevation, lp_box floor)
{
    lp_vec3 corners[3];
    lp_vec2 points[4];
    int count = 0;
    for (int k = 0; k < 3; k++) {
        corners[k] = lp_add3(lp_face_corner(c->shell, face, k), c->shell->origin);
        corners[k].y -= elevation;
    }
    if (lp_max(corners[0].y, lp_max(corners[1].y, corners[2].y)) < FINISH) return;
    for (int k = 0; k < 3; k++) {
        lp_vec3 a = corners[k], b = corners[(k + 1) % 3];
        if (a.y >= 0) points[count++] = lp_on_plan(lp_along3(a, c->sun, -a.y / c->sun.y));
        if (a.y * b.y < 0) points[count++] = lp_mix(lp_on_plan(a), lp_on_plan(b), a.y / (a.y - b.y));
    }
    double area = lp_polygon_area(points, count);
    if (fabs(area) < LEAST_AREA || !lp_boxes_meet(lp_polygon_box(points, count), floor)) return;
    shadow s = { .passes = passes(c, face, corners) };
    s.rank = s.passes > 0 ? -1 / fabs(area) : fabs(area);
    for (int k = 0; k < count; k++) {
        if (lp_distance(points[k], points[(k + 1) % count]) < 1e-7) continue;
        s.normals[s.count] = lp_scale(lp_left(lp_toward(points[k], points[(k + 1) % count])), area > 0 ? -1 : 1);
        s.limits[s.count] = lp_dot(s.normals[s.count], points[k]) + (s.passes > 0 ? 0 : GROWTH);
        s.count++;
    }
    LP_PUSH(&c->scratch, &c->shadows, s);
    LP_PUSH(&c->scratch, &c->boxes, lp_polygon_box(points, count));
}

typedef enum cover { CLEAR, PARTLY, WHOLLY } cover;

static cover cover_of(const shadow *s, const lp_points *piece)
{
    cover found = WHOLLY;
    for (int k = 0; k < s->count; k++) {
        double least = INFINITY, most = -INFINITY;
        LP_EACH (const lp_vec2, p, *piece) {
            least = lp_min(least, lp_dot(s->normals[k], *p));
            most = lp_max(most, lp_dot(s->normals[k], *p));
        }
        if (least >= s->limits[k] - 1e-7) return CLEAR;
        if (most > s->limits[k] + 1e-7) found = PARTLY;
    }
    return found;
}

static void keep_piece(caster *c, const lp_points *piece, double lux)
{
    lp_vec2 *points = LP_NEW(c->keep, lp_vec2, piece->count);
    bool reversed = lp_polygon_area(piece->items, piece->count) < 0;
    for (int32_t i = 0; points && i < piece->count; i++)
        points[i] = piece->items[reversed ? piece->count - 1 - i : i];
    LP_PUSH(c->keep, &c->patches, (lp_sun_patch){ c->level, { points, piece->count }, lux });
}

// Puts the shadows that partly cover it on the stack, with the first in rank last, and takes in those that wholly
// do.
static double sift(caster *c, const lp_points *piece, lp_box box, int32_t first, int32_t end, double lux)
{
    int32_t start = c->stack.count;
    bool by_middle = end - first > FEW && lp_distance(box.min, box.max) < GRAIN;
    const lp_points middle = { (lp_vec2[]){ lp_mix(box.min, box.max, 0.5) }, 1, 1 };
    for (int32_t i = first; i < end && lux > 0; i++) {
        int32_t index = c->stack.items[i];
        const shadow *s = &c->shadows.items[index];
        cover found = lp_boxes_meet(box, c->boxes.items[index]) ? cover_of(s, by_middle ? &middle : piece) : CLEAR;
        if (found == WHOLLY) lux *= s->passes;
        if (found != PARTLY || !LP_RESERVE(&c->scratch, &c->stack, 1)) continue;
        int32_t *top = &c->stack.items[c->stack.count++];
        bool outranked = c->stack.count > start + 1 && c->shadows.items[top[-1]].rank > s->rank;
        *top = outranked ? top[-1] : index;
        if (outranked) top[-1] = index;
    }
    return lux;
}

static void shade(caster *c, const lp_points *piece, int32_t first, int32_t end, double lux, int depth)
{
    if (piece->count < 3 || fabs(lp_polygon_area(piece->items, piece->count)) < LEAST_AREA || depth == DEEPEST)
        return;
    lp_box box = lp_polygon_box(piece->items, piece->count);
    int32_t start = c->stack.count;
    lux = sift(c, piece, box, first, end, lux);
    end = c->stack.count;
    lp_points *parts = c->parts[depth];
    if (lux > 0 && end == start) {
        keep_piece(c, piece, lux);
    } else if (lux > 0 && end - start > FEW) {
        lp_vec2 axis = box.max.x - box.min.x > box.max.z - box.min.z ? (lp_vec2){ 1, 0 } : (lp_vec2){ 0, 1 };
        for (int side = 0; side < 2; side++, axis = lp_scale(axis, -1)) {
            lp_polygon_clip(piece, axis, lp_dot(axis, lp_mix(box.min, box.max, 0.5)), &c->scratch, parts);
            shade(c, parts, start, end, lux, depth + 1);
        }
    } else if (lux > 0) {
        const shadow *s = &c->shadows.items[c->stack.items[end - 1]];
        for (int k = 0; k < s->count; k++) {
            lp_polygon_clip(piece, lp_scale(s->normals[k], -1), -s->limits[k], &c->scratch, parts);
            shade(c, parts, start, end - 1, lux, depth + 1);
            lp_polygon_clip(piece, s->normals[k], s->limits[k], &c->scratch, &parts[1 + k % 2]);
            piece = &parts[1 + k % 2];
        }
        if (s->passes > 0) shade(c, piece, start, end - 1, lux * s->passes, depth + 1);
    }
    c->stack.count = start;
}

static void shade_floor(caster *c, lp_ring floor, double lux)
{
    lp_boxtree_find(&c->tree, lp_polygon_box(floor.points, floor.count), &c->scratch, &c->stack);
    shade(c, &(lp_points){ (lp_vec2 *)floor.points, floor.count, floor.count }, 0, c->stack.count, lux, 0);
}

// In a mesh building the zones are the floor, but for those that lie in a room or a larger zone.
static bool is_floor(const lp_strata *strata, lp_level_id level, const lp_zone_def *zone)
{
    if (zone->level.slot != level.slot) return false;
    lp_patchwork own = lp_zone_patchwork(zone, 0);
    LP_EACH_ITEM (const lp_zone_def, other, strata->scene, LP_ZONES)
        if (other->level.slot == level.slot &&
            lp_polygon_contains(other->outline.points, other->outline.count, own.inside) &&
            fabs(lp_polygon_area(other->outline.points, other->outline.count)) > fabs(own.area))
            return false;
    return lp_cells_tract_at(strata->cells, own.inside)->room < 0;
}

static void shade_level(caster *c, const lp_strata *strata, double lux)
{
    const lp_cells *cells = strata->cells;
    bool zoned = lp_shell_has_meshes(c->shell);
    lp_box floor = cells->bounds;
    LP_EACH_ITEM (const lp_zone_def, zone, strata->scene, LP_ZONES)
        if (zoned && zone->level.slot == c->level.slot)
            floor = lp_box_union(floor, lp_zone_patchwork(zone, 0).bounds);
    c->shadows.count = c->boxes.count = 0;
    for (int32_t face = 0; face < c->shell->faces.count; face++) cast(c, face, strata->elevation, floor);
    if (c->scratch.failed || !lp_boxtree_build(&c->tree, &c->scratch, c->boxes.items, c->boxes.count)) return;
    for (int32_t cell = 0; cell < cells->mesh.edge_count / 3; cell++) {
        lp_vec2 corners[3];
        for (int k = 0; k < 3; k++) corners[k] = lp_cells_place(cells, lp_edge_start(&cells->mesh, 3 * cell + k));
        if ((lp_cell_tract(cells, cell)->flags & (LP_FLOOR | LP_MASONRY)) == LP_FLOOR)
            shade_floor(c, (lp_ring){ corners, 3 }, lux);
    }
    LP_EACH_ITEM (const lp_zone_def, zone, strata->scene, LP_ZONES)
        if (zoned && is_floor(strata, c->level, zone)) shade_floor(c, zone->outline, lux);
}

lp_status lp_sun_patches_create(const lp_plan *plan, lp_sun_patches **out, lp_error *error)
{
    lp_arena arena = lp_arena_on(&plan->allocator);
    owned_patches *owned = LP_NEW(&arena, owned_patches, 1);
    *out = NULL;
    if (!owned) return LP_OUT_OF_MEMORY(error);
    owned->arena = arena;
    lp_outdoors outdoors;
    lp_shell shell = { 0 };
    bool sunny = lp_scene_outdoors(plan->scene, &outdoors, NULL) == LP_OK && outdoors.sky.direct_normal_lux > 0;
    lp_status status = sunny ? lp_shell_build(&shell, plan, error) : LP_OK;
    caster c = { lp_arena_on(&plan->allocator), &owned->arena, &shell, sunny ? outdoors.sky.sun : (lp_vec3){ 0 },
                 .level = { 0 } };
    for (int32_t i = 0; sunny && status == LP_OK && lp_level_next(plan->scene, &c.level); i++)
        shade_level(&c, &shell.levels.items[i], outdoors.sky.direct_normal_lux * c.sun.y);
    if (status == LP_OK && (c.scratch.failed || owned->arena.failed)) status = LP_OUT_OF_MEMORY(error);
    owned->patches = (lp_sun_patches){ c.patches.items, c.patches.count };
    lp_arena_clear(&c.scratch);
    lp_arena_clear(&shell.arena);
    if (status == LP_OK)
        *out = &owned->patches;
    else
        lp_arena_clear(&owned->arena);
    return status;
}

void lp_sun_patches_destroy(lp_sun_patches *patches)
{
    if (patches) lp_arena_clear(&((owned_patches *)patches)->arena);
}
