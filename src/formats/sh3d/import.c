#include "base/text.h"
#include "formats/sh3d/home.h"

static void tell_remarks(lp_home *h)
{
    static const struct {
        lp_notice_kind kind;
        const char *text;
    } remarks[LP_REMARK_COUNT] = {
        [LP_MERGED_LEVEL] = { LP_NOTICE_ASSUMED, "that these levels are part of the first at their elevation" },
        [LP_HIDDEN] = { LP_NOTICE_SKIPPED, "levels and pieces that the home hides" },
        [LP_NO_SIZE] = { LP_NOTICE_SKIPPED, "rooms that have no area" },
        [LP_LOWERED_LEVEL] = { LP_NOTICE_ASSUMED, "that the ceiling is a little lower than the level says, where "
                                                  "it meets the walls" },
        [LP_CLOSED_GAP] = { LP_NOTICE_ASSUMED,
                            "that these walls meet the next, though they stop under 1 cm short" },
        [LP_BENT_CEILING] = { LP_NOTICE_ASSUMED, "a flat ceiling, where the walls' tops are in no one plane" },
        [LP_FOUND_ROOM] = { LP_NOTICE_ASSUMED, "a room with a floor and a ceiling in each space that walls "
                                               "enclose, as none is drawn" },
        [LP_BAD_TEXTURE] = { LP_NOTICE_SKIPPED,
                             "textures that are not in the file or cannot be read (none is ever fetched)" },
        [LP_POSED] = { LP_NOTICE_SKIPPED, "the pose of moving parts, which stay as their model has them" },
        [LP_BAD_CUT_OUT] = { LP_NOTICE_ASSUMED, "a rectangle, for cut-outs whose shape cannot be read" },
        [LP_IN_NO_WALL] = { LP_NOTICE_WARNING, "doors and windows that go through no wall, and so are furniture" },
        [LP_NO_SOURCE] = { LP_NOTICE_ASSUMED, "a bulb at the centre of lamps that have no light source" },
        [LP_ODD_LENS] = { LP_NOTICE_ASSUMED, "an ordinary lens, for cameras that have another" },
    };
    const lp_notices *notices = &h->options->notices;
    for (int i = 0; i < LP_REMARK_COUNT; i++)
        if (h->remarks[i].count)
            lp_tell(notices, remarks[i].kind, "%s: %s", remarks[i].text, lp_roll_text(&h->remarks[i]));
    lp_tell(notices, LP_NOTICE_ASSUMED,
            "that the home's colours reflect from 2 to 80%%, and that walls with none are white");
}

static lp_status read_xml(lp_home *h)
{
    const char *entry = lp_zip_find(h->zip, "Home.xml");
    if (!entry)
        return LP_REFUSE(h->error, "it has no Home.xml, as files from before 2017 do not; open it in Sweet Home "
                                   "3D 5.3 or later and save again");
    h->folder = lp_home_print(h, "%.*s", (int)(lp_base_name(entry) - entry), entry);
    lp_bytes text;
    LP_TRY(lp_zip_read(h->zip, entry, &text, h->error));
    lp_status status = lp_xml_parse(&text, &h->arena, &h->root, h->error);
    lp_bytes_free(&text);
    if (status == LP_OK && strcmp(h->root->tag, "home") != 0)
        status = LP_REFUSE(h->error, "line %d: it starts with <%.40s>, and not <home>; save the home again",
                           h->root->line, h->root->tag);
    if (status != LP_OK) lp_error_prefix(h->error, "Home.xml, ");
    return status;
}

lp_status lp_sh3d_import(lp_zip *zip, const lp_load_options *options, lp_scene **out, lp_error *error)
{
    static void (*const stages[])(lp_home * h) = { lp_home_add_levels, lp_home_add_walls,  lp_home_close_gaps,
                                                   lp_home_add_rooms,  lp_home_add_pieces, lp_home_add_site,
                                                   lp_home_add_ground };
    lp_home h = { .zip = zip, .options = options, .error = error, .arena = lp_arena_on(&options->allocator) };
    h.status = lp_scene_create(&options->allocator, &h.scene) == LP_OK ? read_xml(&h) : LP_OUT_OF_MEMORY(error);
    for (int i = 0; i < LP_COUNT(stages) && lp_home_ok(&h); i++) stages[i](&h);
    if (h.arena.failed) h.status = LP_OUT_OF_MEMORY(error);
    if (h.status == LP_OK)
        tell_remarks(&h);
    else
        lp_scene_destroy(h.scene);
    *out = h.status == LP_OK ? h.scene : NULL;
    lp_arena_clear(&h.arena);
    return h.status;
}
