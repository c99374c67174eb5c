// An update builds a new set of storeys and pools beside the old, sharing what has not changed, and swaps only
// once all of it is there.
#include "plan/plan.h"

#include "base/hash.h"
#include "base/status.h"
#include "plan/spread.h"
#include "scene/fitting.h"
#include "scene/validate.h"

#include <string.h>

// Frees what `dropped` does not share with `kept`.
static void release(const lp_allocator *allocator, const lp_derived *dropped, const lp_derived *kept)
{
    for (int32_t i = 0; dropped->storeys && i < dropped->storey_count; i++) {
        lp_storey *storey = dropped->storeys[i];
        if (!storey || (i < kept->storey_count && kept->storeys[i] == storey)) continue;
        lp_arena_clear(&storey->cells.arena);
        lp_free(allocator, storey);
    }
    for (int32_t i = 0; dropped->pools && i < dropped->pool_count; i++)
        if (i >= kept->pool_count || kept->pools[i] != dropped->pools[i]) lp_free(allocator, dropped->pools[i]);
    lp_free(allocator, dropped->storeys);
    lp_free(allocator, dropped->level_generations);
    lp_free(allocator, dropped->pools);
}

static lp_status update_storey(lp_plan *plan, lp_derived *next, int32_t slot, const lp_contents *contents,
                               lp_plan_work *work, lp_error *error)
{
    const lp_level_def *level = lp_slot_def(plan->scene, LP_LEVELS, slot);
    uint64_t fingerprint = lp_cells_fingerprint(plan->scene, level, contents);
    lp_storey *storey = slot < plan->now.storey_count ? plan->now.storeys[slot] : NULL;
    next->level_generations[slot] = lp_slot_generation(plan->scene, LP_LEVELS, slot);
    if (storey && storey->fingerprint == fingerprint) {
        next->storeys[slot] = storey;
        return LP_OK;
    }
    storey = next->storeys[slot] = lp_allocate(&plan->allocator, sizeof *storey);
    if (!storey) return LP_OUT_OF_MEMORY(error);
    storey->fingerprint = fingerprint;
    work->levels++;
    LP_TRY(lp_cells_build(&storey->cells, plan->scene, level, contents, error));
    return lp_sight_build(&storey->sight, &storey->cells) ? LP_OK : LP_OUT_OF_MEMORY(error);
}

// The level that a lamp is in. Of two that could be meant, such as wings side by side, it is the one with a floor
// there, and then the lower: a lamp in the slab between them belongs to the ceiling. A lamp above or below them
// all goes to the nearest.
static lp_level_id level_of(const lp_scene *scene, const lp_derived *derived, const lp_light_def *light)
{
    lp_level_id best = light->level;
    if (best.generation) return best;
    double least = INFINITY;
    lp_vec3 centre = lp_light_centre(light);
    LP_EACH_ITEM (const lp_level_def, level, scene, LP_LEVELS) {
        double y = centre.y - level->elevation, outside = lp_max(lp_max(-y, y - level->height), 0);
        double misfit = outside + (y <= 0 ? 1e-6 : 0);
        if (misfit >= least) continue;
        if (!(lp_cells_tract_at(&derived->storeys[level_slot]->cells, lp_on_plan(centre))->flags & LP_FLOOR))
            misfit += 1e-3;
        if (misfit >= least) continue;
        least = misfit;
        best = (lp_level_id){ (uint32_t)level_slot, derived->level_generations[level_slot] };
    }
    return best;
}

static lp_status check_range(const lp_storey *storey, lp_vec2 p, lp_error *error)
{
    lp_point point;
    if (lp_cells_snap(&storey->cells, p, &point)) return LP_OK;
    return LP_REFUSE(
        error,
        "position: [%.10g, %.10g] is beyond the grid's range, over %g m from the middle of its level; "
        "move it to the building",
        p.x, p.z, LP_GRID_REACH);
}

static bool is_empty(const lp_storey *storey)
{
    return !storey || lp_box_is_empty(storey->cells.bounds);
}

