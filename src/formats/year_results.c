// A year's results as CSV and JSON.
#include "formats/json.h"
#include "lumenplan/files.h"
#include "scene/scene.h"

// The fields of a reading that a list of sensors has too.
static const struct column {
    const char *name;
    size_t offset;
} columns[] = {
    { "da300", offsetof(lp_year_reading, da300) },
    { "udi_below_100", offsetof(lp_year_reading, udi_below_100) },
    { "udi_100_3000", offsetof(lp_year_reading, udi_100_3000) },
    { "udi_above_3000", offsetof(lp_year_reading, udi_above_3000) },
    { "mean_lux", offsetof(lp_year_reading, mean_lux) },
    { "ase_hours", offsetof(lp_year_reading, ase_hours) },
    { "sun_hours", offsetof(lp_year_reading, sun_hours) },
    { "en17037_100", offsetof(lp_year_reading, provision[0]) },
    { "en17037_300", offsetof(lp_year_reading, provision[1]) },
    { "en17037_500", offsetof(lp_year_reading, provision[2]) },
    { "en17037_750", offsetof(lp_year_reading, provision[3]) },
};

const char *lp_provision_name(lp_provision level)
{
    static const char *const names[] = { "none", "minimum", "medium", "high" };
    return names[level];
}

static void put_names(lp_text *text)
{
    for (int i = 0; i < LP_COUNT(columns); i++) lp_text_put(text, "%s,", columns[i].name);
}

static void put_reading(lp_text *text, const lp_year_reading *reading, bool json)
{
    for (int i = 0; i < LP_COUNT(columns); i++) {
        if (json) lp_text_put(text, "%j: ", columns[i].name);
        lp_text_put(text, json ? "%2, " : "%2,",
                    *(const double *)(const void *)((const char *)reading + columns[i].offset));
    }
}

static void put_sensor(lp_text *text, const lp_sensor *sensor, const lp_year_reading *reading, bool json)
{
    lp_vec3 p = sensor->position, n = sensor->normal;
    lp_text_put(text, json ? "{\"position\": [%6, %6, %6], \"normal\": [%6, %6, %6], " : "%6,%6,%6,%6,%6,%6,", p.x,
                p.y, p.z, n.x, n.y, n.z);
    put_reading(text, reading, json);
    lp_text_put(text, json ? "\"status\": %j" : "%s\n", reading->in_solid ? "in_solid" : "ok");
}

lp_status lp_year_readings_csv(const lp_sensors *sensors, const lp_year_reading *readings, lp_bytes *out,
                               lp_error *error)
{
    lp_text text = lp_text_on(&sensors->storage.allocator);
    lp_text_put(&text, "x,y,z,nx,ny,nz,");
    put_names(&text);
    lp_text_put(&text, "status\n");
    for (int i = 0; i < sensors->count; i++) put_sensor(&text, &sensors->items[i], &readings[i], false);
    return lp_text_finish(&text, out, error);
}

static lp_status finish_json(lp_text *text, const lp_year_rules *rules, lp_names assumed, lp_bytes *out,
                             lp_error *error)
{
    lp_text_put(text, ",\n  \"hours_of_use\": {\"from\": %d, \"to\": %d}", rules->from_hour, rules->to_hour);
    lp_json_put_names(text, "assumed", assumed);
    lp_text_put(text, "\n}\n");
    return lp_text_finish(text, out, error);
}

lp_status lp_year_readings_json(const lp_sensors *sensors, const lp_year_reading *readings,
                                const lp_year_rules *rules, lp_names assumed, lp_bytes *out, lp_error *error)
{
    lp_text text = lp_text_on(&sensors->storage.allocator);
    lp_text_put(&text, "{\n  \"sensors\": [");
    for (int i = 0; i < sensors->count; i++) {
        lp_text_put(&text, i ? ",\n    " : "\n    ");
        put_sensor(&text, &sensors->items[i], &readings[i], true);
        lp_text_put(&text, "}");
    }
    lp_text_put(&text, "\n  ]");
    return finish_json(&text, rules, assumed, out, error);
}

lp_status lp_year_table_csv(const lp_scene *scene, const lp_year_table *table, lp_bytes *out, lp_error *error)
{
    lp_text text = lp_text_on(&table->allocator);
    lp_text_put(&text, "level,id,name,kind,area,sda,ase,en17037,blind_hours,");
    put_names(&text);
    lp_text_put(&text, "points\n");
    for (const lp_area_year *row = table->rows; row < table->rows + table->count; row++) {
        const lp_area_lux *g = &row->grid;
        lp_text_put(&text, "%v,%v,%v,%s,%4,", lp_level_get(scene, g->level)->id, g->id, g->name ? g->name : "",
                    g->zone ? "zone" : "room", g->area);
        if (g->points)
            lp_text_put(&text, "%2,%2,%s,%0,", row->sda, row->ase, lp_provision_name(row->provision),
                        row->blind_hours);
        if (g->points) put_reading(&text, &row->mean, false);
        for (int i = 0; !g->points && i < 4 + LP_COUNT(columns); i++) lp_text_put(&text, ",");
        lp_text_put(&text, "%d\n", g->points);
    }
    return lp_text_finish(&text, out, error);
}

static void put_area(lp_text *text, const lp_scene *scene, const lp_year_table *table, const lp_area_year *row)
{
    const lp_area_lux *g = &row->grid;
    lp_text_put(text, "\n    {\"id\": %j, \"level\": %j, \"area\": %6, ", g->id, lp_level_get(scene, g->level)->id,
                g->area);
    lp_text_put(text,
                g->points ? "\"sda\": %2, \"ase\": %2, \"en17037\": %j, \"blind_hours\": %0, "
                          : "\"sda\": null, \"ase\": null, \"en17037\": null, ",
                row->sda, row->ase, lp_provision_name(row->provision), row->blind_hours);
    if (g->points) put_reading(text, &row->mean, true);
    lp_text_put(text, "\"points\": %d, \"spacing\": %3, \"height\": %3, \"border\": %3, \"sensors\": [", g->points,
                g->spacing, g->height, g->border);
    for (int i = row->first; i < row->first + row->count; i++) {
        lp_text_put(text, i > row->first ? ",\n      " : "\n      ");
        put_sensor(text, &table->sensors[i], &table->readings[i], true);
        lp_text_put(text, ", \"da300_blinds\": %2}", table->readings[i].da300_blinds);
    }
    lp_text_put(text, "]}");
}

lp_status lp_year_table_json(const lp_scene *scene, const lp_year_table *table, lp_names assumed, lp_bytes *out,
                             lp_error *error)
{
    lp_text text = lp_text_on(&table->allocator);
    lp_text_put(&text, "{\n  \"latitude\": %r,\n  \"longitude\": %r", table->place.latitude,
                table->place.longitude);
    for (int zones = 0; zones < 2; zones++) {
        lp_text_put(&text, ",\n  %j: [", zones ? "zones" : "rooms");
        for (int i = 0, listed = 0; i < table->count; i++) {
            if (table->rows[i].grid.zone != zones) continue;
            if (listed++) lp_text_put(&text, ",");
            put_area(&text, scene, table, &table->rows[i]);
        }
        lp_text_put(&text, "\n  ]");
    }
    lp_text_put(&text, ",\n  \"blind_transmittance\": %r", table->rules.blind_transmittance);
    return finish_json(&text, &table->rules, assumed, out, error);
}
