// Finds the pixels that have edges in them, and the surfaces that each block shows.
#include "solve/picture/blocks.h"

#include "base/status.h"

#include <string.h>

// At the usual error. The probes of a larger picture are as far apart in the building as those of a smaller one.
#define USUAL_BLOCKS 66000

// The width of a probe in a block that has an edge in it, as a share of the block's.
#define FINE_WIDTH 0.6F

// In pixels: two samples of one surface are further apart than this only if an edge is between them.
#define LONGEST_STEP 9.0F

enum { MOST_IN_BLOCK = 128, ROOM_FOR_EACH = 24, TILES_TOGETHER = 32, CORNERS = LP_TILE_SIDE + 1 };

typedef struct draft {
    lp_probe probe;
    float sum_x, sum_y, members;
    int32_t next; // in its block, or -1
} draft;

typedef struct placer {
    const lp_stage *stage;
    lp_probes *probes;
    int first_tile, room; // for the drafts of each tile
    draft *drafts;
} placer;

// What the edge test needs of a sample.
typedef struct outline {
    lp_float3 position, normal;
    float pixel;
    int32_t surface;
    uint32_t route;
} outline;

typedef struct worker {
    lp_batch batch;
    lp_links links;
    const placer *placer;
    draft *drafts;
    int32_t count;
    float area;                // of each sample, in pixels
    outline *results[LP_WAVE]; // where each sample's is wanted, or NULL
    outline corners[CORNERS * CORNERS], centres[LP_TILE_SIDE * LP_TILE_SIDE];
    lp_pixel_box tile;
    bool enrolling; // the samples are to join probes, and not only to find edges
} worker;

lp_pixel_box lp_tile_pixels(const lp_stage *stage, const lp_probes *probes, int index)
{
    int x = index % probes->tiles_across * probes->tile_side, y = index / probes->tiles_across * probes->tile_side;
    return (lp_pixel_box){ x, y, lp_min_int(probes->tile_side, stage->options->width - x),
                           lp_min_int(probes->tile_side, stage->options->height - y) };
}

// The probe moves to whichever member is nearest to the middle of them all.
static void enrol(const worker *w, draft *d, const lp_glance *g)
{
    const lp_sample *s = &w->batch.samples[g->sample];
    lp_probe *p = &d->probe;
    float share = w->area + 1e-3F, weight = lp_luminance(g->weight);
    d->members += share;
    d->sum_x += share * s->x;
    d->sum_y += share * s->y;
    p->pixels += share * weight;
    p->albedo += share * lp_luminance(g->albedo);
    p->weight += share * weight;
    float x = d->sum_x / d->members, y = d->sum_y / d->members;
    if ((s->x - x) * (s->x - x) + (s->y - y) * (s->y - y) >= (p->x - x) * (p->x - x) + (p->y - y) * (p->y - y))
        return;
    p->x = s->x;
    p->y = s->y;
    p->position = g->position;
    p->normal = g->normal;
}

// Moves `*candidate` on to a probe that the glance may belong to. If there is none it founds one, and gives false.
static bool find_candidate(worker *w, const lp_glance *g, int32_t *candidate)
{
    const lp_probes *probes = w->placer->probes;
    const lp_sample *s = &w->batch.samples[g->sample];
    lp_block *block = &probes->blocks[lp_block_at(probes, s->x, s->y)];
    int32_t *link = *candidate < 0 ? &block->first : &w->drafts[*candidate].next;
    block->divided |= *candidate >= 0;
    for (; block->count > 0 && *link >= 0; link = &w->drafts[*link].next)
        if (lp_probe_suits(&w->drafts[ *candidate = *link].probe, g)) return true;
    if (block->count == MOST_IN_BLOCK || w->count == w->placer->room) return false;
    block->count++;
    draft *d = &w->drafts[ *link = w->count++];
    *d = (draft){ { g->position, g->normal, s->x, s->y,
                    g->pixel * (block->fine ? fmaxf(FINE_WIDTH * (float)probes->side, 1) : (float)probes->side),
                    .clearance = g->clearance, .on_ground = g->surface == LP_GROUND, .seed = g->position,
                    .seed_normal = g->normal },
                  .next = -1 };
    enrol(w, d, g);
    return false;
}

// A corner on the far side of the tile is the next tile's.
static bool is_own(const worker *w, const lp_sample *s)
{
    const lp_picture_options *o = w->placer->stage->options;
    return (s->x < (float)(w->tile.x + w->tile.width) || s->x == (float)o->width) &&
           (s->y < (float)(w->tile.y + w->tile.height) || s->y == (float)o->height);
}

