// Shapes that a piece cuts: a door's out of its wall, and a stair's out of the floors. Each is an SVG path in a
// unit square.
#include "base/polygon.h"
#include "base/sort.h"
#include "formats/sh3d/piece.h"
#include "scene/validate.h"

// In metres. Wall that is put back goes the first into the wall around it. A stair within the second of a slab
// reaches it.
#define REBATE 0.0005
#define NEAR 0.01

static lp_outlines read_shape(lp_home *h, lp_piece *piece, const char *data)
{
    lp_outlines shape;
    if (lp_flatten_path(data, &piece->arena, &shape)) return shape;
    lp_roll_add(&h->remarks[LP_BAD_CUT_OUT], lp_home_label(h, piece->element));
    lp_flatten_path("M0,0 v1 h1 v-1 z", &piece->arena, &shape);
    return shape;
}

typedef struct filler {
    lp_piece *piece;
    const lp_cut_out *cut;
    LP_ARRAY(lp_vec3) faces[3]; // the back, the front, and the rim of the shape
} filler;

// From the unit square, where y runs down.
static lp_vec3 on_face(const filler *f, double x, double y, int face)
{
    lp_box box = f->cut->front;
    return (lp_vec3){ box.min.x + x * (box.max.x - box.min.x) + REBATE * ((x >= 1) - (x <= 0)),
                      box.max.z - y * (box.max.z - box.min.z) + REBATE * ((y <= 0) - (y >= 1)),
                      f->cut->faces[face] };
}

static void add_quad(filler *f, int list, lp_vec3 a, lp_vec3 b, lp_vec3 c, lp_vec3 d)
{
    const lp_vec3 corners[6] = { a, b, c, a, c, d };
    for (int k = 0; k < 6; k++) LP_PUSH(&f->piece->arena, &f->faces[list], corners[k]);
}

// Between two upright lines that have no corner between them, the shape's edges divide wall from opening in turn.
static void fill_strip(filler *f, const lp_outlines *shape, double left, double right)
{
    LP_ARRAY(lp_vec2) edges = { 0 }; // each as its height at the left and at the right
    LP_PUSH(&f->piece->arena, &edges, (lp_vec2){ 0, 0 });
    LP_EACH (const lp_points, figure, *shape) {
        for (int32_t i = 0; i < figure->count; i++) {
            lp_vec2 a = figure->items[i], b = figure->items[(i + 1) % figure->count];
            if ((a.x < (left + right) / 2) == (b.x < (left + right) / 2) ||
                !LP_RESERVE(&f->piece->arena, &edges, 1))
                continue;
            lp_vec2 edge = { lp_clamp(lp_mix(a, b, (left - a.x) / (b.x - a.x)).z, 0, 1),
                             lp_clamp(lp_mix(a, b, (right - a.x) / (b.x - a.x)).z, 0, 1) };
            int32_t at = edges.count++;
            for (; at > 1 && edges.items[at - 1].x + edges.items[at - 1].z > edge.x + edge.z; at--)
                edges.items[at] = edges.items[at - 1];
            edges.items[at] = edge;
        }
    }
    LP_PUSH(&f->piece->arena, &edges, (lp_vec2){ 1, 1 });
    for (int32_t i = 0; i + 1 < edges.count; i += 2) {
        lp_vec2 high = edges.items[i], low = edges.items[i + 1];
        for (int face = 0; face < 2 && low.x + low.z - high.x - high.z > 1e-6; face++)
            add_quad(f, face, on_face(f, left, high.x, face), on_face(f, right, high.z, face),
                     on_face(f, right, low.z, face), on_face(f, left, low.x, face));
    }
}

