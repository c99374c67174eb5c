#include "solve/patches.h"

#include "base/hash.h"

// Each takes 100 bytes, or 240 among coloured surfaces. A larger building gets larger patches.
enum { MOST_PATCHES = 3000000, MOST_LOOSE_PATCHES = 1000000 };

// Outdoor faces are many and seldom matter, and a receiver close to a large patch looks past it (solve/gather.c).
#define OUTDOOR_PATCH 4.0

// Beyond the focus, a patch is this share of its distance wider.
#define WIDENING 0.25

// As shares of a patch's width: the height of the thinnest mesh face that is worth a patch, and how near another
// face may come.
#define THINNEST 0.1
#define CLEARANCE 0.1

// A hot spot in a corner, as a cove has, puts its first bounce in a narrow band, which a patch would smear. A face
// that gets this share of the lamp's flux in that way has patches this many times narrower.
#define BESIDE_SPOT 0.06
#define FINER 3.0

static bool reflects(const lp_tracer *tracer, const lp_facet *facet, int side)
{
    return facet->surfaces[side] >= 0 &&
           lp_luminance(tracer->shell->surfaces.items[facet->surfaces[side]].albedo) > 0;
}

static double width_on(const lp_tracer *tracer, int32_t face, double size, lp_box3 focus)
{
    // A face far larger than the focus, such as the ground of a site, gets no more patches than one that fills it.
    lp_vec3 span = lp_sub3(focus.max, focus.min);
    double section = lp_max(span.x * span.z, span.y * lp_max(span.x, span.z));
    double width = size * sqrt(lp_max(tracer->facets[face].area / section, 1));
    if (!tracer->shell->faces.items[face].indoors) width *= OUTDOOR_PATCH;
    return width + WIDENING * lp_max(lp_box3_gap(lp_face_box(tracer->shell, face), focus), 0);
}

// Returns how many patches that makes.
static int64_t cut(const lp_patches *patches, lp_tracer *tracer)
{
    const double size = patches->size;
    const lp_box3 focus = patches->focus;
    int64_t total = 0;
    for (int32_t i = 0; i < tracer->shell->faces.count; i++) {
        lp_facet *f = &tracer->facets[i];
        double height = 2 * f->area / f->longest_side;
        bool of_mesh = i >= tracer->shell->first_mesh_face;
        double width = of_mesh && height < THINNEST * size ? size : width_on(tracer, i, size, focus);
        f->too_close = (float)width;
        f->first_patch[0] = f->first_patch[1] = -1;
        if (f->area == 0 || (of_mesh && height < THINNEST * width)) continue;
        if (f->area < patches->least_area * width * width) continue;
        if (f->fine) width /= FINER;
        double rows = lp_clamp(ceil(f->longest_side / width), 1, 2048);
        double widest = lp_min(2 * f->area / f->altitudes[0] / width, 2048);
        f->rows = (int32_t)rows;
        f->spread = (float)(lp_max(widest - 1, 0) / (2 * rows));
        for (int side = 0; side < 2; side++) {
            if (!reflects(tracer, f, side)) continue;
            f->first_patch[side] = (int32_t)(total < INT32_MAX ? total : 0);
            total += lp_row_start(f, f->rows);
        }
    }
    return total;
}

void lp_patches_cut(lp_patches *patches, lp_tracer *tracer)
{
    const lp_shell *shell = tracer->shell;
    int64_t total, allowed = (lp_shell_has_meshes(shell) ? MOST_LOOSE_PATCHES : MOST_PATCHES) +
                             2 * (int64_t)shell->first_mesh_face;
    while ((total = cut(patches, tracer)) > allowed) patches->size *= 1.05 * sqrt((double)total / (double)allowed);
    patches->count = (int32_t)total;
}

// Returns how many patches that adds, at most.
static double refine_beside(lp_tracer *tracer, const lp_lamp *lamp, const lp_emitter *sparks, lp_wave *wave)
{
    enum { RAYS = 32 };
    for (wave->count = 0; wave->count < RAYS; wave->count++) {
        int i = wave->count;
        const lp_emitter *spark = &sparks[(2 * i + 1) * lamp->spark_count / (2 * RAYS)];
        lp_column_set(&wave->origin, i, spark->position);
        lp_column_set(&wave->direction, i, spark->axis);
        wave->exponent[i] = LP_MATT;
        wave->u[i] = lp_fraction(i * LP_KRONECKER_U);
        wave->v[i] = lp_fraction(i * LP_KRONECKER_V);
    }
    tracer->kernels->scatter(tracer->scene, wave, false);
    int near = 0;
    for (int i = 0; i < RAYS; i++)
        if (wave->face[i] >= 0 && wave->distance[i] < tracer->facets[wave->face[i]].too_close / 2)
            wave->face[near++] = wave->face[i];
    double added = 0;
    if (near * lp_luminance(sparks->lumens) < BESIDE_SPOT * RAYS * lp_luminance(lamp->emitter.lumens)) return 0;
    for (int i = 0; i < near; i++) {
        lp_facet *f = &tracer->facets[wave->face[i]];
        if (!f->fine) added += 2 * FINER * FINER * lp_row_start(f, f->rows);
        f->fine = true;
    }
    return added;
}

bool lp_patches_finish(lp_patches *patches, lp_tracer *tracer, const lp_sources *sources, lp_arena *arena)
{
    lp_wave wave = { 0 };
    double added = 0;
    LP_EACH (const lp_lamp, lamp, sources->lamps)
        if (lamp->spark_count > 0 && added < MOST_LOOSE_PATCHES)
            added += refine_beside(tracer, lamp, sources->sparks.items + lamp->first_spark, &wave);
    // The size stays as it is, since the hot spots were found with it.
    if (added > 0) patches->count = (int32_t)cut(patches, tracer);
    return !tracer->shell->loose || lp_patches_mark_covered(patches, tracer, arena, CLEARANCE * patches->size);
}
