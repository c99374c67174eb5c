// The light in the air. A point blends those of the eight nodes around it that no barrier hides.
#include "base/boxtree.h"
#include "base/status.h"
#include "lightmap/baked.h"

// In metres. A point is taken this far off a surface that it lies in, and a node this near a barrier is hidden
// from both sides of it.
#define STAND_OFF 0.001F

// A barrier reaches this share of itself beyond its edges, so that no line of sight slips between two.
#define OVERLAP 1e-4F

// Far more than any building has, for each triangle and cell.
enum { MOST_PAIRS_EACH = 400 };

#define LOW 0.4472136F
const lp_float3 lp_node_ways[LP_NODE_WAYS] = {
    { 0, 1, 0 },
    { 0.8944272F, LOW, 0 },
    { 0.2763932F, LOW, 0.8506508F },
    { -0.7236068F, LOW, 0.5257311F },
    { -0.7236068F, LOW, -0.5257311F },
    { 0.2763932F, LOW, -0.8506508F },
    { 0, -1, 0 },
    { -0.8944272F, -LOW, 0 },
    { -0.2763932F, -LOW, -0.8506508F },
    { 0.7236068F, -LOW, -0.5257311F },
    { 0.7236068F, -LOW, 0.5257311F },
    { -0.2763932F, -LOW, 0.8506508F },
};

// A cell has the numbers of its highest node.
static uint64_t cell_key(uint32_t x, uint32_t y, uint32_t z)
{
    return (uint64_t)x << 40 | (uint64_t)z << 20 | y;
}

static lp_float3 cell_corner(const lp_bake_head *head, uint64_t key, float x, float y, float z)
{
    return lp_step3(head->first_node,
                    (lp_float3){ (float)(key >> 40) - 1 + x, (float)(key & 0xfffff) - 1 + y,
                                 (float)(key >> 20 & 0xfffff) - 1 + z },
                    head->spacing);
}

static bool list_cells(lp_world *w, lp_arena *scratch)
{
    lp_baked *b = w->bake;
    lp_keyed *corners = LP_NEW(scratch, lp_keyed, 8 * (size_t)b->nodes.count);
    if (!(b->first_glow = LP_NEW(&w->arena, int32_t, b->nodes.count + 1)) || !corners) return false;
    for (int32_t i = 0; i < 8 * b->nodes.count; i++) {
        const uint16_t *n = b->nodes.items[i / 8].numbers;
        corners[i] = (lp_keyed){ cell_key(n[0] + !(i & 1), n[1] + !(i & 2), n[2] + !(i & 4)), i };
        b->first_glow[i / 8 + 1] = b->first_glow[i / 8] + b->nodes.items[i / 8].glow_count;
    }
    if (!lp_sort(scratch, corners, 8 * b->nodes.count)) return false;
    for (int32_t i = 0; i < 8 * b->nodes.count; i++) {
        if (i == 0 || corners[i].key != corners[i - 1].key) {
            LP_PUSH(&w->arena, &b->cell_keys, corners[i].key);
            LP_PUSH(&w->arena, &b->cells, (lp_air_cell){ { -1, -1, -1, -1, -1, -1, -1, -1 }, 0, 0 });
        }
        if (w->arena.failed) return false;
        b->cells.items[b->cells.count - 1].nodes[corners[i].value % 8] = corners[i].value / 8;
    }
    return true;
}

typedef struct indexer {
    lp_world *world;
    lp_arena scratch;
    lp_boxtree tree;
    lp_indices near;
    lp_keyed_list pairs; // of a cell and a barrier
    double work;
} indexer;

