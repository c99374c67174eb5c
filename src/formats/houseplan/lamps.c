// Only Home Assistant knows which devices are lamps. A device is taken for one if the plan says so, binds it to a
// light, or gives it a glow; the others are listed.
#include "base/color.h"
#include "formats/houseplan/reader.h"
#include "scene/fitting.h"

#include <stdio.h>
#include <string.h>

static const char *after(const char *text, const char *prefix)
{
    return text && strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static const char *entity_of(const char *id, const json_t *marker)
{
    const char *bound = after(lp_json_text(marker, "binding"), "entity:");
    return lp_json_text(marker, "light_entity") ? lp_json_text(marker, "light_entity")
           : bound                              ? bound
                                                : after(id, "lg_");
}

static bool is_lamp(const char *id, const json_t *marker)
{
    const json_t *declared = lp_json_member(marker, "is_light");
    if (declared) return json_is_true(declared);
    return after(entity_of(id, marker), "light.") || lp_json_member(marker, "glow_radius_cm") ||
           lp_json_member(marker, "glow_color");
}

// A position counts only in the device's own space. One with no space is from the card's first versions.
static const lp_space *space_of(const lp_card *card, const json_t *marker, const json_t *position)
{
    const char *own = lp_json_text(marker, "space"), *placed = lp_json_text(position, "s");
    if (!position || (own && placed && strcmp(own, placed) != 0)) return NULL;
    if (!own && !placed) return card->space_count == 1 ? card->spaces : NULL;
    lp_level_id level = lp_level_find(card->scene, placed ? placed : own);
    return level.generation ? &card->spaces[level.slot] : NULL;
}

static void read_glow(lp_card *card, const json_t *marker, lp_light_def *light)
{
    double usual = light->kind == LP_STRIP
                       ? 30
                       : lp_card_number(card, lp_json_member(card->config, "settings"), "glow_radius_cm", 300);
    light->glow_radius = lp_card_number(card, marker, "glow_radius_cm", usual) / 100;
    const json_t *glow = lp_json_member(marker, "glow_color");
    light->fixed_color = lp_json_text(glow, "c") != NULL;
    if (light->fixed_color && !lp_color_parse(lp_json_text(glow, "c"), &light->color))
        LP_CARD_REFUSE(card, "glow_color.c: it is not a colour; give one like \"#ffd9a0\"");
    light->fixed_brightness = lp_json_member(glow, "bri") != NULL;
    light->brightness = lp_card_number(card, glow, "bri", 1);
}

// `entry` is the index of the space, and the strip. Several strips of one marker are numbered from the second.
static void add_strip(lp_card *card, lp_light_def light, const json_t *marker, const json_t *entry, size_t index)
{
    const lp_space *space = &card->spaces[json_integer_value(json_array_get(entry, 0))];
    const json_t *list = lp_json_member(json_array_get(entry, 1), "points");
    lp_vec3 *points = LP_NEW(&card->arena, lp_vec3, json_array_size(list));
    if (!points) return;
    for (size_t i = 0; i < json_array_size(list); i++) {
        lp_vec2 p = lp_card_tidy(lp_card_point(card, space, json_array_get(list, i), "led_strips: points"));
        points[i] = (lp_vec3){ p.x, LP_UNSET, p.z };
    }
    light.kind = LP_STRIP;
    light.level = space->level;
    light.points = (lp_polyline){ points, (int)json_array_size(list) };
    lp_vec2 middle = lp_card_tidy(lp_on_plan(lp_strip_middle(&light)));
    light.position = (lp_vec3){ middle.x, 0, middle.z };
    char number[24];
    const char *first = light.id;
    if (index > 0 && snprintf(number, sizeof number, "%zu", index + 1) > 0) {
        light.id = lp_card_join(card, first, "-", number);
        light.controlled_by = (lp_names){ &first, 1 };
    }
    read_glow(card, marker, &light);
    if (lp_strip_length(&light) > 0)
        lp_card_add(card, LP_LIGHTS, &light);
    else
        lp_roll_add(&card->idle_strips, light.id);
}

// `marker` is NULL for a device that the plan has no entry for. A strip takes the place of its marker's round
// pool.
static void read_device(lp_card *card, const char *id, const json_t *marker)
{
    if (json_is_true(lp_json_member(marker, "removed")) || json_is_false(lp_json_member(marker, "is_light")))
        return;
    const json_t *position = lp_json_member(card->layout, id), *strips = json_object_get(card->strips, id);
    const lp_space *space = space_of(card, marker, position);
    if (!is_lamp(id, marker) && !strips) {
        if (space) lp_roll_add(&card->others, id);
        return;
    }
    bool hidden = json_is_true(lp_json_member(marker, "hidden"));
    if (hidden || (!space && !strips)) {
        lp_roll_add(hidden ? &card->hidden : &card->unplaced, id);
        return;
    }
    lp_light_def light = lp_light_defaults();
    light.id = id;
    light.name = lp_json_text(marker, "name") ? lp_json_text(marker, "name") : lp_json_text(marker, "label");
    light.entity = entity_of(id, marker);
    light.assumed = LP_ASSUMED_HEIGHT | LP_ASSUMED_LUMENS;
    for (size_t i = 0; i < json_array_size(strips); i++)
        add_strip(card, light, marker, json_array_get(strips, i), i);
    if (strips) return;
    lp_vec2 at =
        lp_card_tidy(lp_scale(lp_card_xy(card, space, position), lp_json_text(position, "s") ? 1 : 0.001));
    light.level = space->level;
    light.position = (lp_vec3){ at.x, 0, at.z };
    read_glow(card, marker, &light);
    lp_card_add(card, LP_LIGHTS, &light);
}

static void read_marker(lp_card *card, lp_space *none, const json_t *marker, int32_t index)
{
    (void)none;
    (void)index;
    const char *id = lp_json_text(marker, "id");
    if (!id) {
        LP_CARD_REFUSE(card, "id: it is missing; export the plan again");
        return;
    }
    card->arena.failed |= json_object_set_new(card->devices, id, json_null()) != 0;
    read_device(card, id, marker);
}

// A lamp with no entity follows the markers that switch it. Their states go by their ids or by their entities.
static void read_controls(lp_card *card, lp_space *none, const json_t *marker, int32_t index)
{
    (void)none;
    (void)index;
    const json_t *controls = lp_json_member(marker, "controls");
    for (size_t i = 0; i < json_array_size(controls) && card->status == LP_OK; i++) {
        lp_light_id id =
            lp_light_find(card->scene, after(json_string_value(json_array_get(controls, i)), "marker:"));
        if (!id.generation || lp_light_get(card->scene, id)->entity) continue;
        lp_light_def light = *lp_light_get(card->scene, id);
        const char **names = LP_NEW(&card->arena, const char *, light.controlled_by.count + 2);
        if (!names) return;
        int count = 0;
        for (; count < light.controlled_by.count; count++) names[count] = light.controlled_by.names[count];
        names[count++] = lp_json_text(marker, "id");
        names[count] = entity_of(names[count - 1], marker);
        light.controlled_by = (lp_names){ names, count + (names[count] != NULL) };
        card->status = lp_light_set(card->scene, id, &light, card->error);
        lp_arena_release(&card->arena, names);
    }
}

// An export says what some of the devices with no marker are bound to.
static void read_placement(lp_card *card, lp_space *none, const json_t *entry, int32_t index)
{
    (void)none;
    (void)index;
    const char *id = lp_json_text(entry, "layout_id");
    if (id && !json_object_get(card->devices, id))
        card->arena.failed |= json_object_set(card->devices, id, (json_t *)entry) != 0;
}

static void read_strip(lp_card *card, lp_space *space, const json_t *strip, int32_t index)
{
    (void)index;
    const char *marker = lp_json_text(strip, "marker"), *id = lp_json_text(strip, "id");
    if (!marker || json_is_false(lp_json_member(strip, "active"))) {
        lp_roll_add(&card->idle_strips, id ? id : "one with no id");
        return;
    }
    if (!json_object_get(card->strips, marker))
        card->arena.failed |= json_object_set_new(card->strips, marker, json_array()) != 0;
    card->arena.failed |= json_array_append_new(json_object_get(card->strips, marker),
                                                json_pack("[iO]", (int)(space - card->spaces), strip)) != 0;
}

static void tell_of(const lp_card *card, lp_roll *roll, const char *what)
{
    if (roll->count && card->status == LP_OK)
        lp_tell(card->notices, LP_NOTICE_SKIPPED, "%s: %s", what, lp_roll_text(roll));
}

void lp_card_read_lamps(lp_card *card)
{
    card->devices = json_object();
    card->strips = json_object();
    card->arena.failed |= !card->devices || !card->strips;
    for (int32_t i = 0; i < card->space_count; i++)
        lp_card_each(card, &card->spaces[i], card->spaces[i].json, "led_strips", read_strip);
    lp_card_each(card, NULL, card->config, "markers", read_marker);
    lp_card_each(card, NULL, card->root, "placement_manifest", read_placement);
    const char *id;
    json_t *position;
    json_object_foreach ((json_t *)card->layout, id, position) {
        const json_t *known = json_object_get(card->devices, id);
        if (card->status != LP_OK || json_is_null(known) || after(id, "rl_")) continue;
        read_device(card, id, known);
        if (card->status != LP_OK) lp_error_prefix(card->error, "layout: \"%.80s\": ", id);
    }
    json_t *strips;
    json_object_foreach (card->strips, id, strips)
        if (!json_is_null(json_object_get(card->devices, id)) && !lp_json_member(card->layout, id))
            read_device(card, id, json_object_get(card->devices, id));
    lp_card_each(card, NULL, card->config, "markers", read_controls);
    json_decref(card->devices);
    json_decref(card->strips);

    if (!card->layout && card->status == LP_OK)
        lp_tell(card->notices, LP_NOTICE_WARNING,
                "the file has no positions, so no lamps; use an export, or put \"houseplan.layout\" beside "
                "\"houseplan.config\"");
    tell_of(card, &card->idle_strips, "LED strips that are not active, or have no device or no length");
    tell_of(card, &card->hidden, "hidden lamps");
    tell_of(card, &card->unplaced, "lamps with no position in the file (drag them in the card to give them one)");
    tell_of(card, &card->others,
            "devices not known to be lamps (mark them as lights in the card to include them)");
}
