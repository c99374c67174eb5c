// The report: one HTML file that loads nothing, laid out for A4 or Letter.
#include "base/vec.h"
#include "codec/schedule.h"
#include "lumenplan/files.h"
#include "plan/plan.h"
#include "scene/fitting.h"
#include "scene/materials.h"

#define DASH "\xe2\x80\x93"
#define SQUARED "\xc2\xb2"

// Past this many types of fitting, the rest are listed with no curve.
enum { MOST_CURVES = 200 };

static const char style[] =
    "@page{margin:14mm}"
    "body{font:10pt/1.4 " LP_FONTS ";color:#171c24;background:#fff;max-width:190mm;margin:0 auto;padding:10mm 5mm;"
    "-webkit-print-color-adjust:exact;print-color-adjust:exact}"
    "h1{font-size:20pt;margin:0}h2{font-size:13pt;margin:7mm 0 2mm;padding-bottom:1mm;border-bottom:1.5px solid}"
    "h3{font-size:10pt;margin:4mm 0 1mm}h1,h2,h3,td,dd,li{overflow-wrap:anywhere}h2,h3{break-after:avoid}"
    "p,ul{margin:1.5mm 0}ul{padding-left:5mm}small,.note,dt{color:#5d6877}.note{font-size:8.5pt}"
    "figure{margin:0 0 3mm;break-inside:avoid}figure svg{display:block;width:100%;height:auto;max-height:140mm}"
    ".wide{overflow-x:auto}table{border-collapse:collapse;width:100%;font-size:8.5pt;font-variant-numeric:tabular-"
    "nums}"
    "th,td{padding:1mm 1.3mm;text-align:right;white-space:nowrap;border-bottom:1px solid #d3d8de}"
    "th{vertical-align:bottom}th small{display:block;font-weight:400}tr{break-inside:avoid}"
    "th:first-child,td:first-child{text-align:left;white-space:normal;padding-left:0;min-width:22mm}"
    ".pass{color:#17703a;font-weight:600}.fail{color:#c62f22;font-weight:600}"
    ".fitting{display:flex;flex-wrap:wrap;gap:0 6mm;break-inside:avoid;padding:2mm 0;border-bottom:1px solid "
    "#d3d8de}"
    ".fitting div{flex:1 1 70mm}.fitting svg{width:55mm;height:55mm}.fitting h3{margin-top:1mm}"
    "dl{display:grid;grid-template-columns:34mm 1fr;gap:.4mm 2mm;margin:0;font-size:9pt}dd{margin:0}"
    "@media print{body{padding:0;max-width:none}.wide{overflow:visible}}";

typedef struct writer {
    lp_text text;
    lp_arena arena;
    lp_plan *plan;
    const lp_scene *scene;
    const lp_report *report;
    bool any_close;
} writer;

static void put_lux(lp_text *text, double lux)
{
    lp_text_put(text, lux >= 10 ? "<td>%0</td>" : lux >= 1 ? "<td>%1</td>" : "<td>%2</td>", lux);
}

// With its trailing zeros, so that a column lines up.
static void put_fixed(lp_text *text, double number, int decimals)
{
    double power = pow(10, decimals), units = round(number * power);
    lp_text_put(text, "%0.", floor(units / power));
    for (int place = decimals - 1; place >= 0; place--)
        lp_text_put(text, "%0", fmod(floor(units / pow(10, place)), 10));
}

static void put_cell(lp_text *text, double number, int decimals)
{
    lp_text_put(text, "<td>");
    if (lp_is_set(number)) put_fixed(text, number, decimals);
    lp_text_put(text, lp_is_set(number) ? "</td>" : DASH "</td>");
}

static void put_verdict(writer *w, const lp_area_lux *row)
{
    if (!lp_is_set(row->target)) {
        lp_text_put(&w->text, "<td>" DASH "</td><td>" DASH "</td>");
        return;
    }
    const char *verdict = row->mean >= row->target ? "pass" : "fail";
    bool close = fabs(row->mean - row->target) < w->report->table->summary.error * row->mean;
    w->any_close |= close;
    lp_text_put(&w->text, "<td>%1</td><td class=\"%s\">%s%s</td>", row->target, verdict, verdict,
                close ? "*" : "");
}