static void add_barrier(indexer *x, const lp_triangle *triangle)
{
    lp_baked *b = x->world->bake;
    const lp_vec3 p = lp_baked_corner(b, triangle, 0), q = lp_baked_corner(b, triangle, 1),
                  r = lp_baked_corner(b, triangle, 2);
    const lp_vec3 across = lp_cross3(lp_sub3(q, p), lp_sub3(r, p));
    if (!(lp_length3(across) > 1e-12)) return;
    const lp_barrier_face face = { lp_narrow(p),
                                   { lp_narrow(lp_sub3(q, p)), lp_narrow(lp_sub3(r, p)) },
                                   lp_narrow(lp_unit3(across)) };
    const lp_box3 box = lp_box3_with(lp_box3_with((lp_box3){ p, p }, q), r);
    const float half = b->head.spacing / 2 + 2 * STAND_OFF,
                depth = half * (fabsf(face.normal.x) + fabsf(face.normal.y) + fabsf(face.normal.z));
    int32_t before = x->pairs.count;
    lp_boxtree_find(&x->tree, lp_box_around(lp_on_plan(box.min), lp_on_plan(box.max), half), &x->scratch,
                    &x->near);
    x->work += x->near.count;
    LP_EACH (const int32_t, cell, x->near) {
        const lp_float3 middle = cell_corner(&b->head, b->cell_keys.items[*cell], 0.5F, 0.5F, 0.5F);
        if (middle.y + half >= box.min.y && middle.y - half <= box.max.y &&
            fabsf(lp_inner3(lp_step3(middle, face.corner, -1), face.normal)) <= depth)
            LP_PUSH(&x->scratch, &x->pairs, (lp_keyed){ (uint64_t)*cell, b->barriers.count });
    }
    if (x->pairs.count > before) LP_PUSH(&x->world->arena, &b->barriers, face);
}

static lp_status list_barriers(indexer *x, lp_error *error)
{
    lp_baked *b = x->world->bake;
    lp_box *middles = LP_NEW(&x->scratch, lp_box, b->cells.count);
    for (int32_t i = 0; middles && i < b->cells.count; i++)
        middles[i].min = middles[i].max =
            lp_on_plan(lp_widen(cell_corner(&b->head, b->cell_keys.items[i], 0.5F, 0.5F, 0.5F)));
    if (!middles || !lp_boxtree_build(&x->tree, &x->scratch, middles, b->cells.count))
        return LP_OUT_OF_MEMORY(error);
    const double most = MOST_PAIRS_EACH * ((double)b->triangles.count + b->cells.count) + 1e7;
    LP_EACH (const lp_triangle, triangle, b->triangles) {
        if (triangle->flags & LP_TRIANGLE_BARRIER) add_barrier(x, triangle);
        if (x->work > most) return LP_REFUSE(error, "too many large triangles overlap; simplify the building");
    }
    b->cell_barriers = LP_NEW(&x->world->arena, int32_t, x->pairs.count);
    if (x->world->arena.failed || x->scratch.failed || !lp_sort(&x->scratch, x->pairs.items, x->pairs.count))
        return LP_OUT_OF_MEMORY(error);
    for (int32_t i = x->pairs.count - 1; i >= 0; i--) {
        lp_air_cell *cell = &b->cells.items[x->pairs.items[i].key];
        b->cell_barriers[cell->first_barrier = i] = x->pairs.items[i].value;
        cell->barrier_count++;
    }
    return LP_OK;
}

lp_status lp_bake_index_air(lp_world *world, lp_error *error)
{
    if (world->bake->nodes.count == 0) return LP_OK;
    indexer x = { world, lp_arena_on(&world->arena.allocator), .work = 0 };
    lp_status status = list_cells(world, &x.scratch) ? list_barriers(&x, error) : LP_OUT_OF_MEMORY(error);
    lp_arena_clear(&x.scratch);
    return status;
}

static bool is_crossed(const lp_barrier_face *face, lp_float3 from, float height, lp_float3 to)
{
    float there = lp_inner3(lp_step3(to, face->corner, -1), face->normal);
    if (height > 0 ? there > STAND_OFF : there < -STAND_OFF) return false;
    float share = height * there < 0 ? height / (height - there) : 1;
    const lp_float3 at = lp_step3(lp_step3(from, face->corner, -1), lp_step3(to, from, -1), share),
                    *s = face->sides;
    double aa = lp_inner3(s[0], s[0]), ab = lp_inner3(s[0], s[1]), bb = lp_inner3(s[1], s[1]),
           a = lp_inner3(at, s[0]), b = lp_inner3(at, s[1]);
    double area = aa * bb - ab * ab, u = a * bb - b * ab, v = b * aa - a * ab, slack = OVERLAP * area;
    return u >= -slack && v >= -slack && u + v <= area + slack;
}

