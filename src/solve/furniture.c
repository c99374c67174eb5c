#include "solve/furniture.h"

#include "base/boxtree.h"
#include "scene/mesh.h"

// In metres. What is further above a point than this is a roof, such as a pergola's.
#define HEADROOM 1.5

typedef struct searcher {
    const lp_sensor_list *sensors;
    lp_arena *arena;
    lp_boxtree tree;
    lp_indices near;
    bool *inside;
} searcher;

static void mark_under(searcher *s, const lp_vec3 corners[3], double bottom)
{
    lp_vec2 a = lp_on_plan(corners[0]), b = lp_on_plan(corners[1]), c = lp_on_plan(corners[2]);
    double area = lp_cross(lp_sub(b, a), lp_sub(c, a));
    if (area == 0) return;
    lp_boxtree_find(&s->tree, lp_box_with(lp_box_around(a, b, 0), c), s->arena, &s->near);
    LP_EACH (const int32_t, index, s->near) {
        lp_vec3 at = s->sensors->items[*index].position;
        lp_vec2 p = lp_sub(lp_on_plan(at), a);
        double u = lp_cross(p, lp_sub(c, a)) / area, v = lp_cross(lp_sub(b, a), p) / area;
        double above = (1 - u - v) * corners[0].y + u * corners[1].y + v * corners[2].y - at.y;
        s->inside[*index] |= u >= 0 && v >= 0 && u + v <= 1 && at.y > bottom && above > 1e-3 && above < HEADROOM;
    }
}

static void mark_in(searcher *s, const lp_mesh_def *mesh)
{
    const lp_placement placement = lp_mesh_placement(mesh);
    double bottom = lp_mesh_measure(mesh).min.y;
    for (const lp_mesh_part *part = mesh->parts.parts; part < mesh->parts.parts + mesh->parts.count; part++) {
        for (int i = 0; i < part->triangles.count / 3; i += 3) {
            lp_vec3 corners[3];
            for (int k = 0; k < 3; k++) corners[k] = lp_part_corner(&placement, part, i + k);
            mark_under(s, corners, bottom);
        }
    }
}

static bool index_sensors(searcher *s)
{
    lp_box *boxes = LP_NEW(s->arena, lp_box, s->sensors->count);
    for (int32_t i = 0; boxes && i < s->sensors->count; i++)
        boxes[i].min = boxes[i].max = lp_on_plan(s->sensors->items[i].position);
    return boxes && lp_boxtree_build(&s->tree, s->arena, boxes, s->sensors->count);
}

const bool *lp_find_in_furniture(const lp_scene *scene, const lp_sensor_list *sensors, lp_arena *arena)
{
    searcher s = { sensors, arena, .inside = LP_NEW(arena, bool, sensors->count) };
    bool indexed = false;
    LP_EACH_ITEM (const lp_mesh_def, mesh, scene, LP_MESHES) {
        if (mesh->footprint.count == 0 || mesh->roof) continue;
        if (!s.inside || !(indexed = indexed || index_sensors(&s))) return NULL;
        mark_in(&s, mesh);
    }
    return s.inside;
}
