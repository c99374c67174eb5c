// Chooses among the sources by what each can give, so that the cost follows the rays and not the number of lamps.
#include "base/hash.h"
#include "solve/links.h"

enum { LONGEST_CUT = 256 };

// A cluster is guessed at as a whole from this many times its radius away.
#define FAR 2.0

// A guess at what a cluster gives a station, which is 0 only if that is certain.
static float importance(const lp_station *s, const lp_cluster *c)
{
    lp_float3 d = { c->centre.x - s->position.x, c->centre.y - s->position.y, c->centre.z - s->position.z },
              n = s->normal, h = c->half, f = c->forward;
    float above = n.x * d.x + n.y * d.y + n.z * d.z + fabsf(n.x) * h.x + fabsf(n.y) * h.y + fabsf(n.z) * h.z;
    float distance2 = d.x * d.x + d.y * d.y + d.z * d.z + (h.x * h.x + h.y * h.y + h.z * h.z) / 3 + 1e-4F;
    // The first two terms of its intensity in spherical harmonics, kept above nothing.
    float distance = sqrtf(distance2), beam = distance - 3 * (f.x * d.x + f.y * d.y + f.z * d.z);
    if (beam < 0.25F * distance) beam = 0.25F * distance;
    return above > 0 ? c->lumens * above * beam / (distance2 * distance2) : 0;
}

// The share of a node's rays that its first child should get; negative if neither can give any light.
static float first_share(const lp_linker *l, const lp_station *s, const lp_cluster *node)
{
    float first = importance(s, node + 1);
    float second = importance(s, &l->sources->tree.items[node->second]);
    return first + second > 0 ? first / (first + second) : -1;
}

static void link_leaf(lp_linker *l, const lp_station *s, const lp_cluster *leaf, lp_draw draw)
{
    (leaf->hot_spot ? lp_link_hot_spot : lp_link_lamp)(l, s, &l->sources->lamps.items[leaf->lamp], draw);
}

// A node that is due less than one ray gets one with that chance, to one of its leaves and in one of the sets.
static void sample_rarely(lp_linker *l, const lp_station *s, const lp_cluster *node, float chance)
{
    if (lp_random(&l->stream) >= chance) return;
    while (node->second) {
        float share = first_share(l, s, node);
        if (share < 0) return;
        bool first = lp_random(&l->stream) < share;
        chance *= first ? share : 1 - share;
        node = first ? node + 1 : &l->sources->tree.items[node->second];
    }
    int32_t set = (int32_t)(lp_random(&l->stream) * (float)s->sets);
    link_leaf(l, s, node, (lp_draw){ s->tag + set, 1, 1, (float)s->sets / chance });
}

// Shares shadow rays out down the tree by what each branch may give. A node that is due `least` or more is split.
static void sample_branch(lp_linker *l, const lp_station *s, const lp_cluster *node, float rays, float least)
{
    if (rays <= 0) return;
    if (rays < (!node->second && node->hot_spot ? 1 : least)) {
        sample_rarely(l, s, node, rays);
    } else if (node->second) {
        float share = first_share(l, s, node);
        if (share < 0) return;
        sample_branch(l, s, node + 1, rays * share, least);
        sample_branch(l, s, &l->sources->tree.items[node->second], rays * (1 - share), least);
    } else {
        link_leaf(l, s, node, (lp_draw){ s->tag, s->sets, rays, 1 });
    }
}

// A guess for a cluster that is wide for its distance can be far out, so the tree is first cut at clusters that
// are not, and the rays are shared among those.
void lp_link_sources(lp_linker *l, const lp_station *s, float rays, bool every)
{
    const lp_cluster *tree = l->sources->tree.items, *cut[LONGEST_CUT];
    float guesses[LONGEST_CUT], total = 0;
    int count = l->sources->tree.count > 0;
    cut[0] = tree;
    for (int i = 0; i < count;) {
        const lp_cluster *node = cut[i];
        lp_vec3 offset = lp_sub3(lp_widen(node->centre), lp_widen(s->position)), half = lp_widen(node->half);
        if (node->second && count < LONGEST_CUT &&
            (every || lp_dot3(offset, offset) < FAR * FAR * lp_dot3(half, half))) {
            cut[i] = node + 1;
            cut[count++] = &tree[node->second];
        } else {
            total += guesses[i++] = importance(s, node);
        }
    }
    for (int i = 0; i < count && total > 0; i++)
        sample_branch(l, s, cut[i], rays * (guesses[i] / total), every ? 0 : 1);
}
