// The world's triangles, their patterns and their atlas.
#include "base/sort.h"
#include "draw/renderer.h"
#include "scene/materials.h"

enum { PATTERN_SIDE = 256, MOST_PATTERNS = 256 };

// Each texel is the mean of those that it covers.
static void load_pattern(const lp_texture_def *texture, int layer, uint8_t *texels)
{
    const int width = (int)texture->width, height = texture->pixels.count / 3 / width;
    for (int i = 0; i < PATTERN_SIDE * PATTERN_SIDE; i++) {
        const int left = i % PATTERN_SIDE * width / PATTERN_SIDE, top = i / PATTERN_SIDE * height / PATTERN_SIDE;
        const int across = lp_max_int(width / PATTERN_SIDE, 1),
                  count = across * lp_max_int(height / PATTERN_SIDE, 1);
        for (int channel = 0; channel < 3; channel++) {
            int sum = count / 2;
            for (int k = 0; k < count; k++)
                sum +=
                    texture->pixels.bytes[3 * ((size_t)(top + k / across) * width + left + k % across) + channel];
            texels[4 * i + channel] = (uint8_t)(sum / count);
        }
    }
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, PATTERN_SIDE, PATTERN_SIDE, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                    texels);
}

// A texture's layer is its slot. Those past the last are left as their mean colour.
static void load_patterns(lp_gl_renderer *r, lp_arena *scratch)
{
    const lp_scene *scene = r->live->scene;
    uint8_t *texels = LP_NEW(scratch, uint8_t, 4 * PATTERN_SIDE * PATTERN_SIDE);
    r->patterns = lp_gl_texture(&r->objects, GL_SRGB8_ALPHA8, PATTERN_SIDE, PATTERN_SIDE,
                                lp_max_int(lp_min_int(lp_slot_count(scene, LP_TEXTURES), MOST_PATTERNS), 1),
                                GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_REPEAT);
    LP_EACH_ITEM (const lp_texture_def, texture, scene, LP_TEXTURES)
        if (texels && texture_slot < MOST_PATTERNS) load_pattern(texture, texture_slot, texels);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
}

static lp_gl_run run_of(const lp_scene *scene, const lp_finish *finish, unsigned flags, int32_t first)
{
    const lp_texture_id id = lp_texture_find(scene, finish->texture);
    const bool patterned = id.generation && id.slot < MOST_PATTERNS;
    const lp_rgb mean = patterned ? lp_texture_mean(lp_texture_get(scene, id)) : (lp_rgb){ 1, 1, 1 };
    return (lp_gl_run){ first,
                        0,
                        flags,
                        { finish->albedo[0] / (mean.r + 1e-6F), finish->albedo[1] / (mean.g + 1e-6F),
                          finish->albedo[2] / (mean.b + 1e-6F) },
                        finish->roughness,
                        finish->transmittance,
                        patterned ? (float)id.slot : -1 };
}

