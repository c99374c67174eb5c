#include "scene/schema.h"

#include "scene/materials.h"

// Past these, a length or a height is a mistake of units, such as millimetres taken for metres.
#define LONGEST 1000.0
#define HIGHEST 20000.0

#define MEMBER(path) .offset = offsetof(DEF, path), .size = sizeof(((DEF *)0)->path)
#define FIELD(name, kind) .key = #name, .type = LP_FIELD_##kind, MEMBER(name)
// NOLINTNEXTLINE(bugprone-macro-parentheses): a member
#define INNER(outer, name, kind) .key = #name, .type = LP_FIELD_##kind, MEMBER(outer.name)
#define GROUP(name) .key = #name, .type = LP_FIELD_GROUP, .group = name##_fields
#define PLACE .min = -LP_FURTHEST, .max = LP_FURTHEST
#define WORDS(...) .words = ((const char *const[]){ __VA_ARGS__, NULL })
// In the order of the LP_ASSUMED_ bits.
#define ASSUMED FIELD(assumed, ASSUMED), WORDS("elevation", "height", "sill", "lumens", "axes")

#define DEF lp_material_def
static const DEF material_defaults = LP_MATERIAL(NULL, LP_UNSET, LP_UNSET);
static const lp_field material_fields[] = {
    { FIELD(id, TEXT), .flags = LP_NEEDED },
    { FIELD(reflectance, NUMBER), .max = 1 },
    { FIELD(color, COLOR) },
    { FIELD(transmittance, NUMBER), .max = 1 },
    { FIELD(texture, PATH) },
    { FIELD(texture_size, VEC2), .min = 1e-4, .max = LONGEST },
    { FIELD(texture_rotation, NUMBER), .min = -360, .max = 360 },
    { FIELD(roughness, NUMBER), .min = 0.02, .max = 1 },
    { FIELD(mirror, BOOL) },
    { 0 },
};
#undef DEF

#define DEF lp_texture_def
static const DEF texture_defaults = { 0 };
static const lp_field texture_fields[] = {
    { FIELD(id, TEXT), .flags = LP_NEEDED },
    { FIELD(width, NUMBER), .flags = LP_NEEDED, .min = 1, .max = 16384 },
    { FIELD(pixels, PIXELS), .flags = LP_NEEDED },
    { 0 },
};
#undef DEF

#define DEF lp_viewpoint_def
static const DEF viewpoint_defaults = { .up = { 0, 1, 0 }, .field_of_view = 70 };
static const lp_field viewpoint_fields[] = {
    { FIELD(id, TEXT), .flags = LP_NEEDED },
    { FIELD(name, TEXT) },
    { FIELD(position, VEC3), .flags = LP_NEEDED, PLACE },
    { FIELD(target, VEC3), .flags = LP_NEEDED, PLACE },
    { FIELD(up, VEC3), PLACE },
    { FIELD(field_of_view, NUMBER), .min = 0.5, .max = 170 },
    { FIELD(cutaway, BOOL) },
    { 0 },
};
#undef DEF