static void assign(worker *w, int first, int end)
{
    const lp_tracer *tracer = &w->placer->stage->job.tracer;
    const lp_glance *waiting[LP_WAVE];
    int32_t candidates[LP_WAVE];
    int count = 0;
    for (const lp_glance *g = w->batch.glances + first; g < w->batch.glances + end; g++) {
        if (g->surface < LP_GROUND || !is_own(w, &w->batch.samples[g->sample])) continue;
        waiting[count] = g;
        candidates[count++] = -1;
    }
    for (lp_wave *wave = &w->links.wave; count > 0;) {
        int lines = 0;
        for (int i = 0; i < count; i++) {
            if (!find_candidate(w, waiting[i], &candidates[i])) continue;
            const lp_probe *p = &w->drafts[candidates[i]].probe;
            lp_sight_line(&w->links, lines, waiting[i]->position, waiting[i]->normal, p->seed, p->seed_normal);
            waiting[lines] = waiting[i];
            candidates[lines++] = candidates[i];
        }
        wave->count = lines;
        tracer->kernels->shadow(tracer->scene, &w->links, true);
        count = 0;
        for (int i = 0; i < lines; i++) {
            if (wave->face[i] < 0) {
                enrol(w, &w->drafts[candidates[i]], waiting[i]);
                continue;
            }
            waiting[count] = waiting[i];
            candidates[count++] = candidates[i];
        }
    }
}

static void flush(worker *w)
{
    lp_batch *b = &w->batch;
    lp_stage_look(w->placer->stage, b);
    if (w->enrolling) lp_stage_feel(w->placer->stage, b, &w->links);
    for (int i = 0; i < b->count; i++) {
        const lp_glance *g = b->samples[i].glance < 0 ? NULL : &b->glances[b->samples[i].glance];
        if (w->results[i])
            *w->results[i] = g ? (outline){ g->position, g->normal, g->pixel, g->surface, b->samples[i].route }
                               : (outline){ .surface = INT32_MIN };
    }
    for (int first = 0; first < b->glance_count && w->enrolling; first += LP_WAVE)
        assign(w, first, lp_min_int(first + LP_WAVE, b->glance_count));
    b->count = 0;
}

static void add_sample(worker *w, lp_sample sample, outline *result)
{
    w->results[w->batch.count] = result;
    w->batch.samples[w->batch.count++] = sample;
    if (w->batch.count == LP_WAVE) flush(w);
}

static bool differ(const outline *a, const outline *b)
{
    if (a->surface != b->surface || a->route != b->route) return true;
    return a->surface >= 0 &&
           !lp_lie_alike(a->position, a->normal, b->position, b->normal, 0.95F, LONGEST_STEP * a->pixel);
}

static void find_edges(worker *w)
{
    const lp_pixel_box t = w->tile;
    lp_probes *probes = w->placer->probes;
    for (int y = 0; y < t.height; y++)
        for (int x = 0; x < t.width; x++)
            add_sample(w, (lp_sample){ (float)(t.x + x) + 0.5F, (float)(t.y + y) + 0.5F, .glance = -1 },
                       &w->centres[y * LP_TILE_SIDE + x]);
    for (int y = 0; y <= t.height; y++)
        for (int x = 0; x <= t.width; x++)
            add_sample(w, (lp_sample){ (float)(t.x + x), (float)(t.y + y), .glance = -1 },
                       &w->corners[y * CORNERS + x]);
    flush(w);
    for (int y = 0; y < t.height; y++) {
        for (int x = 0; x < t.width; x++) {
            bool edge = false;
            for (int k = 0; k < 4; k++)
                edge |=
                    differ(&w->centres[y * LP_TILE_SIDE + x], &w->corners[(y + (k >> 1)) * CORNERS + x + (k & 1)]);
            probes->edges[(size_t)(t.y + y) * w->placer->stage->options->width + t.x + x] = edge;
            probes->blocks[lp_block_at(probes, (float)(t.x + x), (float)(t.y + y))].fine |= edge;
        }
    }
}

static void place_in_tile(void *context, int index)
{
    const placer *p = context;
    worker w = { .placer = p,
                 .drafts = p->drafts + (size_t)index * p->room,
                 .tile = lp_tile_pixels(p->stage, p->probes, p->first_tile + index) };
    const lp_pixel_box t = w.tile;
    int side = p->probes->side;
    find_edges(&w);
    w.enrolling = true;
    // The middles of the blocks go first, or of their quarters, so that most probes start there.
    for (int y = 0; y < t.height; y += side) {
        for (int x = 0; x < t.width; x += side) {
            int parts =
                side > 1 && p->probes->blocks[lp_block_at(p->probes, (float)(t.x + x), (float)(t.y + y))].fine ? 2
                                                                                                               : 1;
            float across = (float)lp_min_int(side, t.width - x) / (float)parts,
                  down = (float)lp_min_int(side, t.height - y) / (float)parts;
            for (int k = 0; k < parts * parts; k++)
                add_sample(&w,
                           (lp_sample){ (float)(t.x + x) + across * ((float)(k & 1) + 0.5F),
                                        (float)(t.y + y) + down * ((float)(k >> 1) + 0.5F), .glance = -1 },
                           NULL);
        }
    }
    flush(&w);
    w.area = 1;
    for (int y = 0; y <= t.height; y++)
        for (int x = 0; x <= t.width; x++)
            add_sample(&w, (lp_sample){ (float)(t.x + x), (float)(t.y + y), .glance = -1 }, NULL);
    flush(&w);
    w.area = 0.25F / LP_EDGE_SAMPLES;
    for (int y = t.y; y < t.y + t.height; y++)
        for (int x = t.x; x < t.x + t.width; x++)
            for (int k = 0; k < LP_EDGE_SAMPLES && p->probes->edges[(size_t)y * p->stage->options->width + x]; k++)
                add_sample(&w, lp_edge_sample(x, y, k), NULL);
    flush(&w);
}

