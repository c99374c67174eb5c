#include "lumenplan/states.h"

#include "base/status.h"
#include "base/text.h"
#include "base/vec.h"
#include "scene/scene.h"

// A door moves in steps, so that a cover that reports every percent does not rebuild the plan each time.
#define STEPS 20

static bool find(const lp_states *states, const char *name, lp_state *out)
{
    return name && states->find(states->user, name, out);
}

static bool follow_light(const lp_states *states, lp_light_def *light)
{
    lp_state state;
    if (!find(states, light->id, &state) && !find(states, light->entity, &state)) {
        bool known = false, on = false;
        for (int i = 0; i < light->controlled_by.count; i++) {
            if (!find(states, light->controlled_by.names[i], &state)) continue;
            known = true;
            on |= lp_same_word(state.state, "on");
        }
        if (known) light->on = on;
        return known;
    }
    light->on = lp_same_word(state.state, "on");
    if (!light->fixed_brightness)
        light->brightness = lp_is_set(state.brightness) ? lp_clamp(state.brightness / 255, 0, 1) : 1;
    if (!light->fixed_color && (state.color != LP_NO_COLOR || lp_is_set(state.kelvin))) {
        light->color = state.color == LP_NO_COLOR ? LP_NO_COLOR : state.color & 0xffffff;
        light->kelvin = state.color == LP_NO_COLOR ? lp_clamp(state.kelvin, 1000, 40000) : LP_UNSET;
    }
    return true;
}

// How far open, or LP_UNSET if the sensor does not know.
static double openness(const lp_states *states, const char *name, bool invert)
{
    lp_state state;
    if (!find(states, name, &state) || lp_same_word(state.state, "unknown") ||
        lp_same_word(state.state, "unavailable"))
        return LP_UNSET;
    double open = lp_is_set(state.position) ? lp_clamp(state.position / 100, 0, 1)
                                            : lp_same_word(state.state, "on") || lp_same_word(state.state, "open");
    return round((invert ? 1 - open : open) * STEPS) / STEPS;
}

void lp_scene_follow(lp_scene *scene, const lp_states *states, const lp_notices *notices)
{
    lp_roll missing = { 0 };
    LP_EACH_ITEM (lp_light_def, light, scene, LP_LIGHTS)
        if (follow_light(states, light))
            light->at_dusk = false;
        else
            lp_roll_add(&missing, light->id);
    LP_EACH_ITEM (lp_opening_def, opening, scene, LP_OPENINGS) {
        double open = openness(states, opening->entity ? opening->entity : opening->id, opening->invert);
        double raised = openness(states, opening->blind.entity, opening->blind.invert);
        if (lp_is_set(open))
            opening->open = open;
        else if (opening->entity)
            lp_roll_add(&missing, opening->entity);
        if (lp_is_set(raised))
            opening->blind.closed = round((1 - raised) * STEPS) / STEPS;
        else if (opening->blind.entity)
            lp_roll_add(&missing, opening->blind.entity);
    }
    if (missing.count)
        lp_tell(notices, LP_NOTICE_ASSUMED, "the building's own setting where there is no state: %s",
                lp_roll_text(&missing));
}