static lp_status see(lp_plan *plan, const lp_storey *storey, lp_vec2 from, double radius, lp_region *out,
                     lp_error *error)
{
    if (is_empty(storey)) {
        *out = (lp_region){ .level = out->level, .centre = from, .radius = radius };
        return LP_OK;
    }
    LP_TRY(check_range(storey, from, error));
    return lp_sight_region(&storey->sight, &plan->scratch, from, radius, out) ? LP_OK : LP_OUT_OF_MEMORY(error);
}

static lp_status see_from_light(lp_plan *plan, const lp_storey *storey, const lp_light_def *light, lp_arena *arena,
                                lp_region *out, lp_error *error)
{
    if (!lp_light_is_spread(light) || is_empty(storey))
        return see(plan, storey, lp_on_plan(light->position), light->glow_radius, out, error);
    for (int i = 0; i < lp_spread_count(light); i++)
        LP_TRY(check_range(storey, lp_spread_corner(light, i), error));
    const lp_level_def *level = lp_level_get(plan->scene, out->level);
    return lp_spread_region(&storey->sight, &plan->scratch, light, level, plan->whole_spreads, arena, out)
               ? LP_OK
               : LP_OUT_OF_MEMORY(error);
}

// Returns the copy, and moves `*to` on past it.
static void *pack(char **to, const void *from, size_t size)
{
    void *copy = size ? memcpy(*to, from, size) : NULL;
    *to += size;
    return copy;
}

static lp_pool *make_pool(const lp_allocator *allocator, lp_pool header)
{
    const lp_region *region = &header.region;
    size_t loops = (size_t)region->loop_count,
           corners = loops ? region->loop_ends[loops - 1] * sizeof(lp_corner) : 0;
    size_t centres = region->loop_centres ? loops * sizeof(lp_vec2) : 0;
    lp_pool *pool = lp_resize(allocator, NULL, sizeof *pool + corners + centres + loops * sizeof(int32_t));
    if (!pool) return NULL;
    *pool = header;
    char *end = (char *)(pool + 1);
    pool->region.corners = pack(&end, region->corners, corners);
    pool->region.loop_centres = pack(&end, region->loop_centres, centres);
    pool->region.loop_ends = pack(&end, region->loop_ends, loops * sizeof(int32_t));
    return pool;
}

static lp_status update_pool(lp_plan *plan, lp_derived *next, int32_t slot, lp_plan_work *work, lp_error *error)
{
    const lp_light_def *light = lp_slot_def(plan->scene, LP_LIGHTS, slot);
    lp_level_id level = level_of(plan->scene, next, light);
    const lp_storey *storey = level.generation ? next->storeys[level.slot] : NULL;
    lp_pool header = { .generation = lp_slot_generation(plan->scene, LP_LIGHTS, slot), .region.level = level };
    header.key = lp_hash(storey ? storey->fingerprint : 0, (uint64_t)level.generation << 32 | level.slot);
    header.key = lp_hash_number(lp_hash_number(header.key, light->position.x), light->position.z);
    header.key = lp_hash_number(header.key, light->glow_radius);
    if (lp_light_is_spread(light))
        header.key = lp_spread_fingerprint(lp_hash(header.key, plan->whole_spreads), light,
                                           lp_level_get(plan->scene, level));

    lp_pool *old = slot < plan->now.pool_count ? plan->now.pools[slot] : NULL;
    if (old && old->key == header.key && old->generation == header.generation) {
        next->pools[slot] = old;
        return LP_OK;
    }
    lp_arena arena = lp_arena_on(&plan->allocator);
    lp_status status = see_from_light(plan, storey, light, &arena, &header.region, error);
    if (status == LP_OK) next->pools[slot] = make_pool(&plan->allocator, header);
    lp_arena_clear(&arena);
    if (status == LP_BAD_INPUT) lp_error_at_item(error, plan->scene, LP_LIGHTS, slot);
    if (status != LP_OK) return status;
    work->regions++;
    return next->pools[slot] ? LP_OK : LP_OUT_OF_MEMORY(error);
}