static void load_mesh(lp_gl_renderer *r, lp_arena *scratch)
{
    const lp_world_mesh mesh = lp_world_triangles(r->live->world);
    lp_vertex *vertices = LP_NEW(scratch, lp_vertex, mesh.vertex_count);
    lp_keyed *order = LP_NEW(scratch, lp_keyed, mesh.triangle_count);
    uint32_t *indices = LP_NEW(scratch, uint32_t, 3 * (size_t)mesh.triangle_count);
    if (scratch->failed) return;
    for (int32_t i = 0; i < mesh.triangle_count; i++) {
        const lp_triangle *t = &mesh.triangles[i];
        order[i] = (lp_keyed){ ((t->flags & (LP_TRIANGLE_OVERHEAD | LP_TRIANGLE_BARRIER)) |
                                (mesh.finishes[t->finish].transmittance > 0 ? LP_OBSTACLE_PANE : 0U))
                                       << 16 |
                                   t->finish,
                               i };
    }
    if (!lp_sort(scratch, order, mesh.triangle_count)) return;
    for (int32_t i = 0; i < mesh.triangle_count; i++) {
        if (i == 0 || order[i].key != order[i - 1].key)
            LP_PUSH(&r->arena, &r->runs,
                    run_of(r->live->scene, &mesh.finishes[order[i].key & 0xffff], (unsigned)(order[i].key >> 16),
                           3 * i));
        if (r->arena.failed) return;
        r->runs.items[r->runs.count - 1].count += 3;
        memcpy(indices + 3 * (size_t)i, mesh.triangles[order[i].value].corners, 3 * sizeof *indices);
    }
    lp_world_vertices(r->live->world, vertices);
    glBindVertexArray(r->building = lp_gl_make(&r->objects, GL_VERTEX_ARRAY_BINDING));
    glBindBuffer(GL_ARRAY_BUFFER, lp_gl_make(&r->objects, GL_ARRAY_BUFFER));
    glBufferData(GL_ARRAY_BUFFER, mesh.vertex_count * (GLsizeiptr)sizeof *vertices, vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, lp_gl_make(&r->objects, GL_ARRAY_BUFFER));
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, 3 * (GLsizeiptr)sizeof *indices * mesh.triangle_count, indices,
                 GL_STATIC_DRAW);
    for (GLuint k = 0; k < 3; k++) lp_gl_attribute(k, k < 2 ? 3 : 4, sizeof *vertices, 3 * sizeof(float) * k);
}

lp_status lp_gl_load_building(lp_gl_renderer *r, lp_error *error)
{
    LP_TRY(lp_mixer_create(r->live->world, 0, &r->mixer, error));
    const lp_atlas *atlas =
        lp_mixer_mix(r->mixer, (lp_styles){ r->live->styles, lp_world_describe(r->live->world)->style_count });
    GLint longest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    if (lp_max_int(atlas->width, atlas->height) > longest)
        return LP_REFUSE(
            error, "the lightmap is %d by %d texels, and this device takes %d a side; bake it with larger ones",
            atlas->width, atlas->height, longest);
    r->atlas = lp_gl_texture(&r->objects, GL_RGB9_E5, atlas->width, atlas->height, 0, GL_LINEAR);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, atlas->width, atlas->height, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV,
                    atlas->texels);
    lp_arena scratch = lp_arena_on(&r->arena.allocator);
    load_mesh(r, &scratch);
    load_patterns(r, &scratch);
    const bool failed = scratch.failed || r->arena.failed;
    lp_arena_clear(&scratch);
    return failed ? LP_OUT_OF_MEMORY(error) : LP_OK;
}

void lp_gl_update_atlas(lp_gl_renderer *r)
{
    const lp_atlas *atlas =
        lp_mixer_mix(r->mixer, (lp_styles){ r->live->styles, lp_world_describe(r->live->world)->style_count });
    if (atlas->rows == 0) return;
    glBindTexture(GL_TEXTURE_2D, r->atlas);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, atlas->first_row, atlas->width, atlas->rows, GL_RGB,
                    GL_UNSIGNED_INT_5_9_9_9_REV, atlas->texels + (size_t)atlas->first_row * atlas->width);
}

void lp_gl_draw_runs(const lp_gl_renderer *r, unsigned mask, unsigned wanted,
                     void (*dress)(const lp_gl_renderer *r, const lp_gl_run *run))
{
    glBindVertexArray(r->building);
    for (int32_t i = 0; i < r->runs.count; i++) {
        const lp_gl_run *run = &r->runs.items[i];
        if ((run->flags & mask) != wanted) continue;
        int32_t count = run->count;
        while (!dress && i + 1 < r->runs.count && (r->runs.items[i + 1].flags & mask) == wanted)
            count += r->runs.items[++i].count;
        if (dress) dress(r, run);
        glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_INT, lp_gl_offset(sizeof(uint32_t) * run->first));
    }
}
