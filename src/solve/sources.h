// What a receiver takes light from along shadow rays: the lamps, and their hot spots.
//
// A lamp against a wall, or a narrow beam, puts much of its flux on a spot so small that gather rays would seldom
// find it. So the light that a lamp puts on a surface is split at a ceiling of lux. What is under the ceiling goes
// in the cache. What is over it is kept as a set of points that shine on as small matt emitters.
//
// From very close, a broad hot spot is easy for gather rays to find and its points are too sparse. There the
// receiver leaves the points out, and its rays take all the light at the place that they hit.
//
// In a lamp's own shade, light bounces many times in a small space. So a lamp among meshes has a housing, a ball
// around it, and all the light that has not yet been outside that is kept as points too.
//
// A portal (solve/daylight.h) is a panel whose rays each find out how bright they are. The sun through it is a
// second lamp, which a receiver does not take, and all of whose patch of sunlight is a hot spot.
#ifndef LP_SOLVE_SOURCES_H
#define LP_SOLVE_SOURCES_H

#include "scene/fitting.h"
#include "solve/daylight.h"

typedef struct lp_emitter {
    lp_float3 position, axis;
    float exponent;
    lp_rgb lumens;
    float too_close; // of a hot spot's point: a receiver within this distance does not take it
} lp_emitter;

// A profile, ready for rays to be drawn from it: the running share of its flux over its rings, and round each.
typedef struct lp_beam_table {
    const lp_profile_def *profile;
    float *rings, *sectors;
    double *versines; // of its gamma angles
    float forward;    // the mean cosine from the nadir
} lp_beam_table;

typedef enum lp_lamp_shape {
    LP_LAMP_POINT,
    LP_LAMP_PANEL,  // a rectangle of even luminance, which has an exact form factor
    LP_LAMP_SPREAD, // a rectangle, an ellipse or a line, every point of which has the same beam
    LP_LAMP_NEAR,   // a point, but spread for a receiver that is very close
} lp_lamp_shape;

// A light, one face of a two-sided one, a piece of a strip, or a portal.
typedef struct lp_lamp {
    lp_emitter emitter; // its centre
    const lp_light_def *light;
    const lp_ball_def *ball; // that it stands for, or NULL
    lp_lamp_shape shape;
    lp_float3 right, up; // unit vectors across its face
    float half_width, half_height;
    bool round;
    float door_spread, door_depth;
    const lp_beam_table *table; // or NULL
    lp_float3 c0, c90;
    uint64_t seed;
    float ceiling;                    // in lux per lumen; infinite if the lamp has no hot spot
    int32_t first_spark, spark_count; // its hot spot's points, each with the flux of the whole spot
    float housing;                    // its radius, or 0
    lp_portal *portal;                // then there is no `light`, and its lumens are a guess
    bool sun;
    float correction; // of that guess, for each cd/m2 that a ray finds or each lux of the sun's

    // For a picture.
    int32_t layer;
    float sharp_within; // pixels this near take its light by themselves (solve/picture/direct.c)
} lp_lamp;

// A node of a tree over the lamps and hot spots. Its first child comes next.
typedef struct lp_cluster {
    lp_float3 centre, half;
    float lumens;
    lp_float3 forward; // the mean direction of its light, shorter the less it has one
    int32_t second;    // its second child; 0 for a leaf
    int32_t lamp;      // of a leaf
    bool hot_spot;
} lp_cluster;

typedef struct lp_sources {
    LP_ARRAY(lp_lamp) lamps;
    LP_ARRAY(lp_emitter) sparks;
    LP_ARRAY(lp_cluster) tree;
    const lp_daylight *day; // NULL without daylight
    bool every_lamp;        // is listed at full brightness, whatever its state; and no ball is
    bool pictured;          // the job is a picture
    int32_t day_layer;      // of that picture
    uint64_t seed;
    double lumens;
    double crowds; // the number of lamps, with those near each other counted as one
    // A panel's rays start and end this far in front of it and twice this in from its edges, clear of a surface
    // that it lies in and of a wall that it touches.
    float clearance;
} lp_sources;

// Lists the lamps that shine, and tells of those that are buried. `seed` and `clearance` must be set.
lp_status lp_sources_list(lp_sources *sources, const lp_scene *scene, const lp_tracer *tracer,
                          const lp_notices *notices, lp_arena *arena, lp_error *error);

// False if memory ran out.
bool lp_sources_add_portals(lp_sources *sources, lp_daylight *day, lp_arena *arena);

// It needs the tree, which must be built again afterward. `error` is the one to reach. False if memory ran out.
bool lp_sources_find_hot_spots(lp_sources *sources, const lp_tracer *tracer, const lp_tasks *tasks,
                               double free_path, double error, lp_arena *arena);

bool lp_sources_build_tree(lp_sources *sources, lp_arena *arena);

// How many lamps like this one are within reach of it, itself among them; counted up to about 50.
double lp_sources_crowd(const lp_sources *sources, const lp_lamp *lamp, float reach);

// The place on a lamp's face at x and y, which run from -1 to 1. Equal areas go to equal areas.
lp_float3 lp_lamp_place(const lp_sources *sources, const lp_lamp *lamp, float x, float y);

// What a lamp's profile makes of its intensity along `way`, beside a bare lamp's; 1 if it has none.
double lp_lamp_shape_toward(const lp_lamp *lamp, lp_vec3 way);

// The share of a lamp's light that a pixel takes by itself, at the square of some distance.
static inline float lp_sharp_share(const lp_lamp *lamp, float distance2)
{
    return (float)lp_clamp(2 - 2 * distance2 / (lamp->sharp_within * lamp->sharp_within + 1e-20F), 0, 1);
}

// Whether a ray from a place on a panel gets out of its barn doors.
bool lp_lamp_lets_out(const lp_lamp *lamp, lp_float3 from, lp_float3 way);

// Close means within a patch's size, and with distance squared times lux per lumen under this: a spot that bright,
// with all the lamp's flux in it, would fill a good part of the receiver's view.
#define LP_CLOSE_TO_SPOT 0.3F

// How hot a lamp is on a surface goes by the one ray between them, as if all its flux came from where that starts.
// This, added to the square of the distance, allows for its size: it is exact in front of a disc.
static inline float lp_lamp_softening(const lp_lamp *lamp)
{
    return lamp->shape == LP_LAMP_NEAR ? 0 : (float)(4 / LP_PI) * lamp->half_width * lamp->half_height;
}

static inline bool lp_is_housed(const lp_lamp *lamp, lp_float3 p)
{
    lp_float3 offset = lp_step3(p, lamp->emitter.position, -1);
    return lp_inner3(offset, offset) < lamp->housing * lamp->housing;
}

// The share of a lamp's light that is over its ceiling, where it gives `lux` per lumen.
static inline float lp_hot_share(float lux, float ceiling)
{
    return lux > ceiling ? 1 - ceiling / lux : 0;
}

#endif
