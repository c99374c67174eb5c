#include "cli/layer_files.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { LONGEST_NAME = 200 };

int make_layers_folder(const options *o)
{
    struct stat facts;
    if (o->layers && mkdir(o->layers, 0777) != 0 &&
        !(errno == EEXIST && stat(o->layers, &facts) == 0 && S_ISDIR(facts.st_mode)))
        return bad_input(
            "--layers: cannot make the folder \"%s\"; check that its own folder exists and is writable",
            o->layers);
    return EXIT_DONE;
}

// A lamp's file is named by its id, with "_" for what a file's name cannot have, and a number if that name is
// taken in either case.
const char *name_layer(lines *names, const char *id)
{
    char name[LONGEST_NAME + 1], numbered[LONGEST_NAME + 16];
    (void)snprintf(name, sizeof name, "%s", id);
    for (char *c = name; *c; c++)
        if ((unsigned char)*c < ' ' || strchr("/\\:*?\"<>|", *c) || (c == name && *c == '.') ||
            (strlen(id) > LONGEST_NAME && *c & 0x80))
            *c = '_';
    memcpy(numbered, name, sizeof name);
    for (int i = 0, number = 1; i < names->count; i++) {
        if (strcasecmp(names->items[i], numbered) != 0) continue;
        (void)snprintf(numbered, sizeof numbered, "%s-%d", name, ++number);
        i = -1;
    }
    add_line(names, "%s", numbered);
    return names->items[names->count - 1];
}
