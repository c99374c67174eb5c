// Writes the charts into the world, with their triangles and their grids.
#include "base/boxtree.h"
#include "base/hash.h"
#include "base/status.h"
#include "solve/bake/baker.h"
#include "solve/curves.h"
#include "solve/tiles.h"

// In metres: a cut's corner this near an edge is on it, and this near a corner is that corner.
#define ON_EDGE 2e-5
#define AT_CORNER 2e-4

typedef struct recorder {
    lp_baker *baker;
    lp_arena *arena; // the world's
    lp_arena scratch;
    lp_baked *bake;
    int32_t *finishes; // by surface: its own, and one; or 0
    bool textured;
    lp_boxtree cuts;
    lp_indices near;
    lp_keyed_list on_edge;
    lp_indices ring;   // the vertices of a piece
    int32_t *vertices; // a hash table of the chart's, each as its index and one
    uint32_t mask;
    int32_t first_vertex;
} recorder;

static int32_t finish_of(recorder *r, int32_t index)
{
    if (r->finishes[index]) return r->finishes[index] - 1;
    const lp_surface *surface = &r->baker->job.shell.surfaces.items[index];
    const lp_material_def *material = surface->material;
    lp_finish_record own = {
        lp_bake_name(r->baker->world, material ? material->id : NULL),
        lp_bake_name(r->baker->world, material ? material->texture : NULL), surface->albedo,
        surface->pane ? fmaxf(lp_pane_at(surface->transmissivity, 1).transmitted * surface->shade, 1e-4F) : 0,
        material && lp_is_set(material->roughness) ? (float)material->roughness : 0
    };
    int32_t same = material ? r->bake->finishes.count : 0;
    while (same < r->bake->finishes.count &&
           (r->bake->finishes.items[same].name ||
            r->bake->finishes.items[same].transmittance != own.transmittance ||
            lp_color_encode(r->bake->finishes.items[same].albedo) != lp_color_encode(own.albedo)) &&
           same < UINT16_MAX)
        same++;
    if (same == r->bake->finishes.count) LP_PUSH(r->arena, &r->bake->finishes, own);
    return (r->finishes[index] = same + 1) - 1;
}

static int32_t vertex_at(recorder *r, int32_t side, lp_vec3 p)
{
    const lp_job *job = &r->baker->job;
    const lp_vec3 flat = lp_side_normal(&job->tracer, side);
    const lp_bend bend = lp_bend_at(&job->shell, r->baker->normals, side / 2, p, lp_narrow(flat));
    const lp_vertex_record vertex = { lp_narrow(p),
                                      { (int8_t)lroundf(127 * bend.normal.x), (int8_t)lroundf(127 * bend.normal.y),
                                        (int8_t)lroundf(127 * bend.normal.z), 0 } };
    const lp_material_def *material =
        job->shell.surfaces.items[job->tracer.facets[side / 2].surfaces[side % 2]].material;
    const lp_vec2 tiles = material && material->texture
                              ? lp_tile_place(&job->tracer, side / 2, material, p, bend.shares, flat).at
                              : (lp_vec2){ 0 };
    const lp_uv uv = { (float)lp_clamp(tiles.x, -1e9, 1e9), (float)lp_clamp(tiles.z, -1e9, 1e9) };
    uint32_t at =
        (uint32_t)lp_hash_number(0, vertex.position.x + 1e3 * vertex.position.y + 1e6 * vertex.position.z) &
        r->mask;
    for (int tries = 0; r->vertices[at] > r->first_vertex && tries < 32; at = (at + 1) & r->mask, tries++) {
        const int32_t index = r->vertices[at] - 1;
        const lp_vertex_record *other = &r->bake->vertices.items[index];
        const lp_uv *its = r->textured ? &r->bake->texture_uvs.items[index] : &uv;
        if (other->position.x == vertex.position.x && other->position.y == vertex.position.y &&
            other->position.z == vertex.position.z &&
            memcmp(other->normal, vertex.normal, sizeof vertex.normal) == 0 &&
            fabsf(its->u - uv.u) + fabsf(its->v - uv.v) < 1e-5F)
            return index;
    }
    LP_PUSH(r->arena, &r->bake->vertices, vertex);
    if (r->textured) LP_PUSH(r->arena, &r->bake->texture_uvs, uv);
    if (!r->arena->failed) r->vertices[at] = r->bake->vertices.count;
    return r->bake->vertices.count - 1;
}

// A cut that ends on an edge leaves a corner there. The faces beyond take it too, or a screen would show a crack.
static void add_cuts_between(recorder *r, int32_t side, lp_vec3 a, lp_vec3 b)
{
    const lp_float3 *cuts = r->baker->flat.cut_corners.items;
    const double length = lp_length3(lp_sub3(b, a));
    const lp_vec3 way = lp_scale3(lp_sub3(b, a), 1 / length);
    lp_boxtree_find(&r->cuts, lp_box_around(lp_on_plan(a), lp_on_plan(b), ON_EDGE), &r->scratch, &r->near);
    r->on_edge.count = 0;
    LP_EACH (const int32_t, index, r->near) {
        const lp_vec3 off = lp_sub3(lp_widen(cuts[*index]), a);
        const double along = lp_dot3(off, way);
        if (along > 0 && along < length - AT_CORNER && lp_length3(lp_along3(off, way, -along)) < ON_EDGE)
            LP_PUSH(&r->scratch, &r->on_edge, (lp_keyed){ lp_number_key(along), *index });
    }
    if (!lp_sort(&r->scratch, r->on_edge.items, r->on_edge.count)) return;
    LP_EACH (const lp_keyed, cut, r->on_edge) {
        if (lp_length3(lp_sub3(lp_widen(cuts[cut->value]), a)) < AT_CORNER) continue;
        LP_PUSH(&r->scratch, &r->ring, vertex_at(r, side, a = lp_widen(cuts[cut->value])));
    }
}