#define DEF lp_ball_def
static const DEF ball_defaults = {
    .radius = 0.09,
    .color = 0xffd94d,
    .light = { true, { 5, 5, 4 }, { 100, 70, 0 }, { 50, 50, 0 }, 5, 3, 0.001, 0.00132 },
    .physics = { .mass = 0.75,
                 .friction = 0.6,
                 .restitution = 0.5,
                 .rolling_friction = 0.03,
                 .gravity = { 0, -9.80665, 0 } },
};
static const lp_field ball_light_fields[] = {
    { INNER(light, enabled, BOOL), .flags = LP_ALWAYS },
    { INNER(light, ambient, VEC3), .flags = LP_ALWAYS, .max = 1e6 },
    { INNER(light, diffuse, VEC3), .flags = LP_ALWAYS, .max = 1e6 },
    { INNER(light, specular, VEC3), .flags = LP_ALWAYS, .max = 1e6 },
    { INNER(light, specular_power, NUMBER), .flags = LP_ALWAYS, .max = 1e4 },
    { INNER(light, constant, NUMBER), .flags = LP_ALWAYS, .max = 1e9 },
    { INNER(light, linear, NUMBER), .flags = LP_ALWAYS, .max = 1e9 },
    { INNER(light, quadratic, NUMBER), .flags = LP_ALWAYS, .max = 1e9 },
    { 0 },
};
static const lp_field ball_physics_fields[] = {
    { INNER(physics, mass, NUMBER), .flags = LP_ALWAYS, .max = 1e6 },
    { INNER(physics, friction, NUMBER), .flags = LP_ALWAYS, .max = 100 },
    { INNER(physics, restitution, NUMBER), .flags = LP_ALWAYS, .max = 1 },
    { INNER(physics, rolling_friction, NUMBER), .flags = LP_ALWAYS, .max = 1 },
    { INNER(physics, linear_damping, NUMBER), .flags = LP_ALWAYS, .max = 1 },
    { INNER(physics, angular_damping, NUMBER), .flags = LP_ALWAYS, .max = 1 },
    { INNER(physics, gravity, VEC3), .flags = LP_ALWAYS, .min = -1000, .max = 1000 },
    { 0 },
};
static const lp_field ball_fields[] = {
    { FIELD(id, TEXT), .flags = LP_NEEDED },
    { FIELD(position, VEC3), .flags = LP_NEEDED, PLACE },
    { FIELD(rotation, VEC3), .min = -360, .max = 360 },
    { FIELD(velocity, VEC3), .flags = LP_ALWAYS, .min = -1e6, .max = 1e6 },
    { FIELD(spin, VEC3), .min = -1e12, .max = 1e12 },
    { FIELD(radius, NUMBER), .flags = LP_ALWAYS, .min = 0.001, .max = 100 },
    { FIELD(size, VEC3), .max = 200 },
    { FIELD(color, COLOR), .flags = LP_ALWAYS },
    { .key = "light", .type = LP_FIELD_GROUP, .flags = LP_ALWAYS, .group = ball_light_fields },
    { .key = "physics", .type = LP_FIELD_GROUP, .flags = LP_ALWAYS, .group = ball_physics_fields },
    { 0 },
};
#undef DEF

#define DEF lp_profile_def
static const DEF profile_defaults = { .watts = LP_UNSET };
static const lp_field profile_fields[] = {
    { FIELD(id, TEXT), .flags = LP_NEEDED },
    { FIELD(name, TEXT) },
    { FIELD(maker, TEXT) },
    { FIELD(catalogue, TEXT) },
    { FIELD(watts, NUMBER), .max = 1e9 },
    { FIELD(length, NUMBER), .max = 100 },
    { FIELD(width, NUMBER), .max = 100 },
    { FIELD(height, NUMBER), .max = 100 },
    { FIELD(round, BOOL) },
    { FIELD(gamma, VALUES), .flags = LP_NEEDED, .max = 180 },
    { FIELD(planes, VALUES), .flags = LP_NEEDED, .max = 360 },
    { FIELD(candela, VALUES), .flags = LP_NEEDED, .max = 1e11 },
    { FIELD(tilt_angles, VALUES), .max = 180 },
    { FIELD(tilt_factors, VALUES), .max = 10 },
    { 0 },
};
#undef DEF

const lp_unit lp_units[] = {
    { "m", { "metres", "meters" }, 1 },
    { "cm", { "centimetres", "centimeters" }, 0.01 },
    { "mm", { "millimetres", "millimeters" }, 0.001 },
    { "in", { "inches", "inch" }, 0.0254 },
    { "ft", { "feet", "foot" }, 0.3048 },
    { 0 },
};

