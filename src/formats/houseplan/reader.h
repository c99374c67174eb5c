// What the parts of the houseplan-card importer share. Unknown keys are legal in that format, and null means
// absent.
#ifndef LP_FORMATS_HOUSEPLAN_READER_H
#define LP_FORMATS_HOUSEPLAN_READER_H

#include "base/boxtree.h"
#include "base/status.h"
#include "base/vec.h"
#include "formats/json.h"
#include "scene/scene.h"

// The first fault is kept and later ones are ignored, so a part may read all its fields and look once.
typedef struct lp_card {
    lp_scene *scene;
    lp_arena arena;
    const lp_notices *notices;
    lp_error *error;
    lp_status status;
    const json_t *root, *config, *layout;
    double model;
    struct lp_space *spaces;
    int32_t space_count;
    json_t *devices; // by id: null for a marker, else the export's note of it
    json_t *strips;  // by the id of their marker: a list of [index of the space, strip]
    lp_roll hidden, unplaced, others, idle_strips;
} lp_card;

// A straight stretch of a space, in metres.
typedef struct lp_stretch {
    lp_vec2 a, b;
    enum { LP_ROOM_EDGE, LP_THICKNESS, LP_OPEN_SPAN } kind;
    int32_t room;     // of an edge
    double thickness; // 0 or more
} lp_stretch;

typedef struct lp_doorway {
    lp_vec2 at, direction;
    double width;
    const char *partition; // the id of its host, if that is one
} lp_doorway;

// One floor.
typedef struct lp_space {
    const json_t *json;
    const char *id;
    lp_level_id level;
    double cell;   // metres
    lp_vec2 scale; // metres to the stored unit
    LP_ARRAY(lp_stretch) stretches;
    lp_boxtree edges; // over the rooms' edges, which are the first stretches
    lp_indices near;
    LP_ARRAY(lp_doorway) doorways;
    bool has_glow;
    int stray_walls;
    lp_roll stray_openings;
} lp_space;

#define LP_CARD_REFUSE(card, ...) \
    ((card)->status == LP_OK ? (void)((card)->status = LP_REFUSE((card)->error, __VA_ARGS__)) : (void)0)

// `fallback` is LP_UNSET for a number that must be there.
double lp_card_number(lp_card *card, const json_t *object, const char *key, double fallback);
lp_vec2 lp_card_point(lp_card *card, const lp_space *space, const json_t *point, const char *key);

// Nine decimals of the stored unit are all that the card keeps, so what is past a micrometre is noise.
lp_vec2 lp_card_tidy(lp_vec2 p);

// The key "cm", in metres. `fallback` is in centimetres.
double lp_card_thickness(lp_card *card, const json_t *object, double fallback);

// Whether a wall of no thickness is drawn dashed and lets light by, as it does from model 9 on unless told
// otherwise.
bool lp_card_zero_is_open(const lp_card *card, const lp_space *space);

// A point that is stored as the keys "x" and "y".
lp_vec2 lp_card_xy(lp_card *card, const lp_space *space, const json_t *object);

// The ids of different spaces may repeat, so one that is taken on another level gets its space's id in front.
const char *lp_card_id(lp_card *card, const lp_space *space, lp_kind kind, const char *id);

// Joins three texts, in the card's arena.
const char *lp_card_join(lp_card *card, const char *first, const char *second, const char *third);

// Fills in what is assumed, and adds the item.
void lp_card_add(lp_card *card, lp_kind kind, void *def);
void lp_card_add_wall(lp_card *card, const lp_space *space, lp_vec2 from, lp_vec2 to, double thickness);

// Reads each element of a list that may be absent, and puts its place before any error.
typedef void lp_card_part(lp_card *card, lp_space *space, const json_t *element, int32_t index);
void lp_card_each(lp_card *card, lp_space *space, const json_t *owner, const char *key, lp_card_part *read);

// Indexes the stretches that the space has so far.
void lp_card_index(lp_card *card, const lp_space *space, lp_boxtree *tree);

// Lists in `near` the rooms' edges that pass within `tolerance` of p in about that direction.
void lp_card_edges_at(lp_card *card, lp_space *space, lp_vec2 p, lp_vec2 direction, double tolerance);

void lp_card_read_rooms(lp_card *card, lp_space *space);
void lp_card_read_walls(lp_card *card, lp_space *space);
void lp_card_read_bodies(lp_card *card, lp_space *space);
void lp_card_read_openings(lp_card *card, lp_space *space);
void lp_card_read_lamps(lp_card *card);

#endif
