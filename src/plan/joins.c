#include "plan/joins.h"

// A mitre whose tip is further from the node than this many half-thicknesses is bevelled, as in SVG.
#define MITRE_LIMIT 4.0

// Walls within this sine of each other are in line.
#define STRAIGHT 1e-6

// A wall as seen from a node. One that passes through the node has two.
typedef struct arm {
    const lp_run *run;
    lp_vec2 way;
    double angle, half, top;
    int32_t end; // or -1 for a wall that passes through
    bool tall;
} arm;

typedef struct joiner {
    lp_skeleton *skeleton;
    const lp_cuts *cuts;
    lp_joins *out;
    lp_vec2 node;
    LP_ARRAY(arm) arms;
    lp_indices near;
} joiner;

// Keeps the arms sorted anticlockwise.
static void add_arm(joiner *j, const lp_run *run, double along, double sign, int32_t end)
{
    lp_vec2 way = lp_scale(run->frame.axis, sign);
    arm a = { run,
              way,
              atan2(way.z, way.x),
              run->half,
              lp_run_top(j->skeleton, run, along),
              end,
              lp_run_is_tall(j->skeleton, run) };
    if (!LP_RESERVE(j->skeleton->arena, &j->arms, 1)) return;
    int32_t at = j->arms.count++;
    for (; at > 0 && j->arms.items[at - 1].angle > a.angle; at--) j->arms.items[at] = j->arms.items[at - 1];
    j->arms.items[at] = a;
}

static void gather_arms(joiner *j, int32_t node)
{
    lp_skeleton *s = j->skeleton;
    j->node = s->nodes.items[node];
    j->arms.count = 0;
    lp_boxtree_find(&s->run_tree, (lp_box){ j->node, j->node }, s->arena, &j->near);
    LP_EACH (const int32_t, index, j->near) {
        const lp_run *run = &s->runs.items[*index];
        if (run->half == 0) continue;
        lp_vec2 at = lp_to_frame(run->frame, j->node);
        if (run->nodes[0] == node) {
            add_arm(j, run, 0, 1, 2 * *index);
        } else if (run->nodes[1] == node) {
            add_arm(j, run, run->length, -1, 2 * *index + 1);
        } else if (at.x > 0 && at.x < run->length && fabs(at.z) <= LP_HAIRLINE) {
            add_arm(j, run, at.x, 1, -1);
            add_arm(j, run, at.x, -1, -1);
        }
    }
}

// Walls drawn over each other act as the thickest of them.
static arm thickest_like(const joiner *j, arm a)
{
    LP_EACH (const arm, other, j->arms)
        if (other->half > a.half && lp_dot(other->way, a.way) > 0 && fabs(lp_cross(other->way, a.way)) < STRAIGHT)
            a = *other;
    return a;
}

// The aperture that an end of a run is in, or -1.
static int32_t aperture_at(const joiner *j, int32_t end)
{
    for (int32_t i = end < 0 ? -1 : j->cuts->first[end / 2]; i >= 0; i = j->cuts->cuts.items[i].next) {
        const lp_cut *cut = &j->cuts->cuts.items[i];
        if (end % 2 == 0 ? cut->low < 0 : cut->high > j->skeleton->runs.items[end / 2].length)
            return j->cuts->bays.items[cut->bay].aperture;
    }
    return -1;
}

// An importer that gives a wall's outline has already joined it.
static bool has_outline(const joiner *j, arm a)
{
    return a.end >= 0 && j->skeleton->runs.items[a.end / 2].wall->outline.count > 0;
}

