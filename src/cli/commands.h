// Each takes the opened building, and returns an exit status.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/building.h"

int run_plan(building *b);
int run_lux(building *b);
int run_convert(building *b);
int run_check(building *b);

#endif
