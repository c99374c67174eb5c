// Each field by itself, as its entry in the schema has it.
#include "base/text.h"
#include "base/vec.h"
#include "scene/validate.h"

enum { LONGEST_TEXT = 1000, MOST_POINTS = 1000000, MOST_VALUES = 9 * LP_MOST_TRIANGLES };

static lp_status check_number(double x, const lp_field *f, lp_error *error)
{
    if (!isfinite(x)) return LP_REFUSE(error, "the number is not finite; give an ordinary one");
    bool above = f->flags & LP_ABOVE_MIN;
    if (x < f->min || x > f->max || (above && x == f->min))
        return LP_REFUSE(error, "%.12g is out of range; give a number %s %g %s %g", x, above ? "above" : "from",
                         f->min, above ? "and up to" : "to", f->max);
    return LP_OK;
}

static lp_status check_point(lp_vec2 p, const lp_field *f, lp_error *error)
{
    LP_TRY(check_number(p.x, f, error));
    return check_number(p.z, f, error);
}

static lp_status check_text(const char *text, bool needed, lp_error *error)
{
    if (needed && (!text || !*text)) return LP_REFUSE(error, "it is missing or empty; give a name");
    if (!text) return LP_OK;
    int length = lp_utf8_length(text);
    if (length < 0) return LP_REFUSE(error, "the text is not UTF-8; convert it");
    if (length > LONGEST_TEXT) return LP_REFUSE(error, "the text is over %d characters; shorten it", LONGEST_TEXT);
    return LP_OK;
}

static lp_status check_list(const void *items, int count, lp_error *error)
{
    if (count >= 0 && count <= MOST_POINTS && (items || count == 0)) return LP_OK;
    return LP_REFUSE(error, "a list of %d entries cannot be read; give up to %d", count, MOST_POINTS);
}

static lp_status check_ring(lp_ring ring, const lp_field *f, lp_error *error)
{
    LP_TRY(check_list(ring.points, ring.count, error));
    if (ring.count < 3) return LP_REFUSE(error, "it has %d points; give at least 3", ring.count);
    for (int i = 0; i < ring.count; i++) LP_TRY(check_point(ring.points[i], f, error));
    return LP_OK;
}

static lp_status check_rings(lp_rings list, const lp_field *f, lp_error *error)
{
    LP_TRY(check_list(list.rings, list.count, error));
    for (int i = 0; i < list.count; i++) LP_TRY(check_ring(list.rings[i], f, error));
    return LP_OK;
}

static lp_status check_names(lp_names list, lp_error *error)
{
    LP_TRY(check_list(list.names, list.count, error));
    for (int i = 0; i < list.count; i++) LP_TRY(check_text(list.names[i], true, error));
    return LP_OK;
}

static lp_status check_values(lp_values list, const lp_field *f, lp_error *error)
{
    if (list.count < 0 || list.count > MOST_VALUES || (!list.values && list.count > 0))
        return LP_REFUSE(error, "a list of %d numbers cannot be read; give up to %d", list.count, MOST_VALUES);
    for (int i = 0; i < list.count; i++)
        if (!(list.values[i] >= f->min && list.values[i] <= f->max)) return check_number(list.values[i], f, error);
    return LP_OK;
}

static lp_status check_polyline(lp_polyline line, const lp_field *f, lp_error *error)
{
    LP_TRY(check_list(line.points, line.count, error));
    for (int i = 0; i < line.count; i++) {
        LP_TRY(check_point(lp_on_plan(line.points[i]), f, error));
        if (lp_is_set(line.points[i].y)) LP_TRY(check_number(line.points[i].y, f, error));
    }
    return LP_OK;
}

static lp_status check_parts(const lp_scene *scene, lp_mesh_parts list, lp_error *error)
{
    LP_TRY(check_list(list.parts, list.count, error));
    int64_t triangles = 0;
    for (int i = 0; i < list.count; i++) {
        int count = list.parts[i].triangles.count;
        lp_status status = lp_validate_fields(scene, &lp_part_schema, &list.parts[i], error);
        if (status == LP_OK && count % 9)
            status = LP_REFUSE(error, "triangles: there are %d numbers; give nine for each triangle", count);
        int uvs = list.parts[i].uvs.count;
        if (status == LP_OK && uvs > 0 && uvs != count / 3 * 2)
            status = LP_REFUSE(error, "uvs: there are %d numbers; give six for each triangle", uvs);
        if (status != LP_OK) {
            lp_error_prefix(error, "part %d: ", i + 1);
            return status;
        }
        triangles += count / 9;
    }
    if (triangles <= LP_MOST_TRIANGLES) return LP_OK;
    return LP_REFUSE(error, "there are over %d triangles; simplify the mesh", LP_MOST_TRIANGLES);
}