#define DEF lp_mesh_part
static const DEF part_defaults = { .reflectance = LP_UNSET, .color = LP_NO_COLOR, .transmittance = LP_UNSET };
static const lp_field part_fields[] = {
    { FIELD(material, TEXT) },
    { FIELD(reflectance, NUMBER), .max = 1 },
    { FIELD(color, COLOR) },
    { FIELD(transmittance, NUMBER), .max = 1 },
    { FIELD(triangles, VALUES), .flags = LP_NEEDED, .min = -1e12, .max = 1e12 },
    { FIELD(uvs, VALUES), .min = -1e9, .max = 1e9 },
    { FIELD(pose, CHOICE), WORDS("fixed", "shut", "open") },
    { 0 },
};
#undef DEF

#define DEF lp_mesh_def
static bool has_no_file(const void *def)
{
    return !((const DEF *)def)->file;
}

static const lp_scope without_file = { has_no_file, "the mesh has a file too; give one or the other" };
static const DEF mesh_defaults = { .units = LP_UNSET, .scale = 1, .lights = true, .file_units = LP_UNSET };
static const lp_field mesh_fields[] = {
    { FIELD(id, TEXT), .flags = LP_NEEDED },
    { FIELD(name, TEXT) },
    { FIELD(file, PATH) },
    { FIELD(units, UNITS), .min = 1e-6, .max = 1e4 },
    { FIELD(up, CHOICE), WORDS("auto", "y", "z") },
    { FIELD(scale, NUMBER), .min = 1e-6, .max = 1e6 },
    { FIELD(rotation, NUMBER), .min = -360, .max = 360 },
    { FIELD(position, VEC3), PLACE },
    { FIELD(material, MATERIAL) },
    { FIELD(lights, BOOL) },
    { FIELD(footprint, RING), PLACE },
    { FIELD(roof, BOOL) },
    { FIELD(terrain, BOOL) },
    { FIELD(parts, PARTS), .scope = &without_file },
    { 0 },
};
#undef DEF

#define DEF lp_level_def
static const DEF level_defaults = { .height = 2.5 };
static const lp_field level_fields[] = {
    { FIELD(id, TEXT), .flags = LP_NEEDED },
    { FIELD(name, TEXT) },
    { FIELD(elevation, NUMBER), .flags = LP_ALWAYS, .min = -HIGHEST, .max = HIGHEST,
      .assumed = LP_ASSUMED_ELEVATION },
    { FIELD(height, NUMBER), .flags = LP_ALWAYS, .min = 0.05, .max = LONGEST, .assumed = LP_ASSUMED_HEIGHT },
    { FIELD(slab, NUMBER), .max = 10 },
    { ASSUMED },
    { 0 },
};
#undef DEF

#define DEF lp_room_def
static const DEF room_defaults = { .target_lux = LP_UNSET,
                                   .glow = true,
                                   .has_walls = true,
                                   .has_floor = true,
                                   .has_ceiling = true,
                                   .ceiling_height = LP_UNSET };
static const lp_field room_fields[] = {
    { FIELD(id, TEXT), .flags = LP_NEEDED },
    { FIELD(name, TEXT) },
    { FIELD(outline, RING), .flags = LP_NEEDED, PLACE },
    { FIELD(holes, RINGS), PLACE },
    { FIELD(target_lux, NUMBER), .max = 1e6 },
    { FIELD(floor, MATERIAL) },
    { FIELD(wall, MATERIAL) },
    { FIELD(ceiling, MATERIAL) },
    { FIELD(glow, BOOL) },
    { FIELD(has_walls, BOOL) },
    { FIELD(has_floor, BOOL) },
    { FIELD(has_ceiling, BOOL) },
    { FIELD(ceiling_height, NUMBER), .flags = LP_ABOVE_MIN, .max = LONGEST },
    { FIELD(ceiling_slope, VEC2), .min = -100, .max = 100 },
    { 0 },
};
#undef DEF

