// The building and its lights, as data. docs/scene-file.md gives the meaning and range of every field.
//
// Each kind of item has the same seven calls:
//   defaults  a def to start from
//   add       validates the def and copies it, with its strings and outlines; `out` may be NULL
//   set       replaces an item
//   remove    makes its id stale
//   get       the stored def, valid until the item is set or removed; NULL for a stale id
//   find      looks an item up by the `id` string of its def; all zeros if there is none
//   next      steps through the items: for (lp_room_id id = { 0 }; lp_room_next(scene, &id);)
// Any number of threads may read a scene while none edits it.
#ifndef LUMENPLAN_SCENE_H
#define LUMENPLAN_SCENE_H

#include "lumenplan/sky.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lp_scene lp_scene;

// Bits of a def's `assumed`: values that nobody gave. Reports list them.
enum {
    LP_ASSUMED_ELEVATION = 1 << 0,
    LP_ASSUMED_HEIGHT = 1 << 1,
    LP_ASSUMED_SILL = 1 << 2,
    LP_ASSUMED_LUMENS = 1 << 3,
    LP_ASSUMED_AXES = 1 << 4, // one of a rectangle's was zero, or they were parallel
};

// A closed outline of either winding. The first point need not be repeated.
typedef struct lp_ring {
    const lp_vec2 *points;
    int count;
} lp_ring;

typedef struct lp_rings {
    const lp_ring *rings;
    int count;
} lp_rings;

typedef struct lp_names {
    const char *const *names;
    int count;
} lp_names;

typedef struct lp_values {
    const double *values;
    int count;
} lp_values;

typedef struct lp_polyline {
    const lp_vec3 *points;
    int count;
} lp_polyline;

// Red, green and blue bytes in sRGB, row by row from the top.
typedef struct lp_pixels {
    const uint8_t *bytes;
    int count; // of bytes
} lp_pixels;

// All zeros names nothing. An id is never reused, though its slot is.
// clang-format off
typedef struct lp_material_id { uint32_t slot, generation; } lp_material_id;
typedef struct lp_profile_id  { uint32_t slot, generation; } lp_profile_id;
typedef struct lp_mesh_id     { uint32_t slot, generation; } lp_mesh_id;
typedef struct lp_level_id    { uint32_t slot, generation; } lp_level_id;
typedef struct lp_room_id     { uint32_t slot, generation; } lp_room_id;
typedef struct lp_zone_id     { uint32_t slot, generation; } lp_zone_id;
typedef struct lp_wall_id     { uint32_t slot, generation; } lp_wall_id;
typedef struct lp_boundary_id { uint32_t slot, generation; } lp_boundary_id;
typedef struct lp_opening_id  { uint32_t slot, generation; } lp_opening_id;
typedef struct lp_body_id     { uint32_t slot, generation; } lp_body_id;
typedef struct lp_light_id    { uint32_t slot, generation; } lp_light_id;
typedef struct lp_texture_id  { uint32_t slot, generation; } lp_texture_id;
typedef struct lp_viewpoint_id { uint32_t slot, generation; } lp_viewpoint_id;
typedef struct lp_ball_id     { uint32_t slot, generation; } lp_ball_id;
// clang-format on

// A matt surface, or with `transmittance` a thin pane. "floor", "wall", "ceiling" and "glass" are what a plan is
// made of where it names nothing else.
typedef struct lp_material_def {
    const char *id;
    double reflectance;   // 0 to 1, or LP_UNSET to take it from `color`
    lp_color color;       // with a reflectance too, only its hue counts
    bool mirror;          // in pictures only
    double transmittance; // head-on, or LP_UNSET

    // How it looks in a picture. Light leaves it as it would a matt surface of the colour above.
    const char *texture;     // the id of one. It patterns that colour, and keeps it as its mean.
    lp_vec2 texture_size;    // of one tile, across and down, where a mesh does not say how it lies
    double texture_rotation; // anticlockwise
    double roughness;        // of its highlights, from 0.02 to 1; LP_UNSET: it has none
} lp_material_def;

typedef struct lp_texture_def {
    const char *id; // needed
    bool from_file; // then `id` is the file's path, and a saved scene holds only that
    double width;   // in pixels
    lp_pixels pixels;
} lp_texture_def;

