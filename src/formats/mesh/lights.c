// glTF's lights (KHR_lights_punctual), which are in candela. Those of other formats have no physical unit.
#include "base/color.h"
#include "base/text.h"
#include "formats/file.h"
#include "formats/mesh/reader.h"
#include "formats/scan.h"
#include "scene/scene.h"

#include <stdio.h>
#include <string.h>

enum { CONE_STEPS = 64, LONGEST_ID = 1300 };

// The name, or the name and a number if the scene has that or the node is one of several that share it.
static const char *fresh_id(lp_mesh_reader *r, const lp_scene *scene, lp_kind kind, const char *name, int number)
{
    char *id = LP_NEW(&r->arena, char, LONGEST_ID);
    for (; id; number++) {
        (void)snprintf(id, LONGEST_ID, number > 1 ? "%s-%d" : "%s", name, number);
        bool taken = lp_item_find(scene, kind, id).generation;
        if (kind == LP_LIGHTS)
            LP_EACH (const lp_light_def, light, r->lights) taken |= strcmp(light->id, id) == 0;
        else
            LP_EACH (const lp_profile_def, profile, r->profiles) taken |= strcmp(profile->id, id) == 0;
        if (!taken) break;
    }
    return id ? id : name;
}

// A spot is at full strength inside its inner cone, and fades as the square of a ramp in the cosine. The profile
// has a peak of 1 cd. Returns its flux.
static double give_cone(lp_mesh_reader *r, const lp_scene *scene, const struct aiLight *source,
                        lp_light_def *light)
{
    static const double one_plane = 0;
    double outer = lp_clamp(source->mAngleOuterCone, 0.001, LP_PI / 2),
           inner = lp_clamp(source->mAngleInnerCone, 1e-6, 0.999 * outer);
    double flux = 2 * LP_PI * (1 - cos(inner) + (cos(inner) - cos(outer)) / 3);
    LP_EACH (const lp_profile_def, known, r->profiles)
        if (known->gamma.values[1] == inner / LP_DEGREE &&
            fabs(known->gamma.values[CONE_STEPS + 1] - outer / LP_DEGREE) < 1e-9)
            light->profile = known->id;
    double *gamma = light->profile ? NULL : LP_NEW(&r->arena, double, 2 * (CONE_STEPS + 2));
    if (!gamma) return flux;
    double *candela = gamma + CONE_STEPS + 2;
    candela[0] = 1;
    for (int i = 0; i <= CONE_STEPS; i++) {
        double angle = inner + (outer - inner) * i / CONE_STEPS;
        gamma[i + 1] = angle / LP_DEGREE;
        candela[i + 1] = pow((cos(angle) - cos(outer)) / (cos(inner) - cos(outer)), 2);
    }
    lp_profile_def profile = lp_profile_defaults();
    profile.id = light->profile = fresh_id(r, scene, LP_PROFILES, "spot-cone", r->profiles.count + 1);
    profile.name = "glTF spot";
    profile.gamma = (lp_values){ gamma, CONE_STEPS + 2 };
    profile.planes = (lp_values){ &one_plane, 1 };
    profile.candela = (lp_values){ candela, CONE_STEPS + 2 };
    LP_PUSH(&r->arena, &r->profiles, profile);
    return flux;
}

static void add_light(lp_mesh_reader *r, const lp_scene *scene, const struct aiLight *source,
                      const lp_placement *in_file)
{
    lp_placement in_scene = lp_mesh_placement(&r->def);
    lp_rgb candela = { source->mColorDiffuse.r, source->mColorDiffuse.g, source->mColorDiffuse.b };
    const char *name = lp_decode_name(&r->arena, source->mName.data);
    lp_light_def light = lp_light_defaults();
    light.id = fresh_id(r, scene, LP_LIGHTS, name ? name : "light", 1);
    light.group = r->def.id;
    light.position = lp_place_point(&in_scene, in_file->origin);
    light.direction = lp_unit3(lp_place_direction(&in_scene, lp_place_direction(in_file, (lp_vec3){ 0, 0, -1 })));
    light.lumens = lp_luminance(candela) *
                   (source->mType == aiLightSource_SPOT ? give_cone(r, scene, source, &light) : 4 * LP_PI);
    float strongest = fmaxf(candela.r, fmaxf(candela.g, candela.b));
    if (strongest > 0) light.color = lp_color_encode(lp_rgb_scale(candela, 1 / strongest));
    LP_PUSH(&r->arena, &r->lights, light);
}

void lp_mesh_list_lights(lp_mesh_reader *r, const lp_scene *scene)
{
    bool physical = lp_has_ending(r->path, ".gltf") || lp_has_ending(r->path, ".glb");
    bool *claimed = LP_NEW(&r->arena, bool, r->nodes.count);
    lp_roll skipped = { 0 };
    for (unsigned i = 0; claimed && i < r->model->mNumLights; i++) {
        const struct aiLight *source = r->model->mLights[i];
        bool usable = physical && (source->mType == aiLightSource_POINT || source->mType == aiLightSource_SPOT),
             found = false;
        for (int32_t n = 0; usable && !found && n < r->nodes.count; n++) {
            found = !claimed[n] && strcmp(r->nodes.items[n].node->mName.data, source->mName.data) == 0;
            if (found) add_light(r, scene, source, &r->nodes.items[n].placement);
            claimed[n] |= found;
        }
        const char *name = found ? NULL : lp_decode_name(&r->arena, source->mName.data);
        if (!found) lp_roll_add(&skipped, name ? name : "one with no name");
    }
    if (skipped.count)
        lp_tell(&r->options->notices, LP_NOTICE_SKIPPED, "lights in %s that %s: %s", r->name,
                physical ? "are neither points nor spots" : "have no physical unit, unlike glTF's",
                lp_roll_text(&skipped));
}
