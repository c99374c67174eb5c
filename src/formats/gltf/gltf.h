// A bake as glTF 2.0. A glTF file that came in is edited and not made anew, so that all of it is kept.
#ifndef LP_FORMATS_GLTF_H
#define LP_FORMATS_GLTF_H

#include "formats/json.h"
#include "lightmap/baked.h"
#include "lumenplan/files.h"
#include "scene/mesh.h"

// A mesh's primitive, at one node.
typedef struct lp_gltf_part {
    json_t *primitive; // as it came in
    int32_t node, number;
    bool mirrored;
    bool readable;                          // its triangles stay put, and so can be rebuilt
    int32_t first_triangle, triangle_count; // of the file's
    int32_t first_match, match_count;
    int32_t page; // of its light; -1 if it has none
} lp_gltf_part;

typedef struct lp_gltf_triangle {
    lp_float3 corners[3]; // from the bake's origin, and anticlockwise from its front
    uint32_t vertices[3];
    int32_t part;
} lp_gltf_triangle;

// One lightmap. The first is the bake's atlas, and each of the others follows the file's own second UV set.
typedef struct lp_gltf_page {
    int32_t size[2];
    lp_uv *places; // by texel: where it is in the atlas, in texels; negative for nowhere
    bool used;
} lp_gltf_page;

typedef struct lp_gltf {
    const lp_world *world;
    const lp_scene *scene; // or NULL
    const lp_notices *notices;
    lp_error *error;
    lp_arena arena;
    lp_world_mesh mesh;
    lp_vertex *vertices;
    lp_mixer *mixer;

    json_t *root;
    lp_text binary;
    json_t *meshes, *materials; // as they came in
    LP_ARRAY(lp_gltf_part) parts;
    LP_ARRAY(lp_gltf_triangle) triangles;
    lp_keyed_list matches; // the file's triangle, and one of the bake's that lies in it; in order
    bool *matched;         // by triangle of the bake
    LP_ARRAY(lp_gltf_page) pages;
} lp_gltf;

// Reads the scene's glTF file if it has one, and lays out the pages. Close it afterward in any case.
lp_status lp_gltf_open(lp_gltf *g, const lp_world *world, const lp_scene *scene, const lp_notices *notices,
                       lp_error *error);
void lp_gltf_close(lp_gltf *g);

// Leaves `root` NULL if the file cannot be edited.
lp_status lp_gltf_read(lp_gltf *g, const lp_mesh_def *mesh);

// These are false if memory ran out.
bool lp_gltf_match(lp_gltf *g);
bool lp_gltf_lay_pages(lp_gltf *g);

// The shares of the file's triangle's corners at a place.
lp_vec3 lp_gltf_shares(const lp_gltf_triangle *triangle, lp_vec3 p);
bool lp_gltf_is_back(const lp_gltf *g, const lp_keyed *match);

// The lux of a page's texel, in the last mix.
lp_rgb lp_gltf_page_light(const lp_gltf_page *page, const lp_atlas *atlas, int32_t x, int32_t y);

// How the lightmaps are shown: each page's texture, and the lux of a texel that is white.
typedef struct lp_gltf_light {
    int32_t *textures;
    double lux;
} lp_gltf_light;

void lp_gltf_light_material(lp_gltf *g, json_t *material, const lp_gltf_light *light, int32_t page, int set,
                            const float albedo[3]);

// Gives the file's own parts their light.
void lp_gltf_rebuild(lp_gltf *g, const lp_gltf_light *light);

// An accessor, whose `bytes` are NULL if it is not all there.
typedef struct lp_gltf_column {
    const char *bytes;
    int64_t count, stride;
    int width, type;
    bool normalized;
} lp_gltf_column;

// It is valid until something is added.
lp_gltf_column lp_gltf_column_of(const lp_gltf *g, const json_t *index);
double lp_gltf_value(const lp_gltf_column *column, int64_t row, int k);

// NULL unless `index` is that of an item of the root's list.
json_t *lp_gltf_item(const lp_gltf *g, const char *list, const json_t *index);

// Each returns the index of what it adds, and takes over the reference to it. A failure shows in `arena.failed`.
int32_t lp_gltf_append(lp_gltf *g, json_t *owner, const char *list, json_t *item);
int32_t lp_gltf_add_view(lp_gltf *g, const void *bytes, size_t size, int target);
int32_t lp_gltf_add_floats(lp_gltf *g, const float *values, int32_t rows, int width, bool bounded);
int32_t lp_gltf_add_indices(lp_gltf *g, const lp_indices *indices);
void lp_gltf_set(lp_gltf *g, json_t *object, const char *key, json_t *value);

// Pads the binary data so that what comes next is aligned, and gives its size.
size_t lp_gltf_align(lp_gltf *g);

lp_status lp_gltf_pack(lp_gltf *g, lp_bytes *out);

#endif
