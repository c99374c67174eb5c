// How a surface looks from close by: rounded where its facets stand for a curve, and patterned by its texture.
#include "base/status.h"
#include "scene/materials.h"
#include "solve/curves.h"
#include "solve/picture/stage.h"
#include "solve/tiles.h"

bool lp_stage_smooth(lp_stage *stage)
{
    int32_t *next = lp_link_corners(&stage->job.shell, &stage->job.arena);
    stage->normals = next ? lp_curve_normals(&stage->job.tracer, next, &stage->job.arena) : NULL;
    lp_arena_release(&stage->job.arena, next);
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

static void pattern_albedo(const lp_stage *stage, int32_t face, lp_vec3 p, const double shares[3], lp_glance *g)
{
    const lp_shell *shell = &stage->job.shell;
    const lp_pattern *pattern = stage->patterns[g->surface];
    const lp_tiling tiling = lp_tile_place(&stage->job.tracer, face, shell->surfaces.items[g->surface].material, p,
                                           shares, lp_widen(g->normal));
    // A pixel is the mean of its corners, so each stands for less than a pixel's worth of texels.
    double texels = 0.5 * tiling.density * pattern->width[0] * pattern->height[0] * g->pixel * g->pixel /
                    lp_max(-lp_inner3(g->normal, g->way), 0.05);
    double size = lp_clamp(0.5 * log2(texels + 1e-9), 0, pattern->sizes - 1);
    int finer = (int)size;
    lp_rgb texel = lp_rgb_scale(texel_at(pattern, finer, tiling.at), (float)(1 + finer - size));
    if (size > finer)
        lp_rgb_add(&texel, lp_rgb_scale(texel_at(pattern, finer + 1, tiling.at), (float)(size - finer)));
    g->albedo = lp_rgb_times(g->albedo, texel);
}

void lp_stage_dress(const lp_stage *stage, int32_t face, lp_vec3 at, lp_glance *g)
{
    if (!lp_is_curved(stage->normals, face) && !stage->patterns[g->surface]) return;
    const lp_bend bend = lp_bend_at(&stage->job.shell, stage->normals, face, at, g->normal);
    if (stage->patterns[g->surface]) pattern_albedo(stage, face, at, bend.shares, g);
    // It rises back along the ray, where there is sure to be room.
    g->position = lp_step3(g->position, g->way, (float)(-bend.rise / lp_max(-lp_inner3(g->normal, g->way), 0.3)));
    g->normal = bend.normal;
}
