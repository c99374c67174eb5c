// A lamp with a face is cut into cells, each small for its distance and with one shadow ray in each set. A panel's
// cells have their exact form factors, so it is exact wherever it is wholly seen or wholly hidden.
#include "solve/links.h"

#include "base/hash.h"

// A cell is cut in two while the square of its length is over this share of the square of its distance.
#define COARSE 0.5F
enum { MOST_CUTS = 18 };

// Rays across a face are stratified and matter only in its penumbra, so it takes this share of those it is
// offered.
#define FACE_SHARE 0.25F

// A point with an opening has all of it within the first of these, and none beyond the second; as multiples of the
// root of its area. Nearer than that, the inverse square would give more than the opening's luminance can.
#define NEAR_WHOLE 1.2F
#define NEAR_NONE 2.0F

static void collect(lp_linker *l, const lp_links *links, int i, float lux, const lp_lamp *lamp, bool panel)
{
    const lp_wave *wave = &links->wave;
    bool to_portal = panel && lamp->portal;
    if (lux > 0 && wave->face[i] >= 0)
        lux *=
            lp_tracer_transmittance(l->tracer, links, i, to_portal ? 1.2F * (float)lp_portal_gap(l->tracer) : 0);
    if (lux <= 0) return;
    if (!to_portal) {
        lp_add_light(l, wave->tag[i], lamp->layer, lp_rgb_scale(wave->weight[i], lux));
        return;
    }
    lp_errand errand = { lp_column_get(&links->emitter, i), lp_rgb_scale(wave->weight[i], lux * lamp->correction),
                         wave->tag[i], (int32_t)(lamp->portal - l->sources->day->portals.items) };
    lp_float3 way = lp_column_get(&wave->direction, i);
    if (lamp->portal->view.cells)
        lp_add_light(l, errand.tag, lamp->layer,
                     lp_rgb_times(errand.weight, lp_portal_view(lamp->portal, errand.from, way)));
    else
        lp_scout(l->scouts, errand, way);
}

static void flush_points(lp_linker *l)
{
    lp_wave *wave = &l->points.wave;
    l->tracer->kernels->shine(&l->points);
    l->tracer->kernels->shadow(l->tracer->scene, &l->points, false);
    for (int i = 0; i < wave->count; i++) {
        float lux = wave->strength[i], heat = lux * l->heat[i];
        collect(l, &l->points, i,
                heat > l->ceiling[i] && heat >= l->close_below[i] ? l->ceiling[i] / l->heat[i] : lux,
                l->point_lamps[i], false);
    }
    wave->count = 0;
}

static void flush_panels(lp_linker *l)
{
    lp_links *links = &l->panels.links;
    l->panels.clearance = l->sources->clearance;
    l->tracer->kernels->shine_panels(&l->panels);
    l->tracer->kernels->shadow(l->tracer->scene, links, true);
    for (int i = 0; i < links->wave.count; i++) collect(l, links, i, links->wave.strength[i], l->lamps[i], true);
    links->wave.count = 0;
}

void lp_flush_links(lp_linker *l)
{
    flush_points(l);
    flush_panels(l);
    if (l->scouts) lp_flush_scouts(l->scouts);
}

// Returns its place.
static int add_link(lp_links *links, const lp_station *s, const lp_emitter *e, float weight, int32_t tag)
{
    lp_wave *wave = &links->wave;
    int i = wave->count++;
    lp_column_set(&wave->origin, i, s->position);
    lp_column_set(&links->normal, i, s->normal);
    lp_column_set(&links->emitter, i, e->position);
    lp_column_set(&links->axis, i, e->axis);
    wave->exponent[i] = e->exponent;
    wave->weight[i] = lp_rgb_scale(lp_rgb_times(s->weight, e->lumens), weight);
    wave->tag[i] = tag;
    return i;
}

static void add_point_link(lp_linker *l, const lp_station *s, const lp_lamp *lamp, const lp_emitter *e,
                           float weight, int32_t tag, float heat, float ceiling)
{
    int i = add_link(&l->points, s, e, weight, tag);
    l->point_lamps[i] = lamp;
    l->heat[i] = heat;
    l->ceiling[i] = ceiling;
    l->close_below[i] = s->close_below;
    if (i + 1 == LP_WAVE) flush_points(l);
}

static int32_t tag_for_lamp(const lp_station *s, int32_t tag)
{
    return s->sets > 1 ? LP_TAGS + tag : tag;
}

// A place in a housing has had its light from the housing's points, unless the ray's start was close to it.
static bool is_housed(const lp_station *s, const lp_lamp *lamp)
{
    return s->sets == 1 && s->close_below == 0 && lp_is_housed(lamp, s->position);
}

