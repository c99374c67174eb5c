// Results as CSV and JSON.
#include "base/polygon.h"
#include "base/text.h"
#include "formats/json.h"
#include "lumenplan/files.h"
#include "plan/plan.h"
#include "scene/outdoors.h"

// Six digits, however small the number: a dim corner must not read as the exact 0 of a shut room.
static double significant(double x)
{
    if (x < 1e-15) return 0;
    double exponent = 5 - floor(log10(x));
    return exponent >= 0 ? round(x * pow(10, exponent)) / pow(10, exponent) : round(x);
}

static double factor_of(double lux, double outdoor_lux)
{
    return outdoor_lux > 0 ? significant(100 * lux / outdoor_lux) : 0;
}

static const char *status_of(const lp_reading *reading)
{
    return reading->in_solid ? "in_solid" : "ok";
}

lp_status lp_readings_csv(const lp_sensors *sensors, const lp_reading *readings, lp_bytes *out, lp_error *error)
{
    lp_text text = lp_text_on(&sensors->storage.allocator);
    bool factor = sensors->count > 0 && readings->outdoor_lux > 0;
    lp_text_put(&text, "x,y,z,nx,ny,nz,lux,status%s\n", factor ? ",daylight_factor" : "");
    for (int i = 0; i < sensors->count; i++) {
        lp_vec3 p = sensors->items[i].position, n = sensors->items[i].normal;
        lp_text_put(&text, "%6,%6,%6,%6,%6,%6,%r,%s", p.x, p.y, p.z, n.x, n.y, n.z, significant(readings[i].lux),
                    status_of(&readings[i]));
        lp_text_put(&text, factor ? ",%r\n" : "\n", factor_of(readings[i].lux, readings[i].outdoor_lux));
    }
    return lp_text_finish(&text, out, error);
}

lp_status lp_readings_json(const lp_sensors *sensors, const lp_reading *readings, const lp_lux_summary *summary,
                           lp_names assumed, lp_bytes *out, lp_error *error)
{
    lp_text text = lp_text_on(&sensors->storage.allocator);
    lp_text_put(&text, "{\n  \"sensors\": [");
    for (int i = 0; i < sensors->count; i++) {
        lp_vec3 p = sensors->items[i].position, n = sensors->items[i].normal;
        lp_text_put(&text,
                    "%s\n    {\"position\": [%6, %6, %6], \"normal\": [%6, %6, %6], \"lux\": %r, \"direct_lux\": "
                    "%r, \"status\": %j",
                    i ? "," : "", p.x, p.y, p.z, n.x, n.y, n.z, significant(readings[i].lux),
                    significant(readings[i].direct), status_of(&readings[i]));
        lp_text_put(&text, summary->outdoor_lux > 0 ? ", \"daylight_factor\": %r}" : "}",
                    factor_of(readings[i].lux, summary->outdoor_lux));
    }
    lp_text_put(&text, "\n  ],\n  \"error\": %6", summary->error);
    lp_json_put_names(&text, "assumed", assumed);
    lp_text_put(&text, "\n}\n");
    return lp_text_finish(&text, out, error);
}

lp_status lp_lux_table_csv(const lp_scene *scene, const lp_lux_table *table, lp_bytes *out, lp_error *error)
{
    lp_text text = lp_text_on(&table->allocator);
    lp_text_put(&text, "level,id,name,kind,area,mean,min,max,uniformity,target,points,watts%s\n",
                table->summary.outdoor_lux > 0 ? ",daylight_factor" : "");
    for (const lp_area_lux *row = table->rows; row < table->rows + table->count; row++) {
        lp_text_put(&text, "%v,%v,%v,%s,%4,", lp_level_get(scene, row->level)->id, row->id,
                    row->name ? row->name : "", row->zone ? "zone" : "room", row->area);
        lp_text_put(&text, row->points ? "%r,%r,%r,%4," : ",,,,", significant(row->mean), significant(row->min),
                    significant(row->max), row->uniformity);
        if (lp_is_set(row->target)) lp_text_put(&text, "%r", row->target);
        lp_text_put(&text, lp_is_set(row->watts) ? ",%d,%3" : ",%d,", row->points, row->watts);
        lp_text_put(&text,
                    table->summary.outdoor_lux == 0 ? "\n"
                    : row->points                   ? ",%r\n"
                                                    : ",\n",
                    factor_of(row->mean, table->summary.outdoor_lux));
    }
    return lp_text_finish(&text, out, error);
}

