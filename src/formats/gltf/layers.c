// A bake's layers as Radiance pictures, laid out as the .glb's lightmaps are, and a manifest of them.
#include "formats/gltf/gltf.h"

#include <stdio.h>

enum { LONGEST_PATH = 4400, LONGEST_NAME = 300 };

typedef struct saver {
    lp_gltf g;
    const char *folder;
    lp_style *styles;
    lp_text manifest;
} saver;

static lp_status save(const saver *s, const char *name, lp_status made, lp_bytes *bytes)
{
    char path[LONGEST_PATH];
    (void)snprintf(path, sizeof path, "%s/%s", s->folder, name);
    lp_status status = made == LP_OK ? lp_file_write(path, bytes, s->g.error) : made;
    lp_bytes_free(bytes);
    return status;
}

static lp_status save_page(saver *s, const lp_gltf_page *page, const lp_atlas *atlas, const char *name)
{
    lp_rgb *light = LP_NEW(&s->g.arena, lp_rgb, (size_t)page->size[0] * page->size[1]);
    if (!light) return LP_OUT_OF_MEMORY(s->g.error);
    for (int32_t i = 0; i < page->size[0] * page->size[1]; i++)
        light[i] = lp_gltf_page_light(page, atlas, i % page->size[0], i / page->size[0]);
    lp_bytes bytes;
    lp_status status = lp_picture_hdr(&(lp_picture){ page->size[0], page->size[1], .light = NULL }, &light->r,
                                      &s->g.arena.allocator, &bytes, s->g.error);
    lp_arena_release(&s->g.arena, light);
    return save(s, name, status, &bytes);
}

static lp_status save_layer(saver *s, int number, const char *stem)
{
    const lp_world_facts *facts = &s->g.world->facts;
    const lp_layer *layer = &facts->layers[number];
    s->styles[number] = (lp_style){ LP_NORMAL_SCALE, 1, 1, 1 };
    const lp_atlas *atlas = lp_mixer_mix(s->g.mixer, (lp_styles){ s->styles, facts->style_count });
    s->styles[number].scale = 0;
    lp_text_put(&s->manifest,
                "%s\n    {\"style\": %d, \"name\": %j, \"daylight\": %s, \"on\": %s, \"brightness\": %6, "
                "\"letters\": %j, \"switches\": [",
                number ? "," : "", number, layer->name, layer->daylight ? "true" : "false",
                layer->on ? "true" : "false", (double)layer->brightness, layer->letters);
    for (int i = 0, listed = 0; i < facts->switch_count; i++)
        if (facts->switches[i].style == number)
            lp_text_put(&s->manifest, "%s%j", listed++ ? ", " : "", facts->switches[i].name);
    lp_text_put(&s->manifest, "], \"files\": [");
    int listed = 0;
    LP_EACH (const lp_gltf_page, page, s->g.pages) {
        if (!page->used) continue;
        char name[LONGEST_NAME];
        (void)snprintf(name, sizeof name, listed ? "%s~%d.hdr" : "%s.hdr", stem, listed);
        LP_TRY(save_page(s, page, atlas, name));
        lp_text_put(&s->manifest, "%s%j", listed++ ? ", " : "", name);
    }
    lp_text_put(&s->manifest, "]}");
    return LP_OK;
}

// The manifest goes last, so that it never names a picture that is not there.
static lp_status save_all(saver *s, lp_names stems)
{
    const lp_world_facts *facts = &s->g.world->facts;
    if (stems.count != facts->style_count)
        return LP_REFUSE(s->g.error, "there are %d names for %d layers; give one for each", stems.count,
                         facts->style_count);
    if (!(s->styles = LP_NEW(&s->g.arena, lp_style, facts->style_count))) return LP_OUT_OF_MEMORY(s->g.error);
    lp_text_put(&s->manifest,
                "{\n  \"lumenplan_layers\": 1,\n  \"texel\": %r,\n  \"lux_per_unit\": 179,\n  \"lightmaps\": [",
                facts->texel);
    int listed = 0;
    LP_EACH (const lp_gltf_page, page, s->g.pages)
        if (page->used)
            lp_text_put(&s->manifest, "%s{\"width\": %d, \"height\": %d}", listed++ ? ", " : "", page->size[0],
                        page->size[1]);
    lp_text_put(&s->manifest, "],\n  \"layers\": [");
    for (int i = 0; i < stems.count; i++) LP_TRY(save_layer(s, i, stems.names[i]));
    lp_text_put(&s->manifest, "\n  ]\n}\n");
    return save(s, "manifest.json", s->manifest.failed ? LP_OUT_OF_MEMORY(s->g.error) : LP_OK, &s->manifest.bytes);
}

lp_status lp_world_save_layers(const lp_world *world, const lp_scene *scene, const char *folder, lp_names stems,
                               lp_error *error)
{
    saver s = { .folder = folder, .manifest = lp_text_on(&world->arena.allocator) };
    lp_status status = lp_gltf_open(&s.g, world, scene, NULL, error);
    if (status == LP_OK) status = save_all(&s, stems);
    lp_bytes_free(&s.manifest.bytes);
    lp_gltf_close(&s.g);
    return status;
}
