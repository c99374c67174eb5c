// What the slots keep, and the steps of a frame.
#ifndef LP_LIVE_LIGHTS_H
#define LP_LIVE_LIGHTS_H

#include "base/color.h"
#include "live/eye.h"
#include "live/obstacles.h"

// As the shaders have them.
enum { LP_SHADE_POINT, LP_SHADE_RECT, LP_SHADE_BALL };

typedef struct lp_record {
    lp_float3 position;
    float range;
    lp_rgb color; // a point's lumens, a rectangle's exitance, or a ball's diffuse term
    float kind;
    lp_float3 right;               // or a point's axis, or a ball's ambient term
    float half_width;              // or its exponent, or its constant
    lp_float3 up;                  // or a ball's specular term
    float half_height;             // or its linear term
    float door_spread, door_depth; // or a ball's power, and its quadratic term
    float two_sided, radius;
    lp_float3 seat; // where its walls are seen from
    float row;      // of those
    float floor, ceiling;
    float layers[2]; // of its shadow maps, static and moving; or -1
    lp_float3 shadow_position;
    float shadow_range;
} lp_record;

typedef struct lp_light_slot {
    lp_live_light light;
    lp_record record;
    uint32_t generation;
    bool used, shines;
    bool walls_known;
    bool mapped;                     // it is to have a shadow map
    int32_t map;                     // or -1
    float shadow_range, shadow_near; // as they are wanted; the first is 0 if it casts none
} lp_light_slot;

// What a map is drawn for. One that has been started is finished with the same.
typedef struct lp_shadow_shot {
    lp_float3 position;
    float near_distance, far_distance;
} lp_shadow_shot;

typedef struct lp_shadow_map {
    int32_t slot; // or -1
    lp_shadow_shot shown, started;
    int faces_left[2], next_face[2]; // static and moving
    bool drawn[2];
} lp_shadow_map;

struct lp_lights {
    lp_arena arena;
    lp_lights_options options;
    const lp_obstacles *obstacles; // stop the lights that are in no room of the plan; may be NULL
    lp_light_slot *slots;
    int count;
    lp_record *records;
    uint32_t *froxels;
    float (*walls)[LP_WALL_BINS][2];
    int *changed_walls;
    lp_shadow_map *maps;
    int turns[2]; // the map that each budget goes to next
    lp_shadow_job *jobs;
    bool movers, told_of_shadows;
    lp_lights_frame frame;
};

// Fills in its record, as far as its def gives that.
void lp_describe_light(const lp_lights *lights, lp_light_slot *slot);

// Fills in its row of walls, and its floor and ceiling.
lp_status lp_find_walls(lp_lights *lights, int32_t slot, lp_error *error);

// Lists the frame's jobs, and puts the maps in the slots' records.
void lp_schedule_shadows(lp_lights *lights);

// Of the frame's records.
void lp_bin_lights(lp_lights *lights, const lp_eye *eye);

// The near plane of every face of a shadow map, in metres.
#define LP_SHADOW_CLIP 0.004

#endif
