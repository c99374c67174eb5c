#include "solve/tracer.h"

#include "base/status.h"
#include "solve/embree.h"

#include <string.h>

// A face is drawn in by this many times the lift, which is safe in any corner wider than two degrees.
#define INSET 32.0

// A mesh's faces are grown by at least this, in metres. It closes the cracks of T-junctions in a file that has
// four decimals.
#define LEAST_GROWTH 5e-5

typedef struct triangle {
    lp_vec3 corner[3];
    double side[3]; // the length opposite each corner
    lp_vec3 normal; // a unit vector
    double twice_area, perimeter;
} triangle;

// Turns the face so that its first corner is opposite its shortest edge.
static triangle measure(const lp_shell *shell, const lp_face *face, uint32_t corners[3])
{
    lp_vec3 at[3];
    double side[3];
    for (int k = 0; k < 3; k++) at[k] = lp_widen(shell->vertices.items[face->corners[k]]);
    for (int k = 0; k < 3; k++) side[k] = lp_length3(lp_sub3(at[(k + 1) % 3], at[(k + 2) % 3]));
    int first = side[0] <= lp_min(side[1], side[2]) ? 0 : side[1] <= side[2] ? 1 : 2;
    lp_vec3 normal = lp_cross3(lp_sub3(at[1], at[0]), lp_sub3(at[2], at[0]));
    triangle t = { .twice_area = lp_length3(normal), .perimeter = side[0] + side[1] + side[2] };
    if (t.twice_area > 0) t.normal = lp_scale3(normal, 1 / t.twice_area);
    for (int k = 0; k < 3; k++) {
        corners[k] = face->corners[(first + k) % 3];
        t.corner[k] = at[(first + k) % 3];
        t.side[k] = side[(first + k) % 3];
    }
    return t;
}

// Scaling a triangle about the centre of its inscribed circle moves every edge by the same distance.
static triangle scaled(const triangle *t, double scale)
{
    lp_vec3 centre = { 0 };
    for (int k = 0; k < 3; k++) centre = lp_along3(centre, t->corner[k], t->side[k]);
    centre = lp_scale3(centre, 1 / t->perimeter);
    triangle out = { .normal = t->normal,
                     .twice_area = t->twice_area * scale * scale,
                     .perimeter = t->perimeter * scale };
    for (int k = 0; k < 3; k++) {
        out.corner[k] = lp_along3(centre, lp_sub3(t->corner[k], centre), scale);
        out.side[k] = t->side[k] * scale;
    }
    return out;
}

static double scale_to_move_edges(const triangle *t, double outward)
{
    return lp_max(1 + outward * t->perimeter / t->twice_area, 0);
}

static lp_inset make_inset(const triangle *t, double distance)
{
    triangle inner = scaled(t, scale_to_move_edges(t, -distance));
    return (lp_inset){ lp_narrow(inner.corner[0]), lp_narrow(lp_sub3(inner.corner[1], inner.corner[0])),
                       lp_narrow(lp_sub3(inner.corner[2], inner.corner[0])) };
}

static lp_facet make_facet(const triangle *t, const lp_face *face, int32_t inset)
{
    if (t->twice_area == 0) return (lp_facet){ .surfaces = { LP_BARE, LP_BARE } };
    return (lp_facet){ .normal = lp_narrow(t->normal),
                       .surfaces = { face->surfaces[0], face->surfaces[1] },
                       .area = (float)(t->twice_area / 2),
                       .longest_side = (float)lp_max(t->side[1], t->side[2]),
                       .altitudes = { (float)(t->twice_area / t->side[0]), (float)(t->twice_area / t->side[1]),
                                      (float)(t->twice_area / t->side[2]) },
                       .inset = inset };
}

static void make_facets(lp_tracer *tracer, lp_arena *arena, lp_float3 *vertices, uint32_t *corners)
{
    const lp_shell *shell = tracer->shell;
    memcpy(vertices, shell->vertices.items, (size_t)shell->vertices.count * sizeof *vertices);
    for (int32_t i = 0; i < shell->faces.count; i++, corners += 3) {
        const lp_face *face = &shell->faces.items[i];
        triangle t = measure(shell, face, corners);
        if (i >= shell->first_mesh_face) {
            // A sliver's tip would go far, so it is held to twenty times the growth.
            t = scaled(&t, lp_min(scale_to_move_edges(&t, tracer->growth), 1 + 40 * tracer->growth / t.perimeter));
            for (int k = 0; k < 3; k++) vertices[corners[k]] = lp_narrow(t.corner[k]);
        }
        tracer->facets[i] = make_facet(&t, face, tracer->insets.count);
        if (t.twice_area > 0 && (i < shell->first_mesh_face || shell->surfaces.items[face->surfaces[0]].pane))
            LP_PUSH(arena, &tracer->insets, make_inset(&t, INSET * tracer->lift + tracer->growth));
    }
}

