// Writes a small map: level squares, one over another, each on a node of its own.
#ifndef TESTS_BSP_FILE_H
#define TESTS_BSP_FILE_H

#include "support/support.h"

typedef enum map_kind { BSP29, BSP30, BSP_2PSB, BSP2, IBSP38, MAP_KINDS } map_kind;
typedef enum covering { STONE, SKY, WATER } covering;

// It runs from -32 to 32 each way, so it has 5 by 5 luxels. In a layer, luxel (i, j) is 10 i + j + 100 layer; in a
// map with colour that is its red, and its green and blue are 1 and 2 more.
typedef struct square {
    float z;
    covering covering;
    int layers, styles[2];
} square;

// Quake's numbers for its lumps, and then one of BSPX.
enum {
    ENTITIES,
    PLANES,
    TEXTURES,
    VERTICES,
    NODES = 5,
    TEXINFO,
    FACES,
    LIGHTING,
    LEAVES = 10,
    EDGES = 12,
    SURFEDGES,
    MODELS,
    EXTENSION,
    LUMPS
};

typedef struct blob {
    uint8_t bytes[4096];
    size_t size;
} blob;

typedef struct bsp_map {
    map_kind kind;
    blob lumps[LUMPS];
    const char *extension; // its name
} bsp_map;

// Low bytes first.
void put(blob *b, int size, int64_t value);
void put_floats(blob *b, int count, const float *values);

// The squares go from the top down.
void make_map(bsp_map *m, map_kind kind, const square *squares, int count, const char *entities);
blob pack_map(const bsp_map *m);
void save_blob(const char *path, const blob *b);

#endif
