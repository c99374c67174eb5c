// How a surface looks from close by: rounded where its facets stand for a curve, and patterned by its texture.
#include "base/hash.h"
#include "base/status.h"
#include "scene/materials.h"
#include "solve/picture/stage.h"

// Two facets are one curved surface if they meet at a cosine above the first, and each is narrower than the second
// in metres; or, as the chords of a wall do, above the third.
#define CREASE 0.7F
#define NARROW 0.2F
#define CHORDS 0.98F

enum { MOST_AROUND = 32 };

static bool is_narrow(const lp_facet *facet)
{
    return 2 * facet->area < NARROW * facet->longest_side;
}

static lp_float3 corner_of(const lp_shell *shell, int32_t corner)
{
    return shell->vertices.items[shell->faces.items[corner / 3].corners[corner % 3]];
}

// Joins the corners that are in one place into a ring. NULL if memory ran out.
static int32_t *link_corners(const lp_shell *shell, lp_arena *arena)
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

bool lp_stage_smooth(lp_stage *stage)
{
    const lp_tracer *tracer = &stage->job.tracer;
    const lp_shell *shell = tracer->shell;
    lp_arena scratch = lp_arena_on(&shell->arena.allocator);
    const int32_t *next = link_corners(shell, &scratch);
    stage->normals = next ? LP_NEW(&stage->job.arena, lp_float3, 3 * (size_t)shell->faces.count) : NULL;
    for (int32_t face = 0; stage->normals && face < shell->faces.count; face++) {
        const lp_facet *facet = &tracer->facets[face];
        lp_float3 *normals = stage->normals + 3 * (size_t)face;
        bool flat = true;
        for (int k = 0; k < 3 && facet->area > 1e-12F && (face < shell->first_mesh_face || is_narrow(facet));
             k++) {
            normals[k] = normal_at(tracer, next, 3 * face + k);
            flat &= lp_inner3(normals[k], facet->normal) > 0.99999F;
        }
        if (flat) normals[0] = (lp_float3){ 0 };
    }
    lp_arena_clear(&scratch);
    return stage->normals;
}

static void halve(lp_pattern *p, lp_arena *arena)
{
    int from = p->sizes - 1, width = (p->width[from] + 1) / 2, height = (p->height[from] + 1) / 2;
    lp_rgb *texels = p->texels[p->sizes] = LP_NEW(arena, lp_rgb, width * height);
    for (int i = 0; texels && i < 4 * width * height; i++) {
        int x = i % (2 * width), y = i / (2 * width);
        lp_rgb_add(
            &texels[y / 2 * width + x / 2],
            lp_rgb_scale(p->texels[from][y % p->height[from] * p->width[from] + x % p->width[from]], 0.25F));
    }
    p->width[p->sizes] = width;
    p->height[p->sizes++] = height;
}

static void make_pattern(lp_pattern *p, const lp_texture_def *texture, lp_arena *arena)
{
    int count = texture->pixels.count / 3;
    *p = (lp_pattern){
        { LP_NEW(arena, lp_rgb, count) }, { (int)texture->width }, { count / (int)texture->width }, 1
    };
    lp_rgb mean = lp_texture_mean(texture), by_byte[256];
    for (int byte = 0; byte < 256; byte++) {
        float x = lp_color_linear(byte).b + 1e-6F;
        by_byte[byte] = (lp_rgb){ x / (mean.r + 1e-6F), x / (mean.g + 1e-6F), x / (mean.b + 1e-6F) };
    }
    const uint8_t *bytes = texture->pixels.bytes;
    for (int i = 0; p->texels[0] && i < count; i++, bytes += 3)
        p->texels[0][i] = (lp_rgb){ by_byte[bytes[0]].r, by_byte[bytes[1]].g, by_byte[bytes[2]].b };
    while (!arena->failed && p->sizes < LP_COUNT(p->texels) &&
           p->width[p->sizes - 1] * p->height[p->sizes - 1] > 1)
        halve(p, arena);
}

bool lp_stage_load_patterns(lp_stage *stage)
{
    lp_arena *arena = &stage->job.arena;
    const lp_shell *shell = &stage->job.shell;
    lp_pattern *by_texture = LP_NEW(arena, lp_pattern, lp_slot_count(stage->scene, LP_TEXTURES));
    stage->patterns = LP_NEW(arena, const lp_pattern *, shell->surfaces.count);
    for (int32_t i = 0; i < shell->surfaces.count && !arena->failed; i++) {
        const lp_material_def *material = shell->surfaces.items[i].material;
        lp_texture_id id = lp_texture_find(stage->scene, material ? material->texture : NULL);
        if (!id.generation) continue;
        if (by_texture[id.slot].sizes == 0)
            make_pattern(&by_texture[id.slot], lp_texture_get(stage->scene, id), arena);
        stage->patterns[i] = &by_texture[id.slot];
    }
    return !arena->failed;
}

