#include "solve/bake/feet.h"

// In metres. A face stands on a panel if it passes this far above it, so the gap under a door is no gap.
#define ANKLE 0.02
#define SHORTEST 0.002

// The sine of the least angle between the two.
#define STEEP 0.2

bool lp_standers_open(lp_standers *s, const lp_unwrapping *u, lp_arena *arena)
{
    const lp_shell *shell = &u->job->shell;
    *s = (lp_standers){ &u->job->tracer, arena, .faces = { 0 } };
    bool *listed = LP_NEW(arena, bool, shell->faces.count);
    LP_ARRAY(lp_box) boxes = { 0 };
    LP_EACH (const lp_panel, panel, u->panels) {
        for (int32_t i = 0; listed && panel->kept && panel->flat && panel->barrier && i < panel->count; i++) {
            const int32_t face = u->sides.items[panel->first + i] / 2;
            if (listed[face]) continue;
            const lp_box3 box = lp_face_box(shell, face);
            listed[face] = true;
            LP_PUSH(arena, &s->faces, face);
            LP_PUSH(arena, &boxes, (lp_box){ lp_on_plan(box.min), lp_on_plan(box.max) });
        }
    }
    return !arena->failed && lp_boxtree_build(&s->tree, arena, boxes.items, boxes.count);
}

static bool find_foot(const lp_standers *s, const lp_panel *panel, double plane, int32_t face, lp_foot *out)
{
    const lp_vec3 normal = lp_widen(s->tracer->facets[face].normal);
    const lp_vec2 facing = lp_on_panel(panel, normal);
    if (lp_length(facing) < STEEP) return false;
    // From where it is at the ankle, down its own slope.
    const lp_vec2 slide = lp_scale(facing, ANKLE * lp_dot3(normal, panel->normal) / lp_dot(facing, facing));
    lp_vec2 ends[3];
    int count = 0;
    for (int k = 0; k < 3; k++) {
        const lp_vec3 a = lp_face_corner(s->tracer->shell, face, k),
                      b = lp_face_corner(s->tracer->shell, face, (k + 1) % 3);
        double here = lp_dot3(a, panel->normal) - plane - ANKLE, there = lp_dot3(b, panel->normal) - plane - ANKLE;
        if ((here < 0) != (there < 0))
            ends[count++] =
                lp_add(lp_mix(lp_on_panel(panel, a), lp_on_panel(panel, b), here / (here - there)), slide);
    }
    if (count != 2) return false;
    *out = (lp_foot){ ends[0], ends[1] };
    return lp_distance(ends[0], ends[1]) > SHORTEST &&
           lp_boxes_meet(lp_box_around(ends[0], ends[1], 0), panel->box);
}

void lp_find_feet(lp_standers *s, const lp_panel *panel, lp_vec3 on_it, lp_box3 box, lp_feet *feet)
{
    feet->count = s->found.count = s->order.count = 0;
    lp_boxtree_find(&s->tree, lp_box_around(lp_on_plan(box.min), lp_on_plan(box.max), 2 * ANKLE), s->arena,
                    &s->near);
    LP_EACH (const int32_t, index, s->near) {
        lp_foot foot;
        if (!find_foot(s, panel, lp_dot3(on_it, panel->normal), s->faces.items[*index], &foot)) continue;
        LP_PUSH(s->arena, &s->order,
                (lp_keyed){ lp_number_key(-lp_distance(foot.from, foot.to)), s->found.count });
        LP_PUSH(s->arena, &s->found, foot);
    }
    if (s->arena->failed || !lp_sort(s->arena, s->order.items, s->order.count)) return;
    LP_EACH (const lp_keyed, next, s->order) LP_PUSH(s->arena, feet, s->found.items[next->value]);
}