static lp_status check_words(unsigned value, const lp_field *f, lp_error *error)
{
    unsigned count = 0;
    while (f->words[count]) count++;
    if (value < (f->type == LP_FIELD_CHOICE ? count : 1U << count)) return LP_OK;
    return LP_REFUSE(error, "%u means nothing here; use a constant from the header", value);
}

lp_status lp_validate_level(const lp_scene *scene, lp_level_id level, lp_error *error)
{
    if (lp_level_get(scene, level)) return LP_OK;
    return LP_FAIL(error, LP_STALE_ID, "that level was removed or never added; use the id that adding one gives");
}

static lp_status check_field(const lp_scene *scene, const lp_field *f, const void *def, const void *defaults,
                             lp_error *error)
{
    bool needed = f->flags & LP_NEEDED;
    switch (f->type) {
    case LP_FIELD_TEXT:
    case LP_FIELD_PATH:
    case LP_FIELD_MATERIAL: return check_text(*LP_FIELD(const char *, def, f), needed, error);
    case LP_FIELD_NAMES: return check_names(*LP_FIELD(lp_names, def, f), error);
    case LP_FIELD_VALUES: return check_values(*LP_FIELD(lp_values, def, f), f, error);
    case LP_FIELD_POLYLINE: return check_polyline(*LP_FIELD(lp_polyline, def, f), f, error);
    case LP_FIELD_PARTS: return check_parts(scene, *LP_FIELD(lp_mesh_parts, def, f), error);
    case LP_FIELD_UNITS:
    case LP_FIELD_NUMBER:
        if (f->flags & LP_OPTIONAL && !lp_is_set(*LP_FIELD(double, def, f))) return LP_OK;
        if (*LP_FIELD(double, def, f) == *LP_FIELD(double, defaults, f)) return LP_OK;
        return check_number(*LP_FIELD(double, def, f), f, error);
    case LP_FIELD_CHOICE:
    case LP_FIELD_ASSUMED: return check_words(*LP_FIELD(unsigned, def, f), f, error);
    case LP_FIELD_COLOR:
        if (*LP_FIELD(lp_color, def, f) == *LP_FIELD(lp_color, defaults, f)) return LP_OK;
        return *LP_FIELD(uint32_t, def, f) > 0xffffff ? LP_REFUSE(error, "not a colour; give 0xRRGGBB") : LP_OK;
    case LP_FIELD_VEC2: return check_point(*LP_FIELD(lp_vec2, def, f), f, error);
    case LP_FIELD_VEC3:
        LP_TRY(check_number(LP_FIELD(lp_vec3, def, f)->y, f, error));
        return check_point(lp_on_plan(*LP_FIELD(lp_vec3, def, f)), f, error);
    case LP_FIELD_RING:
        if (!needed && LP_FIELD(lp_ring, def, f)->count == 0) return LP_OK;
        return check_ring(*LP_FIELD(lp_ring, def, f), f, error);
    case LP_FIELD_RINGS: return check_rings(*LP_FIELD(lp_rings, def, f), f, error);
    case LP_FIELD_LEVEL:
        if (!LP_FIELD(lp_level_id, def, f)->generation) return LP_OK;
        return lp_validate_level(scene, *LP_FIELD(lp_level_id, def, f), error);
    default: return LP_OK;
    }
}

static lp_status check_fields(const lp_scene *scene, const lp_field *fields, const void *def, const void *defaults,
                              lp_error *error)
{
    for (const lp_field *f = fields; f->key; f++) {
        if (f->type == LP_FIELD_NUMBER && !lp_field_applies(f, def)) continue;
        lp_status status = f->group ? check_fields(scene, f->group, def, defaults, error)
                                    : check_field(scene, f, def, defaults, error);
        if (status == LP_OK) continue;
        lp_error_prefix(error, "%s%s", f->key, f->group ? "." : ": ");
        return status;
    }
    return LP_OK;
}

lp_status lp_validate_fields(const lp_scene *scene, const lp_schema *schema, const void *def, lp_error *error)
{
    return check_fields(scene, schema->fields, def, schema->defaults, error);
}
