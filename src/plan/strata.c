#include "plan/strata.h"

#include "scene/materials.h"

// The thickness of a floor or a roof with nothing beyond it. Any would do, so long as single precision keeps its
// two faces apart.
#define SKIN 0.001

// A level further than this above another's ceiling does not rest on it.
#define THICKEST_SLAB 1.5

int32_t lp_finish_named(const lp_scene *scene, const char *material)
{
    lp_material_id own = lp_material_find(scene, material);
    if (own.generation) return (int32_t)own.slot;
    return lp_slot_count(scene, LP_MATERIALS) +
           (int32_t)(lp_material_named(scene, material) - lp_default_materials);
}

static const lp_opening_def *opening_of(const lp_strata *s, const lp_hole *hole, int32_t *slot)
{
    *slot = s->cells->apertures.items[s->cells->bays.items[hole->bay].aperture].opening;
    return lp_slot_def(s->scene, LP_OPENINGS, *slot);
}

static double blind_bottom(const lp_opening_def *opening)
{
    return opening->sill + opening->height * (1 - opening->blind.closed);
}

// Inserts it in order, unless it is there already.
static void add_height(lp_arena *arena, lp_heights *list, lp_height height, lp_vec2 p)
{
    double y = lp_height_at(height, p);
    LP_EACH (const lp_height, other, *list)
        if (other->y == height.y && lp_same(other->slope, height.slope)) return;
    if (!LP_RESERVE(arena, list, 1)) return;
    int32_t at = list->count++;
    for (; at > 0 && lp_height_at(list->items[at - 1], p) > y; at--) list->items[at] = list->items[at - 1];
    list->items[at] = height;
}

// Heights within the level only: a wall or a body stops at the floor and the ceiling.
static void add_inner_height(const lp_strata *s, lp_arena *arena, lp_heights *list, lp_height height, lp_vec2 p)
{
    double y = lp_height_at(height, p);
    add_height(arena, list, y > 0 && y < s->ceiling ? height : (lp_height){ .y = y > 0 ? s->ceiling : 0 }, p);
}

static void add_heights_of(const lp_strata *s, const lp_shape *shape, lp_arena *arena, lp_heights *list, lp_vec2 p)
{
    add_inner_height(s, arena, list, (lp_height){ .y = shape->bottom }, p);
    add_inner_height(s, arena, list, shape->top, p);
    for (int32_t i = 0; i < shape->hole_count; i++) {
        int32_t slot;
        const lp_opening_def *opening = opening_of(s, &s->cells->holes.items[shape->first_hole + i], &slot);
        add_inner_height(s, arena, list, (lp_height){ .y = opening->sill }, p);
        add_inner_height(s, arena, list, (lp_height){ .y = opening->sill + opening->height }, p);
        if (shape->kind >= LP_SHAPE_SHEET)
            add_inner_height(s, arena, list, (lp_height){ .y = blind_bottom(opening) }, p);
    }
}

// The hole that a piece of wall has at that height, or NULL.
static const lp_hole *hole_at(const lp_strata *s, const lp_shape *shape, double y)
{
    for (int32_t i = 0; i < shape->hole_count; i++) {
        int32_t slot;
        const lp_hole *hole = &s->cells->holes.items[shape->first_hole + i];
        const lp_opening_def *opening = opening_of(s, hole, &slot);
        if (y > opening->sill && y < opening->sill + opening->height) return hole;
    }
    return NULL;
}

static lp_stratum body_stratum(const lp_strata *s, const lp_shape *shape)
{
    const lp_body_def *body = lp_slot_def(s->scene, LP_BODIES, shape->slot);
    int32_t finish = body->material ? lp_finish_named(s->scene, body->material) : LP_ROOM_WALL;
    bool glass = body->material && lp_is_set(lp_material_named(s->scene, body->material)->transmittance);
    return (lp_stratum){ .matter = glass ? LP_GLASS : LP_SOLID, .side = finish, .upper = finish, .under = finish };
}

// The roof light over a tract, or NULL. It does not cut a wall or a column.
static const lp_shape *rooflight_over(const lp_strata *s, const lp_tract *tract)
{
    for (int32_t i = 0; i < tract->count && tract->flags & LP_FLOOR && !(tract->flags & (LP_MASONRY | LP_REVEAL));
         i++) {
        const lp_shape *shape = &s->cells->shapes.items[s->cells->covers.items[tract->first + i]];
        if (shape->kind == LP_SHAPE_ROOFLIGHT) return shape;
    }
    return NULL;
}

// What is at height y over a tract. Air in a doorway gets the finish that the wall above it should have, as
// `upper`.
static lp_stratum classify(const lp_strata *s, const lp_tract *tract, lp_vec2 p, double y)
{
    const lp_stratum masonry = {
        .matter = LP_SOLID, .side = LP_ROOM_WALL, .upper = LP_ROOM_WALL, .under = LP_ROOM_WALL
    };
    lp_stratum found = { .matter = LP_AIR, .side = LP_BARE, .upper = LP_BARE, .under = LP_BARE };
    if (y > s->ceiling && rooflight_over(s, tract)) return found;
    for (int32_t i = 0; i < tract->count && y > -SKIN && y < s->roof; i++) {
        const lp_shape *shape = &s->cells->shapes.items[s->cells->covers.items[tract->first + i]];
        bool floored = shape->kind == LP_SHAPE_ROOM || shape->kind == LP_SHAPE_THRESHOLD;
        double top = lp_height_at(shape->top, p);
        if (y < 0 || y > s->ceiling) {
            bool wall = shape->kind == LP_SHAPE_WALL && (y < 0 || top >= s->ceiling);
            if (!floored && !wall) continue;
            lp_stratum slab = masonry;
            *(y < 0 ? &slab.upper : &slab.under) = y < 0 ? LP_ROOM_FLOOR : LP_ROOM_CEILING;
            return slab;
        }
        if (floored || shape->kind == LP_SHAPE_ROOFLIGHT || y < shape->bottom || y > top) continue;
        if (shape->kind == LP_SHAPE_BODY) {
            if (found.matter != LP_SOLID) found = body_stratum(s, shape);
            continue;
        }
        int32_t slot;
        const lp_hole *hole = hole_at(s, shape, y);
        if (!hole) return masonry;
        if (found.matter == LP_AIR && opening_of(s, hole, &slot)->kind != LP_WINDOW) found.upper = LP_ROOM_CEILING;
    }
    return found;
}