static void put_row(writer *w, const lp_area_lux *row)
{
    lp_text *text = &w->text;
    lp_text_put(text, "<tr><td>%x%s</td>", row->name ? row->name : row->id,
                row->zone ? " <small>(zone)</small>" : "");
    put_cell(text, row->area, 1);
    if (row->points == 0) {
        lp_text_put(text, "<td colspan=\"9\">nothing is open at this height</td></tr>\n");
        return;
    }
    put_lux(text, row->mean);
    put_lux(text, row->min);
    put_lux(text, row->max);
    put_cell(text, row->uniformity, 2);
    put_cell(text, lp_is_set(row->watts) ? row->watts / row->area : LP_UNSET, 1);
    put_verdict(w, row);
    lp_text_put(text, "<td>%d at %2 m<br><small>height %2, border %2</small></td><td>", row->points, row->spacing,
                row->height, row->border);
    const lp_room_def *room = row->zone ? NULL : lp_room_get(w->scene, lp_room_find(w->scene, row->id));
    if (room)
        lp_text_put(text, "%0/%0/%0",
                    100 * lp_material_factor(w->scene, room->ceiling ? room->ceiling : "ceiling"),
                    100 * lp_material_factor(w->scene, room->wall ? room->wall : "wall"),
                    100 * lp_material_factor(w->scene, room->floor ? room->floor : "floor"));
    lp_text_put(text, room ? "</td></tr>\n" : "<small>see below</small></td></tr>\n");
}

static lp_status put_picture(writer *w, lp_level_id level, lp_error *error)
{
    for (int i = 0; i < w->report->map_count; i++) {
        const lp_lux_map *const *map = &w->report->maps[i];
        if ((*map)->level.slot != level.slot) continue;
        lp_drawing drawing = { level,          LP_THEME_LIGHT,    .maps = map,
                               .map_count = 1, .tag_lamps = true, .for_page = true };
        lp_bytes picture;
        LP_TRY(lp_plan_svg(w->plan, &drawing, &picture, error));
        lp_text_put(&w->text, "<figure>%s</figure>\n", picture.data);
        lp_bytes_free(&picture);
    }
    return LP_OK;
}

// Under each table, so that no page has figures without it.
static void put_footnote(writer *w)
{
    lp_names assumed = w->report->notices[LP_NOTICE_ASSUMED];
    lp_text_put(&w->text,
                "<p class=\"note\">Maintained illuminance, with a maintenance factor of %r. Error reached: %2%% "
                "RMS.%s<br>Assumed: ",
                w->scene->settings->maintenance_factor, 100 * w->report->table->summary.error,
                w->any_close ? " *The mean is within that error of its target." : "");
    for (int i = 0; i < assumed.count; i++) lp_text_put(&w->text, "%s%x", i ? "; " : "", assumed.names[i]);
    lp_text_put(&w->text, "%s.</p>\n", assumed.count ? "" : "nothing");
}

static lp_status put_levels(writer *w, lp_error *error)
{
    const lp_lux_table *table = w->report->table;
    for (const lp_area_lux *row = table->rows, *end = row + table->count; row < end;) {
        lp_level_id id = row->level;
        const lp_level_def *level = lp_level_get(w->scene, id);
        lp_text_put(&w->text, "<h2>%x</h2>\n", level->name ? level->name : level->id);
        LP_TRY(put_picture(w, id, error));
        lp_text_put(
            &w->text,
            "<div class=\"wide\"><table><thead><tr><th>Room</th><th>Area<small>m" SQUARED
            "</small></th><th>Mean<small>lx</small></th>"
            "<th>Min<small>lx</small></th><th>Max<small>lx</small></th><th>Uniformity<small>min/mean</small></th>"
            "<th>Power<small>W/m" SQUARED "</small></th><th>Target<small>lx</small></th><th>Result</th>"
            "<th>Grid<small>points, spacing</small></th><th>Reflectance "
            "%%<small>ceiling/wall/floor</small></th></tr></thead>\n");
        for (w->any_close = false; row < end && row->level.slot == id.slot; row++) put_row(w, row);
        lp_text_put(&w->text, "</table></div>\n");
        put_footnote(w);
    }
    return LP_OK;
}

static void put_material(writer *w, lp_material_def material, const char *name, const char *source)
{
    bool pane = lp_is_set(material.transmittance);
    lp_text_put(&w->text, "<tr><td>%x</td><td>%x</td>", name ? name : "(no name)", source);
    put_cell(&w->text, pane ? LP_UNSET : lp_luminance(lp_material_albedo(&material)), 2);
    put_cell(&w->text, material.transmittance, 2);
    lp_text_put(&w->text, "</tr>\n");
}

