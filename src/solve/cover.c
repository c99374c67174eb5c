// Finds the patches that other faces hide or divide: each face is cut down to the thin prism over each patched
// face near it, and whatever is left covers the patches under it.
#include "base/boxtree.h"
#include "solve/patches.h"

#include <string.h>

// Faces that follow each other in a file are mostly neighbours, so a run of them asks the tree once.
enum { RUN = 32 };

// A model that needs more tests than this for each face is a heap of them, and gets no cache.
#define MOST_TESTS 400.0

typedef struct target {
    int32_t face;
    lp_box3 box; // grown by the clearance
    lp_vec3 corner, normal;
    lp_vec3 to_u, to_v; // the gradients of its barycentric coordinates
} target;

typedef struct marker {
    const lp_tracer *tracer;
    bool *covered;
    double clearance;
    LP_ARRAY(target) targets;
} marker;

// Over a target: x and z are its u and v, and y is the height along its normal. Seven cuts leave ten corners.
typedef struct piece {
    lp_vec3 corners[12];
    int count;
} piece;

// Keeps the part where dot(normal, p) >= least. One with no area is kept too: a wall is one, seen from above.
static void keep(piece *p, lp_vec3 normal, double least)
{
    piece kept = { .count = 0 };
    for (int i = 0, before = p->count - 1; i < p->count && kept.count < 11; before = i++) {
        double a = lp_dot3(normal, p->corners[before]) - least, b = lp_dot3(normal, p->corners[i]) - least;
        if ((a < 0) != (b < 0))
            kept.corners[kept.count++] =
                lp_along3(p->corners[before], lp_sub3(p->corners[i], p->corners[before]), a / (a - b));
        if (b >= 0) kept.corners[kept.count++] = p->corners[i];
    }
    *p = kept;
}

static void mark_row(const marker *m, const lp_facet *f, piece p, int32_t row, const bool sides[2])
{
    double slack = m->tracer->hem / f->altitudes[0], least = 1, most = 0;
    keep(&p, (lp_vec3){ 1, 0, 1 }, (double)row / f->rows - slack);
    keep(&p, (lp_vec3){ -1, 0, -1 }, -(row + 1.0) / f->rows - slack);
    for (int i = 0; i < p.count; i++) {
        double down = p.corners[i].x + p.corners[i].z, margin = m->tracer->hem / f->altitudes[2];
        least = lp_min(least, (p.corners[i].z - margin) / down);
        most = lp_max(most, (p.corners[i].z + margin) / down);
    }
    int32_t start = lp_row_start(f, row), count = lp_row_start(f, row + 1) - start;
    int32_t first = (int32_t)lp_max(least * count, 0), last = (int32_t)lp_min(most * count, count - 1);
    for (int side = 0; p.count > 0 && side < 2; side++)
        for (int32_t k = first; sides[side] && f->first_patch[side] >= 0 && k <= last; k++)
            m->covered[f->first_patch[side] + start + k] = true;
}

static void mark_under(const marker *m, const target *t, int32_t face)
{
    const lp_tracer *tracer = m->tracer;
    const lp_facet *f = &tracer->facets[t->face];
    // A neighbour that only meets its edge covers nothing. Rays that land that near the edge use no patch.
    double inset = tracer->growth + 2 * tracer->lift;
    const lp_vec3 cuts[5] = { { 0, 1, 0 }, { 0, -1, 0 }, { -1, 0, -1 }, { 1, 0, 0 }, { 0, 0, 1 } };
    const double limits[5] = { -m->clearance, -m->clearance, inset / f->altitudes[0] - 1, inset / f->altitudes[1],
                               inset / f->altitudes[2] };
    piece p;
    p.count = 3;
    for (int k = 0; k < 3; k++) {
        lp_vec3 d = lp_sub3(lp_face_corner(tracer->shell, face, k), t->corner);
        p.corners[k] = (lp_vec3){ lp_dot3(d, t->to_u), lp_dot3(d, t->normal), lp_dot3(d, t->to_v) };
    }
    for (int i = 0; i < 5; i++)
        if (lp_max(lp_dot3(cuts[i], p.corners[0]),
                   lp_max(lp_dot3(cuts[i], p.corners[1]), lp_dot3(cuts[i], p.corners[2]))) < limits[i])
            return;
    for (int i = 0; i < 5; i++) keep(&p, cuts[i], limits[i]);
    bool sides[2] = { false, false };
    double top = 1, bottom = 0, slack = tracer->hem / f->altitudes[0];
    for (int i = 0; i < p.count; i++) {
        sides[0] |= p.corners[i].y > -tracer->hem;
        sides[1] |= p.corners[i].y < tracer->hem;
        top = lp_min(top, p.corners[i].x + p.corners[i].z - slack);
        bottom = lp_max(bottom, p.corners[i].x + p.corners[i].z + slack);
    }
    for (int32_t row = (int32_t)lp_max(top * f->rows, 0); row < f->rows && row <= bottom * f->rows && p.count > 0;
         row++)
        mark_row(m, f, p, row, sides);
}

