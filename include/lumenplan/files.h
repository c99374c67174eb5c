// Reading and writing files. Every error starts with the file's name.
#ifndef LUMENPLAN_FILES_H
#define LUMENPLAN_FILES_H

#include "lumenplan/picture.h"
#include "lumenplan/world.h"
#include "lumenplan/year.h"

#ifdef __cplusplus
extern "C" {
#endif

// All zeros will do.
typedef struct lp_load_options {
    lp_allocator allocator;
    lp_notices notices;
    void (*reading)(void *user, const char *path); // told of each file that is read
    void *user;
} lp_load_options;

// Reads a scene file with all that it names, a Sweet Home 3D home, or a houseplan-card plan. A mesh file gives a
// scene of that mesh, and a photometric file a scene of that luminaire at the origin. `options` may be NULL, here
// and below.
lp_status lp_scene_load(const char *path, const lp_load_options *options, lp_scene **out, lp_error *error);

// The files of profiles and meshes are named from the folder of `path`.
lp_status lp_scene_save(const lp_scene *scene, const char *path, lp_error *error);

// What lp_scene_save would write there.
lp_status lp_scene_json(const lp_scene *scene, const char *path, lp_bytes *out, lp_error *error);

// Adds the profile in an IES or EULUMDAT (.ldt) file, unless the scene has it. Its id is the file's absolute path.
lp_status lp_profile_load(lp_scene *scene, const char *path, const lp_load_options *options, lp_profile_id *out,
                          lp_error *error);

// The same for a PNG or JPEG picture.
lp_status lp_texture_load(lp_scene *scene, const char *path, const lp_load_options *options, lp_texture_id *out,
                          lp_error *error);

// Adds a mesh with the triangles of `def->file`, and the file's lights. `out` may be NULL.
lp_status lp_mesh_load(lp_scene *scene, const lp_mesh_def *def, const lp_load_options *options, lp_mesh_id *out,
                       lp_error *error);

// Makes the scene follow a JSON file of Home Assistant states (lumenplan/states.h).
lp_status lp_states_load(lp_scene *scene, const char *path, const lp_notices *notices, lp_error *error);

// An lp_zone_lookup for the IANA time zones.
bool lp_zone_offset(const char *zone, double instant, double *seconds);

typedef struct lp_sensors {
    lp_sensor *items;
    int count;
    lp_bytes storage; // free it with lp_bytes_free
} lp_sensors;

// Reads lines of "x y z nx ny nz". `allocator` may be NULL.
lp_status lp_sensors_load(const char *path, const lp_allocator *allocator, const lp_notices *notices,
                          lp_sensors *out, lp_error *error);

// The same for lines of "x y z" in any units. Those with no normals face +y.
lp_status lp_points_load(const char *path, const lp_allocator *allocator, const lp_notices *notices,
                         lp_sensors *out, lp_error *error);

// Reads a .lumen; or a .bsp, and the .lit of the same name if there is one.
lp_status lp_world_load(const char *path, const lp_load_options *options, lp_world **out, lp_error *error);

// Changes the styles that lines of "style scale" or "style scale r g b" name, by number or by switch.
lp_status lp_styles_load(const char *path, const lp_world *world, const lp_load_options *options, lp_style *styles,
                         int count, lp_error *error);

// The light at each of the points.
lp_status lp_world_csv(const lp_world *world, const lp_probing *how, const lp_sensors *points, lp_bytes *out,
                       lp_error *error);

// The light on the floors from above, with +x to the right; and up the page, a map's +y or a bake's -z.
typedef struct lp_floor_map {
    int width, height; // 0: as the world's shape has it, or up to 1600
    double from;       // the height to look down from, or LP_UNSET for the top
    double exposure;   // in stops: at 0, a pixel has a map's bytes, or a bake's usual light is grey
} lp_floor_map;

lp_status lp_world_png(const lp_world *world, const lp_probing *how, const lp_floor_map *map, lp_bytes *out,
                       lp_error *error);

// A bake as a .glb, with those styles mixed into its lightmap. `scene` may be NULL; it gives the textures, and any
// glTF file whose nodes and materials are to be kept. `exposure` is in stops, where at 0, 100 cd/m2 is white; or
// LP_UNSET.
lp_status lp_world_glb(const lp_world *world, const lp_scene *scene, lp_styles styles, double exposure,
                       const lp_notices *notices, lp_bytes *out, lp_error *error);

// Writes each layer into a folder as "STEM.hdr", laid out as that call's lightmaps are, and then "manifest.json".
lp_status lp_world_save_layers(const lp_world *world, const lp_scene *scene, const char *folder, lp_names stems,
                               lp_error *error);

// Refuses, saying what to install, if this build has no viewer.
lp_status lp_viewer_check(lp_error *error);

// The viewer as one HTML file, to be saved at `path`. `bake` is a live one of the plan's scene, and `name` is its
// title if the scene has none.
lp_status lp_viewer_html(lp_plan *plan, const lp_world *bake, const char *name, const char *path, lp_bytes *out,
                         lp_error *error);

// The same for the world in a file, as lp_world_load reads it.
lp_status lp_world_viewer_html(const char *path, const lp_load_options *options, lp_bytes *out, lp_error *error);

// Reads an EnergyPlus weather file (.epw).
lp_status lp_weather_load(const char *path, const lp_allocator *allocator, const lp_notices *notices,
                          lp_weather *out, lp_error *error);

// Results as text.
lp_status lp_readings_csv(const lp_sensors *sensors, const lp_reading *readings, lp_bytes *out, lp_error *error);
lp_status lp_lux_table_csv(const lp_scene *scene, const lp_lux_table *table, lp_bytes *out, lp_error *error);

// `assumed` lists what the figures rest on.
lp_status lp_lux_table_json(const lp_scene *scene, const lp_lux_table *table, const lp_work_plane *plane,
                            lp_names assumed, lp_bytes *out, lp_error *error);
lp_status lp_readings_json(const lp_sensors *sensors, const lp_reading *readings, const lp_lux_summary *summary,
                           lp_names assumed, lp_bytes *out, lp_error *error);

lp_status lp_year_readings_csv(const lp_sensors *sensors, const lp_year_reading *readings, lp_bytes *out,
                               lp_error *error);
lp_status lp_year_readings_json(const lp_sensors *sensors, const lp_year_reading *readings,
                                const lp_year_rules *rules, lp_names assumed, lp_bytes *out, lp_error *error);
lp_status lp_year_table_csv(const lp_scene *scene, const lp_year_table *table, lp_bytes *out, lp_error *error);
lp_status lp_year_table_json(const lp_scene *scene, const lp_year_table *table, lp_names assumed, lp_bytes *out,
                             lp_error *error);

// "none", "minimum", "medium" or "high".
const char *lp_provision_name(lp_provision level);

// A shard's part as a file. `words` are the caller's own, such as the command line that made it.
lp_status lp_part_text(const lp_part *part, lp_names words, lp_bytes *out, lp_error *error);

typedef struct lp_saved_part {
    lp_part part;
    lp_names words;
    lp_bytes storage;
} lp_saved_part;

lp_status lp_part_load(const char *path, const lp_allocator *allocator, lp_saved_part *out, lp_error *error);
void lp_saved_part_free(lp_saved_part *saved);

// Each level with its sunlit area, and its lamps' status and lit area, as of the plan's last update.
lp_status lp_plan_json(const lp_plan *plan, lp_bytes *out, lp_error *error);

// What a scene holds, with the notices of each kind that reading it gave.
lp_status lp_inventory_json(const lp_scene *scene, const lp_names notices[3], lp_bytes *out, lp_error *error);

typedef struct lp_report {
    const char *name; // its title, if the scene has none
    const lp_lux_table *table;
    const lp_lux_map *const *maps;
    int map_count;
    lp_names notices[3]; // by kind
} lp_report;

// The maps, the table, what they rest on, and the luminaire schedule, as one HTML file.
lp_status lp_report_html(lp_plan *plan, const lp_report *report, lp_bytes *out, lp_error *error);

typedef struct lp_year_report {
    const char *name; // its title, if the scene has none
    const lp_year_table *table;
    const lp_weather *weather;
    lp_names notices[3]; // by kind
} lp_year_report;

// The table, its maps, a day-by-hour chart, the schedule and the limits, as one HTML file.
lp_status lp_year_report_html(lp_plan *plan, const lp_year_report *report, lp_bytes *out, lp_error *error);

// The building, the lamps that are on and any daylight, for Radiance's oconv.
lp_status lp_radiance_scene(lp_plan *plan, const lp_notices *notices, lp_bytes *out, lp_error *error);

// The picture that lp_plan_svg draws, as PNG.
lp_status lp_plan_png(lp_plan *plan, const lp_drawing *drawing, lp_bytes *out, lp_error *error);

// A picture's `srgb`, as PNG. `allocator` may be NULL, here and below.
lp_status lp_picture_png(const lp_picture *picture, const lp_allocator *allocator, lp_bytes *out, lp_error *error);

// Its `light` in bands of colour, with a legend in that unit, as PNG.
lp_status lp_picture_false_color(const lp_picture *picture, const char *unit, const lp_allocator *allocator,
                                 lp_bytes *out, lp_error *error);

// Its `light` or a layer's, as Radiance HDR: 179 times the luminance of a pixel there is that in the picture.
lp_status lp_picture_hdr(const lp_picture *picture, const float *light, const lp_allocator *allocator,
                         lp_bytes *out, lp_error *error);

// Whether a path ends like ".svg", in either case. NULL does not.
bool lp_has_ending(const char *path, const char *ending);

// Writes a file whole or not at all: until it is complete, whatever was there stays.
lp_status lp_file_write(const char *path, const lp_bytes *bytes, lp_error *error);

#ifdef __cplusplus
}
#endif

#endif