// A luminaire's measured intensity, as a type C table that is interpolated linearly. Gamma is the angle from its
// nadir. C turns about that, anticlockwise as seen from behind the luminaire.
typedef struct lp_profile_def {
    const char *id; // needed
    bool from_file; // then `id` is the file's path, and a saved scene holds only that
    const char *name, *maker, *catalogue;
    lp_values gamma;              // rising, within 0 to 180. There is no light beyond them.
    lp_values planes;             // C angles, rising, from 0 and below 360. The last is followed by the first.
    lp_values candela;            // plane by plane
    double watts;                 // or LP_UNSET
    double length, width, height; // of the luminous opening: along C0, along C90, and along the nadir
    bool round;
    lp_values tilt_angles, tilt_factors; // the lamp's output as the nadir turns from straight down; optional
    double flux;                         // in lumens; filled in when it is stored
} lp_profile_def;

// A part of the model of a door or a window may be there only while that is shut, or only while it is open.
typedef enum lp_pose { LP_POSE_FIXED, LP_POSE_SHUT, LP_POSE_OPEN } lp_pose;

// Triangles of one material. They may wind either way, overlap, repeat, or have no area.
typedef struct lp_mesh_part {
    const char *material; // if the scene has none of this name, the next three count; and without them, "wall"
    double reflectance;
    lp_color color;
    double transmittance;
    lp_values triangles; // x, y and z of each of three corners
    lp_values uvs;       // optional: where each corner is on the texture, from its lower left, in tiles
    lp_pose pose;
} lp_mesh_part;

lp_mesh_part lp_mesh_part_defaults(void);

typedef struct lp_mesh_parts {
    const lp_mesh_part *parts;
    int count;
} lp_mesh_parts;

typedef enum lp_up_axis { LP_UP_AUTO, LP_UP_Y, LP_UP_Z } lp_up_axis;

// Its triangles are scaled, stood upright, turned and then moved.
typedef struct lp_mesh_def {
    const char *id;   // needed
    const char *file; // that `parts` was read from; then a saved scene holds only this
    double units;     // metres to its unit; LP_UNSET: as the file says, or else 1
    lp_up_axis up;    // LP_UP_AUTO: as the file says, or else +Y
    double scale;
    double rotation; // about +Y, anticlockwise as seen from above
    lp_vec3 position;
    const char *material; // of every part, in place of their own
    bool lights;          // reading the file adds its lights to the scene, and then clears this
    lp_mesh_parts parts;
    double file_units; // what the file says, or LP_UNSET
    lp_up_axis file_up;
    const char *name;
    lp_ring footprint; // optional, in the scene: the plan draws this as furniture, in place of its section
    bool roof;         // a cutaway leaves it out
    bool terrain; // it is the land around: the plan does not draw it, and a picture is not framed to take it in
} lp_mesh_def;

typedef struct lp_level_def {
    const char *id;
    const char *name; // shown in place of the id; optional, like every string but the ids marked as needed
    double elevation; // of the floor
    double height;    // floor to ceiling
    unsigned assumed;
    double slab; // how far its floors and walls reach below its elevation
} lp_level_def;

// Where no wall, opening or boundary lies on the outline, it is a wall of no thickness.
typedef struct lp_room_def {
    const char *id; // needed
    lp_level_id level;
    const char *name;
    lp_ring outline;
    lp_rings holes;
    double target_lux;                  // or LP_UNSET
    const char *floor, *wall, *ceiling; // materials
    bool glow;                          // false: light crosses the room, but the plan does not paint it there
    bool has_walls;                     // false: no part of its outline is a wall
    bool has_floor, has_ceiling;
    double ceiling_height; // at its outline's first point; LP_UNSET: the level's
    lp_vec2 ceiling_slope; // how that rises for each metre along X and along Z
} lp_room_def;

// An area that is only measured.
typedef struct lp_zone_def {
    const char *id; // needed
    lp_level_id level;
    const char *name;
    lp_ring outline;
    double height;     // above the floor, or LP_UNSET for the work plane
    double target_lux; // or LP_UNSET
    double border;     // the band inside its outline that is left out
} lp_zone_def;

