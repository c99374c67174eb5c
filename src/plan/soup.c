// Adds the meshes to the shell. Nothing is assumed of them: they may wind either way, cross each other and the
// plan, and have gaps.
#include "base/hash.h"
#include "plan/shell.h"
#include "scene/mesh.h"

#include <string.h>

typedef struct pourer {
    lp_shell *shell;
    int32_t *seen; // a hash table of faces, each as its index and one
    uint32_t mask;
} pourer;

static uint64_t hash_corner(lp_float3 p)
{
    uint32_t bits[3];
    memcpy(bits, &p, sizeof bits);
    return lp_hash((uint64_t)bits[0] << 32 | bits[1], bits[2]);
}

static bool same_corner(lp_float3 a, lp_float3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// 1 if they are the same triangle, -1 if one is the other reversed, and else 0.
static int likeness(const lp_float3 *a, const lp_float3 *b)
{
    for (int k = 0; k < 3; k++) {
        if (!same_corner(a[0], b[k])) continue;
        if (same_corner(a[1], b[(k + 1) % 3]) && same_corner(a[2], b[(k + 2) % 3])) return 1;
        if (same_corner(a[1], b[(k + 2) % 3]) && same_corner(a[2], b[(k + 1) % 3])) return -1;
    }
    return 0;
}

// A face that repeats another is left out. If it is reversed it is that one's back, as modellers export a face
// with two paints. There is room for it in the shell.
static void add_triangle(pourer *p, const lp_float3 corners[3], int32_t surface)
{
    lp_shell *shell = p->shell;
    lp_vec3 a = lp_widen(corners[0]),
            normal = lp_cross3(lp_sub3(lp_widen(corners[1]), a), lp_sub3(lp_widen(corners[2]), a));
    if (lp_dot3(normal, normal) == 0) return;
    uint32_t at =
        (uint32_t)(hash_corner(corners[0]) + hash_corner(corners[1]) + hash_corner(corners[2])) & p->mask;
    for (; p->seen[at]; at = (at + 1) & p->mask) {
        lp_face *other = &shell->faces.items[p->seen[at] - 1];
        int like = likeness(corners, shell->vertices.items + other->corners[0]);
        if (like == 0) continue;
        bool was_pane = shell->surfaces.items[other->surfaces[0]].pane, pane = shell->surfaces.items[surface].pane;
        if (was_pane && !pane) other->surfaces[0] = other->surfaces[1] = surface;
        if (like < 0 && !pane) other->surfaces[1] = surface;
        return;
    }
    uint32_t first = (uint32_t)shell->vertices.count;
    memcpy(shell->vertices.items + first, corners, 3 * sizeof *corners);
    shell->vertices.count += 3;
    shell->faces.items[shell->faces.count++] =
        (lp_face){ { first, first + 1, first + 2 }, { surface, surface }, true };
    p->seen[at] = shell->faces.count;
}

static void add_mesh(pourer *p, const lp_scene *scene, const lp_mesh_def *mesh)
{
    lp_placement placement = lp_mesh_placement(mesh);
    placement.origin = lp_sub3(placement.origin, p->shell->origin);
    for (const lp_mesh_part *part = mesh->parts.parts; part < mesh->parts.parts + mesh->parts.count; part++) {
        lp_material_def finish = lp_mesh_part_finish(scene, mesh, part);
        int32_t surface = finish.id ? lp_finish_named(scene, finish.id) : lp_shell_add_surface(p->shell, &finish);
        for (int i = 0; i < part->triangles.count / 3 && !p->shell->arena.failed; i += 3) {
            lp_float3 corners[3];
            for (int k = 0; k < 3; k++)
                corners[k] = lp_narrow(
                    lp_add3(lp_part_corner(&placement, part, i + k), (lp_vec3){ 0 })); // no negative zero
            add_triangle(p, corners, surface);
        }
    }
}

bool lp_shell_add_meshes(lp_shell *shell, const lp_scene *scene, int32_t triangles)
{
    pourer p = { shell, NULL, 1 };
    while (p.mask < 1.5 * triangles) p.mask = 2 * p.mask + 1;
    p.seen = LP_NEW(&shell->arena, int32_t, p.mask + 1);
    if (!p.seen || !LP_RESERVE(&shell->arena, &shell->vertices, 3 * triangles) ||
        !LP_RESERVE(&shell->arena, &shell->faces, triangles))
        return false;
    LP_EACH_ITEM (const lp_mesh_def, mesh, scene, LP_MESHES) add_mesh(&p, scene, mesh);
    lp_arena_release(&shell->arena, p.seen);
    return !shell->arena.failed;
}
