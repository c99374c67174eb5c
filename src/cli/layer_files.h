// The folder of --layers.
#ifndef CLI_LAYER_FILES_H
#define CLI_LAYER_FILES_H

#include "cli/options.h"

// Makes it, if it is asked for. Returns an exit status.
int make_layers_folder(const options *o);

// Adds the name of a layer's file, without its ending, and returns it.
const char *name_layer(lines *names, const char *id);

#endif