// Fills the gap on the outside of a corner: anticlockwise from a to b is more than half a turn.
static void add_mitre(joiner *j, arm a, arm b)
{
    double sine = -lp_cross(a.way, b.way), cosine = lp_dot(a.way, b.way);
    if (sine < STRAIGHT || has_outline(j, a) || has_outline(j, b)) return;
    if (aperture_at(j, a.end) >= 0 && aperture_at(j, a.end) == aperture_at(j, b.end)) return;

    // How far behind the node each wall's outer face must run on to meet the other's.
    double behind_a = (b.half + a.half * cosine) / sine, behind_b = (a.half + b.half * cosine) / sine;
    lp_vec2 corner_a = lp_along(j->node, lp_left(a.way), a.half), tip = lp_along(corner_a, a.way, -behind_a);
    bool pointed = lp_distance(tip, j->node) <= MITRE_LIMIT * lp_max(a.half, b.half);
    lp_mitre m = {
        .points = { j->node }, .count = 1, .run = a.run, .top = lp_min(a.top, b.top), .tall = a.tall && b.tall
    };
    if (!pointed || behind_a > 0) m.points[m.count++] = corner_a;
    if (pointed) m.points[m.count++] = tip;
    if (!pointed || behind_b > 0) m.points[m.count++] = lp_along(j->node, lp_left(b.way), -b.half);
    LP_PUSH(j->skeleton->arena, &j->out->mitres, m);
}

// Stops a's end at the far face of b, which lies on a's left (side 0) or right (side 1).
static void trim(joiner *j, arm a, arm b, int side)
{
    double turn = side == 0 ? 1 : -1, sine = turn * lp_cross(a.way, b.way);
    double sticks_out = a.half * fabs(lp_dot(a.way, b.way)) - b.half;
    if (a.end < 0 || sticks_out <= 0 || sine < STRAIGHT || b.top < a.top) return;
    if (hypot(sticks_out / sine, a.half) > MITRE_LIMIT * a.half) return;
    lp_vec2 normal = lp_scale(lp_left(b.way), turn);
    j->out->ends[a.end].trims[side] = (lp_trim){ normal, lp_dot(normal, j->node) + b.half };
}

// Finds the half turn or more with no wall in it, if there is one: the outside of the corner.
static void join_arms(joiner *j)
{
    const arm *arms = j->arms.items;
    int32_t count = j->arms.count;
    for (int32_t i = 0; i < count && count >= 2; i++) {
        double gap = arms[(i + 1) % count].angle - arms[i].angle + (i + 1 == count ? 2 * LP_PI : 0);
        if (gap < LP_PI - STRAIGHT) continue;
        arm before = thickest_like(j, arms[i]), after = thickest_like(j, arms[(i + 1) % count]);
        add_mitre(j, before, after);
        for (int32_t k = 0; k < count; k++) {
            trim(j, arms[k], before, 0);
            trim(j, arms[k], after, 1);
        }
    }
}

// A low wall at the corner of two tall ones must not take their mitre away.
static bool drop_low_arms(joiner *j)
{
    int32_t kept = 0, count = j->arms.count;
    for (int32_t i = 0; i < count; i++)
        if (j->arms.items[i].tall) j->arms.items[kept++] = j->arms.items[i];
    j->arms.count = kept;
    return kept < count;
}

bool lp_join_walls(lp_skeleton *skeleton, const lp_cuts *cuts, lp_joins *out)
{
    joiner j = { .skeleton = skeleton, .cuts = cuts, .out = out };
    *out = (lp_joins){ .ends = LP_NEW(skeleton->arena, lp_wall_end, 2 * skeleton->runs.count) };
    int32_t *ends_at = LP_NEW(skeleton->arena, int32_t, skeleton->nodes.count);
    if (skeleton->arena->failed) return false;
    LP_EACH (const lp_run, run, skeleton->runs)
        for (int k = 0; k < 2; k++) ends_at[run->nodes[k]] += run->half > 0;
    for (int32_t end = 0; end < 2 * skeleton->runs.count; end++)
        out->ends[end].joined = ends_at[skeleton->runs.items[end / 2].nodes[end % 2]] > 1;

    for (int32_t node = 0; node < skeleton->nodes.count; node++) {
        if (ends_at[node] == 0) continue;
        gather_arms(&j, node);
        join_arms(&j);
        if (drop_low_arms(&j)) join_arms(&j);
    }
    return !skeleton->arena->failed;
}
