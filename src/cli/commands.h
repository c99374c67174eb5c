// Each takes the opened building, and returns an exit status.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/building.h"

int run_plan(building *b);
int run_lux(building *b);
int run_sun(building *b);
int run_year(building *b);
int run_render(building *b);
int run_bake(building *b);
int run_view(building *b);
int run_probe(building *b); // which opens its world itself
int run_convert(building *b);
int run_check(building *b);

// It opens the building that the parts name.
int run_merge(const options *o);

// NULL if there is none of that name.
const command *find_command(const char *name);

#endif
