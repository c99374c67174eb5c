// The nodes of the volume: a lattice in the air over the floors, with a probe facing each of a node's ways.
#include "base/status.h"
#include "solve/bake/baker.h"

// In metres: the usual spacing, which puts a node under a table; and the height that is filled where there is no
// roof.
#define SPACING 0.5
#define HEADROOM 2.5
#define COARSE_SPACING 1.6

// A probe here counts for this share of one on a surface: its error is small beside that of blending.
#define WORTH 0.02

// And it does without a layer up to this many times the faintest that a wall keeps.
#define AIR_FAINT 3.0F

enum { MOST_NODES = 100000, MOST_COLUMNS = 4000000 };

static lp_float3 node_place(const lp_bake_head *head, const lp_node_record *node)
{
    return lp_step3(head->first_node, (lp_float3){ node->numbers[0], node->numbers[1], node->numbers[2] },
                    head->spacing);
}

static uint64_t node_key(lp_node_record node)
{
    return (uint64_t)node.numbers[0] << 32 | (uint64_t)node.numbers[2] << 16 | node.numbers[1];
}

// A point is in a solid if most of what it sees is the inside of one.
static bool is_in_air(const lp_baker *b, lp_float3 p)
{
    const lp_tracer *tracer = &b->job.tracer;
    if (lp_shell_whereabouts(tracer->shell, lp_add3(lp_widen(p), tracer->shell->origin)) == LP_BURIED)
        return false;
    int insides = 0;
    for (int k = 0; k < LP_NODE_WAYS && tracer->shell->loose; k++)
        insides +=
            lp_is_inside_of(&b->flat, lp_tracer_shoot(tracer, p, lp_node_ways[k], 0, 1e30F), lp_node_ways[k]);
    return 2 * insides < LP_NODE_WAYS;
}

static void fill_column(lp_baker *b, lp_box3 box, lp_node_record node)
{
    const lp_bake_head *head = &b->world->bake->head;
    lp_float3 p = node_place(head, &node);
    const float below = (float)box.min.y - 1, above = (float)box.max.y + 1;
    const lp_hit up = lp_tracer_shoot(&b->job.tracer, (lp_float3){ p.x, below, p.z }, (lp_float3){ 0, 1, 0 }, 0,
                                      above - below),
                 down = lp_tracer_shoot(&b->job.tracer, (lp_float3){ p.x, above, p.z }, (lp_float3){ 0, -1, 0 }, 0,
                                        above - below);
    if (up.face < 0 || down.face < 0) return;
    const double floor = below + up.distance, top = lp_max(above - down.distance, floor + HEADROOM);
    for (; (p = node_place(head, &node)).y < top && node.numbers[1] < UINT16_MAX; node.numbers[1]++)
        if (p.y > floor && is_in_air(b, p)) LP_PUSH(&b->job.arena, &b->nodes, node);
}

bool lp_place_nodes(lp_baker *b)
{
    lp_bake_head *head = &b->world->bake->head;
    lp_box3 box = LP_EMPTY_BOX3;
    LP_EACH (const lp_plot, plot, b->flat.plots)
        for (int32_t i = 0; i < plot->piece_count && plot->coarseness == 0; i++)
            box = lp_box3_union(box,
                                lp_face_box(&b->job.shell, b->flat.pieces.items[plot->first_piece + i].side / 2));
    box = (lp_box3){ { lp_max(box.min.x, b->flat.rooms.min.x - HEADROOM), box.min.y,
                       lp_max(box.min.z, b->flat.rooms.min.z - HEADROOM) },
                     { lp_min(box.max.x, b->flat.rooms.max.x + HEADROOM), box.max.y,
                       lp_min(box.max.z, b->flat.rooms.max.z + HEADROOM) } };
    head->spacing = (float)(b->live ? COARSE_SPACING : SPACING);
    if (!(box.min.x <= box.max.x && box.min.z <= box.max.z)) return true;
    const lp_vec3 size = lp_sub3(box.max, box.min);
    for (int widenings = 0;; widenings++) {
        if (widenings > 0) head->spacing *= 1.25F;
        // The odd shares keep nodes out of walls that are drawn at round numbers.
        head->first_node = lp_narrow(lp_along3(box.min, (lp_vec3){ 0.4871, 0.4633, 0.4757 }, head->spacing));
        const double across = ceil(size.x / head->spacing), down = ceil(size.z / head->spacing);
        if (across * down > MOST_COLUMNS || lp_max(across, down) > UINT16_MAX) continue;
        b->nodes.count = 0;
        for (int32_t i = 0; i < (int32_t)(across * down) && b->nodes.count <= MOST_NODES; i++)
            fill_column(
                b, box,
                (lp_node_record){ { (uint16_t)(i / (int32_t)down), 0, (uint16_t)(i % (int32_t)down) }, 0 });
        if (b->nodes.count <= MOST_NODES) break;
    }
    if (head->spacing > SPACING && !b->live)
        lp_tell(&b->job.options->notices, LP_NOTICE_ASSUMED,
                "probes of the volume %.2g m apart, as the building is large", head->spacing);
    return !b->job.arena.failed;
}