typedef struct lp_wall_def {
    const char *id;
    lp_level_id level;
    lp_vec2 from, to; // its axis
    double thickness;
    double height;     // LP_UNSET: up to the ceiling
    double height_end; // at `to`; LP_UNSET: the same as `height`
    lp_ring outline;   // if given, its footprint, in place of the mitred rectangle

    // Left and right are as seen on the page, on the way from `from` to `to`.
    const char *left, *right, *top; // materials; by default the `wall` of the room that each side faces
    // The angle that its axis turns through; it bulges to the left if that is positive. An arc's outline has as
    // many points along one face as it has back along the other, and starts at `from`.
    double arc;
    bool through_ceiling; // else it ends there, however high it is
} lp_wall_def;

// A stretch of room outline that is not a wall.
typedef struct lp_boundary_def {
    const char *id;
    lp_level_id level;
    lp_vec2 from, to;
} lp_boundary_def;

typedef enum lp_opening_kind { LP_DOOR, LP_GATE, LP_PASSAGE, LP_WINDOW, LP_ROOFLIGHT } lp_opening_kind;

// For a door's symbol only. A wall runs to the right on the page or, if it is upright, down it.
typedef enum lp_hinge { LP_HINGE_START, LP_HINGE_END } lp_hinge;
typedef enum lp_swing { LP_SWING_AUTO, LP_SWING_LEFT, LP_SWING_RIGHT } lp_swing;

typedef struct lp_blind {
    double transmittance;
    double closed; // 0 to 1, from the top down
    const char *entity;
    bool invert;
} lp_blind;

typedef struct lp_opening_def {
    const char *id;
    lp_level_id level;
    lp_opening_kind kind;
    lp_vec2 at; // its centre, on a wall's axis or a room's outline
    double width;
    double sill;          // above the floor
    double height;        // above the sill
    double open;          // 0 to 1; LP_UNSET: open between two rooms, shut to the outside
    const char *material; // of the pane or the leaf
    const char *entity;   // the sensor that `open` follows
    bool invert;
    lp_blind blind;
    lp_hinge hinge;
    lp_swing swing;
    unsigned assumed;

    // A roof light is a rectangle in the ceiling, centred on `at`, with no sill or height.
    double depth;    // along Z, where its width is along X
    double rotation; // about +Y, anticlockwise as seen from above

    const char *model;  // the id of the mesh that fills it. While it is shut, that has its only pane.
    double leaf_offset; // from the wall's axis to its leaf or pane, to the right as lp_swing has it
} lp_opening_def;

// A partition or a column; or, if it does not span its level, furniture.
typedef struct lp_body_def {
    const char *id;
    lp_level_id level;
    lp_ring outline;
    double bottom; // above the floor
    double top;    // LP_UNSET: the ceiling
    const char *material;
    bool well; // it is no solid, but cuts away the floor if its bottom is below that, and the ceiling if its top
               // is above
} lp_body_def;

// An LP_LUMINAIRE has the size and shape of its profile's luminous opening.
typedef enum lp_light_kind { LP_POINT, LP_SPOT, LP_RECT, LP_STRIP, LP_LUMINAIRE } lp_light_kind;

typedef struct lp_light_def {
    const char *id;    // needed
    lp_level_id level; // the plan that shows it; all zeros: the level at its height
    const char *name;
    lp_light_kind kind;
    lp_vec3 position; // its centre; a strip's symbol
    double lumens;    // LP_UNSET: as its profile has it, or by a strip's length
    double kelvin;    // or LP_UNSET
    lp_color color;   // hue only; or LP_NO_COLOR
    bool on;
    double brightness;  // 0 to 1; scales the lumens
    double glow_radius; // of its pool on the plan
    lp_vec3 direction;  // a spot's axis, a profile's nadir, or the way that an aimed strip faces
    double beam_angle;  // a spot's full angle at half intensity
    const char *style, *group;
    const char *entity;                 // whose state it follows
    lp_names controlled_by;             // with no state of its own, it is on when any of these is
    bool fixed_color, fixed_brightness; // live states leave these alone
    unsigned assumed;
    const char *profile; // the id of one
    double watts;        // LP_UNSET: its profile's, or not known

    // A rectangle shines along right x up. The two are stored as perpendicular unit vectors.
    lp_vec3 right, up; // `right` is also a profile's C0
    double half_width, half_height;
    bool two_sided;
    double barn_door_angle, barn_door_length; // from the normal; at 90 they hide nothing
    // For real-time rendering. In lux every light casts shadows, and reaches everywhere.
    bool casts_shadow;
    double shadow_range; // LP_UNSET: across the building
    double shadow_near;
    double range; // 0: as lp_light_range has it

    lp_polyline points;      // of a strip. One whose y is LP_UNSET is at the height of `position`.
    double lumens_per_metre; // or LP_UNSET to go by `lumens`
    bool aimed;              // a strip shines as a matt ribbon that faces `direction`, and not all round

    bool at_dusk; // it follows the house level. A live state clears this.

    double radius;         // of a point or a spot, as a picture shows it
    lp_polyline bulbs;     // optional, for a point: the places that it shines from, measured from `position`
    lp_values bulb_shares; // of the lumens, in proportion; optional
} lp_light_def;