static void add_piece(recorder *r, const lp_panel *panel, const lp_piece *piece)
{
    const bool large = panel->flat && r->baker->flat.cut_corners.count > 0;
    const lp_job *job = &r->baker->job;
    const lp_float3 *corners = r->baker->flat.corners.items + piece->first;
    lp_vec3 middle = { 0 };
    r->ring.count = 0;
    for (int k = 0; k < piece->count; k++) {
        LP_PUSH(&r->scratch, &r->ring, vertex_at(r, piece->side, lp_widen(corners[k])));
        if (large)
            add_cuts_between(r, piece->side, lp_widen(corners[k]), lp_widen(corners[(k + 1) % piece->count]));
        middle = lp_along3(middle, lp_widen(corners[k]), 1.0 / piece->count);
    }
    if (r->scratch.failed) return;
    // A fan from a corner would pass along an edge that has taken more.
    const bool plain = r->ring.count == piece->count;
    const int32_t hub = plain ? r->ring.items[0] : vertex_at(r, piece->side, middle),
                  finish = finish_of(r, job->tracer.facets[piece->side / 2].surfaces[piece->side % 2]);
    for (int32_t k = plain; k < r->ring.count - plain; k++)
        LP_PUSH(r->arena, &r->bake->triangles,
                (lp_triangle){ { (uint32_t)hub, (uint32_t)r->ring.items[k],
                                 (uint32_t)r->ring.items[(k + 1) % r->ring.count] },
                               (uint16_t)finish,
                               (job->shell.faces.items[piece->side / 2].overhead ? LP_TRIANGLE_OVERHEAD : 0) |
                                   (panel->barrier ? LP_TRIANGLE_BARRIER : 0) });
}

static void add_chart(recorder *r, const lp_plot *plot)
{
    const lp_unwrapping *flat = &r->baker->flat;
    const lp_panel *panel = &flat->panels.items[plot->panel];
    lp_chart_record chart = { .size = { (uint16_t)plot->size[0], (uint16_t)plot->size[1] },
                              .flags = panel->pane ? LP_CHART_PANE : 0 };
    for (int axis = 0; axis < 2; axis++) {
        if (plot->step[axis] == 0) continue;
        const lp_float3 each = lp_narrow(lp_scale3(panel->axes[axis], 1 / plot->step[axis]));
        const float own[4] = { each.x, each.y, each.z,
                               (float)(-plot->origin[axis] / plot->step[axis] - plot->first[axis]) };
        memcpy(chart.axes[axis], own, sizeof own);
    }
    const int32_t first = r->bake->triangles.count;
    r->first_vertex = r->bake->vertices.count;
    for (int32_t i = 0; i < plot->piece_count; i++)
        add_piece(r, panel, &flat->pieces.items[plot->first_piece + i]);
    chart.triangle_count = (uint32_t)(r->bake->triangles.count - first);
    LP_PUSH(r->arena, &r->bake->charts, chart);
}

static void add_grids(recorder *r)
{
    const lp_baker *b = r->baker;
    lp_keyed *order = LP_NEW(&r->scratch, lp_keyed, b->grids.count);
    for (int32_t i = 0; order && i < b->grids.count; i++)
        order[i] = (lp_keyed){ (uint64_t)b->grids.items[i].plot, i };
    if (!order || !lp_sort(&r->scratch, order, b->grids.count) ||
        !LP_RESERVE(r->arena, &r->bake->luxels, b->luxels.count) || r->arena->failed)
        return;
    for (int32_t i = 0; i < b->grids.count; i++) {
        const lp_found_grid *grid = &b->grids.items[order[i].value];
        r->bake->charts.items[grid->plot].grid_count++;
        LP_PUSH(r->arena, &r->bake->grids, grid->record);
        memcpy(r->bake->luxels.items + r->bake->luxels.count, b->luxels.items + grid->first_luxel,
               grid->count * sizeof(lp_luxel));
        r->bake->luxels.count += grid->count;
    }
}

lp_status lp_record_charts(lp_baker *b, lp_error *error)
{
    recorder r = { b, &b->world->arena, lp_arena_on(&b->job.arena.allocator), b->world->bake, .mask = 1023 };
    LP_EACH (const lp_surface, surface, b->job.shell.surfaces)
        r.textured |= surface->material && surface->material->texture;
    LP_EACH (const lp_plot, plot, b->flat.plots)
        while (r.mask < 6.0 * plot->piece_count) r.mask = 2 * r.mask + 1;
    r.vertices = LP_NEW(&r.scratch, int32_t, r.mask + 1);
    r.finishes = LP_NEW(&r.scratch, int32_t, b->job.shell.surfaces.count);
    lp_box *cuts = LP_NEW(&r.scratch, lp_box, b->flat.cut_corners.count);
    for (int32_t i = 0; cuts && i < b->flat.cut_corners.count; i++)
        cuts[i].min = cuts[i].max = lp_on_plan(lp_widen(b->flat.cut_corners.items[i]));
    if (!r.scratch.failed && lp_boxtree_build(&r.cuts, &r.scratch, cuts, b->flat.cut_corners.count)) {
        LP_EACH (const lp_plot, plot, b->flat.plots) add_chart(&r, plot);
        add_grids(&r);
    }
    const bool failed = r.scratch.failed || r.arena->failed;
    lp_arena_clear(&r.scratch);
    if (r.bake->finishes.count > UINT16_MAX)
        return LP_REFUSE(error, "materials: there are over %d in use; use fewer", UINT16_MAX);
    return failed ? LP_OUT_OF_MEMORY(error) : LP_OK;
}
