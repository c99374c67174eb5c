// What is probably a mistake in a plan that is otherwise sound.
#include "base/status.h"
#include "plan/plan.h"

static void warn_of_openings(const lp_scene *scene, const lp_cells *cells, const lp_notices *notices)
{
    LP_EACH (const lp_aperture, a, cells->apertures) {
        const lp_opening_def *def = lp_slot_def(scene, LP_OPENINGS, a->opening);
        if (def && a->high - a->low < def->width - LP_ASTRAY)
            lp_tell(notices, LP_NOTICE_WARNING,
                    "the opening at [%.10g, %.10g] is %g m wide, but its wall has room for only %.3g m", def->at.x,
                    def->at.z, def->width, a->high - a->low);
    }
}

static void warn_if_covered(const lp_plan *plan, const lp_opening_def *rooflight, const lp_notices *notices)
{
    const lp_level_def *own = lp_level_get(plan->scene, rooflight->level);
    for (int32_t i = 0; i < plan->now.storey_count; i++) {
        const lp_level_def *level = lp_slot_def(plan->scene, LP_LEVELS, i);
        if (!level || !plan->now.storeys[i] || level->elevation <= own->elevation + own->height / 2 ||
            lp_cells_tract_at(lp_plan_cells(plan, i), rooflight->at)->room < 0)
            continue;
        lp_tell(notices, LP_NOTICE_WARNING, "the roof light at [%.10g, %.10g] of %s is under the floor of %s",
                rooflight->at.x, rooflight->at.z, own->id, level->id);
        return;
    }
}

void lp_plan_warnings(const lp_plan *plan, const lp_notices *notices)
{
    lp_roll buried = { 0 }, useless = { 0 };
    // A mesh has floors that the plan does not know, and a lone luminaire needs none.
    bool all_drawn = plan->scene->stores[LP_MESHES].count == 0 && plan->scene->stores[LP_LEVELS].count > 0;
    for (lp_light_id id = { 0 }; lp_light_next(plan->scene, &id);) {
        const lp_region *region = lp_plan_region(plan, id);
        if (region && region->area == 0 && (region->in_wall || (region->radius > 0 && all_drawn)))
            lp_roll_add(region->in_wall ? &buried : &useless, lp_light_get(plan->scene, id)->id);
    }
    if (buried.count)
        lp_tell(notices, LP_NOTICE_WARNING, "inside a wall, so dark on the plan until moved: %s",
                lp_roll_text(&buried));
    if (useless.count)
        lp_tell(notices, LP_NOTICE_WARNING, "outside the rooms, with no floor in sight: %s",
                lp_roll_text(&useless));

    LP_EACH_ITEM (const lp_opening_def, opening, plan->scene, LP_OPENINGS)
        if (opening->kind == LP_ROOFLIGHT) warn_if_covered(plan, opening, notices);
    for (int32_t i = 0; i < plan->now.storey_count; i++) {
        if (!plan->now.storeys[i]) continue;
        warn_of_openings(plan->scene, lp_plan_cells(plan, i), notices);
        LP_EACH (const int32_t, slot, lp_plan_cells(plan, i)->idle_boundaries) {
            const lp_boundary_def *boundary = lp_slot_def(plan->scene, LP_BOUNDARIES, *slot);
            if (boundary)
                lp_tell(notices, LP_NOTICE_WARNING,
                        "the boundary from [%.10g, %.10g] to [%.10g, %.10g] lies on no room's outline, so it "
                        "opens nothing",
                        boundary->from.x, boundary->from.z, boundary->to.x, boundary->to.z);
        }
    }
}
