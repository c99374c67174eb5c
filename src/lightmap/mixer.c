#include "base/status.h"
#include "base/widths.h"
#include "lightmap/kernels.h"
#include "lightmap/world.h"
#include "lumenplan/atlas.h"

LP_DEFINE_CHOICE(lp_mix_kernels, lp_choose_mix_kernels)

typedef struct use {
    int32_t chart;
    uint32_t grid;
} use;

struct lp_mixer {
    lp_arena arena;
    const lp_world *world;
    const lp_mix_kernels *kernels;
    lp_atlas atlas;
    uint32_t *texels;
    lp_mix_sums sums;    // chart by chart
    int32_t *first_sum;  // by chart
    bool *stale;         // by chart
    float (*weights)[3]; // by style
    int32_t *first_use;  // by style, and one more
    use *uses;
    // Room for the largest chart.
    lp_planes kept, rows[2];
    uint32_t *luxels;
};

static void list_uses(lp_mixer *m)
{
    const lp_world *w = m->world;
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < w->facts.face_count; i++) {
            const lp_chart *chart = &w->fine_charts[i];
            for (uint32_t grid = chart->first_grid; grid < chart->first_grid + chart->grid_count; grid++) {
                int32_t at = m->first_use[w->grids.items[grid].style + 2 - pass]++;
                if (pass == 1) m->uses[at] = (use){ i, grid };
            }
        }
        for (int32_t i = 0; pass == 0 && i < w->facts.style_count; i++) m->first_use[i + 2] += m->first_use[i + 1];
    }
}

lp_status lp_mixer_create(const lp_world *world, int most_lanes, lp_mixer **out, lp_error *error)
{
    *out = NULL;
    if (world->atlas[0] == 0)
        return LP_REFUSE(error, "its lightmaps do not fit in one atlas; light it more coarsely");
    lp_arena arena = lp_arena_on(&world->arena.allocator);
    const int32_t charts = world->facts.face_count, styles = world->facts.style_count;
    lp_mixer *mixer = LP_NEW(&arena, lp_mixer, 1),
             m = { .world = world,
                   .kernels = lp_choose_mix_kernels(most_lanes ? most_lanes : LP_MOST_LANES),
                   .first_sum = LP_NEW(&arena, int32_t, charts + 1) };
    int32_t largest = 0, widest = 0;
    for (int32_t i = 0; i < charts && m.first_sum; i++) {
        const lp_chart *chart = &world->fine_charts[i];
        int32_t count = chart->lit ? chart->size[0] * chart->size[1] : 0;
        m.first_sum[i + 1] = m.first_sum[i] + count;
        largest = lp_max_int(largest, count);
        widest = lp_max_int(widest, chart->lit ? chart->size[0] : 0);
    }
    m.sums.stride = (m.first_sum ? m.first_sum[charts] : 0) + LP_MOST_LANES;
    m.sums.values = LP_NEW(&arena, uint32_t, 3 * m.sums.stride);
    m.texels = LP_NEW(&arena, uint32_t, (size_t)world->atlas[0] * world->atlas[1]);
    m.atlas = (lp_atlas){ world->atlas[0], world->atlas[1], m.texels, 0, 0 };
    m.stale = LP_NEW(&arena, bool, charts);
    m.weights = lp_arena_allocate(&arena, (size_t)styles, sizeof *m.weights);
    m.first_use = LP_NEW(&arena, int32_t, styles + 2);
    m.uses = LP_NEW(&arena, use, world->grids.count);
    m.luxels = LP_NEW(&arena, uint32_t, largest + LP_MOST_LANES);
    m.kept = (lp_planes){ LP_NEW(&arena, float, 3 * ((size_t)largest + LP_MOST_LANES)), largest + LP_MOST_LANES };
    for (int k = 0; k < 2; k++)
        m.rows[k] = (lp_planes){ LP_NEW(&arena, float, 3 * (widest + LP_MOST_LANES)), widest + LP_MOST_LANES };
    if (arena.failed) {
        lp_arena_clear(&arena);
        return LP_OUT_OF_MEMORY(error);
    }
    m.arena = arena;
    list_uses(&m);
    *mixer = m;
    *out = mixer;
    return LP_OK;
}

void lp_mixer_destroy(lp_mixer *mixer)
{
    if (mixer) lp_arena_clear(&mixer->arena);
}

// Luxels past the end of them all are black.
static void unpack_grid(const lp_mixer *m, const lp_grid *grid, int32_t count)
{
    const lp_luxel *luxels = m->world->luxels + grid->first_luxel;
    size_t left = m->world->luxel_count - grid->first_luxel;
    if (left < (size_t)count + LP_MOST_LANES) {
        memset(m->luxels, 0, (size_t)count * sizeof *luxels);
        luxels = memcpy(m->luxels, luxels, (left < (size_t)count ? left : (size_t)count) * sizeof *luxels);
    }
    m->kernels->unpack(luxels, count, m->kept);
}

