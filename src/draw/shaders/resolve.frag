// Takes one face of a cube of depths into its part of an octahedral map, as distances over the map's reach.
uniform highp sampler2D depths;
uniform mat3 face;  // its right, up and forward
uniform vec2 clips; // near and far
in vec2 on_screen;

void main()
{
    vec3 way = vec3(on_screen.x, abs(on_screen.x) + abs(on_screen.y) - 1.0, on_screen.y);
    if (way.y > 0.0) way.xz = (1.0 - abs(way.zx)) * vec2(way.x < 0.0 ? -1.0 : 1.0, way.z < 0.0 ? -1.0 : 1.0);
    way = way * face;
    if (way.z * 1.0001 < max(abs(way.x), abs(way.y))) discard;
    float depth = textureLod(depths, 0.5 + 0.5 * way.xy / way.z, 0.0).r;
    gl_FragDepth = depth >= 1.0 ? 1.0 : min(clips.x / (clips.y - depth * (clips.y - clips.x)) * length(way) / way.z, 1.0);
}
