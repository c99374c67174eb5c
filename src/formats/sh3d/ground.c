// The scene's ground is never above the building's lowest point. So a home with a basement gets an apron of earth
// at a height of 0, with a hole for what is sunk in it, and sides that go down to that ground.
#include "formats/sh3d/home.h"
#include "plan/cells.h"

// In metres: how far it reaches beyond the building, and how far under a floor at 0 it lies.
#define REACH 60.0
#define DEPTH 0.002

static void add_triangle(lp_home *h, lp_numbers *triangles, lp_vec3 a, lp_vec3 b, lp_vec3 c)
{
    const lp_vec3 corners[3] = { a, b, c };
    for (int k = 0; k < 9; k++) {
        lp_vec3 p = corners[k / 3];
        LP_PUSH(&h->arena, triangles, lp_to_micrometre(k % 3 == 0 ? p.x : k % 3 == 1 ? p.y : p.z));
    }
}

static lp_vec3 at_height(lp_vec2 p, double y)
{
    return (lp_vec3){ p.x, y, p.z };
}

// The cells that only the apron covers are its top, and the edges between them and the others its sides.
static void raise_apron(lp_home *h, const lp_cells *cells, int32_t apron, double lowest, lp_numbers *triangles)
{
    bool *earth = LP_NEW(&h->arena, bool, cells->tracts.count);
    for (int32_t i = 0; earth && i < cells->tracts.count; i++) {
        const lp_tract *tract = &cells->tracts.items[i];
        const lp_shape *only = tract->count == 1 ? &cells->shapes.items[cells->covers.items[tract->first]] : NULL;
        earth[i] = only && only->kind == LP_SHAPE_BODY && only->slot == apron;
    }
    for (int32_t e = 0; earth && e < cells->mesh.edge_count; e++) {
        if (!earth[cells->tract_of[e / 3]]) continue;
        lp_vec2 a = lp_cells_place(cells, lp_edge_start(&cells->mesh, e)),
                b = lp_cells_place(cells, lp_edge_end(&cells->mesh, e));
        if (e % 3 == 0)
            add_triangle(h, triangles, at_height(a, -DEPTH), at_height(b, -DEPTH),
                         at_height(lp_cells_place(cells, lp_edge_end(&cells->mesh, e + 1)), -DEPTH));
        if (earth[cells->tract_of[cells->mesh.twin[e] / 3]]) continue;
        add_triangle(h, triangles, at_height(a, -DEPTH), at_height(a, lowest), at_height(b, lowest));
        add_triangle(h, triangles, at_height(a, -DEPTH), at_height(b, lowest), at_height(b, -DEPTH));
    }
}

// The rooms and walls of every sunken level, as if they were on one. Returns the box around all levels.
static lp_box list_sunken(lp_home *h, lp_contents *out)
{
    lp_box box = LP_EMPTY_BOX;
    LP_EACH_ITEM (const lp_room_def, room, h->scene, LP_ROOMS) {
        if (lp_level_get(h->scene, room->level)->elevation < -DEPTH)
            LP_PUSH(&h->arena, &out->of[LP_ROOMS], room_slot);
        box = lp_box_with(box, room->outline.points[0]);
    }
    LP_EACH_ITEM (const lp_wall_def, wall, h->scene, LP_WALLS) {
        if (lp_level_get(h->scene, wall->level)->elevation < -DEPTH)
            LP_PUSH(&h->arena, &out->of[LP_WALLS], wall_slot);
        box = lp_box_union(box, lp_box_around(wall->from, wall->to, 0));
    }
    return lp_box_grown(box, REACH);
}

void lp_home_add_ground(lp_home *h)
{
    lp_contents sunken = { 0 };
    lp_box box = list_sunken(h, &sunken);
    lp_body_def body = lp_body_defaults();
    if (sunken.of[LP_ROOMS].count + sunken.of[LP_WALLS].count == 0 || !lp_level_next(h->scene, &body.level))
        return;
    const lp_level_def *lowest = lp_level_get(h->scene, body.level);
    const lp_vec2 corners[4] = { box.min, { box.max.x, box.min.z }, box.max, { box.min.x, box.max.z } };
    body.outline = (lp_ring){ corners, 4 };
    body.top = DEPTH;
    lp_body_id apron;
    lp_home_check(h, NULL, lp_body_add(h->scene, &body, &apron, h->error));
    LP_PUSH(&h->arena, &sunken.of[LP_BODIES], (int32_t)apron.slot);
    if (!lp_home_ok(h)) return;

    lp_cells cells;
    lp_numbers triangles = { 0 };
    lp_home_check(h, NULL, lp_cells_build(&cells, h->scene, lowest, &sunken, h->error));
    if (h->status != LP_OK) return;
    raise_apron(h, &cells, (int32_t)apron.slot, lowest->elevation, &triangles);
    lp_arena_clear(&cells.arena);
    lp_body_remove(h->scene, apron, NULL);

    lp_mesh_part earth = lp_mesh_part_defaults();
    earth.material = "ground";
    earth.reflectance = h->scene->settings->ground.reflectance;
    earth.color = h->scene->settings->ground.color;
    earth.triangles = (lp_values){ triangles.items, triangles.count };
    lp_mesh_def mesh = lp_mesh_defaults();
    mesh.id = lp_home_free_id(h, LP_MESHES, "ground");
    mesh.parts = (lp_mesh_parts){ &earth, 1 };
    mesh.terrain = true;
    if (lp_home_ok(h)) lp_home_check(h, NULL, lp_mesh_add(h->scene, &mesh, NULL, h->error));
}
