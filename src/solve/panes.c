// Gathers the faces of glass into portals: one for each set that touch and face much the same way.
#include "base/boxtree.h"
#include "base/sort.h"
#include "scene/mesh.h"
#include "solve/daylight.h"

#define SAME_WAY 0.94
#define TOUCHING 0.005

// In m2. Glassware is made of such bits.
#define SMALLEST 0.002

// In metres: how far from its wall a model's frame may stand, and still be inside its portal.
#define PROUD 0.15

typedef struct glazier {
    lp_daylight *day;
    lp_arena scratch;
    lp_keyed_list faces; // the largest first
    lp_boxtree tree;
    bool *taken;
    lp_indices members, near; // of `faces`
} glazier;

static lp_box footprint(lp_box3 box)
{
    return lp_box_around(lp_on_plan(box.min), lp_on_plan(box.max), TOUCHING);
}

static double passes(const lp_tracer *tracer, int32_t face)
{
    int32_t index = tracer->facets[face].surfaces[0];
    if (index < 0 || !tracer->shell->surfaces.items[index].pane) return 0;
    return tracer->shell->surfaces.items[index].transmissivity * tracer->shell->surfaces.items[index].shade;
}

static void spread_from(glazier *g, int32_t seed, lp_vec3 normal)
{
    const lp_tracer *tracer = g->day->tracer;
    g->members.count = 0;
    g->taken[seed] = true;
    LP_PUSH(&g->scratch, &g->members, seed);
    for (int32_t i = 0; i < g->members.count; i++) {
        lp_box3 box = lp_face_box(tracer->shell, g->faces.items[g->members.items[i]].value);
        lp_vec3 corner = lp_face_corner(tracer->shell, g->faces.items[g->members.items[i]].value, 0);
        lp_boxtree_find(&g->tree, footprint(box), &g->scratch, &g->near);
        LP_EACH (const int32_t, other, g->near) {
            int32_t face = g->faces.items[*other].value;
            if (g->taken[*other] || fabs(lp_dot3(normal, lp_widen(tracer->facets[face].normal))) < SAME_WAY ||
                lp_box3_gap(box, lp_face_box(tracer->shell, face)) > TOUCHING ||
                fabs(lp_dot3(normal, lp_sub3(lp_face_corner(tracer->shell, face, 0), corner))) > 0.3)
                continue;
            g->taken[*other] = true;
            LP_PUSH(&g->scratch, &g->members, *other);
        }
    }
}

// The box around the members, with `along` as its first axis. Returns its depth.
static double enclose(const glazier *g, lp_vec3 normal, lp_vec3 along, lp_portal *out)
{
    lp_vec3 across = lp_cross3(normal, along);
    lp_box3 box = LP_EMPTY_BOX3;
    LP_EACH (const int32_t, member, g->members) {
        for (int k = 0; k < 3; k++) {
            lp_vec3 p = lp_face_corner(g->day->tracer->shell, g->faces.items[*member].value, k);
            box = lp_box3_with(box, (lp_vec3){ lp_dot3(p, along), lp_dot3(p, across), lp_dot3(p, normal) });
        }
    }
    lp_vec3 size = lp_sub3(box.max, box.min), middle = lp_along3(box.min, size, 0.5);
    *out = (lp_portal){ lp_along3(lp_along3(lp_scale3(along, middle.x), across, middle.y), normal, middle.z),
                        normal,
                        { along, across },
                        { size.x / 2, size.y / 2 },
                        .glazed = true };
    return size.z;
}

static void offer_members(glazier *g, int32_t seed, lp_vec3 normal, lp_arena *arena)
{
    const lp_tracer *tracer = g->day->tracer;
    lp_portal best = { .half = { INFINITY, INFINITY } };
    double depth = 0, flux = 0;
    for (int k = 0; k < 4; k++) {
        lp_vec3 along = k == 0 ? (lp_vec3){ normal.z, 0, -normal.x }
                               : lp_sub3(lp_face_corner(tracer->shell, seed, k % 3),
                                         lp_face_corner(tracer->shell, seed, k - 1));
        along = lp_along3(along, normal, -lp_dot3(along, normal));
        if (lp_length3(along) < 1e-4) continue;
        lp_portal p;
        depth = enclose(g, normal, lp_unit3(along), &p);
        if (lp_portal_area(&p) < 0.999 * lp_portal_area(&best)) best = p;
    }
    LP_EACH (const int32_t, member, g->members)
        flux += tracer->facets[g->faces.items[*member].value].area * passes(tracer, g->faces.items[*member].value);
    best.passes = lp_min(flux / lp_portal_area(&best), 1);
    if (lp_portal_area(&best) >= SMALLEST && best.passes > 0) lp_offer_portal(g->day, best, depth, false, arena);
}

