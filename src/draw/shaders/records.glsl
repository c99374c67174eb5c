// The lights of a frame, as lp_lights_prepare lays them out. docs/live.md gives each field.
layout(std140) uniform lp_frame {
    vec4 lp_view[4];
    ivec4 lp_counts; // of the lights, and of those on the fixed path
};
uniform highp sampler2D lp_records, lp_walls, lp_ltc;
uniform highp usampler2D lp_froxels;
uniform highp sampler2DArray lp_shadows;

struct lp_light {
    vec4 place; // and range
    vec4 color; // and kind
    vec4 right, up;
    vec4 doors; // spread, depth, two-sided, radius
    vec4 seat;  // and its row of walls
    vec4 limits; // floor, ceiling, and its static and moving layers
    vec4 shadow; // where those were drawn from, and how far
};

vec4 lp_vector(int light, int index)
{
    return texelFetch(lp_records, ivec2(index, light), 0);
}

lp_light lp_record(int i)
{
    return lp_light(lp_vector(i, 0), lp_vector(i, 1), lp_vector(i, 2), lp_vector(i, 3), lp_vector(i, 4), lp_vector(i, 5), lp_vector(i, 6), lp_vector(i, 7));
}
