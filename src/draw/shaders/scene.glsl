// What all the renderer's own programs know of the frame. draw/renderer.h has the same block.
layout(std140) uniform scene {
    vec4 eye;       // and the height of the cut
    vec4 eye_axes[3]; // from a place on the screen to the way that it looks
    mat4 sun_view;
    vec4 sun;       // the way to it, and a texel of its map in metres
    vec4 beam;      // its lux
    vec4 house[3];  // even, from above, and from below
    vec4 exposure;  // for each channel, and that for a luminance
    vec4 adaptation; // the sky's lux, the open's over that, and the dimming of the outdoors
    vec4 ground;    // its albedo and height
    vec4 sky_light; // the lux that it gives
    vec4 haze;      // its start and end, the grey of a cut, and whether the atlas has a map's bytes
    ivec4 mode;
    vec4 bands[12]; // of false colour: each one's colour, and the lux that it starts at
};
