#include "plan/strata.h"

#include "base/status.h"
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

// A body, and a wall that does not go through it, stop at the ceiling.
static void add_inner_height(const lp_strata *s, lp_arena *arena, lp_heights *list, lp_height height, lp_vec2 p,
                             bool free)
{
    double y = lp_height_at(height, p);
    add_height(arena, list,
               (y > 0 && y < s->ceiling) || free ? height : (lp_height){ .y = y > 0 ? s->ceiling : 0 }, p);
}

// NULL if it is no piece of one.
static const lp_wall_def *wall_of(const lp_strata *s, const lp_shape *shape)
{
    bool is_wall = (shape->kind == LP_SHAPE_WALL || shape->kind == LP_SHAPE_SHEET) && shape->slot >= 0;
    return is_wall ? lp_slot_def(s->scene, LP_WALLS, shape->slot) : NULL;
}

static void add_heights_of(const lp_strata *s, const lp_shape *shape, lp_arena *arena, lp_heights *list, lp_vec2 p)
{
    if (shape->kind <= LP_SHAPE_THRESHOLD) return;
    bool thick = shape->kind == LP_SHAPE_WALL, through = thick && wall_of(s, shape)->through_ceiling;
    add_inner_height(s, arena, list, (lp_height){ .y = shape->bottom }, p, false);
    add_inner_height(s, arena, list, shape->top, p, through);
    for (int32_t i = 0; i < shape->hole_count; i++) {
        int32_t slot;
        const lp_opening_def *opening = opening_of(s, &s->cells->holes.items[shape->first_hole + i], &slot);
        bool free = through || (thick && opening->model);
        add_inner_height(s, arena, list, (lp_height){ .y = opening->sill }, p, free);
        add_inner_height(s, arena, list, (lp_height){ .y = opening->sill + opening->height }, p, free);
        if (shape->kind >= LP_SHAPE_SHEET)
            add_inner_height(s, arena, list, (lp_height){ .y = lp_blind_bottom(opening) }, p, false);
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

// The floor and the ceiling of a tract.
typedef struct decks {
    int32_t floor, ceiling; // finishes; LP_BARE if there is none
    lp_height under, over;  // the ceiling's two faces
    const lp_shape *rooflight;
} decks;

// The shape whose floor or ceiling a tract has, or NULL. Its own room comes first; then any other, the later
// before the earlier; and then a skirt or a threshold.
static const lp_shape *deck_over(const lp_strata *s, const lp_tract *tract, bool ceiling)
{
    const lp_shape *best = NULL;
    for (int32_t i = 0; i < tract->count; i++) {
        const lp_shape *shape = &s->cells->shapes.items[s->cells->covers.items[tract->first + i]];
        if (!(ceiling ? shape->has_ceiling : shape->has_floor)) continue;
        if (shape->kind == LP_SHAPE_WELL) return NULL;
        if (best && best->kind == LP_SHAPE_ROOM && best->slot == tract->room) continue;
        bool own = shape->kind == LP_SHAPE_ROOM && shape->slot == tract->room;
        if (!best || own || shape->kind < best->kind || (shape->kind == best->kind && shape > best)) best = shape;
    }
    return best;
}

static decks find_decks(const lp_strata *s, const lp_tract *tract)
{
    decks d = { LP_BARE, LP_BARE, { .y = s->ceiling }, { .y = s->roof }, rooflight_over(s, tract) };
    for (int ceiling = 0; ceiling < 2; ceiling++) {
        const lp_shape *shape = deck_over(s, tract, ceiling);
        if (!shape) continue;
        const lp_room_def *room = shape->slot < 0 ? NULL : lp_slot_def(s->scene, LP_ROOMS, shape->slot);
        const char *own = !room ? NULL : ceiling ? room->ceiling : room->floor;
        *(ceiling ? &d.ceiling : &d.floor) = lp_finish_named(s->scene, own ? own : ceiling ? "ceiling" : "floor");
        if (!ceiling || !room || !lp_is_set(room->ceiling_height)) continue;
        d.under = d.over = shape->top;
        d.over.y += SKIN;
    }
    return d;
}

static lp_stratum masonry_of(const lp_strata *s, const lp_shape *shape)
{
    const lp_wall_def *wall = shape ? wall_of(s, shape) : NULL;
    return (lp_stratum){ .matter = LP_SOLID,
                         .side = LP_ROOM_WALL,
                         .under = LP_ROOM_WALL,
                         .upper = wall && wall->top ? lp_finish_named(s->scene, wall->top) : LP_ROOM_WALL,
                         .wall = wall && (wall->left || wall->right) ? shape : NULL };
}

// The walls and bodies at height y over a tract. Air in a doorway gets the finish that the wall above it should
// have, as `upper`. A wall that reaches the ceiling goes on through the slab, and only a model's opening cuts
// that.
static lp_stratum classify_walls(const lp_strata *s, const lp_tract *tract, lp_vec2 p, double y)
{
    lp_stratum found = { .matter = LP_AIR, .side = LP_BARE, .upper = LP_BARE, .under = LP_BARE };
    bool in_slab = y < 0 || (y > s->ceiling && y < s->roof);
    for (int32_t i = 0; i < tract->count && y > s->base; i++) {
        const lp_shape *shape = &s->cells->shapes.items[s->cells->covers.items[tract->first + i]];
        double top = lp_height_at(shape->top, p);
        if (shape->kind == LP_SHAPE_BODY && found.matter != LP_SOLID && y > lp_max(shape->bottom, 0) &&
            y < lp_min(top, s->ceiling))
            found = body_stratum(s, shape);
        if (shape->kind != LP_SHAPE_WALL) continue;
        if (top >= s->ceiling) top = wall_of(s, shape)->through_ceiling ? lp_max(top, s->roof) : s->roof;
        if (y > lp_max(top, 0)) continue;
        int32_t slot;
        const lp_hole *hole = hole_at(s, shape, y);
        const lp_opening_def *opening = hole ? opening_of(s, hole, &slot) : NULL;
        if (!opening || (in_slab && !opening->model)) {
            lp_stratum masonry = masonry_of(s, shape);
            if (in_slab) *(y < 0 ? &masonry.upper : &masonry.under) = y < 0 ? LP_ROOM_FLOOR : LP_ROOM_CEILING;
            return masonry;
        }
        if (found.matter == LP_AIR && opening->kind != LP_WINDOW) found.upper = LP_ROOM_CEILING;
    }
    return found;
}

static lp_stratum classify(const lp_strata *s, const lp_tract *tract, const decks *d, lp_vec2 p, double y)
{
    lp_stratum found = classify_walls(s, tract, p, y);
    bool floor = d->floor != LP_BARE && y > s->base && y < 0;
    bool ceiling =
        d->ceiling != LP_BARE && !d->rooflight && y > lp_height_at(d->under, p) && y < lp_height_at(d->over, p);
    if (!floor && !ceiling) return found;
    if (found.matter != LP_SOLID) {
        found = masonry_of(s, NULL);
        found.overhead = ceiling;
    }
    *(floor ? &found.upper : &found.under) = floor ? d->floor : d->ceiling;
    // A floor that is a slab is also the ceiling of whatever is open below it.
    if (floor && s->base < -SKIN) found.under = LP_ROOM_CEILING;
    return found;
}

static void stack_tract(lp_strata *s, const lp_tract *tract, lp_arena *arena, lp_heights *heights)
{
    lp_vec2 p = lp_cell_middle(s->cells, tract->cell);
    const decks d = find_decks(s, tract);
    const lp_height slabs[] = { { .y = s->base }, { .y = 0 }, { .y = s->ceiling }, { .y = s->roof },
                                d.under,          d.over,     { .y = INFINITY } };
    heights->count = 0;
    for (int i = 0; i < LP_COUNT(slabs); i++) add_height(arena, heights, slabs[i], p);
    for (int32_t i = 0; i < tract->count; i++)
        add_heights_of(s, &s->cells->shapes.items[s->cells->covers.items[tract->first + i]], arena, heights, p);

    int32_t first = s->layers.count;
    double bottom = -INFINITY;
    LP_EACH (const lp_height, height, *heights) {
        double top = lp_height_at(*height, p);
        lp_stratum layer = classify(s, tract, &d, p, (bottom + top) / 2);
        lp_stratum *below = s->layers.count > first ? &s->layers.items[s->layers.count - 1] : NULL;
        layer.top = *height;
        if (top == lp_height_at(d.under, p)) layer.rooflight = d.rooflight;
        if (layer.matter != LP_AIR)
            s->summit = lp_max(s->summit, lp_same(height->slope, (lp_vec2){ 0 }) ? top : INFINITY);
        bottom = top;
        if (below && below->matter == LP_AIR && below->upper != LP_BARE && layer.side == LP_ROOM_WALL)
            layer.under = below->upper;
        if (below && below->matter == layer.matter && below->side == layer.side && below->wall == layer.wall &&
            !below->rooflight) {
            below->overhead &= layer.overhead;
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
            above = lp_min(above, other->elevation - level->elevation -
                                      lp_min(lp_max(other->slab, SKIN), level->height / 2));
    s->base = -lp_max(level->slab, SKIN);
    s->ceiling = lp_min(level->height, above - SKIN);
    s->summit = s->roof = above + SKIN - level->height <= THICKEST_SLAB ? above + SKIN / 2 : s->ceiling + SKIN;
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

int32_t lp_side_finish(const lp_strata *strata, const lp_shape *wall, lp_vec2 p)
{
    const lp_wall_def *def = wall_of(strata, wall);
    const char *own = !def ? NULL : lp_to_frame(wall->axis, p).z < 0 ? def->left : def->right;
    return own ? lp_finish_named(strata->scene, own) : LP_ROOM_WALL;
}

lp_sheet lp_sheet_at(const lp_strata *strata, int32_t edge, lp_vec2 p, double y)
{
    const lp_cells *cells = strata->cells;
    lp_sheet found = { .opening = -1 };
    for (int32_t m = cells->first_mark[edge]; m >= 0 && y > 0 && y < strata->ceiling; m = cells->marks[m].next) {
        if (cells->marks[m].stroke.line < 0) continue;
        const lp_shape *shape = &cells->shapes.items[cells->marks[m].stroke.line];
        if (shape->kind == LP_SHAPE_SHEET && y > lp_height_at(shape->top, p)) continue;
        const lp_hole *hole = hole_at(strata, shape, y);
        if (!hole && shape->kind == LP_SHAPE_SHEET) return (lp_sheet){ true, -1, false, shape };
        if (!hole || !hole->holds_leaf) continue;
        found.present = true;
        found.blinded = y > lp_blind_bottom(opening_of(strata, hole, &found.opening));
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
