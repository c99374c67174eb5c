// What the parts of the importer share. The file is in centimetres and radians, and its y is the scene's z.
#ifndef LP_FORMATS_SH3D_HOME_H
#define LP_FORMATS_SH3D_HOME_H

#include "base/status.h"
#include "base/vec.h"
#include "formats/sh3d.h"
#include "formats/xml.h"
#include "scene/mesh.h"
#include "scene/scene.h"

// A level of the file. Those that share an elevation are one level of the scene.
typedef struct lp_home_level {
    const lp_element *element; // NULL in a home that has none
    lp_level_id id;            // all zeros if it is not to be seen
    double elevation, height;
    bool top;
} lp_home_level;

// What is told once, of all the things that it is true of.
typedef enum lp_remark {
    LP_MERGED_LEVEL,
    LP_HIDDEN,
    LP_NO_SIZE,
    LP_LOWERED_LEVEL,
    LP_CLOSED_GAP,
    LP_BENT_CEILING,
    LP_FOUND_ROOM,
    LP_BAD_TEXTURE,
    LP_POSED,
    LP_BAD_CUT_OUT,
    LP_IN_NO_WALL,
    LP_NO_SOURCE,
    LP_ODD_LENS,
    LP_REMARK_COUNT
} lp_remark;

// Something that has been made from the file, by a hash of what it was made from.
typedef struct lp_made {
    uint64_t key;
    const void *thing;
} lp_made;

typedef struct lp_home {
    lp_zip *zip;
    const char *folder; // of Home.xml in the zip
    const lp_element *root;
    const lp_load_options *options;
    lp_scene *scene;
    lp_error *error;
    lp_status status; // the first failure. Stages carry on with stand-ins, and stop when they notice.
    lp_arena arena;
    LP_ARRAY(lp_home_level) levels;
    lp_made *made; // a hash table
    int32_t made_count, made_room;
    int64_t triangles;
    lp_roll remarks[LP_REMARK_COUNT];
} lp_home;

// reader.c

static inline bool lp_home_ok(const lp_home *h)
{
    return h->status == LP_OK && !h->arena.failed;
}

// Takes the status of a call that was given `h->error`, and puts the element's place before its message.
void lp_home_check(lp_home *h, const lp_element *element, lp_status status);

// With a fallback of NAN, the attribute must be there.
double lp_home_number(lp_home *h, const lp_element *element, const char *key, double fallback);

// The same for centimetres. It gives metres, as the fallback is.
double lp_home_length(lp_home *h, const lp_element *element, const char *key, double fallback);
lp_vec2 lp_home_point(lp_home *h, const lp_element *element, const char *x, const char *y);

bool lp_home_flag(const lp_element *element, const char *key, bool fallback);

// As 0xAARRGGBB, or -1 if there is none.
int64_t lp_home_color(lp_home *h, const lp_element *element, const char *key);

// In the arena; empty if memory ran out.
const char *lp_home_print(lp_home *h, const char *format, ...) LP_PRINTF(2, 3);

// NULL if it has none.
const char *lp_home_name(lp_home *h, const lp_element *element);

// For messages: its name, or else its id or its line.
const char *lp_home_label(lp_home *h, const lp_element *element);

// `wanted`, with a number after it if the scene has an item of that kind and id.
const char *lp_home_free_id(lp_home *h, lp_kind kind, const char *wanted);

// The file's own id for an element, which it keeps from one save to the next; or else one from its name.
const char *lp_home_id(lp_home *h, const lp_element *element, lp_kind kind);

// NULL if its level is not to be seen.
const lp_home_level *lp_home_level_of(lp_home *h, const lp_element *element);

// The full name of the entry that the file refers to; NULL if there is none.
const char *lp_home_entry(lp_home *h, const char *name);

const void *lp_home_recall(const lp_home *h, uint64_t key);
void lp_home_remember(lp_home *h, uint64_t key, const void *thing);

static inline lp_vec2 lp_tidy_point(lp_vec2 p)
{
    return (lp_vec2){ lp_to_micrometre(p.x), lp_to_micrometre(p.z) };
}

static inline lp_vec3 lp_tidy_place(lp_vec3 p)
{
    return (lp_vec3){ lp_to_micrometre(p.x), lp_to_micrometre(p.y), lp_to_micrometre(p.z) };
}

// finishes.c

typedef struct lp_paint {
    lp_color color;
    double shininess;          // 0 to 1
    const lp_element *texture; // the file's own, or else
    const char *image;         // the entry of a model's
} lp_paint;

// The id of a material that it adds if need be; NULL for a paint with no colour or texture.
const char *lp_home_material(lp_home *h, lp_paint paint);

// From the attributes and the texture whose names start so, such as "leftSide" or "floor".
const char *lp_home_surface(lp_home *h, const lp_element *element, const char *prefix);

const char *lp_home_mirror(lp_home *h);
const char *lp_home_glass(lp_home *h, double opacity);

// The colour of a material that a model names but does not describe; LP_NO_COLOR if it is not known.
lp_color lp_stock_color(const char *name);

// The stages, in order.
void lp_home_add_levels(lp_home *h);
void lp_home_add_walls(lp_home *h);
void lp_home_close_gaps(lp_home *h);
void lp_home_add_rooms(lp_home *h);
void lp_home_add_pieces(lp_home *h);
void lp_home_add_site(lp_home *h);

// joins.c: the outline of each wall, along its left face and back along its right.
typedef struct lp_home_wall {
    const lp_element *element;
    lp_wall_def def;
    lp_vec2 *plain, *joined;
    int count;
} lp_home_wall;

void lp_home_outline_walls(lp_home *h, lp_home_wall *walls, int32_t count);

// enclosures.c: adds a room, with no ceiling height yet, for each space that walls enclose.
void lp_home_find_rooms(lp_home *h, lp_level_id level);

// ground.c: earth around the levels that are below it.
void lp_home_add_ground(lp_home *h);

// outlines.c

typedef LP_ARRAY(lp_points) lp_outlines;

// The closed figures of SVG path data, with curves as chords. False if it cannot be read.
bool lp_flatten_path(const char *data, lp_arena *arena, lp_outlines *out);

// Makes an outline touch itself wherever it crossed itself, so that its area is that of all its lobes.
void lp_untangle(lp_points *outline, lp_arena *arena);

#endif
