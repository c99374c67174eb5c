#include "solve/tracer.h"

#include "base/status.h"
#include "solve/embree.h"

#include <string.h>

// Each takes 100 bytes, or 240 among coloured surfaces. A larger building gets larger patches.
enum { MOST_PATCHES = 3000000 };

// Outdoor faces are many and seldom matter, and a receiver close to a large patch looks past it (solve/gather.c).
#define OUTDOOR_PATCH 4.0

// A face is drawn in by this many times the lift, which is safe in any corner wider than two degrees.
#define INSET 32.0

typedef struct triangle {
    lp_vec3 corner[3];
    double side[3]; // the length opposite each corner
    lp_vec3 normal; // twice the area long
} triangle;

// Turns the face so that its first corner is opposite its shortest edge.
static triangle measure(const lp_shell *shell, const lp_face *face, uint32_t corners[3])
{
    lp_vec3 at[3];
    double side[3];
    for (int k = 0; k < 3; k++) at[k] = lp_widen(shell->vertices.items[face->corners[k]]);
    for (int k = 0; k < 3; k++) side[k] = lp_length3(lp_sub3(at[(k + 1) % 3], at[(k + 2) % 3]));
    int first = side[0] <= lp_min(side[1], side[2]) ? 0 : side[1] <= side[2] ? 1 : 2;
    triangle t = { .normal = lp_cross3(lp_sub3(at[1], at[0]), lp_sub3(at[2], at[0])) };
    for (int k = 0; k < 3; k++) {
        corners[k] = face->corners[(first + k) % 3];
        t.corner[k] = at[(first + k) % 3];
        t.side[k] = side[(first + k) % 3];
    }
    return t;
}

static lp_facet make_facet(const triangle *t, const lp_face *face, double lift)
{
    double twice_area = lp_length3(t->normal), perimeter = t->side[0] + t->side[1] + t->side[2];
    if (twice_area == 0) return (lp_facet){ .surfaces = { LP_BARE, LP_BARE } };
    // Shrinking a triangle about the centre of its inscribed circle moves every edge in by the same distance.
    lp_vec3 centre = { 0 };
    for (int k = 0; k < 3; k++) centre = lp_add3(centre, lp_scale3(t->corner[k], t->side[k] / perimeter));
    double scale = lp_max(1 - INSET * lift * perimeter / twice_area, 0);
    return (lp_facet){ .normal = lp_narrow(lp_scale3(t->normal, 1 / twice_area)),
                       .surfaces = { face->surfaces[0], face->surfaces[1] },
                       .area = (float)(twice_area / 2),
                       .longest_side = (float)lp_max(t->side[1], t->side[2]),
                       .altitudes = { (float)(twice_area / t->side[0]), (float)(twice_area / t->side[1]),
                                      (float)(twice_area / t->side[2]) },
                       .corner = lp_narrow(lp_add3(centre, lp_scale3(lp_sub3(t->corner[0], centre), scale))),
                       .along_u = lp_narrow(lp_scale3(lp_sub3(t->corner[1], t->corner[0]), scale)),
                       .along_v = lp_narrow(lp_scale3(lp_sub3(t->corner[2], t->corner[0]), scale)) };
}

// Returns how many patches that makes.
static int64_t cut_into_patches(lp_tracer *tracer, const lp_vec2 *extents, double size)
{
    int64_t total = 0;
    for (int32_t i = 0; i < tracer->shell->faces.count; i++) {
        lp_facet *f = &tracer->facets[i];
        const lp_face *face = &tracer->shell->faces.items[i];
        double width = face->indoors ? size : OUTDOOR_PATCH * size;
        double rows = lp_clamp(ceil(extents[i].x / width), 1, 2048), widest = lp_min(extents[i].z / width, 2048);
        // A patch that is partly hidden holds too little light for its area.
        f->too_close = face->overlaid ? INFINITY : (float)width;
        f->rows = (int32_t)rows;
        f->growth = (float)(lp_max(widest - 1, 0) / (2 * rows));
        for (int side = 0; side < 2; side++) {
            f->first_patch[side] = (int32_t)(total < INT32_MAX ? total : 0);
            if (lp_facet_has_patches(tracer, f, side)) total += lp_row_start(f, f->rows);
        }
    }
    return total;
}

