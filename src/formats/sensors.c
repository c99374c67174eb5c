// A list of sensors, as Radiance has them or as a spreadsheet saves them.
#include "base/text.h"
#include "base/vec.h"
#include "formats/file.h"
#include "formats/scan.h"
#include "lumenplan/files.h"
#include "scene/schema.h"

#include <string.h>

enum { MOST_FIELDS = 64, COLUMNS = 6 };

typedef struct row {
    char *fields[MOST_FIELDS];
    int count;
} row;

typedef struct table {
    const char *path;
    const lp_notices *notices;
    lp_error *error;
    lp_text sensors; // as bytes
    lp_scanner scanner;
    int columns[COLUMNS]; // where x, y, z, nx, ny and nz are; -1 for those that are not
    bool has_header;
    int width; // of the rows so far
} table;

// Semicolons and tabs only ever separate. A comma does too, unless there are spaces and all the commas are inside
// numbers: "0,5 0,8 1,2".
static const char *separators_of(const char *line)
{
    if (strchr(line, ';')) return ";";
    if (strchr(line, '|')) return "|";
    if (!strchr(line, ',')) return " \t";
    if (strchr(line, '\t') && !strstr(line, ",\t")) return "\t";
    int commas = 0, words = 0;
    for (const char *c = line; *c; c++) {
        words += *c != ' ' && (c == line || c[-1] == ' ');
        if (*c == ' ') commas = 0;
        if (*c == ',' &&
            (commas++ > 0 || c == line || !strchr("0123456789", c[-1]) || !c[1] || !strchr("0123456789", c[1])))
            return ",";
    }
    return words >= 3 ? " " : ",";
}

// Cuts the line up where it lies. Empty fields at the end are dropped.
static row split(char *line)
{
    const char *separators = separators_of(line), *padding = " \t\"";
    bool runs = strchr(separators, ' ') != NULL;
    row r = { .count = 0 };
    for (char *next = line; next && r.count < MOST_FIELDS;) {
        char *field = next, *end = field + strcspn(field, separators);
        // A quoted field may hold the separator.
        char *quote = field[0] == '"' ? strchr(field + 1, '"') : NULL;
        if (quote) end = quote + strcspn(quote, separators);
        next = *end ? end + 1 : NULL;
        while (end > field && strchr(padding, end[-1])) end--;
        *end = 0;
        field += strspn(field, padding);
        // Among spaces, a unit in brackets belongs to the name before it.
        if (runs && r.count > 0 && (*field == '(' || *field == '['))
            for (char *c = r.fields[r.count - 1]; c < field; c++) *c = (char)(*c ? *c : ' ');
        else if (*field || !runs)
            r.fields[r.count++] = field;
    }
    while (r.count > 0 && !*r.fields[r.count - 1]) r.count--;
    return r;
}

// A header names its columns, in any order and among others. A name may carry a unit: "x (m)".
static lp_status read_header(table *t, row *r)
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
                if (c < 3 && *unit && !lp_same_word(unit, "m"))
                    return LP_REFUSE(t->error, "the header gives %s in \"%.20s\"; convert it to metres", name,
                                     unit);
                columns[c] = i;
                found++;
            }
        }
    }
    if (columns[0] < 0 || columns[1] < 0 || columns[2] < 0) return LP_OK;
    if (found != COLUMNS && (found != 3 || r->count >= COLUMNS))
        return LP_REFUSE(t->error,
                         "the header does not name all of nx, ny and nz; name the columns x y z nx ny nz");
    memcpy(t->columns, columns, sizeof columns);
    t->has_header = true;
    return LP_OK;
}

static lp_status read_sensor(table *t, const row *r)
{
    if (!t->has_header && ((r->count != 3 && r->count != COLUMNS) || (t->width && r->count != t->width)))
        return LP_REFUSE(t->error, "it has %d field%s; give six numbers, x y z nx ny nz", r->count,
                         lp_plural(r->count));
    if (t->has_header && r->count > t->width)
        return LP_REFUSE(t->error,
                         "it has %d fields, and the header has %d; check its separators and decimal marks",
                         r->count, t->width);
    if (!t->has_header) t->width = r->count;
    double n[COLUMNS] = { 0, 0, 0, 0, 1, 0 };
    bool faced = t->has_header ? t->columns[3] >= 0 : r->count == COLUMNS;
    for (int c = 0; c < (faced ? COLUMNS : 3); c++) {
        const char *field = t->columns[c] < r->count ? r->fields[t->columns[c]] : "";
        if (!lp_parse_number(field, &n[c]) || !(fabs(n[c]) <= LP_FURTHEST))
            return LP_REFUSE(t->error, "field %d: \"%.40s\" is not a finite number within %g; correct it",
                             t->columns[c] + 1, field, LP_FURTHEST);
    }
    lp_sensor sensor = { { n[0], n[1], n[2] }, { n[3], n[4], n[5] } };
    if (!(lp_length3(sensor.normal) > 0))
        return LP_REFUSE(t->error, "the normal has no length; give the way that it faces, such as 0 1 0");
    if (!faced && t->sensors.bytes.size == 0)
        lp_tell(t->notices, LP_NOTICE_ASSUMED, "that the sensors of %s face up, as they have no normals", t->path);
    lp_text_append(&t->sensors, &sensor, sizeof sensor);
    return LP_OK;
}

// A spreadsheet's error, such as #N/A or #DIV/0!, is a bad number and must not pass for a comment.
static void cut_comment(char *line)
{
    char *mark = strchr(line, '#');
    if (!mark) return;
    size_t word = strspn(mark + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    bool is_error =
        strncmp(mark, "#N/A", 4) == 0 || (word > 0 && (mark[1 + word] == '!' || mark[1 + word] == '?'));
    if (!is_error) *mark = 0;
}

// Above the first sensor, a line that is mostly not numbers is a title or the header.
static lp_status read_line(table *t, char *line)
{
    cut_comment(line);
    row r = split(line);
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
               : LP_REFUSE(t->error, "it has no sensors; give a line of x y z nx ny nz for each");
}

lp_status lp_sensors_load(const char *path, const lp_allocator *allocator, const lp_notices *notices,
                          lp_sensors *out, lp_error *error)
{
    table t = { path, notices, error, lp_text_on(allocator ? allocator : &(lp_allocator){ 0 }),
                .columns = { 0, 1, 2, 3, 4, 5 } };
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