// Each term is red, green and blue. Over constant + linear d + quadratic d^2, with d in centimetres, it is lux.
typedef struct lp_ball_light {
    bool enabled;
    lp_vec3 ambient, diffuse, specular;
    double specular_power;
    double constant, linear, quadratic;
} lp_ball_light;

typedef struct lp_ball_physics {
    double mass;                            // in kg; at 0 it stays where it is put
    double friction, restitution;           // two balls' are multiplied
    double rolling_friction;                // the share of its weight that slows it as it rolls
    double linear_damping, angular_damping; // the share of its speed that is lost in a second
    lp_vec3 gravity;
} lp_ball_physics;

// A ball that rolls, and carries a light. That light is derived, and is never among the scene's.
typedef struct lp_ball_def {
    const char *id;   // needed
    lp_vec3 position; // its centre
    lp_vec3 rotation; // about this, by its length in degrees
    lp_vec3 velocity;
    lp_vec3 spin; // as its rotation, each second
    double radius;
    lp_vec3 size; // twice that each way; filled in when it is stored
    lp_color color;
    lp_ball_light light;
    lp_ball_physics physics;
} lp_ball_def;

// A camera for pictures.
typedef struct lp_viewpoint_def {
    const char *id; // needed
    const char *name;
    lp_vec3 position, target;
    lp_vec3 up; // toward the top of the picture. If it is the line of sight, that is the top of the plan.
    double field_of_view; // from side to side
    bool cutaway;         // it sees through ceilings and upper floors
} lp_viewpoint_def;

// Rows of like fittings over a room or a zone, lined up with its longest side.
typedef struct lp_grid_def {
    const char *room, *zone; // the id of one or the other
    double columns, rows;    // whole numbers, each with half a space to the walls; or LP_UNSET to go by `spacing`
    double spacing;          // centred in the room; or LP_UNSET
    double height;           // above the floor; LP_UNSET: in the ceiling
} lp_grid_def;

// What a scene has one of.
typedef struct lp_settings {
    const char *title;
    struct {
        double latitude, longitude, heading;
        const char *timezone;
    } site;
    const char *time; // as lp_time_parse reads it
    lp_sky_def sky;
    struct {
        double reflectance;
        bool shadowed;    // else it is evenly lit, as if nothing stood on it
        double elevation; // or LP_UNSET. It is never above the building's lowest point.
        lp_color color;   // its hue in pictures, or LP_NO_COLOR
    } ground;
    double maintenance_factor;
    struct {
        bool clear_interior_glass; // on the plan, light passes glass that has a room on each side
        lp_color glow_color;       // of lamps that have no colour
        double glow_alpha;
    } plan;
} lp_settings;

// `allocator` may be NULL. Everything derived from the scene allocates through it too.
lp_status lp_scene_create(const lp_allocator *allocator, lp_scene **out);
void lp_scene_destroy(lp_scene *scene);

const lp_settings *lp_settings_get(const lp_scene *scene);
lp_status lp_settings_set(lp_scene *scene, const lp_settings *settings, lp_error *error);

// Whether it has a sky or a time, and has not chosen the sky "none".
bool lp_scene_wants_daylight(const lp_scene *scene);

// Whether it has a latitude and a longitude.
bool lp_scene_has_site(const lp_scene *scene);

// Lets a time with no offset be read by the site's `timezone`. lp_scene_load does this itself.
void lp_scene_set_zones(lp_scene *scene, lp_zone_lookup *lookup);

// The instant is LP_UNSET if it has no time. The offset is that of the site's zone, if it has one.
lp_status lp_scene_time(const lp_scene *scene, lp_time *out, lp_error *error);

