// From light to what a pixel holds.
uniform highp sampler2DShadow sun_depths;
uniform highp sampler2D sun_panes;
out vec4 pixel;

// The lux of the sun's beam.
vec3 sunlight(vec3 place, vec3 normal)
{
    float facing = dot(normal, sun.xyz);
    if (facing <= 0.0 || beam.g == 0.0) return vec3(0.0);
    vec3 at = 0.5 + 0.5 * (sun_view * vec4(place + 3.6 * sun.w * normal, 1.0)).xyz;
    if (max(abs(at.x - 0.5), abs(at.y - 0.5)) > 0.5) return beam.rgb * facing;
    return beam.rgb * facing * textureLod(sun_depths, vec3(at.xy, min(at.z, 0.99999)), 0.0) * textureLod(sun_panes, at.xy, 0.0).r;
}

float luminance_of(vec3 c)
{
    return dot(c, vec3(0.2126, 0.7152, 0.0722));
}

vec3 encoded(vec3 c)
{
    return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

// The modes are those of lp_gl_mode. A picture has a little noise, so that a gentle slope of light shows no bands.
void put(vec3 lux, vec3 luminance, float gain)
{
    if (mode.x >= 2) {
        uint bits = floatBitsToUint(luminance_of(mode.x == 2 ? lux : luminance));
        pixel = vec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u) / 255.0;
    } else if (mode.x == 1) {
        pixel = vec4(bands[0].rgb, 1.0);
        for (int i = 1; i < 12; i++) pixel.rgb = luminance_of(lux) >= bands[i].w ? bands[i].rgb : pixel.rgb;
    } else {
        float dither = 0.9 * fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.45;
        pixel = vec4(encoded(lp_toned(luminance * exposure.rgb * gain)) + dither / 255.0, 1.0);
    }
}
