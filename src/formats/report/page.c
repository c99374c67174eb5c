#include "formats/report/page.h"

#include "base/vec.h"
#include "codec/schedule.h"
#include "scene/materials.h"
#include "scene/scene.h"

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
    ".maps{display:grid;grid-template-columns:repeat(auto-fit,minmax(80mm,1fr));gap:0 "
    "5mm}figcaption{font-size:8.5pt}"
    "@media print{body{padding:0;max-width:none}.wide{overflow:visible}}";

void lp_page_start(lp_text *text, const lp_scene *scene, const char *name)
{
    const char *title = scene->settings->title ? scene->settings->title : name ? name : "Lighting";
    lp_text_put(
        text,
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" "
        "content=\"width=device-width\">\n<title>%x</title>\n<style>%s</style></head>\n<body><h1>%x</h1>\n",
        title, style, title);
}

lp_status lp_page_finish(lp_text *text, lp_status status, lp_bytes *out, lp_error *error)
{
    lp_text_put(
        text,
        "<p class=\"note\">Calculated with lumenplan " LP_VERSION
        ". This is a calculation, and no certificate of compliance with any standard.</p>\n</body></html>\n");
    if (status == LP_OK) return lp_text_finish(text, out, error);
    *out = (lp_bytes){ 0 };
    lp_bytes_free(&text->bytes);
    return status;
}

// With its trailing zeros, so that a column lines up.
static void put_fixed(lp_text *text, double number, int decimals)
{
    double power = pow(10, decimals), units = round(number * power);
    lp_text_put(text, decimals ? "%0." : "%0", floor(units / power));
    for (int place = decimals - 1; place >= 0; place--)
        lp_text_put(text, "%0", fmod(floor(units / pow(10, place)), 10));
}

void lp_page_cell(lp_text *text, double number, int decimals)
{
    lp_text_put(text, "<td>");
    if (lp_is_set(number)) put_fixed(text, number, decimals);
    lp_text_put(text, lp_is_set(number) ? "</td>" : LP_DASH "</td>");
}

void lp_page_area(lp_text *text, const lp_area_lux *row)
{
    lp_text_put(text, "<tr><td>%x%s</td>", row->name ? row->name : row->id,
                row->zone ? " <small>(zone)</small>" : "");
    lp_page_cell(text, row->area, 1);
}

lp_status lp_page_figure(lp_text *text, lp_plan *plan, lp_drawing drawing, const char *caption, lp_error *error)
{
    lp_bytes picture;
    drawing.theme = LP_THEME_LIGHT;
    drawing.for_page = true;
    LP_TRY(lp_plan_svg(plan, &drawing, &picture, error));
    lp_text_put(text, caption ? "<figure>%s<figcaption>%s</figcaption></figure>\n" : "<figure>%s</figure>\n",
                picture.data, caption);
    lp_bytes_free(&picture);
    return LP_OK;
}

void lp_page_assumed(lp_text *text, lp_names assumed)
{
    lp_text_put(text, "Assumed: %s", assumed.count ? "" : "nothing");
    for (int i = 0; i < assumed.count; i++) lp_text_put(text, "%s%x", i ? "; " : "", assumed.names[i]);
    lp_text_put(text, ".");
}

static void put_material(lp_text *text, lp_material_def material, const char *name, const char *source)
{
    bool pane = lp_is_set(material.transmittance);
    lp_text_put(text, "<tr><td>%x</td><td>%x</td>", name ? name : "(no name)", source);
    lp_page_cell(text, pane ? LP_UNSET : lp_luminance(lp_material_albedo(&material)), 2);
    lp_page_cell(text, material.transmittance, 2);
    lp_text_put(text, "</tr>\n");
}

static void put_materials(lp_text *text, const lp_scene *scene)
{
    lp_text_put(text, "<h3>Materials</h3>\n<table><thead><tr><th>Material</th><th>From</th><th>Reflectance</"
                      "th><th>Transmittance</th></tr></thead>\n");
    LP_EACH_ITEM (const lp_material_def, material, scene, LP_MATERIALS)
        put_material(text, *material, material->id, "the scene");
    for (const lp_material_def *m = lp_default_materials; m < lp_default_materials + LP_DEFAULT_MATERIAL_COUNT;
         m++)
        if (scene->stores[LP_ROOMS].count > 0 && lp_material_named(scene, m->id) == m)
            put_material(text, *m, m->id, "the default");
    LP_EACH_ITEM (const lp_mesh_def, mesh, scene, LP_MESHES) {
        for (const lp_mesh_part *part = mesh->parts.parts; part < mesh->parts.parts + mesh->parts.count; part++) {
            lp_material_def finish = lp_mesh_part_finish(scene, mesh, part);
            if (!finish.id)
                put_material(text, finish, part->material, mesh->file ? lp_base_name(mesh->file) : mesh->id);
            else if (!lp_material_find(scene, finish.id).generation && mesh->footprint.count == 0)
                put_material(text, finish, part->material, "the default");
        }
    }
    lp_text_put(text, "</table>\n");
}

void lp_page_basis(lp_text *text, const lp_scene *scene, const lp_names notices[3])
{
    static const char *const headings[] = { [LP_NOTICE_SKIPPED] = "Left out", [LP_NOTICE_WARNING] = "Warnings" };
    lp_text_put(text, "<h2>What the figures rest on</h2>\n");
    for (int kind = LP_NOTICE_SKIPPED; kind <= LP_NOTICE_WARNING; kind++) {
        for (int i = 0; i < notices[kind].count; i++) {
            if (i == 0) lp_text_put(text, "<h3>%s</h3>\n<ul>", headings[kind]);
            lp_text_put(text, "<li>%x</li>%s\n", notices[kind].names[i],
                        i + 1 == notices[kind].count ? "</ul>" : "");
        }
    }
    put_materials(text, scene);
}