// In squares of four blocks by four, so that probes which gather together are near each other.
static void keep_drafts(const placer *p, int index, lp_arena *arena)
{
    lp_probes *probes = p->probes;
    const draft *drafts = p->drafts + (size_t)index * p->room;
    lp_pixel_box t = lp_tile_pixels(p->stage, probes, p->first_tile + index);
    int squares = (probes->tile_side / probes->side + 3) / 4;
    for (int i = 0; i < 16 * squares * squares; i++) {
        int x = (i / 16 % squares * 4 + i % 4) * probes->side,
            y = (i / 16 / squares * 4 + i / 4 % 4) * probes->side;
        if (x >= t.width || y >= t.height) continue;
        lp_block *block = &probes->blocks[lp_block_at(probes, (float)(t.x + x), (float)(t.y + y))];
        int32_t at = block->count > 0 ? block->first : -1;
        for (block->first = probes->list.count; at >= 0; at = drafts[at].next) {
            lp_probe probe = drafts[at].probe;
            probe.albedo /= drafts[at].members;
            probe.weight /= drafts[at].members;
            LP_PUSH(arena, &probes->list, probe);
        }
    }
}

static void offer_ties(const void *user, lp_probe *probe)
{
    const lp_probes *probes = user;
    int32_t own = lp_block_at(probes, probe->x, probe->y);
    for (int k = 0; k < 9; k++) {
        int column = own % probes->columns + k % 3 - 1, row = own / probes->columns + k / 3 - 1;
        if (column < 0 || row < 0 || column == probes->columns || row == probes->rows) continue;
        const lp_block *block = &probes->blocks[row * probes->columns + column];
        for (int32_t i = block->first; i < block->first + block->count; i++)
            lp_offer_neighbour(probe, &probes->list, i);
    }
}

lp_status lp_probes_place(lp_probes *probes, lp_stage *stage, lp_error *error)
{
    const lp_picture_options *o = stage->options;
    lp_arena *arena = &stage->job.arena;
    double blocks = USUAL_BLOCKS * lp_clamp(LP_USUAL_PICTURE_ERROR / o->solver.error, 0.25, 16);
    int side = (int)lp_clamp(round(sqrt((double)o->width * o->height / blocks)), 1, LP_TILE_SIDE),
        across = LP_TILE_SIDE / side;
    *probes = (lp_probes){ side, (o->width + side - 1) / side, (o->height + side - 1) / side, across * side,
                           .tile_count = 0 };
    probes->tiles_across = (probes->columns + across - 1) / across;
    probes->tile_count = probes->tiles_across * ((probes->rows + across - 1) / across);
    probes->blocks = LP_NEW(arena, lp_block, (size_t)probes->columns * probes->rows);
    probes->edges = LP_NEW(arena, bool, (size_t)o->width * o->height);
    int together = lp_min_int(lp_max_int(TILES_TOGETHER, 4 * o->solver.tasks.threads), probes->tile_count);
    placer p = { stage, probes, 0, ROOM_FOR_EACH * across * across + 4 * MOST_IN_BLOCK, NULL };
    p.drafts = LP_NEW(arena, draft, (size_t)together * p.room);
    lp_job_begin_round(&stage->job, 3.0 * o->width * o->height);
    for (; p.first_tile < probes->tile_count && !arena->failed; p.first_tile += together) {
        int count = lp_min_int(together, probes->tile_count - p.first_tile);
        LP_TRY(lp_job_run(&stage->job, count, place_in_tile, &p,
                          3.0 * count * probes->tile_side * probes->tile_side, error));
        for (int i = 0; i < count; i++) keep_drafts(&p, i, arena);
    }
    lp_arena_release(arena, p.drafts);
    return arena->failed ? LP_OUT_OF_MEMORY(error)
                         : lp_tie_probes(&probes->list, &stage->job, offer_ties, probes, error);
}