static void put_materials(writer *w)
{
    const lp_scene *scene = w->scene;
    lp_text_put(&w->text, "<h3>Materials</h3>\n<table><thead><tr><th>Material</th><th>From</th><th>Reflectance</"
                          "th><th>Transmittance</th></tr></thead>\n");
    LP_EACH_ITEM (const lp_material_def, material, scene, LP_MATERIALS)
        put_material(w, *material, material->id, "the scene");
    for (const lp_material_def *m = lp_default_materials; m < lp_default_materials + LP_DEFAULT_MATERIAL_COUNT;
         m++)
        if (scene->stores[LP_ROOMS].count > 0 && lp_material_named(scene, m->id) == m)
            put_material(w, *m, m->id, "the default");
    LP_EACH_ITEM (const lp_mesh_def, mesh, scene, LP_MESHES) {
        for (const lp_mesh_part *part = mesh->parts.parts; part < mesh->parts.parts + mesh->parts.count; part++) {
            lp_material_def finish = lp_mesh_part_finish(scene, mesh, part);
            if (!finish.id)
                put_material(w, finish, part->material, mesh->file ? lp_base_name(mesh->file) : mesh->id);
            else if (!lp_material_find(scene, finish.id).generation)
                put_material(w, finish, part->material, "the default");
        }
    }
    lp_text_put(&w->text, "</table>\n");
}

static void put_basis(writer *w)
{
    static const char *const headings[] = { [LP_NOTICE_SKIPPED] = "Left out", [LP_NOTICE_WARNING] = "Warnings" };
    const lp_report *report = w->report;
    double map_error = 0;
    for (int i = 0; i < report->map_count; i++) map_error = lp_max(map_error, report->maps[i]->error);
    lp_text_put(&w->text, "<h2>What the figures rest on</h2>\n");
    for (int kind = LP_NOTICE_SKIPPED; kind <= LP_NOTICE_WARNING; kind++) {
        lp_names lines = report->notices[kind];
        for (int i = 0; i < lines.count; i++) {
            if (i == 0) lp_text_put(&w->text, "<h3>%s</h3>\n<ul>", headings[kind]);
            lp_text_put(&w->text, "<li>%x</li>%s\n", lines.names[i], i + 1 == lines.count ? "</ul>" : "");
        }
    }
    put_materials(w);
    lp_text_put(&w->text,
                "<h3>Method</h3>\n<p>Electric light alone, with every bounce, among matt surfaces and thin panes. "
                "Points lie at the centres of a "
                "grid in the manner of EN 12464-1, on a level plane, leaving out a border along the walls. The "
                "error is the RMS of the "
                "points' relative errors: %2%% in the tables and %2%% in the maps, which are solved on a finer "
                "grid. It covers the "
                "calculation, and not the photometry or the reflectances that it was given. Power counts the "
                "fittings that are on and "
                "centred over the area, where all their watts are known.</p>\n",
                100 * report->table->summary.error, 100 * map_error);
}

static void put_profile_facts(lp_text *text, const lp_profile_def *profile)
{
    lp_profile_figures figures = lp_profile_measure(profile);
    if (profile->maker) lp_text_put(text, "<dt>Maker</dt><dd>%x</dd>", profile->maker);
    if (profile->catalogue && profile->name)
        lp_text_put(text, "<dt>Catalogue number</dt><dd>%x</dd>", profile->catalogue);
    lp_text_put(
        text,
        "<dt>Beam angle</dt><dd>%0\xc2\xb0 in C0, %0\xc2\xb0 in C90</dd><dt>Downward share</dt><dd>%0%%</dd>",
        figures.beam_angle[0], figures.beam_angle[1], 100 * figures.downward);
    lp_text_put(text, "<dt>Photometry</dt><dd>%x, %0 lm</dd>", lp_base_name(profile->id), profile->flux);
}

