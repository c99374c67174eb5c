// What the live lights give a surface. Call lp_shade.

struct lp_point {
    vec3 place, normal, to_eye; // from the lights' origin, and unit vectors
    float roughness;            // 0 if it has no highlights
    float gloss;                // what it reflects head-on
};

struct lp_shading {
    vec3 lux;
    vec3 highlight; // in cd/m2
};

// The frame in which its highlight is a cosine about +z, and the share of a light's luminance that all of that gives.
struct lp_lobe {
    mat3 frame;
    float share;
};

lp_lobe lp_lobe_of(lp_point p)
{
    float cosine = clamp(dot(p.normal, p.to_eye), 0.0, 1.0);
    vec2 at = (vec2(sqrt(1.0 - cosine), p.roughness) * 31.0 + 0.5) / vec2(64.0, 32.0);
    vec4 m = textureLod(lp_ltc, at, 0.0);
    vec2 albedo = textureLod(lp_ltc, at + vec2(0.5, 0.0), 0.0).xy;
    vec3 x = p.to_eye - cosine * p.normal;
    x = normalize(dot(x, x) > 1e-8 ? x : cross(p.normal, abs(p.normal.x) < 0.9 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)));
    return lp_lobe(transpose(mat3(m.x * x + m.y * p.normal, cross(p.normal, x), m.z * x + m.w * p.normal)), p.gloss * albedo.x + (1.0 - p.gloss) * albedo.y);
}

void lp_add_rect(lp_light light, lp_point p, lp_lobe lobe, float share, inout lp_shading sum)
{
    mat3 axes = mat3(light.right.xyz, light.up.xyz, cross(light.right.xyz, light.up.xyz));
    vec3 place = (p.place - light.place.xyz) * axes;
    lp_span x = lp_door_span(light.right.w, light.doors.x, light.doors.y, place.x, place.z);
    lp_span y = lp_door_span(light.up.w, light.doors.x, light.doors.y, place.y, place.z);
    float factor = abs(lp_form_factor(x, y, place, p.normal * axes));
    vec3 exitance = light.color.rgb * share * lp_range_window(length(place) / light.place.w);
    sum.lux += factor * exitance;
    if (p.roughness == 0.0 || factor == 0.0) return;
    mat3 onto = lobe.frame * axes;
    float outline = lp_outline_sum(onto * (vec3(x.low, y.low, 0.0) - place), onto[0] * (x.high - x.low), onto[1] * (y.high - y.low), vec3(0.0, 0.0, 1.0));
    sum.highlight += min(abs(outline) * 0.15915494, 1.0) * lobe.share * 0.31830989 * exitance;
}

void lp_add_point(lp_light light, lp_point p, float share, inout lp_shading sum)
{
    vec3 off = light.place.xyz - p.place;
    float away = max(length(off), 1e-6);
    vec3 toward = off / away;
    if (light.color.w == 0.0) {
        vec3 lux = light.color.rgb * share * lp_beam_lux(toward, away * away, p.normal, light.right.xyz, light.right.w);
        sum.lux += lux;
        if (p.roughness > 0.0) sum.highlight += lux * lp_highlight(p.normal, p.to_eye, toward, p.roughness, p.gloss, light.doors.w / away);
        return;
    }
    float facing = dot(p.normal, toward), k = share * lp_ball_attenuation(away, light.right.w, light.up.w, light.doors.y);
    sum.lux += k * (light.right.xyz + light.color.rgb * max(facing, 0.0));
    float mirrored = dot(reflect(-toward, p.normal), p.to_eye);
    if (p.roughness > 0.0 && facing > 0.0 && mirrored > 0.0) sum.highlight += k * p.gloss * 0.31830989 * light.up.xyz * pow(mirrored, light.doors.x);
}

// Half the light's size each way, as it is seen from `off`.
void lp_extent(lp_light light, vec3 off, out vec3 across, out vec3 up)
{
    vec3 aside = light.doors.w * 0.8 * normalize(cross(off, abs(off.y) > 0.9 * length(off) ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)) + 1e-12);
    across = light.color.w == 1.0 ? light.right.xyz * light.right.w : aside;
    up = light.color.w == 1.0 ? light.up.xyz * light.up.w : cross(normalize(off + 1e-12), aside);
}

// By its range, by the way that each faces, and by the walls.
bool lp_reaches(lp_light light, lp_point p)
{
    vec3 off = p.place - light.place.xyz, across, up;
    lp_extent(light, off, across, up);
    float behind = dot(off, p.normal) - abs(dot(across, p.normal)) - abs(dot(up, p.normal));
    if (length(off) >= light.place.w || (light.color.w < 2.0 && behind >= 0.0)) return false;
    if (light.color.w == 1.0 && light.doors.z == 0.0 && dot(off, cross(across, up)) <= 0.0) return false;
    return !lp_is_walled_off(light, p.place, p.normal, across, up);
}

void lp_add_light(lp_light light, lp_point p, lp_lobe lobe, inout lp_shading sum)
{
    vec3 across, up;
    lp_extent(light, p.place - light.place.xyz, across, up);
    float share = lp_visibility(light, p.place, p.normal, across, up);
    if (share <= 0.0) return;
    if (light.color.w == 1.0)
        lp_add_rect(light, p, lobe, share, sum);
    else
        lp_add_point(light, p, share, sum);
}

// Its number is the exponent of a float.
int lp_lowest_bit(uint bits)
{
    return (floatBitsToInt(float(bits & (~bits + 1u))) >> 23) - 127;
}

// The fixed path's lights come first, and then those of the place's froxel, all in the order of their records. One loop
// takes both, so that they give the same bits.
lp_shading lp_shade(lp_point p)
{
    lp_shading sum = lp_shading(vec3(0.0), vec3(0.0));
#ifndef LP_NO_LIGHTS
    lp_lobe lobe = lp_lobe_of(p);
    vec4 whole = vec4(p.place, 1.0);
    float depth = max(dot(lp_view[2], whole), 1e-6);
    ivec2 tile = ivec2(clamp((vec2(dot(lp_view[0], whole), dot(lp_view[1], whole)) / depth + 1.0) * vec2(8.0, 4.5), vec2(0.0), vec2(15.0, 8.0)));
    int line = 25 * int(clamp(log2(depth * lp_view[3].x) * lp_view[3].y, 0.0, 23.0));
    for (int word = 0; 32 * word < lp_counts.x; word++) {
        int fixed_here = lp_counts.y - 32 * word;
        uint bits = fixed_here >= 32 ? ~0u : (1u << max(fixed_here, 0)) - 1u;
        if (lp_counts.y < lp_counts.x)
            bits |= (texelFetch(lp_froxels, ivec2(word / 4, line + tile.x), 0) & texelFetch(lp_froxels, ivec2(word / 4, line + 16 + tile.y), 0))[word & 3];
        // Pixels that run together wait for each other, so those that do not reach are weeded out first.
        for (uint rest = bits; rest != 0u; rest &= rest - 1u)
            if (!lp_reaches(lp_record(32 * word + lp_lowest_bit(rest)), p)) bits ^= rest & (~rest + 1u);
        for (; bits != 0u; bits &= bits - 1u) lp_add_light(lp_record(32 * word + lp_lowest_bit(bits)), p, lobe, sum);
    }
#endif
    return sum;
}