// The box that a window's model fills, in the shell. Gives its depth.
static double box_of_model(const lp_strata *level, const lp_aperture *a, lp_vec3 origin, lp_portal *out)
{
    const lp_opening_def *opening = lp_slot_def(level->scene, LP_OPENINGS, a->opening);
    const lp_mesh_def *mesh = lp_mesh_get(level->scene, lp_mesh_find(level->scene, opening->model));
    lp_placement placement = lp_mesh_placement(mesh);
    lp_frame frame = { lp_add(a->frame.origin, level->cells->centre), a->frame.axis };
    double back = a->back, front = a->front;
    for (const lp_mesh_part *part = mesh->parts.parts; part < mesh->parts.parts + mesh->parts.count; part++) {
        for (int i = 0; i < part->triangles.count / 3; i++) {
            double across = lp_to_frame(frame, lp_on_plan(lp_part_corner(&placement, part, i))).z;
            back = lp_min(back, lp_max(across, a->back - PROUD));
            front = lp_max(front, lp_min(across, a->front + PROUD));
        }
    }
    lp_vec2 at = lp_from_frame(frame, (a->low + a->high) / 2, (back + front) / 2);
    *out = (lp_portal){ lp_sub3((lp_vec3){ at.x, level->elevation + opening->sill + opening->height / 2, at.z },
                                origin),
                        { -frame.axis.z, 0, frame.axis.x },
                        { { frame.axis.x, 0, frame.axis.z }, { 0, 1, 0 } },
                        { (a->high - a->low) / 2, opening->height / 2 },
                        .glazed = true };
    return front - back;
}

// A modelled window has one portal, outside its frame, since light comes through its cracks as well as its panes.
static void offer_model(glazier *g, const lp_strata *level, const lp_aperture *a, lp_arena *arena)
{
    const lp_tracer *tracer = g->day->tracer;
    lp_portal box;
    double depth = box_of_model(level, a, tracer->shell->origin, &box), flux = 0;
    lp_boxtree_find(
        &g->tree,
        lp_box_around(lp_on_plan(lp_portal_place(&box, -1, 0)), lp_on_plan(lp_portal_place(&box, 1, 0)), depth),
        &g->scratch, &g->near);
    LP_EACH (const int32_t, index, g->near) {
        int32_t face = g->faces.items[*index].value;
        lp_box3 bounds = lp_face_box(tracer->shell, face);
        lp_vec3 at = lp_sub3(lp_scale3(lp_add3(bounds.min, bounds.max), 0.5), box.centre);
        if (g->taken[*index] || fabs(lp_dot3(at, box.inward)) > depth / 2 ||
            fabs(lp_dot3(at, box.axes[0])) > box.half[0] || fabs(at.y) > box.half[1])
            continue;
        g->taken[*index] = true;
        flux += tracer->facets[face].area * passes(tracer, face);
    }
    box.passes = lp_min(flux / lp_portal_area(&box), 1);
    if (flux > 0) lp_offer_portal(g->day, box, depth, false, arena);
}

bool lp_find_panes(lp_daylight *day, lp_arena *arena)
{
    const lp_tracer *tracer = day->tracer;
    glazier g = { day, lp_arena_on(&arena->allocator), .faces = { 0 } };
    for (int32_t i = 0; i < tracer->shell->faces.count; i++)
        if (passes(tracer, i) > 0)
            LP_PUSH(&g.scratch, &g.faces, (lp_keyed){ lp_number_key(-tracer->facets[i].area), i });
    lp_box *boxes = LP_NEW(&g.scratch, lp_box, g.faces.count);
    g.taken = LP_NEW(&g.scratch, bool, g.faces.count);
    if (!g.scratch.failed && lp_sort(&g.scratch, g.faces.items, g.faces.count)) {
        for (int32_t i = 0; i < g.faces.count; i++)
            boxes[i] = footprint(lp_face_box(tracer->shell, g.faces.items[i].value));
        lp_boxtree_build(&g.tree, &g.scratch, boxes, g.faces.count);
    }
    LP_EACH (const lp_strata, level, tracer->shell->levels)
        LP_EACH (const lp_aperture, a, level->cells->apertures)
            if (a->modelled && !g.scratch.failed) offer_model(&g, level, a, arena);
    for (int32_t i = 0; i < g.faces.count && !g.scratch.failed; i++) {
        if (g.taken[i]) continue;
        lp_vec3 normal = lp_unit3(lp_widen(tracer->facets[g.faces.items[i].value].normal));
        spread_from(&g, i, normal);
        if (!g.scratch.failed) offer_members(&g, g.faces.items[i].value, normal, arena);
    }
    bool done = !g.scratch.failed && !arena->failed;
    lp_arena_clear(&g.scratch);
    return done;
}
