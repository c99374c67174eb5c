// Lights that are shaded live: their slots, and what a shader needs of them each frame. docs/live.md gives the
// rules and the layout, and lumenplan/draw.h takes them to OpenGL.
#ifndef LUMENPLAN_LIGHTS_H
#define LUMENPLAN_LIGHTS_H

#include "lumenplan/plan.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lp_lights lp_lights;

typedef struct lp_lights_options {
    int slots;                      // 1 to 2,048
    int max_area_lights;            // the first this many rectangles take the fixed path; up to 64
    bool froxels;                   // else every light is tried at every pixel, which gives the same picture
    bool shadows;                   // else only the plan's walls stop light, and a notice says so once
    int shadow_maps;                // how many lights can hold one; up to 128
    int static_faces, moving_faces; // of those maps, that may be drawn in a frame
    lp_vec3 origin;                 // what the shaders' places are measured from
    lp_plan *plan;                  // whose walls stop the lights that have no shadow map; may be NULL
    lp_allocator allocator;
    lp_notices notices;
} lp_lights_options;

lp_lights_options lp_lights_defaults(void);

lp_status lp_lights_create(const lp_lights_options *options, lp_lights **out, lp_error *error);
void lp_lights_destroy(lp_lights *lights);

// All zeros names nothing.
typedef struct lp_slot_id {
    uint32_t slot, generation;
} lp_slot_id;

typedef struct lp_live_light {
    // A point, a spot or a rectangle, with no profile; its names are not kept. A rectangle that casts a shadow
    // must have a `shadow_range`.
    lp_light_def lamp;
    // A ball's is transient: it gives way to any other. Of `lamp` it has only the position, radius and shadow.
    bool of_ball;
    lp_ball_light ball;
} lp_live_light;

// With no slot free it takes that of the last ball, unless it is a ball's too. Else it gives LP_FULL.
lp_status lp_lights_add(lp_lights *lights, const lp_live_light *light, lp_slot_id *out, lp_error *error);
lp_status lp_lights_set(lp_lights *lights, lp_slot_id id, const lp_live_light *light, lp_error *error);
lp_status lp_lights_move(lp_lights *lights, lp_slot_id id, lp_vec3 position, lp_error *error);
lp_status lp_lights_remove(lp_lights *lights, lp_slot_id id, lp_error *error);
const lp_live_light *lp_lights_get(const lp_lights *lights, lp_slot_id id); // NULL for a stale id
int lp_lights_count(const lp_lights *lights);

// Says that the moving casters have moved, and whether there are any.
void lp_lights_stir(lp_lights *lights, bool any);

// Says that all that a frame has given must be given again: the static casters have changed, or a context was
// lost.
void lp_lights_forget(lp_lights *lights);

typedef struct lp_eye {
    lp_vec3 position, target, up;
    double field_of_view; // from side to side
    int width, height;
} lp_eye;

// The way through a place in its picture, in pixels from the top left.
lp_vec3 lp_eye_ray(const lp_eye *eye, double x, double y);

// One face of a cube around a light, for its shadow map.
typedef struct lp_shadow_job {
    int layer, face;     // the faces look along +x, -x, +y, -y, +z and -z
    bool moving;         // it takes the moving casters, and else the static ones
    float position[3];   // from the origin
    float near_distance; // leave out what is nearer than this, unless it is a wall
    float far_distance;
    float view_projection[16]; // by columns, as OpenGL has it
} lp_shadow_job;

enum {
    LP_RECORD_VECTORS = 8,
    LP_WALL_BINS = 512,
    LP_FROXEL_COLUMNS = 16,
    LP_FROXEL_ROWS = 9,
    LP_FROXEL_SLICES = 24
};

typedef struct lp_lights_frame {
    int slots;
    int count, fixed_count;   // of the lights that shine; those on the fixed path come first
    const float *records;     // four floats to a vector
    float view[4][4];         // what finds a place's froxel
    const uint32_t *froxels;  // for each slice, a mask of the lights in each column and then in each row
    int froxel_words;         // in a mask: a multiple of four
    const float *walls;       // by slot, two floats for each bin
    const int *changed_walls; // those slots
    int changed_count;
    const lp_shadow_job *jobs;
    int job_count, layers;
    bool settled; // no shadow is waiting for a later frame
} lp_lights_frame;

// It is valid until the lights are next used.
lp_status lp_lights_prepare(lp_lights *lights, const lp_eye *eye, const lp_lights_frame **out, lp_error *error);

#ifdef __cplusplus
}
#endif

#endif
