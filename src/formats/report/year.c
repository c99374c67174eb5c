// The report on a year of daylight.
#include "base/sort.h"
#include "codec/canvas.h"
#include "formats/report/page.h"
#include "sky/calendar.h"

static const double percentages[] = { 0, 10, 20, 30, 40, 50, 60, 70, 80, 90 };
static const double glaring_hours[] = { 0, 1, 50, 100, 150, 251, 400, 600, 900 };
static const double sunny_hours[] = { 0, 1, 50, 100, 200, 400, 700, 1000, 1500, 2000 };

static const struct map {
    const char *caption, *unit;
    size_t offset;
    lp_values limits;
} maps[] = {
    { "<b>Daylight autonomy, with blinds.</b> sDA is the share of the points at 50 or more.",
      "% of hours",
      offsetof(lp_year_reading, da300_blinds),
      { percentages, LP_COUNT(percentages) } },
    { "<b>Hours of glaring sun, with no blinds.</b> ASE is the share of the points at over 250.",
      "hours",
      offsetof(lp_year_reading, ase_hours),
      { glaring_hours, LP_COUNT(glaring_hours) } },
    { "<b>Daylight autonomy, with no blinds:</b> at least 300 lux.",
      "% of hours",
      offsetof(lp_year_reading, da300),
      { percentages, LP_COUNT(percentages) } },
    { "<b>Useful daylight:</b> 100 to 3,000 lux.",
      "% of hours",
      offsetof(lp_year_reading, udi_100_3000),
      { percentages, LP_COUNT(percentages) } },
    { "<b>EN 17037:</b> daylight hours with 300 lux. The minimum level needs 50 at half of the points.",
      "% of hours",
      offsetof(lp_year_reading, provision[1]),
      { percentages, LP_COUNT(percentages) } },
    { "<b>Hours of sun</b> in the year, cloud or no cloud.",
      "hours",
      offsetof(lp_year_reading, sun_hours),
      { sunny_hours, LP_COUNT(sunny_hours) } },
};

// Of the rows of one level.
static lp_status put_maps(lp_text *text, lp_plan *plan, const lp_year_table *table, const lp_area_year *first,
                          const lp_area_year *end, lp_error *error)
{
    lp_tile *items =
        lp_allocate(&plan->allocator, (size_t)(end[-1].first + end[-1].count - first->first + 1) * sizeof *items);
    lp_status status = items ? LP_OK : LP_OUT_OF_MEMORY(error);
    lp_text_put(text, "<div class=\"maps\">\n");
    for (const struct map *map = maps; map < maps + LP_COUNT(maps) && status == LP_OK; map++) {
        lp_tiles tiles = { items, 0, map->limits, map->unit };
        for (const lp_area_year *row = first; row < end; row++) {
            for (int i = row->first; i < row->first + row->count && !row->in_room; i++) {
                if (table->readings[i].in_solid) continue;
                items[tiles.count++] =
                    (lp_tile){ row->grid.level, lp_on_plan(table->sensors[i].position), row->grid.axis,
                               row->grid.cell,
                               *(const double *)(const void *)((const char *)&table->readings[i] + map->offset) };
            }
        }
        status = lp_page_figure(text, plan, (lp_drawing){ first->grid.level, .width = 700, .tiles = &tiles },
                                map->caption, error);
    }
    lp_text_put(text, "</div>\n");
    lp_free(&plan->allocator, items);
    return status;
}

