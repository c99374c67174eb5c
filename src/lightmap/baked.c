#include "lightmap/baked.h"

#include "base/status.h"

lp_world *lp_bake_create(const lp_allocator *allocator)
{
    lp_world *world = lp_world_create(allocator);
    if (!world || (world->bake = LP_NEW(&world->arena, lp_baked, 1))) return world;
    lp_world_destroy(world);
    return NULL;
}

static bool name_things(lp_world *w)
{
    lp_baked *b = w->bake;
    const char *text = b->text.items;
    lp_layer *layers = LP_NEW(&w->arena, lp_layer, b->layers.count);
    lp_switch *switches = LP_NEW(&w->arena, lp_switch, b->switches.count);
    lp_finish *finish = b->named_finishes = LP_NEW(&w->arena, lp_finish, b->finishes.count);
    if (w->arena.failed) return false;
    w->facts = (lp_world_facts){ .face_count = b->charts.count,
                                 .style_count = b->layers.count,
                                 .switches = switches,
                                 .switch_count = b->switches.count,
                                 .layers = layers,
                                 .texel = b->head.texel };
    LP_EACH (const lp_layer_record, r, b->layers)
        *layers++ = (lp_layer){ text + r->name,
                                text + r->letters,
                                r->brightness,
                                r->flags & LP_LAYER_ON,
                                r->flags & LP_LAYER_DAYLIGHT,
                                r->flags & LP_LAYER_LIVE,
                                { r->sun.x, r->sun.y, r->sun.z },
                                r->open_lux };
    LP_EACH (const lp_switch_record, r, b->switches)
        *switches++ = (lp_switch){ text + r->name, (int)r->layer, w->facts.layers[r->layer].on };
    LP_EACH (const lp_finish_record, r, b->finishes)
        *finish++ = (lp_finish){ text + r->name,
                                 text + r->texture,
                                 { r->albedo.r, r->albedo.g, r->albedo.b },
                                 r->transmittance,
                                 r->roughness };
    return true;
}

static void add_chart(lp_world *w, int32_t index, uint32_t *next_luxel)
{
    const lp_chart_record *r = &w->bake->charts.items[index];
    lp_chart *chart = &w->charts[index];
    *chart = (lp_chart){ .size = { r->size[0], r->size[1] },
                         .first_grid = (uint32_t)w->grids.count,
                         .grid_count = r->grid_count,
                         .lit = !(r->flags & LP_CHART_PANE) };
    const float each = (float)(1 / LP_CHART_UNITS);
    for (int axis = 0; axis < 2; axis++) {
        const float *a = r->axes[axis], turned[4] = { a[0] * each, -a[2] * each, a[1] * each, a[3] };
        memcpy(chart->axes[axis], turned, sizeof turned);
    }
    for (int k = 0; k < r->grid_count; k++) {
        const lp_grid_record grid = w->bake->grids.items[chart->first_grid + k];
        LP_PUSH(&w->arena, &w->grids, (lp_grid){ *next_luxel, grid.layer, (uint8_t)grid.skip });
        *next_luxel += (uint32_t)(lp_grid_side(r->size[0], grid.skip) * lp_grid_side(r->size[1], grid.skip));
    }
}

static void add_floor(lp_world *w, int32_t chart, const lp_triangle *triangle, lp_limits *limits)
{
    lp_vec3 corners[3];
    for (int k = 0; k < 3; k++) corners[k] = lp_to_chart_frame(lp_baked_corner(w->bake, triangle, k));
    lp_vec3 normal = lp_cross3(lp_sub3(corners[1], corners[0]), lp_sub3(corners[2], corners[0]));
    if (!(normal.z > 0)) return;
    normal = lp_unit3(normal);
    lp_world_add_floor(w, chart, (lp_plane){ normal, lp_dot3(normal, corners[0]) }, corners, 3, limits);
}

lp_status lp_bake_finish(lp_world *w, lp_error *error)
{
    const lp_baked *b = w->bake;
    w->fine_charts = w->charts = LP_NEW(&w->arena, lp_chart, b->charts.count);
    if (!name_things(w) || !LP_RESERVE(&w->arena, &w->grids, b->grids.count)) return LP_OUT_OF_MEMORY(error);
    w->luxels = b->luxels.items;
    w->luxel_count = (size_t)b->luxels.count;
    w->letter_step = LP_NORMAL_SCALE / ('m' - 'a');

    lp_box3 box = b->vertices.count ? LP_EMPTY_BOX3 : (lp_box3){ 0 };
    LP_EACH (const lp_vertex_record, v, b->vertices) box = lp_box3_with(box, lp_widen(v->position));
    w->facts.min = lp_add3(box.min, b->head.origin);
    w->facts.max = lp_add3(box.max, b->head.origin);

    lp_limits limits = { 0 };
    uint32_t next_luxel = 0, triangle = 0;
    for (int32_t i = 0; i < b->charts.count && !w->arena.failed; i++) {
        add_chart(w, i, &next_luxel);
        for (uint32_t end = triangle + b->charts.items[i].triangle_count; triangle < end; triangle++)
            if (w->charts[i].lit) add_floor(w, i, &b->triangles.items[triangle], &limits);
    }
    lp_arena_release(&w->arena, limits.items);
    if (!lp_columns_finish(&w->floors, &w->arena) || !lp_world_pack(w)) return LP_OUT_OF_MEMORY(error);
    return lp_bake_index_air(w, error);
}
