// Follows the camera's rays through panes and off mirrors, to what they end on.
#include "base/hash.h"
#include "base/status.h"
#include "solve/picture/stage.h"

// Further off than this many times the building's size, the ground is in no shadow that matters.
#define OPEN_GROUND 30.0F

// In pixels. A gap that is narrower has a light of its own, which the surface around it does not share.
#define WIDEST_SLOT 16.0F

enum { MOST_LEGS = 24 };

// Samples come in rows, so each is most often in the last one's cell.
static bool is_cut_through(const lp_stage *s, lp_batch *b, lp_vec3 p)
{
    const lp_strata *level = s->camera.level;
    const lp_cells *cells = level->cells;
    p = lp_add3(p, s->job.shell.origin);
    lp_vec2 at = lp_on_plan(p);
    if (!lp_boxes_meet(cells->bounds, (lp_box){ at, at })) return false;
    at = lp_sub(at, cells->centre);
    lp_point point = { (int32_t)(at.x * LP_GRID_PER_METRE), (int32_t)(at.z * LP_GRID_PER_METRE) };
    bool inside = true;
    for (int k = 0; k < 3; k++)
        inside &= lp_orient(b->cell_corners[k], b->cell_corners[k == 2 ? 0 : k + 1], point) > 0;
    if (!inside) {
        b->cell = lp_cells_locate(cells, point);
        for (int k = 0; k < 3; k++) b->cell_corners[k] = lp_edge_start(&cells->mesh, 3 * b->cell + k);
    }
    const lp_stratum *layer = lp_stratum_at(level, cells->tract_of[b->cell], at, p.y - level->elevation);
    return layer->matter == LP_SOLID && !layer->overhead;
}

static void start_ray(const lp_stage *s, lp_batch *b, int index)
{
    const lp_camera *c = &s->camera;
    lp_sample *sample = &b->samples[index];
    lp_vec3 offset = lp_along3(lp_scale3(c->across, sample->x - 0.5 * s->options->width), c->down,
                               sample->y - 0.5 * s->options->height);
    lp_vec3 from = c->parallel ? lp_add3(c->position, offset) : c->position,
            way = c->parallel ? c->forward : lp_unit3(lp_add3(c->forward, offset));
    bool from_above = from.y >= c->cut && way.y < 0;
    double skipped = from_above ? (c->cut - from.y) / way.y : 0;
    from = lp_along3(from, way, skipped);
    *sample = (lp_sample){ sample->x, sample->y, -1, 0, from_above && c->level && is_cut_through(s, b, from) };
    if (sample->capped) return;
    int i = b->wave.count++;
    lp_column_set(&b->wave.origin, i, lp_narrow(from));
    lp_column_set(&b->wave.direction, i, lp_narrow(way));
    b->wave.weight[i] = (lp_rgb){ 1, 1, 1 };
    b->wave.tag[i] = index;
    b->wave.exponent[i] = c->cut < INFINITY; // here: whether it sees through what is overhead
    b->travelled[0][index] = (float)skipped;
}

// A ray of a wave that has been traced.
typedef struct ray {
    lp_float3 from, way;
    lp_rgb weight;
    float distance, travelled;
    int32_t sample, face;
    bool reflection, sees_through;
} ray;

static lp_glance *add_glance(const lp_stage *s, lp_batch *b, const ray *r, int32_t surface)
{
    float distance = r->travelled + r->distance, pixel = (float)lp_length3(s->camera.across);
    if (!r->reflection) b->samples[r->sample].glance = b->glance_count;
    lp_glance *g = &b->glances[b->glance_count++];
    *g = (lp_glance){ .way = r->way,
                      .weight = r->weight,
                      .distance = distance,
                      .pixel = s->camera.parallel ? pixel : pixel * distance,
                      .surface = surface,
                      .sample = r->sample };
    return g;
}

static void leave(const lp_stage *s, lp_batch *b, ray *r)
{
    if (r->way.y >= 0) {
        add_glance(s, b, r, LP_OPEN_SKY);
        return;
    }
    r->distance = fmaxf(r->from.y - s->ground, 0) / -r->way.y;
    lp_float3 at = lp_step3(r->from, r->way, r->distance);
    bool near = fmaxf(fabsf(at.x), fabsf(at.z)) < OPEN_GROUND * (float)s->job.shell.reach;
    lp_glance *g = add_glance(s, b, r, near ? LP_GROUND : LP_FAR_GROUND);
    g->position = (lp_float3){ at.x, s->ground, at.z };
    g->normal = (lp_float3){ 0, 1, 0 };
}

static void go_on(lp_batch *b, lp_wave *wave, int to, const ray *r, lp_float3 from, lp_float3 way, lp_rgb weight)
{
    lp_column_set(&wave->origin, to, from);
    lp_column_set(&wave->direction, to, way);
    wave->weight[to] = weight;
    wave->tag[to] = r->sample;
    wave->exponent[to] = r->sees_through;
    b->travelled[wave == &b->reflections][r->sample] = r->travelled + r->distance;
}

