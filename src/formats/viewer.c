// The viewer as one HTML file: its page, the building's parts, and its script.
#include "base/text.h"
#include "codec/scene_write.h"
#include "formats/file.h"
#include "formats/world_files.h"
#include "plan/plan.h"
#include "scene/scene.h"

#include <glib.h>
#include <zlib.h>

#ifdef LP_VIEWER
extern const unsigned char lp_viewer_page[], lp_viewer_script[];
#else
static const unsigned char lp_viewer_page[] = "", lp_viewer_script[] = "";
#endif

lp_status lp_viewer_check(lp_error *error)
{
    if (*lp_viewer_script) return LP_OK;
    return LP_REFUSE(error, "this build has no viewer; install Emscripten and esbuild (on Debian, "
                            "\"scripts/packages emscripten esbuild\"), and run \"scripts/start\" again");
}

// It frees the bytes, which a call has just made.
static lp_status put_part(lp_text *page, const char *name, lp_status made, lp_bytes *bytes)
{
    uLongf size = compressBound(bytes->size);
    Bytef *packed = made == LP_OK && bytes->data ? lp_allocate(&page->bytes.allocator, size) : NULL;
    if (packed && compress2(packed, &size, (const Bytef *)bytes->data, bytes->size, 4) == Z_OK) {
        gchar *letters = g_base64_encode(packed, size);
        lp_text_put(page, "<script type=\"text/plain\" id=\"part-%s\">%s</script>\n", name, letters);
        g_free(letters);
    } else {
        page->failed |= bytes->data != NULL;
    }
    lp_free(&page->bytes.allocator, packed);
    lp_bytes_free(bytes);
    return made;
}

static lp_text start_page(const char *title, const lp_allocator *allocator)
{
    lp_text page = lp_text_on(allocator);
    lp_text_put(&page, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>%x</title>\n%s",
                title, (const char *)lp_viewer_page);
    return page;
}

static lp_status end_page(lp_text *page, lp_status status, lp_bytes *out, lp_error *error)
{
    lp_text_put(page, "<script>%s</script>\n", (const char *)lp_viewer_script);
    if (status == LP_OK) return lp_text_finish(page, out, error);
    lp_bytes_free(&page->bytes);
    *out = (lp_bytes){ 0 };
    return status;
}

static lp_status put_building(lp_text *page, lp_plan *plan, const lp_world *bake, const char *path,
                              lp_arena *arena, lp_error *error)
{
    const char *folder;
    lp_bytes bytes = { 0 };
    LP_TRY(lp_viewer_check(error));
    LP_TRY(lp_path_folder(path, arena, &folder, error));
    LP_TRY(put_part(page, "scene", lp_scene_write_in(plan->scene, folder, &bytes, error), &bytes));
    LP_TRY(put_part(page, "files", lp_scene_write_files(plan->scene, folder, &bytes, error), &bytes));
    LP_TRY(put_part(page, "lumen", lp_world_lumen(bake, &bytes, error), &bytes));
    return put_part(page, "svg", lp_plan_svg(plan, &(lp_drawing){ 0 }, &bytes, error), &bytes);
}

lp_status lp_viewer_html(lp_plan *plan, const lp_world *bake, const char *name, const char *path, lp_bytes *out,
                         lp_error *error)
{
    lp_arena arena = lp_arena_on(&plan->allocator);
    lp_text page =
        start_page(plan->scene->settings->title ? plan->scene->settings->title : name, &plan->allocator);
    const lp_status status = put_building(&page, plan, bake, path, &arena, error);
    lp_arena_clear(&arena);
    return end_page(&page, status, out, error);
}

static lp_status put_map(lp_text *page, lp_world_files *files, lp_error *error)
{
    lp_bytes png = { 0 };
    LP_TRY(lp_viewer_check(error));
    LP_TRY(put_part(page, "png",
                    lp_world_png(files->world, &(lp_probing){ LP_PROBE_SMOOTH, .reach = LP_UNSET },
                                 &(lp_floor_map){ 800, 800, LP_UNSET, 0 }, &png, error),
                    &png));
    LP_TRY(put_part(page, files->baked ? "lumen" : "bsp", LP_OK, &files->bytes));
    return put_part(page, "lit", LP_OK, &files->lit);
}

lp_status lp_world_viewer_html(const char *path, const lp_load_options *options, lp_bytes *out, lp_error *error)
{
    const lp_load_options o = options ? *options : (lp_load_options){ 0 };
    lp_world_files files;
    lp_text page = start_page(lp_base_name(path), &o.allocator);
    lp_status status = lp_world_files_open(&files, path, &o, error);
    if (status == LP_OK) status = put_map(&page, &files, error);
    lp_world_files_close(&files);
    return end_page(&page, status, out, error);
}
