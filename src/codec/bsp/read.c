#include "codec/bsp/bsp.h"

static lp_status read_map(lp_bsp *b, const lp_bsp_files *files)
{
    lp_world *w = b->world;
    LP_TRY(lp_bsp_read_lumps(b, files->bsp, files->bsp_size));
    LP_TRY(lp_bsp_read_luxels(b, files->lit, files->lit_size));
    LP_TRY(lp_bsp_read_faces(b));
    LP_TRY(lp_bsp_read_tree(b));
    LP_TRY(lp_bsp_read_switches(b));
    lp_arena_release(&w->arena, b->limits.items);
    return lp_world_pack(w) && lp_columns_finish(&w->floors, &w->arena) &&
                   lp_columns_finish(&w->crossings, &w->arena)
               ? LP_OK
               : LP_OUT_OF_MEMORY(b->error);
}

lp_status lp_world_from_bsp(const lp_bsp_files *files, const lp_allocator *allocator, const lp_notices *notices,
                            lp_world **out, lp_error *error)
{
    lp_bsp b = { lp_world_create(allocator), notices, error, .faces = NULL };
    *out = NULL;
    if (!b.world) return LP_OUT_OF_MEMORY(error);
    b.scratch = lp_arena_on(&b.world->arena.allocator);
    lp_status status = read_map(&b, files);
    lp_arena_clear(&b.scratch);
    if (status == LP_OK)
        *out = b.world;
    else
        lp_world_destroy(b.world);
    return status;
}