static bool make_facets(lp_tracer *tracer, lp_arena *arena, uint32_t *corners, double fineness)
{
    const lp_shell *shell = tracer->shell;
    lp_vec2 *extents = LP_NEW(arena, lp_vec2, shell->faces.count); // along the rows' axis, and across
    tracer->facets = LP_NEW(arena, lp_facet, shell->faces.count);
    if (arena->failed) return false;
    double indoor_area = 0;
    for (int32_t i = 0; i < shell->faces.count; i++) {
        const lp_face *face = &shell->faces.items[i];
        triangle t = measure(shell, face, corners + 3 * (size_t)i);
        tracer->facets[i] = make_facet(&t, face, tracer->lift);
        extents[i] = (lp_vec2){ lp_max(t.side[1], t.side[2]), t.side[0] };
        if (face->indoors) indoor_area += tracer->facets[i].area;
    }
    // The mean chord of any closed space is 4 V / S (Cauchy).
    tracer->free_path = shell->volume > 0 && indoor_area > 0 ? (float)(4 * shell->volume / indoor_area) : 2.5F;
    double size = fineness * tracer->free_path;
    int64_t total, allowed = MOST_PATCHES + 2 * (int64_t)shell->faces.count;
    while ((total = cut_into_patches(tracer, extents, size)) > allowed)
        size *= 1.05 * sqrt((double)total / (double)allowed);
    tracer->patch_count = (int32_t)total;
    lp_arena_release(arena, extents);
    return true;
}

static bool build_tree(lp_tracer *tracer, lp_arena *arena, double fineness)
{
    const lp_shell *shell = tracer->shell;
    RTCGeometry mesh = rtcNewGeometry(tracer->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    if (!mesh) return false;
    void *vertices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(lp_float3),
                                             (size_t)shell->vertices.count);
    uint32_t *corners = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                3 * sizeof(uint32_t), (size_t)shell->faces.count);
    bool made = vertices && corners && make_facets(tracer, arena, corners, fineness);
    if (made) {
        memcpy(vertices, shell->vertices.items, (size_t)shell->vertices.count * sizeof(lp_float3));
        rtcCommitGeometry(mesh);
        rtcAttachGeometry(tracer->scene, mesh);
    }
    rtcReleaseGeometry(mesh);
    return made;
}

lp_status lp_tracer_open(lp_tracer *tracer, const lp_shell *shell, lp_arena *arena, double fineness,
                         int most_lanes, lp_error *error)
{
    // Four units in the last place of the largest coordinate.
    *tracer = (lp_tracer){ .shell = shell,
                           .kernels = lp_choose_kernels(most_lanes),
                           .free_path = 2.5F,
                           .lift = (float)(shell->reach * 0x1p-21),
                           .grey = true };
    LP_EACH (const lp_surface, surface, shell->surfaces)
        tracer->grey &= surface->albedo.r == surface->albedo.g && surface->albedo.g == surface->albedo.b;

    // A tree built on several threads may differ from run to run, and with it which face a ray at an edge hits.
    tracer->device = rtcNewDevice("threads=1");
    if (!tracer->device)
        return LP_FAIL(error, LP_NO_MEMORY, "Embree did not start (error %d)", rtcGetDeviceError(NULL));
    tracer->scene = rtcNewScene(tracer->device);
    if (!tracer->scene || (shell->faces.count > 0 && !build_tree(tracer, arena, fineness)))
        return LP_OUT_OF_MEMORY(error);
    rtcSetSceneFlags(tracer->scene, RTC_SCENE_FLAG_ROBUST);
    rtcCommitScene(tracer->scene);
    return rtcGetDeviceError(tracer->device) == RTC_ERROR_NONE ? LP_OK : LP_OUT_OF_MEMORY(error);
}

void lp_tracer_close(lp_tracer *tracer)
{
    if (tracer->scene) rtcReleaseScene(tracer->scene);
    if (tracer->device) rtcReleaseDevice(tracer->device);
}

float lp_tracer_transmittance(const lp_tracer *tracer, const lp_links *links, int i)
{
    const lp_wave *wave = &links->wave;
    lp_float3 from = lp_column_get(&wave->origin, i), d = lp_column_get(&wave->direction, i);
    float share = 1, travelled = wave->distance[i];
    for (int32_t face = wave->face[i]; face >= 0;) {
        const lp_facet *facet = &tracer->facets[face];
        if (facet->surfaces[0] < 0 || !tracer->shell->surfaces.items[facet->surfaces[0]].pane) return 0;
        lp_landing landing = { .surface = &tracer->shell->surfaces.items[facet->surfaces[0]],
                               .cosine = (float)fabs(lp_dot3(lp_widen(facet->normal), lp_widen(d))) };
        share *= lp_landing_shares(&landing).transmitted;

        float length = (float)lp_length3(lp_sub3(lp_widen(lp_column_get(&links->emitter, i)), lp_widen(from)));
        struct RTCRayHit next = { .ray = { from.x, from.y, from.z, travelled * 1.000001F + tracer->lift, d.x, d.y,
                                           d.z, 0, length, ~0U, 0, 0 },
                                  .hit = { .primID = RTC_INVALID_GEOMETRY_ID,
                                           .geomID = RTC_INVALID_GEOMETRY_ID } };
        lp_query query;
        lp_query_start(&query, false);
        LP_INTERSECT_ONE(tracer->scene, &query, &next);
        face = (int32_t)next.hit.primID;
        travelled = next.ray.tfar;
    }
    return share;
}