// `at` is in tiles, from the lower left.
static lp_rgb texel_at(const lp_pattern *p, int size, lp_vec2 at)
{
    int width = p->width[size], height = p->height[size];
    double x = (at.x - floor(at.x)) * width + width - 0.5, y = (ceil(at.z) - at.z) * height + height - 0.5;
    int column = (int)x, row = (int)y;
    lp_rgb sum = { 0 };
    for (int k = 0; k < 4; k++) {
        double share = (k & 1 ? x - column : 1 + column - x) * (k & 2 ? y - row : 1 + row - y);
        lp_rgb_add(&sum,
                   lp_rgb_scale(p->texels[size][(row + (k >> 1)) % height * width + (column + (k & 1)) % width],
                                (float)share));
    }
    return sum;
}

// Where the mesh does not say, a texture lies as the plan does on a floor, and upright on a wall. Gives how many
// tiles go to a square metre.
static double lay_flat(const lp_material_def *material, lp_vec3 p, lp_vec3 normal, lp_vec2 *at)
{
    lp_vec3 right = fabs(normal.y) > 0.999 ? (lp_vec3){ 1, 0, 0 } : lp_unit3((lp_vec3){ normal.z, 0, -normal.x });
    double angle = material->texture_rotation * LP_DEGREE;
    lp_vec2 on_face = { lp_dot3(p, right), lp_dot3(p, lp_cross3(normal, right)) };
    if (angle != 0) on_face = lp_to_frame((lp_frame){ { 0 }, { cos(angle), sin(angle) } }, on_face);
    *at = (lp_vec2){ on_face.x / material->texture_size.x, on_face.z / material->texture_size.z };
    return 1 / (material->texture_size.x * material->texture_size.z);
}

static void pattern_albedo(const lp_stage *stage, int32_t face, lp_vec3 p, const double shares[3], lp_glance *g)
{
    const lp_shell *shell = &stage->job.shell;
    const lp_pattern *pattern = stage->patterns[g->surface];
    const double *uv =
        shell->uvs && face >= shell->first_mesh_face ? shell->uvs[face - shell->first_mesh_face] : NULL;
    lp_vec2 at = { 0 };
    for (int k = 0; uv && k < 6; k += 2) at = lp_along(at, (lp_vec2){ uv[k], uv[k + 1] }, shares[k / 2]);
    double density = uv ? fabs((uv[2] - uv[0]) * (uv[5] - uv[1]) - (uv[4] - uv[0]) * (uv[3] - uv[1])) /
                              (2 * stage->job.tracer.facets[face].area)
                        : lay_flat(shell->surfaces.items[g->surface].material, lp_add3(p, shell->origin),
                                   lp_widen(g->normal), &at);
    // A pixel is the mean of its corners, so each stands for less than a pixel's worth of texels.
    double texels = 0.5 * density * pattern->width[0] * pattern->height[0] * g->pixel * g->pixel /
                    lp_max(-lp_inner3(g->normal, g->way), 0.05);
    double size = lp_clamp(0.5 * log2(texels + 1e-9), 0, pattern->sizes - 1);
    int finer = (int)size;
    lp_rgb texel = lp_rgb_scale(texel_at(pattern, finer, at), (float)(1 + finer - size));
    if (size > finer) lp_rgb_add(&texel, lp_rgb_scale(texel_at(pattern, finer + 1, at), (float)(size - finer)));
    g->albedo = lp_rgb_times(g->albedo, texel);
}

void lp_stage_dress(const lp_stage *stage, int32_t face, lp_vec3 at, lp_glance *g)
{
    const lp_float3 *normals = stage->normals + 3 * (size_t)face;
    bool curved = lp_inner3(normals[0], normals[0]) > 0;
    if (!curved && !stage->patterns[g->surface]) return;
    lp_vec3 offsets[3], flat = lp_widen(g->normal), bent = { 0 }, lift = { 0 };
    double shares[3], sum = 1e-30;
    for (int k = 0; k < 3; k++) offsets[k] = lp_sub3(lp_face_corner(&stage->job.shell, face, k), at);
    for (int k = 0; k < 3; k++)
        sum += shares[k] = fabs(lp_dot3(lp_cross3(offsets[(k + 1) % 3], offsets[(k + 2) % 3]), flat));
    for (int k = 0; k < 3; k++) shares[k] /= sum;
    if (stage->patterns[g->surface]) pattern_albedo(stage, face, at, shares, g);
    if (!curved) return;

    // The place rises toward the curve, so that its own facets do not shade it (Hanika 2021).
    for (int k = 0; k < 3; k++) {
        lp_vec3 n = lp_scale3(lp_widen(normals[k]), lp_inner3(normals[k], g->normal) < 0 ? -1 : 1);
        bent = lp_along3(bent, n, shares[k]);
        lift = lp_along3(lift, n, shares[k] * lp_max(lp_dot3(offsets[k], n), 0));
    }
    if (lp_length3(bent) > 0.1) g->normal = lp_narrow(lp_unit3(bent));
    // It goes back along the ray, where there is sure to be room.
    float back = (float)(lp_min(lp_length3(lift), 0.005) / lp_max(-lp_dot3(flat, lp_widen(g->way)), 0.3));
    g->position = lp_step3(g->position, g->way, -back);
}
