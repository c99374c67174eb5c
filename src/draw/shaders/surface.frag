// A surface of the building: its baked light, the sun's beam, and the live lights.
uniform highp sampler2D atlas;
uniform mediump sampler2DArray patterns;
uniform vec4 finish;  // albedo, or that over its pattern's mean; and roughness
uniform float pattern; // or -1
centroid in vec3 place, normal;
centroid in vec4 uvs;

void main()
{
    vec3 albedo = finish.rgb * (pattern < 0.0 ? vec3(1.0) : texture(patterns, vec3(uvs.z, -uvs.w, pattern)).rgb);
    if (place.y > eye.w) discard;
    vec3 n = normalize(normal), to_eye = normalize(eye.xyz - place), baked = 128.0 * textureLod(atlas, uvs.xy, 0.0).rgb;
    if (haze.w > 0.0) baked = vec3(lp_map_lux(baked.r), lp_map_lux(baked.g), lp_map_lux(baked.b));
    lp_shading live = lp_shade(lp_point(place, n, to_eye, finish.w, LP_GLOSS));
    vec3 direct = sunlight(place, n), lux = baked + direct + live.lux;
    // The house lights are in the picture, and in no reading.
    vec3 fill = house[0].rgb + mix(house[2].rgb, house[1].rgb, 0.5 + 0.5 * n.y);
    if (finish.w > 0.0) live.highlight += direct * lp_highlight(n, to_eye, sun.xyz, finish.w, LP_GLOSS, 0.0047);
    put(lux, albedo * (lux + fill) * 0.31830989 + live.highlight, lp_adapted(luminance_of(baked), exposure.w, adaptation.x, adaptation.y));
}
