// The values that stand in for what an input leaves out.
#ifndef LP_SCENE_ASSUME_H
#define LP_SCENE_ASSUME_H

#include "scene/scene.h"

// Gives each field that is marked as assumed its stand-in. `slot` is the item's, or -1 if it is yet to be added.
void lp_assume(const lp_scene *scene, lp_kind kind, int32_t slot, void *def);

// Does so for every item of a kind. Stand-ins follow other values: a level sits on the one before it, and a lamp
// hangs from its ceiling.
void lp_assume_all(lp_scene *scene, lp_kind kind);

// NULL if the kind has nothing that can be assumed.
unsigned *lp_def_assumed(lp_kind kind, void *def);

#endif