static bool add_geometry(lp_tracer *tracer, lp_arena *arena)
{
    const lp_shell *shell = tracer->shell;
    RTCGeometry mesh = rtcNewGeometry(tracer->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    if (!mesh) return false;
    lp_float3 *vertices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                  sizeof(lp_float3), (size_t)shell->vertices.count);
    uint32_t *corners = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                3 * sizeof(uint32_t), (size_t)shell->faces.count);
    tracer->facets = LP_NEW(arena, lp_facet, shell->faces.count);
    bool made = vertices && corners && tracer->facets;
    if (made) {
        make_facets(tracer, arena, vertices, corners);
        tracer->vertices = vertices;
        tracer->corners = corners;
        rtcCommitGeometry(mesh);
        rtcAttachGeometry(tracer->scene, mesh);
    }
    rtcReleaseGeometry(mesh);
    return made && !arena->failed;
}

lp_status lp_tracer_open(lp_tracer *tracer, const lp_shell *shell, lp_arena *arena, int most_lanes,
                         lp_error *error)
{
    // Four units in the last place of the largest coordinate.
    *tracer = (lp_tracer){ .shell = shell,
                           .kernels = lp_choose_kernels(most_lanes),
                           .lift = (float)(shell->reach * 0x1p-21),
                           .grey = true };
    if (lp_shell_has_meshes(shell)) tracer->growth = (float)lp_max(2 * tracer->lift, LEAST_GROWTH);
    if (shell->loose) tracer->hem = 2 * tracer->growth + 4 * tracer->lift;
    LP_EACH (const lp_surface, surface, shell->surfaces)
        tracer->grey &= surface->albedo.r == surface->albedo.g && surface->albedo.g == surface->albedo.b;

    // A tree built on several threads may differ from run to run, and with it which face a ray at an edge hits.
    tracer->device = rtcNewDevice("threads=1");
    if (!tracer->device)
        return LP_FAIL(error, LP_NO_MEMORY, "Embree did not start (error %d)", rtcGetDeviceError(NULL));
    tracer->scene = rtcNewScene(tracer->device);
    if (!tracer->scene || (shell->faces.count > 0 && !add_geometry(tracer, arena))) return LP_OUT_OF_MEMORY(error);
    rtcSetSceneFlags(tracer->scene, RTC_SCENE_FLAG_ROBUST);
    rtcCommitScene(tracer->scene);
    return rtcGetDeviceError(tracer->device) == RTC_ERROR_NONE ? LP_OK : LP_OUT_OF_MEMORY(error);
}

void lp_tracer_close(lp_tracer *tracer)
{
    if (tracer->scene) rtcReleaseScene(tracer->scene);
    if (tracer->device) rtcReleaseDevice(tracer->device);
}

void *lp_tracer_quads(const lp_tracer *tracer, const lp_float3 *corners, int32_t count)
{
    RTCGeometry quads = rtcNewGeometry(tracer->device, RTC_GEOMETRY_TYPE_QUAD);
    if (!quads) return NULL;
    lp_float3 *vertices = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                  sizeof *vertices, 4 * (size_t)count);
    uint32_t *indices = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                                4 * sizeof *indices, (size_t)count);
    RTCScene tree = vertices && indices ? rtcNewScene(tracer->device) : NULL;
    if (tree) {
        for (uint32_t i = 0; i < 4 * (uint32_t)count; i++) vertices[indices[i] = i] = corners[i];
        rtcCommitGeometry(quads);
        rtcAttachGeometry(tree, quads);
        rtcSetSceneFlags(tree, RTC_SCENE_FLAG_ROBUST);
        rtcCommitScene(tree);
    }
    rtcReleaseGeometry(quads);
    if (rtcGetDeviceError(tracer->device) == RTC_ERROR_NONE) return tree;
    lp_tree_release(tree);
    return NULL;
}

void lp_tree_release(void *tree)
{
    if (tree) rtcReleaseScene(tree);
}

lp_hit lp_shoot(void *scene, lp_float3 from, lp_float3 way, float start, float reach)
{
    struct RTCRayHit ray = { .ray = { from.x, from.y, from.z, start, way.x, way.y, way.z, 0, reach, ~0U, 0, 0 },
                             .hit = { .primID = RTC_INVALID_GEOMETRY_ID, .geomID = RTC_INVALID_GEOMETRY_ID } };
    lp_query query;
    lp_query_start(&query, false);
    LP_INTERSECT_ONE(scene, &query, &ray);
    return (lp_hit){ (int32_t)ray.hit.primID, ray.ray.tfar };
}

float lp_tracer_transmittance(const lp_tracer *tracer, const lp_links *links, int i, float gap)
{
    const lp_wave *wave = &links->wave;
    lp_float3 from = lp_column_get(&wave->origin, i), d = lp_column_get(&wave->direction, i);
    float share = 1;
    for (lp_hit hit = { wave->face[i], wave->distance[i] }; hit.face >= 0;) {
        const lp_facet *facet = &tracer->facets[hit.face];
        if (!lp_is_pane(tracer, hit.face)) return 0;
        lp_landing landing = { .surface = &tracer->shell->surfaces.items[facet->surfaces[0]],
                               .cosine = (float)fabs(lp_dot3(lp_widen(facet->normal), lp_widen(d))) };
        share *= lp_landing_shares(&landing).transmitted;
        float length = (float)lp_length3(lp_sub3(lp_widen(lp_column_get(&links->emitter, i)), lp_widen(from)));
        if ((length - hit.distance) * landing.cosine < gap) break;
        hit = lp_tracer_shoot(tracer, from, d, lp_just_past(tracer, hit.distance), length);
    }
    return share;
}
