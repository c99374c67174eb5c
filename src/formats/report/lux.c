// The report on one moment's lux.
#include "base/vec.h"
#include "codec/schedule.h"
#include "formats/report/page.h"
#include "plan/plan.h"
#include "scene/fitting.h"

// Past this many types of fitting, the rest are listed with no curve.
enum { MOST_CURVES = 200 };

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

static void put_verdict(writer *w, const lp_area_lux *row)
{
    if (!lp_is_set(row->target)) {
        lp_text_put(&w->text, "<td>" LP_DASH "</td><td>" LP_DASH "</td>");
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
    lp_page_area(text, row);
    if (row->points == 0) {
        lp_text_put(text, "<td colspan=\"9\">nothing is open at this height</td></tr>\n");
        return;
    }
    put_lux(text, row->mean);
    put_lux(text, row->min);
    put_lux(text, row->max);
    lp_page_cell(text, row->uniformity, 2);
    double outdoors = w->report->table->summary.outdoor_lux;
    if (outdoors > 0)
        lp_page_cell(text, 100 * row->mean / outdoors, 2);
    else
        lp_page_cell(text, lp_is_set(row->watts) ? row->watts / row->area : LP_UNSET, 1);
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
        lp_drawing drawing = { level, .maps = map, .map_count = 1, .tag_lamps = true,
                               .outdoor_lux = w->report->table->summary.outdoor_lux };
        LP_TRY(lp_page_figure(&w->text, w->plan, drawing, NULL, error));
    }
    return LP_OK;
}

// Under each table, so that no page has figures without it.
static void put_footnote(writer *w)
{
    lp_text_put(&w->text,
                "<p class=\"note\">Maintained illuminance, with a maintenance factor of %r. Error reached: %2%% "
                "RMS.%s<br>",
                w->scene->settings->maintenance_factor, 100 * w->report->table->summary.error,
                w->any_close ? " *The mean is within that error of its target." : "");
    lp_page_assumed(&w->text, w->report->notices[LP_NOTICE_ASSUMED]);
    lp_text_put(&w->text, "</p>\n");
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
            "<div class=\"wide\"><table><thead><tr><th>Room</th><th>Area<small>m" LP_SQUARED
            "</small></th><th>Mean<small>lx</small></th>"
            "<th>Min<small>lx</small></th><th>Max<small>lx</small></th><th>Uniformity<small>min/mean</small></th>"
            "<th>%s</small></th><th>Target<small>lx</small></th><th>Result</th>"
            "<th>Grid<small>points, spacing</small></th><th>Reflectance "
            "%%<small>ceiling/wall/floor</small></th></tr></thead>\n",
            table->summary.outdoor_lux > 0 ? "Daylight factor<small>mean %" : "Power<small>W/m" LP_SQUARED);
        for (w->any_close = false; row < end && row->level.slot == id.slot; row++) put_row(w, row);
        lp_text_put(&w->text, "</table></div>\n");
        put_footnote(w);
    }
    return LP_OK;
}

static void put_basis(writer *w)
{
    const lp_report *report = w->report;
    double map_error = 0;
    for (int i = 0; i < report->map_count; i++) map_error = lp_max(map_error, report->maps[i]->error);
    lp_page_basis(&w->text, w->scene, report->notices);
    lp_text_put(&w->text,
                "<h3>Method</h3>\n<p>%s, with every bounce, among matt surfaces and thin panes. "
                "Points lie at the centres of a "
                "grid in the manner of EN 12464-1, on a level plane, leaving out a border along the walls. The "
                "error is the RMS of the "
                "points' relative errors: %2%% in the tables and %2%% in the maps, which are solved on a finer "
                "grid. It covers the "
                "calculation, and not the photometry or the reflectances that it was given. Power counts the "
                "fittings that are on and "
                "centred over the area, where all their watts are known.</p>\n",
                lp_scene_wants_daylight(w->scene) ? "Daylight and the lamps that are on" : "Electric light alone",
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
    const lp_lux_table *table = w->report->table;
    int targets = 0, met = 0;
    for (const lp_area_lux *row = table->rows; row < table->rows + table->count; row++) {
        targets += lp_is_set(row->target);
        met += lp_is_set(row->target) && row->points > 0 && row->mean >= row->target;
    }
    lp_page_start(&w->text, w->scene, w->report->name);
    lp_text_put(&w->text, "<p>Lighting calculation.");
    if (targets)
        lp_text_put(&w->text, " <span class=\"%s\">Targets met: %d of %d.</span>",
                    met == targets ? "pass" : "fail", met, targets);
    lp_text_put(&w->text, lp_scene_wants_daylight(w->scene) ? "<br>%x</p>\n" : "</p>\n",
                lp_scene_describe_daylight(w->scene).text);
}

lp_status lp_report_html(lp_plan *plan, const lp_report *report, lp_bytes *out, lp_error *error)
{
    writer w = { lp_text_on(&plan->allocator), lp_arena_on(&plan->allocator), plan, plan->scene, report, false };
    put_head(&w);
    lp_status status = put_levels(&w, error);
    put_basis(&w);
    put_schedule(&w);
    lp_arena_clear(&w.arena);
    return lp_page_finish(&w.text, status, out, error);
}
