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
    const lp_aperture *aperture; // that the mesh is the model of, or NULL
    bool roof;
    const double *uvs; // of the triangle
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
        (lp_face){ { first, first + 1, first + 2 }, { surface, surface }, true, p->roof };
    if (shell->uvs) shell->uvs[shell->faces.count - 1 - shell->first_mesh_face] = p->uvs;
    p->seen[at] = shell->faces.count;
}

// Adds the part of a pane that is on one side of a height: above it for a `side` of 1, below for -1.
static void add_clipped(pourer *p, const lp_float3 corners[3], int32_t surface, double height, double side)
{
    lp_float3 kept[4];
    int count = 0;
    for (int k = 0; k < 3; k++) {
        lp_vec3 a = lp_widen(corners[k]), b = lp_widen(corners[(k + 1) % 3]);
        if (side * (a.y - height) >= 0) kept[count++] = corners[k];
        if ((a.y - height) * (b.y - height) < 0)
            kept[count++] = lp_narrow(lp_along3(a, lp_sub3(b, a), (height - a.y) / (b.y - a.y)));
    }
    for (int k = 2; k < count; k++) add_triangle(p, (lp_float3[]){ kept[0], kept[k - 1], kept[k] }, surface);
}

static void add_part(pourer *p, const lp_scene *scene, const lp_mesh_def *mesh, const lp_mesh_part *part)
{
    lp_shell *shell = p->shell;
    lp_material_def finish = lp_mesh_part_finish(scene, mesh, part);
    bool pane = lp_is_set(finish.transmittance);
    lp_pose pose = pane && part->pose == LP_POSE_FIXED ? LP_POSE_SHUT : part->pose;
    if (p->aperture && pose == (p->aperture->open > 0 ? LP_POSE_SHUT : LP_POSE_OPEN)) return;

    lp_placement placement = lp_mesh_placement(mesh);
    placement.origin = lp_sub3(placement.origin, shell->origin);
    int32_t surface = finish.id ? lp_finish_named(scene, finish.id) : lp_shell_add_surface(shell, &finish),
            shaded = -1;
    const lp_opening_def *opening = p->aperture ? lp_slot_def(scene, LP_OPENINGS, p->aperture->opening) : NULL;
    double hem = 0;
    if (opening && pane && opening->blind.closed > 0 && (shaded = lp_shell_add_surface(shell, &finish)) >= 0) {
        shell->surfaces.items[shaded].shade = (float)opening->blind.transmittance;
        shell->surfaces.items[shaded].material = NULL;
        hem = lp_level_get(scene, opening->level)->elevation + lp_blind_bottom(opening) - shell->origin.y;
    }
    for (int i = 0; i < part->triangles.count / 3 && !shell->arena.failed; i += 3) {
        lp_float3 corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] =
                lp_narrow(lp_add3(lp_part_corner(&placement, part, i + k), (lp_vec3){ 0 })); // no negative zero
        p->uvs = part->uvs.count && !pane ? part->uvs.values + 2 * (size_t)i : NULL;
        if (shaded < 0) {
            add_triangle(p, corners, surface);
            continue;
        }
        add_clipped(p, corners, shaded, hem, 1);
        add_clipped(p, corners, surface, hem, -1);
    }
}

// Lists, by slot of mesh, the aperture that each is the model of. Returns how many triangles their blinds may add.
static int32_t find_models(const lp_shell *shell, const lp_scene *scene, const lp_aperture **apertures)
{
    int32_t more = 0;
    LP_EACH (const lp_strata, level, shell->levels) {
        LP_EACH (const lp_aperture, a, level->cells->apertures) {
            const lp_opening_def *opening = lp_slot_def(scene, LP_OPENINGS, a->opening);
            lp_mesh_id mesh = lp_mesh_find(scene, opening->model);
            if (!mesh.generation || apertures[mesh.slot]) continue;
            apertures[mesh.slot] = a;
            if (opening->blind.closed > 0) more += 3 * lp_mesh_measure(lp_mesh_get(scene, mesh)).triangles;
        }
    }
    return more;
}

bool lp_shell_add_meshes(lp_shell *shell, const lp_scene *scene, int32_t triangles)
{
    const lp_aperture **apertures = LP_NEW(&shell->arena, const lp_aperture *, lp_slot_count(scene, LP_MESHES));
    if (!apertures) return false;
    triangles += find_models(shell, scene, apertures);
    pourer p = { shell, .mask = 1 };
    while (p.mask < 1.5 * triangles) p.mask = 2 * p.mask + 1;
    p.seen = LP_NEW(&shell->arena, int32_t, p.mask + 1);
    LP_EACH_ITEM (const lp_mesh_def, mesh, scene, LP_MESHES)
        for (int i = 0; i < mesh->parts.count && !shell->uvs; i++)
            if (mesh->parts.parts[i].uvs.count) shell->uvs = LP_NEW(&shell->arena, const double *, triangles);
    if (!p.seen || !LP_RESERVE(&shell->arena, &shell->vertices, 3 * triangles) ||
        !LP_RESERVE(&shell->arena, &shell->faces, triangles))
        return false;
    LP_EACH_ITEM (const lp_mesh_def, mesh, scene, LP_MESHES) {
        p.aperture = apertures[mesh_slot];
        p.roof = mesh->roof;
        for (int i = 0; i < mesh->parts.count; i++) add_part(&p, scene, mesh, &mesh->parts.parts[i]);
    }
    lp_arena_release(&shell->arena, p.seen);
    return !shell->arena.failed;
}
