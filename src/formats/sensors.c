// A list of sensors, as Radiance has them or as a spreadsheet saves them.
#include "base/text.h"
#include "base/vec.h"
#include "formats/file.h"
#include "formats/row.h"
#include "formats/scan.h"
#include "lumenplan/files.h"
#include "scene/schema.h"

#include <string.h>

enum { COLUMNS = 6 };

typedef struct table {
    const char *path;
    const lp_notices *notices;
    lp_error *error;
    lp_text sensors; // as bytes
    lp_scanner scanner;
    int columns[COLUMNS]; // where x, y, z, nx, ny and nz are; -1 for those that are not
    bool has_header;
    bool bare; // they are points of a world: in its own units, and with no need of normals
    int width; // of the rows so far
} table;

// A header names its columns, in any order and among others. A name may carry a unit: "x (m)".
static lp_status read_header(table *t, lp_row *r)
{
    static const char *const names[COLUMNS][3] = {
        { "x" }, { "y" }, { "z" }, { "nx", "dx", "vx" }, { "ny", "dy", "vy" }, { "nz", "dz", "vz" }
    };
    int columns[COLUMNS] = { -1, -1, -1, -1, -1, -1 }, found = 0;
    for (int i = 0; i < r->count; i++) {
        char *name = r->fields[i], *unit = name + strcspn(name, " ([_");
        if (*unit) *unit++ = 0;
        unit += strspn(unit, " ([");
        unit[strcspn(unit, ")]")] = 0;
        for (int c = 0; c < COLUMNS; c++) {
            for (int k = 0; k < 3 && names[c][k]; k++) {
                if (columns[c] >= 0 || !lp_same_word(name, names[c][k])) continue;
                if (c < 3 && !t->bare && *unit && !lp_same_word(unit, "m"))
                    return LP_REFUSE(t->error, "the header gives %s in \"%.20s\"; convert it to metres", name,
                                     unit);
                columns[c] = i;
                found++;
            }
        }
    }
    if (columns[0] < 0 || columns[1] < 0 || columns[2] < 0) return LP_OK;
    if (!t->bare && found != COLUMNS && (found != 3 || r->count >= COLUMNS))
        return LP_REFUSE(t->error,
                         "the header does not name all of nx, ny and nz; name the columns x y z nx ny nz");
    memcpy(t->columns, columns, sizeof columns);
    t->has_header = true;
    return LP_OK;
}

static lp_status read_sensor(table *t, const lp_row *r)
{
    if (!t->has_header && ((r->count != 3 && r->count != COLUMNS) || (t->width && r->count != t->width)))
        return LP_REFUSE(t->error, "it has %d field%s; give %s", r->count, lp_plural(r->count),
                         t->bare ? "three numbers, x y z" : "six numbers, x y z nx ny nz");
    if (t->has_header && r->count > t->width)
        return LP_REFUSE(t->error,
                         "it has %d fields, and the header has %d; check its separators and decimal marks",
                         r->count, t->width);
    if (!t->has_header) t->width = r->count;
    double n[COLUMNS] = { 0, 0, 0, 0, 1, 0 };
    bool faced =
        t->has_header ? t->columns[3] >= 0 && t->columns[4] >= 0 && t->columns[5] >= 0 : r->count == COLUMNS;
    for (int c = 0; c < (faced ? COLUMNS : 3); c++) {
        const char *field = t->columns[c] < r->count ? r->fields[t->columns[c]] : "";
        if (!lp_parse_number(field, &n[c]) || !(fabs(n[c]) <= LP_FURTHEST))
            return LP_REFUSE(t->error, "field %d: \"%.40s\" is not a finite number within %g; correct it",
                             t->columns[c] + 1, field, LP_FURTHEST);
    }
    lp_sensor sensor = { { n[0], n[1], n[2] }, { n[3], n[4], n[5] } };
    if (!t->bare && !(lp_length3(sensor.normal) > 0))
        return LP_REFUSE(t->error, "the normal has no length; give the way that it faces, such as 0 1 0");
    if (!faced && !t->bare && t->sensors.bytes.size == 0)
        lp_tell(t->notices, LP_NOTICE_ASSUMED, "that the sensors of %s face up, as they have no normals", t->path);
    lp_text_append(&t->sensors, &sensor, sizeof sensor);
    return LP_OK;
}

// Above the first sensor, a line that is mostly not numbers is a title or the header.
static lp_status read_line(table *t, char *line)
{
    lp_row r = lp_split_row(line, 3);
    int numbers = 0;
    double number;
    for (int i = 0; i < r.count; i++) numbers += lp_parse_number(r.fields[i], &number);
    if (r.count == 0) return LP_OK;
    if (t->sensors.bytes.size > 0 || t->has_header || (numbers >= 2 && 2 * numbers >= r.count))
        return read_sensor(t, &r);
    LP_TRY(read_header(t, &r));
    if (t->has_header)
        t->width = r.count;
    else
        lp_tell(t->notices, LP_NOTICE_SKIPPED, "line %d of %s, taken for a title", t->scanner.line, t->path);
    return LP_OK;
}

static lp_status read_lines(table *t, lp_bytes *file)
{
    LP_TRY(lp_scanner_open(&t->scanner, file, t->error));
    for (char *line; (line = lp_next_line(&t->scanner));) {
        if (read_line(t, line) == LP_OK) continue;
        lp_error_prefix(t->error, "line %d: ", t->scanner.line);
        return LP_BAD_INPUT;
    }
    if (t->sensors.failed) return LP_OUT_OF_MEMORY(t->error);
    return t->sensors.bytes.size
               ? LP_OK
               : LP_REFUSE(t->error, "it has no %s for each",
                           t->bare ? "points; give a line of x y z" : "sensors; give a line of x y z nx ny nz");
}

static lp_status load(const char *path, bool bare, const lp_allocator *allocator, const lp_notices *notices,
                      lp_sensors *out, lp_error *error)
{
    table t = { path,
                notices,
                error,
                lp_text_on(allocator ? allocator : &(lp_allocator){ 0 }),
                .columns = { 0, 1, 2, 3, 4, 5 },
                .bare = bare };
    lp_bytes file;
    lp_status status = lp_file_read(path, &t.sensors.bytes.allocator, &file, error);
    if (status == LP_OK) status = read_lines(&t, &file);
    lp_bytes_free(&file);
    if (status != LP_OK) {
        lp_bytes_free(&t.sensors.bytes);
        lp_error_prefix(error, "%s: ", path);
    }
    *out = (lp_sensors){ (lp_sensor *)t.sensors.bytes.data, (int)(t.sensors.bytes.size / sizeof(lp_sensor)),
                         t.sensors.bytes };
    return status;
}

lp_status lp_sensors_load(const char *path, const lp_allocator *allocator, const lp_notices *notices,
                          lp_sensors *out, lp_error *error)
{
    return load(path, false, allocator, notices, out, error);
}

lp_status lp_points_load(const char *path, const lp_allocator *allocator, const lp_notices *notices,
                         lp_sensors *out, lp_error *error)
{
    return load(path, true, allocator, notices, out, error);
}
