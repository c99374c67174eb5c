// The containers that a plan comes in, its settings, and its spaces.
#include "base/color.h"
#include "formats/houseplan.h"
#include "formats/houseplan/reader.h"

#include <string.h>

enum { NEWEST_MODEL = 11, CELLS_IN_UNIT = 240 };

// What holds `config` and `layout`: an export's payload, a store's data, or the file itself.
static const json_t *holder_of(const json_t *root)
{
    const json_t *inner =
        lp_json_member(root, lp_json_says(root, "format", "houseplan-export") ? "payload" : "data");
    return inner ? inner : root;
}

static const json_t *config_of(const json_t *root)
{
    const json_t *holder = holder_of(root), *config = lp_json_member(holder, "config");
    return config ? config : lp_json_member(holder, "spaces") ? holder : NULL;
}

bool lp_is_houseplan(const json_t *root)
{
    return lp_json_says(root, "format", "houseplan-export") || config_of(root) ||
           lp_json_member(holder_of(root), "layout");
}

// Home Assistant keeps the plan in "houseplan.config" and the positions in "houseplan.layout". NULL if the other
// is not beside this one.
static json_t *load_other_store(lp_card *card, const lp_load_options *options, const char *path,
                                const char *this_word, const char *other_word)
{
    const char *name = path && strrchr(path, '/') ? strrchr(path, '/') : path,
               *word = name ? strstr(name, this_word) : NULL;
    char *other = word ? (char *)lp_card_join(card, path, "", "") : NULL;
    if (!other || card->arena.failed) return NULL;
    memcpy(other + (word - path), other_word, strlen(this_word));
    if (options->reading) options->reading(options->user, other);
    json_t *root;
    lp_status status = lp_json_load(other, &card->arena.allocator, &root, card->error);
    if (status == LP_OK || status == LP_IO_ERROR) return root;
    lp_error_prefix(card->error, "%s: ", other);
    card->status = status;
    return NULL;
}

static void read_settings(lp_card *card)
{
    const json_t *global = lp_json_member(card->config, "settings");
    const json_t *glow = lp_json_member(lp_json_member(global, "fill_colors"), "glow_light");
    lp_settings settings = *lp_settings_get(card->scene);
    const char *color = lp_json_text(glow, "c");
    if (color && !lp_color_parse(color, &settings.plan.glow_color))
        LP_CARD_REFUSE(card, "fill_colors.glow_light.c: \"%.40s\" is not a colour; give one like \"#ffd9a0\"",
                       color);
    settings.plan.glow_alpha = lp_card_number(card, glow, "a", settings.plan.glow_alpha);

    // The card measures from up the page to north; a heading is the other way round.
    const json_t *first = lp_json_member(json_array_get(lp_json_member(card->config, "spaces"), 0), "settings");
    const json_t *owner = lp_json_member(first, "north_deg") ? first : global;
    if (lp_json_member(owner, "north_deg"))
        settings.site.heading = fmod(360 - lp_card_number(card, owner, "north_deg", 0), 360);
    if (card->status == LP_OK) card->status = lp_settings_set(card->scene, &settings, card->error);
    if (card->status != LP_OK) lp_error_prefix(card->error, "settings: ");
}

static void read_space(lp_card *card, lp_space *none, const json_t *json, int32_t index)
{
    (void)none;
    lp_space *space = &card->spaces[index];
    double cell_cm = lp_card_number(card, json, "cell_cm", 5), aspect = lp_card_number(card, json, "aspect", 1);
    if (!(cell_cm >= 0.1 && cell_cm <= 1000))
        LP_CARD_REFUSE(card, "cell_cm: %g is out of range; give 0.1 to 1000", cell_cm);
    if (!(aspect >= 0.001 && aspect <= 1000))
        LP_CARD_REFUSE(card, "aspect: %g is out of range; give the width over the height", aspect);
    double unit = CELLS_IN_UNIT * cell_cm / 100;
    *space = (lp_space){
        .json = json, .id = lp_json_text(json, "id"), .cell = cell_cm / 100, .scale = { unit, unit / aspect }
    };

    lp_level_def level = lp_level_defaults();
    level.id = space->id;
    level.name = lp_json_text(json, "title");
    level.assumed = LP_ASSUMED_ELEVATION | LP_ASSUMED_HEIGHT;
    lp_card_add(card, LP_LEVELS, &level);
    space->level = lp_level_find(card->scene, space->id);
    void (*const parts[])(lp_card *, lp_space *) = { lp_card_read_rooms, lp_card_read_walls, lp_card_read_openings,
                                                     lp_card_read_bodies };
    for (int i = 0; i < LP_COUNT(parts) && card->status == LP_OK; i++) parts[i](card, space);
}

static void read_plan(lp_card *card)
{
    const json_t *spaces = lp_json_member(card->config, "spaces");
    if (!json_is_array(spaces))
        LP_CARD_REFUSE(card, "%s",
                       card->layout && !card->config
                           ? "it holds positions but no plan; put \"houseplan.config\" beside it"
                           : "config.spaces: it is missing or not a list; export the plan again");
    if (card->layout && !json_is_object(card->layout))
        LP_CARD_REFUSE(card, "layout: it is not an object; export the plan again");
    card->model =
        lp_card_number(card, card->root, "model_version", lp_card_number(card, card->config, "model_version", 0));
    if (card->status != LP_OK) return;
    if (card->model > NEWEST_MODEL)
        lp_tell(card->notices, LP_NOTICE_WARNING,
                "the plan's model is %g, and the newest known is %d; check the picture", card->model,
                NEWEST_MODEL);
    card->space_count = (int32_t)json_array_size(spaces);
    card->spaces = LP_NEW(&card->arena, lp_space, card->space_count);
    read_settings(card);
    lp_card_each(card, NULL, card->config, "spaces", read_space);
    if (card->status == LP_OK) lp_card_read_lamps(card);
}

lp_status lp_houseplan_import(json_t *root, const char *path, const lp_load_options *options, lp_scene **out,
                              lp_error *error)
{
    lp_card card = { .arena = lp_arena_on(&options->allocator),
                     .notices = &options->notices,
                     .error = error,
                     .root = root,
                     .config = config_of(root),
                     .layout = lp_json_member(holder_of(root), "layout") };
    *out = NULL;
    if (lp_scene_create(&options->allocator, &card.scene) != LP_OK) return LP_OUT_OF_MEMORY(error);
    json_t *other = NULL;
    if (!card.config != !card.layout && !lp_json_says(root, "format", "houseplan-export")) {
        other = load_other_store(&card, options, path, card.config ? "config" : "layout",
                                 card.config ? "layout" : "config");
        if (card.config)
            card.layout = lp_json_member(holder_of(other), "layout");
        else
            card.config = config_of(other);
    }
    if (card.status == LP_OK) read_plan(&card);
    if (card.status == LP_OK && card.arena.failed) card.status = LP_OUT_OF_MEMORY(error);
    json_decref(other);
    lp_arena_clear(&card.arena);
    if (card.status == LP_OK)
        *out = card.scene;
    else
        lp_scene_destroy(card.scene);
    return card.status;
}