bool lp_add_air_probes(lp_baker *b)
{
    const lp_bake_head *head = &b->world->bake->head;
    for (int32_t i = 0; i < LP_NODE_WAYS * b->nodes.count; i++)
        LP_PUSH(&b->job.arena, &b->probes,
                (lp_probe){ node_place(head, &b->nodes.items[i / LP_NODE_WAYS]), lp_node_ways[i % LP_NODE_WAYS],
                            .width = head->spacing / 4,
                            .pixels = (float)(WORTH * b->flat.probe_spacing * b->flat.probe_spacing), .albedo = 1,
                            .weight = 1, .clearance = 1 });
    return !b->job.arena.failed;
}

// To those that face the same way at the six nodes around.
void lp_offer_air_ties(const lp_baker *b, lp_probe *probe)
{
    const int32_t own = (int32_t)(probe - b->probes.items) - b->first_air_probe;
    for (int k = 0; k < 6; k++) {
        lp_node_record next = b->nodes.items[own / LP_NODE_WAYS];
        next.numbers[k / 2] += k % 2 ? 1 : -1;
        int32_t at = 0;
        for (int32_t count = b->nodes.count; count > 1; count -= count / 2)
            at += node_key(b->nodes.items[at + count / 2]) <= node_key(next) ? count / 2 : 0;
        if (node_key(b->nodes.items[at]) == node_key(next))
            lp_offer_tie(probe, b->first_air_probe + at * LP_NODE_WAYS + own % LP_NODE_WAYS, 2);
    }
}

bool lp_keep_glows(lp_baker *b, const lp_batch_light *light, const lp_rgb *direct)
{
    const int32_t layers = light->moment.layers;
    for (int32_t i = 0; i < b->nodes.count * layers; i++) {
        lp_glow_record glow = { (uint32_t)(light->first_layer + i % layers), { 0 } };
        float most = 0;
        for (int way = 0; way < LP_NODE_WAYS; way++) {
            const size_t at =
                ((size_t)b->first_air_probe + (size_t)(i / layers) * LP_NODE_WAYS + way) * layers + i % layers;
            lp_rgb lux = light->lux[at];
            lp_rgb_add(&lux, direct[at]);
            glow.luxels[way] = lp_luxel_of(lux);
            most = fmaxf(most, lp_luminance(lux));
        }
        if (!(most > AIR_FAINT * light->faint[i % layers])) continue;
        LP_PUSH(&b->job.arena, &b->glow_nodes, (lp_keyed){ (uint64_t)(i / layers), b->glows.count });
        LP_PUSH(&b->job.arena, &b->glows, glow);
    }
    return !b->job.arena.failed;
}

bool lp_record_nodes(lp_baker *b)
{
    lp_world *w = b->world;
    if (!lp_sort(&b->job.arena, b->glow_nodes.items, b->glow_nodes.count)) return false;
    LP_EACH (const lp_keyed, glow, b->glow_nodes) {
        b->nodes.items[glow->key].glow_count++;
        LP_PUSH(&w->arena, &w->bake->glows, b->glows.items[glow->value]);
    }
    LP_EACH (const lp_node_record, node, b->nodes) LP_PUSH(&w->arena, &w->bake->nodes, *node);
    return !w->arena.failed;
}