typedef struct lp_outdoors {
    lp_time time;
    bool has_sun;   // from the site and time, or as the sky gives it; else `sun` and `moon` are all zeros
    lp_bearing sun; // these two are in the world's frame
    lp_moon moon;
    lp_sky sky;           // in the building's frame; dark if there is no daylight
    lp_lighting lighting; // in the building's frame, without house lights; the fixed rig if there is no sun
    double house_level;   // 1 if there is no sun
} lp_outdoors;

// For pictures, which can do without a site.
lp_status lp_scene_outdoors(const lp_scene *scene, lp_outdoors *out, lp_error *error);

// The same for figures: it refuses a scene that wants daylight and does not say where the sun is.
lp_status lp_scene_daylight(const lp_scene *scene, lp_outdoors *out, lp_error *error);

typedef struct lp_sentence {
    char text[400];
} lp_sentence;

// The sky, the time, the sun and the ground, to print beside figures. Empty if it has no daylight.
lp_sentence lp_scene_describe_daylight(const lp_scene *scene);

// Tells each value that affects lux and that nobody gave: heights, lumens, materials.
void lp_scene_assumptions(const lp_scene *scene, const lp_notices *notices);

// The area inside a room's outline, less its holes, in m2.
double lp_room_outline_area(const lp_room_def *room);

// The share of light that a material reflects (a pane: lets through), as the eye weighs it. Knows the four default
// materials too. Negative if there is no such material.
double lp_material_factor(const lp_scene *scene, const char *id);

// A light's flux at full brightness, before any barn doors.
double lp_light_lumens(const lp_scene *scene, const lp_light_def *light);

// The share of that which it gives now: by its switch, its dimmer and, with `at_dusk`, the house level.
double lp_light_level(const lp_scene *scene, const lp_light_def *light);

// Its power at full brightness, or LP_UNSET. A profile's is scaled as its lumens are.
double lp_light_watts(const lp_scene *scene, const lp_light_def *light);

// How far a rectangle reaches in real time: its `range`, or else to where it gives 0.1 lux head-on.
double lp_light_range(const lp_scene *scene, const lp_light_def *light);

typedef struct lp_profile_figures {
    double peak;          // candela
    double downward;      // the share of the flux
    double beam_angle[2]; // the full angle at half the plane's peak, in C0-C180 and in C90-C270
} lp_profile_figures;

// For a stored def.
lp_profile_figures lp_profile_measure(const lp_profile_def *profile);

typedef struct lp_mesh_figures {
    int triangles;
    lp_vec3 min, max; // in the scene
} lp_mesh_figures;

lp_mesh_figures lp_mesh_measure(const lp_mesh_def *mesh);

// What a part is made of, with its reflectance or transmittance filled in. `id` is NULL if that is its own finish.
lp_material_def lp_mesh_part_finish(const lp_scene *scene, const lp_mesh_def *mesh, const lp_mesh_part *part);

// Adds a copy of `light` at each place of a grid that is in the room and clear of its walls and columns. They are
// named "ID-1", "ID-2" and so on, and are in the group "ID" unless they have another. With `turn`, their axes turn
// with the room.
lp_grid_def lp_grid_defaults(void);
lp_status lp_grid_add(lp_scene *scene, const lp_grid_def *grid, const lp_light_def *light, bool turn,
                      const lp_notices *notices, lp_error *error);

// Hangs a lamp of assumed lumens in each room that has a floor and no lamp. Its id is "lamp-" and
// the room's.
lp_status lp_scene_assume_lamps(lp_scene *scene, const lp_notices *notices, lp_error *error);

lp_material_def lp_material_defaults(void);
lp_status lp_material_add(lp_scene *scene, const lp_material_def *def, lp_material_id *out, lp_error *error);
lp_status lp_material_set(lp_scene *scene, lp_material_id id, const lp_material_def *def, lp_error *error);
lp_status lp_material_remove(lp_scene *scene, lp_material_id id, lp_error *error);
const lp_material_def *lp_material_get(const lp_scene *scene, lp_material_id id);
lp_material_id lp_material_find(const lp_scene *scene, const char *id);
bool lp_material_next(const lp_scene *scene, lp_material_id *cursor);