void lp_link_hot_spot(lp_linker *l, const lp_station *s, const lp_lamp *lamp, lp_draw draw)
{
    int count = (int)ceilf(draw.rays / (float)draw.sets);
    bool housed = is_housed(s, lamp);
    for (int set = 0; set < draw.sets; set++) {
        for (int k = 0; k < count; k++) {
            int32_t pick = (int32_t)(((float)k + lp_random(&l->stream)) / (float)count * (float)lamp->spark_count);
            const lp_emitter *e =
                &l->sources->sparks.items[lamp->first_spark + lp_min_int(pick, lamp->spark_count - 1)];
            lp_vec3 offset = lp_sub3(lp_widen(e->position), lp_widen(s->position));
            if (lp_dot3(offset, offset) >= e->too_close * e->too_close &&
                !(housed && lp_is_housed(lamp, e->position)))
                add_point_link(l, s, lamp, e, draw.weight / (float)count,
                               l->colors ? tag_for_lamp(s, draw.tag + set) : draw.tag + set, 1, INFINITY);
        }
    }
}

// From one place on a lamp, with that share of its flux.
static void link_place(lp_linker *l, const lp_station *s, const lp_lamp *lamp, lp_float3 place, float weight,
                       int32_t tag)
{
    lp_emitter e = lamp->emitter;
    e.position = place;
    lp_vec3 way = lp_sub3(lp_widen(s->position), lp_widen(place));
    if (lp_dot3(way, lp_widen(s->normal)) >= 0 || !lp_lamp_lets_out(lamp, place, lp_narrow(way))) return;
    double shape = lp_lamp_shape_toward(lamp, way), distance2 = lp_dot3(way, way);
    if (shape == 0) return;
    add_point_link(l, s, lamp, &e, weight * (float)shape, tag_for_lamp(s, tag),
                   (float)(shape * distance2 / (distance2 + lp_lamp_softening(lamp))),
                   s->sets == 1 && !lp_is_housed(lamp, s->position) ? lamp->ceiling : INFINITY);
}

// Part of a lamp's face, from -1 to 1 each way.
typedef struct cell {
    float low[2], high[2];
} cell;

// A lamp's face, as one station sees it.
typedef struct view {
    lp_linker *linker;
    const lp_station *station;
    const lp_lamp *lamp;
    float scale;   // of the face
    float half[2]; // in metres
    float at[2];   // the station, along the face
    float height2; // the square of its distance from the plane or the line
    bool exact;
} view;

static void link_panel_cell(const view *v, const cell *c, float weight, int32_t tag, float across, float down)
{
    lp_panel_links *p = &v->linker->panels;
    const lp_lamp *lamp = v->lamp;
    int i = add_link(&p->links, v->station, &lamp->emitter, weight / (4 * v->half[0] * v->half[1]),
                     tag_for_lamp(v->station, tag));
    lp_column_set(&p->right, i, lamp->right);
    v->linker->lamps[i] = lamp;
    p->door_spread[i] = lamp->door_spread;
    p->door_depth[i] = lamp->door_depth;
    for (int k = 0; k < 2; k++) {
        p->half[k][i] = v->half[k];
        p->low[k][i] = c->low[k] * v->half[k];
        p->high[k][i] = c->high[k] * v->half[k];
    }
    p->links.wave.u[i] = across;
    p->links.wave.v[i] = down;
    if (i + 1 == LP_WAVE) flush_panels(v->linker);
}

// Cuts a cell into as many near squares as each set has rays for. The places in a row of them are at evenly spread
// heights, and likewise in a column, since most shadows' edges run along one or the other.
static void link_grid(const view *v, const cell *c, lp_draw draw)
{
    float size[2] = { c->high[0] - c->low[0], c->high[1] - c->low[1] },
          each = fmaxf(draw.rays / (float)draw.sets, 1);
    float aspect = (size[0] * v->half[0] + 1e-9F) / (size[1] * v->half[1] + 1e-9F);
    int columns = (int)lp_clamp(sqrtf(each * aspect) + 0.5F, 1, each),
        rows = (int)lp_max(each / (float)columns + 0.5F, 1);
    float step[2] = { size[0] / (float)columns, size[1] / (float)rows };
    uint64_t shifts[LP_SETS];
    for (int set = 0; set < draw.sets; set++) shifts[set] = lp_random_bits(&v->linker->stream);
    for (int i = 0; i < columns * rows; i++) {
        int row = i / columns, column = i % columns;
        cell part = { .low = { c->low[0] + (float)column * step[0], c->low[1] + (float)row * step[1] } };
        for (int k = 0; k < 2; k++) part.high[k] = part.low[k] + step[k];
        for (int set = 0; set < draw.sets; set++) {
            int32_t tag = draw.tag + set;
            float across = lp_fraction((uint32_t)shifts[set] + row * LP_GOLDEN + column * LP_KRONECKER_V);
            float down = lp_fraction((uint32_t)(shifts[set] >> 32) + column * LP_GOLDEN + row * LP_KRONECKER_U);
            if (v->exact) {
                link_panel_cell(v, &part, draw.weight, tag, across, down);
                continue;
            }
            float x = part.low[0] + step[0] * across, y = part.low[1] + step[1] * down;
            link_place(v->linker, v->station, v->lamp,
                       lp_lamp_place(v->linker->sources, v->lamp, v->scale * x, v->scale * y),
                       draw.weight * step[0] * step[1] / 4, tag);
        }
    }
}

