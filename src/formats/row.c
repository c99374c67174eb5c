#include "formats/row.h"

#include <stdbool.h>
#include <string.h>

// Semicolons and tabs only ever separate. A comma does too, unless there are spaces and all the commas are inside
// numbers: "0,5 0,8 1,2".
static const char *separators_of(const char *line, int fewest)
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
    return words >= fewest ? " " : ",";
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

lp_row lp_split_row(char *line, int fewest)
{
    cut_comment(line);
    const char *separators = separators_of(line, fewest), *padding = " \t\"";
    bool runs = strchr(separators, ' ') != NULL;
    lp_row r = { .count = 0 };
    for (char *next = line; next && r.count < LP_MOST_FIELDS;) {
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
