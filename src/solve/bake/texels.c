// A texel's light from each layer: what its probes have gathered, and what comes straight from the sun and the
// sharp lamps. Where that has a shadow's edge in it, it is the mean of sixteen samples.
#include "base/status.h"
#include "solve/bake/baker.h"

// Neighbours whose direct light differs by this share of all their light have an edge between them.
#define CONTRAST 0.15F

// A small thing does without a layer up to this many times the faintest that a wall keeps.
#define SMALL_FAINT 14.0F

enum { SAMPLES = 16, TEXELS_TOGETHER = 1 << 18 };

// A round's room, by texel from its first.
typedef struct painter {
    const lp_baker *baker;
    const lp_batch_light *light;
    int32_t first_run, first_seat, first_plot, texels;
    lp_rgb *direct, *sum;
    lp_luxel *luxels; // by layer and texel
    int8_t *skips;    // by plot and layer
} painter;

typedef struct worker {
    lp_links links;
    const painter *painter;
    lp_glance glances[LP_WAVE];
    lp_rgb *targets[LP_WAVE];
    lp_float3 seats[LP_WAVE]; // that the samples of an edge have strayed from
    int32_t layer;
    float share;
    int count;
} worker;

static void take(void *user, int glance, int32_t layer, lp_rgb lux, lp_rgb gleam)
{
    const worker *w = user;
    (void)layer, (void)gleam;
    lp_rgb_add(w->targets[glance], lp_rgb_scale(lux, w->share));
}

// A sample that would be beyond a wall goes as far the other way; and if that is too, it stays at its seat.
static void flush(worker *w)
{
    const lp_batch_light *light = w->painter->light;
    lp_wave *wave = &w->links.wave;
    wave->count = w->share < 1 ? w->count : 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < wave->count; i++) {
            lp_column_set(&wave->origin, i, w->seats[i]);
            lp_column_set(&w->links.emitter, i,
                          lp_step3(w->seats[i], lp_step3(w->glances[i].position, w->seats[i], -1), 1.02F));
            wave->strength[i] = pass == 0 || wave->face[i] >= 0;
        }
        light->job.tracer.kernels->shadow(light->job.tracer.scene, &w->links, true);
        for (int i = 0; i < wave->count; i++)
            if (wave->strength[i] > 0 && wave->face[i] >= 0)
                w->glances[i].position =
                    lp_step3(w->seats[i], lp_step3(w->glances[i].position, w->seats[i], -1), (float)(pass - 1));
    }
    lp_shine_on(&light->job, &light->moment, w->layer, w->glances, w->count, &w->links, take, w);
    w->count = 0;
}

static void add_sample(worker *w, const lp_seat *seat, lp_float3 place, lp_rgb *target)
{
    w->glances[w->count].position = place;
    w->glances[w->count].normal = seat->normal;
    w->seats[w->count] = seat->position;
    w->targets[w->count] = target;
    if (++w->count == LP_WAVE) flush(w);
}

static lp_rgb gathered_at(const worker *w, const lp_plot *plot, const lp_seat *seats, int32_t i)
{
    const int32_t layers = w->painter->light->moment.layers;
    const lp_rgb *lux = w->painter->light->lux + w->layer;
    if (seats[i].flags & LP_SEAT_GATHERS) return lux[(size_t)seats[i].source * layers];
    const lp_probe_cell cell = lp_probe_cell_at(plot, i % plot->size[0], i / plot->size[0]);
    lp_rgb sum = { 0 };
    float total = 0;
    for (int k = 0; k < 4; k++) {
        if (!(seats[i].sees >> k & 1)) continue;
        lp_rgb_add(&sum, lp_rgb_scale(lux[(size_t)seats[cell.seats[k]].source * layers], cell.weights[k]));
        total += cell.weights[k];
    }
    return lp_rgb_scale(sum, 1 / total);
}

static bool has_edge(const lp_plot *plot, const lp_seat *seats, const lp_rgb *direct, int32_t i, float rest)
{
    const int32_t width = plot->size[0], x = i % width, y = i / width;
    float least = INFINITY, most = 0;
    for (int32_t row = lp_max_int(y - 1, 0); row < lp_min_int(y + 2, plot->size[1]); row++) {
        for (int32_t k = row * width + lp_max_int(x - 1, 0); k < row * width + lp_min_int(x + 2, width); k++) {
            if (!(seats[k].flags & LP_SEAT_LIVE)) continue;
            least = fminf(least, lp_luminance(direct[k]));
            most = fmaxf(most, lp_luminance(direct[k]));
        }
    }
    return most - least > CONTRAST * (most + rest);
}

// No two of an edge's samples share a row or a column.
static void paint_plot(worker *w, const lp_plot *plot, float faint)
{
    const painter *p = w->painter;
    const lp_panel *panel = &p->baker->flat.panels.items[plot->panel];
    const lp_seat *seats = p->baker->seats + plot->first_seat;
    const lp_rgb *direct = p->direct + (plot->first_seat - p->first_seat);
    lp_rgb *sum = p->sum + (plot->first_seat - p->first_seat);
    for (int32_t i = 0; i < lp_plot_texels(plot); i++) {
        if (!(seats[i].flags & LP_SEAT_LIVE)) continue;
        sum[i] = gathered_at(w, plot, seats, i);
        if (!panel->flat || !(seats[i].flags & LP_SEAT_NEEDED) ||
            !has_edge(plot, seats, direct, i, lp_luminance(sum[i]) + faint)) {
            lp_rgb_add(&sum[i], direct[i]);
            continue;
        }
        for (int k = 0; k < SAMPLES; k++) {
            const double across = (k + 0.5) / SAMPLES - 0.5, down = ((k * 7 + 3) % SAMPLES + 0.5) / SAMPLES - 0.5;
            const lp_vec3 step =
                lp_along3(lp_scale3(panel->axes[0], across * plot->step[0]), panel->axes[1], down * plot->step[1]);
            add_sample(w, &seats[i], lp_step3(seats[i].position, lp_narrow(step), 1), &sum[i]);
        }
    }
}

