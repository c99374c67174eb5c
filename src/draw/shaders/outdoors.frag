// The sky, and the ground out to the horizon. The haze is the sky's own colour there, so the two meet with no seam.
uniform mediump sampler2D sky;
in vec2 on_screen;

void main()
{
    vec3 way = normalize(eye_axes[2].xyz + on_screen.x * eye_axes[0].xyz + on_screen.y * eye_axes[1].xyz), lux = vec3(0.0);
    float rows = float(textureSize(sky, 0).y);
    vec3 luminance = 16.0 * textureLod(sky, vec2(atan(way.z, way.x + 1e-9) * 0.15915494, (0.5 + sqrt(max(way.y, 0.0)) * (rows - 1.0)) / rows), 0.0).rgb;
    if (way.y < 0.0 && eye.y > ground.w) {
        float away = (ground.w - eye.y) / way.y;
        lux = sky_light.rgb + sunlight(eye.xyz + away * way, vec3(0.0, 1.0, 0.0));
        luminance = mix(ground.rgb * lux * 0.31830989, luminance, lp_haze(away, haze.x, haze.y));
    } else if (dot(way, sun.xyz) > 0.99996) {
        luminance += 1000.0 * beam.rgb;
    }
    put(lux, luminance, adaptation.z);
}
