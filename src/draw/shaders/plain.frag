// One colour: for the insides of cut walls, for glass, and for shadow maps. Nothing is drawn above `cut`, or
// within the ball that `limits` gives.
uniform vec4 color, limits;
uniform float cut;
uniform vec4 passes[4]; // for glass in the sun: its transmittance at 16 cosines, from 0 to 1
uniform bool glass;
centroid in vec3 place, normal;
out vec4 pixel;

void main()
{
    if (place.y > cut || distance(place, limits.xyz) < limits.w) discard;
    pixel = color;
    if (!glass) return;
    float at = min(15.0 * abs(dot(normalize(normal), sun.xyz)), 14.999);
    int i = int(at);
    pixel = vec4(mix(passes[i / 4][i & 3], passes[(i + 1) / 4][(i + 1) & 3], fract(at)));
}
