#include "scene/schema.h"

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
#define ASSUMED FIELD(assumed, ASSUMED), WORDS("elevation", "height", "sill", "lumens")

#define DEF lp_material_def
static const DEF material_defaults = { .reflectance = LP_UNSET, .color = LP_NO_COLOR, .transmittance = LP_UNSET };
static const lp_field material_fields[] = {
    { FIELD(id, TEXT), .flags = LP_NEEDED },
    { FIELD(reflectance, NUMBER), .max = 1 },
    { FIELD(color, COLOR) },
    { FIELD(transmittance, NUMBER), .max = 1 },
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
    { ASSUMED },
    { 0 },
};
#undef DEF

#define DEF lp_room_def
static const DEF room_defaults = { .target_lux = LP_UNSET, .glow = true };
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
    { FIELD(height, NUMBER), .max = LONGEST },
    { FIELD(height_end, NUMBER), .max = LONGEST },
    { FIELD(outline, RING), PLACE },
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
static const DEF opening_defaults = { .width = 0.9, .height = 2.1, .open = LP_UNSET };
static const lp_field blind_fields[] = {
    { INNER(blind, transmittance, NUMBER), .max = 1 },
    { INNER(blind, closed, NUMBER), .max = 1 },
    { INNER(blind, entity, TEXT) },
    { INNER(blind, invert, BOOL) },
    { 0 },
};
static const lp_field opening_fields[] = {
    { FIELD(id, TEXT) },
    { FIELD(kind, CHOICE), .flags = LP_NEEDED, WORDS("door", "gate", "passage", "window") },
    { FIELD(at, VEC2), .flags = LP_NEEDED, PLACE },
    { FIELD(width, NUMBER), .flags = LP_NEEDED | LP_ABOVE_MIN, .max = LONGEST },
    { FIELD(sill, NUMBER), .flags = LP_ALWAYS, .max = LONGEST, .assumed = LP_ASSUMED_SILL },
    { FIELD(height, NUMBER), .flags = LP_ALWAYS | LP_ABOVE_MIN, .max = LONGEST, .assumed = LP_ASSUMED_HEIGHT },
    { FIELD(open, NUMBER), .max = 1 },
    { FIELD(material, MATERIAL) },
    { FIELD(entity, TEXT) },
    { FIELD(invert, BOOL) },
    { GROUP(blind) },
    { FIELD(hinge, CHOICE), WORDS("start", "end") },
    { FIELD(swing, CHOICE), WORDS("auto", "left", "right") },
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
    { 0 },
};
#undef DEF

#define DEF lp_light_def
static const DEF light_defaults = {
    .lumens = 800, // the common household bulb
    .kelvin = LP_UNSET,
    .color = LP_NO_COLOR,
    .on = true,
    .brightness = 1,
    .glow_radius = 3,
    .direction = { 0, -1, 0 },
    .beam_angle = 36,
};
static const lp_field light_fields[] = {
    { FIELD(id, TEXT), .flags = LP_NEEDED },
    { FIELD(name, TEXT) },
    { FIELD(kind, CHOICE), .flags = LP_ALWAYS, WORDS("point", "spot") },
    { FIELD(level, LEVEL) },
    { FIELD(position, VEC3), .flags = LP_NEEDED, PLACE, .assumed = LP_ASSUMED_HEIGHT },
    { FIELD(lumens, NUMBER), .flags = LP_ALWAYS, .max = 1e12, .assumed = LP_ASSUMED_LUMENS },
    { FIELD(kelvin, NUMBER), .min = 1000, .max = 40000 },
    { FIELD(color, COLOR) },
    { FIELD(on, BOOL) },
    { FIELD(brightness, NUMBER), .max = 1 },
    { FIELD(glow_radius, NUMBER), .max = LP_FURTHEST },
    { FIELD(direction, VEC3), .flags = LP_ALWAYS | LP_SPOT_ONLY, PLACE },
    { FIELD(beam_angle, NUMBER), .flags = LP_NEEDED | LP_SPOT_ONLY, .min = 0.5, .max = 180 },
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

#define DEF lp_settings
static const DEF settings_defaults = {
    .site = { LP_UNSET, LP_UNSET, LP_UNSET, NULL },
    .sky = { LP_SKY_UNSET, LP_UNSET, LP_UNSET, LP_UNSET },
    .ground = { .reflectance = 0.2, .shadowed = true },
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
    { INNER(sky, model, CHOICE), WORDS("auto", "none", "cie_overcast", "perez") },
    { INNER(sky, horizontal_lux, NUMBER), .max = 1e6 },
    { INNER(sky, direct_normal_lux, NUMBER), .max = 1e6 },
    { INNER(sky, diffuse_horizontal_lux, NUMBER), .max = 1e6 },
    { 0 },
};
static const lp_field ground_fields[] = {
    { INNER(ground, reflectance, NUMBER), .max = 1 },
    { INNER(ground, shadowed, BOOL) },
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
