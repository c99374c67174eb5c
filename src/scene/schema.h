// One table of every field of every item. Copying, validation, reading and writing are all driven by it.
#ifndef LP_SCENE_SCHEMA_H
#define LP_SCENE_SCHEMA_H

#include "lumenplan/scene.h"

// The kinds from LP_ROOMS to LP_BODIES lie on a level, and are saved inside it.
typedef enum lp_kind {
    LP_TEXTURES,
    LP_MATERIALS,
    LP_VIEWPOINTS,
    LP_BALLS,
    LP_PROFILES,
    LP_MESHES,
    LP_LEVELS,
    LP_ROOMS,
    LP_ZONES,
    LP_WALLS,
    LP_BOUNDARIES,
    LP_OPENINGS,
    LP_BODIES,
    LP_LIGHTS,
    LP_KIND_COUNT
} lp_kind;

typedef enum lp_field_type {
    LP_FIELD_TEXT,     // const char *
    LP_FIELD_MATERIAL, // const char *, the id of a material
    LP_FIELD_PATH,     // const char *, which may name a file
    LP_FIELD_NAMES,    // lp_names
    LP_FIELD_NUMBER,   // double
    LP_FIELD_UNITS,    // double: metres, which a file may give as a word of lp_units
    LP_FIELD_VALUES,
    LP_FIELD_PIXELS, // in a file, hexadecimal text
    LP_FIELD_BOOL,
    LP_FIELD_CHOICE,  // an enum; `words` names its values
    LP_FIELD_ASSUMED, // unsigned; `words` names its bits
    LP_FIELD_COLOR,
    LP_FIELD_VEC2,
    LP_FIELD_VEC3,
    LP_FIELD_RING,
    LP_FIELD_RINGS,
    LP_FIELD_POLYLINE,
    LP_FIELD_PARTS, // lp_mesh_parts, each by lp_part_schema
    LP_FIELD_LEVEL, // lp_level_id
    LP_FIELD_GROUP, // an object in the file; its fields' offsets count from the start of the item too
} lp_field_type;

enum {
    LP_NEEDED = 1 << 0,    // a file must give it
    LP_ALWAYS = 1 << 1,    // saved even when it has its default
    LP_ABOVE_MIN = 1 << 2, // `min` itself is not allowed
    LP_OPTIONAL = 1 << 3,  // it may be LP_UNSET, though its default is not
};

// Which items a field has a meaning for.
typedef struct lp_scope {
    bool (*holds)(const void *def);
    const char *refusal; // for the others
} lp_scope;

typedef struct lp_field {
    const char *key; // NULL ends a list of fields
    lp_field_type type;
    unsigned flags;
    size_t offset, size;
    double min, max;              // of a number or a coordinate. One whose default is LP_UNSET may also be that.
    unsigned assumed;             // the LP_ASSUMED_ bit that is set when a file leaves it out
    const char *const *words;     // ends with NULL
    const struct lp_field *group; // the fields of an LP_FIELD_GROUP
    const lp_scope *scope;        // NULL for all
} lp_field;

typedef struct lp_schema {
    const char *noun, *list; // "room", "rooms"
    size_t size;
    const void *defaults;
    const lp_field *fields;
} lp_schema;

extern const lp_schema lp_schemas[LP_KIND_COUNT];
extern const lp_schema lp_settings_schema, lp_part_schema, lp_grid_schema;

typedef struct lp_unit {
    const char *symbol; // NULL ends the list
    const char *names[2];
    double metres;
} lp_unit;

extern const lp_unit lp_units[];

// Room for the def of any kind.
typedef union lp_any_def {
    lp_material_def material;
    lp_profile_def profile;
    lp_mesh_def mesh;
    lp_level_def level;
    lp_room_def room;
    lp_zone_def zone;
    lp_wall_def wall;
    lp_boundary_def boundary;
    lp_opening_def opening;
    lp_body_def body;
    lp_light_def light;
    lp_texture_def texture;
    lp_viewpoint_def viewpoint;
    lp_ball_def ball;
} lp_any_def;

// NOLINTNEXTLINE(bugprone-macro-parentheses): a type
#define LP_FIELD(type, def, field) ((type *)((char *)(def) + (field)->offset))

// Every def starts with its id, and from LP_ROOMS on its level comes next.
static inline const char *lp_def_id(const void *def)
{
    return *(const char *const *)def;
}

static inline lp_level_id *lp_def_level(const void *def)
{
    return (lp_level_id *)((char *)def + offsetof(lp_room_def, level));
}

static inline bool lp_field_applies(const lp_field *field, const void *def)
{
    return !field->scope || field->scope->holds(def);
}

static inline bool lp_is_set(double number)
{
    return number != LP_UNSET;
}

// The largest coordinate, in metres. It holds any map projection, and a double still resolves a micrometre there.
#define LP_FURTHEST 1e9

#endif