#define DEF lp_zone_def
static const DEF zone_defaults = { .height = LP_UNSET, .target_lux = LP_UNSET };
static const lp_field zone_fields[] = {
    { FIELD(id, TEXT), .flags = LP_NEEDED },
    { FIELD(name, TEXT) },
    { FIELD(outline, RING), .flags = LP_NEEDED, PLACE },
    { FIELD(height, NUMBER), .max = LONGEST },
    { FIELD(target_lux, NUMBER), .max = 1e6 },
    { FIELD(border, NUMBER), .max = LONGEST },
    { 0 },
};
#undef DEF

#define DEF lp_wall_def
static const DEF wall_defaults = { .thickness = 0.1, .height = LP_UNSET, .height_end = LP_UNSET };
static const lp_field wall_fields[] = {
    { FIELD(id, TEXT) },
    { FIELD(from, VEC2), .flags = LP_NEEDED, PLACE },
    { FIELD(to, VEC2), .flags = LP_NEEDED, PLACE },
    { FIELD(thickness, NUMBER), .flags = LP_NEEDED, .max = 50 },
    { FIELD(height, NUMBER), .min = -LONGEST, .max = LONGEST },
    { FIELD(height_end, NUMBER), .min = -LONGEST, .max = LONGEST },
    { FIELD(through_ceiling, BOOL) },
    { FIELD(arc, NUMBER), .min = -350, .max = 350 },
    { FIELD(outline, RING), PLACE },
    { FIELD(left, MATERIAL) },
    { FIELD(right, MATERIAL) },
    { FIELD(top, MATERIAL) },
    { 0 },
};
#undef DEF

#define DEF lp_boundary_def
static const DEF boundary_defaults = { 0 };
static const lp_field boundary_fields[] = {
    { FIELD(id, TEXT) },
    { FIELD(from, VEC2), .flags = LP_NEEDED, PLACE },
    { FIELD(to, VEC2), .flags = LP_NEEDED, PLACE },
    { 0 },
};
#undef DEF

#define DEF lp_opening_def
static bool is_rooflight(const void *def)
{
    return ((const DEF *)def)->kind == LP_ROOFLIGHT;
}

static bool is_in_wall(const void *def)
{
    return !is_rooflight(def);
}

static const lp_scope in_roof = { is_rooflight, "only a roof light has one; set \"kind\" to \"rooflight\"" };
static const lp_scope in_wall = { is_in_wall, "a roof light lies in the ceiling; give its width and depth" };
static const DEF opening_defaults = { .width = 0.9, .height = 2.1, .open = LP_UNSET, .depth = 0.9 };
static const lp_field blind_fields[] = {
    { INNER(blind, transmittance, NUMBER), .max = 1 },
    { INNER(blind, closed, NUMBER), .max = 1 },
    { INNER(blind, entity, TEXT) },
    { INNER(blind, invert, BOOL) },
    { 0 },
};
static const lp_field opening_fields[] = {
    { FIELD(id, TEXT) },
    { FIELD(kind, CHOICE), .flags = LP_NEEDED, WORDS("door", "gate", "passage", "window", "rooflight") },
    { FIELD(at, VEC2), .flags = LP_NEEDED, PLACE },
    { FIELD(width, NUMBER), .flags = LP_NEEDED | LP_ABOVE_MIN, .max = LONGEST },
    { FIELD(depth, NUMBER), .flags = LP_NEEDED | LP_ABOVE_MIN, .max = LONGEST, .scope = &in_roof },
    { FIELD(rotation, NUMBER), .min = -360, .max = 360, .scope = &in_roof },
    { FIELD(sill, NUMBER), .flags = LP_ALWAYS, .min = -LONGEST, .max = LONGEST, .assumed = LP_ASSUMED_SILL,
      .scope = &in_wall },
    { FIELD(height, NUMBER), .flags = LP_ALWAYS | LP_ABOVE_MIN, .max = LONGEST, .assumed = LP_ASSUMED_HEIGHT,
      .scope = &in_wall },
    { FIELD(open, NUMBER), .max = 1 },
    { FIELD(material, MATERIAL) },
    { FIELD(entity, TEXT) },
    { FIELD(invert, BOOL) },
    { GROUP(blind) },
    { FIELD(hinge, CHOICE), WORDS("start", "end") },
    { FIELD(swing, CHOICE), WORDS("auto", "left", "right") },
    { FIELD(model, TEXT), .scope = &in_wall },
    { FIELD(leaf_offset, NUMBER), .min = -25, .max = 25, .scope = &in_wall },
    { ASSUMED },
    { 0 },
};
#undef DEF

