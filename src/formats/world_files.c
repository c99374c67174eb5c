#include "formats/world_files.h"

#include "base/text.h"
#include "formats/file.h"

#include <string.h>
#include <unistd.h>

enum { LARGEST_WORLD = 1 << 30 };

// NULL if there is none.
static const char *find_lit(const char *path, lp_arena *arena)
{
    const char *dot = strrchr(lp_base_name(path), '.');
    size_t stem = dot ? (size_t)(dot - path) : strlen(path);
    char *name = LP_NEW(arena, char, stem + sizeof ".lit");
    for (int upper = 0; name && upper < 2; upper++) {
        memcpy(name, path, stem);
        memcpy(name + stem, upper ? ".LIT" : ".lit", sizeof ".lit");
        if (access(name, F_OK) == 0) return name;
    }
    return NULL;
}

static lp_status read_whole(const char *path, const lp_load_options *o, lp_bytes *out, lp_error *error)
{
    if (o->reading) o->reading(o->user, path);
    lp_status status = lp_file_read_up_to(path, LARGEST_WORLD, &o->allocator, out, error);
    if (status != LP_OK) lp_error_prefix(error, "%s: ", path);
    return status;
}

lp_status lp_world_files_open(lp_world_files *files, const char *path, const lp_load_options *o, lp_error *error)
{
    lp_arena arena = lp_arena_on(&o->allocator);
    *files = (lp_world_files){ .baked = lp_has_ending(path, ".lumen") };
    const char *lit_path = files->baked ? NULL : find_lit(path, &arena);
    lp_status status = arena.failed ? LP_OUT_OF_MEMORY(error) : read_whole(path, o, &files->bytes, error);
    if (status == LP_OK && lit_path) status = read_whole(lit_path, o, &files->lit, error);
    lp_arena_clear(&arena);
    LP_TRY(status);
    const lp_bsp_files map = { files->bytes.data, files->lit.data, files->bytes.size, files->lit.size };
    status = files->baked ? lp_world_from_lumen(map.bsp, map.bsp_size, &o->allocator, &files->world, error)
                          : lp_world_from_bsp(&map, &o->allocator, &o->notices, &files->world, error);
    if (status != LP_OK) lp_error_prefix(error, "%s: ", path);
    return status;
}

void lp_world_files_close(lp_world_files *files)
{
    lp_bytes_free(&files->bytes);
    lp_bytes_free(&files->lit);
    lp_world_destroy(files->world);
}

lp_status lp_world_load(const char *path, const lp_load_options *options, lp_world **out, lp_error *error)
{
    lp_world_files files;
    const lp_status status = lp_world_files_open(&files, path, options ? options : &(lp_load_options){ 0 }, error);
    *out = files.world;
    files.world = NULL;
    lp_world_files_close(&files);
    return status;
}