lp_profile_def lp_profile_defaults(void);
lp_status lp_profile_add(lp_scene *scene, const lp_profile_def *def, lp_profile_id *out, lp_error *error);
lp_status lp_profile_set(lp_scene *scene, lp_profile_id id, const lp_profile_def *def, lp_error *error);
lp_status lp_profile_remove(lp_scene *scene, lp_profile_id id, lp_error *error);
const lp_profile_def *lp_profile_get(const lp_scene *scene, lp_profile_id id);
lp_profile_id lp_profile_find(const lp_scene *scene, const char *id);
bool lp_profile_next(const lp_scene *scene, lp_profile_id *cursor);

lp_mesh_def lp_mesh_defaults(void);
lp_status lp_mesh_add(lp_scene *scene, const lp_mesh_def *def, lp_mesh_id *out, lp_error *error);
lp_status lp_mesh_set(lp_scene *scene, lp_mesh_id id, const lp_mesh_def *def, lp_error *error);
lp_status lp_mesh_remove(lp_scene *scene, lp_mesh_id id, lp_error *error);
const lp_mesh_def *lp_mesh_get(const lp_scene *scene, lp_mesh_id id);
lp_mesh_id lp_mesh_find(const lp_scene *scene, const char *id);
bool lp_mesh_next(const lp_scene *scene, lp_mesh_id *cursor);

// A level cannot be removed while anything is on it.
lp_level_def lp_level_defaults(void);
lp_status lp_level_add(lp_scene *scene, const lp_level_def *def, lp_level_id *out, lp_error *error);
lp_status lp_level_set(lp_scene *scene, lp_level_id id, const lp_level_def *def, lp_error *error);
lp_status lp_level_remove(lp_scene *scene, lp_level_id id, lp_error *error);
const lp_level_def *lp_level_get(const lp_scene *scene, lp_level_id id);
lp_level_id lp_level_find(const lp_scene *scene, const char *id);
bool lp_level_next(const lp_scene *scene, lp_level_id *cursor);

lp_room_def lp_room_defaults(void);
lp_status lp_room_add(lp_scene *scene, const lp_room_def *def, lp_room_id *out, lp_error *error);
lp_status lp_room_set(lp_scene *scene, lp_room_id id, const lp_room_def *def, lp_error *error);
lp_status lp_room_remove(lp_scene *scene, lp_room_id id, lp_error *error);
const lp_room_def *lp_room_get(const lp_scene *scene, lp_room_id id);
lp_room_id lp_room_find(const lp_scene *scene, const char *id);
bool lp_room_next(const lp_scene *scene, lp_room_id *cursor);

lp_zone_def lp_zone_defaults(void);
lp_status lp_zone_add(lp_scene *scene, const lp_zone_def *def, lp_zone_id *out, lp_error *error);
lp_status lp_zone_set(lp_scene *scene, lp_zone_id id, const lp_zone_def *def, lp_error *error);
lp_status lp_zone_remove(lp_scene *scene, lp_zone_id id, lp_error *error);
const lp_zone_def *lp_zone_get(const lp_scene *scene, lp_zone_id id);
lp_zone_id lp_zone_find(const lp_scene *scene, const char *id);
bool lp_zone_next(const lp_scene *scene, lp_zone_id *cursor);

lp_wall_def lp_wall_defaults(void);
lp_status lp_wall_add(lp_scene *scene, const lp_wall_def *def, lp_wall_id *out, lp_error *error);
lp_status lp_wall_set(lp_scene *scene, lp_wall_id id, const lp_wall_def *def, lp_error *error);
lp_status lp_wall_remove(lp_scene *scene, lp_wall_id id, lp_error *error);
const lp_wall_def *lp_wall_get(const lp_scene *scene, lp_wall_id id);
lp_wall_id lp_wall_find(const lp_scene *scene, const char *id);
bool lp_wall_next(const lp_scene *scene, lp_wall_id *cursor);

lp_boundary_def lp_boundary_defaults(void);
lp_status lp_boundary_add(lp_scene *scene, const lp_boundary_def *def, lp_boundary_id *out, lp_error *error);
lp_status lp_boundary_set(lp_scene *scene, lp_boundary_id id, const lp_boundary_def *def, lp_error *error);
lp_status lp_boundary_remove(lp_scene *scene, lp_boundary_id id, lp_error *error);
const lp_boundary_def *lp_boundary_get(const lp_scene *scene, lp_boundary_id id);
lp_boundary_id lp_boundary_find(const lp_scene *scene, const char *id);
bool lp_boundary_next(const lp_scene *scene, lp_boundary_id *cursor);

