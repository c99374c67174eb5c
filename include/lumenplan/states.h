// Making a scene follow a home: its lamps, doors and blinds take the states that Home Assistant reports.
#ifndef LUMENPLAN_STATES_H
#define LUMENPLAN_STATES_H

#include "lumenplan/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

// A number that is not reported is LP_UNSET.
typedef struct lp_state {
    const char *state; // "on", "off", "open", "unavailable" and so on
    double brightness; // 0 to 255
    lp_color color;    // or LP_NO_COLOR
    double kelvin;
    double position; // of a cover, from 0 (shut) to 100
} lp_state;

typedef struct lp_states {
    // Looks up an entity, or a lamp's or an opening's own id. False if there is no such state.
    bool (*find)(void *user, const char *name, lp_state *out);
    void *user;
} lp_states;

// Whatever has no state stays as the scene has it, and is named in a notice if it should have had one.
void lp_scene_follow(lp_scene *scene, const lp_states *states, const lp_notices *notices);

#ifdef __cplusplus
}
#endif

#endif