// True if it goes on, as ray `to` of its wave.
static bool land(const lp_stage *s, lp_batch *b, ray *r, int to)
{
    const lp_tracer *tracer = &s->job.tracer;
    const lp_facet *facet = &tracer->facets[r->face];
    lp_wave *wave = r->reflection ? &b->reflections : &b->wave;
    lp_sample *sample = &b->samples[r->sample];
    float cosine = lp_inner3(facet->normal, r->way),
          clear = tracer->lift * fmaxf(2 / fmaxf(fabsf(cosine), 0.01F), 32) + 1e-6F * r->distance;
    int32_t index = facet->surfaces[cosine > 0];
    lp_float3 normal = lp_step3((lp_float3){ 0 }, facet->normal, cosine > 0 ? -1 : 1);
    lp_float3 before = lp_step3(r->from, r->way, r->distance - fminf(clear, r->distance / 2)),
              beyond = lp_step3(r->from, r->way, r->distance + clear);
    if (r->sees_through && s->job.shell.faces.items[r->face].overhead) {
        go_on(b, wave, to, r, beyond, r->way, r->weight);
        return true;
    }
    sample->capped |= index < 0 && !r->reflection;
    if (index < 0) return false;

    const lp_surface *surface = &s->job.shell.surfaces.items[index];
    const lp_material_def *look = s->options->illuminance ? NULL : surface->material;
    if (!surface->pane && !(look && look->mirror)) {
        lp_glance *g = add_glance(s, b, r, index);
        g->position = before;
        g->normal = normal;
        g->albedo = surface->albedo;
        g->roughness = look && lp_is_set(look->roughness) ? (float)look->roughness : 0;
        lp_stage_dress(s, r->face, lp_along3(lp_widen(r->from), lp_widen(r->way), r->distance), g);
        return false;
    }
    lp_pane_shares shares = s->options->illuminance
                                ? (lp_pane_shares){ 1, 0 }
                                : lp_landing_shares(&(lp_landing){ .surface = surface, .cosine = fabsf(cosine) });
    lp_float3 mirrored = lp_step3(r->way, normal, 2 * fabsf(cosine));
    bool first = !r->reflection && b->travelled[1][r->sample] < 0;
    if (!r->reflection) sample->route = (uint32_t)lp_hash(sample->route, (uint64_t)index);
    if (surface->pane) go_on(b, wave, to, r, beyond, r->way, lp_rgb_scale(r->weight, shares.transmitted));
    r->sees_through = false;
    if (!surface->pane) go_on(b, wave, to, r, before, mirrored, lp_rgb_times(r->weight, surface->albedo));
    if (surface->pane && first && shares.reflected > 0)
        go_on(b, &b->reflections, b->reflections.count++, r, before, mirrored,
              lp_rgb_scale(r->weight, shares.reflected));
    return lp_luminance(wave->weight[to]) > 0;
}

static void add_flash(const lp_stage *s, lp_batch *b, const ray *r, int32_t face)
{
    if (b->flash_count == LP_COUNT(b->flashes)) return;
    int32_t lamp = s->emitter_lamps.items[face];
    lp_rgb luminance = lp_emitter_luminance(&s->job.sources.lamps.items[lamp], r->from, r->way);
    b->flashes[b->flash_count++] = (lp_flash){ lp_rgb_times(luminance, r->weight), lamp, r->sample };
    if (!r->reflection)
        b->samples[r->sample].route = (uint32_t)lp_hash(b->samples[r->sample].route, ~(uint64_t)lamp);
}

static void follow(const lp_stage *s, lp_batch *b, lp_wave *wave)
{
    const lp_tracer *tracer = &s->job.tracer;
    const bool reflection = wave == &b->reflections, flashes = s->emitters && !s->options->illuminance;
    for (int leg = 0; wave->count > 0 && leg < MOST_LEGS; leg++) {
        int32_t lamps[LP_WAVE];
        tracer->kernels->shoot(tracer->scene, wave, true);
        if (flashes) tracer->kernels->meets(s->emitters, wave, lamps);
        int alive = 0;
        for (int i = 0; i < wave->count; i++) {
            ray r = { lp_column_get(&wave->origin, i),
                      lp_column_get(&wave->direction, i),
                      wave->weight[i],
                      wave->distance[i],
                      b->travelled[reflection][wave->tag[i]],
                      wave->tag[i],
                      wave->face[i],
                      reflection,
                      wave->exponent[i] > 0 };
            // A camera that is above the cut and looks up sees only the sky.
            bool over = r.sees_through && r.way.y >= 0 &&
                        r.from.y + (r.face < 0 ? 0 : r.distance * r.way.y) > s->camera.cut;
            if (flashes && lamps[i] >= 0 && !over) add_flash(s, b, &r, lamps[i]);
            if (r.face < 0 || over)
                leave(s, b, &r);
            else
                alive += land(s, b, &r, alive);
        }
        wave->count = alive;
    }
    wave->count = 0;
}

void lp_stage_look(const lp_stage *stage, lp_batch *batch)
{
    batch->glance_count = batch->flash_count = 0;
    for (int i = 0; i < batch->count; i++) {
        batch->travelled[1][i] = -1;
        start_ray(stage, batch, i);
    }
    follow(stage, batch, &batch->wave);
    follow(stage, batch, &batch->reflections);
}

void lp_stage_feel(const lp_stage *stage, lp_batch *batch, lp_links *links)
{
    const lp_tracer *tracer = &stage->job.tracer;
    lp_wave *wave = &links->wave;
    for (int first = 0; first < batch->glance_count; first += LP_WAVE) {
        lp_glance *glances = batch->glances + first;
        wave->count = lp_min_int(LP_WAVE, batch->glance_count - first);
        for (int i = 0; i < wave->count; i++) {
            lp_column_set(&wave->origin, i, glances[i].position);
            lp_column_set(&links->emitter, i,
                          lp_step3(glances[i].position, glances[i].normal,
                                   glances[i].surface >= 0 ? WIDEST_SLOT * glances[i].pixel : 0));
            wave->strength[i] = glances[i].surface >= 0;
        }
        tracer->kernels->shadow(tracer->scene, links, true);
        for (int i = 0; i < wave->count; i++) {
            bool slot = wave->face[i] >= 0 && !lp_is_pane(tracer, wave->face[i]);
            glances[i].clearance = slot ? (wave->distance[i] / glances[i].pixel + 1) / (WIDEST_SLOT + 1) : 1;
        }
    }
}