void lp_piece_fill_cut_out(lp_home *h, lp_piece *piece, const lp_cut_out *cut)
{
    const char *data = lp_attribute(piece->element, "cutOutShape");
    lp_outlines shape = data ? read_shape(h, piece, data) : (lp_outlines){ 0 };
    filler f = { .piece = piece, .cut = cut };
    lp_numbers stops = { 0 };
    LP_EACH (lp_points, figure, shape) {
        LP_EACH (lp_vec2, p, *figure)
            *p = (lp_vec2){ lp_to_micrometre(lp_clamp(p->x, 0, 1)), lp_to_micrometre(lp_clamp(p->z, 0, 1)) };
        for (int32_t i = 0; i < figure->count; i++) {
            lp_vec2 a = figure->items[i], b = figure->items[(i + 1) % figure->count];
            LP_PUSH(&piece->arena, &stops, a.x);
            bool on_border = (a.x == b.x && fmod(a.x, 1) == 0) || (a.z == b.z && fmod(a.z, 1) == 0);
            if (!on_border)
                add_quad(&f, 2, on_face(&f, a.x, a.z, 0), on_face(&f, b.x, b.z, 0), on_face(&f, b.x, b.z, 1),
                         on_face(&f, a.x, a.z, 1));
        }
    }
    if (f.faces[2].count == 0) return;
    for (int end = 0; end < 2; end++) LP_PUSH(&piece->arena, &stops, end);
    lp_sort_distinct(&stops, 0);
    for (int32_t i = 1; i < stops.count; i++) fill_strip(&f, &shape, stops.items[i - 1], stops.items[i]);
    for (int list = 0; list < 3; list++) {
        const char *own = cut->materials[list % 2];
        LP_PUSH(&piece->arena, &piece->parts,
                (lp_piece_part){ .material = own ? own : "wall",
                                 .corners = f.faces[list].items,
                                 .count = f.faces[list].count });
    }
}

static void add_wells(lp_home *h, const lp_piece *piece, lp_ring outline)
{
    for (lp_level_id id = { 0 }; lp_level_next(h->scene, &id);) {
        const lp_level_def *level = lp_level_get(h->scene, id);
        double ceiling = level->elevation + level->height;
        bool cuts_floor =
            piece->bottom < level->elevation - NEAR && piece->top > level->elevation - level->slab - NEAR;
        bool cuts_ceiling = piece->bottom < ceiling - NEAR && piece->top > ceiling - NEAR;
        if (!cuts_floor && !cuts_ceiling) continue;
        lp_body_def well = lp_body_defaults();
        well.id = lp_home_free_id(h, LP_BODIES, lp_home_print(h, "%s/%s", piece->id, level->id));
        well.level = id;
        well.outline = outline;
        well.well = true;
        well.bottom = cuts_floor ? -NEAR : 0;
        well.top = cuts_ceiling ? LP_UNSET : NEAR;
        lp_home_check(h, piece->element, lp_body_add(h->scene, &well, NULL, h->error));
    }
}

void lp_piece_cut_floors(lp_home *h, lp_piece *piece)
{
    const char *data = lp_attribute(piece->element, "staircaseCutOutShape");
    lp_outlines shape = data ? read_shape(h, piece, data) : (lp_outlines){ 0 };
    double mirror = lp_home_flag(piece->element, "modelMirrored", false) ? -1 : 1;
    LP_EACH (lp_points, figure, shape) {
        LP_EACH (lp_vec2, p, *figure)
            *p = lp_tidy_point(lp_from_frame(piece->on_plan, mirror * (p->x - 0.5) * piece->size.x,
                                             (p->z - 0.5) * piece->size.z));
        lp_ring outline = { figure->items, figure->count };
        lp_status status = outline.count < 3
                               ? LP_BAD_INPUT
                               : lp_validate_outline(&h->arena.allocator, outline, (lp_rings){ 0 }, NULL);
        h->arena.failed |= status == LP_NO_MEMORY;
        lp_vec2 corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] =
                lp_tidy_point(lp_from_frame(piece->on_plan, (i == 1 || i == 2 ? 0.5 : -0.5) * piece->size.x,
                                            (i < 2 ? -0.5 : 0.5) * piece->size.z));
        if (status != LP_OK) lp_roll_add(&h->remarks[LP_BAD_CUT_OUT], lp_home_label(h, piece->element));
        add_wells(h, piece, status == LP_OK ? outline : (lp_ring){ corners, 4 });
    }
}
