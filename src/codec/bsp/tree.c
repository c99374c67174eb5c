// The games find the light under a point by walking down the tree, to the first node whose plane is crossed within
// the rectangle of one of its faces' lightmaps. So the places where the walk can stop on a face are that
// rectangle, less what the nodes above cut away. Those are worked out here, once, and no query needs the tree.
#include "codec/bsp/bsp.h"

// A plane whose normal rises by less is upright, and never crossed.
#define LEAST_RISE 1e-6

// How far a lightmap's rectangle may reach past the world's faces.
#define BEYOND 4096.0

enum { DEEPEST = 1024, LEAF = -1 };

typedef struct step {
    lp_plane plane;
    int32_t children[2];
    int next; // the child to go to; the path goes through the one before
} step;

typedef struct walker {
    lp_bsp *bsp;
    bool *seen;
    int64_t faces; // so far
    int depth;
    step path[DEEPEST];
} walker;

// The walk cuts s to a whole number toward zero, which lets in up to 1 more on the side that is away from zero.
static void add_rectangle(lp_bsp *b, const lp_chart *chart, lp_slope height)
{
    for (int axis = 0; axis < 2; axis++) {
        const float *a = chart->axes[axis];
        const lp_vec3 way = { a[0], a[1], a[2] };
        double low = chart->least[axis], high = low + 16.0 * (chart->size[axis] - 1);
        LP_PUSH(&b->world->arena, &b->limits,
                lp_slope_on(height, way, a[3] - (low > 0 ? low : low - 1 + LP_STRICT)));
        LP_PUSH(&b->world->arena, &b->limits,
                lp_slope_on(height, lp_scale3(way, -1), (high < 0 ? high : high + 1 - LP_STRICT) - a[3]));
    }
}

// What is on a plane is in front of it.
static void add_crossing(const walker *w, lp_plane plane, int32_t face)
{
    lp_bsp *b = w->bsp;
    bool up = plane.normal.z > 0;
    lp_ledge ledge = { lp_plane_height(plane), up ? 0 : LP_STRICT, up ? -LP_STRICT : 0, face,
                       .lit = b->world->charts[face].lit };
    b->limits.count = 0;
    add_rectangle(b, &b->faces[face].rectangle, ledge.height);
    for (int i = w->depth - 1; i >= 0; i--) {
        lp_plane p = w->path[i].plane;
        LP_PUSH(&b->world->arena, &b->limits,
                w->path[i].next == 1 ? lp_slope_on(ledge.height, p.normal, -p.distance)
                                     : lp_slope_on(ledge.height, lp_scale3(p.normal, -1), p.distance - LP_STRICT));
    }
    const lp_vec3 beyond = { BEYOND, BEYOND, BEYOND };
    const lp_world_facts *facts = &b->world->facts;
    lp_columns_add(&b->world->crossings, ledge, &b->limits,
                   (lp_box3){ lp_sub3(facts->min, beyond), lp_add3(facts->max, beyond) }, &b->world->arena);
}

// A large BSP29 map has more nodes than a signed 16 bits can number.
static lp_status read_child(const lp_bsp *b, int32_t node, const uint8_t **p, int32_t *out)
{
    bool narrow = !b->wide && !b->quake2;
    int64_t child = narrow ? (int64_t)lp_u16(*p) : lp_i32(*p);
    const uint8_t *record;
    *p += narrow ? 2 : 4;
    if (narrow && child >= b->lumps[LP_LUMP_NODES].count) child -= 65536;
    *out = child < 0 ? LEAF : (int32_t)child;
    return lp_bsp_follow(b, LP_LUMP_NODES, node, child < 0 ? LP_LUMP_LEAVES : LP_LUMP_NODES,
                         child < 0 ? -1 - child : child, &record);
}

static lp_status enter(walker *w, int32_t node)
{
    const lp_bsp *b = w->bsp;
    if (w->seen[node]) return lp_bsp_refuse(b, LP_LUMP_NODES, node, "the tree comes to it twice, as in a cycle");
    if (w->depth == DEEPEST) return lp_bsp_refuse(b, LP_LUMP_NODES, node, "the tree is over 1,024 deep");
    w->seen[node] = true;
    const uint8_t *p = lp_bsp_record(b, LP_LUMP_NODES, node), *plane;
    LP_TRY(lp_bsp_follow(b, LP_LUMP_NODES, node, LP_LUMP_PLANES, lp_i32(p), &plane));
    step s = { lp_bsp_plane(plane), .next = 0 };
    p += 4;
    for (int side = 0; side < 2; side++) LP_TRY(read_child(b, node, &p, &s.children[side]));
    p = lp_bsp_record(b, LP_LUMP_NODES, node + 1) - (b->wide ? 8 : 4);
    int64_t first = lp_bsp_index(b, &p), count = lp_bsp_index(b, &p), all = b->lumps[LP_LUMP_FACES].count;
    if (count > 0 && (first + count > all || (w->faces += count) > all))
        return lp_bsp_refuse(b, LP_LUMP_NODES, node,
                             "it has faces that are not in their lump, or are other nodes'");
    for (int64_t face = first; face < first + count && fabs(s.plane.normal.z) > LEAST_RISE; face++)
        if (b->faces[face].solid) add_crossing(w, s.plane, (int32_t)face);
    w->path[w->depth++] = s;
    return LP_OK;
}

lp_status lp_bsp_read_tree(lp_bsp *b)
{
    const uint8_t *record;
    for (int32_t i = 0; i < b->lumps[LP_LUMP_PLANES].count; i++) {
        lp_plane plane = lp_bsp_plane(lp_bsp_record(b, LP_LUMP_PLANES, i));
        if (!isfinite(lp_length3(plane.normal) + plane.distance))
            return lp_bsp_refuse(b, LP_LUMP_PLANES, i, "it is not a number");
    }
    int32_t root = lp_i32(b->lumps[LP_LUMP_MODELS].bytes + 36);
    if (root < 0) return LP_OK;
    LP_TRY(lp_bsp_follow(b, LP_LUMP_MODELS, 0, LP_LUMP_NODES, root, &record));
    walker *w = LP_NEW(&b->scratch, walker, 1);
    if (!w || !(w->seen = LP_NEW(&b->scratch, bool, b->lumps[LP_LUMP_NODES].count)))
        return LP_OUT_OF_MEMORY(b->error);
    w->bsp = b;
    LP_TRY(enter(w, root));
    while (w->depth > 0) {
        step *s = &w->path[w->depth - 1];
        if (s->next == 2)
            w->depth--;
        else if (s->children[s->next++] != LEAF)
            LP_TRY(enter(w, s->children[s->next - 1]));
    }
    return LP_OK;
}