static void paint_layer(worker *w, const lp_plot *first, const lp_plot *end)
{
    const painter *p = w->painter;
    const lp_baker *b = p->baker;
    const float faint = p->light->faint[w->layer];
    w->share = 1;
    for (int32_t i = first->first_seat; i < end[-1].first_seat + lp_plot_texels(end - 1); i++) {
        p->direct[i - p->first_seat] = (lp_rgb){ 0 };
        if (b->seats[i].flags & LP_SEAT_LIVE && (p->light->moment.lamps || !b->live))
            add_sample(w, &b->seats[i], b->seats[i].position, &p->direct[i - p->first_seat]);
    }
    flush(w);
    w->share = 1.0F / SAMPLES;
    for (const lp_plot *plot = first; plot < end; plot++) paint_plot(w, plot, faint);
    flush(w);
    for (const lp_plot *plot = first; plot < end; plot++) {
        const lp_seat *seats = b->seats + plot->first_seat;
        const int32_t offset = plot->first_seat - p->first_seat;
        lp_rgb *sum = p->sum + offset, *direct = p->direct + offset;
        for (int32_t i = 0; i < lp_plot_texels(plot); i++) {
            if (seats[i].flags & LP_SEAT_LIVE) continue;
            sum[i] = seats[i].source < 0 ? (lp_rgb){ 0 } : sum[seats[i].source];
            if (seats[i].source >= 0) direct[i] = direct[seats[i].source];
        }
        p->skips[(plot - b->flat.plots.items - p->first_plot) * p->light->moment.layers + w->layer] =
            (int8_t)lp_thin_grid(
                plot, seats,
                (lp_plot_light){ sum, direct,
                                 faint * (b->flat.panels.items[plot->panel].barrier ? 1 : SMALL_FAINT),
                                 p->light->error },
                p->luxels + (size_t)w->layer * p->texels + offset);
    }
}

static void paint_run(void *context, int index)
{
    worker w = { .painter = context };
    const lp_baker *b = w.painter->baker;
    const int32_t *run = b->runs.items + w.painter->first_run + index;
    for (; w.layer < w.painter->light->moment.layers; w.layer++)
        paint_layer(&w, b->flat.plots.items + run[0], b->flat.plots.items + run[1]);
}

static void keep_grids(lp_baker *b, const painter *p, int32_t plots)
{
    const int32_t layers = p->light->moment.layers;
    for (int32_t i = 0; i < plots * layers; i++) {
        if (p->skips[i] < 0) continue;
        const lp_plot *plot = &b->flat.plots.items[p->first_plot + i / layers];
        const int32_t count = lp_grid_side(plot->size[0], p->skips[i]) * lp_grid_side(plot->size[1], p->skips[i]);
        if (!LP_RESERVE(&b->job.arena, &b->luxels, count)) return;
        LP_PUSH(&b->job.arena, &b->grids,
                (lp_found_grid){ p->first_plot + i / layers,
                                 b->luxels.count,
                                 count,
                                 { (uint16_t)(p->light->first_layer + i % layers), (uint16_t)p->skips[i] } });
        memcpy(b->luxels.items + b->luxels.count,
               p->luxels + (size_t)(i % layers) * p->texels + (plot->first_seat - p->first_seat),
               count * sizeof(lp_luxel));
        b->luxels.count += count;
    }
}

static int32_t seat_after(const lp_baker *b, int32_t run)
{
    const lp_plot *last = &b->flat.plots.items[b->runs.items[run + 1] - 1];
    return last->first_seat + lp_plot_texels(last);
}

lp_status lp_light_texels(lp_baker *b, const lp_batch_light *light, lp_error *error)
{
    const int32_t layers = light->moment.layers,
                  together = TEXELS_TOGETHER * lp_max_int(b->job.options->tasks.threads / 4, 1);
    lp_status status = LP_OK;
    lp_job_begin_round(&b->job, 3 * b->flat.texels * layers);
    for (int32_t first = 0, end = 0; first < b->runs.count - 1 && status == LP_OK; first = end) {
        painter p = { b, light, first, b->flat.plots.items[b->runs.items[first]].first_seat,
                      .first_plot = b->runs.items[first] };
        while (end < b->runs.count - 1 && p.texels < together) p.texels = seat_after(b, end++) - p.first_seat;
        const int32_t plots = b->runs.items[end] - p.first_plot;
        lp_arena arena = lp_arena_on(&b->job.arena.allocator);
        p.direct = LP_NEW(&arena, lp_rgb, p.texels);
        p.sum = LP_NEW(&arena, lp_rgb, p.texels);
        p.luxels = LP_NEW(&arena, lp_luxel, (size_t)p.texels * layers);
        p.skips = LP_NEW(&arena, int8_t, (size_t)plots * layers);
        status = arena.failed ? LP_OUT_OF_MEMORY(error)
                              : lp_job_run(&b->job, end - first, paint_run, &p, 3.0 * p.texels * layers, error);
        if (status == LP_OK) keep_grids(b, &p, plots);
        lp_arena_clear(&arena);
    }
    return status == LP_OK && b->job.arena.failed ? LP_OUT_OF_MEMORY(error) : status;
}