#define DEF lp_body_def
static const DEF body_defaults = { .top = LP_UNSET };
static const lp_field body_fields[] = {
    { FIELD(id, TEXT) },
    { FIELD(outline, RING), .flags = LP_NEEDED, PLACE },
    { FIELD(bottom, NUMBER), .min = -LONGEST, .max = LONGEST },
    { FIELD(top, NUMBER), .flags = LP_ABOVE_MIN, .max = LONGEST },
    { FIELD(material, MATERIAL) },
    { FIELD(well, BOOL) },
    { 0 },
};
#undef DEF

#define DEF lp_light_def
#define SCOPE(name, condition, refusal)    \
    static bool is_##name(const void *def) \
    {                                      \
        const DEF *light = def;            \
        return condition;                  \
    }                                      \
    static const lp_scope name = { is_##name, refusal }

SCOPE(rect, light->kind == LP_RECT, "only a rectangle has one; set \"kind\" to \"rect\"");
SCOPE(plain_rect, light->kind == LP_RECT && !light->profile,
      "only a rectangle with no profile has one; set \"kind\" to \"rect\", and give no profile");
SCOPE(bulb, light->kind <= LP_SPOT, "only a point or a spot has one; remove it");
SCOPE(bare, light->kind == LP_POINT && !light->profile, "only a point with no profile has them; remove them");
SCOPE(strip, light->kind == LP_STRIP, "only a strip has them; set \"kind\" to \"strip\"");
SCOPE(plain_spot, light->kind == LP_SPOT && !light->profile,
      "only a spot has one; set \"kind\" to \"spot\", and give no profile");
SCOPE(aimed,
      light->kind != LP_RECT && (light->kind == LP_SPOT || light->profile || (is_strip(def) && light->aimed)),
      "only a spot has one, or a strip or a profile; a rectangle is aimed by \"right\" and \"up\"");
SCOPE(turned, light->kind == LP_RECT || light->profile,
      "only a rectangle or a light with a profile has one; remove it");

static const DEF light_defaults = {
    .lumens = 800, // the common household bulb
    .kelvin = LP_UNSET,
    .color = LP_NO_COLOR,
    .on = true,
    .brightness = 1,
    .glow_radius = 3,
    .direction = { 0, -1, 0 },
    .beam_angle = 36,
    .watts = LP_UNSET,
    .right = { 1, 0, 0 },
    .up = { 0, 0, 1 },
    .half_width = 0.3,
    .half_height = 0.3,
    .barn_door_angle = 90,
    .barn_door_length = 0.2,
    .casts_shadow = true,
    .shadow_range = LP_UNSET,
    .shadow_near = 0.25,
    .lumens_per_metre = LP_UNSET,
    .radius = 0.03,
};
static const lp_field light_fields[] = {
    { FIELD(id, TEXT), .flags = LP_NEEDED },
    { FIELD(name, TEXT) },
    { FIELD(kind, CHOICE), .flags = LP_ALWAYS, WORDS("point", "spot", "rect", "strip", "luminaire") },
    { FIELD(level, LEVEL) },
    { FIELD(position, VEC3), .flags = LP_NEEDED, PLACE, .assumed = LP_ASSUMED_HEIGHT },
    { FIELD(points, POLYLINE), .flags = LP_NEEDED, PLACE, .scope = &strip },
    { FIELD(bulbs, POLYLINE), .min = -100, .max = 100, .scope = &bare },
    { FIELD(bulb_shares, VALUES), .max = 1e6, .scope = &bare },
    { FIELD(radius, NUMBER), .max = 10, .scope = &bulb },
    { FIELD(profile, PATH) },
    { FIELD(lumens, NUMBER), .flags = LP_ALWAYS | LP_OPTIONAL, .max = 1e12, .assumed = LP_ASSUMED_LUMENS },
    { FIELD(lumens_per_metre, NUMBER), .max = 1e8, .assumed = LP_ASSUMED_LUMENS, .scope = &strip },
    { FIELD(watts, NUMBER), .max = 1e9 },
    { FIELD(kelvin, NUMBER), .min = 1000, .max = 40000 },
    { FIELD(color, COLOR) },
    { FIELD(on, BOOL) },
    { FIELD(brightness, NUMBER), .max = 1 },
    { FIELD(at_dusk, BOOL) },
    { FIELD(glow_radius, NUMBER), .max = LP_FURTHEST },
    { FIELD(direction, VEC3), .flags = LP_ALWAYS, PLACE, .scope = &aimed },
    { FIELD(beam_angle, NUMBER), .flags = LP_NEEDED, .min = 0.5, .max = 180, .scope = &plain_spot },
    { FIELD(right, VEC3), .flags = LP_ALWAYS, PLACE, .scope = &turned },
    { FIELD(up, VEC3), .flags = LP_ALWAYS, PLACE, .scope = &rect },
    { FIELD(half_width, NUMBER), .flags = LP_NEEDED, .max = LONGEST, .scope = &rect },
    { FIELD(half_height, NUMBER), .flags = LP_NEEDED, .max = LONGEST, .scope = &rect },
    { FIELD(two_sided, BOOL), .scope = &plain_rect },
    { FIELD(barn_door_angle, NUMBER), .max = 180, .scope = &plain_rect },
    { FIELD(barn_door_length, NUMBER), .max = 100, .scope = &plain_rect },
    { FIELD(casts_shadow, BOOL), .scope = &rect },
    { FIELD(shadow_range, NUMBER), .flags = LP_ABOVE_MIN, .max = HIGHEST, .scope = &rect },
    { FIELD(shadow_near, NUMBER), .max = LONGEST, .scope = &rect },
    { FIELD(range, NUMBER), .max = HIGHEST, .scope = &rect },
    { FIELD(style, TEXT) },
    { FIELD(group, TEXT) },
    { FIELD(entity, TEXT) },
    { FIELD(controlled_by, NAMES) },
    { FIELD(fixed_color, BOOL) },
    { FIELD(fixed_brightness, BOOL) },
    { ASSUMED },
    { 0 },
};
#undef DEF

#define DEF lp_grid_def
static const DEF grid_defaults = {
    .columns = LP_UNSET, .rows = LP_UNSET, .spacing = LP_UNSET, .height = LP_UNSET
};
static const lp_field grid_fields[] = {
    { FIELD(room, TEXT) },
    { FIELD(zone, TEXT) },
    { FIELD(columns, NUMBER), .min = 1, .max = 1000 },
    { FIELD(rows, NUMBER), .min = 1, .max = 1000 },
    { FIELD(spacing, NUMBER), .min = 0.05, .max = LONGEST },
    { FIELD(height, NUMBER), .max = LONGEST },
    { 0 },
};
#undef DEF

#define DEF lp_settings
static const DEF settings_defaults = {
    .site = { LP_UNSET, LP_UNSET, LP_UNSET, NULL },
    .sky = { LP_SKY_UNSET, LP_UNSET, LP_UNSET, LP_UNSET, LP_UNSET, LP_UNSET, LP_UNSET, LP_UNSET, LP_UNSET,
             LP_UNSET },
    .ground = { .reflectance = 0.2, .shadowed = true, .elevation = LP_UNSET, .color = LP_NO_COLOR },
    .maintenance_factor = 1,
    .plan = { .glow_color = 0xffd9a0, .glow_alpha = 0.85 },
};
static const lp_field site_fields[] = {
    { INNER(site, latitude, NUMBER), .min = -90, .max = 90 },
    { INNER(site, longitude, NUMBER), .min = -180, .max = 180 },
    { INNER(site, heading, NUMBER), .min = -360, .max = 360 },
    { INNER(site, timezone, TEXT) },
    { 0 },
};
static const lp_field sky_fields[] = {
    { INNER(sky, model, CHOICE), WORDS("auto", "none", "cie_overcast", "perez", "cie_general", "clear") },
    { INNER(sky, type, NUMBER), .min = 1, .max = 15 },
    { INNER(sky, horizontal_lux, NUMBER), .max = 1e6 },
    { INNER(sky, direct_normal_lux, NUMBER), .max = 1e6 },
    { INNER(sky, diffuse_horizontal_lux, NUMBER), .max = 1e6 },
    { INNER(sky, direct_normal_irradiance, NUMBER), .max = 2000 },
    { INNER(sky, diffuse_horizontal_irradiance, NUMBER), .max = 2000 },
    { INNER(sky, dew_point, NUMBER), .min = -90, .max = 40 },
    { INNER(sky, sun_azimuth, NUMBER), .min = -360, .max = 360 },
    { INNER(sky, sun_elevation, NUMBER), .min = -90, .max = 90 },
    { 0 },
};
static const lp_field ground_fields[] = {
    { INNER(ground, reflectance, NUMBER), .max = 1 },
    { INNER(ground, color, COLOR) },
    { INNER(ground, shadowed, BOOL) },
    { INNER(ground, elevation, NUMBER), .min = -HIGHEST, .max = HIGHEST },
    { 0 },
};
static const lp_field plan_fields[] = {
    { INNER(plan, clear_interior_glass, BOOL) },
    { INNER(plan, glow_color, COLOR) },
    { INNER(plan, glow_alpha, NUMBER), .max = 1 },
    { 0 },
};
static const lp_field settings_fields[] = {
    { FIELD(title, TEXT) }, { GROUP(site) },
    { FIELD(time, TEXT) },  { GROUP(sky) },
    { GROUP(ground) },      { FIELD(maintenance_factor, NUMBER), .flags = LP_ABOVE_MIN, .max = 1 },
    { GROUP(plan) },        { 0 },
};
#undef DEF

#define SCHEMA(noun, list)                                                   \
    {                                                                        \
#noun, list, sizeof noun##_defaults, &noun##_defaults, noun##_fields \
    }

const lp_schema lp_schemas[LP_KIND_COUNT] = {
    [LP_MATERIALS] = SCHEMA(material, "materials"),
    [LP_PROFILES] = SCHEMA(profile, "profiles"),
    [LP_MESHES] = SCHEMA(mesh, "meshes"),
    [LP_TEXTURES] = SCHEMA(texture, "textures"),
    [LP_VIEWPOINTS] = SCHEMA(viewpoint, "viewpoints"),
    [LP_BALLS] = SCHEMA(ball, "balls"),
    [LP_LEVELS] = SCHEMA(level, "levels"),
    [LP_ROOMS] = SCHEMA(room, "rooms"),
    [LP_ZONES] = SCHEMA(zone, "zones"),
    [LP_WALLS] = SCHEMA(wall, "walls"),
    [LP_BOUNDARIES] = SCHEMA(boundary, "boundaries"),
    [LP_OPENINGS] = SCHEMA(opening, "openings"),
    [LP_BODIES] = SCHEMA(body, "bodies"),
    [LP_LIGHTS] = SCHEMA(light, "lights"),
};

const lp_schema lp_settings_schema = SCHEMA(settings, NULL);
const lp_schema lp_part_schema = SCHEMA(part, "parts");
const lp_schema lp_grid_schema = SCHEMA(grid, NULL);