static void put_rows(lp_text *text, const lp_scene *scene, const lp_lux_table *table, bool zones)
{
    const char *comma = "";
    for (const lp_area_lux *row = table->rows; row < table->rows + table->count; row++) {
        if (row->zone != zones) continue;
        lp_text_put(text, "%s\n    {\"id\": %j, \"level\": %j, \"area\": %6, ", comma, row->id,
                    lp_level_get(scene, row->level)->id, row->area);
        lp_text_put(text,
                    row->points ? "\"mean\": %r, \"min\": %r, \"max\": %r, \"uniformity\": %4"
                                : "\"mean\": null, \"min\": null, \"max\": null, \"uniformity\": null",
                    significant(row->mean), significant(row->min), significant(row->max), row->uniformity);
        if (row->points && table->summary.outdoor_lux > 0)
            lp_text_put(text, ", \"daylight_factor\": %r, \"min_daylight_factor\": %r",
                        factor_of(row->mean, table->summary.outdoor_lux),
                        factor_of(row->min, table->summary.outdoor_lux));
        if (lp_is_set(row->target)) lp_text_put(text, ", \"target\": %r", row->target);
        if (lp_is_set(row->watts)) lp_text_put(text, ", \"watts\": %3", row->watts);
        lp_text_put(text, ", \"points\": %d, \"spacing\": %3}", row->points, row->spacing);
        comma = ",";
    }
    lp_text_put(text, *comma ? "\n  ]" : "]");
}

lp_status lp_lux_table_json(const lp_scene *scene, const lp_lux_table *table, const lp_work_plane *plane,
                            lp_names assumed, lp_bytes *out, lp_error *error)
{
    lp_text text = lp_text_on(&table->allocator);
    lp_text_put(&text, "{\n  \"rooms\": [");
    put_rows(&text, scene, table, false);
    lp_text_put(&text, ",\n  \"zones\": [");
    put_rows(&text, scene, table, true);
    lp_text_put(
        &text,
        ",\n  \"work_plane\": {\"height\": %r, \"border\": %r},\n  \"maintenance_factor\": %r,\n  \"error\": %6",
        plane->height, plane->border, scene->settings->maintenance_factor, table->summary.error);
    lp_json_put_names(&text, "assumed", assumed);
    lp_text_put(&text, "\n}\n");
    return lp_text_finish(&text, out, error);
}

lp_status lp_plan_json(const lp_plan *plan, lp_bytes *out, lp_error *error)
{
    lp_sun_patches *sunlight;
    *out = (lp_bytes){ 0 };
    LP_TRY(lp_sun_patches_create(plan, &sunlight, error));
    lp_text text = lp_text_on(&plan->allocator);
    const char *between_levels = "";
    lp_text_put(&text, "{\n  \"levels\": [");
    LP_EACH_ITEM (const lp_level_def, level, plan->scene, LP_LEVELS) {
        const char *comma = "";
        lp_text_put(&text, "%s\n    {\"id\": %j, ", between_levels, level->id);
        double sunlit = 0;
        for (const lp_sun_patch *p = sunlight->items; p && p < sunlight->items + sunlight->count; p++)
            if (p->level.slot == (uint32_t)level_slot)
                sunlit += lp_polygon_area(p->outline.points, p->outline.count);
        lp_text_put(&text,
                    lp_scene_wants_daylight(plan->scene) ? "\"sun_area\": %4, \"lights\": [" : "\"lights\": [",
                    sunlit);
        for (lp_light_id id = { 0 }; lp_light_next(plan->scene, &id);) {
            const lp_region *region = lp_plan_region(plan, id);
            if (!region || region->level.slot != (uint32_t)level_slot) continue;
            const lp_light_def *light = lp_light_get(plan->scene, id);
            lp_text_put(
                &text,
                "%s\n      {\"id\": %j, \"position\": [%r, %r, %r], \"on\": %s, \"status\": %j, \"lit_area\": %r}",
                comma, light->id, light->position.x, light->position.y, light->position.z,
                lp_light_is_lit(plan->scene, light) ? "true" : "false", region->in_wall ? "in_wall" : "ok",
                region->area);
            comma = ",";
        }
        lp_text_put(&text, *comma ? "\n    ]}" : "]}");
        between_levels = ",";
    }
    lp_text_put(&text, "\n  ]\n}\n");
    lp_sun_patches_destroy(sunlight);
    return lp_text_finish(&text, out, error);
}
