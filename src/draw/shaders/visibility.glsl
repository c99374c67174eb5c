// How much of a light gets to a place.

// The first wall, floor or ceiling that way from the light's seat. A place is beyond it if their product is over 1.
vec3 lp_wall(lp_light light, vec3 off)
{
    int bin = int(lp_diamond_turn(off.x, off.z) * 512.0), row = int(light.seat.w);
    vec2 first = texelFetch(lp_walls, ivec2(bin & 511, row), 0).xy, second = texelFetch(lp_walls, ivec2((bin + 1) & 511, row), 0).xy;
    vec2 line = dot(first, off.xz) > dot(second, off.xz) ? first : second;
    float level = 1.0 / ((off.y < 0.0 ? light.limits.x : light.limits.y) - light.seat.y);
    return level * off.y > dot(line, off.xz) ? vec3(0.0, level, 0.0) : vec3(line.x, 0.0, line.y);
}

// Whether a wall that hides the light's centre is still there where the ways from all its corners cross it.
bool lp_wall_hides_all(lp_light light, vec3 wall, vec3 off, vec3 across, vec3 up)
{
    for (int i = 0; i < 4; i++) {
        vec3 corner = across * float((i & 1) * 2 - 1) + up * float((i & 2) - 1);
        // What pokes into the wall is buried in it.
        corner *= 0.99 / max(dot(wall, corner), 0.99);
        vec3 crossing = mix(corner, off, (1.0 - dot(wall, corner)) / dot(wall, off - corner));
        if (dot(lp_wall(light, crossing), crossing) < 0.99) return false;
    }
    return true;
}

// The distance to what a map has that way. An octahedron's lower half is folded out to the corners.
float lp_stored(lp_light light, float layer, vec3 way)
{
    vec2 at = way.xz / (abs(way.x) + abs(way.y) + abs(way.z));
    if (way.y > 0.0) at = (1.0 - abs(at.yx)) * vec2(at.x < 0.0 ? -1.0 : 1.0, at.y < 0.0 ? -1.0 : 1.0);
    float depth = textureLod(lp_shadows, vec3(0.5 + 0.5 * at, layer), 0.0).r;
    return depth > 0.9999 ? 1e9 : depth * light.shadow.w;
}

// A tap goes past the place by `aside`. It gives what the map has there, and how far it has to go: to the place, or
// to the plane of that if it meets it sooner.
vec2 lp_tap(lp_light light, float layer, vec3 off, vec3 normal, vec3 aside)
{
    vec3 way = off + aside;
    float toward = dot(way, normal), height = dot(off, normal);
    return vec2(lp_stored(light, layer, way), toward < height && height < 0.0 ? min(length(off), length(way) * height / toward) : length(off));
}

// A point of the light that is `s` from its centre is hidden by what hides the place s (d - b) / b from this one, where
// b is the distance of that. So the taps cover the light's own shape, scaled by the blockers that five first taps find.
float lp_map_share(lp_light light, float layer, vec3 off, vec3 normal, vec3 across, vec3 up)
{
    float away = length(off), blockers = 0.0, sum = 0.0;
    for (int i = 0; i < 5; i++) {
        vec2 tap = lp_tap(light, layer, off, normal, i == 4 ? vec3(0.0) : across * float((i & 1) * 2 - 1) + up * float((i & 2) - 1));
        if (tap.x >= tap.y) continue;
        blockers += 1.0;
        sum += tap.x;
    }
    if (blockers == 0.0 || blockers == 5.0) return 1.0 - 0.2 * blockers;
    float blocker = sum / blockers, spread = clamp((away - blocker) / blocker, 0.005 * away / max(length(across), 1e-4), 2.0), seen = 0.0, tried = 1e-9;
    for (int i = 0; i < 16; i++) {
        vec2 tap = lp_tap(light, layer, off, normal, spread * (across * (float(i) - 7.5) + up * (float((i * 7 + 3) & 15) - 7.5)) / 8.0);
        // One that ends before the blocker cannot tell; and behind a wall, it would see the lit side.
        if (tap.y <= blocker) continue;
        tried += 1.0;
        seen += tap.x >= tap.y ? 1.0 : 0.0;
    }
    return seen / tried;
}

bool lp_has_map(lp_light light, float away)
{
    return light.limits.z >= 0.0 && away <= light.shadow.w;
}

// `across` and `up` are half the light's size.
bool lp_is_walled_off(lp_light light, vec3 place, vec3 normal, vec3 across, vec3 up)
{
    vec3 off = place + 0.012 * normal - light.seat.xyz, wall = lp_wall(light, off);
    float beyond = dot(wall, off), away = distance(place, light.shadow.xyz);
    // A map cannot tell a thin wall from the place just behind it, and its taps would go round one that it grazes.
    return beyond > 1.0 && (!lp_has_map(light, away) || away - away / beyond < 0.04 * away + 0.02 || lp_wall_hides_all(light, wall, off, across, up));
}

// By its maps. The place is taken off its surface by more than a texel's angle.
float lp_visibility(lp_light light, vec3 place, vec3 normal, vec3 across, vec3 up)
{
    float away = distance(place, light.shadow.xyz), share = 1.0;
    vec3 off = place + (0.004 + 0.012 * away) * normal - light.shadow.xyz;
    vec2 layers = lp_has_map(light, away) ? light.limits.zw : vec2(-1.0);
    for (; share > 0.0 && layers.x >= 0.0; layers = vec2(layers.y, -1.0)) share *= lp_map_share(light, layers.x, off, normal, across, up);
    return share;
}
