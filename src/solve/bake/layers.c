// A layer for each lamp, or for those of a group that are in the same state; and the names that switch them.
#include "base/status.h"
#include "scene/fitting.h"
#include "scene/outdoors.h"
#include "solve/bake/baker.h"

enum { MOST_LAYERS = 4096 };

// Lamps that are a group only for having one name, as all the pendants of a home are, stay apart up to this many.
// So do those of any group, where they are to be edited live.
enum { FEW_LAMPS = 32 };

uint32_t lp_bake_name(lp_world *world, const char *name)
{
    lp_baked *bake = world->bake;
    if (bake->text.count == 0) LP_PUSH(&world->arena, &bake->text, 0);
    const int32_t start = bake->text.count, size = name ? (int32_t)strlen(name) + 1 : 1;
    if (size == 1 || !LP_RESERVE(&world->arena, &bake->text, size)) return 0;
    memcpy(bake->text.items + start, name, (size_t)size);
    bake->text.count += size;
    return (uint32_t)start;
}

typedef struct crew {
    const lp_light_def *first;
    const char *letters;
    lp_layer_record state;
    int32_t members;
    bool one_entity;
} crew;

typedef LP_ARRAY(crew) crews;

static bool same_text(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

static int32_t join(lp_baker *b, crews *all, const lp_light_def *light, lp_roll *odd_styles)
{
    const lp_scene *scene = b->job.scene;
    const char *letters = lp_style_letters(light->style);
    const bool on = lp_light_is_lit(scene, light);
    const crew own = { light,
                       letters ? letters : "",
                       { .flags = on ? LP_LAYER_ON : 0,
                         .brightness = (float)(on ? lp_light_level(scene, light) : light->brightness) },
                       1,
                       true };
    if (!letters) lp_roll_add(odd_styles, light->id);
    const bool by_name =
        (b->live || same_text(light->group, light->name)) && scene->stores[LP_LIGHTS].count <= FEW_LAMPS;
    for (int32_t i = 0; light->group && !by_name && i < all->count; i++) {
        crew *c = &all->items[i];
        if (!same_text(c->first->group, light->group) || c->state.flags != own.state.flags ||
            c->state.brightness != own.state.brightness || !same_text(c->letters, own.letters) ||
            (b->live &&
             (lp_light_color(c->first) != lp_light_color(light) || c->first->at_dusk != light->at_dusk)))
            continue;
        c->members++;
        c->one_entity &= same_text(c->first->entity, light->entity);
        return i;
    }
    LP_PUSH(&b->job.arena, all, own);
    return all->count - 1;
}

static void add_switch(lp_world *w, const char *name)
{
    if (name)
        LP_PUSH(&w->arena, &w->bake->switches,
                (lp_switch_record){ lp_bake_name(w, name), (uint32_t)w->bake->layers.count });
}

// A name is a switch only if it means all of the layer. A live bake has instead one for each lamp, in order.
static void add_layer(lp_world *w, const crew *c, bool switched)
{
    lp_layer_record layer = c->state;
    layer.name = lp_bake_name(w, c->members > 1 ? c->first->group : c->first->id);
    layer.letters = lp_bake_name(w, c->letters);
    const char *const names[] = { c->members > 1 ? NULL : c->first->id, c->first->group,
                                  c->one_entity && !same_text(c->first->entity, c->first->id) ? c->first->entity
                                                                                              : NULL };
    for (int i = 0; i < LP_COUNT(names) && switched; i++) add_switch(w, names[i]);
    LP_PUSH(&w->arena, &w->bake->layers, layer);
}

lp_status lp_list_layers(lp_baker *b, const lp_moment *days, int day_count, lp_error *error)
{
    lp_world *w = b->world;
    crews all = { 0 };
    lp_roll odd_styles = { 0 };
    int32_t next = 0;
    LP_EACH_ITEM (const lp_light_def, light, b->job.scene, LP_LIGHTS) {
        const int32_t layer = join(b, &all, light, &odd_styles);
        if (all.count > MOST_LAYERS)
            return LP_REFUSE(error,
                             "lights: they would make over %d layers; give those that switch together a \"group\"",
                             MOST_LAYERS);
        if (b->live && layer >= 0)
            LP_PUSH(&w->arena, &w->bake->switches,
                    (lp_switch_record){ lp_bake_name(w, light->id), (uint32_t)layer });
        for (lp_lamp *lamps = b->job.sources.lamps.items;
             next < b->job.sources.lamps.count && lamps[next].light == light; next++)
            lamps[next].layer = layer;
    }
    lp_bake_name(w, NULL);
    LP_EACH (const crew, c, all) add_layer(w, c, !b->live);
    for (const lp_moment *day = days; day < days + day_count; day++) {
        add_switch(w, "daylight");
        LP_PUSH(&w->arena, &w->bake->layers,
                (lp_layer_record){
                    lp_bake_name(w, "daylight"), 0, (day == days ? LP_LAYER_ON : 0) | LP_LAYER_DAYLIGHT, 1,
                    lp_narrow(day->outdoors.sky.sun), (float)lp_sky_global_lux(&day->outdoors.sky) });
    }
    LP_EACH (lp_layer_record, layer, w->bake->layers) layer->flags |= b->live ? LP_LAYER_LIVE : 0;
    LP_EACH (lp_lamp, lamp, b->job.sources.lamps)
        if (b->live) lamp->emitter.lumens = lp_rgb_scale((lp_rgb){ 1, 1, 1 }, lp_luminance(lamp->emitter.lumens));
    if (!b->live && b->job.scene->stores[LP_BALLS].count > 0)
        lp_tell(&b->job.options->notices, LP_NOTICE_SKIPPED, "the light of the balls, which move");
    if (odd_styles.count)
        lp_tell(&b->job.options->notices, LP_NOTICE_SKIPPED,
                "styles that are neither small letters nor a number from 0 to 11: %s", lp_roll_text(&odd_styles));
    return b->job.arena.failed || w->arena.failed ? LP_OUT_OF_MEMORY(error) : LP_OK;
}
