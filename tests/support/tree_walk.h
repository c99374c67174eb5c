// The games' plain recursive walk down a map's tree, with a reader of its own that trusts the file.
#ifndef TESTS_TREE_WALK_H
#define TESTS_TREE_WALK_H

#include "lumenplan/world.h"

enum { MAP_COUNT = 11 };
extern const char *const map_names[MAP_COUNT];

typedef struct tree tree;

// It takes the lighting lump's own samples.
tree *open_tree(const char *path);
void close_tree(tree *t);

typedef struct walked {
    int face; // or -1
    float rgb[3];
} walked;

// `scales` is by style.
walked walk_down(const tree *t, lp_vec3 point, double reach, const float scales[256]);

// A point in the box of an open leaf, given three fractions and a number to choose the leaf by.
lp_vec3 open_place(const tree *t, uint32_t choice, lp_vec3 fractions);

#endif