static void widen_row(const lp_mixer *m, int32_t size, int skip, int32_t row, lp_planes out)
{
    const int32_t kept = lp_grid_side(size, skip);
    for (int k = 0; k < 3; k++) {
        const float *from = m->kept.values + k * m->kept.stride + row * kept;
        float *to = out.values + k * out.stride;
        for (int32_t i = 0; i + 1 < kept; i++) {
            int32_t start = i << skip, steps = lp_min_int(1 << skip, size - 1 - start);
            float slope = (from[i + 1] - from[i]) / (float)steps;
            for (int32_t x = 0; x < steps; x++) to[start + x] = from[i] + slope * (float)x;
        }
        to[size - 1] = from[kept - 1];
    }
}

static void reweigh(lp_mixer *m, use u, const lp_change *change)
{
    const lp_chart *chart = &m->world->fine_charts[u.chart];
    const lp_grid *grid = &m->world->grids.items[u.grid];
    const int32_t width = chart->size[0], height = chart->size[1], kept_rows = lp_grid_side(height, grid->skip);
    lp_mix_sums sums = { m->sums.values + m->first_sum[u.chart], m->sums.stride };
    m->stale[u.chart] = true;
    unpack_grid(m, grid, lp_grid_side(width, grid->skip) * kept_rows);
    if (grid->skip == 0) {
        m->kernels->reweigh(m->kept, m->kept, 0, width * height, change, sums);
        return;
    }
    for (int32_t y = 0, widened = 0; y < height; y++, sums.values += width) {
        float share;
        int32_t row = lp_grid_before(height, grid->skip, y, &share);
        for (; widened < lp_min_int(row + 2, kept_rows); widened++)
            widen_row(m, width, grid->skip, widened, m->rows[widened % 2]);
        m->kernels->reweigh(m->rows[row % 2], m->rows[(row + (share > 0)) % 2], share, width, change, sums);
    }
}

static void develop(lp_mixer *m, int32_t index)
{
    const lp_chart *chart = &m->world->fine_charts[index];
    const int32_t width = chart->size[0], height = chart->size[1], border = lp_chart_border(chart, 1);
    m->kernels->pack((lp_mix_sums){ m->sums.values + m->first_sum[index], m->sums.stride }, width * height,
                     m->luxels);
    for (int32_t y = -border; y < height + border; y++) {
        const uint32_t *from = m->luxels + lp_min_int(lp_max_int(y, 0), height - 1) * width;
        uint32_t *to = m->texels + (size_t)(chart->place[1] + y) * m->atlas.width + chart->place[0];
        memcpy(to, from, (size_t)width * sizeof *to);
        if (!lp_chart_border(chart, 0)) continue;
        to[-1] = from[0];
        to[width] = from[width - 1];
    }
}

const lp_atlas *lp_mixer_mix(lp_mixer *mixer, lp_styles styles)
{
    const lp_world *w = mixer->world;
    for (int number = 0; number < w->facts.style_count; number++) {
        const lp_style style = lp_style_of(w, styles, number);
        const float color[3] = { style.r, style.g, style.b };
        lp_change change;
        bool changed = false;
        for (int k = 0; k < 3; k++) {
            float weight = color[k] * style.scale / LP_NORMAL_SCALE;
            change.before[k] = mixer->weights[number][k];
            change.after[k] = mixer->weights[number][k] = weight > 0 ? fminf(weight, 1e12F) : 0;
            changed |= change.before[k] != change.after[k];
        }
        for (int32_t i = mixer->first_use[number]; changed && i < mixer->first_use[number + 1]; i++)
            reweigh(mixer, mixer->uses[i], &change);
    }
    int32_t top = mixer->atlas.height, bottom = 0;
    for (int32_t i = 0; i < w->facts.face_count; i++) {
        if (!mixer->stale[i]) continue;
        const lp_chart *chart = &w->fine_charts[i];
        develop(mixer, i);
        mixer->stale[i] = false;
        top = lp_min_int(top, chart->place[1] - lp_chart_border(chart, 1));
        bottom = lp_max_int(bottom, chart->place[1] + chart->size[1] + lp_chart_border(chart, 1));
    }
    mixer->atlas.first_row = lp_min_int(top, bottom);
    mixer->atlas.rows = bottom - mixer->atlas.first_row;
    return &mixer->atlas;
}

void lp_atlas_light(const lp_atlas *atlas, int x, int y, float out[3])
{
    const lp_rgb light = lp_luxel_light(atlas->texels[(size_t)y * atlas->width + x]);
    memcpy(out, &light, sizeof light);
}