// The square of the distance to the nearest point of a cell.
static float distance2_to(const view *v, const cell *c)
{
    float sum = v->height2;
    for (int k = 0; k < 2; k++) {
        float gap =
            (float)lp_max(lp_max(c->low[k] * v->half[k] - v->at[k], v->at[k] - c->high[k] * v->half[k]), 0);
        sum += gap * gap;
    }
    return sum;
}

// A draw for several sets covers the whole cell. One for a single set goes down one side only, once its rays run
// out.
static void link_cell(const view *v, const cell *c, lp_draw draw, int cuts)
{
    float lengths[2] = { (c->high[0] - c->low[0]) * v->half[0], (c->high[1] - c->low[1]) * v->half[1] };
    int k = lengths[1] > lengths[0];
    float length2 = lengths[k] * lengths[k];
    if (length2 <= COARSE * distance2_to(v, c) || cuts == MOST_CUTS) {
        link_grid(v, c, draw);
        return;
    }
    cell parts[2] = { *c, *c };
    parts[0].high[k] = parts[1].low[k] = (c->low[k] + c->high[k]) / 2;
    float first = distance2_to(v, &parts[0]) + length2 / 16, second = distance2_to(v, &parts[1]) + length2 / 16;
    const float shares[2] = { second / (first + second), first / (first + second) };
    if (draw.sets == 1 && draw.rays < 2) {
        int side = lp_random(&v->linker->stream) >= shares[0];
        link_cell(v, &parts[side], (lp_draw){ draw.tag, 1, draw.rays, draw.weight / shares[side] }, cuts + 1);
        return;
    }
    for (int side = 0; side < 2; side++)
        link_cell(v, &parts[side], (lp_draw){ draw.tag, draw.sets, draw.rays * shares[side], draw.weight },
                  cuts + 1);
}

void lp_link_lamp(lp_linker *l, const lp_station *s, const lp_lamp *lamp, lp_draw draw)
{
    lp_vec3 offset = lp_sub3(lp_widen(s->position), lp_widen(lamp->emitter.position)),
            normal = lp_widen(s->normal);
    if (is_housed(s, lamp)) return;
    if (s->sets > 1 && lamp->sharp_within > 0 &&
        (draw.weight *= 1 - lp_sharp_share(lamp, (float)lp_dot3(offset, offset))) == 0)
        return;
    float scale = lamp->shape != LP_LAMP_POINT;
    if (lamp->shape == LP_LAMP_NEAR) {
        float widths = (float)lp_length3(offset) / (sqrtf(4 * lamp->half_width * lamp->half_height) + 1e-9F);
        scale = s->sets > 1 ? (float)lp_clamp((NEAR_NONE - widths) / (NEAR_NONE - NEAR_WHOLE), 0, 1) : 0;
    }
    if (scale == 0) {
        link_place(l, s, lamp, lamp->emitter.position, draw.weight,
                   draw.sets > 1 ? draw.tag + LP_EVERY_SET : draw.tag);
        return;
    }
    lp_vec3 right = lp_widen(lamp->right), up = lp_widen(lamp->up);
    bool panel = lamp->shape == LP_LAMP_PANEL;
    double highest =
        fabs(lp_dot3(normal, right)) * lamp->half_width + fabs(lp_dot3(normal, up)) * lamp->half_height;
    if (highest <= lp_dot3(normal, offset) || (panel && lp_dot3(offset, lp_widen(lamp->emitter.axis)) <= 0))
        return;
    // The split at a lamp's ceiling goes ray by ray, so where that applies a panel is taken place by place.
    view v = { l,
               s,
               lamp,
               scale,
               { scale * lamp->half_width, scale * lamp->half_height },
               { (float)lp_dot3(offset, right), (float)lp_dot3(offset, up) },
               .exact = panel && (s->sets > 1 || lamp->ceiling == INFINITY) };
    lp_vec3 rest = lp_along3(lp_along3(offset, right, -v.at[0]), up, -v.at[1]);
    v.height2 = (float)lp_dot3(rest, rest);
    draw.rays *= FACE_SHARE;
    link_cell(&v, &(cell){ { -1, -1 }, { 1, 1 } }, draw, 0);
}
