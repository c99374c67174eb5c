#include "solve/curves.h"

#include "base/hash.h"

// Two facets are one curved surface if they meet at a cosine above the first, and each is narrower than the second
// in metres; or, as the chords of a wall do, above the third.
#define CREASE 0.7F
#define NARROW 0.2F
#define CHORDS 0.98F

#define MOST_RISE 0.005

enum { MOST_AROUND = 32 };

static bool is_narrow(const lp_facet *facet)
{
    return 2 * facet->area < NARROW * facet->longest_side;
}

static lp_float3 corner_of(const lp_shell *shell, int32_t corner)
{
    return shell->vertices.items[shell->faces.items[corner / 3].corners[corner % 3]];
}

int32_t *lp_link_corners(const lp_shell *shell, lp_arena *arena)
{
    uint32_t mask = 1;
    while (mask < 3.5 * shell->faces.count) mask = 2 * mask + 1;
    int32_t *next = LP_NEW(arena, int32_t, 3 * (size_t)shell->faces.count),
            *first = LP_NEW(arena, int32_t, (size_t)mask + 1);
    for (int32_t corner = 0; !arena->failed && corner < 3 * shell->faces.count; corner++) {
        lp_float3 p = corner_of(shell, corner);
        uint32_t at = (uint32_t)lp_hash_number(0, p.x + 1e3 * p.y + 1e6 * p.z) & mask;
        for (; first[at]; at = (at + 1) & mask) {
            lp_float3 q = corner_of(shell, first[at] - 1);
            if (q.x == p.x && q.y == p.y && q.z == p.z) break;
        }
        next[corner] = first[at] ? next[first[at] - 1] : corner;
        if (first[at])
            next[first[at] - 1] = corner;
        else
            first[at] = corner + 1;
    }
    return arena->failed ? NULL : next;
}

static lp_float3 normal_at(const lp_tracer *tracer, const int32_t *next, int32_t corner)
{
    const lp_facet *own = &tracer->facets[corner / 3];
    bool of_mesh = corner / 3 >= tracer->shell->first_mesh_face;
    lp_float3 sum = lp_step3((lp_float3){ 0 }, own->normal, own->area);
    for (int32_t other = next[corner], n = 0; other != corner && n < MOST_AROUND; other = next[other], n++) {
        const lp_facet *facet = &tracer->facets[other / 3];
        float cosine = lp_inner3(facet->normal, own->normal);
        if (fabsf(cosine) > (of_mesh ? CREASE : CHORDS) && (!of_mesh || is_narrow(facet)))
            sum = lp_step3(sum, facet->normal, copysignf(facet->area, cosine));
    }
    return lp_narrow(lp_unit3(lp_widen(sum)));
}

lp_float3 *lp_curve_normals(const lp_tracer *tracer, const int32_t *next, lp_arena *arena)
{
    const lp_shell *shell = tracer->shell;
    lp_float3 *all = LP_NEW(arena, lp_float3, 3 * (size_t)shell->faces.count);
    for (int32_t face = 0; all && face < shell->faces.count; face++) {
        const lp_facet *facet = &tracer->facets[face];
        lp_float3 *normals = all + 3 * (size_t)face;
        bool flat = true;
        for (int k = 0; k < 3 && facet->area > 1e-12F && (face < shell->first_mesh_face || is_narrow(facet));
             k++) {
            normals[k] = normal_at(tracer, next, 3 * face + k);
            flat &= lp_inner3(normals[k], facet->normal) > 0.99999F;
        }
        if (flat) normals[0] = (lp_float3){ 0 };
    }
    return all;
}

lp_bend lp_bend_at(const lp_shell *shell, const lp_float3 *normals, int32_t face, lp_vec3 at, lp_float3 flat)
{
    lp_bend bend = { .normal = flat };
    lp_vec3 offsets[3], bent = { 0 }, lift = { 0 };
    double sum = 1e-30;
    for (int k = 0; k < 3; k++) offsets[k] = lp_sub3(lp_face_corner(shell, face, k), at);
    for (int k = 0; k < 3; k++)
        sum += bend.shares[k] =
            fabs(lp_dot3(lp_cross3(offsets[(k + 1) % 3], offsets[(k + 2) % 3]), lp_widen(flat)));
    for (int k = 0; k < 3; k++) bend.shares[k] /= sum;
    if (!lp_is_curved(normals, face)) return bend;
    for (int k = 0; k < 3; k++) {
        const lp_float3 own = normals[3 * (size_t)face + k];
        lp_vec3 n = lp_scale3(lp_widen(own), lp_inner3(own, flat) < 0 ? -1 : 1);
        bent = lp_along3(bent, n, bend.shares[k]);
        lift = lp_along3(lift, n, bend.shares[k] * lp_max(lp_dot3(offsets[k], n), 0));
    }
    if (lp_length3(bent) > 0.1) bend.normal = lp_narrow(lp_unit3(bent));
    bend.rise = lp_min(lp_length3(lift), MOST_RISE);
    return bend;
}
