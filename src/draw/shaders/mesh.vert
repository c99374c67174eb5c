// The building; or, instanced, a shape that stands for each ball, bulb or panel.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_uvs;
layout(location = 3) in mat4x3 placement;
layout(location = 7) in vec3 instance_albedo;
layout(location = 8) in vec3 instance_lux;
layout(location = 9) in vec3 instance_glow;
uniform mat4 view_projection;
uniform bool instanced;
centroid out vec3 place, normal;
centroid out vec4 uvs;
flat out vec3 own_albedo, own_lux, own_glow;
invariant gl_Position;

void main()
{
    place = instanced ? placement * vec4(position, 1.0) : position;
    normal = instanced ? mat3(placement) * vertex_normal : vertex_normal;
    uvs = vertex_uvs;
    own_albedo = instance_albedo;
    own_lux = instance_lux;
    own_glow = instance_glow;
    gl_Position = view_projection * vec4(place, 1.0);
}
