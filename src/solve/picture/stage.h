// What a picture is of, whatever the light: the camera, and what its rays find.
#ifndef LP_SOLVE_PICTURE_STAGE_H
#define LP_SOLVE_PICTURE_STAGE_H

#include "lumenplan/picture.h"
#include "solve/probes/probes.h"

// In the shell.
typedef struct lp_camera {
    lp_vec3 position, forward;
    lp_vec3 across, down; // from one pixel to the next: at a distance of 1, or in metres if it is `parallel`
    bool parallel;
    double cut;             // it sees nothing above this height; INFINITY if it is no cutaway
    const lp_strata *level; // that is cut, or NULL
} lp_camera;

// A texture's linear colours over their mean, at each size down to one texel.
typedef struct lp_pattern {
    lp_rgb *texels[16];
    int width[16], height[16], sizes;
} lp_pattern;

typedef struct lp_stage {
    const lp_scene *scene;
    const lp_picture_options *options;
    lp_job job; // with the lamps, and no daylight
    lp_camera camera;
    float ground;                // its height
    lp_float3 *normals;          // as lp_curve_normals gives them
    const lp_pattern **patterns; // by surface, or NULL
    void *emitters;              // Embree's tree over what the lamps look like, or NULL
    lp_indices emitter_lamps;    // by face of that
} lp_stage;

lp_status lp_stage_aim(lp_stage *stage, const lp_plan *plan, lp_error *error);

// These are false if memory ran out.
bool lp_stage_smooth(lp_stage *stage);
bool lp_stage_load_patterns(lp_stage *stage);
bool lp_stage_add_emitters(lp_stage *stage);

// Of a lamp as it is seen along `way`, in cd/m2.
lp_rgb lp_emitter_luminance(const lp_lamp *lamp, lp_float3 from, lp_float3 way);

// A lamp that a ray has gone through.
typedef struct lp_flash {
    lp_rgb luminance;
    int32_t lamp, sample;
} lp_flash;

typedef struct lp_sample {
    float x, y;     // in pixels, from the top left corner
    int32_t glance; // its own, and not its reflection's; -1 if it has none
    uint32_t route; // a hash of the panes, mirrors and lamps that it has met
    bool capped;    // it starts in a solid that the cutaway cuts
} lp_sample;

// A ray may split once, at the first pane that it meets.
typedef struct lp_batch {
    lp_wave wave, reflections;
    lp_sample samples[LP_WAVE];
    lp_glance glances[2 * LP_WAVE];
    lp_flash flashes[2 * LP_WAVE];
    float travelled[2][LP_WAVE]; // by sample: its own ray, and its reflection
    int count, glance_count, flash_count;
    int32_t cell; // of the level that is cut: the last that a sample started in
    lp_point cell_corners[3];
} lp_batch;

// Follows the samples, which have their x and y. A batch must start out zeroed.
void lp_stage_look(const lp_stage *stage, lp_batch *batch);

// Fills in the glances' clearances. `links` is room to work in.
void lp_stage_feel(const lp_stage *stage, lp_batch *batch, lp_links *links);

// Bends a glance's normal as its face curves, and patterns its albedo. `at` is on the face.
void lp_stage_dress(const lp_stage *stage, int32_t face, lp_vec3 at, lp_glance *glance);

#endif