// The cell around a point, and each node's weight there. NULL if there is none.
static const lp_air_cell *weigh_nodes(const lp_baked *b, lp_vec3 p, float weights[8])
{
    const lp_vec3 at = lp_scale3(lp_sub3(p, lp_widen(b->head.first_node)), 1 / b->head.spacing);
    if (b->cells.count == 0 ||
        !(at.x > -1 && at.y > -1 && at.z > -1 && at.x < 65536 && at.y < 65536 && at.z < 65536))
        return NULL;
    const uint64_t key = cell_key((uint32_t)(at.x + 1), (uint32_t)(at.y + 1), (uint32_t)(at.z + 1));
    int32_t index = 0;
    for (int32_t count = b->cells.count; count > 1; count -= count / 2)
        index += b->cell_keys.items[index + count / 2] <= key ? count / 2 : 0;
    if (b->cell_keys.items[index] != key) return NULL;
    const lp_air_cell *cell = &b->cells.items[index];
    const lp_float3 part = lp_narrow((lp_vec3){ at.x - floor(at.x), at.y - floor(at.y), at.z - floor(at.z) }),
                    from = lp_narrow(p);
    lp_float3 places[8];
    for (int k = 0; k < 8; k++) {
        places[k] = cell_corner(&b->head, key, (float)(k & 1), (float)(k >> 1 & 1), (float)(k >> 2));
        // The least weight is for a point that sees only nodes which it is level with the far side of.
        weights[k] = cell->nodes[k] < 0 ? 0
                                        : 1e-6F + (k & 1 ? part.x : 1 - part.x) * (k & 2 ? part.y : 1 - part.y) *
                                                      (k & 4 ? part.z : 1 - part.z);
    }
    for (int32_t i = 0; i < cell->barrier_count; i++) {
        const lp_barrier_face *face = &b->barriers.items[b->cell_barriers[cell->first_barrier + i]];
        float height = lp_inner3(lp_step3(from, face->corner, -1), face->normal);
        for (int k = 0; k < 8; k++)
            if (weights[k] > 0 && is_crossed(face, from, height, places[k])) weights[k] = 0;
    }
    return cell;
}

lp_light_sample lp_world_volume(const lp_world *world, lp_vec3 point, lp_vec3 normal, lp_styles styles)
{
    const lp_baked *b = world->bake;
    const double length = lp_length3(normal);
    const lp_float3 n =
        length > 0 && isfinite(length) ? lp_narrow(lp_scale3(normal, 1 / length)) : (lp_float3){ 0, 1, 0 };
    float weights[8] = { 0 }, total = 0;
    const lp_air_cell *cell =
        b ? weigh_nodes(b, lp_along3(lp_sub3(point, b->head.origin), (lp_vec3){ n.x, n.y + 0.5, n.z }, STAND_OFF),
                        weights)
          : NULL;
    for (int k = 0; cell && k < 8; k++) total += weights[k];
    if (!cell || total == 0) return lp_world_smooth(world, point, LP_UNSET, styles);

    lp_light_sample ways[LP_NODE_WAYS] = { 0 };
    for (int k = 0; k < 8; k++) {
        for (int32_t i = 0; weights[k] > 0 && i < b->nodes.items[cell->nodes[k]].glow_count; i++) {
            const lp_glow_record *glow = &b->glows.items[b->first_glow[cell->nodes[k]] + i];
            const lp_style style = lp_style_of(world, styles, (int)glow->layer);
            for (int way = 0; way < LP_NODE_WAYS && style.scale != 0; way++)
                lp_sample_add(&ways[way], lp_luxel_light(glow->luxels[way]),
                              weights[k] / (total * LP_NORMAL_SCALE), style);
        }
    }
    // This cubic is 1 toward one corner and 0 toward the others. An icosahedron's corners average every polynomial
    // up to the fifth degree exactly, so it also gives back any light that has only two orders of harmonics.
    lp_rgb lux = { 0 };
    lp_float3 toward = { 0 };
    for (int way = 0; way < LP_NODE_WAYS; way++) {
        const lp_rgb light = { ways[way].r, ways[way].g, ways[way].b };
        float c = lp_inner3(n, lp_node_ways[way]);
        lp_rgb_add(&lux, lp_rgb_scale(light, (1 + c) * (5 * c * c - 1) / 8));
        toward = lp_step3(toward, lp_node_ways[way], lp_luminance(light));
    }
    toward = lp_length3(lp_widen(toward)) > 0 ? lp_narrow(lp_unit3(lp_widen(toward))) : lp_node_ways[0];
    return (lp_light_sample){
        LP_FOUND_LIT, fmaxf(lux.r, 0), fmaxf(lux.g, 0), fmaxf(lux.b, 0), { toward.x, toward.y, toward.z }, -1, 0
    };
}