static void stack_tract(lp_strata *s, const lp_tract *tract, lp_arena *arena, lp_heights *heights)
{
    lp_vec2 p = lp_cell_middle(s->cells, tract->cell);
    const double slabs[] = { -SKIN, 0, s->ceiling, s->roof, INFINITY };
    heights->count = 0;
    for (int i = 0; i < 5; i++) add_height(arena, heights, (lp_height){ .y = slabs[i] }, p);
    for (int32_t i = 0; i < tract->count; i++)
        add_heights_of(s, &s->cells->shapes.items[s->cells->covers.items[tract->first + i]], arena, heights, p);

    int32_t first = s->layers.count;
    double bottom = -1;
    LP_EACH (const lp_height, height, *heights) {
        double top = lp_height_at(*height, p);
        lp_stratum layer = classify(s, tract, p, (bottom + top) / 2);
        lp_stratum *below = s->layers.count > first ? &s->layers.items[s->layers.count - 1] : NULL;
        layer.top = *height;
        if (top == s->ceiling) layer.rooflight = rooflight_over(s, tract);
        bottom = top;
        if (below && below->matter == LP_AIR && below->upper != LP_BARE && layer.side == LP_ROOM_WALL)
            layer.under = below->upper;
        if (below && below->matter == layer.matter && below->side == layer.side && !below->rooflight) {
            below->top = layer.top;
            below->rooflight = layer.rooflight;
            below->upper = layer.upper;
        } else {
            LP_PUSH(arena, &s->layers, layer);
        }
    }
}

// The slab over a level goes up into the floor of the level above, so that there is no crack between them and no
// two faces coincide. A level that starts right at the ceiling takes the thickness of both from the room below.
static void place_roof(lp_strata *s, const lp_level_def *level)
{
    double above = INFINITY;
    LP_EACH_ITEM (const lp_level_def, other, s->scene, LP_LEVELS)
        if (lp_reaches_ceiling(level, other->elevation - level->elevation))
            above = lp_min(above, other->elevation - level->elevation);
    s->ceiling = lp_min(level->height, above - 2 * SKIN);
    s->roof = above - level->height <= THICKEST_SLAB ? above - SKIN / 2 : s->ceiling + SKIN;
}

bool lp_strata_build(lp_strata *strata, const lp_scene *scene, int32_t level_slot, const lp_cells *cells,
                     lp_arena *arena)
{
    const lp_level_def *level = lp_slot_def(scene, LP_LEVELS, level_slot);
    *strata = (lp_strata){ scene, cells, level->elevation, level->height,
                           .first = LP_NEW(arena, int32_t, cells->tracts.count + 1) };
    if (!strata->first) return false;
    place_roof(strata, level);
    lp_heights heights = { 0 };
    for (int32_t i = 0; i < cells->tracts.count; i++) {
        stack_tract(strata, &cells->tracts.items[i], arena, &heights);
        strata->first[i + 1] = strata->layers.count;
    }
    return !arena->failed;
}

const lp_stratum *lp_stratum_at(const lp_strata *strata, int32_t tract, lp_vec2 p, double y)
{
    const lp_stratum *layer = &strata->layers.items[strata->first[tract]];
    while (y > lp_height_at(layer->top, p)) layer++;
    return layer;
}

lp_sheet lp_sheet_at(const lp_strata *strata, int32_t edge, lp_vec2 p, double y)
{
    const lp_cells *cells = strata->cells;
    lp_sheet found = { false, -1, false };
    for (int32_t m = cells->first_mark[edge]; m >= 0 && y > 0 && y < strata->ceiling; m = cells->marks[m].next) {
        if (cells->marks[m].stroke.line < 0) continue;
        const lp_shape *shape = &cells->shapes.items[cells->marks[m].stroke.line];
        if (shape->kind == LP_SHAPE_SHEET && y > lp_height_at(shape->top, p)) continue;
        const lp_hole *hole = hole_at(strata, shape, y);
        if (!hole && shape->kind == LP_SHAPE_SHEET) return (lp_sheet){ true, -1, false };
        if (!hole || !hole->holds_leaf) continue;
        found.present = true;
        found.blinded = y > blind_bottom(opening_of(strata, hole, &found.opening));
    }
    return found;
}

void lp_sheet_heights(const lp_strata *strata, int32_t edge, lp_vec2 p, lp_arena *arena, lp_heights *out)
{
    const lp_cells *cells = strata->cells;
    out->count = 0;
    for (int32_t m = cells->first_mark[edge]; m >= 0; m = cells->marks[m].next)
        if (cells->marks[m].stroke.line >= 0)
            add_heights_of(strata, &cells->shapes.items[cells->marks[m].stroke.line], arena, out, p);
}