static target make_target(const marker *m, int32_t face)
{
    const lp_tracer *tracer = m->tracer;
    const uint32_t *corners = tracer->corners + 3 * (size_t)face;
    lp_vec3 a = lp_widen(tracer->vertices[corners[0]]), margin = { m->clearance, m->clearance, m->clearance };
    lp_vec3 u = lp_sub3(lp_widen(tracer->vertices[corners[1]]), a),
            v = lp_sub3(lp_widen(tracer->vertices[corners[2]]), a);
    lp_vec3 normal = lp_cross3(u, v);
    lp_box3 box = lp_face_box(tracer->shell, face);
    double square = lp_dot3(normal, normal);
    return (target){ face,
                     { lp_sub3(box.min, margin), lp_add3(box.max, margin) },
                     a,
                     lp_unit3(normal),
                     lp_scale3(lp_cross3(v, normal), 1 / square),
                     lp_scale3(lp_cross3(normal, u), 1 / square) };
}

static lp_box footprint(lp_box3 box)
{
    return (lp_box){ lp_on_plan(box.min), lp_on_plan(box.max) };
}

// Returns how many tests it made.
static double mark_run(const marker *m, const lp_boxtree *tree, lp_arena *arena, lp_indices *near, int32_t first,
                       int32_t count)
{
    const lp_shell *shell = m->tracer->shell;
    lp_box3 boxes[RUN], all = LP_EMPTY_BOX3;
    double sizes = 0;
    for (int32_t i = 0; i < count; i++) {
        all = lp_box3_union(all, boxes[i] = lp_face_box(shell, first + i));
        sizes += lp_length3(lp_sub3(boxes[i].max, boxes[i].min));
    }
    if (count > 1 &&
        lp_length3(lp_sub3(all.max, all.min)) > lp_max(lp_min(sizes, 40 * m->clearance), 2 * sizes / count))
        return mark_run(m, tree, arena, near, first, count / 2) +
               mark_run(m, tree, arena, near, first + count / 2, count - count / 2);
    lp_boxtree_find(tree, footprint(all), arena, near);
    double tests = near->count;
    LP_EACH (const int32_t, index, *near) {
        const target *t = &m->targets.items[*index];
        if (lp_box3_gap(t->box, all) > 0) continue;
        for (int32_t i = 0; i < count; i++) {
            bool both_of_plan = first + i < shell->first_mesh_face && t->face < shell->first_mesh_face;
            if (t->face != first + i && (!both_of_plan || shell->levels_meet) &&
                lp_box3_gap(t->box, boxes[i]) <= 0)
                mark_under(m, t, first + i);
        }
        tests += count;
    }
    return tests;
}

bool lp_patches_mark_covered(lp_patches *patches, const lp_tracer *tracer, lp_arena *arena, double clearance)
{
    lp_arena scratch = lp_arena_on(&arena->allocator);
    int32_t faces = tracer->shell->faces.count;
    marker m = { tracer, patches->covered = LP_NEW(arena, bool, patches->count), clearance, { 0 } };
    for (int32_t i = 0; i < faces; i++)
        if (tracer->facets[i].first_patch[0] >= 0 || tracer->facets[i].first_patch[1] >= 0)
            LP_PUSH(&scratch, &m.targets, make_target(&m, i));
    lp_box *boxes = LP_NEW(&scratch, lp_box, m.targets.count);
    for (int32_t i = 0; boxes && i < m.targets.count; i++) boxes[i] = footprint(m.targets.items[i].box);
    lp_boxtree tree;
    lp_indices near = { 0 };
    bool ready = m.covered && !scratch.failed && lp_boxtree_build(&tree, &scratch, boxes, m.targets.count);
    double tests_left = MOST_TESTS * (faces + 10000.0);
    for (int32_t first = 0; ready && m.targets.count > 0 && first < faces && tests_left > 0; first += RUN)
        tests_left -= mark_run(&m, &tree, &scratch, &near, first, lp_min_int(RUN, faces - first));
    if (ready && tests_left <= 0) memset(m.covered, true, (size_t)patches->count);
    ready &= !scratch.failed;
    lp_arena_clear(&scratch);
    return ready;
}