static void put_row(lp_text *text, const lp_area_year *row)
{
    lp_page_area(text, &row->grid);
    if (row->grid.points == 0) {
        lp_text_put(text, "<td colspan=\"10\">nothing is open at this height</td></tr>\n");
        return;
    }
    lp_text_put(text, "<td class=\"%s\">%0</td><td class=\"%s\">%0</td>", row->sda >= 55 ? "pass" : "fail",
                row->sda, row->ase <= 10 ? "pass" : "fail", row->ase);
    const double figures[] = { row->in_room ? LP_UNSET : row->blind_hours,
                               row->mean.da300,
                               row->mean.udi_below_100,
                               row->mean.udi_100_3000,
                               row->mean.udi_above_3000,
                               row->mean.sun_hours };
    for (int i = 0; i < LP_COUNT(figures); i++) lp_page_cell(text, figures[i], 0);
    lp_text_put(text, "<td class=\"%s\">%s</td><td>%d at %2 m<br><small>height %2, border %2</small></td></tr>\n",
                row->provision > LP_BELOW_MINIMUM ? "pass" : "fail", lp_provision_name(row->provision),
                row->grid.points, row->grid.spacing, row->grid.height, row->grid.border);
}

static lp_status put_levels(lp_text *text, lp_plan *plan, const lp_year_report *report, lp_error *error)
{
    const lp_year_table *table = report->table;
    for (const lp_area_year *row = table->rows, *end = row + table->count; row < end;) {
        const lp_area_year *first = row;
        const lp_level_def *level = lp_level_get(plan->scene, row->grid.level);
        lp_text_put(text,
                    "<h2>%x</h2>\n<div class=\"wide\"><table><thead><tr><th>Room</th><th>Area<small>m" LP_SQUARED
                    "</small></th>"
                    "<th>sDA<small>%% of area</small></th><th>ASE<small>%% of "
                    "area</small></th><th>Blinds<small>hours</small></th>"
                    "<th>DA<small>%%</small></th><th>UDI<small>low</small></th><th>UDI<small>useful</small></"
                    "th><th>UDI<small>high</small></th>"
                    "<th>Sun<small>hours</small></th><th>EN 17037<small>level</small></th><th>Grid<small>points, "
                    "spacing</small></th></tr></thead>\n",
                    level->name ? level->name : level->id);
        for (; row < end && row->grid.level.slot == first->grid.level.slot; row++) put_row(text, row);
        lp_text_put(text,
                    "</table></div>\n<p class=\"note\">In use from %d:00 to %d:00. Green is sDA of at least 55%%, "
                    "ASE of at most 10%%, "
                    "and any level of EN 17037.<br>",
                    table->rules.from_hour, table->rules.to_hour);
        lp_page_assumed(text, report->notices[LP_NOTICE_ASSUMED]);
        lp_text_put(text, "</p>\n");
        LP_TRY(put_maps(text, plan, table, first, row, error));
    }
    return LP_OK;
}

// Days run across and hours down. A day is 2 wide, and an hour 9 high.
static void put_chart(lp_text *text, const lp_year_table *table)
{
    const int bands = LP_COUNT(percentages), days = table->hours / 24;
    lp_text_put(text,
                "<h2>Through the year</h2>\n<figure><svg viewBox=\"-40 -8 790 282\" role=\"img\" font-size=\"11\" "
                "fill=\"#5d6877\" "
                "shape-rendering=\"crispEdges\"><title>Day-by-hour chart</title>\n<rect width=\"%d\" "
                "height=\"216\" fill=\"%c\"/>\n",
                2 * days, lp_band_color(0, bands));
    for (int band = 0; band < bands; band++) {
        lp_text_put(text, "<path fill=\"%c\" d=\"M%d 244h60v10h-60Z", lp_band_color(band, bands), 60 * band);
        for (int hour = 0; hour < table->hours && band > 0; hour++)
            if (lp_last_not_above(percentages, bands, table->daylit[hour]) == band)
                lp_text_put(text, "M%d %dh2v9h-2Z", hour / 24 * 2, hour % 24 * 9);
        lp_text_put(text, "\"/><text x=\"%d\" y=\"268\" text-anchor=\"middle\">%0</text>\n", 60 * band,
                    percentages[band]);
    }
    lp_text_put(text,
                "<text x=\"610\" y=\"253\">%% of the points</text><path d=\"M0 %dh%dM0 %dh%d\" stroke=\"#7cc4ee\" "
                "stroke-dasharray=\"5 3\"/>\n",
                9 * table->rules.from_hour, 2 * days, 9 * table->rules.to_hour, 2 * days);
    for (int hour = 0; hour <= 24; hour += 3)
        lp_text_put(text, "<text x=\"-5\" y=\"%d\" text-anchor=\"end\">%d:00</text>", 9 * hour + 4, hour);
    for (int month = 1, day = 0; month <= 12; day += lp_days_in_month(days > 365 ? 2028 : 2026, month++))
        lp_text_put(
            text,
            "<path d=\"M%d 216v5\" stroke=\"#5d6877\"/><text x=\"%d\" y=\"231\" text-anchor=\"middle\">%s</text>",
            2 * day, 2 * day + 30, lp_month_name(month));
    lp_text_put(text, "</svg><figcaption><b>How much of the building has 300 lux,</b> by day and by hour of "
                      "standard time, with the blinds "
                      "closing. The dashes mark the hours of use.</figcaption></figure>\n");
}