static lp_status derive(lp_plan *plan, lp_derived *next, lp_arena *scratch, lp_plan_work *work, lp_error *error)
{
    const lp_scene *scene = plan->scene;
    LP_TRY(lp_validate_references(scene, error));
    next->storey_count = lp_slot_count(scene, LP_LEVELS);
    next->pool_count = lp_slot_count(scene, LP_LIGHTS);
    next->storeys = lp_allocate(&plan->allocator, (next->storey_count + 1) * sizeof(lp_storey *));
    next->level_generations = lp_allocate(&plan->allocator, (next->storey_count + 1) * sizeof(uint32_t));
    next->pools = lp_allocate(&plan->allocator, (next->pool_count + 1) * sizeof(lp_pool *));
    const lp_contents *contents = lp_scene_contents(scene, scratch);
    if (!next->storeys || !next->level_generations || !next->pools || !contents) return LP_OUT_OF_MEMORY(error);
    LP_EACH_ITEM (const void, level, scene, LP_LEVELS)
        LP_TRY(update_storey(plan, next, level_slot, &contents[level_slot], work, error));
    LP_EACH_ITEM (const void, light, scene, LP_LIGHTS) LP_TRY(update_pool(plan, next, light_slot, work, error));
    return LP_OK;
}

lp_status lp_plan_update(lp_plan *plan, lp_plan_work *work, lp_error *error)
{
    lp_derived next = { 0 };
    lp_plan_work done = { 0 };
    lp_arena scratch = lp_arena_on(&plan->allocator);
    lp_status status = derive(plan, &next, &scratch, &done, error);
    lp_arena_clear(&scratch);
    if (status != LP_OK) {
        release(&plan->allocator, &next, &plan->now);
        return status;
    }
    release(&plan->allocator, &plan->now, &next);
    plan->now = next;
    if (work) *work = done;
    return LP_OK;
}

static lp_status create(const lp_scene *scene, bool whole_spreads, lp_plan **out, lp_error *error)
{
    const lp_allocator *allocator = &scene->arena.allocator;
    lp_plan *plan = lp_allocate(allocator, sizeof *plan);
    *out = NULL;
    if (!plan) return LP_OUT_OF_MEMORY(error);
    *plan = (lp_plan){ .allocator = *allocator,
                       .scene = scene,
                       .scratch.arena = lp_arena_on(allocator),
                       .whole_spreads = whole_spreads };
    lp_status status = lp_plan_update(plan, NULL, error);
    if (status == LP_OK)
        *out = plan;
    else
        lp_plan_destroy(plan);
    return status;
}

lp_status lp_plan_create(const lp_scene *scene, lp_plan **out, lp_error *error)
{
    return create(scene, true, out, error);
}

lp_status lp_plan_create_for_lux(const lp_scene *scene, lp_plan **out, lp_error *error)
{
    return create(scene, false, out, error);
}

void lp_plan_destroy(lp_plan *plan)
{
    if (!plan) return;
    lp_allocator allocator = plan->allocator;
    release(&allocator, &plan->now, &(lp_derived){ 0 });
    lp_arena_clear(&plan->scratch.arena);
    lp_free(&allocator, plan);
}

const lp_region *lp_plan_region(const lp_plan *plan, lp_light_id light)
{
    const lp_pool *pool = light.slot < (uint32_t)plan->now.pool_count ? plan->now.pools[light.slot] : NULL;
    return pool && pool->generation == light.generation ? &pool->region : NULL;
}

lp_status lp_plan_see(lp_plan *plan, lp_level_id level, lp_vec2 from, double radius, lp_region *out,
                      lp_error *error)
{
    const lp_derived *now = &plan->now;
    *out = (lp_region){ .level = level };
    if (level.slot >= (uint32_t)now->storey_count || !now->storeys[level.slot] ||
        now->level_generations[level.slot] != level.generation)
        return LP_FAIL(error, LP_STALE_ID, "the plan has no such level; update it, or use a current id");
    if (!(radius >= 0)) return LP_REFUSE(error, "radius: it is negative or not a number; give 0 or more");
    return see(plan, now->storeys[level.slot], from, radius, out, error);
}
