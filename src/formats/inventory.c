// What a scene holds, as JSON.
#include "formats/json.h"
#include "lumenplan/files.h"
#include "scene/scene.h"

static void put_level_inventory(lp_text *text, const lp_scene *scene, const lp_level_def *level,
                                const lp_contents *contents)
{
    lp_text_put(text, "\n    {\"id\": %j, \"elevation\": %r, \"height\": %r", level->id, level->elevation,
                level->height);
    for (lp_kind kind = LP_ZONES; kind <= LP_BODIES; kind++)
        lp_text_put(text, ", \"%s_count\": %d", lp_schemas[kind].noun, contents->of[kind].count);
    lp_text_put(text, ", \"rooms\": [");
    for (int32_t i = 0; i < contents->of[LP_ROOMS].count; i++) {
        const lp_room_def *room = lp_slot_def(scene, LP_ROOMS, contents->of[LP_ROOMS].items[i]);
        lp_text_put(text, "%s\n      {\"id\": %j, \"outline_area\": %9}", i ? "," : "", room->id,
                    lp_room_outline_area(room));
    }
    lp_text_put(text, "\n    ]}");
}

static void put_profile(lp_text *text, const void *def)
{
    const lp_profile_def *p = def;
    lp_profile_figures figures = lp_profile_measure(p);
    lp_text_put(text, "{\"id\": %j", lp_base_name(p->id));
    if (p->name) lp_text_put(text, ", \"name\": %j", p->name);
    if (p->maker) lp_text_put(text, ", \"maker\": %j", p->maker);
    lp_text_put(text, lp_is_set(p->watts) ? ", \"flux\": %6, \"watts\": %r" : ", \"flux\": %6, \"watts\": null",
                p->flux, p->watts);
    lp_text_put(text, ", \"peak_candela\": %6, \"beam_angle\": %2, \"beam_angle_c90\": %2, \"downward\": %4",
                figures.peak, figures.beam_angle[0], figures.beam_angle[1], figures.downward);
    lp_text_put(text, ", \"opening\": {\"length\": %6, \"width\": %6, \"height\": %6, \"round\": %s}}", p->length,
                p->width, p->height, p->round ? "true" : "false");
}

static void put_mesh(lp_text *text, const void *def)
{
    lp_mesh_figures f = lp_mesh_measure(def);
    lp_text_put(text, "{\"id\": %j, \"triangles\": %d, \"min\": [%6, %6, %6], \"max\": [%6, %6, %6]}",
                lp_def_id(def), f.triangles, f.min.x, f.min.y, f.min.z, f.max.x, f.max.y, f.max.z);
}

static void put_list(lp_text *text, const lp_scene *scene, lp_kind kind,
                     void (*put)(lp_text *text, const void *def))
{
    const char *comma = "";
    lp_text_put(text, ",\n  %j: [", lp_schemas[kind].list);
    LP_EACH_ITEM (const void, def, scene, kind) {
        lp_text_put(text, "%s\n    ", comma);
        put(text, def);
        comma = ",";
    }
    lp_text_put(text, *comma ? "\n  ]" : "]");
}

lp_status lp_inventory_json(const lp_scene *scene, const lp_names notices[3], lp_bytes *out, lp_error *error)
{
    lp_arena arena = lp_arena_on(&scene->arena.allocator);
    lp_text text = lp_text_on(&arena.allocator);
    const lp_contents *contents = lp_scene_contents(scene, &arena);
    text.failed = !contents;
    const char *comma = "";
    lp_text_put(&text, "{\n  \"levels\": [");
    LP_EACH_ITEM (const lp_level_def, level, scene, LP_LEVELS) {
        lp_text_put(&text, "%s", comma);
        if (contents) put_level_inventory(&text, scene, level, &contents[level_slot]);
        comma = ",";
    }
    lp_text_put(&text, "\n  ],\n  \"lights\": [");
    comma = "";
    LP_EACH_ITEM (const lp_light_def, light, scene, LP_LIGHTS) {
        lp_text_put(&text, "%s\n    {\"id\": %j, \"lumens\": %r, \"on\": %s, \"brightness\": %6", comma, light->id,
                    lp_light_lumens(scene, light), light->on ? "true" : "false", light->brightness);
        double watts = lp_light_watts(scene, light);
        lp_text_put(&text, lp_is_set(watts) ? ", \"watts\": %6}" : "}", watts);
        comma = ",";
    }
    lp_text_put(&text, "\n  ]");
    put_list(&text, scene, LP_PROFILES, put_profile);
    put_list(&text, scene, LP_MESHES, put_mesh);
    lp_json_put_names(&text, "assumed", notices[LP_NOTICE_ASSUMED]);
    lp_json_put_names(&text, "skipped", notices[LP_NOTICE_SKIPPED]);
    lp_json_put_names(&text, "warnings", notices[LP_NOTICE_WARNING]);
    lp_text_put(&text, "\n}\n");
    lp_arena_clear(&arena);
    return lp_text_finish(&text, out, error);
}
