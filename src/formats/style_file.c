// Lines of a style and its scale, and perhaps its colour.
#include "base/text.h"
#include "formats/file.h"
#include "formats/row.h"
#include "formats/scan.h"

#include <math.h>
#include <string.h>

enum { COLUMNS = 5 };

typedef struct reader {
    const lp_world *world;
    lp_style *styles;
    int count, rows;
    lp_error *error;
    int named, columns[COLUMNS]; // how many of them a header names, and where they are
} reader;

// It names its columns, in any order and among others.
static bool read_header(reader *r, const lp_row *row)
{
    static const char *const names[COLUMNS][2] = {
        { "style", "targetname" }, { "scale", "scale" }, { "r", "red" }, { "g", "green" }, { "b", "blue" }
    };
    for (r->named = 0; r->named < COLUMNS; r->named++) {
        int i = 0;
        while (i < row->count && !lp_same_word(row->fields[i], names[r->named][0]) &&
               !lp_same_word(row->fields[i], names[r->named][1]))
            i++;
        if (i == row->count) break;
        r->columns[r->named] = i;
    }
    if (r->named < 2) r->named = 0;
    return r->named > 0;
}

static lp_row in_order(const reader *r, const lp_row *row)
{
    lp_row ordered = { .count = r->named };
    for (int i = 0; i < r->named; i++)
        ordered.fields[i] = r->columns[i] < row->count ? row->fields[r->columns[i]] : "";
    return r->named ? ordered : *row;
}

static lp_status read_style(reader *r, const lp_row *row)
{
    double n[4] = { 0, 1, 1, 1 }, number = -1;
    if (row->count != 2 && row->count != 5)
        return LP_REFUSE(r->error,
                         "it has %d field%s; give a style and its scale, and perhaps red, green and blue",
                         row->count, lp_plural(row->count));
    for (int i = 1; i < row->count; i++)
        if (!lp_parse_number(row->fields[i], &n[i - 1]) || !(n[i - 1] >= 0 && n[i - 1] <= 1e9))
            return LP_REFUSE(r->error,
                             "field %d: \"%.40s\" will not do; give a number from 0, where 256 is the normal "
                             "scale and 1 a full colour",
                             i + 1, row->fields[i]);
    const lp_style style = { (float)n[0], (float)n[1], (float)n[2], (float)n[3] };
    const lp_world_facts *facts = lp_world_describe(r->world);
    bool found = false;
    for (const lp_switch *s = facts->switches; s && s < facts->switches + facts->switch_count; s++) {
        if (strcmp(s->name, row->fields[0]) != 0) continue;
        if (s->style < r->count) r->styles[s->style] = style;
        found = true;
    }
    bool numbered =
        lp_parse_number(row->fields[0], &number) && number >= 0 && number <= 65535 && number == floor(number);
    if (numbered && number < r->count) r->styles[(int)number] = style;
    r->rows++;
    return numbered || found
               ? LP_OK
               : LP_REFUSE(r->error, "\"%.80s\" is no style; give its number, or a light's id or targetname",
                           row->fields[0]);
}

// Above the first style, a line whose second field is no number is a title.
static lp_status read_lines(reader *r, lp_bytes *file, const char *path, const lp_notices *notices)
{
    lp_scanner scanner;
    LP_TRY(lp_scanner_open(&scanner, file, r->error));
    for (char *line; (line = lp_next_line(&scanner));) {
        lp_row row = lp_split_row(line, 2);
        double number;
        if (row.count == 0) continue;
        bool above = r->rows == 0 && !r->named;
        if (above && read_header(r, &row)) continue;
        row = in_order(r, &row);
        if (above && !lp_parse_number(row.fields[0], &number) &&
            (row.count < 2 || !lp_parse_number(row.fields[1], &number))) {
            lp_tell(notices, LP_NOTICE_SKIPPED, "line %d of %s, taken for a title", scanner.line, path);
        } else if (read_style(r, &row) != LP_OK) {
            lp_error_prefix(r->error, "line %d: ", scanner.line);
            return LP_BAD_INPUT;
        }
    }
    return r->rows ? LP_OK
                   : LP_REFUSE(r->error, "it has no styles; give a line of a style and its scale for each");
}

lp_status lp_styles_load(const char *path, const lp_world *world, const lp_load_options *options, lp_style *styles,
                         int count, lp_error *error)
{
    const lp_load_options o = options ? *options : (lp_load_options){ 0 };
    lp_arena arena = lp_arena_on(&o.allocator);
    reader r = { world, LP_NEW(&arena, lp_style, count), count, .error = error };
    if (!r.styles) return LP_OUT_OF_MEMORY(error);
    for (int i = 0; i < count; i++) r.styles[i] = styles[i];
    lp_bytes file;
    lp_status status = lp_file_read(path, &o.allocator, &file, error);
    if (status == LP_OK) status = read_lines(&r, &file, path, &o.notices);
    for (int i = 0; i < count && status == LP_OK; i++) styles[i] = r.styles[i];
    if (status != LP_OK) lp_error_prefix(error, "%s: ", path);
    lp_bytes_free(&file);
    lp_arena_clear(&arena);
    return status;
}
