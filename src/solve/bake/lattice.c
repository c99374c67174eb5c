// Makes probes of the seats that gather. Charts that meet share theirs, and ties go by nearness in space, so the
// bounced light has no seams however the faces were cut.
#include "base/hash.h"
#include "base/status.h"
#include "solve/bake/baker.h"

// A bin's width, in a probe's: it has all those that are two away.
#define BIN 2.05

// The least share of a cell that a probe is taken to stand for, so that small things are not left noisy.
#define LEAST_SHARE 0.1

// What the error of a surface outdoors counts for.
#define OUTDOORS 0.03

enum { MOST_TRIED = 48, MIDDLE = 1 << 19 };

typedef struct binner {
    const lp_baker *baker;
    lp_keyed_list bins; // by probe
} binner;

// Probes of very different widths are binned apart. Bins above each other are next to each other.
static uint64_t bin_of(const lp_baker *b, const lp_probe *probe, int across, int down)
{
    const double base = lp_max(b->flat.probe_spacing, b->flat.texel);
    const int level = (int)lp_clamp(ceil(log2(probe->width / base) - 0.05), 0, 15);
    const lp_vec3 at = lp_scale3(lp_widen(probe->position), 1 / ldexp(BIN * base, level));
    return (uint64_t)level << 60 |
           lp_morton_key((uint32_t)(at.x + MIDDLE + across), (uint32_t)(at.z + MIDDLE + down)) << 20 |
           (uint32_t)(at.y + MIDDLE);
}

static int32_t first_from(const lp_keyed_list *list, uint64_t key)
{
    int32_t first = 0;
    for (int32_t count = list->count; count > 0; count /= 2)
        if (list->items[first + count / 2].key < key) {
            first += count / 2 + 1;
            count--;
        }
    return first;
}

static void offer_ties(const void *user, lp_probe *probe)
{
    const binner *n = user;
    const lp_probe_list *probes = &n->baker->probes;
    const int32_t own = (int32_t)(probe - probes->items);
    if (own >= n->baker->first_air_probe) {
        lp_offer_air_ties(n->baker, probe);
        return;
    }
    for (int k = 0; k < 9; k++) {
        const uint64_t key = bin_of(n->baker, probe, k % 3 - 1, k / 3 - 1);
        int32_t first = first_from(&n->bins, key - 1), end = first_from(&n->bins, key + 2),
                step = 1 + (end - first) / MOST_TRIED;
        if (k == 4) {
            first = lp_max_int(first, own - 2 * MOST_TRIED);
            end = lp_min_int(end, own + 2 * MOST_TRIED);
            step = 1;
        }
        for (int32_t i = first; i < end; i += step) lp_offer_neighbour(probe, probes, i);
    }
}

// Lists a probe for each seat that gathers, by a key that two share if they are one.
static void list_seats(lp_baker *b, const lp_plot *plot, lp_probe_list *probes, lp_keyed_list *keys,
                       lp_arena *scratch)
{
    const lp_panel *panel = &b->flat.panels.items[plot->panel];
    const double width = ldexp(b->flat.texel, plot->coarseness) * plot->stride;
    const double cell = lp_min(plot->step[0] * plot->stride, panel->box.max.x - panel->box.min.x) *
                        lp_min(plot->step[1] * plot->stride, panel->box.max.z - panel->box.min.z);
    const double area = lp_max(lp_min(cell, panel->area / 2) / ldexp(1, 2 * plot->coarseness),
                               LEAST_SHARE * b->flat.probe_spacing * b->flat.probe_spacing);
    for (int32_t i = 0; i < lp_plot_texels(plot); i++) {
        lp_seat *seat = &b->seats[plot->first_seat + i];
        if (!(seat->flags & LP_SEAT_GATHERS)) continue;
        const uint64_t x = (uint64_t)plot->first[0] + i % plot->size[0],
                       y = (uint64_t)plot->first[1] + i / plot->size[0];
        const uint64_t key =
            seat->flags & LP_SEAT_SHARED
                ? lp_hash(lp_hash(lp_hash(1, (uint64_t)plot->panel), (uint64_t)plot->coarseness), x << 32 | y)
                : lp_hash(2, (uint64_t)plot->first_seat + i);
        LP_PUSH(scratch, keys, (lp_keyed){ key, plot->first_seat + i });
        seat->source = probes->count;
        LP_PUSH(scratch, probes,
                (lp_probe){ seat->position, seat->normal, .width = (float)width,
                            .pixels = (float)(area * (lp_panel_is_indoors(panel) ? 1 : OUTDOORS)), .albedo = 1,
                            .weight = 1, .clearance = 1 });
    }
}

static bool make_probes(lp_baker *b, binner *n, lp_arena *scratch)
{
    lp_probe_list all = { 0 };
    lp_keyed_list same = { 0 };
    LP_EACH (const lp_plot, plot, b->flat.plots) list_seats(b, plot, &all, &same, scratch);
    int32_t *numbers = LP_NEW(scratch, int32_t, all.count);
    if (scratch->failed || !lp_sort(scratch, same.items, same.count)) return false;
    for (int32_t i = 1; i < same.count; i++)
        if (same.items[i].key == same.items[i - 1].key)
            b->seats[same.items[i].value].source = b->seats[same.items[i - 1].value].source;
    LP_EACH (const lp_keyed, seat, same) numbers[b->seats[seat->value].source] = 1;
    for (int32_t i = 0; i < all.count; i++)
        if (numbers[i]) LP_PUSH(scratch, &n->bins, (lp_keyed){ bin_of(b, &all.items[i], 0, 0), i });
    if (scratch->failed || !lp_sort(scratch, n->bins.items, n->bins.count) ||
        !LP_RESERVE(&b->job.arena, &b->probes, n->bins.count + (int64_t)LP_NODE_WAYS * b->nodes.count))
        return false;
    LP_EACH (const lp_keyed, bin, n->bins)
        b->probes.items[numbers[bin->value] = b->probes.count++] = all.items[bin->value];
    LP_EACH (const lp_keyed, seat, same) b->seats[seat->value].source = numbers[b->seats[seat->value].source];
    lp_arena_release(scratch, all.items);
    b->first_air_probe = b->probes.count;
    return lp_add_air_probes(b);
}

lp_status lp_place_bake_probes(lp_baker *b, lp_error *error)
{
    lp_arena scratch = lp_arena_on(&b->job.arena.allocator);
    binner n = { b, { 0 } };
    lp_status status = lp_place_nodes(b) && make_probes(b, &n, &scratch)
                           ? lp_tie_probes(&b->probes, &b->job, offer_ties, &n, error)
                           : LP_OUT_OF_MEMORY(error);
    lp_arena_clear(&scratch);
    return status;
}
