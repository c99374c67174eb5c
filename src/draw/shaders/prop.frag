// A ball, a bulb or a panel. It is lit by the floor under it, the sun and the live lights, and may glow.
centroid in vec3 place, normal;
flat in vec3 own_albedo, own_lux, own_glow;

void main()
{
    vec3 n = normalize(normal), to_eye = normalize(eye.xyz - place), lux = own_lux * (0.75 + 0.25 * n.y);
    if (own_albedo != vec3(0.0)) lux += sunlight(place, n);
    if (own_glow == vec3(0.0)) lux += lp_shade(lp_point(place, n, to_eye, 0.0, 0.0)).lux;
    float rim = own_albedo == vec3(0.0) ? 1.0 : 0.55 + 0.45 * dot(n, to_eye);
    put(lux, own_albedo * (lux + house[0].rgb) * 0.31830989 + rim * own_glow, lp_adapted(luminance_of(own_lux), exposure.w, adaptation.x, adaptation.y));
}
