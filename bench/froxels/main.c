// Prints the milliseconds of a frame's preparation, with 256 lights in view. It is built natively and as
// WebAssembly, and viewer.js judges both.
#include "base/hash.h"
#include "base/vec.h"
#include "lumenplan/lights.h"

#include <stdio.h>
#include <time.h>

enum { LIGHTS = 256, FRAMES = 5000 };

int main(void)
{
    lp_lights_options options = lp_lights_defaults();
    lp_lights *lights;
    uint64_t stream = 1;
    options.max_area_lights = 0;
    if (lp_lights_create(&options, &lights, NULL) != LP_OK) return 1;
    for (int i = 0; i < LIGHTS; i++) {
        lp_live_light light = { .lamp = lp_light_defaults() };
        light.lamp.kind = LP_RECT;
        light.lamp.position =
            (lp_vec3){ 40 * lp_random(&stream) - 20, 3 * lp_random(&stream), 40 * lp_random(&stream) - 20 };
        light.lamp.right = (lp_vec3){ 1, 0, 0 };
        light.lamp.up = (lp_vec3){ 0, 0, 1 };
        light.lamp.half_width = light.lamp.half_height = 0.3;
        light.lamp.range = 2 + 8 * lp_random(&stream);
        light.lamp.casts_shadow = false;
        if (lp_lights_add(lights, &light, NULL, NULL) != LP_OK) return 1;
    }
    const clock_t start = clock();
    for (int i = 0; i < FRAMES; i++) {
        const lp_eye eye = { { 25 * cos(i), 5, 25 * sin(i) }, { 0, 1, 0 }, { 0, 1, 0 }, 90, 1920, 1080 };
        const lp_lights_frame *frame;
        if (lp_lights_prepare(lights, &eye, &frame, NULL) != LP_OK || frame->count != LIGHTS) return 1;
    }
    printf("%.5f\n", 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC / FRAMES);
    lp_lights_destroy(lights);
    return 0;
}
