// All of lumenplan. A program that links only lumenplan::core leaves out the last three.
#ifndef LUMENPLAN_H
#define LUMENPLAN_H

#include "lumenplan/atlas.h"
#include "lumenplan/bake.h"
#include "lumenplan/document.h"
#include "lumenplan/drawing.h"
#include "lumenplan/picture.h"
#include "lumenplan/plan.h"
#include "lumenplan/scene.h"
#include "lumenplan/sky.h"
#include "lumenplan/states.h"
#include "lumenplan/world.h"

#include "lumenplan/files.h"
#include "lumenplan/live.h"
#include "lumenplan/lux.h"
#include "lumenplan/year.h"

#endif
