// The outdoors of the scene's moment. Its bounces are a blend of the layers whose suns are near, for each lux in
// the open.
#include "base/hash.h"
#include "lightmap/baked.h"
#include "live/live.h"

// In degrees: a layer has no part beyond this from the sun. It is half as far again as they are apart.
#define BLEND 36.0

// The lux of the house lights' even light, for each of the rig's units.
#define HOUSE_LUX 150.0F

// A room that a light has to itself is taken to have this many square metres, for the exposure.
#define ROOM_AREA 40.0

// In cd/m2: what a map's rooms are taken to have.
#define MAP_KEY 12.0

static double weight_of(const lp_layer *layer, lp_vec3 sun)
{
    const double angle = acos(lp_clamp(lp_dot3((lp_vec3){ layer->sun[0], layer->sun[1], layer->sun[2] }, sun), -1,
                                       1)) /
                         LP_DEGREE,
                 rest = lp_max(1 - angle / BLEND, 0);
    // The last term is for a sun that is near none of them, as at dusk.
    return rest * rest / (angle + 1e-3) + 1e-5 * pow(BLEND / lp_max(angle, BLEND), 8);
}

static void blend_layers(lp_live *live)
{
    const lp_world_facts *facts = lp_world_describe(live->world);
    const lp_moment *m = &live->moment;
    const double open = lp_sky_global_lux(&m->outdoors.sky),
                 of_sky = m->outdoors.sky.diffuse_horizontal_lux / (open + 1e-30);
    lp_rgb hue = lp_rgb_scale(m->sky_hue, (float)of_sky);
    lp_rgb_add(&hue, lp_rgb_scale(m->sun_hue, (float)(1 - of_sky)));
    double sum = 0, most = 0;
    for (int pass = 0; pass < 3; pass++) {
        for (int i = 0; i < facts->style_count; i++) {
            const lp_layer *layer = &facts->layers[i];
            if (!layer->daylight) continue;
            // Those that hardly count are left out, so that they need not be mixed.
            const double weight = lp_max(weight_of(layer, m->outdoors.sky.sun) - (pass > 0 ? 0.01 * most : 0), 0);
            if (pass == 0) most = lp_max(most, weight);
            if (pass == 1) sum += weight;
            if (pass < 2) continue;
            live->beam &= layer->live;
            live->styles[i] =
                layer->live
                    ? (lp_style){ (float)(LP_NORMAL_SCALE * weight / sum * open / (layer->open_lux + 1e-30)),
                                  hue.r, hue.g, hue.b }
                    : (lp_style){ live->daylight ? LP_NORMAL_SCALE : 0, 1, 1, 1 };
        }
    }
}

// Only a building with no lamps has them.
static lp_status find_house_lights(lp_live *live, lp_error *error)
{
    lp_lighting rig = { .ambient.color = 0xffffff, .hemisphere = { 0xffffff, 0xffffff, 0 } };
    const bool wanted = live->scene->stores[LP_LIGHTS].count == 0 && (!live->world || live->world->bake);
    const double level = !wanted                                  ? 0
                         : !lp_moment_has_daylight(&live->moment) ? 1
                         : live->moment.outdoors.has_sun          ? live->moment.outdoors.house_level
                                                                  : 0;
    LP_TRY(lp_lighting_add_house_lights(&rig, level, error));
    live->house[0] = lp_rgb_scale(lp_color_linear(rig.ambient.color), HOUSE_LUX * (float)rig.ambient.intensity);
    live->house[1] =
        lp_rgb_scale(lp_color_linear(rig.hemisphere.sky), HOUSE_LUX * (float)rig.hemisphere.intensity);
    live->house[2] =
        lp_rgb_scale(lp_color_linear(rig.hemisphere.ground), 0.5F * HOUSE_LUX * (float)rig.hemisphere.intensity);
    return LP_OK;
}

// A lamp counts by its layer even while it is live, and by its level without its flicker; so neither changes the
// exposure.
static void meter(lp_live *live)
{
    const int count = live->world && live->world->bake ? live->world->facts.style_count : 0;
    uint64_t state = 1;
    for (int i = 0; i < count; i++) {
        const lp_live_layer *layer = &live->layers[i];
        lp_style *style = &live->metered_styles[i];
        *style = layer->members > 0
                     ? (lp_style){ LP_NORMAL_SCALE, layer->steady.r, layer->steady.g, layer->steady.b }
                     : live->styles[i];
        state = lp_hash_number(lp_hash_number(state, style->scale * (style->r + 2.0 * style->g)), style->b);
    }
    if (state != live->metered && count > 0)
        live->baked_light = lp_bake_usual_light(live->world, (lp_styles){ live->metered_styles, count });
    live->metered = state;
    lp_rgb light = live->baked_light;
    double lumens = 0;
    LP_EACH_ITEM (const lp_light_def, def, live->scene, LP_LIGHTS)
        if (live->lamps.items[def_slot].layer < 0)
            lumens = lp_max(lumens, lp_light_level(live->scene, def) * lp_light_lumens(live->scene, def));
    lp_rgb_add(&light, live->house[0]);
    lp_rgb_add(&light, lp_rgb_scale(live->house[1], 0.5F));
    live->metering = (lp_metering){ live->world && !live->world->bake
                                        ? MAP_KEY
                                        : lp_max(lp_luminance(light), lumens / ROOM_AREA) * 0.33 / LP_PI,
                                    light };
}

lp_status lp_live_sync_daylight(lp_live *live, lp_error *error)
{
    lp_moment *m = &live->moment;
    const bool map = live->world && !live->world->bake;
    LP_TRY(lp_moment_by_day(m, live->scene, LP_UNSET, error));
    if (!live->daylight || map) m->outdoors.sky = (lp_sky){ .sun = m->outdoors.sky.sun };
    // The camera pulls back to 1.8 spans, and the haze must stay beyond the building even from there.
    const lp_vec3 size = lp_sub3(live->bounds.max, live->bounds.min);
    const double scale = lp_max(lp_max(size.x, size.z) / 54, 1);
    m->outdoors.lighting.fog.near_distance *= scale;
    m->outdoors.lighting.fog.far_distance *= scale;
    const lp_sky *sky = &m->outdoors.sky;
    live->sky =
        lp_hash_number(lp_hash_number(lp_hash_number(lp_hash_number(1, sky->sun.x), sky->sun.y), sky->sun.z),
                       lp_sky_global_lux(sky));
    live->beam = sky->direct_normal_lux > 0;
    if (live->world && !map) blend_layers(live);
    LP_TRY(find_house_lights(live, error));
    meter(live);
    return LP_OK;
}