static void put_rules(lp_text *text, const lp_scene *scene, const lp_year_report *report)
{
    const lp_year_table *t = report->table;
    lp_text_put(
        text,
        "<h2>Schedule and limits</h2>\n<dl><dt>Hours of use</dt><dd>%d:00 to %d:00 standard time, every day: %d "
        "hours</dd>\n"
        "<dt>DA</dt><dd>the share of those hours with at least 300 lux</dd>\n"
        "<dt>sDA 300/50%%</dt><dd>the share of the points whose DA is at least 50%%, with the blinds closing. "
        "LEED's steps are 40, 55 and 75%%.</dd>\n"
        "<dt>Blinds</dt><dd>The windows of a room that face one way are a group. Groups close in each hour of use "
        "until at most 2%% of the "
        "room's points get over 1,000 lux from the sun's beam. A closed blind passes %1%% of the light, unless "
        "its window gives a figure. "
        "All other figures are with the blinds up.</dd>\n"
        "<dt>ASE 1000,250</dt><dd>the share of the points that get over 1,000 lux from the sun's beam alone in "
        "over 250 of the hours of use. "
        "The usual limit is 10%%.</dd>\n"
        "<dt>UDI</dt><dd>the shares of the hours of use under 100 lux (low), from 100 to 3,000 (useful), and over "
        "3,000 (high)</dd>\n"
        "<dt>EN 17037</dt><dd>In half of the %d hours with most diffuse daylight, half of the points must reach a "
        "target, and 95%% of them a "
        "minimum: 300 and 100 lux for the minimum level, 500 and 300 for medium, 750 and 500 for high. These are "
        "the levels for side "
        "windows. The standard's own plane is 0.85 m high, with a border of 0.5 m.</dd>\n"
        "<dt>Sun</dt><dd>the hours of the whole year in whose middle the sun is in view, cloud or no cloud</dd>\n"
        "<dt>Sky</dt><dd>Perez all-weather, from each hour's direct and diffuse light. The sun's beam is at its "
        "true position.</dd>\n"
        "<dt>Ground</dt><dd>reflectance %2, %s</dd></dl>\n",
        t->rules.from_hour, t->rules.to_hour, t->hours_of_use, 100 * t->rules.blind_transmittance, t->hours / 2,
        scene->settings->ground.reflectance,
        scene->settings->ground.shadowed ? "shaded by the building" : "evenly lit");
}

lp_status lp_year_report_html(lp_plan *plan, const lp_year_report *report, lp_bytes *out, lp_error *error)
{
    lp_text text = lp_text_on(&plan->allocator);
    lp_page_start(&text, plan->scene, report->name);
    lp_text_put(&text, "<p>A year of daylight at latitude %4, longitude %4, under the weather of %x.</p>\n",
                report->table->place.latitude, report->table->place.longitude, report->weather->name);
    lp_status status = put_levels(&text, plan, report, error);
    put_chart(&text, report->table);
    put_rules(&text, plan->scene, report);
    lp_page_basis(&text, plan->scene, report->notices);
    return lp_page_finish(&text, status, out, error);
}