lp_opening_def lp_opening_defaults(void);
lp_status lp_opening_add(lp_scene *scene, const lp_opening_def *def, lp_opening_id *out, lp_error *error);
lp_status lp_opening_set(lp_scene *scene, lp_opening_id id, const lp_opening_def *def, lp_error *error);
lp_status lp_opening_remove(lp_scene *scene, lp_opening_id id, lp_error *error);
const lp_opening_def *lp_opening_get(const lp_scene *scene, lp_opening_id id);
lp_opening_id lp_opening_find(const lp_scene *scene, const char *id);
bool lp_opening_next(const lp_scene *scene, lp_opening_id *cursor);

lp_body_def lp_body_defaults(void);
lp_status lp_body_add(lp_scene *scene, const lp_body_def *def, lp_body_id *out, lp_error *error);
lp_status lp_body_set(lp_scene *scene, lp_body_id id, const lp_body_def *def, lp_error *error);
lp_status lp_body_remove(lp_scene *scene, lp_body_id id, lp_error *error);
const lp_body_def *lp_body_get(const lp_scene *scene, lp_body_id id);
lp_body_id lp_body_find(const lp_scene *scene, const char *id);
bool lp_body_next(const lp_scene *scene, lp_body_id *cursor);

lp_light_def lp_light_defaults(void);
lp_status lp_light_add(lp_scene *scene, const lp_light_def *def, lp_light_id *out, lp_error *error);
lp_status lp_light_set(lp_scene *scene, lp_light_id id, const lp_light_def *def, lp_error *error);
lp_status lp_light_remove(lp_scene *scene, lp_light_id id, lp_error *error);
const lp_light_def *lp_light_get(const lp_scene *scene, lp_light_id id);
lp_light_id lp_light_find(const lp_scene *scene, const char *id);
bool lp_light_next(const lp_scene *scene, lp_light_id *cursor);

lp_texture_def lp_texture_defaults(void);
lp_status lp_texture_add(lp_scene *scene, const lp_texture_def *def, lp_texture_id *out, lp_error *error);
lp_status lp_texture_set(lp_scene *scene, lp_texture_id id, const lp_texture_def *def, lp_error *error);
lp_status lp_texture_remove(lp_scene *scene, lp_texture_id id, lp_error *error);
const lp_texture_def *lp_texture_get(const lp_scene *scene, lp_texture_id id);
lp_texture_id lp_texture_find(const lp_scene *scene, const char *id);
bool lp_texture_next(const lp_scene *scene, lp_texture_id *cursor);

lp_viewpoint_def lp_viewpoint_defaults(void);
lp_status lp_viewpoint_add(lp_scene *scene, const lp_viewpoint_def *def, lp_viewpoint_id *out, lp_error *error);
lp_status lp_viewpoint_set(lp_scene *scene, lp_viewpoint_id id, const lp_viewpoint_def *def, lp_error *error);
lp_status lp_viewpoint_remove(lp_scene *scene, lp_viewpoint_id id, lp_error *error);
const lp_viewpoint_def *lp_viewpoint_get(const lp_scene *scene, lp_viewpoint_id id);
lp_viewpoint_id lp_viewpoint_find(const lp_scene *scene, const char *id);
bool lp_viewpoint_next(const lp_scene *scene, lp_viewpoint_id *cursor);

lp_ball_def lp_ball_defaults(void);
lp_status lp_ball_add(lp_scene *scene, const lp_ball_def *def, lp_ball_id *out, lp_error *error);
lp_status lp_ball_set(lp_scene *scene, lp_ball_id id, const lp_ball_def *def, lp_error *error);
lp_status lp_ball_remove(lp_scene *scene, lp_ball_id id, lp_error *error);
const lp_ball_def *lp_ball_get(const lp_scene *scene, lp_ball_id id);
lp_ball_id lp_ball_find(const lp_scene *scene, const char *id);
bool lp_ball_next(const lp_scene *scene, lp_ball_id *cursor);

#ifdef __cplusplus
}
#endif

#endif
