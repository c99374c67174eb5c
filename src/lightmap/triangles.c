// A world as a mesh to draw.
#include "lightmap/baked.h"

#define MAP_UNITS 32.0

// Of a map's faces: those with a lightmap, and those without.
static const lp_finish map_finishes[2] = { { "", "", { 0.5F, 0.5F, 0.5F }, 0, 0 }, { "", "", { 0, 0, 0 }, 0, 0 } };

void lp_world_add_face(lp_world *w, int32_t face, lp_vec3 normal, const lp_vec3 *corners, int count)
{
    const uint32_t first = (uint32_t)w->map_corners.count;
    for (int k = 0; k < count; k++)
        LP_PUSH(&w->arena, &w->map_corners, (lp_map_corner){ lp_narrow(corners[k]), lp_narrow(normal), face });
    for (uint32_t k = 2; k < (uint32_t)count; k++) {
        const bool reversed =
            lp_dot3(lp_cross3(lp_sub3(corners[k - 1], corners[0]), lp_sub3(corners[k], corners[0])), normal) < 0;
        LP_PUSH(&w->arena, &w->map_triangles,
                (lp_triangle){ { first, first + k - !reversed, first + k - reversed },
                               !w->fine_charts[face].lit,
                               LP_TRIANGLE_BARRIER });
    }
}

lp_world_mesh lp_world_triangles(const lp_world *w)
{
    const lp_baked *b = w->bake;
    if (!b)
        return (lp_world_mesh){ { 0, 0, 0 }, w->map_triangles.items, map_finishes, w->map_triangles.count,
                                2,           w->map_corners.count };
    return (lp_world_mesh){ b->head.origin,     b->triangles.items, b->named_finishes,
                            b->triangles.count, b->finishes.count,  b->vertices.count };
}

lp_vec3 lp_world_place(const lp_world *world, lp_vec3 metres)
{
    return world->bake ? metres : lp_scale3((lp_vec3){ metres.x, -metres.z, metres.y }, MAP_UNITS);
}

static lp_vertex vertex_of(lp_vec3 p, lp_vec3 way, lp_uv uv)
{
    const lp_float3 n =
        lp_length3(way) > 0 && isfinite(lp_length3(way)) ? lp_narrow(lp_unit3(way)) : (lp_float3){ 0, 1, 0 };
    return (lp_vertex){ { (float)p.x, (float)p.y, (float)p.z }, { n.x, n.y, n.z }, { 0, 0 }, { uv.u, uv.v } };
}

// `p` is in the charts' frame.
static void place_in_atlas(const lp_world *w, int32_t face, lp_vec3 p, lp_vertex *out)
{
    const lp_chart *chart = &w->fine_charts[face];
    for (int axis = 0; axis < 2 && w->atlas[0] > 0; axis++) {
        const double along = (lp_chart_place(chart, axis, p) - chart->least[axis]) / (1 << chart->shift);
        out->light_uv[axis] =
            (float)((chart->place[axis] + 0.5 + (along > 0 ? lp_min(along, chart->size[axis] - 1) : 0)) /
                    w->atlas[axis]);
    }
}

void lp_world_vertices(const lp_world *w, lp_vertex *out)
{
    for (int32_t i = 0; i < w->map_corners.count; i++) {
        const lp_float3 p = w->map_corners.items[i].position, n = w->map_corners.items[i].normal;
        out[i] = vertex_of(lp_scale3((lp_vec3){ p.x, p.z, -p.y }, 1 / MAP_UNITS), (lp_vec3){ n.x, n.z, -n.y },
                           (lp_uv){ 0 });
        place_in_atlas(w, w->map_corners.items[i].face, lp_widen(p), &out[i]);
    }
    const lp_baked *b = w->bake;
    if (!b) return;
    for (int32_t i = 0; i < b->vertices.count; i++) {
        const lp_vertex_record *r = &b->vertices.items[i];
        out[i] = vertex_of(lp_widen(r->position), (lp_vec3){ r->normal[0], r->normal[1], r->normal[2] },
                           b->texture_uvs.count ? b->texture_uvs.items[i] : (lp_uv){ 0 });
    }
    const lp_triangle *triangle = b->triangles.items;
    for (int32_t i = 0; i < b->charts.count; i++)
        for (uint32_t n = 0; n < b->charts.items[i].triangle_count; n++, triangle++)
            for (int k = 0; k < 3; k++)
                place_in_atlas(w, i, lp_to_chart_frame(lp_baked_corner(b, triangle, k)),
                               &out[triangle->corners[k]]);
}