static void put_fitting(writer *w, const lp_fitting_type *type, bool with_curve)
{
    lp_text *text = &w->text;
    const lp_light_def *light = type->light;
    bool strip = light->kind == LP_STRIP;
    double per = strip ? lp_strip_length(light) : 1, lumens = lp_light_lumens(w->scene, light),
           watts = lp_light_watts(w->scene, light);
    lp_text_put(text, "<section class=\"fitting\"><div><h3>%s. ", type->tag);
    lp_put_fitting_name(text, w->scene, light);
    lp_text_put(text, "</h3><dl><dt>Quantity</dt><dd>%d", type->count);
    if (strip) lp_text_put(text, ", %2 m in all", type->metres);
    if (type->lit < type->count) lp_text_put(text, "; %d off", type->count - type->lit);
    if (type->dimmed) lp_text_put(text, "; %d dimmed", type->dimmed);
    lp_text_put(text, "</dd><dt>Flux</dt><dd>%0 lm%s%s</dd><dt>Power</dt><dd>", lumens / per, strip ? "/m" : "",
                light->assumed & LP_ASSUMED_LUMENS ? " (assumed)" : "");
    if (watts > 0)
        lp_text_put(text, "%1 W%s, %0 lm/W</dd>", watts / per, strip ? "/m" : "", lumens / watts);
    else
        lp_text_put(text, lp_is_set(watts) ? "0 W</dd>" : "not known</dd>");
    if (lp_is_set(light->kelvin))
        lp_text_put(text, "<dt>Colour</dt><dd>%0 K</dd>", light->kelvin);
    else if (light->color != LP_NO_COLOR)
        lp_text_put(text, "<dt>Colour</dt><dd>%c</dd>", light->color);
    if (light->profile) put_profile_facts(text, lp_light_profile(w->scene, light));
    lp_text_put(text, "<dt>%s</dt><dd>%x</dd></dl></div>", type->count > 1 ? "Such as" : "Name",
                light->name ? light->name : light->id);
    if (with_curve) {
        lp_text_put(text, "<svg viewBox=\"0 0 %d %d\" role=\"img\"><title>Polar curve</title>", LP_POLAR_SIZE,
                    LP_POLAR_SIZE);
        lp_put_polar(text, w->scene, light);
        lp_text_put(text, "</svg>");
    }
    lp_text_put(text, "</section>\n");
}

static void put_schedule(writer *w)
{
    lp_schedule schedule;
    w->text.failed |= !lp_schedule_build(&schedule, w->scene, &w->arena);
    lp_text_put(&w->text, "<h2>Luminaire schedule</h2>\n%s",
                schedule.types.count ? "" : "<p>There are no lights.</p>\n");
    for (int32_t i = 0; i < schedule.types.count && !w->text.failed; i++)
        put_fitting(w, &schedule.types.items[i], i < MOST_CURVES);
}

static void put_head(writer *w)
{
    const char *title = w->scene->settings->title ? w->scene->settings->title
                        : w->report->name         ? w->report->name
                                                  : "Lighting";
    const lp_lux_table *table = w->report->table;
    int targets = 0, met = 0;
    for (const lp_area_lux *row = table->rows; row < table->rows + table->count; row++) {
        targets += lp_is_set(row->target);
        met += lp_is_set(row->target) && row->points > 0 && row->mean >= row->target;
    }
    lp_text_put(&w->text,
                "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" "
                "content=\"width=device-width\">\n"
                "<title>%x</title>\n<style>%s</style></head>\n<body><h1>%x</h1>\n<p>Lighting calculation.",
                title, style, title);
    if (targets)
        lp_text_put(&w->text, " <span class=\"%s\">Targets met: %d of %d.</span>",
                    met == targets ? "pass" : "fail", met, targets);
    lp_text_put(&w->text, "</p>\n");
}

lp_status lp_report_html(lp_plan *plan, const lp_report *report, lp_bytes *out, lp_error *error)
{
    writer w = { lp_text_on(&plan->allocator), lp_arena_on(&plan->allocator), plan, plan->scene, report, false };
    *out = (lp_bytes){ 0 };
    put_head(&w);
    lp_status status = put_levels(&w, error);
    put_basis(&w);
    put_schedule(&w);
    lp_text_put(
        &w.text,
        "<p class=\"note\">Calculated with lumenplan " LP_VERSION
        ". This is a calculation, and no certificate of compliance with any standard.</p>\n</body></html>\n");
    lp_arena_clear(&w.arena);
    if (status == LP_OK) return lp_text_finish(&w.text, out, error);
    lp_bytes_free(&w.text.bytes);
    return status;
}
